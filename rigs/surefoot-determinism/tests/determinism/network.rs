//! A bad network between two peers, in memory. Its time is counted in polls, not read from a clock.

use std::cell::RefCell;
use std::rc::Rc;

use fastrand::Rng;
use ggrs::{Message, NonBlockingSocket};

struct Packet {
    number: u64,
    polls_left: u8,
    message: Message,
}

pub struct Network {
    dice: Rng,
    /// By the peer that they are for.
    under_way: [Vec<Packet>; 2],
    newest_delivered: [u64; 2],
    sent: u64,
    pub dropped: u64,
    pub reordered: u64,
}

pub struct Socket {
    peer: usize,
    network: Rc<RefCell<Network>>,
}

impl Network {
    pub fn with_sockets(seed: u64) -> (Rc<RefCell<Self>>, [Socket; 2]) {
        let network = Rc::new(RefCell::new(Self {
            dice: Rng::with_seed(seed),
            under_way: Default::default(),
            newest_delivered: [0; 2],
            sent: 0,
            dropped: 0,
            reordered: 0,
        }));
        let sockets = [0, 1].map(|peer| Socket { peer, network: network.clone() });
        (network, sockets)
    }
}

impl NonBlockingSocket<usize> for Socket {
    fn send_to(&mut self, message: &Message, &peer: &usize) {
        let network = &mut *self.network.borrow_mut();
        network.sent += 1;
        if network.dice.u8(..100) < 15 {
            network.dropped += 1;
            return;
        }
        let (number, polls_left) = (network.sent, network.dice.u8(2..=7));
        network.under_way[peer].push(Packet { number, polls_left, message: message.clone() });
    }

    fn receive_all_messages(&mut self) -> Vec<(usize, Message)> {
        let network = &mut *self.network.borrow_mut();
        let newest = &mut network.newest_delivered[self.peer];
        let arrived = network.under_way[self.peer].extract_if(.., |packet| {
            packet.polls_left -= 1;
            packet.polls_left == 0
        });
        arrived
            .map(|packet| {
                network.reordered += u64::from(packet.number < *newest);
                *newest = packet.number.max(*newest);
                (1 - self.peer, packet.message)
            })
            .collect()
    }
}
