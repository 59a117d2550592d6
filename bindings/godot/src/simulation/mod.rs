//! The game of one physics world, and its tick.

mod inbox;
mod signals;
mod stored;

use godot::prelude::*;
use rustc_hash::FxHashMap;
use surefoot_game::{CharacterId, EventKind, Game, Point, Rect, Result};

pub use inbox::Inbox;
pub use stored::SurefootSnapshot;

use crate::cast::{Member, Puppet, Settings, Stage, Wardrobe};
use crate::convert::{point, reported};
use crate::level::{Effects, Level, nodes_under, send, world_of};
use crate::settings;

/// Where a simulation lives.
#[derive(Clone, Copy)]
pub struct Home {
    /// The `SurefootWorld`.
    pub node: InstanceId,
    /// The `World2D`.
    pub space: InstanceId,
    /// The root of the scene tree.
    pub root: InstanceId,
}

pub struct Simulation {
    home: Home,
    pub game: Game,
    pub level: Level,
    wardrobe: Wardrobe,
    members: Vec<Member>,
    /// Each member's place, by its node and by its character.
    by_node: FxHashMap<InstanceId, usize>,
    by_id: FxHashMap<CharacterId, usize>,
    /// How low the level went when that was last looked at.
    bottom: f64,
    pub effects: Effects,
}

impl Home {
    /// Reads the scene, with the views of these characters numbered first.
    fn level(self, mut cast: Vec<Settings>, playing: Option<&Level>) -> Level {
        let root = Gd::try_from_instance_id(self.root).ok();
        let mut level = Level::read(
            &root.map(|it| nodes_under(it, Some(self.space))).unwrap_or_default(),
            playing,
        );
        cast.sort_by_key(|it| it.dimension_mask == 0);
        // One too many is reported when its character spawns.
        cast.iter()
            .flat_map(Settings::views)
            .for_each(|view| drop(level.ledger.views.number(view)));
        level
    }

    fn holds(self, node: InstanceId) -> Option<Gd<Node>> {
        Gd::try_from_instance_id(node).ok().filter(|node| world_of(node) == Some(self.space))
    }
}

impl Simulation {
    pub fn new(home: Home, inbox: &Inbox) -> Result<Self> {
        inbox.take_level_nodes();
        let mut level = home.level(inbox.waiting_settings(), None);
        let game = Game::new(level.blueprint(), settings::tick_rate())?;
        let (wardrobe, members, by_node, by_id, effects) = Default::default();
        Ok(Self { home, game, level, wardrobe, members, by_node, by_id, bottom: f64::MIN, effects })
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty() && self.level.nodes().next().is_none()
    }

    /// `None` if it has no characters.
    pub fn is_paused(&self) -> Option<bool> {
        (!self.members.is_empty()).then(|| self.members.iter().all(|it| it.settings.is_paused))
    }

    /// Lends a character, as its node's properties have it now.
    pub fn with_member<T>(
        &mut self,
        node: InstanceId,
        work: impl FnOnce(&mut Member, &mut Game) -> T,
    ) -> Option<T> {
        let member = &mut self.members[*self.by_node.get(&node)?];
        member.follow_node(&mut Stage {
            game: &mut self.game,
            level: &mut self.level,
            wardrobe: &mut self.wardrobe,
        });
        Some(work(member, &mut self.game))
    }

    pub fn character(&self, node: InstanceId) -> Option<surefoot_game::Character<'_>> {
        self.game.character(self.members[*self.by_node.get(&node)?].id).ok()
    }

    pub fn respawn(&mut self, node: InstanceId) -> Option<()> {
        self.with_member(node, |member, game| game.control(member.id).map(|mut it| it.respawn()))?
            .ok()?;
        let member = &mut self.members[self.by_node[&node]];
        member.has_jumped = true;
        member.show(&self.game, &self.level, 1.0, &mut self.effects);
        send(&mut self.effects, node, "respawned", Vec::new());
        Some(())
    }

    fn for_members(&mut self, mut each: impl FnMut(&mut Member, &mut Stage)) {
        let mut stage =
            Stage { game: &mut self.game, level: &mut self.level, wardrobe: &mut self.wardrobe };
        self.members.iter_mut().for_each(|member| each(member, &mut stage));
    }

    /// Starts the level afresh from the scene as it is now.
    pub fn rebuild(&mut self, inbox: &Inbox) {
        self.let_go(inbox.take_departures(), false);
        inbox.take_level_nodes();
        let cast = self.members.iter().map(|it| it.settings).chain(inbox.waiting_settings());
        let level = self.home.level(cast.collect(), Some(&self.level));
        std::mem::replace(&mut self.level, level).show_all(&mut self.effects);
        self.game.change_level(self.level.blueprint());
        self.wardrobe.follow(self.level.tile, true, &mut self.game);
        self.bottom = f64::MIN;
        self.for_members(|member, stage| {
            member.adopt(None, stage);
            member.start_here(stage.game);
        });
    }

    /// Takes in the characters that have come. New parts of the level wait for [`Self::follow`], as
    /// the script that adds them may be about to free the old ones.
    pub fn admit(&mut self, inbox: &Inbox) {
        inbox.take_characters().for_each(|puppet| self.spawn(puppet));
    }

    /// Lets go of what has gone. If that is all of the level, the next one begins. Whoever lends
    /// the simulation calls this first.
    pub fn take_leave(&mut self, inbox: &Inbox) {
        if inbox.is_empty() {
            return;
        }
        let stays = |node| self.home.holds(node).is_some_and(|node| !is_doomed(node));
        let is_new = self.level.nodes().next().is_some() || inbox.has_level_nodes();
        if is_new && !self.level.nodes().any(stays) {
            self.rebuild(inbox);
        }
        self.let_go(inbox.take_departures(), true);
    }

    fn spawn(&mut self, puppet: Box<dyn Puppet>) {
        let node = puppet.node().instance_id();
        if self.by_node.contains_key(&node) || self.home.holds(node).is_none() {
            return;
        }
        let mut stage =
            Stage { game: &mut self.game, level: &mut self.level, wardrobe: &mut self.wardrobe };
        if let Some(member) = reported(Member::spawn(puppet, &mut stage)) {
            self.by_node.insert(node, self.members.len());
            self.by_id.insert(member.id, self.members.len());
            self.members.push(member);
        }
    }

    /// A node that has only got another parent stays.
    fn let_go(&mut self, mut nodes: Vec<InstanceId>, keeps_level: bool) {
        nodes.retain(|&node| self.home.holds(node).is_none());
        nodes
            .iter()
            .filter(|_| keeps_level)
            .for_each(|&node| self.level.remove(node, &mut self.game, &mut self.effects));
        let leaving: Vec<usize> =
            nodes.iter().filter_map(|node| self.by_node.remove(node)).collect();
        if leaving.is_empty() {
            return;
        }
        for &at in &leaving {
            self.level.ledger.owners.remove(&self.members[at].solid_id());
            self.members[at].leave(&self.game);
        }
        reported(
            self.game.despawn(&leaving.iter().map(|&at| self.members[at].id).collect::<Vec<_>>()),
        );
        self.members
            .retain(|member| self.by_node.contains_key(&member.node.instance_id_unchecked()));
        let places = || self.members.iter().enumerate();
        self.by_node = places().map(|(at, it)| (it.node.instance_id_unchecked(), at)).collect();
        self.by_id = places().map(|(at, it)| (it.id, at)).collect();
        self.wardrobe.tidy(&mut self.game);
    }

    /// Brings the game up to date with the scene.
    pub fn follow(&mut self, inbox: &Inbox) {
        let tile = self.level.tile;
        for node in inbox.take_level_nodes().into_iter().filter_map(|it| self.home.holds(it)) {
            self.level.add(node, None);
        }
        self.level.follow(&mut self.game);
        self.wardrobe.follow(self.level.tile, self.level.tile != tile, &mut self.game);
        self.admit(inbox);
        self.for_members(Member::follow);
        if let Some(area) = self.members.iter().map(Member::area).reduce(|a, b| a.merge(b)) {
            let corner = point(area.position);
            self.level.reach_to(Rect::new(
                corner.x,
                corner.y,
                area.size.x.into(),
                area.size.y.into(),
            ));
            self.level.ledger.flush(&mut self.game);
        }
        for (node, problem) in self.level.take_problems() {
            let path = self.home.holds(node).map(|it| it.get_path()).unwrap_or_default();
            godot_warn!("Surefoot: {path}: {problem}");
        }
    }

    /// Runs a tick, and shows it a share `alpha` of the way. Its signals wait in `effects`.
    pub fn tick(&mut self, inbox: &Inbox, navigation_budget: u32, alpha: f64) {
        self.game
            .set_navigation_budget((navigation_budget > 0).then_some(navigation_budget.into()));
        self.game.tick();
        // A state's script may have freed nodes.
        self.let_go(inbox.take_departures(), true);
        let mut signals = Effects::new();
        for event in self.game.events() {
            let member =
                event.character.and_then(|id| self.by_id.get(&id)).map(|&at| &mut self.members[at]);
            let node = member.as_ref().map(|it| it.node.instance_id_unchecked());
            signals::queue(event, node, self.home.node, &self.level, &mut signals);
            use EventKind::*;
            match (event.kind, member) {
                (Teleported | Respawned, Some(member)) => member.has_jumped = true,
                (Collected | Broke | Vanished | Appeared, _) => {
                    self.level.ledger.unshown.push(event.object)
                }
                (KeyTaken | Unlocked, _) => self.level.note_spent(event.object),
                _ => {}
            }
        }
        self.members.iter_mut().for_each(Member::note_tick);
        self.catch_falls(&mut signals);
        self.show(alpha, false);
        self.effects.append(&mut signals);
        send(&mut self.effects, self.home.node, "ticked", Vec::new());
    }

    /// Puts the nodes where the game has them.
    pub fn show(&mut self, alpha: f64, has_jumped: bool) {
        self.level.show(&self.game, alpha, has_jumped, &mut self.effects);
        for member in &mut self.members {
            member.has_jumped |= has_jumped;
            member.show(&self.game, &self.level, alpha, &mut self.effects);
        }
    }

    /// A scene can grow, so it has no room to fall out of, only a lowest point.
    fn catch_falls(&mut self, signals: &mut Effects) {
        let mut is_measured = false;
        for member in self.members.iter_mut().filter(|it| it.settings.fall_limit > 0.0) {
            let Ok(character) = self.game.character(member.id) else { continue };
            let (feet, layer) = (character.position(), character.layer());
            let is_under = |bottom: f64| feet.y > bottom + member.settings.fall_limit;
            member.has_fallen &= is_under(self.bottom);
            if member.has_fallen || !is_under(self.bottom) || character.is_grounded() {
                continue;
            }
            if !std::mem::replace(&mut is_measured, true) {
                self.bottom = self.level.bounds().map_or(f64::MIN, |it| it.bottom());
            }
            // A world boundary is not in the bounds.
            let has_floor =
                || self.game.cast_ray(feet, feet + Point::new(0.0, 1e5), layer).is_some();
            if self.bottom == f64::MIN || !is_under(self.bottom) || has_floor() {
                continue;
            }
            let (node, respawns) = (member.node.instance_id_unchecked(), member.settings.respawns);
            (member.has_fallen, member.has_jumped) = (!respawns, member.has_jumped || respawns);
            send(signals, node, "fell", Vec::new());
            if respawns {
                reported(self.game.control(member.id).map(|mut it| it.respawn()));
                send(signals, node, "respawned", Vec::new());
            }
        }
    }
}

fn is_doomed(node: Gd<Node>) -> bool {
    std::iter::successors(Some(node), |it| it.get_parent()).any(|it| it.is_queued_for_deletion())
}
