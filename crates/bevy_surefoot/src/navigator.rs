//! Characters that find their own way.

use std::sync::{Arc, Weak};

use bevy::prelude::*;
use surefoot::Input;
use surefoot_routes::navigation::{Agent, Navigation};

use crate::character::Character;
use crate::game_data::GameData;
use crate::platformer::Platformer;
use crate::serial::Serial;
use crate::tunings::Tuned;
use crate::world::PlatformerWorld;

/// Steers a [`Platformer`] to a point or after another character, in place of its
/// [`PlatformerInput`](crate::PlatformerInput). Replace it to give another order, or remove it to
/// give the controls back. It is a part of a [`PlatformerSnapshot`](crate::PlatformerSnapshot).
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::prelude::*;
/// fn spawn_pair(mut commands: Commands) {
///     let hero = commands.spawn(Platformer::default().at_spawn_point()).id();
///     commands.spawn((Navigator::following(hero, 24.0), Transform::from_xyz(200.0, 64.0, 0.0)));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
#[reflect(opaque)]
#[reflect(Component, Default, Clone, Debug, PartialEq)]
#[require(Platformer)]
#[non_exhaustive]
pub struct Navigator {
    /// Takes orders, and has the [status](Agent::status).
    pub agent: Agent,
    /// The character to follow, and how near, in pixels. It renews the agent's order in each tick.
    /// While that character is missing, the agent stops.
    pub follows: Option<(Entity, f64)>,
}

impl Navigator {
    /// One that goes to a point.
    pub fn to(point: Vec2) -> Self {
        Self { agent: Agent::to(point), follows: None }
    }

    /// One that follows a character, until it is within `distance` pixels.
    pub fn following(character: Entity, distance: f64) -> Self {
        Self { agent: Agent::default(), follows: Some((character, distance)) }
    }

    /// `feet_of` gives where a character is.
    pub(crate) fn look(&mut self, feet_of: impl Fn(Entity) -> Option<surefoot::Vec2>) {
        let Some((leader, distance)) = self.follows else { return };
        match feet_of(leader) {
            Some(feet) => self.agent.follow(feet, distance),
            None => self.agent.stop(),
        }
    }
}

/// The graphs that [`Navigator`]s use: one for each tuning, set of abilities and physics layer.
/// Each is built when it is first needed, and again when the level or the tuning is reloaded.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_surefoot::{Navigations, prelude::*};
/// fn count(mut graphs: ResMut<Navigations>, world: Res<PlatformerWorld>, enemy: Single<&Character>) {
///     let navigation = graphs.of(&enemy, &world);
///     if navigation.advance(&world, 10_000) {
///         info!("{} places", navigation.places().count());
///     }
/// }
/// ```
#[derive(Resource, Debug, Default)]
pub struct Navigations<X: GameData = ()> {
    /// The [budget](Navigation::set_budget) of each graph.
    pub budget: Option<u64>,
    graphs: Vec<Graph<X>>,
}

#[derive(Debug)]
struct Graph<X: GameData> {
    tuned: Weak<Tuned<X>>,
    build: Serial,
    navigation: Navigation<X>,
}

impl<X: GameData> Navigations<X> {
    /// The graph for a character, to draw or to ask for a path.
    pub fn of(&mut self, character: &Character<X>, world: &PlatformerWorld) -> &mut Navigation<X> {
        self.graphs.retain(|it| it.tuned.strong_count() > 0 && it.build == world.build);
        let tuned = Arc::downgrade(&character.tuned);
        let known = self
            .graphs
            .iter()
            .position(|it| it.tuned.ptr_eq(&tuned) && it.navigation.suits(character));
        let at = known.unwrap_or_else(|| {
            let navigation = Navigation::like(world, character.controller(), character);
            self.graphs.push(Graph { tuned, build: world.build, navigation });
            self.graphs.len() - 1
        });
        let navigation = &mut self.graphs[at].navigation;
        navigation.set_budget(self.budget);
        navigation
    }

    pub(crate) fn input(
        &mut self,
        navigator: &mut Navigator,
        character: &Character<X>,
        world: &PlatformerWorld,
    ) -> Input {
        navigator.agent.input(self.of(character, world), world, character)
    }
}
