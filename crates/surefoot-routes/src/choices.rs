//! The inputs worth trying in a state: only buttons whose moves are on and can act there.

use surefoot::machine::States;
use surefoot::{Abilities, Buttons, Character, Input, Report, Role, StateId, Vec2, World};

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
pub(crate) struct Situation<'a, X: 'static> {
    pub stage: &'a Stage<X>,
    pub layout: &'a Layout,
    pub hero: &'a Character<X>,
    pub latest: Choice,
    pub touching: Touching,
    pub level: usize,
}

impl<X: Copy> Situation<'_, X> {
    /// The latest input comes first, so that of two equal routes the calmer is kept.
    pub fn list(&self, choices: &mut Vec<Choice>) {
        choices.clear();
        let state = self.hero.state();
        let committed = matches!(state, StateId::DASH | StateId::LEDGE_CLIMB)
            && (self.level < 2 || self.is_winding_up());
        if committed || self.layout.reaction > 1 {
            choices.push(self.latest);
        }
        let mut offer = |choice: Choice| {
            if !choices.contains(&choice) {
                choices.push(choice);
            }
        };
        let walls = self.walls();
        if !committed {
            self.steering(NONE, &mut offer);
            self.vertical_moves(&mut offer);
            self.wall_moves(walls, &mut offer);
            self.special_moves(&mut offer);
        }
        if self.jump_matters(walls != NONE) {
            self.steering(Buttons::JUMP, &mut offer);
        }
        for button in self.layout.own_buttons - Buttons::LEFT - Buttons::RIGHT {
            SIDEWAYS.into_iter().for_each(|way| offer((way | button).into()));
        }
        if let Some(place) = choices.iter().position(|&choice| choice == self.latest) {
            choices[..=place].rotate_right(1);
        }
    }

    fn can(&self, any_of: Abilities) -> bool {
        self.stage.controller.abilities(self.hero).intersects(any_of)
    }

    fn tuning(&self) -> &surefoot::Tuning {
        self.stage.controller.tuning_of(self.hero)
    }

    /// A dash takes its direction when its freeze ends.
    fn is_winding_up(&self) -> bool {
        self.hero.state_ticks() <= self.stage.ticks(self.tuning().dash.freeze_time)
    }

    fn steering(&self, with: Buttons, offer: &mut impl FnMut(Choice)) {
        let turned = self.tuning().controls.screen_relative;
        let upright = [Buttons::UP, Buttons::DOWN].into_iter().filter(|_| turned);
        for way in SIDEWAYS.into_iter().chain(upright) {
            let sprints = way != NONE && self.can(Abilities::SPRINT);
            if sprints {
                offer((way | with | Buttons::SPRINT).into());
            }
            if !sprints || self.level > 1 {
                offer((way | with).into());
            }
        }
    }

    /// The directions in which a wall is near enough for a wall move.
    fn walls(&self) -> Buttons {
        if !self.can(Abilities::WALL_JUMP | Abilities::WALL_GRAB | Abilities::WALL_CLIMB) {
            return NONE;
        }
        let (body, tuning) = (self.stage.controller.body(self.hero), self.tuning());
        let query = self.stage.world.query(self.hero.layer()).with_up(body.up);
        let reach = body.up.right() * (tuning.probe.wall_reach + body.size.x / 4.0);
        let sides = [(Buttons::RIGHT, reach), (Buttons::LEFT, -reach)].into_iter();
        sides.filter(|side| query.sweep(body, side.1).is_some()).map(|side| side.0).collect()
    }

    fn jump_matters(&self, near_wall: bool) -> bool {
        let (hero, memory, tuning) = (self.hero, self.hero.memory(), self.tuning());
        if hero.held().contains(Buttons::JUMP) {
            let shapes_the_jump = tuning.jump.variable_height || tuning.air.apex_gravity != 1.0;
            let rising = hero.own_velocity().dot(hero.up()) > -tuning.air.apex_speed;
            return shapes_the_jump && !hero.is_grounded() && (rising || self.level > 2);
        }
        let in_free_air = States::AIR.contains(hero.state()) || hero.state() == StateId::DASH;
        // A slow player has to press early and leave the rest to the buffer.
        self.layout.reaction > 1
            || hero.is_grounded()
            || !in_free_air
            || memory.coyote > 1
            || memory.air_jumps_used + 1 < tuning.jump.count
            || (self.can(Abilities::WALL_JUMP) && (near_wall || memory.wall_coyote > 1))
    }

    fn vertical_moves(&self, offer: &mut impl FnMut(Choice)) {
        let (state, grounded) = (self.hero.state(), self.hero.is_grounded());
        let climbs = (self.touching.ladder && self.can(Abilities::LADDER))
            || matches!(state, StateId::LADDER | StateId::LEDGE_HANG)
            || (self.hero.is_in_water() && self.can(Abilities::SWIM));
        let ducks = if grounded {
            self.can(Abilities::CROUCH | Abilities::ROLL)
        } else {
            self.level > 2 && self.tuning().air.fast_fall_speed > 0.0
        };
        for way in SIDEWAYS {
            if climbs {
                offer((way | Buttons::UP).into());
            }
            if climbs || ducks {
                offer((way | Buttons::DOWN).into());
            }
        }
        if grounded && (self.touching.one_way || self.can(Abilities::ROLL)) {
            offer((Buttons::DOWN | Buttons::JUMP).into());
        }
    }

    fn wall_moves(&self, walls: Buttons, offer: &mut impl FnMut(Choice)) {
        if !self.can(Abilities::WALL_GRAB | Abilities::WALL_CLIMB) {
            return;
        }
        for side in walls {
            let grab = side | Buttons::GRAB;
            offer((grab | Buttons::UP).into());
            if matches!(self.hero.state(), StateId::WALL_GRAB | StateId::WALL_CLIMB) {
                for more in [NONE, Buttons::DOWN, Buttons::JUMP] {
                    offer((grab | more).into());
                }
            }
        }
    }

    fn special_moves(&self, offer: &mut impl FnMut(Choice)) {
        let (hero, memory, tuning) = (self.hero, self.hero.memory(), self.tuning());
        let opens = !memory.glided || tuning.glide.reopen || hero.state() == StateId::GLIDE;
        if self.can(Abilities::GLIDE) && !hero.is_grounded() && opens {
            self.steering(Buttons::GLIDE, offer);
        }
        let swaps = self.can(Abilities::DIMENSION) && self.layout.has_layers;
        if swaps && !hero.held().contains(Buttons::DIMENSION) {
            // Swapping must not cut a jump short, nor stand a crawler up.
            let kept = hero.held() & (Buttons::JUMP | Buttons::DOWN | Buttons::GLIDE);
            self.steering(Buttons::DIMENSION | kept, offer);
        }
        let charged = memory.dashes_used < tuning.dash.charges && memory.dash_cooldown <= 1;
        if self.can(Abilities::DASH) && charged && !hero.held().contains(Buttons::DASH) {
            let downward = [Buttons::DOWN].into_iter().filter(|_| self.level > 0);
            for rise in [NONE, Buttons::UP].into_iter().chain(downward) {
                let ways = SIDEWAYS.into_iter().map(|way| way | rise).filter(|&way| way != NONE);
                ways.for_each(|way| offer((way | Buttons::DASH).into()));
            }
            if tuning.dash.aimed && self.level > 0 {
                (1..=8).for_each(|aim| offer(Choice { buttons: Buttons::DASH, aim }));
            }
        }
    }
}
