//! A gamepad's two motors.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{GamepadId, Gilrs};

const HEAVY_MILLISECONDS: u32 = 250;
const LIGHT_MILLISECONDS: u32 = 100;

/// One pulse of each motor, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rumble {
    pub heavy: f32,
    pub light: f32,
}

impl Rumble {
    pub const NONE: Self = Self { heavy: 0.0, light: 0.0 };

    pub fn heavy(strength: f32) -> Self {
        Self { heavy: strength.clamp(0.0, 1.0), light: 0.0 }
    }

    pub fn light(strength: f32) -> Self {
        Self { heavy: 0.0, light: strength.clamp(0.0, 1.0) }
    }

    /// The strongest of them, for each motor.
    pub fn strongest(pulses: impl IntoIterator<Item = Self>) -> Self {
        pulses.into_iter().fold(Self::NONE, |most, it| Self {
            heavy: most.heavy.max(it.heavy),
            light: most.light.max(it.light),
        })
    }
}

/// Each pulse ends by itself, so a paused or stalled game leaves no motor running.
pub(super) struct Motors([Effect; 2]);

impl Motors {
    /// Gives `None` for a pad that has none.
    pub fn open(gilrs: &mut Gilrs, pad: GamepadId) -> Option<Self> {
        let mut pulse = |kind, milliseconds| {
            let play_for = Ticks::from_ms(milliseconds);
            let scheduling = Replay { play_for, ..Replay::default() };
            let mut builder = EffectBuilder::new();
            builder.add_effect(BaseEffect { kind, scheduling, ..BaseEffect::default() });
            builder.repeat(Repeat::For(play_for)).gamepads(&[pad]).finish(gilrs).ok()
        };
        Some(Self([
            pulse(BaseEffectType::Strong { magnitude: u16::MAX }, HEAVY_MILLISECONDS)?,
            pulse(BaseEffectType::Weak { magnitude: u16::MAX }, LIGHT_MILLISECONDS)?,
        ]))
    }

    pub fn play(&self, Rumble { heavy, light }: Rumble) {
        for (effect, strength) in self.0.iter().zip([heavy, light]).filter(|it| it.1 > 0.0) {
            // The game plays on without it.
            let _ = effect.set_gain(strength).and_then(|()| effect.play());
        }
    }
}
