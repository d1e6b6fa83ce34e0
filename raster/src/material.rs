//! How a surface is textured, lit and blended.

use crate::texture::Texture;

/// How a surface combines with what is behind it.
///
/// In a 3D view, opaque and masked surfaces may come in any order. Blended ones (`Alpha` and `Add`)
/// are drawn after them, in the order given; they are hidden by nearer solids and hide nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Blend {
    /// Alpha is ignored.
    #[default]
    Opaque,
    /// Opaque where alpha is at least this cutoff, and absent elsewhere.
    Mask(f32),
    /// Covers what is behind in proportion to alpha.
    Alpha,
    /// Adds its colour, times alpha, to what is behind.
    Add,
}

/// How a view's lights act on a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lighting {
    /// Not at all: the surface shows its own colour.
    #[default]
    Unlit,
    /// At each vertex, by its normal. For models and terrain, whose triangles are small.
    Vertex,
    /// Across each triangle, every four pixels, by the triangle's own plane. For walls and floors.
    Surface,
}

/// What a surface is made of. The default is opaque, unlit, untextured, one-sided and fogged.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Multiplies the vertex colours.
    pub texture: Option<Texture>,
    /// How it combines with what is behind.
    pub blend: Blend,
    /// How lights act on it.
    pub lighting: Lighting,
    /// Emboss bump mapping, for opaque surfaces with [`Lighting::Surface`]; zero turns it off.
    ///
    /// The texture's alpha is a height map `h`, and colour is multiplied by
    /// `1 + h(uv) - h(uv + shift)`. The shift points toward the light, and is this many texels long
    /// when the light grazes the surface. Several lights, and the ambient, share one shift in
    /// proportion to their brightness.
    pub emboss: f32,
    /// Whether back faces are drawn.
    pub two_sided: bool,
    /// Whether the view's fog applies. A sky wants none.
    pub fog: bool,
    /// Wins the depth test against the surface that it lies on.
    pub decal: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            texture: None,
            blend: Blend::Opaque,
            lighting: Lighting::Unlit,
            emboss: 0.0,
            two_sided: false,
            fog: true,
            decal: false,
        }
    }
}

impl Material {
    /// The default material with a texture.
    pub fn textured(texture: &Texture) -> Self {
        Self { texture: Some(texture.clone()), ..Self::default() }
    }

    /// This material with another [`blend`](Self::blend).
    pub fn with_blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// This material with another [`lighting`](Self::lighting).
    pub fn with_lighting(self, lighting: Lighting) -> Self {
        Self { lighting, ..self }
    }
}
