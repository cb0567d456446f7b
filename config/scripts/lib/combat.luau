--!strict
-- Footwork in a fight: keeping a distance, dodging, taking cover and running away.

local gunner = require("./gunner")
local pilot = require("./pilot")
local plane = require("./plane")

local combat = {}

local STRIDE = 190
local DODGE_RANGE = 320
local COVER_RANGE = 260

-- Which way I circle my enemy: 1 or -1.
local side = if me.id % 2 == 0 then 1 else -1
local nextSwitch = 0

-- Reverses now and then to spoil the enemy's lead, and at once to leave a bullet's path.
local function chooseSide(sideways: vector)
	if game.cycle >= nextSwitch then
		side, nextSwitch = -side, game.cycle + math.random(50, 130)
	end
	local bullet = bullets(DODGE_RANGE)[1]
	if not bullet then
		return
	end
	local offset, closing = me.position - bullet.position, bullet.velocity - me.velocity
	local cycles = vector.dot(offset, closing) / math.max(vector.dot(closing, closing), 0.001)
	local miss = offset - closing * cycles
	if cycles > 0 and vector.magnitude(miss) < me.radius * 2 + bullet.blastRadius then
		side = if vector.dot(miss, sideways) > 0 then 1 else -1
	end
end

-- Circles `enemy` at a `share` of the weapon's reach, and hunts it down if it is behind something.
function combat.fight(enemy: Fighter, share: number)
	local gap = vector.magnitude(enemy.position - me.position) - gunner.reach() * share
	if gap > 2 * STRIDE or not gunner.hasClearShot() then
		pilot.goTo(enemy.position)
		return
	end
	local forward = plane.direction(me.position, enemy.position)
	local sideways = plane.across(forward)
	chooseSide(sideways)
	pilot.step(forward * math.clamp(gap * 2, -2 * STRIDE, 2 * STRIDE) + sideways * (side * STRIDE))
end

-- A spot nearby with an obstacle between it and `threat`, if there is one.
function combat.coverFrom(threat: vector): vector?
	local tooClose = vector.magnitude(threat - me.position) * 0.8
	for _, obstacle in obstacles(COVER_RANGE) do
		local center = obstacle.position
		local spot = center + plane.direction(threat, center) * (obstacle.radius + me.radius * 2)
		if obstacle.radius > me.radius * 1.5 and vector.magnitude(spot - threat) > tooClose then
			return spot
		end
	end
	return nil
end

-- Says whether there was cover to take.
function combat.takeCover(enemy: Fighter): boolean
	local spot = combat.coverFrom(enemy.position)
	if spot then
		pilot.goTo(spot)
	end
	return spot ~= nil
end

-- Opens the distance, bending toward the zone's centre so as not to be pinned against the fog.
function combat.backAway(enemy: Fighter)
	local position = me.position
	local away = plane.direction(enemy.position, position)
	pilot.goTo(position + away * 450 + plane.direction(position, zone.center) * 150)
end

return combat
