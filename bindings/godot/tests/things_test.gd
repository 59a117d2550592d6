extends "suite.gd"
## Zones, solids and their mechanisms, and what snapshots and saves do with them.

const FLOOR := Rect2(-400, 0, 800, 16)


func _keep():
	wall(FLOOR)
	return [
		zone("collectible", Rect2(16, -16, 8, 8), {"name": "Coin"}),
		zone("collectible", Rect2(40, -16, 8, 8), {"name": "Key", "gives_key": "gold"}),
		solid(Rect2(80, -64, 16, 64), {"name": "Door", "needs_key": "gold"}),
	]


func _shown(nodes):
	return nodes.map(func(it): return it.visible)


func test_a_key_opens_its_door_for_godots_physics_too():
	var things = _keep()
	character(Vector2.ZERO)
	var signals = [world.key_taken, world.unlocked, things[2].vanished].map(heard)
	play(90, RIGHT)
	same(signals, [[["gold", things[1]]], [["gold", things[2]]], [[]]])
	check(hero.position.x > 100 and _shown(things) == [false, false, false])
	await frames(2)
	var ray := PhysicsRayQueryParameters2D.create(Vector2(60, -50), Vector2(120, -50))
	same(get_world_2d().direct_space_state.intersect_ray(ray), {})


func test_an_enemy_takes_nothing():
	var things = _keep()
	character(Vector2.ZERO, "plain", {"is_player": false})
	play(90, RIGHT)
	check(hero.position.x == 74 and _shown(things) == [true, true, true])


func test_a_plate_holds_a_gate_open_under_a_crate_whose_node_follows():
	wall(FLOOR)
	var crate = solid(Rect2(20, -40, 16, 16), {"role": "crate"})
	var plate = zone("zone", Rect2(60, -2, 200, 2), {"sends": "open", "sends_for": 0.0})
	var gate = solid(Rect2(-60, -64, 16, 64), {"unless": "open"})
	character(Vector2.ZERO, "agile")
	play(30)
	same(crate.position, Vector2(28, -8))
	play(60, RIGHT)
	play(40, LEFT)
	check(crate.position.x > 60 and world.is_sending(plate) and not gate.visible, crate.position)
	crate.position = Vector2(-200, -8)
	play(5)
	check(
		gate.visible and crate.position == Vector2(-200, -8) and not world.get_level_signal("open")
	)


func test_a_lift_and_its_node_follow_a_path():
	var stops := PackedVector2Array([Vector2(0, -60)])
	var lift = solid(Rect2(-20, 0, 40, 8), {"move_stops": stops, "move_time": 1.0})
	character(Vector2.ZERO)
	await frames(30)
	near(hero.position, Vector2(0, -world.get_tick()))
	near(lift.position, hero.position + Vector2(0, 4))


func test_a_spring_launches_as_its_node_is_turned_and_a_teleporter_leads_to_a_node():
	wall(FLOOR)
	var spring = zone("spring", Rect2(20, -8, 8, 8), {"speed": 500.0, "rotation_degrees": -45})
	var launches := []
	character(Vector2.ZERO).launched.connect(func(it): launches.append([it, hero.velocity]))
	play(10, RIGHT)
	same(launches[0][0], spring)
	near(launches[0][1], Vector2(-1, -1).normalized() * 500)
	var far = wall(Rect2(1000, -8, 16, 16))
	far.get_child(0).position.y = 8
	zone("zone", Rect2(-300, -20, 20, 20), {"teleport_to": far.get_path()})
	hero.position = Vector2(-290, -30)
	hero.velocity = Vector2.ZERO
	play(30)
	same(hero.position, Vector2(1008, 0))


func test_a_coin_that_bobs_or_is_freed_is_collected_once():
	wall(FLOOR)
	var coins = [30, 60].map(
		func(x): return zone("collectible", Rect2(x, -16, 8, 8), {"tag": "coin"})
	)
	var taken = heard(character(Vector2.ZERO).collected)
	coins[1].vanished.connect(coins[1].queue_free)
	for tick in 120:
		coins[0].position.y = -12 + sin(tick / 5.0)
		play(1, RIGHT if tick < 50 else LEFT)
	same(taken.map(func(it): return it[1]), ["coin", "coin"])


func test_a_property_can_change_in_play_and_only_those_of_the_role_count():
	wall(FLOOR)
	var patch = zone("hazard", Rect2(-8, -8, 16, 8), {"speed": 900.0, "grants": "nonsense"})
	patch.role = "zone"
	var hurts = heard(character(Vector2.ZERO).hazard_touched)
	play(5)
	same(hurts, [])
	patch.role = "hazard"
	play(1)
	same(hurts, [[patch]])
	patch.role = "lava"
	reported("use one of hazard")


func test_a_snapshot_brings_back_what_was_taken_and_plays_the_same_again():
	var things = _keep()
	var layer = tiles(["*"], {"position": Vector2(112, -16)})
	character(Vector2.ZERO, "agile")
	play(2)
	var bytes = world.snapshot().to_bytes()
	var hashes := [[], []]
	for run in hashes:
		same(world.restore(SurefootSnapshot.from_bytes(bytes)), OK)
		same([hero.position, _shown(things)], [Vector2.ZERO, [true, true, true]])
		same(layer.get_used_cells().size(), 1)
		for _tick in 90:
			play(1, RIGHT)
			run.append(world.get_hash())
		same(layer.get_used_cells().size(), 0)
	same(range(90).filter(func(tick): return hashes[0][tick] != hashes[1][tick]), [])


func test_after_a_restore_the_level_is_still_the_scene():
	var layer = tiles(["################"])
	var old = wall(Rect2(40, -64, 16, 64))
	character(Vector2(8, 0))
	var stranger = character(Vector2(200, 0), "plain", {"name": "Stranger", "solidity": 2})
	var start = world.snapshot()
	old.free()
	stranger.free()
	wall(Rect2(230, -64, 16, 64), {"collision_layer": 2})
	paint(layer, Vector2i(6, -1), "#")
	layer.update_internals()
	hero.collision_mask = 3
	var newcomer = character(Vector2(8, 0), "plain", {"collision_mask": 3, "buttons": RIGHT})
	play(1)
	world.restore(start)
	same(hero.collision_mask, 1)
	play(60, RIGHT)
	same(hero.position.x, 90.0)
	newcomer.position.x = 130
	play(60)
	same(newcomer.position.x, 224.0)


func test_a_save_loads_into_a_level_that_has_been_edited():
	var things = _keep()
	var moved = wall(Rect2(200, -64, 16, 64), {"name": "Moved"})
	character(Vector2.ZERO, "agile", {"name": "Hero"}).set_ability("rocket", true)
	hero.collision_mask = 5
	play(30, RIGHT)
	things[0].free()
	moved.position.x += 1
	var feet = hero.position
	var bytes = world.save()
	for child in get_children():
		child.free()

	zone("collectible", Rect2(-90, -16, 8, 8), {"name": "New"})
	things = _keep()
	wall(Rect2(200, -64, 16, 64), {"name": "Moved"})
	var other = character(Vector2(-50, 0), "plain", {"name": "Other", "collision_mask": 9})
	hero = character(Vector2.ZERO, "agile", {"name": "Hero"})
	play(5)
	same(world.load_save(bytes), OK)
	same([hero.position, hero.collision_mask, other.collision_mask], [feet, 5, 9])
	same([_shown(things), $New.visible], [[false, false, true], true])
	check(hero.has_ability("rocket"))
	play(200, RIGHT)
	same([hero.position.x, other.position], [194.0, Vector2(-50, 0)])


func test_a_stored_save_and_snapshot_of_version_1_open():
	var things = _keep()
	character(Vector2.ZERO, "agile", {"name": "Hero"})
	var start = world.snapshot()
	var snapshot := SurefootSnapshot.from_bytes(FileAccess.get_file_as_bytes("version-1/snapshot"))
	same(world.restore(snapshot), OK)
	same([world.get_tick(), world.get_keys("gold"), _shown(things)], [30, 1, [false, false, true]])
	world.restore(start)
	same(world.load_save(FileAccess.get_file_as_bytes("version-1/save")), OK)
	same([world.get_keys("gold"), _shown(things)], [1, [false, false, true]])


func test_bytes_that_are_damaged_or_of_another_kind_are_refused():
	_keep()
	character(Vector2.ZERO)
	play(30, RIGHT)
	var before = world.get_hash()
	var bytes = world.save()
	same(SurefootSnapshot.from_bytes(bytes), null)
	reported("snapshot")
	same(world.load_save(world.snapshot().to_bytes()), FAILED)
	reported("save")
	bytes[30] ^= 1
	for bad in [bytes, bytes.slice(0, 20), PackedByteArray()]:
		same(world.load_save(bad), FAILED)
		reported("bytes")
	same(world.get_hash(), before)


func test_the_checker_finds_a_route_that_plays_and_names_what_is_out_of_reach():
	_keep()
	shaped(StaticBody2D.new(), WorldBoundaryShape2D.new(), Vector2(0, 60))
	zone("goal", Rect2(150, -32, 16, 32))
	var high = zone("collectible", Rect2(-200, -300, 8, 8), {"name": "High"})
	var goals = heard(character(Vector2.ZERO).goal_reached)
	var result = hero.check_level()
	same(result.get_verdict(), "out_of_budget")
	result.run()
	same([result.get_verdict(), result.get_exit_status()], ["reachable", 1])
	check(
		"High" in result.get_report()[1] and "too high" in result.get_report()[1],
		result.get_report()
	)
	same(
		result.get_targets().filter(func(it): return it.reason).map(func(it): return it.node),
		[high]
	)
	for step in result.get_route().split(";"):
		var words = step.strip_edges().split(" ")
		var buttons := 0
		for word in words.slice(1):
			buttons |= ClassDB.class_get_integer_constant("SurefootCharacter2D", word.to_upper())
		play(words[0].to_int(), buttons)
	same(goals.size(), 1)
	near(result.get_lines()[0][-1], hero.get_bounds().get_center())


func test_a_save_of_another_level_is_refused():
	var things = _keep()
	character(Vector2.ZERO)
	var bytes = world.save()
	get_children().map(func(it): it.free())
	name = "Elsewhere"
	things = _keep()
	character(Vector2.ZERO)
	play(30, RIGHT)
	same(world.load_save(bytes), FAILED)
	reported("another level")
	same([world.get_keys("gold"), _shown(things)], [1, [false, false, true]])


func test_a_rebuild_and_a_pool_bring_back_what_was_taken():
	var things = _keep()
	var layer = tiles(["*"], {"position": Vector2(112, -16)})
	var lift = solid(Rect2(0, -90, 8, 8), {"move_stops": PackedVector2Array([Vector2(500, 0)])})
	var taken = heard(character(Vector2.ZERO).collected)
	play(90, RIGHT)
	world.rebuild()
	same([_shown(things), layer.get_used_cells().size()], [[true, true, true], 1])
	same(lift.position, Vector2(4, -86))
	hero.position = Vector2.ZERO
	play(15, RIGHT)
	remove_child(things[0])
	play(1)
	add_child(things[0])
	same([taken.size(), things[0].visible], [3, true])
	play(15, LEFT)
	same([taken.size(), things[0].visible], [4, false])


func test_a_check_in_the_middle_of_play_rides_a_lift_on_its_own_path():
	wall(Rect2(-20, 0, 40, 16))
	solid(
		Rect2(24, 0, 40, 8),
		{"move_stops": PackedVector2Array([Vector2(0, -400)]), "move_time": 4.0}
	)
	zone("goal", Rect2(24, -440, 40, 16))
	character(Vector2.ZERO)
	play(200)
	var result = hero.check_level()
	result.run()
	same(result.get_verdict(), "reachable")


func test_a_crate_that_is_picked_up_and_put_down_stays_where_it_is():
	wall(FLOOR)
	var crate = solid(Rect2(20, -16, 16, 16), {"role": "crate"})
	character(Vector2.ZERO, "agile")
	play(60, RIGHT)
	play(10)
	var place = crate.position
	crate.friction = 0.5
	play(2)
	check(place.x > 40 and crate.position == place, crate.position)
	crate.get_child(0).disabled = true
	crate.position = Vector2(-100, -50)
	play(20)
	same(crate.position, Vector2(-100, -50))
	crate.get_child(0).disabled = false
	play(40)
	same(crate.position, Vector2(-100, -8))
