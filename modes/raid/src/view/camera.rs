//! The follow camera as Raid sets it, with the player's adjustments and the shake of explosions.

use crate::rules::tuning::{WALKER_HEIGHT, WALKER_RADIUS};
use crate::rules::{Event, Raid};
use glam::{Quat, Vec3};
use render::follow::{FollowCamera, Framing, Pose, Subject, WhenBlocked};
use render::{FrameParams, Options};
use sim::{Simulation, TICK};

/// It starts just under the tops of the walls, where they still hide the rooms behind them.
const FRAMING: Framing = Framing {
    distance: 6.2,
    height: 1.45,
    look_ahead: 3.0,
    tilt: 0.0,
    when_blocked: WhenBlocked::MoveInFront,
};
/// The least, the most, and the change in a second: in metres, but for the tilt's radians.
const HEIGHTS: [f32; 3] = [-1.2, 12.0, 4.0];
const DISTANCES: [f32; 3] = [3.0, 14.0, 5.0];
const LOOKS_AHEAD: [f32; 3] = [0.0, 30.0, 9.0];
const TILTS: [f32; 3] = [-0.4, 0.4, 0.4];
/// Of the worst shake, in radians and seconds.
const SHAKE_ANGLE: f32 = 0.022;
const SHAKE_SECONDS: f32 = 0.6;
/// An explosion shakes the view from this many metres away.
const SHAKE_REACH: f32 = 22.0;

/// How the player is moving the camera, each from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Adjustment {
    pub rise: f32,
    pub retreat: f32,
    pub look_farther: f32,
    pub tilt: f32,
    pub reset: bool,
}

#[derive(Clone, Debug)]
pub struct Camera {
    pub framing: Framing,
    camera: FollowCamera,
    /// From 0 to 1.
    shake: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { framing: FRAMING, camera: FollowCamera::default(), shake: 0.0 }
    }
}

impl Camera {
    /// For one tick.
    pub fn adjust(&mut self, adjustment: Adjustment) {
        let framing = &mut self.framing;
        for (value, change, [least, most, rate]) in [
            (&mut framing.height, adjustment.rise, HEIGHTS),
            (&mut framing.distance, adjustment.retreat, DISTANCES),
            (&mut framing.look_ahead, adjustment.look_farther, LOOKS_AHEAD),
            (&mut framing.tilt, adjustment.tilt, TILTS),
        ] {
            *value = (*value + change * rate * TICK).clamp(least, most);
        }
        if adjustment.reset {
            self.framing = FRAMING;
        }
    }

    pub(super) fn tick(&mut self, game: &Raid) {
        let walker = game.walker();
        self.shake = (self.shake - TICK / SHAKE_SECONDS).max(0.0);
        for event in game.events() {
            let jolt = match *event {
                Event::Landed => {
                    self.camera = FollowCamera::default();
                    0.8
                }
                Event::Explosion { position, .. } | Event::EnemyDestroyed { position, .. } => {
                    1.0 - position.distance(walker.gun_centre()) / SHAKE_REACH
                }
                Event::WalkerHurt { shielded: false, .. } => 0.55,
                Event::WalkerDestroyed | Event::Arrived { .. } => 1.0,
                _ => 0.0,
            };
            self.shake = self.shake.max(jolt);
        }
        let subject = subject(walker.body.position, walker.yaw, walker.pitch);
        self.camera.tick(&game.base().maze, &subject, &self.framing);
    }

    pub(super) fn pose(
        &self,
        game: &Raid,
        options: &Options,
        params: &FrameParams,
        seconds: f32,
    ) -> Pose {
        let subject =
            subject(game.walker().body.position_at(params.fraction), params.yaw, params.pitch);
        let maze = &game.base().maze;
        let mut pose =
            self.camera.pose(maze, &subject, &self.framing, params.fraction, options.field_of_view);
        if options.shake {
            let [across, up] = [69.0, 91.0]
                .map(|rate| libm::sinf(seconds * rate) * self.shake * self.shake * SHAKE_ANGLE);
            // It does not roll, so the horizon stays level for the mirror.
            pose.rotation =
                Quat::from_rotation_y(across) * pose.rotation * Quat::from_rotation_x(up);
        }
        pose
    }
}

fn subject(position: Vec3, yaw: f32, pitch: f32) -> Subject {
    Subject { head: position + Vec3::Y * WALKER_HEIGHT, radius: WALKER_RADIUS, yaw, pitch }
}
