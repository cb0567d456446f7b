--!strict
-- Turns to the nearest enemy and fires.

function update()
	local enemy: Fighter? = closestEnemy()
	if enemy then turnToward(enemy) end
	shoot()
end
