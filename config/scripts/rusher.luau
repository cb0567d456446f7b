--!strict
-- Lands where the loot is, and boosts in to point-blank range on anyone it can outlast.

local tactics = require("./lib/tactics")

local STYLE: tactics.Style = { landmarkChance = 0.7, engageRange = 600, retreatBelow = 0.45, finish = 1 }
local QUIPS = { "Too slow!", "Who's next?", "Full throttle!" }

local function plan(enemy: Fighter?)
	if enemy then
		local hasTheEdge = me.health + me.shield >= enemy.health + enemy.shield
		tactics.fight(enemy, if hasTheEdge then 0.35 else 0.75)
		if hasTheEdge and distanceTo(enemy) > 280 then
			tactics.hurry(0.2)
		end
	elseif not (tactics.loot(900, true) or tactics.meetPod()) then
		tactics.roam(2, 2500)
	end
end

update = tactics.fly(STYLE, plan)

function onEnemyDestroyed()
	tactics.quip(QUIPS)
end
