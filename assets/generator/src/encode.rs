//! Writes PNG files. Most are reduced to a palette, since they all ship inside the binary.

use glam::Vec4;
use image::{GrayImage, RgbaImage};
use png::{ColorType, Compression, Encoder, Filter};
use std::collections::BTreeMap;

/// How visible an error is in red, green, blue and alpha.
const CHANNEL_WEIGHTS: Vec4 = Vec4::new(1.0, 1.25, 0.85, 1.2);
const PALETTE_REFINEMENTS: usize = 4;

pub fn grey(image: &GrayImage) -> Vec<u8> {
    write(image.dimensions(), ColorType::Grayscale, image, &[])
}

/// Reduces the image to at most `colours` colours (256 or fewer).
pub fn indexed(image: &RgbaImage, colours: usize) -> Vec<u8> {
    indexed_lossy(image, colours, 0.0)
}

/// As [`indexed`], but a run of one colour goes on while it adds no more than `tolerance` to the error,
/// in steps of 1/255. Longer runs make a smaller file.
pub fn indexed_lossy(image: &RgbaImage, colours: usize, tolerance: f32) -> Vec<u8> {
    let mut counts = BTreeMap::new();
    for pixel in image.pixels() {
        *counts.entry(pixel.0).or_insert(0.0) += 1.0;
    }
    // The square root keeps a large, dull area from taking the colours of a small, vivid one.
    let samples: Vec<Sample> =
        counts.iter().map(|(&pixel, &count)| (weighted(pixel), f32::sqrt(count))).collect();
    let palette = choose_palette(samples, colours);
    let index_of: BTreeMap<[u8; 4], u8> =
        counts.keys().map(|&pixel| (pixel, nearest(&palette, weighted(pixel)) as u8)).collect();
    let mut indices: Vec<u8> = Vec::new();
    for pixel in image.pixels() {
        let error = |index: u8| palette[usize::from(index)].distance_squared(weighted(pixel.0));
        let best = index_of[&pixel.0];
        let run = indices
            .last()
            .copied()
            .filter(|&last| error(last) <= error(best) + tolerance * tolerance);
        indices.push(run.unwrap_or(best));
    }
    let palette: Vec<[u8; 4]> = palette
        .iter()
        .map(|&entry| (entry / CHANNEL_WEIGHTS + 0.5).to_array().map(|v| v as u8))
        .collect();
    write(image.dimensions(), ColorType::Indexed, &indices, &palette)
}

/// A colour and its weight.
type Sample = (Vec4, f32);

fn weighted(pixel: [u8; 4]) -> Vec4 {
    Vec4::from_array(pixel.map(f32::from)) * CHANNEL_WEIGHTS
}

/// Splits the most varied group of colours until there are enough, then refines by k-means.
fn choose_palette(samples: Vec<Sample>, colours: usize) -> Vec<Vec4> {
    let mut groups = vec![(variance(&samples), samples.clone())];
    while groups.len() < colours {
        groups.sort_by(|a, b| a.0.element_sum().total_cmp(&b.0.element_sum()));
        let Some((variances, group)) =
            groups.pop_if(|(variances, _)| variances.max_element() > 0.1)
        else {
            break;
        };
        let axis = variances.max_position();
        let middle = mean(&group)[axis];
        let (low, high): (Vec<_>, Vec<_>) = group.into_iter().partition(|s| s.0[axis] < middle);
        groups.extend([low, high].map(|half| (variance(&half), half)));
    }
    let mut groups: Vec<Vec<Sample>> = groups.into_iter().map(|(_, group)| group).collect();
    let mut palette = Vec::new();
    for _ in 0..PALETTE_REFINEMENTS {
        palette = groups.iter().filter(|group| !group.is_empty()).map(|g| mean(g)).collect();
        groups = vec![Vec::new(); palette.len()];
        for &sample in &samples {
            groups[nearest(&palette, sample.0)].push(sample);
        }
    }
    // Neighbouring indices then look alike, which PNG's filters compress better.
    palette.sort_by(|a, b| a.element_sum().total_cmp(&b.element_sum()));
    palette
}

fn mean(group: &[Sample]) -> Vec4 {
    let sum: Vec4 = group.iter().map(|&(colour, weight)| colour * weight).sum();
    sum / group.iter().map(|sample| sample.1).sum::<f32>()
}

fn variance(group: &[Sample]) -> Vec4 {
    let mean = mean(group);
    group.iter().map(|&(colour, weight)| (colour - mean) * (colour - mean) * weight).sum()
}

fn nearest(palette: &[Vec4], colour: Vec4) -> usize {
    let distances = palette.iter().map(|entry| entry.distance_squared(colour).to_bits());
    distances.enumerate().min_by_key(|&(_, distance)| distance).map_or(0, |(index, _)| index)
}

/// Tries each filter that tends to win and keeps the smallest file.
fn write(size: (u32, u32), kind: ColorType, data: &[u8], palette: &[[u8; 4]]) -> Vec<u8> {
    let files = [Filter::NoFilter, Filter::Adaptive].map(|filter| {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, size.0, size.1);
        encoder.set_color(kind);
        encoder.set_compression(Compression::High);
        encoder.set_filter(filter);
        if !palette.is_empty() {
            encoder
                .set_palette(palette.iter().flat_map(|c| [c[0], c[1], c[2]]).collect::<Vec<_>>());
        }
        if palette.iter().any(|colour| colour[3] < u8::MAX) {
            encoder.set_trns(palette.iter().map(|colour| colour[3]).collect::<Vec<_>>());
        }
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(data))
            .expect("the data has the image's size");
        file
    });
    files.into_iter().min_by_key(Vec::len).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use image::Rgba;

    #[test]
    fn an_image_with_few_colours_survives_indexing_exactly() {
        let image = RgbaImage::from_fn(8, 8, |x, y| Rgba([x as u8 * 30, 7, 200, y as u8 * 30]));
        assert_eq!(image::load_from_memory(&indexed(&image, 256)).unwrap().to_rgba8(), image);
    }
}
