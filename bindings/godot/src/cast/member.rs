//! Keeps one character and its node in step.

use std::rc::Rc;

use godot::prelude::*;
use surefoot_game::files::level::Role;
use surefoot_game::{
    Buttons, CharacterId, Game, Input, Navigating, Point, Prefab, Result, TuningId,
};

use super::animation::{Mirror, Player};
use super::proxy::Proxy;
use super::puppet::{Orders, Puppet, Settings, Solidity};
use super::wardrobe::Wardrobe;
use crate::convert::{key_of, point, vector};
use crate::level::{Alarm, Effects, Filter, Level, later, send};
use crate::state::Scripted;

pub struct Member {
    pub id: CharacterId,
    puppet: Box<dyn Puppet>,
    orders: Rc<Orders>,
    pub node: Gd<Node2D>,
    pub settings: Settings,
    tuning: TuningId,
    input: Input,
    /// Where the node was last put. If it is elsewhere, a script has teleported it.
    shown: Vector2,
    up: Vector2,
    has_stepped: bool,
    /// Where it was when its level began, until a script has put it at that level's start.
    carried_in_at: Option<Point>,
    /// What it held in its latest tick, and has pressed since. In slow motion most frames have no tick.
    held: Buttons,
    presses: Buttons,
    /// It goes off when a child gets other clips.
    clips_alarm: Alarm,
    pub has_jumped: bool,
    pub has_fallen: bool,
    navigating: Navigating,
    proxy: Option<Proxy>,
    player: Option<Player>,
    mirror: Mirror,
    /// Its placeholder's, to draw it again when it changes.
    size: Point,
}

/// What a member reaches of the simulation.
pub struct Stage<'a> {
    pub game: &'a mut Game,
    pub level: &'a mut Level,
    pub wardrobe: &'a mut Wardrobe,
}

impl Member {
    pub fn spawn(puppet: Box<dyn Puppet>, stage: &mut Stage) -> Result<Self> {
        let (node, orders) = (puppet.node(), puppet.orders());
        let settings = orders.settings.get();
        // From its path, so that a save finds it again.
        let mut id = CharacterId(key_of(&node.get_path().to_string()) as u32);
        while id.0 == 0 || stage.game.character(id).is_ok() {
            id.0 = id.0.wrapping_add(1);
        }
        let layer = stage.level.ledger.layer_for(settings.view, stage.game)?;
        let (shown, tile) = (node.get_global_position(), stage.level.tile);
        // A mistake in a state or a tuning is reported below, and must not cost the character.
        let tuning =
            stage.wardrobe.tuning(&settings, Scripted::children_of(&node), tile, stage.game);
        let tuning = tuning.unwrap_or(TuningId::DEFAULT);
        stage.game.spawn_as(id, tuning, point(shown), layer)?;
        let mut member = Self {
            id,
            puppet,
            orders,
            node,
            settings,
            tuning,
            input: Input::default(),
            shown,
            up: Vector2::UP,
            has_stepped: false,
            carried_in_at: None,
            held: Buttons::empty(),
            presses: Buttons::empty(),
            clips_alarm: Alarm::default(),
            has_jumped: true,
            has_fallen: false,
            navigating: Navigating::Idle,
            proxy: None,
            player: None,
            mirror: Mirror(None),
            size: Default::default(),
        };
        stage.game.control(id)?.set_gains(member.orders.gains.get());
        member.adopt(None, stage);
        Ok(member)
    }

    pub fn rid(&self) -> Option<Rid> {
        self.proxy.as_ref().map(Proxy::rid)
    }

    fn check(&self, result: Result<()>) {
        if let Err(error) = result {
            godot_error!("Surefoot: {}: {error}", self.node.get_path());
        }
    }

    /// Gives the character its node's input, place and settings.
    #[inline]
    pub fn follow(&mut self, stage: &mut Stage) {
        self.follow_node(stage);
        let mut input = self.orders.input.get();
        if self.settings.reads_devices
            && let Ok(tuning) = stage.game.tuning(self.tuning)
        {
            self.puppet.read_devices(tuning, &mut input);
            if !self.settings.is_paused {
                let turns = Buttons::LEFT | Buttons::RIGHT;
                self.presses |= input.buttons - self.held - self.orders.input.get().buttons - turns;
                input.buttons |= self.presses;
            }
        }
        if std::mem::replace(&mut self.input, input) != input {
            self.check(stage.game.control(self.id).map(|mut it| it.hold(input)));
        }
    }

    pub fn note_tick(&mut self) {
        (self.held, self.presses, self.has_stepped) = (self.input.buttons, Buttons::empty(), true);
    }

    /// Where it is, as far as its node says.
    pub fn area(&self) -> Rect2 {
        Rect2::new(self.shown, Vector2::ZERO)
    }

    /// A node that is carried into another scene keeps its abilities.
    pub fn leave(&self, game: &Game) {
        game.character(self.id).iter().for_each(|it| self.orders.gains.set(it.gains()));
    }

    /// The same without the input.
    #[inline]
    pub fn follow_node(&mut self, stage: &mut Stage) {
        let settings = self.orders.settings.get();
        if settings != self.settings {
            let before = std::mem::replace(&mut self.settings, settings);
            self.adopt(Some(before), stage);
        }
        if self.clips_alarm.has_rung() {
            let result = self.dress(stage);
            self.check(result);
        }
        self.follow_place(stage.game);
    }

    #[inline]
    fn follow_place(&mut self, game: &mut Game) {
        let place = self.node.get_global_position();
        if place == self.shown {
            return;
        }
        let checkpoint = game.character(self.id).ok().map(|it| it.respawn_point());
        let is_start =
            !self.has_stepped || self.carried_in_at.take().is_some_and(|it| Some(it) == checkpoint);
        let teleport = |mut control: surefoot_game::Control| {
            control.teleport(point(place))?;
            if is_start { control.set_respawn_point(point(place)) } else { Ok(()) }
        };
        self.check(game.control(self.id).and_then(teleport));
        if !self.has_stepped {
            // It never was where it spawned, and no area may think so.
            self.make_proxy(game);
        }
        (self.shown, self.has_jumped) = (place, true);
    }

    fn make_proxy(&mut self, game: &Game) {
        let layer = self.settings.view.layer;
        let character = game.character(self.id).ok().filter(|_| layer != 0);
        self.proxy = character.and_then(|it| Proxy::new(&self.node, layer, &it));
    }

    /// Applies the settings that differ from `before`, or all.
    pub fn adopt(&mut self, before: Option<Settings>, stage: &mut Stage) {
        let now = self.settings;
        macro_rules! differs {
            ($($field:tt).+ $(, $($more:tt).+)*) => {
                before.is_none_or(|it| it.$($field).+ != now.$($field).+ $(|| it.$($more).+ != now.$($more).+)*)
            };
        }
        if differs!(view) {
            self.check(self.take_view(stage));
        }
        if differs!(dimension_mask) {
            self.check(now.allow_dimension(self.id, &stage.level.ledger, stage.game));
        }
        if differs!(tuning, is_player, outfit, animates) {
            let result = self.dress(stage);
            self.check(result);
        }
        if differs!(solidity, view.layer, tuning) {
            self.check(self.make_solid(stage));
        }
        if differs!(view.layer) {
            self.make_proxy(stage.game);
        }
        if let Ok(mut control) = stage.game.control(self.id) {
            control.set_respawns(now.respawns);
            control.set_collects(now.is_player);
            control.set_paused(now.is_paused);
            control.set_probing(now.shows_gizmos);
        }
        self.node.queue_redraw();
    }

    /// Puts the character on the core's layer for its node's mask.
    fn take_view(&self, stage: &mut Stage) -> Result<()> {
        let layer = stage.level.ledger.layer_for(self.settings.view, stage.game)?;
        stage.game.control(self.id)?.set_layer(layer)
    }

    fn dress(&mut self, stage: &mut Stage) -> Result<()> {
        let (path, rows) = self.puppet.animation();
        self.clips_alarm = Player::alarm(&self.node, &path);
        let states = Scripted::children_of(&self.node);
        self.tuning =
            stage.wardrobe.tuning(&self.settings, states.clone(), stage.level.tile, stage.game)?;
        stage.game.control(self.id)?.set_tuning(self.tuning)?;
        let found = if self.settings.animates { Player::find(&self.node, &path)? } else { None };
        let sprite = found
            .as_ref()
            .map(|it| stage.wardrobe.sprite(&it.1, &rows, &states, self.tuning, stage.game));
        let sprite = sprite.transpose()?;
        let is_same = found.as_ref().map(|it| it.0.node) == self.player.as_ref().map(|it| it.node);
        // A child that comes and goes, such as a puff of dust, must not restart the clip.
        if !is_same || stage.game.character(self.id)?.sprite() != sprite {
            stage.game.control(self.id)?.set_sprite(sprite)?;
            (self.player, self.mirror) = (found.map(|it| it.0), Mirror(None));
        }
        Ok(())
    }

    pub fn solid_id(&self) -> u64 {
        key_of(&format!("character {}", self.id.0))
    }

    pub fn make_solid(&self, stage: &mut Stage) -> Result<()> {
        let role = match self.settings.solidity {
            Solidity::Passable => return stage.game.control(self.id)?.set_solid(None),
            Solidity::OneWay => Role::OneWay,
            Solidity::Solid => Role::Solid,
        };
        let (mut prefab, ledger) =
            (Prefab::new(role, &Default::default(), 1.0)?, &mut stage.level.ledger);
        let filter = Filter::Solid(self.settings.view.layer);
        prefab.behaviour.layers = ledger.views.layers(filter);
        ledger.own(self.solid_id(), self.node.instance_id(), filter);
        stage.game.control(self.id)?.set_solid(Some((&prefab, self.solid_id())))
    }

    /// Puts the node where the character is.
    #[inline]
    pub fn show(&mut self, game: &Game, level: &Level, alpha: f64, effects: &mut Effects) {
        let Ok(character) = game.character(self.id) else { return };
        let place = vector(if self.settings.is_paused {
            character.position()
        } else {
            character.position_at(alpha)
        });
        if place != self.shown {
            self.node.set_global_position(place);
            // A parent's transform rounds it.
            self.shown = self.node.get_global_position();
        }
        let up = if self.settings.rotates { vector(character.up()) } else { Vector2::UP };
        if std::mem::replace(&mut self.up, up) != up {
            self.node.set_global_rotation(Vector2::UP.angle_to(up));
            self.shown = self.node.get_global_position();
        }
        let node = self.node.instance_id_unchecked();
        if std::mem::take(&mut self.has_jumped) {
            later(effects, node, |mut node: Gd<Node>| node.reset_physics_interpolation());
        }
        if let Some(proxy) = &mut self.proxy {
            proxy.follow(&character);
        }
        if let Some(view) = level
            .ledger
            .views
            .get(character.layer())
            .filter(|it| it.mask != self.settings.view.mask)
        {
            self.show_mask(view.mask);
        }
        if self.settings.animates {
            self.player.iter_mut().for_each(|player| player.follow(&character, effects));
        }
        if self.settings.flips {
            self.mirror.follow(node, self.player.as_ref(), &character, effects);
        }
        let navigating = character.navigating();
        if std::mem::replace(&mut self.navigating, navigating) != navigating
            && navigating == Navigating::Arrived
        {
            send(effects, node, "navigation_finished", Vec::new());
        }
        if self.settings.shows_gizmos
            || std::mem::replace(&mut self.size, character.size()) != self.size
        {
            self.node.queue_redraw();
        }
    }

    fn show_mask(&mut self, mask: u32) {
        // The two masks of a dimension change places.
        if self.settings.dimension_mask == mask {
            self.settings.dimension_mask = self.settings.view.mask;
        }
        self.settings.view.mask = mask;
        self.puppet.show_masks(mask, self.settings.dimension_mask);
    }

    /// Makes where the node is now the place to respawn, as in a new level.
    pub fn start_here(&mut self, game: &mut Game) {
        let was_put = self.has_jumped || self.node.get_global_position() != self.shown;
        self.follow_place(game);
        let feet = point(self.shown);
        self.check(game.control(self.id).and_then(|mut it| it.set_respawn_point(feet)));
        self.carried_in_at = (!was_put).then_some(feet);
    }

    /// After a restore or a load, gives the character again what is its node's to say.
    pub fn catch_up(&mut self, stage: &mut Stage) {
        let Ok(character) = stage.game.character(self.id) else { return };
        let view = stage.level.ledger.views.get(character.layer());
        let is_solid = character.is_solid();
        if view.is_none_or(|view| view.layer != self.settings.view.layer) {
            self.check(self.take_view(stage));
        }
        if is_solid != (self.settings.solidity != Solidity::Passable) {
            self.check(self.make_solid(stage));
        }
    }

    /// A new order may end where the last one did.
    pub fn set_off(&mut self) {
        self.navigating = Navigating::Idle;
    }
}
