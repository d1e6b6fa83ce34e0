//! Chooses where the camera starts, by drawing the model's silhouette from each side.

use super::orbit::{Side, framing};
use anyhow::Result;
use content::{Model, ModelCamera};
use glam::{UVec2, Vec4};
use raster::{Camera, Frame, Material, Renderer, Target, Viewport};

/// In radians. Each is a little off square, so that depth shows. The first is glTF's front, +Z.
const SIDES: [Side; 6] = [
    Side { yaw: -0.55, pitch: 0.4 },
    Side { yaw: 2.5, pitch: 0.4 },
    Side { yaw: -1.2, pitch: 0.3 },
    Side { yaw: 1.2, pitch: 0.3 },
    Side { yaw: -0.2, pitch: 1.1 },
    Side { yaw: -0.2, pitch: -1.1 },
];
/// A side is passed over if another shows more than this many times as much.
const MOST_LOSS: usize = 3;
const PROBE_SIZE: UVec2 = UVec2::splat(192);
const WHITE: u32 = 0x00ff_ffff;

/// The front, unless the model is hidden or nearly edge-on from there.
pub fn best_side(model: &Model, renderer: &mut Renderer) -> Result<Side> {
    let mut pixels = Vec::new();
    for side in SIDES {
        pixels.push(coverage(model, framing(model, side, 1.0), PROBE_SIZE, renderer)?);
    }
    let most = pixels.iter().copied().max().unwrap_or(0);
    Ok(SIDES[pixels.iter().position(|&shown| MOST_LOSS * shown >= most).unwrap_or(0)])
}

/// Whether any of the model shows through `camera`, in a picture of this size.
pub fn sees(
    model: &Model,
    camera: ModelCamera,
    size: UVec2,
    renderer: &mut Renderer,
) -> Result<bool> {
    Ok(coverage(model, camera, size, renderer)? > 0)
}

/// How many pixels of a picture of this size the model covers.
fn coverage(
    model: &Model,
    camera: ModelCamera,
    size: UVec2,
    renderer: &mut Renderer,
) -> Result<usize> {
    let ModelCamera { world_to_view, fov_y, near, far } = camera;
    let camera =
        Camera::perspective(world_to_view, fov_y, size.x as f32 / size.y as f32, near, far);
    let mut frame = Frame::new();
    frame.background = WHITE;
    let view = frame.view(Viewport::new(0, 0, size.x, size.y), camera);
    for (_, part) in model.solid_parts() {
        for surface in part.surfaces.iter().filter(|surface| !surface.is_extra_pass) {
            let mut material = Material::default();
            material.two_sided = surface.material.two_sided;
            view.mesh(&surface.mesh, &material, part.rest).tint(Vec4::W);
        }
    }
    let mut pixels = vec![0; size.element_product() as usize];
    renderer.render(&frame, Target::new(&mut pixels, size.x, size.y)?);
    Ok(pixels.iter().filter(|&&pixel| pixel & WHITE == 0).count())
}
