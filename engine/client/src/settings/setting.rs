//! The kinds of setting, and how each is shown and changed.

use super::{Settings, sizes};
use crate::controls::Action;
use glam::UVec2;
use std::fmt::{self, Display};

const OFFERED_FRAME_CAPS: [u32; 9] = [20, 30, 60, 75, 120, 144, 165, 240, 1000];
/// Four steps double a number on a scale of ratios.
const RATIO_STEP: f32 = 1.189_207;

#[derive(Debug)]
pub struct Setting {
    /// In `settings.toml`.
    pub key: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    pub kind: SettingKind,
    pub shortcut: Shortcut,
}

/// The keys that change a setting during play.
#[derive(Debug)]
pub enum Shortcut {
    None,
    Next(Action),
    Previous(Action),
    LessAndMore(Action, Action),
}

#[derive(Debug)]
pub enum SettingKind {
    Switch {
        get: fn(&Settings) -> bool,
        set: fn(&mut Settings, bool),
    },
    Choice {
        names: &'static [&'static str],
        get: fn(&Settings) -> usize,
        set: fn(&mut Settings, usize),
    },
    Number(Number),
    Size,
    FrameCap,
}

/// In the unit that the player sees.
#[derive(Debug)]
pub struct Number {
    pub range: [f32; 2],
    /// Without one, steps and the slider go by ratio.
    pub step: Option<f32>,
    pub decimals: u8,
    pub unit: &'static str,
    pub get: fn(&Settings) -> f32,
    pub set: fn(&mut Settings, f32),
}

impl Number {
    /// Where a slider stands, from 0 to 1.
    pub fn share(&self, settings: &Settings) -> f32 {
        let ([least, most], value) = (self.range, (self.get)(settings));
        match self.step {
            Some(_) => (value - least) / (most - least),
            None => libm::logf(value / least) / libm::logf(most / least),
        }
    }

    pub fn slide(&self, settings: &mut Settings, share: f32) {
        let [least, most] = self.range;
        let value = match self.step {
            Some(step) => least + ((most - least) * share / step).round() * step,
            None => least * libm::powf(most / least, share),
        };
        self.put(settings, value);
    }

    /// With no more digits than are shown.
    pub fn rounded(&self, value: f32) -> f64 {
        let scale = f64::from(10u32.pow(self.decimals.into()));
        (f64::from(value) * scale).round() / scale + 0.0
    }

    fn step(&self, settings: &mut Settings, steps: f32) {
        let value = (self.get)(settings);
        let by_ratio = value * libm::powf(RATIO_STEP, steps);
        self.put(settings, self.step.map_or(by_ratio, |step| value + steps * step));
    }

    fn put(&self, settings: &mut Settings, value: f32) {
        (self.set)(settings, (self.rounded(value) as f32).clamp(self.range[0], self.range[1]));
    }
}

impl SettingKind {
    /// Numbers stop at their limits, and the rest go round. Sizes are those that fit `monitor`.
    pub fn step(&self, settings: &mut Settings, steps: i32, monitor: UVec2) {
        match self {
            SettingKind::Switch { get, set } => set(settings, get(settings) ^ (steps % 2 != 0)),
            SettingKind::Choice { names, get, set } => {
                set(
                    settings,
                    (get(settings) as i32 + steps).rem_euclid(names.len() as i32) as usize,
                );
            }
            SettingKind::Number(number) => number.step(settings, steps as f32),
            SettingKind::Size => {
                let order = |size: UVec2| (size.element_product(), size.x);
                settings.size = cycle(&sizes::fitting(monitor), settings.size, steps, order);
            }
            SettingKind::FrameCap => {
                settings.frame_cap = cycle(&OFFERED_FRAME_CAPS, settings.frame_cap, steps, |n| n);
            }
        }
    }

    pub fn display(&self, settings: &Settings) -> impl Display {
        fmt::from_fn(move |f| match self {
            SettingKind::Switch { get, .. } => {
                f.write_str(if get(settings) { "On" } else { "Off" })
            }
            SettingKind::Choice { names, get, .. } => f.write_str(names[get(settings)]),
            SettingKind::Number(number) => {
                write!(f, "{}{}", number.rounded((number.get)(settings)), number.unit)
            }
            SettingKind::Size => match settings.size {
                Some(size) => write!(f, "{}×{}", size.x, size.y),
                None => f.write_str("Same as window"),
            },
            SettingKind::FrameCap => match settings.frame_cap {
                Some(cap) => write!(f, "{cap} a second"),
                None => f.write_str("Monitor's rate"),
            },
        })
    }
}

/// Steps round a rising list and `None`, from a value that need not be in it.
fn cycle<T: Copy, K: Ord>(
    list: &[T],
    from: Option<T>,
    steps: i32,
    order: impl Fn(T) -> K,
) -> Option<T> {
    let order = &order;
    let step = |from: Option<T>, _| {
        let beyond =
            |side| move |to: &T| from.is_none_or(|from| order(*to).cmp(&order(from)) == side);
        match steps > 0 {
            true => list.iter().copied().find(beyond(std::cmp::Ordering::Greater)),
            false => list.iter().copied().rfind(beyond(std::cmp::Ordering::Less)),
        }
    };
    (0..steps.abs()).fold(from, step)
}
