//! What is saved of a campaign: its checkpoints, and its records.

use super::{OPERATIONS, REGISTRATION};
use crate::rules::{Campaign, Carried, Event, Phase};
use anyhow::Result;
use client::{Checkpoint, Milestone};
use serde::Deserialize;
use sim::Simulation;
use std::collections::VecDeque;

pub fn resume(saved: &Checkpoint) -> Result<Campaign> {
    let carried = Carried::deserialize(&saved.carried)?;
    Ok(Campaign::resume(saved.seed, saved.difficulty, saved.level, &carried))
}

/// Adds those of the game's latest events.
pub fn note(game: &Campaign, milestones: &mut VecDeque<Milestone>) -> Result<()> {
    // A player's map may change from one game to the next, so nothing is kept of it.
    for event in game.events().iter().filter(|_| game.maze().is_some() || game.is_mission()) {
        match (*event, game.is_mission()) {
            (
                Event::LevelStarted { .. }
                | Event::CheckpointReached
                | Event::PhaseChanged(Phase::LevelCleared),
                true,
            ) => milestones.extend(mission_checkpoint(game)?),
            (Event::LevelStarted { .. } | Event::BossPhase { phase: 0, .. }, false) => {
                milestones.push_back(Milestone::reached(game, game.carried())?)
            }
            _ => {}
        }
        if matches!(event, Event::PhaseChanged(_)) && !game.cheated() {
            let mode = if game.is_mission() { &OPERATIONS } else { &REGISTRATION };
            milestones.extend(Milestone::scored(game, mode.level_name, mode.title));
        }
    }
    Ok(())
}

fn mission_checkpoint(game: &Campaign) -> Result<Option<Milestone>> {
    let Some(saved) = game.saved_operations() else { return Ok(None) };
    let mut milestone = Milestone::reached(game, &saved)?;
    if let (Milestone::Reached(checkpoint), Some(level)) = (&mut milestone, saved.level()) {
        checkpoint.level = level;
    }
    Ok(Some(milestone))
}
