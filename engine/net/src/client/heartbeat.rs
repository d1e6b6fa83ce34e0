//! Keeps a client's seat while its program is too busy to speak, as a slow machine is when it loads.

use super::Endpoint;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

const PERIOD: Duration = Duration::from_millis(250);
const MOST_BEATS: usize = 480;

/// It beats on a thread of its own until it is dropped, for two minutes at most.
#[must_use]
pub struct Heartbeat {
    _running: Sender<()>,
}

impl Heartbeat {
    pub(super) fn start(endpoint: &mut Endpoint) -> Option<Self> {
        let (socket, server) = (endpoint.socket.try_clone().ok()?, endpoint.server);
        // They are sealed now, so that the thread needs no share in the connection. They say nothing.
        let mut beats = Vec::new();
        (0..MOST_BEATS)
            .for_each(|_| endpoint.connection.send(&[0], &mut |beat| beats.push(beat.to_vec())));
        let (running, stopped) = mpsc::channel();
        let beat = move || {
            for beat in beats {
                socket.send(server, &beat);
                if stopped.recv_timeout(PERIOD) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
            }
        };
        thread::Builder::new().name("heartbeat".into()).spawn(beat).ok()?;
        Some(Self { _running: running })
    }
}
