//! Hearing of changes, and holding back what would run the game's scripts.

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;

/// Changes to nodes that send signals. They wait until the simulation is free for a script to use.
pub type Effects = Vec<Box<dyn FnOnce()>>;

/// Queues something for a node, which may have been freed by then.
pub fn later<T>(effects: &mut Effects, node: InstanceId, change: impl FnOnce(Gd<T>) + 'static)
where
    T: GodotClass + Inherits<Object>,
{
    effects.push(Box::new(move || drop(Gd::try_from_instance_id(node).map(change))));
}

/// An earlier signal's handler may have freed a node among the arguments, which is then `null`.
pub fn send(
    effects: &mut Effects,
    node: InstanceId,
    signal: &'static str,
    mut arguments: Vec<Variant>,
) {
    later(effects, node, move |mut node: Gd<Object>| {
        let is_freed = |it: &Variant| it.get_type() == VariantType::OBJECT && !it.booleanize();
        arguments.iter_mut().filter(|it| is_freed(it)).for_each(|it| *it = Variant::nil());
        node.emit_signal(signal, &arguments);
    });
}

/// Connections to signals, which end when this is dropped.
#[derive(Default)]
pub struct Connections(Vec<(InstanceId, &'static str, Callable)>);

impl Connections {
    pub fn add(
        &mut self,
        mut object: Gd<Object>,
        signal: &'static str,
        hear: impl FnMut(&[&Variant]) + 'static,
    ) {
        // The editor reads a scene once for each question, and follows nothing.
        if godot::init::is_editor_hint() {
            return;
        }
        let callable = Callable::from_fn(signal, hear);
        object.connect(signal, &callable);
        self.0.push((object.instance_id(), signal, callable));
    }
}

impl Drop for Connections {
    fn drop(&mut self) {
        for (object, signal, callable) in &self.0 {
            if let Ok(mut object) = Gd::<Object>::try_from_instance_id(*object)
                && object.is_connected(*signal, callable)
            {
                object.disconnect(*signal, callable);
            }
        }
    }
}

/// Goes off when any of some signals is sent.
#[derive(Default)]
pub struct Alarm {
    has_rung: Rc<Cell<bool>>,
    connections: Connections,
}

impl Alarm {
    pub fn listen(&mut self, object: Gd<Object>, signal: &'static str) {
        let has_rung = self.has_rung.clone();
        self.connections.add(object, signal, move |_| has_rung.set(true));
    }

    pub fn has_rung(&self) -> bool {
        self.has_rung.get()
    }

    pub fn reset(&self) {
        self.has_rung.set(false);
    }
}
