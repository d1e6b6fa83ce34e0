//! Hover tanks as they are seen: they lean, bob, recoil and glow.

use super::props::{OVERDRIVE, bolt_colour};
use super::{Moment, SEAT_COLOURS};
use crate::rules::tuning::CUSHION_REACH;
use crate::rules::{Arena, Tank};
use content::{Model, Quality, SpriteId};
use glam::{FloatExt, Mat4, Quat, Vec2, Vec3, vec3};
use level::terrain::{SUNWARD, Terrain, TimeOfDay};
use render::context::{Decal, ModelInstance, RenderContext};
use render::lights::{LightSource, Lights};
use render::sprites::Sprite;
use render::terrain::Scenery;
use sim::multiplayer::Seat;
use sim::{TICK, angle};

/// The hull's top leans by this many metres a metre, for each m/s² and for each radian a second of turning at 1 m/s.
const LEAN: f32 = 0.0045;
const BANKING: f32 = 0.0022;
/// Of the spring that holds the hull to the lean it should have, in 1/s² and 1/s.
const STIFFNESS: f32 = 90.0;
const DAMPING: f32 = 11.0;
/// The share of the way to its aim that a turret turns each tick.
const TRAVERSE: f32 = 0.3;
/// In metres.
const RECOIL: f32 = 0.45;
const JET: Vec3 = vec3(0.3, 0.75, 1.5);
const BOOST: Vec3 = vec3(1.5, 0.85, 0.45);
const HEADLIGHT: Vec3 = vec3(2.5, 2.2, 1.45);
const SHIELD: Vec3 = vec3(0.25, 0.6, 0.9);

#[derive(Clone, Copy, Debug, Default)]
struct Bearing {
    /// The level part of the hull's up.
    lean: Vec3,
    /// From the hull's heading.
    turret: f32,
    elevation: f32,
    /// From 0 to 1, as are the rest.
    throttle: f32,
    recoil: f32,
    flash: f32,
}

/// What a tank's picture remembers from tick to tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct TankAnimation {
    /// Before the last tick, and after it.
    bearings: [Bearing; 2],
    swing: Vec3,
}

impl TankAnimation {
    pub fn tick(&mut self, game: &Arena, tank: &Tank) {
        let (craft, before) = (&tank.craft, self.bearings[1]);
        let ahead = angle::heading(craft.yaw);
        let grounded =
            craft.position.y - game.terrain().surface(craft.position) < 2.0 * CUSHION_REACH;
        let slope = if grounded { game.terrain().normal(craft.position) } else { Vec3::ZERO };
        let banking = angle::right_of(ahead) * (-BANKING * craft.spin * craft.speed());
        let lean = slope.with_y(0.0) + (craft.acceleration * LEAN + banking).clamp_length_max(0.3);
        self.swing += ((lean - before.lean) * STIFFNESS - self.swing * DAMPING) * TICK;
        let handling = &tank.kind.specs().handling;
        let push = (craft.acceleration + craft.velocity * handling.drag).length() / handling.thrust;
        let line = game.line_of_fire(tank);
        let elevation = angle::pitch_of(line) + before.lean.dot(line);
        self.bearings = [
            before,
            Bearing {
                lean: before.lean + self.swing * TICK,
                turret: angle::lerp(before.turret, angle::yaw_of(line) - craft.yaw, TRAVERSE),
                elevation: before.elevation.lerp(elevation.clamp(-0.2, 0.6), TRAVERSE),
                throttle: before.throttle.lerp((push / 2.0).min(1.0), 0.2),
                recoil: before.recoil * 0.8,
                flash: before.flash * 0.75,
            },
        ];
    }

    /// It fired along `direction`, a gun that does this much damage.
    pub fn kick(&mut self, direction: Vec3, damage: u8) {
        self.bearings[1].recoil = 1.0;
        self.swing -= direction.with_y(0.0) * (0.035 * f32::from(damage));
    }

    /// It was struck by something that flew along `direction`.
    pub fn rock(&mut self, direction: Vec3, damage: u8) {
        self.bearings[1].flash = 1.0;
        self.swing += direction.with_y(0.0) * (0.06 * f32::from(damage));
    }

    fn bearing(&self, fraction: f32) -> Bearing {
        let [before, after] = self.bearings;
        Bearing {
            lean: before.lean.lerp(after.lean, fraction),
            turret: angle::lerp(before.turret, after.turret, fraction),
            ..after
        }
    }

    /// Places the hull.
    pub fn transform(&self, tank: &Tank, fraction: f32) -> Mat4 {
        let up = self.bearing(fraction).lean.with_y(1.0).normalize();
        let rotation = Quat::from_rotation_arc(Vec3::Y, up)
            * Quat::from_rotation_y(tank.craft.yaw_at(fraction));
        Mat4::from_rotation_translation(rotation, tank.craft.position_at(fraction))
    }

    pub fn joints(&self, model: &Model, fraction: f32) -> [(usize, Mat4); 2] {
        let Bearing { turret, elevation, recoil, .. } = self.bearing(fraction);
        let gun =
            Mat4::from_rotation_x(elevation) * Mat4::from_translation(Vec3::Z * (RECOIL * recoil));
        model.joints([("turret", Mat4::from_rotation_y(turret)), ("gun", gun)])
    }
}

pub fn collect_lights(moment: &Moment, lights: &mut Lights) {
    for (seat, tank) in moment.game.tanks().filter(|(_, tank)| tank.is_alive()) {
        let position = tank.craft.position_at(moment.fraction);
        let (ahead, recoil) = (
            angle::heading(tank.craft.yaw_at(moment.fraction)),
            moment.animations[seat].bearings[1].recoil,
        );
        if moment.game.options().hour == TimeOfDay::Night {
            // From above the lamps themselves, where it would only graze the ground.
            let beam = LightSource::point(position + ahead * 2.0 + Vec3::Y * 5.5, HEADLIGHT, 75.0);
            lights.add(beam.aimed(ahead.with_y(-0.24).normalize(), [0.2, 0.56]));
        }
        if recoil > 0.3 && moment.options.flashes {
            let muzzle = position + angle::heading(tank.aim) * 4.0 + Vec3::Y * 3.0;
            lights.add_adaptive(LightSource::point(muzzle, bolt_colour(tank.kind) * recoil, 15.0));
        }
    }
}

pub fn draw(
    moment: &Moment,
    seat: Seat,
    tank: &Tank,
    context: &mut RenderContext<Terrain>,
    scenery: &Scenery,
) {
    let (animation, fraction) = (&moment.animations[seat], context.fraction);
    let bearing = animation.bearing(fraction);
    let (position, yaw) = (tank.craft.position_at(fraction), tank.craft.yaw_at(fraction));
    let bob = Vec3::Y * (0.07 * libm::sinf(3.1 * context.seconds + seat as f32));
    let model = context.detail(moment.props.tank(tank.kind), position);
    let overdriven = tank.overdrive_until > moment.game.now();
    let colour = if overdriven { OVERDRIVE } else { SEAT_COLOURS[seat] * 1.25 };
    let sunlit = scenery.sunlit(context.world, position);
    let shade =
        if moment.game.options().hour == TimeOfDay::Night { 1.7 } else { 0.85 + 0.25 * sunlit };
    let flashes = context.options.flashes;
    let instance = ModelInstance {
        joints: &animation.joints(model, fraction),
        tint: Vec3::splat(shade) + vec3(1.6, 0.9, 0.6) * if flashes { bearing.flash } else { 0.0 },
        lamp: Some(("trim", colour)),
        ..ModelInstance::new(
            model,
            Mat4::from_translation(bob) * animation.transform(tank, fraction),
        )
    };
    scenery.instance(context, &instance);

    let (radius, distance) = (tank.kind.specs().radius, position.distance(context.viewpoint));
    let close = distance < if context.options.quality == Quality::Low { 45.0 } else { 130.0 };
    if close {
        context.shadow(position - SUNWARD * sunlit, yaw, Vec2::new(2.3, 2.9) * radius);
        draw_cushion(context, position, radius, colour, moment.game.options().hour);
    }
    let astern = instance.transform.z_axis.truncate();
    let fire = if tank.craft.boosting { BOOST } else { JET };
    for nozzle in ["jet_left", "jet_right"].map(|name| instance.position_of(name)) {
        let flicker = 0.9 + 0.1 * libm::sinf(47.0 * context.seconds + nozzle.x);
        let length = (0.8 + 4.5 * bearing.throttle) * flicker;
        context.glow(
            SpriteId::Glow,
            nozzle + astern * 0.45,
            1.1 + 1.9 * bearing.throttle + distance / 70.0,
            fire * 0.75 * flicker,
        );
        if close {
            let middle = nozzle + astern * (0.35 * length);
            context.sprite(Sprite::streak(
                SpriteId::Glow,
                middle,
                astern,
                Vec2::new(0.9, length),
                fire,
            ));
        }
    }
    if bearing.recoil > 0.5 && flashes {
        let size = (2.2 + f32::from(tank.kind.specs().cannon.damage) / 10.0) * bearing.recoil;
        let mut flash = Sprite::glow(
            SpriteId::MuzzleFlash,
            instance.position_of("muzzle"),
            size,
            bolt_colour(tank.kind) + 0.4,
        );
        flash.billboard.angle = tank.shots as f32;
        context.sprite(flash);
    }
    if moment.game.options().hour == TimeOfDay::Night {
        let facing = -astern.dot((context.viewpoint - position).normalize_or_zero());
        let lamp = position + Vec3::Y * 0.8 - astern * (radius + 0.6);
        if facing > 0.0 {
            context.halo(
                SpriteId::Flare,
                lamp,
                3.0 + distance / 16.0,
                HEADLIGHT * (0.5 * facing * facing),
            );
        }
    }
    let shielded = tank.shielded_until.saturating_sub(moment.game.now());
    if shielded > 0 {
        let strength = (shielded as f32 * TICK).min(1.0);
        context.glow(SpriteId::ShockRing, position + Vec3::Y, 2.7 * radius, SHIELD * strength);
    }
}

/// The light of the air cushion, on the ground under a tank.
fn draw_cushion(
    context: &mut RenderContext<Terrain>,
    position: Vec3,
    radius: f32,
    colour: Vec3,
    hour: TimeOfDay,
) {
    let nearness = 1.0 - (position.y - context.world.surface(position)) / (4.0 * CUSHION_REACH);
    let strength = nearness * [0.0, 0.22, 0.5][hour as usize];
    if strength > 0.0 && context.options.glows && context.options.quality != Quality::Low {
        context.lay(&Decal::light(SpriteId::Glow, position, 3.4 * radius, colour.extend(strength)));
    }
}
