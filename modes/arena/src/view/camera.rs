//! A camera behind a hover tank. All its easing runs on ticks, so it moves alike at any frame rate.

use crate::rules::{Field, Tank};
use glam::{FloatExt, Vec3};
use level::terrain::smoothstep;
use render::camera::{Pose, Shake, Viewpoint};
use render::{FrameParams, FrameTime, Interpolated, Options};
use sim::{TICK, angle};

/// In metres: the base distance behind a tank, and what each metre of its radius adds.
const DISTANCE: [f32; 2] = [5.6, 1.9];
/// In metres above the ground.
const CLEARANCE: f32 = 1.4;
/// The camera's height above the tank, as a share of its distance.
const RISE: f32 = 0.46;
/// Over level ground, in radians.
const PITCH: f32 = -0.135;
/// It tips by this share of the slope between the tank and the ground this many metres ahead.
const SLOPE_SHARE: f32 = 0.55;
const LOOK_AHEAD: f32 = 40.0;
/// It lags by this many seconds of the tank's motion.
const LAG_SECONDS: f32 = 0.055;
/// The share of the way to where it should be that it moves each second.
const EASING: f32 = 6.0;
/// How much wider the view is when boosting, and how much farther back from a wreck, as shares.
const BOOST_WIDENING: f32 = 0.16;
const DEATH_PULLBACK: f32 = 1.3;
const TRANSITION_SECONDS: f32 = 1.2;
/// The flight to a newly spawned tank arcs upward by this share of its length.
const TRANSITION_ARC: f32 = 0.16;
/// Where the first such flight of a match begins, from the tank.
const OPENING: Vec3 = Vec3::new(0.0, 45.0, 0.0);
/// Of the worst shake: its yaw, pitch and roll in radians, and how long it lasts.
const SHAKE_ANGLES: Vec3 = Vec3::new(0.0, 0.022, 0.022);
const SHAKE_SECONDS: f32 = 0.6;
/// In metres: how far it keeps from a wall or a ceiling.
const WALL_CLEARANCE: f32 = 0.6;
/// In metres above the tank: what it keeps in sight.
const PIVOT_HEIGHT: f32 = 3.0;
const NEAR: f32 = 0.3;

/// What is eased from tick to tick.
#[derive(Clone, Copy, Debug, Default)]
struct Boom {
    /// From the tank to the point that the camera stands behind.
    lag: Vec3,
    pitch: f32,
    widening: f32,
    pullback: f32,
    /// The share of its distance that a wall has taken. It gives way at once, and comes back slowly.
    shortening: f32,
    /// From 0 to 1.
    transition: f32,
}

#[derive(Debug, Default)]
pub struct ChaseCamera {
    boom: Interpolated<Boom>,
    shake: Shake,
    life: Option<u8>,
    /// Where the latest flight began. Its yaw counts from where the player looks.
    origin: Pose,
    /// After the last tick.
    pose: Pose,
    ticks: u32,
}

impl ChaseCamera {
    /// `yaw` is where the player looks.
    pub fn tick(&mut self, tank: &Tank, yaw: f32, field: &Field) {
        self.ticks += 1;
        let craft = &tank.craft;
        if self.life != Some(tank.life) {
            let opening = Pose::new(craft.position * 1.2 + OPENING, yaw, -0.4);
            self.origin = if self.life.is_some() { self.pose } else { opening };
            self.origin.yaw = angle::wrap(self.origin.yaw - yaw);
            self.life = Some(tank.life);
            self.boom.current = Boom { pitch: PITCH, ..Boom::default() };
        }
        let (ahead, boom) = (angle::heading(yaw), self.boom.current);
        let rise = field.surface(craft.position + ahead * LOOK_AHEAD) - craft.position.y;
        let slope = rise / LOOK_AHEAD;
        let behind = field.surface(craft.position - ahead * distance_from(tank));
        let lift = (behind - craft.position.y).max(0.0) * 0.8;
        let wreck = f32::from(!tank.is_alive());
        let pitch = PITCH + (SLOPE_SHARE * slope.clamp(-0.4, 0.5) - 0.05 * lift).lerp(-0.24, wreck);
        let share = EASING * TICK;
        self.boom.push(Boom {
            lag: boom.lag.lerp(Vec3::Y * lift - craft.velocity * LAG_SECONDS, share),
            pitch: boom.pitch.lerp(pitch, 0.6 * share),
            widening: boom.widening.lerp(f32::from(craft.boosting), 0.7 * share),
            pullback: boom.pullback.lerp(wreck, 0.35 * share),
            shortening: boom.shortening.lerp(0.0, 0.5 * share),
            transition: (boom.transition + TICK / TRANSITION_SECONDS).min(1.0),
        });
        let [pivot, end] = self.boom_ends(tank, yaw, 1.0);
        let shortening = &mut self.boom.current.shortening;
        *shortening = shortening.max(obstructed_share(field, pivot, end));
        self.shake.tick(SHAKE_SECONDS);
        self.pose = self.pose(tank, yaw, field, 1.0);
    }

    /// `amplitude` is a share of the worst shake.
    pub fn jolt(&mut self, amplitude: f32) {
        self.shake.jolt(amplitude.max(0.0).sqrt());
    }

    /// From above the tank to where the camera would be, with nothing in the way.
    fn boom_ends(&self, tank: &Tank, yaw: f32, fraction: f32) -> [Vec3; 2] {
        let pullback = self.boom.scalar(fraction, |it| it.pullback);
        let distance = distance_from(tank) * (1.0 + DEATH_PULLBACK * pullback);
        let position = tank.craft.position_at(fraction);
        let anchor = position + self.boom.vector(fraction, |it| it.lag);
        [
            position + Vec3::Y * PIVOT_HEIGHT,
            anchor + (Vec3::Y * RISE - angle::heading(yaw)) * distance,
        ]
    }

    /// A `fraction` of the way through the last tick.
    pub fn pose(&self, tank: &Tank, yaw: f32, field: &Field, fraction: f32) -> Pose {
        let eased = |part: fn(&Boom) -> f32| self.boom.scalar(fraction, part);
        let [pivot, end] = self.boom_ends(tank, yaw, fraction);
        // The mouse turns it between ticks too.
        let shortening = eased(|it| it.shortening).max(obstructed_share(field, pivot, end));
        let chasing = end + (pivot - end) * shortening;

        let transition = smoothstep(0.0, 1.0, eased(|it| it.transition));
        let arc = 4.0 * transition * (1.0 - transition);
        let way = chasing - self.origin.position;
        let mut position =
            chasing - way * (1.0 - transition) + Vec3::Y * (TRANSITION_ARC * arc * way.length());
        position.y = position.y.max(field.surface(position) + CLEARANCE);
        let pitch = self.origin.pitch.lerp(eased(|it| it.pitch), transition) - 0.2 * arc;
        Pose::new(position, yaw + self.origin.yaw * (1.0 - transition), pitch)
    }

    pub fn viewpoint(
        &self,
        tank: &Tank,
        field: &Field,
        options: &Options,
        params: &FrameParams,
    ) -> Viewpoint {
        let mut pose = self.pose(tank, params.yaw, field, params.fraction);
        if options.shake {
            let time = FrameTime::new(self.ticks, params.fraction);
            pose = pose.turned(self.shake.offsets(time) * SHAKE_ANGLES);
        }
        let widening = 1.0 + BOOST_WIDENING * self.boom.scalar(params.fraction, |it| it.widening);
        let field_of_view = 2.0 * libm::atanf(libm::tanf(options.field_of_view / 2.0) * widening);
        Viewpoint::new(pose, params.size, field_of_view, NEAR).converging_at(distance_from(tank))
    }
}

/// How much of the way between two points lies beyond the first structure.
fn obstructed_share(field: &Field, from: Vec3, to: Vec3) -> f32 {
    let (direction, length) = (to - from).normalize_and_length();
    let hit = field.trace_structures(from, direction, length, WALL_CLEARANCE);
    hit.map_or(0.0, |hit| 1.0 - hit.distance / length)
}

/// In metres.
fn distance_from(tank: &Tank) -> f32 {
    DISTANCE[0] + DISTANCE[1] * tank.kind.specs().radius
}
