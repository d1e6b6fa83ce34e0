//! What one view has in one tile.

use crate::front::{Chunk, ViewPlan, ViewRays};
use crate::shadow_map::ShadowMap;
use crate::view::View;
use glam::IVec2;

#[derive(Clone, Copy)]
pub struct TileView<'a> {
    pub view: &'a View,
    pub plan: &'a ViewPlan,
    pub chunks: &'a [Chunk],
    pub tile: usize,
    pub origin: IVec2,
    pub rays: ViewRays,
    pub shadow_maps: &'a [ShadowMap],
    /// Whether the target takes no colours.
    pub is_depth_only: bool,
}
