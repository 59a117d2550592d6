//! What the simulation needs of a character's node.

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;
use surefoot_game::{CharacterId, Game, Input, Result, Tuning};

use crate::level::{Ledger, View};
use crate::tuning::{SurefootTuning, in_force};

/// What a character is to other characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, GodotConvert, Var, Export)]
#[godot(via = i64)]
pub enum Solidity {
    #[default]
    Passable,
    OneWay,
    Solid,
}

/// A character's properties, in a form that is quick to compare in each tick.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Settings {
    pub tuning: Option<InstanceId>,
    pub view: View,
    pub dimension_mask: u32,
    pub solidity: Solidity,
    pub is_player: bool,
    pub reads_devices: bool,
    pub respawns: bool,
    pub fall_limit: f64,
    pub rotates: bool,
    pub shows_gizmos: bool,
    pub is_paused: bool,
    pub animates: bool,
    pub flips: bool,
    /// It goes up when the children, or the choice of what to animate, change.
    pub outfit: u32,
}

/// What a node's properties say. The node keeps it up to date, as borrowing a node in each tick is slow.
#[derive(Default)]
pub struct Orders {
    pub settings: Cell<Settings>,
    /// What a script holds.
    pub input: Cell<Input>,
    /// The abilities that it had gained and lost when it last left the tree.
    pub gains: Cell<[surefoot_game::surefoot::Abilities; 2]>,
}

pub trait Puppet {
    fn node(&self) -> Gd<Node2D>;
    fn orders(&self) -> Rc<Orders>;
    /// Adds what the player holds. `tuning` has the keys for a project with no actions.
    fn read_devices(&self, tuning: &Tuning, input: &mut Input);
    /// What it animates, and the file of rows for that.
    fn animation(&self) -> (NodePath, GString);
    /// A layer switch, or a snapshot, has given it another mask.
    fn show_masks(&self, mask: u32, dimension_mask: u32);
}

impl Settings {
    pub fn resource(&self) -> Option<Gd<SurefootTuning>> {
        Gd::try_from_instance_id(self.tuning?).ok()
    }

    pub fn tuning(&self, tile: Option<f64>) -> Result<Tuning> {
        in_force(self.resource().as_ref(), tile, self.is_player)
    }

    /// Its views, in the order in which a new level should number them: the core swaps dimensions
    /// between its layers 0 and 1.
    pub fn views(&self) -> impl Iterator<Item = View> + use<> {
        let other =
            (self.dimension_mask != 0).then_some(View { mask: self.dimension_mask, ..self.view });
        [self.view].into_iter().chain(other)
    }

    /// Lets it swap dimensions only if that leads to its other mask.
    pub fn allow_dimension(&self, id: CharacterId, ledger: &Ledger, game: &mut Game) -> Result<()> {
        let numbers: Vec<_> = self.views().map(|view| ledger.views.find(view)).collect();
        let can_swap = matches!(numbers[..], [Some(0), Some(1)] | [Some(1), Some(0)]);
        game.control(id)?.set_ability("dimension", can_swap)?;
        if self.dimension_mask != 0 && !can_swap {
            return Err(surefoot_game::Error::new("this dimension_mask cannot be used").with_fix(
                "set it before play begins, to the same two masks on all characters, or call SurefootWorld.rebuild",
            ));
        }
        Ok(())
    }
}
