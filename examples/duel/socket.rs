//! UDP within one machine, so an address is only a port. To play across a network, use
//! `ggrs::UdpNonBlockingSocket`, which listens on every interface.

use std::io;
use std::net::{Ipv4Addr, UdpSocket};

use ggrs::{Message, NonBlockingSocket};

const LARGEST_PACKET: usize = 4096;

pub struct Socket(UdpSocket);

impl Socket {
    /// Takes any free port of 127.0.0.1.
    pub fn open() -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_nonblocking(true)?;
        Ok(Self(socket))
    }

    pub fn port(&self) -> io::Result<u16> {
        Ok(self.0.local_addr()?.port())
    }

    /// The port that the next packet is from, if one has come.
    pub fn caller(&self) -> Option<u16> {
        self.0.peek_from(&mut [0; LARGEST_PACKET]).ok().map(|(_, from)| from.port())
    }
}

impl NonBlockingSocket<u16> for Socket {
    fn send_to(&mut self, message: &Message, &port: &u16) {
        // A packet that is not sent is one more lost packet, and ggrs sends those again.
        if let Ok(packet) = postcard::to_stdvec(message) {
            self.0.send_to(&packet, (Ipv4Addr::LOCALHOST, port)).ok();
        }
    }

    fn receive_all_messages(&mut self) -> Vec<(u16, Message)> {
        let (mut packet, mut messages) = ([0; LARGEST_PACKET], Vec::new());
        while let Ok((length, from)) = self.0.recv_from(&mut packet) {
            messages.extend(postcard::from_bytes(&packet[..length]).map(|it| (from.port(), it)));
        }
        messages
    }
}
