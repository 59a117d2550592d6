extends Node2D
## What tests build their scenes from. The world ticks only in `play`, or after `frames`.

const LEFT := SurefootCharacter2D.LEFT
const RIGHT := SurefootCharacter2D.RIGHT
const UP := SurefootCharacter2D.UP
const DOWN := SurefootCharacter2D.DOWN
const JUMP := SurefootCharacter2D.JUMP
const ACTION1 := SurefootCharacter2D.ACTION1

## A tile's column in the atlas is its place here.
const LEGEND := "#/=^H~*Ic"
const SQUARE := [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
const FLIPPED := {"\\": ["/", TileSetAtlasSource.TRANSFORM_FLIP_H]}

var errors: Array[String]
var faults := []
var checks := 0
var world: SurefootWorld
var hero: SurefootCharacter2D


func _enter_tree():
	world = SurefootWorld.of(self)
	world.ticks_by_itself = false


func check(holds, about = ""):
	checks += 1
	if not holds:
		var line = Engine.capture_script_backtraces()[0]
		var caller = 1 if line.get_frame_file(1) != "res://suite.gd" else 2
		faults.append("line %d: %s" % [line.get_frame_line(caller), about])


func same(actual, expected):
	check(actual == expected, "%s, and not %s" % [var_to_str(actual), var_to_str(expected)])


func near(actual, expected, within = 0.01):
	var gap = actual.distance_to(expected) if actual is Vector2 else absf(actual - expected)
	check(gap <= within, "%s, and not %s" % [actual, expected])


## Claims the errors so far, of which one must have these words.
func reported(words):
	check(errors.any(func(it): return words in it), "no error says %s: %s" % [words, errors])
	errors.clear()


func play(ticks, buttons = 0):
	hero.buttons = buttons
	for _tick in ticks:
		world.tick()


## Lets Godot run. It ends between two physics frames.
func frames(count):
	world.ticks_by_itself = true
	var last = Engine.get_physics_frames() + count
	while Engine.get_physics_frames() < last or Engine.is_in_physics_frame():
		await get_tree().process_frame


## The arguments of each time that a signal is sent from now on.
func heard(sent: Signal):
	var times := []
	sent.connect(func(...arguments): times.append(arguments))
	return times


func character(feet, preset = "plain", properties = {}) -> SurefootCharacter2D:
	var node := SurefootCharacter2D.new()
	node.position = feet
	node.tuning = SurefootTuning.from_preset(preset) if preset else null
	hero = hero if is_instance_valid(hero) else node
	return _add(node, properties)


func wall(area: Rect2, properties = {}) -> StaticBody2D:
	return boxed(StaticBody2D.new(), area, properties)


func platform(area: Rect2) -> AnimatableBody2D:
	return boxed(AnimatableBody2D.new(), area)


func solid(area: Rect2, properties = {}) -> SurefootSolid2D:
	return boxed(SurefootSolid2D.new(), area, properties)


func zone(role, area: Rect2, properties = {}) -> SurefootZone2D:
	return boxed(SurefootZone2D.new(), area, {"role": role}.merged(properties))


func boxed(node, area: Rect2, properties = {}):
	var shape := RectangleShape2D.new()
	shape.size = area.size
	return shaped(node, shape, area.get_center(), properties)


func shaped(node, shape, at, properties = {}):
	var holder := CollisionShape2D.new()
	holder.shape = shape
	node.position = at
	node.add_child(holder)
	return _add(node, properties)


func _add(node, properties):
	for property in properties:
		node.set(property, properties[property])
	add_child(node, true)
	return node


func tiles(rows: Array, properties = {}) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set()
	for row in rows.size():
		for column in rows[row].length():
			paint(layer, Vector2i(column, row), rows[row][column])
	return _add(layer, properties)


func paint(layer, cell, symbol):
	var flipped = FLIPPED.get(symbol, [symbol, 0])
	var column = LEGEND.find(flipped[0])
	layer.set_cell(cell, 0 if column >= 0 else -1, Vector2i(column, 0), flipped[1])


func tile_set() -> TileSet:
	var made := TileSet.new()
	made.add_physics_layer()
	for custom in [["role", TYPE_STRING], ["friction", TYPE_FLOAT], ["ladder", TYPE_BOOL]]:
		made.add_custom_data_layer()
		made.set_custom_data_layer_name(made.get_custom_data_layers_count() - 1, custom[0])
		made.set_custom_data_layer_type(made.get_custom_data_layers_count() - 1, custom[1])
	var atlas := TileSetAtlasSource.new()
	var image := Image.create_empty(16 * LEGEND.length(), 16, false, Image.FORMAT_L8)
	atlas.texture = ImageTexture.create_from_image(image)
	made.add_source(atlas, 0)
	var data := {}
	for column in LEGEND.length():
		atlas.create_tile(Vector2i(column, 0))
		data[LEGEND[column]] = atlas.get_tile_data(Vector2i(column, 0), 0)
	for symbol in "#/=Ic":
		data[symbol].add_collision_polygon(0)
		data[symbol].set_collision_polygon_points(0, 0, SQUARE.slice(1 if symbol == "/" else 0))
	data["="].set_collision_polygon_one_way(0, 0, true)
	data["I"].set_custom_data("friction", 0.1)
	data["H"].set_custom_data("ladder", true)
	data["^"].set_custom_data("role", "hazard")
	data["~"].set_custom_data("role", "water")
	data["*"].set_custom_data("role", "collectible")
	data["c"].set_custom_data("role", "solid{crumbles_after = 0.2, returns_after = 1}")
	return made
