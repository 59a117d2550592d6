//! A ground pound and a swinging rope, added from outside the crate.

use serde::Serialize;
use surefoot::machine::{Context, Machine, State, States, Transition};
use surefoot::{Buttons, Controller, Error, Event, Script, Tuning, Vec2, World, vec2};

/// What the two states remember. It is inside the character, so it is copied and hashed with it.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Extra {
    /// How many pounds have landed.
    pub pounds: u32,
    anchor: Vec2,
    length: f64,
}

const POUND: Buttons = Buttons::ACTION1;
const ROPE: Buttons = Buttons::ACTION2;

struct Pound {
    wind_up: f64,
    speed: f64,
}

impl State<Extra> for Pound {
    fn name(&self) -> &'static str {
        "pound"
    }

    fn execute(&self, cx: &mut Context<Extra>) {
        cx.set_velocity((0.0, if cx.has_lasted(self.wind_up) { -self.speed } else { 0.0 }));
        if cx.is_grounded() {
            cx.data_mut().pounds += 1;
            cx.emit(Event::Custom("pounded"));
            cx.finish();
        }
    }
}

#[derive(Clone, Copy)]
struct Rope {
    reach: f64,
    pump: f64,
}

impl Rope {
    /// Where a rope thrown up and forward would hold, in the world.
    fn anchor(&self, cx: &Context<Extra>) -> Option<Vec2> {
        let way = vec2(cx.facing(), 1.0).normalize_or_zero();
        Some(cx.ray(way * self.reach)?.contact.point)
    }
}

impl State<Extra> for Rope {
    fn name(&self) -> &'static str {
        "rope"
    }

    fn enter(&self, cx: &mut Context<Extra>) {
        let centre = cx.body().centre();
        let anchor = self.anchor(cx).unwrap_or(centre);
        (cx.data_mut().anchor, cx.data_mut().length) = (anchor, (anchor - centre).length());
    }

    fn execute(&self, cx: &mut Context<Extra>) {
        let (from, dt) = (cx.to_local(cx.body().centre() - cx.data().anchor), cx.dt());
        let pull = vec2(cx.steering() * self.pump, -cx.gravity());
        let mut to = from + (cx.velocity() + pull * dt) * dt;
        if to.length() > cx.data().length {
            to = to.normalize_or_zero() * cx.data().length;
        }
        cx.set_velocity((to - from) / dt);
        if !cx.held(ROPE) || cx.is_grounded() {
            cx.finish();
        }
    }
}

/// The built-in moves and the two new ones.
pub fn controller() -> Result<Controller<Extra>, Error> {
    let (mut machine, keys) = (Machine::new(), Rope { reach: 160.0, pump: 200.0 });
    let pound = machine.add_state(Pound { wind_up: 0.15, speed: 700.0 })?;
    let rope = machine.add_state(keys)?;
    machine.add_transition(Transition::new(States::AIR | rope, pound, "pound pressed", |cx| {
        cx.pressed(POUND)
    }));
    machine.add_transition(Transition::new(States::AIR, rope, "the rope caught", move |cx| {
        cx.pressed(ROPE) && keys.anchor(cx).is_some()
    }));
    Controller::with_machine(&Tuning::agile(), 60, machine)
}

/// A pit that is too wide to jump.
pub fn level() -> Result<World, Error> {
    let sky = "\n.".repeat(7);
    World::from_ascii(&format!("##################{sky}\n.@\n###........#######"), 16.0)
}

/// Runs, jumps, swings over the pit and pounds the far side.
pub const SCRIPT: &str = "12 right; 18 right jump; 52 right action2; 2 right; 40 action1";

fn main() -> Result<(), Error> {
    let (controller, mut world) = (controller()?, level()?);
    let mut hero = controller.spawn(&world, world.spawn_point())?;
    for input in SCRIPT.parse::<Script>()?.inputs() {
        for event in controller.tick(&mut world, &mut hero, input).events() {
            if let Event::StateChanged(change) = event {
                println!("{change}");
            }
        }
    }
    println!("pounds: {}, hash: {:016x}", hero.data.pounds, world.hash([&hero]));
    Ok(())
}
