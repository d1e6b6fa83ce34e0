//! The server's sockets. Each client is answered from the address at which it asked.

use crate::socket::Socket;
use std::collections::HashMap;
use std::io;
use std::net::SocketAddr;

pub struct ServerSockets {
    /// The one that was bound, and then its aliases.
    all: Vec<Socket>,
    /// The index of each connected client's.
    routes: HashMap<SocketAddr, usize>,
}

impl ServerSockets {
    pub fn new(socket: Socket) -> Self {
        let mut all = socket.bind_aliases();
        all.insert(0, socket);
        Self { all, routes: HashMap::new() }
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.all[0].address()
    }

    /// `take` is given the socket to reply on, and tells whether the datagram opened a connection.
    /// Gives the number of reads.
    pub fn receive(&mut self, mut take: impl FnMut(&Socket, SocketAddr, &[u8]) -> bool) -> usize {
        let mut reads = 0;
        for (index, socket) in self.all.iter().enumerate() {
            reads += socket.receive(|from, datagram| {
                if take(socket, from, datagram) {
                    self.routes.insert(from, index);
                }
            });
        }
        reads
    }

    pub fn send(&self, client: SocketAddr, datagram: &[u8]) {
        self.all[self.routes.get(&client).copied().unwrap_or(0)].send(client, datagram);
    }

    pub fn retain_clients(&mut self, is_connected: impl Fn(SocketAddr) -> bool) {
        self.routes.retain(|&client, _| is_connected(client));
    }
}
