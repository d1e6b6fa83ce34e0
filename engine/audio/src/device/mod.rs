//! Plays a mixer on whatever device there is from one moment to the next.

mod watchdog;

use super::block::BLOCK;
use super::mixer::Mixer;
use anyhow::Result;
use platform::{Speaker, StreamFault};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};
use watchdog::{Activity, CHECK_INTERVAL, StreamState, Watchdog};

/// The device is asked to take at least 11.6 ms at a time. It holds two such periods.
const PERIODS_A_SECOND: u32 = 86;
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceChange {
    /// There was none to begin with, or it went away.
    Missing,
    Back,
}

/// Keeps a mixer playing until this is dropped.
pub struct Device {
    /// Nothing is sent: dropping it stops the supervising thread.
    stop: Option<Sender<()>>,
    changes: Receiver<DeviceChange>,
}

/// What outlives any one stream.
struct Shared {
    /// Only ever wanted by one thread: a stream's while there is one, and else the supervisor's.
    mixer: Mutex<Mixer>,
    rate: u32,
    /// These three are set by the stream, and cleared by each check on it.
    pulled: AtomicBool,
    underruns: AtomicU32,
    errors: AtomicU32,
}

impl Shared {
    fn take_activity(&self) -> Activity {
        Activity {
            pulled: self.pulled.swap(false, Relaxed),
            underruns: self.underruns.swap(0, Relaxed),
            errors: self.errors.swap(0, Relaxed),
        }
    }
}

impl Device {
    /// Returns at once: the device is looked for on a thread of its own.
    pub fn open(mixer: Mixer) -> io::Result<Self> {
        let (rate, (pulled, underruns, errors)) = (mixer.rate(), Default::default());
        let shared = Arc::new(Shared { mixer: mixer.into(), rate, pulled, underruns, errors });
        let ((stop, stopped), (report, changes)) = (mpsc::channel(), mpsc::channel());
        thread::Builder::new()
            .name("sound".into())
            .spawn(move || supervise(&shared, &stopped, &report))?;
        Ok(Self { stop: Some(stop), changes })
    }

    pub fn change(&self) -> Option<DeviceChange> {
        self.changes.try_recv().ok()
    }
}

impl Drop for Device {
    /// Waits for the device to be let go, but not for a driver that hangs.
    fn drop(&mut self) {
        self.stop = None;
        while self.changes.recv_timeout(CHECK_INTERVAL).is_ok() {}
    }
}

/// Opens the device, watches it, and opens it again when it starves or has gone.
fn supervise(shared: &Arc<Shared>, stopped: &Receiver<()>, report: &Sender<DeviceChange>) {
    let goes_on_after = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    let (mut watchdog, mut last) = (Watchdog::default(), DeviceChange::Back);
    let mut note = |change| {
        if std::mem::replace(&mut last, change) != change {
            // Whoever has stopped listening is about to stop this thread.
            let _ = report.send(change);
        }
    };
    loop {
        let mut state = StreamState::Dead;
        if let Ok(_speaker) = open_speaker(shared, period(shared.rate) << watchdog.doublings) {
            state = StreamState::Silent;
            while matches!(state, StreamState::Silent | StreamState::Playing) {
                if !goes_on_after(CHECK_INTERVAL) {
                    return;
                }
                state = watchdog.check(shared.take_activity());
                if state == StreamState::Playing {
                    note(DeviceChange::Back);
                }
            }
        }
        if state == StreamState::Dead {
            note(DeviceChange::Missing);
            if !goes_on_after(RETRY_INTERVAL) {
                return;
            }
            if let Ok(mut mixer) = shared.mixer.lock() {
                mixer.catch_up();
            }
        }
    }
}

/// The shortest period that the device is asked for, in frames.
pub fn period(rate: u32) -> u32 {
    (rate / PERIODS_A_SECOND).next_multiple_of(BLOCK as u32)
}

fn open_speaker(shared: &Arc<Shared>, period: u32) -> Result<Speaker> {
    let (source, counts) = (shared.clone(), shared.clone());
    let blocks = std::iter::from_fn(move || {
        let mut block = [[0.0; 2]; BLOCK];
        source.mixer.try_lock().ok()?.mix(&mut block);
        source.pulled.store(true, Relaxed);
        Some(bytemuck::cast::<_, [f32; 2 * BLOCK]>(block))
    });
    // What the last stream did as it closed does not count against this one.
    shared.take_activity();
    Speaker::open(shared.rate, period, blocks.flatten(), move |fault| {
        match fault {
            StreamFault::Underrun => counts.underruns.fetch_add(1, Relaxed),
            StreamFault::Error => counts.errors.fetch_add(1, Relaxed),
        };
    })
}
