//! What happened during a tick, for the view and the sound to react to.

use super::{Behaviour, CommanderPhase, ItemKind, Phase, TankKind};
use glam::Vec3;
use level::SolidId;
use map::Signal;
use sim::Id;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// There is a new level, and nothing of the old one is left.
    LevelStarted {
        level: u8,
    },
    /// The player was put somewhere, looking level along `yaw`.
    Spawned {
        position: Vec3,
        yaw: f32,
    },
    PhaseChanged(Phase),
    /// `shooter` is a tank, or [`Player::ID`](super::Player::ID).
    Fired {
        shooter: Id,
        position: Vec3,
        direction: Vec3,
    },
    /// The player tried to fire with no missile.
    OutOfMissiles,
    /// `surface` is the normal of the wall or ground that it went off against, a hand's breadth
    /// from `position`.
    Explosion {
        kind: ExplosionKind,
        position: Vec3,
        radius: f32,
        surface: Option<Vec3>,
    },
    /// A blast at `from` opened this wall.
    WallBreached {
        wall: SolidId,
        from: Vec3,
    },
    /// `from` is the place that the harm came from.
    PlayerHurt {
        damage: f32,
        from: Vec3,
    },
    /// One of a map's mechanisms did something.
    Map(Signal),
    Splashed {
        position: Vec3,
    },
    Jumped,
    Landed {
        speed: f32,
    },
    /// `first` is set for the first of its kind in this game.
    PickedUp {
        id: Id,
        kind: ItemKind,
        position: Vec3,
        first: bool,
    },
    /// Missiles were dropped near a player who had run out.
    Resupplied {
        position: Vec3,
    },
    JetpackDropped {
        position: Vec3,
    },
    Cheated,
    MineLaid {
        position: Vec3,
    },
    MineArmed {
        position: Vec3,
    },
    DynamiteLit {
        position: Vec3,
    },
    TankHurt {
        id: Id,
        position: Vec3,
        damage: f32,
        by_player: bool,
    },
    /// The tank is gone from the world; this is how it last stood.
    TankDestroyed {
        id: Id,
        kind: TankKind,
        position: Vec3,
        velocity: Vec3,
        yaw: f32,
        turret_yaw: f32,
        points: u32,
    },
    BehaviourChanged {
        id: Id,
        position: Vec3,
        behaviour: Behaviour,
    },
    /// A tank will fire in `seconds`.
    WindingUp {
        id: Id,
        position: Vec3,
        seconds: f32,
    },
    /// The commander arrived, which is its first phase, or went on to another.
    Commander {
        phase: CommanderPhase,
        position: Vec3,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExplosionKind {
    Rocket,
    Mine,
    Dynamite,
    Tank,
}
