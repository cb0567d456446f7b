--!strict
-- Prowls as a pack, fights at middle range, and runs down whoever is weakest.

local tactics = require("./lib/tactics")

local STYLE: tactics.Style = { landmarkChance = 0.5, engageRange = 680, retreatBelow = 0.47, finish = 3 }
local QUIPS = { "One less.", "Got the straggler.", "Next trail." }

local function plan(enemy: Fighter?)
	if enemy then
		local isWounded = enemy.health < enemy.maxHealth * 0.4
		tactics.fight(enemy, if isWounded then 0.5 else 0.75)
		if isWounded then
			tactics.hurry(0.5)
		end
	elseif not (tactics.loot(900, true) or tactics.meetPod()) then
		tactics.roam(4, 2500)
	end
end

update = tactics.fly(STYLE, plan)

function onEnemyDestroyed()
	tactics.quip(QUIPS)
end
