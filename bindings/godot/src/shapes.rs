//! Godot's collision shapes as outlines.

use godot::classes::collision_polygon_2d::BuildMode;
use godot::classes::{
    CapsuleShape2D, CircleShape2D, CollisionObject2D, CollisionPolygon2D, ConcavePolygonShape2D,
    ConvexPolygonShape2D, RectangleShape2D, SegmentShape2D, Shape2D, WorldBoundaryShape2D,
};
use godot::prelude::*;
use surefoot_game::surefoot::Vec2;
use surefoot_game::{Point, Rect, Shape};

use crate::convert::point;

/// How far a world boundary reaches each way, unless more is needed.
pub const LEAST_REACH: f64 = 1024.0;

/// One shape of a body.
pub struct Outline {
    pub shape: Shape,
    /// From the shape's coordinates to the body's.
    pub transform: Transform2D,
    pub is_one_way: bool,
    pub is_endless: bool,
}

/// The shapes that are on, and a sentence for each that cannot be used.
pub fn read(body: &Gd<CollisionObject2D>, reach: f64) -> (Vec<Outline>, Vec<String>) {
    let (mut outlines, mut unusable) = (Vec::new(), Vec::new());
    for owner in owners(body).into_iter().filter(|&owner| !body.is_shape_owner_disabled(owner)) {
        let (mut shapes, mut is_endless) = (Vec::new(), false);
        // Godot has cut such a polygon into convex pieces, which would have seams.
        match body.shape_owner_get_owner(owner).map(Gd::try_cast::<CollisionPolygon2D>) {
            Some(Ok(polygon)) => shapes.extend(of_polygon(&polygon)),
            _ => {
                let all = 0..body.shape_owner_get_shape_count(owner);
                for shape in all.filter_map(|index| body.shape_owner_get_shape(owner, index)) {
                    let class = shape.get_class();
                    is_endless |= class == "WorldBoundaryShape2D";
                    match of_shape(shape, reach) {
                        Some(found) => shapes.extend(found),
                        None => unusable
                            .push(format!("Surefoot cannot use a {class}: give it another shape")),
                    }
                }
            }
        }
        let transform = body.shape_owner_get_transform(owner);
        let is_one_way = body.is_shape_owner_one_way_collision_enabled(owner);
        outlines.extend(shapes.into_iter().map(|shape| Outline {
            shape,
            transform,
            is_one_way,
            is_endless,
        }));
    }
    (outlines, unusable)
}

pub fn owners(body: &Gd<CollisionObject2D>) -> Vec<u32> {
    body.get_shape_owners().as_slice().iter().map(|owner| owner.cast_unsigned()).collect()
}

pub fn points(points: &PackedVector2Array) -> Vec<Point> {
    points.as_slice().iter().copied().map(point).collect()
}

fn of_polygon(node: &Gd<CollisionPolygon2D>) -> Option<Shape> {
    let mut corners = points(&node.get_polygon());
    if node.get_build_mode() == BuildMode::SOLIDS {
        return (corners.len() > 2).then_some(Shape::Polygon(corners));
    }
    corners.push(*corners.first().filter(|_| corners.len() > 1)?);
    Some(Shape::Polyline(corners))
}

fn of_shape(shape: Gd<Shape2D>, reach: f64) -> Option<Vec<Shape>> {
    Some(match_class! { shape,
        it @ RectangleShape2D => {
            let size = point(it.get_size());
            vec![Shape::Rect(Rect::new(size.x / -2.0, size.y / -2.0, size.x, size.y))]
        },
        it @ CircleShape2D => vec![capsule(it.get_radius().into(), 0.0)],
        it @ CapsuleShape2D => {
            vec![capsule(it.get_radius().into(), f64::from(it.get_height() / 2.0 - it.get_radius()))]
        },
        it @ ConvexPolygonShape2D => vec![Shape::Polygon(points(&it.get_points()))],
        it @ SegmentShape2D => vec![Shape::Polyline(vec![point(it.get_a()), point(it.get_b())])],
        it @ ConcavePolygonShape2D => lines(&points(&it.get_segments())),
        it @ WorldBoundaryShape2D => {
            let normal = point(it.get_normal().normalized_or_zero());
            let (middle, along) = (normal * it.get_distance().into(), Point::new(-normal.y, normal.x));
            let corner = |side: f64, depth: f64| middle + (along * side - normal * depth) * reach;
            vec![Shape::polygon(vec![corner(-1.0, 0.0), corner(1.0, 0.0), corner(1.0, 1.0), corner(-1.0, 1.0)])]
        },
        _ => return None,
    })
}

/// Two half circles, `half` above and below the origin. The sides stray a quarter of a pixel at most,
/// and there is a corner at the top, the bottom and each side.
fn capsule(radius: f64, half: f64) -> Shape {
    let steps = 2 * (1.2 * radius.sqrt()).ceil().clamp(3.0, 64.0) as u32;
    let arc = (0..=steps).map(|step| {
        // The core's trigonometry has the same bits everywhere.
        let way = Vec2::from_degrees(180.0 * f64::from(step) / f64::from(steps));
        Point::new(way.x * radius, way.y * radius + half)
    });
    let mut corners: Vec<Point> = arc.clone().chain(arc.map(|it| it * -1.0)).collect();
    corners.dedup();
    Shape::Polygon(corners)
}

/// Joins segments that follow each other.
fn lines(ends: &[Point]) -> Vec<Shape> {
    let segments = ends.as_chunks::<2>().0;
    let line =
        |run: &[[Point; 2]]| [run[0][0]].into_iter().chain(run.iter().map(|it| it[1])).collect();
    segments.chunk_by(|a, b| a[1] == b[0]).map(|run| Shape::Polyline(line(run))).collect()
}
