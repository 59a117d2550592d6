extends TileMapLayer
## Tells Surefoot which cells have changed, which Godot tells only to a layer's script.
##
## While the game runs, Surefoot gives this script to each colliding layer that has none. A layer
## with a script of your own is compared whole in each tick, unless your script extends this one.

## These cells have been set or erased.
signal surefoot_cells_changed(coords: Array[Vector2i])


func _update_cells(coords: Array[Vector2i], _forced_cleanup: bool) -> void:
	if not coords.is_empty():
		surefoot_cells_changed.emit(coords)
