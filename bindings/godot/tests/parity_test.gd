extends "suite.gd"
## A level of nodes against the same level as a Tiled map, played by the command `surefoot`.

const ROWS := [
	"#..............................#",
	"#..............................#",
	"#...................H..........#",
	"#........===........H###.......#",
	"#...................H..........#",
	"#....../##\\.........H..........#",
	"#...../####\\........H..........#",
	"###############~~~##############",
	"###############~~~##############",
	"################################",
]
const CLASSES := {"#": "solid", "/": "solid", "=": "one_way", "H": "ladder", "~": "water"}
const THINGS := [
	["one_way", Rect2(32, 64, 32, 6), {"move_y": -32, "move_time": 1.5}],
	["crate", Rect2(200, 96, 16, 16), {}],
	["spring", Rect2(296, 106, 16, 6), {"speed": 320}],
	["collectible", Rect2(72, 96, 8, 8), {"gives_key": "gold"}],
	["solid", Rect2(400, 64, 16, 48), {"needs_key": "gold"}],
	["solid", Rect2(432, 96, 48, 16), {"conveyor": -40, "friction": 0.5}],
	["wind", Rect2(232, 16, 48, 64), {"wind_x": 30}],
]
const BUTTONS := ["left", "right", "up", "down", "jump", "dash", "grab", "sprint", "glide"]


func test_agile_plays_as_in_the_core():
	_compare("agile", 1)


func test_agile_plays_as_in_the_core_with_other_input():
	_compare("agile", 2)


func test_speedster_plays_as_in_the_core():
	_compare("speedster", 3)


func test_alpine_is_scaled_to_the_tiles_as_in_the_core():
	_compare("alpine", 4)


func test_tiles_that_come_late_play_as_in_the_core():
	_compare("plain", 5, true)


func _compare(preset, dice, is_late = false):
	# The walls go on up, as a Tiled map has edges that a scene has not.
	wall(Rect2(0, -2000, 16, 2000))
	wall(Rect2(496, -2000, 16, 2000))
	if is_late:
		world.tick()
		world.rebuild()
	tiles(ROWS)
	for thing in THINGS:
		var properties = thing[2].duplicate()
		if "move_y" in properties:
			properties.move_stops = PackedVector2Array([Vector2(0, properties.move_y)])
		if "wind_x" in properties:
			properties.wind = Vector2(properties.wind_x, 0)
		var is_solid = thing[0] in ["solid", "one_way", "crate"]
		var node = SurefootSolid2D.new() if is_solid else SurefootZone2D.new()
		boxed(node, thing[1], {"role": thing[0]}.merged(properties))
	character(Vector2(40, 112), preset, {"respawns": false})

	var inputs = _inputs(dice)
	var trace = _trace(preset, inputs)
	same(trace.size(), inputs.size() + 1)
	var states := {}
	for tick in mini(inputs.size(), trace.size() - 1):
		play(1, inputs[tick])
		var core = trace[tick + 1]
		var ours = hero.get_exact_position()
		# Godot's JSON reader may be a last digit off.
		var gap = absf(ours[0] - core.x) + absf(ours[1] - core.y)
		states[core.state] = true
		if gap > 1e-11 or hero.get_state() != core.state:
			check(false, "tick %d: %s %s, and not %s" % [tick + 1, ours, hero.get_state(), core])
			return
	check(states.size() >= 5, states)


func _inputs(dice):
	var random := RandomNumberGenerator.new()
	random.seed = dice
	var inputs := []
	while inputs.size() < 3000:
		var is_outward = inputs.size() % 1500 < 900
		var buttons = RIGHT if random.randf() < (0.8 if is_outward else 0.2) else LEFT
		for bit in range(2, BUTTONS.size()):
			buttons |= (1 << bit) if random.randf() < (0.45 if bit == 4 else 0.15) else 0
		for _tick in random.randi_range(3, 25):
			inputs.append(buttons)
	return inputs


func _trace(preset, inputs):
	var steps := PackedStringArray()
	for buttons in inputs:
		var held = range(BUTTONS.size()).filter(func(bit): return buttons & (1 << bit))
		steps.append("1 " + " ".join(held.map(func(bit): return BUTTONS[bit])))
	var map := ProjectSettings.globalize_path("res://parity.tmx")
	FileAccess.open(map, FileAccess.WRITE).store_string(_map())
	var output := []
	var arguments := ["run", map, "--preset", preset, "--json", "--script", ";".join(steps)]
	same(OS.execute(OS.get_environment("SUREFOOT"), arguments, output), 0)
	DirAccess.remove_absolute(map)
	return Array(output[0].split("\n", false)).map(JSON.parse_string)


func _map():
	var text := '<map orientation="orthogonal" width="32" height="10" tilewidth="16" tileheight="16">'
	text += '<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="9">'
	for symbol in CLASSES:
		var slope := '<object x="0" y="0"><polygon points="16,0 16,16 0,16"/></object>'
		var shape = "<objectgroup>%s</objectgroup>" % slope if symbol == "/" else ""
		text += '<tile id="%d" type="%s">%s</tile>' % [LEGEND.find(symbol), CLASSES[symbol], shape]
	var cells := []
	for symbol in "".join(ROWS):
		cells.append(2 | 1 << 31 if symbol == "\\" else LEGEND.find(symbol) + 1)
	text += '</tileset><layer name="Tiles" width="32" height="10"><data encoding="csv">'
	text += ",".join(cells) + '</data></layer><objectgroup name="Things">'
	var walls := [
		["solid", Rect2(0, -2000, 16, 2000), {}], ["solid", Rect2(496, -2000, 16, 2000), {}]
	]
	for thing in walls + THINGS + [["spawn", Rect2(32, 96, 16, 16), {}]]:
		var area: Rect2 = thing[1]
		var head := '<object type="%s" x="%d" y="%d" width="%d" height="%d"><properties>'
		text += head % [thing[0], area.position.x, area.position.y, area.size.x, area.size.y]
		for property in thing[2]:
			text += '<property name="%s" value="%s"/>' % [property, thing[2][property]]
		text += "</properties></object>"
	return text + "</objectgroup></map>"
