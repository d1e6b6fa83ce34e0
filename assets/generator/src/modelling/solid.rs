//! Solids, made of charts: groups of triangles that each unfold flat into the texture.

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

/// The cosine of the sharpest bend that a lathe smooths over.
const SMOOTH_BEND: f32 = 0.78;

#[derive(Clone, Copy)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// In metres on the unfolded chart; after baking, a texture coordinate.
    pub uv: Vec2,
}

#[derive(Clone)]
pub struct Chart {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[usize; 3]>,
    /// Its sharp edges, in the units of `uv`.
    pub edges: Vec<[Vec2; 2]>,
}

impl Chart {
    pub fn faces(&self) -> impl Iterator<Item = [Vertex; 3]> + Clone {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.vertices[index]))
    }

    /// Reflected from right to left.
    pub fn mirrored(&self) -> Self {
        let mut mirrored = self.clone();
        for vertex in &mut mirrored.vertices {
            vertex.position.x *= -1.0;
            vertex.normal.x *= -1.0;
        }
        mirrored.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        mirrored
    }
}

#[derive(Clone)]
pub struct Solid(pub Vec<Chart>);

impl Solid {
    pub fn at(self, x: f32, y: f32, z: f32) -> Self {
        self.moved(Affine3A::from_translation(vec3(x, y, z)))
    }

    /// About X: a positive angle lifts the front.
    pub fn pitched(self, angle: f32) -> Self {
        self.moved(Affine3A::from_rotation_x(angle))
    }

    pub fn yawed(self, angle: f32) -> Self {
        self.moved(Affine3A::from_rotation_y(angle))
    }

    pub fn rolled(self, angle: f32) -> Self {
        self.moved(Affine3A::from_rotation_z(angle))
    }

    /// Lays an upright shape down with its top to the front.
    pub fn forward(self) -> Self {
        self.pitched(-FRAC_PI_2)
    }

    /// Lays an upright shape down with its top to the right.
    pub fn sideways(self) -> Self {
        self.rolled(-FRAC_PI_2)
    }

    /// Whether all of `points` are behind every face. It errs toward "no" for a concave shape.
    pub fn encloses(&self, points: impl Iterator<Item = Vec3> + Clone) -> bool {
        self.0.iter().flat_map(Chart::faces).all(|face| {
            let [a, b, c] = face.map(|vertex| vertex.position);
            let normal = (b - a).cross(c - a).normalize_or_zero();
            points.clone().all(|point| normal.dot(point - a) < 1e-4)
        })
    }

    fn moved(mut self, motion: Affine3A) -> Self {
        for vertex in self.0.iter_mut().flat_map(|chart| &mut chart.vertices) {
            vertex.position = motion.transform_point3(vertex.position);
            vertex.normal = motion.transform_vector3(vertex.normal);
        }
        self
    }
}

/// A convex polygon that faces away from `behind`.
fn polygon(mut points: Vec<Vec3>, behind: Vec3) -> Chart {
    let fan = points.windows(2).map(|pair| (pair[0] - points[0]).cross(pair[1] - points[0]));
    let mut normal = fan.sum::<Vec3>().normalize();
    if normal.dot(points[0] - behind) < 0.0 {
        normal = -normal;
        points.reverse();
    }
    let right =
        Vec3::Y.cross(normal).try_normalize().filter(|_| normal.y.abs() < 0.999).unwrap_or(Vec3::X);
    let uv = |point: Vec3| vec2(point.dot(right), point.dot(right.cross(normal)));
    let count = points.len();
    Chart {
        vertices: points
            .iter()
            .map(|&position| Vertex { position, normal, uv: uv(position) })
            .collect(),
        triangles: (2..count).map(|n| [0, n - 1, n]).collect(),
        edges: (0..count).map(|n| [uv(points[n]), uv(points[(n + 1) % count])]).collect(),
    }
}

/// Flat faces from each convex ring to the next, closed at both ends.
fn loft(rings: &[Vec<Vec3>]) -> Solid {
    let middle = |ring: &Vec<Vec3>| ring.iter().sum::<Vec3>() / ring.len() as f32;
    let mut charts = Vec::new();
    for [low, high] in rings.array_windows() {
        let behind = middle(low).midpoint(middle(high));
        let next = |n: usize| (n + 1) % low.len();
        charts.extend(
            (0..low.len())
                .map(|n| polygon(vec![low[n], low[next(n)], high[next(n)], high[n]], behind)),
        );
    }
    let (first, last) = (&rings[0], &rings[rings.len() - 1]);
    charts.extend([polygon(first.clone(), middle(last)), polygon(last.clone(), middle(first))]);
    Solid(charts)
}

/// About the origin.
pub fn cuboid(width: f32, height: f32, length: f32) -> Solid {
    let (x, z) = (width / 2.0, length / 2.0);
    stack(&[(x, -z), (x, z)], &[(-height / 2.0, 1.0), (height / 2.0, 1.0)])
}

/// A convex side view of `(z, y)` points, whose width changes from its bottom to its top.
pub fn prism(profile: &[(f32, f32)], bottom_width: f32, top_width: f32) -> Solid {
    let heights = profile.iter().map(|point| point.1);
    let (low, high) = (heights.clone().fold(f32::MAX, f32::min), heights.fold(f32::MIN, f32::max));
    let width = |y: f32| bottom_width + (top_width - bottom_width) * (y - low) / (high - low);
    loft(
        &[-0.5, 0.5]
            .map(|side| profile.iter().map(|&(z, y)| vec3(side * width(y), y, z)).collect()),
    )
}

/// The right half of a convex plan, as `(x, z)` from front to back, repeated at each `(y, scale)`.
pub fn stack(half_plan: &[(f32, f32)], levels: &[(f32, f32)]) -> Solid {
    let left = half_plan.iter().rev().filter(|point| point.0 > 0.0).map(|&(x, z)| (-x, z));
    let plan: Vec<_> = half_plan.iter().copied().chain(left).collect();
    let ring = |&(y, scale): &(f32, f32)| {
        plan.iter().map(|&(x, z)| vec3(x * scale, y, z * scale)).collect()
    };
    loft(&levels.iter().map(ring).collect::<Vec<_>>())
}

/// Spins `(radius, y)` points, from bottom to top, about Y, and closes both ends.
pub fn lathe(profile: &[(f32, f32)], sides: usize) -> Solid {
    let points: Vec<Vec2> = profile.iter().map(|&point| point.into()).collect();
    let outward = |n: usize| -(points[n + 1] - points[n]).normalize().perp();
    let mut charts = Vec::new();
    let mut start = 0;
    for end in 1..points.len() {
        if end + 1 == points.len() || outward(end - 1).dot(outward(end)) < SMOOTH_BEND {
            let normal = |n: usize| outward(n.max(start + 1) - 1) + outward(n.min(end - 1));
            let run: Vec<_> = (start..=end).map(|n| (points[n], normal(n).normalize())).collect();
            charts.push(revolve(&run, sides));
            start = end;
        }
    }
    for (end, inward) in [(points[0], 1.0), (points[points.len() - 1], -1.0)] {
        if end.x > 0.0 {
            let rim = (0..sides).map(|side| ring_point(end, side, sides)).collect();
            charts.push(polygon(rim, Vec3::Y * (end.y + inward)));
        }
    }
    Solid(charts)
}

fn ring_point(point: Vec2, side: usize, sides: usize) -> Vec3 {
    let around = Vec2::from_angle(TAU * ((side % sides) as f32 + 0.5) / sides as f32);
    vec3(around.y * point.x, point.y, around.x * point.x)
}

/// A smooth run of a lathe's points, each with its normal.
fn revolve(run: &[(Vec2, Vec2)], sides: usize) -> Chart {
    let circumference = TAU * run.iter().map(|(point, _)| point.x).fold(0.0, f32::max);
    let (mut vertices, mut triangles, mut along) = (Vec::new(), Vec::new(), 0.0);
    for (ring, &(point, normal)) in run.iter().enumerate() {
        let below = run[ring.saturating_sub(1)].0;
        along -= point.distance(below);
        for side in 0..=sides {
            let here = vertices.len();
            vertices.push(Vertex {
                position: ring_point(point, side, sides),
                normal: ring_point(normal, side, sides),
                uv: vec2(circumference * side as f32 / sides as f32, along),
            });
            if ring > 0 && side > 0 {
                let under = here - sides - 1;
                triangles.extend((below.x > 0.0).then_some([under - 1, under, here]));
                triangles.extend((point.x > 0.0).then_some([under - 1, here, here - 1]));
            }
        }
    }
    let rims = [(run[0].0.x, 0.0), (run[run.len() - 1].0.x, along)];
    let edges =
        rims.iter().filter(|rim| rim.0 > 0.0).map(|&(_, y)| [vec2(0.0, y), vec2(circumference, y)]);
    Chart { vertices, triangles, edges: edges.collect() }
}

/// Upright, from `bottom` to `top`.
pub fn cylinder(radius: f32, bottom: f32, top: f32, sides: usize) -> Solid {
    lathe(&[(radius, bottom), (radius, top)], sides)
}

pub fn rod(from: [f32; 3], to: [f32; 3], radius: f32, sides: usize) -> Solid {
    let (from, along) = (Vec3::from(from), Vec3::from(to) - Vec3::from(from));
    let aim = Quat::from_rotation_arc(Vec3::Y, along.normalize());
    cylinder(radius, 0.0, along.length(), sides)
        .moved(Affine3A::from_rotation_translation(aim, from))
}

pub fn sphere(radius: f32, sides: usize) -> Solid {
    let rings = (sides / 2).max(3);
    let point = |ring: usize| {
        let up = Vec2::from_angle(PI * ring as f32 / rings as f32 - FRAC_PI_2);
        (vec2(if ring.is_multiple_of(rings) { 0.0 } else { up.x }, up.y) * radius, up)
    };
    Solid(vec![revolve(&(0..=rings).map(point).collect::<Vec<_>>(), sides)])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Positive only if the faces close round it and wind outward.
    fn volume(solid: Solid) -> f32 {
        let solid = solid.at(3.0, -2.0, 1.0);
        let faces = solid.0.iter().flat_map(Chart::faces);
        faces.map(|[a, b, c]| a.position.dot(b.position.cross(c.position)) / 6.0).sum()
    }

    #[test]
    fn solids_are_closed_and_face_outward() {
        for (solid, expected) in [
            (cuboid(1.0, 2.0, 3.0), 6.0),
            (prism(&[(0.0, 0.0), (2.0, 0.0), (0.0, 1.0)], 3.0, 3.0), 3.0),
            (rod([0.0; 3], [0.0, 0.6, 0.8], 1.0, 64), PI),
            (lathe(&[(1.0, 0.0), (0.0, 3.0)], 64), PI),
            (sphere(1.0, 64), PI * 4.0 / 3.0),
        ] {
            let found = volume(solid);
            assert!((found / expected - 1.0).abs() < 0.01, "{found} is not {expected}");
        }
    }
}
