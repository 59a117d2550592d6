//! The node that runs the simulation of one physics world.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{CanvasItem, INode, Viewport};
use godot::global::Error as Status;
use godot::prelude::*;
use surefoot_game::{Error, Result};

use crate::convert::{given, reported, status};
use crate::level::{Connections, keep_unsynced};
use crate::simulation::{Home, Inbox, Simulation, SurefootSnapshot};

/// Under this name, a `World2D` holds the id of its node.
const META: &str = "_surefoot_world";
/// After the game's own `_physics_process`, so that what a script holds or moves counts in the same tick.
const PRIORITY: i32 = 1000;

/// What a world's node shares with its characters.
pub struct Shared {
    home: Home,
    pub inbox: Inbox,
    /// It is built when it is first needed, by when the whole scene is in the tree.
    simulation: RefCell<Option<Simulation>>,
}

impl Shared {
    /// Lends the simulation, without the nodes that have gone.
    pub fn with<T>(&self, work: impl FnOnce(&mut Simulation) -> Result<T>) -> Result<T> {
        let mut slot = self.simulation.try_borrow_mut().map_err(|_| {
            Error::new("the character and its world cannot be used in the middle of a tick")
                .with_fix("in a state, use the state's own methods, or call emit_event and act on state_event")
        })?;
        let simulation = match &mut *slot {
            Some(simulation) => simulation,
            empty => empty.insert(Simulation::new(self.home, &self.inbox)?),
        };
        simulation.take_leave(&self.inbox);
        work(simulation)
    }

    /// The same, with the characters that have come.
    pub fn with_cast<T>(&self, work: impl FnOnce(&mut Simulation) -> Result<T>) -> Result<T> {
        self.with(|it| {
            it.admit(&self.inbox);
            work(it)
        })
    }

    /// [`Self::with`], and then sends the signals that are due.
    pub fn acting<T>(&self, work: impl FnOnce(&mut Simulation) -> Result<T>) -> Result<T> {
        let (result, effects) = self.with(|it| Ok((work(it), std::mem::take(&mut it.effects))))?;
        effects.into_iter().for_each(|effect| effect());
        result
    }

    /// Lends the simulation only if there is one, and it is free.
    pub fn peek<T>(&self, look: impl FnOnce(&mut Simulation) -> Option<T>) -> Option<T> {
        look(self.simulation.try_borrow_mut().ok()?.as_mut()?)
    }

    /// Whether there is anything to run. A scene that has gone takes its simulation along.
    fn is_wanted(&self) -> bool {
        let is_busy = |it: &mut Simulation| {
            it.take_leave(&self.inbox);
            Some(!it.is_empty() || self.inbox.has_characters())
        };
        let is_wanted = self.peek(is_busy).unwrap_or_else(|| self.inbox.has_characters());
        if let (false, Ok(mut slot)) = (is_wanted, self.simulation.try_borrow_mut()) {
            *slot = None;
            self.inbox.take_level_nodes();
            self.inbox.take_departures();
        }
        is_wanted
    }
}

/// Runs the characters of one physics world, and has its keys, level signals, snapshots and saves.
///
/// It is made for you. Get it with `SurefootWorld.of(self)`. It ticks after the scripts'
/// `_physics_process`, and stands still while all its characters are paused.
#[derive(GodotClass)]
#[class(no_init, base = Node)]
pub struct SurefootWorld {
    base: Base<Node>,
    shared: Rc<Shared>,
    /// Whether it ticks in each physics frame. Turn it off to call `tick` yourself, as for rollback.
    /// That turns `sync_to_physics` off on each `AnimatableBody2D`, so that it can move in every tick.
    #[var(set)]
    ticks_by_itself: bool,
    unsyncing: Option<Connections>,
    /// About how many ticks of simulation a navigation graph may cost in each tick, after the level has
    /// changed. With 0, all the work is done at once, which rollback needs.
    #[var]
    navigation_budget: u32,
    // The part of the latest tick that is yet to be shown. It is 0 unless `Engine.time_scale` is in use.
    lead: f64,
}

#[godot_api]
impl INode for SurefootWorld {
    #[func(gd_self)]
    fn physics_process(mut this: Gd<Self>, delta: f64) {
        let shared = this.bind().shared.clone();
        if !this.bind().ticks_by_itself || !shared.is_wanted() {
            return;
        }
        let is_tree_paused = this.get_tree().is_paused();
        let rate = shared.with(|it| {
            it.level.ledger.begin_frame();
            it.follow(&shared.inbox);
            Ok((!it.is_paused().unwrap_or(is_tree_paused)).then(|| it.game.tick_rate()))
        });
        let Some(rate) = reported(rate).flatten() else { return };
        // Ticks keep their length under a time scale, so that paths do not change.
        let share = delta * f64::from(rate);
        let is_steady = (share - 1.0).abs() < 1e-4;
        let due = if is_steady { 1.0 } else { share - this.bind().lead };
        let (ticks, lead) = (due.ceil().min(100.0) as u32, due.ceil() - due);
        this.bind_mut().lead = lead;
        let (alpha, budget) = (1.0 - lead, this.bind().navigation_budget);
        for tick in 0..ticks.max(1) {
            reported(shared.acting(|it| {
                if ticks == 0 {
                    it.show(alpha, false);
                    return Ok(());
                }
                if tick > 0 {
                    it.follow(&shared.inbox);
                }
                let ahead = lead - f64::from(ticks - 1 - tick);
                it.level.ledger.pace(ahead / share, &mut it.game);
                it.tick(&shared.inbox, budget, alpha);
                Ok(())
            }));
        }
    }
}

#[godot_api]
impl SurefootWorld {
    /// A tick is over, and its other signals have been sent.
    #[signal]
    fn ticked();
    /// A switch, a plate, a collectible or a script has turned a level signal on or off.
    #[signal]
    fn level_signal_changed(name: GString, is_on: bool);
    /// A key has been picked up from this node.
    #[signal]
    fn key_taken(name: GString, node: Gd<Node2D>);
    /// A key has been spent on this node.
    #[signal]
    fn unlocked(name: GString, node: Gd<Node2D>);
    /// This node has been stood on, and will crumble, fall or move.
    #[signal]
    fn triggered(node: Gd<Node2D>);

    /// The world of a node that is in the scene tree.
    #[func]
    pub fn of(node: Gd<Node>) -> Option<Gd<SurefootWorld>> {
        let outside = || {
            Error::new("a node has a SurefootWorld only while it is in the tree of a running game")
        };
        let is_in_play = node.is_inside_tree() && !godot::init::is_editor_hint();
        reported(is_in_play.then(|| Self::find_or_make(node)).flatten().ok_or_else(outside))
    }

    /// Sets `ticks_by_itself`.
    #[func]
    fn set_ticks_by_itself(&mut self, is_on: bool) {
        let Home { root, space, .. } = self.shared.home;
        let root = Gd::try_from_instance_id(root).ok().filter(|_| !is_on);
        self.unsyncing = root.map(|root| keep_unsynced(root, space));
        self.ticks_by_itself = is_on;
    }

    /// Runs one tick now, with what each character holds.
    #[func(gd_self)]
    fn tick(this: Gd<Self>) {
        let (shared, budget) = (Self::shared(&this), this.bind().navigation_budget);
        reported(shared.acting(|it| {
            it.level.ledger.begin_frame();
            it.follow(&shared.inbox);
            it.tick(&shared.inbox, budget, 1.0);
            Ok(())
        }));
    }

    /// How many ticks have passed in this level.
    #[func]
    fn get_tick(&self) -> i64 {
        self.ask(|it| Ok(it.game.ticks().cast_signed()))
    }

    /// Starts the level afresh from the scene as it is now: keys, level signals and checkpoints are
    /// forgotten, and what was collected is back. That happens by itself when all of a level's nodes are replaced.
    #[func(gd_self)]
    fn rebuild(this: Gd<Self>) {
        let shared = Self::shared(&this);
        reported(shared.acting(|it| {
            it.rebuild(&shared.inbox);
            it.admit(&shared.inbox);
            it.show(1.0, true);
            Ok(())
        }));
    }

    /// Whether a level signal is on.
    #[func]
    fn get_level_signal(&self, name: GString) -> bool {
        self.ask(|it| Ok(it.game.signal(&name.to_string())))
    }

    /// Turns a level signal on or off. What listens to it follows in the next tick.
    #[func]
    fn set_level_signal(&self, name: GString, is_on: bool) {
        self.ask(|it| it.game.set_signal(&name.to_string(), is_on));
    }

    /// How many keys of this name have been taken and not spent.
    #[func]
    fn get_keys(&self, name: GString) -> u32 {
        self.ask(|it| Ok(it.game.keys(&name.to_string())))
    }

    /// Sets that number.
    #[func]
    fn set_keys(&self, name: GString, count: i64) {
        let count =
            u32::try_from(count).map_err(|_| Error::new(format!("there cannot be {count} keys")));
        self.ask(|it| it.game.set_keys(&name.to_string(), count?));
    }

    /// Whether a body or a zone is in play: it is not collected, broken, unlocked or switched off.
    #[func]
    fn is_present(&self, node: Option<Gd<Node>>) -> bool {
        self.placement(node).is_some_and(|it| it.is_present)
    }

    /// Whether a switch is on, or a plate is pressed.
    #[func]
    fn is_sending(&self, node: Option<Gd<Node>>) -> bool {
        self.placement(node).is_some_and(|it| it.is_sending)
    }

    /// A hash of all that decides play. Peers compare it to find a desync.
    #[func]
    fn get_hash(&self) -> i64 {
        self.ask(|it| Ok(it.game.hash().cast_signed()))
    }

    /// A copy of the characters, crates, lifts, mechanisms and collectibles, for rollback or rewind.
    #[func]
    fn snapshot(&self) -> Option<Gd<SurefootSnapshot>> {
        self.ask(|it| Ok(Some(it.snapshot(&self.shared.inbox))))
    }

    /// Goes back to a snapshot of this level. The scene stays yours: nodes that a script has added,
    /// freed or moved, and cells that it has set, are not put back.
    #[func(gd_self)]
    fn restore(this: Gd<Self>, snapshot: Option<Gd<SurefootSnapshot>>) -> Status {
        let shared = Self::shared(&this);
        status(
            shared.acting(|it| it.restore(&shared.inbox, &given("the snapshot", snapshot)?.bind())),
        )
    }

    /// A saved game: what is taken and opened, the keys, and each character's place, checkpoint and
    /// abilities. It goes by the nodes' paths, so it still loads after the level has been edited.
    #[func]
    fn save(&self) -> PackedByteArray {
        self.ask(|it| Ok(it.save(&self.shared.inbox)))
    }

    /// Loads what `save` gave.
    #[func(gd_self)]
    fn load_save(this: Gd<Self>, bytes: PackedByteArray) -> Status {
        let shared = Self::shared(&this);
        status(shared.acting(|it| it.load_save(&shared.inbox, &bytes)))
    }
}

impl SurefootWorld {
    pub fn shared(this: &Gd<Self>) -> Rc<Shared> {
        this.bind().shared.clone()
    }

    fn ask<T: Default>(&self, work: impl FnOnce(&mut Simulation) -> Result<T>) -> T {
        reported(self.shared.with_cast(work)).unwrap_or_default()
    }

    fn placement(&self, node: Option<Gd<Node>>) -> Option<surefoot_game::Placement> {
        self.ask(|it| {
            let node = given("the node", node)?;
            if self.shared.inbox.has_level_nodes() {
                it.follow(&self.shared.inbox);
            }
            let unknown =
                || Error::new(format!("{} is no body or zone of this level", node.get_name()));
            Ok(it.game.placement(it.level.id_of(node.instance_id()).ok_or_else(unknown)?, 1.0).ok())
        })
    }

    fn find_or_make(node: Gd<Node>) -> Option<Gd<Self>> {
        let tree = node.get_tree();
        let root = tree.get_root()?;
        let mut space = match_class! { node.clone(),
            item @ CanvasItem => item.get_world_2d(),
            viewport @ Viewport => viewport.find_world_2d(),
            _ => node.get_viewport()?.find_world_2d(),
        }?;
        let known = space.has_meta(META).then(|| space.get_meta(META).try_to::<InstanceId>().ok());
        if let Some(world) = known.flatten().and_then(|id| Gd::try_from_instance_id(id).ok()) {
            return Some(world);
        }
        let mut world = Gd::from_init_fn(|base: Base<Node>| {
            let home = Home {
                node: base.to_init_gd().instance_id(),
                space: space.instance_id(),
                root: root.instance_id(),
            };
            let shared = Rc::new(Shared {
                home,
                inbox: Inbox::listening_to(&tree),
                simulation: RefCell::default(),
            });
            Self {
                base,
                shared,
                ticks_by_itself: true,
                unsyncing: None,
                navigation_budget: 0,
                lead: 0.0,
            }
        });
        world.set_name("SurefootWorld");
        world.set_process_mode(ProcessMode::ALWAYS);
        world.set_physics_process_priority(PRIORITY);
        space.set_meta(META, &world.instance_id().to_variant());
        // A parent cannot take a child while its others are entering the tree.
        let (viewport, mut child) = (node.get_viewport()?.instance_id(), Some(world.clone()));
        Callable::from_fn("add the SurefootWorld", move |_| {
            match (child.take(), Gd::<Node>::try_from_instance_id(viewport)) {
                (Some(child), Ok(mut viewport)) => {
                    viewport.add_child_ex(&child).internal(InternalMode::BACK).done()
                }
                (child, _) => child.into_iter().for_each(Gd::free),
            }
        })
        .call_deferred(&[]);
        Some(world)
    }
}
