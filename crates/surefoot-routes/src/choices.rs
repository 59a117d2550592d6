//! The inputs worth trying in a state: those that the moves which are on offer there.

use serde::{Deserialize, Serialize};
use surefoot::machine::Machine;
use surefoot::{Abilities, Buttons, Character, Controller, Input, Report, Role, Vec2, World};

use crate::Stage;
use crate::layout::Layout;

const NONE: Buttons = Buttons::empty();
const SIDEWAYS: [Buttons; 3] = [Buttons::RIGHT, Buttons::LEFT, NONE];

/// An [`Input`] in a few bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Choice {
    pub buttons: Buttons,
    /// One of the eight directions between those of the buttons, counted from 1.
    aim: u8,
}

impl Choice {
    pub fn of(input: Input) -> Option<Self> {
        (0..=8).map(|aim| Self { buttons: input.buttons(), aim }).find(|it| it.input() == input)
    }

    pub fn input(self) -> Input {
        const AIMS: [(f64, f64); 4] = [(5.0, 2.0), (2.0, 5.0), (-2.0, 5.0), (-5.0, 2.0)];
        let input = Input::new(self.buttons);
        let Some(aim) = usize::from(self.aim).checked_sub(1) else { return input };
        input.with_aim(Vec2::from(AIMS[aim % 4]) * if aim < 4 { 1.0 } else { -1.0 })
    }
}

impl From<Buttons> for Choice {
    fn from(buttons: Buttons) -> Self {
        Self { buttons, aim: 0 }
    }
}

/// What the body touched in its latest tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touching {
    ladder: bool,
    one_way: bool,
}

impl Touching {
    pub const UNKNOWN: Self = Self { ladder: true, one_way: true };

    pub fn after(report: &Report, world: &World) -> Self {
        let mut touching = Self { ladder: false, one_way: false };
        let touched = report.contacts().iter().map(|contact| contact.object).chain(report.zones());
        for object in touched.filter_map(|handle| world.object(handle)) {
            touching.ladder |= object.role == Role::Ladder;
            touching.one_way |= object.role != Role::Solid;
        }
        touching
    }
}

/// A state whose world is the stage's, as the pass of this `level` sees it.
pub(crate) struct Place<'a, X: 'static> {
    pub stage: &'a Stage<X>,
    pub layout: &'a Layout,
    pub hero: &'a Character<X>,
    pub latest: Choice,
    pub touching: Touching,
    pub level: usize,
}

impl<X: Copy> Place<'_, X> {
    pub fn list(&self, choices: &mut Vec<Choice>) {
        let Layout { has_layers, own_buttons, has_own_moves, reaction, .. } = *self.layout;
        let (detail, is_slow) = (self.level as u8, reaction > 1);
        let menu = Menu { detail, has_layers, own_buttons, has_own_moves, is_slow };
        let Stage { world, controller, .. } = self.stage;
        menu.list(controller, world, self.hero, (self.latest, self.touching), choices);
    }
}

/// What decides the inputs on offer, other than the state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Menu {
    /// As `Situation::detail`.
    pub detail: u8,
    pub has_layers: bool,
    /// Buttons to try that no move offers.
    pub own_buttons: Buttons,
    pub has_own_moves: bool,
    /// Whether the player cannot change the input in every tick.
    pub is_slow: bool,
}

impl Menu {
    /// The coarsest, for a level with one layer.
    pub fn new<X: 'static>(machine: &Machine<X>) -> Self {
        Self {
            detail: 0,
            has_layers: false,
            own_buttons: if machine.is_described() { NONE } else { Buttons::all() },
            has_own_moves: machine.transitions().len() != Machine::<X>::new().transitions().len(),
            is_slow: false,
        }
    }

    /// The latest input comes first, so that of two equal routes the calmer is kept.
    pub fn list<X: Copy>(
        &self,
        controller: &Controller<X>,
        world: &World,
        hero: &Character<X>,
        (latest, touching): (Choice, Touching),
        choices: &mut Vec<Choice>,
    ) {
        choices.clear();
        let mut at = controller.situation(hero);
        (at.detail, at.walls, at.has_layers) =
            (self.detail, self.walls(controller, world, hero), self.has_layers);
        (at.at_ladder, at.on_one_way) = (touching.ladder, touching.one_way);
        let moves = || controller.machine().moves(controller.abilities(hero));
        let committed = moves().any(|it| it.is_committed(&at));
        if committed || self.is_slow {
            choices.push(latest);
        }
        let mut offer = |input: Input| {
            let (buttons, aims) =
                (input.buttons(), if input.aim() == Vec2::ZERO { 0..=0 } else { 1..=8 });
            for choice in aims.map(|aim| Choice { buttons, aim }) {
                if (!committed || buttons.contains(Buttons::JUMP)) && !choices.contains(&choice) {
                    choices.push(choice);
                }
            }
        };
        moves().for_each(|it| it.offer_inputs(&at, &mut offer));
        // A slow player has to press early and leave the rest to the buffer.
        if self.is_slow && !hero.held().contains(Buttons::JUMP) {
            at.offer_steering(Buttons::JUMP, &mut offer);
        }
        for button in self.own_buttons - Buttons::LEFT - Buttons::RIGHT {
            SIDEWAYS.into_iter().for_each(|way| offer((way | button).into()));
        }
        if let Some(place) = choices.iter().position(|&choice| choice == latest) {
            choices[..=place].rotate_right(1);
        }
    }

    /// The directions in which a wall is near enough for a wall move.
    fn walls<X>(&self, controller: &Controller<X>, world: &World, hero: &Character<X>) -> Buttons {
        let wall_moves = Abilities::WALL_JUMP | Abilities::WALL_GRAB | Abilities::WALL_CLIMB;
        if !controller.abilities(hero).intersects(wall_moves) && !self.has_own_moves {
            return NONE;
        }
        let (body, tuning) = (controller.body(hero), controller.tuning_of(hero));
        let query = world.query(hero.layer()).with_up(body.up);
        let reach = body.up.right() * (tuning.probe.wall_reach + body.size.x / 4.0);
        let sides = [(Buttons::RIGHT, reach), (Buttons::LEFT, -reach)].into_iter();
        sides.filter(|side| query.sweep(body, side.1).is_some()).map(|side| side.0).collect()
    }
}
