//! What llvmpipe keeps from frame to frame: programs, textures and vertex buffers.

use crate::program::Variant;
use anyhow::{Error, Result};
use content::Bounds;
use glam::Vec3;
use glow::{HasContext, PixelUnpackData, TEXTURE_2D};
use raster::inspect::{self, DrawContents};
use raster::{Filter, Lighting, Mesh, Texture, Vertex, Wrap};
use std::collections::HashMap;

/// Floats in each of the vertex shader's inputs. Only surface lighting has the last two.
const ATTRIBUTES: [i32; 6] = [3, 2, 4, 3, 3, 3];

/// Indexed triangles in static buffers.
#[derive(Clone, Copy)]
pub struct Geometry {
    pub array: glow::VertexArray,
    pub triangles: i32,
    pub bounds: Bounds,
    buffers: [glow::Buffer; 2],
}

pub struct Store<'a> {
    pub gl: &'a glow::Context,
    programs: HashMap<Variant, glow::Program>,
    textures: Vec<(Texture, glow::Texture)>,
    /// Holding each mesh keeps its identity from passing to another.
    meshes: HashMap<(usize, bool), (Mesh, Geometry)>,
    /// The particles, decals and HUD of the frame in hand.
    loose: Vec<Geometry>,
}

impl<'a> Store<'a> {
    pub fn new(gl: &'a glow::Context) -> Self {
        let (programs, meshes) = Default::default();
        Self { gl, programs, textures: Vec::new(), meshes, loose: Vec::new() }
    }

    pub fn program(&mut self, variant: Variant) -> Result<glow::Program> {
        if !self.programs.contains_key(&variant) {
            self.programs.insert(variant, variant.link(self.gl)?);
        }
        Ok(self.programs[&variant])
    }

    pub fn texture(&mut self, texture: &Texture) -> Result<glow::Texture> {
        if let Some((_, uploaded)) = self.textures.iter().find(|(known, _)| known == texture) {
            return Ok(*uploaded);
        }
        let uploaded = upload_texture(self.gl, texture)?;
        self.textures.push((texture.clone(), uploaded));
        Ok(uploaded)
    }

    pub fn geometry(&mut self, draw: &DrawContents) -> Result<Geometry> {
        let faceted = draw.material.lighting == Lighting::Surface;
        let Some(mesh) = draw.mesh else {
            return Ok(*self.loose.push_mut(upload_geometry(self.gl, draw, faceted)?));
        };
        let key = (inspect::mesh_identity(mesh), faceted);
        if !self.meshes.contains_key(&key) {
            self.meshes.insert(key, (mesh.clone(), upload_geometry(self.gl, draw, faceted)?));
        }
        Ok(self.meshes[&key].1)
    }

    pub fn forget_loose_geometry(&mut self) {
        for Geometry { array, buffers, .. } in self.loose.drain(..) {
            // SAFETY: the context is current.
            unsafe {
                self.gl.delete_vertex_array(array);
                buffers.into_iter().for_each(|buffer| self.gl.delete_buffer(buffer));
            }
        }
    }
}

fn upload_texture(gl: &glow::Context, texture: &Texture) -> Result<glow::Texture> {
    use glow::{RGBA, RGBA8, UNSIGNED_BYTE};
    let sampler = inspect::sampler(texture);
    let filter = |filter, mipmaps| match (filter, mipmaps) {
        (Filter::Nearest, false) => glow::NEAREST,
        (Filter::Nearest, true) => glow::NEAREST_MIPMAP_NEAREST,
        (_, false) => glow::LINEAR,
        (_, true) => glow::LINEAR_MIPMAP_NEAREST,
    };
    let [across, down] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Clamp => glow::CLAMP_TO_EDGE,
        Wrap::Mirror => glow::MIRRORED_REPEAT,
        _ => glow::REPEAT,
    });
    let parameters = [
        (glow::TEXTURE_MAG_FILTER, filter(sampler.magnify, false)),
        (glow::TEXTURE_MIN_FILTER, filter(sampler.minify, sampler.mipmaps)),
        (glow::TEXTURE_WRAP_S, across),
        (glow::TEXTURE_WRAP_T, down),
    ];
    // SAFETY: the context is current, and each level has width times height texels.
    unsafe {
        let uploaded = gl.create_texture().map_err(Error::msg)?;
        gl.bind_texture(TEXTURE_2D, Some(uploaded));
        for (level, (width, height, texels)) in (0..).zip(inspect::mip_levels(texture)) {
            let (format, [width, height]) = (RGBA8 as i32, [width as i32, height as i32]);
            let data = PixelUnpackData::Slice(Some(texels.as_flattened()));
            gl.tex_image_2d(TEXTURE_2D, level, format, width, height, 0, RGBA, UNSIGNED_BYTE, data);
        }
        for (name, value) in parameters {
            gl.tex_parameter_i32(TEXTURE_2D, name, value as i32);
        }
        Ok(uploaded)
    }
}

/// A `faceted` vertex carries its triangle's normal and tangents. Equal vertices are shared.
fn upload_geometry(gl: &glow::Context, draw: &DrawContents, faceted: bool) -> Result<Geometry> {
    let attributes = &ATTRIBUTES[..if faceted { 6 } else { 4 }];
    let (mut words, mut indices, mut known) = (Vec::new(), Vec::new(), HashMap::new());
    for triangle in draw.triangles() {
        for Vertex { position, uv, color, normal, .. } in triangle {
            let axes = if faceted { &facet_axes(triangle)[..] } else { &[normal] };
            let floats = [&position.to_array()[..], &uv.to_array(), &color.to_array()].concat();
            let floats = floats.into_iter().chain(axes.iter().flat_map(|axis| axis.to_array()));
            let vertex: Vec<u32> = floats.map(f32::to_bits).collect();
            let next = known.len() as u32;
            indices.push(*known.entry(vertex).or_insert_with_key(|vertex| {
                words.extend_from_slice(vertex);
                next
            }));
        }
    }
    let bounds = Bounds::around(draw.triangles().flatten().map(|vertex| vertex.position));
    // SAFETY: the context is current, and the attributes lie within each vertex.
    unsafe {
        let array = gl.create_vertex_array().map_err(Error::msg)?;
        gl.bind_vertex_array(Some(array));
        let upload = |target, words: &[u32]| {
            let buffer = gl.create_buffer().map_err(Error::msg)?;
            gl.bind_buffer(target, Some(buffer));
            gl.buffer_data_u8_slice(target, bytemuck::cast_slice(words), glow::STATIC_DRAW);
            anyhow::Ok(buffer)
        };
        let buffers =
            [upload(glow::ARRAY_BUFFER, &words)?, upload(glow::ELEMENT_ARRAY_BUFFER, &indices)?];
        let (stride, mut offset) = (4 * attributes.iter().sum::<i32>(), 0);
        for (location, &floats) in (0..).zip(attributes) {
            gl.enable_vertex_attrib_array(location);
            gl.vertex_attrib_pointer_f32(location, floats, glow::FLOAT, false, stride, offset);
            offset += 4 * floats;
        }
        Ok(Geometry { array, triangles: indices.len() as i32 / 3, bounds, buffers })
    }
}

/// The normal, and the directions in which `u` and `v` grow.
fn facet_axes([a, b, c]: [Vertex; 3]) -> [Vec3; 3] {
    let (ab, ac) = (b.position - a.position, c.position - a.position);
    let (to_b, to_c) = (b.uv - a.uv, c.uv - a.uv);
    let sign = to_b.perp_dot(to_c).signum();
    [ab.cross(ac), (ab * to_c.y - ac * to_b.y) * sign, (ac * to_b.x - ab * to_c.x) * sign]
        // Adding zero makes -0 and 0 the same bits, so that neighbours can share a vertex.
        .map(|axis| axis.normalize_or(Vec3::X) + 0.0)
}
