//! A stream of stereo samples to the system's default sound device.
//!
//! `Speaker::open(rate, period, samples, on_fault)` pulls `period` frames at a time from `samples`,
//! on a thread of its own, until it is dropped.

#[cfg(not(windows))]
mod rodio_sink;
#[cfg(windows)]
mod wave_out;

#[cfg(not(windows))]
pub use rodio_sink::Speaker;
#[cfg(windows)]
pub use wave_out::Speaker;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StreamFault {
    /// The device ran out of samples.
    Underrun,
    Error,
}
