//! Light culling. Indoors each cell gets a list of lights, so that walls stop them and a surface
//! is shaded only by those that reach it. Outdoors, lights are tested against bounds.

use crate::visibility::{Frustum, sphere_bounds};
use content::Bounds;
use glam::Vec3;
use level::Level;
use level::cells::CellId;
use raster::{Fog, Light, LightSet, Shadow, View};

/// In metres from the eye. Lights fade out between the two, so none pops at a view's limit.
const FADE: [f32; 2] = [60.0, 84.0];
/// How much an adaptive light yields to others. At 1, it is halved where they give full light.
const ADAPTATION: f32 = 1.1;
const SKY_RELIEF: f32 = 0.8;
/// Of a spotlight's shadow map, in texels.
const SHADOW_SIDE: u32 = 512;

/// The light that reaches everywhere.
#[derive(Clone, Copy, Debug)]
pub struct GlobalLight {
    pub ambient: Vec3,
    pub toward_sun: Vec3,
    pub sun: Vec3,
    pub fog: Fog,
    /// Ambient and sun averaged over all directions, for things with no normal, such as smoke.
    pub average: Vec3,
    /// Multiplies every local light. It is below 1 by day.
    pub local_scale: f32,
    /// Multiplies all baked light.
    pub baked_tint: Vec3,
}

impl GlobalLight {
    /// Baked light too.
    pub fn scaled(self, gain: f32) -> Self {
        let [ambient, sun, average, baked_tint] =
            [self.ambient, self.sun, self.average, self.baked_tint].map(|it| it * gain);
        Self { ambient, sun, average, baked_tint, ..self }
    }

    /// Where the ambient light seems to come from, for bump mapping: high on the sun's side. That is
    /// slanted to both walls and floors.
    pub fn toward_sky(&self) -> Vec3 {
        self.toward_sun.with_y(0.0).normalize_or(Vec3::X).with_y(1.0) * SKY_RELIEF
    }
}

/// A point light or a spotlight.
#[derive(Clone, Copy, Debug)]
pub struct LightSource {
    pub position: Vec3,
    pub color: Vec3,
    /// In metres.
    pub range: f32,
    pub cone: Option<Cone>,
}

/// A spotlight's cone.
#[derive(Clone, Copy, Debug)]
pub struct Cone {
    /// A unit vector.
    pub direction: Vec3,
    /// In radians from `direction`: full brightness within the first, and none past the second.
    pub angles: [f32; 2],
    pub casts_shadows: bool,
}

impl LightSource {
    pub fn point(position: Vec3, color: Vec3, range: f32) -> Self {
        Self { position, color, range, cone: None }
    }

    pub fn with_cone(self, direction: Vec3, angles: [f32; 2]) -> Self {
        Self { cone: Some(Cone { direction, angles, casts_shadows: false }), ..self }
    }

    /// For a spotlight, where the quality has cast shadows.
    pub fn with_shadows(self) -> Self {
        Self { cone: self.cone.map(|cone| Cone { casts_shadows: true, ..cone }), ..self }
    }

    fn add_to(&self, view: &mut View) -> LightSet {
        let set = view.light(self.light());
        if self.cone.is_some_and(|cone| cone.casts_shadows) {
            view.shadow(Shadow::of_spotlight(&self.light(), set, SHADOW_SIDE));
        }
        set
    }

    pub fn light(&self) -> Light {
        let light = Light::point(self.position, self.color, self.range);
        self.cone.map_or(light, |Cone { direction, angles: [inner, outer], .. }| {
            light.with_cone(direction, inner, outer)
        })
    }

    /// Roughly how much of it arrives at `point`, if nothing is in the way.
    #[inline]
    pub fn irradiance(&self, point: Vec3) -> Vec3 {
        let offset = point - self.position;
        let left = 1.0 - offset.length_squared() / (self.range * self.range);
        if left <= 0.0 {
            return Vec3::ZERO;
        }
        let in_cone = self.cone.map_or(1.0, |Cone { direction, angles: [_, outer], .. }| {
            let squared_angle =
                2.0 - 2.0 * offset.dot(direction) / offset.length_squared().max(1e-6).sqrt();
            (1.0 - squared_angle / (outer * outer)).max(0.0)
        });
        self.color * (left * left * in_cone * in_cone)
    }

    fn reaches(&self, Bounds { min: corner, max: far_corner }: Bounds) -> bool {
        let nearest = self.position.clamp(corner, far_corner);
        let ahead = self.cone.is_none_or(|Cone { direction, .. }| {
            let foremost = Vec3::select(direction.cmpgt(Vec3::ZERO), far_corner, corner);
            (foremost - self.position).dot(direction) > 0.0
        });
        ahead && nearest.distance_squared(self.position) < self.range * self.range
    }
}

#[derive(Debug)]
pub struct Lights {
    sources: Vec<LightSource>,
    /// Nearest first.
    assigned: Vec<LightSource>,
    /// The view's handle for each of `assigned`.
    sets: Vec<LightSet>,
    /// For each cell, a bit for each of `assigned` that reaches it.
    members: Vec<u64>,
    /// Scratch space: the cells that a light has yet to spread from.
    frontier: Vec<CellId>,
}

impl Default for Lights {
    fn default() -> Self {
        Self {
            sources: Vec::with_capacity(LightSet::CAPACITY),
            assigned: Vec::with_capacity(LightSet::CAPACITY),
            sets: Vec::with_capacity(LightSet::CAPACITY),
            members: Vec::new(),
            frontier: Vec::new(),
        }
    }
}

impl Lights {
    pub fn clear(&mut self) {
        self.sources.clear();
    }

    pub fn add(&mut self, source: LightSource) {
        self.sources.push(source);
    }

    /// Multiplies the colour of every light added so far.
    pub fn scale(&mut self, share: f32) {
        self.sources.iter_mut().for_each(|source| source.color *= share);
    }

    /// Adds a light that is dimmed by the light already round it, so that a fight in a lit room
    /// does not burn out to white.
    pub fn add_adaptive(&mut self, source: LightSource) {
        let middle = source.cone.map_or(source.position, |cone| {
            source.position + cone.direction * (source.range / 3.0)
        });
        let around: f32 =
            self.sources.iter().map(|other| other.irradiance(middle).max_element()).sum();
        self.add(LightSource { color: source.color / (1.0 + ADAPTATION * around), ..source });
    }

    /// Gives `view` the nearest lights that reach the frustum, and finds the cells of each.
    pub fn assign_to_cells(&mut self, view: &mut View, frustum: &Frustum, level: &Level) {
        self.assign_nearest(view, frustum, FADE[1], LightSet::CAPACITY);
        let cells = level.cells();
        self.members.clear();
        self.members.resize(cells.cells.len(), 0);
        self.frontier.reserve(cells.cells.len());
        for (index, source) in self.assigned.iter().enumerate() {
            // It spreads through open portals, always away from itself, as a straight ray would go.
            self.frontier.extend(cells.cell_at(source.position));
            self.frontier.iter().for_each(|&cell| self.members[cell as usize] |= 1 << index);
            while let Some(cell) = self.frontier.pop() {
                for portal in &cells.cells[cell as usize].portals {
                    let members = &mut self.members[portal.to as usize];
                    if *members & 1 << index == 0
                        && cells.leads_from(portal, source.position)
                        && level.is_open(portal)
                        && source.reaches(portal.bounds)
                    {
                        *members |= 1 << index;
                        self.frontier.push(portal.to);
                    }
                }
            }
        }
    }

    /// Gives `view` the nearest lights, no more than `limit`, of those within `reach` metres.
    pub fn assign_nearest(&mut self, view: &mut View, frustum: &Frustum, reach: f32, limit: usize) {
        self.select(frustum, [reach * FADE[0] / FADE[1], reach], limit);
        self.sets.clear();
        self.sets.extend(self.assigned.iter().map(|source| source.add_to(view)));
    }

    /// After [`assign_nearest`](Self::assign_nearest): the lights that may reach a box.
    pub fn reaching(&self, bounds: Bounds) -> LightSet {
        let lights = self.assigned.iter().zip(&self.sets);
        let near = lights.filter(|(source, _)| source.reaches(bounds));
        near.fold(LightSet::NONE, |all, (_, &set)| all | set)
    }

    /// The sources of the same lights.
    pub fn sources_reaching(&self, bounds: Bounds) -> impl Iterator<Item = &LightSource> {
        self.assigned.iter().filter(move |source| source.reaches(bounds))
    }

    pub fn assigned(&self) -> &[LightSource] {
        &self.assigned
    }

    fn select(&mut self, frustum: &Frustum, fade: [f32; 2], limit: usize) {
        let distance = |source: &LightSource| source.position.distance(frustum.eye);
        self.assigned.clear();
        self.assigned.extend(self.sources.iter().filter_map(|source| {
            let strength = ((fade[1] - distance(source)) / (fade[1] - fade[0])).min(1.0);
            (strength > 0.0 && frustum.intersects(sphere_bounds(source.position, source.range)))
                .then(|| LightSource { color: source.color * strength, ..*source })
        }));
        self.assigned.sort_unstable_by_key(|source| distance(source).to_bits());
        self.assigned.truncate(limit);
    }

    /// After [`assign_to_cells`](Self::assign_to_cells): the lights of the cell that `point` is in.
    pub fn set_at(&self, level: &Level, point: Vec3) -> LightSet {
        indices(self.members_at(level, point))
            .fold(LightSet::NONE, |all, index| all | self.sets[index])
    }

    /// The sources of the same lights.
    pub fn sources_at(&self, level: &Level, point: Vec3) -> impl Iterator<Item = &LightSource> {
        indices(self.members_at(level, point)).map(|index| &self.assigned[index])
    }

    /// The lights that reach a box, in any of the cells that it is in.
    pub fn set_in(&self, level: &Level, bounds: Bounds) -> LightSet {
        let near = self.assigned.iter().enumerate().filter(|(_, source)| source.reaches(bounds));
        let (near, mut members) = (near.fold(0, |all, (index, _)| all | 1 << index), 0);
        if near != 0 {
            level.cells().any_in(
                bounds,
                |_| true,
                |cell| {
                    members |= self.members[cell as usize] & near;
                    members == near
                },
            );
        }
        indices(members).fold(LightSet::NONE, |all, index| all | self.sets[index])
    }

    fn members_at(&self, level: &Level, point: Vec3) -> u64 {
        level.cells().cell_at(point).map_or(0, |cell| self.members[cell as usize])
    }
}

/// Of the bits that are set.
fn indices(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(index)
    })
}
