//! Draws units, buildings and the borders of territories.

use super::models::{JointAngles, Models, livery};
use crate::rules::tuning::CONSTRUCTION_SECONDS;
use crate::rules::{Kind, MAX_SITES, SLOTS, Site, Target, Unit, War};
use content::{Quality, SpriteId};
use glam::{Mat4, Quat, Vec2, Vec3, vec2, vec3};
use level::terrain::Terrain;
use raster::{Blend, Material, Mesh};
use render::mesh::{colored, quads};
use render::terrain::Landscape;
use render::{Interpolated, RenderContext, SEAT_COLOURS, sphere_bounds, upright};
use sim::{TICK, angle};
use std::f32::consts::TAU;

/// In radians a second, and in radians.
const AIMING_RATE: f32 = 4.0;
const RESTING_PITCH: f32 = 0.2;
/// In metres, for low, medium and high quality: beyond these a unit is only its mark on the HUD,
/// and has no shadow.
const UNIT_RANGE: [f32; 3] = [750.0, 1500.0, 2000.0];
const SHADOW_RANGE: [f32; 3] = [300.0, 600.0, 750.0];
/// In metres: a border's height, and the length of each of its dashes with the gap after it.
const BORDER: Vec2 = vec2(3.5, 22.0);
const BURNT: Vec3 = Vec3::splat(0.25);
const AFTERBURNER: Vec3 = vec3(1.3, 0.75, 0.35);

pub struct Forces {
    pub models: Models,
    /// For each unit's slot and then each site: its weapon's yaw and pitch.
    aims: Vec<Interpolated<Vec2>>,
    /// For each headquarters and depot.
    borders: Vec<Mesh>,
    border_material: Material,
}

impl Forces {
    pub fn new(models: Models, war: &War) -> Self {
        let mut border_material = Material::default().with_blend(Blend::Alpha);
        border_material.two_sided = true;
        Self {
            models,
            aims: vec![Interpolated::default(); SLOTS + MAX_SITES],
            borders: war
                .sites()
                .iter()
                .take_while(|it| !it.kind.is_structure())
                .map(|it| border(it, war.terrain()))
                .collect(),
            border_material,
        }
    }

    /// Turns each weapon toward its target.
    pub fn tick(&mut self, war: &War) {
        let mut aim = |index: usize, from: Vec3, hull: Quat, target: Option<Target>| {
            let wanted =
                target.and_then(|it| war.locate(it)).map_or(Vec2::Y * RESTING_PITCH, |at| {
                    let way = hull.conjugate() * (at - from);
                    vec2(angle::yaw_of(way), angle::pitch_of(way))
                });
            let now = self.aims[index].current;
            let turn =
                |axis: usize| angle::turn_toward(now[axis], wanted[axis], AIMING_RATE * TICK);
            self.aims[index].push(vec2(turn(0), turn(1)));
        };
        for unit in war.units().filter(|unit| unit.kind != Kind::Plane) {
            aim(unit.id.slot(), unit.position(), unit.body.rotation, unit.target);
        }
        for (index, site) in (SLOTS..).zip(war.sites()) {
            aim(index, site.middle(), Quat::from_rotation_y(facing(site)), site.target);
        }
    }

    pub fn joint_angles(&self, index: usize, fraction: f32, seconds: f32) -> JointAngles {
        let aim = &self.aims[index];
        let (yaw, pitch) = (aim.angle(fraction, |it| it.x), aim.scalar(fraction, |it| it.y));
        JointAngles { yaw, pitch, seconds: seconds + index as f32 }
    }

    pub fn draw(&self, war: &War, context: &mut RenderContext<Terrain>, landscape: &Landscape) {
        for (index, site) in war.sites().iter().enumerate() {
            if site.stands() || site.is_headquarters() {
                self.draw_site(index, site, context, landscape);
            }
        }
        war.units().for_each(|unit| shadow(unit, context));
        war.units().for_each(|unit| self.draw_unit(unit, context, landscape));
    }

    fn draw_unit(&self, unit: &Unit, context: &mut RenderContext<Terrain>, landscape: &Landscape) {
        let (position, quality) =
            (unit.position_at(context.time.fraction), context.options.quality);
        let distance = context.distance_to(position);
        if distance > quality.pick(UNIT_RANGE) {
            return;
        }
        let fitted = &self.models.units[unit.kind as usize];
        let joint_angles =
            self.joint_angles(unit.id.slot(), context.time.fraction, context.time.seconds);
        let skeleton = fitted.lod(distance, quality).skeleton(joint_angles);
        let transform =
            Mat4::from_rotation_translation(unit.rotation_at(context.time.fraction), position);
        let tint = livery(Some(unit.seat())) * (0.7 + 0.3 * unit.condition());
        landscape.draw_model(
            context,
            &skeleton.instance(transform * fitted.fit).with_tint(tint).with_shadow(true),
        );
        if unit.kind == Kind::Plane && quality != Quality::Low {
            let tail = transform.transform_point3(Vec3::Z * unit.kind.specs().half_size.z);
            context.halo(SpriteId::Glow, tail, 7.0, AFTERBURNER);
        }
    }

    fn draw_site(
        &self,
        index: usize,
        site: &Site,
        context: &mut RenderContext<Terrain>,
        landscape: &Landscape,
    ) {
        let (distance, quality) = (context.distance_to(site.position), context.options.quality);
        let reach = quality.pick(UNIT_RANGE);
        if let Some(seat) = site.owner.filter(|_| site.stands() && distance < reach)
            && let Some(mesh) = self.borders.get(index)
            && context.should_draw(sphere_bounds(site.position, 1.5 * site.territory()))
        {
            let tint = SEAT_COLOURS[seat].extend(1.0);
            context.view.mesh(mesh, &self.border_material, Mat4::IDENTITY).tint(tint);
        }
        if distance > reach * if site.is_headquarters() { 2.0 } else { 1.2 } {
            return;
        }
        if distance < quality.pick(SHADOW_RANGE) {
            context.shadow(site.position, facing(site), Vec2::splat(2.7 * site.radius()), 0.7);
        }
        let fitted = &self.models.sites[site.kind as usize];
        let seconds = if site.works() && site.owner.is_some() { context.time.seconds } else { 0.0 };
        let joint_angles = self.joint_angles(SLOTS + index, context.time.fraction, seconds);
        let skeleton = fitted.lod(distance, quality).skeleton(joint_angles);
        // A structure rises out of the ground as it is built.
        let unbuilt = f32::from(site.seconds_to_build) / f32::from(CONSTRUCTION_SECONDS);
        let middle = site.middle() - Vec3::Y * (1.2 * unbuilt * site.half_size().y);
        let transform = upright(middle, facing(site));
        let instance = if site.stands() {
            let instance = skeleton.instance(transform * fitted.fit);
            instance.with_tint(livery(site.owner)).with_lamp("walls", Vec3::ONE)
        } else {
            let sunk = Mat4::from_translation(Vec3::NEG_Y * (0.55 * site.half_size().y));
            skeleton
                .instance(transform * sunk * Mat4::from_rotation_z(0.17) * fitted.fit)
                .with_tint(BURNT)
        };
        landscape.draw_model(context, &instance.with_shadow(true));
    }
}

/// Its box lies along the axes, so it faces the middle of the island as nearly as that allows.
fn facing(site: &Site) -> f32 {
    let quarter = TAU / 4.0;
    libm::roundf(angle::yaw_of(-site.position) / quarter) * quarter
}

fn shadow(unit: &Unit, context: &mut RenderContext<Terrain>) {
    let position = unit.position_at(context.time.fraction);
    let ground = position.with_y(context.world.surface(position));
    let is_near = context.distance_to(ground) < context.options.quality.pick(SHADOW_RANGE);
    let half = unit.kind.specs().half_size;
    if context.options.shadows
        && is_near
        && context.visibility.may_see(sphere_bounds(ground, 2.0 * half.z))
    {
        let darkness = if unit.kind.flies() { 0.5 } else { 0.95 };
        let (yaw, size) = (angle::yaw_of(unit.heading()), vec2(half.x, half.z) * 2.0 + 5.5);
        context.shadow(ground, yaw, size, darkness);
    }
}

/// A ring of low panes of light, which fade upward.
fn border(site: &Site, terrain: &Terrain) -> Mesh {
    let dashes = (TAU * site.territory() / BORDER.y) as u32;
    let mut vertices = Vec::new();
    for dash in 0..dashes {
        for (along, up) in [(0.0, 0.0), (0.7, 0.0), (0.7, 1.0), (0.0, 1.0)] {
            let outward = angle::heading((dash as f32 + along) * TAU / dashes as f32);
            let foot = site.position + outward * site.territory();
            let position = foot.with_y(terrain.surface(foot) + 0.3 + up * BORDER.x);
            vertices.push(colored(position, Vec3::ONE.extend(0.95 - 0.8 * up)));
        }
    }
    quads(&vertices)
}
