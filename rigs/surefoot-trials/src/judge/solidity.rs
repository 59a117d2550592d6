//! The body stays out of the solids as they were given, and is never held for good.

use surefoot::{
    Abilities, Body, Buttons, Character, Event, Input, Object, Rect, Report, Role, StateId, Vec2,
    vec2,
};

use super::require;
use crate::case::{Case, Happening, Session, cell_shape};
use crate::geometry::Outline;

/// An overlap of more than this, in pixels, is inside.
const TOLERANCE: f64 = 0.01;

struct Solid {
    object: Object,
    /// The case's index of it, unless it is a tile.
    index: Option<usize>,
    moves: bool,
    is_there: bool,
    pivot: Vec2,
    outline: Outline,
    bounds: Rect,
    /// Where it was a tick ago.
    last_outline: Outline,
}

impl Solid {
    fn new(object: Object, index: Option<usize>) -> Self {
        let outline =
            || Outline { points: object.shape.points().to_vec(), closed: object.shape.is_closed() };
        Self {
            outline: outline(),
            last_outline: outline(),
            bounds: object.shape.bounds(),
            moves: object.moves(),
            is_there: true,
            pivot: object.shape.bounds().centre(),
            index,
            object,
        }
    }

    fn follow(&mut self, session: &Session) {
        let pose = self.index.and_then(|index| session.world.pose(session.handles[index]));
        let (Some(pose), pivot) = (pose, self.pivot) else { return };
        std::mem::swap(&mut self.outline, &mut self.last_outline);
        for (now, &rest) in self.outline.points.iter_mut().zip(self.object.shape.points()) {
            *now = pivot + pose.offset + (rest - pivot).rotate(pose.turn);
        }
        self.bounds = self
            .outline
            .points
            .iter()
            .map(|&point| Rect::new(point, point))
            .reduce(Rect::union)
            .unwrap_or(self.bounds);
    }

    fn intrudes_on(&self, body: &Body) -> bool {
        if !self.bounds.touches(body.bounds()) {
            return false;
        }
        let mut inner = body.shifted(body.up * TOLERANCE);
        inner.size -= vec2(2.0, 2.0) * TOLERANCE;
        self.outline.intrudes_on(&inner.corners())
    }
}

pub struct Solidity {
    solids: Vec<Solid>,
    /// `crushed` or `stuck` was reported, and the body has not been clear since.
    pub excused: bool,
    edited: bool,
    in_the_cave: bool,
    gravity_is_down: bool,
    /// Crates that started inside something are not held to anything until they are clear.
    clear_crates: Vec<bool>,
    ticks_since_down: u32,
    motionless_ticks: u32,
}

impl Solidity {
    pub fn new(case: &Case, session: &Session) -> Self {
        let objects = case.objects.iter().enumerate().filter(|(_, object)| object.role.is_solid());
        let objects = objects.map(|(index, object)| Solid::new(object.clone(), Some(index)));
        let solids: Vec<Solid> = objects
            .chain(case.tiles.iter().map(|&cell| Solid::new(Object::solid(cell_shape(cell)), None)))
            .collect();
        let turned =
            |object: &Object| matches!(object.role, Role::GravityWell { .. } | Role::Gravity(_));
        Self {
            clear_crates: vec![false; solids.len()],
            solids,
            excused: false,
            edited: true,
            in_the_cave: false,
            gravity_is_down: session.controller.tuning().gravity.angle == 90.0
                && !case.objects.iter().any(turned),
            ticks_since_down: 0,
            motionless_ticks: 0,
        }
    }

    pub fn follow_edits(&mut self, case: &Case, tick: usize) {
        for &(_, happening) in case.happenings.iter().filter(|happening| happening.0 == tick) {
            match happening {
                Happening::ToggleTile(cell) => {
                    let tile = Object::solid(cell_shape(cell));
                    match self
                        .solids
                        .iter()
                        .position(|solid| solid.index.is_none() && solid.object == tile)
                    {
                        Some(place) => drop(self.solids.remove(place)),
                        None => self.solids.push(Solid::new(tile, None)),
                    }
                    self.edited = true;
                    self.clear_crates.fill(false);
                }
                Happening::Gravity(_) => self.gravity_is_down = false,
                Happening::Impulse(_) => {}
            }
        }
    }

    pub fn check(
        &mut self,
        session: &Session,
        before: &Character,
        input: Input,
        report: &Report,
    ) -> Result<(), &'static str> {
        let hero = &session.hero;
        let (body, last) = (session.controller.body(hero), session.controller.body(before));
        let numbers = [hero.position(), hero.velocity(), hero.up()];
        require(
            numbers.iter().all(|vector| vector.length().is_finite()),
            "a number is not finite",
        )?;
        self.solids.iter_mut().filter(|solid| solid.moves).for_each(|solid| solid.follow(session));
        let has_appeared = self.follow_mechanisms(session, &last)?;
        if report.events().iter().any(|event| matches!(event, Event::Teleported(_))) {
            // Its next step puts it right, or says that it cannot.
            self.edited = true;
            return Ok(());
        }

        let trapped =
            report.events().iter().any(|event| matches!(event, Event::Crushed | Event::Stuck));
        let inside = |moving: bool| {
            self.blocking().any(|solid| solid.moves == moving && solid.intrudes_on(&body))
        };
        let (in_fixed, in_moving) = (inside(false), inside(true));
        let fresh_start = std::mem::take(&mut self.edited) || self.excused;
        self.excused = trapped || (self.excused && hero.is_trapped());
        require(self.excused || !(in_fixed || in_moving), "inside a solid, and not reported")?;
        require(fresh_start || !in_fixed, "pushed into a fixed solid")?;
        require(
            !report.events().contains(&Event::Stuck) || in_fixed || self.is_nearly_inside(&body),
            "reported stuck while clear",
        )?;

        let in_the_cave = self.has_a_cave() && self.solids[0].outline.encloses(body.centre());
        let was_in_the_cave = std::mem::replace(&mut self.in_the_cave, in_the_cave);
        if !fresh_start && !self.excused {
            require(was_in_the_cave == in_the_cave, "through the cave's wall")?;
            self.check_crossing(session, before, &last, &body)?;
        }
        self.ticks_since_down =
            if input.buttons().contains(Buttons::DOWN) { 0 } else { self.ticks_since_down + 1 };
        if !fresh_start
            && !self.excused
            && self.gravity_is_down
            && self.ticks_since_down > 1
            && !has_appeared
        {
            self.check_one_ways(&last, &body)?;
        }
        self.check_crates()?;

        let adrift = hero.state() == StateId::FALL
            && !hero.is_grounded()
            && hero.position() == before.position();
        self.motionless_ticks = if adrift && !self.excused && report.zones().next().is_none() {
            self.motionless_ticks + 1
        } else {
            0
        };
        let air = &session.controller.tuning_of(hero).air;
        // A body that keeps its speed under a ceiling stays there until gravity has taken it.
        let floats = air.max_fall_speed == 0.0
            || (air.ceiling_bounce > 0.0
                && report.contacts().iter().any(|it| it.normal.dot(hero.velocity()) < 0.0));
        require(
            self.motionless_ticks != 2 * session.controller.tick_rate()
                || floats
                || can_get_out(session),
            "held in the air, unable to jump",
        )
    }

    /// Notes what has come and gone, and gives whether anything has come.
    fn follow_mechanisms(&mut self, session: &Session, last: &Body) -> Result<bool, &'static str> {
        let mut has_appeared = false;
        for solid in self.solids.iter_mut().filter(|solid| solid.object.mechanism.is_some()) {
            let is_there =
                solid.index.is_none_or(|index| session.world.is_enabled(session.handles[index]));
            if !std::mem::replace(&mut solid.is_there, is_there) && is_there {
                has_appeared = true;
                let buries = solid.object.role == Role::Solid && solid.intrudes_on(last);
                require(!buries, "a solid came back on top of the body")?;
            }
        }
        Ok(has_appeared)
    }

    fn has_a_cave(&self) -> bool {
        self.solids.first().is_some_and(|cave| {
            cave.outline.points.len() > 4
                && cave.outline.points.first() == cave.outline.points.last()
        })
    }

    fn blocking(&self) -> impl Iterator<Item = &Solid> {
        self.solids.iter().filter(|solid| {
            solid.is_there && matches!(solid.object.role, Role::Solid | Role::Crate)
        })
    }

    fn is_nearly_inside(&self, body: &Body) -> bool {
        let mut outer = body.shifted(body.up * -TOLERANCE);
        outer.size += vec2(2.0, 2.0) * TOLERANCE;
        self.blocking().any(|solid| solid.intrudes_on(&outer))
    }

    /// The straight line between two ticks may cross a fixed solid only if the body had the
    /// speed to go round one of its corners.
    fn check_crossing(
        &self,
        session: &Session,
        before: &Character,
        last: &Body,
        body: &Body,
    ) -> Result<(), &'static str> {
        let (from, to) = (last.centre(), body.centre());
        let speed = before.velocity().length().max(session.hero.velocity().length());
        let budget = (speed / f64::from(session.controller.tick_rate())).max((to - from).length())
            * 2.0
            + body.size.length();
        let near = self
            .blocking()
            .filter(|solid| !solid.moves && solid.bounds.touches(Rect::new(from, to)));
        let mut crossed = near.filter(|solid| solid.outline.is_crossed_by(from, to));
        let went_round = |solid: &Solid| {
            solid
                .outline
                .points
                .iter()
                .any(|&corner| (corner - from).length() + (corner - to).length() <= budget)
        };
        require(crossed.all(went_round), "across a solid")
    }

    /// Feet that were above the level top of a one-way, well within its ends, stay above it.
    fn check_one_ways(&self, last: &Body, body: &Body) -> Result<(), &'static str> {
        let (last, now) = (last.bounds(), body.bounds());
        let sank = |solid: &Solid| {
            let path = last.union(now).grown((now.centre() - last.centre()).length() + 1.0);
            solid.last_outline.sides().zip(solid.outline.sides()).any(|((was, was_to), (a, b))| {
                let spans = |a: Vec2, b: Vec2| {
                    a.y == b.y && a.x.min(b.x) < path.min.x && a.x.max(b.x) > path.max.x
                };
                let on_top = a.y == solid.bounds.max.y;
                on_top
                    && spans(was, was_to)
                    && spans(a, b)
                    && last.min.y > was.y - 0.002
                    && now.min.y < a.y - 0.02
            })
        };
        // Anything that moves may squeeze a body down through a one-way rather than crush it.
        let squeezed = self
            .solids
            .iter()
            .filter(|solid| solid.moves && solid.bounds.grown(4.0).touches(last.union(now)));
        let mut one_ways = self.solids.iter().filter(|solid| {
            solid.is_there && matches!(solid.object.role, Role::OneWay) && sank(solid)
        });
        require(
            one_ways.all(|one_way| {
                squeezed.clone().any(|other| other.index != one_way.index)
                    || one_way.moves && self.is_under_a_roof(last)
            }),
            "down through a one-way",
        )
    }

    fn is_under_a_roof(&self, body: Rect) -> bool {
        self.solids.iter().filter(|solid| solid.object.role != Role::OneWay).any(|solid| {
            let above = Rect::new(body.min, body.max + Vec2::Y * 40.0).grown(1.0);
            solid.outline.intrudes_on(&[
                above.min,
                vec2(above.max.x, above.min.y),
                above.max,
                vec2(above.min.x, above.max.y),
            ])
        })
    }

    fn check_crates(&mut self) -> Result<(), &'static str> {
        for (place, solid) in self
            .solids
            .iter()
            .enumerate()
            .filter(|(_, solid)| matches!(solid.object.role, Role::Crate))
        {
            let body =
                Body::new((solid.bounds.centre().x, solid.bounds.min.y), solid.bounds.size());
            let inside = self.blocking().any(|other| !other.moves && other.intrudes_on(&body));
            require(!(inside && self.clear_crates[place]), "a crate went into a fixed solid")?;
            self.clear_crates[place] = !inside;
        }
        Ok(())
    }
}

/// Letting go of everything, or one of a few inputs, leads back to standing, falling or swimming.
pub fn can_leave_its_state(session: &Session) -> bool {
    let ordinary = [
        StateId::IDLE,
        StateId::RUN,
        StateId::FALL,
        StateId::RISE,
        StateId::SWIM,
        StateId::CROUCH_IDLE,
    ];
    let tries = [
        Buttons::empty(),
        Buttons::DOWN,
        Buttons::UP,
        Buttons::JUMP,
        Buttons::LEFT,
        Buttons::RIGHT,
    ];
    let in_flight = [StateId::JUMP, StateId::WALL_JUMP, StateId::ROLL];
    let is_free = |hero: &Character| {
        // A roll can swing in a half pipe for ever, and only a tuning can forbid jumping out of it.
        let flies =
            !hero.is_grounded() || !session.controller.abilities(hero).contains(Abilities::JUMP);
        ordinary.contains(&hero.state())
            || (in_flight.contains(&hero.state()) && flies)
            || hero.is_trapped()
    };
    is_free(&session.hero)
        || tries.into_iter().any(|buttons| {
            let (mut world, mut hero) = (session.world.clone(), session.hero);
            (0..130 * session.controller.tick_rate()).any(|tick| {
                session.controller.tick(
                    &mut world,
                    &mut hero,
                    if tick % 64 == 0 { Buttons::empty() } else { buttons },
                );
                is_free(&hero)
            })
        })
}

/// A body that hangs still in the air falls when the buttons are let go, or can jump.
fn can_get_out(session: &Session) -> bool {
    let start = session.hero.position();
    [Buttons::empty(), Buttons::JUMP].into_iter().any(|buttons| {
        let (mut world, mut hero) = (session.world.clone(), session.hero);
        hero.unlock(Abilities::JUMP);
        (0..61 * session.controller.tick_rate()).any(|tick| {
            let held = if tick % 2 == 0 { Buttons::empty() } else { buttons };
            let report = session.controller.tick(&mut world, &mut hero, held);
            let jumped = report.events().iter().any(|event| matches!(event, Event::Jumped(_)));
            jumped || hero.is_grounded() || (hero.position() - start).length() > 1.0
        })
    })
}
