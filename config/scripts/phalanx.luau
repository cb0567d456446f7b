--!strict
-- Advances in line abreast, and all fire on the target that the leader calls by message.

local tactics = require("./lib/tactics")

local STYLE: tactics.Style = { landmarkChance = 0.5, engageRange = 550, retreatBelow = 0.4, finish = 2 }
local QUIPS = { "Hold the line.", "Target down. Re-form.", "Shields together." }
local SPACING = 90
local CALL_CYCLES = 50

local called: Fighter? = nil
local nextCall = 0

-- Alternately to the left and right of the leader, across the way it faces.
local function slotBeside(leader: Fighter): vector
	local place = math.ceil(me.id / 2) * (if me.id % 2 == 0 then 1 else -1)
	return vec(-math.sin(leader.rotation), math.cos(leader.rotation)) * place * SPACING
end

local function plan(nearest: Fighter?)
	local leader = tactics.leader()
	-- The player is never called: four guns on one human is no fun.
	if not leader and nearest and not nearest.isPlayer and game.cycle >= nextCall then
		nextCall = game.cycle + CALL_CYCLES
		send(nearest)
	end
	local shared = if called and game.cycle < nextCall then refresh(called) else nil
	local enemy = if shared and (not nearest or distanceTo(shared) < me.range and canSee(shared)) then shared else nearest
	tactics.aimAt(enemy)

	if enemy and not (leader and distanceTo(leader) > 4 * SPACING and distanceTo(enemy) > me.range) then
		tactics.fight(enemy, 0.8)
	elseif not enemy and (tactics.loot(900, true) or tactics.meetPod()) then
		return
	elseif leader then
		tactics.follow(leader, slotBeside(leader))
	else
		tactics.roam(6, 2500)
	end
end

function onMessage(target: Fighter)
	called, nextCall = target, game.cycle + 2 * CALL_CYCLES
end

update = tactics.fly(STYLE, plan)

function onEnemyDestroyed()
	tactics.quip(QUIPS)
end
