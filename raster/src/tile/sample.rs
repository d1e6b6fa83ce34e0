//! From texture coordinates to the addresses and weights of texels.

use super::footprint::Probe;
use super::interpolant::{Coordinates, Lookup, SIGN_BIAS};
use super::layout::InBlock;
use super::words::ROUND_BLOCKS;
use crate::bits::{BOTH, pair, set_bits};
use crate::mip_chain::{MipChain, MipLevel, STRIP};
use crate::sampler::{Sampler, Wrap};
use crate::simd::{Ints, Lanes, MAX_LANES, load_scalar, prefetch};

const CAPACITY: usize = ROUND_BLOCKS * MAX_LANES;
/// A texture with more words than this is not likely to be in a near cache.
const CACHED_WORDS: usize = 1 << 16;
/// Between them, these pixels touch most of the cache lines that their block does.
const PREFETCHED: [usize; 4] = [1, 7, 8, 14];
/// And these most of the others that its emboss samples do.
const PREFETCHED_SHIFTED: [usize; 2] = [0, 15];

/// Where to sample a texture, for each pixel of a round.
#[repr(align(64))]
pub struct TapList {
    pub texels: [u32; CAPACITY + MAX_LANES],
    /// How far toward the next texel across and down, as 16-bit fractions.
    pub weights: [u32; CAPACITY + MAX_LANES],
}

/// Working them all out before any is fetched hides the latency of both.
pub struct Taps {
    pub plain: TapList,
    /// The emboss samples, shifted toward the light.
    pub shifted: TapList,
}

impl Taps {
    pub fn new() -> Self {
        let list = || TapList { texels: [0; _], weights: [0; _] };
        Self { plain: list(), shifted: list() }
    }

    /// Fills in some `blocks` of a round.
    #[inline(always)]
    pub fn fill<L: Lanes>(&mut self, lookup: &Lookup, addressing: Addressing, blocks: u64) {
        for block in set_bits(blocks).map(|block| block % ROUND_BLOCKS) {
            let probe =
                Probe { block, level: lookup.level.of(block), offset: [0; 2], weight: 0xffff };
            self.fill_probe::<L>(block, lookup, addressing, probe);
        }
    }

    /// Fills in the block with this index.
    #[inline(always)]
    pub fn fill_probe<L: Lanes>(
        &mut self,
        index: usize,
        lookup: &Lookup,
        addressing: Addressing,
        probe: Probe,
    ) {
        // Nothing is stored until all is loaded, so that the parts can share their loads.
        let mut parts = [[[Ints::<L>::from(0); 2]; 2]; MAX_LANES];
        for (part, taps) in parts[..L::PARTS].iter_mut().enumerate() {
            *taps = addressing.probe(
                lookup,
                probe.block,
                InBlock::part(part),
                probe.level,
                probe.offset,
            );
        }
        for (part, &taps) in parts[..L::PARTS].iter().enumerate() {
            self.store(
                index % ROUND_BLOCKS * MAX_LANES + part * L::COUNT,
                taps,
                addressing.embossed,
            );
        }
    }

    /// Stores the result of [`Addressing::taps`] for the pixels from `first` on.
    #[inline(always)]
    pub fn store<L: Lanes>(
        &mut self,
        first: usize,
        [plain, shifted]: [[Ints<L>; 2]; 2],
        embossed: bool,
    ) {
        plain[0].store_at(&mut self.plain.texels, first);
        plain[1].store_at(&mut self.plain.weights, first);
        if embossed {
            shifted[0].store_at(&mut self.shifted.texels, first);
            shifted[1].store_at(&mut self.shifted.weights, first);
        }
    }

    /// Asks for the texels of some `blocks`, if they are likely to be far away.
    pub fn prefetch(&self, Addressing { texture, embossed, .. }: Addressing, blocks: u64) {
        if texture.words.len() > CACHED_WORDS {
            self.plain.prefetch(texture, blocks, PREFETCHED);
            self.shifted.prefetch(texture, if embossed { blocks } else { 0 }, PREFETCHED_SHIFTED);
        }
    }
}

impl TapList {
    #[inline(always)]
    fn prefetch<const N: usize>(&self, texture: &MipChain, blocks: u64, lanes: [usize; N]) {
        match texture.is_paired() {
            true => self.prefetch_from(texture.words.as_chunks::<2>().0, blocks, lanes),
            false => self.prefetch_from(&texture.words, blocks, lanes),
        }
    }

    #[inline(always)]
    fn prefetch_from<T, const N: usize>(&self, texels: &[T], blocks: u64, lanes: [usize; N]) {
        for block in set_bits(blocks).map(|block| block % ROUND_BLOCKS) {
            for lane in lanes {
                let index = load_scalar(&self.texels[block * MAX_LANES + lane]);
                prefetch(texels.as_ptr().wrapping_add(index));
            }
        }
    }
}

/// How a material's texture is addressed.
#[derive(Clone, Copy)]
pub struct Addressing<'a> {
    pub texture: &'a MipChain,
    wrap: [Wrap; 2],
    has_two_filters: bool,
    pub embossed: bool,
}

impl<'a> Addressing<'a> {
    #[inline(always)]
    pub fn new(texture: &'a MipChain, embossed: bool) -> Self {
        let Sampler { wrap, magnify, minify, .. } = texture.sampler;
        Self { texture, wrap, has_two_filters: magnify != minify, embossed }
    }

    /// Whatever its sampler says.
    #[inline(always)]
    pub fn repeating(texture: &'a MipChain) -> Self {
        Self { wrap: [Wrap::Repeat; 2], ..Self::new(texture, false) }
    }

    /// Spelling the common cases out gives each a loop without the others' branches.
    #[inline(always)]
    pub fn specialize(self, mut work: impl FnMut(Self)) {
        use Wrap::{Clamp, Repeat};
        let with = |wrap, embossed| Self { wrap, has_two_filters: false, embossed, ..self };
        match (self.wrap, self.has_two_filters, self.embossed) {
            ([Repeat, Repeat], false, false) => work(with([Repeat; 2], false)),
            ([Repeat, Repeat], false, true) => work(with([Repeat; 2], true)),
            ([Clamp, Clamp], false, false) => work(with([Clamp; 2], false)),
            ([Repeat, Clamp], false, true) => work(with([Repeat, Clamp], true)),
            _ => work(self),
        }
    }

    /// The texels and weights for some `pixels` of a block, and the same for their emboss samples.
    #[inline(always)]
    pub fn taps<L: Lanes>(
        self,
        lookup: &Lookup,
        block: usize,
        pixels: InBlock<L>,
    ) -> [[Ints<L>; 2]; 2] {
        self.probe(lookup, block, pixels, lookup.level.of(block), [0; 2])
    }

    /// The same from another [`MipChain::level`], and with the coordinates moved.
    #[inline(always)]
    fn probe<L: Lanes>(
        self,
        lookup: &Lookup,
        block: usize,
        pixels: InBlock<L>,
        level: u32,
        offset: [i32; 2],
    ) -> [[Ints<L>; 2]; 2] {
        let level = self.texture.level(level as usize);
        [
            self.locate(level, self.fractions(&lookup.uv, level, block, pixels, offset)),
            self.locate(level, self.fractions(&lookup.shifted_uv, level, block, pixels, offset)),
        ]
    }

    /// Both coordinates, wrapped to 16-bit fractions, less half a texel.
    #[inline(always)]
    fn fractions<L: Lanes>(
        self,
        uv: &Coordinates,
        level: MipLevel,
        block: usize,
        pixels: InBlock<L>,
        [across, down]: [i32; 2],
    ) -> Ints<L> {
        let (Coordinates { repeating, general: [u, v] }, half_texel) = (uv, level.half_texel);
        let [u, v] = [u.at(block, pixels) + across as u32, v.at(block, pixels) + down as u32];
        match self.wrap {
            [Wrap::Repeat, Wrap::Repeat] => {
                repeating.at(block, pixels).add16(pair(across, down)).sub16(half_texel)
            }
            [Wrap::Clamp, Wrap::Clamp] => {
                (u.saturating_join16(v) ^ (SIGN_BIAS * BOTH)).saturating_sub16(half_texel)
            }
            [across, down] => {
                wrapped(u, across, half_texel).join16(wrapped(v, down, half_texel >> 16))
            }
        }
    }

    #[inline(always)]
    fn locate<L: Lanes>(self, level: MipLevel, fractions: Ints<L>) -> [Ints<L>; 2] {
        let texel = Ints::from(level.size).mul_high16(fractions);
        let row = (texel & pair(-(STRIP as i32), -1)).dot16(level.strides) + level.start;
        // With no weights, a paired texture gives the nearest texel.
        let is_nearest = self.has_two_filters && level.half_texel == 0;
        [row + (texel & 0xffff), fractions.mul_low16(if is_nearest { 0 } else { level.size })]
    }
}

/// One coordinate of [`Addressing::fractions`], in the low half.
#[inline(always)]
fn wrapped<L: Lanes>(coordinate: Ints<L>, wrap: Wrap, half_texel: u32) -> Ints<L> {
    match wrap {
        Wrap::Repeat => coordinate.sub16(half_texel),
        Wrap::Clamp => {
            (coordinate.saturating_join16(coordinate) ^ SIGN_BIAS).saturating_sub16(half_texel)
        }
        Wrap::Mirror => {
            (coordinate ^ (coordinate << 15).signed_shr(31)).saturating_sub16(half_texel)
        }
    }
}
