--!strict
-- Carries out the last decision in every cycle: thrust, turn and trigger.
-- It is one short function on purpose. With 64 scripts taking turns, each extra call or table
-- on this path is a miss in the processor's cache, and costs more than the work it does.

local controls = {}

local ARRIVED = 24

local waypoint: vector? = nil
local boosting = false
local diving = false
local target: Fighter? = nil
local stray = vector.zero
local fireRange = 0
local holdFireCycles = 0

-- With nil, the craft coasts to a stop.
function controls.setWaypoint(point: vector?)
	waypoint = point
end

function controls.waypoint(): vector?
	return waypoint
end

function controls.setBoost(on: boolean)
	boosting = on
end

function controls.setDive(on: boolean)
	diving = on
end

-- Tracks `enemy`, aiming `offset` wide of it, and shoots when it is within `range`.
function controls.setTarget(enemy: Fighter?, offset: vector, range: number)
	target, stray, fireRange = enemy, offset, range
end

function controls.target(): Fighter?
	return target
end

function controls.holdFire(cycles: number)
	holdFireCycles = cycles
end

-- Makes an `update`. `decide` returns the cycles until it is next needed. `nextWaypoint` is asked
-- on reaching a waypoint, and with none the next decision is brought forward.
function controls.loop(decide: () -> number, nextWaypoint: () -> vector?): () -> ()
	-- Fighters take turns to decide, which spreads the work evenly over the cycles.
	local untilDecision = math.random(10)
	return function()
		untilDecision -= 1
		if untilDecision == 0 then
			untilDecision = decide()
		end

		local point = waypoint
		if point then
			moveToward(point)
			if boosting then
				boost()
			end
			if distanceTo(point) < ARRIVED then
				waypoint = nextWaypoint()
				if not waypoint then
					untilDecision = math.min(untilDecision, 6)
				end
			elseif not target then
				turnToward(point)
			end
		end

		if diving then
			dive()
		elseif target then
			local enemy = refresh(target)
			target = enemy
			if enemy then
				local aim = leadShot(enemy) + stray
				turnToward(aim)
				holdFireCycles -= 1
				if holdFireCycles <= 0 and distanceTo(aim) < fireRange and isFacing(aim, 0.08) then
					shoot()
				end
			end
		end
	end
end

return controls
