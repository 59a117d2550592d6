-- Calls the C library, and turns its statuses into errors and its structs into tables.
local ffi = require("ffi")
local declarations = require((...):gsub("native$", "declarations"))

ffi.cdef(declarations)

-- In LÖVE, a copy in the game's folder or beside its .love file comes before the system's.
local function load_library()
    local name = ({ Windows = "surefoot.dll", OSX = "libsurefoot.dylib" })[ffi.os] or "libsurefoot.so"
    for _, folder in ipairs(love and { love.filesystem.getSource(), love.filesystem.getSourceBaseDirectory() } or {}) do
        local file = io.open(folder .. "/" .. name, "rb")
        if file then
            file:close()
            return ffi.load(folder .. "/" .. name)
        end
    end
    return ffi.load(name)
end

local C = load_library()
local native = { C = C }

function native.check(status)
    if status ~= 0 then error(ffi.string(C.sf_last_error()), 0) end
end

local check = native.check

--- The lower-case names of an enum's values, by number.
function native.names(enum)
    local names, prefix = {}, enum:gsub("(%l)(%u)", "%1_%2"):upper()
    for name, number in declarations:gmatch(prefix .. "_([%u%d_]+) = (%d+)") do
        names[tonumber(number)] = name:lower()
    end
    return names
end

-- By C type, the function that gives its Lua value. They come from the declarations, so none can go stale.
local readers = { ["const char *"] = ffi.string, uint64_t = tonumber, int64_t = tonumber, size_t = tonumber }

local function same(value) return value end

for enum in declarations:gmatch("enum (%w+)") do
    local names = native.names(enum)
    readers[enum] = function(number) return names[number] or number end
end

for body, struct in declarations:gmatch("typedef struct (%b{}) (%w+);") do
    local fields = {}
    for type, name, length in body:gmatch("\n +([%w_ *]-) ?([%w_]+)%[?(%d*)%]?;") do
        fields[name] = length == "" and (readers[type] or same) or function(array)
            local list = {}
            for i = 1, tonumber(length) do list[i] = array[i - 1] end
            return list
        end
    end
    fields.reserved = nil
    readers[struct] = function(value)
        local result = {}
        for name, read in pairs(fields) do result[name] = read(value[name]) end
        return result
    end
end

function native.read(type, value) return (readers[type] or same)(value) end

-- One array of each type is used over and over, as a result is read before the next call.
local arrays = setmetatable({}, { __index = function(all, type)
    all[type] = { items = ffi.new(type .. "[8]"), capacity = 8, size = ffi.sizeof(type) }
    return all[type]
end })

--- Room for one result, and its size.
function native.out(type) return arrays[type].items, arrays[type].size end

--- The result of `call(pointer, size)`.
function native.get(type, call)
    check(call(native.out(type)))
    return native.read(type, arrays[type].items[0])
end

--- The C array that `call(items, size, capacity, count)` fills, and its length. The next such call reuses it.
function native.fill(type, call)
    local array, count = arrays[type], native.out("size_t")
    local status = call(array.items, array.size, array.capacity, count)
    if status == C.SF_STATUS_TOO_SMALL and count[0] > array.capacity then
        array.capacity = 2 * tonumber(count[0])
        array.items = ffi.new(type .. "[?]", array.capacity)
        return native.fill(type, call)
    end
    check(status)
    return array.items, tonumber(count[0])
end

--- The same as a Lua list.
function native.list(type, call)
    local list, items, count = {}, native.fill(type, call)
    for i = 1, count do list[i] = native.read(type, items[i - 1]) end
    return list
end

--- The same as a string.
function native.bytes(call)
    return ffi.string(native.fill("uint8_t", function(items, _, capacity, count) return call(items, capacity, count) end))
end

--- The outlines of `call(outlines, size, capacity, count, points, point_capacity, point_count)`. The `points` of
--- each are `{x1, y1, x2, y2, ...}`, as LÖVE draws them.
function native.outlines(call)
    local count = ffi.new("size_t[2]")
    check(call(nil, 0, 0, count, nil, 0, count + 1))
    local points = ffi.new("SfPoint[?]", count[1])
    local outlines = native.list("SfOutline", function(items, size, capacity, found)
        return call(items, size, capacity, found, points, count[1], count + 1)
    end)
    for _, it in ipairs(outlines) do
        it.points = {}
        for i = it.first_point, it.first_point + it.point_count - 1 do
            it.points[#it.points + 1] = points[i].x
            it.points[#it.points + 1] = points[i].y
        end
        it.first_point, it.point_count = nil, nil
    end
    return outlines
end

-- A struct points into Lua's strings and arrays, so they must live as long as it does.
local anchors = setmetatable({}, { __mode = "k" })

--- A struct from a table, and its size. A misspelt field is an error.
function native.struct(type, fields)
    local struct, kept = ffi.new(type), {}
    for name, value in pairs(fields or {}) do
        struct[name], kept[name] = value, value
    end
    anchors[struct] = kept
    return struct, ffi.sizeof(type)
end

--- A class whose objects each own a handle. It is freed with them, or sooner by `:free()`.
function native.class(type, free)
    local class = {}
    class.__index = class

    function class:free() check(free(ffi.gc(self.handle, nil))) end

    return class, function(make)
        local out = ffi.new(type .. " *[1]")
        check(make(out))
        return setmetatable({ handle = ffi.gc(out[0], free) }, class)
    end
end

return native
