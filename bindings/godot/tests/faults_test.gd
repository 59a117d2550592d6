extends "suite.gd"
## The faults that users report in other controllers, each as a scene of Godot's nodes.

const FLOOR := Rect2(-400, 0, 800, 16)


func test_seams_between_tiles_and_between_bodies_are_no_walls():
	tiles(["#".repeat(200)])
	wall(Rect2(0, 100, 3200, 16))
	for column in 200:
		wall(Rect2(column * 16, 200, 16, 16))
	var runners = [0, 100, 200].map(func(y): return character(Vector2(8, y)))
	var hits = runners.map(func(it): return heard(it.wall_hit))
	for speed in [37.0, 120.0, 333.3, 900.0]:
		for runner in runners:
			runner.tuning.run_speed = speed
			runner.position.x = 8 + speed / 100
			runner.buttons = RIGHT
		play(150, RIGHT)
		near(runners[0].position.x, runners[1].position.x, 0.001)
		near(runners[2].position.x, runners[1].position.x, 0.001)
	same(hits, [[], [], []])


func test_no_fall_is_fast_enough_to_pass_a_floor():
	tiles(["####"])
	character(Vector2(30, -30000)).tuning.air_max_fall_speed = 50000
	hero.velocity = Vector2(0, 40000)
	play(90)
	same(hero.position, Vector2(30, 0))


func test_a_crest_launches_nobody_and_a_slope_moves_nobody():
	tiles(["..../####\\....", ".../######\\...", "##############"])
	character(Vector2(16, 32))
	for tick in 200:
		play(1, RIGHT if tick < 100 else LEFT)
		check(hero.is_on_floor(), tick)
	play(25, RIGHT)
	var place = hero.get_exact_position()
	near(hero.get_floor_normal(), Vector2(-1, -1).normalized())
	play(300)
	same(hero.get_exact_position(), place)


func test_each_jump_from_the_end_of_a_one_way_lands_where_it_began():
	tiles(["=="])
	character(Vector2(37.9, 0))
	for _jump in 20:
		play(3, JUMP)
		play(60)
		same(hero.position, Vector2(37.9, 0))


func test_a_rising_platform_is_walked_as_still_ground():
	var lift = platform(FLOOR)
	character(Vector2.ZERO)
	for _tick in 60:
		lift.position.y -= 3
		play(1, RIGHT)
		check(hero.is_on_floor())
	near(hero.position, Vector2(hero.tuning.run_speed, -180))


func test_a_platform_that_an_animation_lowers_keeps_its_rider():
	var lift = boxed(AnimatableBody2D.new(), FLOOR, {"name": "Lift"})
	var animation := Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), "Lift:position")
	animation.track_insert_key(0, 0.0, lift.position)
	animation.track_insert_key(0, 1.0, lift.position + Vector2(30, 120))
	var player := AnimationPlayer.new()
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_PHYSICS
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("down", animation)
	add_child(player)
	player.play("down")
	var changes = heard(character(Vector2.ZERO).state_changed)
	for _frame in 70:
		await frames(1)
		near(hero.position, lift.position - Vector2(0, 8))
	near(hero.position, Vector2(30, 120))
	same(changes, [])


func test_a_wall_stops_a_rider_and_the_platform_goes_on():
	var raft = platform(FLOOR)
	wall(Rect2(50, -100, 16, 100))
	character(Vector2.ZERO)
	for _tick in 60:
		raft.position.x += 2
		play(1)
	near(hero.position, Vector2(44, 0))


func test_a_moving_solid_pushes_and_then_crushes_but_never_through_the_floor():
	wall(FLOOR)
	wall(Rect2(50, -100, 16, 100))
	var ram = platform(Rect2(-40, -100, 16, 100))
	var crushes = heard(character(Vector2.ZERO, "plain", {"respawns": false}).crushed)
	for tick in 36:
		ram.position.x += 2
		play(1)
		same(hero.position.y, 0.0)
		if tick == 24:
			near(hero.position.x, 32)
			same(crushes.size(), 0)
	same(crushes.size(), 1)


func test_touching_at_a_corner_is_no_hit():
	wall(Rect2(16, 0, 32, 32))
	character(Vector2(8, 48)).tuning.body_stand = Vector2(16, 16)
	var hits = [heard(hero.wall_hit), heard(hero.head_bumped)]
	hero.velocity = Vector2(-120, -300)
	play(5, LEFT)
	check(hero.position.x < 0 and hero.position.y < 32, hero.position)
	same(hits, [[], []])


func test_a_body_fits_a_tunnel_of_its_own_height():
	tiles(["..####..", "........", "########"])
	character(Vector2(8, 32)).tuning.body_stand = Vector2(16, 16)
	play(55, RIGHT)
	check(hero.position.x > 104, hero.position)


func test_the_path_is_the_same_at_any_speed_of_time():
	wall(FLOOR)
	character(Vector2.ZERO, "agile").buttons = RIGHT | JUMP
	var start = world.snapshot()
	var paths := []
	for time_scale in [1.0, 0.37, 2.5]:
		world.restore(start)
		Engine.time_scale = time_scale
		var path := []
		var note = func(): path.append(hero.get_exact_position())
		world.ticked.connect(note)
		await frames(int(50 / time_scale))
		world.ticked.disconnect(note)
		near(path.size(), 50, 2)
		paths.append(path.slice(0, 45))
	same(paths[1], paths[0])
	same(paths[2], paths[0])


func test_the_ledge_of_an_l_in_one_layer_is_caught():
	tiles(["....#", "....#", "..###", "..#..", "..#..", "..#..", "..#..", "..#.."])
	character(Vector2(24, 40), "agile")
	var changes = heard(hero.state_changed)
	play(40, RIGHT)
	check(changes.any(func(it): return it[1] == &"ledge_hang"), changes)


func test_a_jump_along_a_wall_rises_and_falls_freely():
	tiles(["...#", "...#", "...#", "...#", "...#", "...#", "####"])
	character(Vector2(8, 96))
	play(30, RIGHT)
	var top := 96.0
	for _tick in 60:
		play(1, RIGHT | JUMP)
		top = minf(top, hero.position.y)
	near(96 - top, hero.tuning.jump_height, 0.1)
	play(1, LEFT)
	same(hero.position, Vector2(40, 96))
