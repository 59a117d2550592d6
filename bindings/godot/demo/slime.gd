extends SurefootCharacter2D
## Chases its prey while that is near. A stomp squashes it.

const SIGHT := 140.0

@export var prey: SurefootCharacter2D

@onready var _home := global_position


func _ready() -> void:
	prepare_navigation()


func _physics_process(_delta: float) -> void:
	if prey.global_position.distance_to(_home) < SIGHT:
		follow(prey)
	else:
		go_to(_home)
	var normal := prey.meets(self)
	if normal.y < -0.5:
		prey.velocity.y = -260.0
		queue_free()
	elif normal != Vector2.ZERO:
		prey.hurt(Vector2(signf(normal.x) * 160.0, -140.0))
