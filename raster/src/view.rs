//! One view's lights and draws.

use crate::camera::{Camera, Viewport};
use crate::geometry::Geometry;
use crate::light::{Fog, Illumination, Light, LightSet};
use crate::material::{Blend, Material};
use crate::mesh::Mesh;
use crate::pairing::quad_error;
use crate::vertex::Vertex;
use glam::{Mat4, Vec2, Vec3, Vec4};
use std::ops::Range;

/// The colour channels that a view writes. An anaglyph gives each eye its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Channels {
    /// Red, green and blue.
    #[default]
    All,
    /// Red alone, set to the brightness of the whole colour, so that nothing is lost to one eye.
    Red,
    /// Green and blue.
    Cyan,
    /// Red and green.
    Yellow,
    /// Blue alone, set to the brightness of the whole colour.
    Blue,
}

impl Channels {
    /// The bits of a pixel that the view leaves as they were.
    pub(crate) fn kept_bits(self) -> u32 {
        match self {
            Self::All => 0,
            Self::Red => !0xff_0000,
            Self::Cyan => 0xff_0000,
            Self::Yellow => 0xff,
            Self::Blue => !0xff,
        }
    }

    /// Whether it is one channel, which carries brightness.
    pub(crate) fn is_grey(self) -> bool {
        matches!(self, Self::Red | Self::Blue)
    }
}

/// A rectangle that turns to face the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Billboard {
    /// Its middle.
    pub center: Vec3,
    /// Its width and height.
    pub size: Vec2,
    /// How far it is turned counter-clockwise, in radians.
    pub angle: f32,
    /// If set, its height lies along this unit vector and it turns only round it: a tree, a streak.
    pub axis: Option<Vec3>,
    /// The texture coordinates of its top left and bottom right corners.
    pub uv: [Vec2; 2],
    /// The colour of its vertices.
    pub color: Vec4,
}

impl Billboard {
    /// A white, level billboard that shows the whole texture.
    pub const fn new(center: Vec3, size: Vec2) -> Self {
        Self { center, size, angle: 0.0, axis: None, uv: [Vec2::ZERO, Vec2::ONE], color: Vec4::ONE }
    }
}

/// A mesh that has been added to a view.
#[derive(Debug)]
pub struct Draw {
    /// Without one, `meshlets` are in the view's own geometry.
    pub(crate) mesh: Option<Mesh>,
    pub(crate) meshlets: Range<usize>,
    pub(crate) triangles: usize,
    pub(crate) material: Material,
    pub(crate) transform: Mat4,
    pub(crate) tint: Vec4,
    pub(crate) lights: LightSet,
}

impl Draw {
    /// Multiplies the colour of its vertices.
    pub fn tint(&mut self, tint: Vec4) -> &mut Self {
        self.tint = tint;
        self
    }

    /// Lets only these point lights and spotlights reach it.
    pub fn lights(&mut self, lights: LightSet) -> &mut Self {
        self.lights = lights;
        self
    }

    /// That of its material, unless that is an alpha test that no pixel can fail. Exporters leave
    /// many such, and an opaque surface is quicker to draw.
    pub(crate) fn blend(&self) -> Blend {
        /// Far more than filtering and interpolation lose.
        const ROUNDING: f32 = 0.02;
        let (Blend::Mask(cutoff), Some(Mesh(mesh))) = (self.material.blend, &self.mesh) else {
            return self.material.blend;
        };
        let texture = self.material.texture.as_ref().map_or(1.0, |texture| texture.0.min_alpha);
        let always_passes = self.tint.w > 0.0
            && texture * mesh.min_alpha * self.tint.w.min(1.0) > cutoff + ROUNDING;
        if always_passes { Blend::Opaque } else { self.material.blend }
    }

    /// Whether they have the same [`ShadingState`](crate::shading_state::ShadingState).
    pub(crate) fn is_shaded_like(&self, other: &Self) -> bool {
        self.material == other.material && self.blend() == other.blend()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Projection {
    Perspective(Camera),
    Overlay(Vec2),
}

/// What one camera sees, or one layer of 2D drawing. A [`Frame`](crate::Frame) makes them.
///
/// It starts with no light and no fog. Positions and directions are in world space.
#[derive(Debug)]
pub struct View {
    pub(crate) viewport: Viewport,
    pub(crate) projection: Projection,
    pub(crate) channels: Channels,
    pub(crate) is_sharp: bool,
    pub(crate) illumination: Illumination,
    pub(crate) fog: Option<Fog>,
    pub(crate) draws: Vec<Draw>,
    /// The triangles, quads and billboards that were added one by one.
    loose: Geometry,
}

impl View {
    /// Sets the light that reaches every lit surface alike.
    pub fn ambient(&mut self, color: Vec3) -> &mut Self {
        self.illumination.ambient = color;
        self
    }

    /// Sets the directional light, which lies infinitely far away in the direction `toward`.
    pub fn sun(&mut self, toward: Vec3, color: Vec3) -> &mut Self {
        let toward = self.world_to_view().transform_vector3(toward);
        self.illumination.toward_sun = toward.normalize_or_zero();
        self.illumination.sun_color = color;
        self
    }

    /// Adds a light, and returns the set that holds just it. Past [`LightSet::CAPACITY`], or if it
    /// is not finite, the light is left out and the set is empty.
    pub fn light(&mut self, light: Light) -> LightSet {
        let to_view = self.world_to_view();
        let lights = &mut self.illumination.lights;
        let position = to_view.transform_point3(light.position);
        let finite = position.is_finite() && light.color.element_sum().is_finite();
        if lights.len() == LightSet::CAPACITY || !finite {
            return LightSet::NONE;
        }
        lights.push(Light { position, cone: to_view.transform_vector3(light.cone), ..light });
        LightSet(1 << (lights.len() - 1))
    }

    /// Sets the fog.
    pub fn fog(&mut self, fog: Fog) -> &mut Self {
        self.fog = Some(fog);
        self
    }

    /// Sets the colour channels that it writes.
    pub fn channels(&mut self, channels: Channels) -> &mut Self {
        self.channels = channels;
        self
    }

    /// Makes [`render_reduced`](crate::Renderer::render_reduced) treat this 3D view as an overlay.
    pub fn keep_sharp(&mut self) -> &mut Self {
        self.is_sharp = true;
        self
    }

    /// Adds a mesh, placed in the world by an affine `transform`.
    pub fn mesh(&mut self, mesh: &Mesh, material: &Material, transform: Mat4) -> &mut Draw {
        self.push(Some(mesh.clone()), 0..mesh.0.meshlets.len(), material, transform)
    }

    /// Adds one triangle. Runs of triangles, quads and billboards of one material are batched.
    pub fn triangle(&mut self, material: &Material, corners: [Vertex; 3]) {
        self.polygon(material, &corners, None);
    }

    /// Adds one convex quadrilateral.
    pub fn quad(&mut self, material: &Material, corners: [Vertex; 4]) {
        self.polygon(material, &corners, Some(quad_error(corners.each_ref())));
    }

    /// Adds an upright rectangle to an overlay. `corners` and `uv` are top left, then bottom right.
    pub fn rectangle(
        &mut self,
        material: &Material,
        corners: [Vec2; 2],
        uv: [Vec2; 2],
        color: Vec4,
    ) {
        self.polygon(
            material,
            &RECTANGLE.map(|(x, y)| {
                let position = Vec3::new(corners[x].x, corners[y].y, 0.0);
                Vertex::new(position, Vec2::new(uv[x].x, uv[y].y)).with_color(color)
            }),
            Some(0.0),
        );
    }

    /// Adds a billboard.
    pub fn billboard(&mut self, material: &Material, billboard: Billboard) {
        let Billboard { center, size, angle, axis, uv, color } = billboard;
        let to_view = self.world_to_view();
        let [mut right, mut up, normal] = [0, 1, 2].map(|row| to_view.row(row).truncate());
        if right.cross(up).dot(normal) < 0.0 {
            // A mirrored camera would see its back.
            right = -right;
        }
        if let Some(axis) = axis {
            let seen_at = to_view.transform_point3(center);
            let toward_eye = -(right * seen_at.x + up * seen_at.y + normal * seen_at.z);
            (right, up) = (axis.cross(toward_eye).normalize_or(right), axis);
        }
        let (sin, cos) = libm::sincosf(angle);
        let across = (right * cos + up * sin) * size.x;
        let down = (right * sin - up * cos) * size.y;
        self.polygon(
            material,
            &RECTANGLE.map(|(x, y)| Vertex {
                position: center + across * (x as f32 - 0.5) + down * (y as f32 - 0.5),
                normal,
                uv: Vec2::new(uv[x].x, uv[y].y),
                color,
            }),
            Some(0.0),
        );
    }

    pub(crate) fn empty() -> Self {
        Self {
            viewport: Viewport::default(),
            projection: Projection::Overlay(Vec2::ONE),
            channels: Channels::All,
            is_sharp: false,
            illumination: Illumination::default(),
            fog: None,
            draws: Vec::new(),
            loose: Geometry::default(),
        }
    }

    pub(crate) fn clear(&mut self) {
        self.channels = Channels::All;
        self.is_sharp = false;
        self.fog = None;
        self.ambient(Vec3::ZERO).sun(Vec3::ZERO, Vec3::ZERO);
        self.illumination.lights.clear();
        self.draws.clear();
        self.loose.clear();
    }

    pub(crate) fn geometry<'a>(&'a self, draw: &'a Draw) -> &'a Geometry {
        draw.mesh.as_ref().map_or(&self.loose, |mesh| &mesh.0)
    }

    pub(crate) fn is_overlay(&self) -> bool {
        matches!(self.projection, Projection::Overlay(_))
    }

    pub(crate) fn world_to_view(&self) -> Mat4 {
        match self.projection {
            Projection::Perspective(camera) => camera.world_to_view,
            Projection::Overlay(_) => Mat4::IDENTITY,
        }
    }

    /// Four corners come with their [`quad_error`].
    fn polygon(&mut self, material: &Material, corners: &[Vertex], error: Option<f32>) {
        if !self.draws.last().is_some_and(|last| last.mesh.is_none() && last.material == *material)
        {
            let first = self.loose.meshlets.len();
            self.loose.begin_meshlet();
            self.push(None, first..first, material, Mat4::IDENTITY);
        }
        self.loose.push(corners, error);
        let draw = self.draws.last_mut().expect("one was pushed");
        draw.meshlets.end = self.loose.meshlets.len();
        draw.triangles += corners.len() - 2;
    }

    fn push(
        &mut self,
        mesh: Option<Mesh>,
        meshlets: Range<usize>,
        material: &Material,
        transform: Mat4,
    ) -> &mut Draw {
        let (material, tint, lights) = (material.clone(), Vec4::ONE, LightSet::ALL);
        let triangles = mesh.as_ref().map_or(0, Mesh::triangles);
        self.draws.push_mut(Draw { mesh, meshlets, triangles, material, transform, tint, lights })
    }
}

/// Column and row of each corner of a rectangle, counter-clockwise from the top left.
const RECTANGLE: [(usize, usize); 4] = [(0, 0), (0, 1), (1, 1), (1, 0)];
