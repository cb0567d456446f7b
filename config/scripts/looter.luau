--!strict
-- Tours the landmarks, braves hazards for the best gear, and keeps looting under fire until well armed.

local tactics = require("./lib/tactics")

local STYLE: tactics.Style = { landmarkChance = 1, engageRange = 500, retreatBelow = 0.4, finish = 1 }
local QUIPS = { "I'll take that.", "Finders keepers.", "Ooh, shiny." }

local function plan(enemy: Fighter?)
	-- The guns still answer an enemy while the craft goes shopping.
	if enemy and me.weaponTier < 2 and tactics.loot(400) then
		return
	elseif enemy then
		tactics.fight(enemy, 0.65)
	elseif not (tactics.loot(1000, true) or tactics.meetPod()) then
		tactics.roam(3, 5000)
	end
end

update = tactics.fly(STYLE, plan)

function onEnemyDestroyed()
	tactics.quip(QUIPS)
end
