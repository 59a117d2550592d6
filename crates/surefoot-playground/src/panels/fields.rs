//! The small widgets that the editors share.

use eframe::egui::{
    Align, Button, Color32, ComboBox, Id, Label, Layout, Response, RichText, Role, ScrollArea,
    TextEdit, Ui, WidgetInfo,
};

use super::scope::Scope;
use super::style::DIM;
use crate::draw::theme::{CREAM, RED, SKY_BLUE, lighter};
use crate::session::{Action, Kind, Travel, name_of};

/// A name in the left column.
pub fn name(ui: &mut Ui, text: &str, colour: Color32) -> Response {
    let column = ui.scope(|ui| {
        ui.set_width(138.0);
        ui.add(Label::new(RichText::new(text).color(colour)).truncate())
    });
    column.inner
}

/// A name, and beside it widgets, which are given its id.
pub fn line(ui: &mut Ui, text: &str, help: &str, widgets: impl FnOnce(&mut Ui, Id)) {
    ui.push_id(text, |ui| {
        ui.horizontal(|ui| {
            let label = name(ui, text, CREAM).on_hover_text(help);
            ui.horizontal_wrapped(|ui| widgets(ui, label.id));
        })
    });
}

/// A button that shows a sign, and is known by its `meaning`.
pub fn sign(ui: &mut Ui, enabled: bool, sign: &str, meaning: &str) -> bool {
    let button = ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        ui.add_enabled(enabled, Button::new(sign).frame_when_inactive(false))
    });
    button.inner.widget_info(|| WidgetInfo::labeled(Role::Button, enabled, meaning));
    button.inner.on_hover_text(meaning).clicked()
}

/// A condition that may be left out.
pub fn either(ui: &mut Ui, text: &str, help: &str, value: &mut Option<bool>) {
    line(ui, text, help, |ui, _| {
        for (choice, word) in [(None, "either"), (Some(true), "yes"), (Some(false), "no")] {
            let (chosen, meaning) = (*value == choice, format!("{text}: {word}"));
            let button = ui.selectable_value(value, choice, word);
            button.widget_info(|| WidgetInfo::selected(Role::Button, true, chosen, &meaning));
        }
    });
}

pub fn one_of<T: PartialEq + Clone>(ui: &mut Ui, label: Id, value: &mut T, choices: &[(T, &str)]) {
    let chosen = choices.iter().find(|choice| choice.0 == *value).map_or("", |choice| choice.1);
    let list = ComboBox::from_id_salt("choice").selected_text(chosen).truncate().height(320.0);
    let list = list.width((ui.available_width() - 12.0).min(190.0)).show_ui(ui, |ui| {
        for (choice, text) in choices {
            if ui.selectable_value(value, choice.clone(), *text).clicked() {
                ui.close();
            }
        }
    });
    list.response.labelled_by(label);
}

/// A name that may be left out, which is shown as `none`.
pub fn optional(ui: &mut Ui, label: Id, value: &mut Option<String>, none: &str, names: &[&str]) {
    let names = names.iter().map(|&name| (Some(name.to_owned()), name));
    one_of(ui, label, value, &[(None, none)].into_iter().chain(names).collect::<Vec<_>>());
}

/// Any number of `choices`.
pub fn some_of(ui: &mut Ui, text: &str, help: &str, chosen: &mut Vec<String>, choices: &[&str]) {
    line(ui, text, help, |ui, _| {
        chosen.retain(|word| {
            let chip = Button::new(format!("{word} ×")).selected(true).small();
            !ui.add(chip).on_hover_text("Click to remove").clicked()
        });
        let menu = ui.menu_button(if chosen.is_empty() { "any" } else { "+" }, |ui| {
            ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
                for &choice in choices {
                    let is_new = !chosen.iter().any(|word| word.eq_ignore_ascii_case(choice));
                    if is_new && ui.button(choice).clicked() {
                        chosen.push(choice.to_owned());
                        ui.close();
                    }
                }
            });
        });
        let meaning = format!("Add to {text}");
        menu.response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &meaning));
    });
}

/// Gives the text when it has changed. While it is typed it is shown as typed, even if its owner
/// has tidied or refused it: otherwise a comma could never be added to a list.
pub fn typed(ui: &mut Ui, label: Id, tidy: String, hint: &str) -> Option<String> {
    let draft = ui.scope_id().with("draft");
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(draft)).unwrap_or(tidy);
    let field = TextEdit::singleline(&mut text).hint_text(hint);
    let field = ui.add(field.desired_width(ui.available_width() - 20.0)).labelled_by(label);
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(draft, text.clone()));
    }
    field.changed().then_some(text)
}

pub fn words(ui: &mut Ui, label: Id, list: &mut Vec<String>, hint: &str) {
    if let Some(text) = typed(ui, label, list.join(", "), hint) {
        *list =
            text.split(',').map(str::trim).filter(|it| !it.is_empty()).map(Into::into).collect();
    }
}

/// A document's name, and the buttons that save it, undo and redo. `save` is the first one's text.
pub fn saving_line(ui: &mut Ui, kind: Kind, save: &str, scope: &mut Scope) {
    let document = scope.session.documents().get(kind);
    ui.horizontal(|ui| {
        let has_content = kind != Kind::Mapping || document.is_edited();
        let help = "Ctrl+S. Keeps the file's comments";
        if ui.add_enabled(has_content, Button::new(save)).on_hover_text(help).clicked() {
            scope.act(Action::Save(kind));
        }
        // A mapping counts only under its level's name.
        if kind != Kind::Mapping && ui.button("Save as…").on_hover_text("Ctrl+Shift+S").clicked()
        {
            scope.act(Action::SaveAs(kind));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (way, name, keys) in
                [(Travel::Redo, "Redo", "Ctrl+Y"), (Travel::Undo, "Undo", "Ctrl+Z")]
            {
                let button = ui.add_enabled(document.can_travel(way), Button::new(name));
                if button.on_hover_text(keys).clicked() {
                    scope.act(Action::Travel(kind, way));
                }
            }
            let name = document.path().map_or("no file yet".to_owned(), name_of);
            let text = format!("{}{name}", if document.is_edited() { "edited: " } else { "" });
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(text).color(DIM)).truncate());
            });
        });
    });
}

pub fn complaint(ui: &mut Ui, text: &str) {
    ui.colored_label(lighter(RED, 0.45), text);
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(3.0);
    ui.colored_label(SKY_BLUE, text);
}
