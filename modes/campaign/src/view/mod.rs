//! The campaign, seen through the player's eyes.

mod camera;
mod effects;
mod items;
mod launcher;
mod ordnance;
mod overrides;
mod tanks;
#[cfg(test)]
mod tests;
mod wreckage;

pub(super) use overrides::Overrides;

use crate::art::Models;
use crate::rules::{Campaign, Event};
use anyhow::Result;
use camera::{Camera, Viewpoint};
use content::{Assets, LevelArt, SpriteAtlas, Theme};
use effects::Effects;
use raster::Frame;
use render::atmosphere::Atmosphere;
use render::context::RenderContext;
use render::lights::Lights;
use render::maze::MazeGeometry;
use render::sky::Sky;
use render::sprites::SpriteBatch;
use render::visibility::Visibility;
use render::{FrameParams, Options, styles, weather};
use sim::{LevelGame, Simulation, TICK};

/// How much brighter the ambient light is through the periscope.
const PERISCOPE_GAIN: f32 = 0.7;

/// Everything about a campaign's picture that the rules do not care about.
pub struct CampaignScene {
    pub(super) overrides: Overrides,
    assets: Assets,
    models: Models,
    /// Absent only if a level's files could not be loaded.
    level: Option<Level>,
    visibility: Visibility,
    lights: Lights,
    sprites: SpriteBatch,
}

/// What lasts as long as one maze.
struct Level {
    atmosphere: Atmosphere,
    sky: Sky,
    geometry: MazeGeometry,
    effects: Effects,
    camera: Camera,
    ticks: u32,
}

/// The game at the instant that a frame shows.
struct Moment<'a> {
    game: &'a Campaign,
    models: &'a Models,
    effects: &'a Effects,
    options: &'a Options,
    /// Since the level began.
    seconds: f32,
    /// How far through the last tick.
    fraction: f32,
}

impl CampaignScene {
    pub fn new(assets: &Assets, game: &Campaign) -> Result<Self> {
        Ok(Self {
            overrides: Overrides::PLAY,
            assets: assets.clone(),
            // The largest pictures first, so that the rest can use the memory that decoding takes.
            sprites: SpriteBatch::new(SpriteAtlas::load(assets)?),
            level: Some(Level::load(assets, game)?),
            models: Models::load(assets)?,
            visibility: Visibility::default(),
            lights: Lights::default(),
        })
    }

    /// Follows the game's last tick. It fails if a new level's files cannot be loaded.
    pub fn tick(&mut self, game: &Campaign) -> Result<()> {
        if game.events().iter().any(|event| matches!(event, Event::LevelStarted { .. })) {
            // The old textures go first, so that two levels are never in memory at once.
            self.level = None;
            self.level = Some(Level::load(&self.assets, game)?);
        }
        if let Some(level) = &mut self.level {
            level.ticks += 1;
            level.geometry.follow(game.maze());
            level.camera.tick(game);
            level.effects.tick(game, &self.models, &mut level.geometry);
        }
        Ok(())
    }

    /// Adds the world, and the launcher in front of it, for each eye.
    pub fn draw(
        &mut self,
        game: &Campaign,
        options: &Options,
        params: &FrameParams,
        frame: &mut Frame,
    ) {
        let Some(level) = &self.level else { return };
        let moment = Moment {
            game,
            models: &self.models,
            effects: &level.effects,
            options,
            seconds: (level.ticks as f32 + params.fraction) * TICK,
            fraction: params.fraction,
        };
        let mut viewpoint = level.camera.viewpoint(&moment, params);
        let flicker = options.flashes.then_some(moment.seconds);
        let lightning = flicker.map_or(0.0, |seconds| level.atmosphere.lightning(seconds));
        let mut atmosphere = level.atmosphere.struck(lightning);
        atmosphere.ambient *= 1.0 + PERISCOPE_GAIN * viewpoint.lift;
        self.overrides.apply(&mut viewpoint, &mut atmosphere);

        self.lights.clear();
        level.geometry.fixtures.collect_lights(&mut self.lights, flicker);
        self.overrides.key_light.into_iter().for_each(|lamp| self.lights.add(lamp));
        moment.collect_lights(&mut self.lights, &viewpoint);

        let lens = viewpoint.lens(options, params);
        for eye in options.stereo.eyes(params.size) {
            let (view, camera) = eye.view(frame, &lens, params.panel_height);
            atmosphere.light(view);
            self.visibility.look(&camera, game.maze(), options.culling);
            self.lights.install(view, &self.visibility.frustum, game.maze());
            let mut context = RenderContext {
                view,
                world: game.maze(),
                visibility: &self.visibility,
                lights: &self.lights,
                sprites: &mut self.sprites,
                viewpoint: viewpoint.position,
                options,
                daylight: atmosphere.daylight(),
                seconds: moment.seconds,
                fraction: params.fraction,
            };
            level.sky.draw(&mut context, lightning);
            level.geometry.draw(&mut context);
            level.geometry.fixtures.draw(&mut context, flicker);
            moment.draw(&mut context, &viewpoint);
            self.sprites.flush(view, &camera, options.quality, 1.0);
            if options.show_portals {
                self.visibility.show_portals(view);
            }

            if let Some(hold) =
                launcher::LauncherPose::new(&moment, &viewpoint).filter(|_| self.overrides.armed)
            {
                let (view, _) = launcher::eye(eye).view(frame, &lens, params.panel_height);
                atmosphere.light(view);
                hold.light(view, &self.lights, game.maze(), atmosphere.daylight());
                hold.draw(view, &moment, &self.sprites);
            }
        }
    }
}

impl Level {
    fn load(assets: &Assets, game: &Campaign) -> Result<Self> {
        let theme = Theme::of_level(game.level());
        let (art, atmosphere) = (LevelArt::load(assets, theme)?, Atmosphere::of(theme));
        let geometry = MazeGeometry::new(game.maze(), &art, &atmosphere, game.level_seed());
        Ok(Self {
            atmosphere,
            sky: Sky::new(&art, &atmosphere),
            effects: Effects::new(game, atmosphere.weather, &geometry, assets.quality()),
            geometry,
            camera: Camera::default(),
            ticks: 0,
        })
    }
}

impl Moment<'_> {
    fn collect_lights(&self, lights: &mut Lights, viewpoint: &Viewpoint) {
        lights.add(viewpoint.headlight);
        self.effects.collect_lights(self, lights);
        ordnance::collect_lights(self, lights);
        tanks::collect_lights(self, lights);
    }

    fn draw(&self, context: &mut RenderContext, viewpoint: &Viewpoint) {
        tanks::draw(self, context);
        items::draw(self, context);
        ordnance::draw(self, context);
        launcher::draw_from_above(self, context, viewpoint);
        self.effects.draw(self, context);
    }

    /// Swings between -1 and 1, `hertz` times a second.
    fn wave(&self, hertz: f32, phase: f32) -> f32 {
        libm::sinf(self.seconds * hertz * std::f32::consts::TAU + phase)
    }

    /// How long before the end of the last tick it is, in seconds.
    fn earliness(&self) -> f32 {
        (1.0 - self.fraction) * TICK
    }
}
