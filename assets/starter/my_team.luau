--!strict
-- Keeps out of the fog, takes upgrades, and fights whatever it sees.
-- Each fighter runs its own copy. The stock teams' library is in lib/, to `require` or to read.

function update()
    local enemy: Fighter? = closestEnemy()
    local upgrade: Item? = closestUpgrade()

    if distanceTo(zone.center) > zone.radius then
        moveToward(waypointTo(zone.center))
    elseif enemy and distanceTo(enemy) > me.range * 0.6 then
        moveToward(waypointTo(enemy))
    elseif enemy then
        moveLeft()
    elseif upgrade then
        moveToward(waypointTo(upgrade))
        pickUp(upgrade)
    else
        moveToward(waypointTo(zone.center))
        repair()
    end

    if enemy then
        local aim: vector = leadShot(enemy)
        turnToward(aim)
        if isFacing(aim) and distanceTo(enemy) < me.range and canSee(enemy) then
            shoot()
        end
    end
end

function onAllyDestroyed(ally: Fighter)
    print("lost", ally.id)
end
