--!strict
-- A script written with no thought for speed: it loops over every enemy and bullet in every cycle.

function update()
    local target: Fighter? = nil
    for _, enemy in enemies() do
        if not target or enemy.health < target.health then
            target = enemy
        end
    end
    for _, bullet in bullets() do
        local toMe: vector = me.position - bullet.position
        local along: vector = vector.normalize(bullet.velocity)
        local aside: vector = toMe - along * vector.dot(toMe, along)
        if vector.dot(toMe, along) > 0 and vector.magnitude(aside) < 3 * me.radius then
            move(vector.normalize(aside))
        end
    end
    if distanceTo(zone.center) > zone.radius * 0.9 then
        moveToward(zone.center)
    elseif target then
        moveToward(target, if distanceTo(target) > me.range * 0.9 then 0.3 else -0.6)
    end
    if target then
        local aim: vector = leadShot(target)
        turnToward(aim)
        if isFacing(aim) and distanceTo(target) < me.range then
            shoot()
        end
    end
end
