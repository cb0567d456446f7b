--!strict
-- Keeps a team together: the leader chooses where to land and where to go, and the others follow.

local danger = require("./danger")
local pilot = require("./pilot")
local plane = require("./plane")

local squad = {}

-- About what the air-drop covers with time to spare.
local DROP_RANGE = 4500
local OUTSKIRTS_RANGE = 1800
local DIVE_RANGE = 450
local ROAM_RANGE = 1500

local hasPlayer = false
local landingSpot: vector? = nil
local post: vector? = nil
local leavePostAt = math.huge
local visited: { [string]: boolean } = {}

-- The player, or else the ally with the lowest id. Nil when the leader is me.
function squad.leader(): Fighter?
	local leader: Fighter? = nil
	local lowestId = me.id
	hasPlayer = false
	for _, ally in allies() do
		if ally.isPlayer then
			hasPlayer = true
			return ally
		elseif ally.id < lowestId then
			leader, lowestId = ally, ally.id
		end
	end
	return leader
end

-- The player, if that is who I last followed.
function squad.player(): Fighter?
	local leader = if hasPlayer then squad.leader() else nil
	return if hasPlayer then leader else nil
end

-- A place of my own on a ring about the leader.
function squad.ringSlot(spacing: number): vector
	return plane.heading(me.id * 2 * math.pi / math.max(game.teamSize - 1, 3)) * spacing
end

-- Never the middle of a landmark, which may be a hazard.
local function rimOf(place: Landmark, side: vector): vector
	return place.position + plane.direction(place.position, side) * place.radius
end

local function chooseLandingSpot(landmarkChance: number): vector
	local position, places = me.position, landmarks()
	if #places > 0 and math.random() < landmarkChance then
		local place = places[math.random(math.min(#places, 2))]
		if distanceTo(place) < DROP_RANGE then
			return rimOf(place, position)
		end
	end
	local spot = danger.aheadOfFog(position + plane.scatter(OUTSKIRTS_RANGE))
	for _, place in places do
		if vector.magnitude(spot - place.position) < place.radius then
			return rimOf(place, position)
		end
	end
	return spot
end

-- Steers the air-drop, to a landmark with this chance or else to open country. Says whether to dive.
function squad.descend(landmarkChance: number): boolean
	local leader = squad.leader()
	if leader then
		pilot.glideTo(leader.position + leader.velocity * 12 + squad.ringSlot(150))
		return leader.altitude < me.altitude - 1
	end
	local spot = landingSpot or chooseLandingSpot(landmarkChance)
	landingSpot = spot
	pilot.glideTo(spot)
	return vector.magnitude(spot - me.position) < DIVE_RANGE
end

-- Keeps station at `slot` from the leader.
function squad.follow(leader: Fighter, slot: vector)
	local station = leader.position + leader.velocity * (if leader.isPlayer then 25 else 55) + slot
	-- Near enough to a leader at rest is good enough, since the slot itself may be inside a rock.
	local settled = distanceTo(station) < 90 and vector.magnitude(leader.velocity) < 1
	pilot.goTo(if settled then me.position else station)
	if distanceTo(leader) > 450 then
		pilot.hurry(if leader.isPlayer then 0.1 else 0.6)
	end
end

local function anywhereNear(): vector
	local room = math.min(zone.radius, game.width / 2, game.height / 2)
	return plane.intoDisc(me.position + plane.scatter(ROAM_RANGE), zone.center, room * 0.9)
end

-- The near side of the nearest landmark within `range` that I haven't been sent to yet.
local function freshLandmark(range: number): vector?
	for _, landmark in landmarks() do
		if not visited[landmark.name] and distanceTo(landmark) < range and danger.isFogSafe(landmark.position) then
			visited[landmark.name] = true
			return landmark.position - directionTo(landmark) * landmark.radius * 0.7
		end
	end
	return nil
end

-- Moves the team from post to post, resting at each. Landmarks within `tourRange` come first.
function squad.roam(restSecs: number, tourRange: number)
	local leader = squad.leader()
	if leader then
		squad.follow(leader, squad.ringSlot(130))
		return
	end
	local cycle, spot = game.cycle, post
	if not spot or cycle >= leavePostAt or not danger.isFogSafe(spot) then
		spot = freshLandmark(tourRange) or anywhereNear()
		post, leavePostAt = spot, math.huge
	end
	local here = spot :: vector
	local arrived = vector.magnitude(here - me.position) < 150 or danger.isGuarded(here)
	if arrived and leavePostAt == math.huge then
		leavePostAt = cycle + (if danger.hasFog() then restSecs * game.cyclesPerSecond else 0)
	end
	pilot.goTo(if arrived then me.position else here)
end

return squad
