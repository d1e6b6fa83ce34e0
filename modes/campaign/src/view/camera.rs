//! The camera: the player's eye, with steps, landings, blasts, death and the periscope added.

use super::Moment;
use crate::rules::tuning::RUN_SPEED;
use crate::rules::{Campaign, Event, Player};
use glam::{EulerRot, FloatExt, Mat4, Quat, Vec2, Vec3};
use level::terrain::smoothstep;
use render::lights::LightSource;
use render::{FrameParams, Lens, Options};
use sim::{Simulation, TICK, angle};

/// In metres.
const NEAR: f32 = 0.06;
/// How far the eye sways and rises at a run, in metres, and strides a second.
const BOB: Vec2 = Vec2::new(0.025, 0.035);
const STRIDE_HERTZ: f32 = 1.35;
/// How far the knees give, in metres for each m/s of a landing, and at most.
const DIP_PER_SPEED: f32 = 0.022;
const DEEPEST_DIP: f32 = 0.3;
/// Of the worst shake, in radians and seconds.
const SHAKE_ANGLE: f32 = 0.035;
const SHAKE_SECONDS: f32 = 0.75;
/// An explosion shakes the view from this many times its radius away.
const SHAKE_REACH: f32 = 3.5;
/// How far a dead player's eye falls, in metres, and rolls, in radians.
const DEATH_DROP: f32 = 1.25;
const DEATH_ROLL: f32 = 0.5;
/// Wherever the player looked, the view ends on more than the ground. In radians.
const DEATH_PITCH: f32 = 0.15;
const DEATH_SECONDS: f32 = 0.7;
/// Where the periscope looks from, above and behind the player, and its pitch.
const PERISCOPE_HEIGHT: f32 = 26.0;
const PERISCOPE_SETBACK: f32 = 9.0;
const PERISCOPE_PITCH: f32 = -1.1;

const HEADLIGHT: Vec3 = Vec3::new(0.72, 0.68, 0.58);
const HEADLIGHT_RANGE: f32 = 27.0;
const HEADLIGHT_ANGLES: [f32; 2] = [0.1, 0.75];

/// What moves the camera, each from 0 to 1 but for `dip`, which is in metres.
#[derive(Clone, Copy, Debug, Default)]
struct Motion {
    pace: f32,
    dip: f32,
    shake: f32,
    recoil: f32,
    collapse: f32,
}

#[derive(Debug, Default)]
pub struct Camera {
    previous: Motion,
    current: Motion,
    /// What `dip` and `recoil` follow, so that neither begins with a jump.
    landing: f32,
    kick: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub position: Vec3,
    pub rotation: Quat,
    pub yaw: f32,
    /// How far the periscope is up, from 0 to 1.
    pub lift: f32,
    /// How far a step has moved the eye to the right and up, in metres.
    pub sway: Vec2,
    /// From 0 to 1.
    pub recoil: f32,
    pub collapse: f32,
    pub headlight: LightSource,
}

impl Camera {
    pub fn tick(&mut self, game: &Campaign) {
        let player = game.player();
        self.previous = self.current;
        for event in game.events() {
            match *event {
                Event::Spawned { .. } => *self = Self::default(),
                Event::Landed { speed } => self.landing = (speed * DIP_PER_SPEED).min(DEEPEST_DIP),
                Event::Fired { shooter: Player::ID, .. } => self.kick = 1.5,
                Event::Explosion { position, radius, .. } => {
                    let nearness = 1.0 - position.distance(player.eye()) / (radius * SHAKE_REACH);
                    self.current.shake = self.current.shake.max(nearness);
                }
                _ => {}
            }
        }
        let motion = &mut self.current;
        let speed = if player.body.grounded { player.body.velocity.length() } else { 0.0 };
        motion.pace = motion.pace.lerp((speed / RUN_SPEED).min(1.0), 0.15);
        motion.dip = motion.dip.lerp(self.landing, 0.35);
        motion.recoil = motion.recoil.lerp(self.kick, 0.5);
        motion.shake = (motion.shake - TICK / SHAKE_SECONDS).max(0.0);
        if player.health <= 0.0 {
            motion.collapse = (motion.collapse + TICK / DEATH_SECONDS).min(1.0);
        }
        self.landing = (self.landing * 0.9 - 0.001).max(0.0);
        self.kick = (self.kick * 0.87 - 0.002).max(0.0);
    }

    pub fn viewpoint(&self, moment: &Moment, params: &FrameParams) -> Viewpoint {
        let (player, options) = (moment.game.player(), moment.options);
        let between =
            |of: fn(&Motion) -> f32| of(&self.previous).lerp(of(&self.current), params.fraction);
        let (recoil, collapse) =
            (between(|m| m.recoil), smoothstep(0.0, 1.0, between(|m| m.collapse)));
        let lift = smoothstep(0.0, 1.0, player.periscope_lift_at(params.fraction));
        let heading = angle::heading(params.yaw);

        let mut sway = Vec2::ZERO;
        if options.bob {
            let step =
                Vec2::new(moment.wave(STRIDE_HERTZ, 0.0), moment.wave(2.0 * STRIDE_HERTZ, 0.0));
            sway = step * BOB * between(|m| m.pace) - Vec2::Y * between(|m| m.dip);
        }
        let mut tremor = Vec3::ZERO;
        if options.shake {
            let shake = between(|m| m.shake);
            let waves =
                Vec3::new(moment.wave(11.0, 0.0), moment.wave(14.3, 1.0), moment.wave(8.7, 2.0));
            tremor = (waves * shake * shake + Vec3::Y * 0.25 * recoil) * SHAKE_ANGLE;
        }
        let head = player.eye_at(params.fraction)
            + angle::right_of(heading) * sway.x
            + Vec3::Y * (sway.y - DEATH_DROP * collapse);
        // It rises clear of the walls before it draws back.
        let raised = Vec3::Y * PERISCOPE_HEIGHT - heading * PERISCOPE_SETBACK * lift * lift;
        let pitch = params.pitch.lerp(PERISCOPE_PITCH, lift).lerp(DEATH_PITCH, collapse);
        let angles = Vec3::new(params.yaw, pitch, DEATH_ROLL * collapse) + tremor;
        Viewpoint {
            position: head + raised * lift,
            rotation: Quat::from_euler(EulerRot::YXZ, angles.x, angles.y, angles.z),
            yaw: params.yaw,
            lift,
            sway,
            recoil,
            collapse,
            headlight: LightSource::point(head, HEADLIGHT, HEADLIGHT_RANGE)
                .aimed(angle::direction(params.yaw, params.pitch), HEADLIGHT_ANGLES),
        }
    }
}

impl Viewpoint {
    pub fn to_world(self) -> Mat4 {
        Mat4::from_rotation_translation(self.rotation, self.position)
    }

    pub fn lens(&self, options: &Options, params: &FrameParams) -> Lens {
        let world_to_view =
            Mat4::from_quat(self.rotation.conjugate()) * Mat4::from_translation(-self.position);
        Lens::new(world_to_view, params.size, libm::tanf(options.field_of_view / 2.0), NEAR)
    }
}
