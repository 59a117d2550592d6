//! A known route, followed as far as the items that are allowed let it go. A step of the
//! progression gives up sooner than the search for routes did, and must miss nothing that it found.

use surefoot::{Handle, Script};

use crate::Item;
use crate::choices::Choice;
use crate::explorer::Explorer;
use crate::stage::{Fate, Moment};
use crate::tree::Link;

pub(super) struct Trail<X> {
    target: Handle,
    route: Script,
    /// The ticks that have been played, and the state that they led to, with its id.
    played: (usize, Moment<X>, u32),
    /// What its latest tick took.
    waits_for: Vec<Item>,
    is_over: bool,
}

impl<X: Copy> Trail<X> {
    pub fn new(explorer: &Explorer<X>, (target, route): (Handle, Script)) -> Self {
        let played = (0, explorer.stage.start.clone(), 0);
        Self { target, route, played, waits_for: Vec::new(), is_over: false }
    }

    pub fn can_go_on(&self, explorer: &Explorer<X>) -> bool {
        !self.is_over
            && explorer.targets.find(self.target).is_some_and(|it| it.1.route.is_none())
            && explorer.rationing.as_ref().is_none_or(|it| it.allows(&self.waits_for))
    }

    /// Gives the passes an anchor wherever it stands on new ground.
    pub fn follow(&mut self, explorer: &mut Explorer<X>) {
        let (done, mut hero) = (self.played.0, explorer.stage.restore(&self.played.1));
        let mut link = Link { parent: self.played.2, choice: Choice::default(), ticks: 0 };
        self.is_over = true;
        for (count, input) in (1..).zip(self.route.inputs()).skip(done) {
            let Some(choice) = Choice::of(input) else { return };
            if link.ticks > 0 && choice != link.choice || link.ticks == u16::MAX {
                link = Link { parent: explorer.tree.add(link), choice, ticks: 0 };
            }
            (link.choice, link.ticks, explorer.ticks) =
                (choice, link.ticks + 1, explorer.ticks + 1);
            if explorer.stage.tick(&mut hero, input) != Fate::Alive {
                return;
            }
            let is_new = explorer.area.add(explorer.stage.controller.body(&hero).centre());
            self.waits_for = explorer.stage.gained().collect();
            if explorer.rationing.as_ref().is_some_and(|it| !it.allows(&self.waits_for)) {
                let id = explorer.tree.add(link);
                explorer.park(id, hero);
                (self.played, self.is_over) = ((count, explorer.stage.moment(hero), id), false);
                return;
            }
            if is_new && hero.is_grounded() {
                let id = explorer.tree.add(link);
                explorer.anchors.push(explorer.anchor(id, hero));
                explorer.openings.note_a_change();
            }
        }
        let link = if link.ticks == 0 { explorer.tree.link(link.parent) } else { link };
        if let Some((index, _)) = explorer.targets.find(self.target) {
            explorer.claim(index, link, hero.position());
        }
    }
}
