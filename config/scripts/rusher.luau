--!strict
-- Lands where the loot is, boosts in to point-blank range, and seldom backs off.

local tactics = require("./lib/tactics")

local STYLE: tactics.Style = { landmarkChance = 0.9, engageRange = 600, retreatBelow = 0.3, finish = 0 }
local QUIPS = { "Too slow!", "Who's next?", "Full throttle!" }

local function plan(enemy: Fighter?)
	if enemy then
		tactics.fight(enemy, 0.35)
		if distanceTo(enemy) > 280 then
			tactics.hurry(0.2)
		end
	elseif not tactics.loot(700, true) then
		tactics.roam(2)
	end
end

function update()
	tactics.fly(STYLE, plan)
end

function onEnemyDestroyed()
	tactics.quip(QUIPS)
end
