//! A busy tick asks for no memory.

use surefoot::animation::{Animator, Playing, rows_from_names};
use surefoot::{Abilities, FixedStep, Object};

use crate::game::*;

#[test]
fn a_tick_with_a_solid_enemy_and_a_sprite_does_not_allocate() {
    let Game { mut world, controller, mut hero } = Game::plain([]);
    let mut golem = controller.spawn(&world, (20.0, 0.0)).unwrap();
    controller.make_solid(&mut world, &mut golem, Object::solid).unwrap();
    hero.unlock(Abilities::PUSH);
    let clips = ["idle", "run", "push", "jump"];
    let mut animator = Animator::new(clips.map(|name| (name, 0.3)));
    for row in rows_from_names(clips) {
        animator.add_row(&controller, row).unwrap();
    }
    let (mut clock, mut playing, mut touches) =
        (FixedStep::new(60).unwrap(), Playing::default(), 0);

    let used = allocation_counter::measure(|| {
        for frame in 0..90 {
            clock.begin_frame(0.02, if frame < 40 { RIGHT } else { RIGHT | JUMP });
            while let Some(input) = clock.next_tick() {
                controller.advance(&mut world);
                controller.step_solid(&mut world, &mut golem, NOTHING);
                controller.step_solid(&mut world, &mut hero, input);
                animator.update(&mut playing, &controller, &hero, input);
                controller.ahead(&world, &golem, 8.0);
                touches += controller.swept(&hero).meets(controller.swept(&golem)).iter().count();
            }
            controller.pixel_position(&world, &hero, clock.alpha());
        }
    });
    assert_eq!(used.count_total, 0);
    assert!(touches > 0 && golem.position().x > 40.0);
}
