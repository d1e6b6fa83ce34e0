//! The span depth test's data, and its definition in plain Rust.

use crate::simd::four::Float4;

/// Pixels that the test may touch past the end of a row, without changing them.
pub const SPARE_PIXELS: usize = 4;
/// Read from index `3 - n`, this limits `q` to zero in all but the first `n` lanes.
pub const TAIL: [f32; 8] = [f32::INFINITY, f32::INFINITY, f32::INFINITY, 0.0, 0.0, 0.0, 0.0, 0.0];

/// The rows of a face between one left and one right edge.
#[repr(C, align(16))]
pub struct Trapezoid {
    /// One over the depth of the first four pixels of the first row, and what a column and a row add.
    pub q: Float4,
    pub dx: f32,
    pub dy: f32,
    /// The first column and the end of the first row, and what a row adds, in 65536ths of a pixel.
    pub edges: [i32; 2],
    pub steps: [i32; 2],
    /// Counted within the band.
    pub first_row: usize,
    pub rows: usize,
}

/// One band's depth buffer, and the visible spans of the current face.
#[derive(Default)]
pub struct DepthRows {
    /// One over the depth of each pixel, then [`SPARE_PIXELS`].
    pub depths: Vec<f32>,
    pub width: usize,
    /// Edges are held between these.
    pub columns: [u16; 2],
    /// The start and then the end of each span: the row in the high half, and the column in the
    /// low.
    pub boundaries: Vec<u32>,
    pub found: usize,
}

impl DepthRows {
    #[allow(dead_code, reason = "with SSE, only a test calls it")]
    pub(super) fn test_portable<const WRITE: bool>(&mut self, trapezoid: &Trapezoid) {
        let (mut in_row, mut edges) = (trapezoid.q, trapezoid.edges);
        for y in trapezoid.first_row..trapezoid.first_row + trapezoid.rows {
            let [min, max] = self.columns.map(i32::from);
            let [from, to] = edges.map(|x| (x >> 16).max(min).min(max) as usize);
            let (mut q, mut shows) = (in_row + from as i32 as f32 * trapezoid.dx, false);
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
                            self.boundaries[self.found] = (y << 16 | x) as u32 + lane;
                            (self.found, shows) = (self.found + 1, !shows);
                        }
                    }
                }
                q = q + 4.0 * trapezoid.dx;
            }
            in_row = in_row + trapezoid.dy;
            edges = [0, 1].map(|side| edges[side].wrapping_add(trapezoid.steps[side]));
        }
    }
}
