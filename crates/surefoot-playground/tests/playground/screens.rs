//! Every panel on every size of screen.

use eframe::egui::accesskit::Role;
use eframe::egui::{Key, Rect, pos2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::drawing::with_sprite;
use crate::seat::{Folder, Hands, Window, open, yard};

/// The buttons that stick out at a side, or lie on another. Lists scroll, so the bottom is open.
fn misplaced(window: &Window, width: f32) -> Vec<String> {
    let roles = [Role::Button, Role::SpinButton, Role::ComboBox, Role::CheckBox, Role::TextInput];
    let widgets = window.query_all_by(|node| roles.contains(&node.role()));
    let widgets: Vec<_> = widgets.map(|it| (it.accesskit_node().label(), it.rect())).collect();
    let screen = Rect::from_min_max(pos2(0.0, 0.0), pos2(width, f32::MAX));
    let in_menu = || widgets.iter().map(|it| it.1).filter(|it| it.top() < 40.0);
    let is_misplaced = |area: Rect| {
        !screen.contains_rect(area)
            || in_menu().any(|other| other != area && other.shrink(1.0).intersects(area))
    };
    widgets.iter().filter(|it| is_misplaced(it.1)).map(|it| format!("{it:?}")).collect()
}

#[test]
fn nothing_sticks_out_or_overlaps_from_a_phone_up() {
    let folder = Folder::new();
    for size in [vec2(390.0, 844.0), vec2(844.0, 390.0), vec2(667.0, 375.0), vec2(1024.0, 600.0)] {
        // Large tiles make for long numbers.
        let level =
            yard("").replace(r#"tileheight="16""#, r#"tileheight="35""#).replace("plain", "agile");
        let mut window = open(with_sprite(&folder, folder.level(&level)));
        window.set_size(size);
        window.run_steps(3);
        assert!(
            Rect::from_min_size(pos2(0.0, 0.0), size)
                .contains_rect(window.get_by_label("Keys…").rect())
        );
        if size.x < 1000.0 {
            crate::touch::tap(&mut window, pos2(size.x - 20.0, size.y / 2.0));
        }
        for panel in ["Time", "Level", "Tuning", "Animation", "Why", "Check", "Levels"] {
            window.click(panel);
            if panel != "Levels" {
                assert_eq!(misplaced(&window, size.x), [""; 0], "{panel} at {size:?}");
            }
        }
        assert!(
            Rect::from_min_size(pos2(0.0, 0.0), size)
                .contains_rect(window.get_by_label("Close").rect())
        );
    }
}

#[test]
fn each_panel_has_its_own_scroll_position() {
    let folder = Folder::new();
    let mut window = open(folder.level(&yard("")));
    window.click("Tuning");
    let top = window.get_by_label("start here").rect().top();
    window.click("Why");
    for _ in 0..30 {
        window.hold(Key::ArrowRight, 2);
    }
    window.get_all_by_label_contains("idle -> run").last().unwrap().scroll_to_me();
    window.run_steps(30);
    assert!(window.get_by_label("trail").rect().top() < 0.0);
    window.click("Tuning");
    assert_eq!(window.get_by_label("start here").rect().top(), top);
}
