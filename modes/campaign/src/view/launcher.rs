//! The launcher on the player's shoulder. It has a view of its own, so it never pokes into a wall.

use super::Moment;
use super::camera::Viewpoint;
use crate::rules::tuning::RELOAD_SECONDS;
use content::SpriteId;
use glam::{Mat4, Vec2, Vec3, Vec4};
use level::maze::Maze;
use raster::{LightSet, View};
use render::Eye;
use render::context::{Decal, ModelInstance, RenderContext, upright};
use render::lights::{LightSource, Lights};
use render::sprites::{Sprite, SpriteBatch};
use std::f32::consts::PI;

/// In stereo, what is this many metres from the eye seems to lie on the screen.
const CONVERGENCE: f32 = 1.0;
/// At full depth, something so near could not be fused.
const STEREO_DEPTH: f32 = 0.3;
/// From the eye to the launcher's origin, and to where a missile seems to leave it.
const CARRIED_AT: Vec3 = Vec3::new(0.37, -0.26, -0.2);
pub const MOUTH: Vec3 = Vec3::new(0.5, -0.36, -0.6);
/// How far it is turned in toward the crosshair, in radians.
const TOE_IN: f32 = 0.04;
/// At full recoil, in metres and radians.
const KICK: Vec3 = Vec3::new(0.01, -0.01, 0.15);
const KICK_PITCH: f32 = 0.07;
/// How far it sinks halfway through reloading, and when it is put away, in metres.
const RELOAD_DROP: f32 = 0.045;
const STOWED_DROP: f32 = 0.6;
const FLASH_SECONDS: f32 = 0.1;
/// The player sees its shaded side, so it gets this much more ambient light, and a share of all
/// the light round it.
const FILL_LIGHT: f32 = 0.33;
const BOUNCED_LIGHT: f32 = 0.3;
/// The most that lamps and fire together give it. More would wash out its paint.
const BRIGHTEST_GLOW: f32 = 1.5;
const LOADED: Vec3 = Vec3::new(0.3, 1.3, 0.35);
const LOADING: Vec3 = Vec3::new(0.55, 0.35, 0.05);
const EMPTY: Vec3 = Vec3::new(1.2, 0.12, 0.08);

/// The eye that sees the launcher.
pub fn eye(of_world: Eye) -> Eye {
    of_world.converging_at(CONVERGENCE).flattened(STEREO_DEPTH)
}

/// How the launcher is held in one frame.
pub struct LauncherPose {
    eye: Vec3,
    transform: Mat4,
    lamp: Vec3,
    /// From 1 as a missile leaves, down to 0.
    flash: f32,
}

impl LauncherPose {
    /// There is none while the launcher is out of sight.
    pub fn new(moment: &Moment, viewpoint: &Viewpoint) -> Option<Self> {
        let player = moment.game.player();
        let stowed = (viewpoint.lift * 4.0).max(viewpoint.collapse * 2.0);
        let reload = if player.reload > 0.0 { player.reload + moment.earliness() } else { 0.0 };
        let lowered = libm::sinf(PI * (reload / RELOAD_SECONDS).min(1.0));
        let drop = RELOAD_DROP * lowered * lowered + STOWED_DROP * stowed;
        let lag = (viewpoint.sway * Vec2::new(-0.4, 0.2)).extend(0.0);
        let offset = CARRIED_AT + KICK * viewpoint.recoil + lag - Vec3::Y * drop;
        let tilt = Mat4::from_rotation_x(KICK_PITCH * viewpoint.recoil);
        (stowed < 1.0).then(|| Self {
            eye: viewpoint.position,
            transform: viewpoint.to_world() * upright(offset, TOE_IN) * tilt,
            lamp: match (player.missiles, reload > 0.0) {
                (0, _) => EMPTY,
                (_, true) => LOADING,
                (_, false) => LOADED,
            },
            flash: (1.0 - (RELOAD_SECONDS - reload) / FLASH_SECONDS).clamp(0.0, 1.0),
        })
    }

    /// Gives `view` the lights of the launcher's room, dimmed if they would burn it out.
    pub fn light(&self, view: &mut View, lights: &Lights, maze: &Maze, daylight: Vec3) {
        let glow = lights.irradiance_at(maze, self.eye);
        let exposure = BRIGHTEST_GLOW / glow.max_element().max(BRIGHTEST_GLOW);
        for source in lights.sources_at(maze, self.eye) {
            view.light(LightSource { color: source.color * exposure, ..*source }.light());
        }
        view.ambient(FILL_LIGHT + (daylight + glow * exposure) * BOUNCED_LIGHT);
    }

    pub fn draw(&self, view: &mut View, moment: &Moment, sprites: &SpriteBatch) {
        let mut instance = ModelInstance::new(
            moment.models.launcher.in_hand(moment.options.quality),
            self.transform,
        );
        instance.lamp = Some(("ready", self.lamp));
        instance.draw(view, LightSet::ALL, moment.options.bump);
        if self.flash > 0.0 && moment.options.flashes {
            let color = Vec3::splat(self.flash);
            let size = 0.75 - 0.3 * self.flash;
            let sprite =
                Sprite::glow(SpriteId::MuzzleFlash, instance.position_of("muzzle"), size, color);
            view.billboard(sprites.material(true), sprites.trimmed(&sprite));
        }
    }
}

/// Marks the player's place in the periscope's view: a ring, with the launcher as its pointer.
pub fn draw_from_above(moment: &Moment, context: &mut RenderContext, viewpoint: &Viewpoint) {
    let shown = 2.0 * viewpoint.lift - 1.0;
    if shown <= 0.0 {
        return;
    }
    let feet = moment.game.player().body.position_at(moment.fraction);
    let size = 3.2 + 0.3 * moment.wave(1.2, 0.0);
    context.decal(&Decal::light(SpriteId::ShockRing, feet, size, Vec4::new(0.6, 2.0, 1.2, shown)));
    let transform =
        upright(feet + Vec3::Y * 1.4, viewpoint.yaw) * Mat4::from_scale(Vec3::splat(2.0 * shown));
    context.draw_model(&ModelInstance {
        tint: Vec3::splat(2.0),
        ..ModelInstance::new(moment.models.launcher.in_hand(moment.options.quality), transform)
    });
}
