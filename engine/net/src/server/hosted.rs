//! A server on a thread of the game.

use super::{AdminCommand, Ban, Server, ServerConfig, ServerSession};
use crate::limits::PORTS;
use crate::socket::Socket;
use std::io;
use std::net::Ipv6Addr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

/// It stops when this is dropped.
pub struct HostedServer {
    pub port: u16,
    commands: Sender<AdminCommand>,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

struct Shared {
    stop: AtomicBool,
    /// As of the last command.
    bans: Mutex<Vec<Ban>>,
}

impl HostedServer {
    pub fn start(config: ServerConfig) -> io::Result<Self> {
        let bind = |port| Socket::bind((Ipv6Addr::UNSPECIFIED, port).into());
        let socket = PORTS.map(bind).find(Result::is_ok).unwrap_or_else(|| bind(*PORTS.start()))?;
        let (port, bans) = (socket.address()?.port(), config.bans.entries().to_vec());
        let shared = Arc::new(Shared { stop: AtomicBool::new(false), bans: Mutex::new(bans) });
        let ((commands, received), theirs) = (mpsc::channel(), Arc::clone(&shared));
        let serve = move || {
            Server::new(socket, config).run(&theirs.stop, |session| {
                received.try_iter().for_each(|command| theirs.execute(session, command));
                session.take_log().for_each(drop);
            });
        };
        let thread = thread::Builder::new().name("server".into()).spawn(serve)?;
        Ok(Self { port, commands, shared, thread: Some(thread) })
    }

    /// If it fails, the host is told in the chat.
    pub fn execute(&self, command: AdminCommand) {
        // A server that panicked has said so already.
        let _ = self.commands.send(command);
    }

    pub fn bans(&self) -> Vec<Ban> {
        self.shared.bans.lock().map(|bans| bans.clone()).unwrap_or_default()
    }
}

impl Shared {
    fn execute(&self, session: &mut ServerSession, command: AdminCommand) {
        if let Err(error) = session.execute(command) {
            session.tell_host(&error);
        }
        if let Ok(mut bans) = self.bans.lock() {
            *bans = session.config.bans.entries().to_vec();
        }
    }
}

impl Drop for HostedServer {
    fn drop(&mut self) {
        self.shared.stop.store(true, Ordering::Relaxed);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}
