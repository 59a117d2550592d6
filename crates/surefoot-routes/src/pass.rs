//! One sweep through the states of a level, at one grain.

use serde::Serialize;
use surefoot::machine::{StateId, States};
use surefoot::{Buttons, Character, Event, Rect, Role, Vec2};

use crate::choices::{Choice, Place, Touching};
use crate::explorer::{Anchor, Explorer};
use crate::frontier::{Frontier, Node};
use crate::grain::{Grain, Signature, with_crates};
use crate::key::{Key, band};
use crate::seen::Seen;
use crate::stage::Fate;
use crate::tree::Link;

/// What a pass is for, which decides the states that it keeps.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Those that could get to an opening.
    Seek,
    /// All of them, to come as near as can be to something.
    Approach,
    /// The first of each niche, to see where the body can be.
    Shade,
    /// The first few of each niche, with a [`Graph`]. None stands in for one that has less.
    Map,
}

/// Which state leads to which, by id.
#[derive(Default)]
pub(crate) struct Graph {
    pub edges: Vec<(u32, u32)>,
    /// States from which one move ends at a goal or in a respawn.
    pub exits: Vec<u32>,
    pub grounded: Vec<bool>,
}

pub(crate) struct Pass<X> {
    pub grain: Grain,
    pub frontier: Frontier<X>,
    pub graph: Graph,
    /// Whether a state has come close to an opening, since this was last reset.
    pub has_come_near: bool,
    /// The least distance from a state to where the guide led.
    pub least_distance: f64,
    pub ticks: u64,
    purpose: Purpose,
    seen: Seen,
    /// How many of the explorer's anchors it has taken up.
    adopted: usize,
    choices: Vec<Choice>,
    /// Targets touched in the current expansion.
    touched: Vec<(usize, Link, Vec2)>,
}

/// Where holding an input has led.
struct Arrival<'a, X> {
    hero: &'a Character<X>,
    signature: Signature,
    cell: usize,
    touching: Touching,
    is_edge_jump: bool,
    is_launched: bool,
}

impl<X: Copy + Serialize> Pass<X> {
    pub fn new(level: usize, purpose: Purpose, explorer: &Explorer<X>) -> Self {
        let Explorer { stage, layout, .. } = explorer;
        let has_gains = stage.world.has_mechanisms() || !stage.pickups().is_empty();
        Self {
            grain: Grain::new(level, stage, layout),
            frontier: Frontier::new(layout.length, has_gains),
            graph: Graph::default(),
            has_come_near: false,
            least_distance: f64::INFINITY,
            ticks: 0,
            purpose,
            seen: Seen::default(),
            adopted: 0,
            choices: Vec::new(),
            touched: Vec::new(),
        }
    }

    pub fn bytes(&self, explorer: &Explorer<X>) -> usize {
        let Graph { edges, exits, .. } = &self.graph;
        self.frontier.bytes(explorer.heap_bytes())
            + self.seen.bytes()
            + 8 * edges.capacity()
            + 4 * exits.len()
    }

    pub fn is_dry(&self, explorer: &Explorer<X>) -> bool {
        self.frontier.len() == 0 && self.adopted == explorer.anchors.len()
    }

    /// Tries every input in the most promising state, if there is one.
    pub fn expand(&mut self, explorer: &mut Explorer<X>) {
        while let Some(anchor) = explorer.anchors.get(self.adopted) {
            self.adopted += 1;
            if self.purpose != Purpose::Seek || anchor.origin != Some(self.grain.level) {
                self.adopt(explorer, anchor.clone());
            }
        }
        let node = loop {
            let Some(node) = self.frontier.pop() else { return };
            let need = explorer.openings.need(
                &explorer.chart,
                node.signature.progress,
                node.cell as usize,
            );
            if !self.seen.is_outdone(node.entry)
                && need.is_none_or(|it| it <= node.potential.into())
            {
                let Explorer { openings, chart, .. } = explorer;
                self.has_come_near = self.has_come_near
                    || openings.is_near(chart, node.signature.progress, node.cell as usize);
                self.least_distance =
                    self.least_distance.min(explorer.guide.distance(node.cell as usize));
                break node;
            }
        };
        let (ticks_before, mut choices) = (explorer.ticks, std::mem::take(&mut self.choices));
        let hero = explorer.stage.restore(&node.moment);
        let situation = Place {
            stage: &explorer.stage,
            layout: &explorer.layout,
            hero: &hero,
            latest: node.latest,
            touching: node.touching,
            level: self.grain.level,
        };
        situation.list(&mut choices);
        for &choice in &choices {
            if let Some(ledge) = self.hold(explorer, &node, choice, None) {
                self.hold(explorer, &node, choice, Some(ledge));
            }
        }
        (self.choices, self.ticks) = (choices, self.ticks + explorer.ticks - ticks_before);
        for (target, link, feet) in self.touched.drain(..) {
            explorer.claim(target, link, feet);
        }
        if self.purpose == Purpose::Seek {
            let Explorer { chart, bound, ledger, targets, openings, ticks, .. } = explorer;
            let work = (node.signature.progress, *ticks - ticks_before, *ticks);
            openings.refresh((chart, bound, ledger), work, targets.open().map(|it| it.area));
        }
    }

    /// Holds an input until the state is another, or up to `ledge`. If the character ran off an
    /// edge, it gives the last tick after which it could still have jumped.
    fn hold(
        &mut self,
        explorer: &mut Explorer<X>,
        from: &Node<X>,
        choice: Choice,
        ledge: Option<u16>,
    ) -> Option<u16> {
        let mut hero = explorer.stage.restore(&from.moment);
        let goes_on = choice == from.latest && from.id != 0;
        let least = if goes_on { 1 } else { explorer.layout.reaction };
        let wait = self.grain.longest_wait(&explorer.layout, hero.position());
        let patience = explorer.stage.ticks(2.0).max(wait.unwrap_or(0));
        let (input, mut passed_ledge) = (choice.input(), None);
        let mut look_at = ledge.unwrap_or(least.max(self.grain.stride));
        let mut looked = (hero.position(), hero.own_velocity(), *hero.memory());
        for ticks in 1..u16::MAX {
            let (could_jump, was) = (can_jump(&hero), (hero.is_grounded(), hero.state()));
            let fate = explorer.stage.tick(&mut hero, input);
            let link = Link { parent: from.id, choice, ticks };
            if could_jump
                && !can_jump(&hero)
                && ticks > least
                && !choice.buttons.contains(Buttons::JUMP)
            {
                passed_ledge = Some(ticks - 1);
            }
            if !self.survives(explorer, &hero, fate, link) {
                break;
            }
            let cell = explorer.visit(&hero, from.signature.progress);
            if explorer.parks(&hero, link, from.signature.progress) {
                break;
            }
            let mut eventful =
                hero.is_grounded() && !was.0 || explorer.stage.gained().next().is_some();
            let (ordinary, mut is_launched) = (States::GROUND | States::AIR | States::WALL, false);
            eventful |= hero.state() != was.1 && !ordinary.contains(hero.state() | was.1);
            for event in explorer.stage.report.events() {
                match event {
                    Event::EnteredZone(zone) => eventful |= zone.role == Role::Ladder,
                    Event::WallHit(_) => eventful = true,
                    Event::Teleported(_) | Event::Launched(_) | Event::Refilled(_) => {
                        is_launched = true
                    }
                    _ => {}
                }
            }
            if ticks < look_at && !((eventful || is_launched) && ticks >= least && ledge.is_none())
            {
                continue;
            }
            let leaps = choice.buttons - Buttons::JUMP == from.latest.buttons - Buttons::JUMP
                && (choice.buttons.contains(Buttons::JUMP)
                    || !can_hold_jump(explorer, &from.moment.hero));
            let is_edge_jump =
                ledge.is_some() || (from.is_edge_jump && leaps && !hero.is_grounded());
            let mut signature = self.signature(explorer, &hero, is_edge_jump);
            // A move may not have read its aim yet.
            signature.key.0 ^= (input.aim().x + 16.0 * input.aim().y) as i64 as u64;
            if signature != from.signature {
                let touching = Touching::after(&explorer.stage.report, &explorer.stage.world);
                let arrival =
                    Arrival { hero: &hero, signature, cell, touching, is_edge_jump, is_launched };
                self.admit(explorer, &arrival, link);
                break;
            }
            let now = (hero.position(), hero.own_velocity(), *hero.memory());
            let waits = wait.is_some()
                || explorer.stage.world.are_mechanisms_busy()
                || !explorer.stage.rules.is_empty()
                || hero.state().index() >= explorer.layout.first_own_state;
            if ticks > patience || (now == looked && !waits && !crates_move(explorer, now.0)) {
                break;
            }
            (looked, look_at) = (now, ticks.saturating_add(self.grain.stride));
        }
        passed_ledge
    }

    fn signature(
        &mut self,
        explorer: &mut Explorer<X>,
        hero: &Character<X>,
        is_edge_jump: bool,
    ) -> Signature {
        let Explorer { stage, layout, ledger, .. } = explorer;
        let mut signature = self.grain.signature((stage, layout, ledger), hero);
        signature.key.0 ^= u64::from(is_edge_jump);
        if self.purpose == Purpose::Map {
            signature.key = signature.key.and(signature.progress).and(signature.spent.0 as i64);
        }
        signature
    }

    /// Notes the targets that a tick touched, and gives whether play goes on.
    #[inline]
    fn survives(
        &mut self,
        explorer: &mut Explorer<X>,
        hero: &Character<X>,
        fate: Fate,
        link: Link,
    ) -> bool {
        explorer.ticks += 1;
        let feet = hero.position();
        let is_lost = !explorer.layout.limits.contains(feet);
        let fate = if is_lost && fate == Fate::Alive { Fate::Dead } else { fate };
        let mut exits = fate == Fate::Dead;
        explorer.has_died |= exits;
        let zones = explorer.stage.report.zones().filter(|_| fate == Fate::Alive);
        for (index, target) in zones.filter_map(|zone| explorer.targets.find(zone)) {
            exits |= target.role == Role::Goal;
            if target.route.is_none() && self.touched.iter().all(|other| other.0 != index) {
                self.touched.push((index, link, feet));
            }
        }
        if exits && self.purpose == Purpose::Map && self.graph.exits.last() != Some(&link.parent) {
            self.graph.exits.push(link.parent);
        }
        fate == Fate::Alive
    }

    /// Keeps a state, whose world is the stage's, unless one as good has been seen.
    fn admit(&mut self, explorer: &mut Explorer<X>, arrival: &Arrival<X>, link: Link) {
        let (hero, signature) = (arrival.hero, arrival.signature);
        let (speed, run_up) = self.pace(explorer, hero);
        let stand_in = self.seen.stand_in(&mut explorer.ledger, signature, speed, run_up);
        // A floor that is new may share a cell with one that is known.
        let is_anchor = self.purpose != Purpose::Map
            && (arrival.is_launched || is_held(hero))
            && explorer.is_a_new_anchor(self.anchor_kind(explorer, arrival));
        let id = explorer.tree.len() as u32;
        let is_kept =
            (stand_in.is_none() || is_anchor) && self.keep(explorer, arrival, id, link.choice);
        if is_kept || is_anchor {
            explorer.tree.add(link);
        }
        if is_anchor {
            let origin = (self.purpose == Purpose::Seek).then_some(self.grain.level);
            let anchor =
                Anchor { touching: arrival.touching, origin, ..explorer.anchor(id, *hero) };
            explorer.anchors.push(anchor);
            explorer.note_crates();
        }
        if self.purpose == Purpose::Map {
            self.graph.edges.extend(stand_in.or(is_kept.then_some(id)).map(|to| (link.parent, to)));
        }
    }

    fn adopt(
        &mut self,
        explorer: &mut Explorer<X>,
        Anchor { id, moment, touching, .. }: Anchor<X>,
    ) {
        let hero = &explorer.stage.restore(&moment);
        let cell = explorer
            .chart
            .grid
            .index(explorer.chart.point_of(explorer.stage.controller.body(hero)));
        let signature = self.signature(explorer, hero, false);
        let arrival =
            Arrival { hero, signature, cell, touching, is_edge_jump: false, is_launched: false };
        self.keep(explorer, &arrival, id, explorer.tree.link(id).choice);
    }

    /// Puts a state in the queue, unless the pass has no use for it.
    fn keep(
        &mut self,
        explorer: &mut Explorer<X>,
        arrival: &Arrival<X>,
        id: u32,
        latest: Choice,
    ) -> bool {
        let &Arrival { hero, signature, cell, touching, is_edge_jump, .. } = arrival;
        let Explorer { stage, layout, chart, openings, .. } = &*explorer;
        let is_walking = is_held(hero) && !States::WALL.contains(hero.state());
        // The coarsest pass walks everywhere. So does one that needs a long run-up, or the right moment.
        let is_free = hero.is_grounded()
            && (self.grain.level == 0
                || self.grain.run_up.is_some()
                || self.grain.longest_wait(layout, hero.position()).is_some());
        let potential = match self.purpose != Purpose::Seek || signature.is_busy || is_free {
            true => f64::INFINITY,
            false => {
                openings.potential(stage, chart, hero, cell) * if is_walking { 1.5 } else { 1.0 }
            }
        };
        if openings.need(chart, signature.progress, cell).is_some_and(|need| need > potential) {
            return false;
        }
        // The more states a niche has had, the later each has its turn.
        let whereabouts = self.grain.whereabouts(stage, layout, hero);
        let niche = whereabouts.and(signature.spent.0 as i64).and(is_edge_jump);
        let rank = match self.purpose {
            Purpose::Shade if self.frontier.rank(niche) > 0 => return false,
            Purpose::Shade => self.frontier.rank(whereabouts),
            _ => {
                let around = self.grain.surroundings(stage, layout, hero);
                self.frontier.rank(niche.and(around.0 as i64).and(signature.progress))
            }
        };
        if self.purpose == Purpose::Map && rank > 3 && !is_walking {
            return false;
        }
        let speed = self.pace(explorer, hero).0;
        let node = Node {
            id,
            entry: self.seen.add(&mut explorer.ledger, signature, speed, id),
            signature,
            moment: explorer.stage.moment(*hero),
            cell: cell as u32,
            potential: potential as f32,
            gains: explorer.ledger.gains(signature.progress).min(u16::MAX.into()) as u16,
            latest,
            touching,
            is_edge_jump,
        };
        self.graph.grounded.extend((self.purpose == Purpose::Map).then_some(hero.is_grounded()));
        self.frontier.push(node, rank, &explorer.guide);
        true
    }

    /// The speed by which states are compared, and by how much one must be faster to be better.
    fn pace(&self, explorer: &Explorer<X>, hero: &Character<X>) -> (f32, f32) {
        let along = hero.ground_normal().unwrap_or(explorer.chart.up).right();
        self.grain.run_up.map_or((0.0, 0.0), |gain| (hero.velocity().dot(along).abs() as f32, gain))
    }

    /// Of the anchors of one kind, the first is kept.
    fn anchor_kind(&self, explorer: &Explorer<X>, arrival: &Arrival<X>) -> Key {
        let (hero, Signature { progress, spent, .. }) = (arrival.hero, arrival.signature);
        let (feet, length) = (hero.position(), explorer.layout.length);
        let height =
            if hero.is_grounded() { feet.dot(explorer.chart.up) / length * 4.0 } else { 0.0 };
        with_crates(Key(spent.0), &explorer.stage, &explorer.layout, feet)
            .and(progress)
            .and_cell(feet, length)
            .and(band(height))
            .and(hero.is_grounded())
            .and(hero.layer())
            .and(arrival.is_launched)
    }
}

fn crates_move<X>(explorer: &Explorer<X>, feet: Vec2) -> bool {
    let mut moving = false;
    if !explorer.layout.crates.is_empty() {
        let around = Rect::new(feet, feet).grown(4.0 * explorer.layout.length);
        explorer
            .stage
            .world
            .visit_placed(around, |placed| moving |= placed.pose != placed.previous_pose);
    }
    moving
}

/// Whether something holds it up: the ground, a wall, a ledge, a ladder or water.
fn is_held<X>(hero: &Character<X>) -> bool {
    hero.is_grounded()
        || (States::WALL | StateId::LEDGE_HANG | StateId::LADDER | StateId::SWIM)
            .contains(hero.state())
}

#[inline]
fn can_jump<X>(hero: &Character<X>) -> bool {
    hero.is_grounded() || hero.memory().coyote > 1
}

/// Whether not holding `jump` would give up some of a jump's length.
fn can_hold_jump<X>(explorer: &Explorer<X>, hero: &Character<X>) -> bool {
    let variable = explorer.stage.controller.tuning_of(hero).jump.variable_height;
    can_jump(hero) || (variable && hero.own_velocity().dot(hero.up()) > 0.0)
}
