//! The inputs worth trying in a state: those that the moves which are on offer there.

use surefoot::{Abilities, Buttons, Character, Input, Report, Role, Vec2, World};

use crate::Stage;
use crate::layout::Layout;

const NONE: Buttons = Buttons::empty();
const SIDEWAYS: [Buttons; 3] = [Buttons::RIGHT, Buttons::LEFT, NONE];

/// An [`Input`] in three bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Choice {
    pub buttons: Buttons,
    /// One of the eight directions between those of the buttons, counted from 1.
    aim: u8,
}

impl Choice {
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
    /// The latest input comes first, so that of two equal routes the calmer is kept.
    pub fn list(&self, choices: &mut Vec<Choice>) {
        choices.clear();
        let controller = &self.stage.controller;
        let mut at = controller.situation(self.hero);
        (at.detail, at.walls, at.has_layers) =
            (self.level as u8, self.walls(), self.layout.has_layers);
        (at.at_ladder, at.on_one_way) = (self.touching.ladder, self.touching.one_way);
        let moves = || controller.machine().moves(controller.abilities(self.hero));
        let committed = moves().any(|it| it.is_committed(&at));
        if committed || self.layout.reaction > 1 {
            choices.push(self.latest);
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
        if self.layout.reaction > 1 && !self.hero.held().contains(Buttons::JUMP) {
            at.offer_steering(Buttons::JUMP, &mut offer);
        }
        for button in self.layout.own_buttons - Buttons::LEFT - Buttons::RIGHT {
            SIDEWAYS.into_iter().for_each(|way| offer((way | button).into()));
        }
        if let Some(place) = choices.iter().position(|&choice| choice == self.latest) {
            choices[..=place].rotate_right(1);
        }
    }

    /// The directions in which a wall is near enough for a wall move.
    fn walls(&self) -> Buttons {
        let (controller, hero) = (&self.stage.controller, self.hero);
        let wall_moves = Abilities::WALL_JUMP | Abilities::WALL_GRAB | Abilities::WALL_CLIMB;
        if !controller.abilities(hero).intersects(wall_moves) && !self.layout.has_own_moves {
            return NONE;
        }
        let (body, tuning) = (controller.body(hero), controller.tuning_of(hero));
        let query = self.stage.world.query(hero.layer()).with_up(body.up);
        let reach = body.up.right() * (tuning.probe.wall_reach + body.size.x / 4.0);
        let sides = [(Buttons::RIGHT, reach), (Buttons::LEFT, -reach)].into_iter();
        sides.filter(|side| query.sweep(body, side.1).is_some()).map(|side| side.0).collect()
    }
}
