//! Turns a frame into OpenGL draws. None of this is charged to llvmpipe.
//!
//! Pictures are drawn upside down, so that OpenGL's first row is the top one and its fill rule is
//! the top-left rule.

use crate::program::{Uniform, Variant};
use crate::script::{Call, Pass, Script};
use crate::store::Store;
use anyhow::Result;
use content::Bounds;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use glow::HasContext;
use raster::inspect::{self, DrawContents, LightContents, Optics, ViewContents};
use raster::{Blend, Frame, Lighting};

/// How much nearer than its place a decal is tested.
const DECAL_BIAS: f32 = 1.001;

/// What llvmpipe can be spared, to see its cost and that the check of the pictures notices.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Effect {
    /// Point lights and spotlights
    Lights,
    Emboss,
    Fog,
}

/// With `presort`, solid draws go from near to far, so that the depth test saves the most shading.
pub fn translate(
    frame: &Frame,
    store: &mut Store,
    without: &[Effect],
    presort: bool,
) -> Result<Script> {
    store.forget_loose_geometry();
    let is_deep = |view: &ViewContents| matches!(view.optics, Optics::Camera(_));
    let slices = inspect::views(frame).filter(is_deep).count() as f64;
    let (mut passes, mut slice) = (Vec::new(), slices);
    for view in inspect::views(frame) {
        let calls = view.draws.iter().map(|draw| call(&view, draw, store, without));
        let mut calls = calls.collect::<Result<Vec<_>>>()?;
        let depth_range = is_deep(&view).then(|| {
            slice -= 1.0;
            let key =
                |distance: f32| if presort || distance.is_infinite() { distance } else { 0.0 };
            calls.sort_by(|&(a, _), &(b, _)| key(a).total_cmp(&key(b)));
            [slice / slices, (slice + 1.0) / slices]
        });
        let calls = calls.into_iter().map(|(_, call)| call).collect();
        passes.push(Pass { viewport: view.viewport, depth_range, calls });
    }
    Ok(Script { background: frame.background, passes })
}

/// Also gives a measure of its distance, which is infinite if it is blended and so must come last.
fn call(
    view: &ViewContents,
    draw: &DrawContents,
    store: &mut Store,
    without: &[Effect],
) -> Result<(f32, Call)> {
    let (material, geometry) = (draw.material, store.geometry(draw)?);
    let (deep, to_view) = match view.optics {
        Optics::Camera(camera) => (true, camera.world_to_view * draw.transform),
        Optics::Overlay(_) => (false, draw.transform),
    };
    let lighting = if deep { material.lighting } else { Lighting::Unlit };
    let fog = view.fog.filter(|_| deep && material.fog && !without.contains(&Effect::Fog));
    let lights = match lighting == Lighting::Unlit || without.contains(&Effect::Lights) {
        true => Vec::new(),
        false => lights_in_reach(draw, geometry.bounds, to_view),
    };
    let variant = Variant {
        textured: material.texture.is_some(),
        uses_alpha: material.blend != Blend::Opaque,
        masked: matches!(material.blend, Blend::Mask(_)),
        fogged: fog.is_some(),
        vertex_lit: lighting == Lighting::Vertex,
        surface_lit: lighting == Lighting::Surface,
        embossed: (lighting, material.blend) == (Lighting::Surface, Blend::Opaque)
            && material.texture.is_some()
            && material.emboss != 0.0
            && !without.contains(&Effect::Emboss),
        lights: lights.len(),
        spotlights: lights.iter().filter(|light| light.cone != Vec3::ZERO).count(),
    };

    let program = store.program(variant)?;
    let uniforms =
        uniforms(view, draw, to_view, &lights).into_iter().filter_map(|(name, value)| {
            // SAFETY: the context is current.
            Some((unsafe { store.gl.get_uniform_location(program, name) }?, value))
        });
    let uniforms = uniforms.collect();
    let texture = material.texture.as_ref().map(|texture| store.texture(texture)).transpose()?;
    let hidden_face = if to_view.determinant() < 0.0 { glow::BACK } else { glow::FRONT };
    let cull = (deep && !material.two_sided).then_some(hidden_face);
    let order = match material.blend {
        Blend::Alpha | Blend::Add => f32::INFINITY,
        _ => {
            let corners = geometry.bounds.corners().map(|corner| to_view.transform_point3(corner));
            corners.map(Vec3::length).iter().sum()
        }
    };
    Ok((order, Call { program, texture, blend: material.blend, cull, uniforms, geometry }))
}

/// Those that the draw names and whose range meets its bounds, spotlights first.
fn lights_in_reach<'a>(
    draw: &'a DrawContents,
    bounds: Bounds,
    to_view: Mat4,
) -> Vec<&'a LightContents> {
    let from_view = to_view.inverse();
    let in_reach = |light: &&LightContents| {
        let nearest = from_view.transform_point3(light.position).clamp(bounds.min, bounds.max);
        let squared = to_view.transform_point3(nearest).distance_squared(light.position);
        squared * light.inverse_range_squared < 1.0
    };
    let mut lights: Vec<_> = draw.lights.iter().filter(in_reach).collect();
    lights.sort_by_key(|light| light.cone == Vec3::ZERO);
    lights
}

/// Every uniform that some variant has.
fn uniforms(
    view: &ViewContents,
    draw: &DrawContents,
    to_view: Mat4,
    lights: &[&LightContents],
) -> Vec<(&'static str, Uniform)> {
    let material = draw.material;
    let each = |of: fn(&LightContents) -> Vec4| {
        Uniform::Vec4s(lights.iter().map(|light| of(light).to_array()).collect())
    };
    let mut uniforms = vec![
        ("to_clip", Uniform::Mat4(projection(&view.optics, material.decal) * to_view)),
        ("to_view", Uniform::Mat4(to_view)),
        ("normal_to_view", Uniform::Mat3(Mat3::from_mat4(to_view).inverse().transpose())),
        ("tint", Uniform::Vec4s(vec![draw.tint.to_array()])),
        ("ambient", Uniform::Vec3(view.ambient)),
        ("toward_ambient", Uniform::Vec3(view.toward_ambient)),
        ("toward_sun", Uniform::Vec3(view.toward_sun)),
        ("sun_color", Uniform::Vec3(view.sun_color)),
        ("light_places", each(|light| light.position.extend(light.inverse_range_squared))),
        ("light_colors", each(|light| light.color.extend(light.color.element_sum()))),
        ("light_cones", each(|light| light.cone.extend(light.cone_offset))),
    ];
    if let Some((color, start, end)) = view.fog {
        let color = if material.blend == Blend::Add { Vec3::ZERO } else { color };
        uniforms.push(("fog_color", Uniform::Vec3(color)));
        uniforms.push(("clearness_by_depth", Uniform::Vec2(Vec2::new(end, -1.0) / (end - start))));
    }
    if let Some((width, height)) = material.texture.as_ref().map(|texture| texture.size()) {
        let shift = material.emboss / Vec2::new(width as f32, height as f32);
        let texels = Vec2::new(width as f32, height as f32) * (3.0 / material.emboss).min(1.0);
        uniforms.push(("texels", Uniform::Vec2(texels)));
        uniforms.push(("longest_shift", Uniform::Vec2(shift)));
    }
    if let Blend::Mask(cutoff) = material.blend {
        uniforms.push(("cutoff", Uniform::Float(cutoff)));
    }
    uniforms
}

fn projection(optics: &Optics, decal: bool) -> Mat4 {
    let (top_left, bottom_right, z, w) = match *optics {
        Optics::Overlay(size) => (Vec2::ZERO, size, Vec4::ZERO, Vec4::W),
        Optics::Camera(camera) => {
            let (near, far) = (camera.near.recip(), camera.far.recip());
            let bias = if decal { DECAL_BIAS } else { 1.0 };
            let z = Vec4::new(0.0, 0.0, near + far, 2.0 * bias) / (far - near);
            (camera.min.with_y(camera.max.y), camera.max.with_y(camera.min.y), z, Vec4::NEG_Z)
        }
    };
    let scale = 2.0 / (bottom_right - top_left);
    let offset = -top_left * scale - 1.0;
    let (x, y) = (Vec4::X * scale.x + w * offset.x, Vec4::Y * scale.y + w * offset.y);
    Mat4::from_cols(x, y, z, w).transpose()
}
