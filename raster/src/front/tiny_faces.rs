//! The span renderer's faces of one colour and one depth, listed by band.

use crate::tiling::BAND_ROWS;

/// Up to four rows of one, which lie in one band.
#[derive(Clone, Copy)]
pub struct TinyFace {
    pub q: f32,
    pub color: u32,
    /// The first pixel of its bounds.
    pub left: u16,
    pub top: u16,
    /// For each row, the columns that it covers, counted from `left`.
    pub from: [u8; 4],
    pub to: [u8; 4],
}

const END: u32 = u32::MAX;

#[derive(Default)]
pub struct TinyFaces {
    /// Each with the index of the one before it in its band.
    links: Vec<(TinyFace, u32)>,
    last_in_band: Vec<u32>,
}

impl TinyFaces {
    pub fn clear(&mut self, bands: usize) {
        self.links.clear();
        self.last_in_band.clear();
        self.last_in_band.resize(bands, END);
    }

    #[inline(always)]
    pub fn push(&mut self, face: TinyFace) {
        let band = (u32::from(face.top) / BAND_ROWS) as usize;
        let before = std::mem::replace(&mut self.last_in_band[band], self.links.len() as u32);
        self.links.push((face, before));
    }

    /// From the last that was pushed to the first.
    #[inline(always)]
    pub fn of(&self, band: usize) -> impl Iterator<Item = &TinyFace> {
        let last = self.last_in_band.get(band).and_then(|&last| self.links.get(last as usize));
        std::iter::successors(last, |(_, before)| self.links.get(*before as usize)).map(|it| &it.0)
    }
}
