//! What is saved of a campaign: its checkpoints, and its records.

use crate::rules::{Campaign, Carried, Event};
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
        match *event {
            Event::LevelStarted { .. } | Event::CheckpointReached if game.is_mission() => {
                milestones.push_back(Milestone::reached(game, game.saved_operations())?)
            }
            Event::LevelStarted { .. } | Event::BossPhase { phase: 0, .. }
                if !game.is_mission() =>
            {
                milestones.push_back(Milestone::reached(game, game.carried())?)
            }
            Event::PhaseChanged(_) if !game.cheated() => {
                let (level, whole) = if game.is_mission() {
                    ("Mission", "Operations")
                } else {
                    ("Level", "Campaign")
                };
                milestones.extend(Milestone::scored(game, level, whole));
            }
            _ => {}
        }
    }
    Ok(())
}
