-- Take the coins and reach the house, while a rival gives chase.
-- The arrows or WASD move, space jumps, holding R turns back time, and Esc ends the game.
local surefoot = require("surefoot")
local helper = require("surefoot.love")

local WIDTH, HEIGHT, SCALE = 320, 180, 3
local REWIND_TICKS = 1800
local SIGHT, KNOCKBACK = 200, 170

local game, hero, rival, things, coin_quad
local coins, history, is_won = {}, {}, false

local function spawn(files, tuning, sprite, x, y)
    local character = game:spawn(game:load_tuning({ file = tuning }, files), x, y)
    character:set_sprite(game:load_sprite(sprite, files))
    return character
end

function love.load()
    local files = helper.files("assets")
    game = surefoot.new_game(surefoot.load_level("assets/ridge.tmx", files))
    hero = spawn(files, "assets/goat.toml", "assets/goat.json")
    hero:set_camera(WIDTH, HEIGHT)
    for _, entity in ipairs(game:entities()) do
        if entity.role == "collectible" then
            coins[#coins + 1] = entity
        elseif entity.class_name == "imp" then
            rival = spawn(files, "assets/imp.toml", "assets/rival.json", entity.feet.x, entity.feet.y)
            rival:set_collects(false)
            rival:prepare_navigation()
        end
    end
    love.graphics.setDefaultFilter("nearest")
    local sky = game:info().background
    love.graphics.setBackgroundColor(sky[1] / 255, sky[2] / 255, sky[3] / 255)
    things = love.graphics.newImage("assets/things.png")
    coin_quad = love.graphics.newQuad(105, 0, 12, 12, things)
end

function love.keypressed(_, key)
    if key == "escape" then love.event.quit() end
    -- A tap may begin and end between two frames.
    hero:press({ jump = key == "space" })
end

local function chase()
    if math.abs(hero:position() - rival:position()) < SIGHT and not is_won then
        rival:follow(hero, 0)
    else
        rival:stop_navigating()
    end
    local away = hero:meets(rival)
    if away then hero:hurt(away * KNOCKBACK, -KNOCKBACK) end
end

function love.update(seconds)
    local is_down = love.keyboard.isScancodeDown
    if is_down("r") then
        if #history == 0 then return end
        game:restore(table.remove(history))
        hero:set_camera(WIDTH, HEIGHT) -- The camera is in no snapshot. This cuts to the hero.
        is_won = false
        return
    end
    hero:hold({
        left = is_down("left", "a"), right = is_down("right", "d"), up = is_down("up", "w"), down = is_down("down", "s"),
        jump = is_down("space"),
    })
    for _ in game:ticks(seconds) do
        for _, event in ipairs(game:events()) do
            is_won = is_won or event.kind == "goal" and event.character == hero.id
        end
        chase()
        history[#history + 1] = game:snapshot()
        if #history > REWIND_TICKS then table.remove(history, 1):free() end
    end
end

function love.draw()
    local view, taken = hero:view(), 0
    love.graphics.push()
    love.graphics.scale(SCALE)
    love.graphics.translate(-math.floor(view.x + 0.5), -math.floor(view.y + 0.5))
    helper.draw_level(game, view)
    for _, coin in ipairs(coins) do
        if game:placement(coin.id).is_present then
            love.graphics.draw(things, coin_quad, coin.bounds.x, coin.bounds.y)
        else
            taken = taken + 1
        end
    end
    helper.draw_character(rival)
    helper.draw_character(hero)
    love.graphics.pop()
    local score = ("%d of %d coins. %s"):format(taken, #coins, is_won and "You win!" or "Hold R to turn back time.")
    love.graphics.print(score, 12, 8, 0, 2)
end
