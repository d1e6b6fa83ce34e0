//! What the rasterizer promises, checked through its public interface.
//!
//! Every picture comes from [`picture::draw`], which draws it on each back end and on several
//! threads, and insists on the same pixels and on no write outside the target.

mod antialiasing;
mod blending;
mod cameras;
mod coverage;
mod culling;
mod depth;
mod drafts;
mod emboss;
mod fixtures;
mod golden;
mod lighting;
mod meshes;
mod outputs;
mod picture;
mod random_frames;
mod rng;
mod scaling;
mod shadows;
mod surfaces;
mod targets;
mod textures;
mod views;

mod prelude {
    pub use crate::fixtures::*;
    pub use crate::picture::*;
    pub use crate::rng::*;
    pub use raster::glam::{I64Vec2, IVec2, Mat4, Quat, UVec2, Vec2, Vec3, Vec4};
    pub use raster::*;
    pub use std::f32::consts::{FRAC_PI_2, PI, TAU};
}
