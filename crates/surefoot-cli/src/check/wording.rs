//! The words that the text, the JSON and the picture share.

use surefoot::{Buttons, Handle, Vec2};
use surefoot_files::Point;
use surefoot_files::level::Obstacle;
use surefoot_routes::{Press, Target, Verdict};

use super::analysis::Checked;
use crate::output::counted;

pub fn name<'a>(level: &'a Checked, object: Handle, kind: &str) -> Option<&'a str> {
    level.scene.level.name_of(&level.scene.world, object, kind)
}

pub fn shortened(name: &str) -> String {
    name.chars().take(40).collect()
}

/// As in `collectible "Key"`.
pub fn title(level: &Checked, target: &Target) -> String {
    match name(level, target.object, target.kind()) {
        Some(name) => format!("{} \"{}\"", target.kind(), shortened(name)),
        None => target.kind().to_owned(),
    }
}

/// As in `"Tower door" at 712, 400`.
pub fn lock(level: &Checked, object: Handle) -> String {
    let at = level.scene.world.object(object).map_or(Vec2::ZERO, |it| it.shape.bounds().centre());
    let name = name(level, object, "solid")
        .map_or("the door".to_owned(), |it| format!("{:?}", shortened(it)));
    format!("{name} at {}", place(at))
}

pub fn obstacle(obstacle: &Obstacle) -> String {
    format!("{:?} at {}", shortened(&obstacle.name), place(obstacle.area.centre().to_world()))
}

/// Why a target has no route, in a few words.
pub fn shortfall(level: &Checked, target: &Target) -> String {
    match (&target.why, target.verdict) {
        (Some(why), _) => why.to_string(),
        (_, Verdict::Depends) => {
            let first = level.obstacles_of(target).next().map(|it| shortened(&it.name));
            format!("depends on {:?}", first.unwrap_or_default())
        }
        (_, Verdict::OutOfBudget) => "undecided".to_owned(),
        _ => format!("{:.0} px short", target.gap.ceil()),
    }
}

/// The same in full.
pub fn explanation(level: &Checked, target: &Target) -> String {
    let nearest = format!(
        "came within {:.0} px, with the feet at {}",
        target.gap.ceil(),
        place(target.closest)
    );
    match &target.why {
        Some(why) => {
            let locks: Vec<_> = why.locks.iter().map(|&it| lock(level, it)).collect();
            let locks = if locks.is_empty() {
                String::new()
            } else {
                format!(" by {}", locks.join(" and "))
            };
            let ledge =
                why.ledge.map_or(String::new(), |it| format!(", at the floor at {}", place(it)));
            format!("{why}{locks}{ledge}{}", if why.is_proof { " (proved)" } else { "" })
        }
        None if target.verdict == Verdict::Depends => {
            let all: Vec<_> = level.obstacles_of(target).map(obstacle).collect();
            format!("depends on {}", all.join(", "))
        }
        None => format!("{}; {nearest}", verdict(target.verdict)),
    }
}

pub fn place(point: Vec2) -> String {
    let Point { x, y } = Point::from_world(point);
    format!("{}, {}", x.round() + 0.0, y.round() + 0.0)
}

pub fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Reachable => "reachable",
        Verdict::Depends => "depends",
        Verdict::NotFound => "not found",
        Verdict::OutOfBudget => "undecided",
    }
}

pub fn headline(level: &Checked) -> String {
    match (level.review.route(), level.review.findings.goal()) {
        (Some(route), _) => {
            format!(
                "It can be finished: the route found takes {:.1} s.",
                level.seconds(route.ticks())
            )
        }
        (None, Some(goal)) => match (goal.verdict, &goal.why) {
            (Verdict::Depends, _) => {
                "It depends: each route found passes through something that has no role.".into()
            }
            (Verdict::OutOfBudget, _) => {
                "Undecided: the search reached a limit before it found the goal.".into()
            }
            (_, Some(why)) if why.is_proof => format!("It cannot be finished: the goal is {why}."),
            (_, Some(why)) => format!("No route to the goal was found: it is {why}."),
            _ => format!(
                "No route to the goal was found. The nearest try was {:.0} px short.",
                goal.gap.ceil()
            ),
        },
        (None, None) => "It has no goal.".into(),
    }
}

/// As in `3 of 4 collectibles`, for each kind other than a single goal.
pub fn tally(level: &Checked) -> Vec<String> {
    let of_kind = |wanted: &str| {
        let all = || level.review.findings.targets.iter().filter(|target| target.kind() == wanted);
        let reached = all().filter(|target| target.route.is_some()).count();
        (all().count() > usize::from(wanted == "goal"))
            .then(|| format!("{reached} of {}", counted(all().count(), wanted)))
    };
    ["goal", "checkpoint", "collectible"].into_iter().filter_map(of_kind).collect()
}

pub fn buttons(buttons: Buttons) -> Vec<String> {
    buttons.iter_names().map(|(name, _)| name.to_lowercase()).collect()
}

/// How many ticks work for a press.
pub fn window(press: &Press) -> usize {
    usize::from(press.early + press.late) + 1
}

pub fn tightest<'a>(level: &'a Checked) -> Option<&'a Press> {
    level.review.presses.iter().flatten().min_by_key(|press| window(press))
}
