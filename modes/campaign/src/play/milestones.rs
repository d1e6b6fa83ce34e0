//! What is saved of a campaign: the start of each level, and its records.

use crate::rules::{Campaign, Carried, Event, Phase};
use anyhow::Result;
use client::{Checkpoint, Milestone};
use serde::Deserialize;
use sim::{LevelGame, Simulation};
use std::collections::VecDeque;

pub fn resume(saved: &Checkpoint) -> Result<Campaign> {
    let carried = Carried::deserialize(&saved.carried)?;
    Ok(Campaign::resume(saved.seed, saved.difficulty, saved.level, &carried))
}

/// Adds those of the game's latest events.
pub fn note(game: &Campaign, milestones: &mut VecDeque<Milestone>) -> Result<()> {
    let (seed, difficulty, level) = (game.seed(), game.difficulty(), game.level());
    let record = |name: &str, stats: &_, won| Milestone::scored(name, difficulty, stats, won);
    for event in game.events() {
        match *event {
            Event::LevelStarted { .. } => {
                milestones.push_back(Milestone::reached(seed, difficulty, level, game.carried())?);
            }
            Event::PhaseChanged(phase) if !game.cheated() => {
                if matches!(phase, Phase::LevelCleared | Phase::Won) {
                    milestones.push_back(record(&format!("Level {level}"), game.stats(), true));
                }
                let whole = game.first_level() == 1 && game.score() > 0;
                if whole && matches!(phase, Phase::Won | Phase::Lost) {
                    milestones.push_back(record("Campaign", &game.total(), phase == Phase::Won));
                }
            }
            _ => {}
        }
    }
    Ok(())
}
