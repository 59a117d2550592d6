//! A game's own states, in GDScript.

use godot::classes::INode;
use godot::prelude::*;
use scoped_tls_hkt::scoped_thread_local;
use surefoot_game::{Buttons, OwnState, Result, Step};

use crate::convert::{point, reported, texts, vector};

/// A state of the game's own, such as a jetpack or a ground pound. Make it a child of a character,
/// and give it a script.
///
/// Its name is the node's in snake case, and a clip of that name plays in it. Inside the four
/// callbacks, read and move the character through this node's methods and `velocity`. Vectors are in
/// the character's own frame, with y down along its gravity. The level checker and navigation do not
/// use it.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct SurefootState {
    base: Base<Node>,
    /// The states that it can be entered from: their names, or `ground`, `air`, `wall` or `any`.
    #[export]
    #[init(val = texts(["ground", "air"]))]
    leads_from: PackedStringArray,
    /// The ability that it needs, if any. Name the game's own in the project setting
    /// `surefoot/abilities/own_abilities`.
    #[export]
    needs_ability: GString,
    /// The velocity for this tick's move, relative to what the character stands on.
    #[var(get, set)]
    velocity: PhantomVar<Vector2>,
}

#[godot_api]
impl INode for SurefootState {}

#[godot_api]
impl SurefootState {
    /// Return whether to enter the state now. It is asked before the built-in transitions are, and
    /// cannot change the character.
    #[func(virtual, gd_self)]
    fn should_enter(_this: Gd<Self>) -> bool {
        false
    }

    /// Called once, when the state is entered.
    #[func(virtual, gd_self)]
    fn enter(_this: Gd<Self>) {}

    /// Called in each tick of the state. Set `velocity`, and call `finish` when it is over.
    #[func(virtual, gd_self)]
    fn update(_this: Gd<Self>, _delta: f64) {}

    /// Called once, when the state is left.
    #[func(virtual, gd_self)]
    fn exit(_this: Gd<Self>) {}

    #[func]
    fn get_velocity(&self) -> Vector2 {
        read(|step| vector(step.velocity()))
    }

    #[func]
    fn set_velocity(&mut self, velocity: Vector2) {
        write(|step| step.set_velocity(point(velocity)));
    }

    /// The middle of the character's feet, in global coordinates.
    #[func]
    fn get_feet(&self) -> Vector2 {
        read(|step| vector(step.position()))
    }

    /// The direction that is held, each axis from -1 to 1.
    #[func]
    fn get_direction(&self) -> Vector2 {
        read(|step| vector(step.direction()))
    }

    /// 1 if the character faces right, and -1 if left.
    #[func]
    fn get_facing(&self) -> f64 {
        read(|step| step.facing())
    }

    /// The seconds for which the state has run before this tick.
    #[func]
    fn get_time(&self) -> f64 {
        read(|step| step.state_time())
    }

    /// Whether all of these buttons are held, such as `SurefootCharacter2D.ACTION1`.
    #[func]
    fn is_held(&self, buttons: u32) -> bool {
        read(|step| step.is_held(Buttons::from_bits_truncate(buttons)))
    }

    /// Whether any of these buttons is held, and was not a tick ago.
    #[func]
    fn is_pressed(&self, buttons: u32) -> bool {
        read(|step| step.is_pressed(Buttons::from_bits_truncate(buttons)))
    }

    /// Whether the character stands on something.
    #[func]
    fn is_on_floor(&self) -> bool {
        read(|step| step.is_grounded())
    }

    /// Whether a wall stopped its latest move.
    #[func]
    fn is_on_wall(&self) -> bool {
        read(|step| step.is_at_wall())
    }

    /// Whether the middle of its body is in water.
    #[func]
    fn is_in_water(&self) -> bool {
        read(|step| step.is_in_water())
    }

    /// How far the body could move along `motion` before it meets a solid, or `INF`.
    #[func]
    fn sweep(&self, motion: Vector2) -> f64 {
        read(|step| step.sweep(point(motion)).unwrap_or(f64::INFINITY))
    }

    /// One of four numbers, 0 to 3, that the character's own states share. Snapshots and saves hold
    /// them, and do not hold a script's variables.
    #[func]
    fn get_memory(&self, index: i64) -> f64 {
        reported(slot(index)).map_or(0.0, |slot| read(|step| step.memory()[slot]))
    }

    /// Sets one of those numbers.
    #[func]
    fn set_memory(&self, index: i64, value: f64) {
        write(|step| {
            let mut memory = step.memory();
            memory[slot(index)?] = value;
            step.set_memory(memory)
        });
    }

    /// Runs or, in the air, steers as the built-in states do, at `factor` times the top speed.
    #[func]
    fn steer(&self, #[opt(default = 1.0)] factor: f64) {
        write(|step| step.steer(factor));
    }

    /// Falls for a tick, as the built-in states do.
    #[func]
    fn fall(&self) {
        write(|step| step.fall());
    }

    /// Faces the way of `side`'s sign.
    #[func]
    fn face(&self, side: f64) {
        write(|step| step.face(side));
    }

    /// Ends the state. The next tick goes on to running, falling or whatever fits.
    #[func]
    fn finish(&self) {
        write(|step| step.finish());
    }

    /// Has the character send `state_event` with this word once the tick is over. Do there whatever
    /// touches the rest of the game.
    #[func]
    fn emit_event(&self, word: GString) {
        write(|step| step.emit(&word.to_string()));
    }
}

fn slot(index: i64) -> Result<usize> {
    let slot = usize::try_from(index).ok().filter(|&slot| slot < 4);
    slot.ok_or_else(|| {
        surefoot_game::Error::new(format!("the memory has places 0 to 3, not {index}"))
    })
}

/// Hides a step's lifetimes, so that it can wait in a thread's variable while a script runs.
trait Lent {
    fn lend(&mut self, to: &mut dyn FnMut(&mut Step));
}

impl Lent for Step<'_, '_> {
    fn lend(&mut self, to: &mut dyn FnMut(&mut Step)) {
        to(self);
    }
}

scoped_thread_local!(static mut STEP: for<'a> &'a mut (dyn Lent + 'a));

fn read<T: Default>(mut ask: impl FnMut(&mut Step) -> T) -> T {
    let mut answer = T::default();
    if STEP.is_set() {
        STEP.with(|step| step.lend(&mut |step| answer = ask(step)));
    } else if !godot::init::is_editor_hint() {
        godot_error!(
            "Surefoot: a state can do this only in _should_enter, _enter, _update or _exit"
        );
    }
    answer
}

fn write(mut change: impl FnMut(&mut Step) -> Result<()>) {
    read(|step| reported(change(step)));
}

/// A state's node, for the facade.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Scripted {
    node: InstanceId,
    name: String,
    leads_from: Vec<String>,
    needs: String,
}

impl Scripted {
    pub fn children_of(character: &Gd<Node2D>) -> Vec<Self> {
        let children = character.get_children();
        let states = children.iter_shared().filter_map(|it| it.try_cast::<SurefootState>().ok());
        // By name, as the editor holds only a placeholder for a class that does not run there.
        let read = |node: Gd<SurefootState>| {
            let from: PackedStringArray = node.get("leads_from").try_to().unwrap_or_default();
            Self {
                node: node.instance_id(),
                name: node.get_name().to_snake_case().to_string(),
                leads_from: from.as_slice().iter().map(GString::to_string).collect(),
                needs: node.get("needs_ability").to_string(),
            }
        };
        states.map(read).collect()
    }

    /// Gives `None` if the node has been freed.
    fn call<T>(&self, step: &mut Step, method: impl FnOnce(Gd<SurefootState>) -> T) -> Option<T> {
        let node = Gd::try_from_instance_id(self.node).ok()?;
        Some(STEP.set(step, || method(node)))
    }
}

impl OwnState for Scripted {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn leads_from(&self) -> Vec<String> {
        self.leads_from.clone()
    }

    fn needs(&self) -> Option<String> {
        (!self.needs.is_empty()).then(|| self.needs.clone())
    }

    fn should_enter(&self, step: &mut Step) -> bool {
        // By a plain call, as a script that fails or gives no bool must only count as a no.
        let ask = |mut node: Gd<SurefootState>| {
            node.has_method("_should_enter") && node.call("_should_enter", &[]).booleanize()
        };
        self.call(step, ask).unwrap_or(false)
    }

    fn enter(&self, step: &mut Step) {
        self.call(step, SurefootState::enter);
    }

    fn update(&self, step: &mut Step) {
        let delta = step.delta();
        if self.call(step, |node| SurefootState::update(node, delta)).is_none() {
            reported(step.finish());
        }
    }

    fn exit(&self, step: &mut Step) {
        self.call(step, SurefootState::exit);
    }
}
