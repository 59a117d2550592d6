//! Surefoot's own classes and properties.

use surefoot::Layers;
use surefoot_files::Point;
use surefoot_files::level::{Behaviour, Direction, Mode, Rule};

use crate::maps::*;

fn behaviour(class: &str, pairs: &str) -> Behaviour {
    let level = load(map("", &objects("o", &block(class, pairs))));
    assert_eq!((level.decisions[0].rule, level.convention_note()), (Rule::Vocabulary, None));
    object(&level, 1).behaviour.clone()
}

#[test]
fn a_solid_takes_its_surface_from_its_properties() {
    let it = behaviour(
        "Solid",
        "layers=0,2 mode=Wall grab=false conveyor=-30 friction=0.1 hurts=true tag=ice breaks_at=200",
    );
    assert_eq!(
        (it.layers, it.mode, it.grab, it.conveyor),
        (Layers::of([0, 2]), Mode::Wall, false, -30.0)
    );
    assert_eq!(
        (it.friction, it.hurts, it.tag.as_str(), it.breaks_at),
        (0.1, true, "ice", Some(200.0))
    );
}

#[test]
fn each_zone_has_its_own_properties() {
    let spring = behaviour("spring", "speed=400");
    assert_eq!((spring.speed, spring.angle), (400.0, 270.0));
    assert_eq!(behaviour("booster", "speed=400 angle=-180").angle, 180.0);
    assert_eq!(behaviour("wind", "wind_x=5 windY=-7").wind, Point::new(5.0, -7.0));
    let planet = behaviour("gravity", "point=true strength=0.5");
    assert_eq!((planet.point, planet.strength), (true, 0.5));
    let switch = behaviour("layer_switch", "to=1 direction=left");
    assert_eq!((switch.to, switch.direction), (1, Some(Direction::Left)));
    assert_eq!(behaviour("collectible", "grants=dash,glide").grants, ["dash", "glide"]);
}

#[test]
fn a_platform_travels_an_offset_or_a_path() {
    let lift = behaviour("one_way", "move_y=-64 move_time=2 move_ease=true move_pause=0.5")
        .motion
        .unwrap();
    assert_eq!(
        (lift.offsets[1], lift.seconds, lift.eased, lift.pause),
        (Point::new(0.0, -64.0), 2.0, true, 0.5)
    );

    let yard = sample("yard.tmx");
    let route = object(&yard, 2).behaviour.motion.clone().unwrap();
    assert_eq!(
        route.offsets,
        [Point::new(0.0, 0.0), Point::new(30.0, 0.0), Point::new(30.0, 40.0)]
    );
    assert_eq!(object(&yard, 3).role, None, "the path itself does not collide");
}

#[test]
fn a_tile_layer_passes_its_properties_to_its_tiles() {
    let back =
        floor("solid", "1,2,0,0").replace("<data", &(properties("layers=1 conveyor=5") + "<data"));
    let level = load(map(&marked(2, "conveyor=9"), &back));
    let at = |x| &shapes_at(&level, x, 24.0)[0].behaviour;
    assert_eq!(
        [8.0, 24.0].map(|x| (at(x).layers, at(x).conveyor)),
        [5.0, 9.0].map(|speed| (Layers::of([1]), speed))
    );
}

#[test]
fn a_bad_value_names_the_object_the_property_and_the_fix() {
    let cases = [
        ("solid", "mode=celing", "structure, wall, floor"),
        ("solid", "layers=99", "0 to 15"),
        ("solid", "conveyor=1,5", "point for decimals"),
        ("solid", "friction=NaN", "`friction`"),
        ("solid", "move_x=5", "`move_time`"),
        ("solid", "path=44 move_time=1", "`path`"),
        ("zone", "tag=abcdefghijklmnopqrstuvwxyzabc", "28 bytes"),
        ("layer_switch", "", "`to`"),
    ];
    for (class, pairs, word) in cases {
        assert_refused(
            try_load(map("", &objects("Things", &block(class, pairs)))),
            &["level.tmx", "Things", "object 1", word],
        );
    }
}

#[test]
fn a_misspelt_class_or_property_is_warned_of_and_a_water_bottle_is_no_water() {
    let things = block("solid", "conveyer=30 MoveTime=2")
        + r#"<object id="2" class="hazzard" width="9" height="9"/>
        <object id="3" name="Water Bottle" width="9" height="9"/>"#;
    let level = load(map("", &objects("o", &things)));
    let slips: Vec<_> =
        level.warnings.iter().filter(|warning| warning.contains("did you mean")).collect();
    assert!(
        slips.len() == 2 && slips[0].contains("`conveyor`") && slips[1].contains("`hazard`"),
        "{slips:?}"
    );
    assert_eq!(object(&level, 3).role, None);
}
