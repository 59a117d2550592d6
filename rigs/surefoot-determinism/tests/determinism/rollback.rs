//! Rollback with the real ggrs.

use std::time::Duration;

use ggrs::{GgrsError, P2PSession, PlayerType, SessionBuilder, SessionState};
use surefoot::Input;
use surefoot_determinism::mashing;

use crate::duel::{Duel, Forgets, Rules};
use crate::network::{Network, Socket};

const TICKS: usize = 900;
const PREDICTION: usize = 8;

/// What both players hold at each tick.
fn random_inputs(seed: u64) -> Vec<[Input; 2]> {
    let [first, second] = [0, 1].map(|player| mashing(2 * seed + player, TICKS));
    first.into_iter().zip(second).map(Into::into).collect()
}

fn without_rollback(inputs: &[[Input; 2]]) -> Vec<u64> {
    let mut game = Duel::new(Forgets::Nothing);
    inputs.iter().for_each(|&held| game.tick(held));
    game.hashes
}

/// Each tick, ggrs rewinds seven, plays them again and compares the hashes.
fn sync_test(inputs: &[[Input; 2]], forgets: Forgets) -> Result<Duel, GgrsError> {
    let mut session =
        SessionBuilder::<Rules>::new().with_check_distance(7).start_synctest_session()?;
    let mut game = Duel::new(forgets);
    for held in inputs {
        session.add_local_input(0, held[0])?;
        session.add_local_input(1, held[1])?;
        game.handle(session.advance_frame()?);
    }
    Ok(game)
}

#[test]
fn the_sync_test_passes_on_random_input() {
    for seed in 0..4 {
        let inputs = random_inputs(seed);
        let game = sync_test(&inputs, Forgets::Nothing)
            .unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        assert!(game.undone_edits > 50, "seed {seed}: only {} edits undone", game.undone_edits);
        assert!(game.hashes == without_rollback(&inputs), "seed {seed}");
    }
}

#[test]
fn the_sync_test_catches_a_game_that_forgets_part_of_its_state() {
    for forgets in [Forgets::TheWorld, Forgets::APlayer, Forgets::ItsOwnState] {
        let error = sync_test(&random_inputs(0), forgets).err();
        assert!(
            matches!(error, Some(GgrsError::MismatchedChecksum { .. })),
            "{forgets:?}: {error:?}"
        );
    }
}

struct Peer {
    player: usize,
    session: P2PSession<Rules>,
    game: Duel,
}

impl Peer {
    fn new(player: usize, socket: Socket) -> Result<Self, GgrsError> {
        // ggrs reads the wall clock, and a busy machine must not look like a lost peer.
        let patience = Duration::from_secs(24 * 60 * 60);
        let session = SessionBuilder::new()
            .with_max_prediction_window(PREDICTION)
            .with_disconnect_timeout(patience)
            .with_disconnect_notify_delay(patience)
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(1 - player), 1 - player)?
            .start_p2p_session(socket)?;
        Ok(Self { player, session, game: Duel::new(Forgets::Nothing) })
    }

    /// Gives whether it got a tick further.
    fn update(&mut self, inputs: &[[Input; 2]]) -> bool {
        if self.session.current_state() != SessionState::Running {
            self.session.poll_remote_clients();
            return false;
        }
        let frame = self.session.current_frame();
        let input = inputs.get(frame as usize).map_or(Input::NONE, |held| held[self.player]);
        self.session.add_local_input(self.player, input).unwrap();
        self.game.handle(self.session.advance_frame().unwrap());
        self.session.current_frame() > frame
    }

    /// Whether the last tick of input is too far back to be a prediction.
    fn has_finished(&self) -> bool {
        self.game.hashes.len() > TICKS + 2 * PREDICTION
    }
}

#[test]
fn two_peers_on_a_bad_network_play_the_same_game_as_one_with_no_network() {
    for seed in 10..12 {
        let (inputs, (network, [first, second])) =
            (random_inputs(seed), Network::with_sockets(seed));
        let mut peers = [Peer::new(0, first).unwrap(), Peer::new(1, second).unwrap()];
        let mut waits = 0;
        while !peers.iter().all(Peer::has_finished) {
            if peers.each_mut().map(|peer| peer.update(&inputs)) == [false; 2] {
                // ggrs sends a lost packet again only after some real time.
                std::thread::sleep(Duration::from_millis(1));
                waits += 1;
                assert!(waits < 60_000, "seed {seed}: the peers have stalled");
            }
        }
        let (expected, network) = (without_rollback(&inputs), network.borrow());
        assert!(network.dropped > 50 && network.reordered > 50, "the network was too kind");
        for Peer { player, game, .. } in &peers {
            let differs =
                game.hashes.iter().zip(&expected).position(|(ours, theirs)| ours != theirs);
            assert_eq!(differs, None, "seed {seed}: the first tick that differs on peer {player}");
            assert!(game.loads > 20 && game.undone_edits > 0, "peer {player} hardly rolled back");
        }
    }
}
