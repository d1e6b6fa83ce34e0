//! The order in which a band's triangles are drawn.

use crate::front::{Chunk, Face};

/// Eight for each doubling of depth.
const SHELVES: usize = 128;
const SHELF_SHIFT: u32 = 20;
const END: u32 = u32::MAX;

struct Link {
    chunk: u32,
    triangle: u32,
    next: u32,
}

/// A linked list for each range of depth.
pub struct Order {
    heads: [u32; SHELVES],
    links: Vec<Link>,
}

impl Default for Order {
    fn default() -> Self {
        Self { heads: [END; _], links: Vec::new() }
    }
}

impl Order {
    /// Sorts roughly by farthest corner, nearest first. Triangles on one shelf keep their order.
    pub fn arrange(&mut self, chunks: &[Chunk], band: usize, near: f32) {
        self.links.clear();
        let nearest = near.recip().to_bits();
        for (chunk, Chunk { bins, .. }) in chunks.iter().enumerate().rev() {
            for &triangle in bins.of_tile(band).iter().rev() {
                // Positive floats are in the same order as their bits.
                let [a, b, c] = bins.triangles[triangle as usize].places.map(|at| at.q.to_bits());
                let shelf = (nearest.saturating_sub(a.min(b).min(c)) >> SHELF_SHIFT) as usize;
                let head = &mut self.heads[shelf.min(SHELVES - 1)];
                let next = std::mem::replace(head, self.links.len() as u32);
                self.links.push(Link { chunk: chunk as u32, triangle, next });
            }
        }
    }

    /// Empties the shelves. It must be read to its end.
    pub fn faces<'a>(&mut self, chunks: &'a [Chunk]) -> impl Iterator<Item = Face<'a>> {
        let (mut heads, links) = (self.heads.iter_mut(), &self.links);
        let (mut next, mut left) = (END, links.len());
        std::iter::from_fn(move || {
            left = left.checked_sub(1)?;
            while next == END {
                next = std::mem::replace(heads.next()?, END);
            }
            let link = &links[next as usize];
            next = link.next;
            Some(chunks[link.chunk as usize].bins.face(link.triangle))
        })
    }
}
