function love.conf(config)
    config.window.title = "Surefoot"
    config.window.width, config.window.height = 960, 540
    config.modules.audio, config.modules.physics = false, false
end
