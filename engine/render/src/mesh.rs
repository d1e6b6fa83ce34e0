//! Builds meshes in code.

use crate::chunk::{Chunk, lightmap};
use content::{Bounds, LevelArt};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use level::light::{Baker, Chart};
use raster::{Mesh, Vertex};

const BUCKETS: usize = 31;

/// Gathers polygons into one indexed mesh for each material. `S` identifies a material.
pub struct MeshBuilder<S> {
    groups: Vec<(S, Group)>,
}

#[derive(Default)]
struct Group {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    /// Hash chains by position: the last vertex in each bucket, and each vertex's predecessor.
    latest: [Option<u32>; BUCKETS],
    previous: Vec<Option<u32>>,
}

impl Group {
    /// Adds the vertex, unless it is there already.
    fn index_of(&mut self, vertex: Vertex) -> u32 {
        let hash = vertex.position.dot(Vec3::new(13.0, 37.0, 101.0)) as i32;
        let latest = &mut self.latest[hash.unsigned_abs() as usize % BUCKETS];
        let mut chain = std::iter::successors(*latest, |&index| self.previous[index as usize]);
        chain.find(|&index| self.vertices[index as usize] == vertex).unwrap_or_else(|| {
            let index = self.vertices.len() as u32;
            self.previous.push(latest.replace(index));
            self.vertices.push(vertex);
            index
        })
    }
}

impl<S> Default for MeshBuilder<S> {
    fn default() -> Self {
        Self { groups: Vec::new() }
    }
}

impl<S: Copy + PartialEq> MeshBuilder<S> {
    /// Adds a flat polygon, counter-clockwise, as a fan from its first corner.
    pub fn polygon<const N: usize>(&mut self, material: S, corners: [Vertex; N]) {
        let group = self.groups.iter().position(|group| group.0 == material).unwrap_or_else(|| {
            self.groups.push((material, Group::default()));
            self.groups.len() - 1
        });
        let (_, group) = &mut self.groups[group];
        let normal = normal_of(corners.map(|corner| corner.position));
        let corners = corners.map(|corner| group.index_of(corner.with_normal(normal)));
        for edge in corners[1..].windows(2) {
            if corners[0] != edge[0] && edge[0] != edge[1] && edge[1] != corners[0] {
                group.indices.extend([corners[0], edge[0], edge[1]]);
            }
        }
    }

    /// Adds a polygon of a tiling texture, projected along the axis that it most nearly faces.
    pub fn projected<const N: usize>(&mut self, material: S, corners: [Vec3; N], shade: f32) {
        let axis = normal_of(corners).abs().max_position();
        self.polygon(
            material,
            corners.map(|at| {
                let metres = [at.zy(), at.xz(), at.xy()][axis];
                shaded(at, metres / LevelArt::TRIM_SPAN, shade)
            }),
        );
    }

    /// Adds a floor of `size` by `size` quads. `vertex` takes a column and a row.
    pub fn floor(&mut self, material: S, size: usize, vertex: impl Fn(usize, usize) -> Vertex) {
        for (x, z) in (0..size).flat_map(|z| (0..size).map(move |x| (x, z))) {
            let corners = [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)];
            let mut corners = corners.map(|(x, z)| vertex(x, z));
            // Diagonals point at the middle of a 3 by 3 floor, so its dark edges meet in a mitre.
            corners.rotate_left(usize::from(x + z == 2));
            self.polygon(material, corners);
        }
    }

    /// Bakes a lightmap with a chart for each plane, whose texels are `spacing` metres apart. No
    /// wall may stand between two polygons in one plane.
    pub fn bake(mut self, bounds: Bounds, baker: &Baker, spacing: f32) -> Chunk<S> {
        let mut planes: Vec<(Vec3, Vec<Vec3>)> = Vec::new();
        let mut plane_of = |&Vertex { position, normal, .. }: &Vertex| {
            let is_its = |(other, points): &(Vec3, Vec<Vec3>)| {
                other.dot(normal) > 0.9999 && (position - points[0]).dot(normal).abs() < 1e-3
            };
            let index = planes.iter().rposition(is_its).unwrap_or(planes.len());
            planes.extend((index == planes.len()).then(|| (normal, Vec::new())));
            planes[index].1.push(position);
            index
        };
        let indices =
            Vec::from_iter(self.groups.iter().flat_map(|it| &it.1.vertices).map(&mut plane_of));
        let charts = planes.iter().map(|(normal, points)| Chart::around(points, *normal, spacing));
        let atlas = baker.bake_atlas(&Vec::from_iter(charts));
        for (vertex, chart) in self.groups.iter_mut().flat_map(|it| &mut it.1.vertices).zip(indices)
        {
            vertex.lightmap_uv = atlas.uv(chart, vertex.position);
        }
        Chunk { bounds, meshes: self.finish(), lightmap: Some(lightmap(&atlas)) }
    }

    pub fn finish(self) -> Vec<(S, Mesh)> {
        let mesh = |(material, Group { vertices, indices, .. })| {
            (material, Mesh::new(&vertices, &indices).expect("indices name vertices, in threes"))
        };
        self.groups.into_iter().map(mesh).collect()
    }
}

/// As [`tinted`], in grey.
pub fn shaded(position: Vec3, uv: Vec2, shade: f32) -> Vertex {
    tinted(position, uv, Vec3::splat(shade))
}

fn normal_of<const N: usize>(corners: [Vec3; N]) -> Vec3 {
    (corners[2] - corners[0]).cross(corners[N - 1] - corners[1]).normalize_or(Vec3::Y)
}

/// An opaque vertex whose texture is multiplied by `tint`.
pub fn tinted(position: Vec3, uv: Vec2, tint: Vec3) -> Vertex {
    Vertex::new(position, uv).with_color(tint.extend(1.0))
}

/// A vertex of an untextured surface.
pub fn colored(position: Vec3, color: Vec4) -> Vertex {
    Vertex::new(position, Vec2::ZERO).with_color(color)
}

/// A mesh with a triangle for every three corners.
pub fn triangles(corners: &[Vertex]) -> Mesh {
    let indices: Vec<u32> = (0..corners.len() as u32).collect();
    Mesh::new(corners, &indices).expect("corners come in threes")
}

/// A mesh with a quad for every four corners.
pub fn quads(corners: &[Vertex]) -> Mesh {
    let firsts = (0..corners.len() as u32).step_by(4);
    let indices: Vec<u32> =
        firsts.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|n| first + n)).collect();
    Mesh::new(corners, &indices).expect("corners come in fours")
}
