//! Files that change while they are played, and files that are dropped on the window.

use eframe::egui::Key;
use surefoot_playground::{Options, Playground};

use crate::seat::{Folder, Hands, open, yard};

const WALL: &str = r#"<object id="3" type="solid" x="200" y="0" width="16" height="160"/>"#;

#[test]
fn a_broken_level_shows_its_error_while_the_last_good_one_runs() {
    let folder = Folder::new();
    let mut window = open(folder.level(&yard("")));
    folder.write("yard.tmx", "<map width=");
    window.come_back();
    window.hold(Key::ArrowRight, 30);
    assert!(window.shows("yard.tmx") && window.shows("still running"));
    assert_eq!(window.x().round(), 160.0);

    folder.write("yard.tmx", yard(WALL));
    window.come_back();
    assert!(!window.shows("still running"));
    assert_eq!(window.x().round(), 160.0, "the character stays where it is");
    window.hold(Key::ArrowRight, 60);
    assert_eq!(window.x().round(), 194.0, "the new wall stops it");
}

#[test]
fn a_tuning_that_is_saved_elsewhere_is_read_again() {
    let folder = Folder::new();
    let mut options = folder.level(&yard(""));
    options.tuning.file = Some(folder.write("hero.toml", "preset = 'plain'"));
    let mut window = open(options);
    folder.write("hero.toml", "preset = 'plain'\njump.hieght = 30");
    window.come_back();
    assert!(window.shows("hero.toml:2"));
    assert_eq!(window.jump_height(), 50.0);

    folder.write("hero.toml", "preset = 'plain'\njump.height = 32.0");
    window.come_back();
    assert_eq!(window.jump_height(), 32.0);
}

#[test]
fn a_paused_window_asks_for_no_frame_until_a_file_changes() {
    let folder = Folder::new();
    let mut window = open(folder.level(&yard("")));
    window.tap(Key::P);
    window.run_steps(90);
    let rest = window.output().viewport_output[&eframe::egui::ViewportId::ROOT].repaint_delay;
    assert_eq!(rest, std::time::Duration::MAX);

    let (wake, woken) = std::sync::mpsc::channel();
    window.ctx.set_request_repaint_callback(move |_| wake.send(()).unwrap_or_default());
    folder.write("yard.tmx", "<map width=");
    woken.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
    window.run_steps(12);
    assert!(window.shows("still running"));
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl eframe::egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn dropped_files_are_opened_by_what_they_hold() {
    let (folder, mut window) = (Folder::new(), open(Options::default()));
    let files = [
        ("a", yard("")),
        ("b", "preset = 'plain'\njump.height = 30".into()),
        ("c", "<html/>".into()),
    ];
    for (name, content) in files {
        window
            .input_mut()
            .dropped_files
            .push(std::sync::Arc::new(Dropped(folder.write(name, content))));
        window.run_steps(3);
    }
    assert!(window.shows("not a level"));
    assert_eq!((window.x(), window.jump_height()), (100.0, 30.0));
}

#[test]
fn files_that_are_dropped_together_open_in_any_order() {
    let (folder, mut window) = (Folder::new(), open(Options::default()));
    let files = [
        ("hero.toml", "preset = 'plain'\njump.height = 30".into()),
        ("rock.tsx", "<tileset/>".into()),
        ("yard.tmx", yard("")),
    ];
    for (name, content) in files {
        let file = Dropped(folder.write(name, content));
        window.input_mut().dropped_files.push(std::sync::Arc::new(file));
    }
    window.run_steps(3);
    assert!(!window.shows("not a level"));
    assert_eq!((window.x(), window.jump_height()), (100.0, 30.0));
}

#[test]
fn a_bad_file_is_refused_by_name_before_any_window_opens() {
    let folder = Folder::new();
    let mut options = folder.level(&yard(""));
    options.sprite = Some(folder.path("nobody.json"));
    assert!(Playground::new(options).err().unwrap().to_string().contains("nobody.json"));
}
