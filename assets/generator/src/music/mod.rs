//! The pieces of music, and the bank of synthesised instruments that plays them.

mod bank;
mod harmony;
mod instrument;
mod one_shot;
mod percussion;
mod pieces;
mod pitched;
mod song;
mod tone;

use crate::recipe::Recipe;
use bank::{Bank, encode};

/// One recipe, because the bank holds just the samples that the scores call for.
pub fn recipes() -> Vec<Recipe> {
    let scores = pieces::ALL.map(|(name, _)| format!("music/{name}.score"));
    vec![Recipe::several([&scores[..], &["music/instruments.bank".into()]].concat(), || {
        let mut bank = Bank::default();
        let scores = pieces::ALL.map(|(_, compose)| encode(&compose().score(&mut bank)));
        [&scores[..], &[bank.file()]].concat()
    })]
}
