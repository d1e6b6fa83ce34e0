//! A camera, surfaces and images that many tests share.

use crate::picture::{Picture, draw, rgb};
use crate::rng::Rng;
use raster::glam::{IVec2, Mat4, UVec2, Vec2, Vec3, Vec4};
use raster::{Blend, Camera, Frame, Material, Sampler, Texture, Vertex, View, Viewport, Wrap};

/// Two tiles each way, the second cut short within a block.
pub const SIZE: UVec2 = UVec2::new(150, 82);
pub const PIXELS: usize = (SIZE.x * SIZE.y) as usize;
pub const MIDDLE: UVec2 = UVec2::new(SIZE.x / 2, SIZE.y / 2);
/// How many pixels wide something is that is as wide as it is far away.
pub const FOCAL_LENGTH: f32 = 128.0;
pub const NEAR: f32 = 0.25;

pub const RED: u32 = 0xff_0000;
pub const GREEN: u32 = 0x00_ff00;
pub const BLUE: u32 = 0x00_00ff;
pub const WHITE: u32 = 0xff_ffff;

pub fn whole(size: UVec2) -> Viewport {
    Viewport::new(0, 0, size.x, size.y)
}

/// At the origin, looking along -Z.
pub fn camera() -> Camera {
    let corner = SIZE.as_vec2() / 2.0 / FOCAL_LENGTH;
    Camera::off_axis(Mat4::IDENTITY, -corner, corner, NEAR, f32::INFINITY)
}

/// The point that [`camera`] shows at `pixel`, this deep.
pub fn point(pixel: Vec2, depth: f32) -> Vec3 {
    let across = (pixel - SIZE.as_vec2() / 2.0) / FOCAL_LENGTH;
    Vec3::new(across.x, -across.y, -1.0) * depth
}

#[track_caller]
pub fn scene(compose: impl FnOnce(&mut View)) -> Picture {
    scene_from(camera(), compose)
}

#[track_caller]
pub fn scene_from(camera: Camera, compose: impl FnOnce(&mut View)) -> Picture {
    draw(&frame_of(SIZE, camera, compose), SIZE)
}

/// A frame with one 3D view, which fills it.
pub fn frame_of(size: UVec2, camera: Camera, compose: impl FnOnce(&mut View)) -> Frame {
    let mut frame = Frame::new();
    compose(frame.view(whole(size), camera));
    frame
}

pub fn within(at: UVec2, from: impl Into<UVec2>, to: impl Into<UVec2>) -> bool {
    at.cmpge(from.into()).all() && at.cmplt(to.into()).all()
}

/// An overlay whose unit is the pixel.
#[track_caller]
pub fn overlay(size: UVec2, compose: impl FnOnce(&mut View)) -> Picture {
    let mut frame = Frame::new();
    compose(frame.overlay(whole(size), size.as_vec2()));
    draw(&frame, size)
}

/// A `0xRRGGBB` pixel as a vertex colour.
pub fn color_of(pixel: u32) -> Vec4 {
    (rgb(pixel) / 255.0).extend(1.0)
}

pub fn plain(blend: Blend) -> Material {
    Material::default().with_blend(blend)
}

pub fn two_sided(mut material: Material) -> Material {
    material.two_sided = true;
    material
}

/// The top left and bottom right corners of a texture.
pub const UNIT: [Vec2; 2] = [Vec2::ZERO, Vec2::ONE];
/// The corners of the unit square, counter-clockwise on the screen.
pub const SQUARE: [Vec2; 4] = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X];

/// A rectangle that faces the camera, between two corners given in pixels.
pub fn rectangle([from, to]: [Vec2; 2], depth: f32, color: Vec4) -> [Vertex; 4] {
    let corner = |uv| Vertex::new(point(from + (to - from) * uv, depth), uv);
    SQUARE.map(|uv| corner(uv).with_normal(Vec3::Z).with_color(color))
}

/// A [`rectangle`] that just fills the picture.
pub fn wall(depth: f32, color: Vec4) -> [Vertex; 4] {
    rectangle([Vec2::ZERO, SIZE.as_vec2()], depth, color)
}

/// A plane that fills the picture, nearest at the bottom left and four times as far at the top right.
pub struct Slope;

impl Slope {
    pub fn point(pixel: Vec2) -> Vec3 {
        let share = pixel / SIZE.as_vec2();
        point(pixel, 1.0 / (0.25 - 0.15 * share.x + 0.15 * share.y))
    }

    pub fn normal() -> Vec3 {
        let [a, b, c, _] = Self::quad(|vertex| vertex).map(|vertex| vertex.position);
        (b - a).cross(c - a).normalize()
    }

    pub fn quad(finish: impl Fn(Vertex) -> Vertex) -> [Vertex; 4] {
        SQUARE.map(|corner| finish(Vertex::new(Self::point(corner * SIZE.as_vec2()), corner)))
    }
}

/// The texels of a texture, and the textbook ways to read them.
pub struct Image {
    pub size: UVec2,
    texels: Vec<[u8; 4]>,
}

impl Image {
    pub fn new(size: impl Into<UVec2>, mut texel: impl FnMut(u32, u32) -> [u8; 4]) -> Self {
        let size = size.into();
        Self {
            size,
            texels: (0..size.x * size.y).map(|at| texel(at % size.x, at / size.x)).collect(),
        }
    }

    pub fn noise(size: impl Into<UVec2>, rng: &mut Rng) -> Self {
        Self::new(size, |_, _| rng.uint(0, u32::MAX).to_le_bytes())
    }

    pub fn material(&self, sampler: Sampler) -> Material {
        let rgba = self.texels.as_flattened();
        Material::textured(&Texture::new(self.size.x, self.size.y, rgba, sampler).unwrap())
    }

    pub fn texel(&self, at: IVec2, wrap: [Wrap; 2]) -> Vec4 {
        let [x, y] = [0, 1].map(|axis| {
            let (at, size) = (at[axis], self.size[axis] as i32);
            match wrap[axis] {
                Wrap::Clamp => at.clamp(0, size - 1),
                Wrap::Mirror if at.div_euclid(size) % 2 != 0 => size - 1 - at.rem_euclid(size),
                _ => at.rem_euclid(size),
            }
        });
        self.texels[(y * self.size.x as i32 + x) as usize].map(f32::from).into()
    }

    pub fn bilinear(&self, uv: Vec2, wrap: [Wrap; 2]) -> Vec4 {
        let at = uv * self.size.as_vec2() - 0.5;
        let (first, share) = (at.floor().as_ivec2(), at - at.floor());
        let texel = |x, y| self.texel(first + IVec2::new(x, y), wrap);
        let row = |y| texel(0, y).lerp(texel(1, y), share.x);
        row(0).lerp(row(1), share.y)
    }
}
