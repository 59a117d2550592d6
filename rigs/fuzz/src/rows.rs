//! Reads animation rows, writes them back and plays them.

use surefoot::animation::{Animator, Playing};
use surefoot::{Buttons, Controller, Tuning, World};
use surefoot_files::clips::Clips;
use surefoot_files::rows::{Animated, Rows};
use surefoot_files::{Files, Memory, Result};

thread_local! {
    static SCENE: (World, Controller) = (
        World::from_ascii(".@..\n####", 16.0).unwrap(),
        Controller::new(&Tuning::agile(), 20).unwrap(),
    );
}

pub fn read_and_play(files: &dyn Files, path: &str) -> Result<()> {
    let rows = Rows::load(files, path)?;
    let written = Memory::new().with("again", Rows::from(rows.rows().to_vec()).to_toml().unwrap());
    assert_eq!(Rows::load(&written, "again").unwrap().rows(), rows.rows());

    SCENE.with(|(world, controller)| {
        let sprite = Clips::load(files, "clips.json")
            .and_then(|clips| Animated::new(clips, Some(&rows), controller));
        let names = rows.rows().iter().flat_map(|row| row.left.iter().chain([&row.clip]));
        let mut animator = Animator::new(names.map(|name| (name, 0.1)));
        for row in rows.rows() {
            animator.add_row(controller, row.clone()).ok();
        }
        let (mut hero, mut playing) =
            (controller.spawn(world, world.spawn_point()).unwrap(), Playing::default());
        for input in [Buttons::LEFT, Buttons::RIGHT, Buttons::JUMP, Buttons::empty()] {
            controller.step(world, &mut hero, input);
            animator.update(&mut playing, controller, &hero, input);
            assert!((0.0..=0.1).contains(&playing.seconds()) && playing.rate().is_finite());
        }
        let sprite = sprite?;
        sprite.animator().update(&mut playing, controller, &hero, Buttons::LEFT);
        sprite.frame(&playing);
        Ok(())
    })
}
