//! Sends keep-alives while the main thread is busy, as it is when a slow machine loads a match.

use super::Endpoint;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

const PERIOD: Duration = Duration::from_millis(250);
const MAX_BEATS: usize = 480;

/// It runs on a thread of its own until it is dropped, for two minutes at most.
#[must_use]
pub struct Heartbeat {
    _running: Sender<()>,
}

impl Heartbeat {
    pub(super) fn start(endpoint: &mut Endpoint) -> Option<Self> {
        let (socket, server) = (endpoint.socket.try_clone().ok()?, endpoint.server);
        // They are sealed now, so that the thread needs no access to the connection.
        let mut beats = Vec::new();
        (0..MAX_BEATS)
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
