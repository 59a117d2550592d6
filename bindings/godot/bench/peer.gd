extends CharacterBody2D
## The least GDScript that a platformer character needs.

var direction := 0.0
var jumps := false


func _physics_process(delta: float) -> void:
	velocity.y += 1100.0 * delta
	if jumps and is_on_floor():
		velocity.y = -330.0
	velocity.x = direction * 120.0
	move_and_slide()
