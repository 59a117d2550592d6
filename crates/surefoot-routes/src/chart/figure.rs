//! The character's body, as the chart sees it: the least that it ever is, and the most.

use surefoot::{Abilities, Controller, Rect, Vec2, vec2};

use crate::stage::tunings_of_sets;

/// All is measured from one point of the body, `lift` above its feet.
pub(crate) struct Figure {
    pub lift: f64,
    /// The box that every posture contains.
    pub least: Rect,
    /// The box that every hurt box contains.
    pub vulnerable: Rect,
    /// The box that contains every posture.
    pub most: Rect,
    /// How far from the body a floor, and a wall or a ledge, can still hold it.
    pub floor_reach: f64,
    pub wall_reach: Vec2,
    /// How far it may be nudged round a corner.
    pub nudge: f64,
    /// Whether a change of posture or of facing leaves that point where it is.
    pub is_steady: bool,
    /// Whether the body may be other than upright.
    pub turns: bool,
}

impl Figure {
    /// `turns` says that the body may not stay upright.
    pub fn new<X>(controller: &Controller<X>, abilities: Abilities, turns: bool) -> Self {
        let usual = controller.tuning();
        let (mut least, mut most, mut inset) = (usual.body.stand, Vec2::ZERO, Vec2::ZERO);
        let (mut floor_reach, mut wall_reach, mut nudge, mut is_steady) =
            (0.0, Vec2::ZERO, 0.0, true);
        let mut turns = turns;
        for tuning in tunings_of_sets(usual).chain([usual.clone()]) {
            let (body, probe) = (&tuning.body, &tuning.probe);
            let postures = [
                (body.stand, vec2(body.stand_offset.x, 0.0), true),
                (
                    body.crouch,
                    body.crouch_offset,
                    abilities.intersects(Abilities::CROUCH | Abilities::SLIDE | Abilities::ROLL),
                ),
                (body.roll, body.crouch_offset, abilities.contains(Abilities::ROLL)),
                (body.ledge, body.ledge_offset, true),
                (body.wall, body.wall_offset, true),
            ];
            for (size, offset, _) in postures.into_iter().filter(|posture| posture.2) {
                let or = |side: f64, standing: f64| if side > 0.0 { side } else { standing };
                let size = vec2(or(size.x, body.stand.x), or(size.y, body.stand.y));
                (least, most) = (each(least, size, f64::min), each(most, size, f64::max));
                is_steady &= offset == Vec2::ZERO;
            }
            inset = each(inset, body.hurt_inset, f64::max);
            floor_reach = probe.ground.max(floor_reach);
            let (hang, window) = (tuning.ledge.hang_offset, probe.ledge_window);
            let across = probe.wall_reach.max(probe.ledge_reach + hang.x.max(0.0));
            wall_reach =
                each(wall_reach, vec2(across, hang.y.abs() + window.x.max(window.y)), f64::max);
            nudge = tuning.jump.corner_correction.max(tuning.dash.corner_correction).max(nudge);
            turns |= tuning.momentum.follow_ground || tuning.gravity.angle != usual.gravity.angle;
        }
        let lift = least.y / 2.0;
        let upright = |size: Vec2| Rect::new((-size.x / 2.0, -lift), (size.x / 2.0, size.y - lift));
        let hurt = each(least - vec2(2.0 * inset.x, inset.y), Vec2::ZERO, f64::max);
        let square = |half: f64| Rect::new(Vec2::ZERO, Vec2::ZERO).grown(half.max(0.0));
        // At any angle, a box holds the square in the circle in it.
        let within = |size: Vec2| square((size.x / 2.0).min(lift).min(size.y - lift) * 0.7);
        let around = square(vec2(most.x / 2.0, most.y - lift).length());
        let [least, vulnerable, most] = match turns {
            true => [within(least), within(hurt), around],
            false => [least, hurt, most].map(upright),
        };
        Self { lift, least, vulnerable, most, floor_reach, wall_reach, nudge, is_steady, turns }
    }
}

fn each(one: Vec2, other: Vec2, pick: fn(f64, f64) -> f64) -> Vec2 {
    vec2(pick(one.x, other.x), pick(one.y, other.y))
}
