//! Sprites that lie on a wall or on the ground.

use content::SpriteId;
use glam::{Vec2, Vec3, Vec4};
use sim::angle;

#[derive(Clone, Copy, Debug)]
pub struct Decal {
    pub id: SpriteId,
    /// Counter-clockwise from the sprite's top left.
    pub corners: [Vec3; 4],
    /// The top left and bottom right of the part of the sprite that is shown, from 0 to 1.
    pub crop: [Vec2; 2],
    pub color: Vec4,
    pub additive: bool,
}

impl Decal {
    /// Horizontal and uncropped. `size` is across, then along `yaw`.
    pub fn flat(id: SpriteId, center: Vec3, yaw: f32, size: Vec2, color: Vec4) -> Self {
        let heading = angle::heading(yaw);
        let (right, ahead) = (angle::right_of(heading) * size.x / 2.0, heading * size.y / 2.0);
        let corners = [ahead - right, -ahead - right, right - ahead, ahead + right];
        let corners = corners.map(|offset| center + offset);
        Self { id, corners, crop: [Vec2::ZERO, Vec2::ONE], color, additive: false }
    }

    /// A horizontal pool or ring of light, `width` metres across.
    pub fn light(id: SpriteId, center: Vec3, width: f32, color: Vec4) -> Self {
        Self { additive: true, ..Self::flat(id, center, 0.0, Vec2::splat(width), color) }
    }
}
