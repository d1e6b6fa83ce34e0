//! The view model: the weapon in the player's hands.

use super::camera::CameraState;
use crate::art::Models;
use crate::rules::{Hands, Player, Weapon};
use content::SpriteId;
use glam::{FloatExt, Mat4, Vec2, Vec3, Vec4, vec3};
use level::terrain::smoothstep;
use raster::LightProbe;
use render::{Decal, FrameTime, ModelInstance, RenderContext, Skeleton, Sprite, upright};

/// How a weapon is held and worked, in metres.
struct Grip {
    /// From the eye to its origin.
    origin: Vec3,
    /// The way that its magazine comes off, and the left hand with it.
    magazine: Vec3,
    /// How far it sinks while it is reloaded.
    reload_drop: f32,
    /// The size of its muzzle flash.
    flash: f32,
}

const fn grip(weapon: Weapon) -> Grip {
    let (origin, magazine, reload_drop, flash) = match weapon {
        Weapon::Launcher => (vec3(0.35, -0.23, -0.2), vec3(-0.05, -0.3, 0.2), 0.045, 0.75),
        Weapon::MachineGun => (vec3(0.27, -0.21, -0.64), vec3(-0.22, 0.1, 0.08), 0.04, 0.5),
        Weapon::Rifle => (vec3(0.26, -0.19, -0.72), vec3(-0.04, -0.3, 0.0), 0.0, 0.9),
        Weapon::StickyCharge => (vec3(0.3, -0.23, -0.7), Vec3::ZERO, STOWED_DROP, 0.0),
        Weapon::GuidedMissile => (vec3(0.35, -0.25, -0.64), vec3(-0.05, -0.3, 0.2), 0.15, 0.0),
    };
    Grip { origin, magazine, reload_drop, flash }
}

/// From the eye to where a shot seems to leave the weapon.
pub const MUZZLE: Vec3 = Vec3::new(0.5, -0.36, -0.6);
/// How far it is turned in toward the crosshair, in radians.
const TOE_IN: f32 = 0.04;
/// At full recoil, in metres and radians.
const KICK: Vec3 = Vec3::new(0.01, -0.01, 0.15);
const KICK_PITCH: f32 = 0.07;
/// How far it sinks when it is put away, and how far its bolt slides, in metres.
const STOWED_DROP: f32 = 0.6;
const BOLT_TRAVEL: f32 = 0.08;
/// How far it is turned on its side for a new magazine, in radians.
const RELOAD_ROLL: f32 = 0.4;
const FLASH_SECONDS: f32 = 0.06;
/// The player sees its shaded side, so it gets this much more ambient light, and a share of all
/// the light round it.
const FILL_LIGHT: f32 = 0.33;
const BOUNCED_LIGHT: f32 = 0.3;
/// The most that local lights together give it. More would wash out its paint.
const MAX_LOCAL_LIGHT: f32 = 1.5;
const LOADED: Vec3 = Vec3::new(0.3, 1.3, 0.35);
const LOADING: Vec3 = Vec3::new(0.55, 0.35, 0.05);
const EMPTY: Vec3 = Vec3::new(1.2, 0.12, 0.08);

/// How the weapon is held in one frame.
pub struct ViewModel {
    weapon: Weapon,
    transform: Mat4,
    lamp: Vec3,
    /// From 1 as a shot leaves, down to 0.
    flash: f32,
    /// How far its magazine is out and its bolt is back, from 0 to 1.
    magazine: f32,
    bolt: f32,
}

/// Rises from 0 to 1 and falls again while `progress` goes between two values.
fn out_and_back(progress: f32, [from, to]: [f32; 2]) -> f32 {
    let third = (to - from) / 3.0;
    smoothstep(from, from + third, progress) - smoothstep(to - third, to, progress)
}

impl ViewModel {
    /// There is none while the weapon is out of sight.
    pub fn new(player: &Player, camera: &CameraState, time: FrameTime) -> Option<Self> {
        let Hands { held: weapon, lowered, wait, full_wait, is_reloading, .. } = player.hands;
        let (pose, grip, ammo) = (camera.viewpoint.pose(), grip(weapon), player.ammo[weapon]);
        let to_world = Mat4::from_rotation_translation(pose.rotation(), pose.position);
        let is_away = player.guiding.is_some() || (weapon == Weapon::StickyCharge && ammo == 0);
        let stowed = [
            camera.periscope * 4.0,
            camera.death * 2.0,
            camera.scope * 2.0,
            lowered[0].lerp(lowered[1], time.fraction),
            f32::from(is_away),
        ]
        .into_iter()
        .fold(0.0, f32::max);
        let since_shot =
            if wait > 0.0 { (full_wait - wait - time.lag()).max(0.0) } else { f32::MAX };
        let progress = (since_shot / full_wait.max(FLASH_SECONDS)).min(1.0);
        let reloading =
            if is_reloading && ammo > 0 { out_and_back(progress, [0.0, 1.0]) } else { 0.0 };

        let lag = (camera.sway * Vec2::new(-0.4, 0.2)).extend(0.0);
        let offset = grip.origin + KICK * camera.recoil + lag
            - Vec3::Y * (grip.reload_drop * reloading + STOWED_DROP * stowed * stowed);
        let roll = if weapon.specs().magazine > 1 { RELOAD_ROLL * reloading } else { 0.0 };
        let tilt = Mat4::from_rotation_x(KICK_PITCH * camera.recoil - 0.5 * stowed + 0.3 * roll)
            * Mat4::from_rotation_z(roll);
        (stowed < 1.0).then(|| Self {
            weapon,
            transform: to_world * upright(offset, TOE_IN) * tilt,
            lamp: match (ammo, wait > 0.0 && is_reloading) {
                (0, _) => EMPTY,
                (_, true) => LOADING,
                (_, false) => LOADED,
            },
            flash: (1.0 - since_shot / FLASH_SECONDS).clamp(0.0, 1.0)
                * f32::from(camera.recoil > 0.0),
            magazine: if reloading > 0.0 { out_and_back(progress, [0.2, 0.9]) } else { 0.0 },
            bolt: out_and_back(progress, if is_reloading { [0.75, 1.0] } else { [0.3, 0.9] }),
        })
    }

    pub fn draw(&self, models: &Models, context: &mut RenderContext) {
        // It gets the lights of its room, dimmed if they would overexpose it.
        let (eye, options) = (context.camera_position, context.options);
        let local = context.irradiance_at(eye);
        let exposure = MAX_LOCAL_LIGHT / local.max_element().max(MAX_LOCAL_LIGHT);
        let bounced = (context.average_light(eye) + local * exposure) * BOUNCED_LIGHT;
        let mut light = context.light_at(eye);
        let (direct, toward) =
            light.probe.map_or((Vec3::ZERO, Vec3::Y), |it| (it.direct, it.toward));
        light.probe =
            Some(LightProbe { ambient: (FILL_LIGHT + bounced) / exposure, direct, toward });
        let tint = Vec3::splat(exposure);

        let (grip, mut skeleton) =
            (grip(self.weapon), Skeleton::new(models.weapon(self.weapon).in_hand(options.quality)));
        let [magazine, bolt] = [grip.magazine * self.magazine, Vec3::Z * BOLT_TRAVEL * self.bolt];
        skeleton.set("magazine", Mat4::from_translation(magazine));
        skeleton.set("bolt", Mat4::from_translation(bolt));
        let instance = skeleton.instance(self.transform).with_lamp("ready", self.lamp);

        let [left, right] = ["left_grip", "right_grip"].map(|it| instance.transform_of(it));
        let to_magazine = match skeleton.model.part("magazine") {
            Some(_) if self.weapon.specs().magazine > 1 => {
                (instance.position_of("magazine") - left.w_axis.truncate())
                    * (3.0 * self.magazine).min(1.0)
            }
            _ => self.transform.transform_vector3(magazine),
        };
        let to_bolt =
            self.transform.transform_vector3(bolt) * f32::from(self.weapon == Weapon::Rifle);
        let hand = |side: usize, shift: Vec3, grip: Mat4| {
            let model = models.hands[side].in_hand(options.quality);
            ModelInstance::new(model, Mat4::from_translation(shift) * grip)
        };
        let parts = [instance, hand(0, to_magazine, left), hand(1, to_bolt, right)];
        context.draw_view_model(&parts.map(|it| it.with_tint(tint)), light);
        if self.flash > 0.0 && grip.flash > 0.0 && options.flashes {
            let (size, color) = (grip.flash * (1.0 - 0.4 * self.flash), Vec3::splat(self.flash));
            let flash =
                Sprite::glow(SpriteId::MuzzleFlash, instance.position_of("muzzle"), size, color);
            context.view_model_sprite(flash);
        }
    }
}

/// Marks the player in the periscope's view: a ring, with their weapon as its pointer.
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
    let model = models.weapon(player.hands.held).in_hand(context.options.quality);
    context.draw_model(&ModelInstance::new(model, transform).with_tint(Vec3::splat(2.0)));
}
