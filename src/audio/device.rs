//! Plays a mixer through rodio, on whatever device there is from one moment to the next.

use super::{BLOCK, Mixer};
use rodio::cpal::BufferSize;
use rodio::{ChannelCount, DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, SampleRate};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

const STEREO: ChannelCount = ChannelCount::new(2).unwrap();
/// The device is asked to take at least 11.6 ms at a time. It holds two such periods.
const PERIODS_A_SECOND: u32 = 86;
/// Healthy devices give errors too, but take this much sound in a row without one. A dead one still
/// lets its buffer be filled between two errors, so this is longer than any buffer.
const HEALTHY_STREAK_MS: u32 = 100;
/// A device that has not played for this long is gone.
const PATIENCE: Duration = Duration::from_millis(500);
/// One that has just been opened gets that several times over, since a wireless one wakes slowly.
const CHECKS_WHILE_WAKING: u32 = 5;
const BETWEEN_TRIES: Duration = Duration::from_secs(2);
/// The stream of a device that has gone reports its error again at once, and would take a core.
const REST_AFTER_ERROR: Duration = Duration::from_millis(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceChange {
    /// There was none to begin with, or it went away.
    Missing,
    Back,
}

/// Keeps a mixer playing until this is dropped.
pub struct Device {
    /// Nothing is sent: dropping it stops the keeper.
    stop: Option<Sender<()>>,
    changes: Receiver<DeviceChange>,
}

/// What outlives any one stream.
struct Shared {
    /// Only ever wanted by one thread: a stream's while there is one, and else the keeper's.
    mixer: Mutex<Mixer>,
    /// Blocks pulled since the last error.
    streak: AtomicU32,
    /// Set by the stream, and cleared by each check on it.
    playing: AtomicBool,
    rate: SampleRate,
}

impl Device {
    /// Returns at once: the device is looked for on a thread of its own.
    pub fn open(mixer: Mixer) -> io::Result<Self> {
        let rate = SampleRate::new(mixer.rate()).expect("a mixer has a rate");
        let (streak, playing) = Default::default();
        let shared = Arc::new(Shared { mixer: mixer.into(), streak, playing, rate });
        let ((stop, stopped), (report, changes)) = (mpsc::channel(), mpsc::channel());
        thread::Builder::new()
            .name("sound".into())
            .spawn(move || keep(&shared, &stopped, &report))?;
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
        while self.changes.recv_timeout(PATIENCE).is_ok() {}
    }
}

/// Opens the device, watches it, and opens it again when it has gone.
fn keep(shared: &Arc<Shared>, stopped: &Receiver<()>, report: &Sender<DeviceChange>) {
    let goes_on_after = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    let mut last = DeviceChange::Back;
    let mut note = |change| {
        if std::mem::replace(&mut last, change) != change {
            // Whoever has stopped listening is about to stop this thread.
            let _ = report.send(change);
        }
    };
    loop {
        hush_the_driver();
        let mut has_played = false;
        if let Ok(_stream) = open_stream(shared) {
            for _ in 0..CHECKS_WHILE_WAKING {
                while goes_on_after(PATIENCE) && shared.playing.swap(false, Relaxed) {
                    note(DeviceChange::Back);
                    has_played = true;
                }
                if has_played {
                    break;
                }
            }
        }
        // A stream also ends when the machine sleeps. That is no news if the next one plays.
        if !has_played && goes_on_after(Duration::ZERO) {
            note(DeviceChange::Missing);
        }
        if !goes_on_after(if has_played { Duration::ZERO } else { BETWEEN_TRIES }) {
            return;
        }
    }
}

/// In frames.
pub(super) fn period(rate: u32) -> u32 {
    (rate / PERIODS_A_SECOND).next_multiple_of(BLOCK as u32)
}

fn open_stream(shared: &Arc<Shared>) -> Result<MixerDeviceSink, DeviceSinkError> {
    let period = period(shared.rate.get());
    let builder = || {
        let shared = shared.clone();
        let on_error = move |_| {
            shared.streak.store(0, Relaxed);
            hush_the_driver();
            thread::sleep(REST_AFTER_ERROR);
        };
        DeviceSinkBuilder::from_default_device()
            .map(|builder| builder.with_error_callback(on_error))
    };
    let brisk = || Ok(builder()?.with_buffer_size(BufferSize::Fixed(period)));
    // rodio converts for a device that insists on its own rate, or on its own buffer too.
    let mut stream = (brisk()?.with_sample_rate(shared.rate).with_channels(STEREO).open_stream())
        .or_else(|_| brisk()?.open_stream())
        .or_else(|_| builder()?.open_stream())?;
    stream.log_on_drop(false);
    if let Ok(mut mixer) = shared.mixer.lock() {
        mixer.catch_up();
    }
    let block = [[0.0; 2]; BLOCK];
    stream.mixer().add(Feed { shared: shared.clone(), block, next: 2 * BLOCK, hushed: false });
    Ok(stream)
}

/// ALSA explains a missing device in eight lines on standard error. This sends what it says on
/// this thread to a new buffer instead.
fn hush_the_driver() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

/// The mixer, a sample at a time.
struct Feed {
    shared: Arc<Shared>,
    block: [[f32; 2]; BLOCK],
    next: usize,
    hushed: bool,
}

impl Feed {
    fn refill(&mut self) -> Option<()> {
        if !std::mem::replace(&mut self.hushed, true) {
            hush_the_driver();
        }
        self.shared.mixer.try_lock().ok()?.mix(&mut self.block);
        let healthy = self.shared.rate.get() * HEALTHY_STREAK_MS / 1000 / BLOCK as u32;
        if self.shared.streak.fetch_add(1, Relaxed) >= healthy {
            self.shared.playing.store(true, Relaxed);
        }
        self.next = 0;
        Some(())
    }
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next == 2 * BLOCK {
            self.refill()?;
        }
        self.next += 1;
        Some(self.block.as_flattened()[self.next - 1])
    }
}

impl rodio::Source for Feed {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        self.shared.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
