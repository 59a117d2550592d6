//! The events of the latest tick, by their places in it.

use surefoot_game::Point;
use wasm_bindgen::prelude::*;

use crate::game::Game;

#[wasm_bindgen(raw_module = "../event.js")]
extern "C" {
    #[allow(clippy::too_many_arguments, reason = "only numbers and text cross cheaply")]
    #[wasm_bindgen(js_name = makeEvent)]
    fn make_event(
        kind: &JsValue,
        character: &JsValue,
        object: &JsValue,
        text: Option<&str>,
        detail: Option<&str>,
        x: f64,
        y: f64,
        direction_x: f64,
        direction_y: f64,
        speed: f64,
    ) -> JsValue;
}

#[wasm_bindgen]
impl Game {
    pub fn event_kind(&self, index: usize) -> u32 {
        self.0.events()[index].kind as u32
    }

    pub fn event_character(&self, index: usize) -> Option<u32> {
        self.0.events()[index].character.map(|id| id.0)
    }

    /// The caller has its own objects for the kind and the character.
    pub fn event(&self, index: usize, kind: &JsValue, character: &JsValue) -> JsValue {
        let it = &self.0.events()[index];
        let object = if it.object < 1 << 53 { (it.object as f64).into() } else { it.object.into() };
        let [text, detail] = [it.text(), it.detail].map(|word| (!word.is_empty()).then_some(word));
        let (Point { x, y }, way) = (it.point, it.direction);
        make_event(kind, character, &object, text, detail, x, y, way.x, way.y, it.speed)
    }
}
