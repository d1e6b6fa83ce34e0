//! One effect while it plays.

use super::block::{BLOCK, ramp};
use super::clip::{Clip, FRACTION_BITS, FULL_SCALE};
use super::effect::Effect;
use super::spatial::{Source, VoiceParams};
use glam::{FloatExt, Vec2};

const ONE: u32 = 1 << FRACTION_BITS;
/// The fastest playback, in samples of the clip for each frame.
const MAX_STEP: u32 = 16;
/// A gain below this, 66 dB down, is taken for none.
pub(super) const SILENT: f32 = 0.0005;
/// A voice that is sounding counts as this much louder, so two equals do not keep changing places.
const HYSTERESIS: f32 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Plays once, whether or not the world is paused.
    Cue,
    /// Plays once, in the world.
    OneShot,
    /// Repeats while each tick renews it under this key.
    Loop(u32),
}

pub(super) struct Voice {
    pub effect: Effect,
    pub role: Role,
    pub source: Source,
    /// What `source` comes to at the listener. The sound is smoothed toward it.
    pub wanted: VoiceParams,
    /// Whether this tick has asked for the loop.
    pub renewed: bool,
    /// It is fading out for good.
    pub released: bool,
    /// Its priority: only the most audible voices are mixed.
    pub audibility: f32,
    /// What it played with last. `None` before its first block.
    sounding: Option<VoiceParams>,
    cursor: u32,
    filtered: i32,
}

impl Voice {
    pub fn new(
        effect: Effect,
        role: Role,
        source: Source,
        wanted: VoiceParams,
        cursor: u32,
    ) -> Self {
        // A clip's own attack starts a one-shot. A loop is entered in the middle, so it fades in.
        let sounding =
            matches!(role, Role::Loop(_)).then_some(VoiceParams { gains: Vec2::ZERO, ..wanted });
        let (renewed, released, audibility, filtered) = (true, false, 0.0, 0);
        Self {
            effect,
            role,
            source,
            wanted,
            renewed,
            released,
            audibility,
            sounding,
            cursor,
            filtered,
        }
    }

    pub fn is_silent(&self) -> bool {
        self.sounding.is_none_or(|sounding| sounding.gains == Vec2::ZERO)
    }

    pub fn is_over(&self, clip: &Clip) -> bool {
        self.cursor >= clip.end() || self.released && self.is_silent()
    }

    /// Sets [`Voice::audibility`] for when it is played at `volume`.
    pub fn update_audibility(&mut self, clip: &Clip, volume: f32) {
        let gain = self.wanted.gains.max_element() * self.effect.loudness() * volume;
        let favour = if self.is_silent() { 1.0 } else { HYSTERESIS };
        self.audibility =
            if self.released { 0.0 } else { gain * clip.peak_at(self.cursor) * favour };
    }

    /// Plays a block into `bus`, going the share `smoothing` of the way to what is wanted at `volume`.
    /// While it is silent it only moves its cursor, which costs next to nothing.
    ///
    /// A bus with fewer frames than a block lasts as long, at a lower rate.
    pub fn play<const FRAMES: usize>(
        &mut self,
        clip: &Clip,
        volume: f32,
        smoothing: f32,
        rate: f32,
        bus: &mut [[f32; FRAMES]; 2],
    ) {
        let rate = rate * (FRAMES as f32 / BLOCK as f32);
        let gains = self.wanted.gains * (self.effect.loudness() * volume);
        let from = self.sounding.unwrap_or(VoiceParams { gains, ..self.wanted });
        let gains = from.gains.lerp(gains, smoothing);
        let to = VoiceParams {
            gains: if volume == 0.0 && gains.max_element() < SILENT { Vec2::ZERO } else { gains },
            pitch: from.pitch.lerp(self.wanted.pitch, smoothing),
            muffling: from.muffling.lerp(self.wanted.muffling, smoothing),
        };
        self.sounding = Some(to);

        let step = to.pitch * clip.rate as f32 / rate * ONE as f32;
        let step = ((step + 0.5) as u32).clamp(1, MAX_STEP * ONE);
        if from.gains == Vec2::ZERO && to.gains == Vec2::ZERO {
            return self.skip(clip, step * FRAMES as u32);
        }
        let mut mono = [0.0; FRAMES];
        self.read(clip, step, (ONE as f32 / (1.0 + to.muffling * rate)) as i32, &mut mono);
        for (side, channel) in bus.iter_mut().enumerate() {
            let start = from.gains[side] / FULL_SCALE;
            let change = to.gains[side] / FULL_SCALE - start;
            for ((sum, sample), share) in
                channel.iter_mut().zip(&mono).zip(&const { ramp::<FRAMES>() })
            {
                *sum += sample * (start + change * share);
            }
        }
    }

    fn skip(&mut self, clip: &Clip, distance: u32) {
        self.cursor += distance;
        if matches!(self.role, Role::Loop(_)) {
            self.cursor %= clip.end();
        }
    }

    /// Resamples and filters. Integers keep the filter's tail from turning into slow denormals.
    fn read<const FRAMES: usize>(
        &mut self,
        clip: &Clip,
        step: u32,
        coefficient: i32,
        mono: &mut [f32; FRAMES],
    ) {
        let (samples, mut mono) = (&clip.samples[..], &mut mono[..]);
        while !mono.is_empty() && self.cursor < clip.end() {
            let before_the_end = (clip.end() - self.cursor).div_ceil(step) as usize;
            let (run, rest) = mono.split_at_mut(before_the_end.min(mono.len()));
            let (mut cursor, mut filtered) = (self.cursor, self.filtered);
            for out in run {
                let index = (cursor >> FRACTION_BITS) as usize;
                let mut sample = i32::from(samples[index]);
                if FRAMES == BLOCK {
                    let rise = i32::from(samples[index + 1]) - sample;
                    sample += (rise * (cursor % ONE) as i32) >> FRACTION_BITS;
                }
                filtered += ((sample - filtered) * coefficient) >> FRACTION_BITS;
                *out = filtered as f32;
                cursor += step;
            }
            self.filtered = filtered;
            self.skip(clip, cursor - self.cursor);
            mono = rest;
        }
    }
}
