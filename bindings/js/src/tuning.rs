//! Tunings, by their ids.

use js_sys::Array;
use surefoot_game::files::tuning::Options;
use surefoot_game::surefoot::tuning::Value;
use surefoot_game::{Error, TuningId, jump_arc};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::error::Result;
use crate::folder::Folder;
use crate::game::Game;
use crate::records::{Point, point};

#[wasm_bindgen]
impl Game {
    /// Each of `overrides` is `KEY=VALUE`.
    pub fn load_tuning(
        &mut self,
        files: &Folder,
        path: Option<String>,
        preset: Option<String>,
        scale: Option<f64>,
        overrides: Vec<String>,
    ) -> Result<u32> {
        let mut options = Options::default();
        (options.file, options.preset) = (path.map(Into::into), preset);
        (options.scale, options.overrides) = (scale, overrides);
        Ok(self.0.load_tuning(files, &options)?.0)
    }

    pub fn remove_tuning(&mut self, id: u32) -> Result<()> {
        Ok(self.0.remove_tuning(TuningId(id))?)
    }

    pub fn key(&self, id: u32, name: &str) -> Result<JsValue> {
        Ok(to_js(self.0.tuning(TuningId(id))?.get(name)?))
    }

    pub fn set_key(&mut self, id: u32, name: &str, value: JsValue) -> Result<()> {
        Ok(self.0.set_key(TuningId(id), name, from_js(value)?)?)
    }

    pub fn jump_arc(&self, id: u32) -> Result<Vec<Ts<Point>>> {
        let arc = jump_arc(self.0.tuning(TuningId(id))?, self.0.tick_rate())?;
        Ok(arc.into_iter().map(point).collect())
    }
}

fn to_js(value: Value) -> JsValue {
    match value {
        Value::Switch(on) => on.into(),
        Value::Number(number) => number.into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.into_iter().map(to_js).collect::<Array>().into(),
        _ => JsValue::UNDEFINED,
    }
}

fn from_js(value: JsValue) -> Result<Value> {
    if let Some(items) = value.dyn_ref::<Array>() {
        return Ok(Value::List(items.iter().map(from_js).collect::<Result<_>>()?));
    }
    let plain = (value.as_bool().map(Value::Switch))
        .or_else(|| value.as_f64().map(Value::Number))
        .or_else(|| value.as_string().map(Value::Text));
    Ok(plain.ok_or_else(|| Error::new("a key takes a boolean, a number, a string or an array"))?)
}
