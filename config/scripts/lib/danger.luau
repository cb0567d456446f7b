--!strict
-- Where it is safe to be: ahead of the fog and clear of hazards.

local plane = require("./plane")

local danger = {}

-- Routes bend and fights delay, so plan on this share of top speed and arrive this early.
local TRAVEL_SHARE = 0.6
local SPARE_CYCLES = 220
local HAZARD_MARGIN = 50
local SCAN_RANGE = 700
local SCAN_CYCLES = 100

local nearby: { Hazard } = {}
local nextScan = 0

-- False in a duel and in the lobby, where nothing is gained by waiting.
function danger.hasFog(): boolean
	return zone.cyclesUntilFog < math.huge
end

-- How far from the zone's centre I can be and still outrun the fog.
local function leash(): number
	return zone.radius + math.max(0, zone.cyclesUntilFog - SPARE_CYCLES) * me.maxSpeed * TRAVEL_SHARE
end

function danger.fogIsNear(): boolean
	return me.fogLevel > 0 or vector.magnitude(me.position - zone.center) > leash()
end

function danger.isFogSafe(point: vector): boolean
	return vector.magnitude(point - zone.center) <= leash() and fogLevelAt(point) == 0
end

-- `point`, moved toward the zone's centre if the fog would catch me there.
function danger.aheadOfFog(point: vector): vector
	if danger.isFogSafe(point) then
		return point
	end
	local center = zone.center
	local nearer = plane.intoDisc(point, center, leash() * 0.9)
	return if fogLevelAt(nearer) == 0 then nearer else plane.intoDisc(point, center, zone.radius * 0.9)
end

function danger.scanHazards()
	if game.cycle < nextScan then
		return
	end
	nextScan = game.cycle + SCAN_CYCLES
	table.clear(nearby)
	for _, hazard in hazards(SCAN_RANGE) do
		if hazard.harmful and not hazard.systemWide then
			table.insert(nearby, hazard)
		end
	end
end

-- One that only pulls or slows is worth avoiding just near its middle.
local function keepOut(hazard: Hazard): number
	return (if hazard.damage > 0 then hazard.radius else hazard.radius / 2) + HAZARD_MARGIN
end

-- Whether a hazard covers `point`, or rings it.
function danger.isGuarded(point: vector): boolean
	for _, hazard in nearby do
		if vector.magnitude(point - hazard.position) < keepOut(hazard) then
			return true
		end
	end
	return false
end

-- Where to head for `goal` without touching a hazard. With `daring`, one that guards the goal is crossed.
function danger.aroundHazards(goal: vector, daring: boolean): vector
	local position = me.position
	for _, hazard in nearby do
		local center, reach = hazard.position, keepOut(hazard)
		local distance, goalDistance = vector.magnitude(position - center), vector.magnitude(goal - center)
		local hole = hazard.innerRadius - HAZARD_MARGIN
		local outward = plane.direction(center, position)
		if goalDistance < reach and (daring or math.max(distance, goalDistance) < hole) then
			continue
		end
		if distance < reach - HAZARD_MARGIN / 2 then
			return center + outward * (reach + HAZARD_MARGIN)
		end
		if goalDistance < reach then
			goal = center + plane.direction(center, goal) * (reach + HAZARD_MARGIN)
		end
		local course = plane.direction(position, goal)
		local ahead = vector.dot(center - position, course)
		local aside = vector.dot(center - position, plane.across(course))
		if ahead > 0 and ahead < vector.magnitude(goal - position) and math.abs(aside) < reach then
			local along = plane.across(outward) * (if aside > 0 then 1 else -1)
			return center + plane.direction(center, center + outward * reach + along * 250) * (reach + HAZARD_MARGIN)
		end
	end
	return goal
end

return danger
