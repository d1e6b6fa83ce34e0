//! Trilinear and anisotropic filtering: which samples cover a pixel's footprint in a texture.
//!
//! A probe is one ordinary sample. Several lie along the footprint's longer axis, in the mip level that
//! suits its shorter one. Half as many from the next level are blended in.

use super::words::{Slice, Words, in_round};
use crate::error::MAX_SIDE;
use crate::mip_chain::MipLevel;
use crate::sampler::Sampler;
use crate::simd::{Floats, Ints, Lanes};

const MAX_ANISOTROPY: u8 = 8;
pub const MAX_PROBES: usize = MAX_ANISOTROPY as usize * 3 / 2;
/// A block with fewer pixels gets one probe. They are many, and too small to look blurred.
const MIN_PIXELS: u32 = 6;
/// From 0.5 to 1. Below 1 it spaces probes more widely, here up to 1.9 texels apart.
const SPARSENESS: f32 = 0.55;
/// In 65536ths of a level. With 0x6000 a blend would be centred where the nearest level changes.
const LOD_OFFSET: u32 = 0x4000;
/// Keeps an offset within what texture coordinates hold.
const MAX_AXIS: f32 = (1 << 20) as f32;

/// One sample of each pixel of a block.
#[derive(Clone, Copy)]
pub struct Probe {
    pub block: usize,
    pub level: u32,
    pub offset: [i32; 2],
    /// Out of 65535, and not zero.
    pub weight: u32,
}

/// What a [`Sampler`] asks for beyond one probe.
#[derive(Clone, Copy)]
pub struct Sharpness {
    anisotropy: f32,
    trilinear: bool,
}

impl Sharpness {
    pub fn of(Sampler { mipmaps, trilinear, anisotropy, .. }: Sampler) -> Option<Self> {
        let (anisotropy, trilinear) = (anisotropy.clamp(1, MAX_ANISOTROPY), trilinear && mipmaps);
        (trilinear || anisotropy > 1).then(|| Self { anisotropy: anisotropy.into(), trilinear })
    }
}

#[derive(Default)]
pub struct Footprints {
    /// The longer axis, in texture coordinates.
    axis: [Words; 2],
    /// The logarithm of the probes in the finer level.
    probe_bits: Words,
    /// The weight of the coarser level, out of 65536.
    coarse_weight: Words,
    /// The blocks that have more than one probe.
    pub several: u64,
}

impl Footprints {
    /// `steps` are those of both coordinates across, and then down. `texels` are in a unit of each.
    /// Returns the finer level, and the squared length in texels that it was chosen for.
    #[inline(always)]
    pub fn set_up<L: Lanes>(
        &mut self,
        steps @ [[ux, vx], [uy, vy]]: [[Floats<L>; 2]; 2],
        texels: [f32; 2],
        pixel_count: Ints<L>,
        Sharpness { anisotropy, trilinear }: Sharpness,
        slice: Slice,
    ) -> (Ints<L>, Floats<L>) {
        let [across, down] = squared_lengths(steps, texels);
        let (major, area) = (across.max(down), (ux * vy - uy * vx) * (texels[0] * texels[1]));
        let ratio = (major / (area * area / major).max(1.0)).clamp(1.0, anisotropy * anisotropy);
        let is_sliver = pixel_count - MIN_PIXELS;
        let ratio = Ints::from(1f32.to_bits()).select_negative(is_sliver, ratio.bits()).as_floats();
        let squared = (major / ratio).clamp(0.0, (MAX_SIDE * MAX_SIDE) as f32);
        // The exponent of a float is its logarithm, and 1 has the exponent 127.
        let probe_bits = (((ratio * SPARSENESS).bits() >> 23) - 126) >> 1;
        let (mut level, mut coarse_weight) = (MipLevel::select(squared), Ints::from(0));
        if trilinear {
            // Blending over only a quarter of each step saves probes.
            let lod = ((squared.max(1.0).bits() - 1f32.to_bits()) >> 8) + LOD_OFFSET;
            level = Ints::from(0).select_negative(level - 1, (lod >> 16) + 1);
            let weight = (lod & 0xffff).saturating_sub16(0xc000) << 2;
            coarse_weight = coarse_weight.select_negative(is_sliver, weight);
        }
        let is_across = (down.max(0.0) - across.max(0.0).min(f32::MAX)).bits();
        for (to, (x, y)) in self.axis.iter_mut().zip([(ux, uy), (vx, vy)]) {
            let axis = x.bits().select_negative(is_across, y.bits()).as_floats();
            to.store(axis.clamp(-MAX_AXIS, MAX_AXIS).truncate(), slice);
        }
        self.probe_bits.store(probe_bits, slice);
        self.coarse_weight.store(coarse_weight, slice);
        self.several |= in_round::<L>((!(probe_bits | coarse_weight).is_zero()).sign_mask(), slice);
        (level, squared)
    }

    /// Calls `add` with each probe of a block, given its finer `level`.
    #[inline(always)]
    pub fn probes(&self, block: usize, level: u32, mut add: impl FnMut(Probe)) {
        let (bits, coarse) = (self.probe_bits.of(block) % 4, self.coarse_weight.of(block));
        let axis = [self.axis[0].of(block) as i32, self.axis[1].of(block) as i32];
        let levels = [(level, bits, 0xffff - coarse), (level + 1, bits.saturating_sub(1), coarse)];
        for (level, bits, weight) in levels.into_iter().filter(|&(.., weight)| weight != 0) {
            for index in 0..1 << bits {
                let offset = axis.map(|it| (it * (2 * index + 1 - (1 << bits))) >> (bits + 1));
                add(Probe { block, level, offset, weight: (weight >> bits).max(1) });
            }
        }
    }
}

/// The squared lengths of a pixel in texels, across and down.
#[inline(always)]
pub fn squared_lengths<L: Lanes>(
    steps: [[Floats<L>; 2]; 2],
    [width, height]: [f32; 2],
) -> [Floats<L>; 2] {
    let [[ux, vx], [uy, vy]] = steps;
    let [ux, vx, uy, vy] = [ux * width, vx * height, uy * width, vy * height];
    [ux * ux + vx * vx, uy * uy + vy * vy]
}
