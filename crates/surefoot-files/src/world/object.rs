//! One shape with its role, as the simulation has it.

use surefoot::{Abilities, Object, Tag, Teleport};

use super::refusal;
use crate::error::{quoted, suggestion};
use crate::level::{Behaviour, Destination, Direction, Mode, Role};
use crate::words::squashed;
use crate::{Error, ErrorKind, Point, Rect, Result, Shape};

/// A zone that is only a point covers one tile around it.
pub(super) fn with_extent(shape: &Shape, [width, height]: [f64; 2]) -> Shape {
    match shape {
        Shape::Point(at) => {
            Shape::Rect(Rect::new(at.x - width / 2.0, at.y - height / 2.0, width, height))
        }
        _ => shape.clone(),
    }
}

/// `own` are the game's abilities, and `offset` is where the thing's room lies.
pub(crate) fn convert(
    shape: &Shape,
    role: Role,
    it: &Behaviour,
    own: &[(String, Abilities)],
    offset: Point,
) -> Result<Object> {
    let points = shape.points().into_iter().map(Point::to_world);
    let outline = match shape {
        Shape::Polyline(_) => surefoot::Shape::polyline(points),
        _ => surefoot::Shape::polygon(points),
    };
    let mut object = Object::new(role_of(role, it, shape.bounds().centre(), own)?, outline);
    object.motion = motion_of(it);
    object.layers = it.layers;
    object.tag = Tag::new(&it.tag).map_err(refusal)?;
    object.grab = it.grab;
    object.friction = it.friction;
    object.conveyor = it.conveyor;
    object.hurts = it.hurts;
    object.breaks_at = it.breaks_at;
    object.mechanism.clone_from(&it.mechanism);
    if let Some(Destination::Point(feet)) = it.teleport_to {
        let teleport = Teleport::To((feet + offset).to_world());
        object = object.with_mechanism(|it| it.teleport = Some(teleport));
    }
    Ok(object)
}

fn role_of(
    role: Role,
    it: &Behaviour,
    centre: Point,
    own: &[(String, Abilities)],
) -> Result<surefoot::Role> {
    use surefoot::Role as To;
    let along = |degrees: f64, length: f64| Point::new(length, 0.0).turned(degrees).to_world();
    let heading = it.direction.map(|_| along(it.angle, 1.0));
    Ok(match role {
        Role::Solid => match it.mode {
            Mode::Structure => To::Solid,
            Mode::Wall => To::Wall,
            Mode::Floor => To::Floor,
        },
        Role::OneWay if Direction::nearest_to(it.angle) == Direction::Up => To::OneWay,
        Role::OneWay => To::OneWayFacing(along(it.angle, 1.0)),
        Role::Crate => To::Crate,
        Role::Goal => To::Goal,
        Role::Hazard => heading.map_or(To::Hazard, To::Spikes),
        Role::Checkpoint => To::Checkpoint,
        Role::Ladder => To::Ladder,
        Role::Water => To::Water,
        Role::Spring => To::Spring(along(it.angle, it.speed)),
        Role::Booster => To::Booster(along(it.angle, it.speed)),
        Role::LayerSwitch => To::LayerSwitch { to: it.to, heading },
        Role::Wind => To::Wind(it.wind.to_world()),
        Role::Gravity if it.point => {
            To::GravityWell { centre: centre.to_world(), strength: it.strength }
        }
        Role::Gravity => To::Gravity(along(it.angle, it.strength)),
        // A game removes the collectibles that it meets, which a key or a crystal must not be.
        Role::Collectible
            if it.grants.is_empty() && !it.mechanism.as_deref().is_some_and(is_a_tool) =>
        {
            To::Collectible
        }
        Role::Collectible => {
            To::Pickup(it.grants.iter().map(|name| ability(name, own)).collect::<Result<_>>()?)
        }
        Role::Zone | Role::Spawn => To::Zone,
    })
}

fn is_a_tool(it: &surefoot::Mechanism) -> bool {
    it.gives_key.is_some() || !it.refills.is_empty() || it.sends_for.is_some()
}

fn ability(name: &str, own: &[(String, Abilities)]) -> Result<Abilities> {
    let all: Vec<_> = Abilities::all()
        .iter_names()
        .map(|(known, ability)| (known.to_lowercase(), ability))
        .chain(own.iter().cloned())
        .collect();
    let found = all.iter().find(|(known, _)| squashed(known) == squashed(name));
    found.map(|(_, ability)| *ability).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(|(known, _)| known.as_str()).collect();
        Error::new(format!("it grants {}, which is not an ability", quoted(name)))
            .with_kind(ErrorKind::UnknownName)
            .with_fix(format!(
                "{}the abilities are {}; a mapping names the game's own, as in ability = [\"grapple\"]",
                suggestion(name, names.iter().copied()),
                names.join(", ")
            ))
    })
}

fn motion_of(it: &Behaviour) -> surefoot::Motion {
    let mut motion =
        if it.driven { surefoot::Motion::driven() } else { surefoot::Motion::default() };
    if let Some(path) = &it.motion {
        let stops = path.offsets.iter().skip(1).map(|offset| offset.to_world());
        motion = surefoot::Motion::path(stops, path.seconds)
            .pausing(path.pause)
            .with_head_start(path.head_start);
        motion = if path.looped { motion.looping() } else { motion };
        motion = if path.eased { motion.eased() } else { motion };
    }
    motion.spinning(0.0 - it.spin)
}
