//! A game's part of the report at the end of a run.

use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct GameReport {
    pub level: u8,
    pub score: u32,
    pub cheated: bool,
    #[serde(serialize_with = "as_hex")]
    pub state_hash: u64,
    pub player: PlayerReport,
    /// How many have been met, in a mode that has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub objectives: Option<u32>,
    /// Shots by the name of their weapon, in a mode that has an arsenal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weapons: Option<BTreeMap<&'static str, u32>>,
}

#[derive(Serialize)]
pub struct PlayerReport {
    pub position: [f32; 3],
    pub yaw_degrees: f32,
    pub health: f32,
    pub lives: u8,
    pub shots: u32,
    pub kills: u32,
}

/// Hashes are written as text, since many readers of JSON round large numbers.
pub fn as_hex<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{hash:016x}"))
}
