//! Loads from a group of indices, after one check of them all.
//!
//! These are separate loads, since the gather instructions are slow on many processors.

use super::lanes::{Lanes, MAX_LANES, Quad};
use super::vector::{Ints, load_scalar};
use std::marker::PhantomData;

/// Indices that are known to be within `words`: of words, or with `PAIRS` of pairs of words that are
/// not the last.
#[derive(Clone, Copy)]
pub struct Fetcher<'a, L: Lanes, const PAIRS: bool> {
    words: &'a [u32],
    indices: &'a [u32; MAX_LANES],
    lanes: PhantomData<L>,
}

impl<'a, L: Lanes, const PAIRS: bool> Fetcher<'a, L, PAIRS> {
    #[inline(always)]
    pub fn new(words: &'a [u32], indices: &'a [u32; MAX_LANES]) -> Self {
        let limit = if PAIRS { (words.len() / 2).saturating_sub(1) } else { words.len() };
        // An index that is too large turns negative when this is added.
        let headroom = (1 << 31) - limit.min(i32::MAX as usize) as u32;
        let mut beyond = Ints::<L>::from(0);
        for part in 0..L::PARTS {
            let index = Ints::<L>::load(indices, part);
            beyond = beyond | index | (index + headroom);
        }
        assert!(beyond.sign_mask() == 0);
        Self { words, indices, lanes: PhantomData }
    }
}

impl<L: Lanes> Fetcher<'_, L, false> {
    /// The word at each index of one part.
    #[inline(always)]
    pub fn words(self, part: usize) -> Ints<L> {
        let indices = &self.indices[part * L::COUNT..][..L::COUNT];
        Ints::load_words(
            #[inline(always)]
            // SAFETY: `new` saw that each of these indices is within `words`.
            |lane| unsafe { *self.words.get_unchecked(load_scalar(&indices[lane])) },
        )
    }
}

impl<L: Lanes> Fetcher<'_, L, true> {
    /// The pair of words at each index of one part, and the pair after it.
    #[inline(always)]
    pub fn two_pairs(self, part: usize) -> [Ints<L>; 4] {
        let indices = &self.indices[part * L::COUNT..][..L::COUNT];
        Ints::load_quads(
            #[inline(always)]
            // SAFETY: `new` saw that each of these indices names a pair that is not the last.
            |lane| unsafe {
                self.words.as_ptr().add(2 * load_scalar(&indices[lane])).cast::<Quad>().read()
            },
        )
    }
}

/// For each of some rows that are `stride` apart, the four words from each lane's index on.
#[inline(always)]
pub fn fetch_rows<L: Lanes, const ROWS: usize>(
    words: &[u32],
    firsts: Ints<L>,
    stride: usize,
) -> [[Ints<L>; 4]; ROWS] {
    let room = words.len().checked_sub((ROWS - 1) * stride + 4).expect("the rows fit");
    assert!((firsts | (Ints::from(room.min(i32::MAX as usize) as u32) - firsts)).sign_mask() == 0);
    let (firsts, mut rows) = (firsts.to_array(), [[Ints::from(0); 4]; ROWS]);
    for (row, to) in rows.iter_mut().enumerate() {
        *to = Ints::load_quads(
            #[inline(always)]
            // SAFETY: no index is past `room`, which leaves space for every row's four words.
            |lane| unsafe {
                words.as_ptr().add(load_scalar(&firsts[lane]) + row * stride).cast::<Quad>().read()
            },
        );
    }
    rows
}

/// For each lane, an index into tables of `N` quads, which is worked out once for them all.
#[derive(Clone, Copy)]
pub struct QuadIndices<const N: usize> {
    /// In bytes.
    offsets: [u32; MAX_LANES],
}

impl<const N: usize> QuadIndices<N> {
    /// The indices wrap round.
    #[inline(always)]
    pub fn new<L: Lanes>(indices: Ints<L>) -> Self {
        const { assert!(N.is_power_of_two()) };
        Self {
            offsets: ((indices & (N as u32 - 1)) << size_of::<Quad>().ilog2() as i32).to_array(),
        }
    }

    #[inline(always)]
    pub fn fetch<L: Lanes>(&self, table: &[Quad; N]) -> [Ints<L>; 4] {
        Ints::load_quads(
            #[inline(always)]
            // SAFETY: `new` made each offset that of one of `N` quads.
            |lane| unsafe { table.as_ptr().byte_add(load_scalar(&self.offsets[lane])).read() },
        )
    }
}
