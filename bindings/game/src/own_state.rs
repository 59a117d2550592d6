//! A game's own states, written in another language.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use surefoot::machine::{Context, Machine, State, States, Transition};
use surefoot::{Abilities, Buttons, Vec2, World};
use surefoot_files::{Point, Result};

use crate::actor::Data;
use crate::names;

/// One thing that a character can be doing. Whatever changes belongs in [`Step::memory`], which
/// snapshots hold.
pub trait OwnState: Send + Sync + 'static {
    /// Its name in events, movement sets and animation rows.
    fn name(&self) -> String;
    /// The states that lead to it: their names, or `ground`, `air`, `wall` or `any`.
    fn leads_from(&self) -> Vec<String>;
    /// The ability that it needs, if any.
    fn needs(&self) -> Option<String>;
    /// Whether to enter it now. It is asked before the built-in transitions are.
    fn should_enter(&self, step: &mut Step<'_, '_>) -> bool;
    /// Runs once, when it is entered.
    fn enter(&self, step: &mut Step<'_, '_>);
    /// Runs each tick, and sets the velocity.
    fn update(&self, step: &mut Step<'_, '_>);
    /// Runs once, when it is left.
    fn exit(&self, step: &mut Step<'_, '_>);
}

/// A character in the middle of a tick. Vectors are in its own frame: y is down along its gravity,
/// and speeds are relative to what it stands on.
pub struct Step<'s, 'c>(Access<'s, 'c>);

enum Access<'s, 'c> {
    Reading(&'s Context<'c, Data>),
    Writing(&'s mut Context<'c, Data>),
}

impl<'c> Step<'_, 'c> {
    fn read(&self) -> &Context<'c, Data> {
        match &self.0 {
            Access::Reading(cx) => cx,
            Access::Writing(cx) => cx,
        }
    }

    fn write(&mut self, change: impl FnOnce(&mut Context<'c, Data>)) -> Result<()> {
        let Access::Writing(cx) = &mut self.0 else {
            return Err(surefoot_files::Error::new("a condition cannot change the character")
                .with_fix("do that when the state is entered"));
        };
        change(cx);
        Ok(())
    }

    /// The length of a tick, in seconds.
    pub fn delta(&self) -> f64 {
        self.read().dt()
    }

    /// How long the state has run before this tick, in seconds.
    pub fn state_time(&self) -> f64 {
        f64::from(self.read().state_ticks()) * self.delta()
    }

    /// The middle of the feet, in the level.
    pub fn position(&self) -> Point {
        Point::from_world(self.read().body().feet)
    }

    /// In px/s.
    pub fn velocity(&self) -> Point {
        Point::from_world(self.read().velocity())
    }

    /// The direction held, each axis from -1 to 1.
    pub fn direction(&self) -> Point {
        Point::from_world(self.read().direction())
    }

    /// 1 if it faces right, -1 if left.
    pub fn facing(&self) -> f64 {
        self.read().facing()
    }

    /// Whether all of these are held.
    pub fn is_held(&self, buttons: Buttons) -> bool {
        self.read().held(buttons)
    }

    /// Whether any of these is held, and was not a tick ago.
    pub fn is_pressed(&self, buttons: Buttons) -> bool {
        self.read().pressed(buttons)
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.read().is_grounded()
    }

    /// Whether a wall stopped its latest move.
    pub fn is_at_wall(&self) -> bool {
        self.read().is_at_wall()
    }

    /// Whether the middle of the body is in water.
    pub fn is_in_water(&self) -> bool {
        self.read().is_in_water()
    }

    /// How far the body could move along `motion` before it meets a solid, if it meets one.
    pub fn sweep(&self, motion: Point) -> Option<f64> {
        Some(self.read().sweep(motion.to_world())?.distance)
    }

    /// The numbers that all of this character's own states share.
    pub fn memory(&self) -> [f64; 4] {
        self.read().data().memory
    }

    /// Changes them.
    ///
    /// # Errors
    ///
    /// In a condition, as do all the methods below. Also if a number is not finite.
    pub fn set_memory(&mut self, memory: [f64; 4]) -> Result<()> {
        check_finite("the memory", &memory)?;
        self.write(|cx| cx.data_mut().memory = memory)
    }

    /// Sets the velocity for this tick's move.
    pub fn set_velocity(&mut self, velocity: Point) -> Result<()> {
        check_finite("the velocity", &[velocity.x, velocity.y])?;
        self.write(|cx| cx.set_velocity(Vec2::new(velocity.x, 0.0 - velocity.y)))
    }

    /// Runs or, in the air, steers as the built-in states do, at `factor` times the top speed.
    pub fn steer(&mut self, factor: f64) -> Result<()> {
        check_finite("the factor", &[factor])?;
        self.write(|cx| match cx.is_grounded() {
            true => cx.run(cx.running_speed() * factor),
            false => cx.steer(factor),
        })
    }

    /// Falls for a tick, as the built-in states do.
    pub fn fall(&mut self) -> Result<()> {
        self.write(Context::fall)
    }

    /// Faces the way of `side`'s sign.
    pub fn face(&mut self, side: f64) -> Result<()> {
        self.write(|cx| cx.face(side))
    }

    /// Ends the state. The next tick goes on to running, falling or whatever fits.
    pub fn finish(&mut self) -> Result<()> {
        self.write(Context::finish)
    }

    /// Reports a [custom event](crate::EventKind::Custom). Each different word is kept for ever.
    pub fn emit(&mut self, word: &str) -> Result<()> {
        self.write(|cx| cx.emit(surefoot::Event::Custom(interned(word))))
    }
}

fn check_finite(what: &str, numbers: &[f64]) -> Result<()> {
    match numbers.iter().find(|it| !it.is_finite()) {
        Some(bad) => Err(surefoot_files::Error::new(format!("{what} must be finite, not {bad}"))),
        None => Ok(()),
    }
}

/// The core's names are static, so that an event is a plain value.
fn interned(word: &str) -> &'static str {
    static WORDS: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut words = WORDS.lock().unwrap_or_else(PoisonError::into_inner);
    words.get(word).copied().unwrap_or_else(|| {
        let word = &*word.to_owned().leak();
        words.insert(word);
        word
    })
}

struct Foreign(&'static str, Arc<dyn OwnState>);

impl State<Data> for Foreign {
    fn name(&self) -> &'static str {
        self.0
    }

    fn enter(&self, cx: &mut Context<Data>) {
        self.1.enter(&mut Step(Access::Writing(cx)));
    }

    fn execute(&self, cx: &mut Context<Data>) {
        self.1.update(&mut Step(Access::Writing(cx)));
    }

    fn exit(&self, cx: &mut Context<Data>) {
        self.1.exit(&mut Step(Access::Writing(cx)));
    }
}

/// The built-in states and these. Where several could be entered, the first is.
pub(crate) fn machine(own: &[Arc<dyn OwnState>], world: &World) -> Result<Machine<Data>> {
    let mut machine = Machine::new();
    let added = own.iter().map(|it| machine.add_state(Foreign(interned(&it.name()), it.clone())));
    let added: Vec<_> = added.collect::<Result<_, _>>()?;
    for (state, id) in own.iter().zip(added).rev() {
        let mut from = States::from(id);
        for name in state.leads_from() {
            from = from
                | match name.as_str() {
                    "any" => States::ANY,
                    "ground" => States::GROUND,
                    "air" => States::AIR,
                    "wall" => States::WALL,
                    name => machine.find(name)?.into(),
                };
        }
        let needs =
            state.needs().map_or(Ok(Abilities::empty()), |it| names::ability(world, &it))?;
        let state = state.clone();
        let when = move |cx: &Context<Data>| state.should_enter(&mut Step(Access::Reading(cx)));
        // A row from a state to itself would hold it there once it has finished.
        let row = Transition::new(from - id - States::FINISHED, id, "the game's condition", when);
        machine.add_transition(row.needing(needs));
    }
    Ok(machine)
}
