//! Two peers with no windows, over real UDP on 127.0.0.1.

use std::time::{Duration, Instant};

use surefoot::{Buttons, Input, vec2};
use surefoot_examples::{Result, load_level, load_tuning};

use crate::peer::Peer;
use crate::rules::Duel;
use crate::socket::Socket;

fn new_duel() -> Result<Duel> {
    Duel::new(&load_level("arena.tmx")?, &load_tuning("goat.toml")?)
}

/// With no network, two players chase each other, each hopping to its own beat. Gives the end of
/// the game, and what both held in each tick.
fn chase() -> Result<(Duel, Vec<[Input; 2]>)> {
    let (mut duel, mut inputs) = (new_duel()?, Vec::new());
    for tick in 0..1000 {
        let mut held = [Buttons::empty(); 2];
        // Nothing is held at the end, so that a peer's last guesses are right.
        if tick < 900 {
            for (one, beat) in [47, 73].into_iter().enumerate() {
                let is_left = duel.players[one].position().x < duel.players[1 - one].position().x;
                held[one] = if is_left { Buttons::RIGHT } else { Buttons::LEFT };
                held[one].set(Buttons::JUMP, tick % beat < 20);
            }
        }
        duel.tick(held.map(Input::new))?;
        inputs.push(held.map(Input::new));
    }
    Ok((duel, inputs))
}

/// Each peer in turn runs as far ahead as it may, so it guesses wrong and rolls back.
fn play([first, second]: [Duel; 2], inputs: &[[Input; 2]]) -> Result<[Peer; 2]> {
    let (host, guest) = (Socket::open()?, Socket::open()?);
    let (host_port, guest_port) = (host.port()?, guest.port()?);
    let mut peers =
        [Peer::new(first, 0, host, guest_port)?, Peer::new(second, 1, guest, host_port)?];
    let next = |peer: &Peer| Some(inputs.get(peer.duel.world.tick() as usize)?[peer.player]);
    let deadline = Instant::now() + Duration::from_secs(600);
    while peers.iter().any(|peer| next(peer).is_some()) {
        assert!(Instant::now() < deadline, "the peers have stalled");
        for peer in &mut peers {
            peer.poll()?;
            while peer.can_tick()
                && let Some(input) = next(peer)
            {
                peer.tick(input)?;
            }
        }
    }
    Ok(peers)
}

#[test]
fn whoever_lands_on_the_other_scores() -> Result {
    for (above, scores) in [(0, [1, 0]), (1, [0, 1])] {
        let mut duel = new_duel()?;
        let over_the_other = duel.players[1 - above].position() + vec2(0.0, 30.0);
        duel.players[above].teleport(over_the_other)?;
        (0..60).try_for_each(|_| duel.tick([Input::NONE; 2]))?;
        assert_eq!(duel.players.map(|player| player.data), scores);
    }
    Ok(())
}

#[test]
fn both_peers_end_with_the_hash_of_a_game_with_no_network() -> Result {
    let (alone, inputs) = chase()?;
    assert!(alone.players.iter().any(|player| player.data > 0), "nobody scored");

    for peer in play([new_duel()?, new_duel()?], &inputs)? {
        assert!(peer.rollbacks > 10, "only {} rollbacks", peer.rollbacks);
        assert_eq!(peer.duel.hash(), alone.hash(), "peer {}", peer.player);
    }
    Ok(())
}

#[test]
fn a_peer_with_another_score_is_found_out() -> Result {
    let mut cheat = new_duel()?;
    cheat.players[1].data = 5;
    let error = play([new_duel()?, cheat], &chase()?.1).err().ok_or("the desync went unnoticed")?;
    assert!(error.to_string().starts_with("the two games differ at tick"), "{error}");
    Ok(())
}
