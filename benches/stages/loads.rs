//! Sheets of triangles that are measured in pixels, and something to draw them on.

use anyhow::Result;
use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode};
use glam::{Mat4, UVec2, Vec2, Vec3};
use panzerjaeger::app::bench::{Canvas, timed_renderer};
use raster::{
    Backend, Camera, Filter, Frame, Light, Mesh, Renderer, Sampler, Stats, Texture, Vertex, View,
    Viewport, Wrap,
};

pub const HD: UVec2 = UVec2::new(1280, 720);
pub const FULL_HD: UVec2 = UVec2::new(1920, 1080);
/// At this depth, one unit is one pixel.
const DEPTH: f32 = 1000.0;
const TEXELS: u32 = 256;

pub type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// A group whose iterations are too long for criterion's usual ramp.
pub fn group<'a>(criterion: &'a mut Criterion, name: &str) -> Group<'a> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group
}

pub struct DrawTarget {
    renderer: Renderer,
    canvas: Canvas,
    size: UVec2,
}

impl DrawTarget {
    pub fn new(size: UVec2, threads: usize) -> Result<Self> {
        Ok(Self {
            renderer: timed_renderer(Backend::best(), threads)?,
            canvas: Canvas::default(),
            size,
        })
    }

    pub fn draw(&mut self, frame: &Frame) -> Stats {
        self.canvas.draw(&mut self.renderer, frame, self.size).expect("the size is allowed")
    }
}

/// A frame whose one view has its axis through the top left corner of the picture.
pub fn frame(size: UVec2, fill: impl FnOnce(&mut View)) -> Frame {
    let corner = place(size.as_vec2()).truncate() / DEPTH;
    let camera = Camera::off_axis(Mat4::IDENTITY, corner.with_x(0.0), corner.with_y(0.0), 1.0, 1e5);
    let mut frame = Frame::new();
    fill(frame.view(Viewport::new(0, 0, size.x, size.y), camera));
    frame
}

fn place(pixel: Vec2) -> Vec3 {
    Vec3::new(pixel.x, -pixel.y, -DEPTH)
}

/// Moves a sheet away by whole `steps`, and leaves it on the same pixels.
pub fn layer(steps: u32) -> Mat4 {
    Mat4::from_scale(Vec3::splat(1.0 + 0.1 * steps as f32))
}

/// Squares of two triangles, `side` pixels wide, from the top left corner on. A texel is a little
/// larger than a pixel.
pub fn sheet(squares: UVec2, side: f32) -> Result<Mesh> {
    let pitch = squares.x + 1;
    let vertex = |index: u32| {
        let pixel = UVec2::new(index % pitch, index / pitch).as_vec2() * side;
        Vertex::new(place(pixel), pixel * 0.9 / TEXELS as f32).with_normal(Vec3::Z)
    };
    let square = |index: u32| {
        let (top, bottom) = (index + index / squares.x, index + index / squares.x + pitch);
        [top, bottom, bottom + 1, top, bottom + 1, top + 1]
    };
    let vertices: Vec<_> = (0..pitch * (squares.y + 1)).map(vertex).collect();
    let indices: Vec<_> = (0..squares.element_product()).flat_map(square).collect();
    Ok(Mesh::new(&vertices, &indices)?)
}

/// A sheet that fills an [`HD`] picture. `side` divides 80.
pub fn wall(side: u32) -> Result<Mesh> {
    sheet(HD / side, side as f32)
}

/// Alpha is above a half in every other square of a chessboard, and nowhere clear or solid.
pub fn texture(filter: Filter) -> Result<Texture> {
    let texel = |index: u32| {
        let (x, y) = (index % TEXELS, index / TEXELS);
        [x, y, x ^ y, 64 + (x / 24 + y / 24) % 2 * 128].map(|channel| channel as u8)
    };
    let bytes: Vec<_> = (0..TEXELS * TEXELS).flat_map(texel).collect();
    Ok(Texture::new(TEXELS, TEXELS, &bytes, Sampler::new(filter, Wrap::Repeat))?)
}

/// The ambient light, the sun, and `count` point lights that each reach all of a [`wall`].
pub fn light(view: &mut View, count: u32) {
    view.ambient(Vec3::splat(0.1)).sun(Vec3::ONE, Vec3::splat(0.2));
    for index in 0..count {
        let over = place(HD.as_vec2() * index as f32 / count as f32) + Vec3::Z * 200.0;
        view.light(Light::point(over, Vec3::splat(0.2), 2.0 * DEPTH));
    }
}
