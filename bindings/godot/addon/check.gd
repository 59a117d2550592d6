extends SceneTree
## Checks that scenes can be finished, with no window. For CI:
##
##     godot --headless --script addons/surefoot/check.gd -- [OPTION...] SCENE...
##
## The options are --goal-only, --traps and --max-ticks=N. The exit status is 0 if every target
## can be reached, 1 if not, 2 if a scene cannot be checked, and 3 if that is undecided.

const FAILED := 2
## The statuses from the best to the worst.
const RANKS: Array[int] = [0, 3, 1, FAILED]
const USAGE := "usage: check.gd -- [--goal-only] [--traps] [--max-ticks=N] SCENE..."

var _goal_only := false
var _traps := false
var _max_ticks := 0


func _initialize() -> void:
	var paths := _read_arguments()
	var status := FAILED if paths.is_empty() else 0
	# Nothing may move before it is checked.
	paused = true
	await process_frame
	for path in paths:
		var one: int = await _check(path)
		status = RANKS[maxi(RANKS.find(status), RANKS.find(one))]
	quit(status)


func _read_arguments() -> PackedStringArray:
	var paths := PackedStringArray()
	for argument in OS.get_cmdline_user_args():
		var number := argument.trim_prefix("--max-ticks=")
		if argument == "--goal-only":
			_goal_only = true
		elif argument == "--traps":
			_traps = true
		elif number != argument and number.is_valid_int():
			_max_ticks = number.to_int()
		elif argument.begins_with("-"):
			printerr("%s is not an option" % argument)
			paths.clear()
			break
		else:
			paths.append(argument)
	if paths.is_empty():
		printerr(USAGE)
	return paths


func _check(path: String) -> int:
	var packed := load(path) as PackedScene if ResourceLoader.exists(path) else null
	if packed == null:
		printerr("%s: there is no such scene" % path)
		return FAILED
	var scene := packed.instantiate()
	root.add_child(scene)
	current_scene = scene
	# Scenes that are painted as tiles, and whatever a script defers, come a frame later.
	await process_frame
	var player := _player_in(scene)
	var check := player.check_level(_goal_only, _traps, _max_ticks) if player else null
	var status := FAILED
	if check:
		check.run()
		print("%s: %s" % [path, "\n  ".join(check.get_report())])
		status = check.get_exit_status()
	elif player == null:
		printerr("%s: it has no SurefootCharacter2D with is_player on" % path)
	scene.free()
	return status


func _player_in(node: Node) -> SurefootCharacter2D:
	var player := node as SurefootCharacter2D
	if player and player.is_player:
		return player
	for child in node.get_children():
		player = _player_in(child)
		if player:
			return player
	return null
