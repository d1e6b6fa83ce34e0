//! What happens in a tick, for the view and the sound to react to.

use super::{AiState, DeviceKind, EnemyKind, SupplyKind};
use glam::Vec3;
use sim::{Id, Phase};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    BaseEntered,
    /// The walker stands at the start, at first or after a death.
    Landed,
    /// Every installation is down, so the walker may leave by its pad.
    PadOpened,
    /// And it has.
    Left,
    PhaseChanged(Phase),

    /// `by` is the walker or an enemy.
    Fired {
        by: Id,
        position: Vec3,
        direction: Vec3,
        rocket: bool,
    },
    OutOfRockets,
    Overheated,
    Dashed,
    /// It is heard `reach` metres away, where no wall is between.
    Noise {
        position: Vec3,
        reach: f32,
    },
    /// A bolt has ended against something. `surface` is the normal of a wall or the floor.
    Impact {
        position: Vec3,
        surface: Option<Vec3>,
        hostile: bool,
    },
    /// Of a rocket, or of a fuel cell.
    Explosion {
        position: Vec3,
        radius: f32,
        surface: Option<Vec3>,
        fuel: bool,
    },

    /// `shielded` if the shield took all of it.
    WalkerHurt {
        damage: f32,
        from: Vec3,
        shielded: bool,
    },
    WalkerDestroyed,
    EnemyHurt {
        position: Vec3,
        ambush: bool,
    },
    EnemyDestroyed {
        kind: EnemyKind,
        position: Vec3,
        yaw: f32,
        points: u32,
        ambush: bool,
        /// By a takedown.
        silent: bool,
    },
    /// `silent` if it was disabled and not shot.
    Sabotaged {
        kind: DeviceKind,
        position: Vec3,
        yaw: f32,
        points: u32,
        silent: bool,
    },
    AlarmRaised,
    AiStateChanged {
        position: Vec3,
        ai_state: AiState,
    },
    /// A reserve has landed.
    Arrived {
        kind: EnemyKind,
        position: Vec3,
    },
    PickedUp {
        kind: SupplyKind,
        position: Vec3,
    },
}
