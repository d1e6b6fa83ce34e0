//! Pictures of the units for the build buttons, taken from whichever models are loaded.

use super::props::{Props, livery};
use crate::rules::Kind;
use anyhow::Result;
use content::Quality;
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4, vec2, vec3};
use image::{Rgba, RgbaImage};
use raster::{Backend, Camera, Frame, LightSet, Material, Renderer, Target, Vertex, Viewport};
use render::context::ModelInstance;
use sim::multiplayer::Seat;

/// Of one picture, in pixels, at low quality and at the others.
const SIZES: [UVec2; 2] = [UVec2::new(56, 48), UVec2::new(168, 144)];
/// For each kind: the camera's distance in metres and its pitch, and the backdrop's top and bottom.
const SITTINGS: [(f32, f32, [Vec3; 2]); 3] = [
    (40.0, 0.36, [vec3(0.2, 0.2, 0.15), vec3(0.5, 0.42, 0.27)]),
    (40.0, 0.3, [vec3(0.1, 0.16, 0.24), vec3(0.52, 0.42, 0.36)]),
    (44.0, 0.6, [vec3(0.05, 0.09, 0.2), vec3(0.25, 0.34, 0.5)]),
];

/// One for each kind, in a row, in a seat's colour or in none.
pub fn portraits(props: &Props, seat: Option<Seat>, quality: Quality) -> Result<RgbaImage> {
    let (size, mut frame) = (SIZES[usize::from(quality != Quality::Low)], Frame::new());
    for (kind, (distance, pitch, [top, bottom])) in Kind::ALL.into_iter().zip(SITTINGS) {
        let viewport = Viewport::new(kind as u32 * size.x, 0, size.x, size.y);
        let corners = [(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 0.0)].map(|(x, y)| {
            let colour: Vec4 = top.lerp(bottom, y).extend(1.0);
            Vertex::new(vec2(x, y).extend(0.0), Vec2::ZERO).with_color(colour)
        });
        frame.overlay(viewport, Vec2::ONE).quad(&Material::default(), corners);

        let world_to_view =
            Mat4::from_translation(Vec3::NEG_Z * distance) * Mat4::from_rotation_x(pitch);
        let camera =
            Camera::perspective(world_to_view, 0.46, size.x as f32 / size.y as f32, 1.0, 99.0);
        let view = frame.view(viewport, camera);
        view.ambient(Vec3::splat(0.75)).sun(vec3(-0.5, 0.8, 0.6), vec3(1.2, 1.1, 0.9));
        let prop = &props.units[kind as usize];
        let model = &prop.level(0.0, quality).model;
        let instance = ModelInstance::new(model, Mat4::from_rotation_y(2.25) * prop.fit);
        ModelInstance { tint: livery(seat), ..instance }.draw(view, LightSet::NONE, false);
    }
    let whole = size * UVec2::new(Kind::ALL.len() as u32, 1);
    let mut pixels = vec![0; whole.element_product() as usize];
    Renderer::new(Backend::best(), 1)?.render(&frame, Target::new(&mut pixels, whole.x, whole.y)?);
    Ok(RgbaImage::from_fn(whole.x, whole.y, |x, y| {
        let [_, red, green, blue] = pixels[(y * whole.x + x) as usize].to_be_bytes();
        Rgba([red, green, blue, u8::MAX])
    }))
}
