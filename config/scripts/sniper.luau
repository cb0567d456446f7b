--!strict
-- Fights from the edge of its range, and ducks into cover while a slow gun reloads.

local tactics = require("./lib/tactics")

local STYLE: tactics.Style = { landmarkChance = 0.3, engageRange = 700, retreatBelow = 0.4, finish = 1 }
local QUIPS = { "Clean shot.", "Stay in the open, please.", "Range confirmed." }
-- A wait this long is worth spending behind something.
local LONG_RELOAD = 40

local function plan(enemy: Fighter?)
	if enemy then
		local isReloading = me.cooldown > LONG_RELOAD or me.overheated
		if not (isReloading and tactics.takeCover(enemy)) then
			tactics.fight(enemy, 0.88)
		end
		if distanceTo(enemy) < 220 then
			tactics.hurry(0.3)
		end
	elseif not tactics.loot(800) then
		tactics.roam(12, 1500)
	end
end

update = tactics.fly(STYLE, plan)

function onEnemyDestroyed()
	tactics.quip(QUIPS)
end
