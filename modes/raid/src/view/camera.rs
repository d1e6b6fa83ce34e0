//! The follow camera as Raid sets it, with the player's adjustments and the shake of explosions.

use crate::rules::tuning::{WALKER_HEIGHT, WALKER_RADIUS};
use crate::rules::{Event, Raid};
use glam::Vec3;
use render::camera::{FollowCamera, Framing, Shake, Subject, Viewpoint, WhenBlocked};
use render::{FrameParams, FrameTime, Options};
use sim::{Simulation, TICK};

/// It starts just under the tops of the walls, where they still hide the rooms behind them.
const FRAMING: Framing = Framing {
    distance: 6.2,
    height: 1.45,
    look_ahead: 3.0,
    tilt: 0.0,
    when_blocked: WhenBlocked::MoveInFront,
};
/// The minimum, the maximum, and the change in a second: in metres, but for the tilt's radians.
const HEIGHTS: [f32; 3] = [-1.2, 12.0, 4.0];
const DISTANCES: [f32; 3] = [3.0, 14.0, 5.0];
const LOOK_AHEADS: [f32; 3] = [0.0, 30.0, 9.0];
const TILTS: [f32; 3] = [-0.4, 0.4, 0.4];
/// In metres from its head. From nearer, the walker would fill the picture, so it is left out.
const NEAREST_SHOWN: f32 = 2.7;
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
    follow: FollowCamera,
    shake: Shake,
}

impl Default for Camera {
    fn default() -> Self {
        Self { framing: FRAMING, follow: FollowCamera::default(), shake: Shake::default() }
    }
}

impl Camera {
    /// For one tick.
    pub fn adjust(&mut self, adjustment: Adjustment) {
        let framing = &mut self.framing;
        for (value, change, [min, max, rate]) in [
            (&mut framing.height, adjustment.rise, HEIGHTS),
            (&mut framing.distance, adjustment.retreat, DISTANCES),
            (&mut framing.look_ahead, adjustment.look_farther, LOOK_AHEADS),
            (&mut framing.tilt, adjustment.tilt, TILTS),
        ] {
            *value = (*value + change * rate * TICK).clamp(min, max);
        }
        if adjustment.reset {
            self.framing = FRAMING;
        }
    }

    pub(super) fn tick(&mut self, game: &Raid) {
        let walker = game.walker();

        for event in game.events() {
            let jolt = match *event {
                Event::Landed => {
                    self.follow = FollowCamera::default();
                    0.8
                }
                Event::Explosion { position, .. }
                | Event::EnemyDestroyed { position, silent: false, .. }
                | Event::Sabotaged { position, silent: false, .. } => {
                    1.0 - position.distance(walker.gun_centre()) / SHAKE_REACH
                }
                Event::WalkerHurt { shielded: false, .. } => 0.55,
                Event::WalkerDestroyed | Event::Arrived { .. } => 1.0,
                _ => 0.0,
            };
            self.shake.jolt(jolt);
        }
        self.shake.tick(SHAKE_SECONDS);
        let subject = subject(walker.body.position, walker.yaw, walker.pitch);
        self.follow.tick(&game.base().world, &subject, &self.framing);
    }

    pub(super) fn viewpoint(
        &self,
        game: &Raid,
        options: &Options,
        params: &FrameParams,
        time: FrameTime,
    ) -> Viewpoint {
        let position = game.walker().body.position_at(params.fraction);
        let (world, subject) = (&game.base().world, subject(position, params.yaw, params.pitch));
        let shake = if options.shake { self.shake.offsets(time) * SHAKE_ANGLE } else { Vec3::ZERO };
        self.follow
            .viewpoint(world, &subject, &self.framing, params, options.field_of_view)
            // The reflection needs a level horizon, so it never rolls.
            .turned(shake.with_z(0.0))
            .converging_at(self.framing.distance)
    }
}

/// Whether a camera at `eye` shows a walker that stands at `position`.
pub(super) fn shows_walker(eye: Vec3, position: Vec3) -> bool {
    eye.distance(position + Vec3::Y * WALKER_HEIGHT) > NEAREST_SHOWN
}

fn subject(position: Vec3, yaw: f32, pitch: f32) -> Subject {
    Subject { head: position + Vec3::Y * WALKER_HEIGHT, radius: WALKER_RADIUS, yaw, pitch }
}
