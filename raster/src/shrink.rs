//! Makes a finished picture smaller. Each pixel is the mean of the area that it covers.

use crate::target::Target;

/// One thread's working memory.
#[derive(Default)]
pub struct Shrinker {
    /// The channels of the source's columns, averaged over one row of the result.
    sums: Vec<[f32; 4]>,
    /// Each column of the result, a column of the source in it, and that one's weight.
    taps: Vec<(usize, usize, f32)>,
}

impl Shrinker {
    pub fn fit(&mut self, from_width: usize, width: usize) {
        self.sums.resize(from_width, [0.0; 4]);
        self.taps.clear();
        let of = |x| taps(x, from_width, width).map(move |(source, weight)| (x, source, weight));
        self.taps.extend((0..width).flat_map(of));
    }

    /// Fills row `y` of a result that is `height` high.
    pub fn fill(&mut self, from: &Target, row: &mut [u32], y: usize, height: usize) {
        self.sums.fill([0.0; 4]);
        for (source, weight) in taps(y, from.height, height) {
            let bytes = bytemuck::cast_slice::<_, u8>(&from.pixels[source * from.stride..]);
            for (sum, &byte) in self.sums.as_flattened_mut().iter_mut().zip(bytes) {
                *sum += f32::from(byte) * weight;
            }
        }
        for (pixel, taps) in row.iter_mut().zip(self.taps.chunk_by(|a, b| a.0 == b.0)) {
            let mean = taps.iter().fold([0.5; 4], |sum, &(_, source, weight)| {
                std::array::from_fn(|channel| sum[channel] + self.sums[source][channel] * weight)
            });
            *pixel = u32::from_ne_bytes(mean.map(|channel| channel as u8));
        }
    }
}

/// The source pixels under one of the result, with their weights. It counts as at least one of them
/// wide, which makes an axis that grows linear.
fn taps(index: usize, from: usize, to: usize) -> impl Iterator<Item = (usize, f32)> {
    let (pixel, middle, half) = (2 * to, (2 * index + 1) * from, from.max(to));
    let (start, end) = (middle.saturating_sub(half), (middle + half).min(from * pixel));
    (start / pixel..end.div_ceil(pixel)).map(move |source| {
        let overlap = end.min((source + 1) * pixel) - start.max(source * pixel);
        (source, overlap as f32 / (end - start) as f32)
    })
}
