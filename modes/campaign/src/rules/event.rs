//! What happened during a tick, for the view and the sound to react to.

use super::{Behaviour, EnemyKind, ItemKind, Part, Phase, Shot, Team, Weapon};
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
    /// `shooter` is an enemy, or [`Player::ID`](super::Player::ID).
    Fired {
        shooter: Id,
        shot: Shot,
        position: Vec3,
        direction: Vec3,
    },
    /// The player tried to fire a weapon that is empty.
    OutOfAmmo(Weapon),
    /// The player's missile is gone, and they look through their own eyes again.
    GuidanceEnded,
    /// A bullet struck the level, an enemy or a wreck.
    Impact {
        shot: Shot,
        team: Team,
        position: Vec3,
        normal: Vec3,
        is_on_steel: bool,
    },
    ChargeStuck {
        position: Vec3,
    },
    PartBroken {
        id: Id,
        part: Part,
        position: Vec3,
    },
    WreckCrumbled {
        kind: EnemyKind,
        position: Vec3,
        yaw: f32,
    },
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
    CheckpointReached,
    /// For the first time. Going back to a checkpoint signals its objective anew.
    ObjectiveMet,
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
    /// Missiles or dynamite were dropped near a player who had run out.
    Resupplied {
        kind: ItemKind,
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
    EnemyHurt {
        id: Id,
        position: Vec3,
        damage: f32,
        by_player: bool,
    },
    /// The tank is gone from the world; this is how it last stood.
    EnemyDestroyed {
        id: Id,
        kind: EnemyKind,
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
    /// A boss began its first phase, which is 0, or went on to another.
    BossPhase {
        kind: EnemyKind,
        phase: u8,
        position: Vec3,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExplosionKind {
    Rocket,
    Mine,
    Dynamite,
    Charge,
    Tank,
}
