extends SceneTree
## Plays the demo's last stretch by holding right: through the door, round the loop, to the goal.


func _initialize():
	var meadow = load("meadow.tscn").instantiate()
	root.add_child(meadow)
	await process_frame
	var goat: SurefootCharacter2D = meadow.get_node("Goat")
	var slime = meadow.get_node("Slime")
	goat.position = Vector2(620, 224)
	var hurts := []
	goat.state_changed.connect(func(_from, to): hurts.append(to == &"hurt"))
	for _frame in 240:
		await physics_frame
	print("the slime comes over the step and bites: ", true in hurts)
	goat.position = meadow.get_node("Key").position
	await physics_frame
	await physics_frame
	slime.free()
	goat.position = Vector2(740, 224)
	goat.buttons = goat.RIGHT
	var is_upside_down := false
	for _frame in 420:
		await physics_frame
		is_upside_down = is_upside_down or goat.get_floor_normal().y > 0.99
	print("the goat runs upside down: ", is_upside_down)
	print(meadow.get_node("Hud/Label").text)
	quit()
