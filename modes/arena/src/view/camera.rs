//! A camera behind a hover tank. All its easing runs on ticks, so it moves alike at any frame rate.

use crate::rules::Tank;
use glam::{FloatExt, Mat4, Quat, Vec3};
use level::terrain::{Terrain, smoothstep};
use render::{FrameParams, Lens, Options};
use sim::{TICK, angle};

/// In metres: behind a tank of no size, more for each metre of its radius, and the least above the ground.
const DISTANCE: [f32; 2] = [5.6, 1.9];
const CLEARANCE: f32 = 1.4;
/// The camera's height above the tank, as a share of its distance.
const RISE: f32 = 0.46;
/// Over level ground, in radians.
const PITCH: f32 = -0.135;
/// It tips by this share of the slope between the tank and the ground this many metres ahead.
const SLOPE_SHARE: f32 = 0.55;
const LOOK_AHEAD: f32 = 40.0;
/// It trails by this many seconds of the tank's motion.
const TRAILING: f32 = 0.055;
/// The share of the way to where it should be that it moves each second.
const EASING: f32 = 6.0;
/// How much wider the view is when boosting, and how much farther back from a wreck, as shares.
const BOOST_WIDENING: f32 = 0.16;
const MOURNING_DISTANCE: f32 = 1.3;
const SWEEP_SECONDS: f32 = 1.2;
/// A sweep rises by this share of its length.
const SWEEP_ARC: f32 = 0.16;
/// Where the first sweep of a match begins, from the tank.
const OPENING: Vec3 = Vec3::new(0.0, 45.0, 0.0);
/// The widest shake, in radians, and the share of it that dies away each second.
const SHAKE: f32 = 0.022;
const SHAKE_FADING: f32 = 5.0;
const NEAR: f32 = 0.3;

#[derive(Clone, Copy, Debug, Default)]
pub struct Pose {
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
}

/// What is eased from tick to tick.
#[derive(Clone, Copy, Debug, Default)]
struct Boom {
    /// From the tank to the point that the camera stands behind.
    lag: Vec3,
    pitch: f32,
    widening: f32,
    mourning: f32,
    /// From 0 to 1.
    swept: f32,
    shake: f32,
}

#[derive(Debug, Default)]
pub struct ChaseCamera {
    /// Before the last tick, and after it.
    booms: [Boom; 2],
    life: Option<u8>,
    /// Where the latest sweep began. Its yaw counts from where the player looks.
    origin: Pose,
    /// After the last tick.
    pose: Pose,
    ticks: u32,
}

impl ChaseCamera {
    /// `yaw` is where the player looks.
    pub fn tick(&mut self, tank: &Tank, yaw: f32, terrain: &Terrain) {
        self.ticks += 1;
        let craft = &tank.craft;
        if self.life != Some(tank.life) {
            let opening = Pose { position: craft.position * 1.2 + OPENING, yaw, pitch: -0.4 };
            self.origin = if self.life.is_some() { self.pose } else { opening };
            self.origin.yaw = angle::wrap(self.origin.yaw - yaw);
            self.life = Some(tank.life);
            self.booms[1] = Boom { pitch: PITCH, ..Boom::default() };
        }
        let (ahead, boom) = (angle::heading(yaw), self.booms[1]);
        let slope =
            (terrain.surface(craft.position + ahead * LOOK_AHEAD) - craft.position.y) / LOOK_AHEAD;
        let behind = terrain.surface(craft.position - ahead * distance_from(tank));
        let lift = (behind - craft.position.y).max(0.0) * 0.8;
        let wreck = f32::from(!tank.is_alive());
        let pitch = PITCH + (SLOPE_SHARE * slope.clamp(-0.4, 0.5) - 0.05 * lift).lerp(-0.24, wreck);
        let share = EASING * TICK;
        self.booms = [
            boom,
            Boom {
                lag: boom.lag.lerp(Vec3::Y * lift - craft.velocity * TRAILING, share),
                pitch: boom.pitch.lerp(pitch, 0.6 * share),
                widening: boom.widening.lerp(f32::from(craft.boosting), 0.7 * share),
                mourning: boom.mourning.lerp(wreck, 0.35 * share),
                swept: (boom.swept + TICK / SWEEP_SECONDS).min(1.0),
                shake: boom.shake * (1.0 - SHAKE_FADING * TICK),
            },
        ];
        self.pose = self.pose(tank, yaw, terrain, 1.0);
    }

    /// `strength` is from 0 to 1.
    pub fn jolt(&mut self, strength: f32) {
        self.booms[1].shake = self.booms[1].shake.max(strength.min(1.0));
    }

    /// A `fraction` of the way through the last tick.
    pub fn pose(&self, tank: &Tank, yaw: f32, terrain: &Terrain, fraction: f32) -> Pose {
        let [before, after] = self.booms;
        let eased = |part: fn(&Boom) -> f32| part(&before).lerp(part(&after), fraction);
        let distance = distance_from(tank) * (1.0 + MOURNING_DISTANCE * eased(|it| it.mourning));
        let anchor = tank.craft.position_at(fraction) + before.lag.lerp(after.lag, fraction);
        let chasing = anchor + (Vec3::Y * RISE - angle::heading(yaw)) * distance;

        let swept = smoothstep(0.0, 1.0, eased(|it| it.swept));
        let arc = 4.0 * swept * (1.0 - swept);
        let way = chasing - self.origin.position;
        let mut position =
            chasing - way * (1.0 - swept) + Vec3::Y * (SWEEP_ARC * arc * way.length());
        position.y = position.y.max(terrain.surface(position) + CLEARANCE);
        Pose {
            position,
            yaw: yaw + self.origin.yaw * (1.0 - swept),
            pitch: self.origin.pitch.lerp(eased(|it| it.pitch), swept) - 0.2 * arc,
        }
    }

    pub fn lens(&self, pose: Pose, options: &Options, params: &FrameParams) -> Lens {
        let [before, after] = self.booms;
        let time = self.ticks as f32 + params.fraction;
        let strength = if options.shake {
            SHAKE * before.shake.lerp(after.shake, params.fraction)
        } else {
            0.0
        };
        let [nod, roll] = [0.9, 0.67].map(|pace| libm::sinf(time * pace) * strength);
        let rotation = Quat::from_rotation_y(pose.yaw)
            * Quat::from_rotation_x(pose.pitch + nod)
            * Quat::from_rotation_z(roll);
        let widening = 1.0 + BOOST_WIDENING * before.widening.lerp(after.widening, params.fraction);
        let world_to_view = Mat4::from_rotation_translation(rotation, pose.position).inverse();
        let half_height = libm::tanf(options.field_of_view / 2.0) * widening;
        Lens::new(world_to_view, params.size, half_height, NEAR)
    }
}

/// In metres.
pub fn distance_from(tank: &Tank) -> f32 {
    DISTANCE[0] + DISTANCE[1] * tank.kind.specs().radius
}
