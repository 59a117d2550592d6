//! How the mascot holds itself in each state. It is 24 high, and faces along x.

use surefoot::{StateId, Vec2, vec2};

/// Where its joints are. Of each pair, the one farther from the viewer is first.
#[derive(Clone, Copy)]
pub struct Pose {
    pub hip: Vec2,
    pub head: Vec2,
    pub hands: [Vec2; 2],
    pub feet: [Vec2; 2],
    /// Degrees that the whole body leans forward.
    pub tilt: f64,
}

type Pair = [(f64, f64); 2];

fn pose(hip: (f64, f64), head: (f64, f64), hands: Pair, feet: Pair, tilt: f64) -> Pose {
    let (hands, feet) = (hands.map(Vec2::from), feet.map(Vec2::from));
    Pose { hip: hip.into(), head: head.into(), hands, feet, tilt }
}

impl Pose {
    /// `stride` is the distance that it has covered, in radians of its gait.
    pub fn of(state: StateId, stride: f64, time: f64) -> Self {
        let (swing, lift) = stride.sin_cos();
        let breath = (time * 2.4).sin() * 0.3;
        let gait = |reach: f64| {
            [-1.0, 1.0]
                .map(|side| (side * swing * reach, 1.4 + (side * lift).max(0.0) * reach * 0.6))
        };
        let arms = |y: f64| [(1.0 + swing * 4.5, y), (0.5 - swing * 4.5, y)];
        let planted = [(2.4, 1.4), (-2.0, 1.4)];
        let bounce = swing.abs();
        match state {
            StateId::RUN => {
                pose((0.0, 7.4 + bounce), (1.6, 17.6 + bounce), arms(9.0), gait(5.0), 4.0)
            }
            StateId::SPRINT => {
                let hands = [(-5.5, 12.0), (-6.5, 10.5)];
                pose((0.0, 7.2 + bounce), (3.0, 16.8 + bounce), hands, gait(6.5), 12.0)
            }
            StateId::CROUCH_IDLE => {
                pose((-2.5, 4.4), (2.0, 7.8 + breath), [(4.5, 1.4), (1.5, 1.4)], planted, 0.0)
            }
            StateId::CROUCH_MOVE => {
                let hands = [(4.0 + swing * 2.0, 1.4), (3.0 - swing * 2.0, 1.4)];
                pose((-3.5, 4.6), (2.5, 7.6), hands, gait(2.5).map(|(x, y)| (x - 4.0, y)), 0.0)
            }
            StateId::JUMP | StateId::WALL_JUMP => {
                let hands = [(7.0, 15.0), (-5.5, 9.0)];
                pose((0.0, 8.0), (0.8, 18.5), hands, [(4.0, 4.5), (-3.0, 1.0)], 3.0)
            }
            StateId::RISE => {
                let hands = [(5.5, 7.5), (-5.0, 7.5)];
                pose((0.0, 8.0), (0.0, 19.0), hands, [(1.4, 1.0), (-1.4, 0.6)], 0.0)
            }
            StateId::FALL => {
                let flap = (time * 18.0).sin();
                let hands = [(7.5, 15.0 + flap), (-7.5, 15.0 - flap)];
                pose((0.0, 8.0), (0.4, 18.0), hands, [(3.4, 1.6), (-3.4, 2.8)], -3.0)
            }
            StateId::LAND => {
                let hands = [(6.5, 7.5), (-6.0, 7.5)];
                pose((-0.5, 6.0), (1.2, 15.8), hands, [(3.4, 1.4), (-3.2, 1.4)], 0.0)
            }
            StateId::DASH => {
                let hands = [(-5.0, 11.0), (-6.5, 9.0)];
                pose((-1.0, 8.0), (3.0, 16.5), hands, [(-3.0, 2.0), (-6.5, 3.5)], 24.0)
            }
            StateId::LEDGE_HANG => {
                let feet = [(2.5 + breath * 2.0, 1.6), (-0.5 + breath * 3.0, 1.0)];
                pose((1.0, 8.0), (-1.2, 17.5), [(7.5, 24.0), (6.0, 23.5)], feet, 0.0)
            }
            StateId::LEDGE_CLIMB => {
                let hands = [(7.0, 7.0), (5.0, 6.0)];
                pose((-1.0, 7.5), (3.0, 16.0), hands, [(4.0, 5.0), (-2.0, 1.4)], 14.0)
            }
            StateId::WALL_GRAB | StateId::WALL_CLIMB | StateId::LADDER => {
                let x = if state == StateId::LADDER { 4.0 } else { 5.4 };
                let hands = [(x, 13.5 + swing * 3.0), (x, 11.5 - swing * 3.0)];
                let feet = [(x - 0.6, 4.0 - swing * 2.0), (x - 0.8, 3.0 + swing * 2.0)];
                pose((-0.5, 7.5), (-1.0, 18.0), hands, feet, 0.0)
            }
            StateId::WALL_SLIDE => {
                let hands = [(5.5, 15.0), (-6.0, 11.0)];
                pose((0.8, 7.5), (-1.6, 17.6), hands, [(4.8, 5.0), (4.6, 1.4)], 0.0)
            }
            StateId::GLIDE => {
                let kick = (time * 5.0).sin() * 1.4;
                let feet = [(0.5 + kick, 1.2), (-2.0 - kick, 1.4)];
                pose((-0.5, 8.0), (0.3, 18.0), [(7.0, 19.0), (-6.5, 19.0)], feet, 0.0)
            }
            StateId::PUSH => {
                let feet = gait(2.5).map(|(x, y)| (x - 4.5, y));
                pose((-3.0, 7.0), (-0.8, 16.4), [(5.4, 11.5), (5.4, 9.0)], feet, 0.0)
            }
            StateId::SWIM => {
                let (pull, reach) = (time * 7.0).sin_cos();
                let hands = [
                    (5.5 + reach * 2.0, 12.0 + pull * 3.0),
                    (5.0 - reach * 2.0, 10.0 - pull * 3.0),
                ];
                let feet = [(pull * 2.5, 1.0), (-pull * 2.5, 1.0)];
                pose((0.0, 8.0), (-0.5, 18.0), hands, feet, 40.0)
            }
            StateId::ROLL | StateId::SPIN_DASH => pose(
                (-2.0, 6.5),
                (1.0, 9.5),
                [(4.0, 4.0), (2.5, 3.5)],
                [(2.0, 2.5), (0.0, 2.0)],
                0.0,
            ),
            StateId::HURT => {
                let hands = [(7.5, 15.0), (-7.0, 16.0)];
                pose((0.0, 8.0), (-1.5, 18.0), hands, [(6.0, 4.0), (3.0, 1.5)], -25.0)
            }
            _ => {
                let hands = [(4.8, 7.6 + breath), (-4.0, 7.4 + breath)];
                pose((0.0, 7.4), (0.4, 17.8 + breath), hands, planted, 0.0)
            }
        }
    }

    pub fn toward(self, other: Self, share: f64) -> Self {
        let both = |from: [Vec2; 2], to: [Vec2; 2]| [0, 1].map(|at| from[at].lerp(to[at], share));
        Self {
            hip: self.hip.lerp(other.hip, share),
            head: self.head.lerp(other.head, share),
            hands: both(self.hands, other.hands),
            feet: both(self.feet, other.feet),
            tilt: self.tilt + (other.tilt - self.tilt) * share,
        }
    }

    pub fn neck(&self) -> Vec2 {
        self.head + (self.hip - self.head).normalize_or_zero() * 5.0 + vec2(-0.3, 0.0)
    }
}
