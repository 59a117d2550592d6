//! Says what is on the canvas, so that a script can read the page and click by name.

use eframe::egui::accesskit::{Node, TreeUpdate};
use web_sys::HtmlCanvasElement;

/// Sets the canvas's `data-widgets` to a line for each: the x and y of its middle, role and text.
pub fn publish(canvas: &HtmlCanvasElement, tree: &TreeUpdate) {
    let line = |(_, node): &(_, Node)| {
        let (text, area) = (node.label().or(node.value())?, node.bounds()?);
        let (x, y) = ((area.x0 + area.x1) / 2.0, (area.y0 + area.y1) / 2.0);
        Some(format!("{x:.0} {y:.0} {:?} {}\n", node.role(), text.replace('\n', " ")))
    };
    let lines: String = tree.nodes.iter().filter_map(line).collect();
    canvas.set_attribute("data-widgets", &lines).ok();
}
