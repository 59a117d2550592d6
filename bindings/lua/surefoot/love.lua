-- The part that needs LÖVE: its file system, and drawing.
local surefoot = require(((...):gsub("%.love$", "")))

local module = {}

-- Only these are read, as the folder may hold music too.
local ENDINGS = " tmx tmj tsx tsj tx tj world tiled-project ldtk ldtkl json xml toml csv achx png jpg jpeg bmp tga "

--- The levels, tunings and sprites under a folder of the game, which may be inside a .love file.
function module.files(folder, into)
    assert(love.filesystem.getInfo(folder), "the game has no folder " .. folder)
    local files = into or surefoot.files()
    for _, name in ipairs(love.filesystem.getDirectoryItems(folder)) do
        local path, ending = folder .. "/" .. name, (name:match("%.([^.]+)$") or ""):lower()
        if ENDINGS:find(" " .. ending .. " ", 1, true) then
            files:add(path, assert(love.filesystem.read(path)))
        elseif love.filesystem.getInfo(path, "directory") then
            module.files(path, files)
        end
    end
    return files
end

-- Each game's images, by index. They are loaded when they are first drawn.
local images = setmetatable({}, { __mode = "k" })
local quad, transform

-- Draws one picture, with its flips and turns.
local function draw_picture(game, picture)
    images[game] = images[game] or {}
    local image = images[game][picture.image] or love.graphics.newImage(game:image(picture.image))
    images[game][picture.image] = image
    quad, transform = quad or love.graphics.newQuad(0, 0, 1, 1, 1, 1), transform or love.math.newTransform()

    local source, corner, right, below = picture.source, picture.top_left, picture.top_right, picture.bottom_left
    quad:setViewport(source.x, source.y, source.width, source.height, image:getDimensions())
    transform:setMatrix(
        (right.x - corner.x) / source.width, (below.x - corner.x) / source.height, 0, math.floor(corner.x + 0.5),
        (right.y - corner.y) / source.width, (below.y - corner.y) / source.height, 0, math.floor(corner.y + 0.5),
        0, 0, 1, 0,
        0, 0, 0, 1)
    love.graphics.draw(image, quad, transform)
end

--- Draws the level's art in a view, in the level's coordinates.
function module.draw_level(game, view)
    local red, green, blue, alpha = love.graphics.getColor()
    game:visit_art(view, function(picture)
        local it = picture.color
        love.graphics.setColor(red * it[0] / 255, green * it[1] / 255, blue * it[2] / 255, alpha * it[3] / 255)
        draw_picture(game, picture)
    end)
    love.graphics.setColor(red, green, blue, alpha)
end

--- Draws a character's frame, once it has one.
function module.draw_character(character)
    local picture = character:picture()
    if picture then draw_picture(character.game, picture) end
end

return module
