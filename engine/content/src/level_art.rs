//! The textures and scenery of each theme.

use super::assets::Assets;
use super::lod_model::LodModel;
use super::model::Model;
use super::quality::Quality;
use anyhow::Result;
use raster::{Texture, Wrap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Theme {
    /// Brick, at sunset.
    Factory,
    /// Mossy stone.
    Fortress,
    /// Concrete, in snow.
    Depot,
    /// Steel, under a storm.
    Bunker,
}

impl Theme {
    pub const ALL: [Self; 4] = [Self::Factory, Self::Fortress, Self::Depot, Self::Bunker];

    /// Levels count from 1.
    pub fn of_level(level: u8) -> Self {
        Self::ALL[usize::from(level.saturating_sub(1)) % Self::ALL.len()]
    }

    /// Its folder in `assets`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Factory => "factory",
            Self::Fortress => "fortress",
            Self::Depot => "depot",
            Self::Bunker => "bunker",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Weather {
    Embers,
    Fireflies,
    Snow,
    Storm,
}

impl Weather {
    pub const ALL: [Self; 4] = [Self::Embers, Self::Fireflies, Self::Snow, Self::Storm];
    pub const NAMES: [&str; 4] = ["embers", "fireflies", "snow", "storm"];
}

/// Every texture but the sky and skyline has a height map in its alpha channel.
pub struct LevelArt {
    /// Squares of wall, each its whole height. Any may stand beside any other. The first is plain,
    /// and the last is the most striking. The outer 15% of each side may hide behind a pillar.
    pub walls: [Texture; 4],
    /// One whole side of a pillar.
    pub pillar: Texture,
    /// The tops of walls and pillars. It tiles.
    pub cap: Texture,
    /// The broken inside of a wall. It tiles.
    pub rubble: Texture,
    /// The floor of corridors. It tiles.
    pub ground: Texture,
    /// The floor of yards. It tiles.
    pub yard: Texture,
    /// Opaque clouds in their own colours, lit from the left. It tiles.
    pub sky: Texture,
    /// A hazy horizon with straight alpha, eight times as wide as high. It repeats across.
    pub skyline: Texture,
    /// Its origin is on the wall and it reaches out along -Z. The part `bulb` marks its light.
    pub lamp: Model,
    /// Towers of 20 to 35 m for outside the outer wall, within 8 m of their axis. The part `top`
    /// marks the place for smoke or a beacon.
    pub landmarks: [Model; 2],
    /// Things of 2 to 6 m that stand on a pillar. They have a `top` too.
    pub props: [Model; 2],
    /// How strong the highlights are on walls, and on floors.
    pub gloss: [f32; 2],
    /// The quality that it was loaded for.
    pub quality: Quality,
}

impl LevelArt {
    /// Metres after which `ground` and `yard` repeat.
    pub const GROUND_SPAN: f32 = 4.0;
    /// Metres after which `cap` and `rubble` repeat.
    pub const TRIM_SPAN: f32 = 2.0;

    /// A map shows only its sky and small pieces of rubble, so the rest is loaded at low quality.
    pub fn load_for_map(assets: &Assets, theme: Theme) -> Result<Self> {
        let sky = assets.texture(&format!("{}/sky.png", theme.name()), Wrap::Repeat)?;
        Ok(Self { sky, quality: assets.quality(), ..Self::load(&assets.at(Quality::Low), theme)? })
    }

    pub fn load(assets: &Assets, theme: Theme) -> Result<Self> {
        let folder = theme.name();
        let embossed = |stem: &str, wrap| assets.with_height(&format!("{folder}/{stem}"), wrap);
        let upright = |stem| embossed(stem, [Wrap::Repeat, Wrap::Clamp]);
        let tiling = |stem| embossed(stem, [Wrap::Repeat; 2]);
        let model = |stem: &str, part| {
            let model = LodModel::load(assets, &format!("{folder}/{stem}.glb"), &[part])?;
            anyhow::Ok(model.finest().clone())
        };
        let landmark = |stem| model(stem, "top");
        Ok(Self {
            walls: [upright("wall1")?, upright("wall2")?, upright("wall3")?, upright("wall4")?],
            pillar: upright("pillar")?,
            cap: tiling("cap")?,
            rubble: tiling("rubble")?,
            ground: tiling("ground")?,
            yard: tiling("yard")?,
            sky: assets.texture(&format!("{folder}/sky.png"), Wrap::Repeat)?,
            skyline: assets.prepare(
                assets.bitmap(&format!("{folder}/skyline.png"))?,
                [Wrap::Repeat, Wrap::Clamp],
            )?,
            lamp: model("lamp", "bulb")?,
            landmarks: [landmark("landmark1")?, landmark("landmark2")?],
            props: [landmark("prop1")?, landmark("prop2")?],
            gloss: match theme {
                Theme::Factory | Theme::Depot => [0.0; 2],
                Theme::Fortress => [0.0, 0.7],
                Theme::Bunker => [1.0, 1.6],
            },
            quality: assets.quality(),
        })
    }
}
