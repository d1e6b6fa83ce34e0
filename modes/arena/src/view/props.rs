//! The arena's models, and what is drawn besides tanks: shots, pick-ups and the fence.

use super::decals;
use crate::rules::tuning::PICKUP_RADIUS;
use crate::rules::{Arena, Field, Pickup, PickupKind, Shot, TankKind, Weapon};
use anyhow::Result;
use content::{Assets, LodModel, Quality, SpriteId};
use glam::{Mat4, Quat, Vec2, Vec3, Vec4, vec3};
use level::terrain::{Terrain, smoothstep};
use raster::{Blend, Material};
use render::mesh::colored;
use render::terrain::Landscape;
use render::{
    Decal, LightSource, Lights, ModelInstance, RenderContext, SceneParams, sphere_bounds, upright,
};
use sim::angle;
use std::f32::consts::TAU;

const TANK_PARTS: [&str; 6] = ["hull", "turret", "gun", "muzzle", "jet_left", "jet_right"];
pub const OVERDRIVE: Vec3 = vec3(1.5, 0.35, 1.4);
const ROCKET_FIRE: Vec3 = vec3(1.6, 0.85, 0.3);
/// In metres: how large a pick-up and a rocket are shown, from middle to corner.
const PICKUP_SIZE: f32 = 2.1;
const ROCKET_SIZE: f32 = 1.1;
const PYLONS: u8 = 36;
const FENCE: Vec3 = vec3(1.3, 0.3, 0.12);
/// In metres: how far outside its limit the fence is drawn, and the heights of its beams.
const FENCE_MARGIN: f32 = 5.0;
const BEAMS: [f32; 3] = [2.2, 4.4, 6.6];
/// Beams show within this many metres.
const DETAIL_RANGE: f32 = 110.0;
/// Farther than this many metres, at each quality, a pylon or a pick-up is only its light.
const MODEL_RANGES: [f32; 3] = [DETAIL_RANGE, 150.0, 180.0];
/// A bolt lights the ground within this many metres of the camera. Lit ground costs more to draw,
/// and a far bolt's pool is a line of pixels.
const BOLT_LIGHT_RANGE: f32 = 70.0;

pub struct Props {
    tanks: [LodModel; 3],
    /// For each [`PickupKind`].
    pickups: [LodModel; 3],
    rocket: LodModel,
    pylon: LodModel,
    /// The foot of each pylon.
    posts: Vec<Vec3>,
    beam: Material,
}

pub fn pickup_color(kind: PickupKind) -> Vec3 {
    [vec3(0.3, 1.3, 0.45), vec3(1.4, 0.85, 0.2), OVERDRIVE][kind as usize]
}

/// Of a kind of tank's bolts, and of its muzzle's flash.
pub fn bolt_color(kind: TankKind) -> Vec3 {
    [vec3(1.5, 1.2, 0.3), vec3(0.35, 1.05, 1.7), vec3(1.8, 0.6, 0.2)][kind as usize]
}

/// For each [`TankKind`].
pub fn load_tanks(assets: &Assets) -> Result<[LodModel; 3]> {
    let tank = |stem| LodModel::load(assets, &format!("models/{stem}.glb"), &TANK_PARTS);
    Ok([tank("hornet")?, tank("lynx")?, tank("bison")?])
}

impl Props {
    pub fn load(assets: &Assets, field: &Field) -> Result<Self> {
        let plain = |stem| LodModel::load(assets, &format!("models/{stem}.glb"), &[]);
        let post = |index: u8| {
            let place = angle::heading(f32::from(index) * TAU / f32::from(PYLONS))
                * (field.radius + FENCE_MARGIN);
            place.with_y(field.terrain.surface(place))
        };
        let mut beam = Material::default().with_blend(Blend::Add);
        beam.two_sided = true;
        Ok(Self {
            tanks: load_tanks(assets)?,
            pickups: [plain("kit_large")?, plain("missile_rack")?, plain("overdrive")?],
            rocket: plain("missile")?,
            pylon: plain("pylon")?,
            posts: (0..PYLONS).map(post).collect(),
            beam,
        })
    }

    pub fn tank(&self, kind: TankKind) -> &LodModel {
        &self.tanks[kind as usize]
    }

    pub fn draw(&self, game: &Arena, landscape: &Landscape, context: &mut RenderContext<Terrain>) {
        self.draw_fence(context);
        for pickup in game.pickups() {
            self.draw_pickup(context, landscape, game.field(), pickup);
        }
        for shot in game.shots() {
            self.draw_shot(context, shot, shot_color(game, shot));
        }
    }

    fn draw_shot(&self, context: &mut RenderContext<Terrain>, shot: &Shot, color: Vec3) {
        // It is still in the barrel.
        if shot.age <= 1 {
            return;
        }
        let position = shot.position_at(context.time.fraction);
        // Far shots are drawn larger than life, or they would vanish.
        let size = (0.55 + f32::from(shot.payload.gun.damage) / 36.0).min(1.4)
            * (1.0 + context.distance_to(position) / 90.0);
        if shot.payload.weapon == Weapon::Rocket {
            let rotation = Quat::from_rotation_arc(Vec3::NEG_Z, shot.direction);
            let scale = Vec3::splat(ROCKET_SIZE / self.rocket.finest().bounds.radius());
            let transform = Mat4::from_scale_rotation_translation(scale, rotation, position);
            context.draw_model(&context.instance(&self.rocket, transform));
            let exhaust = position - shot.direction * ROCKET_SIZE;
            return context.glow(SpriteId::Flare, exhaust, 2.6 * size, color);
        }
        let length = (f32::from(shot.age as u8) * 2.0).min(11.0);
        let middle = position - shot.direction * (length / 2.0);
        let tracer = Vec2::new(0.8 * size, length);
        context.streak(SpriteId::Snow, middle, shot.direction, tracer, color);
        context.glow(SpriteId::Glow, position, 2.4 * size, color);
        context.glow(SpriteId::Snow, position, 0.7 * size, Vec3::splat(1.2));
    }

    fn draw_pickup(
        &self,
        context: &mut RenderContext<Terrain>,
        landscape: &Landscape,
        field: &Field,
        &Pickup { kind, position: foot, .. }: &Pickup,
    ) {
        let (color, distance) = (pickup_color(kind), context.distance_to(foot));
        let bob = libm::sinf(2.4 * context.time.seconds + foot.x);
        let middle = foot + Vec3::Y * (2.6 + 0.35 * bob);
        let pillar = (color * 0.7).extend(smoothstep(10.0, 30.0, distance));
        let across = Vec3::Y.cross(foot - context.camera_position).normalize_or_zero()
            * (0.6 + distance / 250.0);
        let ends = [middle, middle + Vec3::Y * 26.0];
        self.draw_beam(context, ends, across, [pillar, pillar.with_w(0.0)]);
        context.halo(SpriteId::Glow, middle, 7.0, color * 0.3);
        if distance > model_range(context) {
            return;
        }
        let detailed = &self.pickups[kind as usize];
        let bounds = detailed.finest().bounds;
        let scale = PICKUP_SIZE / bounds.radius();
        let transform = upright(middle, 1.6 * context.time.seconds)
            * Mat4::from_scale(Vec3::splat(scale))
            * Mat4::from_translation(-bounds.center());
        let model = detailed.at_distance(distance / scale, context.options.quality);
        let tint = context.exposure(middle, 1.6);
        landscape.draw_model(context, &ModelInstance::new(model, transform).with_tint(tint));
        if distance < DETAIL_RANGE {
            let size = PICKUP_RADIUS * (1.7 + 0.1 * bob);
            let ring = Decal::light(SpriteId::ShockRing, foot, size, color.extend(0.6));
            decals::lay(context, field, &ring);
        }
    }

    fn draw_fence(&self, context: &mut RenderContext<Terrain>) {
        let nexts = self.posts.iter().cycle().skip(1);
        for (&post, &next) in self.posts.iter().zip(nexts) {
            let distance = context.distance_to(post);
            if distance < model_range(context) {
                let transform = upright(post, angle::yaw_of(post));
                context.draw_model(&context.instance(&self.pylon, transform));
            }
            context.halo(SpriteId::Glow, post + Vec3::Y * 8.5, 3.0 + distance / 70.0, FENCE * 0.7);
            let colors = [post, next]
                .map(|end| FENCE.extend(smoothstep(DETAIL_RANGE, 25.0, context.distance_to(end))));
            for height in BEAMS.into_iter().filter(|_| colors[0].w + colors[1].w > 0.0) {
                let ends = [post, next].map(|end| end + Vec3::Y * height);
                self.draw_beam(context, ends, Vec3::Y * 0.22, colors);
            }
        }
    }

    /// A band of light that is brightest along its middle, and reaches `across` to each side.
    pub fn draw_beam(
        &self,
        context: &mut RenderContext<Terrain>,
        [from, to]: [Vec3; 2],
        across: Vec3,
        [first, last]: [Vec4; 2],
    ) {
        let radius = from.distance(to) / 2.0 + across.length();
        if context.should_draw(sphere_bounds(from.midpoint(to), radius)) {
            for side in [across, -across] {
                let [near, far] = [(from, first), (to, last)].map(|(at, color)| colored(at, color));
                let edge = |at: Vec3, color: Vec4| colored(at + side, color.with_w(0.0));
                context.view.quad(&self.beam, [near, far, edge(to, last), edge(from, first)]);
            }
        }
    }
}

fn model_range(context: &RenderContext<Terrain>) -> f32 {
    context.options.quality.pick(MODEL_RANGES)
}

pub fn collect_lights(game: &Arena, scene: &SceneParams<Terrain>, lights: &mut Lights) {
    if scene.options.quality == Quality::Low {
        return;
    }
    let distance = |point: Vec3| point.distance(scene.viewpoint.pose().position);
    let lights_ground = |shot: &&Shot| {
        shot.payload.weapon == Weapon::Rocket || distance(shot.position) < BOLT_LIGHT_RANGE
    };
    for shot in game.shots().iter().filter(lights_ground) {
        let position = shot.position_at(scene.time.fraction) + Vec3::Y * 1.5;
        lights.add_adaptive(LightSource::point(position, shot_color(game, shot) * 0.8, 13.0));
    }
    for pickup in game.pickups().filter(|pickup| distance(pickup.position) < DETAIL_RANGE) {
        let color = pickup_color(pickup.kind) * 0.7;
        lights.add(LightSource::point(pickup.position + Vec3::Y * 5.0, color, 13.0));
    }
}

fn shot_color(game: &Arena, shot: &Shot) -> Vec3 {
    match (shot.payload.weapon, game.tank(shot.payload.owner)) {
        _ if shot.payload.overdriven => OVERDRIVE,
        (Weapon::Cannon, Some(tank)) => bolt_color(tank.kind),
        _ => ROCKET_FIRE,
    }
}
