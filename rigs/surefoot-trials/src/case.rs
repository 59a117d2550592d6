//! One level, tuning and sequence of inputs, as plain data that can be shrunk and saved.

use serde::{Deserialize, Serialize};
use surefoot::tuning::Value;
use surefoot::{
    Character, Controller, Error, Event, Handle, Input, Motion, Object, Report, Role, Script,
    Shape, TileKind, Tiles, TilesHandle, Tuning, Vec2, World, WorldBuilder, vec2,
};

/// The side of a tile, in pixels.
pub const TILE: f64 = 16.0;

/// Everything that decides a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Case {
    /// The preset that the tuning starts from.
    pub preset: String,
    /// The keys that differ from it.
    pub changes: Vec<(String, Value)>,
    /// Ticks a second.
    pub tick_rate: u32,
    /// Solids and zones.
    pub objects: Vec<Object>,
    /// The cells that hold a solid tile.
    pub tiles: Vec<[i32; 2]>,
    /// Where the feet start.
    pub spawn: Vec2,
    /// 1 or -1.
    pub facing: i8,
    /// The player's input.
    pub script: String,
    /// What the game does, and before which tick.
    pub happenings: Vec<(usize, Happening)>,
    /// What it is judged for.
    #[serde(default)]
    pub trial: Trial,
}

/// What a case is judged for. Each includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Trial {
    /// The body stays out of solids.
    #[default]
    Solidity,
    /// It behaves as a player expects. Nothing in the level may spin.
    Behaviour,
    /// The level plays the same when all of it moves at this velocity: see [`Case::twins`].
    Twins(Vec2),
}

/// Something that a game does between ticks.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Happening {
    /// An impulse.
    Impulse(Vec2),
    /// Gravity turns to this direction.
    Gravity(Vec2),
    /// A tile appears or disappears.
    ToggleTile([i32; 2]),
}

/// A case that is being played.
pub struct Session {
    /// The level.
    pub world: World,
    /// The tuning.
    pub controller: Controller,
    /// The character.
    pub hero: Character,
    /// The handles of the case's objects.
    pub handles: Vec<Handle>,
    tiles: (TilesHandle, TileKind),
}

impl Case {
    /// The preset with the changes made.
    pub fn tuning(&self) -> Result<Tuning, Error> {
        let mut tuning = Tuning::preset(&self.preset)?;
        self.changes.iter().try_for_each(|(key, value)| tuning.set(key, value.clone()))?;
        Ok(tuning)
    }

    /// The input of each tick.
    pub fn inputs(&self) -> Result<Vec<Input>, Error> {
        Ok(self.script.parse::<Script>()?.inputs().collect())
    }

    /// Builds the level and spawns the character.
    pub fn start(&self) -> Result<Session, Error> {
        let mut level = WorldBuilder::new();
        let handles = self
            .objects
            .iter()
            .map(|object| level.add(object.clone()))
            .collect::<Result<_, _>>()?;
        let mut tiles = Tiles::new(Vec2::ZERO, (TILE, TILE))?;
        let rock = tiles.add_kind([Object::solid(tiles.full_cell())])?;
        self.tiles.iter().try_for_each(|&cell| tiles.set(cell, Some(rock)))?;
        let tiles = (level.add_tiles(tiles)?, rock);
        let (world, controller) =
            (level.build(), Controller::new(&self.tuning()?, self.tick_rate)?);
        let mut hero = controller.spawn(&world, self.spawn)?;
        hero.set_facing(self.facing);
        Ok(Session { world, controller, hero, handles, tiles })
    }

    /// The same case turned anticlockwise, gravity included. It must hold nothing that spins and
    /// no crates, whose shapes depend on which way the axes point.
    pub fn turned(&self, degrees: f64) -> Result<Self, Error> {
        let mut turned = self.transformed(|point| point.rotate(Vec2::from_degrees(degrees)), 1.0);
        turned.changes.push((
            "gravity.angle".into(),
            ((self.tuning()?.gravity.angle - degrees) % 360.0).into(),
        ));
        Ok(turned)
    }

    /// The same case with left and right swapped, in the level and in the input.
    pub fn mirrored(&self) -> Result<Self, Error> {
        let mut mirrored = self.transformed(|point| vec2(-point.x, point.y), -1.0);
        mirrored.changes.push((
            "gravity.angle".into(),
            ((180.0 - self.tuning()?.gravity.angle) % 360.0).into(),
        ));
        mirrored.script =
            self.script.replace("left", "<").replace("right", "left").replace('<', "right");
        mirrored.facing = -self.facing;
        Ok(mirrored)
    }

    /// The level at rest and the level moving at `velocity`, with the tuning's deliberate
    /// exceptions to relative motion turned off. It must hold no tiles, crates or motions.
    pub fn twins(&self, velocity: Vec2) -> [Self; 2] {
        const OUT_OF_REACH: f64 = 20_000.0;
        const SECONDS: f64 = 32.0;
        let mut keys: Vec<(&str, Value)> = vec![
            ("platform.inherit", true.into()),
            ("platform.max_inherit", [0, 0].into()),
            ("platform.inherit_fade", 0.into()),
            ("air.max_speed", 0.into()),
        ];
        if velocity.y != 0.0 {
            // All but the first go by the vertical speed through still air.
            keys.extend([
                ("platform.inherit_down", true.into()),
                ("air.max_fall_speed", OUT_OF_REACH.into()),
                ("air.max_rise_speed", 0.into()),
                ("air.fast_fall_speed", 0.into()),
                ("air.drag", 0.into()),
                ("abilities.dash", false.into()),
                ("abilities.glide", false.into()),
            ]);
        }
        // Objects that can move keep their hidden edges, so those at rest must be able to as well.
        [Motion::driven(), Motion::path([velocity * SECONDS], SECONDS)].map(|motion| {
            let mut twin = Self { trial: Trial::Behaviour, ..self.clone() };
            twin.changes.extend(keys.iter().map(|(key, value)| ((*key).into(), value.clone())));
            twin.objects.iter_mut().for_each(|object| object.motion = motion.clone());
            twin
        })
    }

    /// The same case with each object moved by its own amount.
    pub(crate) fn shifted(&self, shift: impl Fn(&Object) -> Vec2) -> Self {
        let mut shifted = self.clone();
        for object in &mut shifted.objects {
            let by = shift(object);
            object.shape = mapped(&object.shape, |point| point + by);
        }
        shifted
    }

    /// Tiles become objects, so a comparison also shows that the two play alike.
    fn transformed(&self, map: impl Fn(Vec2) -> Vec2, handedness: f64) -> Self {
        let tiles = self.tiles.iter().map(|&cell| Object::solid(cell_shape(cell)));
        let objects = self.objects.iter().cloned().chain(tiles).map(|mut object| {
            object.shape = mapped(&object.shape, &map);
            object.motion = transformed_motion(&object, &map, handedness).unwrap_or_default();
            object.conveyor *= handedness;
            object.role = match object.role {
                Role::Spring(velocity) => Role::Spring(map(velocity)),
                Role::Wind(velocity) => Role::Wind(map(velocity)),
                Role::GravityWell { centre, strength } => {
                    Role::GravityWell { centre: map(centre), strength }
                }
                other => other,
            };
            object
        });
        let happenings = self.happenings.iter().filter_map(|&(tick, happening)| match happening {
            Happening::Impulse(impulse) => Some((tick, Happening::Impulse(map(impulse)))),
            Happening::Gravity(_) | Happening::ToggleTile(_) => None,
        });
        let (objects, happenings) = (objects.collect(), happenings.collect());
        Self { objects, happenings, tiles: Vec::new(), spawn: map(self.spawn), ..self.clone() }
    }
}

fn mapped(shape: &Shape, map: impl Fn(Vec2) -> Vec2) -> Shape {
    let points = shape.points().iter().map(|&point| map(point));
    if shape.is_closed() { Shape::polygon(points) } else { Shape::polyline(points) }
}

/// A motion does not give its parts back, so they are changed in its saved form.
fn transformed_motion(
    object: &Object,
    map: impl Fn(Vec2) -> Vec2,
    handedness: f64,
) -> serde_json::Result<Motion> {
    let mut saved = serde_json::to_value(object)?;
    let motion = &mut saved["v2"]["motion"];
    let stops: Vec<Vec2> = serde_json::from_value(motion["stops"].take())?;
    motion["stops"] = serde_json::to_value(stops.into_iter().map(map).collect::<Vec<_>>())?;
    motion["spin"] = (motion["spin"].as_f64().unwrap_or(0.0) * handedness).into();
    Ok(serde_json::from_value::<Object>(saved)?.motion)
}

pub fn cell_shape([column, row]: [i32; 2]) -> Shape {
    let corner = vec2(column.into(), row.into()) * TILE;
    Shape::rect(corner, corner + vec2(TILE, TILE))
}

impl Session {
    /// Does what the game does before this tick.
    pub fn prepare(&mut self, case: &Case, tick: usize) -> Result<(), Error> {
        for &(_, happening) in case.happenings.iter().filter(|happening| happening.0 == tick) {
            match happening {
                Happening::Impulse(impulse) => self.hero.add_impulse(impulse)?,
                Happening::Gravity(down) => self.hero.set_gravity_direction(Some(down))?,
                Happening::ToggleTile(cell) => {
                    let filled = self.world.tiles().any(|(_, tiles)| tiles.get(cell).is_some());
                    self.world.set_tile(self.tiles.0, cell, (!filled).then_some(self.tiles.1))?;
                }
            }
        }
        Ok(())
    }

    /// Plays one tick and, as a game would, removes what was collected.
    pub fn tick(&mut self, input: Input) -> Report {
        let report = self.controller.tick(&mut self.world, &mut self.hero, input);
        for event in report.events() {
            if let Event::EnteredZone(zone) = event
                && zone.role == Role::Collectible
            {
                self.world.remove(zone.object).ok();
            }
        }
        report
    }
}
