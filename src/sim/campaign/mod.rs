//! The campaign: on foot with a missile launcher, against every tank in four mazes.

mod command;
mod event;
mod explosives;
mod instruments;
mod items;
mod player;
mod score;
mod tank;
pub mod tuning;

pub use command::Command;
pub use event::{Event, ExplosionKind};
pub use explosives::{Dynamite, Mine};
pub use instruments::Contact;
pub use items::{Item, ItemKind, KitSize};
pub use player::{Jetpack, Periscope, Player};
pub use score::Tally;
pub use tank::{Behaviour, CommanderPhase, Tank, TankKind};

use super::body::Body;
use super::dice::Dice;
use super::digest::Digest;
use super::maze::Maze;
use super::rocket::Rocket;
use super::{Difficulty, Id};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Playing,
    LevelCleared,
    /// With a life left.
    Dead,
    Won,
    Lost,
}

#[derive(Clone, Debug)]
pub struct Campaign {
    difficulty: Difficulty,
    level_seed: u64,
    ticks: u32,
    tallies: Vec<Tally>,
    maze: Maze,
    player: Player,
    tanks: Vec<Tank>,
    items: Vec<Item>,
    events: Vec<Event>,
}

impl Campaign {
    /// A game that starts at `level`, counted from 1.
    pub fn new(seed: u64, difficulty: Difficulty, level: u8) -> Self {
        let level = level.clamp(1, tuning::LEVELS);
        let level_seed = Dice::new(seed, level.into()).seed();
        let size = 6 + 2 * u16::from(level);
        let maze = Maze::generate(level_seed, size, size);
        let mut player = Player::new();
        player.body = Body::at(maze.yards()[0].last.centre());
        let events = vec![
            Event::LevelStarted { level },
            Event::Spawned { position: player.body.position, yaw: 0.0 },
        ];
        let item = Item {
            id: Id(0).issue(),
            kind: ItemKind::Missiles,
            position: maze.yards()[0].centre(),
        };
        let tallies = vec![Tally { level, ..Tally::default() }];
        Self {
            difficulty,
            level_seed,
            ticks: 0,
            tallies,
            maze,
            player,
            tanks: Vec::new(),
            items: vec![item],
            events,
        }
    }

    pub fn tick(&mut self, command: &Command) {
        self.events.clear();
        self.ticks += 1;
        self.player.obey(&command.sanitised(), &self.maze, &mut self.events);
    }

    /// What happened in the last tick, or at the start.
    pub fn events(&self) -> &[Event] {
        &self.events
    }
    pub fn phase(&self) -> Phase {
        Phase::Playing
    }
    /// Seconds since the phase began.
    pub fn phase_seconds(&self) -> f32 {
        self.ticks as f32 * super::TICK
    }
    /// Whether `advance` would be heeded now.
    pub fn can_advance(&self) -> bool {
        false
    }
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }
    pub fn level(&self) -> u8 {
        self.tally().level
    }
    /// Differs for each maze; a seed for its decoration.
    pub fn level_seed(&self) -> u64 {
        self.level_seed
    }
    /// Since the start.
    pub fn ticks(&self) -> u32 {
        self.ticks
    }
    /// Counting the one being lived.
    pub fn lives(&self) -> u8 {
        3
    }
    pub fn cheated(&self) -> bool {
        false
    }
    /// One for each level played; the last is this level's.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }
    /// This level's.
    pub fn tally(&self) -> &Tally {
        &self.tallies[self.tallies.len() - 1]
    }
    /// The whole game's.
    pub fn total(&self) -> Tally {
        self.tallies.iter().fold(Tally::default(), Tally::plus)
    }
    pub fn score(&self) -> u32 {
        self.total().score()
    }
    pub fn maze(&self) -> &Maze {
        &self.maze
    }
    pub fn player(&self) -> &Player {
        &self.player
    }
    pub fn tanks(&self) -> &[Tank] {
        &self.tanks
    }
    /// Counting a commander who is still to come.
    pub fn tanks_left(&self) -> u32 {
        self.tanks.len() as u32
    }
    pub fn commander(&self) -> Option<(&Tank, CommanderPhase)> {
        None
    }
    pub fn items(&self) -> &[Item] {
        &self.items
    }
    pub fn rockets(&self) -> &[Rocket] {
        &[]
    }
    pub fn mines(&self) -> &[Mine] {
        &[]
    }
    pub fn dynamite(&self) -> &[Dynamite] {
        &[]
    }

    pub fn state_hash(&self) -> u64 {
        let mut digest = Digest::new();
        self.maze.digest(&mut digest);
        digest.body(&self.player.body).finish()
    }
}
