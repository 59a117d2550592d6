-- A level in play, with its snapshots and checks.
local bit = require("bit")
local ffi = require("ffi")
local here = (...):gsub("game$", "")
local Character, level, native = require(here .. "character"), require(here .. "level"), require(here .. "native")
local C, check, get, list = native.C, native.check, native.get, native.list

local Game, new_game = native.class("SfGame", C.sf_game_free)
local Snapshot, new_snapshot = native.class("SfSnapshot", C.sf_snapshot_free)
local Check, new_check = native.class("SfCheck", C.sf_check_free)

for name, call in pairs({
    set_speed = C.sf_clock_set_speed, set_paused = C.sf_clock_set_paused, step_once = C.sf_clock_step_once,
    hit_stop = C.sf_clock_hit_stop, remove_tuning = C.sf_tuning_remove, remove = C.sf_object_remove,
    set_enabled = C.sf_object_set_enabled, set_signal = C.sf_game_set_signal, set_keys = C.sf_game_set_keys,
    set_tile = C.sf_tile_set, clear_tile = C.sf_tile_clear, set_navigation_budget = C.sf_game_set_navigation_budget,
}) do
    Game[name] = function(self, ...) check(call(self.handle, ...)) end
end

-- For the lists of things that never grow, which take no size.
local function plain_list(type, call, handle)
    return list(type, function(items, _, capacity, count) return call(handle, items, capacity, count) end)
end

local function rect(it) return ffi.new("SfRect", it.x, it.y, it.width, it.height) end

function Game:tick()
    check(C.sf_game_tick(self.handle))
    self.alpha = 1
end

--- `for _ in game:ticks(seconds) do` runs its body after each tick that is due.
function Game:ticks(seconds)
    check(C.sf_game_begin_frame(self.handle, seconds))
    return function()
        local has_run, alpha = native.out("bool"), native.out("double")
        check(C.sf_game_next_tick(self.handle, has_run, alpha))
        self.alpha = alpha[0]
        return has_run[0] or nil
    end
end

--- Runs them all at once, and gives how many that was.
function Game:update(seconds)
    local ticks, alpha = native.out("uint32_t"), native.out("double")
    check(C.sf_game_update(self.handle, seconds, ticks, alpha))
    self.alpha = alpha[0]
    return ticks[0]
end

function Game:events() return list("SfEvent", function(...) return C.sf_game_events(self.handle, ...) end) end
function Game:info() return get("SfGameInfo", function(...) return C.sf_game_info(self.handle, ...) end) end
function Game:warnings() return get("const char *", function(out) return C.sf_game_warnings(self.handle, out) end) end
function Game:change_level(to) check(C.sf_game_change_level(self.handle, to.handle)) end

-- Characters and tunings

function Game:character(id) return setmetatable({ game = self, id = id }, Character) end

--- With no arguments, it has the default tuning and stands at the level's spawn point.
function Game:spawn(tuning, x, y)
    local feet = x and ffi.new("SfPoint", x, y)
    return self:character(get("uint32_t", function(out) return C.sf_game_spawn(self.handle, tuning or 0, feet, out) end))
end

function Game:characters()
    local all = plain_list("uint32_t", C.sf_game_characters, self.handle)
    for i, id in ipairs(all) do all[i] = self:character(id) end
    return all
end

function Game:load_tuning(options, files)
    local struct, size = native.struct("SfTuningOptions", options)
    return get("uint32_t", function(out) return C.sf_tuning_load(self.handle, files and files.handle, struct, size, out) end)
end

--- The value is a number, a boolean, or text as a tuning file has it.
function Game:set_key(tuning, key, value)
    if type(value) == "number" then return check(C.sf_tuning_set_number(self.handle, tuning, key, value)) end
    check(C.sf_tuning_set(self.handle, tuning, key, tostring(value)))
end

function Game:key(tuning, key)
    local text = native.bytes(function(...) return C.sf_tuning_get(self.handle, tuning, key, ...) end):sub(1, -2)
    if text == "true" or text == "false" then return text == "true" end
    return tonumber(text) or text
end

-- The level

function Game:add(part) check(C.sf_object_add(self.handle, level.part(part))) end

for name, call in pairs({ place = C.sf_object_place, warp = C.sf_object_warp }) do
    Game[name] = function(self, id, x, y, degrees, pivot_x, pivot_y)
        check(call(self.handle, id, x, y, degrees or 0, pivot_x or 0, pivot_y or 0))
    end
end

function Game:placement(id)
    return get("SfPlacement", function(...) return C.sf_object_placement(self.handle, id, self.alpha, ...) end)
end

function Game:cast_ray(from_x, from_y, to_x, to_y, layer)
    local is_hit, hit, size = native.out("bool"), native.out("SfHit")
    check(C.sf_game_cast_ray(self.handle, from_x, from_y, to_x, to_y, layer or 0, is_hit, hit, size))
    return is_hit[0] and native.read("SfHit", hit[0]) or nil
end

function Game:signal(name) return get("bool", function(out) return C.sf_game_signal(self.handle, name, out) end) end
function Game:keys(name) return get("uint32_t", function(out) return C.sf_game_keys(self.handle, name, out) end) end

function Game:cell_at(grid, x, y)
    local cell = get("SfCell", function(out) return C.sf_tile_cell_at(self.handle, grid, x, y, out) end)
    return cell.column, cell.row
end

function Game:tile(grid, column, row)
    local number = get("int64_t", function(out) return C.sf_tile_get(self.handle, grid, column, row, out) end)
    return number >= 0 and number or nil
end

function Game:entities() return list("SfEntity", function(...) return C.sf_game_entities(self.handle, ...) end) end

--- Those of an entity, or with no id of the level, as a table of Lua's own values.
function Game:properties(id)
    local flat = list("SfProperty", function(...) return C.sf_entity_properties(self.handle, id or 0, ...) end)
    local at = 0
    local function gather(count, prefix)
        local values = {}
        while count > 0 and at < #flat do
            at, count = at + 1, count - 1
            local it = flat[at]
            local name = it.name:sub(#prefix + 1)
            local value = it[it.kind]
            if it.kind == "bool" then value = it.number == 1 end
            if it.kind == "group" then value = gather(it.number, it.name .. ".") end
            values[prefix ~= "" and name:match("^%d+$") and name + 1 or name] = value
        end
        return values
    end
    return gather(#flat, "")
end

-- Drawing

function Game:load_sprite(path, files, rows, tuning)
    return get("uint32_t", function(out)
        return C.sf_sprite_load(self.handle, files and files.handle, path, rows, tuning or 0, out)
    end)
end

function Game:image(index) return get("const char *", function(out) return C.sf_game_image(self.handle, index, out) end) end

--- Calls `draw` with each SfPicture in the view. It is the C struct, so that a frame makes no tables: do not keep it.
function Game:visit_art(view, draw)
    local pictures, count = native.fill("SfPicture", function(...)
        return C.sf_game_art(self.handle, rect(view), self.alpha, ...)
    end)
    for i = 0, count - 1 do draw(pictures[i]) end
end

function Game:outlines(view)
    return native.outlines(function(...) return C.sf_game_outlines(self.handle, rect(view), self.alpha, ...) end)
end

-- Snapshots and saves

--- As 16 hex digits, since a Lua number cannot hold it.
function Game:hash()
    local out = native.out("uint64_t")
    check(C.sf_game_hash(self.handle, out))
    return bit.tohex(out[0])
end

function Game:snapshot() return new_snapshot(function(out) return C.sf_game_snapshot(self.handle, out) end) end
function Snapshot:to_bytes() return native.bytes(function(...) return C.sf_snapshot_to_bytes(self.handle, ...) end) end

--- Takes a snapshot, or its bytes.
function Game:restore(from)
    local snapshot = type(from) ~= "string" and from
        or new_snapshot(function(out) return C.sf_snapshot_from_bytes(from, #from, out) end)
    check(C.sf_game_restore(self.handle, snapshot.handle))
end

function Game:save() return native.bytes(function(...) return C.sf_game_save(self.handle, ...) end) end

function Game:load_save(bytes)
    return get("const char *", function(out) return C.sf_game_load_save(self.handle, bytes, #bytes, out) end)
end

-- The checker

function Game:check(character, questions)
    local struct, size = native.struct("SfQuestions", questions)
    return new_check(function(out) return C.sf_check_new(self.handle, character.id, struct, size, out) end)
end

--- Simulates about this many more ticks, and gives whether it is done.
function Check:advance(ticks) return get("bool", function(out) return C.sf_check_advance(self.handle, ticks, out) end) end

function Check:findings()
    local findings = get("SfFindings", function(...) return C.sf_check_findings(self.handle, ...) end)
    findings.targets = list("SfTarget", function(...) return C.sf_check_targets(self.handle, ...) end)
    findings.traps = plain_list("SfPoint", C.sf_check_traps, self.handle)
    findings.path = native.outlines(function(...) return C.sf_check_path(self.handle, ...) end)
    findings.inputs = list("SfInput", function(...) return C.sf_script_inputs(findings.route, ...) end)
    return findings
end

return function(from, tick_rate)
    local game = new_game(function(out) return C.sf_game_new(from.handle, tick_rate or 60, out) end)
    game.alpha = 1
    return game
end
