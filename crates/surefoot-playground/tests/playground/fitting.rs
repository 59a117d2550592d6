//! Dragging the widest gap and the highest step.

use eframe::egui::{Event, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use surefoot::Tuning;

use crate::check::wait_for;
use crate::seat::{Folder, Hands, mouse, yard};
use crate::tuning::panel;

#[test]
fn the_keys_follow_a_drag_which_is_one_step_to_undo() {
    let folder = Folder::new();
    let reach = |tuning: &Tuning| surefoot_routes::measure(tuning, 60).unwrap().reaches.remove(0);
    for (name, way) in [("widest gap", vec2(1.0, 0.0)), ("highest step", vec2(0.0, -1.0))] {
        let mut window = panel(folder.level(&yard("")));
        let label = format!("the end of the {name}");
        wait_for(&mut window, &label);
        let (grip, before) = (window.get_by_label(&label).rect().center(), reach(&Tuning::plain()));
        window.send([Event::PointerMoved(grip)]);
        window.send([mouse(grip, PointerButton::Primary, true)]);
        window.send([Event::PointerMoved(grip + way * 30.0)]);
        wait_for(&mut window, "is now");
        window.send([Event::PointerMoved(grip + way * 80.0)]);
        window.send([mouse(grip + way * 80.0, PointerButton::Primary, false)]);
        let (end, first) = (
            window.get_by_label(&label).rect().center(),
            window.state().controller().tuning().clone(),
        );
        assert!(end.distance(grip + way * 80.0) < 6.0);

        let grown = |tuning: &Tuning| {
            let after = reach(tuning);
            if way.x > 0.0 {
                after.max_gap - before.max_gap
            } else {
                after.max_ledge - before.max_ledge
            }
        };
        while *window.state().controller().tuning() == first && grown(&first) < 25.0 {
            window.step();
        }
        // The view has about 2.4 points to a pixel.
        let gain = grown(window.state().controller().tuning());
        assert!((30.0..38.0).contains(&gain) && window.x() == 100.0, "{name}: {gain}");
        window.click("Undo");
        assert_eq!(*window.state().controller().tuning(), Tuning::plain());
    }
}
