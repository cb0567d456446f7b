--!strict
-- Follows and covers the player, and leaves the player first pick of the loot.

local tactics = require("./lib/tactics")

local STYLE: tactics.Style = { landmarkChance = 0.5, engageRange = 650, retreatBelow = 0.35, finish = 2 }
local QUIPS = { "Splash one.", "That's another.", "Still with you." }
-- Further than this from the player, I leave a fight and catch up.
local LEASH = 550
-- An upgrade is worth a longer one.
local LOOTING_LEASH = 900

local function escort(player: Fighter, enemy: Fighter?)
	local distance = distanceTo(player)
	if enemy and distance < LEASH then
		tactics.fight(enemy, 0.7)
	elseif enemy or distance > LOOTING_LEASH or not tactics.loot(550, false, player) then
		tactics.follow(player, tactics.ringSlot(150))
	end
end

local function plan(enemy: Fighter?)
	local leader = tactics.leader()
	if leader and leader.isPlayer then
		escort(leader, enemy)
	elseif enemy then
		tactics.fight(enemy, 0.7)
	elseif not (tactics.loot(800) or tactics.meetPod()) then
		tactics.roam(6, 2500)
	end
end

update = tactics.fly(STYLE, plan)

function onEnemyDestroyed()
	tactics.quip(QUIPS)
end
