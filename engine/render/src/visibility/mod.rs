//! Frustum and portal culling for one view.

mod frustum;
mod portals;

pub use frustum::Frustum;

use crate::mesh::colored;
use crate::options::Culling;
use content::Bounds;
use glam::{Vec2, Vec3, Vec4};
use level::Level;
use portals::Portals;
use raster::{Billboard, Blend, Camera, Material, View};

/// For the outlines of portals, by their depth.
const PORTAL_COLORS: [Vec3; 4] = [
    Vec3::new(0.1, 1.0, 0.3),
    Vec3::new(0.1, 0.7, 1.0),
    Vec3::new(1.0, 0.3, 1.0),
    Vec3::new(1.0, 0.9, 0.1),
];
/// In radians.
const OUTLINE_WIDTH: f32 = 0.005;

/// A view's camera and, if it is a reflection in the floor, the camera that is mirrored.
pub type Cameras<'a> = (&'a Camera, Option<&'a Camera>);

#[derive(Debug, Default)]
pub struct Visibility {
    pub frustum: Frustum,
    portals: Portals,
    culling: Culling,
}

impl Visibility {
    pub fn update(&mut self, (camera, unmirrored): Cameras, level: &Level, culling: Culling) {
        self.frustum = Frustum::new(camera);
        self.portals.update(unmirrored.unwrap_or(camera), level);
        if unmirrored.is_some() {
            self.portals.reflect(camera, level);
        }
        self.culling = culling;
    }

    /// For a world in which nothing occludes.
    pub fn frustum_only(camera: &Camera, culling: Culling) -> Self {
        Self { frustum: Frustum::new(camera), portals: Portals::default(), culling }
    }

    /// False only if nothing in the box can show. It ignores the culling option, so it is safe to
    /// use for decisions that change pixels.
    pub fn may_see(&self, bounds: Bounds) -> bool {
        self.frustum.intersects(bounds) && self.portals.may_see(bounds)
    }

    /// Whether the chosen culling sends what is in the box to the rasterizer.
    pub fn should_draw(&self, bounds: Bounds) -> bool {
        match self.culling {
            Culling::Off => true,
            Culling::Frustum => self.frustum.intersects(bounds),
            Culling::Portals => self.may_see(bounds),
        }
    }

    /// Draws each portal in use as a tinted pane in a bright frame.
    pub fn show_portals(&self, view: &mut View) {
        let mut glass = Material::default().with_blend(Blend::Add);
        (glass.two_sided, glass.fog, glass.decal) = (true, false, true);
        // Those overhead would only hide the rest.
        let shown =
            self.portals.used().filter(|(portal, _)| portal.bounds.min.y < self.frustum.eye.y);
        for (portal, depth) in shown.filter(|_| self.culling == Culling::Portals) {
            let (color, corners) = (PORTAL_COLORS[depth % PORTAL_COLORS.len()], &portal.corners);
            for &[second, third] in corners[1..].array_windows() {
                view.triangle(
                    &glass,
                    [corners[0], second, third].map(|at| colored(at, color.extend(0.08))),
                );
            }
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let middle = from.midpoint(to);
                let (axis, length) = (to - from).normalize_and_length();
                let width = OUTLINE_WIDTH * middle.distance(self.frustum.eye);
                let mut bar = Billboard::new(middle, Vec2::new(width, length));
                (bar.axis, bar.color) = (Some(axis), Vec4::from((color, 1.0)));
                view.billboard(&glass, bar);
            }
        }
    }
}

/// The box round a sphere.
pub fn sphere_bounds(center: Vec3, radius: f32) -> Bounds {
    Bounds { min: center - radius, max: center + radius }
}
