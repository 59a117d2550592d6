//! What Godot calls when it loads the library.
#![allow(unsafe_code, reason = "it does so through its C interface")]

use godot::prelude::*;

struct Extension;

#[gdextension]
unsafe impl ExtensionLibrary for Extension {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            crate::settings::declare();
        }
    }
}
