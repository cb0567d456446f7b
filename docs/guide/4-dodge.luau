--!strict
-- Leads its shots, and dodges bullets.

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

-- Steps out of the path of the nearest bullet that would hit, and says whether there was one.
local function dodge(): boolean
	for _, bullet in bullets(300) do
		local course: vector = vector.normalize(bullet.velocity - me.velocity)
		local offset: vector = me.position - bullet.position
		local ahead: number = vector.dot(offset, course)
		local miss: vector = offset - course * ahead
		if ahead > 0 and vector.magnitude(miss) < me.radius * 2 then
			moveToward(me.position + miss)
			return true
		end
	end
	return false
end

function update()
	local enemy: Fighter? = closestEnemy()
	if not enemy then return end
	if not dodge() then weave() end
	attack(enemy)
end
