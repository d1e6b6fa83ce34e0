//! How a surface is textured, lit and blended.

use crate::lightmap::Lightmap;
use crate::shader::Shader;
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
    /// Across each triangle, by the triangle's own plane: every four pixels, or every eight in a view
    /// that is 600 high or more. For walls and floors.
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
    /// when the light grazes the surface, and no fewer pixels, up to three, at any distance. Several lights,
    /// and the ambient, share one shift in proportion to their brightness.
    pub emboss: f32,
    /// How much light a highlight adds, as a share of the light that makes it; zero turns it off.
    ///
    /// Highlights follow Blinn's model. They are worked out where the rest of the light is, and
    /// multiply the texture as it does.
    pub specular: f32,
    /// The exponent of that model: about 10 for a broad sheen, and 200 for a glint.
    pub shininess: f32,
    /// Baked light, for [`Lighting::Surface`]. It takes the place of the ambient light and the sun.
    pub lightmap: Option<Lightmap>,
    /// Fine grain that multiplies the texture from close by, and fades out with distance. Mid grey
    /// changes nothing. A [draft](crate::Frame::draft) may leave it out.
    pub detail: Option<Texture>,
    /// How often that repeats across the texture.
    pub detail_repeats: u8,
    /// Changes the texture's colour at each pixel.
    pub shader: Option<Shader>,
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
            specular: 0.0,
            shininess: 32.0,
            lightmap: None,
            detail: None,
            detail_repeats: 4,
            shader: None,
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
