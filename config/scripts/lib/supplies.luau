--!strict
-- Finds upgrades, supply pods and repairs.

local danger = require("./danger")
local pilot = require("./pilot")

local supplies = {}

local PICK_UP_RANGE = 85
local SEARCH_CYCLES = 100
-- An item not reached in this long is out of reach.
local PATIENCE_CYCLES = 400
-- What lies this near a fighter with first pick is theirs, until they have ignored it this long.
local FIRST_PICK_RANGE = 450
local FIRST_PICK_CYCLES = 150
local SPRING_RANGE = 2200

local wanted: Item? = nil
local wantedSince = 0
local nextSearch = 0
local givenUp: { [number]: boolean } = {}
local reservedUntil: { [number]: number } = {}
local pod: Hazard? = nil
local nextPodSearch = 0

local spring: vector? = nil
for _, landmark in landmarks() do
	if landmark.name == "The Spring" then
		spring = landmark.position
	end
end

local function isReserved(item: Item, owner: Fighter): boolean
	if vector.magnitude(item.position - owner.position) > FIRST_PICK_RANGE then
		return false
	end
	reservedUntil[item.uid] = reservedUntil[item.uid] or game.cycle + FIRST_PICK_CYCLES
	return game.cycle < reservedUntil[item.uid]
end

local function isWorthIt(item: Item, daring: boolean, firstPick: Fighter?): boolean
	local position = item.position
	return not givenUp[item.uid]
		and not (firstPick and isReserved(item, firstPick))
		and (daring or not danger.isGuarded(position))
		and danger.isFogSafe(position)
end

local function search(range: number, daring: boolean, firstPick: Fighter?): Item?
	local closest = closestUpgrade(range)
	if not closest or isWorthIt(closest, daring, firstPick) then
		return closest
	end
	for _, item in loot(range) do
		if item.isUpgrade and isWorthIt(item, daring, firstPick) then
			return item
		end
	end
	return nil
end

-- Goes for an upgrade within `range`, and says whether there is one. With `daring` it enters hazards
-- while healthy. What lies near `firstPick` is left for that fighter.
function supplies.loot(range: number, daring: boolean?, firstPick: Fighter?): boolean
	local cycle = game.cycle
	if not wanted and not firstPick and cycle < nextSearch then
		return false
	end
	local dares = daring == true and me.health > me.maxHealth * 0.5
	local item = search(range, dares, firstPick)
	if item and not (wanted and wanted.uid == item.uid) then
		wantedSince = cycle
	end
	wanted, nextSearch = item, cycle + SEARCH_CYCLES
	if not item then
		return false
	end
	if cycle - wantedSince > PATIENCE_CYCLES then
		givenUp[item.uid] = true
	end
	if vector.magnitude(item.position - me.position) < PICK_UP_RANGE then
		pickUp(item)
	end
	pilot.goTo(item.position, dares)
	return true
end

-- Waits beside a supply pod that is coming down in sight, and says whether there is one.
function supplies.meetPod(): boolean
	if game.cycle >= nextPodSearch then
		pod, nextPodSearch = nil, game.cycle + 2 * SEARCH_CYCLES
		for _, hazard in hazards() do
			if hazard.name == "supply pod" and danger.isFogSafe(hazard.position) then
				pod = hazard
			end
		end
	end
	if pod then
		pilot.goTo(pod.position + vec(math.cos(me.id * 1.6), math.sin(me.id * 1.6)) * pod.radius)
	end
	return pod ~= nil
end

-- Uses a kit once health is under this share.
function supplies.repairBelow(share: number)
	if me.kits > 0 and me.health < me.maxHealth * share and not me.repairing then
		repair()
	end
end

-- Makes for the healing spring when hurt and near it, and says whether it does.
function supplies.visitSpring(): boolean
	local water = spring
	if not water then
		return false
	end
	local distance = vector.magnitude(water - me.position)
	local healedEnough = if distance < 200 then 0.95 else 0.6
	if me.health > me.maxHealth * healedEnough or distance > SPRING_RANGE or not danger.isFogSafe(water) then
		return false
	end
	pilot.goTo(water + vec(math.cos(me.id * 1.6), math.sin(me.id * 1.6)) * 90)
	return true
end

return supplies
