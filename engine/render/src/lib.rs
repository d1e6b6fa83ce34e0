//! Turns a world and a camera into what the rasterizer draws.
//!
//! A mode adds its lights to a [`SceneRenderer`] and calls [`SceneRenderer::draw`]. For each eye,
//! that works out what is visible, assigns the lights, and hands the mode a [`RenderContext`]. The
//! mode draws its level ([`maze`], [`map`] or [`terrain`]), its models and its [`effects`] through the
//! context, which culls and lights them.

pub mod atmosphere;
pub mod camera;
mod chunk;
mod context;
mod decal;
pub mod effects;
mod environment;
mod grain;
mod instance;
mod lights;
mod logo;
pub mod map;
pub mod maze;
pub mod mesh;
mod offscreen;
mod options;
mod scene;
mod scorch;
mod seats;
mod shadows;
pub mod sky;
mod sprites;
mod stereo;
pub mod terrain;
mod time;
mod view_model;
mod visibility;

pub use chunk::Chunk;
pub use context::{Pass, RenderContext};
pub use decal::Decal;
pub use environment::Environment;
pub use instance::{LocalLight, ModelInstance, Skeleton, draw_surfaces, pointing, upright};
pub use lights::{GlobalLight, LightSource, Lights};
pub use logo::{Logo, LogoPose};
pub use offscreen::Offscreen;
pub use options::{Culling, FrameParams, Options};
pub use scene::{SceneParams, SceneRenderer};
pub use scorch::Scorches;
pub use seats::SEAT_COLOURS;
pub use sprites::{Category, Sprite};
pub use stereo::{Eye, Stereo, StereoMode};
pub use time::{FrameTime, Interpolated};
pub use visibility::sphere_bounds;
