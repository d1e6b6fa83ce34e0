//! Draws an overlay into memory, so that tests can judge its pixels.

use glam::{UVec2, Vec2};
use raster::{Backend, Frame, Renderer, Target};

pub struct Picture {
    pub size: UVec2,
    pub pixels: Vec<u32>,
}

impl Picture {
    pub fn render(size: UVec2, background: u32, draw: impl FnOnce(&mut Frame)) -> Self {
        let (mut frame, mut pixels) = (Frame::new(), vec![0; size.element_product() as usize]);
        frame.background = background;
        draw(&mut frame);
        let target = Target::new(&mut pixels, size.x, size.y).unwrap();
        Renderer::new(Backend::best(), 1).unwrap().render(&frame, target);
        Self { size, pixels }
    }

    /// The places of the pixels whose indices pass `keep`.
    pub fn places(&self, keep: impl Fn(usize) -> bool) -> Vec<UVec2> {
        let place = |index| UVec2::new(index as u32 % self.size.x, index as u32 / self.size.x);
        (0..self.pixels.len()).filter(|&index| keep(index)).map(place).collect()
    }

    pub fn differences(&self, other: &Self) -> Vec<UVec2> {
        self.places(|index| self.pixels[index] != other.pixels[index])
    }

    /// The pixels of a rectangle, row by row.
    pub fn crop(&self, [left, top, right, bottom]: [u32; 4]) -> Vec<u32> {
        let rows =
            self.pixels.chunks(self.size.x as usize).take(bottom as usize).skip(top as usize);
        rows.flat_map(|row| &row[left as usize..right as usize]).copied().collect()
    }
}

/// The top left and bottom right corners of the box round some pixels.
pub fn bounds(places: &[UVec2]) -> [Vec2; 2] {
    let corner = |pick| places.iter().copied().reduce(pick).expect("something is drawn");
    [corner(UVec2::min as fn(_, _) -> _), corner(UVec2::max) + 1].map(|corner| corner.as_vec2())
}
