//! Characters, by their ids.

use serde::Serialize;
use surefoot_game::surefoot::Script;
use surefoot_game::{self as facade, Buttons, CharacterId, Input, Navigating, SpriteId, TuningId};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::drawing::{Animation, Picture, Probe};
use crate::error::Result;
use crate::game::Game;
use crate::records::{Hit, Point, Rect, js, point, rect};

const fn at(x: f64, y: f64) -> facade::Point {
    facade::Point::new(x, y)
}

/// Methods of `Game` that take a character's id first. In each body, `$it` is that character.
macro_rules! readers {
    ($it:ident; $($name:ident($($argument:ident: $kind:ty),*) -> $output:ty = $body:expr;)*) => {
        #[wasm_bindgen]
        impl Game {$(
            pub fn $name(&self, id: u32, $($argument: $kind),*) -> Result<$output> {
                let $it = self.0.character(CharacterId(id))?;
                Ok($body)
            }
        )*}
    };
}

/// The same for those that change it.
macro_rules! orders {
    ($it:ident; $($name:ident($($argument:ident: $kind:ty),*) = $body:expr;)*) => {
        #[wasm_bindgen]
        impl Game {$(
            pub fn $name(&mut self, id: u32, $($argument: $kind),*) -> Result<()> {
                let mut $it = self.0.control(CharacterId(id))?;
                $body;
                Ok(())
            }
        )*}
    };
}

readers! { it;
    x() -> f64 = it.position().x;
    y() -> f64 = it.position().y;
    position_at(alpha: f64) -> Ts<Point> = point(it.position_at(alpha));
    pixel_position(alpha: f64) -> Ts<Point> = point(it.pixel_position(alpha));
    velocity() -> Ts<Point> = point(it.velocity());
    own_velocity() -> Ts<Point> = point(it.own_velocity());
    up() -> Ts<Point> = point(it.up());
    facing() -> i8 = it.facing();
    size() -> Ts<Point> = point(it.size());
    bounds() -> Ts<Rect> = rect(it.bounds());
    is_grounded() -> bool = it.is_grounded();
    ground_normal() -> Option<Ts<Point>> = it.ground_normal().map(point);
    is_pushing() -> bool = it.is_pushing();
    is_in_water() -> bool = it.is_in_water();
    is_invulnerable() -> bool = it.is_invulnerable();
    contacts() -> Vec<Ts<Hit>> = it.contacts().map(|hit| js(hit.into())).collect();
    state() -> String = it.state().to_owned();
    state_ticks() -> u16 = it.state_ticks();
    held() -> u32 = it.held().bits();
    layer() -> u8 = it.layer();
    tuning() -> u32 = it.tuning().0;
    movement_set() -> Option<String> = it.movement_set().map(str::to_owned);
    has_ability(name: &str) -> bool = it.has_ability(name)?;
    respawn_point() -> Ts<Point> = point(it.respawn_point());
    is_walking_to() -> bool = it.is_walking_to();
    wall_ahead(reach: f64) -> Option<f64> = it.wall_ahead(reach);
    ledge_ahead(reach: f64) -> Option<f64> = it.ledge_ahead(reach);
    navigation() -> Ts<Navigation> = js(it.navigating().into());
    animation() -> Option<Ts<Animation>> = it.animation().map(|clip| js(clip.into()));
    picture(alpha: f64) -> Option<Ts<Picture>> = it.picture(alpha).map(|frame| js(frame.into()));
    view(alpha: f64) -> Option<Ts<Rect>> = it.view(alpha).map(rect);
    probes() -> Vec<Ts<Probe>> = it.probes().map(|probe| js(probe.into())).collect();
}

orders! { it;
    hold(buttons: u32, stick_x: f64, stick_y: f64, aim_x: f64, aim_y: f64) = it.hold(Input {
        buttons: Buttons::from_bits_truncate(buttons),
        stick: at(stick_x, stick_y),
        aim: at(aim_x, aim_y),
    });
    press(buttons: u32) = it.press(Buttons::from_bits_truncate(buttons));
    teleport(x: f64, y: f64) = it.teleport(at(x, y))?;
    set_velocity(x: f64, y: f64) = it.set_velocity(at(x, y))?;
    add_impulse(x: f64, y: f64) = it.add_impulse(at(x, y))?;
    set_force(x: f64, y: f64) = it.set_force(at(x, y))?;
    set_gravity_direction(x: f64, y: f64) = it.set_gravity_direction(at(x, y))?;
    set_facing(facing: i8) = it.set_facing(facing);
    set_layer(layer: u8) = it.set_layer(layer)?;
    enter_state(name: &str) = it.enter_state(name)?;
    lock_input(seconds: f64) = it.lock_input(seconds)?;
    walk_to(x: f64, y: f64) = it.walk_to(at(x, y))?;
    set_ability(name: &str, on: bool) = it.set_ability(name, on)?;
    modify(what: &str, factor: f64, seconds: f64) = it.modify(what, factor, seconds)?;
    choose_movement_set(name: Option<String>) = it.choose_movement_set(name.as_deref())?;
    set_tuning(tuning: u32) = it.set_tuning(TuningId(tuning))?;
    set_respawns(respawns: bool) = it.set_respawns(respawns);
    set_collects(collects: bool) = it.set_collects(collects);
    pause(paused: bool) = it.set_paused(paused);
    set_respawn_point(x: f64, y: f64) = it.set_respawn_point(at(x, y))?;
    respawn() = it.respawn();
    remove_solid() = it.set_solid(None)?;
    go_to(x: f64, y: f64) = it.go_to(at(x, y))?;
    follow(leader: u32, distance: f64) = it.follow(CharacterId(leader), distance)?;
    stop_navigating() = it.stop_navigating();
    prepare_navigation() = it.prepare_navigation();
    set_sprite(sprite: Option<u32>) = it.set_sprite(sprite.map(SpriteId))?;
    set_animation_flag(name: &str, on: bool) = it.set_animation_flag(name, on)?;
    set_camera(width: f64, height: f64) = it.set_camera(at(width, height))?;
    set_framing(key: &str, value: f64) = it.set_framing(key, value)?;
    set_probing(probing: bool) = it.set_probing(probing);
}

#[wasm_bindgen]
impl Game {
    pub fn spawn(&mut self, id: Option<u32>, tuning: u32, x: f64, y: f64) -> Result<u32> {
        let Some(id) = id else { return Ok(self.0.spawn(TuningId(tuning), at(x, y))?.0) };
        self.0.spawn_as(CharacterId(id), TuningId(tuning), at(x, y), 0)?;
        Ok(id)
    }

    pub fn despawn(&mut self, ids: &[u32]) -> Result<()> {
        Ok(self.0.despawn(&ids.iter().copied().map(CharacterId).collect::<Vec<_>>())?)
    }

    pub fn characters(&self) -> Vec<u32> {
        self.0.characters().map(|id| id.0).collect()
    }

    pub fn has_character(&self, id: u32) -> bool {
        self.0.character(CharacterId(id)).is_ok()
    }

    pub fn meets(&self, id: u32, other: u32) -> Result<Option<Ts<Point>>> {
        let other = self.0.character(CharacterId(other))?;
        Ok(self.0.character(CharacterId(id))?.meets(&other).map(point))
    }

    pub fn hurt(&mut self, id: u32, x: f64, y: f64) -> Result<bool> {
        Ok(self.0.control(CharacterId(id))?.hurt(at(x, y))?)
    }

    pub fn set_solid(&mut self, id: u32, prefab: &str, object: u64) -> Result<()> {
        let prefab = self.0.prefab(prefab)?;
        Ok(self.0.control(CharacterId(id))?.set_solid(Some((&prefab, object)))?)
    }
}

/// How a character is getting on with `goTo` or `follow`.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum Navigation {
    Idle,
    Moving,
    Waiting,
    Arrived,
    Unreachable,
}

impl From<Navigating> for Navigation {
    fn from(status: Navigating) -> Self {
        match status {
            Navigating::Idle => Self::Idle,
            Navigating::Moving => Self::Moving,
            Navigating::Waiting => Self::Waiting,
            Navigating::Arrived => Self::Arrived,
            Navigating::Unreachable => Self::Unreachable,
        }
    }
}

/// Input that is held for some ticks.
#[derive(Serialize, Tsify)]
pub struct Step {
    /// How long it is held.
    ticks: f64,
    /// A sum of `Buttons`.
    buttons: u32,
    /// The analog stick.
    stick: Point,
    /// From the character to the pointer.
    aim: Point,
}

#[wasm_bindgen]
pub fn parse_script(text: &str) -> Result<Vec<Ts<Step>>> {
    let step = |&(ticks, input): &(u64, facade::surefoot::Input)| {
        let Input { buttons, stick, aim } = input.into();
        let (stick, aim) = (stick.into(), aim.into());
        js(Step { ticks: ticks as f64, buttons: buttons.bits(), stick, aim })
    };
    Ok(text.parse::<Script>()?.steps().iter().map(step).collect())
}
