//! What the rasterizer promises, checked through its public interface.
//!
//! Every picture comes from [`picture::draw`], which draws it on each back end and on several
//! threads, and insists on the same pixels and on no write outside the target.

mod blending;
mod coverage;
mod depth;
mod dice;
mod drafts;
mod emboss;
mod lighting;
mod meshes;
mod picture;
mod random_frames;
mod scaling;
mod stage;
mod targets;
mod textures;
mod views;
