//! A bucket sort of a band's triangles by depth.

use super::band::Band;
use crate::front::Chunk;
use crate::triangle::Triangle;

/// Eight for each doubling of depth.
const BUCKETS: usize = 128;
const BUCKET_SHIFT: u32 = 20;
const END: u32 = u32::MAX;

struct Link {
    chunk: u32,
    triangle: u32,
    next: u32,
}

/// A linked list for each range of depth.
pub struct DepthBuckets {
    heads: [u32; BUCKETS],
    links: Vec<Link>,
}

impl Default for DepthBuckets {
    fn default() -> Self {
        Self { heads: [END; _], links: Vec::new() }
    }
}

impl DepthBuckets {
    /// Sorts roughly by farthest corner, nearest first. Triangles in one bucket keep their order.
    pub fn sort(&mut self, chunks: &[Chunk], band: &Band, near: f32) {
        self.links.clear();
        let nearest = near.recip().to_bits();
        for (chunk, Chunk { bins, .. }) in chunks.iter().enumerate().rev() {
            for &triangle in bins.of_tile(band.index).iter().rev() {
                let face = &bins.triangles[triangle as usize];
                if !band.may_hold(face) {
                    continue;
                }
                // Positive floats are in the same order as their bits.
                let [a, b, c, _] = face.positions.map(|at| at.q.to_bits());
                let bucket = (nearest.saturating_sub(a.min(b).min(c)) >> BUCKET_SHIFT) as usize;
                let head = &mut self.heads[bucket.min(BUCKETS - 1)];
                let next = std::mem::replace(head, self.links.len() as u32);
                self.links.push(Link { chunk: chunk as u32, triangle, next });
            }
        }
    }

    /// Empties the buckets. It must be read to its end.
    pub fn faces<'a>(&mut self, chunks: &'a [Chunk]) -> impl Iterator<Item = &'a Triangle> {
        let (mut heads, links) = (self.heads.iter_mut(), &self.links);
        let (mut next, mut left) = (END, links.len());
        std::iter::from_fn(move || {
            left = left.checked_sub(1)?;
            while next == END {
                next = std::mem::replace(heads.next()?, END);
            }
            let link = &links[next as usize];
            next = link.next;
            Some(&chunks[link.chunk as usize].bins.triangles[link.triangle as usize])
        })
    }
}
