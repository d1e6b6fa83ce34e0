//! Chooses mip levels: how many texels one pixel spans.

use super::layout::{self, COLUMNS, ROWS, SIDE};
use super::plane::Plane;
use crate::simd::{Floats, Lanes, Scalar, Sixteen, WIDEST};
use crate::texture::{FOOTPRINTS, Texels, WHOLE};
use crate::triangle::Triangle;
use glam::{IVec2, Vec2};

/// A triangle whose depth varies by less than this factor has one mip level throughout.
const EVEN_DEPTH: f32 = 1.1;
const BLOCK_MIDDLE: f32 = (SIDE - 1) as f32 / 2.0;
const MIDDLES: [f32; WIDEST] = table!(COLUMNS, |column| (column * SIDE) as f32 + BLOCK_MIDDLE);

/// An index into [`Texels::levels`] for each block of a tile.
pub type Footprints = [Sixteen<u32>; ROWS];

/// The rates of change of texel coordinates, times `q²`. Across, that rate depends only on the row;
/// down, only on the column.
pub struct Stretch {
    q: Plane,
    q_range: [f32; 2],
    across: Vec2,
    down: Vec2,
    twist: Vec2,
}

impl Stretch {
    /// `uv` are the planes of texture coordinates times `q`.
    #[inline(always)]
    pub fn new(triangle: &Triangle, q: Plane, [u, v]: &[Plane; 2], texels: &Texels) -> Self {
        let size = Vec2::new(texels.width as f32, texels.height as f32) * (1.0 / WHOLE);
        let at_origin = Vec2::new(u.at_origin, v.at_origin) * size;
        let (across, down) =
            (Vec2::new(u.step.x, v.step.x) * size, Vec2::new(u.step.y, v.step.y) * size);
        Self {
            q,
            q_range: triangle.q_range(),
            across: across * q.at_origin - at_origin * q.step.x,
            down: down * q.at_origin - at_origin * q.step.y,
            twist: across * q.step.y - down * q.step.x,
        }
    }

    /// The footprint of the whole triangle, if one will do.
    #[inline(always)]
    pub fn even(&self, triangle: &Triangle, origin: IVec2) -> Option<usize> {
        if self.q_range[1] > self.q_range[0] * EVEN_DEPTH {
            return None;
        }
        let first = triangle.corner(0, origin);
        let q = (self.q_range[0] + self.q_range[1]) * 0.5;
        Some(self.at::<Scalar>([first.x.into(), first.y.into()], q.into()).value() as usize)
    }

    /// Fills in the rows of blocks that the triangle touches.
    #[inline(always)]
    pub fn by_block<L: Lanes>(&self, triangle: &Triangle, origin: IVec2, to: &mut Footprints) {
        let [first, last] = layout::blocks_within(triangle.bounds(), origin);
        for row in first.y as usize..last.y as usize + 1 {
            for part in 0..L::PARTS {
                let at = [Floats::<L>::load(&MIDDLES, part), MIDDLES[row % ROWS].into()];
                // A block's middle may lie outside the triangle, even past its horizon.
                let q = self.q.at(at).clamp(self.q_range[0], self.q_range[1]);
                self.at(at, q).store(&mut to[row % ROWS], part);
            }
        }
    }

    #[inline(always)]
    fn at<L: Lanes>(&self, [x, y]: [Floats<L>; 2], q: Floats<L>) -> crate::simd::Ints<L> {
        let across = [y * self.twist.x + self.across.x, y * self.twist.y + self.across.y];
        let down = [x * self.twist.x - self.down.x, x * self.twist.y - self.down.y];
        let across = across[0] * across[0] + across[1] * across[1];
        let down = down[0] * down[0] + down[1] * down[1];
        let squared = across.max(down) / ((q * q) * (q * q));
        // The exponent of a float is its logarithm, and 0.5 has the exponent 126.
        (squared.clamp(0.5, (1 << (FOOTPRINTS - 2)) as f32).bits() >> 23) - 126
    }
}
