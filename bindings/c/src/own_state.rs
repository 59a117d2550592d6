//! A game's own states, as callbacks.

use std::cell::Cell;
use std::ffi::{c_char, c_void};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use surefoot_game::{Buttons, OwnState, Point, Step};

use crate::files::SfFiles;
use crate::geometry::{SfPoint, finite_point};
use crate::handles::with;
use crate::pointers::{self, Given, given_array, optional_text, out, sized_out, slice, text};
use crate::session::SfGame;
use crate::status::{Outcome, SfStatus, fail, finite, guard};
use crate::tuning::{self, SfTuningOptions};

/// A handle: a character in the middle of a tick. It lasts until its callback returns, and is not freed.
pub struct SfStep {
    _opaque: (),
}

/// A state of your own, such as a jetpack. The callbacks run inside a tick, on its thread, so the game's handle
/// is busy. Any may be null. None may throw or `longjmp`. Keep what changes in the step's memory, which snapshots hold.
#[repr(C)]
pub struct SfState {
    /// Its name in events, movement sets and animation rows.
    pub name: *const c_char,
    /// The states that lead to it, between spaces: their names, or `ground`, `air`, `wall` or `any`. Null is `any`.
    pub leads_from: *const c_char,
    /// The ability that it needs, or null.
    pub needs: *const c_char,
    /// Passed to each callback. It must last as long as the tuning.
    pub user: *mut c_void,
    /// Whether to enter it now. It is asked before the built-in transitions are, and can change nothing.
    pub should_enter: Option<unsafe extern "C" fn(step: *mut SfStep, user: *mut c_void) -> bool>,
    /// Runs once, when it is entered.
    pub enter: Option<unsafe extern "C" fn(step: *mut SfStep, user: *mut c_void)>,
    /// Runs each tick, and sets the velocity.
    pub update: Option<unsafe extern "C" fn(step: *mut SfStep, user: *mut c_void)>,
    /// Runs once, when it is left.
    pub exit: Option<unsafe extern "C" fn(step: *mut SfStep, user: *mut c_void)>,
}

unsafe impl Given for SfState {
    const NAME: &str = "SfState";
}

/// What a state sees. Vectors are in the character's own frame: y is down along its gravity, and speeds are
/// relative to what it stands on.
#[repr(C)]
pub struct SfStepInfo {
    /// The length of a tick, in seconds.
    pub delta: f64,
    /// How long the state has run before this tick.
    pub state_time: f64,
    /// The middle of the feet, in the level.
    pub position: SfPoint,
    /// In px/s.
    pub velocity: SfPoint,
    /// The direction held, each axis from -1 to 1.
    pub direction: SfPoint,
    /// The numbers that all of this character's own states share.
    pub memory: [f64; 4],
    /// The `SfButton`s that are held.
    pub held: u32,
    /// Those of them that were not held a tick ago.
    pub pressed: u32,
    /// 1 if it faces right, -1 if left.
    pub facing: i32,
    /// Whether it stands on something.
    pub is_grounded: bool,
    /// Whether a wall stopped its latest move.
    pub is_at_wall: bool,
    /// Whether the middle of the body is in water.
    pub is_in_water: bool,
    /// Zero.
    pub reserved: u8,
}

struct Foreign {
    name: String,
    leads_from: Vec<String>,
    needs: Option<String>,
    /// Its strings are not read again.
    callbacks: SfState,
}

// SAFETY: `user` is only handed back, on whichever thread the caller ticks the game.
unsafe impl Send for Foreign {}
unsafe impl Sync for Foreign {}

thread_local! {
    /// The handle and the address of the step whose callback is running.
    static CURRENT: Cell<Option<(usize, *mut c_void)>> = const { Cell::new(None) };
}

impl Foreign {
    unsafe fn read(callbacks: SfState) -> Outcome<Arc<dyn OwnState>> {
        let leads_from = optional_text("list of states", callbacks.leads_from)?.unwrap_or("any");
        Ok(Arc::new(Self {
            name: text("state's name", callbacks.name)?.to_owned(),
            leads_from: leads_from.split_whitespace().map(Into::into).collect(),
            needs: optional_text("ability", callbacks.needs)?.map(Into::into),
            callbacks,
        }))
    }

    fn call<T: Default>(
        &self,
        callback: Option<unsafe extern "C" fn(*mut SfStep, *mut c_void) -> T>,
        step: &mut Step,
    ) -> T {
        // Each is new, so a kept one is found out. None is odd, as the table's handles are.
        static NEXT: AtomicUsize = AtomicUsize::new(2);
        let Some(callback) = callback else { return T::default() };
        let handle = NEXT.fetch_add(4, Relaxed);
        // A callback may tick another game.
        let outer = CURRENT.replace(Some((handle, std::ptr::from_mut(step).cast())));
        // SAFETY: the caller gave this function for this use.
        let result =
            unsafe { callback(std::ptr::without_provenance_mut(handle), self.callbacks.user) };
        CURRENT.set(outer);
        result
    }
}

impl OwnState for Foreign {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn leads_from(&self) -> Vec<String> {
        self.leads_from.clone()
    }

    fn needs(&self) -> Option<String> {
        self.needs.clone()
    }

    fn should_enter(&self, step: &mut Step) -> bool {
        self.call(self.callbacks.should_enter, step)
    }

    fn enter(&self, step: &mut Step) {
        self.call(self.callbacks.enter, step);
    }

    fn update(&self, step: &mut Step) {
        self.call(self.callbacks.update, step);
    }

    fn exit(&self, step: &mut Step) {
        self.call(self.callbacks.exit, step);
    }
}

fn with_step(step: *mut SfStep, body: impl FnOnce(&mut Step) -> Outcome) -> SfStatus {
    guard(|| match CURRENT.get() {
        // SAFETY: `Foreign::call` holds the only other reference, and is waiting further up this thread.
        Some((handle, current)) if handle == step.addr() => body(unsafe { &mut *current.cast() }),
        _ if step.is_null() => fail!(Null, "the SfStep is null"),
        _ => fail!(BadHandle, "an SfStep lasts only for its callback, on that thread"),
    })
}

/// `sf_tuning_load` with states of your own. Where several could be entered, the first is. Navigation and checks
/// do not use them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_tuning_load_with_states(
    game: *mut SfGame,
    files: *mut SfFiles,
    options: *const SfTuningOptions,
    size: usize,
    states: *const SfState,
    state_size: usize,
    state_count: usize,
    tuning: *mut u32,
) -> SfStatus {
    with(game, |it| {
        let states = given_array(states, state_size, state_count)?.into_iter();
        let states = states.map(|state| Foreign::read(state)).collect::<Outcome<_>>()?;
        out(tuning)?.set(tuning::load(it, files, pointers::options(options, size)?, states)?)
    })
}

/// Describes the character.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_step_info(
    step: *mut SfStep,
    info: *mut SfStepInfo,
    size: usize,
) -> SfStatus {
    with_step(step, |it| {
        let those = |test: &dyn Fn(Buttons) -> bool| {
            Buttons::all().iter().filter(|&one| test(one)).map(|one| one.bits()).sum()
        };
        sized_out(info, size)?.set(SfStepInfo {
            delta: it.delta(),
            state_time: it.state_time(),
            position: it.position().into(),
            velocity: it.velocity().into(),
            direction: it.direction().into(),
            memory: it.memory(),
            held: those(&|button| it.is_held(button)),
            pressed: those(&|button| it.is_pressed(button)),
            facing: it.facing() as i32,
            is_grounded: it.is_grounded(),
            is_at_wall: it.is_at_wall(),
            is_in_water: it.is_in_water(),
            reserved: 0,
        })
    })
}

/// How far the body could move along `x` and `y` before it meets a solid, or -1 if it meets none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_step_sweep(
    step: *mut SfStep,
    x: f64,
    y: f64,
    distance: *mut f64,
) -> SfStatus {
    with_step(step, |it| {
        out(distance)?.set(it.sweep(finite_point("the motion", x, y)?).unwrap_or(-1.0))
    })
}

/// Sets the memory from an array of four numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_step_set_memory(step: *mut SfStep, memory: *const f64) -> SfStatus {
    with_step(step, |it| Ok(it.set_memory(slice("memory", memory.cast(), 1)?[0])?))
}

/// Sets the velocity for this tick's move.
#[unsafe(no_mangle)]
pub extern "C" fn sf_step_set_velocity(step: *mut SfStep, x: f64, y: f64) -> SfStatus {
    with_step(step, |it| Ok(it.set_velocity(Point::new(x, y))?))
}

/// Runs or, in the air, steers as the built-in states do, at `factor` times the top speed.
#[unsafe(no_mangle)]
pub extern "C" fn sf_step_steer(step: *mut SfStep, factor: f64) -> SfStatus {
    with_step(step, |it| Ok(it.steer(factor)?))
}

/// Falls for a tick, as the built-in states do.
#[unsafe(no_mangle)]
pub extern "C" fn sf_step_fall(step: *mut SfStep) -> SfStatus {
    with_step(step, |it| Ok(it.fall()?))
}

/// Faces the way of `side`'s sign.
#[unsafe(no_mangle)]
pub extern "C" fn sf_step_face(step: *mut SfStep, side: f64) -> SfStatus {
    with_step(step, |it| Ok(it.face(finite("the side", side)?)?))
}

/// Ends the state. The next tick goes on to running, falling or whatever fits.
#[unsafe(no_mangle)]
pub extern "C" fn sf_step_finish(step: *mut SfStep) -> SfStatus {
    with_step(step, |it| Ok(it.finish()?))
}

/// Reports a custom event. Each different word is kept until the program ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_step_emit(step: *mut SfStep, word: *const c_char) -> SfStatus {
    with_step(step, |it| Ok(it.emit(text("word", word)?)?))
}
