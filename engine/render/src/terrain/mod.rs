//! An outdoor level: sky, ground, water and trees.
//!
//! Distances are in terrain cells, so the same code serves a valley and an island.

mod chunk;
mod colors;
mod daylight;
mod ground;
mod mirror;
mod shadows;
mod sky;
#[cfg(test)]
mod tests;
mod trees;
mod water;

use crate::camera::Viewpoint;
use crate::context::{Pass, RenderContext};
use crate::instance::ModelInstance;
use crate::lights::{GlobalLight, Lights};
use crate::options::{FrameParams, Options};
use crate::scene::SceneParams;
use crate::time::FrameTime;
use crate::visibility::Visibility;
use anyhow::Result;
use colors::GroundColors;
use content::{Assets, Quality, SpriteAtlas, TerrainArt};
use daylight::Daylight;
use glam::Vec3;
use ground::Ground;
use level::terrain::{Forest, Terrain, TimeOfDay};
use mirror::MIRROR;
use raster::{Fog, Texture};
use shadows::ShadowMap;
use sim::angle;
use sky::SkyDome;
use trees::{TreeParams, Trees};
use water::{Water, WaterBounds};

/// In cells.
const FOG_START: f32 = 14.0;
/// Trees, clouds and water use part of the fill rate that a maze has for smoke and fire.
const SPRITE_BUDGET: f32 = 0.45;

pub struct Landscape {
    daylight: Daylight,
    shadows: ShadowMap,
    /// Whether the water shows reflections.
    reflects: bool,
    sky: SkyDome,
    ground: Ground,
    water: Water,
    trees: Trees,
    minimap: Texture,
    ticks: u32,
}

impl Landscape {
    /// The camera will stay within `camera_range` metres of the middle. Farther out, the finest
    /// ground is not built.
    pub fn new(
        assets: &Assets,
        atlas: &SpriteAtlas,
        terrain: &Terrain,
        forest: &Forest,
        hour: TimeOfDay,
        camera_range: f32,
    ) -> Result<Self> {
        let (art, daylight) = (TerrainArt::load(assets)?, Daylight::at(hour));
        let (quality, shadows) = (assets.quality(), ShadowMap::new(terrain, &daylight));
        let colors = GroundColors::new((terrain, forest), &art.soils, &daylight, &shadows);
        let reflects = quality != Quality::Low;
        Ok(Self {
            sky: SkyDome::new(&art.clouds, atlas, &daylight),
            ground: Ground::new(&colors, &art.soils, quality, camera_range)?,
            water: Water::new(&art.water, reflects),
            trees: Trees::new(forest, &art, quality),
            minimap: colors.minimap()?,
            daylight,
            shadows,
            reflects,
            ticks: 0,
        })
    }

    /// The whole terrain from above, with -Z at the top.
    pub fn minimap(&self) -> &Texture {
        &self.minimap
    }

    /// How much of the sun reaches the ground under `point`, from 0 to 1.
    pub fn sunlit(&self, terrain: &Terrain, point: Vec3) -> f32 {
        self.shadows.at(terrain, point)
    }

    pub fn tick(&mut self, forest: &Forest) {
        self.ticks += 1;
        self.trees.tick(forest);
    }

    /// A frame of this landscape. Its fog has the colour of the horizon ahead.
    pub fn scene<'a>(
        &self,
        terrain: &'a Terrain,
        viewpoint: Viewpoint,
        options: &'a Options,
        params: &'a FrameParams,
    ) -> SceneParams<'a, Terrain> {
        let (daylight, cell) = (&self.daylight, terrain.spacing());
        let horizon = daylight.sky_toward(angle::heading(viewpoint.pose().yaw));
        let fog_color = horizon.lerp(daylight.haze[0], 0.3);
        let light = GlobalLight {
            baked_tint: Vec3::ONE,
            ambient: daylight.ambient,
            toward_sun: daylight.toward_sun(),
            sun: daylight.sun,
            fog: Fog::linear(fog_color, FOG_START * cell, daylight.fog_end * cell),
            average: daylight.average(0.7),
            local_scale: daylight.local_light_scale,
        };
        SceneParams {
            probes: None,
            world: terrain,
            viewpoint,
            light,
            time: FrameTime::new(self.ticks, params.fraction),
            options,
            params,
            passes: &[Pass::Main],
            sprite_budget: SPRITE_BUDGET,
        }
    }

    /// Adds the lights of burning trees.
    pub fn collect_lights(&self, forest: &Forest, lights: &mut Lights) {
        Trees::collect_lights(forest, lights);
    }

    /// Call it before anything else that blends. Trees fade where they would hide `subject`.
    pub fn draw(
        &self,
        context: &mut RenderContext<Terrain>,
        forest: &Forest,
        subject: Option<Vec3>,
    ) {
        let Self { daylight, shadows, .. } = self;
        // Beyond an island's edge there is only sea.
        let is_island = context.world.is_water(Vec3::MAX);
        let new_bounds = if is_island { WaterBounds::everywhere } else { WaterBounds::none };
        let mut water_bounds = new_bounds(context.camera);
        let light = daylight.ambient + daylight.sunlight(Vec3::Y);
        self.ground.draw(context, light, &mut water_bounds);
        self.sky.draw(context, false);
        let culling = context.options.culling;
        let water = water_bounds.camera().map(|camera| Visibility::frustum_only(&camera, culling));
        if let Some(visibility) = &water {
            let context = &mut context.culled_by(visibility);
            if self.reflects {
                self.sky.draw(context, true);
                self.ground.draw_reflection(context, light);
            }
            self.water.draw(context, daylight);
        }
        let reflection = water.as_ref().filter(|_| self.reflects);
        self.trees.draw(context, &TreeParams { forest, daylight, shadows, subject, reflection });
    }

    /// Draws a model, and its reflection if it is over water.
    pub fn draw_model(&self, context: &mut RenderContext<Terrain>, instance: &ModelInstance) {
        context.draw_model(instance);
        if self.reflects && context.world.is_water(instance.transform.w_axis.truncate()) {
            context.draw_model(
                &instance.with_transform(MIRROR * instance.transform).with_shadow(false),
            );
        }
    }
}
