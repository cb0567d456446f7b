--!strict
-- The library behind the stock teams. A script hands `fly` a style and a `plan` function:
--
--   update = tactics.fly(STYLE, plan)
--
-- `fly` lands the craft, picks a target, repairs, and flees from the fog and from a lost fight.
-- When none of that is pressing it asks `plan` where to go. Deciding is dear and steering is cheap,
-- so it decides a few times a second, and steers and aims in every cycle.

local combat = require("./combat")
local controls = require("./controls")
local danger = require("./danger")
local gunner = require("./gunner")
local pilot = require("./pilot")
local skill = require("./skill")
local squad = require("./squad")
local supplies = require("./supplies")

export type Style = {
	-- The chance of landing at a landmark, rather than in open country.
	landmarkChance: number,
	-- How near an enemy must be for me to start a fight.
	engageRange: number,
	-- I break off when my health and shield are under this share of their total.
	retreatBelow: number,
	-- How much I prefer weak targets to near ones: 0 is not at all, and 3 is strongly.
	finish: number,
}

local tactics = {
	aimAt = gunner.aimAt,
	fight = combat.fight,
	backAway = combat.backAway,
	coverFrom = combat.coverFrom,
	takeCover = combat.takeCover,
	goTo = pilot.goTo,
	hurry = pilot.hurry,
	isFogSafe = danger.isFogSafe,
	loot = supplies.loot,
	meetPod = supplies.meetPod,
	leader = squad.leader,
	follow = squad.follow,
	ringSlot = squad.ringSlot,
	roam = squad.roam,
}

-- After a hit, I look this far for whoever fired, for this long.
local ALERT_RANGE = 700
local ALERT_CYCLES = 100
-- Until this cycle I would rather gear up, and only start a fight at this range.
local GEARING_CYCLES = 1000
local GEARING_RANGE = 250
-- An enemy is shaken off at this distance.
local ESCAPE_RANGE = 900
-- An escort retreats no further than this from the player.
local ESCORT_RANGE = 550
-- With no enemy this near, decisions can wait this many cycles longer.
local CALM_RANGE = 800
local CALM_CYCLES = 40
-- In a circle this small there is nowhere to run to.
local LAST_STAND_RADIUS = 300

local lastToughness = 0
local alertUntil = 0
local retreating = false

local function updateMorale(style: Style)
	local toughness = me.health + me.shield
	if toughness < lastToughness - 3 then
		alertUntil = game.cycle + ALERT_CYCLES
	end
	lastToughness = toughness
	local share = toughness / (me.maxHealth + me.maxShield)
	local canRun = danger.hasFog() and zone.radius > LAST_STAND_RADIUS
	retreating = canRun and share < style.retreatBelow + (if retreating then 0.15 else 0)
end

local function noticeRange(style: Style, isEscort: boolean): number
	if not danger.hasFog() or zone.radius <= LAST_STAND_RADIUS then
		return me.sightRange
	elseif retreating then
		return ESCAPE_RANGE
	elseif game.cycle < alertUntil then
		return math.max(style.engageRange, ALERT_RANGE)
	end
	return if game.cycle < GEARING_CYCLES and not isEscort then GEARING_RANGE else style.engageRange
end

-- Returns the cycles until the next decision.
local function decide(style: Style, plan: (Fighter?) -> ()): number
	controls.setBoost(false)
	controls.setDive(me.altitude > 0 and squad.descend(style.landmarkChance))
	if me.altitude > 0 then
		return skill.thinkCycles
	end
	updateMorale(style)
	danger.scanHazards()
	local player = squad.player()
	local closest, range = closestEnemy(), noticeRange(style, player ~= nil)
	local distance = if closest then distanceTo(closest) else math.huge
	local enemy = if distance < range then gunner.pickTarget(range, style.finish) else nil
	gunner.aimAt(enemy)
	supplies.repairBelow(if enemy then 0.45 else 0.7)

	if danger.fogIsNear() then
		pilot.goTo(zone.center, true)
		pilot.hurry(if me.fogLevel > 0 then 0 else 0.7)
	elseif enemy and retreating and not (player and distanceTo(player) > ESCORT_RANGE) then
		if not (me.repairing and combat.takeCover(enemy)) then
			combat.backAway(enemy)
			pilot.hurry(0.1)
		end
	elseif enemy or player or not supplies.visitSpring() then
		plan(enemy)
	end
	local isCalm = not enemy and distance > CALM_RANGE and not player
	return skill.thinkCycles + (if isCalm then CALM_CYCLES else 0)
end

-- Makes the script's `update`. `plan` gets the enemy I am aiming at, if any, and says where to go.
function tactics.fly(style: Style, plan: (Fighter?) -> ()): () -> ()
	return controls.loop(function()
		return decide(style, plan)
	end, pilot.nextWaypoint)
end

-- Says one of `lines`, rarely, since a whole arena shares the chat.
function tactics.quip(lines: { string })
	if math.random() < 0.03 then
		say(lines[math.random(#lines)])
	end
end

return tactics
