//! Vertices and triangles as structures of arrays, for SIMD code.
//!
//! Geometry is split into meshlets, each with its own vertices and small enough for the first-level
//! cache. A meshlet is the front end's unit of work, so even one huge mesh spreads over all
//! threads.

use crate::color;
use crate::simd::{Floats, Ints, Lanes, MAX_LANES};
use crate::vertex::Vertex;
use glam::Vec3;
use std::ops::Range;

/// The most vertices, and the most triangles, in one meshlet.
pub const MESHLET_SIZE: usize = 512;

/// The positions and normals of a group of vertices, one array per axis.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct PositionGroup {
    pub position: [[f32; MAX_LANES]; 3],
    pub normal: [[f32; MAX_LANES]; 3],
}

/// The texture coordinates and colours of a group. Colours are in the form of [`color::pack`].
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct AttributeGroup {
    pub uv: [[f32; MAX_LANES]; 2],
    pub color: [[u32; MAX_LANES]; 2],
}

impl AttributeGroup {
    #[inline(always)]
    pub fn colors<L: Lanes>(&self, part: usize) -> [Ints<L>; 2] {
        [Ints::load(&self.color[0], part), Ints::load(&self.color[1], part)]
    }

    /// The four words of a [`VertexAttributes`](crate::triangle::VertexAttributes).
    #[inline(always)]
    pub fn words<L: Lanes>(&self, part: usize, [first, second]: [Ints<L>; 2]) -> [Ints<L>; 4] {
        let (u, v) = (Floats::load(&self.uv[0], part), Floats::load(&self.uv[1], part));
        [u.bits(), v.bits(), first, second]
    }
}

/// A meshlet's bounding sphere, and what its vertices have in common.
#[derive(Clone, Copy, Debug)]
pub struct MeshletSummary {
    pub center: Vec3,
    pub radius: f32,
    pub has_unit_normals: bool,
    /// Set if they all have the same.
    pub color: Option<[u32; 2]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Meshlet {
    first_vertex_group: usize,
    first_triangle_group: usize,
    pub vertices: usize,
    pub triangles: usize,
    /// Only a mesh's meshlets have one.
    pub summary: Option<MeshletSummary>,
}

impl Meshlet {
    pub fn vertex_groups(&self) -> Range<usize> {
        self.first_vertex_group..self.first_vertex_group + self.vertices.div_ceil(MAX_LANES)
    }

    pub fn triangle_groups(&self) -> Range<usize> {
        self.first_triangle_group..self.first_triangle_group + self.triangles.div_ceil(MAX_LANES)
    }

    fn has_room(&self, vertices: usize, triangles: usize) -> bool {
        self.vertices + vertices <= MESHLET_SIZE && self.triangles + triangles <= MESHLET_SIZE
    }
}

#[derive(Debug, Default)]
pub struct Geometry {
    pub positions: Vec<PositionGroup>,
    pub attrs: Vec<AttributeGroup>,
    /// Indices count from their meshlet's first vertex. Unused slots hold an empty triangle.
    pub triangles: Vec<[[u16; 3]; MAX_LANES]>,
    pub meshlets: Vec<Meshlet>,
}

impl Geometry {
    /// Every index must name a vertex.
    pub fn indexed(vertices: &[Vertex], triangles: &[[u32; 3]]) -> Self {
        let mut geometry = Self::default();
        // For each vertex, the latest meshlet that has a copy of it, and the copy's index there.
        let mut copies = vec![(usize::MAX, 0); vertices.len()];
        for triangle in triangles {
            geometry.make_room(3, 1);
            let meshlet = geometry.meshlets.len();
            let corners = triangle.map(|index| {
                let copy = &mut copies[index as usize];
                if copy.0 != meshlet {
                    *copy = (meshlet, geometry.push_vertex(&vertices[index as usize]));
                }
                copy.1
            });
            geometry.push_triangle(corners);
        }
        for index in 0..geometry.meshlets.len() {
            geometry.meshlets[index].summary = Some(geometry.summary(&geometry.meshlets[index]));
        }
        // A maze has thousands of small meshes, whose spare room would be most of their memory.
        geometry.positions.shrink_to_fit();
        geometry.attrs.shrink_to_fit();
        geometry.triangles.shrink_to_fit();
        geometry.meshlets.shrink_to_fit();
        geometry
    }

    fn summary(&self, meshlet: &Meshlet) -> MeshletSummary {
        let (positions, attrs) = self.vertices(meshlet);
        let first = attrs[0].color.map(|words| words[0]);
        let (mut min, mut max) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        let (mut has_unit_normals, mut has_one_color) = (true, true);
        for (group, lane) in
            (0..meshlet.vertices).map(|vertex| (vertex / MAX_LANES, vertex % MAX_LANES))
        {
            let point = |[x, y, z]: &[[f32; MAX_LANES]; 3]| Vec3::new(x[lane], y[lane], z[lane]);
            let (position, color) = (point(&positions[group].position), &attrs[group].color);
            (min, max) = (min.min(position), max.max(position));
            has_unit_normals &=
                (0.9..1.1).contains(&point(&positions[group].normal).length_squared());
            has_one_color &= [color[0][lane], color[1][lane]] == first;
        }
        let (center, radius) = (min.midpoint(max), min.distance(max) / 2.0);
        MeshletSummary { center, radius, has_unit_normals, color: has_one_color.then_some(first) }
    }

    #[inline(always)]
    pub fn vertices(&self, meshlet: &Meshlet) -> (&[PositionGroup], &[AttributeGroup]) {
        (&self.positions[meshlet.vertex_groups()], &self.attrs[meshlet.vertex_groups()])
    }

    pub fn clear(&mut self) {
        self.positions.clear();
        self.attrs.clear();
        self.triangles.clear();
        self.meshlets.clear();
    }

    /// Adds a convex polygon to the last meshlet, or to a new one if that is full.
    pub fn push_fan<const N: usize>(&mut self, corners: &[Vertex; N]) {
        self.make_room(N, N - 2);
        let indices = corners.each_ref().map(|corner| self.push_vertex(corner));
        for edge in indices[1..].windows(2) {
            self.push_triangle([indices[0], edge[0], edge[1]]);
        }
    }

    pub fn begin_meshlet(&mut self) {
        self.meshlets.push(Meshlet {
            first_vertex_group: self.positions.len(),
            first_triangle_group: self.triangles.len(),
            vertices: 0,
            triangles: 0,
            summary: None,
        });
    }

    fn make_room(&mut self, vertices: usize, triangles: usize) {
        if !self.meshlets.last().is_some_and(|meshlet| meshlet.has_room(vertices, triangles)) {
            self.begin_meshlet();
        }
    }

    fn push_vertex(&mut self, vertex: &Vertex) -> u16 {
        let meshlet = self.meshlets.last_mut().expect("room was made");
        let index = meshlet.vertices;
        meshlet.vertices += 1;
        let (group, lane) = (meshlet.first_vertex_group + index / MAX_LANES, index % MAX_LANES);
        if lane == 0 {
            self.positions.push(PositionGroup::default());
            self.attrs.push(AttributeGroup::default());
        }
        let (positions, attrs) = (&mut self.positions[group], &mut self.attrs[group]);
        for axis in 0..3 {
            positions.position[axis][lane] = vertex.position[axis];
            positions.normal[axis][lane] = vertex.normal[axis];
        }
        for (half, word) in color::pack(vertex.color).into_iter().enumerate() {
            attrs.uv[half][lane] = vertex.uv[half];
            attrs.color[half][lane] = word;
        }
        index as u16
    }

    fn push_triangle(&mut self, corners: [u16; 3]) {
        let meshlet = self.meshlets.last_mut().expect("room was made");
        let index = meshlet.triangles;
        meshlet.triangles += 1;
        if index.is_multiple_of(MAX_LANES) {
            self.triangles.push(Default::default());
        }
        self.triangles[meshlet.first_triangle_group + index / MAX_LANES][index % MAX_LANES] =
            corners;
    }
}
