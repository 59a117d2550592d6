//! The plugin, and the order of its systems.

use std::fmt;
use std::sync::Arc;

use bevy::asset::AssetTrackingSystems;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
use bevy::transform::TransformSystems;
use surefoot::machine::Machine;
use surefoot_files::tuning::Loaded;

use crate::interpolation::{self, Drawing};
use crate::tunings::{MakeMachine, Tunings};
use crate::*;

/// Runs [`Platformer`]s in a world of one [`LevelRoot`] and any number of [`Collider`]s.
///
/// Add it once, after `DefaultPlugins` or `MinimalPlugins`. It adds an `AssetPlugin` if there is
/// none, and draws only if Bevy's image and gizmo plugins are there.
pub struct SurefootPlugin<X: GameData = ()> {
    make_machine: MakeMachine<X>,
    schedule: InternedScheduleLabel,
    drawing: Drawing,
    #[cfg(feature = "gizmos")]
    gizmos: bool,
}

impl Default for SurefootPlugin {
    fn default() -> Self {
        Self::with_states(|_| Ok(Machine::new()))
    }
}

impl<X: GameData> SurefootPlugin<X> {
    /// The plugin with a game's own states, whose data is the `X` of each [`Character<X>`].
    ///
    /// `make` is called for each tuning in use and again when it is reloaded, so states can take
    /// their values from its [`game`](Loaded::game) table. An error is logged, and the last good
    /// states stay. Add the same states in the same order each time.
    pub fn with_states(
        make: impl Fn(&Loaded) -> Result<Machine<X>> + Send + Sync + 'static,
    ) -> Self {
        Self {
            make_machine: Arc::new(make),
            schedule: FixedUpdate.intern(),
            drawing: Drawing { interpolates: true, whole_pixels: false, ticked: false },
            #[cfg(feature = "gizmos")]
            gizmos: false,
        }
    }

    /// Ticks in this schedule and not in `FixedUpdate`. The length of a tick is still the
    /// timestep of `Time<Fixed>`. Unless the schedule runs once in each fixed step, also go
    /// [without interpolation](Self::without_interpolation).
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Leaves transforms where the latest tick put them, as a server would.
    #[must_use]
    pub fn without_interpolation(mut self) -> Self {
        self.drawing.interpolates = false;
        self
    }

    /// Interpolates to whole pixels, for pixel art. A rider is rounded together with its
    /// platform, so it does not shimmer. The simulation stays exact.
    #[must_use]
    pub fn with_whole_pixels(mut self) -> Self {
        self.drawing.whole_pixels = true;
        self
    }

    /// Starts with the [`SurefootGizmos`] switched on.
    #[cfg(feature = "gizmos")]
    #[must_use]
    pub fn with_gizmos(self) -> Self {
        Self { gizmos: true, ..self }
    }

    fn add_tick(&self, app: &mut App) {
        let has_level = |world: Res<PlatformerWorld>| !world.awaits_level;
        let has_loaded = |world: Res<PlatformerWorld>| !world.is_loading();
        let take_in = (
            level_object::sync,
            install::sync,
            follow::take_moves,
            character::prepare::<X>,
            saves::resume::<X>,
            character::show_exactly::<X>,
            character::sync_solids::<X>,
        );
        let step = (
            tick::step::<X>,
            follow::follow,
            character::show_exactly::<X>,
            mechanisms::mark_absent,
        );
        app.configure_sets(self.schedule, (SurefootSystems::Sync, SurefootSystems::Step).chain())
            .configure_sets(self.schedule, SurefootSystems::Step.run_if(has_loaded))
            .add_systems(
                self.schedule,
                (
                    (level_spawning::sync, take_in.chain().run_if(has_level))
                        .chain()
                        .in_set(SurefootSystems::Sync),
                    step.chain().in_set(SurefootSystems::Step).in_set(sets::Simulate),
                ),
            );
    }

    fn add_interpolation(app: &mut App) {
        let before = (interpolation::put_back, character::show_exactly::<X>);
        let after = (interpolation::interpolate, character::show_between_ticks::<X>);
        app.add_systems(FixedFirst, interpolation::begin_fixed_step)
            .add_systems(FixedLast, interpolation::record)
            .add_systems(
                RunFixedMainLoop,
                (
                    before.chain().in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
                    after.chain().in_set(SurefootSystems::Interpolate),
                ),
            );
    }
}

impl<X: GameData> Plugin for SurefootPlugin<X> {
    fn build(&self, app: &mut App) {
        if app.world().contains_resource::<Drawing>() {
            return error!("a second SurefootPlugin is ignored: give one plugin all the states");
        }
        if !app.is_plugin_added::<AssetPlugin>() {
            app.add_plugins(AssetPlugin::default());
        }
        assets::add(app);
        app.register_type::<Absent>()
            .register_type::<Collider>()
            .register_type::<Interpolated>()
            .register_type::<LevelRoot>()
            .register_type::<Navigator>()
            .register_type::<Platformer>()
            .register_type::<PlatformerInput>()
            .register_type::<SavedPlayer>()
            .register_type::<SolidCharacter>()
            .add_message::<LevelSpawned>()
            .add_message::<LoadSave<X>>()
            .add_message::<PlatformerEvent>()
            .add_message::<SaveLoaded>()
            .add_message::<WorldChanged>()
            .init_resource::<Navigations<X>>()
            .init_resource::<PlatformerWorld>()
            .init_resource::<level_spawning::Current>()
            .init_resource::<saves::Pending<X>>()
            .init_resource::<tick::Probing>()
            .insert_resource(self.drawing)
            .insert_resource(Tunings::new(self.make_machine.clone()))
            .configure_sets(PreUpdate, SurefootSystems::Load.after(AssetTrackingSystems))
            .configure_sets(
                RunFixedMainLoop,
                (
                    SurefootSystems::Controls.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
                    SurefootSystems::Interpolate
                        .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
                ),
            )
            .configure_sets(PostUpdate, SurefootSystems::Draw.before(TransformSystems::Propagate))
            .add_systems(
                PreUpdate,
                (saves::restart::<X>, level_spawning::sync).chain().in_set(SurefootSystems::Load),
            );
        self.add_tick(app);
        if self.drawing.interpolates {
            Self::add_interpolation(app);
        }

        #[cfg(feature = "controls")]
        app.register_type::<PlayerControls>()
            .add_systems(RunFixedMainLoop, controls::read::<X>.in_set(SurefootSystems::Controls));
        #[cfg(any(feature = "gizmos", feature = "sprites"))]
        draw::absent::add(app);
        #[cfg(feature = "sprites")]
        {
            draw::art::add(app);
            draw::animation::add::<X>(app, self.schedule);
        }
        #[cfg(feature = "gizmos")]
        draw::gizmos::add::<X>(app, self.gizmos);
    }
}

impl<X: GameData> fmt::Debug for SurefootPlugin<X> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("SurefootPlugin").field("schedule", &self.schedule).finish_non_exhaustive()
    }
}
