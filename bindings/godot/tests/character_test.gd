extends "suite.gd"
## The character as a node among Godot's: input, pausing, physics, animation, states and mistakes.

const FLOOR := Rect2(-400, 0, 800, 16)


class Jetpack:
	extends SurefootState

	func _should_enter():
		return is_pressed(SurefootCharacter2D.ACTION1) and get_memory(0) < 0.5

	func _enter():
		emit_event("lit")

	func _update(delta):
		set_memory(0, get_memory(0) + delta)
		velocity.y = -60
		steer()
		if get_memory(0) > 0.499 or not is_held(SurefootCharacter2D.ACTION1):
			set_memory(0, 1)
			finish()


class Vandal:
	extends SurefootState
	var deed: Callable

	func _should_enter():
		return true

	func _update(_delta):
		deed.call()


class Witness:
	extends Node2D
	var resets := 0

	func _notification(what):
		resets += int(what == NOTIFICATION_RESET_PHYSICS_INTERPOLATION)


func _press(key, is_pressed):
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_pressed
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func _sprite(clips):
	var sprite := AnimatedSprite2D.new()
	sprite.sprite_frames = SpriteFrames.new()
	for clip in clips:
		sprite.sprite_frames.add_animation(clip)
		sprite.sprite_frames.add_frame(clip, PlaceholderTexture2D.new())
	return sprite


func test_it_runs_and_jumps_with_no_script_no_tuning_and_no_actions():
	tiles(["################"])
	var jumps = heard(character(Vector2(8, 0), null).jumped)
	for key in [KEY_RIGHT, KEY_SPACE]:
		_press(key, true)
		await frames(15)
		_press(key, false)
	check(hero.position.x > 20 and hero.position.y < -20, hero.position)
	same(jumps, [[&"ground"]])


func test_a_project_with_actions_has_no_other_keys_and_a_stick_is_analog():
	wall(FLOOR)
	character(Vector2.ZERO)
	InputMap.add_action("move_right")
	_press(KEY_SPACE, true)
	Input.action_press("move_right", 0.6)
	play(10)
	check(hero.is_on_floor() and hero.velocity.x > 0 and hero.velocity.x < hero.tuning.run_speed)
	hero.use_input_map = false
	play(1)
	same(hero.velocity, Vector2.ZERO)
	_press(KEY_SPACE, false)
	Input.action_release("move_right")
	InputMap.erase_action("move_right")


func test_the_tuning_is_scaled_to_the_tiles():
	tiles(["####"], {"scale": Vector2(4, 4)})
	same(character(Vector2(100, 0), null).get_bounds().size, Vector2(48, 96))


func test_pausing_stops_the_level_and_a_disabled_character_waits():
	wall(FLOOR)
	var lift = solid(Rect2(0, -90, 9, 9), {"move_stops": PackedVector2Array([Vector2(500, 0)])})
	character(Vector2.ZERO).buttons = RIGHT
	var other = character(Vector2.ZERO, "plain", {"buttons": LEFT})
	await frames(3)
	var places = func(): return [hero.position, lift.position, other.position]
	var before = places.call()
	get_tree().paused = true
	await frames(3)
	same(places.call(), before)
	get_tree().paused = false
	other.process_mode = PROCESS_MODE_DISABLED
	await frames(3)
	check(hero.position != before[0] and lift.position != before[1] and other.position == before[2])


func test_areas_and_rays_see_it():
	wall(FLOOR, {"collision_layer": 2})
	var area = boxed(Area2D.new(), Rect2(30, -20, 10, 10))
	var signals = [area.body_entered, area.body_exited].map(heard)
	character(Vector2.ZERO, "plain", {"collision_mask": 2, "buttons": RIGHT})
	await frames(40)
	same(signals, [[[hero]], [[hero]]])
	hero.buttons = 0
	await frames(3)
	var ray := PhysicsRayQueryParameters2D.create(Vector2(0, -10), Vector2(300, -10))
	var hit = get_world_2d().direct_space_state.intersect_ray(ray)
	same(hit.collider, hero)
	near(hit.position.x, hero.position.x - 6)


func test_a_teleport_is_not_smeared_and_a_parent_may_be_anywhere():
	position = Vector2(1000.3, 77.7)
	wall(FLOOR)
	var witness := Witness.new()
	character(Vector2.ZERO).add_child(witness)
	await frames(2)
	var resets = witness.resets
	play(30, RIGHT)
	near(hero.position, Vector2(60, 0))
	same(witness.resets, resets)
	hero.position.x = -300
	play(1)
	same(witness.resets, resets + 1)


func test_falling_out_leads_to_the_checkpoint():
	wall(Rect2(-50, 0, 100, 16))
	zone("checkpoint", Rect2(20, -32, 16, 32))
	var signals = [character(Vector2.ZERO).fell, hero.respawned].map(heard)
	play(40, RIGHT)
	play(200)
	same([signals, hero.position], [[[[]], [[]]], Vector2(28, 0)])
	hero.respawns = false
	play(400, RIGHT)
	check(signals[0].size() == 2 and hero.position.y > 1000)
	hero.respawn()
	same(hero.position, Vector2(28, 0))


func test_direct_control():
	wall(FLOOR)
	character(Vector2.ZERO, "agile")
	check(hero.hurt(Vector2(-100, -100)) and not hero.hurt(Vector2.UP))
	play(1)
	same(hero.get_state(), &"hurt")
	play(120)
	hero.walk_to(Vector2(50, 0))
	play(200)
	near(hero.position.x, 50, 1)
	hero.set_ability("jump", false)
	play(5, JUMP)
	same(hero.get_contacts().map(func(it): return it.normal), [Vector2.UP])
	hero.set_gravity_direction(Vector2.UP)
	play(30)
	check(hero.position.y < -50 and is_equal_approx(absf(hero.rotation), PI))


func test_a_solid_character_carries_another():
	wall(FLOOR)
	character(Vector2.ZERO, "plain", {"solidity": 1})
	var rider = character(Vector2(0, -40), "plain", {"collision_layer": 2})
	play(30)
	play(30, RIGHT)
	near(rider.position, hero.position - Vector2(0, 24))


func test_a_chaser_finds_its_way_up_to_its_leader():
	tiles(["..........###", ".............", "......###....", ".............", "#############"])
	character(Vector2(190, 0))
	var chaser = character(Vector2(8, 64), "plain", {"is_player": false})
	var arrivals = heard(chaser.navigation_finished)
	chaser.follow(hero, 12.0)
	play(300)
	check(chaser.position.distance_to(hero.position) <= 12.5, chaser.position)
	same([arrivals.size(), chaser.get_navigation_status()], [1, &"arrived"])
	hero.free()
	world.tick()
	same(chaser.get_navigation_status(), &"idle")


func test_clips_play_by_their_names_and_flip():
	wall(FLOOR)
	var sprite = _sprite(["Idle", "Run", "Jump", "Fall"])
	character(Vector2.ZERO).add_child(sprite)
	var seen := []
	for step in [[5, 0], [5, LEFT], [5, JUMP], [20, JUMP], [60, RIGHT]]:
		play(step[0], step[1])
		seen.append([String(sprite.animation), sprite.flip_h])
	same(seen, [["Idle", false], ["Run", true], ["Jump", true], ["Fall", true], ["Run", false]])
	check(sprite.is_playing())


func test_an_animation_player_is_driven_only_if_it_has_moves():
	wall(FLOOR)
	character(Vector2.ZERO)
	var players := []
	for clips in [["flash"], ["RESET", "idle", "walk"]]:
		players.append(AnimationPlayer.new())
		players[-1].add_animation_library("", AnimationLibrary.new())
		for clip in clips:
			players[-1].get_animation_library("").add_animation(clip, Animation.new())
		hero.add_child(players[-1])
		play(5, RIGHT)
	same(players.map(func(it): return String(it.current_animation)), ["", "walk"])


func test_a_state_in_gdscript_flies_plays_its_clip_and_rolls_back():
	wall(FLOOR)
	var jetpack := Jetpack.new()
	jetpack.name = "JetPack"
	jetpack.needs_ability = "rocket"
	var sprite = _sprite(["idle", "jet_pack"])
	character(Vector2.ZERO).add_child(jetpack)
	hero.add_child(sprite)
	var words = heard(hero.state_event)
	play(2, ACTION1)
	play(1)
	same(hero.get_state(), &"idle")
	hero.set_ability("rocket", true)
	var start = world.snapshot()
	for _run in 2:
		world.restore(start)
		play(30, ACTION1)
		same([hero.get_state(), sprite.animation], [&"jet_pack", &"jet_pack"])
		near(hero.position.y, -30)
		play(60)
		play(5, ACTION1)
		same(hero.get_state(), &"idle")
	same(words, [[&"lit"], [&"lit"]])
	jetpack.finish()
	reported("only in")


func test_a_state_that_reaches_outside_gets_an_error_and_may_free_anything():
	var ground = wall(FLOOR)
	var layer = tiles(["#*"])
	var other = character(Vector2(50, 0))
	var vandal := Vandal.new()
	vandal.name = "Vandal"
	hero = character(Vector2.ZERO)
	hero.add_child(vandal)
	for deed in [hero.get_state, hero.respawn, world.tick, world.snapshot]:
		vandal.deed = deed
		play(1)
		reported("in the middle of a tick")
	vandal.deed = func(): [ground, layer, other].map(func(it): it.free())
	play(1)
	vandal.free()
	play(30)
	same(hero.get_state(), &"fall")


func test_a_handler_may_free_the_character():
	wall(FLOOR)
	var coin = zone("collectible", Rect2(-4, -16, 8, 8))
	var entries = heard(coin.character_entered)
	character(Vector2.ZERO)
	coin.vanished.connect(func(): hero.free())
	play(2)
	same(entries, [[null]])


func test_a_wrong_argument_gives_an_error_and_changes_nothing():
	wall(FLOOR)
	character(Vector2.ZERO)
	var outsider := SurefootCharacter2D.new()
	var before = world.get_hash()
	var mistakes := {
		"velocity": hero.set_velocity.bind(Vector2(NAN, 0)),
		"impulse": hero.apply_impulse.bind(Vector2(INF, 0)),
		"jump": hero.enter_state.bind("jmup"),
		"ability": hero.set_ability.bind("fly", true),
		"modifier": hero.modify.bind("luck", 2.0, 1.0),
		"movement set": hero.choose_movement_set.bind("ice"),
		"target": hero.go_to.bind(Vector2(NAN, NAN)),
		"not in this world": hero.follow.bind(outsider),
		"in the tree": outsider.get_state,
		"keys": world.set_keys.bind("gold", -1),
		"28": world.set_level_signal.bind("x".repeat(40), true),
		"no body or zone": world.is_present.bind(self),
	}
	for words in mistakes:
		mistakes[words].call()
		reported(words)
	outsider.free()
	for call in [hero.follow.bind(null), world.restore.bind(null), hero.meets.bind(outsider)]:
		(func(): call.call()).call()
		reported("null" if call.get_method() != "meets" else "alive")
	same(world.get_hash(), before)
	hero.position = Vector2(NAN, 0)
	play(1)
	reported("position")
	same(hero.position, Vector2.ZERO)


func test_a_hit_stop_and_slow_motion_never_move_it_backward():
	wall(FLOOR)
	character(Vector2.ZERO).buttons = RIGHT
	var last := 0.0
	for time_scale in [1.0, 0.0, 0.25, 1.0]:
		Engine.time_scale = time_scale
		await frames(1)
		for _frame in 6:
			check(hero.position.x >= last)
			last = hero.position.x
			await frames(1)
			near(hero.position.x - last, 2 * time_scale)
