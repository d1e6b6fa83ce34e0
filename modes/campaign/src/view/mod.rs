//! The campaign, seen through the player's eyes.

mod camera;
mod effects;
mod enemies;
mod hands;
mod items;
mod ordnance;
mod overrides;
mod scenery;
#[cfg(test)]
mod tests;
mod wreckage;

pub(super) use overrides::Overrides;
pub(super) use scenery::theme;

use crate::art::Models;
use crate::rules::{Campaign, Event};
use anyhow::Result;
use camera::Camera;
use content::Assets;
use effects::CampaignEffects;
use glam::{FloatExt, Vec3};
use hands::ViewModel;
use map::Loaded;
use raster::Frame;
use render::effects::{EmitPoint, Style};
use render::{FrameParams, FrameTime, LightSource, Options, Pass, SceneParams, SceneRenderer};
use scenery::Scenery;
use sim::Simulation;

/// How much brighter the light is through the periscope.
const PERISCOPE_GAIN: f32 = 0.45;
/// The headlight makes the light up to the first, has at least the second, and changes by this share a tick.
const DAYLIGHT: f32 = 1.3;
const MIN_HEADLIGHT: f32 = 0.25;
const HEADLIGHT_EASE: f32 = 0.04;

/// The campaign's visual state, which follows the rules and never affects them.
pub struct CampaignScene {
    pub(super) overrides: Overrides,
    assets: Assets,
    models: Models,
    /// Absent only if a level's files could not be loaded.
    level: Option<Level>,
    renderer: SceneRenderer,
}

/// What lasts as long as one level.
struct Level {
    scenery: Scenery,
    effects: CampaignEffects,
    camera: Camera,
    ticks: u32,
    /// The share of its power that the headlight has.
    headlight: f32,
}

impl CampaignScene {
    /// For a game in mazes.
    pub fn new(assets: &Assets, game: &Campaign) -> Result<Self> {
        Self::with_map(assets, game, None)
    }

    pub fn with_map(assets: &Assets, game: &Campaign, map: Option<&Loaded>) -> Result<Self> {
        let mut scene = Self {
            overrides: Overrides::NONE,
            assets: assets.clone(),
            // The largest images first, so that the rest can reuse the memory that decoding takes.
            renderer: SceneRenderer::new(assets)?,
            level: Some(Level::load(assets, game, map)?),
            models: Models::load(assets, game.maze().is_some())?,
        };
        scene.models.follow(assets, map.map(|it| &*it.map))?;
        Ok(scene)
    }

    /// Follows the game's last tick. It fails if a new level's files cannot be loaded.
    pub fn tick(&mut self, game: &Campaign) -> Result<()> {
        self.tick_on(game, None)
    }

    /// The same, for a game that may be on a `map`.
    pub fn tick_on(&mut self, game: &Campaign, map: Option<&Loaded>) -> Result<()> {
        if game.events().iter().any(|event| matches!(event, Event::LevelStarted { .. })) {
            // The old textures go first, so that two levels are never in memory at once.
            self.level = None;
            self.models.follow(&self.assets, map.map(|it| &*it.map))?;
            self.level = Some(Level::load(&self.assets, game, map)?);
        }
        if let Some(level) = &mut self.level {
            level.ticks += 1;
            level.scenery.tick(game);
            level.camera.tick(game);
            level.dim_headlight(game);
            level.effects.tick(game, &self.models);
        }
        Ok(())
    }

    /// Adds particles that no event of the game calls for.
    pub fn burst(&mut self, style: &'static Style, count: u32, point: EmitPoint) {
        if let Some(level) = &mut self.level {
            level.effects.system.burst(style, count, point);
        }
    }

    /// Adds the world, and the weapon in front of it, for each eye.
    pub fn draw(
        &mut self,
        game: &Campaign,
        options: &Options,
        params: &FrameParams,
        frame: &mut Frame,
    ) {
        let Some(Level { scenery, effects, camera, ticks, headlight: power }) = &self.level else {
            return;
        };
        let (models, overrides) = (&self.models, &self.overrides);
        let time = FrameTime::new(*ticks, params.fraction);
        let camera = camera.state(game, options, params, time);
        let view_model = ViewModel::new(game.player(), &camera, time).filter(|_| overrides.armed);

        let flicker = options.flashes.then_some(time.seconds);
        let (lights, eye) = (&mut self.renderer.lights, camera.viewpoint.pose().position);
        let gain = (1.0 + PERISCOPE_GAIN * camera.periscope) * overrides.daylight;
        let light = scenery.light(game, eye, flicker, lights).scaled(gain);
        let scene = SceneParams {
            world: game.world(),
            viewpoint: camera.viewpoint.turned(Vec3::Z * overrides.roll),
            light,
            probes: scenery.probes(),
            time,
            options,
            params,
            passes: &[Pass::Main],
            sprite_budget: 1.0,
        };

        let headlight = camera.headlight;
        overrides.key_light.into_iter().for_each(|light| lights.add(light));
        lights.add(LightSource {
            color: headlight.color * overrides.headlight * *power,
            ..headlight
        });
        effects.system.collect_lights(&scene, lights);
        wreckage::collect_lights(game, time, lights);
        ordnance::collect_lights(game, time, lights);
        enemies::collect_lights(game, eye, time, lights);

        self.renderer.draw(frame, &scene, |context| {
            scenery.draw(game, flicker, context);
            effects.scorches.draw(context);
            enemies::draw(game, models, &effects.enemy_timers, context);
            wreckage::draw(game, models, context);
            items::draw(game, models, context);
            ordnance::draw(game, models, &effects.muzzle_offset, context);
            hands::draw_marker(game.player(), params.yaw, camera.periscope, models, context);
            effects.system.draw(context);
            view_model.iter().for_each(|it| it.draw(models, context));
        });
    }
}

impl Level {
    /// On a map it dims in daylight, where it would only bleach the ground.
    fn dim_headlight(&mut self, game: &Campaign) {
        let probes = self.scenery.probes().filter(|_| game.map().is_some());
        if let Some(probe) = probes.and_then(|it| it.at(game.world().cells(), game.player().eye()))
        {
            let wanted = (DAYLIGHT - probe.average().max_element()).clamp(MIN_HEADLIGHT, 1.0);
            self.headlight = self.headlight.lerp(wanted, HEADLIGHT_EASE);
        }
    }

    fn load(assets: &Assets, game: &Campaign, map: Option<&Loaded>) -> Result<Self> {
        let (scenery, effects) = Scenery::load(assets, game, map)?;
        Ok(Self { scenery, effects, camera: Camera::default(), ticks: 0, headlight: 1.0 })
    }
}
