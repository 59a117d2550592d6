//! What an agent has committed to.

use serde::{Deserialize, Serialize};
use surefoot::{Character, Controller, Input, World};

use super::manoeuvre::Manoeuvre;
use super::simulation::Simulation;
use super::steering::Spot;

/// Steering to a spot, and then a manoeuvre. Looking ahead has shown that it ends at a place, and
/// that the character can stop there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Leg {
    pub spot: Spot,
    /// The ticks of steering that are left.
    pub steering: u16,
    pub manoeuvre: Manoeuvre,
    /// The key of the place at which the manoeuvre ends.
    pub end: u64,
}

impl Leg {
    pub fn is_over(&self) -> bool {
        self.steering == 0 && self.manoeuvre.is_empty()
    }

    /// Takes the next tick's input.
    pub fn next<X>(
        &mut self,
        controller: &Controller<X>,
        world: &World,
        character: &Character<X>,
    ) -> Input {
        if self.steering == 0 {
            return self.manoeuvre.pop().unwrap_or(Input::NONE);
        }
        self.steering -= 1;
        self.spot.input(controller, world, character, f64::MAX)
    }

    /// The leg, if it still ends well from here. Its last input may be held for more or fewer ticks.
    pub fn checked<X: Copy>(
        mut self,
        sim: &mut Simulation<X>,
        mut character: Character<X>,
    ) -> Option<Self> {
        for _ in 0..self.steering {
            sim.steer(&mut character, &self.spot, f64::MAX)?;
        }
        let places = sim.places;
        let end = match self.manoeuvre.is_empty() {
            true => sim.locate(&character)?,
            false => {
                let (end, played) = sim.play(
                    &mut character,
                    &self.manoeuvre,
                    |id| places[id].key() == self.end,
                    |_| {},
                )?;
                self.manoeuvre = played;
                end
            }
        };
        sim.stop(character, end).map(|_| self)
    }
}
