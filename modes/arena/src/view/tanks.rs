//! Draws hover tanks, which lean, bob, recoil and glow.

use super::decals;
use super::props::{OVERDRIVE, Props, bolt_color};
use crate::rules::tuning::CUSHION_REACH;
use crate::rules::{Arena, Tank};
use content::{Model, Quality, SpriteId};
use glam::{FloatExt, Mat4, Quat, Vec2, Vec3, Vec4, vec3};
use level::terrain::{SUNWARD, Terrain, TimeOfDay};
use render::terrain::Landscape;
use render::{
    Decal, Interpolated, LightSource, Lights, RenderContext, SEAT_COLOURS, SceneParams, Skeleton,
    Sprite,
};
use sim::multiplayer::Seat;
use sim::{TICK, angle};

/// The hull's tilt, as a slope: for each m/s² of acceleration, and for each radian a second of
/// turning at 1 m/s.
const LEAN: f32 = 0.0045;
const BANKING: f32 = 0.0022;
/// Of the spring that holds the hull to the lean it should have, in 1/s² and 1/s.
const STIFFNESS: f32 = 90.0;
const DAMPING: f32 = 11.0;
/// The share of the way to its aim that a turret turns each tick.
const TURRET_EASING: f32 = 0.3;
/// In metres.
const RECOIL: f32 = 0.45;
const JET: Vec3 = vec3(0.3, 0.75, 1.5);
const BOOST: Vec3 = vec3(1.5, 0.85, 0.45);
const HEADLIGHT: Vec3 = vec3(2.5, 2.2, 1.45);
const SHIELD: Vec3 = vec3(0.25, 0.6, 0.9);
/// The share of white in a tank's paint, so that its dark colours do not hide its shape.
const PAINT_WHITE: f32 = 0.08;

/// What multiplies the greys of a tank that wears this seat's colour.
pub fn paint(colour: Seat) -> Vec3 {
    SEAT_COLOURS[colour].lerp(Vec3::ONE, PAINT_WHITE)
}

#[derive(Clone, Copy, Debug, Default)]
struct TankState {
    /// The horizontal part of the hull's up vector.
    lean: Vec3,
    /// From the hull's heading.
    turret: f32,
    elevation: f32,
    /// From 0 to 1, as are the rest.
    throttle: f32,
    recoil: f32,
    flash: f32,
}

/// A tank's secondary motion, which the rules know nothing of.
#[derive(Clone, Copy, Debug, Default)]
pub struct TankAnimation {
    state: Interpolated<TankState>,
    lean_velocity: Vec3,
}

impl TankAnimation {
    pub fn tick(&mut self, game: &Arena, tank: &Tank) {
        let (craft, before) = (&tank.craft, self.state.current);
        let ahead = angle::heading(craft.yaw);
        let grounded =
            craft.position.y - game.field().surface(craft.position) < 2.0 * CUSHION_REACH;
        let slope = if grounded { game.field().normal(craft.position) } else { Vec3::ZERO };
        let banking = angle::right_of(ahead) * (-BANKING * craft.spin * craft.speed());
        let lean = slope.with_y(0.0) + (craft.acceleration * LEAN + banking).clamp_length_max(0.3);
        self.lean_velocity +=
            ((lean - before.lean) * STIFFNESS - self.lean_velocity * DAMPING) * TICK;
        let handling = &tank.kind.specs().handling;
        let push = (craft.acceleration + craft.velocity * handling.drag).length() / handling.thrust;
        let line = game.line_of_fire(tank);
        let elevation = angle::pitch_of(line) + before.lean.dot(line);
        self.state.push(TankState {
            lean: before.lean + self.lean_velocity * TICK,
            turret: angle::lerp(before.turret, angle::yaw_of(line) - craft.yaw, TURRET_EASING),
            elevation: before.elevation.lerp(elevation.clamp(-0.2, 0.6), TURRET_EASING),
            throttle: before.throttle.lerp((push / 2.0).min(1.0), 0.2),
            recoil: before.recoil * 0.8,
            flash: before.flash * 0.75,
        });
    }

    /// It fired along `direction`, a gun that does this much damage.
    pub fn kick(&mut self, direction: Vec3, damage: u8) {
        self.state.current.recoil = 1.0;
        self.lean_velocity -= direction.with_y(0.0) * (0.035 * f32::from(damage));
    }

    /// It was struck by something that flew along `direction`.
    pub fn rock(&mut self, direction: Vec3, damage: u8) {
        self.state.current.flash = 1.0;
        self.lean_velocity += direction.with_y(0.0) * (0.06 * f32::from(damage));
    }

    /// Places the hull.
    pub fn transform(&self, tank: &Tank, fraction: f32) -> Mat4 {
        let up = self.state.vector(fraction, |it| it.lean).with_y(1.0).normalize();
        let rotation = Quat::from_rotation_arc(Vec3::Y, up)
            * Quat::from_rotation_y(tank.craft.yaw_at(fraction));
        Mat4::from_rotation_translation(rotation, tank.craft.position_at(fraction))
    }

    pub fn skeleton<'a>(&self, model: &'a Model, fraction: f32) -> Skeleton<'a> {
        let TankState { elevation, recoil, .. } = self.state.current;
        let slide = Mat4::from_translation(Vec3::Z * (RECOIL * recoil));
        let mut skeleton = Skeleton::new(model);
        skeleton.set("turret", Mat4::from_rotation_y(self.state.angle(fraction, |it| it.turret)));
        skeleton.set("gun", Mat4::from_rotation_x(elevation) * slide);
        skeleton
    }
}

pub fn collect_lights(
    game: &Arena,
    animations: &[TankAnimation],
    scene: &SceneParams<Terrain>,
    lights: &mut Lights,
) {
    let time = scene.time;
    for (seat, tank) in game.tanks().filter(|(_, tank)| tank.is_alive()) {
        let position = tank.craft.position_at(time.fraction);
        let ahead = angle::heading(tank.craft.yaw_at(time.fraction));
        let recoil = animations[seat].state.current.recoil;
        if game.options().hour == TimeOfDay::Night {
            // From above the lamps themselves, where it would only graze the ground.
            let beam = LightSource::point(position + ahead * 2.0 + Vec3::Y * 5.5, HEADLIGHT, 75.0);
            lights.add(beam.with_cone(ahead.with_y(-0.24).normalize(), [0.2, 0.56]));
        }
        if recoil > 0.3 && scene.options.flashes {
            let muzzle = position + angle::heading(tank.aim) * 4.0 + Vec3::Y * 3.0;
            lights.add_adaptive(LightSource::point(muzzle, bolt_color(tank.kind) * recoil, 15.0));
        }
    }
}

pub fn draw(
    game: &Arena,
    seat: Seat,
    tank: &Tank,
    animation: &TankAnimation,
    props: &Props,
    landscape: &Landscape,
    context: &mut RenderContext<Terrain>,
) {
    let (state, fraction) = (animation.state.current, context.time.fraction);
    let (position, yaw) = (tank.craft.position_at(fraction), tank.craft.yaw_at(fraction));
    let bob = Vec3::Y * (0.07 * libm::sinf(3.1 * context.time.seconds + seat as f32));
    let skeleton = animation.skeleton(context.detail(props.tank(tank.kind), position), fraction);
    let overdriven = tank.overdrive_until > game.now();
    let color = if overdriven { OVERDRIVE } else { SEAT_COLOURS[game.colour(seat)] * 1.25 };
    let sunlit = landscape.sunlit(context.world, position);
    let shade = if game.options().hour == TimeOfDay::Night { 1.7 } else { 0.85 + 0.25 * sunlit };
    let flashes = context.options.flashes;
    let flash = vec3(1.6, 0.9, 0.6) * if flashes { state.flash } else { 0.0 };
    let transform = Mat4::from_translation(bob) * animation.transform(tank, fraction);
    let tint = paint(game.colour(seat)) * shade + flash;
    let instance = skeleton.instance(transform).with_tint(tint).with_lamp("trim", color);
    landscape.draw_model(context, &instance.with_shadow(true));

    let (radius, distance) = (tank.kind.specs().radius, context.distance_to(position));
    let close = distance < if context.is_low_quality() { 45.0 } else { 130.0 };
    if close {
        let (under, size) = (position - SUNWARD * sunlit, Vec2::new(2.3, 2.9) * radius);
        if game.field().deck(position).is_none() {
            context.drop_shadow(under, yaw, size);
        } else if context.options.shadows && context.options.quality < Quality::High {
            let blob = Decal::flat(SpriteId::Shadow, under, yaw, size, Vec4::W * 0.9);
            decals::lay(context, game.field(), &blob);
        }
        draw_cushion(context, game, position, radius, color);
    }
    let backward = instance.transform.z_axis.truncate();
    let fire = if tank.craft.boosting { BOOST } else { JET };
    for jet in ["jet_left", "jet_right"].map(|name| instance.position_of(name)) {
        let flicker = 0.9 + 0.1 * libm::sinf(47.0 * context.time.seconds + jet.x);
        let length = (0.8 + 4.5 * state.throttle) * flicker;
        let size = 1.1 + 1.9 * state.throttle + distance / 70.0;
        context.glow(SpriteId::Glow, jet + backward * 0.45, size, fire * 0.75 * flicker);
        if close {
            let middle = jet + backward * (0.35 * length);
            context.streak(SpriteId::Glow, middle, backward, Vec2::new(0.9, length), fire);
        }
    }
    if state.recoil > 0.5 && flashes {
        let size = (2.2 + f32::from(tank.kind.specs().cannon.damage) / 10.0) * state.recoil;
        let (muzzle, color) = (instance.position_of("muzzle"), bolt_color(tank.kind) + 0.4);
        let mut flash = Sprite::glow(SpriteId::MuzzleFlash, muzzle, size, color);
        flash.billboard.angle = tank.shots as f32;
        context.sprite(flash);
    }
    if game.options().hour == TimeOfDay::Night {
        let facing = -backward.dot((context.camera_position - position).normalize_or_zero());
        let lamp = position + Vec3::Y * 0.8 - backward * (radius + 0.6);
        if facing > 0.0 {
            let glare = HEADLIGHT * (0.5 * facing * facing);
            context.halo(SpriteId::Flare, lamp, 3.0 + distance / 16.0, glare);
        }
    }
    let shielded = tank.shielded_until.saturating_sub(game.now());
    if shielded > 0 && tank.held == 0 {
        let strength = (shielded as f32 * TICK).min(1.0);
        context.glow(SpriteId::ShockRing, position + Vec3::Y, 2.7 * radius, SHIELD * strength);
    }
}

/// The light of the air cushion, on the ground under a tank.
fn draw_cushion(
    context: &mut RenderContext<Terrain>,
    game: &Arena,
    position: Vec3,
    radius: f32,
    color: Vec3,
) {
    let nearness = 1.0 - game.field().altitude(position) / (4.0 * CUSHION_REACH);
    let strength = nearness * [0.0, 0.22, 0.5][game.options().hour as usize];
    if strength > 0.0 && context.options.glows && !context.is_low_quality() {
        let glow = Decal::light(SpriteId::Glow, position, 3.4 * radius, color.extend(strength));
        decals::lay(context, game.field(), &glow);
    }
}
