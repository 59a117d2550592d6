//! `check --json`.

use serde_json::{Value, json};
use surefoot::{Script, Vec2};
use surefoot_files::Point;
use surefoot_files::level::Obstacle;
use surefoot_routes::{Need, Press, Target, Trap, Verdict};

use super::analysis::Checked;
use super::{Digest, assumptions, progression, wording};

pub fn summary(levels: Vec<Digest>) -> Value {
    json!({
        "verdict": Verdict::worst(levels.iter().filter_map(|it| it.verdict)).map(Verdict::name),
        "decided": levels.iter().all(|it| it.is_decided),
        "levels": levels.into_iter().map(|it| it.json).collect::<Value>(),
    })
}

pub fn level(level: &Checked) -> Value {
    let (review, findings) = (&level.review, &level.review.findings);
    let mut all = json!({
        "verdict": review.verdict().map(Verdict::name),
        "decided": review.is_decided(),
        "file": level.subject.path.to_string_lossy(),
        "level": level.scene.level.name,
    });
    if let Some(target) = findings.goal().or_else(|| review.missed().next()) {
        add_outcome(&mut all, level, target);
    }
    all["assumed"] = assumptions::json(level);
    all["targets"] = findings.targets.iter().map(|it| target(level, it)).collect();
    if let Some(traps) = &review.traps {
        all["traps"] = traps.found.iter().map(trap).collect();
        all["traps_complete"] = traps.complete.into();
    }
    if level.questions.needs {
        let needs = review.needs.iter().flatten().map(|it| need(level, it));
        all["needs"] = review.route().map_or(Value::Null, |_| needs.collect());
    }
    if let Some(progression) = &review.progression {
        all["progression"] = progression::chapters(level).iter().map(progression::json).collect();
        all["progression_complete"] = progression.complete.into();
    }
    if let Some(presses) = &review.presses {
        all["presses"] = presses.iter().map(press).collect();
    }
    all["search"] =
        json!({ "ticks": findings.ticks, "states": findings.states, "grain": findings.grain });
    all
}

fn add_outcome(object: &mut Value, level: &Checked, target: &Target) {
    match &target.route {
        Some(route) => object["script"] = route.to_string().into(),
        None => (object["closest"], object["gap"]) = (point(target.closest), target.gap.into()),
    }
    if let Some(why) = &target.why {
        object["why"] = json!({
            "reason": why.reason.name(),
            "proved": why.is_proof,
            "short_by": why.short_by,
            "ledge": why.ledge.map(point),
            "locks": why.locks.iter().map(|&it| wording::lock(level, it)).collect::<Value>(),
        });
    }
    if target.verdict == Verdict::Depends {
        object["depends_on"] = level.obstacles_of(target).map(obstacle).collect();
    }
}

fn obstacle(obstacle: &Obstacle) -> Value {
    json!({
        "name": obstacle.name,
        "place": point(obstacle.area.centre().to_world()),
        "mapping": obstacle.mapping_lines(),
    })
}

fn target(level: &Checked, target: &Target) -> Value {
    let mut object = json!({
        "kind": target.kind(),
        "name": wording::name(level, target.object, target.kind()),
        "place": point(target.bounds.centre()),
        "verdict": target.verdict.name(),
    });
    add_outcome(&mut object, level, target);
    object
}

fn trap(trap: &Trap) -> Value {
    json!({ "place": point(trap.place), "script": trap.route.to_string() })
}

fn need(level: &Checked, need: &Need) -> Value {
    json!({
        "ability": level.scene.world.ability_name(need.ability),
        "without": need.verdict.name(),
        "script": need.route.as_ref().map(Script::to_string),
        "sequence_break": need.is_sequence_break,
    })
}

fn press(press: &Press) -> Value {
    json!({
        "tick": press.tick,
        "buttons": wording::buttons(press.buttons),
        "place": point(press.place),
        "early": press.early,
        "late": press.late,
    })
}

pub fn point(point: Vec2) -> Value {
    let Point { x, y } = Point::from_world(point);
    json!([x, y])
}
