//! How a texture is filtered and wrapped.

/// How texels are blended when a pixel falls between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest one.
    Nearest,
    /// The nearest four.
    #[default]
    Bilinear,
}

/// What lies beyond the edge of a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// The edge's texels.
    Clamp,
    /// The texture again, mirrored each time.
    Mirror,
}

/// How a texture is read. The default is bilinear, mipmapped and repeating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sampler {
    /// The filter where texels are larger than pixels.
    pub magnify: Filter,
    /// The filter where they are smaller.
    pub minify: Filter,
    /// Whether to read the nearest mip level, chosen as in OpenGL, for each 4x4 block of pixels.
    pub mipmaps: bool,
    /// Whether to blend two mip levels where the choice between them is close.
    pub trilinear: bool,
    /// The most samples along a pixel's footprint on a slanted surface, which keep a floor sharp:
    /// 1, 2, 4 or 8. Each costs as much as the first. A [draft](crate::Frame::draft) takes one.
    pub anisotropy: u8,
    /// Across, then down.
    pub wrap: [Wrap; 2],
}

impl Sampler {
    /// One filter and one wrap mode throughout, with mipmaps.
    pub const fn new(filter: Filter, wrap: Wrap) -> Self {
        Self {
            magnify: filter,
            minify: filter,
            mipmaps: true,
            trilinear: false,
            anisotropy: 1,
            wrap: [wrap; 2],
        }
    }

    /// This sampler with trilinear filtering and this [`anisotropy`](Self::anisotropy).
    pub const fn sharpened(self, anisotropy: u8) -> Self {
        Self { trilinear: true, anisotropy, ..self }
    }
}

impl Default for Sampler {
    fn default() -> Self {
        Self::new(Filter::Bilinear, Wrap::Repeat)
    }
}
