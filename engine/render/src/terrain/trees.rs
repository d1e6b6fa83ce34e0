//! Trees, as billboards, and their fires.

use super::{Scenery, mirrored};
use crate::context::RenderContext;
use crate::lights::{LightSource, Lights};
use crate::particles::{EmitPoint, Frames, Particles, Shading, Style};
use crate::styles;
use crate::visibility::{Visibility, sphere_bounds};
use content::{Bounds, Quality, SpriteId, TREE_CELLS, TerrainArt};
use glam::{Vec2, Vec3, Vec4, vec3, vec4};
use level::terrain::{CELLS, Forest, PATCHES, Species, Terrain, Tree, TreeState, smoothstep};
use raster::{Blend, LightSet, Material, Vertex};
use sim::rng::Rng;

/// A cell of the atlas is this much as wide as it is high.
const CELL_ASPECT: f32 = 0.75;
/// Trees shrink away over the last share of their reach.
const SHRINKING: f32 = 0.2;
/// In heights of a tree. It fades between these distances from the eye, so that it blocks no view.
const TOO_NEAR: [f32; 2] = [0.85, 1.15];
/// In heights of a tree. It fades between these distances from the line of sight to the subject.
const IN_THE_WAY: [f32; 2] = [0.55, 0.85];
/// A burning tree has lost its leaves this far through its fire.
const LEAFLESS: f32 = 0.5;
const EMBER: Vec3 = vec3(1.9, 0.55, 0.2);
const FIRELIGHT: Vec3 = vec3(1.5, 0.66, 0.2);
/// With more fires than this, each gets fewer flames.
const WELL_FED_FIRES: f32 = 24.0;
const MOST_FIRELIGHTS: usize = 24;

/// A tongue of flame, for whatever burns in the open.
pub static FLAME: Style = Style {
    frames: Frames::Random(SpriteId::Flame, SpriteId::FLAMES),
    shading: Shading::Additive,
    life: [0.45, 0.8],
    size: [1.6, 3.0],
    colors: [vec4(1.1, 0.8, 0.5, 0.0), vec4(1.15, 0.78, 0.2, 0.85), vec4(0.9, 0.3, 0.0, 0.0)],
    spin: 0.0,
    gravity: -9.0,
    ..styles::FLAME
};
static SMOKE: Style = Style { life: [2.6, 4.2], size: [1.0, 3.4], ..styles::BLACK_SMOKE };

pub struct Trees {
    /// What the trees must not hide.
    pub subject: Option<Vec3>,
    solid: Material,
    fading: Material,
    outlines: [[f32; 2]; TREE_CELLS],
    /// Round the trees of each patch, however they lean.
    patches: Vec<Bounds>,
    /// In cells of the terrain.
    reach: f32,
    /// The chance, each tick, that a fire puts out a flame.
    fury: f32,
    fires: Particles<()>,
    rng: Rng,
}

impl Trees {
    pub fn new(forest: &Forest, art: &TerrainArt, quality: Quality) -> Self {
        let bounds = |patch: usize| {
            let trees = &forest.trees()[forest.patch(patch % PATCHES, patch / PATCHES)];
            Bounds::around(trees.iter().map(bounds_of).flat_map(|it| [it.min, it.max]))
        };
        let (reach, fury) = match quality {
            Quality::Low => (80.0, 0.1),
            Quality::Medium => (170.0, 0.22),
            Quality::High => (230.0, 0.26),
        };
        let mut solid = Material::textured(&art.trees).with_blend(Blend::Mask(0.42));
        solid.two_sided = true;
        Self {
            subject: None,
            fading: solid.clone().with_blend(Blend::Alpha),
            solid,
            outlines: art.outlines,
            patches: (0..PATCHES * PATCHES).map(bounds).collect(),
            reach,
            fury,
            fires: Particles::new(0, quality),
            rng: Rng::new(0, 2),
        }
    }

    pub fn tick(&mut self, forest: &Forest) {
        self.fires.tick(|()| None);
        let chance = self.fury * (WELL_FED_FIRES / forest.burning().len() as f32).min(1.0);
        for (tree, heat) in fires(forest) {
            if self.rng.chance(chance * heat.max(0.3)) {
                let rise = self.rng.between(0.2, 0.4 + 0.4 * heat);
                let aside = vec3(self.rng.spread(0.13), rise, self.rng.spread(0.13));
                let nozzle = EmitPoint::upward(tree.position + aside * tree.height);
                self.fires.burst(&FLAME, 1, nozzle.scaled(tree.height * (0.07 + 0.12 * heat)));
                if self.rng.chance(0.14) {
                    let top = EmitPoint::upward(tree.position + Vec3::Y * (0.8 * tree.height));
                    self.fires.burst(&SMOKE, 1, top.scaled(tree.height * 0.24));
                }
            }
        }
    }

    pub fn collect_lights(forest: &Forest, lights: &mut Lights) {
        let every = forest.burning().len().div_ceil(MOST_FIRELIGHTS).max(1);
        for (tree, heat) in fires(forest).step_by(every) {
            let position = tree.position + Vec3::Y * (0.5 * tree.height);
            lights.add_adaptive(LightSource::point(position, FIRELIGHT * heat, 2.2 * tree.height));
        }
    }

    /// With those of their reflections that `reflected` takes in.
    pub fn draw(
        &self,
        context: &mut RenderContext<Terrain>,
        forest: &Forest,
        scenery: &Scenery,
        reflected: Option<&Visibility>,
    ) {
        let (eye, reach) = (context.viewpoint, self.reach * context.world.spacing());
        let [first, last] = [-reach, reach].map(|offset| {
            let place = context.world.grid_place(eye + offset).as_uvec2().to_array();
            place.map(|at| (at as usize * PATCHES / CELLS).min(PATCHES - 1))
        });
        for (x, z) in (first[1]..=last[1]).flat_map(|z| (first[0]..=last[0]).map(move |x| (x, z))) {
            let (trees, bounds) = (forest.patch(x, z), self.patches[z * PATCHES + x]);
            if trees.is_empty() || eye.clamp(bounds.min, bounds.max).distance(eye) > reach {
                continue;
            }
            let upside_down = reflected.is_some_and(|it| it.should_draw(mirrored(bounds)));
            if upside_down || context.visibility.should_draw(bounds) {
                let is_lit = context.lights.reaching(bounds) != LightSet::NONE;
                for index in trees {
                    self.draw_tree(context, (forest, index), scenery, reach, (upside_down, is_lit));
                }
            }
        }
        self.fires.draw(context, None);
    }

    fn draw_tree(
        &self,
        context: &mut RenderContext<Terrain>,
        (forest, index): (&Forest, usize),
        scenery: &Scenery,
        reach: f32,
        (reflected, is_lit): (bool, bool),
    ) {
        let tree = &forest.trees()[index];
        let middle = tree.position + Vec3::Y * (0.45 * tree.height);
        let (toward_eye, distance) = (context.viewpoint - middle).normalize_and_length();
        let mut opacity = smoothstep(TOO_NEAR[0], TOO_NEAR[1], distance / tree.height);
        if let Some(subject) = self.subject {
            let (way, length) = (subject - context.viewpoint).normalize_and_length();
            let nearest = way * (middle - context.viewpoint).dot(way).min(length).max(0.0);
            let aside = middle.distance(context.viewpoint + nearest) / tree.height;
            opacity = opacity.min(smoothstep(IN_THE_WAY[0], IN_THE_WAY[1], aside));
        }
        let height = tree.height * ((1.0 - distance / reach) / SHRINKING).min(1.0);
        let shown = context.visibility.should_draw(bounds_of(tree));
        let reflected = reflected
            && opacity == 1.0
            && context.world.is_water(tree.position + toward_eye * (2.0 * tree.height));
        if height <= 0.0 || opacity <= 0.0 || !(shown || reflected) {
            return;
        }
        // The tree's own number, from 0 to 1.
        let random = (index * 97 % 256) as f32 / 255.0;
        let tinge = vec3(0.85 + 0.4 * random, 0.92 + 0.2 * random, 1.0);
        let glow = if is_lit { context.irradiance_at(middle) * 0.6 } else { Vec3::ZERO };
        let light = scenery.daylight_at(context.world, middle) * tinge + glow.min(Vec3::splat(1.2));
        let bare = if matches!(tree.kind, Species::Spruce | Species::Pine) { 4 } else { 5 };
        let (cell, colour) = match forest.state(index) {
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
        let gust = ((context.seconds * 0.3 + random).fract() - 0.5).abs() - 0.25;
        let up = (Vec3::Y + toward_eye.cross(right)).normalize_or(Vec3::Y) + right * (0.1 * gust);
        let [foot, top] = self.outlines[cell];
        let flip = if index.is_multiple_of(2) { 1.0 } else { -1.0 };
        let corners = [(-top, 1.0), (-foot, 0.0), (foot, 0.0), (top, 1.0)].map(|(across, rise)| {
            let offset = right * (across * CELL_ASPECT) + up * (rise - 0.03);
            let uv = Vec2::new((cell as f32 + 0.5 + across * flip) / TREE_CELLS as f32, 1.0 - rise);
            Vertex::new(tree.position + offset * height, uv)
                .with_color(Vec4::from((colour * (0.78 + 0.4 * rise), opacity)))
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
