//! A draft's depth test: some rows between two edges, four pixels at a time.
//!
//! It is defined in plain Rust. With seven registers, a compiler spills most of it, so where there is
//! SSE the same is done by hand in half the instructions.

#[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse"))]
mod by_hand;

use super::Float4;

/// Pixels that the test may touch past the end of a row, without changing them.
pub const SPARE_PIXELS: usize = 4;
/// From the place that leaves `n` of them, holds down `q` in all but the first `n` lanes.
const TAIL: [f32; 8] = [f32::INFINITY, f32::INFINITY, f32::INFINITY, 0.0, 0.0, 0.0, 0.0, 0.0];

/// The rows of a face in which neither side bends.
#[repr(C, align(16))]
pub struct Trapezoid {
    /// One over the depth of the first four pixels of the first row, and what a column and a row add.
    pub q: Float4,
    pub across: f32,
    pub down: f32,
    /// The first column and the end of the first row, and what a row adds, in 65536ths of a pixel.
    pub edges: [i32; 2],
    pub steps: [i32; 2],
    /// Counted within the band.
    pub first_row: usize,
    pub rows: usize,
}

/// One band's depths, and what showed of the face in hand.
#[derive(Default)]
pub struct DepthRows {
    /// One over the depth of each pixel, then [`SPARE_PIXELS`].
    pub depths: Vec<f32>,
    pub width: usize,
    /// Edges are held between these.
    pub columns: [u16; 2],
    /// Where runs start and end, by turns: the row in the high half, and the column in the low.
    pub turns: Vec<u32>,
    pub found: usize,
}

impl DepthRows {
    /// Adds the runs in which `shape` is nearer than what is there. With `WRITE`, it takes them.
    #[inline(always)]
    pub fn test<const WRITE: bool>(&mut self, shape: &Trapezoid) {
        cfg_select! {
            all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse") => {
                self.test_by_hand::<WRITE>(shape)
            }
            _ => self.test_plainly::<WRITE>(shape),
        }
    }

    #[allow(dead_code, reason = "with SSE, only a test calls it")]
    fn test_plainly<const WRITE: bool>(&mut self, shape: &Trapezoid) {
        let (mut in_row, mut edges) = (shape.q, shape.edges);
        for y in shape.first_row..shape.first_row + shape.rows {
            let [least, most] = self.columns.map(i32::from);
            let [from, to] = edges.map(|x| (x >> 16).max(least).min(most) as usize);
            let (mut q, mut shows) = (in_row + from as i32 as f32 * shape.across, false);
            for x in (from..to + 1).step_by(4).filter(|_| from < to) {
                if let Some(unused) = 3usize.checked_sub(to - x) {
                    q = q.min(Float4::read(&TAIL[unused..].as_chunks().0[0]));
                }
                let depths = &mut self.depths[y * self.width + x..].as_chunks_mut().0[0];
                let nearer = Float4::read(depths).less(q);
                if WRITE {
                    q.max(Float4::read(depths)).write(depths);
                }
                if nearer != 15 * u32::from(shows) {
                    for lane in 0..4 {
                        if shows != (nearer >> lane & 1 != 0) {
                            self.turns[self.found] = (y << 16 | x) as u32 + lane;
                            (self.found, shows) = (self.found + 1, !shows);
                        }
                    }
                }
                q = q + 4.0 * shape.across;
            }
            in_row = in_row + shape.down;
            edges = [0, 1].map(|side| edges[side].wrapping_add(shape.steps[side]));
        }
    }
}
