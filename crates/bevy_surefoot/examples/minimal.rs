//! A character in a level drawn as text. Arrows or WASD move, space jumps and X dashes.

use bevy::prelude::*;
use bevy_surefoot::{prelude::*, surefoot};

const LEVEL: &str = r"
    #........................#
    #........................#
    #...............H####....#
    #.........===...H........#
    #...............H........#
    #..@..../##\....H..B..^^.#
    ##########################";

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, SurefootPlugin::default().with_gizmos()))
        .add_systems(Startup, setup)
        .run();
}

fn setup(mut commands: Commands, mut levels: ResMut<Assets<LevelAsset>>) -> Result {
    commands.spawn((Camera2d, Transform::from_xyz(208.0, 64.0, 0.0).with_scale(Vec3::splat(0.35))));
    commands.spawn(LevelRoot::new(levels.add(surefoot::World::from_ascii(LEVEL, 16.0)?)));
    commands
        .spawn((Platformer::default().at_spawn_point().respawning(), PlayerControls::default()));
    Ok(())
}
