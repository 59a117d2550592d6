//! The Level panel: which level, what each thing in it is, and where play starts and ends.

use std::sync::Arc;

use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{
    self, Align, Button, ComboBox, Frame, Label, Layout, Mesh, RichText, ScrollArea, Stroke, Ui,
    vec2,
};
use surefoot::Vec2;
use surefoot_files::level::Role;

use super::fields::{self, heading, line, one_of, sign};
use super::legend::{self, Entry, Layer};
use super::scope::{Pick, Scope, Wish};
use super::style::{self, DIM};
use crate::draw::Canvas;
use crate::draw::theme::{CREAM, GOLD, INK, MINT, rgb};
use crate::session::{Action, Edit, Kind, OpenLevel, Request, Session};

/// The most kinds of thing that a layer lists until the user asks for all.
const MOST_KINDS: usize = 40;

/// A layer's label, and that of a kind in it. Labels outlive an edit, as indices would not.
type Choice = (String, Option<String>);

#[derive(Default)]
pub struct LevelPanel {
    /// The level that the legend is of.
    level: Option<Arc<OpenLevel>>,
    legend: Arc<[Layer]>,
    selected: Option<Choice>,
    hovered: Option<Choice>,
    /// The selection was made in the level, and is still to be scrolled to.
    reveals: bool,
    shows_all_of: Option<String>,
    /// What the next click in the level places.
    placing: Option<Role>,
}

impl LevelPanel {
    pub fn show(&mut self, ui: &mut Ui, scope: &mut Scope) -> Option<Wish> {
        let level = scope.session.level();
        if !self.level.as_ref().is_some_and(|seen| Arc::ptr_eq(seen, level)) {
            (self.level, self.legend) = (Some(level.clone()), legend::of(&level.level).into());
        }
        self.hovered = None;
        if level.built_in().is_none() {
            fields::saving_line(ui, Kind::Mapping, "Save", scope);
            ui.separator();
        }
        let list = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            self.show_doubt(ui, level, scope);
            show_rooms(ui, level, scope);
            self.show_places(ui, level, scope);
            heading(ui, "What each thing is");
            ui.weak(match level.built_in() {
                None => "Click a name to light it, or click a thing in the level to find it here.",
                Some(_) => {
                    "Click a name to light it. In a level of your own, the roles can be changed."
                }
            });
            self.legend.clone().iter().for_each(|layer| self.show_layer(ui, layer, scope));
            show_files(ui, scope)
        });
        self.reveals = false;
        list.inner
    }

    fn show_doubt(&mut self, ui: &mut Ui, level: &OpenLevel, scope: &mut Scope) {
        if level.unclear.is_none() {
            return;
        }
        style::question(ui, "Which is the ground?", |ui| {
            ui.label("Nothing in this level says what is solid. Pick one, and play begins.");
            for name in level.candidates() {
                let label = name.replace("tile:", "tile ");
                let button = ui.button(format!("{label} is solid"));
                let is_layer = !name.starts_with("tile:");
                if button.hovered() || button.has_focus() {
                    let has_it = |it: &&Layer| it.kinds.iter().any(|kind| kind.label == label);
                    let owner = self.legend.iter().find(has_it).filter(|_| !is_layer);
                    self.hovered = Some(match owner {
                        Some(layer) => (layer.whole.label.clone(), Some(label)),
                        None => (label, None),
                    });
                }
                if button.clicked() {
                    let name = if is_layer { format!("layer:{name}") } else { name.to_owned() };
                    scope.edit(Edit::Role(name, Some(Role::Solid)));
                }
            }
        });
    }

    fn show_places(&mut self, ui: &mut Ui, level: &OpenLevel, scope: &mut Scope) {
        ui.horizontal_wrapped(|ui| {
            for (role, own) in [(Role::Spawn, level.choice.spawn), (Role::Goal, level.choice.goal)]
            {
                let is_armed = self.placing == Some(role);
                if ui.add(Button::new(format!("Place the {role}")).selected(is_armed)).clicked() {
                    self.placing = (!is_armed).then_some(role);
                }
                let is_placed =
                    own.is_some() || level.level.all_rooms().any(|it| it.0.is_placed(role));
                if is_placed && sign(ui, true, "↺", &format!("Back to the level's own {role}")) {
                    scope.edit(Edit::Place(role, None));
                }
            }
        });
        if let Some(role) = self.placing {
            ui.colored_label(GOLD, format!("Click where the {role} goes. Drag to look around."));
        }
    }

    fn show_layer(&mut self, ui: &mut Ui, Layer { whole, kinds }: &Layer, scope: &mut Scope) {
        let id = ui.scope_id().with(("layer", &whole.label));
        let mut state = CollapsingState::load_with_default_open(
            ui.ctx(),
            id,
            kinds.len() <= 12 && whole.role.is_none(),
        );
        if self.reveals && self.selected.as_ref().is_some_and(|it| it.0 == whole.label) {
            state.set_open(true);
        }
        let card = Frame::new().fill(rgb(0x352c49)).corner_radius(7).inner_margin(5);
        card.show(ui, |ui| {
            ui.horizontal_top(|ui| {
                let meaning = format!("What is in {}", whole.label);
                if sign(ui, true, if state.is_open() { "▾" } else { "▸" }, &meaning) {
                    state.set_open(!state.is_open());
                }
                self.show_entry(ui, whole, (whole.label.clone(), None), scope);
            });
            state.store(ui.ctx());
            if !state.is_open() {
                return;
            }
            let shows_all = self.shows_all_of.as_ref() == Some(&whole.label);
            for (index, kind) in kinds.iter().enumerate() {
                let choice = (whole.label.clone(), Some(kind.label.clone()));
                if index < MOST_KINDS || shows_all || self.selected.as_ref() == Some(&choice) {
                    ui.push_id((id, index), |ui| {
                        ui.horizontal_top(|ui| {
                            ui.add_space(36.0);
                            self.show_entry(ui, kind, choice, scope);
                        })
                    });
                }
            }
            let more = kinds.len().saturating_sub(MOST_KINDS);
            if more > 0 && !shows_all && ui.button(format!("{more} more")).clicked() {
                self.shows_all_of = Some(whole.label.clone());
            }
        });
    }

    fn show_entry(&mut self, ui: &mut Ui, entry: &Entry, choice: Choice, scope: &mut Scope) {
        let is_selected = self.selected.as_ref() == Some(&choice);
        let words = ui.allocate_ui_with_layout(
            vec2(ui.available_width() - 116.0, 0.0),
            Layout::top_down(Align::LEFT),
            |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.spacing_mut().button_padding = vec2(2.0, 1.0);
                ui.spacing_mut().interact_size.y = 22.0;
                let text =
                    RichText::new(&entry.label).color(if entry.is_mapped { GOLD } else { CREAM });
                let name = ui.add(Button::selectable(is_selected, text).truncate());
                let why =
                    RichText::new(format!("{} ({})", entry.reason, entry.count)).small().color(DIM);
                ui.add(if is_selected {
                    Label::new(why).wrap()
                } else {
                    Label::new(why).truncate()
                });
                name
            },
        );
        if ui.rect_contains_pointer(words.response.rect) {
            self.hovered = Some(choice.clone());
        }
        if is_selected && self.reveals {
            words.inner.scroll_to_me(Some(Align::Center));
        }
        if words.inner.clicked() {
            self.selected = (!is_selected).then_some(choice.clone());
        }
        let is_editable = scope.session.level().built_in().is_none();
        ui.add_enabled_ui(is_editable, |ui| {
            let text = entry.role.map_or("mixed", |role| role.map_or("ignored", Role::name));
            let menu = ComboBox::from_id_salt(&choice).selected_text(text.replace('_', " "));
            let menu =
                menu.width(108.0).height(320.0).show_ui(ui, |ui| show_roles(ui, entry, scope));
            menu.response.labelled_by(words.inner.id);
        });
    }

    /// Follows a click in the level.
    pub fn click(&mut self, at: Vec2, scope: &mut Scope) {
        if let Some(role) = self.placing.take() {
            return scope.edit(Edit::Place(role, Some(on_the_floor(scope.session, at))));
        }
        let under = self.legend.iter().flat_map(|layer| {
            let kinds = layer.kinds.iter().filter(|kind| kind.covers(at));
            kinds.map(|kind| (layer.whole.label.clone(), Some(kind.label.clone())))
        });
        // Another click goes on to the thing behind.
        let under: Vec<Choice> = under.collect();
        let next =
            under.iter().position(|it| Some(it) == self.selected.as_ref()).map_or(0, |at| at + 1);
        (self.selected, self.reveals) = (under.get(next).cloned(), true);
    }

    pub fn draw(&self, canvas: &Canvas, session: &Session) {
        let (view, mut mesh) = (canvas.view(), Mesh::default());
        if let Some((layer, kind)) = self.hovered.as_ref().or(self.selected.as_ref()) {
            canvas.painter.rect_filled(canvas.screen, 0, INK.gamma_multiply(0.3));
            let kinds =
                self.legend.iter().filter(|it| it.whole.label == *layer).flat_map(|it| &it.kinds);
            let lit = kinds.filter(|it| kind.as_ref().is_none_or(|kind| it.label == *kind));
            for area in lit.flat_map(|it| &it.areas).filter(|area| area.touches(view)) {
                let area = canvas.rect_at(*area);
                // A point or a line would not be seen.
                let area =
                    egui::Rect::from_center_size(area.center(), area.size().max(vec2(9.0, 9.0)));
                mesh.add_colored_rect(area, GOLD.gamma_multiply(0.6));
            }
        }
        canvas.painter.add(mesh);
        let start = canvas.at(session.level().start());
        canvas.painter.circle(start, 5.0, MINT, Stroke::new(2.0, INK));
        style::caption(&canvas.painter, start + vec2(0.0, 18.0), "spawn");
    }
}

/// A click that is a little above the ground, or a little in it, means the ground.
fn on_the_floor(session: &Session, at: Vec2) -> Vec2 {
    let (query, tile) = (session.game().world.query(0), Vec2::Y * session.level().level.tile[1]);
    let from = at + tile / 2.0;
    let hit = query.ray(from, at - tile * 2.0).filter(|hit| hit.distance > 0.0);
    hit.map_or(at, |hit| from - Vec2::Y * hit.distance)
}

fn show_roles(ui: &mut Ui, entry: &Entry, scope: &mut Scope) {
    if entry.is_mapped && ui.button("as the rules say").clicked() {
        scope.edit(Edit::Unmap(entry.name.clone()));
    }
    for role in [None].into_iter().chain(Role::all().map(Some)) {
        let text = role.map_or("ignored", Role::name).replace('_', " ");
        if ui.selectable_label(entry.role == Some(role), text).clicked() {
            scope.edit(Edit::Role(entry.name.clone(), role));
            ui.close();
        }
    }
}

fn show_rooms(ui: &mut Ui, level: &OpenLevel, scope: &mut Scope) {
    let rooms: Vec<_> = level.rooms.iter().map(|(name, key)| (key, name.as_str())).collect();
    let key = level.level.room.as_ref().map_or(&level.level.name, |room| &room.iid);
    if !rooms.is_empty() {
        line(
            ui,
            "start in",
            "The levels of this project, or the maps of this world",
            |ui, label| {
                let mut chosen = key;
                one_of(ui, label, &mut chosen, &rooms);
                if chosen != key {
                    scope.act(Action::Open(Request::Room(chosen.clone())));
                }
            },
        );
    }
}

fn show_files(ui: &mut Ui, scope: &mut Scope) -> Option<Wish> {
    heading(ui, "Your files");
    for (request, is_open) in scope.session.offered().take(500) {
        let Some(path) = request.path() else { continue };
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        let name = parts[parts.len().saturating_sub(2)..].join("/");
        let button = ui.add(Button::selectable(is_open, name).truncate());
        if button.on_hover_text(path.display().to_string()).clicked() && !is_open {
            scope.act(Action::Open(request.clone()));
        }
    }
    let buttons = ui.horizontal_wrapped(|ui| {
        let opens = ui.button("Open a folder…").clicked();
        let help = "This browser keeps them between visits. Your own copies are not touched";
        if !scope.session.store().is_disk()
            && ui.button("Forget my files").on_hover_text(help).clicked()
        {
            scope.act(Action::ForgetFiles);
        }
        opens
    });
    buttons.inner.then_some(Wish::Open(Pick::Folder))
}
