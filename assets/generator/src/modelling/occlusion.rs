//! Ambient occlusion, from depth maps rendered all round a model.

use crate::math::bounds;
use glam::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

const VIEWS: usize = 48;
const SIDE: usize = 320;
const GOLDEN_ANGLE: f32 = 2.399_963;

pub struct Occlusion {
    views: Vec<DepthMap>,
    /// Metres to a cell of a depth map.
    cell: f32,
}

struct DepthMap {
    toward_sky: Vec3,
    projection: Affine3A,
    highest: Vec<f32>,
}

impl Occlusion {
    pub fn new(triangles: &[[Vec3; 3]]) -> Self {
        let (min, max) = bounds(triangles.as_flattened().iter().copied());
        let cell = min.distance(max) / (SIDE - 8) as f32;
        let view = |n: usize| {
            let y = 1.0 - 1.45 * (n as f32 + 0.5) / VIEWS as f32;
            let around = Vec2::from_angle(GOLDEN_ANGLE * n as f32) * (1.0 - y * y).sqrt();
            let toward_sky = vec3(around.x, y, around.y);
            let (right, up) = toward_sky.any_orthonormal_pair();
            let projection = Affine3A::from_translation(Vec3::splat(SIDE as f32 / 2.0))
                * Affine3A::from_mat3(Mat3::from_cols(right, up, toward_sky).transpose() / cell)
                * Affine3A::from_translation(-min.midpoint(max));
            let mut highest = vec![f32::MIN; SIDE * SIDE];
            for triangle in triangles {
                draw(&mut highest, triangle.map(|point| projection.transform_point3(point)));
            }
            DepthMap { toward_sky, projection, highest }
        };
        Self { views: (0..VIEWS).map(view).collect(), cell }
    }

    /// From 0 in a closed hollow to 1 in the open.
    pub fn visibility(&self, position: Vec3, normal: Vec3) -> f32 {
        let (mut seen, mut total) = (0.1, 0.2);
        for view in &self.views {
            let weight = view.toward_sky.dot(normal);
            if weight > 0.0 {
                let p = view.projection.transform_point3(position + normal * self.cell);
                let highest = view.highest.get(p.y as usize * SIDE + p.x as usize);
                seen += if highest.is_some_and(|&z| z > p.z + 0.5) { 0.0 } else { weight };
                total += weight;
            }
        }
        seen / total
    }
}

/// One coordinate is negative outside the triangle.
pub fn barycentric([a, b, c]: [Vec2; 3], p: Vec2) -> Vec3 {
    let weights = vec3((b - p).perp_dot(c - p), (c - p).perp_dot(a - p), (a - p).perp_dot(b - p));
    weights / weights.element_sum()
}

fn draw(highest: &mut [f32], [a, b, c]: [Vec3; 3]) {
    let (min, max) = (a.min(b).min(c).as_usizevec3(), a.max(b).max(c).as_usizevec3());
    for y in min.y..=max.y {
        for x in min.x..=max.x {
            let weights = barycentric([a.xy(), b.xy(), c.xy()], vec2(x as f32, y as f32) + 0.5);
            if weights.cmpge(Vec3::ZERO).all() {
                let cell = &mut highest[y * SIDE + x];
                *cell = cell.max(weights.dot(vec3(a.z, b.z, c.z)));
            }
        }
    }
}
