//! One end of the duel: does to it what ggrs asks.

use ggrs::{
    Config, DesyncDetection, GgrsEvent, GgrsRequest, P2PSession, PlayerType, PredictRepeatLast,
    SessionBuilder, SessionState,
};
use surefoot::{Input, Snapshot};
use surefoot_examples::{Result, TICK_RATE};

use crate::rules::{Duel, Score};
use crate::socket::Socket;

struct Types;

impl Config for Types {
    type Input = Input;
    // An input holds only what is held, so repeating one never repeats a press.
    type InputPredictor = PredictRepeatLast;
    type State = Snapshot<Score>;
    type Address = u16;
}

pub struct Peer {
    pub duel: Duel,
    /// 0 or 1: who is played at this end.
    pub player: usize,
    pub rollbacks: u32,
    session: P2PSession<Types>,
    is_alone: bool,
}

impl Peer {
    pub fn new(duel: Duel, player: usize, socket: Socket, other_port: u16) -> Result<Self> {
        let session = SessionBuilder::new()
            .with_fps(TICK_RATE as usize)?
            .with_desync_detection_mode(DesyncDetection::On { interval: 10 })
            .with_disconnect_timeout(std::time::Duration::from_secs(20))
            .add_player(PlayerType::Local, player)?
            .add_player(PlayerType::Remote(other_port), 1 - player)?
            .start_p2p_session(socket)?;
        Ok(Self { duel, player, rollbacks: 0, session, is_alone: false })
    }

    /// Sends and receives. It fails if the two ends have come to different states.
    pub fn poll(&mut self) -> Result {
        self.session.poll_remote_clients();
        for event in self.session.events() {
            match event {
                GgrsEvent::DesyncDetected { frame, .. } => {
                    return Err(format!("the two games differ at tick {frame}").into());
                }
                GgrsEvent::Disconnected { .. } => self.is_alone = true,
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether the other's input is recent enough to guess from for one more tick.
    pub fn can_tick(&self) -> bool {
        let session = &self.session;
        let guessed = || session.current_frame() - session.confirmed_frame();
        session.current_state() == SessionState::Running
            && guessed() < session.max_prediction() as i32
    }

    pub fn is_ahead(&self) -> bool {
        self.session.frames_ahead() > 1
    }

    /// Plays one more tick, and first plays again any that were guessed wrong.
    pub fn tick(&mut self, input: Input) -> Result {
        self.session.add_local_input(self.player, input)?;
        for request in self.session.advance_frame()? {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(self.duel.save()), Some(self.duel.hash().into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    self.duel
                        .load(&cell.load().ok_or("ggrs asked for a tick that is not saved")?)?;
                    self.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    self.duel.tick([inputs[0].0, inputs[1].0])?
                }
            }
        }
        Ok(())
    }

    pub fn status(&self) -> String {
        if self.is_alone {
            "The other player has left.".into()
        } else if self.can_tick() {
            format!("tick: {}, rollbacks: {}", self.duel.world.tick(), self.rollbacks)
        } else {
            "Waiting for the other player.".into()
        }
    }
}
