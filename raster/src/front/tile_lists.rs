//! A list of indices for each tile, filled in any order of tiles.

#[derive(Default)]
pub struct TileLists {
    /// Tile and index, in the order pushed.
    entries: Vec<(u32, u32)>,
    /// The indices of `entries`, in the order of the tiles.
    sorted: Vec<u32>,
    /// Where each tile's list starts in `sorted`, and where the last one ends.
    starts: Vec<u32>,
}

impl TileLists {
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, tile: u32, index: u32) {
        self.entries.push((tile, index));
    }

    /// A counting sort, which keeps the order within each tile.
    pub fn sort(&mut self, tiles: usize) {
        self.starts.clear();
        self.starts.resize(tiles + 1, 0);
        let starts = &mut self.starts[..];
        for &(tile, _) in &self.entries {
            starts[tile as usize] += 1;
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        self.sorted.resize(self.entries.len(), 0);
        for &(tile, index) in self.entries.iter().rev() {
            starts[tile as usize] -= 1;
            self.sorted[starts[tile as usize] as usize] = index;
        }
    }

    /// As of the last [`sort`](Self::sort).
    #[inline(always)]
    pub fn of(&self, tile: usize) -> &[u32] {
        &self.sorted[self.starts[tile] as usize..self.starts[tile + 1] as usize]
    }
}
