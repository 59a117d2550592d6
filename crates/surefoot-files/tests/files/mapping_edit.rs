//! What an editor needs: the legend, an unclear level, and changes to a mapping file.

use surefoot_files::level::{Level, MappingFile, Options, Role};
use surefoot_files::{ErrorKind, Memory, Point, Rect};

const UNCLEAR: &str = r#"<map width="4" height="3" tilewidth="16" tileheight="16">
    <layer name="One" width="4" height="3"><data encoding="csv">0,0,0,0,0,0,0,0,1,1,3,1</data></layer>
    <layer name="Two" width="4" height="3"><data encoding="csv">2,2,0,0,2,2,0,0,0,0,0,0</data></layer>
    <objectgroup name="Things">
      <object id="1" type="Bat" x="8" y="8" width="4" height="4"/>
      <object id="2" type="Bat" x="24" y="8" width="4" height="4"/>
    </objectgroup></map>"#;

fn read(mapping: &MappingFile) -> Level {
    let files = Memory::new().with("a.tmx", UNCLEAR).with("a.surefoot.toml", mapping.text());
    let mut options = Options::default().with_legend();
    options.accepts_unclear = true;
    Level::load(&files, "a.tmx", &options).unwrap()
}

#[test]
fn an_unclear_level_can_be_shown_with_where_each_thing_is() {
    let refusal = Level::load(&Memory::new().with("a.tmx", UNCLEAR), "a.tmx", &Options::default());
    assert_eq!(refusal.unwrap_err().kind(), ErrorKind::Ambiguous);
    let legend = read(&MappingFile::default()).legend;
    let tile = &legend[0].kinds[0];
    assert_eq!((&*tile.name, tile.role, tile.count), ("layer:One/tile:1", None, 3));
    assert_eq!(tile.areas, [Rect::new(0.0, 32.0, 32.0, 16.0), Rect::new(48.0, 32.0, 16.0, 16.0)]);
    assert_eq!((&*legend[2].kinds[0].label, legend[2].kinds[0].count), ("Bat", 2));
}

#[test]
fn every_name_in_the_legend_takes_every_role_whatever_the_file_said_before() {
    for before in ["", "solid = 'one'\nhazard = ['Bat', 'tile:3']\nignore = ['layer:Two']"] {
        let before = MappingFile::parse(before).unwrap();
        for (number, layer) in read(&before).legend.iter().enumerate() {
            for role in [Some(Role::Solid), Some(Role::Water), None] {
                for (index, kind) in layer.kinds.iter().enumerate() {
                    let mut file = before.clone();
                    file.set_role(&kind.name, role).unwrap();
                    let after = &read(&file).legend[number].kinds[index];
                    assert_eq!((after.role, after.is_mapped), (role, true), "{}", file.text());
                }
            }
        }
    }
}

#[test]
fn a_change_keeps_the_comments_the_properties_and_the_other_names() {
    let text = "# Top\nsolid = [\n  'One', # the floor\n  { name = 'tile:3', friction = 0.1 }, # ice\n]\n\
        # Bats\nhazard = 'Bat' # for now\nability = ['#1']\n";
    let mut file = MappingFile::parse(text).unwrap();
    file.set_role("TILE:3", Some(Role::OneWay)).unwrap();
    file.remove("bat").unwrap();
    for kept in ["# Top", "'One'", "# the floor", "# ice", "# Bats", "# for now", "0.1", "'#1'"] {
        assert_eq!(file.text().matches(kept).count(), 1, "{kept} in {}", file.text());
    }
    let legend = read(&file).legend;
    assert_eq!(
        (legend[0].kinds[1].role, legend[2].kinds[0].is_mapped),
        (Some(Role::OneWay), false)
    );
}

#[test]
fn a_spawn_and_a_goal_are_placed_in_any_room_of_a_world() {
    let room = r#"<map width="4" height="3" tilewidth="16" tileheight="16"><objectgroup>
        <object id="1" type="solid" x="0" y="32" width="64" height="16"/>
        <object id="2" type="spawn" x="8" y="32"><point/></object>
        <object id="3" type="goal" x="50" y="16" width="8" height="8"/></objectgroup></map>"#;
    let world = r#"{"maps": [{"fileName": "west.tmx", "x": 0, "y": 0}, {"fileName": "east.tmx", "x": 64, "y": 0}]}"#;
    let mut file = MappingFile::default();
    for (role, x) in [(Role::Spawn, 1.0), (Role::Spawn, 20.0), (Role::Goal, 40.0)] {
        file.set_place(role, Some(Point::new(x, 32.0)), Some("east")).unwrap();
    }
    assert!(file.set_place(Role::Goal, Some(Point::new(f64::NAN, 0.0)), None).is_err());
    let files = Memory::new().with("west.tmx", room).with("east.tmx", room).with("a.world", world);
    let files = files.with(MappingFile::path_for("a.world"), file.text());
    let level = Level::load(&files, "a.world", &Options::default()).unwrap();
    assert_eq!(level.spawn, Some(Point::new(84.0, 32.0)));
    let world = level.world().unwrap();
    let goals = world.objects().filter(|it| it.1.role == surefoot::Role::Goal);
    assert_eq!(goals.map(|it| it.1.shape.bounds().centre().x).collect::<Vec<_>>(), [104.0]);

    let picked = Level::load(&files, "a.world", &Options::default().with_level("west")).unwrap();
    assert_eq!(picked.spawn, Some(Point::new(8.0, 32.0)));
    for wrong in ["spawn_at = [1, 2]", "goal_at = { x = 1 }", "goal_at = { x = 1, y = 2, z = 3 }"] {
        assert!(MappingFile::parse(wrong).unwrap_err().to_string().contains("takes a point"));
    }
}

#[test]
fn every_missing_template_is_named_at_once() {
    let object = |number| format!(r#"<object id="{number}" template="t{number}.tx" x="0" y="0"/>"#);
    let objects: String = (1..=7).map(object).collect();
    let map = format!(
        r#"<map width="4" height="3" tilewidth="16" tileheight="16"><objectgroup>{objects}</objectgroup></map>"#
    );
    let error = Level::load(&Memory::new().with("a.tmx", map), "a.tmx", &Options::default());
    let error = error.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Missing);
    assert!((1..=7).all(|it| error.message().contains(&format!("t{it}.tx"))), "{error}");
}

#[test]
fn objects_that_a_property_tells_apart_are_kinds_of_their_own() {
    let item = |id, kind| {
        format!(
            r#"<object id="{id}" type="Item" x="0" y="0" width="4" height="4"><properties><property name="type" value="{kind}"/></properties></object>"#
        )
    };
    let map = UNCLEAR
        .replace("</objectgroup>", &(item(3, "Coin") + &item(4, "Spikes") + "</objectgroup>"));
    let roles = |mapping: &MappingFile| {
        let files = Memory::new().with("a.tmx", &*map).with("a.surefoot.toml", mapping.text());
        let level = Level::load(&files, "a.tmx", &Options::default().with_legend()).unwrap();
        level.legend[2].kinds[1..].iter().map(|it| (it.name.clone(), it.role)).collect::<Vec<_>>()
    };
    let mut file = MappingFile::parse("solid = 'One'").unwrap();
    file.set_role(&roles(&file)[0].0, Some(Role::Goal)).unwrap();
    assert_eq!(
        roles(&file).iter().map(|it| it.1).collect::<Vec<_>>(),
        [Some(Role::Goal), Some(Role::Hazard)]
    );
}
