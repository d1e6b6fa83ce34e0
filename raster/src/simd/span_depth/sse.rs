//! [`DepthRows::test`] in SSE and MMX.

use super::portable::{DepthRows, SPARE_PIXELS, TAIL, Trapezoid};
use std::arch::asm;
use std::mem::offset_of;

/// An entry for each 4-bit mask of the lanes whose visibility differs from the pixel before them.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Transitions {
    /// The lanes in which visibility changes.
    lanes: [u32; 4],
    bytes: usize,
}

static TRANSITIONS: [Transitions; 16] = table!(16, |bits| {
    let (mut lanes, mut count, mut lane) = ([0; 4], 0, 0);
    while lane < 4 {
        if (bits ^ bits << 1) >> lane & 1 != 0 {
            (lanes[count], count) = (lane, count + 1);
        }
        lane += 1;
    }
    Transitions { lanes, bytes: 4 * count }
});

#[repr(C)]
struct Job {
    tail: [f32; 8],
    min: [u16; 4],
    max: [u16; 4],
    /// Where the current row starts, and the bytes to the next.
    row: *mut f32,
    stride: usize,
    /// An address, less this and divided by four, is a boundary.
    origin: [u32; 2],
    rows_left: usize,
    boundaries: *const Transitions,
    start: *mut u32,
}

/// Records the span boundaries in `mask`, an index into [`TRANSITIONS`], and writes the nearer
/// depths.
macro_rules! record_boundaries {
    () => {
        "movd mm3, {at:e}
         shl {mask:e}, 5
         add {mask}, [{job} + {boundaries}]
         psubd mm3, [{job} + {origin}]
         psrld mm3, 2
         punpckldq mm3, mm3
         movq mm2, [{mask}]
         paddd mm2, mm3
         paddd mm3, [{mask} + 8]
         movq [{out}], mm2
         movq [{out} + 8], mm3
         add {out}, [{mask} + {bytes}]
         .if {write}
         movups xmm3, [{at}]
         maxps xmm2, xmm3
         movups [{at}], xmm2
         .endif"
    };
}

/// Leaves `xmm1` in `xmm2`, zeroed past the end of the row, and its nearer lanes in `mask`.
macro_rules! compare_tail {
    () => {
        "mov {mask}, {at}
         sub {mask}, {stop}
         movups xmm3, [{job} + {mask} + {tail} - 4]
         movaps xmm2, xmm1
         minps xmm2, xmm3
         movups xmm3, [{at}]
         cmpltps xmm3, xmm2
         movmskps {mask:e}, xmm3"
    };
}

impl DepthRows {
    /// `xmm0` is `q` for the row, `xmm1` for the four pixels `at`, and `xmm2` a copy. `stop` is the
    /// last address of four whole pixels.
    #[inline(never)]
    #[rustfmt::skip]
    pub(super) fn test_sse<const WRITE: bool>(&mut self, trapezoid: &Trapezoid) {
        let (width, rows, [min, max]) = (self.width, trapezoid.rows, self.columns);
        assert!(width.max(trapezoid.first_row).max(rows) < 1 << 14 && rows > 0);
        assert!(usize::from(max) <= width);
        let depths = &mut self.depths[trapezoid.first_row * width..][..rows * width + SPARE_PIXELS];
        // Each group may have a boundary in every lane, and four are stored whatever it needs.
        let boundaries = &mut self.boundaries[self.found..][..rows * (width + SPARE_PIXELS) + 4];
        let (row, mut out) = (depths.as_mut_ptr(), boundaries.as_mut_ptr());
        let origin = (row.addr() as u32).wrapping_sub((trapezoid.first_row as u32) << 18);
        let mut job = Job {
            tail: TAIL, min: [min; 4], max: [max; 4], row, stride: 4 * width,
            origin: [origin, (4 * width as u32).wrapping_sub(1 << 18)],
            rows_left: rows, boundaries: TRANSITIONS.as_ptr(), start: out,
        };
        // SAFETY: edges are held within `width`, so only `depths` and `boundaries` are touched. A mask has
        // four bits, and so names one of `TRANSITIONS`; the tail starts 0 to 12 bytes into `TAIL`.
        unsafe {
            asm!(
                "movaps xmm0, [{at} + {q}]",
                "movss xmm4, [{at} + {dx}]",
                "shufps xmm4, xmm4, 0",
                "movss xmm5, [{at} + {dy}]",
                "shufps xmm5, xmm5, 0",
                "movaps xmm6, xmm4",
                "addps xmm6, xmm6",
                "addps xmm6, xmm6",
                "movq mm0, [{at} + {edges}]",
                "movq mm1, [{at} + {steps}]",
                "2:",
                "pshufw mm2, mm0, 0xdd",
                "pmaxsw mm2, [{job} + {min}]",
                "pminsw mm2, [{job} + {max}]",
                "movd {mask:e}, mm2",
                "movzx {at:e}, {mask:x}",
                "shr {mask:e}, 16",
                "sub {mask:e}, {at:e}",
                "jle 29f",
                "cvtsi2ss xmm1, {at:e}",
                "shufps xmm1, xmm1, 0",
                "mulps xmm1, xmm4",
                "addps xmm1, xmm0",
                "shl {at:e}, 2",
                "add {at}, [{job} + {row}]",
                "lea {stop}, [{at} + {mask} * 4 - 16]",
                "jmp 4f",

                // While it is hidden.
                "3:",
                "addps xmm1, xmm6",
                "add {at}, 16",
                "4:",
                "cmp {at}, {stop}",
                "ja 26f",
                "movups xmm3, [{at}]",
                "cmpltps xmm3, xmm1",
                "movmskps {mask:e}, xmm3",
                "test {mask:e}, {mask:e}",
                "jz 3b",
                "cmp {mask:e}, 15",
                "jne 7f",
                "mov {mask:e}, {at:e}",
                "sub {mask:e}, [{job} + {origin}]",
                "shr {mask:e}, 2",
                "mov [{out}], {mask:e}",
                "add {out}, 4",

                // While it is visible.
                "5:",
                ".if {write}",
                "movups [{at}], xmm1",
                ".endif",
                "6:",
                "addps xmm1, xmm6",
                "add {at}, 16",
                "cmp {at}, {stop}",
                "ja 27f",
                "movups xmm3, [{at}]",
                "cmpltps xmm3, xmm1",
                "movmskps {mask:e}, xmm3",
                "xor {mask:e}, 15",
                "jz 5b",

                // After an odd number of boundaries it is visible.
                "7:",
                "movaps xmm2, xmm1",
                record_boundaries!(),
                "mov {mask}, {out}",
                "sub {mask}, [{job} + {start}]",
                "test {mask:e}, 4",
                "jz 3b",
                "jmp 6b",

                // The last pixels of the row, which are fewer than four.
                "26:",
                compare_tail!(),
                "test {mask:e}, {mask:e}",
                "jz 29f",
                "jmp 28f",
                "27:",
                compare_tail!(),
                "xor {mask:e}, 15",
                "28:",
                record_boundaries!(),

                "29:",
                "paddd mm0, mm1",
                "addps xmm0, xmm5",
                "mov {mask}, [{job} + {stride}]",
                "add [{job} + {row}], {mask}",
                "mov {mask:e}, [{job} + {origin} + 4]",
                "add [{job} + {origin}], {mask:e}",
                "dec dword ptr [{job} + {rows_left}]",
                "jnz 2b",
                "emms",
                job = in(reg) &raw mut job,
                at = inout(reg) std::ptr::from_ref(trapezoid) => _,
                out = inout(reg) out,
                stop = out(reg) _,
                mask = out(reg) _,
                write = const WRITE as u8,
                q = const offset_of!(Trapezoid, q),
                dx = const offset_of!(Trapezoid, dx),
                dy = const offset_of!(Trapezoid, dy),
                edges = const offset_of!(Trapezoid, edges),
                steps = const offset_of!(Trapezoid, steps),
                tail = const offset_of!(Job, tail),
                min = const offset_of!(Job, min),
                max = const offset_of!(Job, max),
                row = const offset_of!(Job, row),
                stride = const offset_of!(Job, stride),
                origin = const offset_of!(Job, origin),
                rows_left = const offset_of!(Job, rows_left),
                boundaries = const offset_of!(Job, boundaries),
                start = const offset_of!(Job, start),
                bytes = const offset_of!(Transitions, bytes),
                out("xmm0") _, out("xmm1") _, out("xmm2") _, out("xmm3") _,
                out("xmm4") _, out("xmm5") _, out("xmm6") _,
                out("mm0") _, out("mm1") _, out("mm2") _, out("mm3") _,
                out("mm4") _, out("mm5") _, out("mm6") _, out("mm7") _,
                out("st(0)") _, out("st(1)") _, out("st(2)") _, out("st(3)") _,
                out("st(4)") _, out("st(5)") _, out("st(6)") _, out("st(7)") _,
                options(nostack),
            );
        }
        self.found += (out.addr() - boundaries.as_ptr().addr()) / 4;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::four::Float4;
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const WIDTH: usize = 23;
    const ROWS: usize = 6;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn sse_matches_the_portable_depth_test(
            depths in vec(0.9f32..1.1, WIDTH * ROWS + SPARE_PIXELS),
            (q, dx, dy) in (0.8f32..1.2, -0.02f32..0.02, -0.05f32..0.05),
            (edges, steps) in ([-9 << 16..15 << 16, 5 << 16..30 << 16], [-200_000..200_000, -200_000..200_000]),
            (first_row, rows, min, max) in (0..3usize, 1..4usize, 0..4u16, 20..24u16),
        ) {
            let q = Float4::new([0.0, 1.0, 2.0, 3.0]) * dx + q;
            let trapezoid = Trapezoid { q, dx, dy, edges, steps, first_row, rows };
            let after = |test: fn(&mut DepthRows, &Trapezoid)| {
                let (depths, boundaries) = (depths.clone(), vec![0; 200]);
                let mut band = DepthRows { depths, width: WIDTH, columns: [min, max], boundaries, found: 2 };
                test(&mut band, &trapezoid);
                (band.depths, band.boundaries[..band.found].to_vec())
            };
            prop_assert_eq!(after(DepthRows::test_sse::<true>), after(DepthRows::test_portable::<true>));
            prop_assert_eq!(after(DepthRows::test_sse::<false>), after(DepthRows::test_portable::<false>));
        }
    }
}
