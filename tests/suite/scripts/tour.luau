-- Flies the `tour` mod and prints what it meets, each fact once.
-- The test puts READERS before this: for each type, a function that reads each declared field.

local told, waiting, last = {}, {}, {}

local function tell(fact)
    if not told[fact] then
        told[fact] = true
        table.insert(waiting, fact)
    end
end

local function observe(kind, object)
    for field in object do
        if not READERS[kind][field] then
            tell(`{kind}.{field} is undeclared`)
        end
    end
    for field, read in READERS[kind] do
        local value = read(object)
        if value ~= nil then
            tell(`{kind}.{field} is {typeof(value)}`)
        end
        local key = `{kind}.{field} of {object.uid}`
        local shown = if type(value) == "table" then #value else tostring(value)
        if last[key] and last[key] ~= shown then
            tell(`{kind}.{field} changes`)
        end
        last[key] = shown
    end
end

local function hears(event)
    return function(...)
        local types = {}
        for index = 1, select("#", ...) do
            types[index] = typeof((select(index, ...)))
        end
        tell(`{event}({table.concat(types, ", ")})`)
    end
end

onEnemyShoot, onAllyShoot = hears("onEnemyShoot"), hears("onAllyShoot")
onEnemyDestroyed, onAllyDestroyed = hears("onEnemyDestroyed"), hears("onAllyDestroyed")
onHit, onBulletHit, onCollision = hears("onHit"), hears("onBulletHit"), hears("onCollision")
onMessage, onPickUp, onLand = hears("onMessage"), hears("onPickUp"), hears("onLand")
onStage, onHazard = hears("onStage"), hears("onHazard")

local function try(name, action)
    tell(`{name} gives {action()}`)
end

local function fly()
    dive()
    send(game.cycle)
    local enemy = closestEnemy(500)
    if me.team == 2 then
        moveBackward()
    elseif me.team == 0 and me.id == 0 and game.cycle < 150 then
        if me.altitude == 0 then
            boost()
            moveToward(vec(-100, -190))
        end
        try("pickUp", pickUp)
    elseif enemy and game.cycle >= 150 then
        if me.weapon == "cannon" or game.cycle == 150 then
            try("swapWeapon", swapWeapon)
        end
        try("repair", repair)
        turnToward(enemy)
        if me.team == 0 and isFacing(enemy) then
            try("shoot", shoot)
        end
    end
end

function update()
    fly()
    if game.cycle % 5 == 0 then
        observe("Me", me)
        observe("Game", game)
        observe("Zone", zone)
        local senses = { Fighter = allies, Bullet = bullets, Hazard = hazards, Item = loot, Obstacle = obstacles, Landmark = landmarks }
        for kind, sense in senses do
            for _, object in sense() do
                observe(kind, object)
            end
        end
    end
    -- The log takes only so many lines in a cycle.
    for _ = 1, math.min(#waiting, 20) do
        print(table.remove(waiting))
    end
end
