//! Reads a frame back, so that a benchmark can hand it to another renderer.
//!
//! Nothing here is a promise: it may change in any release.

use crate::camera::{Camera, Viewport};
use crate::color;
use crate::draw::Draw;
use crate::frame::Frame;
use crate::geometry::Corners;
use crate::material::Material;
use crate::mesh::Mesh;
use crate::sampler::Sampler;
use crate::simd::MAX_LANES;
use crate::texture::Texture;
use crate::vertex::Vertex;
use crate::view::{Projection, View};

use glam::{Mat4, Vec2, Vec3, Vec4};
use std::sync::Arc;

pub enum Optics {
    Camera(Camera),
    /// With the coordinates of its bottom right corner.
    Overlay(Vec2),
}

/// Light is in the view's own space.
pub struct ViewContents<'a> {
    pub viewport: Viewport,
    pub optics: Optics,
    pub ambient: Vec3,
    pub toward_ambient: Vec3,
    pub toward_sun: Vec3,
    pub sun_color: Vec3,
    /// Colour, start and end.
    pub fog: Option<(Vec3, f32, f32)>,
    pub draws: Vec<DrawContents<'a>>,
}

/// The fields of a [`Light`](crate::Light).
pub struct LightContents {
    pub position: Vec3,
    pub color: Vec3,
    pub inverse_range_squared: f32,
    pub cone: Vec3,
    pub cone_offset: f32,
}

pub struct DrawContents<'a> {
    /// None for a run of triangles, quads and billboards.
    pub mesh: Option<&'a Mesh>,
    pub material: &'a Material,
    pub transform: Mat4,
    pub tint: Vec4,
    pub lights: Vec<LightContents>,
    view: &'a View,
    draw: &'a Draw,
}

pub fn views(frame: &Frame) -> impl Iterator<Item = ViewContents<'_>> {
    frame.views().iter().map(|view| ViewContents {
        viewport: view.viewport,
        optics: match view.projection {
            Projection::Camera(camera) => Optics::Camera(camera),
            Projection::Overlay(size) => Optics::Overlay(size),
        },
        ambient: view.illumination.global.ambient,
        toward_ambient: view.illumination.toward_ambient,
        toward_sun: view.illumination.global.toward,
        sun_color: view.illumination.global.direct,
        fog: view.fog.map(|(fog, _)| (fog.color, fog.start, fog.end)),
        draws: view.draws.iter().map(|draw| DrawContents::new(view, draw)).collect(),
    })
}

impl<'a> DrawContents<'a> {
    fn new(view: &'a View, draw: &'a Draw) -> Self {
        let lights = view.illumination.lights_of(draw.lights).map(|light| LightContents {
            position: light.position,
            color: light.color,
            inverse_range_squared: light.inverse_range_squared,
            cone: light.cone,
            cone_offset: light.cone_offset,
        });
        Self {
            mesh: draw.mesh.as_ref(),
            material: &view.materials[draw.material],
            transform: draw.transform.into(),
            tint: draw.tint,
            lights: lights.collect(),
            view,
            draw,
        }
    }

    /// In the order given.
    pub fn triangles(&self) -> impl Iterator<Item = [Vertex; 3]> {
        let geometry = self.view.geometry(self.draw);
        let mut triangles = Vec::new();
        for meshlet in &geometry.meshlets[self.draw.meshlets.clone()] {
            let vertex = |index: u8| {
                let (groups, group) = (geometry.vertices(meshlet), usize::from(index) / MAX_LANES);
                let attrs = &groups.attrs[group];
                let lane = usize::from(index) % MAX_LANES;
                Vertex {
                    position: groups.positions[group].0.map(|axis| axis[lane]).into(),
                    normal: groups.normals[group].0.map(|axis| axis[lane]).into(),
                    uv: attrs.uv.map(|axis| axis[lane]).into(),
                    color: color::unpack(attrs.color.map(|word| word[lane])) / color::ONE,
                    lightmap_uv: Vec2::ZERO,
                }
            };
            let all =
                geometry.triangles(meshlet).iter().flat_map(|it| it.ranks.iter().zip(it.corners));
            triangles.extend(
                all.take(meshlet.triangles)
                    .map(|(rank, Corners([a, b, c, _]))| (rank, [a, b, c].map(vertex))),
            );
        }
        triangles.sort_by_key(|(rank, _)| **rank);
        triangles.into_iter().map(|(_, corners)| corners)
    }
}

/// Takes its lightmaps and probes out, since [`views`] does not tell of them.
pub fn remove_baked_light(frame: &mut Frame) {
    for view in frame.views_mut() {
        view.draws.iter_mut().for_each(|draw| draw.probe = None);
        view.materials.iter_mut().for_each(|material| material.lightmap = None);
    }
}

/// The same for a mesh and its clones, and for no other while one of them lives.
pub fn mesh_identity(mesh: &Mesh) -> usize {
    Arc::as_ptr(&mesh.0).addr()
}

pub fn sampler(texture: &Texture) -> Sampler {
    texture.image().sampler
}

/// Width, height and RGBA texels of each mip level, largest first.
pub fn mip_levels(texture: &Texture) -> impl Iterator<Item = (u32, u32, Vec<[u8; 4]>)> {
    texture.image().image().mip_levels(sampler(texture).mipmaps).map(|image| {
        let bytes = image.texels.iter().map(|texel| texel.to_le_bytes());
        let rgba = bytes.map(|[blue, green, red, alpha]| [red, green, blue, alpha]);
        (image.width, image.height, rgba.collect())
    })
}
