//! Mending a level's meaning.

use eframe::egui::accesskit::Role;
use eframe::egui::{Key, PointerButton, Shape, pos2};
use egui_kittest::kittest::Queryable;
use surefoot_files::level::Level;
use surefoot_playground::Options;

use crate::desk::case;
use crate::seat::{Folder, Hands, Window, open};

pub fn open_case(folder: &Folder, name: &str) -> Window {
    let mut options = Options::default();
    options.level = Some(folder.write(name, case(name)));
    for name in ["mytiles.tsx", "mytiles.png"] {
        folder.write(name, case(name));
    }
    open(options)
}

fn lit_areas(window: &Window) -> usize {
    let gold = eframe::egui::Color32::from_rgb(0xff, 0xc9, 0x4d).gamma_multiply(0.6);
    let corners = |shape: &Shape| match shape {
        Shape::Mesh(mesh) => mesh.vertices.iter().filter(|it| it.color == gold).count(),
        _ => 0,
    };
    window.output().shapes.iter().map(|it| corners(&it.shape)).sum::<usize>() / 4
}

#[test]
fn an_unclear_level_opens_with_its_art_and_asks_and_the_answer_is_saved() {
    let folder = Folder::new();
    let mut window = open_case(&folder, "ambig.tmx");
    window.run_steps(30);
    assert!(window.shows("Which is the ground?") && window.shows("Art") && !window.shows("--"));
    window.get_by_label("Tile Layer 1 is solid").hover();
    window.run_steps(2);
    assert_eq!((lit_areas(&window), window.state().world().tick()), (3, 0));

    window.click("Tile Layer 1 is solid");
    window.hold(Key::ArrowRight, 30);
    assert!(window.x() > 80.0 && window.state().character().is_grounded());
    window.choose("Tile Layer 2", "ladder");
    window.click("Save");
    let level = Level::open(folder.path("ambig.tmx")).unwrap();
    let roles = level.decisions.iter().filter_map(|it| Some((&*it.layer, it.role?.name())));
    assert_eq!(
        roles.take(2).collect::<Vec<_>>(),
        [("Tile Layer 1", "solid"), ("Tile Layer 2", "ladder")]
    );
}

#[test]
fn a_role_changes_at_once_and_can_be_undone() {
    let folder = Folder::new();
    let mut window = open_case(&folder, "zones.tmx");
    window.click("Level");
    assert!(window.shows("class \"hazard\" (1)"));
    let slips = |window: &mut Window| {
        window.tap(Key::R);
        window.hold(Key::ArrowRight, 60);
        window.state().session().game().player.respawns
    };
    window.choose("hazard", "ignored");
    assert_eq!(slips(&mut window), 0);
    window.click("Undo");
    assert!(slips(&mut window) > 0 && !window.shows("edited"));
}

#[test]
fn clicks_place_the_spawn_and_the_goal_and_the_file_keeps_them() {
    let folder = Folder::new();
    folder.write("zones.surefoot.toml", "# Ours.\nignore = ['id:99']\n");
    let mut window = open_case(&folder, "zones.tmx");
    window.click("Level");
    window.click("Place the goal");
    window.click_at(pos2(500.0, 200.0), PointerButton::Primary);
    window.click("Place the spawn");
    window.click_at(pos2(250.0, 520.0), PointerButton::Primary);
    window.click("Save");

    let level = Level::open(folder.path("zones.tmx")).unwrap();
    let spawn = level.spawn.unwrap();
    assert!(spawn.x == window.x() && spawn.x > 60.0 && spawn.y == 192.0, "{spawn:?}");
    assert!(level.is_placed(surefoot_files::level::Role::Goal));
    assert!(
        std::fs::read_to_string(folder.path("zones.surefoot.toml")).unwrap().contains("# Ours.")
    );
    window.click("Back to the level's own spawn");
    assert_eq!(window.x(), 32.0);
}

#[test]
fn a_click_in_the_level_lights_what_is_there() {
    let folder = Folder::new();
    let mut window = open_case(&folder, "zones.tmx");
    window.click("Level");
    assert_eq!(lit_areas(&window), 0);
    window.click_at(pos2(300.0, 640.0), PointerButton::Primary);
    assert!(lit_areas(&window) > 0 && window.shows("tile 1"));
}

#[test]
fn a_level_of_a_project_is_picked_from_a_list() {
    let mut options = Options::default();
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/../surefoot-files/tests/files/samples");
    options.level = Some(format!("{samples}/keep.ldtk").into());
    let mut window = open(options);
    window.click("Level");
    window.choose("start in", "Cellar");
    assert_eq!(window.state().session().level().level.name, "Cellar");
    assert!(window.query_by_role_and_label(Role::ComboBox, "start in").is_some());
}
