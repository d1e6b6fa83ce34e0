//! How much a model's file may hold. `docs/models.md` states these for players.

use anyhow::{Result, ensure};

pub const MAX_FILE_BYTES: usize = 512 << 20;
/// Bytes of a text. Each may become a replacement character, which takes three.
pub const MAX_NON_ASCII: usize = 16_000_000;
pub const MAX_NESTING: usize = 256;
/// Parts and their surfaces, counting every instance.
pub const MAX_INSTANCES: usize = 500_000;
/// In glTF, counting every instance.
pub const MAX_TRIANGLES: usize = 10_000_000;
/// In 3DS and OBJ, whose instances and corners share no memory while they load.
pub const MAX_FACES: usize = 2_000_000;
/// In glTF: morph targets' offsets, sets of joints and sparse values, one for each vertex.
pub const MAX_DEFORMATIONS: usize = 100_000_000;
pub const MAX_JSON_OBJECTS: usize = 4_000_000;
pub const MAX_JSON_VALUES: usize = 40_000_000;
pub const MAX_POLYGON_CORNERS: usize = 4096;
pub const MAX_MATERIALS: usize = 4096;
/// Counting each image once.
pub const MAX_TEXELS: usize = 1 << 27;
/// What loading may take, which leaves the program room in 2 GB of address space.
pub const MAX_MEMORY: u64 = 1_850_000_000;
/// In characters. A part's name is cut to this, since every instance holds a copy.
const LONGEST_NAME: usize = 64;

/// How much more of something a file may hold.
#[derive(Clone)]
pub struct Budget {
    what: &'static str,
    limit: usize,
    spent: usize,
}

impl Budget {
    pub fn new(limit: usize, what: &'static str) -> Self {
        Self { what, limit, spent: 0 }
    }

    pub fn spent(&self) -> usize {
        self.spent
    }

    pub fn spend(&mut self, amount: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(amount);
        ensure!(self.spent <= self.limit, "it has more than {} {}", self.limit, self.what);
        Ok(())
    }
}

pub fn shortened(name: &str) -> String {
    name.chars().take(LONGEST_NAME).collect()
}
