--!strict
-- Picks a target and a weapon, and decides how well to aim.

local controls = require("./controls")
local plane = require("./plane")
local skill = require("./skill")

local gunner = {}

-- The player sees about 540 units up and down, and a shot from much further feels unfair.
local FAIR_RANGE = 620
-- A bullet that flies for longer than this is too easily dodged.
local LONGEST_FLIGHT = 32
local MOST_ENEMIES_WEIGHED = 4

local hasClearShot = false
-- A spare weapon is known only by name, so each one's figures are noted while it is in hand.
local rangeOf: { [string]: number } = {}
local tierOf: { [string]: number } = {}

-- The distance at which the weapon in hand still hits.
function gunner.reach(): number
	return math.min(me.range, me.shootSpeed * LONGEST_FLIGHT)
end

function gunner.hasClearShot(): boolean
	return hasClearShot
end

-- Holds the better weapon, unless only the other one reaches.
local function chooseWeapon(distance: number)
	local spare = me.spareWeapon
	if not spare then
		return
	end
	local range, tier = me.range, me.weaponTier
	rangeOf[me.weapon], tierOf[me.weapon] = range, tier
	local spareRange = rangeOf[spare]
	if not spareRange or (spareRange > distance and (range < distance or tierOf[spare] > tier)) then
		swapWeapon()
	end
end

-- The best enemy within `range`: near, in the open, and with `finish` above 0, weak.
-- `finish` is the extra distance worth going for each point of health and shield an enemy lacks.
function gunner.pickTarget(range: number, finish: number): Fighter?
	local position, target = me.position, controls.target()
	local best: Fighter? = nil
	local lowestCost = math.huge
	for rank, enemy in enemies(range) do
		local cost = vector.magnitude(enemy.position - position) + (enemy.health + enemy.shield) * finish
		if target and enemy.uid == target.uid then
			cost -= 120
		end
		-- Most of a team would rather shoot a wingmate, so that the player isn't piled on.
		if enemy.isPlayer and me.id ~= 0 then
			cost += 400
		end
		if cost < lowestCost and not canSee(enemy) then
			cost += 250
		end
		if cost < lowestCost then
			best, lowestCost = enemy, cost
		end
		if rank == MOST_ENEMIES_WEIGHED then
			break
		end
	end
	return best
end

-- Shoots at `enemy` whenever it is in range, until told otherwise. With nil, holds fire.
function gunner.aimAt(enemy: Fighter?)
	if not enemy then
		controls.setTarget(nil, vector.zero, 0)
		return
	end
	local previous = controls.target()
	if not previous or previous.uid ~= enemy.uid then
		controls.holdFire(skill.reactionCycles)
	end
	local distance = vector.magnitude(enemy.position - me.position)
	chooseWeapon(distance)
	hasClearShot = canSee(enemy)
	local range = if enemy.isPlayer then math.min(me.range, FAIR_RANGE) else me.range
	controls.setTarget(enemy, plane.scatter(distance * skill.aimError), if hasClearShot then range else 0)
end

return gunner
