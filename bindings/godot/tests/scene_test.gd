extends "suite.gd"
## The scene is the level: its tiles, bodies and shapes, and each way in which they change.

const FLOOR := Rect2(-400, 0, 800, 16)
const GATE := Rect2(50, -100, 16, 100)


func _is_blocked():
	hero.position = Vector2.ZERO
	play(60, RIGHT)
	return hero.position.x < 50


func _lands_at(feet):
	hero.position = feet
	hero.velocity = Vector2.ZERO
	play(60)
	return hero.position.y if hero.is_on_floor() else INF


func test_each_usual_shape_holds_under_any_transform():
	var circle := CircleShape2D.new()
	circle.radius = 40
	shaped(StaticBody2D.new(), circle, Vector2(0, 40), {"scale": Vector2(2, 0.5)})
	var capsule := CapsuleShape2D.new()
	capsule.height = 100
	shaped(StaticBody2D.new(), capsule, Vector2(200, 40), {"rotation_degrees": 90})
	var segment := SegmentShape2D.new()
	segment.b = Vector2(50, 0)
	shaped(StaticBody2D.new(), segment, Vector2(380, 31))
	var concave := ConcavePolygonShape2D.new()
	concave.segments = [Vector2(-50, 0), Vector2(0, 0), Vector2(0, 0), Vector2(50, 0)]
	shaped(StaticBody2D.new(), concave, Vector2(600, 32))
	var convex := ConvexPolygonShape2D.new()
	convex.points = [Vector2(-50, 0), Vector2(50, 0), Vector2(0, -50)]
	shaped(StaticBody2D.new(), convex, Vector2(800, 33), {"scale": Vector2(1, -1)})
	var cup := CollisionPolygon2D.new()
	cup.polygon = [
		Vector2(-30, 0), Vector2(-20, 34), Vector2(20, 34), Vector2(30, 0), Vector2(0, 190)
	]
	wall(Rect2(995, 200, 10, 10)).add_child(cup)
	cup.global_position = Vector2(1000, 0)
	shaped(StaticBody2D.new(), WorldBoundaryShape2D.new(), Vector2(0, 90))
	character(Vector2.ZERO)
	var heights = range(0, 1400, 200).map(func(x): return _lands_at(Vector2(x, -10)))
	same(heights, [20.0, 30.0, 31.0, 32.0, 33.0, 34.0, 90.0])


func test_a_one_way_shape_faces_as_it_is_turned():
	wall(FLOOR)
	var gate = wall(Rect2(8, -58, 100, 16), {"rotation_degrees": 90})
	gate.get_child(0).one_way_collision = true
	character(Vector2.ZERO)
	check(not _is_blocked())
	play(60, LEFT)
	same(hero.position.x, 72.0)


func test_a_body_counts_only_while_it_is_there_and_on():
	wall(FLOOR)
	character(Vector2.ZERO)
	check(not _is_blocked())
	var gate = wall(GATE)
	var switches = [
		[gate.get_child(0), "disabled", true],
		[gate.get_child(0), "position", Vector2(0, -500)],
		[gate, "collision_layer", 2],
		[gate, "process_mode", PROCESS_MODE_DISABLED],
		[gate, "position", Vector2(0, -500)],
	]
	for switch in switches:
		check(_is_blocked(), switch)
		var before = switch[0].get(switch[1])
		switch[0].set(switch[1], switch[2])
		check(not _is_blocked(), switch)
		switch[0].set(switch[1], before)
	remove_child(gate)
	check(not _is_blocked())
	add_child(gate)
	check(_is_blocked())
	gate.free()
	check(not _is_blocked())


func test_a_shape_that_is_resized_is_followed_even_if_hidden():
	wall(FLOOR)
	var gate = wall(GATE)
	character(Vector2.ZERO)
	for is_visible in [true, false]:
		gate.visible = is_visible
		for height in [100, 10]:
			gate.get_child(0).shape.size.y = height
			await get_tree().process_frame
			await get_tree().process_frame
			same(_is_blocked(), height == 100)


func test_set_cell_is_followed_with_a_script_on_the_layer_or_without():
	var own := GDScript.new()
	own.source_code = "extends TileMapLayer"
	own.reload()
	var layers = [tiles(["##"]), tiles(["##"], {"position": Vector2(100, 0)})]
	layers[1].set_script(own)
	character(Vector2(16, 0))
	play(1)
	layers.append(tiles(["##"], {"position": Vector2(200, 0)}))
	for layer in layers:
		var feet = layer.position + Vector2(8, -40)
		same(_lands_at(feet), 0.0)
		paint(layer, Vector2i(0, -1), "#")
		layer.update_internals()
		same(_lands_at(feet), -16.0)
		layer.clear()
		paint(layer, Vector2i(0, 3), "=")
		await get_tree().process_frame
		await get_tree().process_frame
		same(_lands_at(feet), 48.0)
	same(layers[1].get_script(), own)


func test_a_layer_can_be_switched_off_changed_and_freed():
	wall(Rect2(0, 100, 32, 16))
	var layer = tiles(["##"])
	character(Vector2(16, 0))
	for switch in ["collision_enabled", "enabled"]:
		layer.set(switch, false)
		same(_lands_at(Vector2(16, -8)), 100.0)
		layer.set(switch, true)
		same(_lands_at(Vector2(16, -8)), 0.0)
	var data = layer.get_cell_tile_data(Vector2i.ZERO)
	data.set_collision_polygon_points(0, 0, SQUARE.map(func(it): return it + Vector2(0, 4)))
	await get_tree().process_frame
	await get_tree().process_frame
	same(_lands_at(Vector2(16, -8)), 4.0)
	layer.free()
	same(_lands_at(Vector2(16, -8)), 100.0)


func test_tiles_have_the_shapes_that_godot_gives_them_under_each_flip():
	var layer = tiles([], {"position": Vector2(3, 5), "scale": Vector2(2, 2)})
	var data = layer.tile_set.get_source(0).get_tile_data(Vector2i(1, 0), 0)
	var lopsided = [Vector2(-8, -2), Vector2(3, -2), Vector2(3, 7), Vector2(-8, 7)]
	data.set_collision_polygon_points(0, 0, lopsided)
	for flips in 8:
		layer.set_cell(Vector2i(flips * 4, 0), 0, Vector2i(1, 0), flips << 12)
	character(Vector2.ZERO).tuning.body_stand = Vector2(0.25, 1)
	await frames(2)
	for flips in 8:
		for x in [2, 16, 30]:
			var from = Vector2(3 + flips * 128 + x, -20)
			var ray := PhysicsRayQueryParameters2D.create(
				from, from + Vector2(0, 90), 1, [hero.get_rid()]
			)
			var hit = get_world_2d().direct_space_state.intersect_ray(ray)
			hero.fall_limit = 0
			near(minf(_lands_at(from), 99), hit.position.y if hit else 99)


func test_a_layer_that_moves_or_is_turned_still_holds():
	var raft = tiles(["####"])
	tiles(["#", "#", "#", "#"], {"position": Vector2(400, 50), "rotation_degrees": -90})
	character(Vector2(32, 0))
	play(1)
	for _tick in 30:
		raft.position += Vector2(2, -1)
		play(1)
	near(hero.position, Vector2(92, -30))
	same(_lands_at(Vector2(430, 0)), 34.0)


func test_custom_data_gives_tiles_their_roles():
	var layer = tiles(["........", "..*..~~.", ".....~~^", "########"])
	character(Vector2(8, 48), "agile")
	var signals = [hero.collected, hero.water_entered, hero.hazard_touched].map(heard)
	for _tick in 200:
		play(1, RIGHT if signals[2].is_empty() else 0)
	same(signals, [[[layer, ""]], [[]], [[layer]]])
	same(layer.get_cell_source_id(Vector2i(2, 1)), -1)
	same(hero.position, Vector2(8, 48))
	paint(layer, Vector2i(2, 1), "*")
	layer.update_internals()
	play(25, RIGHT)
	same(signals[0].size(), 2)


func test_a_painted_ladder_is_one_ladder_and_a_painted_block_crumbles_and_returns():
	var layer = tiles(["H..c"] + Array("H".repeat(20).split()) + ["#"])
	character(Vector2(8, 336), "agile")
	play(500, UP)
	same(hero.position, Vector2(8, 0))
	hero.position = Vector2(56, 0)
	play(30)
	check(hero.position.y > 0 and layer.get_cell_source_id(Vector2i(3, 0)) == -1)
	play(60)
	same(layer.get_cell_source_id(Vector2i(3, 0)), 0)


func test_a_mask_picks_the_layers_that_block():
	wall(FLOOR)
	var gate = wall(GATE, {"collision_layer": 1 << 20})
	var coin = zone("collectible", Rect2(16, -16, 8, 8), {"collision_mask": 1})
	var hazard = zone("hazard", Rect2(80, -16, 8, 8), {"collision_mask": 2})
	character(Vector2.ZERO)
	var touches = heard(hazard.character_entered)
	check(not _is_blocked() and not coin.visible and touches.is_empty())
	hero.collision_mask = 1 | gate.collision_layer
	check(_is_blocked())
	check(not world.is_present(coin))
	hero.collision_mask = 1
	hero.collision_layer = 2
	_is_blocked()
	check(not touches.is_empty())
	hero.collision_mask = 0
	same(_lands_at(Vector2(0, -8)), INF)


func test_a_layer_switch_and_a_dimension_change_the_mask():
	wall(FLOOR)
	wall(GATE, {"collision_layer": 2})
	character(Vector2.ZERO, "agile", {"collision_mask": 3, "dimension_mask": 5})
	check(_is_blocked())
	play(1, SurefootCharacter2D.DIMENSION)
	same([hero.collision_mask, hero.dimension_mask], [5, 3])
	check(not _is_blocked())
	zone("layer_switch", Rect2(16, -50, 4, 50), {"to_mask": 11, "direction": "right"})
	check(_is_blocked())
	same(hero.collision_mask, 11)


func test_a_belt_carries_and_a_turning_platform_takes_its_rider_round():
	wall(FLOOR, {"constant_linear_velocity": Vector2(30, 0)})
	character(Vector2.ZERO)
	play(60)
	near(hero.position.x, 30, 0.6)
	var seesaw = platform(Rect2(-100, -208, 200, 16))
	seesaw.get_child(0).position.x = 50
	_lands_at(Vector2(80, -220))
	for _tick in 40:
		seesaw.rotation_degrees += 0.5
		play(1)
	near(hero.get_floor_normal(), Vector2.UP.rotated(deg_to_rad(20)))
	near(seesaw.to_local(hero.position).x, 80, 3)


func test_a_new_level_under_a_player_that_stays_starts_afresh():
	var old = tiles(["##"])
	character(Vector2(16, 0), "agile").set_ability("dash", false)
	world.set_keys("gold", 1)
	play(10)
	old.queue_free()
	tiles(["##"], {"position": Vector2(500, 2000)})
	hero.position = Vector2(516, 2000)
	play(1)
	same([world.get_tick(), world.get_keys("gold"), hero.has_ability("dash")], [1, 0, false])
	same([hero.position, hero.get_respawn_point()], [Vector2(516, 2000), Vector2(516, 2000)])


func test_another_viewport_is_another_world():
	wall(FLOOR)
	var viewport := SubViewport.new()
	add_child(viewport)
	character(Vector2.ZERO)
	var other = character(Vector2.ZERO)
	other.reparent(viewport)
	await frames(20)
	check(hero.position.y == 0 and other.position.y > 20, other.position)
	check(SurefootWorld.of(other) != world)


func test_what_cannot_be_used_is_named():
	shaped(StaticBody2D.new(), SeparationRayShape2D.new(), Vector2.ZERO, {"name": "Stilt"})
	character(Vector2.ZERO)
	play(1)
	reported("Stilt: Surefoot cannot use a SeparationRayShape2D")
	zone("collectible", GATE, {"grants": "dahs", "name": "Boots"})
	play(1)
	reported('Boots: it grants "dahs"')
	var layer = tiles(["#"])
	layer.get_cell_tile_data(Vector2i.ZERO).set_custom_data("role", "sollid")
	same(_lands_at(Vector2(8, -8)), 0.0)
	reported("tile (0, 0) of source 0")
