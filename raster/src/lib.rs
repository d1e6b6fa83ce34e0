//! A software rasterizer: tile-binned, vectorised by hand and parallel on rayon.
//!
//! Describe a picture in a [`Frame`], and a [`Renderer`] draws it into a [`Target`] of `0x00RRGGBB`
//! pixels.
//!
//! ```
//! use raster::glam::{Mat4, Vec2, Vec3, Vec4};
//! use raster::{Backend, Camera, Frame, Material, Mesh, Renderer, Target, Vertex, Viewport};
//!
//! let red = Vec4::new(1.0, 0.0, 0.0, 1.0);
//! let corner = |x, y| Vertex::new(Vec3::new(x, y, -2.0), Vec2::ZERO).with_color(red);
//! let triangle = Mesh::new(&[corner(-1.0, -1.0), corner(1.0, -1.0), corner(0.0, 1.0)], &[0, 1, 2])?;
//!
//! let mut frame = Frame::new();
//! let camera = Camera::perspective(Mat4::IDENTITY, 1.0, 4.0 / 3.0, 0.1, 100.0);
//! frame.view(Viewport::new(0, 0, 64, 48), camera).mesh(&triangle, &Material::default(), Mat4::IDENTITY);
//!
//! let mut pixels = vec![0; 64 * 48];
//! Renderer::new(Backend::best(), 1)?.render(&frame, Target::new(&mut pixels, 64, 48)?);
//! assert_eq!(pixels[24 * 64 + 32], 0xff0000);
//! assert_eq!(pixels[0], 0);
//! # Ok::<(), raster::Error>(())
//! ```
//!
//! | For | See |
//! |---|---|
//! | Light | [`View::sun`], [`Light`], [`Shadow`], [`Lightmap`], [`Material::specular`], [`Material::emboss`] |
//! | A finer picture | [`Frame::antialias`], [`Sampler::sharpened`], [`Material::detail`] |
//! | Colours of your own | [`Shader`] |
//! | Other output | [`Frame::transparent`], [`Target::with_depths`], [`Renderer::render_to_texture`], [`Renderer::scale`] |
//!
//! # Conventions
//!
//! Space is right-handed, a camera looks along its own -Z with +Y up, and front faces are
//! counter-clockwise. Texture coordinate (0, 0) is the top left corner of the image. Colours are
//! factors on the stored 8-bit values, with no gamma conversion: 1 leaves a texel as it is, and
//! light may brighten it nearly fourfold.
//!
//! # Guarantees
//!
//! - Every [`Backend`] and thread count draws the same pixels, unless the frame is a
//!   [`draft`](Frame::draft). With the feature `reproducible`, so does every platform.
//! - Culling never changes a pixel, and nothing is carried over from an earlier frame.
//! - Corners snap to 1/256 of a pixel and edges follow the top-left rule, so triangles that share
//!   an edge cover each pixel along it exactly once.
//! - No input makes it panic. A triangle with a corner that is not finite is left out.
//! - Once a [`Frame`] and a [`Renderer`] have seen their largest load, they allocate nothing.

#![warn(missing_docs)]

#[macro_use]
mod table;

mod alpha_distance;
mod bits;
mod camera;
mod channels;
mod clustering;
mod color;
mod draw;
mod error;
mod frame;
mod front;
mod geometry;
#[cfg(feature = "inspect")]
#[doc(hidden)]
pub mod inspect;
mod light;
mod lighting;
mod lightmap;
mod material;
mod material_table;
mod mesh;
mod mip_chain;
mod multisample;
mod occupancy;
mod pairing;
mod parallel;
mod primitives;
mod renderer;
mod sampler;
mod scale;
mod shader;
mod shading_state;
mod shadow;
mod shadow_map;
mod shrink;
mod simd;
mod span;
mod stats;
mod surface_light;
mod target;
mod texture;
mod tile;
mod tiling;
mod triangle;
mod vertex;
mod view;

pub use camera::{Camera, Viewport};
pub use channels::Channels;
pub use color::to_rgba;
pub use draw::Draw;
pub use error::{Error, MAX_SIDE};
pub use frame::{DebugView, Frame};
pub use glam;
pub use light::{Fog, Light, LightProbe, LightSet};
pub use lightmap::{BakedLight, Lightmap};
pub use material::{Blend, Lighting, Material};
pub use mesh::Mesh;
pub use primitives::Billboard;
pub use renderer::Renderer;
pub use sampler::{Filter, Sampler, Wrap};
pub use shader::{Pixel, Shader};
pub use shadow::Shadow;
pub use simd::Backend;
pub use stats::Stats;
pub use target::Target;
pub use texture::Texture;
pub use vertex::Vertex;
pub use view::View;
