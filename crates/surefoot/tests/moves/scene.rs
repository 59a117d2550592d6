//! Small levels, and what happens in them. The floor is at y = 0.

use surefoot::machine::math::max;
use surefoot::tuning::Value;
use surefoot::*;

#[derive(Clone)]
pub struct Scene {
    pub tuning: Tuning,
    /// Each object, and how far it travels in ten seconds.
    objects: Vec<(Object, Vec2)>,
    start: Vec2,
    velocity: Vec2,
    rate: u32,
}

pub fn block(left: f64, bottom: f64, right: f64, top: f64) -> Object {
    Object::solid(Shape::rect((left, bottom), (right, top)))
}

pub fn zone(role: Role, left: f64, bottom: f64, right: f64, top: f64) -> Object {
    Object::new(role, Shape::rect((left, bottom), (right, top)))
}

/// A slope through (0, 1000) that rises to the right.
pub fn hill(degrees: f64) -> Object {
    let (middle, way) = (vec2(0.0, 1000.0), Vec2::from_degrees(degrees) * 900.0);
    Object::solid(Shape::polygon([middle - way, middle + way, middle + vec2(way.x, -way.y)]))
}

/// Part of a circle that touches the floor at x = 0: 0° is its foot and 90° its right side.
pub fn arc(radius: f64, from: u32, to: u32) -> Object {
    let point = |degrees| (Vec2::from_degrees(f64::from(degrees) - 90.0) + Vec2::Y) * radius;
    Object::solid(Shape::polyline((from..=to).step_by(5).map(point)))
}

pub fn tag(text: &str) -> Tag {
    Tag::new(text).unwrap()
}

#[track_caller]
pub fn near(got: f64, want: f64, within: f64) {
    assert!((got - want).abs() <= within, "got {got}, wanted {want} within {within}");
}

/// `plain` with these abilities on.
pub fn plain(abilities: &str) -> Scene {
    let on = |scene: Scene, name| scene.set(&format!("abilities.{name}"), true);
    abilities.split_whitespace().fold(preset("plain"), on)
}

pub fn preset(name: &str) -> Scene {
    let (tuning, floor) = (Tuning::preset(name).unwrap(), block(-9000.0, -32.0, 9000.0, 0.0));
    let objects = vec![(floor, Vec2::ZERO)];
    Scene { tuning, objects, start: Vec2::ZERO, velocity: Vec2::ZERO, rate: 60 }
}

impl Scene {
    pub fn set(&self, key: &str, value: impl Into<Value>) -> Self {
        let mut scene = self.clone();
        scene.tuning.set(key, value).unwrap();
        scene
    }

    pub fn with(&self, object: Object) -> Self {
        self.with_moving(object, (0.0, 0.0))
    }

    pub fn with_moving(&self, object: Object, velocity: impl Into<Vec2>) -> Self {
        let mut scene = self.clone();
        scene.objects.push((object, velocity.into() * 10.0));
        scene
    }

    /// The way up is on layer 0, the way down on layer 1, and the top swaps them.
    pub fn with_loop(&self, radius: f64) -> Self {
        let switch = Role::LayerSwitch { to: 1, heading: None };
        self.with(arc(radius, 0, 120).with_layers([0]))
            .with(arc(radius, 120, 240))
            .with(arc(radius, 240, 360).with_layers([1]))
            .with(zone(switch, -4.0, 2.0 * radius - 30.0, 4.0, 2.0 * radius))
    }

    pub fn at(&self, x: f64, y: f64) -> Self {
        Self { start: vec2(x, y), ..self.clone() }
    }

    pub fn going(&self, x: f64, y: f64) -> Self {
        Self { velocity: vec2(x, y), ..self.clone() }
    }

    pub fn at_rate(&self, rate: u32) -> Self {
        Self { rate, ..self.clone() }
    }

    pub fn begin(&self) -> Run {
        self.begin_turned(0.0)
    }

    fn begin_turned(&self, degrees: f64) -> Run {
        let (turn, mut level) = (Vec2::from_degrees(degrees), WorldBuilder::new());
        for (mut object, travel) in self.objects.iter().cloned() {
            let points = object.shape.points().iter().map(|point| point.rotate(turn));
            let closed = object.shape.is_closed();
            object.shape = if closed { Shape::polygon(points) } else { Shape::polyline(points) };
            if travel != Vec2::ZERO {
                object.motion = Motion::path([travel.rotate(turn)], 10.0);
            }
            level.add(object).unwrap();
        }
        let (world, mut tuning) = (level.build(), self.tuning.clone());
        tuning.gravity.angle -= degrees;
        let controller = Controller::new(&tuning, self.rate).unwrap();
        let mut hero = controller.spawn(&world, self.start.rotate(turn)).unwrap();
        if self.velocity != Vec2::ZERO {
            hero.set_velocity(self.velocity.rotate(turn)).unwrap();
        }
        let mut run = Run { world, controller, hero, rows: Vec::new(), gizmos: Vec::new() };
        run.note(&Report::default());
        run
    }

    pub fn play(&self, script: &str) -> Run {
        self.begin().then(script)
    }

    /// Plays it, and checks that it goes the same way with the level and gravity turned.
    #[track_caller]
    pub fn play_turned(&self, script: &str) -> Run {
        let upright = self.play(script);
        for degrees in [90.0, 180.0, 217.0] {
            let turned = self.begin_turned(degrees).then(script);
            assert_eq!(turned.states(), upright.states(), "turned by {degrees}°");
            for (tick, (row, other)) in upright.rows.iter().zip(&turned.rows).enumerate() {
                let miss = other.at.rotate(Vec2::from_degrees(-degrees)) - row.at;
                assert!(miss.length() < 0.05, "{miss:?} off at tick {tick}, turned by {degrees}°");
            }
        }
        upright
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub at: Vec2,
    pub velocity: Vec2,
    pub state: &'static str,
    pub grounded: bool,
    pub body: Body,
    pub hurt_box: Body,
    pub events: Vec<Event>,
    pub touched: Vec<u64>,
}

pub struct Run {
    pub world: World,
    pub controller: Controller,
    pub hero: Character,
    /// By tick.
    pub rows: Vec<Row>,
    pub gizmos: Vec<Gizmo>,
}

impl Run {
    fn note(&mut self, report: &Report) {
        self.rows.push(Row {
            at: self.hero.position(),
            velocity: self.hero.velocity(),
            state: self.controller.state_name(self.hero.state()),
            grounded: self.hero.is_grounded(),
            body: self.controller.body(&self.hero),
            hurt_box: self.controller.hurt_box(&self.hero),
            events: report.events().to_vec(),
            touched: report.contacts().iter().map(|contact| contact.id).collect(),
        });
    }

    pub fn tick(&mut self, input: Input) {
        let Self { controller, world, hero, gizmos, .. } = self;
        controller.advance(world);
        let report = controller.step_with_gizmos(world, hero, input, gizmos);
        world.apply(&report);
        self.note(&report);
    }

    pub fn then(mut self, script: &str) -> Self {
        script.parse::<Script>().unwrap().inputs().for_each(|input| self.tick(input));
        self
    }

    /// Holds buttons until something is so.
    #[track_caller]
    pub fn until(mut self, held: &str, done: impl Fn(&Row) -> bool) -> Self {
        for _ in 0..900 {
            self = self.then(&format!("1 {held}"));
            if done(self.end()) {
                return self;
            }
        }
        panic!("it never happened: {:?}, {:?}", self.states(), self.end());
    }

    /// Does something as the game would, between ticks.
    pub fn order<T>(mut self, order: impl FnOnce(&mut Character) -> Result<T, Error>) -> Self {
        order(&mut self.hero).unwrap();
        self
    }

    pub fn end(&self) -> &Row {
        self.rows.last().unwrap()
    }

    pub fn ticks(&self) -> f64 {
        (self.rows.len() - 1) as f64
    }

    pub fn height(&self) -> f64 {
        self.rows.iter().map(|row| row.at.y).fold(f64::MIN, max)
    }

    /// The states that it went through.
    pub fn states(&self) -> String {
        let mut names: Vec<&str> = self.rows.iter().map(|row| row.state).collect();
        names.dedup();
        names.join(" ")
    }

    pub fn ticks_in(&self, state: &str) -> usize {
        self.rows.iter().filter(|row| row.state == state).count()
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.rows.iter().flat_map(|row| &row.events)
    }

    pub fn count(&self, name: &str) -> usize {
        self.events().filter(|event| event.name() == name).count()
    }

    pub fn jumps(&self) -> Vec<JumpKind> {
        let kind = |event: &Event| if let Event::Jumped(kind) = event { Some(*kind) } else { None };
        self.events().filter_map(kind).collect()
    }

    #[track_caller]
    pub fn ends(&self, state: &str, x: f64, y: f64) {
        let end = self.end();
        let there = (end.at - vec2(x, y)).length() < 0.06;
        assert!(end.state == state && there, "at {:?} after {}", end.at, self.states());
    }
}

pub fn landed(row: &Row) -> bool {
    row.grounded
}
