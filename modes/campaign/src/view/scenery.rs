//! What a level itself looks like: a maze's rooms under its sky, or a map.

use super::effects::CampaignEffects;
use crate::rules::Campaign;
use anyhow::Result;
use content::{Assets, LevelArt, Theme};
use glam::Vec3;
use level::light::Probes;
use map::Loaded;
use render::atmosphere::Atmosphere;
use render::map::MapGeometry;
use render::maze::{Floor, MazeGeometry, Outskirts};
use render::sky::Sky;
use render::{GlobalLight, Lights, RenderContext};
use sim::LevelGame;

pub enum Scenery {
    Maze {
        geometry: Box<MazeGeometry>,
        sky: Box<Sky>,
        outskirts: Box<Outskirts>,
        atmosphere: Atmosphere,
    },
    Map(Box<MapGeometry>),
}

pub fn theme(game: &Campaign) -> Theme {
    game.map().map_or(Theme::of_level(game.level()), |map| map.theme)
}

impl Scenery {
    /// With its effects. A game on a map needs it `loaded`.
    pub fn load(
        assets: &Assets,
        game: &Campaign,
        loaded: Option<&Loaded>,
    ) -> Result<(Self, CampaignEffects)> {
        let load = if game.maze().is_some() { LevelArt::load } else { LevelArt::load_for_map };
        let (art, atmosphere) = (load(assets, theme(game))?, Atmosphere::of(theme(game)));
        let mut effects = CampaignEffects::new(game, &art);
        let Some(maze) = game.maze() else {
            let geometry =
                MapGeometry::new(loaded.expect("its mode has loaded the map"), assets, &art)?;
            game.map()
                .and_then(|map| map.weather)
                .into_iter()
                .for_each(|it| effects.start_weather(it));
            return Ok((Self::Map(geometry.into()), effects));
        };
        let geometry = MazeGeometry::new(maze, game.world(), &art, &atmosphere, game.level_seed());
        effects.start_weather(atmosphere.weather);
        let emitters =
            geometry.fixtures.tops().filter_map(|(it, top)| it.emitter(top, atmosphere.weather));
        emitters.for_each(|emitter| effects.system.start(emitter));
        let sky = Sky::new(&art, &atmosphere).into();
        let outskirts = Outskirts::new(maze.extent(), &art, game.level_seed()).into();
        Ok((Self::Maze { geometry: geometry.into(), sky, outskirts, atmosphere }, effects))
    }

    pub fn tick(&mut self, game: &Campaign) {
        if let Self::Maze { geometry, .. } = self {
            geometry.update(game.world());
        }
    }

    pub fn probes(&self) -> Option<&Probes> {
        match self {
            Self::Maze { geometry, .. } => Some(&geometry.probes),
            Self::Map(geometry) => geometry.probes(),
        }
    }

    /// Adds its own moving lights. `flicker` is the time in seconds, or `None` for no flashes.
    pub fn light(
        &self,
        game: &Campaign,
        eye: Vec3,
        flicker: Option<f32>,
        lights: &mut Lights,
    ) -> GlobalLight {
        match self {
            Self::Maze { geometry, atmosphere, .. } => {
                geometry.fixtures.collect_lights(lights, flicker);
                let light = atmosphere.with_lightning(lightning(atmosphere, flicker)).light();
                GlobalLight { baked_tint: light.average / atmosphere.light().average, ..light }
            }
            Self::Map(geometry) => geometry.light(game.world(), eye),
        }
    }

    pub fn draw(&self, game: &Campaign, flicker: Option<f32>, context: &mut RenderContext) {
        match self {
            Self::Maze { geometry, sky, outskirts, atmosphere } => {
                sky.draw(context, lightning(atmosphere, flicker));
                geometry.draw(context, Floor::Matt);
                outskirts.draw(context);
                geometry.fixtures.draw(context, flicker);
            }
            Self::Map(geometry) => {
                geometry.draw(context, |id| game.mechanisms().is_some_and(|it| it.is_present(id)))
            }
        }
    }
}

fn lightning(atmosphere: &Atmosphere, flicker: Option<f32>) -> f32 {
    flicker.map_or(0.0, |seconds| atmosphere.lightning(seconds))
}
