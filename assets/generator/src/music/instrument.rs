//! An instrument: how its sound is synthesised, and how its samples are played.

use super::one_shot::OneShot;
use super::tone::Tone;
use score::Envelope;

/// The note at which a drum with no pitch of its own plays as recorded.
pub const NATURAL: &str = "c4";

pub struct Instrument {
    pub source: Source,
    /// The notes at which it is recorded. Any other is played from the nearest of these.
    pub roots: &'static str,
    pub envelope: Envelope,
    /// Whether it feeds the reverb.
    pub wet: bool,
}

pub enum Source {
    Tone(Tone),
    OneShot(OneShot),
}

impl Instrument {
    pub const fn dry(self) -> Self {
        Self { wet: false, ..self }
    }
}

impl Tone {
    /// `attack` is in seconds; `decay` and `release` are rates.
    pub const fn sampled(
        self,
        roots: &'static str,
        [attack, decay, release]: [f32; 3],
    ) -> Instrument {
        let envelope = Envelope { attack, decay, release };
        Instrument { source: Source::Tone(self), roots, envelope, wet: true }
    }
}

impl OneShot {
    pub const fn sampled(self, roots: &'static str) -> Instrument {
        let envelope = Envelope { attack: 0.0, decay: 0.0, release: 0.0 };
        Instrument { source: Source::OneShot(self), roots, envelope, wet: true }
    }
}
