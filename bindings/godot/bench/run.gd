extends SceneTree
## Times whole frames of the same crowd as CharacterBody2Ds and as SurefootCharacter2Ds, in turns.
##
##     godot --headless --fixed-fps 60 --script run.gd

const Peer := preload("peer.gd")
const ROUNDS := 5
const FRAMES := 120
const COLUMNS := 400
const ROWS := 40


func _initialize() -> void:
	print("| level | characters | `CharacterBody2D` | Surefoot | times as fast |")
	print("| --- | --- | --- | --- | --- |")
	await process_frame
	for has_tiles: bool in [true, false]:
		for count: int in [100, 1000]:
			var best: Array[float] = [INF, INF]
			for turn in 2 * ROUNDS:
				best[turn % 2] = minf(best[turn % 2], await _time(has_tiles, count, turn % 2 == 1))
			var level := "tiles" if has_tiles else "300 static bodies"
			var row := "| %s | %d | %.0f µs | %.0f µs | %.1f |"
			print(row % [level, count, best[0], best[1], best[0] / best[1]])
	quit()


## Microseconds a frame.
func _time(has_tiles: bool, count: int, is_ours: bool) -> float:
	var scene := Node2D.new()
	_add_level(scene, has_tiles)
	var crowd: Array[Node2D] = []
	for number in count:
		var one := _ours() if is_ours else _peer()
		one.position = Vector2(40 + (COLUMNS * 16.0 - 80) * number / count, 40 + number * 97 % 560)
		scene.add_child(one)
		crowd.append(one)
	root.add_child(scene)
	var start := 0
	for frame in 60 + FRAMES:
		start = Time.get_ticks_usec() if frame == 60 else start
		# Each makes up its mind three times a second.
		for number in range(frame % 20, count, 20):
			var choice := hash(number * 1000 + frame)
			_steer(crowd[number], choice % 2 == 0, choice % 3 == 0)
		await physics_frame
	var elapsed := Time.get_ticks_usec() - start
	scene.free()
	await physics_frame
	await physics_frame
	return float(elapsed) / FRAMES


func _steer(one: Node2D, goes_right: bool, jumps: bool) -> void:
	var ours := one as SurefootCharacter2D
	if ours:
		ours.buttons = (ours.RIGHT if goes_right else ours.LEFT) | (ours.JUMP if jumps else 0)
	else:
		(one as Peer).direction = 1.0 if goes_right else -1.0
		(one as Peer).jumps = jumps


## Both kinds are on layer 2, so that they pass through each other and areas can see them.
func _ours() -> Node2D:
	var one := SurefootCharacter2D.new()
	one.use_input_map = false
	one.collision_layer = 2
	return one


func _peer() -> Node2D:
	var one := Peer.new()
	one.collision_layer = 2
	one.add_child(_box(Rect2(-6, -24, 12, 24)))
	return one


func _box(area: Rect2) -> CollisionShape2D:
	var shape := RectangleShape2D.new()
	shape.size = area.size
	var holder := CollisionShape2D.new()
	holder.shape = shape
	holder.position = area.get_center()
	return holder


func _add_level(scene: Node2D, has_tiles: bool) -> void:
	var blocks: Array[Rect2i] = [
		Rect2i(0, ROWS, COLUMNS, 1), Rect2i(0, -8, 1, ROWS + 8), Rect2i(COLUMNS, -8, 1, ROWS + 8)
	]
	for number in 297:
		blocks.append(Rect2i(2 + number * 4 % (COLUMNS - 8), 4 + number * 5 % 9 * 4, 4, 1))
	if not has_tiles:
		for block in blocks:
			var body := StaticBody2D.new()
			body.add_child(_box(Rect2(block.position * 16, block.size * 16)))
			scene.add_child(body)
		return
	var layer := TileMapLayer.new()
	layer.tile_set = _tile_set()
	for block in blocks:
		for y in range(block.position.y, block.end.y):
			for x in range(block.position.x, block.end.x):
				layer.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
	scene.add_child(layer)


func _tile_set() -> TileSet:
	var tiles := TileSet.new()
	tiles.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(
		Image.create_empty(16, 16, false, Image.FORMAT_L8)
	)
	tiles.add_source(atlas, 0)
	atlas.create_tile(Vector2i.ZERO)
	var data := atlas.get_tile_data(Vector2i.ZERO, 0)
	data.add_collision_polygon(0)
	data.set_collision_polygon_points(
		0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	)
	return tiles
