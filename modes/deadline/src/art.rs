//! The textures and models of Deadline's school.

use crate::rules::Furniture;
use anyhow::Result;
use content::{Assets, LodModel};
use raster::{Texture, Wrap};

const STUDENT_PARTS: [&str; 12] = [
    "hips",
    "chest",
    "head",
    "right_arm",
    "left_arm",
    "right_forearm",
    "left_forearm",
    "right_thigh",
    "left_thigh",
    "right_shin",
    "left_shin",
    "torch",
];
const PROCTOR_PARTS: [&str; 10] = [
    "gown",
    "chest",
    "head",
    "right_arm",
    "left_arm",
    "right_foot",
    "left_foot",
    "lantern",
    "flame",
    "cane",
];

/// A texture of the building that has a height map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextureId {
    Bricks,
    /// Pale, to be tinted, as are the lockers.
    Tiles,
    Panels,
    Terrazzo,
    Parquet,
    Ceiling,
    Oak,
    Lockers,
    Books,
    Door,
    Notices,
    Blackboard,
}

const TEXTURES: [&str; 12] = [
    "bricks",
    "tiles",
    "panels",
    "terrazzo",
    "parquet",
    "ceiling",
    "oak",
    "lockers",
    "books",
    "door",
    "notices",
    "blackboard",
];

/// The cells of `school/icons.png`, which are in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Badge {
    Clock,
    Score,
    Right,
    Wrong,
    Bigger,
    Faster,
    Flashlight,
    Villain,
    Pointer,
}

impl Badge {
    pub const FILE: &str = "school/icons.png";
    pub const COUNT: u32 = Self::Pointer as u32 + 1;
}

pub struct SchoolArt {
    /// In the order of [`TextureId`].
    pub textures: Vec<Texture>,
    /// It is shown unlit.
    pub window: Texture,
    /// What a window adds to the floor.
    pub moonlight: Texture,
    /// One face of a piece, in grey.
    pub cube: Texture,
    pub badges: Texture,
    pub student: LodModel,
    /// `flame` is unlit and white, to be tinted.
    pub proctor: LodModel,
    /// They hang from their origins. `bulb`, `red` and `blue` are unlit and white.
    pub lamp: LodModel,
    pub beacon: LodModel,
    furniture: [LodModel; 4],
}

impl SchoolArt {
    pub fn load(assets: &Assets) -> Result<Self> {
        let embossed = |stem| assets.with_height(&format!("school/{stem}"), [Wrap::Repeat; 2]);
        let flat = |stem| assets.texture(&format!("school/{stem}.png"), Wrap::Clamp);
        let model =
            |stem, parts: &[&str]| LodModel::load(assets, &format!("school/{stem}.glb"), parts);
        let plain = |stem| model(stem, &[]);
        Ok(Self {
            textures: TEXTURES.into_iter().map(embossed).collect::<Result<_>>()?,
            window: flat("window")?,
            moonlight: flat("moonlight")?,
            cube: flat("cube")?,
            badges: assets.texture(Badge::FILE, Wrap::Clamp)?,
            student: model("student", &STUDENT_PARTS)?,
            proctor: model("proctor", &PROCTOR_PARTS)?,
            lamp: model("lamp", &["bulb"])?,
            beacon: model("beacon", &["red", "blue"])?,
            furniture: [plain("desk")?, plain("table")?, plain("planter")?, plain("bucket")?],
        })
    }

    pub fn furniture(&self, kind: Furniture) -> &LodModel {
        &self.furniture[kind as usize]
    }
}
