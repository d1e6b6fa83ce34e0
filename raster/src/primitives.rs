//! Triangles, quads, billboards and lines that are added to a view one by one.

use crate::material::Material;
use crate::pairing::quad_error;
use crate::vertex::Vertex;
use crate::view::{Projection, View};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

/// Column and row of each corner of a rectangle, counter-clockwise from the top left.
const RECTANGLE: [(usize, usize); 4] = [(0, 0), (0, 1), (1, 1), (1, 0)];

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
    /// The share of each side that is cut off at each corner, up to a half. It spares the transparent
    /// corners of a large, round sprite.
    pub chamfer: f32,
}

impl Billboard {
    /// A white, level billboard that shows the whole texture.
    pub const fn new(center: Vec3, size: Vec2) -> Self {
        let (uv, color) = ([Vec2::ZERO, Vec2::ONE], Vec4::ONE);
        Self { center, size, angle: 0.0, axis: None, uv, color, chamfer: 0.0 }
    }
}

impl View {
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
        let Billboard { center, size, angle, axis, uv, color, chamfer } = billboard;
        let to_view = self.world_to_view();
        let [view_x, mut up, normal] = [0, 1, 2].map(|row| to_view.row(row).truncate());
        // A mirrored camera would see its back.
        let mut right = if view_x.cross(up).dot(normal) < 0.0 { -view_x } else { view_x };
        if let Some(axis) = axis {
            let seen_at = to_view.transform_point3(center);
            let toward_eye = match self.is_orthographic() {
                true => normal,
                false => -(view_x * seen_at.x + up * seen_at.y + normal * seen_at.z),
            };
            (right, up) = (axis.cross(toward_eye).normalize_or(right), axis);
        }
        let (sin, cos) = libm::sincosf(angle);
        let across = (right * cos + up * sin) * size.x;
        let down = (right * sin - up * cos) * size.y;
        let corner = |share: Vec2| Vertex {
            position: center + across * (share.x - 0.5) + down * (share.y - 0.5),
            normal,
            uv: uv[0] * (1.0 - share) + uv[1] * share,
            color,
            lightmap_uv: Vec2::ZERO,
        };
        let mut add = |shares: [[f32; 2]; 4]| {
            self.polygon(material, &shares.map(|it| corner(it.into())), Some(0.0));
        };
        if chamfer > 0.0 {
            let (near, far) = (chamfer.min(0.5), 1.0 - chamfer.min(0.5));
            add([[0.0, near], [1.0, near], [far, 0.0], [near, 0.0]]);
            add([[0.0, near], [0.0, far], [1.0, far], [1.0, near]]);
            add([[1.0, far], [0.0, far], [near, 1.0], [far, 1.0]]);
        } else {
            add(RECTANGLE.map(|(x, y)| [x as f32, y as f32]));
        }
    }

    /// Adds a line that is `width` pixels wide at any distance.
    pub fn line(&mut self, material: &Material, ends: [Vertex; 2], width: f32) {
        let pixels = Vec2::new(self.viewport.width as f32, self.viewport.height as f32);
        let (extent, near) = match self.projection {
            Projection::Camera(camera) if camera.is_orthographic => (camera.max - camera.min, None),
            Projection::Camera(camera) => (camera.max - camera.min, Some(camera.near)),
            Projection::Overlay(size) => (size, None),
        };
        let (to_view, pixel) = (self.world_to_view(), extent / pixels);
        let seen = |end: &Vertex| to_view.transform_point3(end.position);
        let ends = match near {
            Some(near) => cut_at_zero(ends, ends.map(|end| -seen(&end).z - near)),
            None => ends,
        };
        let ws = ends.map(|end| near.map_or(1.0, |_| -seen(&end).z));
        let along = (seen(&ends[1]).xy() / ws[1] - seen(&ends[0]).xy() / ws[0]) / pixel;
        let aside = along.normalize_or(Vec2::X).perp() * pixel * width / 2.0;
        let aside = to_view.transpose().transform_vector3(aside.extend(0.0));
        let aside = aside * to_view.determinant().signum();
        let corners = RECTANGLE.map(|(end, side)| Vertex {
            position: ends[end].position + aside * ws[end] * (1.0 - 2.0 * side as f32),
            ..ends[end]
        });
        self.quad(material, corners);
    }
}

/// The part of a line on which a function is not negative, given its values at the ends.
fn cut_at_zero([a, b]: [Vertex; 2], values: [f32; 2]) -> [Vertex; 2] {
    let share = (values[0] / (values[0] - values[1])).clamp(0.0, 1.0);
    let crossing = Vertex {
        position: a.position.lerp(b.position, share),
        uv: a.uv.lerp(b.uv, share),
        color: a.color.lerp(b.color, share),
        ..a
    };
    [(a, values[0]), (b, values[1])].map(|(end, value)| if value < 0.0 { crossing } else { end })
}
