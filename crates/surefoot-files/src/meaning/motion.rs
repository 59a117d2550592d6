//! Works out the path of a moving thing, from the vocabulary or from an engine's own properties.

use std::collections::BTreeMap;

use super::behaviour::{LARGEST, Lookup};
use crate::document::{Document, Object};
use crate::level::{Motion, Value};
use crate::words::squashed;
use crate::{Point, Rect, Result, Shape};

/// The speed of a path that gives neither time nor speed, in tiles a second.
const USUAL_SPEED: f64 = 3.0;
const FRAMES_A_SECOND: f64 = 60.0;
const SHORTEST_TIME: f64 = 0.001;

/// A way to say where a platform goes.
#[derive(Clone, Copy)]
enum Route {
    /// The property holds an object to follow or go to, or LDtk points; `speed` is in px/s.
    Path,
    /// The property lists steps in tiles, as "0,-4;4,0". Speeds are in tiles a second.
    TileSteps { speed: [&'static str; 2], mode: &'static str },
    /// The property is a speed in game pixels a frame, between two bounds on the platform's edges.
    /// The game is y-up, and shows the map at `scale`.
    Bounded { vertical: bool, bounds: [&'static str; 2], scale: f64 },
}

#[rustfmt::skip]
const ROUTES: &[(&str, Route)] = &[
    ("path", Route::Path),
    ("waypoints", Route::Path),
    ("points", Route::Path),
    ("route", Route::Path),
    // Leap
    ("TilePath", Route::TileSteps { speed: ["MoveSpeedX", "MoveSpeedY"], mode: "LoopMode" }),
    // Arcade, at the scale of its tutorials
    ("change_x", Route::Bounded { vertical: false, bounds: ["boundary_left", "boundary_right"], scale: 0.5 }),
    ("change_y", Route::Bounded { vertical: true, bounds: ["boundary_bottom", "boundary_top"], scale: 0.5 }),
];

/// Finds the objects that a property can name.
#[derive(Default)]
pub(super) struct Targets<'a> {
    by_id: BTreeMap<u64, &'a Object>,
    by_name: BTreeMap<&'a str, &'a Object>,
}

impl<'a> Targets<'a> {
    pub fn of(document: &'a Document) -> Self {
        let objects = || document.layers.iter().flat_map(|layer| &layer.objects).rev();
        Self {
            by_id: objects().map(|object| (object.id, object)).collect(),
            by_name: objects().map(|object| (object.name.as_str(), object)).collect(),
        }
    }

    fn find(&self, value: &Value) -> Option<&'a Object> {
        let id = if let Value::Object(id) = value {
            Some(*id)
        } else {
            value.as_f64().map(|id| id as u64)
        };
        let named = value
            .as_str()
            .filter(|name| !name.is_empty())
            .and_then(|name| self.by_name.get(name.trim()));
        named.or_else(|| self.by_id.get(&id?)).copied()
    }

    /// The ids of the objects that others use as their `path`.
    pub fn paths(&self) -> impl Iterator<Item = u64> {
        self.by_id
            .values()
            .filter_map(|object| self.find(object.properties.get("path")?))
            .map(|path| path.id)
    }
}

/// A path before its timing is settled.
struct Course {
    offsets: Vec<Point>,
    looped: bool,
    /// In px/s.
    speed: Option<f64>,
}

/// `area` is where the thing is drawn, if it is an object. `tile` and `height` are the level's.
pub(super) fn read(
    from: &mut Lookup<'_, '_>,
    area: Option<Rect>,
    uses_speed: bool,
    (tile, height): (Point, f64),
    targets: &Targets<'_>,
) -> Result<Option<Motion>> {
    let mut course = match (from.signed("move_x")?, from.signed("move_y")?) {
        (None, None) => None,
        (x, y) => Some(Course {
            offsets: vec![Point::default(), Point::new(x.unwrap_or(0.0), y.unwrap_or(0.0))],
            looped: false,
            speed: None,
        }),
    }
    .filter(|course| course.offsets[1] != Point::default());
    for &(name, route) in ROUTES {
        let (None, Some(value), Some(area)) = (&course, from.get(name), area) else { continue };
        course = match route {
            Route::Path => {
                let course = along(value, area, targets);
                if course.is_none() && name == "path" {
                    from.fault(
                        "the property `path` names no object".to_owned(),
                        "give it the type Object, and pick a polyline",
                    )?;
                }
                course.filter(|_| {
                    name == "path"
                        || !matches!(value, Value::Int(_) | Value::Float(_) | Value::Text(_))
                })
            }
            Route::TileSteps { speed, mode } => tile_steps(from, value, speed, mode, tile),
            Route::Bounded { vertical, bounds, scale } => {
                let edge = |name| Some(from.get(name)?.as_f64()? / scale);
                let speed = value.as_f64().map(|speed| speed * FRAMES_A_SECOND / scale);
                let limits = edge(bounds[0]).zip(edge(bounds[1]));
                speed
                    .zip(limits)
                    .map(|(speed, limits)| bounded(area, vertical, speed, limits, height))
            }
        };
    }
    let Some(Course { mut offsets, looped, speed }) = course else { return Ok(None) };
    offsets.dedup();
    let looped = from.flag("move_loop")?.unwrap_or(looped);
    if looped && offsets.len() > 1 && offsets.first() == offsets.last() {
        offsets.pop();
    }
    let closing = if looped { offsets.last().map_or(0.0, |last| last.length()) } else { 0.0 };
    let length = closing + offsets.windows(2).map(|leg| (leg[1] - leg[0]).length()).sum::<f64>();
    let own_speed = if uses_speed { None } else { from.get("speed").and_then(Value::as_f64) };
    let speed = speed.or(own_speed).filter(|&speed| speed > 0.0);
    let seconds =
        from.number("move_time", SHORTEST_TIME, LARGEST)?.or(speed.map(|speed| length / speed));
    if seconds.is_none() && length > 0.0 && from.is_strict() {
        from.fault(
            "it moves, but has no `move_time`".to_owned(),
            "add `move_time`: the seconds that one way takes",
        )?;
    }
    let seconds = seconds.unwrap_or(length / (USUAL_SPEED * tile.x)).clamp(SHORTEST_TIME, LARGEST);
    let (eased, pause) = (
        from.flag("move_ease")?.unwrap_or(false),
        from.number("move_pause", 0.0, LARGEST)?.unwrap_or(0.0),
    );
    let head_start = from.number("move_head_start", 0.0, LARGEST)?.unwrap_or(0.0);
    Ok((length > 0.0 && length.is_finite() && seconds.is_finite()).then_some(Motion {
        offsets,
        seconds,
        looped,
        eased,
        pause,
        head_start,
    }))
}

fn along(value: &Value, area: Rect, targets: &Targets<'_>) -> Option<Course> {
    let stop = |value: &Value| match value {
        Value::Point(point) => Some(*point - area.centre()),
        _ => match targets.find(value)?.shape {
            Shape::Point(point) => Some(point - area.top_left()),
            Shape::Rect(place) => Some(place.top_left() - area.top_left()),
            _ => None,
        },
    };
    let (stops, looped) = match (value, targets.find(value).map(|target| &target.shape)) {
        (_, Some(shape @ (Shape::Polyline(points) | Shape::Polygon(points)))) => {
            let first = *points.first()?;
            (
                points.iter().map(|&point| point - first).collect(),
                matches!(shape, Shape::Polygon(_)),
            )
        }
        (Value::List(items), _) => (items.iter().map(stop).collect::<Option<Vec<_>>>()?, false),
        _ => (vec![stop(value)?], false),
    };
    Some(Course {
        offsets: [Point::default()].into_iter().chain(stops).collect(),
        looped,
        speed: None,
    })
}

fn tile_steps(
    from: &Lookup<'_, '_>,
    steps: &Value,
    speeds: [&str; 2],
    mode: &str,
    tile: Point,
) -> Option<Course> {
    let [across, down] = speeds
        .map(|name| from.get(name).and_then(Value::as_f64).filter(|&it| it > 0.0).unwrap_or(1.0));
    let (mut offsets, mut at, mut length, mut seconds) =
        (vec![Point::default()], Point::default(), 0.0, 0.0);
    for step in steps.as_str()?.split(';').filter(|step| !step.trim().is_empty()) {
        let (x, y) = step.split_once(',')?;
        let (x, y): (f64, f64) = (x.trim().parse().ok()?, y.trim().parse().ok()?);
        let leg = Point::new(x * tile.x, y * tile.y);
        (at, length) = (at + leg, length + leg.length());
        seconds += (x.abs() / across).max(y.abs() / down);
        offsets.push(at);
    }
    let looped = from.get(mode).is_some_and(|mode| squashed(&mode.typed()) == "resetandloop");
    Some(Course { offsets, looped, speed: Some(length / seconds) })
}

/// It starts between its bounds, so its round trip is a loop: to one bound, to the other, and home.
fn bounded(
    area: Rect,
    vertical: bool,
    speed: f64,
    (low, high): (f64, f64),
    map_height: f64,
) -> Course {
    let (back, forth) = if vertical {
        (
            Point::new(0.0, map_height - low - area.bottom()),
            Point::new(0.0, map_height - high - area.y),
        )
    } else {
        (Point::new(low - area.x, 0.0), Point::new(high - area.right(), 0.0))
    };
    let ends = if speed == 0.0 {
        [Point::default(); 2]
    } else if speed > 0.0 {
        [forth, back]
    } else {
        [back, forth]
    };
    Course {
        offsets: vec![Point::default(), ends[0], ends[1]],
        looped: true,
        speed: Some(speed.abs()),
    }
}
