//! Makes a controller for each tuning in use, and again when anything that it was made from changes.

use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use surefoot::Controller;
use surefoot::machine::Machine;
use surefoot_files::level::Level;
use surefoot_files::tuning::Loaded;

use crate::serial::Serial;
use crate::{Platformer, PlatformerWorld, TuningAsset};

pub(crate) type MakeMachine<X> = Arc<dyn Fn(&Loaded) -> Result<Machine<X>> + Send + Sync>;

/// A controller that the characters of one tuning share.
#[derive(Debug)]
pub(crate) struct Tuned<X: 'static> {
    pub controller: Controller<X>,
    pub loaded: Loaded,
    #[cfg(feature = "sprites")]
    pub version: Serial,
}

#[derive(Resource)]
pub(crate) struct Tunings<X: 'static> {
    make_machine: MakeMachine<X>,
    tick_rate: u32,
    of_assets: HashMap<AssetId<TuningAsset>, Slot<X>>,
    of_presets: HashMap<String, Slot<X>>,
    of_level: Slot<X>,
}

struct Slot<X: 'static> {
    /// The asset's version, the world's build and the tick rate at the latest try.
    tried: Option<(Option<Serial>, Serial, u32)>,
    /// The last that was good.
    tuned: Option<Arc<Tuned<X>>>,
}

impl<X> Default for Slot<X> {
    fn default() -> Self {
        Self { tried: None, tuned: None }
    }
}

impl<X> Tunings<X> {
    pub fn new(make_machine: MakeMachine<X>) -> Self {
        let (of_assets, of_presets, of_level) = default();
        Self { make_machine, tick_rate: 0, of_assets, of_presets, of_level }
    }

    /// Goes by the fixed timestep, and forgets assets that are gone.
    pub fn refresh(&mut self, time: &Time<Fixed>, assets: &Assets<TuningAsset>) {
        let exact = time.timestep().as_secs_f64().recip();
        let rate = exact.round().clamp(1.0, 1000.0);
        if rate as u32 != self.tick_rate && (exact - rate).abs() > 0.01 {
            warn!(
                "the fixed timestep is {exact:.2} Hz, but Surefoot ticks a whole number of times \
                 a second, from 1 to 1000: it will take each step for 1/{rate} s"
            );
        }
        self.tick_rate = rate as u32;
        self.of_assets.retain(|&id, _| assets.contains(id));
    }

    /// `None` while its asset loads, or if its tuning has never been good.
    pub fn get(
        &mut self,
        platformer: &Platformer,
        world: &PlatformerWorld,
        assets: &Assets<TuningAsset>,
    ) -> Option<&Arc<Tuned<X>>> {
        let (slot, asset) = match (&platformer.tuning, &platformer.preset) {
            (Some(handle), _) => {
                let asset = assets.get(handle)?;
                (self.of_assets.entry(handle.id()).or_default(), Some(asset))
            }
            (None, Some(name)) => (self.of_presets.entry_ref(name.as_str()).or_default(), None),
            (None, None) => (&mut self.of_level, None),
        };
        let wanted = Some((asset.map(TuningAsset::version), world.build, self.tick_rate));
        if std::mem::replace(&mut slot.tried, wanted) != wanted {
            let made = load(asset, platformer.preset.as_deref(), world.level())
                .and_then(|loaded| tune(loaded, self.tick_rate, &self.make_machine));
            match made {
                Ok(tuned) => slot.tuned = Some(Arc::new(tuned)),
                Err(cause) => error!("a tuning cannot be used: {cause}"),
            }
        }
        slot.tuned.as_ref()
    }
}

fn load(
    asset: Option<&TuningAsset>,
    preset: Option<&str>,
    level: Option<&Level>,
) -> Result<Loaded> {
    let mut options = surefoot_files::tuning::Options::default();
    options.preset = preset.map(str::to_owned);
    Ok(match asset {
        Some(asset) => asset.load(level)?,
        None => options.load(&surefoot_files::Memory::new(), level)?,
    })
}

fn tune<X>(loaded: Loaded, tick_rate: u32, make_machine: &MakeMachine<X>) -> Result<Tuned<X>> {
    Ok(Tuned {
        controller: Controller::with_machine(&loaded.tuning, tick_rate, make_machine(&loaded)?)?,
        loaded,
        #[cfg(feature = "sprites")]
        version: Serial::default(),
    })
}
