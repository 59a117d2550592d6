extends "suite.gd"
## The tuning as a resource, and as the playground's file.

const FILE := "user://hero.toml"


func _write(text):
	FileAccess.open(FILE, FileAccess.WRITE).store_string(text)


func test_a_key_is_in_its_group_with_its_unit_and_range():
	var properties = SurefootTuning.new().get_property_list()
	var names = properties.map(func(it): return it.name)
	var height = properties[names.find("jump_height")]
	check(height.hint == PROPERTY_HINT_RANGE and height.hint_string.ends_with("suffix:px"), height)
	check(
		(
			names.find("Jump") < names.find("jump_height")
			and names.find("jump_height") < names.find("Air")
		)
	)


func test_every_key_of_every_preset_can_be_set_to_what_it_is():
	for preset in ["agile", "plain", "alpine", "speedster", "hedgehog", "flatredball", "parachute"]:
		var tuning := SurefootTuning.from_preset(preset)
		var before := tuning.toml
		for property in ClassDB.class_get_property_list("SurefootTuning", true):
			if property.type != TYPE_NIL:
				tuning.set(property.name, tuning.get(property.name))
		same(tuning.toml, before)


func test_a_change_is_felt_in_the_next_tick():
	wall(Rect2(-400, 0, 800, 16))
	character(Vector2.ZERO)
	play(1, RIGHT)
	hero.tuning.run_speed = 300
	play(1, RIGHT)
	same(hero.velocity.x, 300.0)
	hero.tuning = SurefootTuning.from_preset("plain")
	play(1, RIGHT)
	same(hero.velocity.x, 120.0)


func test_a_saved_resource_keeps_a_value_that_is_another_presets_default():
	var tuning := SurefootTuning.from_preset("plain")
	tuning.jump_height = SurefootTuning.new().jump_height
	tuning.body_stand = Vector2(10.1, 20)
	same(ResourceSaver.save(tuning, "user://hero.tres"), OK)
	var again = ResourceLoader.load("user://hero.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	same([again.preset, again.jump_height], ["plain", tuning.jump_height])
	check("[10.1, 20]" in again.toml, again.toml)
	same(again.duplicate().toml, again.toml)


func test_another_preset_keeps_the_keys_that_were_changed():
	var tuning := SurefootTuning.new()
	tuning.jump_height = 99
	tuning.preset = "plain"
	same([tuning.jump_height, tuning.run_speed], [99.0, 120.0])
	same(tuning.property_get_revert("jump_height"), SurefootTuning.from_preset("plain").jump_height)


func test_a_file_keeps_its_comments_and_its_sets():
	_write('preset = "plain"\n[jump]\nheight = 60 # tall\n[sets.mud]\nrun.speed = 10\n')
	var tuning := SurefootTuning.new()
	same(tuning.load_file(FILE), OK)
	tuning.jump_height += 4
	same(tuning.save_file(FILE), OK)
	var text := FileAccess.get_file_as_string(FILE)
	check("height = 64 # tall" in text and "[sets.mud]" in text, text)


func test_saving_leaves_alone_a_file_that_is_no_tuning():
	_write("Dear diary,\n")
	same(SurefootTuning.new().save_file(FILE), FAILED)
	reported("hero.toml")
	same(FileAccess.get_file_as_string(FILE), "Dear diary,\n")


func test_a_bad_value_is_refused_and_bad_text_is_not_lost():
	var tuning := SurefootTuning.new()
	tuning.jump_height = -5
	reported("jump.height")
	tuning.toml = "[jump]\nhieght = 5"
	reported("height")
	same(
		[tuning.toml, tuning.jump_height], ["[jump]\nhieght = 5", SurefootTuning.new().jump_height]
	)
	tuning.run_speed = 5
	reported("toml")
	same(tuning.toml, "[jump]\nhieght = 5")
	same(tuning.load_file("res://nowhere.toml"), FAILED)
	reported("nowhere.toml")


func test_a_scene_loads_and_is_instantiated_in_the_background():
	var scene := PackedScene.new()
	for node in [
		wall(Rect2(-50, 0, 100, 16)), zone("goal", Rect2(20, -9, 9, 9)), character(Vector2.ZERO)
	]:
		node.owner = self
		node.get_children().map(func(it): it.owner = self)
	scene.pack(self)
	get_children().map(func(it): it.free())
	ResourceSaver.save(scene, "user://level.tscn")
	var thread := Thread.new()
	thread.start(func(): return load("user://level.tscn").instantiate())
	var level = thread.wait_to_finish()
	for child in level.get_children():
		child.owner = null
		child.get_children().map(func(it): it.owner = null)
		child.reparent(self, false)
	level.free()
	hero = get_child(2)
	var goals = heard(hero.goal_reached)
	play(30, RIGHT)
	same([goals.size(), hero.tuning.preset], [1, "plain"])
