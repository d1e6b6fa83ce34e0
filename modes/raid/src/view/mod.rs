//! Raid, seen from behind the walker. The floor is polished, and reflects the base.

mod camera;
mod devices;
mod effects;
mod gait;
mod machines;
mod neon;
mod objects;
mod options;
mod power;
mod proxy_walls;
mod reflection;
mod scenery;
mod shots;
#[cfg(test)]
mod tests;
mod theme;

pub use camera::Adjustment;
pub use options::{FRACTAL_DEPTHS, RaidOptions};

use crate::art::RaidArt;
use crate::rules::{Base, Event, Raid};
use anyhow::Result;
use camera::Camera;
use content::Assets;
use effects::Owner;
use glam::Vec3;
use neon::Neon;
use power::Power;
use proxy_walls::ProxyWalls;
use raster::Frame;
use render::camera::Viewpoint;
use render::effects::EffectSystem;
use render::maze::{Floor, MazeGeometry};
use render::sky::Sky;
use render::{FrameParams, FrameTime, Pass, RenderContext, SceneParams, SceneRenderer, Scorches};
use scenery::Scenery;
use sim::Simulation;
use theme::Theme;

/// The reflection uses part of the fill rate that one view would have for fire.
const SPRITE_BUDGET: f32 = 0.6;

/// Raid's visual state, which follows the rules and never affects them.
pub struct RaidScene {
    pub camera: Camera,
    assets: Assets,
    art: RaidArt,
    /// Absent only if a base's files could not be loaded.
    level: Option<Level>,
    renderer: SceneRenderer,
}

/// What lasts as long as one base.
struct Level {
    theme: &'static Theme,
    power: Power,
    sky: Sky,
    geometry: MazeGeometry,
    scorches: Scorches,
    neon: Neon,
    proxy_walls: ProxyWalls,
    scenery: Scenery,
    effects: EffectSystem<Owner>,
    ticks: u32,
}

impl RaidScene {
    pub fn new(assets: &Assets, game: &Raid) -> Result<Self> {
        let (art, mut camera) = (RaidArt::load(assets)?, Camera::default());
        camera.tick(game);
        let level = Some(Level::load(assets, &art, game.base())?);
        Ok(Self {
            camera,
            assets: assets.clone(),
            art,
            level,
            renderer: SceneRenderer::new(assets)?,
        })
    }

    /// Follows the game's last tick. It fails if a new base's files cannot be loaded.
    pub fn tick(&mut self, game: &Raid) -> Result<()> {
        if game.events().contains(&Event::BaseEntered) {
            // The old textures go first, so that two bases are never in memory at once.
            self.level = None;
            self.level = Some(Level::load(&self.assets, &self.art, game.base())?);
        }
        self.camera.tick(game);
        if let Some(Level { theme, power, scorches, effects, ticks, .. }) = &mut self.level {
            *ticks += 1;
            effects::tick(effects, game, &self.art, scorches, theme);
            power.tick(game.base());
        }
        Ok(())
    }

    /// Adds the world for each eye, and returns where it is seen from.
    pub fn draw(
        &mut self,
        game: &Raid,
        own: &RaidOptions,
        params: &FrameParams,
        frame: &mut Frame,
    ) -> Viewpoint {
        let options = &own.common;
        let time = FrameTime::new(self.level.as_ref().map_or(0, |it| it.ticks), params.fraction);
        let (base, viewpoint) = (game.base(), self.camera.viewpoint(game, options, params, time));
        let Some(level) = &mut self.level else { return viewpoint };
        level.scenery.set_depth(own.fractal_depth, options.quality);
        let power = level.power.at(time, options);
        level.geometry.fixtures.glow = Vec3::splat(1.0 - 0.9 * power.blackout);
        let scene = SceneParams {
            world: &base.world,
            probes: Some(&level.geometry.probes),
            viewpoint,
            light: power.light(level.theme),
            time,
            options,
            params,
            passes: if own.reflections { &[Pass::Reflection, Pass::Main] } else { &[Pass::Main] },
            sprite_budget: SPRITE_BUDGET,
        };

        let lights = &mut self.renderer.lights;
        machines::collect_lights(base, params, power.blackout, lights);
        shots::collect_lights(base, &scene, lights);
        level.effects.collect_lights(&scene, lights);

        reflection::set_background(frame, options, level.theme.zenith);
        self.renderer.draw(frame, &scene, |context| {
            level.draw(base, own, power, context);
            machines::draw(base, &self.art, params, own.reflections, context);
            shots::draw(base, &self.art, context);
            devices::draw(base, &self.art, context);
            objects::draw(base, &self.art, context);
            level.effects.draw(context);
        });
        viewpoint
    }
}

impl Level {
    fn load(assets: &Assets, art: &RaidArt, base: &Base) -> Result<Self> {
        let (surfaces, theme) =
            (RaidArt::base(assets, base.stats.level)?, Theme::of(base.stats.level));
        let geometry = MazeGeometry::polished(
            &base.maze,
            &base.world,
            &surfaces,
            &theme.atmosphere,
            base.seed,
        );
        let mut effects = EffectSystem::new(base.seed, assets.quality());
        effects.sustain_weather(theme.atmosphere.weather, Owner::Weather);
        Ok(Self {
            theme,
            power: Power::default(),
            sky: Sky::new(&surfaces, &theme.atmosphere),
            proxy_walls: ProxyWalls::new(&base.maze, theme.walls),
            scorches: Scorches::default(),
            neon: Neon::new(&base.maze),
            scenery: Scenery::new(base, theme, art, &geometry),
            effects,
            geometry,
            ticks: 0,
        })
    }

    fn draw(&self, base: &Base, own: &RaidOptions, power: Power, context: &mut RenderContext) {
        let (neon, is_lit) = (power.neon(self.theme), power.blackout < 0.5);
        let floor = if own.reflections { Floor::Polished } else { Floor::Matt };
        if context.pass == Pass::Reflection {
            reflection::draw_sky(context, self.theme.zenith);
            if context.is_low_quality() {
                self.proxy_walls.draw(context);
            } else {
                self.geometry.draw(context, floor);
            }
            return self.neon.draw(context, neon, is_lit);
        }
        self.sky.draw_overhead(context);
        self.geometry.draw(context, floor);
        self.scorches.draw(context);
        self.scenery.draw(own, context);
        self.geometry.fixtures.draw(context, None);
        self.neon.draw(context, neon, is_lit);
        if own.sight_cones {
            machines::draw_sight_cones(base, context);
        }
    }
}
