//! A histogram of the distances between predicted positions and the server's.

const BUCKET_METRES: f32 = 0.005;
/// The last takes all that are larger.
const BUCKETS: usize = 4000;

#[derive(Default)]
pub struct PredictionErrors {
    counts: Vec<u32>,
    largest: f32,
}

impl PredictionErrors {
    pub(super) fn add(&mut self, metres: f32) {
        self.counts.resize(BUCKETS, 0);
        self.counts[((metres / BUCKET_METRES) as usize).min(BUCKETS - 1)] += 1;
        self.largest = self.largest.max(metres);
    }

    pub fn count(&self) -> u32 {
        self.counts.iter().sum()
    }

    /// The distance that this share of them is within, rounded up.
    pub fn percentile(&self, share: f32) -> Option<f32> {
        let (wanted, mut passed) = (libm::ceilf(self.count() as f32 * share) as u32, 0);
        let bucket = self.counts.iter().position(|count| {
            passed += count;
            passed >= wanted
        })?;
        let edge =
            if bucket + 1 < BUCKETS { (bucket + 1) as f32 * BUCKET_METRES } else { f32::MAX };
        Some(edge.min(self.largest))
    }
}
