-- What the module adds to the C library: tables, names, defaults, errors and garbage collection.
local surefoot = require("surefoot")

local function begin(drawing)
    local game = surefoot.new_game(surefoot.level_from_text(drawing, 16))
    return game, game:spawn()
end

local function play(game, ticks)
    local latest = {}
    for _ = 1, ticks do
        game:tick()
        for _, event in ipairs(game:events()) do latest[event.kind] = event end
    end
    return latest
end

local function refused(words, call, ...)
    local worked, message = pcall(call, ...)
    assert(not worked and message:find(words, 1, true), message)
end

local tests = {}

function tests.structs_are_tables_of_luas_own_values()
    local game, hero = begin("@...#\n#####")
    hero:hold({ right = true, jump = false })
    local hit = play(game, 60).wall_hit
    assert(hit.character == hero.id and hit.point.x == 64 and hit.direction.x == -1 and hit.object == 0 and hit.text == "")
    local info = hero:info()
    assert(info.is_grounded == true and info.position.x == hero:position() and info.reserved == nil and #info.state > 0)
    assert(game:info().ticks == 60 and #game:info().background == 4 and #hero:contacts() == 2)
    assert(hero:wall_ahead(4) and hero:ledge_ahead(4) == nil and hero:has_ability("dash") and hero:navigating() == "idle")
    assert(game:characters()[1] == hero and surefoot.version:match("^%d+%.%d+%.%d+"))
end

function tests.mistakes_are_errors_with_the_cores_message()
    local game, hero = begin("@\n#")
    refused("NaN", hero.teleport, hero, 0 / 0, 0)
    refused("did you mean `agile`", game.load_tuning, game, { preset = "agil" })
    refused("'prest'", game.load_tuning, game, { prest = "agile" })
    refused('no button called "jmup"', hero.hold, hero, { jmup = false })
    refused("not UTF-8", game.set_signal, game, "caf\233", true)
    refused("name is null", game.signal, game, nil)
    refused("one length", surefoot.new_level(16).add_grid, surefoot.new_level(16), { { 1 }, { 1, 1 } }, 16, {})
    game:free()
    refused("freed", hero.position, hero)
end

function tests.handles_go_with_their_objects()
    collectgarbage()
    collectgarbage()
    local before = surefoot.C.sf_handle_count()
    local hero = select(2, begin("@\n#"))
    for _ = 1, 100 do hero.game:snapshot() end
    collectgarbage()
    collectgarbage()
    assert(surefoot.C.sf_handle_count() == before + 1 and hero:position() == 8)
end

function tests.keys_have_luas_types()
    local game = begin("@\n#")
    for key, value in pairs({ ["jump.height"] = 40.5, ["abilities.dash"] = false, ["body.stand"] = "[8, 18]" }) do
        game:set_key(0, key, value)
        assert(game:key(0, key) == value, key)
    end
end

function tests.the_clock_places_what_is_drawn()
    local game, hero = begin("@........\n#########")
    hero:hold({}, 1, 0)
    play(game, 20)
    hero:press({ jump = true })
    assert(game:update(1.5 / 60) == 1 and math.abs(game.alpha - 0.5) < 1e-6 and hero:info().velocity.y < 0)
    assert(hero:position_at(0) < hero:position_at() and hero:position_at() < hero:position())
    assert(hero:pixel_position() % 1 == 0)
    local seen = {}
    for _ in game:ticks(2.25 / 60) do seen[#seen + 1] = game:info().ticks end
    assert(table.concat(seen, " ") == "22 23" and math.abs(game.alpha - 0.75) < 1e-6)
    game:set_paused(true)
    assert(game:update(0.1) == 0)
end

function tests.a_grid_has_shapes_and_outlines()
    local level = surefoot.new_level(16)
    local kinds = { "solid", { kind = "solid{tag = 'ramp'}", points = { 0, 16, 16, 16, 16, 0 } } }
    local grid = level:add_grid({ { 0, 0, 0, 0, 0, 0, 0, 0, 0, 2 }, { 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 } }, 16, kinds, 0, 100)
    level:add({ kind = "one_way{driven = true}", id = 3, points = { 0, 0, 32, 0 }, is_line = true })
    level:add_ability("grapple")
    level:set_spawn_point(8, 116)
    local game = surefoot.new_game(level)
    local hero = game:spawn()
    assert(hero:info().is_grounded and not hero:has_ability("grapple"))
    assert(game:tile(grid, game:cell_at(grid, 150, 110)) == 2 and game:tile(grid, 0, 0) == nil)
    assert(game:cast_ray(152, 0, 152, 200).tag == "ramp" and game:cast_ray(0, 50, 99, 50) == nil)
    game:warp(3, 0, 5)
    assert(game:placement(3).offset.y == 5)
    local outlines = game:outlines({ x = 0, y = -8, width = 160, height = 140 })
    assert(#outlines == 12)
    for _, it in ipairs(outlines) do assert(it.object ~= 3 or table.concat(it.points, " ") == "0 5 32 5") end
    hero:set_probing(true)
    game:set_keys("gold", 2)
    game:tick()
    assert(#hero:probes()[1].points >= 4 and game:keys("gold") == 2)
end

function tests.a_level_has_entities_with_properties()
    local map = assert(io.open("bindings/scenes/yard.tmx")):read("*a")
    local files = surefoot.files({ ["packed.tmx"] = map })
    local game = surefoot.new_game(surefoot.load_level("packed.tmx", files, { mapping = "crab=hazard" }))
    local crab = game:entities()[5]
    local its = game:properties(crab.id)
    assert(crab.role == "hazard" and its.angry == true and its.claws == 2 and its.says == "snip")
    assert(game:properties().title == "The yard" and type(game:warnings()) == "string")

    local keep = "crates/surefoot-files/tests/files/samples/keep.ldtk"
    game:change_level(surefoot.load_level(keep, nil, { level = "Gate", one_room = true }))
    local player, chest = unpack(game:entities())
    its = game:properties(chest.id)
    assert(#its.coins == 2 and its.coins[2] == 5 and its.drop.x == 20 and its.owner == player.id)
end

function tests.a_sprite_and_a_map_give_pictures()
    local game = surefoot.new_game(surefoot.load_level("examples/assets/meadow.tmx"))
    local hero, other = game:spawn(), game:spawn(0, 400, 0)
    assert(hero:picture() == nil)
    hero:set_sprite(game:load_sprite("examples/assets/goat.json"))
    hero:set_camera(320, 180)
    game:tick()
    assert(game:image(hero:picture().image):match("goat.png$") and hero:animation().clip == "idle")
    local count = 0
    game:visit_art(hero:view(), function(picture) count = count + (picture.source.width == 16 and 1 or 0) end)
    assert(count > 40 and hero:meets(other) == nil)
    other:teleport(hero:position())
    game:tick()
    assert(hero:meets(other))
end

function tests.the_checker_gives_a_route_that_plays()
    local game, hero = begin("......###\n@..#.G#*#\n#########")
    local check = game:check(hero, { traps = true })
    repeat until check:advance(100000)
    local findings, events = check:findings(), nil
    assert(findings.verdict == "reachable" and findings.targets[2].verdict == "not_found")
    assert(#findings.traps == 0 and findings.path[1].points[1] < 16)
    for _, input in ipairs(findings.inputs) do
        hero:hold(input.buttons)
        events = play(game, 1)
    end
    assert(events.goal)
end

for name, test in pairs(tests) do
    local worked, message = xpcall(test, debug.traceback)
    assert(worked, ("%s: %s"):format(name, message))
end
print("lua: the module's tests pass")
