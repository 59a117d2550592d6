//! A level's progression, as text and as JSON.

use serde_json::{Value, json};
use surefoot::Script;
use surefoot_routes::{Chapter, Item, Verdict};

use super::analysis::Checked;
use super::{json::point, wording};

pub fn chapters<'a>(level: &'a Checked) -> Vec<Chapter<'a>> {
    let (scene, name_of) = (&level.scene, |object| wording::name(level, object, "zone"));
    let places = scene.level.places().into_iter().map(|(name, area)| (name, area.to_world()));
    level.review.chapters(&scene.world, scene.controller.tuning(), places, name_of)
}

pub fn json(chapter: &Chapter) -> Value {
    let step = chapter.step;
    let kind = step.item.map(|item| match item {
        Item::Abilities(_) => "ability",
        Item::Key { .. } => "key",
        _ => "switch",
    });
    let [goals, checkpoints, collectibles] = chapter.counts;
    json!({
        "item": step.item.map(|_| &chapter.title),
        "kind": kind,
        "place": point(step.place),
        "script": step.route.to_string(),
        "opens": { "places": chapter.places, "items": chapter.items, "goals": goals, "checkpoints": checkpoints, "collectibles": collectibles },
        "without": step.without.map(Verdict::name),
        "sequence_break": step.is_sequence_break(),
        "script_without": step.skipping_route.as_ref().map(Script::to_string),
    })
}

pub fn lines(level: &Checked) -> Vec<String> {
    let Some(progression) = &level.review.progression else { return Vec::new() };
    let mut lines = vec!["Progression, with what each step adds to those before it:".to_owned()];
    for (number, chapter) in chapters(level).iter().enumerate() {
        let at = chapter.step.item.map(|_| format!(" at {}", wording::place(chapter.step.place)));
        let standing = chapter.standing().map(|it| format!(" [{it}]"));
        lines.push(format!(
            "  {number}. {}{}{}",
            chapter.title,
            at.unwrap_or_default(),
            standing.unwrap_or_default()
        ));
        lines.push(format!("     opens {}", chapter.opens()));
        let skip =
            chapter.step.skipping_route.as_ref().filter(|_| chapter.step.is_sequence_break());
        lines.extend(skip.map(|route| format!("     without it: {route}")));
    }
    lines.extend(
        (!progression.complete)
            .then(|| "  The search reached a limit, so there may be more.".to_owned()),
    );
    lines
}
