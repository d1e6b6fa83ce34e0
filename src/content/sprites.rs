//! The atlas that every particle and decal is cut from.

use super::Assets;
use anyhow::Result;
use glam::{Vec2, vec2};
use raster::{Texture, Wrap};

const COLUMNS: u8 = 8;
const ROWS: u8 = 4;

/// Straight alpha. Each cell has a clear border, so mipmaps do not mix neighbours.
pub struct Sprites {
    pub texture: Texture,
}

impl Sprites {
    pub fn load(assets: &Assets) -> Result<Self> {
        Ok(Self { texture: assets.with_map("sprites", "opacity", [Wrap::Clamp; 2])? })
    }
}

/// One cell of the atlas. A number past the last of its kind stands for the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sprite {
    /// The frames of an explosion, from flash to soot.
    Fireball(u8),
    /// Light grey puffs, to be tinted.
    Smoke(u8),
    Flame(u8),
    Spark,
    /// A soft white spot.
    Glow,
    /// A white spot with rays.
    Flare,
    MuzzleFlash,
    ShockRing,
    Scorch,
    Shadow,
    Dust,
    Snow,
    Rain,
}

impl Sprite {
    pub const FIREBALL_FRAMES: u8 = 16;
    pub const SMOKE_PUFFS: u8 = 4;
    pub const FLAMES: u8 = 2;

    /// The top-left and bottom-right texture coordinates.
    pub fn uv(self) -> [Vec2; 2] {
        let cell = match self {
            Self::Fireball(frame) => frame.min(Self::FIREBALL_FRAMES - 1),
            Self::Smoke(puff) => 16 + puff.min(Self::SMOKE_PUFFS - 1),
            Self::Flame(flame) => 20 + flame.min(Self::FLAMES - 1),
            Self::Spark => 22,
            Self::Glow => 23,
            Self::Flare => 24,
            Self::MuzzleFlash => 25,
            Self::ShockRing => 26,
            Self::Scorch => 27,
            Self::Shadow => 28,
            Self::Dust => 29,
            Self::Snow => 30,
            Self::Rain => 31,
        };
        let corner = vec2((cell % COLUMNS).into(), (cell / COLUMNS).into());
        [corner, corner + 1.0].map(|at| at / vec2(COLUMNS.into(), ROWS.into()))
    }
}
