//! Pictures of the units for the build buttons, taken from whichever models are loaded.

use super::models::{Models, livery};
use crate::rules::Kind;
use anyhow::Result;
use content::Quality;
use glam::{Mat4, UVec2, Vec2, Vec3, vec2, vec3};
use image::{Rgba, RgbaImage};
use raster::{Camera, LightSet, Material, Viewport};
use render::mesh::colored;
use render::{ModelInstance, Offscreen};
use sim::multiplayer::Seat;

/// Of one picture, in pixels, at low quality and at the others.
const SIZES: [UVec2; 2] = [UVec2::new(56, 48), UVec2::new(168, 144)];
/// For each kind: the camera's distance in metres and its pitch, and the backdrop's top and bottom.
const FRAMINGS: [(f32, f32, [Vec3; 2]); 3] = [
    (40.0, 0.36, [vec3(0.2, 0.2, 0.15), vec3(0.5, 0.42, 0.27)]),
    (40.0, 0.3, [vec3(0.1, 0.16, 0.24), vec3(0.52, 0.42, 0.36)]),
    (44.0, 0.6, [vec3(0.05, 0.09, 0.2), vec3(0.25, 0.34, 0.5)]),
];

/// One for each kind, in a row, in a seat's colour or in none.
pub fn portraits(models: &Models, seat: Option<Seat>, quality: Quality) -> Result<RgbaImage> {
    let size = SIZES[usize::from(quality != Quality::Low)];
    let whole = size * UVec2::new(Kind::ALL.len() as u32, 1);
    let mut target = Offscreen::new(whole)?;
    let frame = &mut target.frame;
    for (kind, (distance, pitch, [top, bottom])) in Kind::ALL.into_iter().zip(FRAMINGS) {
        let viewport = Viewport::new(kind as u32 * size.x, 0, size.x, size.y);
        let corners = [(0.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, 0.0)]
            .map(|(x, y)| colored(vec2(x, y).extend(0.0), top.lerp(bottom, y).extend(1.0)));
        frame.overlay(viewport, Vec2::ONE).quad(&Material::default(), corners);

        let world_to_view =
            Mat4::from_translation(Vec3::NEG_Z * distance) * Mat4::from_rotation_x(pitch);
        let camera =
            Camera::perspective(world_to_view, 0.46, size.x as f32 / size.y as f32, 1.0, 99.0);
        let view = frame.view(viewport, camera);
        view.ambient(Vec3::splat(0.75)).sun(vec3(-0.5, 0.8, 0.6), vec3(1.2, 1.1, 0.9));
        let fitted = &models.units[kind as usize];
        let model = &fitted.lod(0.0, quality).model;
        let instance = ModelInstance::new(model, Mat4::from_rotation_y(2.25) * fitted.fit);
        instance.with_tint(livery(seat)).draw(view, LightSet::NONE, false);
    }
    let pixels = target.render()?;
    Ok(RgbaImage::from_fn(whole.x, whole.y, |x, y| {
        let [_, red, green, blue] = pixels[(y * whole.x + x) as usize].to_be_bytes();
        Rgba([red, green, blue, u8::MAX])
    }))
}
