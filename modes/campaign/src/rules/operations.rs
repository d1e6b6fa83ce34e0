//! A game on maps: the six missions one after another, or one map of the player's.

use super::state::{LevelState, Place};
use super::{Campaign, Event, MissionSave, Player};
use map::{Map, Mechanisms};
use serde::{Deserialize, Serialize};
use sim::rng::Rng;
use sim::{Difficulty, LevelGame, Phase, Restart, Stats, World};
use std::sync::Arc;

/// Each one's map, in `assets`, and its title.
pub const MISSIONS: [(&str, &str); 6] = [
    ("maps/foundry.map", "Cold Iron"),
    ("maps/railyard.map", "The Night Freight"),
    ("maps/town.map", "Market Day"),
    ("maps/dam.map", "High Water"),
    ("maps/mountain.map", "The Eyrie"),
    ("maps/vault.map", "Last Orders"),
];

/// All that is stored of a game of missions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedOperations {
    /// The path of its map.
    mission: String,
    cheated: bool,
    /// The objectives met in the missions before.
    objectives: u32,
    /// Those missions as one, whose `level` is that at which the game began.
    earlier: Stats,
    checkpoint: MissionSave,
}

impl SavedOperations {
    /// The number of its mission, counted from 1, if the game still has that.
    pub fn level(&self) -> Option<u8> {
        (1..).zip(MISSIONS).find(|it| it.1.0 == self.mission).map(|it| it.0)
    }
}

/// What a game on maps has besides its level.
#[derive(Clone, Debug, Default)]
pub(super) struct Operations {
    /// Whether it is one of the missions, and no map of the player's.
    pub is_mission: bool,
    /// Seconds for which a briefing has been up.
    pub briefing: Option<f32>,
    pub next_map: Option<Arc<Map>>,
    earlier_objectives: u32,
}

impl Campaign {
    /// A game of one level.
    pub fn on_map(map: Arc<Map>, seed: u64, difficulty: Difficulty) -> Self {
        Self::from_save(&map, seed, difficulty, MissionSave::at_start(1, &Player::new()), false)
    }

    /// The missions from `level` on, of which `map` is the first.
    pub fn operations(map: &Arc<Map>, seed: u64, difficulty: Difficulty, level: u8) -> Self {
        Self::from_save(map, seed, difficulty, MissionSave::at_start(level, &Player::new()), true)
    }

    pub fn resume_operations(
        map: &Arc<Map>,
        seed: u64,
        difficulty: Difficulty,
        level: u8,
        saved: SavedOperations,
    ) -> Self {
        let mut save = saved.checkpoint;
        save.stats.level = level;
        let mut game = Self::from_save(map, seed, difficulty, save, true);
        (game.cheated, game.operations.earlier_objectives) =
            (saved.cheated, saved.objectives.min(u16::MAX.into()));
        game.progress.resume(saved.earlier.level, saved.earlier);
        game
    }

    pub(super) fn from_save(
        map: &Arc<Map>,
        seed: u64,
        difficulty: Difficulty,
        save: MissionSave,
        is_mission: bool,
    ) -> Self {
        let (level, briefing) =
            (save.stats.level, (save.is_at_start() && map.briefing.is_some()).then_some(0.0));
        let state =
            LevelState::from_save(map, Rng::new(seed, level.into()).seed(), difficulty, save);
        let mut game =
            Self::of_levels(seed, state, if is_mission { MISSIONS.len() as u8 } else { level });
        game.operations = Operations { is_mission, briefing, ..Operations::default() };
        game
    }

    /// Its last checkpoint, or once a mission is cleared the start of the next. None in a maze, and on a
    /// map of the player's.
    pub fn saved_operations(&self) -> Option<SavedOperations> {
        let checkpoint = self.checkpoint().filter(|_| self.is_mission())?;
        let (checkpoint, objectives, earlier) = match self.phase() {
            Phase::LevelCleared => {
                (self.start_of(self.level() + 1), self.objectives_met()?, self.total())
            }
            _ => (checkpoint.clone(), self.operations.earlier_objectives, self.earlier_stats()),
        };
        Some(SavedOperations {
            mission: MISSIONS[usize::from(checkpoint.stats.level) - 1].0.into(),
            cheated: self.cheated,
            objectives,
            earlier: Stats { level: self.first_level(), ..earlier },
            checkpoint,
        })
    }

    /// The player keeps all but the jetpack, which would fly over what a mission is built round.
    fn start_of(&self, level: u8) -> MissionSave {
        let mut player = self.player().clone();
        player.jetpack = None;
        MissionSave::at_start(level, &player)
    }

    /// The path of the map that it needs before it can go on.
    pub fn wanted_map(&self) -> Option<&'static str> {
        let wants = self.is_mission()
            && self.phase() == Phase::LevelCleared
            && self.operations.next_map.is_none();
        wants.then(|| MISSIONS[usize::from(self.level())].0)
    }

    pub fn supply_map(&mut self, map: Arc<Map>) {
        self.operations.next_map = Some(map);
    }

    pub(super) fn begin_next_mission(&mut self, map: &Arc<Map>) {
        self.operations.earlier_objectives = self.objectives_met().unwrap_or(0);
        self.operations.briefing = map.briefing.is_some().then_some(0.0);
        self.enter(map, self.start_of(self.level()));
        self.state.emit_start_events();
    }

    /// Goes back at once, unless the level is a maze or has been cleared. A checkpoint takes back
    /// kills, but neither time nor deaths.
    pub(super) fn restart(&mut self, from: Restart) {
        let (Some(mechanisms), Some(checkpoint), false) =
            (self.mechanisms(), self.checkpoint(), self.phase().is_cleared())
        else {
            return;
        };
        let mut save =
            if from == Restart::Level { checkpoint.restarted() } else { checkpoint.clone() };
        if from == Restart::Checkpoint {
            (save.stats.ticks, save.stats.deaths) = (self.stats().ticks, self.stats().deaths);
        }
        self.enter(&mechanisms.map().clone(), save);
        self.progress.replay(self.state.stats);
        let Player { body, yaw, .. } = self.state.player;
        self.state
            .events
            .extend([Event::Spawned { position: body.position, yaw }, Event::CheckpointReached]);
    }

    fn enter(&mut self, map: &Arc<Map>, save: MissionSave) {
        let seed = Rng::new(self.seed(), save.stats.level.into()).seed();
        let state = LevelState::from_save(map, seed, self.difficulty(), save);
        let old = std::mem::replace(&mut self.state, state);
        // A second try must not go exactly as the first did.
        (self.state.rng, self.state.uses) = (old.rng, old.uses);
        self.state.player.familiar |= old.player.familiar;
        self.state.player.map_zoom = old.player.map_zoom;
    }

    /// Begins again on another version of its map, with the player as and where they are, if they fit there.
    pub fn change_map(&mut self, map: Arc<Map>) {
        let mut game = Self::on_map(map, self.seed(), self.difficulty());
        let (old, new) = (&self.state.player, &mut game.state.player);
        let fits = game.state.world.fits(old.shape(), old.body.position)
            && game.state.world.cells().cell_at(old.eye()).is_some();
        if old.is_alive() {
            let body = if fits { old.body } else { new.body };
            new.clone_from(old);
            new.body = body;
        }
        game.state.events.clear();
        game.operations.briefing = None;
        *self = Self { ticks: self.ticks, cheated: self.cheated, ..game };
    }

    pub fn is_mission(&self) -> bool {
        self.operations.is_mission
    }

    /// While one is up, the level stands still.
    pub fn briefing(&self) -> Option<&str> {
        self.operations.briefing.and(self.map()?.briefing.as_deref())
    }

    /// Over all the missions played. None in a maze.
    pub fn objectives_met(&self) -> Option<u32> {
        Some(self.operations.earlier_objectives + self.mechanisms()?.objectives_met())
    }

    /// None in a maze.
    pub fn mechanisms(&self) -> Option<&Mechanisms> {
        if let Place::Map(mission) = &self.state.place { Some(&mission.mechanisms) } else { None }
    }

    pub fn checkpoint(&self) -> Option<&MissionSave> {
        if let Place::Map(mission) = &self.state.place { Some(&mission.checkpoint) } else { None }
    }

    pub fn map(&self) -> Option<&Map> {
        self.mechanisms().map(|mechanisms| &**mechanisms.map())
    }
}
