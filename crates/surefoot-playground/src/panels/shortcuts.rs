//! The playground's own keys and gamepad buttons.

use eframe::egui::{Context, Event, Key, Modifiers};

use super::Panels;
use super::scope::{Pick, Scope, Side, Wish};
use crate::input::gamepad::Control;
use crate::input::keys;
use crate::session::{Action, Transport, Travel};

/// What a key does while the controls have no use for it.
pub fn meaning(key: Key) -> Option<String> {
    let side = Side::ALL.into_iter().find(|side| side.2 == key);
    let own = match key {
        Key::R => "restart",
        Key::O => "show the collision",
        Key::N => "show the paths",
        Key::P => "pause",
        Key::Comma => "go a tick back",
        Key::Period => "go a tick on",
        Key::Enter => "open the next level",
        _ => return side.map(|side| format!("open the {} panel", side.1)),
    };
    Some(own.to_owned())
}

/// Whether the key, with Ctrl, also works while typing.
pub fn ends_typing(key: Key) -> bool {
    matches!(key, Key::S | Key::O)
}

pub fn follow(context: &Context, panels: &mut Panels, scope: &mut Scope) -> Option<Wish> {
    let is_free = !panels.has_keyboard(context, scope.session);
    follow_gamepad(context, is_free, scope);
    if panels.has_dialog(scope.session) || panels.tuning.binder.is_listening() {
        return None;
    }
    let kind = panels.edited_kind(scope.session);
    let command = |shift, key| {
        (is_free || ends_typing(key))
            && context
                .input_mut(|it| it.consume_key(Modifiers { shift, ..Modifiers::COMMAND }, key))
    };
    if command(true, Key::Z) || command(false, Key::Y) {
        scope.act(Action::Travel(kind, Travel::Redo));
    } else if command(false, Key::Z) {
        scope.act(Action::Travel(kind, Travel::Undo));
    } else if command(false, Key::O) {
        return Some(Wish::Open(Pick::Files));
    } else if command(true, Key::S) {
        scope.act(Action::SaveAs(kind));
    } else if command(false, Key::S) {
        scope.act(Action::Save(kind));
    }
    is_free.then(|| follow_plain_keys(context, panels, scope))?
}

fn follow_plain_keys(context: &Context, panels: &mut Panels, scope: &mut Scope) -> Option<Wish> {
    let game = scope.session.game();
    let pressed = |wanted| {
        let repeats = matches!(wanted, Key::Comma | Key::Period);
        let is_it = |event: &Event| match *event {
            Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                key == wanted && !modifiers.command && (repeats || !repeat)
            }
            _ => false,
        };
        context.input(|it| it.events.iter().any(is_it))
            && !keys::is_bound(&game.controller.tuning().controls, wanted)
    };
    for (key, transport) in [
        (Key::R, Transport::Restart),
        (Key::P, Transport::TogglePause),
        (Key::Period, Transport::Step),
        (Key::Comma, Transport::Seek(game.tick().saturating_sub(1))),
    ] {
        scope.actions.extend(pressed(key).then_some(Action::Time(transport)));
    }
    let has_paths = scope.session.companion().is_some();
    scope.actions.extend(pressed(Key::N).then_some(Action::ShowPaths(!has_paths)));
    scope.view.shows_collision ^= pressed(Key::O);
    for (side, ..) in Side::ALL.into_iter().filter(|side| pressed(side.2)) {
        panels.shown.toggle(side);
    }
    scope.actions.extend(scope.next_level().filter(|_| pressed(Key::Enter)));
    // The gallery would take the same press for its own way out.
    let escapes = pressed(Key::Escape)
        && context.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    escapes.then_some(Wish::Gallery)
}

fn follow_gamepad(context: &Context, is_heard: bool, scope: &mut Scope) {
    let controls = &scope.session.game().controller.tuning().controls;
    let presses = scope.devices.begin_frame(context, controls, is_heard);
    if presses.contains(&Control::Select) {
        scope.time(Transport::Restart);
    } else if presses.contains(&Control::Start) {
        scope.act(scope.next_level().unwrap_or(Action::Time(Transport::TogglePause)));
    }
}
