//! Draws a level's navigation graph, and the way that an agent takes through it.
//!
//! `cargo run -p surefoot-routes --example graph > docs/navigation.svg`

use surefoot::{Controller, Error, Motion, Object, Rect, Role, Shape, Tuning, Vec2, WorldBuilder};
use surefoot_routes::navigation::{Agent, Navigation, Status};

const LEVEL: &str = "
    ............................................
    ............................................
    ............................................
    ..G.........................................
    #####....===....###.....==...######H........
    ...................................H........
    ...................................H........
    ...................................H........
    ...................................H........
    ...................................H........
    ........../##......................H........
    .@..^..../###....###...............H........
    #############~~~~###.............###########
    #############~~~~###.............###########
    ####################.............###########";

fn main() -> Result<(), Error> {
    let mut level = WorldBuilder::from_ascii(LEVEL, 16.0)?;
    let ferry = Object::one_way(Shape::rect((336.0, 42.0), (376.0, 48.0)));
    level.add(ferry.with_motion(Motion::path([(128.0, 0.0)], 2.0)))?;
    let (mut world, mut tuning) = (level.build(), Tuning::plain());
    tuning.abilities |= surefoot::Abilities::LADDER | surefoot::Abilities::SWIM;
    let controller = Controller::new(&tuning, 60)?;
    let mut navigation = Navigation::new(&world, &controller);
    navigation.update(&world);

    println!(r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 -250 704 250" width="1056">"##);
    println!(r##"<rect y="-250" width="704" height="250" fill="#f7f5ef"/>"##);
    println!(r#"<g fill="none" stroke-linecap="round" stroke-linejoin="round">"#);
    world.visit_placed(Rect::new((0.0, 0.0), (704.0, 250.0)), |thing| {
        let colour = match thing.object.role {
            Role::Solid => "#5b6472",
            Role::Hazard => "#d9453d",
            Role::Water => "#b5dcf2",
            Role::Goal => "#f2c744",
            _ => "#d8c3a0",
        };
        draw(thing.points(1.0), &format!(r#"fill="{colour}" stroke="{colour}" stroke-width=".5""#));
    });
    for link in navigation.links().filter(|link| link.is_airborne()) {
        let dashes = if link.is_timed() { "2 2" } else { "none" };
        let style = format!(r##"stroke="#7f9bd1" stroke-width=".5" stroke-dasharray="{dashes}""##);
        draw(link.arc().iter().copied(), &style);
    }
    for place in navigation.places() {
        // Twice, so that a single point shows.
        let points = place.points(&world).take(1).chain(place.points(&world));
        draw(points, r##"stroke="#2e9e5b" stroke-width="3""##);
    }

    let mut walker = controller.spawn(&world, world.spawn_point())?;
    let (mut agent, mut trail) = (Agent::to((40.0, 176.0)), vec![walker.position()]);
    while matches!(agent.status(), Status::Moving | Status::Waiting) {
        controller.advance(&mut world);
        let input = agent.input(&mut navigation, &world, &walker);
        world.apply(&controller.step(&world, &mut walker, input));
        trail.extend((world.tick() % 2 == 0).then(|| walker.position()));
    }
    draw(trail.into_iter(), r##"stroke="#e8731a" stroke-width="1.5""##);
    println!("</g></svg>");
    Ok(())
}

fn draw(points: impl Iterator<Item = Vec2>, style: &str) {
    let points: Vec<String> = points.map(|at| format!("{:.1},{:.1}", at.x, -at.y)).collect();
    println!(r#"<polyline points="{}" {style}/>"#, points.join(" "));
}
