//! The features of a room. Each is something that a level's designer might build, and all are put
//! within a few steps of the middle, so that they meet.

use surefoot::{Motion, Object, Role, Shape, Tuning, Vec2, vec2};

use super::dice::Dice;

/// The room's floor is at 0, and its walls are this far from the middle.
const HALF_WIDTH: f64 = 176.0;
const HEIGHT: f64 = 288.0;
const THICKNESS: f64 = 32.0;

/// A closed room with a few features, in sizes that matter to this tuning's body.
pub fn furnish(dice: &mut Dice, tuning: &Tuning) -> Vec<Object> {
    let mut room = Room { dice, tuning, objects: Vec::new() };
    room.shell();
    let features = [
        Room::lift,
        Room::lift,
        Room::block,
        Room::block,
        Room::slope,
        Room::slope,
        Room::spring,
        Room::curved_wall,
        Room::water,
        Room::water,
        Room::ladder,
        Room::wind,
        Room::hazard,
        Room::heap,
        Room::gravity,
    ];
    for _ in 0..room.dice.0.u32(2..6) {
        let (feature, x) = (room.dice.pick(&features), room.dice.length(-80.0, 80.0));
        feature(&mut room, x);
    }
    room.objects
}

struct Room<'a> {
    dice: &'a mut Dice,
    tuning: &'a Tuning,
    objects: Vec<Object>,
}

/// A box with the middle of its lower side at `feet`.
fn standing(feet: Vec2, width: f64, height: f64) -> Shape {
    Shape::rect(feet - vec2(width / 2.0, 0.0), feet + vec2(width / 2.0, height))
}

impl Room<'_> {
    fn add(&mut self, role: Role, shape: Shape, motion: &Motion) {
        self.objects.push(Object::new(role, shape).with_motion(motion.clone()));
    }

    fn fix(&mut self, role: Role, shape: Shape) {
        self.objects.push(Object::new(role, shape));
    }

    fn side(&mut self) -> f64 {
        self.dice.pick(&[-1.0, 1.0])
    }

    fn belt_speed(&mut self) -> f64 {
        self.side() * self.dice.pick(&[40.0, 60.0, 200.0])
    }

    /// With this chance, a motion to and fro whose legs last long enough to count as steady.
    fn motion(&mut self, chance: f64) -> Motion {
        if !self.dice.chance(chance) {
            return Motion::default();
        }
        let way = self.dice.pick(&[Vec2::X, Vec2::Y, Vec2::Y, vec2(0.8, 0.6)]) * self.side();
        let (speed, length) =
            (self.dice.pick(&[20.0, 40.0, 60.0, 120.0, 260.0]), self.dice.length(40.0, 160.0));
        let motion = Motion::path([way * length], f64::max(length / speed, 0.5));
        if self.dice.chance(0.2) { motion.eased().pausing(0.3) } else { motion }
    }

    /// Walls, a roof, and a floor in pieces, of which some are belts, ice, or strips that hurt.
    fn shell(&mut self) {
        let outside = HALF_WIDTH + THICKNESS;
        let mut left = -outside;
        for piece in 0..self.dice.0.u32(1..4) {
            let right = if piece == 0 {
                self.dice.length(-60.0, 20.0)
            } else {
                left + self.dice.pick(&[4.0, 32.0, 64.0])
            };
            self.floor(left, right, piece > 0);
            left = right;
        }
        self.floor(left, outside, false);
        for side in [-1.0, 1.0] {
            self.fix(Role::Solid, Shape::rect((side * HALF_WIDTH, 0.0), (side * outside, HEIGHT)));
        }
        self.fix(Role::Solid, standing(vec2(0.0, HEIGHT), 2.0 * outside, THICKNESS));
    }

    fn floor(&mut self, left: f64, right: f64, may_hurt: bool) {
        let floor = Object::solid(Shape::rect((left, -THICKNESS), (right, 0.0)));
        let floor = match self.dice.0.u32(..12) {
            0..2 => floor.with_conveyor(self.belt_speed()),
            2 => floor.with_friction(0.1),
            3..6 if may_hurt => floor.hurting(),
            _ => floor,
        };
        self.objects.push(floor);
    }

    /// A platform, and something that rides it.
    fn lift(&mut self, x: f64) {
        let top = vec2(x, self.dice.pick(&[0.0, 16.0, 40.0, 64.0]));
        let (motion, width) = (self.motion(0.85), self.dice.length(32.0, 128.0));
        let role = self.dice.pick(&[Role::OneWay, Role::OneWay, Role::Solid]);
        self.add(role, standing(top - Vec2::Y * 8.0, width, 8.0), &motion);
        let end = top + Vec2::X * (self.side() * (width / 2.0 - 8.0));
        match self.dice.0.u32(..10) {
            0 | 1 => self.add(Role::Spring(Vec2::Y * 450.0), standing(end, 16.0, 4.0), &motion),
            2 => self.add(Role::Solid, standing(end, 16.0, 64.0), &motion),
            3 => self.add(Role::Spikes(Vec2::Y), standing(end, 16.0, 8.0), &motion),
            4 => self.add(Role::Ladder, standing(end, 16.0, 80.0), &motion),
            _ => {}
        }
    }

    /// A step, a ledge or a wall, which may hurt or bear spikes.
    fn block(&mut self, x: f64) {
        let (width, height) =
            (self.dice.length(16.0, 48.0), self.dice.pick(&[3.0, 16.0, 40.0, 64.0, 160.0]));
        let (motion, side) = (self.motion(0.15), self.side());
        let face = vec2(x + side * width / 2.0, 0.0);
        self.add(Role::Solid, standing(vec2(x, 0.0), width, height), &motion);
        match self.dice.0.u32(..8) {
            0 => {
                let spikes = Shape::rect(face, face + vec2(side * 8.0, height));
                self.add(Role::Spikes(Vec2::X * side), spikes, &motion);
            }
            1 => {
                // An odd size, so that no harmless face lies in the same plane.
                let strip = Shape::rect(face, face + vec2(side * 1.3, height - 0.7));
                self.objects.push(Object::solid(strip).hurting().with_motion(motion));
            }
            _ => {}
        }
    }

    /// A ramp up to a terrace, with spikes or a crate on it.
    fn slope(&mut self, x: f64) {
        let (side, run) = (self.side(), self.dice.length(48.0, 112.0));
        let rise = run * self.dice.pick(&[0.1, 0.25, 0.5, 0.5, 1.0, 1.5]);
        let (foot, top) = (vec2(x, 0.0), vec2(x + side * run, rise));
        let end = top + Vec2::X * (side * self.dice.pick(&[16.0, 64.0]));
        let mut ramp = Object::solid(Shape::polygon([foot, top, end, vec2(end.x, 0.0)]));
        if self.dice.chance(0.1) {
            ramp.conveyor = self.belt_speed();
        }
        self.objects.push(ramp);
        match self.dice.0.u32(..5) {
            0 => {
                let normal = vec2(-side * rise, run).normalize_or_zero();
                let (a, b, way) =
                    (foot.lerp(top, 0.3), foot.lerp(top, 0.8), self.dice.pick(&[Vec2::Y, normal]));
                self.fix(Role::Spikes(way), Shape::polygon([a, b, b + way * 10.0, a + way * 10.0]));
            }
            1 | 2 => {
                let size = self.dice.pick(&[16.0, 32.0]);
                let at = self.dice.pick(&[foot - Vec2::X * (side * 20.0), top]);
                self.fix(Role::Crate, standing(at, size, size));
            }
            _ => {}
        }
    }

    /// A spring on the floor, often under a low roof.
    fn spring(&mut self, x: f64) {
        let way = self.dice.pick(&[Vec2::Y, Vec2::Y, Vec2::Y, Vec2::X, -Vec2::X, vec2(0.6, 0.8)]);
        let launch = way * self.dice.pick(&[300.0, 450.0, 700.0]);
        self.fix(Role::Spring(launch), standing(vec2(x, 0.0), 16.0, 4.0));
        if self.dice.chance(0.4) {
            let body = &self.tuning.body;
            let height =
                self.dice.pick(&[body.crouch.y + 2.0, body.stand.y + 2.0, body.stand.y + 24.0]);
            self.fix(Role::Solid, standing(vec2(x, height), 64.0, 16.0));
        }
    }

    /// A quarter or a half of a loop, which may have a spring where it is upright.
    fn curved_wall(&mut self, x: f64) {
        let (side, radius) = (self.side(), self.dice.pick(&[64.0, 96.0]));
        let (centre, pieces) = (vec2(x, radius), self.dice.pick(&[12, 24]));
        let on_the_curve = |piece: i32| {
            let way = Vec2::from_degrees(7.5 * f64::from(piece) - 90.0);
            centre + vec2(side * way.x, way.y) * radius
        };
        let (top, back) = (on_the_curve(pieces) + Vec2::Y * 8.0, x + side * (radius + 16.0));
        let outline =
            (0..=pieces).map(on_the_curve).chain([top, vec2(back, top.y), vec2(back, 0.0)]);
        self.fix(Role::Solid, Shape::polygon(outline));
        if self.dice.chance(0.5) {
            let at = on_the_curve(self.dice.pick(&[6, 11])) - Vec2::X * (side * 6.0);
            self.fix(Role::Spring(Vec2::Y * 600.0), standing(at, 16.0, 12.0));
        }
    }

    /// A puddle that comes to about the middle of the body, or a pool.
    fn water(&mut self, x: f64) {
        let (stand, crouch) = (self.tuning.body.stand.y, self.tuning.body.crouch.y);
        let near_the_middle = self.dice.between(crouch / 2.0 - 1.0, stand / 2.0 + 2.0);
        let depth =
            self.dice.pick(&[stand / 2.0, near_the_middle, near_the_middle, stand, 80.0, 140.0]);
        let (width, motion) = (self.dice.pick(&[96.0, 512.0]), self.motion(0.3));
        // It reaches far under the floor, so that it has no underside when it rises.
        self.add(Role::Water, standing(vec2(x, -200.0), width, 200.0 + depth), &motion);
    }

    fn ladder(&mut self, x: f64) {
        let (height, motion) = (self.dice.length(40.0, 120.0), self.motion(0.4));
        self.add(Role::Ladder, standing(vec2(x / 2.0, 0.0), 16.0, height), &motion);
        if self.dice.chance(0.4) {
            self.add(Role::OneWay, standing(vec2(x / 2.0, height - 4.0), 64.0, 4.0), &motion);
        }
    }

    fn wind(&mut self, x: f64) {
        let way = self.dice.pick(&[Vec2::X, -Vec2::X, Vec2::X, -Vec2::X, Vec2::Y, -Vec2::Y]);
        let wind = way * self.dice.pick(&[40.0, 80.0, 200.0]);
        let (width, height) = (self.dice.pick(&[96.0, 512.0]), self.dice.pick(&[96.0, HEIGHT]));
        self.fix(Role::Wind(wind), standing(vec2(x, 0.0), width, height));
    }

    fn hazard(&mut self, x: f64) {
        let way = self.dice.pick(&[Vec2::Y, Vec2::X, -Vec2::X, -Vec2::Y]);
        let role = self.dice.pick(&[Role::Hazard, Role::Spikes(way), Role::Spikes(way)]);
        let (width, height) = self.dice.pick(&[(1.0, 48.0), (8.0, 40.0), (32.0, 8.0)]);
        let (at, motion) = (vec2(x, self.dice.pick(&[0.0, 0.0, 40.0])), self.motion(0.3));
        self.add(role, standing(at, width, height), &motion);
    }

    /// Coins, with a goal under them.
    fn heap(&mut self, x: f64) {
        let spread = self.dice.pick(&[0.0, 12.0]);
        for _ in 0..self.dice.pick(&[3, 20, 45, 70]) {
            let at = vec2(x + self.dice.between(-spread, spread), self.dice.between(0.0, spread));
            self.fix(Role::Collectible, standing(at, 8.0, 8.0));
        }
        self.fix(Role::Goal, standing(vec2(x, 0.0), 8.0, 16.0));
    }

    /// Turned gravity that reaches a surface: in the open a body would swing about the border.
    fn gravity(&mut self, x: f64) {
        let side = self.side();
        let (from, wall) = (vec2(x, 0.0), side * HALF_WIDTH);
        if self.dice.chance(0.3) {
            self.fix(Role::Gravity(Vec2::X * side), Shape::rect(from, (wall, HEIGHT)));
        } else {
            let roof = self.dice.pick(&[64.0, 96.0]);
            self.fix(Role::Gravity(Vec2::Y), Shape::rect(from, (wall, roof)));
            self.fix(Role::Solid, Shape::rect((x - side * 32.0, roof), (wall, roof + 16.0)));
        }
    }
}
