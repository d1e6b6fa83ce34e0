//! The campaign, seen through the player's eyes.

mod effects;
mod items;
mod launcher;
mod look;
mod ordnance;
mod rig;
mod tanks;
#[cfg(test)]
mod tests;
mod wreckage;

pub(super) use look::Look;

use crate::art::Models;
use crate::rules::{Campaign, Event};
use anyhow::Result;
use content::{Assets, LevelArt, Sprites, Theme};
use effects::Effects;
use raster::Frame;
use render::atmosphere::Atmosphere;
use render::context::RenderContext;
use render::lights::Lights;
use render::maze::Architecture;
use render::sight::Sight;
use render::sky::Sky;
use render::sprites::SpriteBatch;
use render::{FrameParams, Options, styles, weather};
use rig::{Rig, Viewpoint};
use sim::TICK;

/// How much brighter the ambient light is through the periscope.
const PERISCOPE_GAIN: f32 = 0.7;

/// Everything about a campaign's picture that the rules do not care about.
pub struct CampaignScene {
    pub(super) look: Look,
    assets: Assets,
    models: Models,
    /// Absent only if a level's files could not be loaded.
    level: Option<Level>,
    sight: Sight,
    lights: Lights,
    sprites: SpriteBatch,
}

/// What lasts as long as one maze.
struct Level {
    atmosphere: Atmosphere,
    sky: Sky,
    architecture: Architecture,
    effects: Effects,
    rig: Rig,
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
            look: Look::PLAY,
            assets: assets.clone(),
            // The largest pictures first, so that the rest can use the memory that decoding takes.
            sprites: SpriteBatch::new(Sprites::load(assets)?),
            level: Some(Level::load(assets, game)?),
            models: Models::load(assets)?,
            sight: Sight::default(),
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
            level.architecture.follow(game.maze());
            level.rig.tick(game);
            level.effects.tick(game, &self.models, &mut level.architecture);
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
        let mut viewpoint = level.rig.viewpoint(&moment, params);
        let flicker = options.flashes.then_some(moment.seconds);
        let lightning = flicker.map_or(0.0, |seconds| level.atmosphere.lightning(seconds));
        let mut atmosphere = level.atmosphere.struck(lightning);
        atmosphere.ambient *= 1.0 + PERISCOPE_GAIN * viewpoint.lift;
        self.look.apply(&mut viewpoint, &mut atmosphere);

        self.lights.clear();
        level.architecture.fittings.shine(&mut self.lights, flicker);
        self.look.key_light.into_iter().for_each(|lamp| self.lights.add(lamp));
        moment.shine(&mut self.lights, &viewpoint);

        let lens = viewpoint.lens(options, params);
        for eye in options.stereo.eyes(params.size) {
            let (view, camera) = eye.view(frame, &lens, params.panel_height);
            atmosphere.light(view);
            self.sight.look(&camera, game.maze(), options.culling);
            self.lights.install(view, &self.sight.frustum, game.maze());
            let mut context = RenderContext {
                view,
                place: game.maze(),
                sight: &self.sight,
                lights: &self.lights,
                sprites: &mut self.sprites,
                viewpoint: viewpoint.position,
                options,
                daylight: atmosphere.daylight(),
                seconds: moment.seconds,
                fraction: params.fraction,
            };
            level.sky.draw(&mut context, lightning);
            level.architecture.draw(&mut context);
            level.architecture.fittings.draw(&mut context, flicker);
            moment.draw(&mut context, &viewpoint);
            self.sprites.flush(view, &camera, options.quality, 1.0);
            if options.show_portals {
                self.sight.show_portals(view);
            }

            if let Some(hold) = launcher::Hold::new(&moment, &viewpoint).filter(|_| self.look.armed)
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
        let architecture = Architecture::new(game.maze(), &art, &atmosphere, game.level_seed());
        Ok(Self {
            atmosphere,
            sky: Sky::new(&art, &atmosphere),
            effects: Effects::new(game, atmosphere.weather, &architecture, assets.quality()),
            architecture,
            rig: Rig::default(),
            ticks: 0,
        })
    }
}

impl Moment<'_> {
    fn shine(&self, lights: &mut Lights, viewpoint: &Viewpoint) {
        lights.add(viewpoint.headlight);
        self.effects.shine(self, lights);
        ordnance::shine(self, lights);
        tanks::shine(self, lights);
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
