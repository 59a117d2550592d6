//! The nodes that have entered and left the tree since the simulation last looked.

use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;

use crate::cast::{Puppet, Settings};
use crate::level::{Connections, Level};

/// It is apart from the simulation, as nodes also come and go while that is busy.
#[derive(Default)]
pub struct Inbox {
    level_nodes: Rc<RefCell<Vec<InstanceId>>>,
    departures: Rc<RefCell<Vec<InstanceId>>>,
    characters: RefCell<Vec<(InstanceId, Box<dyn Puppet>)>>,
    _connections: Connections,
}

impl Inbox {
    pub fn listening_to(tree: &Gd<SceneTree>) -> Self {
        let mut inbox = Self::default();
        for (signal, list) in
            [("node_added", &inbox.level_nodes), ("node_removed", &inbox.departures)]
        {
            let list = list.clone();
            inbox._connections.add(tree.clone().upcast(), signal, move |arguments| {
                let node = arguments.first().and_then(|it| it.try_to::<Gd<Node>>().ok());
                list.borrow_mut().extend(node.filter(Level::is_part).map(|it| it.instance_id()));
            });
        }
        inbox
    }

    pub fn character_entered(&self, puppet: Box<dyn Puppet>) {
        self.characters.borrow_mut().push((puppet.node().instance_id(), puppet));
    }

    pub fn character_left(&self, node: InstanceId) {
        self.departures.borrow_mut().push(node);
    }

    pub fn is_empty(&self) -> bool {
        self.level_nodes.borrow().is_empty()
            && self.departures.borrow().is_empty()
            && !self.has_characters()
    }

    pub fn has_level_nodes(&self) -> bool {
        !self.level_nodes.borrow().is_empty()
    }

    pub fn has_characters(&self) -> bool {
        !self.characters.borrow().is_empty()
    }

    pub fn waiting_settings(&self) -> Vec<Settings> {
        let characters = self.characters.borrow();
        characters
            .iter()
            .filter(|it| it.0.lookup_validity())
            .map(|it| it.1.orders().settings.get())
            .collect()
    }

    pub fn take_characters(&self) -> impl Iterator<Item = Box<dyn Puppet>> + use<> {
        self.characters.take().into_iter().filter(|it| it.0.lookup_validity()).map(|it| it.1)
    }

    pub fn take_level_nodes(&self) -> Vec<InstanceId> {
        self.level_nodes.take()
    }

    pub fn take_departures(&self) -> Vec<InstanceId> {
        self.departures.take()
    }
}
