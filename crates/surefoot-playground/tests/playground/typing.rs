//! What is typed into a field is taken, or refused in words.

use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;

use crate::seat::{Folder, Hands, Window, yard};
use crate::tuning::{panel, set_height};

fn with_file(folder: &Folder) -> Window {
    let mut options = folder.level(&yard(""));
    options.tuning.file =
        Some(folder.write("hero.toml", "preset = 'plain'\njump.height = 50.123456"));
    let mut window = panel(options);
    window.fill(Role::TextInput, "Find", "jump.height");
    window
}

fn click_the_field(window: &mut Window) {
    let field = window.get_by_role_and_label(Role::SpinButton, "height").rect();
    window.click_at(field.center(), PointerButton::Primary);
}

fn height(window: &Window) -> f64 {
    window.state().controller().tuning().jump.height
}

#[test]
fn a_value_counts_without_enter_for_a_save_or_another_panel() {
    let folder = Folder::new();
    let mut window = with_file(&folder);
    let saved = || std::fs::read_to_string(folder.path("hero.toml")).unwrap();
    let mut type_and = |text: &str, then: &dyn Fn(&mut Window)| {
        click_the_field(&mut window);
        window.send([Event::Text(text.into())]);
        then(&mut window);
        window.run_steps(3);
        height(&window)
    };
    type_and("90", &|window| window.click("Save"));
    assert!(saved().contains("= 90"), "{}", saved());
    type_and("91", &|window| window.key_press_modifiers(Modifiers::COMMAND, Key::S));
    assert!(saved().contains("= 91"), "{}", saved());
    assert_eq!(type_and("92", &|window| window.click("Why")), 92.0);
}

#[test]
fn a_unit_and_a_decimal_comma_are_taken_and_the_rest_is_refused_in_words() {
    let folder = Folder::new();
    let mut window = with_file(&folder);
    for (text, value) in [("60 px", 60.0), ("72,5", 72.5), (" 1e2PX ", 100.0)] {
        set_height(&mut window, text);
        assert_eq!(height(&window), value);
    }
    for (text, words) in
        [("2 tiles", "not a number in px"), ("1,000", "may mean"), ("-5", "is not from")]
    {
        set_height(&mut window, text);
        assert!(window.shows(words) && height(&window) == 100.0, "{text}");
    }
}

#[test]
fn clicking_into_a_field_and_out_changes_nothing() {
    let folder = Folder::new();
    let mut window = with_file(&folder);
    click_the_field(&mut window);
    window.click("changed");
    assert!(height(&window) == 50.123456 && !window.shows("edited"));
}

#[test]
fn after_tab_the_arrows_still_move_the_character_and_change_no_value() {
    let folder = Folder::new();
    let mut window = panel(folder.level(&yard("")));
    let field = window.get_by_role_and_label(Role::SpinButton, "jump height").rect();
    window.click_at(field.center(), PointerButton::Primary);
    for moved in [160.0, 220.0] {
        window.tap(Key::Tab);
        window.hold(Key::ArrowRight, 30);
        assert!(window.x().round() == moved && !window.shows("edited"), "at {}", window.x());
    }
}
