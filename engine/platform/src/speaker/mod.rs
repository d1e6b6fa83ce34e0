//! A stream of stereo samples to the system's default sound device.
//!
//! `Speaker::open(rate, period, samples, on_fault)` pulls `period` frames at a time from `samples`,
//! on a thread of its own, until it is dropped.

cfg_select! {
    windows => {
        mod wave_out;
        pub use wave_out::Speaker;
    }
    _ => {
        mod rodio_sink;
        pub use rodio_sink::Speaker;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StreamFault {
    /// The device ran out of samples.
    Underrun,
    Error,
}
