//! The atlas that every particle and decal is cut from.

use super::assets::Assets;
use super::pixels;
use anyhow::Result;
use glam::{Vec2, vec2};
use raster::{Texture, Wrap};

const COLUMNS: u8 = 8;
const ROWS: u8 = 4;
const CELLS: usize = (COLUMNS * ROWS) as usize;
/// A texel with less opacity than this, out of 255, is not worth drawing.
const FAINTEST: u8 = 6;

/// Straight alpha. Each cell has a clear border, so mipmaps do not mix neighbours.
pub struct SpriteAtlas {
    pub texture: Texture,
    /// What [`Self::extent`] gives, for each cell.
    extents: [Vec2; CELLS],
    chamfers: [f32; CELLS],
}

impl SpriteAtlas {
    pub fn load(assets: &Assets) -> Result<Self> {
        let opacity = assets.quality().resize(assets.bitmap("sprites_opacity.png")?);
        let grid = vec2(COLUMNS.into(), ROWS.into());
        let texel = grid / vec2(opacity.width() as f32, opacity.height() as f32);
        // For each cell, the ends of each row of what shows, as shares of the way out from its middle.
        let mut outlines = [const { Vec::new() }; CELLS];
        let shows = |grey: &[u8; 4]| grey[0] >= FAINTEST;
        let width = opacity.width() as usize;
        let edge = |column: u8| width * usize::from(column) / usize::from(COLUMNS);
        for (y, row) in pixels::texels(&opacity).chunks(width).enumerate() {
            for column in 0..COLUMNS {
                let span = &row[edge(column)..edge(column + 1)];
                let ends = [span.iter().position(shows), span.iter().rposition(shows)];
                for x in ends.into_iter().flatten() {
                    let place = (vec2((edge(column) + x) as f32, y as f32) + 0.5) * texel;
                    let cell = place.as_uvec2();
                    outlines[(cell.y * u32::from(COLUMNS) + cell.x) as usize].push(
                        (2.0 * ((place - cell.as_vec2() - 0.5).abs() + texel)).min(Vec2::ONE),
                    );
                }
            }
        }
        let texture =
            assets.with_filter(&assets.with_alpha("sprites.png", &opacity)?, [Wrap::Clamp; 2])?;
        let extents = outlines.each_ref().map(|it| it.iter().copied().fold(Vec2::ZERO, Vec2::max));
        let chamfers = std::array::from_fn(|cell| {
            let room = |end: &Vec2| 1.0 - (*end / extents[cell]).element_sum() / 2.0;
            outlines[cell].iter().map(room).fold(0.5, f32::min)
        });
        Ok(Self { texture, extents, chamfers })
    }

    /// The share of its cell's width and height, about the middle, in which a sprite has anything
    /// to show.
    pub fn extent(&self, sprite: SpriteId) -> Vec2 {
        self.extents[usize::from(sprite.cell())]
    }

    /// The share of each side of that extent that can be cut off at its corners.
    pub fn chamfer(&self, sprite: SpriteId) -> f32 {
        self.chamfers[usize::from(sprite.cell())]
    }
}

/// One cell of the atlas. A number past the last of its kind stands for the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpriteId {
    /// The frames of an explosion, from flash to soot.
    Fireball(u8),
    /// Light grey puffs, to be tinted.
    Smoke(u8),
    Flame(u8),
    /// A soft white spot.
    Glow,
    /// A white spot with rays.
    Flare,
    MuzzleFlash,
    ShockRing,
    Scorch,
    Shadow,
    Snow,
    Rain,
}

impl SpriteId {
    pub const FIREBALL_FRAMES: u8 = 16;
    pub const SMOKE_PUFFS: u8 = 4;
    pub const FLAMES: u8 = 2;

    /// The top-left and bottom-right texture coordinates.
    pub fn uv(self) -> [Vec2; 2] {
        let corner = vec2((self.cell() % COLUMNS).into(), (self.cell() / COLUMNS).into());
        [corner, corner + 1.0].map(|at| at / vec2(COLUMNS.into(), ROWS.into()))
    }

    fn cell(self) -> u8 {
        match self {
            Self::Fireball(frame) => frame.min(Self::FIREBALL_FRAMES - 1),
            Self::Smoke(puff) => 16 + puff.min(Self::SMOKE_PUFFS - 1),
            Self::Flame(flame) => 20 + flame.min(Self::FLAMES - 1),
            Self::Glow => 23,
            Self::Flare => 24,
            Self::MuzzleFlash => 25,
            Self::ShockRing => 26,
            Self::Scorch => 27,
            Self::Shadow => 28,
            Self::Snow => 30,
            Self::Rain => 31,
        }
    }
}
