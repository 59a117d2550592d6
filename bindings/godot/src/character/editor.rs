//! The character in the editor: its warnings, and the level's check.

use std::cell::Cell;
use std::time::{Duration, Instant};

use godot::builtin::math::ApproxEq;
use godot::classes::{Engine, InputMap, ProjectSettings};
use godot::prelude::*;
use surefoot_game::{Blueprint, Findings, Game, OwnState};

use super::SurefootCharacter2D;
use crate::cast::Player;
use crate::check::{SurefootCheck, problems, scene_of};
use crate::convert::texts;
use crate::level::{Level, tile_height};
use crate::state::Scripted;

/// How much of each of the editor's frames a check may take.
const SLICE: Duration = Duration::from_millis(25);

#[derive(Default)]
pub enum Check {
    #[default]
    None,
    Running(Gd<SurefootCheck>),
    Done(Findings),
}

#[derive(Default)]
pub struct Checking {
    pub check: Check,
    /// The versions of the scene's undo history and of the tuning, when they were last looked at.
    version: [Option<u64>; 2],
    /// How many pixels of the scene one of the screen is.
    pub pixel: f32,
}

/// The height of the edited scene's tiles. After an edit every character asks, and one looks.
pub fn scene_tile(character: &Gd<Node2D>) -> Option<f64> {
    type Seen = (u64, Option<InstanceId>);
    thread_local!(static LATEST: Cell<(Seen, Option<f64>)> = const { Cell::new(((0, None), None)) });
    let root = character.get_tree_or_null()?.get_edited_scene_root()?;
    let now = (Engine::singleton().get_process_frames(), Some(root.instance_id()));
    if LATEST.get().0 != now {
        LATEST.set((now, tile_height(&scene_of(character)?.1)));
    }
    LATEST.get().1
}

impl SurefootCharacter2D {
    /// The button starts a check, or stops one that is running.
    pub(super) fn toggle_check(&mut self) {
        self.checking.check = match self.checking.check {
            Check::Running(_) => Check::None,
            _ => self.check_level(false, false, 0).map_or(Check::None, Check::Running),
        };
        self.base_mut().queue_redraw();
    }

    pub(super) fn work_in_the_editor(&mut self) {
        let zoom = self.base().get_viewport_transform().a.length();
        if std::mem::replace(&mut self.checking.pixel, 1.0 / zoom) != 1.0 / zoom
            && matches!(self.checking.check, Check::Done(_))
        {
            self.base_mut().queue_redraw();
        }
        let version = [self.scene_version(), self.tuning.as_ref().map(|it| it.bind().revision())];
        if std::mem::replace(&mut self.checking.version, version) != version {
            // Any edit may have changed the answer, the tiles' size or a warning.
            self.checking.check = Check::None;
            self.base_mut().queue_redraw();
            self.base_mut().update_configuration_warnings();
        }
        let Check::Running(check) = &mut self.checking.check else { return };
        let (mut check, start) = (check.clone(), Instant::now());
        let mut check = check.bind_mut();
        while start.elapsed() < SLICE {
            if check.advance(5_000) {
                check.get_report().as_slice().iter().for_each(|line| godot_print!("{line}"));
                self.checking.check = Check::Done(check.findings());
                break;
            }
        }
        self.base_mut().queue_redraw();
    }

    /// By plain calls, as an exported game has none of the editor's classes.
    fn scene_version(&self) -> Option<u64> {
        let call = |object: Variant, method: &str, arguments: &[Variant]| {
            Some(object.try_to::<Gd<Object>>().ok()?.call(method, arguments))
        };
        let editor = Engine::singleton().get_singleton("EditorInterface")?;
        let root = self.base().get_tree_or_null()?.get_edited_scene_root()?;
        let manager = call(editor.to_variant(), "get_editor_undo_redo", &[])?;
        let history = call(manager.clone(), "get_object_history_id", &[root.to_variant()])?;
        let version =
            call(call(manager, "get_history_undo_redo", &[history])?, "get_version", &[])?;
        Some(version.try_to::<i64>().ok()?.cast_unsigned())
    }

    /// Godot's own nodes cannot be given warnings, so those of the level are the player's.
    pub(super) fn warnings(&self) -> PackedStringArray {
        let node = self.to_gd().upcast::<Node2D>();
        let mut warnings = Vec::new();
        if let Some((root, nodes)) = self.is_player.then(|| scene_of(&node)).flatten() {
            let mut level = Level::read(&nodes, None);
            level.blueprint();
            warnings = problems(&mut level, &root);
        }
        warnings.extend(self.try_tuning(scene_tile(&node)).err().map(|it| it.to_string()));
        warnings.extend(Player::find(&node, &self.animation_node).err().map(|it| it.to_string()));
        warnings.extend(self.missing_actions());
        let is_shape =
            |it: &Gd<Node>| it.is_class("CollisionShape2D") || it.is_class("CollisionPolygon2D");
        if node.get_children().iter_shared().any(|it| is_shape(&it)) {
            warnings.push(
                "Collision shapes are not used: the box is the tuning's body_stand.".to_owned(),
            );
        }
        if !node.get_global_scale().abs().approx_eq(&Vector2::ONE) {
            warnings.push(
                "Scale changes only the picture: the box is the tuning's body_stand.".to_owned(),
            );
        }
        texts(warnings)
    }

    fn try_tuning(&self, tile: Option<f64>) -> surefoot_game::Result<()> {
        let mut blueprint = Blueprint::new(1.0);
        crate::settings::add_own_abilities(&mut blueprint)?;
        let states = Scripted::children_of(&self.to_gd().upcast()).into_iter();
        let states = states.map(|it| std::sync::Arc::new(it) as std::sync::Arc<dyn OwnState>);
        Game::new(blueprint, 60)?
            .add_tuning(&self.settings().tuning(tile)?, states.collect())
            .map(drop)
    }

    /// A game need not have an action for each move, but one that has been typed in should exist.
    fn missing_actions(&self) -> Vec<String> {
        let usual = Self::new_alloc();
        let defaults: Vec<_> = usual.bind().actions().map(|it| it.1).collect();
        usual.free();
        // The editor's own input map is not the project's.
        let exists = |action: &StringName| {
            ProjectSettings::singleton().has_setting(&format!("input/{action}"))
                || InputMap::singleton().has_action(action)
        };
        let typed =
            self.actions().map(|it| it.1).filter(|it| !it.is_empty() && !defaults.contains(it));
        typed
            .filter(|it| !exists(it))
            .map(|it| format!("The input map has no action \"{it}\"."))
            .collect()
    }
}
