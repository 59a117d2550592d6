//! Every collectible and goal that the body overlaps is reported, however many there are.

use surefoot::{Event, Handle, Role, vec2};

use super::require;
use super::tick::{Thing, Tick, grown};

/// A heap may be reported over this many ticks, as long as none of it is lost.
const PATIENCE: u64 = 8;

#[derive(Default)]
pub struct Pickups {
    collected: Vec<Handle>,
    /// The collectibles that were overlapped and not yet reported, and since which tick.
    owed: Vec<(Handle, u64)>,
    /// A goal was reported, and the body may not have left it since.
    in_goal: bool,
}

impl Pickups {
    pub fn check(&mut self, tick: &Tick, near: &[&Thing]) -> Result<(), &'static str> {
        let with_role = |role| near.iter().filter(move |thing| thing.object.role == role);
        let is_overlapped = |thing: &&&Thing| {
            !tick.disturbed && thing.overlaps(grown(tick.body, vec2(-0.05, -0.05)))
        };

        for event in tick.report.events() {
            if let Event::EnteredZone(zone) = event
                && zone.role == Role::Collectible
            {
                self.collected.push(zone.object);
                self.owed.retain(|owed| owed.0 != zone.object);
            }
        }
        let left = with_role(Role::Collectible).filter(|it| !self.collected.contains(&it.handle));
        self.owed.extend(left.filter(is_overlapped).map(|coin| (coin.handle, tick.number())));
        let overdue = self.owed.first().is_some_and(|owed| tick.number() > owed.1 + PATIENCE);
        require(!overdue, "a collectible was not reported")?;

        self.in_goal = tick.reports(|event| matches!(event, Event::Goal(_)))
            || (self.in_goal && with_role(Role::Goal).next().is_some());
        let missed = !self.in_goal && with_role(Role::Goal).any(|goal| is_overlapped(&goal));
        require(!missed, "a goal was not reported")
    }
}
