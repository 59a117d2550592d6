//! Agents use whatever the tuning and the level offer.

use fastrand::Rng;
use surefoot::machine::{Context, Machine, Move, Situation, State, States, Transition};
use surefoot::{Abilities, Buttons, Character, Error, Input, Modifier, Role, Teleport, vec2};
use surefoot_routes::navigation::Agent;
use surefoot_trials::Landscape;

use crate::journey::Outcome;
use crate::*;

const YARD: &str = "
    ............................
    ..........................G.
    ....................==...###
    ............................
    ................./#####.....
    .@............../######.....
    ####^^###...###########^^^^^";

const CLIFF: &str = "
    ..............G.
    ..........######
    ..........######
    ..........######
    ..........######
    ..........######
    ..........######
    .@........######
    ################";

fn pit(tiles: usize) -> World {
    let (air, gap) = (".".repeat(tiles + 36), ".".repeat(tiles));
    let bank = "#".repeat(28);
    level(&format!("{air}\n{:.<26}@.{gap}.....G..\n{bank}{gap}########", "")).build()
}

#[test]
fn it_crosses_spikes_pits_slopes_and_one_ways_at_any_tick_rate() {
    for (preset, rate) in
        [("plain", 60), ("plain", 30), ("plain", 144), ("agile", 60), ("flatredball", 60)]
    {
        let controller = Controller::new(&Tuning::preset(preset).unwrap(), rate).unwrap();
        assert!(
            cross(&level(YARD).build(), &controller).len() < 8 * rate as usize,
            "{preset} {rate}"
        );
    }
}

#[test]
fn on_open_ground_it_just_runs() {
    let world = level(&format!("@{:.<38}G\n{:#<40}", "", "")).build();
    let states = cross(&world, &controller("plain"));
    assert!(states.iter().all(|&state| state == "run" || state == "idle"), "{states:?}");
    assert!(states.len() < 39 * 8 + 16, "{}", states.len());
}

#[test]
fn it_drops_through_a_one_way() {
    cross(&level("#.@.#\n#===#\n#...#\n#...#\n#...#\n#..G#\n#####").build(), &controller("plain"));
}

#[test]
fn a_cliff_takes_wall_moves_a_ladder_or_a_spring() {
    let (bare, plain) = (level(CLIFF).build(), controller("plain"));
    assert!(!is_reachable(&mut Navigation::new(&bare, &plain), &bare));
    assert!(
        cross(&bare, &controller("agile"))
            .iter()
            .any(|it| it.starts_with("wall") || it.starts_with("ledge"))
    );

    let ladder = level(&CLIFF.replace(".######", "H######")).build();
    assert!(cross(&ladder, &controller("flatredball")).contains(&"ladder"));
    let spring = level(&CLIFF.replace("@........", "@......S.")).build();
    assert!(cross(&spring, &plain).contains(&"rise"));
}

#[test]
fn a_ledge_or_a_chimney_needs_its_own_move() {
    let ledge = "......G.\n".to_owned() + &"....####\n".repeat(3) + "@...####\n########";
    let chimney = "#....G\n".to_owned() + &"#..###\n".repeat(9) + "#@.###\n######";
    for (art, ability, state) in
        [(ledge, Abilities::LEDGE_HANG, "ledge"), (chimney, Abilities::WALL_JUMP, "wall_jump")]
    {
        let (world, mut tuning) = (level(&art).build(), Tuning::plain());
        assert!(!is_reachable(&mut Navigation::new(&world, &controller("plain")), &world));
        tuning.abilities |= ability;
        let states = cross(&world, &Controller::new(&tuning, 60).unwrap());
        assert!(states.iter().any(|it| it.starts_with(state)), "{states:?}");
    }
}

#[test]
fn a_links_script_plays_its_arc() {
    let (mut world, plain) = (level(YARD).build(), controller("plain"));
    let mut navigation = Navigation::new(&world, &plain);
    navigation.update(&world);
    assert!(navigation.links().count() > 10);
    for link in navigation.links() {
        let mut walker = plain.spawn(&world, link.arc()[0]).unwrap();
        let (script, end) = (link.script(), *link.arc().last().unwrap());
        let held_on = [script.inputs().last().unwrap(); 24];
        let misses =
            [Input::NONE; 8].into_iter().chain(script.inputs()).chain(held_on).map(|input| {
                plain.tick(&mut world, &mut walker, input);
                walker.position().distance(end)
            });
        let miss = misses.fold(f64::MAX, f64::min);
        assert!(miss < 0.1, "{miss} px by {script}");
    }
}

#[test]
fn it_swims_under_a_wall() {
    let pool = "
        .......##.......
        .......##.......
        .@.....##.....G.
        ###~~~~##~~~~###
        ###~~~~##~~~~###
        ###~~~~##~~~~###
        ###~~~~##~~~~###
        ###~~~~##~~~~###
        ###~~~~~~~~~~###
        ###~~~~~~~~~~###
        ################";
    let mut tuning = Tuning::plain();
    tuning.abilities |= Abilities::SWIM;
    let wall = Object::solid(block(112.0, 176.0, 144.0, 400.0));
    assert!(cross(&with(pool, [wall]), &Controller::new(&tuning, 60).unwrap()).contains(&"swim"));
}

#[test]
fn it_takes_a_teleporter_and_otherwise_keeps_out_of_it() {
    let pipe = Object::new(Role::Zone, block(64.0, 16.0, 80.0, 32.0));
    let world = with(
        CLIFF,
        [pipe.with_mechanism(|it| it.teleport = Some(Teleport::To(vec2(180.0, 128.0))))],
    );
    let plain = controller("plain");
    cross(&world, &plain);
    let (mut journey, mut navigation) =
        (Journey::new(&world, &plain), Navigation::new(&world, &plain));
    assert!(arrive(&mut journey, &mut navigation, vec2(120.0, 16.0)).len() < 70);
}

#[test]
fn it_backs_up_for_the_run_up_that_a_jump_needs() {
    let (world, speedster) = (pit(21), controller("speedster"));
    let (mut journey, mut navigation) =
        (Journey::new(&world, &speedster), Navigation::new(&world, &speedster));
    journey.agent.go_to(goal(&world));
    (0..45).for_each(|_| assert!(journey.tick(&mut navigation)));
    assert!(journey.walker.position().x < world.spawn_point().x - 16.0);
    arrive(&mut journey, &mut navigation, goal(&world));
}

#[test]
fn it_says_what_is_nearest_and_goes_there() {
    let (world, plain) = (pit(9), controller("plain"));
    let (mut journey, mut navigation) =
        (Journey::new(&world, &plain), Navigation::new(&world, &plain));
    journey.agent.go_to(goal(&world));
    (0..120).for_each(|_| assert!(journey.tick(&mut navigation)));
    let Status::Unreachable { nearest } = journey.agent.status() else {
        panic!("{:?}", journey.agent)
    };
    assert!(
        (448.0..454.0).contains(&nearest.x) && journey.walker.position().distance(nearest) < 1.0
    );
    assert_eq!(navigation.path(&world, world.spawn_point(), goal(&world)).unwrap().end, nearest);
}

#[test]
fn it_stands_wherever_gravity_points() {
    let room = "##########\n#........#\n#........#\n#........#\n#.@......#\n##########";
    let flip = Object::new(Role::Gravity(Vec2::Y), block(96.0, 0.0, 160.0, 96.0));
    let (world, plain) = (with(room, [flip]), controller("plain"));
    let mut journey = Journey::new(&world, &plain);
    arrive(&mut journey, &mut Navigation::new(&world, &plain), vec2(128.0, 80.0));
    assert_eq!(journey.walker.up(), -Vec2::Y);
}

#[test]
fn it_swaps_dimensions_to_pass_a_wall() {
    let wall = Object::solid(block(64.0, 16.0, 80.0, 48.0)).with_layers([0]);
    let world = with("##########\n#........#\n#@......G#\n##########", [wall]);
    let mut tuning = Tuning::plain();
    tuning.abilities |= Abilities::DIMENSION;
    cross(&world, &Controller::new(&tuning, 60).unwrap());
}

#[test]
fn it_hops_a_step_that_is_too_small_to_see() {
    let step = Object::solid(block(80.0, 16.0, 200.0, 16.5));
    let (world, plain) =
        (with("..........\n..........\n.@........\n##########", [step]), controller("plain"));
    let mut journey = Journey::new(&world, &plain);
    journey.walker.teleport((74.0, 16.0)).unwrap();
    arrive(&mut journey, &mut Navigation::new(&world, &plain), vec2(90.0, 16.5));
}

/// Lifts the character for as long as its button is held.
#[derive(Clone, Copy)]
struct Jetpack;

impl State for Jetpack {
    fn name(&self) -> &'static str {
        "jetpack"
    }

    fn execute(&self, cx: &mut Context) {
        cx.leave_ground();
        cx.steer(1.0);
        cx.set_velocity((cx.velocity().x, 120.0));
        if !cx.held(Buttons::ACTION1) {
            cx.finish();
        }
    }
}

impl Move for Jetpack {
    fn name(&self) -> &'static str {
        "jetpack"
    }

    fn install(&mut self, machine: &mut Machine) -> Result<(), Error> {
        let flying = machine.add_state(*self)?;
        let fires = |cx: &Context| cx.pressed(Buttons::ACTION1);
        machine.add_transition(Transition::new(
            States::GROUND | States::AIR,
            flying,
            "fired",
            fires,
        ));
        Ok(())
    }

    fn offer_inputs(&self, at: &Situation, offer: &mut dyn FnMut(Input)) {
        at.offer_steering(Buttons::ACTION1, offer);
    }
}

#[test]
fn a_games_own_move_counts_with_no_second_model() {
    let mut machine = Machine::new();
    machine.add_move(Jetpack).unwrap();
    let controller = Controller::with_machine(&Tuning::plain(), 60, machine).unwrap();
    assert!(cross(&level(CLIFF).build(), &controller).contains(&"jetpack"));
}

#[test]
fn a_shove_in_any_tick_of_a_jump_is_made_good() {
    let (world, plain) =
        (level("...........\n.@.......G.\n####^^#####").build(), controller("plain"));
    let mut navigation = Navigation::new(&world, &plain);
    let mut journey = Journey::new(&world, &plain);
    journey.agent.go_to(goal(&world));
    let mut in_the_air = 0;
    while journey.agent.status() != Status::Arrived {
        assert!(journey.tick(&mut navigation));
        if !journey.walker.is_grounded() {
            let mut shoved = journey.clone();
            shoved.walker.add_impulse((-150.0, 250.0)).unwrap();
            arrive(&mut shoved, &mut navigation, goal(&world));
            in_the_air += 1;
        }
    }
    assert!(in_the_air > 20);
}

#[test]
fn a_spell_just_before_a_jump_does_not_send_it_into_the_spikes() {
    let (world, plain) =
        (level("............\n.@........G.\n####^^^#####").build(), controller("plain"));
    let mut navigation = Navigation::new(&world, &plain);
    let mut journey = Journey::new(&world, &plain);
    journey.agent.go_to(goal(&world));
    let spells: [fn(&mut Character); 4] = [
        |it| it.modify(Modifier::Speed, 0.3, 1.0).unwrap(),
        |it| it.modify(Modifier::JumpHeight, 0.1, 1.0).unwrap(),
        |it| it.modify(Modifier::Gravity, 4.0, 1.0).unwrap(),
        |it| it.lose(Abilities::JUMP),
    ];
    while journey.walker.is_grounded() {
        for spell in spells {
            let mut bewitched = journey.clone();
            spell(&mut bewitched.walker);
            (0..50).for_each(|_| assert!(bewitched.tick(&mut navigation)));
            bewitched.walker.unlock(Abilities::JUMP);
            arrive(&mut bewitched, &mut navigation, goal(&world));
        }
        assert!(journey.tick(&mut navigation));
    }
}

#[test]
fn told_to_stop_in_the_air_it_lands_first() {
    let (world, plain) = (pit(3), controller("plain"));
    let (mut journey, mut navigation) =
        (Journey::new(&world, &plain), Navigation::new(&world, &plain));
    journey.agent.go_to(goal(&world));
    while journey.walker.position().x < 470.0 {
        assert!(journey.tick(&mut navigation));
    }
    journey.agent.stop();
    (0..90).for_each(|_| assert!(journey.tick(&mut navigation)));
    assert_eq!((journey.agent.status(), journey.walker.velocity()), (Status::Idle, Vec2::ZERO));
    assert!((490.0..540.0).contains(&journey.walker.position().x));
}

#[test]
fn a_solid_character_finds_its_way_too() {
    let (mut world, plain) = (level(YARD).build(), controller("plain"));
    let mut ox = plain.spawn(&world, world.spawn_point()).unwrap();
    plain.make_solid(&mut world, &mut ox, Object::solid).unwrap();
    let (mut navigation, mut agent) = (Navigation::new(&world, &plain), Agent::to(goal(&world)));
    for _ in 0..400 {
        plain.advance(&mut world);
        let input = agent.input(&mut navigation, &world, &ox);
        plain.step_solid(&mut world, &mut ox, input);
    }
    assert!(agent.status() == Status::Arrived && ox.position().distance(goal(&world)) < 4.0);
}

#[test]
fn it_finds_the_one_tick_on_which_letting_go_saves_it() {
    let (world, plain) =
        (level(".........\n..@.....G\n.....^^..\n#########").build(), controller("plain"));
    let mut journey = Journey::new(&world, &plain);
    journey.walker.teleport((58.0, 16.0)).unwrap();
    journey.walker.add_impulse((165.0, 120.0)).unwrap();
    arrive(&mut journey, &mut Navigation::new(&world, &plain), vec2(136.0, 16.0));
}

#[test]
fn with_no_order_it_still_steers_clear_of_spikes() {
    let (world, plain) = (level(".....@.....\n\n\n\n####^^^####").build(), controller("plain"));
    let mut journey = Journey::new(&level("@\n#").build(), &plain);
    (journey.walker, journey.world) =
        (plain.spawn(&world, world.spawn_point()).unwrap(), world.clone());
    let mut navigation = Navigation::new(&world, &plain);
    (0..120).for_each(|_| assert!(journey.tick(&mut navigation)));
    assert_eq!((journey.agent.status(), journey.walker.velocity()), (Status::Idle, Vec2::ZERO));
}

#[test]
fn a_follower_keeps_its_distance() {
    let (world, plain) = (pit(3), controller("plain"));
    let (mut journey, mut navigation) =
        (Journey::new(&world, &plain), Navigation::new(&world, &plain));
    for _ in 0..200 {
        journey.agent.follow(goal(&world) + Vec2::Y * 30.0, 40.0);
        assert!(journey.tick(&mut navigation));
    }
    let gap = goal(&world).x - journey.walker.position().x;
    assert!(journey.agent.status() == Status::Arrived && (24.0..=40.0).contains(&gap), "{gap}");
}

#[test]
fn a_point_that_is_no_number_is_no_order() {
    let (world, plain) = (pit(3), controller("plain"));
    assert_eq!(Agent::to((f64::NAN, 0.0)), Agent::default());
    let mut navigation = Navigation::new(&world, &plain);
    assert!(navigation.path(&world, (f64::INFINITY, 0.0), (0.0, 0.0)).is_none());
    assert!(!navigation.path(&world, world.spawn_point(), (f64::NAN, 0.0)).unwrap().arrives);
    assert!(Navigation::new(&World::default(), &plain).advance(&World::default(), 100));
}

#[test]
fn agents_arrive_in_generated_levels_also_when_shoved() {
    let mut trips = 0;
    for (preset, seed) in [("plain", 0), ("plain", 1), ("plain", 2), ("plain", 3), ("agile", 4)] {
        let world = Landscape::new(seed, 28, 14).with_machinery(seed).world().unwrap();
        let controller = controller(preset);
        let (start, mut navigation) =
            (Journey::new(&world, &controller), Navigation::new(&world, &controller));
        let (places, mut dice) = (start.reachable(&mut navigation), Rng::with_seed(seed));
        trips += places.len();
        for place in &places {
            assert_eq!(
                start.clone().go(&mut navigation, place, None),
                Outcome::Arrived,
                "{seed} {place:?}"
            );
            let shoved = start.clone().go(&mut navigation, place, Some(dice.fork()));
            assert!(matches!(shoved, Outcome::Arrived | Outcome::CutOff), "{seed} {place:?}");
        }
    }
    assert!(trips > 30, "{trips}");
}

#[test]
fn a_speedster_neither_stands_up_into_spikes_nor_lines_up_on_a_slope_for_ever() {
    let speedster = controller("speedster");
    let (spiky, hilly) = (Landscape::new(15, 36, 16).with_machinery(15), Landscape::new(6, 36, 16));
    for (level, to) in [(spiky, vec2(419.9, 80.0)), (hilly, vec2(542.6, 80.0))] {
        let world = level.world().unwrap();
        let mut navigation = Navigation::new(&world, &speedster);
        arrive(&mut Journey::new(&world, &speedster), &mut navigation, to);
    }
}
