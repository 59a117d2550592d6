extends "suite.gd"
## What games do to their nodes for effect must change nothing of play.

const FLOOR := Rect2(-400, 0, 800, 16)


func _wobble(nodes, ticks, buttons):
	for tick in ticks:
		for node in nodes:
			node.scale = Vector2.ONE * (1.1 + 0.1 * sin(tick))
			node.position.y += 0.2 * cos(tick)
		play(1, buttons)


func test_a_coin_a_key_and_a_door_that_wobble_are_each_used_once():
	wall(FLOOR)
	var things = [
		zone("collectible", Rect2(16, -16, 8, 8)),
		zone("collectible", Rect2(40, -16, 8, 8), {"gives_key": "gold"}),
		solid(Rect2(80, -64, 16, 64), {"needs_key": "gold"}),
	]
	var signals = [character(Vector2.ZERO).collected, world.key_taken, world.unlocked].map(heard)
	world.key_taken.connect(func(_name, key): key.tag = "taken", CONNECT_ONE_SHOT)
	_wobble(things, 90, RIGHT)
	same(signals.map(func(it): return it.size()), [1, 1, 1])
	check(hero.position.x > 150 and world.get_keys("gold") == 0)


func test_a_block_that_is_shaken_still_crumbles_or_falls():
	var blocks = [
		solid(Rect2(-16, 0, 32, 8), {"crumbles_after": 0.5}),
		solid(Rect2(84, 0, 32, 8), {"falls_after": 0.5}),
	]
	var fallers = [0, 100].map(func(x): return character(Vector2(x, -2)))
	var triggers = heard(world.triggered)
	play(10)
	_wobble(blocks, 60, 0)
	check(triggers.size() == 2 and fallers.all(func(it): return it.position.y > 20), triggers)


func test_a_platform_that_is_squashed_goes_on_carrying():
	var raft = platform(FLOOR)
	character(Vector2.ZERO)
	play(1)
	for tick in 50:
		raft.position.x += 2
		raft.scale.x = 1 + 0.1 * sin(tick)
		play(1)
	near(hero.position, Vector2(100, 0))


func test_a_coin_that_is_disabled_off_screen_is_neither_lost_nor_found():
	wall(FLOOR)
	var coins = [16, 200].map(func(x): return zone("collectible", Rect2(x, -16, 8, 8)))
	var taken = heard(character(Vector2.ZERO).collected)
	play(30, RIGHT)
	coins.map(func(it): it.process_mode = PROCESS_MODE_DISABLED)
	var bytes = world.save()
	coins.map(func(it): it.process_mode = PROCESS_MODE_INHERIT)
	play(40, LEFT)
	same(taken.size(), 1)
	world.load_save(bytes)
	same(coins.map(func(it): return it.visible), [false, true])


func test_a_tap_in_slow_motion_jumps():
	wall(FLOOR)
	var jumps = heard(character(Vector2.ZERO).jumped)
	InputMap.add_action("jump")
	for delay in 5:
		Engine.time_scale = 0.1
		await frames(2 + delay)
		Input.action_press("jump")
		await frames(1)
		Input.action_release("jump")
		await frames(12)
		Engine.time_scale = 1.0
		await frames(60)
	InputMap.erase_action("jump")
	same(jumps.size(), 5)


func test_a_scripted_platform_has_its_speed_at_any_time_scale():
	var raft = platform(FLOOR)
	character(Vector2.ZERO)
	var glide = func(): raft.position.x += Engine.time_scale
	get_tree().physics_frame.connect(glide)
	for time_scale in [1.0, 0.75, 3.0, 0.2]:
		Engine.time_scale = time_scale
		await frames(12)
		for _frame in 8:
			await frames(1)
			near(hero.get_real_velocity().x, 60, 0.1)
			near(hero.position.x, raft.position.x)
	get_tree().physics_frame.disconnect(glide)


func test_rollback_with_a_scripted_platform_gives_the_same_hashes():
	var raft = platform(FLOOR)
	character(Vector2.ZERO)
	var start = world.snapshot()
	var hashes := [[], []]
	for run in hashes:
		world.restore(start)
		for tick in 100:
			raft.position.x = 2 * (tick + 1)
			play(1)
			run.append(world.get_hash())
	same(hashes[1], hashes[0])
	same(hero.position.x, 200.0)


func test_a_platform_from_before_the_game_took_over_the_ticks_moves_in_each_of_them():
	world.ticks_by_itself = true
	var raft = platform(FLOOR)
	character(Vector2.ZERO)
	check(raft.sync_to_physics)
	world.ticks_by_itself = false
	play(1)
	for tick in 10:
		raft.position.x += 2
		play(1)
	same(hero.position.x, 20.0)


func test_a_player_that_is_carried_into_a_level_starts_where_it_is_put():
	var old = tiles(["##"])
	character(Vector2(16, 0), "agile").set_ability("dash", false)
	remove_child(hero)
	world.tick()
	add_child(hero)
	play(1)
	world.set_keys("gold", 1)
	tiles(["##"], {"position": Vector2(500, 0)})
	hero.velocity = Vector2.ZERO
	old.queue_free()
	play(3)
	hero.position = Vector2(516, 0)
	same([hero.get_respawn_point(), world.get_keys("gold")], [Vector2(516, 0), 0])
	check(not hero.has_ability("dash") and hero.has_ability("jump"))
	hero.position.x += 4
	same(hero.get_respawn_point(), Vector2(516, 0))


func test_tiles_that_come_late_scale_the_tuning():
	zone("goal", Rect2(500, 0, 8, 8))
	character(Vector2(100, 0), null).get_state()
	tiles(["####"], {"scale": Vector2(4, 4)})
	play(1)
	same(hero.get_bounds().size, Vector2(48, 96))


func test_a_world_boundary_goes_on_as_far_as_anyone_does():
	shaped(StaticBody2D.new(), WorldBoundaryShape2D.new(), Vector2.ZERO)
	character(Vector2.ZERO).tuning.run_speed = 6000
	play(600, RIGHT)
	same(hero.position, Vector2(60000, 0))
	hero.position = Vector2(-300000, -10)
	play(30)
	same(hero.position.y, 0.0)


func test_a_character_that_is_placed_after_its_first_call_never_was_at_the_origin():
	var entries = heard(boxed(Area2D.new(), Rect2(-20, -20, 40, 40)).body_entered)
	character(Vector2.ZERO).velocity = Vector2.RIGHT
	hero.position = Vector2(500, 0)
	near(hero.get_bounds().get_center().x, 500)
	await frames(4)
	same(entries, [])


func test_frames_that_are_given_later_are_played():
	wall(FLOOR)
	var sprite := AnimatedSprite2D.new()
	character(Vector2.ZERO).add_child(sprite)
	play(2)
	var skin := SpriteFrames.new()
	skin.add_animation("run")
	skin.add_frame("run", PlaceholderTexture2D.new())
	sprite.sprite_frames = skin
	play(2, RIGHT)
	check(sprite.is_playing() and sprite.animation == &"run")


func test_a_coin_that_pops_in_can_be_taken_and_stays_taken_in_a_save():
	wall(FLOOR)
	var coin = zone("collectible", Rect2(30, -60, 40, 40), {"scale": Vector2.ONE * 0.01})
	var taken = heard(character(Vector2.ZERO).collected)
	for tick in 10:
		play(1)
		coin.scale = Vector2.ONE * (tick + 1) / 10
	play(40, RIGHT)
	same(taken.size(), 1)
	world.load_save(world.save())
	play(40, LEFT)
	check(taken.size() == 1 and not coin.visible)
