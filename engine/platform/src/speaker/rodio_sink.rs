//! Sound through rodio: ALSA on Linux, and Core Audio on macOS.

use super::StreamFault;
use anyhow::{Context, Result};
use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate};
use std::time::Duration;

const STEREO: ChannelCount = ChannelCount::new(2).unwrap();
/// The stream of a device that has gone reports its error again at once, and would take a core.
const BACKOFF_AFTER_ERROR: Duration = Duration::from_millis(2);

pub struct Speaker {
    _sink: MixerDeviceSink,
}

impl Speaker {
    pub fn open(
        rate: u32,
        period: u32,
        samples: impl Iterator<Item = f32> + Send + 'static,
        on_fault: impl Fn(StreamFault) + Clone + Send + 'static,
    ) -> Result<Self> {
        silence_alsa();
        let rate = SampleRate::new(rate).context("a stream needs a rate")?;
        let on_error = move |error: cpal::Error| {
            let underran = error.kind() == ErrorKind::Xrun;
            on_fault(if underran { StreamFault::Underrun } else { StreamFault::Error });
            silence_alsa();
            std::thread::sleep(BACKOFF_AFTER_ERROR);
        };
        let builder = || {
            let builder = DeviceSinkBuilder::from_default_device();
            builder.map(|builder| builder.with_error_callback(on_error.clone()))
        };
        let sized = || builder().map(|builder| builder.with_buffer_size(BufferSize::Fixed(period)));
        // rodio converts for a device that insists on its own rate, or on its own buffer too.
        let mut sink = (sized()?.with_sample_rate(rate).with_channels(STEREO).open_stream())
            .or_else(|_| sized()?.open_stream())
            .or_else(|_| builder()?.open_stream())?;
        sink.log_on_drop(false);
        // The first sample is pulled on the stream's own thread.
        let prelude = std::iter::once_with(silence_alsa).filter_map(|()| None);
        sink.mixer().add(Source { samples: prelude.chain(samples), rate });
        Ok(Self { _sink: sink })
    }
}

/// ALSA explains a missing device in eight lines on standard error. This sends what it says on
/// this thread to a new buffer instead.
fn silence_alsa() {
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
}

struct Source<Samples> {
    samples: Samples,
    rate: SampleRate,
}

impl<Samples: Iterator<Item = f32>> Iterator for Source<Samples> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.samples.next()
    }
}

impl<Samples: Iterator<Item = f32>> rodio::Source for Source<Samples> {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
