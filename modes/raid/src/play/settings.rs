//! Raid's rows among the effects settings.

use super::input::{DEEPER, SHALLOWER};
use crate::view::{FRACTAL_DEPTHS, RaidOptions};
use client::Settings;
use client::settings::{Number, Setting, SettingKind, Shortcut};

macro_rules! switch {
    ($key:ident $label:literal $help:literal) => {
        Setting {
            key: stringify!($key),
            label: $label,
            help: $help,
            shortcut: Shortcut::None,
            kind: SettingKind::Switch {
                get: |settings| options(settings).$key,
                set: |settings, on| settings.set_mode_value(stringify!($key), on.into(), 1),
            },
        }
    };
}

pub const SETTINGS: &[Setting] = &[
    switch!(reflections "Reflections" "Raid's polished floors mirror what is above them."),
    switch!(sight_cones "Sight cones" "Fans of light show where Raid's enemies look."),
    switch!(trees "Trees" "Raid's fractal trees."),
    switch!(mountains "Mountains" "Raid's fractal mountains."),
    Setting {
        key: "fractal_depth",
        label: "Fractal depth",
        help: "How many times Raid's trees branch, and its mountains fold.",
        shortcut: Shortcut::LessAndMore(SHALLOWER, DEEPER),
        kind: SettingKind::Number(Number {
            range: [*FRACTAL_DEPTHS.start() as f32, *FRACTAL_DEPTHS.end() as f32],
            step: Some(1.0),
            decimals: 0,
            unit: "",
            get: |settings| options(settings).fractal_depth.into(),
            set: |settings, depth| {
                let default = RaidOptions::default().fractal_depth;
                settings.set_mode_value("fractal_depth", depth as u8, default);
            },
        }),
    },
];

pub fn options(settings: &Settings) -> RaidOptions {
    let is_on = |key| settings.mode_value(key) != Some(0);
    RaidOptions {
        common: settings.picture,
        reflections: is_on("reflections"),
        sight_cones: is_on("sight_cones"),
        trees: is_on("trees"),
        mountains: is_on("mountains"),
        fractal_depth: settings
            .mode_value("fractal_depth")
            .unwrap_or(RaidOptions::default().fractal_depth),
    }
}
