extends Node2D
## The rules of the game. Moving, the raft, the key, the door and the loop need no script.

var _coins := 0

@onready var _goat: SurefootCharacter2D = $Goat
@onready var _label: Label = $Hud/Label


func _ready() -> void:
	var world := SurefootWorld.of(self)
	world.key_taken.connect(func(_key: String, _node: Node2D) -> void: _say("Now for the door."))
	world.unlocked.connect(func(_key: String, _node: Node2D) -> void: _say("Run!"))
	_goat.collected.connect(_on_collected)
	_goat.goal_reached.connect(_on_goal_reached)


func _on_collected(_coin: Node2D, _tag: String) -> void:
	_coins += 1
	_say("Coins: %d" % _coins)


func _on_goal_reached(_flag: Node2D) -> void:
	_say("You made it, with %d coins." % _coins)


func _say(words: String) -> void:
	_label.text = words
