//! The shortcuts that the floor's reflection takes. Its sky is one colour.

use glam::Vec3;
use raster::{Billboard, Frame, Material};
use render::{Options, Pass, RenderContext};

/// In metres, at low quality and otherwise. What stands farther away has no reflection.
const RANGES: [f32; 2] = [13.0, 36.0];
const SKY_DISTANCE: f32 = 500.0;

/// Whether this pass leaves out something at `position`.
pub fn skips(context: &RenderContext, position: Vec3) -> bool {
    context.pass == Pass::Reflection
        && context.distance_to(position) >= RANGES[usize::from(!context.is_low_quality())]
}

/// The sky costs nothing as the frame's background, but stereo's blank band must stay black.
pub fn set_background(frame: &mut Frame, options: &Options, sky: Vec3) {
    if options.stereo.blank_band == 0 {
        let [red, green, blue] = sky.to_array().map(|it| (it * 255.0) as u8);
        frame.background = u32::from_be_bytes([0, red, green, blue]);
    }
}

/// Fills the view with the sky, if the background could not be used for it.
pub fn draw_sky(context: &mut RenderContext, sky: Vec3) {
    if context.options.stereo.blank_band > 0 {
        let camera = context.camera;
        let middle = camera.min.midpoint(camera.max).extend(-1.0) * SKY_DISTANCE;
        let size = (camera.max - camera.min) * SKY_DISTANCE * 1.1;
        let mut quad =
            Billboard::new(camera.world_to_view.inverse().transform_point3(middle), size);
        let mut material = Material::default();
        (quad.color, material.fog) = (sky.extend(1.0), false);
        context.view.billboard(&material, quad);
    }
}
