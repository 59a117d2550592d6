//! What is painted, read from the shapes of a frame.

use eframe::egui::{Event, Key, Mesh, Rect, Shape, TextureId};
use surefoot_playground::Options;

use crate::desk::sheet;
use crate::seat::{Folder, Hands, Window, key, open, yard};

fn pictures(window: &Window) -> Vec<&Mesh> {
    let meshes = window.output().shapes.iter().filter_map(|it| match &it.shape {
        Shape::Mesh(mesh) => Some(&**mesh),
        _ => None,
    });
    meshes.filter(|mesh| mesh.texture_id != TextureId::default() && !mesh.is_empty()).collect()
}

/// Two cells of 16 px, side by side.
fn write_sheet(folder: &Folder) {
    image::RgbaImage::from_pixel(32, 16, [200, 90, 40, 255].into())
        .save(folder.path("sheet.png"))
        .unwrap();
}

/// A square map in which every twelfth row is floor.
fn storeys(folder: &Folder, side: usize) -> Options {
    let row = |row: usize| vec![if row % 12 == 11 { "1" } else { "0" }; side].join(",");
    let cells = (0..side).map(row).collect::<Vec<_>>().join(",");
    folder.level(&format!(
        r#"<map width="{side}" height="{side}" tilewidth="16" tileheight="16">
             <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">
               <image source="sheet.png" width="32" height="16"/>
             </tileset>
             <layer name="solid" width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer>
             <objectgroup><object id="1" type="spawn" x="500" y="368"><point/></object></objectgroup>
           </map>"#
    ))
}

#[test]
fn a_large_map_draws_no_more_than_a_small_one() {
    let folder = Folder::new();
    write_sheet(&folder);
    let drawn = |side| {
        let mut window = open(storeys(&folder, side));
        window.tap(Key::O);
        (window.output().shapes.len(), pictures(&window)[0].vertices.len())
    };
    assert_eq!(drawn(96), drawn(600));
}

#[test]
fn tiles_meet_on_whole_pixels_while_the_view_moves() {
    let folder = Folder::new();
    write_sheet(&folder);
    let mut window = open(storeys(&folder, 96));
    window.send([key(Key::ArrowRight, true)]);
    for _ in 0..30 {
        window.step();
        let tiles: Vec<_> = pictures(&window)[0].vertices.chunks(4).collect();
        for pair in tiles.windows(2).filter(|pair| pair[0][0].pos.y == pair[1][0].pos.y) {
            assert_eq!(pair[0][1].pos, pair[1][0].pos);
            assert!(pair[0][1].pos.x.fract() == 0.0 && pair[0][1].uv.x < 0.5);
        }
    }
}

#[test]
fn a_missing_or_damaged_image_is_a_warning_and_the_level_still_plays() {
    let folder = Folder::new();
    for _ in ["missing", "damaged"] {
        let mut window = open(storeys(&folder, 48));
        assert!(window.shows("sheet.png"));
        window.hold(Key::ArrowRight, 10);
        assert!(window.x() > 505.0);
        folder.write("sheet.png", "not a picture");
    }
}

#[test]
fn a_concave_shape_is_filled_where_it_is_solid() {
    let folder = Folder::new();
    let cup = r#"<object id="3" type="solid" x="140" y="100">
        <polygon points="0,0 10,0 10,30 30,30 30,0 40,0 40,40 0,40"/></object>"#;
    let filled = |objects: &str| {
        let window = open(folder.level(&yard(objects)));
        let rock = pictures(&window)[0];
        let area = |corners: [u32; 3]| {
            let [a, b, c] = corners.map(|index| rock.vertices[index as usize].pos);
            (b - a).rot90().dot(c - a).abs() / 2.0
        };
        rock.triangles().map(area).sum::<f32>()
    };
    let in_floors = filled(cup) / filled("") - 1.0;
    assert_eq!((in_floors * 1280.0 * 32.0).round(), 40.0 * 40.0 - 20.0 * 30.0);
}

pub fn with_sprite(folder: &Folder, mut options: Options) -> Options {
    write_sheet(folder);
    options.sprite = Some(folder.write("hero.json", sheet("run")));
    options
}

pub fn sprite_cell(window: &Window) -> usize {
    (pictures(window).last().unwrap().vertices[0].uv.x * 2.0) as usize
}

#[test]
fn a_sprite_plays_by_names_or_by_rows() {
    let folder = Folder::new();
    let mut options = with_sprite(&folder, folder.level(&yard("")));
    let standing_and_running = |options: &Options| {
        let mut window = open(options.clone());
        let standing = sprite_cell(&window);
        window.send([key(Key::ArrowRight, true)]);
        [standing, sprite_cell(&window)]
    };
    assert_eq!(standing_and_running(&options), [0, 1]);
    options.animations = Some(folder.write("rows.toml", "[[row]]\nclip = 'run'"));
    assert_eq!(standing_and_running(&options), [1, 1]);
}

fn sprite_on_screen(window: &Window) -> Rect {
    pictures(window).last().unwrap().calc_bounds()
}

#[test]
fn the_camera_looks_ahead_and_holds_still_against_a_steady_run_in_uneven_frames() {
    let folder = Folder::new();
    let mut window = open(with_sprite(&folder, folder.level(&yard(""))));
    window.send([key(Key::ArrowRight, true)]);
    window.run_steps(300);
    let (settled, mut time) = (sprite_on_screen(&window).center(), window.ctx.input(|it| it.time));
    assert!(settled.x < 600.0, "more is shown ahead than behind: {settled:?}");
    for frame in 0..40 {
        time += [0.004, 0.031, 0.011, 0.02][frame % 4];
        window.input_mut().time = Some(time);
        window.step();
        assert!(sprite_on_screen(&window).center().distance(settled) <= 1.0);
    }
}

#[test]
fn the_camera_follows_into_the_next_room() {
    let folder = Folder::new();
    folder.write("west.tmx", yard(""));
    folder.write("east.tmx", yard(""));
    let mut options = with_sprite(&folder, Options::default());
    let maps = r#"{"type": "world", "maps": [{"fileName": "west.tmx", "x": 0, "y": 0},
        {"fileName": "east.tmx", "x": 1280, "y": 0}]}"#;
    options.level = Some(folder.write("both.world", maps));
    options.spawn = Some(surefoot_files::Point::new(1260.0, 160.0));
    let mut window = open(options);
    assert!(sprite_on_screen(&window).center().x > 1100.0);
    window.hold(Key::ArrowRight, 30);
    window.run_steps(60);
    assert!((0.0..200.0).contains(&sprite_on_screen(&window).center().x));
}

/// The yard with a tileset of the sheet, and these layers above the rest.
fn yard_with_art(folder: &Folder, objects: &str, layers: &str) -> Options {
    let tileset = r#"<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="2" columns="2">
        <image source="sheet.png" width="32" height="16"/></tileset><objectgroup"#;
    let map = yard(objects)
        .replacen("<objectgroup", tileset, 1)
        .replace("</map>", &format!("{layers}</map>"));
    with_sprite(folder, folder.level(&map))
}

#[test]
fn a_moving_platform_takes_its_picture_along() {
    let folder = Folder::new();
    let lift = r#"<object id="3" type="solid" gid="2" x="60" y="116" width="80" height="16"><properties>
        <property name="move_x" type="float" value="900"/>
        <property name="move_time" type="float" value="3"/></properties></object>"#;
    let mut options = yard_with_art(&folder, lift, "");
    options.spawn = Some(surefoot_files::Point::new(100.0, 100.0));
    let mut window = open(options);
    for _ in 0..5 {
        window.run_steps(30);
        let [lift, rider] = pictures(&window)[..] else { panic!("one picture of each is drawn") };
        let (lift, rider) = (lift.calc_bounds(), rider.calc_bounds());
        assert!(lift.center_top().distance(rider.center_bottom()) < 2.0, "{lift:?} {rider:?}");
    }
    assert!(window.x() > 700.0, "it has left the screen on which it started");
}

#[test]
fn a_foreground_hides_the_character_unless_it_is_the_ground() {
    let folder = Folder::new();
    let is_in_front = |attributes: &str, class: &str| {
        let layer = format!(
            r#"<objectgroup {attributes}><object id="9" type="{class}" gid="2" x="140" y="160" width="16" height="16"/></objectgroup>"#
        );
        let window = open(yard_with_art(&folder, "", &layer));
        assert_eq!(pictures(&window).len(), 2);
        sprite_cell(&window) == 1
    };
    assert!(is_in_front(r#"name="ForegroundLayer""#, "") && is_in_front(r#"name="trees_fg""#, ""));
    assert!(is_in_front(r#"name="Leaves" parallaxx="1.1""#, ""));
    assert!(!is_in_front(r#"name="Forest""#, "") && !is_in_front(r#"name="Foreground""#, "solid"));
}

#[test]
fn over_art_what_has_no_picture_is_drawn_by_its_role() {
    let folder = Folder::new();
    let shapes = |objects: &str| open(yard_with_art(&folder, objects, "")).output().shapes.len();
    let thing = |class: &str, picture: &str| {
        format!(
            r#"<object id="3" type="{class}" {picture} x="140" y="100" width="16" height="16"/>"#
        )
    };
    let painted = r#"<object id="4" gid="2" x="140" y="116" width="16" height="16"/>"#;
    for class in ["hazard", "one_way", "crate", "ladder", "solid"] {
        assert!(shapes(&thing(class, "")) > shapes(""), "{class}");
        assert_eq!(shapes(&thing(class, r#"gid="2""#)), shapes(&thing("zone", r#"gid="2""#)));
    }
    assert_eq!(shapes(&(thing("hazard", "") + painted)), shapes(painted));
}

const HINT: &str = r#"<object id="3" type="hint" x="60" y="112" width="200" height="20"><text>Jump over the very wide gap</text></object>"#;

fn is_drawn(window: &Window, words: &str) -> bool {
    let has_them =
        |shape: &Shape| matches!(shape, Shape::Text(it) if it.galley.text().contains(words));
    window.output().shapes.iter().any(|it| has_them(&it.shape))
}

#[test]
fn hints_are_left_out_of_a_far_view() {
    let folder = Folder::new();
    let mut window = open(folder.level(&yard(HINT)));
    window.send([Event::PointerMoved([640.0, 300.0].into())]);
    for (zoom, shows_hints) in [(0.8, true), (0.5, false), (2.0, true)] {
        window.send([Event::Zoom(zoom)]);
        window.step();
        assert_eq!(is_drawn(&window, "Jump over"), shows_hints);
    }
}

#[test]
fn a_hint_gives_way_to_the_captions_of_the_jump() {
    let folder = Folder::new();
    let mut window = open(folder.level(&yard(HINT)));
    assert!(is_drawn(&window, "Jump over"));
    window.click("Tuning");
    while !is_drawn(&window, "px high") {
        window.step();
    }
    window.step();
    assert!(!is_drawn(&window, "Jump over"));
}
