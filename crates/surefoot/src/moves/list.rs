//! The one list of the built-in moves.

/// Gives another macro each move's module and, if it has one, its group of keys. The order is that
/// of their upkeep; their rows go by rank.
macro_rules! with_moves {
    ($then:ident) => {
        $then! {
            dimension,
            ground,
            push,
            air,
            roll: Roll,
            slide: Slide,
            dash: Dash,
            wall: Wall,
            wall_jump: WallJump,
            ledge: Ledge,
            glide: Glide,
            ladder: Ladder,
            swim: Swim,
            jump,
            hurt: Hurt,
        }
    };
}

pub(crate) use with_moves;
