--!strict
-- Tours the landmarks, braves hazards for the best gear, and fights only once well armed.

local tactics = require("./lib/tactics")

local STYLE: tactics.Style = { landmarkChance = 1, engageRange = 500, retreatBelow = 0.55, finish = 1 }
local QUIPS = { "I'll take that.", "Finders keepers.", "Ooh, shiny." }
local TOUR_RANGE = 4000

local visited: { [string]: boolean } = {}

local function nextLandmark(): vector?
	for _, landmark in landmarks() do
		if not visited[landmark.name] and distanceTo(landmark) < TOUR_RANGE and tactics.isFogSafe(landmark.position) then
			visited[landmark.name] = true
			return landmark.position - directionTo(landmark) * landmark.radius * 0.5
		end
	end
	return nil
end

local function plan(enemy: Fighter?)
	-- The guns still answer an enemy while the craft goes shopping.
	if enemy and me.weaponTier < 2 and tactics.loot(400) then
		return
	elseif enemy then
		tactics.fight(enemy, 0.8)
	elseif not (tactics.loot(1000, true) or tactics.meetPod()) then
		tactics.roam(6, nextLandmark)
	end
end

function update()
	tactics.fly(STYLE, plan)
end

function onEnemyDestroyed()
	tactics.quip(QUIPS)
end
