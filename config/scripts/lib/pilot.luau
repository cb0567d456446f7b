--!strict
-- Gets the craft to a goal: around obstacles and hazards, ahead of the fog, and out of corners.

local controls = require("./controls")
local danger = require("./danger")
local plane = require("./plane")

local pilot = {}

local NEAR_ENOUGH = 30
-- Routing around obstacles is the dearest call there is, so ask for short routes and reuse them.
local ROUTE_RANGE = 650
local ROUTE_CYCLES = 110
local STALL_CYCLES = 35
local WALL_MARGIN = 40

local goal = vector.zero
local isDetour = false
local routedAt = 0
local lastMovingAt = 0
local freeingUntil = 0

local function insideArena(point: vector): vector
	local corner = vector.create(game.width / 2 - WALL_MARGIN, game.height / 2 - WALL_MARGIN, 0)
	return vector.max(-corner, vector.min(point, corner))
end

local function headFor(point: vector?)
	controls.setWaypoint(if point then insideArena(point) else nil)
	isDetour = false
end

local function route(to: vector)
	local near = plane.intoDisc(to, me.position, ROUTE_RANGE)
	local step = waypointTo(near)
	controls.setWaypoint(step)
	goal, routedAt = to, game.cycle
	isDetour = vector.magnitude(step - near) > 1
end

-- Sidesteps for a moment when thrust has got me nowhere, and says whether it is doing so.
local function isFreeingItself(): boolean
	local cycle = game.cycle
	if not controls.waypoint() or vector.magnitude(me.velocity) > me.maxSpeed * 0.15 then
		lastMovingAt = cycle
	elseif cycle - lastMovingAt > STALL_CYCLES then
		lastMovingAt, freeingUntil = cycle, cycle + STALL_CYCLES / 2
		headFor(me.position + plane.heading(math.random() * 2 * math.pi) * 150)
	end
	return cycle < freeingUntil
end

-- Flies to a point and stops there. With `daring`, it enters a hazard that guards the point.
function pilot.goTo(point: vector, daring: boolean?)
	if isFreeingItself() then
		return
	end
	local safe = insideArena(danger.aroundHazards(danger.aheadOfFog(point), daring == true))
	if vector.magnitude(safe - me.position) < NEAR_ENOUGH then
		headFor(nil)
		return
	end
	local sameGoal = vector.magnitude(safe - goal) < 200
	if not (isDetour and sameGoal and controls.waypoint() and game.cycle - routedAt < ROUTE_CYCLES) then
		route(safe)
	end
end

-- A short move with no routing, for footwork in a fight.
function pilot.step(offset: vector)
	if not isFreeingItself() then
		headFor(danger.aroundHazards(danger.aheadOfFog(me.position + offset), false))
	end
end

-- Heads straight for a point, for use in the air.
function pilot.glideTo(point: vector)
	headFor(point)
	lastMovingAt = game.cycle
end

-- Boosts until the next decision, if more than `reserve` of the energy is left.
function pilot.hurry(reserve: number)
	controls.setBoost(me.energy > reserve)
end

-- Carries on from a corner at once, without waiting for the next decision.
function pilot.nextWaypoint(): vector?
	if isDetour and game.cycle - routedAt > 3 then
		route(goal)
		return controls.waypoint()
	end
	return nil
end

return pilot
