//! A [`SpanShader`]'s loops in MMX, which holds a whole pixel in one register. Rust has no intrinsics
//! for it.
//!
//! They also use the few instructions that the Pentium III and the first Athlon added to it.

use super::portable::{MIN_ALPHA, PixelOp, STEP_BITS, SpanShader};
use std::arch::asm;
use std::mem::offset_of;

/// Packs the low halves of four words of the shader into a register.
macro_rules! pack {
    ($register:literal, $field:literal) => {
        concat!(
            concat!("pshufw ", $register, ", [{shader} + {", $field, "}], 8\n"),
            concat!("pshufw mm5, [{shader} + {", $field, "} + 8], 8\n"),
            concat!("punpckldq ", $register, ", mm5"),
        )
    };
}

/// `$code` starts with `uv` and its step in `mm0` and `mm1`, the light and its step in `mm2` and
/// `mm3`, and the fog in `mm4`. `x` counts up to zero at the `end` of the row.
macro_rules! with_shader {
    ($shader:ident, $row:ident, [$($code:expr),*] $(, $name:ident = $value:expr)*) => {
        // SAFETY: the row is not empty, and only its pixels are touched. A texel's column and row
        // are fractions of the shader's `size`, so `SpanShader::bind` has checked that `texels`
        // holds it.
        unsafe {
            asm!(
                "movq mm0, [{shader} + {uv}]",
                "pslld mm0, 16",
                "movq mm1, [{shader} + {step}]",
                "pslld mm1, {step_shift}",
                pack!("mm2", "light"),
                pack!("mm3", "light_step"),
                pack!("mm4", "fog"),
                $($code,)*
                "emms",
                shader = in(reg) $shader,
                texels = in(reg) $shader.texels.as_ptr(),
                end = in(reg) $row.as_mut_ptr_range().end,
                x = inout(reg) $row.len().wrapping_neg() => _,
                texel = out(reg) _,
                uv = const offset_of!(SpanShader, uv),
                step = const offset_of!(SpanShader, step),
                light = const offset_of!(SpanShader, light),
                light_step = const offset_of!(SpanShader, light_step),
                fog = const offset_of!(SpanShader, fog),
                size = const offset_of!(SpanShader, size),
                strides = const offset_of!(SpanShader, strides),
                step_shift = const 16 - STEP_BITS,
                $($name = const $value,)*
                out("mm0") _, out("mm1") _, out("mm2") _, out("mm3") _,
                out("mm4") _, out("mm5") _, out("mm6") _, out("mm7") _,
                out("st(0)") _, out("st(1)") _, out("st(2)") _, out("st(3)") _,
                out("st(4)") _, out("st(5)") _, out("st(6)") _, out("st(7)") _,
                options(nostack),
            )
        }
    };
}

/// A loop over single pixels. `$pixel` takes `uv` in both halves of `mm5` to a colour there.
macro_rules! pixel_loop {
    ($shader:ident, $row:ident, [$($pixel:expr),*] $(, $name:ident = $value:expr)*) => {
        with_shader!($shader, $row, [
            "2:",
            "pshufw mm5, mm0, 0xdd",
            $($pixel,)*
            "movd [{end} + {x} * 4], mm5",
            "3:",
            "paddd mm0, mm1",
            "paddw mm2, mm3",
            "inc {x}",
            "jnz 2b"
        ] $(, $name = $value)*)
    };
}

/// A loop that replaces two pixels at a time, with the light in register `$light`. `$relief` may work
/// that out, given their texels in `mm6` and `mm7`.
macro_rules! pair_loop {
    ($shader:ident, $row:ident, [$($relief:expr),*], $light:literal $(, $name:ident = $value:expr)*) => {
        with_shader!($shader, $row, [
            // Two pixels' 16-bit texture coordinates, and steps of two pixels.
            "pshufw mm5, mm0, 0xdd",
            "paddd mm0, mm1",
            "pshufw mm6, mm0, 0xdd",
            "punpckldq mm5, mm6",
            "pslld mm1, 1",
            "paddd mm1, [{shader} + {half}]",
            "pshufw mm1, mm1, 0xdd",
            "paddw mm3, mm3",
            "psrlw mm4, 5",
            "packuswb mm4, mm4",
            "movq mm0, mm5",
            "jmp 3f",
            "2:",
            "movq [{end} + {x} * 4 - 8], mm6",
            "paddw mm0, mm1",
            "paddw mm2, mm3",
            "movq mm5, mm0",
            "3:",
            address!(),
            "punpckhdq mm5, mm5",
            "movd mm6, [{texels} + {texel} * 4]",
            "movd {texel:e}, mm5",
            "punpcklbw mm6, mm6",
            "movd mm7, [{texels} + {texel} * 4]",
            "punpcklbw mm7, mm7",
            $($relief,)*
            concat!("pmulhuw mm6, ", $light),
            concat!("pmulhuw mm7, ", $light),
            "psrlw mm6, 5",
            "psrlw mm7, 5",
            "packuswb mm6, mm7",
            "paddusb mm6, mm4",
            "add {x}, 2",
            "jl 2b",
            // The last pair may be half a pair.
            "movd [{end} + {x} * 4 - 8], mm6",
            "jnz 4f",
            "movq [{end} - 8], mm6",
            "4:"
        ], half = offset_of!(SpanShader, half) $(, $name = $value)*)
    };
}

/// From texture coordinates in `mm5` to indices there, with the first in `texel` too.
macro_rules! address {
    () => {
        "pmulhuw mm5, [{shader} + {size}]
         pmaddwd mm5, [{shader} + {strides}]
         movd {texel:e}, mm5"
    };
}

/// Leaves the lit texel in `mm5` and its alpha as a 16-bit fraction in `mm6`; or skips a faint one.
macro_rules! translucent_texel {
    () => {
        "cmp byte ptr [{texels} + {texel} * 4 + 3], {min_alpha}
         jb 3f
         movd mm5, [{texels} + {texel} * 4]
         punpcklbw mm5, mm5
         pmulhuw mm5, mm2
         paddw mm5, mm4
         pshufw mm6, mm5, 0xff
         pmullw mm6, [{shader} + {scale}]"
    };
}

#[inline(always)]
#[rustfmt::skip]
pub fn draw(shader: &SpanShader, op: PixelOp, row: &mut [u32]) {
    if row.is_empty() {
        return;
    }
    match op {
        PixelOp::Replace => pair_loop!(shader, row, [], "mm2"),
        PixelOp::Emboss => pair_loop!(shader, row, [
            "movq mm5, mm0",
            "paddw mm5, [{shader} + {shift}]",
            address!(),
            "movd mm5, [{texels} + {texel} * 4]",
            "pxor mm5, [{shader} + {ones}]",
            "punpcklbw mm5, mm5",
            "pavgw mm5, mm6",
            "pshufw mm5, mm5, 0xff",
            "pmulhuw mm5, mm2"
        ], "mm5", shift = offset_of!(SpanShader, shift), ones = offset_of!(SpanShader, ones)),
        PixelOp::Alpha => pixel_loop!(shader, row, [
            address!(),
            translucent_texel!(),
            "pmulhuw mm5, mm6",
            "movd mm7, [{end} + {x} * 4]",
            "punpcklbw mm7, mm7",
            "pmulhuw mm6, mm7",
            "psubw mm7, mm6",
            "psrlw mm7, 3",
            "paddw mm5, mm7",
            "psrlw mm5, 5",
            "packuswb mm5, mm5"
        ], min_alpha = MIN_ALPHA, scale = offset_of!(SpanShader, alpha_scale)),
        PixelOp::Add => pixel_loop!(shader, row, [
            address!(),
            translucent_texel!(),
            "pmulhuw mm5, mm6",
            "psrlw mm5, 5",
            "packuswb mm5, mm5",
            "movd mm6, [{end} + {x} * 4]",
            "paddusb mm5, mm6"
        ], min_alpha = MIN_ALPHA, scale = offset_of!(SpanShader, alpha_scale)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::pair;
    use crate::simd::four::Float4;
    use crate::simd::vector::ROUND_BIAS;
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn mmx_matches_the_portable_loops(
            texels in vec(any::<u32>(), 7 * 9),
            row in vec(0..1u32 << 24, 0..20),
            numbers in any::<[[i16; 4]; 5]>(),
            shift in any::<u32>(),
        ) {
            let mut shader = SpanShader::new();
            shader.bind(&texels, pair(5, 9), pair(1, 7));
            shader.shift = [shift, 0];
            [shader.uv, shader.step, shader.light, shader.light_step, shader.fog] =
                numbers.map(|lanes| Float4::new(lanes.map(f32::from)) + ROUND_BIAS);
            for op in [PixelOp::Replace, PixelOp::Emboss, PixelOp::Alpha, PixelOp::Add] {
                let (mut quick, mut plain) = (row.clone(), row.clone());
                draw(&shader, op, &mut quick);
                shader.draw_portable(op, &mut plain);
                prop_assert_eq!(quick, plain, "{:?}", op);
            }
        }
    }
}
