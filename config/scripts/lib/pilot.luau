--!strict
-- Gets the craft to a goal: around obstacles and hazards, ahead of the fog, and out of corners.

local danger = require("./danger")
local plane = require("./plane")

local pilot = {}

local ARRIVED = 16
-- Routing around obstacles is the dearest call there is, so ask for short routes and reuse them.
local ROUTE_RANGE = 650
local ROUTE_CYCLES = 70
local STALL_CYCLES = 35
local WALL_MARGIN = 40

local goal: vector? = nil
local waypoint: vector? = nil
local isDetour = false
local routedAt = 0
local boosting = false
local lastMovingAt = 0
local freeingUntil = 0

local function insideArena(point: vector): vector
	local corner = vector.create(game.width / 2 - WALL_MARGIN, game.height / 2 - WALL_MARGIN, 0)
	return vector.max(-corner, vector.min(point, corner))
end

local function route(to: vector)
	local near = plane.intoDisc(to, me.position, ROUTE_RANGE)
	local step = waypointTo(near)
	goal, waypoint, routedAt = to, step, game.cycle
	isDetour = vector.magnitude(step - near) > 1
end

-- Sidesteps for a moment when thrust has got me nowhere, and says whether it is doing so.
local function isFreeingItself(): boolean
	local cycle = game.cycle
	if not waypoint or vector.magnitude(me.velocity) > me.maxSpeed * 0.15 then
		lastMovingAt = cycle
	elseif cycle - lastMovingAt > STALL_CYCLES then
		lastMovingAt, freeingUntil = cycle, cycle + STALL_CYCLES / 2
		waypoint, isDetour = insideArena(me.position + plane.heading(math.random() * 2 * math.pi) * 150), false
	end
	return cycle < freeingUntil
end

-- Flies to a point and stops there. With `daring`, it enters a hazard that guards the point.
function pilot.goTo(point: vector, daring: boolean?)
	if isFreeingItself() then
		return
	end
	local safe = insideArena(danger.aroundHazards(danger.aheadOfFog(point), daring == true))
	if vector.magnitude(safe - me.position) < ARRIVED * 1.5 then
		waypoint = nil
		return
	end
	local sameGoal = goal ~= nil and vector.magnitude(safe - goal) < 200
	if not (waypoint and isDetour and sameGoal and game.cycle - routedAt < ROUTE_CYCLES) then
		route(safe)
	end
end

-- A short move with no routing, for footwork in a fight.
function pilot.step(offset: vector)
	if not isFreeingItself() then
		waypoint = insideArena(danger.aroundHazards(danger.aheadOfFog(me.position + offset), false))
		isDetour = false
	end
end

-- Heads straight for a point, for use in the air.
function pilot.glideTo(point: vector)
	waypoint, isDetour, lastMovingAt = insideArena(point), false, game.cycle
end

-- Boosts until the next decision, if more than `reserve` of the energy is left.
function pilot.hurry(reserve: number)
	boosting = me.energy > reserve
end

function pilot.easeOff()
	boosting = false
end

-- Call every cycle. With `faceAhead` the nose follows the course.
function pilot.steer(faceAhead: boolean)
	local point = waypoint
	if not point then
		return
	end
	local offset = point - me.position
	if vector.dot(offset, offset) < ARRIVED * ARRIVED then
		local onward = goal
		if isDetour and onward and game.cycle - routedAt > 5 then
			route(onward)
		elseif not isDetour then
			waypoint = nil
		end
	end
	-- The throttle is limited to 1, so this is full thrust until the last 25 units.
	move(offset * 0.04)
	if faceAhead then
		turnToward(point)
	end
	if boosting then
		boost()
	end
end

return pilot
