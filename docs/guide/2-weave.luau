--!strict
-- Weaves from side to side, so that shots aimed straight at it miss.

-- 1 is right and -1 is left.
local side: number = 1

local function weave()
	if math.random() < 0.005 then side = -side end
	moveRight(side)
end

function update()
	local enemy: Fighter? = closestEnemy()
	if not enemy then return end
	weave()
	turnToward(enemy)
	shoot()
end
