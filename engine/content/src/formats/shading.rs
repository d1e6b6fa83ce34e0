//! Turns a material of any format into the passes that draw it: its colour, and then its emission.

use super::composite::{AlphaMap, Channel, TextureSpec};
use super::textures::{Opacity, Textures};
use crate::model::Surface;
use anyhow::Result;
use glam::{Affine2, Vec2, Vec3, Vec4};
use raster::{Blend, Lighting, Material, Mesh, Vertex};

/// A large mesh is made so many triangles at a time, which bounds the memory that making it takes.
pub const BATCH_TRIANGLES: usize = 1 << 16;
/// The alpha from which a blended surface counts as solid.
const SOLID: f32 = 0.99;

/// The most that meshes can take: a triangle may share no vertex, and a small mesh is padded.
pub fn mesh_memory(triangles: usize, meshes: usize) -> u64 {
    140 * triangles as u64 + 1300 * meshes as u64
}

/// From a vertex's texture coordinates to a place in a texture.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct UvMapping {
    /// Which of the vertex's sets of coordinates.
    pub set: usize,
    pub transform: Affine2,
}

#[derive(Clone, Default)]
pub struct MaterialSpec {
    /// As its file gives it. The reader puts it into the vertices.
    pub colour: Vec4,
    pub texture: Option<TextureSpec>,
    pub uv: UvMapping,
    pub blend: Blend,
    /// Whether a blended texture whose alpha is hard is to be cut out.
    pub may_cut_out: bool,
    pub unlit: bool,
    pub two_sided: bool,
    /// The emboss shift, as a share of the texture's height.
    pub relief: f32,
    pub emission: Option<Emission>,
}

#[derive(Clone, Copy)]
pub struct Emission {
    /// In sRGB.
    colour: Vec3,
    texture: Option<TextureSpec>,
    uv: UvMapping,
    /// What is left of the lit colour under it.
    remainder: Vec3,
}

/// Some triangles of one material.
#[derive(Default)]
pub struct Batch {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// Whether each triangle is lit by its own plane, for want of normals.
    pub is_flat: bool,
    emission_uvs: Vec<Vec2>,
}

/// A [`MaterialSpec`] with its textures.
pub struct Shading {
    base: Material,
    opacity: Opacity,
    emission: Option<(Emission, Material)>,
    writes_depth: bool,
}

impl UvMapping {
    pub fn apply(&self, uv: Vec2) -> Vec2 {
        self.transform.transform_point2(uv)
    }
}

impl MaterialSpec {
    /// Call it last. `map` multiplies `colour`.
    pub fn set_emission(
        &mut self,
        colour: Vec3,
        map: Option<(TextureSpec, UvMapping)>,
        textures: &Textures,
    ) {
        if self.unlit || colour.max_element() <= 0.0 {
            return;
        }
        // Where the surface is see-through, so is its emission.
        let alpha_map = self.texture.filter(|_| self.blend != Blend::Opaque).and_then(|base| {
            let own = base.colour.filter(|&image| !base.drops_alpha && textures.has_alpha(image));
            let own = own.map(|image| AlphaMap { image, channel: Channel::Alpha, range: [0, 255] });
            base.alpha_map.or(own)
        });
        let (texture, uv) = match map {
            Some((map, uv)) => {
                let drops_alpha = map.colour.is_some_and(|image| textures.has_alpha(image));
                let alpha_map = alpha_map.filter(|_| uv == self.uv);
                (Some(TextureSpec { drops_alpha, alpha_map, ..map }), uv)
            }
            None => {
                let sampler = self.texture.unwrap_or_default().sampler;
                let white = TextureSpec { alpha_map, sampler, ..TextureSpec::default() };
                (alpha_map.and(Some(white)), self.uv)
            }
        };
        // Adding sRGB values overshoots. A screen blend does not, but needs the map to be the same.
        let is_even =
            map.is_none_or(|(map, _)| map.colour == self.texture.and_then(|it| it.colour));
        let remainder = if is_even { Vec3::ONE - colour.saturate() } else { Vec3::ONE };
        self.emission = Some(Emission { colour, texture, uv, remainder });
    }

    /// A lamp shows its own colour, for the game to tint.
    pub fn make_lamp(&mut self) {
        (self.unlit, self.emission) = (true, None);
    }

    /// None unless it has an emission texture.
    pub fn emission_uv(&self) -> Option<UvMapping> {
        self.emission.and_then(|emission| emission.texture.and(Some(emission.uv)))
    }

    pub fn request_textures(&self, textures: &mut Textures) {
        let specs = [self.texture, self.emission.and_then(|emission| emission.texture)];
        specs.into_iter().flatten().for_each(|spec| textures.request(spec));
    }
}

impl Batch {
    /// Gives the vertex's index.
    pub fn push(&mut self, vertex: Vertex, emission_uv: Option<Vec2>) -> u32 {
        self.emission_uvs.extend(emission_uv);
        self.vertices.push(vertex);
        self.vertices.len() as u32 - 1
    }
}

impl Shading {
    /// With `writes_depth`, the solid places of a blended surface hide what is behind them in any
    /// order of drawing. Exporters mark a whole model as blended for the sake of one window.
    pub fn new(spec: &MaterialSpec, textures: &Textures, writes_depth: bool) -> Self {
        let (texture, opacity) = spec.texture.and_then(|it| textures.get(&it)).unzip();
        let opacity = opacity.unwrap_or(Opacity::SOLID);
        let mut base = Material::default();
        base.blend =
            if spec.may_cut_out && opacity.is_hard { Blend::Mask(0.5) } else { spec.blend };
        base.lighting = if spec.unlit { Lighting::Unlit } else { Lighting::Vertex };
        base.emboss = texture.as_ref().map_or(0.0, |it| spec.relief * it.size().1 as f32);
        (base.texture, base.two_sided) = (texture, spec.two_sided);
        let emission = spec.emission.map(|emission| {
            let mut material = Material::default().with_blend(Blend::Add);
            material.texture = emission.texture.and_then(|it| textures.get(&it)).map(|it| it.0);
            (material.two_sided, material.decal) = (spec.two_sided, true);
            (emission, material)
        });
        Self { base, opacity, emission, writes_depth }
    }

    pub fn add_surfaces(&self, batch: Batch, surfaces: &mut Vec<Surface>) -> Result<()> {
        let Batch { mut vertices, indices, is_flat, emission_uvs } = batch;
        let mut base = self.base.clone();
        if is_flat && base.lighting == Lighting::Vertex {
            base.lighting = Lighting::Surface;
        }
        let Some((emission, material)) = &self.emission else {
            return self.add_base(base, &vertices, &indices, surfaces);
        };
        vertices.iter_mut().for_each(|vertex| vertex.color *= emission.remainder.extend(1.0));
        let is_black = vertices.iter().all(|vertex| vertex.color.truncate() == Vec3::ZERO);
        if !is_black {
            self.add_base(base.clone(), &vertices, &indices, surfaces)?;
        }
        vertices.iter_mut().for_each(|it| it.color = emission.colour.extend(it.color.w));
        vertices.iter_mut().zip(emission_uvs).for_each(|(vertex, uv)| vertex.uv = uv);
        let mut material = material.clone();
        if is_black {
            (material.blend, material.decal) = (base.blend, false);
            return self.add_base(material, &vertices, &indices, surfaces);
        }
        if base.blend == Blend::Opaque {
            vertices.iter_mut().for_each(|vertex| vertex.color.w = 1.0);
        }
        surfaces.push(Surface {
            mesh: Mesh::new(&vertices, &indices)?,
            material,
            is_extra_pass: true,
        });
        Ok(())
    }

    fn add_base(
        &self,
        mut material: Material,
        vertices: &[Vertex],
        indices: &[u32],
        surfaces: &mut Vec<Surface>,
    ) -> Result<()> {
        let mesh = Mesh::new(vertices, indices)?;
        let mut depth_pass = None;
        if self.writes_depth && material.blend == Blend::Alpha {
            let is_solid = |vertex: &Vertex| vertex.color.w >= SOLID;
            if self.opacity.is_all_solid && vertices.iter().all(is_solid) {
                material.blend = Blend::Opaque;
            } else if self.opacity.is_partly_solid && vertices.iter().any(is_solid) {
                let material = material.clone().with_blend(Blend::Mask(SOLID));
                depth_pass = Some(Surface { mesh: mesh.clone(), material, is_extra_pass: true });
            }
        }
        surfaces.push(Surface { mesh, material, is_extra_pass: false });
        surfaces.extend(depth_pass);
        Ok(())
    }
}
