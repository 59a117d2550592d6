-- Surefoot for LÖVE and LuaJIT. docs/love.md is its manual.
local here = (...):gsub("%.init$", "") .. "."
local level, native = require(here .. "level"), require(here .. "native")

return {
    version = native.read("const char *", native.C.sf_version_text()),
    files = level.files,
    new_level = level.new,
    level_from_text = level.from_text,
    load_level = level.load,
    new_game = require(here .. "game"),
    -- The C library itself, for what has no method.
    C = native.C,
}
