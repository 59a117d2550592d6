//! The level checker, on a scene.

use godot::prelude::*;
use surefoot_game::{CharacterId, Check, Findings, Game, Point, Questions, Rect, Result, Verdict};

use crate::cast::Settings;
use crate::convert::{line, point, texts, vector};
use crate::level::{Level, nodes_under, world_of};
use crate::settings;

/// How many bodies' heights a route may stray from the level.
const MARGIN: f64 = 12.0;

/// A search for a route from a character to the goal, and to each checkpoint and collectible. Get one
/// from `SurefootCharacter2D.check_level`.
///
/// It has its own copy of the level. Call `run`, or `advance` in each frame.
#[derive(GodotClass)]
#[class(no_init, tool, base = RefCounted)]
pub struct SurefootCheck {
    check: Check,
    /// They are kept once it is over.
    findings: Option<Findings>,
    level: Level,
    root: InstanceId,
    notes: Vec<String>,
}

/// The level that a character is in: the edited scene in the editor, and otherwise its physics world.
pub fn scene_of(character: &Gd<Node2D>) -> Option<(Gd<Node>, Vec<Gd<Node>>)> {
    let tree = character.get_tree_or_null()?;
    let root = tree.get_edited_scene_root().or_else(|| Some(tree.get_root()?.upcast()))?;
    Some((root.clone(), nodes_under(root, world_of(&character.clone().upcast()))))
}

/// Each problem of a level, after its node's path.
pub fn problems(level: &mut Level, root: &Gd<Node>) -> Vec<String> {
    let problems = level.take_problems().into_iter();
    problems
        .map(|(node, problem)| format!("{}: {problem}", path(root.instance_id(), node)))
        .collect()
}

fn path(root: InstanceId, node: InstanceId) -> String {
    let [root, node] = [root, node]
        .map(|it| Gd::<Node>::try_from_instance_id(it).ok().filter(|it| it.is_inside_tree()));
    root.zip(node).map(|(root, node)| root.get_path_to(&node).to_string()).unwrap_or_default()
}

impl SurefootCheck {
    pub fn start(
        character: &Gd<Node2D>,
        settings: &Settings,
        questions: Questions,
        playing: Option<&Level>,
    ) -> Result<Gd<Self>> {
        let outside = || {
            surefoot_game::Error::new("a character must be in the scene tree to check its level")
        };
        let (root, nodes) = scene_of(character).ok_or_else(outside)?;
        let mut level = Level::read(&nodes, playing);
        settings.views().try_for_each(|view| level.ledger.views.number(view).map(drop))?;
        let (tuning, feet) = (settings.tuning(level.tile)?, point(character.get_global_position()));
        let margin = MARGIN * tuning.body.stand.y;
        let blueprint = level.blueprint_for_check(feet, margin)?;
        let (mut game, hero) = (Game::new(blueprint, settings::tick_rate())?, CharacterId(1));
        let tuning = game.add_tuning(&surefoot_game::without_own_states(&tuning), Vec::new())?;
        game.spawn_as(hero, tuning, feet, 0)?;
        settings.allow_dimension(hero, &level.ledger, &mut game)?;

        let mut notes = problems(&mut level, &root);
        notes.extend(level.animated().map(|node| {
            format!(
                "{} was checked where it stands. A SurefootSolid2D with move_stops is ridden.",
                path(root.instance_id(), node.instance_id())
            )
        }));
        if !crate::state::Scripted::children_of(character).is_empty() {
            notes.push("The character's own states were not used.".to_owned());
        }
        let check = game.check(hero, questions)?;
        Ok(Gd::from_object(Self { check, findings: None, level, root: root.instance_id(), notes }))
    }

    pub fn findings(&self) -> Findings {
        self.findings.clone().unwrap_or_else(|| self.check.findings())
    }

    /// One line for the verdict.
    pub fn headline(findings: &Findings) -> String {
        let missed = findings.targets.iter().filter(|it| it.verdict != Verdict::Reachable).count();
        let has_goal = findings.targets.iter().any(|it| it.kind == "goal");
        let seconds = findings.path.iter().map(Vec::len).sum::<usize>() as f64
            / f64::from(settings::tick_rate());
        let head = match findings.verdict {
            _ if findings.targets.is_empty() => {
                return "There is nothing to reach: add a SurefootZone2D with the role goal."
                    .to_owned();
            }
            Verdict::Reachable if has_goal => {
                format!("The goal can be reached, in {seconds:.1} s.")
            }
            Verdict::OutOfBudget => "Undecided: the search reached its limit.".to_owned(),
            _ if has_goal => "No route to the goal was found.".to_owned(),
            _ => "The level has no goal.".to_owned(),
        };
        let total = findings.targets.len();
        format!(
            "{head} Reached {} of {total} {}.",
            total - missed,
            if total == 1 { "target" } else { "targets" }
        )
    }
}

#[godot_api]
impl SurefootCheck {
    /// Simulates about this many more ticks, and gives whether the check is over.
    #[func]
    pub fn advance(&mut self, ticks: i64) -> bool {
        if self.findings.is_none() && self.check.advance(ticks.max(1).unsigned_abs()) {
            self.findings = Some(self.check.findings());
        }
        self.findings.is_some()
    }

    /// Runs it to the end.
    #[func]
    fn run(&mut self) {
        while !self.advance(1_000_000) {}
    }

    /// How many ticks it has simulated.
    #[func]
    pub fn get_ticks(&self) -> i64 {
        self.check.ticks().cast_signed()
    }

    /// The goal's: `reachable`, `not_found`, or `out_of_budget` if the search is not over or reached its limit.
    #[func]
    fn get_verdict(&self) -> GString {
        self.findings().verdict.name().into()
    }

    /// 0 if every target can be reached and there is no trap, 1 if not, and 3 if that is undecided.
    #[func]
    fn get_exit_status(&self) -> i64 {
        let findings = self.findings();
        let goals_aside =
            findings.targets.iter().filter(|it| it.kind != "goal").map(|it| it.verdict);
        match Verdict::worst(goals_aside.chain([findings.verdict])) {
            _ if !findings.traps.is_empty() => 1,
            Some(Verdict::Reachable) if findings.is_decided => 0,
            Some(Verdict::Reachable | Verdict::OutOfBudget) => 3,
            _ => 1,
        }
    }

    /// Input that reaches the goal, such as `30 right; 12 right jump`, or an empty text.
    #[func]
    fn get_route(&self) -> GString {
        GString::from(&self.findings().route.unwrap_or_default())
    }

    /// The middle of the body along that route, in global coordinates: one line, and another after each teleport.
    #[func]
    fn get_lines(&self) -> Array<PackedVector2Array> {
        self.findings().path.iter().map(|points| line(points)).collect()
    }

    /// Each goal, checkpoint and collectible: its `node`, `kind`, `position`, `verdict` and, if it was missed, the `reason`.
    #[func]
    fn get_targets(&self) -> Array<VarDictionary> {
        let target = |it: &surefoot_game::Target| {
            vdict! {
                "node" => &self.level.node_of(it.object).to_variant(),
                "kind" => it.kind,
                "position" => vector(it.bounds.centre()),
                "verdict" => it.verdict.name(),
                "reason" => it.reason.as_str(),
            }
        };
        self.findings().targets.iter().map(target).collect()
    }

    /// The verdict, what was missed and why, and what was assumed, a line each.
    #[func]
    pub fn get_report(&self) -> PackedStringArray {
        let findings = self.findings();
        let at = |it: Point| format!("({:.0}, {:.0})", it.x, it.y);
        let missed =
            findings.targets.iter().filter(|it| it.verdict != Verdict::Reachable).map(|it| {
                let node =
                    self.level.node_of(it.object).map(|node| path(self.root, node.instance_id()));
                format!(
                    "The {} {} at {}: {}.",
                    it.kind,
                    node.unwrap_or_default(),
                    at(Rect::centre(it.bounds)),
                    it.reason
                )
            });
        let traps = findings
            .traps
            .iter()
            .map(|&trap| format!("A trap at {}: it leads to no goal and no respawn.", at(trap)));
        let notes = findings
            .notes
            .iter()
            .filter(|_| !findings.targets.is_empty())
            .chain(&self.notes)
            .cloned();
        texts([Self::headline(&findings)].into_iter().chain(missed).chain(traps).chain(notes))
    }
}
