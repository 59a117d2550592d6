//! Sentences about a review, for whoever shows it to people.

use surefoot::World;

use super::{Need, Review};
use crate::Verdict;

impl Need {
    /// Whether no sure way to finish the level without it was found.
    pub fn is_needed(&self) -> bool {
        matches!(self.verdict, Verdict::NotFound | Verdict::Depends)
    }
}

impl Review {
    /// The abilities that the route uses, in a sentence. `world` knows the names of a game's own.
    pub fn uses_note(&self, world: &World) -> Option<String> {
        let names: Vec<_> = self.uses?.each().map(|it| world.ability_name(it)).collect();
        Some(match names[..] {
            [] => "The route uses no ability but walking.".to_owned(),
            _ => format!("The route uses: {}.", names.join(", ")),
        })
    }

    /// The names of the abilities whose [`Need`] is `wanted`, with commas between them.
    #[doc(hidden)]
    pub fn need_names(&self, world: &World, wanted: impl Fn(&Need) -> bool) -> String {
        let needs = self.needs.iter().flatten().filter(|need| wanted(need));
        needs.map(|need| world.ability_name(need.ability)).collect::<Vec<_>>().join(", ")
    }

    /// Up to three lines, such as `needed: jump, dash`.
    pub fn need_lines(&self, world: &World) -> Vec<String> {
        let lists = [
            ("needed", self.need_names(world, Need::is_needed)),
            ("undecided", self.need_names(world, |need| need.verdict == Verdict::OutOfBudget)),
            ("not needed", self.need_names(world, |need| need.verdict == Verdict::Reachable)),
        ];
        let lists = lists.into_iter().filter(|it| !it.1.is_empty());
        lists.map(|(heading, names)| format!("{heading}: {names}")).collect()
    }

    /// A warning, if some answer rests on a search that ran out of states.
    pub fn caveat(&self) -> Option<&'static str> {
        let is_unproved = self.findings.targets.iter().any(|it| {
            it.verdict == Verdict::NotFound && it.why.as_ref().is_none_or(|why| !why.is_proof)
        }) || self.needs.iter().flatten().any(Need::is_needed)
            || self.traps.iter().any(|traps| !traps.found.is_empty());
        is_unproved.then_some(
            "That no route was found is evidence, not proof: the search merges states that are nearly the same.",
        )
    }
}
