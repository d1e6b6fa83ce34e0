//! The view model: the launcher on the player's shoulder.

use super::camera::CameraState;
use crate::art::Models;
use crate::rules::Player;
use crate::rules::tuning::RELOAD_SECONDS;
use content::SpriteId;
use glam::{Mat4, Vec2, Vec3, Vec4};
use raster::LightSet;
use render::{Decal, FrameTime, LightSource, ModelInstance, RenderContext, Sprite, upright};
use std::f32::consts::PI;

/// From the eye to the launcher's origin, and to where a missile seems to leave it.
const ORIGIN: Vec3 = Vec3::new(0.37, -0.26, -0.2);
pub const MUZZLE: Vec3 = Vec3::new(0.5, -0.36, -0.6);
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
/// The most that local lights together give it. More would wash out its paint.
const MAX_LOCAL_LIGHT: f32 = 1.5;
const LOADED: Vec3 = Vec3::new(0.3, 1.3, 0.35);
const LOADING: Vec3 = Vec3::new(0.55, 0.35, 0.05);
const EMPTY: Vec3 = Vec3::new(1.2, 0.12, 0.08);

/// How the launcher is held in one frame.
pub struct Launcher {
    transform: Mat4,
    lamp: Vec3,
    /// From 1 as a missile leaves, down to 0.
    flash: f32,
}

impl Launcher {
    /// There is none while the launcher is out of sight.
    pub fn new(player: &Player, camera: &CameraState, time: FrameTime) -> Option<Self> {
        let pose = camera.viewpoint.pose();
        let to_world = Mat4::from_rotation_translation(pose.rotation(), pose.position);
        let stowed = (camera.periscope * 4.0).max(camera.death * 2.0);
        let reload = if player.reload > 0.0 { player.reload + time.lag() } else { 0.0 };
        let lowered = libm::sinf(PI * (reload / RELOAD_SECONDS).min(1.0));
        let drop = RELOAD_DROP * lowered * lowered + STOWED_DROP * stowed;
        let lag = (camera.sway * Vec2::new(-0.4, 0.2)).extend(0.0);
        let offset = ORIGIN + KICK * camera.recoil + lag - Vec3::Y * drop;
        let tilt = Mat4::from_rotation_x(KICK_PITCH * camera.recoil);
        (stowed < 1.0).then(|| Self {
            transform: to_world * upright(offset, TOE_IN) * tilt,
            lamp: match (player.missiles, reload > 0.0) {
                (0, _) => EMPTY,
                (_, true) => LOADING,
                (_, false) => LOADED,
            },
            flash: (1.0 - (RELOAD_SECONDS - reload) / FLASH_SECONDS).clamp(0.0, 1.0),
        })
    }

    pub fn draw(&self, models: &Models, context: &mut RenderContext) {
        // It gets the lights of its room, dimmed if they would overexpose it.
        let (eye, options) = (context.camera_position, context.options);
        let local = context.irradiance_at(eye);
        let exposure = MAX_LOCAL_LIGHT / local.max_element().max(MAX_LOCAL_LIGHT);
        for source in context.lights.sources_at(context.world, eye) {
            context.view.light(LightSource { color: source.color * exposure, ..*source }.light());
        }
        let bounced = (context.average_light(eye) + local * exposure) * BOUNCED_LIGHT;
        context.view.ambient(FILL_LIGHT + bounced);
        if let Some(probe) = context.light_at(eye).probe {
            context.view.sun(probe.toward, probe.direct * exposure);
        }

        let model = models.launcher.in_hand(options.quality);
        let instance = ModelInstance::new(model, self.transform).with_lamp("ready", self.lamp);
        instance.draw(context.view, LightSet::ALL, options.bump);
        if self.flash > 0.0 && options.flashes {
            let (size, color) = (0.75 - 0.3 * self.flash, Vec3::splat(self.flash));
            let flash =
                Sprite::glow(SpriteId::MuzzleFlash, instance.position_of("muzzle"), size, color);
            context.view.billboard(context.sprites.material(true), context.sprites.trimmed(&flash));
        }
    }
}

/// Marks the player in the periscope's view: a ring, with the launcher as its pointer.
pub fn draw_marker(
    player: &Player,
    yaw: f32,
    periscope: f32,
    models: &Models,
    context: &mut RenderContext,
) {
    let shown = 2.0 * periscope - 1.0;
    if shown <= 0.0 {
        return;
    }
    let feet = player.body.position_at(context.time.fraction);
    let size = 3.2 + 0.3 * context.time.wave(1.2, 0.0);
    context.decal(&Decal::light(SpriteId::ShockRing, feet, size, Vec4::new(0.6, 2.0, 1.2, shown)));
    let transform = upright(feet + Vec3::Y * 1.4, yaw) * Mat4::from_scale(Vec3::splat(2.0 * shown));
    let model = models.launcher.in_hand(context.options.quality);
    context.draw_model(&ModelInstance::new(model, transform).with_tint(Vec3::splat(2.0)));
}
