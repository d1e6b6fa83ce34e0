//! Lights a model and puts it in a frame.

use super::toggles::Toggles;
use content::{Model, ModelCamera};
use glam::{UVec2, Vec2, Vec3};
use raster::{Camera, DebugView, Frame, Light, LightSet, Material, Vertex};
use render::{Eye, draw_surfaces};

const AMBIENT: Vec3 = Vec3::new(0.4, 0.42, 0.47);
const SUN: Vec3 = Vec3::new(0.74, 0.7, 0.62);
/// In the camera's space: over the viewer's left shoulder.
const TOWARD_SUN: Vec3 = Vec3::new(-0.4, 0.6, 0.7);
/// From the other side. It shapes the shadows, and lights the backs of two-sided faces.
const FILL: Vec3 = Vec3::new(0.34, 0.38, 0.46);
const TOWARD_FILL: Vec3 = Vec3::new(0.75, -0.15, -0.65);
/// In radii of the model.
const FILL_DISTANCE: f32 = 8.0;
/// At the top and at the bottom.
const BACKDROP: [Vec3; 2] = [Vec3::new(0.25, 0.28, 0.33), Vec3::new(0.47, 0.49, 0.52)];
const CHOSEN_TINT: Vec3 = Vec3::new(1.7, 1.35, 0.6);
const OTHERS_TINT: Vec3 = Vec3::splat(0.5);

pub struct Scene<'a> {
    pub model: &'a Model,
    pub camera: ModelCamera,
    pub toggles: &'a Toggles,
    pub size: UVec2,
    pub unlit: bool,
}

impl Scene<'_> {
    pub fn compose(&self, frame: &mut Frame) {
        let Self { model, toggles, size, .. } = *self;
        let ModelCamera { world_to_view, fov_y, near, far } = self.camera;
        let center =
            Camera::perspective(world_to_view, fov_y, size.x as f32 / size.y as f32, near, far);
        let distance = world_to_view.transform_point3(model.bounds.center()).length();
        let [toward_sun, toward_fill] =
            [TOWARD_SUN, TOWARD_FILL].map(|it| world_to_view.inverse().transform_vector3(it));
        let reach = FILL_DISTANCE * model.bounds.radius();
        let fill = Light::point(model.bounds.center() + toward_fill * reach, FILL, 10.0 * reach);
        frame.clear();
        frame.debug = if toggles.wireframe { DebugView::Wireframe } else { DebugView::Off };
        for eye in toggles.stereo.eyes(size) {
            if !self.unlit {
                backdrop(frame, &eye);
            }
            let eye = eye.converging_at(distance.max(near));
            let (view, _) = eye.view(frame, &center, 0);
            if !self.unlit {
                view.ambient(AMBIENT).sun(toward_sun, SUN).light(fill);
            }
            for (index, part) in model.parts.iter().enumerate() {
                let tint = self.tint(index);
                draw_surfaces(view, &part.surfaces, part.rest, tint, LightSet::ALL, toggles.bump);
            }
        }
    }

    /// The chosen part is highlighted, and those that move with it keep their colour.
    fn tint(&self, part: usize) -> Vec3 {
        match self.toggles.part {
            Some(chosen) if chosen == part => CHOSEN_TINT,
            Some(chosen) if self.model.ancestors(part).all(|it| it != chosen) => OTHERS_TINT,
            _ => Vec3::ONE,
        }
    }
}

fn backdrop(frame: &mut Frame, eye: &Eye) {
    let corners = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|corner| {
        let colour = BACKDROP[0].lerp(BACKDROP[1], corner.y).extend(1.0);
        Vertex::new((corner * eye.logical_size).extend(0.0), Vec2::ZERO).with_color(colour)
    });
    eye.overlay(frame).quad(&Material::default(), corners);
}
