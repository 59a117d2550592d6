extends SceneTree
## Runs each `test_` method of each `*_test.gd` in a scene of its own. A word after `--` picks some.

const Suite := preload("suite.gd")


## An error or a warning that a test has not claimed fails it.
class Errors:
	extends Logger
	var messages: Array[String] = []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
		messages.append(code + rationale)


func _initialize():
	var errors := Errors.new()
	OS.add_logger(errors)
	var wanted := "".join(OS.get_cmdline_user_args())
	var counts := [0, 0]
	await process_frame
	for file in DirAccess.get_files_at("res://"):
		if not file.ends_with("_test.gd"):
			continue
		var script: GDScript = load(file)
		if not script.can_instantiate():
			counts[1] += 1
			continue
		for method in script.get_script_method_list():
			var title: String = "%s %s" % [file, method.name]
			if method.name.begins_with("test_") and (wanted == "" or wanted in title):
				var faults: Array = await _run(script, method.name, errors)
				counts[0 if faults.is_empty() else 1] += 1
				if faults:
					print("FAILED %s\n  %s" % [title, "\n  ".join(faults.slice(0, 5))])
	print("godot: %d tests passed, and %d failed" % counts)
	quit(0 if counts[0] > 0 and counts[1] == 0 else 1)


func _run(script, method, errors):
	errors.messages.clear()
	var suite: Suite = script.new()
	suite.name = "Test"
	suite.errors = errors.messages
	root.add_child(suite)
	await suite.call(method)
	var faults: Array = suite.faults + ([] if suite.checks > 0 else ["it checked nothing"])
	suite.free()
	paused = false
	Engine.time_scale = 1.0
	# A world with nothing left in it starts afresh.
	SurefootWorld.of(root).ticks_by_itself = true
	await physics_frame
	await physics_frame
	return faults + errors.messages
