//! Real gamepads, through `gilrs`.

use std::sync::{Mutex, Weak};

use eframe::egui::Context;
use gilrs::ev::filter::axis_dpad_to_button;
use gilrs::{Axis, Button, Event, EventType, Gilrs, GilrsBuilder};

use super::layout::{Change, Control, Pads};

/// Sleeps until a pad reports, so it costs nothing while none does.
#[cfg(not(target_arch = "wasm32"))]
pub fn listen(pads: Weak<Mutex<Pads>>, context: Context) {
    std::thread::spawn(move || {
        let Some(mut gilrs) = start() else { return };
        while pads.strong_count() > 0 {
            match gilrs.next_event_blocking(None) {
                Some(event) => pass_on(event, &mut gilrs, &pads, &context),
                // A failing wait returns at once, and must not spin.
                None => std::thread::sleep(std::time::Duration::from_millis(2)),
            }
        }
    });
}

/// A browser has to be asked. Asking between frames catches short taps, and needs no frame.
#[cfg(target_arch = "wasm32")]
pub fn listen(pads: Weak<Mutex<Pads>>, context: Context) {
    wasm_bindgen_futures::spawn_local(async move {
        let Some(mut gilrs) = start() else { return };
        while pads.strong_count() > 0 {
            while let Some(event) = gilrs.next_event() {
                pass_on(event, &mut gilrs, &pads, &context);
            }
            crate::background::sleep(if gilrs.gamepads().next().is_some() { 8 } else { 250 }).await;
        }
    });
}

fn start() -> Option<Gilrs> {
    // The dead zone is the layout's, and rumble would keep a thread ticking.
    let builder = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false);
    builder.set_update_state(false).set_axis_to_btn(0.4, 0.3).build().ok()
}

fn pass_on(event: Event, gilrs: &mut Gilrs, pads: &Weak<Mutex<Pads>>, context: &Context) {
    let Some(event) = axis_dpad_to_button(Some(event), gilrs) else { return };
    gilrs.update(&event);
    let Some((change, pads)) = change(event.event).zip(pads.upgrade()) else { return };
    let is_news = pads.lock().is_ok_and(|mut pads| pads.apply(event.id.into(), change));
    // Without focus, the pad is playing some other game.
    if is_news && context.input(|input| input.focused) {
        context.request_repaint();
    }
}

fn change(event: EventType) -> Option<Change> {
    Some(match event {
        EventType::ButtonPressed(button, _) => Change::Press(control(button)?),
        EventType::ButtonReleased(button, _) => Change::Release(control(button)?),
        EventType::AxisChanged(Axis::LeftStickX, lean, _) => Change::LeftX(lean.into()),
        EventType::AxisChanged(Axis::LeftStickY, lean, _) => Change::LeftY(lean.into()),
        EventType::AxisChanged(Axis::RightStickX, lean, _) => Change::RightX(lean.into()),
        EventType::AxisChanged(Axis::RightStickY, lean, _) => Change::RightY(lean.into()),
        EventType::Disconnected => Change::Unplug,
        _ => return None,
    })
}

fn control(button: Button) -> Option<Control> {
    Some(match button {
        Button::DPadLeft => Control::Left,
        Button::DPadRight => Control::Right,
        Button::DPadUp => Control::Up,
        Button::DPadDown => Control::Down,
        Button::South => Control::South,
        Button::East => Control::East,
        Button::West => Control::West,
        Button::North => Control::North,
        Button::LeftTrigger => Control::LeftBumper,
        Button::RightTrigger => Control::RightBumper,
        Button::LeftTrigger2 => Control::LeftTrigger,
        Button::RightTrigger2 => Control::RightTrigger,
        Button::Select => Control::Select,
        Button::Start => Control::Start,
        _ => return None,
    })
}
