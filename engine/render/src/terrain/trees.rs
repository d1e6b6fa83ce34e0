//! Trees, as billboards, and their fires.

use super::daylight::Daylight;
use super::mirror::mirrored;
use super::shadows::ShadowMap;
use crate::context::RenderContext;
use crate::effects::{EmitPoint, Particles, Style, styles};
use crate::lights::{LightSource, Lights};
use crate::visibility::{Visibility, sphere_bounds};
use arrayvec::ArrayVec;
use content::{Bounds, Quality, TREE_CELLS, TerrainArt};
use glam::{Vec2, Vec3, Vec4, vec3};
use level::terrain::{CELLS, Forest, PATCHES, Species, Terrain, Tree, TreeState, smoothstep};
use raster::{Blend, LightSet, Material, Vertex};
use sim::rng::Rng;

/// A cell of the atlas is this much as wide as it is high.
const CELL_ASPECT: f32 = 0.75;
/// Trees shrink away over this last share of their range.
const FAR_FADE: f32 = 0.2;
/// In heights of a tree. It fades between these distances from the eye, so that it blocks no view.
const NEAR_FADE: [f32; 2] = [0.85, 1.15];
/// In heights of a tree. It fades between these distances from the line of sight to the subject.
const SUBJECT_FADE: [f32; 2] = [0.55, 0.85];
/// A burning tree has lost its leaves this far through its fire.
const LEAFLESS: f32 = 0.5;
const EMBER: Vec3 = vec3(1.9, 0.55, 0.2);
const FIRELIGHT: Vec3 = vec3(1.5, 0.66, 0.2);
/// With more fires than this, each gets fewer flames.
const FULL_RATE_FIRES: f32 = 24.0;
const MAX_FIRE_LIGHTS: usize = 24;

static SMOKE: Style = Style { life: [2.6, 4.2], size: [1.0, 3.4], ..styles::BLACK_SMOKE };

/// What one view's trees depend on.
pub struct TreeParams<'a> {
    pub forest: &'a Forest,
    pub daylight: &'a Daylight,
    pub shadows: &'a ShadowMap,
    /// Trees fade where they would hide this point.
    pub subject: Option<Vec3>,
    /// What culls reflections, if any are drawn.
    pub reflection: Option<&'a Visibility>,
}

pub struct Trees {
    solid: Material,
    fading: Material,
    outlines: [[f32; 2]; TREE_CELLS],
    /// Round the trees of each patch, however they lean.
    patches: Vec<Bounds>,
    /// In cells of the terrain.
    reach: f32,
    /// The chance, each tick, that a fire puts out a flame.
    flame_chance: f32,
    fires: Particles<()>,
    rng: Rng,
}

impl Trees {
    pub fn new(forest: &Forest, art: &TerrainArt, quality: Quality) -> Self {
        let bounds = |patch: usize| {
            let trees = &forest.trees()[forest.patch(patch % PATCHES, patch / PATCHES)];
            Bounds::around(trees.iter().map(bounds_of).flat_map(|it| [it.min, it.max]))
        };
        let (reach, flame_chance) = match quality {
            Quality::Low => (80.0, 0.1),
            Quality::Medium => (170.0, 0.22),
            Quality::High | Quality::Ultra => (200.0, 0.26),
        };
        let mut solid = Material::textured(&art.trees).with_blend(Blend::Mask(0.42));
        solid.two_sided = true;
        Self {
            fading: solid.clone().with_blend(Blend::Alpha),
            solid,
            outlines: art.outlines,
            patches: (0..PATCHES * PATCHES).map(bounds).collect(),
            reach,
            flame_chance,
            fires: Particles::new(0, quality),
            rng: Rng::new(0, 2),
        }
    }

    pub fn tick(&mut self, forest: &Forest) {
        self.fires.tick(|()| None);
        let chance = self.flame_chance * (FULL_RATE_FIRES / forest.burning().len() as f32).min(1.0);
        for (tree, heat) in fires(forest) {
            if self.rng.chance(chance * heat.max(0.3)) {
                let rise = self.rng.between(0.2, 0.4 + 0.4 * heat);
                let aside = vec3(self.rng.spread(0.13), rise, self.rng.spread(0.13));
                let point = EmitPoint::upward(tree.position + aside * tree.height);
                let scale = tree.height * (0.07 + 0.12 * heat);
                self.fires.burst(&styles::OUTDOOR_FLAME, 1, point.scaled(scale));
                if self.rng.chance(0.14) {
                    let top = EmitPoint::upward(tree.position + Vec3::Y * (0.8 * tree.height));
                    self.fires.burst(&SMOKE, 1, top.scaled(tree.height * 0.24));
                }
            }
        }
    }

    pub fn collect_lights(forest: &Forest, lights: &mut Lights) {
        let every = forest.burning().len().div_ceil(MAX_FIRE_LIGHTS).max(1);
        for (tree, heat) in fires(forest).step_by(every) {
            let position = tree.position + Vec3::Y * (0.5 * tree.height);
            lights.add_adaptive(LightSource::point(position, FIRELIGHT * heat, 2.2 * tree.height));
        }
    }

    pub fn draw(&self, context: &mut RenderContext<Terrain>, params: &TreeParams) {
        let (eye, reach) = (context.camera_position, self.reach * context.world.spacing());
        let [first, last] = [-reach, reach].map(|offset| {
            let place = context.world.grid_place(eye + offset).as_uvec2().to_array();
            place.map(|at| (at as usize * PATCHES / CELLS).min(PATCHES - 1))
        });
        for (x, z) in (first[1]..=last[1]).flat_map(|z| (first[0]..=last[0]).map(move |x| (x, z))) {
            let (trees, bounds) = (params.forest.patch(x, z), self.patches[z * PATCHES + x]);
            if trees.is_empty() || eye.clamp(bounds.min, bounds.max).distance(eye) > reach {
                continue;
            }
            let reflected = params.reflection.is_some_and(|it| it.should_draw(mirrored(bounds)));
            if reflected || context.should_draw(bounds) {
                let lights: ArrayVec<_, { LightSet::CAPACITY }> =
                    context.lights.sources_reaching(bounds).collect();
                for index in trees {
                    self.draw_tree(context, params, index, reach, reflected, &lights);
                }
            }
        }
        self.fires.draw(context, None);
    }

    fn draw_tree(
        &self,
        context: &mut RenderContext<Terrain>,
        &TreeParams { forest, daylight, shadows, subject, .. }: &TreeParams,
        index: usize,
        reach: f32,
        reflected: bool,
        lights: &[&LightSource],
    ) {
        let tree = &forest.trees()[index];
        let shown = context.should_draw(bounds_of(tree));
        if !shown && !reflected {
            return;
        }
        let middle = tree.position + Vec3::Y * (0.45 * tree.height);
        let (toward_eye, distance) = (context.camera_position - middle).normalize_and_length();
        let mut opacity = smoothstep(NEAR_FADE[0], NEAR_FADE[1], distance / tree.height);
        if let Some(subject) = subject {
            let (way, length) = (subject - context.camera_position).normalize_and_length();
            let nearest = way * (middle - context.camera_position).dot(way).min(length).max(0.0);
            let aside = middle.distance(context.camera_position + nearest) / tree.height;
            opacity = opacity.min(smoothstep(SUBJECT_FADE[0], SUBJECT_FADE[1], aside));
        }
        let height = tree.height * ((1.0 - distance / reach) / FAR_FADE).min(1.0);
        let reflected = reflected
            && opacity == 1.0
            && context.world.is_water(tree.position + toward_eye * (2.0 * tree.height));
        if height <= 0.0 || opacity <= 0.0 || !(shown || reflected) {
            return;
        }
        // Differs from tree to tree, from 0 to 1.
        let random = (index * 97 % 256) as f32 / 255.0;
        let tint = vec3(0.85 + 0.4 * random, 0.92 + 0.2 * random, 1.0);
        let glow = lights.iter().map(|light| light.irradiance(middle)).sum::<Vec3>() * 0.6;
        let sunlit = 0.25 + 0.75 * shadows.at(context.world, middle);
        let light = daylight.average(sunlit) * tint + glow.min(Vec3::splat(1.2));
        let bare = if matches!(tree.kind, Species::Spruce | Species::Pine) { 4 } else { 5 };
        let (cell, color) = match forest.state(index) {
            TreeState::Alive => (tree.kind as usize, light),
            TreeState::Burning(burnt @ ..LEAFLESS) => {
                let scorched = light.lerp(EMBER, smoothstep(0.0, 0.12, burnt));
                (tree.kind as usize, scorched * (1.0 - 1.3 * burnt))
            }
            TreeState::Burning(burnt) => {
                (bare, EMBER.lerp(light, smoothstep(LEAFLESS, 1.0, burnt)))
            }
            TreeState::Dead => (bare, light * 0.75),
        };

        // It leans back from an eye above it, which would otherwise see only its edge.
        let right = Vec3::Y.cross(toward_eye).normalize_or(Vec3::X);
        let gust = ((context.time.seconds * 0.3 + random).fract() - 0.5).abs() - 0.25;
        let up = (Vec3::Y + toward_eye.cross(right)).normalize_or(Vec3::Y) + right * (0.1 * gust);
        let [foot, top] = self.outlines[cell];
        let flip = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        let corners = [(-top, 1.0), (-foot, 0.0), (foot, 0.0), (top, 1.0)].map(|(across, rise)| {
            let offset = right * (across * CELL_ASPECT) + up * (rise - 0.03);
            let uv = Vec2::new((cell as f32 + 0.5 + across * flip) / TREE_CELLS as f32, 1.0 - rise);
            Vertex::new(tree.position + offset * height, uv)
                .with_color(Vec4::from((color * (0.78 + 0.4 * rise), opacity)))
        });
        if shown {
            context.view.quad(if opacity < 1.0 { &self.fading } else { &self.solid }, corners);
        }
        if reflected {
            let below = corners.map(|mut corner| {
                corner.position.y = -corner.position.y;
                corner
            });
            context.view.quad(&self.solid, below);
        }
    }
}

fn bounds_of(tree: &Tree) -> Bounds {
    sphere_bounds(tree.position + Vec3::Y * (0.4 * tree.height), 0.85 * tree.height)
}

/// Each burning tree, and how fierce its fire is, from 0 to 1.
fn fires(forest: &Forest) -> impl Iterator<Item = (&Tree, f32)> {
    forest.burning().iter().filter_map(|&index| match forest.state(index) {
        TreeState::Burning(burnt) => Some((
            &forest.trees()[index],
            smoothstep(-0.04, 0.08, burnt) * smoothstep(1.0, 0.45, burnt),
        )),
        TreeState::Alive | TreeState::Dead => None,
    })
}
