//! The camera: the player's eye, with steps, landings, blasts, death, scope and periscope added; or a
//! guided missile.

use crate::rules::tuning::RUN_SPEED;
use crate::rules::{Campaign, Event, Player, Shot};
use glam::{FloatExt, Vec2, Vec3};
use level::terrain::smoothstep;
use render::camera::{Pose, Shake, Viewpoint};
use render::{FrameParams, FrameTime, Interpolated, LightSource, Options};
use sim::{Simulation, TICK, World, angle};

/// In metres.
const NEAR: f32 = 0.02;
/// How far the eye sways and rises at a run, in metres, and strides a second.
const BOB: Vec2 = Vec2::new(0.025, 0.035);
const STRIDE_HERTZ: f32 = 1.35;
/// How far the eye dips, in metres for each m/s of a landing, and at most.
const DIP_PER_SPEED: f32 = 0.022;
const MAX_DIP: f32 = 0.3;
/// The most that the eye lags behind a stair, in metres, and the share of that which is left each tick.
const MAX_STAIR_LAG: f32 = 0.7;
const STAIR_EASE: f32 = 0.82;
/// In metres. The eye keeps this far from ceilings and walls when it leaves the head.
const CLEARANCE: f32 = 0.14;
/// Of the worst shake, in radians and seconds.
const SHAKE_ANGLE: f32 = 0.035;
const SHAKE_SECONDS: f32 = 0.75;
/// An explosion shakes the view from this many times its radius away.
const SHAKE_REACH: f32 = 3.5;
/// How far a dead player's eye falls, in metres, and rolls, in radians.
const DEATH_DROP: f32 = 1.25;
const DEATH_ROLL: f32 = 0.5;
/// The pitch that a dead player's view ends at, so that it shows more than the ground.
const DEATH_PITCH: f32 = 0.15;
const DEATH_SECONDS: f32 = 0.7;
/// Where the periscope looks from, above and behind the player, and its pitch.
const PERISCOPE_HEIGHT: f32 = 26.0;
const PERISCOPE_SETBACK: f32 = 9.0;
const PERISCOPE_PITCH: f32 = -1.1;

const HEADLIGHT: Vec3 = Vec3::new(0.72, 0.68, 0.58);
const HEADLIGHT_RANGE: f32 = 27.0;
const HEADLIGHT_ANGLES: [f32; 2] = [0.1, 0.75];

/// What moves the camera, each from 0 to 1 but for `dip` and `stair`, which are in metres.
#[derive(Clone, Copy, Debug, Default)]
struct Motion {
    speed: f32,
    dip: f32,
    stair: f32,
    recoil: f32,
    death: f32,
}

#[derive(Debug, Default)]
pub struct Camera {
    motion: Interpolated<Motion>,
    shake: Shake,
    /// What `dip` and `recoil` follow, so that neither begins with a jump.
    landing: f32,
    kick: f32,
}

/// The camera in one frame.
#[derive(Clone, Copy, Debug)]
pub struct CameraState {
    pub viewpoint: Viewpoint,
    /// How far the periscope is up, from 0 to 1.
    pub periscope: f32,
    /// The same for a scope.
    pub scope: f32,
    /// How far a step has moved the eye to the right and up, in metres.
    pub sway: Vec2,
    /// From 0 to 1.
    pub recoil: f32,
    pub death: f32,
    pub headlight: LightSource,
}

impl Camera {
    pub fn tick(&mut self, game: &Campaign) {
        let player = game.player();

        for event in game.events() {
            match *event {
                Event::Spawned { .. } => *self = Self::default(),
                Event::Landed { speed } => self.landing = (speed * DIP_PER_SPEED).min(MAX_DIP),
                Event::Fired { shooter: Player::ID, shot, .. } => {
                    self.kick = match shot {
                        Shot::Bullet => 0.3,
                        Shot::Charge => 0.0,
                        Shot::Piercing => 2.2,
                        _ => 1.5,
                    }
                }
                Event::Explosion { position, radius, .. } => {
                    self.shake.jolt(1.0 - position.distance(player.eye()) / (radius * SHAKE_REACH));
                }
                _ => {}
            }
        }
        let mut motion = self.motion.current;
        let ground_speed = if player.body.grounded { player.body.velocity.length() } else { 0.0 };
        motion.speed = motion.speed.lerp((ground_speed / RUN_SPEED).min(1.0), 0.15);
        motion.dip = motion.dip.lerp(self.landing, 0.35);
        motion.stair = ((motion.stair + player.body.stepped) * STAIR_EASE)
            .clamp(-MAX_STAIR_LAG, MAX_STAIR_LAG);
        motion.recoil = motion.recoil.lerp(self.kick, 0.5);

        if player.health <= 0.0 {
            motion.death = (motion.death + TICK / DEATH_SECONDS).min(1.0);
        }
        self.motion.push(motion);
        self.shake.tick(SHAKE_SECONDS);
        self.landing = (self.landing * 0.9 - 0.001).max(0.0);
        self.kick = (self.kick * 0.87 - 0.002).max(0.0);
    }

    pub fn state(
        &self,
        game: &Campaign,
        options: &Options,
        params: &FrameParams,
        time: FrameTime,
    ) -> CameraState {
        let player = game.player();
        let moved = |from: Vec3, offset: Vec3| {
            let (direction, length) = offset.normalize_and_length();
            let hit =
                (length > 0.0).then(|| game.world().trace_box(from, direction, length, CLEARANCE));
            hit.flatten().map_or(from + offset, |hit| hit.point)
        };
        let between = |field: fn(&Motion) -> f32| self.motion.scalar(params.fraction, field);
        let (recoil, death) = (between(|m| m.recoil), smoothstep(0.0, 1.0, between(|m| m.death)));
        let periscope = smoothstep(0.0, 1.0, player.periscope_lift_at(params.fraction));
        let heading = angle::heading(params.yaw);

        let mut sway = Vec2::ZERO;
        if options.bob {
            let step = Vec2::new(time.wave(STRIDE_HERTZ, 0.0), time.wave(2.0 * STRIDE_HERTZ, 0.0));
            sway = step * BOB * between(|m| m.speed) - Vec2::Y * between(|m| m.dip);
        }
        let mut shake = Vec3::ZERO;
        if options.shake {
            shake = (self.shake.offsets(time) + Vec3::Y * 0.25 * recoil) * SHAKE_ANGLE;
        }
        let sunk = between(|m| m.stair) + DEATH_DROP * death;
        let head = moved(player.eye_at(params.fraction), Vec3::Y * (sway.y - sunk))
            + angle::right_of(heading) * sway.x;
        // It rises clear of the walls before it draws back.
        let raised = moved(head, Vec3::Y * PERISCOPE_HEIGHT * periscope);
        let position =
            moved(raised, heading * -PERISCOPE_SETBACK * periscope * periscope * periscope);
        let pitch = params.pitch.lerp(PERISCOPE_PITCH, periscope).lerp(DEATH_PITCH, death);
        let roll = DEATH_ROLL * death;
        let missile = game.guided_missile().map(|it| it.position_at(params.fraction));
        let (position, head, pitch) =
            missile.map_or((position, head, pitch), |it| (it, it, params.pitch));
        let pose = Pose { position, yaw: params.yaw, pitch, roll };
        let scope = player.hands.scope[0].lerp(player.hands.scope[1], params.fraction);
        let zoom = 1f32.lerp(player.hands.held.specs().zoom, scope * scope);
        let field_of_view = if scope > 0.0 {
            2.0 * libm::atanf(libm::tanf(options.field_of_view / 2.0) / zoom)
        } else {
            options.field_of_view
        };
        CameraState {
            viewpoint: Viewpoint::new(pose.turned(shake), params.size, field_of_view, NEAR),
            periscope,
            scope,
            sway,
            recoil,
            death,
            headlight: LightSource::point(head, HEADLIGHT, HEADLIGHT_RANGE)
                .with_cone(angle::direction(params.yaw, params.pitch), HEADLIGHT_ANGLES),
        }
    }
}
