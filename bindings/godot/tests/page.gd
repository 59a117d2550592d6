extends SceneTree
## Follows docs/godot.md in an empty project. Its samples are there as sample-1.gd and so on.

var _scene := Node2D.new()


func _initialize():
	var hero := SurefootCharacter2D.new()
	_add(hero, Vector2(0, -40)).set_script(load("sample-1.gd"))
	_box(StaticBody2D.new(), Vector2(0, 8), Vector2(400, 16))
	_box(SurefootZone2D.new(), Vector2(40, -8), Vector2(8, 8)).role = "collectible"
	_box(SurefootZone2D.new(), Vector2(150, -50), Vector2(8, 100)).role = "goal"
	var packed := PackedScene.new()
	packed.pack(_scene)
	ResourceSaver.save(packed, "res://level.tscn")

	var walker = _add(load("sample-2.gd").new(), Vector2(-100, 0))
	var jetpack = load("sample-3.gd").new()
	jetpack.name = "Jetpack"
	hero.add_child(jetpack)
	_scene.set_script(load("sample-4.gd"))
	root.add_child(_scene)
	await _hold(KEY_LEFT, 30)
	_scene.save_game()
	var saved := hero.position
	await _hold(KEY_RIGHT, 110)
	await _hold(KEY_SPACE, 60)
	hero.buttons = SurefootCharacter2D.ACTION1
	await _hold(KEY_Q, 100)
	print("the jetpack flies: ", hero.position.y < -120)
	hero.buttons = 0
	await _hold(KEY_Q, 600)
	print("the walker stays up: ", walker.is_on_floor() and walker.position.x != -100)
	_scene.load_game()
	print("the save loads: ", hero.position == saved)
	quit()


func _add(node, place):
	node.position = place
	_scene.add_child(node, true)
	node.owner = _scene
	return node


func _box(node, place, size):
	var holder := CollisionShape2D.new()
	holder.shape = RectangleShape2D.new()
	holder.shape.size = size
	_add(node, place).add_child(holder)
	holder.owner = _scene
	return node


func _hold(key, frames):
	for is_pressed in [true, false]:
		var event := InputEventKey.new()
		event.physical_keycode = key
		event.pressed = is_pressed
		Input.parse_input_event(event)
		for _frame in frames if is_pressed else 0:
			await physics_frame
