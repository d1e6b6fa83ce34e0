//! Cheap stand-ins for light indoors: highlights on the floor, shafts in the air, soft shadows.

use content::SpriteId;
use glam::{Vec2, Vec3};
use render::{Decal, RenderContext};
use sim::{World, angle};

/// The blurred reflection in the polished floor of a light that is `width` metres wide.
pub fn floor_highlight(context: &mut RenderContext, source: Vec3, width: f32, color: Vec3) {
    let eye = context.camera_position;
    if context.options.glows && !context.is_low_quality() && context.world.sees(eye, source) {
        let share = eye.y / (eye.y + source.y);
        let (center, offset) = (eye.lerp(source, share).with_y(0.0), (source - eye).with_y(0.0));
        let size = Vec2::new(2.4 * width * share, 0.6 + 0.3 * offset.length());
        let flat =
            Decal::flat(SpriteId::Glow, center, angle::yaw_of(offset), size, color.extend(1.0));
        context.decal(&Decal { additive: true, ..flat });
    }
}

/// It is faint, since light indoors comes from many sides. `width` is in metres.
pub fn shadow(context: &mut RenderContext, position: Vec3, width: f32) {
    context.shadow(position, 0.0, Vec2::splat(width), 0.6);
}

/// A beam's light in dusty air. `size` is its width and length, in metres.
pub fn light_shaft(context: &mut RenderContext, source: Vec3, axis: Vec3, size: Vec2, color: Vec3) {
    if context.options.glows && !context.is_low_quality() {
        context.streak(SpriteId::Glow, source + axis * (0.38 * size.y), axis, size, color);
    }
}
