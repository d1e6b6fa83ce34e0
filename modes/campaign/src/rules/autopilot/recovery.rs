//! What the autopilot does when it is stuck: it jumps aside, shoots a wreck out of its way, and at
//! last goes back to the checkpoint, as a person can from the pause menu.

use crate::rules::{Campaign, Restart};
use glam::Vec3;
use sim::rng::Rng;
use sim::{Id, LevelGame, angle};

/// It is stuck if it has tried for this long and not gone this many metres.
const STUCK_SECONDS: f32 = 3.0;
const PROGRESS: f32 = 3.5;
const ESCAPE_SECONDS: f32 = 0.7;
/// A wreck this many metres away may be what stops it. It shoots at it for this long.
const WRECK_GAP: f32 = 2.5;
const CLEARING_SECONDS: f32 = 5.0;
/// With no way on, it waits this long for a door to open.
const DOOR_SECONDS: f32 = 8.0;
/// It gives up after this long with no way to any goal, or with nothing achieved.
const LOST_SECONDS: f32 = 20.0;
const IDLE_SECONDS: f32 = 150.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Recovery {
    /// Where it last made progress, and for how long it has tried since.
    progress_point: Vec3,
    trying: f32,
    /// The way out, and the seconds left of taking it.
    escape: Option<(Vec3, f32)>,
    clearing: Option<(Id, f32)>,
    lost_seconds: f32,
    /// The kills and objectives so far, and the seconds since they changed.
    achieved: (u32, Option<u32>),
    idle_seconds: f32,
}

impl Recovery {
    /// Counts `seconds`, and gives the way to go if that is not the usual one.
    pub fn tick(
        &mut self,
        game: &Campaign,
        (is_walking, has_way): (bool, bool),
        seconds: f32,
        rng: &mut Rng,
    ) -> Option<Vec3> {
        let (feet, achieved) =
            (game.player().body.position, (game.stats().kills, game.objectives_met()));
        self.lost_seconds = if has_way { 0.0 } else { self.lost_seconds + seconds };
        self.idle_seconds = if std::mem::replace(&mut self.achieved, achieved) == achieved {
            self.idle_seconds + seconds
        } else {
            0.0
        };
        self.escape.take_if(|it| {
            it.1 -= seconds;
            it.1 <= 0.0
        });
        self.clearing.take_if(|it| {
            it.1 -= seconds;
            it.1 <= 0.0
        });
        self.trying += seconds;
        if (!is_walking && self.lost_seconds < DOOR_SECONDS)
            || feet.distance(self.progress_point) > PROGRESS
        {
            (self.progress_point, self.trying) = (feet, 0.0);
        }
        if self.trying > STUCK_SECONDS {
            let wreck =
                game.wrecks().iter().find(|it| it.hull().is_within(feet + Vec3::Y, WRECK_GAP));
            let way = wreck.map_or_else(
                || rng.spread(std::f32::consts::PI),
                |it| angle::yaw_of(feet - it.body.position),
            );
            (self.escape, self.trying) = (Some((angle::heading(way), ESCAPE_SECONDS)), 0.0);
            self.clearing = wreck.map(|it| (it.id, CLEARING_SECONDS));
        }
        let waits = self.obstacle(game).map(|_| Vec3::ZERO);
        self.escape.map(|it| it.0).or(waits)
    }

    pub fn jumps(&self) -> bool {
        self.escape.is_some() && self.clearing.is_none() && self.lost_seconds > DOOR_SECONDS
    }

    /// The middle of a wreck to shoot at, once it has backed away from that.
    pub fn obstacle(&self, game: &Campaign) -> Option<Vec3> {
        let (id, _) = self.clearing.filter(|_| self.escape.is_none())?;
        Some(game.wrecks().iter().find(|it| it.id == id)?.hull().centre())
    }

    pub fn restart(&self, game: &Campaign) -> Option<Restart> {
        let has_given_up = self.lost_seconds > LOST_SECONDS || self.idle_seconds > IDLE_SECONDS;
        (has_given_up && game.goals().next().is_some()).then_some(Restart::Checkpoint)
    }
}
