//! The pieces of music, and the bank of synthesised instruments that plays them.

mod band;
mod bank;
#[path = "../../../../src/audio/music/format.rs"]
mod format;
mod harmony;
mod kit;
mod pieces;
mod song;
mod tone;

use crate::recipe::Recipe;
use bank::Bank;
use serde::Serialize;

/// One recipe, because the bank holds just the samples that the scores call for.
pub fn recipes() -> Vec<Recipe> {
    let scores = pieces::ALL.map(|(name, _)| format!("music/{name}.score"));
    let [a, b, c, d, e, f] = scores;
    vec![Recipe::several([a, b, c, d, e, f, "music/instruments.bank".into()], || {
        let mut bank = Bank::default();
        let [a, b, c, d, e, f] =
            pieces::ALL.map(|(_, compose)| encode(&compose().score(&mut bank)));
        [a, b, c, d, e, f, bank.file()]
    })]
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, vec![format::VERSION]).expect("a vector has room")
}

fn amplitude(decibels: f32) -> f32 {
    libm::powf(10.0, decibels / 20.0)
}
