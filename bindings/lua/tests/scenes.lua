-- Plays the scenes that every language must agree on. Their README describes the commands.
local surefoot = require("surefoot")

local FOLDER = "bindings/scenes/"

local function read(name)
    local file = assert(io.open(FOLDER .. name, "rb"))
    return file:read("*a"), file:close()
end

local level, kinds, game, printed, snapshot, save

local function print_bytes(bytes)
    printed[#printed + 1] = bytes:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)
    return bytes
end

local commands = {}

function commands.text(file, tile) level = surefoot.level_from_text(read(file), tile) end
function commands.file(file) level = surefoot.load_level(FOLDER .. file) end
function commands.empty(tile) level = surefoot.new_level(tile) end
function commands.kind(number, kind) kinds[number] = kind end
function commands.room(...) level:add_room(...) end
function commands.start(rate) game = surefoot.new_game(level, rate) end
function commands.rect(id, kind, ...) (game or level):add({ id = id, kind = kind, rect = { ... } }) end
function commands.polygon(id, kind, ...) (game or level):add({ id = id, kind = kind, points = { ... } }) end
function commands.preset(name) game:load_tuning({ preset = name }) end
function commands.tuning(file) game:load_tuning({ file = FOLDER .. file }) end
function commands.key(...) game:set_key(...) end
function commands.spawn(...) game:spawn(...) end
commands.spawn_at = commands.spawn
function commands.ability(id, name, on) game:character(id):set_ability(name, on == 1) end
function commands.follow(id, leader, distance) game:character(id):follow(game:character(leader), distance) end
function commands.velocity(id, ...) game:character(id):set_velocity(...) end
function commands.place(...) game:place(...) end
function commands.enable(id, on) game:set_enabled(id, on == 1) end
function commands.remove(id) game:remove(id) end
function commands.signal(name, on) game:set_signal(name, on == 1) end
function commands.snapshot() snapshot = print_bytes(game:snapshot():to_bytes()) end
function commands.save() save = print_bytes(game:save()) end
function commands.restore(file) game:restore(file and read(file) or snapshot) end
function commands.load(file) assert(game:load_save(file and read(file) or save) == "") end

for _, name in ipairs({ "despawn", "hold", "teleport", "hurt", "go_to" }) do
    commands[name] = function(id, ...)
        local character = game:character(id)
        character[name](character, ...)
    end
end

function commands.grid(cell, columns, ...)
    local rows, numbers = {}, { ... }
    for first = 1, #numbers, columns do rows[#rows + 1] = { unpack(numbers, first, first + columns - 1) } end
    level:add_grid(rows, cell, kinds)
    kinds = {}
end

function commands.tile(grid, column, row, number)
    if number == 0 then game:clear_tile(grid, column, row) else game:set_tile(grid, column, row, number) end
end

function commands.ticks(count)
    for _ = 1, count do
        game:tick()
        local words = { game:hash() }
        for _, event in ipairs(game:events()) do words[#words + 1] = event.kind end
        printed[#printed + 1] = table.concat(words, " ")
    end
end

for name in io.lines(FOLDER .. "index.txt") do
    kinds, game, printed = {}, nil, {}
    for line in io.lines(FOLDER .. name .. ".scene") do
        local words = {}
        for word in line:gsub("^#.*", ""):gmatch("%S+") do words[#words + 1] = tonumber(word) or word end
        if #words > 0 then commands[words[1]](unpack(words, 2)) end
    end
    local count = 0
    for expected in io.lines(FOLDER .. name .. ".expected") do
        count = count + 1
        assert(printed[count] == expected, ("%s.expected:%d: Lua printed %s"):format(name, count, printed[count]))
    end
    assert(count == #printed, name .. ": Lua printed more than is expected")
end
print("lua: the shared scenes pass")
