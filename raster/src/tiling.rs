//! How the target is divided into tiles, and a tile into blocks.
//!
//! A block is 4x4 pixels whatever the lane count, so that choices made per block are the same on
//! every back end.

use glam::{IVec2, UVec2};

/// The side of a block in pixels.
pub const BLOCK: usize = 4;
/// Blocks across a tile, and down.
pub const COLUMNS: usize = 32;
pub const ROWS: usize = 16;
pub const BLOCKS: usize = COLUMNS * ROWS;
/// The size of a tile in pixels.
pub const TILE: IVec2 = IVec2::new((COLUMNS * BLOCK) as i32, (ROWS * BLOCK) as i32);
/// The height of the span renderer's bands, which take the place of tiles.
pub const BAND_ROWS: u32 = 16;

#[derive(Clone, Copy, Debug, Default)]
pub struct TileGrid {
    columns: usize,
    rows: usize,
    /// Whether it is the span renderer's.
    pub is_of_bands: bool,
}

impl TileGrid {
    pub fn covering(size: UVec2) -> Self {
        let last = Self::tile_at(size.as_ivec2() - 1);
        Self { columns: last.x as usize + 1, rows: last.y as usize + 1, is_of_bands: false }
    }

    pub fn of_bands(size: UVec2) -> Self {
        Self { columns: 1, rows: size.y.div_ceil(BAND_ROWS) as usize, is_of_bands: true }
    }

    pub fn len(self) -> usize {
        self.columns * self.rows
    }

    /// Column and row of the tile that holds a pixel of the target.
    #[inline(always)]
    pub fn tile_at(pixel: IVec2) -> IVec2 {
        (pixel.as_uvec2() / TILE.as_uvec2()).as_ivec2()
    }

    /// The first and the last tile of some pixels of the target.
    #[inline(always)]
    pub fn tiles_of([first, end]: [IVec2; 2]) -> [IVec2; 2] {
        [Self::tile_at(first), Self::tile_at(end - 1)]
    }

    #[inline(always)]
    pub fn index(self, tile: IVec2) -> u32 {
        tile.y as u32 * self.columns as u32 + tile.x as u32
    }

    /// A tile's top left pixel.
    pub fn origin(self, index: usize) -> IVec2 {
        IVec2::new((index % self.columns) as i32, (index / self.columns) as i32) * TILE
    }
}
