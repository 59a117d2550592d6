-- One character of a game. A method is the C function `sf_character_NAME`, without its first two arguments.
local ffi = require("ffi")
local native = require((...):gsub("character$", "native"))
local C, check, get = native.C, native.check, native.get

local Character = {}
Character.__index = Character

function Character.__eq(a, b) return a.game == b.game and a.id == b.id end

for name in ([[
    teleport set_velocity add_impulse set_force set_gravity_direction set_facing set_layer enter_state lock_input
    walk_to set_ability modify choose_movement_set set_tuning set_respawns set_collects set_paused set_respawn_point
    respawn set_solid go_to stop_navigating prepare_navigation set_sprite clear_sprite set_animation_flag set_camera
    set_framing set_probing
]]):gmatch("%S+") do
    local call = C["sf_character_" .. name]
    Character[name] = function(self, ...) check(call(self.game.handle, self.id, ...)) end
end

local bits = {}
for bit, name in pairs(native.names("SfButton")) do bits[name] = bit end

-- Buttons are a sum of bits, or a table such as `{right = true, jump = false}`.
local function mask(buttons)
    if type(buttons) == "number" then return buttons end
    local sum = 0
    for name, is_held in pairs(buttons) do
        local bit = bits[name] or error(("there is no button called %q"):format(name), 3)
        sum = sum + (is_held and bit or 0)
    end
    return sum
end

function Character:hold(buttons, stick_x, stick_y, aim_x, aim_y)
    local input, size = native.out("SfInput")
    input[0].buttons = mask(buttons)
    input[0].stick.x, input[0].stick.y, input[0].aim.x, input[0].aim.y = stick_x or 0, stick_y or 0, aim_x or 0, aim_y or 0
    check(C.sf_character_hold_input(self.game.handle, self.id, input, size))
end

function Character:press(buttons) check(C.sf_character_press(self.game.handle, self.id, mask(buttons))) end
function Character:follow(leader, distance) check(C.sf_character_follow(self.game.handle, self.id, leader.id, distance)) end
function Character:despawn() check(C.sf_game_despawn(self.game.handle, ffi.new("uint32_t[1]", self.id), 1)) end

function Character:hurt(x, y)
    return get("bool", function(out) return C.sf_character_hurt(self.game.handle, self.id, x, y, out) end)
end

function Character:info()
    return get("SfCharacter", function(...) return C.sf_character_info(self.game.handle, self.id, ...) end)
end

function Character:position()
    local out = native.out("SfPoint")
    check(C.sf_character_position(self.game.handle, self.id, out))
    return out[0].x, out[0].y
end

-- What is drawn is between two ticks, where the latest `game:update` left off.
for _, name in ipairs({ "position_at", "pixel_position" }) do
    local call = C["sf_character_" .. name]
    Character[name] = function(self, alpha)
        local out = native.out("SfPoint")
        check(call(self.game.handle, self.id, alpha or self.game.alpha, out))
        return out[0].x, out[0].y
    end
end

function Character:view()
    return get("SfRect", function(out) return C.sf_character_view(self.game.handle, self.id, self.game.alpha, out) end)
end

function Character:picture()
    local has_picture, picture = native.out("bool"), ffi.new("SfPicture")
    check(C.sf_character_picture(self.game.handle, self.id, self.game.alpha, has_picture, picture, ffi.sizeof(picture)))
    return has_picture[0] and native.read("SfPicture", picture) or nil
end

function Character:animation()
    return get("SfAnimation", function(...) return C.sf_character_animation(self.game.handle, self.id, ...) end)
end

function Character:has_ability(name)
    return get("bool", function(out) return C.sf_character_has_ability(self.game.handle, self.id, name, out) end)
end

function Character:navigating()
    return get("SfNavigating", function(out) return C.sf_character_navigating(self.game.handle, self.id, out) end)
end

for _, name in ipairs({ "wall_ahead", "ledge_ahead" }) do
    local call = C["sf_character_" .. name]
    Character[name] = function(self, reach)
        local distance = get("double", function(out) return call(self.game.handle, self.id, reach, out) end)
        return distance >= 0 and distance or nil
    end
end

--- The unit vector out of the other, if they touched in the latest tick.
function Character:meets(other)
    local meets, normal = native.out("bool"), native.out("SfPoint")
    check(C.sf_character_meets(self.game.handle, self.id, other.id, meets, normal))
    if meets[0] then return normal[0].x, normal[0].y end
end

function Character:contacts()
    return native.list("SfHit", function(...) return C.sf_character_contacts(self.game.handle, self.id, ...) end)
end

function Character:probes()
    return native.outlines(function(...) return C.sf_character_probes(self.game.handle, self.id, ...) end)
end

return Character
