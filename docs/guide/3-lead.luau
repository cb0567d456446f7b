--!strict
-- Weaves, and aims where the enemy will be.

-- 1 is right and -1 is left.
local side: number = 1

local function weave()
	if math.random() < 0.005 then side = -side end
	moveRight(side)
end

local function attack(enemy: Fighter)
	local aim: vector = leadShot(enemy)
	drawLine(me, aim)
	turnToward(aim)
	if isFacing(aim) then shoot() end
end

function update()
	local enemy: Fighter? = closestEnemy()
	if not enemy then return end
	weave()
	attack(enemy)
end
