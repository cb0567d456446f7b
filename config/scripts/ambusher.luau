--!strict
-- Waits behind rocks, holds its fire until an enemy is close, and then pounces.

local tactics = require("./lib/tactics")

local STYLE: tactics.Style = { landmarkChance = 0.4, engageRange = 420, retreatBelow = 0.5, finish = 2 }
local QUIPS = { "Surprise.", "Never saw us.", "Back to the shadows." }
-- Prey that hasn't come closer in this long isn't coming.
local PATIENCE_CYCLES = 400

local hideout: vector? = nil
local hiddenUntil = 0

-- Keeps a rock between me and anyone in sight, and says whether I am hiding.
local function lieInWait(): boolean
	local prey = closestEnemy()
	if prey and game.cycle >= hiddenUntil then
		hideout, hiddenUntil = tactics.coverFrom(prey.position), game.cycle + PATIENCE_CYCLES
	end
	if hideout and game.cycle < hiddenUntil then
		tactics.goTo(hideout)
		return true
	end
	return false
end

local function plan(enemy: Fighter?)
	if enemy then
		hideout = nil
		tactics.fight(enemy, 0.6)
		if distanceTo(enemy) > 400 then
			tactics.hurry(0.4)
		end
	elseif not (lieInWait() or tactics.loot(900, true)) then
		tactics.roam(15, 2500)
	end
end

update = tactics.fly(STYLE, plan)

function onEnemyDestroyed()
	tactics.quip(QUIPS)
end
