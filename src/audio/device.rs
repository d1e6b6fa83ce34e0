//! Plays a mixer through rodio, on whatever device there is from one moment to the next.

use super::{BLOCK, Mixer};
use rodio::cpal::BufferSize;
use rodio::{ChannelCount, DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, SampleRate};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

const STEREO: ChannelCount = ChannelCount::new(2).unwrap();
/// The device is asked to take 11.6 ms at a time. It holds two such periods.
const PERIODS_A_SECOND: u32 = 86;
/// A device that pulls nothing for this long is gone. Errors do not tell: healthy ones give them too.
const PATIENCE: Duration = Duration::from_millis(500);
/// A device that has just been opened may be slow to wake, as a wireless one is.
const PATIENCE_AT_FIRST: Duration = Duration::from_secs(3);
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
    stop: Sender<()>,
    changes: Receiver<DeviceChange>,
}

/// What outlives any one stream.
struct Shared {
    /// Only ever wanted by one thread: a stream's while there is one, and else the keeper's.
    mixer: Mutex<Mixer>,
    pulled: AtomicBool,
    rate: SampleRate,
}

impl Device {
    /// Returns at once: the device is looked for on a thread of its own.
    pub fn open(mixer: Mixer) -> io::Result<Self> {
        let rate = SampleRate::new(mixer.rate()).expect("a mixer has a rate");
        let shared = Arc::new(Shared { mixer: mixer.into(), pulled: false.into(), rate });
        let ((stop, stopped), (report, changes)) = (mpsc::channel(), mpsc::channel());
        thread::Builder::new()
            .name("sound".into())
            .spawn(move || keep(&shared, &stopped, &report))?;
        Ok(Self { stop, changes })
    }

    pub fn change(&self) -> Option<DeviceChange> {
        self.changes.try_recv().ok()
    }
}

impl Drop for Device {
    /// Waits for the device to be let go, but not for a driver that hangs.
    fn drop(&mut self) {
        if self.stop.send(()).is_ok() {
            while self.changes.recv_timeout(PATIENCE).is_ok() {}
        }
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
        if let Ok(_stream) = open_stream(shared) {
            let mut patience = PATIENCE_AT_FIRST;
            while !patience.is_zero() {
                if !goes_on_after(PATIENCE) {
                    return;
                }
                patience = patience.saturating_sub(PATIENCE);
                if shared.pulled.swap(false, Relaxed) {
                    note(DeviceChange::Back);
                    patience = PATIENCE;
                }
            }
        }
        note(DeviceChange::Missing);
        if !goes_on_after(BETWEEN_TRIES) {
            return;
        }
    }
}

fn open_stream(shared: &Arc<Shared>) -> Result<MixerDeviceSink, DeviceSinkError> {
    let period = (shared.rate.get() / PERIODS_A_SECOND).next_multiple_of(BLOCK as u32);
    let builder = || {
        let builder = DeviceSinkBuilder::from_default_device()?;
        Ok(builder.with_error_callback(|_| thread::sleep(REST_AFTER_ERROR)))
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
    stream.mixer().add(Feed { shared: shared.clone(), block: [[0.0; 2]; BLOCK], next: 0 });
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
}

impl Iterator for Feed {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next == 2 * BLOCK {
            self.shared.mixer.try_lock().ok()?.mix(&mut self.block);
            self.shared.pulled.store(true, Relaxed);
            self.next = 0;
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
