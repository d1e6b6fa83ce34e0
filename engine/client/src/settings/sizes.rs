//! Sizes of picture: reading one, and listing those that suit a monitor.

use glam::{UVec2, uvec2};
use raster::MAX_SIDE;

/// The rows of the pictures offered in the monitor's own shape.
const HEIGHTS: [u32; 10] = [240, 360, 480, 540, 720, 900, 1080, 1200, 1440, 2160];
/// Offered on any monitor that holds them, for old machines and stereo hardware.
const CLASSIC: [UVec2; 6] = [
    uvec2(320, 240),
    uvec2(512, 384),
    uvec2(640, 480),
    uvec2(800, 600),
    uvec2(1024, 768),
    uvec2(1024, 960),
];

pub fn parse(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)))
        .ok_or_else(|| format!("give a size such as 1280x720, with sides from 1 to {MAX_SIDE}"))
}

/// Those in the monitor's own shape, from the smallest up to the whole of it.
pub fn shaped_like(monitor: UVec2) -> impl Iterator<Item = UVec2> {
    let smaller = HEIGHTS.into_iter().filter(move |&height| height < monitor.y);
    smaller
        .map(move |height| uvec2((height * monitor.x / monitor.y) & !1, height))
        .chain([monitor])
        .filter(|size| size.x >= CLASSIC[0].x && size.max_element() <= MAX_SIDE)
}

/// From the fewest pixels to the most.
pub fn fitting(monitor: UVec2) -> Vec<UVec2> {
    let classic = CLASSIC.into_iter().filter(|size| size.cmple(monitor).all());
    let mut sizes: Vec<UVec2> = classic.chain(shaped_like(monitor)).collect();
    sizes.sort_by_key(|size| (size.element_product(), size.x));
    sizes.dedup();
    sizes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_size_offered_fits_the_monitor_and_the_last_fills_it() {
        for monitor in [uvec2(640, 480), uvec2(1366, 768), uvec2(1080, 1920), uvec2(5120, 1440)] {
            let sizes = fitting(monitor);
            assert_eq!((sizes[0], sizes.last()), (uvec2(320, 240), Some(&monitor)));
            assert!(sizes.iter().all(|size| size.cmple(monitor).all()), "{sizes:?}");
        }
        assert!(fitting(uvec2(3840, 2160)).contains(&uvec2(1280, 720)));
    }
}
