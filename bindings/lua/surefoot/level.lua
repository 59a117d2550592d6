-- Files in memory, and levels before play begins.
local ffi = require("ffi")
local native = require((...):gsub("level$", "native"))
local C, check = native.C, native.check

local level = {}
local Files, new_files = native.class("SfFiles", C.sf_files_free)
local Level, new_level = native.class("SfLevel", C.sf_level_free)

function Files:add(path, bytes) check(C.sf_files_add(self.handle, path, bytes, #bytes)) end

function level.files(contents)
    local files = new_files(C.sf_files_new)
    for path, bytes in pairs(contents or {}) do files:add(path, bytes) end
    return files
end

--- An SfPart from `{kind =, id =, rect = {x, y, width, height}}`, or with `points = {x1, y1, ...}` and perhaps `is_line`.
function level.part(part)
    local fields = {}
    for name, value in pairs(part) do fields[name] = value end
    if part.points then
        fields.points = ffi.new("SfPoint[?]", #part.points / 2)
        fields.point_count = #part.points / 2
        for i = 1, #part.points / 2 do fields.points[i - 1] = { part.points[2 * i - 1], part.points[2 * i] } end
    end
    return native.struct("SfPart", fields)
end

function level.new(tile)
    return new_level(function(out) return C.sf_level_new(tile, out) end)
end

function level.from_text(drawing, tile)
    return new_level(function(out) return C.sf_level_from_text(drawing, tile, out) end)
end

function level.load(path, files, options)
    local struct, size = native.struct("SfLevelOptions", options)
    return new_level(function(out) return C.sf_level_load(files and files.handle, path, struct, size, out) end)
end

function Level:add(part) check(C.sf_level_add(self.handle, level.part(part))) end
function Level:add_room(x, y, width, height) check(C.sf_level_add_room(self.handle, ffi.new("SfRect", x, y, width, height))) end
function Level:add_ability(name) check(C.sf_level_add_ability(self.handle, name)) end
function Level:set_spawn_point(x, y) check(C.sf_level_set_spawn_point(self.handle, x, y)) end

--- Adds rows of numbers as square tiles, with the top left corner at `x, y`. `kinds` gives each number a kind, or a
--- part whose shape is relative to its cell. Gives the grid's index.
function Level:add_grid(rows, tile, kinds, x, y)
    local columns = #(rows[1] or {})
    local numbers, parts = ffi.new("uint32_t[?]", #rows * columns), {}
    for row, line in ipairs(rows) do
        assert(#line == columns, "the rows of a grid must all have one length")
        for column, number in ipairs(line) do numbers[(row - 1) * columns + column - 1] = number end
    end
    for number, kind in pairs(kinds) do
        parts[#parts + 1] = level.part(type(kind) == "string" and { kind = kind } or kind)
        parts[#parts].number = number
    end
    local grid, size = native.struct("SfGrid", {
        numbers = numbers, columns = columns, rows = #rows, cell = { tile, tile }, origin = { x or 0, y or 0 },
    })
    return native.get("uint32_t", function(out)
        local array = ffi.new("SfPart[?]", #parts)
        for i, part in ipairs(parts) do array[i - 1] = part end
        return C.sf_level_add_grid(self.handle, grid, size, array, ffi.sizeof("SfPart"), #parts, out)
    end)
end

return level
