//! Open country, for any mode that is played in it: sky, ground, water and trees.
//!
//! Distances are in cells of the terrain, so the same scene serves a valley and an island.

mod chunk;
mod colors;
mod daylight;
mod ground;
mod sky;
#[cfg(test)]
mod tests;
mod trees;
mod water;

pub use trees::FLAME;

use super::context::{ModelInstance, RenderContext};
use super::lights::Lights;
use super::sprites::SpriteBatch;
use super::visibility::Visibility;
use super::{FrameParams, Lens, Options};
use anyhow::Result;
use colors::GroundColors;
use content::{Assets, Bounds, Quality, SpriteAtlas, TerrainArt};
use daylight::Daylight;
use glam::{Mat4, Vec3, Vec4};
use ground::Ground;
use level::terrain::{Forest, POINTS, Terrain, TimeOfDay};
use raster::{Fog, Frame, Texture};
use sim::TICK;
use sky::SkyDome;
use trees::Trees;
use water::{Water, WaterBounds};

/// Turns the world upside down about the water.
const MIRROR: Mat4 = Mat4::from_cols(Vec4::X, Vec4::NEG_Y, Vec4::Z, Vec4::W);
/// In cells: where fog begins, and beyond which a lamp or a fire lights nothing.
const CLEAR_AIR: f32 = 14.0;
const LIGHT_REACH: f32 = 130.0;
/// Trees, clouds and water take part of what a maze can spend on smoke and fire.
const SPRITE_SHARE: f32 = 0.45;

pub struct Landscape {
    scenery: Scenery,
    sky: SkyDome,
    ground: Ground,
    water: Water,
    trees: Trees,
    chart: Texture,
    visibility: Visibility,
    water_visibility: Visibility,
    lights: Lights,
    sprites: SpriteBatch,
    ticks: u32,
}

/// What the things that stand in a landscape need to know of it.
pub struct Scenery {
    daylight: Daylight,
    /// For each grid point, out of 255.
    sunshine: Vec<u8>,
    reflects: bool,
}

/// One picture of a landscape.
pub struct Take<'a> {
    pub terrain: &'a Terrain,
    pub forest: &'a Forest,
    pub options: &'a Options,
    pub params: &'a FrameParams,
    pub lens: Lens,
    /// Trees fade where they would hide it.
    pub subject: Option<Vec3>,
    /// In metres. In stereo, what is this far away seems to lie on the screen.
    pub subject_distance: f32,
}

impl Landscape {
    /// The eye will stay within `roam` metres of the middle. Farther out, the ground is coarser.
    pub fn new(
        assets: &Assets,
        terrain: &Terrain,
        forest: &Forest,
        hour: TimeOfDay,
        roam: f32,
    ) -> Result<Self> {
        let (art, sprites) = (TerrainArt::load(assets)?, SpriteAtlas::load(assets)?);
        let (daylight, quality) = (Daylight::at(hour), assets.quality());
        let sunshine = colors::sunshine(terrain, &daylight);
        let colors = GroundColors::new((terrain, forest), &art.soils, &daylight, &sunshine);
        let reflects = quality != Quality::Low;
        Ok(Self {
            sky: SkyDome::new(&art.clouds, &sprites, &daylight),
            ground: Ground::new(&colors, &art.soils, quality, roam)?,
            water: Water::new(&art.water, reflects),
            trees: Trees::new(forest, &art, quality),
            chart: colors.chart()?,
            scenery: Scenery { daylight, sunshine, reflects },
            visibility: Visibility::default(),
            water_visibility: Visibility::default(),
            lights: Lights::default(),
            sprites: SpriteBatch::new(sprites),
            ticks: 0,
        })
    }

    /// The whole terrain from above, with -Z at the top.
    pub fn chart(&self) -> &Texture {
        &self.chart
    }

    pub fn tick(&mut self, forest: &Forest) {
        self.ticks += 1;
        self.trees.tick(forest);
    }

    /// Begins a picture's lights with those of burning trees. Add to them, and then [`draw`](Self::draw).
    pub fn light_up(&mut self, forest: &Forest) -> &mut Lights {
        self.lights.clear();
        Trees::collect_lights(forest, &mut self.lights);
        &mut self.lights
    }

    /// Adds a view for each eye. `cast` adds to each whatever stands in the landscape.
    pub fn draw(
        &mut self,
        take: &Take,
        frame: &mut Frame,
        mut cast: impl FnMut(&mut RenderContext<Terrain>, &Scenery),
    ) {
        let &Take { terrain, forest, options, params, lens, subject, subject_distance } = take;
        self.trees.subject = subject;
        let (daylight, cell) = (&self.scenery.daylight, terrain.spacing());
        let to_world = lens.world_to_view.inverse();
        let haze =
            daylight.sky_toward((-to_world.z_axis.truncate()).with_y(0.0).normalize_or_zero());
        let fog = Fog::linear(
            haze.lerp(daylight.haze[0], 0.3),
            CLEAR_AIR * cell,
            daylight.visibility * cell,
        );
        self.lights.dim(daylight.lamplight);
        let most_lights = match options.quality {
            Quality::Low => 4,
            Quality::Medium => 12,
            Quality::High => 20,
        };
        for eye in options.stereo.eyes(params.size) {
            let (view, camera) =
                eye.converging_at(subject_distance).view(frame, &lens, params.panel_height);
            view.ambient(daylight.ambient).sun(daylight.toward_sun(), daylight.sun).fog(fog);
            self.visibility.look_in_the_open(&camera, options.culling);
            self.lights.install_in_the_open(
                view,
                &self.visibility.frustum,
                LIGHT_REACH * cell,
                most_lights,
            );
            let context = &mut RenderContext {
                view,
                world: terrain,
                visibility: &self.visibility,
                lights: &self.lights,
                sprites: &mut self.sprites,
                viewpoint: to_world.w_axis.truncate(),
                options,
                daylight: daylight.daylight(0.7),
                seconds: (self.ticks as f32 + params.fraction) * TICK,
                fraction: params.fraction,
            };
            // Beyond an island's edge there is only sea.
            let is_island = terrain.is_water(Vec3::MAX);
            let mut water_bounds =
                if is_island { WaterBounds::everywhere(camera) } else { WaterBounds::none(camera) };
            self.ground.draw(context, &mut water_bounds);
            self.sky.draw(context, false);
            let mut reflected = None;
            if let Some(narrowed) = water_bounds.camera() {
                self.water_visibility.look_in_the_open(&narrowed, options.culling);
                context.visibility = &self.water_visibility;
                if self.scenery.reflects {
                    reflected = Some(context.visibility);
                    self.sky.draw(context, true);
                    self.ground.reflect(context, daylight.ambient + daylight.sunlight(Vec3::Y));
                }
                self.water.draw(context, daylight);
                context.visibility = &self.visibility;
            }
            self.trees.draw(context, forest, &self.scenery, reflected);
            cast(context, &self.scenery);
            self.sprites.flush(view, &camera, options.quality, SPRITE_SHARE);
        }
    }
}

impl Scenery {
    /// How much of the sun reaches the ground under `point`, from 0 to 1.
    pub fn sunlit(&self, terrain: &Terrain, point: Vec3) -> f32 {
        let place = (terrain.grid_place(point) + 0.5).as_uvec2();
        f32::from(self.sunshine[place.y as usize * POINTS + place.x as usize]) / 255.0
    }

    fn daylight_at(&self, terrain: &Terrain, point: Vec3) -> Vec3 {
        self.daylight.daylight(0.25 + 0.75 * self.sunlit(terrain, point))
    }

    /// Draws a figure, and its reflection if it is over water.
    pub fn instance(&self, context: &mut RenderContext<Terrain>, instance: &ModelInstance) {
        context.draw_model(instance);
        if self.reflects && context.world.is_water(instance.transform.w_axis.truncate()) {
            context
                .draw_model(&ModelInstance { transform: MIRROR * instance.transform, ..*instance });
        }
    }
}

fn mirrored(Bounds { min, max }: Bounds) -> Bounds {
    Bounds { min: min.with_y(-max.y), max: max.with_y(-min.y) }
}
