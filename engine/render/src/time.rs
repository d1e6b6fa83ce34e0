//! The rules advance in ticks, and frames are drawn between them.

use glam::{FloatExt, Vec3};
use sim::{TICK, angle};
use std::f32::consts::TAU;

/// The time that a frame shows.
#[derive(Clone, Copy, Debug)]
pub struct FrameTime {
    /// Since the level began.
    pub seconds: f32,
    /// From 0 at the previous tick to 1 at the latest.
    pub fraction: f32,
}

impl FrameTime {
    pub fn new(ticks: u32, fraction: f32) -> Self {
        Self { seconds: (ticks as f32 + fraction) * TICK, fraction }
    }

    /// How far the frame is behind the latest tick, in seconds.
    pub fn lag(self) -> f32 {
        (1.0 - self.fraction) * TICK
    }

    /// A sine wave from -1 to 1.
    pub fn wave(self, hertz: f32, phase: f32) -> f32 {
        libm::sinf(self.seconds * hertz * TAU + phase)
    }

    /// Falls from 1 to 0 over `duration` seconds, after an event that was `age` seconds old at the
    /// latest tick.
    pub fn fade_out(self, age: f32, duration: f32) -> f32 {
        (1.0 - (age - self.lag()) / duration).clamp(0.0, 1.0)
    }
}

/// A state at the last two ticks. Frames interpolate its fields, so motion is smooth at any rate.
#[derive(Clone, Copy, Debug, Default)]
pub struct Interpolated<T> {
    pub previous: T,
    pub current: T,
}

impl<T: Copy> Interpolated<T> {
    /// Starts at `state`, with no transition to it.
    pub fn new(state: T) -> Self {
        Self { previous: state, current: state }
    }

    /// Records the state at a new tick.
    pub fn push(&mut self, state: T) {
        *self = Self { previous: self.current, current: state };
    }

    pub fn scalar(&self, fraction: f32, field: impl Fn(&T) -> f32) -> f32 {
        field(&self.previous).lerp(field(&self.current), fraction)
    }

    pub fn vector(&self, fraction: f32, field: impl Fn(&T) -> Vec3) -> Vec3 {
        field(&self.previous).lerp(field(&self.current), fraction)
    }

    /// Goes the short way round.
    pub fn angle(&self, fraction: f32, field: impl Fn(&T) -> f32) -> f32 {
        angle::lerp(field(&self.previous), field(&self.current), fraction)
    }
}
