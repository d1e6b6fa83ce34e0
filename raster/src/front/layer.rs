//! Which of a frame's views are drawn in one go, and where.

use crate::camera::Viewport;
use glam::UVec2;

#[derive(Clone, Copy, Default)]
pub enum Layer {
    #[default]
    All,
    /// The first `views`, shrunk from a picture of `full_size` to fit the target.
    Reduced { views: usize, full_size: UVec2 },
    /// The views after the first `views`, over what the target holds.
    FullSize { views: usize },
}

impl Layer {
    pub fn keeps_pixels(self) -> bool {
        matches!(self, Self::FullSize { .. })
    }

    /// Where the view with this index goes in the target. It is empty if the view is left out.
    pub fn viewport(self, index: usize, viewport: Viewport, target: UVec2) -> Viewport {
        match self {
            Self::All => viewport,
            Self::FullSize { views } if index >= views => viewport,
            Self::Reduced { views, full_size } if index < views => {
                let Viewport { x, y, width, height } = viewport;
                let [x, width] = shrink(x, width, target.x, full_size.x);
                let [y, height] = shrink(y, height, target.y, full_size.y);
                Viewport { x, y, width, height }
            }
            _ => Viewport::default(),
        }
    }
}

/// Rounds outward, so that no gap opens beside a view.
fn shrink(start: u32, length: u32, to: u32, from: u32) -> [u32; 2] {
    let [start, length, to, from] = [start, length, to, from].map(u64::from);
    let first = start * to / from;
    let end = if length == 0 { first } else { ((start + length) * to).div_ceil(from) };
    [first, end - first].map(|pixels| pixels.try_into().unwrap_or(u32::MAX))
}
