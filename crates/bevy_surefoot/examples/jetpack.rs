//! A state of the game's own, in a world made only of entities.
//!
//! Arrows or WASD move, space jumps, and F lights the jetpack, which the ground refuels. Its values
//! are in `assets/jetpack.toml`.

use bevy::color::palettes::tailwind;
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_surefoot::prelude::*;
use bevy_surefoot::surefoot::machine::{Context, Machine, State, States, Transition};
use bevy_surefoot::surefoot_files::tuning::Loaded;

const THRUST: Buttons = Buttons::ACTION1;

/// What changes about a character's jetpack.
#[derive(Clone, Copy, Default)]
struct Tank {
    /// In seconds.
    burnt: f64,
}

/// The state, with its values from the tuning's `[game]` table.
#[derive(Clone, Copy, serde::Deserialize)]
struct Jetpack {
    speed: f64,
    fuel: f64,
}

impl State<Tank> for Jetpack {
    fn name(&self) -> &'static str {
        "jetpack"
    }

    fn execute(&self, cx: &mut Context<Tank>) {
        cx.data_mut().burnt += cx.dt();
        cx.set_velocity((cx.velocity().x, self.speed));
        cx.steer(1.0);
        if !cx.held(THRUST) || cx.data().burnt >= self.fuel {
            cx.finish();
        }
    }
}

fn states(tuning: &Loaded) -> Result<Machine<Tank>> {
    let jetpack: Jetpack = tuning.game.parse()?;
    let mut machine = Machine::new();
    let state = machine.add_state(jetpack)?;
    let is_lit = move |cx: &Context<Tank>| cx.pressed(THRUST) && cx.data().burnt < jetpack.fuel;
    machine.add_transition(Transition::new(States::GROUND | States::AIR, state, "lit", is_lit));
    Ok(machine)
}

#[derive(Component)]
struct Seesaw;

#[derive(Component)]
struct Flame;

fn main() {
    App::new()
        .add_plugins(DefaultPlugins.set(ImagePlugin::default_nearest()))
        .add_plugins(SurefootPlugin::with_states(states))
        .insert_resource(ClearColor(tailwind::SLATE_900.into()))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, rock.before(SurefootSystems::Sync))
        .add_systems(FixedUpdate, refuel.after(SurefootSystems::Step))
        .add_systems(Update, show_flame)
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands
        .spawn((Camera2d, Transform::from_xyz(0.0, 100.0, 0.0).with_scale(Vec3::splat(1.0 / 3.0))));

    let block = |role, [x, y, width, height]: [f32; 4], motion, colour: Srgba| {
        let size = Vec2::new(width, height);
        let collider = Collider::rect(role, size).with_motion(motion);
        (collider, Sprite::from_color(colour, size), Transform::from_xyz(x, y, -1.0))
    };
    let still = Motion::default;
    for area in
        [[0.0, -10.0, 440.0, 20.0], [-214.0, 500.0, 16.0, 1000.0], [214.0, 500.0, 16.0, 1000.0]]
    {
        commands.spawn(block(Role::Solid, area, still(), tailwind::SLATE_600));
    }
    let lift = Motion::path([(0.0, 120.0)], 2.5).eased().pausing(0.5);
    commands.spawn(block(Role::OneWay, [-170.0, 20.0, 48.0, 6.0], lift, tailwind::SKY_400));
    let wheel = still().spinning(30.0);
    commands.spawn(block(Role::Solid, [120.0, 130.0, 90.0, 10.0], wheel, tailwind::VIOLET_400));
    commands.spawn((
        Seesaw,
        block(Role::Solid, [0.0, 40.0, 120.0, 8.0], still(), tailwind::EMERALD_400),
    ));
    commands.spawn(block(Role::Crate, [-20.0, 8.0, 16.0, 16.0], still(), tailwind::AMBER_600));
    commands.spawn(block(Role::Hazard, [130.0, 3.0, 80.0, 6.0], still(), tailwind::RED_500));

    commands.spawn((
        Platformer::new(assets.load("jetpack.toml")).respawning(),
        PlayerControls::default()
            .with_key(KeyCode::KeyF, THRUST)
            .with_gamepad_button(GamepadButton::East, THRUST),
        AnimatedSprite::new(assets.load("hero.json")),
        Transform::from_xyz(-110.0, 0.0, 0.0),
        children![(
            Flame,
            Sprite::from_color(tailwind::ORANGE_400, Vec2::ZERO),
            Anchor::TOP_CENTER
        )],
    ));
}

/// A collider that the game moves carries and pushes.
fn rock(mut seesaw: Single<&mut Transform, With<Seesaw>>, time: Res<Time>) {
    seesaw.rotation = Quat::from_rotation_z(0.35 * ops::sin(time.elapsed_secs()));
}

fn refuel(mut hero: Single<&mut Character<Tank>>) {
    if hero.is_grounded() {
        hero.data.burnt = 0.0;
    }
}

fn show_flame(hero: Single<&Character<Tank>>, mut flame: Single<&mut Sprite, With<Flame>>) {
    let length = 8 + hero.state_ticks() % 6;
    let size = Vec2::new(5.0, length.into());
    flame.custom_size = Some(if hero.state_name() == "jetpack" { size } else { Vec2::ZERO });
}
