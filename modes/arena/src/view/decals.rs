//! Lays marks and pools of light on whatever is under them: a deck, or the terrain.

use crate::rules::Field;
use glam::Vec3;
use level::terrain::Terrain;
use render::{Decal, RenderContext};

/// In metres, and as a share of the distance: how far a decal is lifted off a deck.
const LIFT: [f32; 2] = [0.04, 0.001];

/// `decal` is flat, and its middle is on or over the surface.
pub fn lay(context: &mut RenderContext<Terrain>, field: &Field, decal: &Decal) {
    let middle = decal.corners[0].midpoint(decal.corners[2]);
    let Some(deck) = field.deck(middle) else { return context.ground_decal(decal) };
    let lift = LIFT[0] + LIFT[1] * context.distance_to(middle);
    let drop = |corner: Vec3| (corner - deck.point).dot(deck.normal) / deck.normal.y - lift;
    let corners = decal.corners.map(|corner| corner - Vec3::Y * drop(corner));
    context.decal(&Decal { corners, ..*decal });
}
