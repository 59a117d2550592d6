//! The transition table. Its order is the priority of the moves. A cue changes nothing: it spares
//! asking a row that cannot hold.

use super::{air, dash, ground, jump, ladder, ledge, roll, swim, wall};
use crate::Abilities as Needs;
use crate::machine::{Context, Cue, Cued, StateId as S, States, Transition};

#[rustfmt::skip]
pub(crate) fn transitions<X: 'static>() -> Vec<Transition<X>> {
    let (ground, air, wall, finished) = (States::GROUND, States::AIR, States::WALL, States::FINISHED);
    let free = ground | air | finished;
    let holding = S::WALL_GRAB | S::WALL_CLIMB;
    let jumping = S::JUMP | S::WALL_JUMP;
    let adrift = (free - jumping) | wall | S::SWIM;
    let standing = ground | finished | holding | S::SWIM;
    let airborne = |cx: &Context<X>| !cx.is_grounded();
    let rising = |cx: &Context<X>| !cx.is_grounded() && cx.velocity().y > 0.0;
    let grounded = |cx: &Context<X>| cx.is_grounded();
    use Transition as Row;
    vec![
        // What a press starts.
        Row::new(free | wall | S::ROLL | S::LADDER | S::LEDGE_HANG | S::SWIM, S::DASH, "dash pressed", dash::starts).cued(Cue::SPECIAL).needing(Needs::DASH).again(),
        Row::new(ground, S::FALL, "dropped through", jump::drops).cued(Cue::JUMP).needing(Needs::JUMP).then(jump::drop_through),
        Row::new(ground, S::SPIN_DASH, "jump pressed with down", roll::charges).cued(Cue::JUMP).needing(Needs::ROLL),
        Row::new(S::DASH, S::JUMP, "jumped out of the dash", jump::out_of_dash).cued(Cue::JUMP).needing(Needs::JUMP).then(dash::jump_out),
        Row::new(free | wall | S::ROLL, S::JUMP, "jump pressed", jump::from_ground).cued(Cue::JUMP).needing(Needs::JUMP).again(),
        Row::new(S::LEDGE_HANG, S::JUMP, "jumped from the ledge", jump::from_ledge).cued(Cue::JUMP).needing(Needs::JUMP),
        Row::new(air | wall, S::JUMP, "jumped up the wall", jump::up_the_wall).cued(Cue::JUMP).needing(Needs::JUMP).again(),
        Row::new(S::LADDER, S::JUMP, "jumped off the ladder", jump::wanted).cued(Cue::JUMP).needing(Needs::JUMP),
        Row::new(S::SWIM, S::JUMP, "jumped out of the water", swim::jumps_out).cued(Cue::JUMP).needing(Needs::JUMP),
        Row::new(free | wall | S::ROLL | S::DASH | S::LEDGE_HANG, S::WALL_JUMP, "jump pressed at a wall", jump::off_wall).cued(Cue::JUMP).needing(Needs::WALL_JUMP).again(),
        Row::new(free | wall | S::ROLL, S::JUMP, "jump pressed in the air", jump::in_the_air).cued(Cue::JUMP).needing(Needs::JUMP).again(),

        // What it takes hold of.
        Row::new(free | wall | S::SWIM, S::LADDER, "took hold of a ladder", ladder::takes_hold).cued(Cue::SPECIAL).needing(Needs::LADDER),
        Row::new(S::LEDGE_HANG, S::LEDGE_CLIMB, "climbed the ledge", ledge::climbs).needing(Needs::LEDGE_CLIMB),
        Row::new(S::LEDGE_HANG, S::WALL_CLIMB, "climbed down", ledge::climbs_down).needing(Needs::WALL_CLIMB),
        Row::new(S::LEDGE_HANG, S::FALL, "let go", ledge::lets_go).then(ledge::let_go),
        Row::new(holding, S::LEDGE_CLIMB, "reached the top", ledge::tops_out).needing(Needs::LEDGE_CLIMB),
        Row::new(free | wall, S::WALL_CLIMB, "climbing", wall::climbs).cued(Cue::SPECIAL).needing(Needs::WALL_CLIMB),
        Row::new(free | wall | S::ROLL, S::WALL_GRAB, "grab held", wall::grabs).cued(Cue::SPECIAL).needing(Needs::WALL_GRAB),
        Row::new(free | wall | S::ROLL | S::SWIM, S::SWIM, "in water", swim::swims).cued(Cue::SPECIAL).needing(Needs::SWIM),
        Row::new(free | wall | S::ROLL, S::LEDGE_HANG, "caught a ledge", ledge::catches).cued(Cue::AIR).needing(Needs::LEDGE_HANG),
        Row::new(free | wall | S::ROLL, S::WALL_SLIDE, "pressing into a wall", wall::slides).cued(Cue::AIR).needing(Needs::WALL_SLIDE),
        Row::new(free | wall | S::ROLL, S::GLIDE, "glide held", air::glides).cued(Cue::SPECIAL).needing(Needs::GLIDE),

        // In the air.
        Row::new(air | S::WALL_SLIDE, S::LAND, "landed", grounded).cued(Cue::GROUND),
        Row::new(jumping, S::RISE, "the jump is spent", move |cx| rising(cx) && jump::is_spent(cx)),
        Row::new(jumping, S::FALL, "past the top", jump::is_spent),
        Row::new(adrift, S::RISE, "going up", rising).cued(Cue::AIR),
        Row::new(adrift, S::FALL, "nothing to stand on", airborne).cued(Cue::AIR),

        // On the ground.
        Row::new(S::SPIN_DASH, S::ROLL, "down let go", roll::is_released).then(roll::launch),
        Row::new(S::RUN | S::SPRINT | S::LAND | S::IDLE | finished, S::ROLL, "down held at speed", roll::starts).cued(Cue::SPECIAL).needing(Needs::ROLL),
        Row::new(standing, S::CROUCH_MOVE, "crawling", ground::crawls).cued(Cue::SPECIAL),
        Row::new(standing, S::CROUCH_IDLE, "crouching", ground::crouches).cued(Cue::SPECIAL),
        Row::new(standing, S::PUSH, "walking into a crate", ground::pushes).needing(Needs::PUSH),
        Row::new(standing, S::SPRINT, "sprint held", ground::sprints).cued(Cue::SPECIAL).needing(Needs::SPRINT),
        Row::new(standing, S::RUN, "moving", ground::moves),
        Row::new(standing, S::IDLE, "at rest", ground::rests),

        // What the move itself led to.
        Row::new(air | S::WALL_SLIDE, S::LAND, "landed", grounded).cued(Cue::GROUND).after_move(),
        Row::new(ground | finished, S::RISE, "left the ground", rising).cued(Cue::AIR).after_move(),
        Row::new(ground | finished, S::FALL, "left the ground", airborne).cued(Cue::AIR).after_move(),
        Row::new(S::DASH, S::RUN, "launched along the ground", |cx| cx.was_launched()).after_move(),
        Row::new(S::RUN, S::IDLE, "stopped", |cx| !ground::moves(cx)).after_move(),
    ]
}
