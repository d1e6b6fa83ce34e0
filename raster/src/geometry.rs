//! Vertices and triangles, stored the way that vector code reads them.
//!
//! Geometry is cut into patches that each stand alone and fit in the first-level cache. A patch is
//! the unit of work for the front end, so that even one huge mesh spreads over all threads.

use crate::simd::{Floats, Ints, Lanes, WIDEST};
use crate::{Vertex, color};
use glam::Vec3;
use std::ops::Range;

/// The most vertices, and the most triangles, in one patch.
pub const PATCH_SIZE: usize = 512;

/// Where a group of vertices is, one array per axis.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Shape {
    pub position: [[f32; WIDEST]; 3],
    pub normal: [[f32; WIDEST]; 3],
}

/// What a group of vertices looks like. Colours are in the form of [`color::pack`].
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Paint {
    pub uv: [[f32; WIDEST]; 2],
    pub color: [[u32; WIDEST]; 2],
}

impl Paint {
    #[inline(always)]
    pub fn colors<L: Lanes>(&self, part: usize) -> [Ints<L>; 2] {
        [Ints::load(&self.color[0], part), Ints::load(&self.color[1], part)]
    }

    /// The four words of a [`Coat`](crate::triangle::Coat).
    #[inline(always)]
    pub fn coats<L: Lanes>(&self, part: usize, [first, second]: [Ints<L>; 2]) -> [Ints<L>; 4] {
        let (u, v) = (Floats::load(&self.uv[0], part), Floats::load(&self.uv[1], part));
        [u.bits(), v.bits(), first, second]
    }
}

/// What holds for all of a patch's vertices.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub middle: Vec3,
    pub radius: f32,
    pub has_unit_normals: bool,
    /// If they have only one.
    pub color: Option<[u32; 2]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Patch {
    first_vertex_group: usize,
    first_triangle_group: usize,
    pub vertices: usize,
    pub triangles: usize,
    /// Only a mesh's patches have one.
    pub outline: Option<Outline>,
}

impl Patch {
    pub fn vertex_groups(&self) -> Range<usize> {
        self.first_vertex_group..self.first_vertex_group + self.vertices.div_ceil(WIDEST)
    }

    pub fn triangle_groups(&self) -> Range<usize> {
        self.first_triangle_group..self.first_triangle_group + self.triangles.div_ceil(WIDEST)
    }

    fn has_room(&self, vertices: usize, triangles: usize) -> bool {
        self.vertices + vertices <= PATCH_SIZE && self.triangles + triangles <= PATCH_SIZE
    }
}

#[derive(Debug, Default)]
pub struct Geometry {
    pub shapes: Vec<Shape>,
    pub paints: Vec<Paint>,
    /// Indices count from their patch's first vertex. Unused places hold an empty triangle.
    pub triangles: Vec<[[u16; 3]; WIDEST]>,
    pub patches: Vec<Patch>,
}

impl Geometry {
    /// Every index must name a vertex.
    pub fn indexed(vertices: &[Vertex], triangles: &[[u32; 3]]) -> Self {
        let mut geometry = Self::default();
        // For each vertex, the latest patch that has a copy of it, and the copy's index there.
        let mut copies = vec![(usize::MAX, 0); vertices.len()];
        for triangle in triangles {
            geometry.make_room(3, 1);
            let patch = geometry.patches.len();
            let corners = triangle.map(|index| {
                let copy = &mut copies[index as usize];
                if copy.0 != patch {
                    *copy = (patch, geometry.push_vertex(&vertices[index as usize]));
                }
                copy.1
            });
            geometry.push_triangle(corners);
        }
        for index in 0..geometry.patches.len() {
            geometry.patches[index].outline = Some(geometry.outline(&geometry.patches[index]));
        }
        // A maze has thousands of small meshes, whose spare room would be most of their memory.
        geometry.shapes.shrink_to_fit();
        geometry.paints.shrink_to_fit();
        geometry.triangles.shrink_to_fit();
        geometry.patches.shrink_to_fit();
        geometry
    }

    fn outline(&self, patch: &Patch) -> Outline {
        let (shapes, paints) =
            (&self.shapes[patch.vertex_groups()], &self.paints[patch.vertex_groups()]);
        let first = paints[0].color.map(|words| words[0]);
        let (mut least, mut most) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        let (mut has_unit_normals, mut has_one_color) = (true, true);
        for (group, lane) in (0..patch.vertices).map(|vertex| (vertex / WIDEST, vertex % WIDEST)) {
            let point = |[x, y, z]: &[[f32; WIDEST]; 3]| Vec3::new(x[lane], y[lane], z[lane]);
            let (position, color) = (point(&shapes[group].position), &paints[group].color);
            (least, most) = (least.min(position), most.max(position));
            has_unit_normals &= (0.9..1.1).contains(&point(&shapes[group].normal).length_squared());
            has_one_color &= [color[0][lane], color[1][lane]] == first;
        }
        let (middle, radius) = (least.midpoint(most), least.distance(most) / 2.0);
        Outline { middle, radius, has_unit_normals, color: has_one_color.then_some(first) }
    }

    pub fn clear(&mut self) {
        self.shapes.clear();
        self.paints.clear();
        self.triangles.clear();
        self.patches.clear();
    }

    /// Adds a convex polygon to the last patch, or to a new one if that is full.
    pub fn push_fan<const N: usize>(&mut self, corners: &[Vertex; N]) {
        self.make_room(N, N - 2);
        let indices = corners.each_ref().map(|corner| self.push_vertex(corner));
        for edge in indices[1..].windows(2) {
            self.push_triangle([indices[0], edge[0], edge[1]]);
        }
    }

    pub fn begin_patch(&mut self) {
        self.patches.push(Patch {
            first_vertex_group: self.shapes.len(),
            first_triangle_group: self.triangles.len(),
            vertices: 0,
            triangles: 0,
            outline: None,
        });
    }

    fn make_room(&mut self, vertices: usize, triangles: usize) {
        if !self.patches.last().is_some_and(|patch| patch.has_room(vertices, triangles)) {
            self.begin_patch();
        }
    }

    fn push_vertex(&mut self, vertex: &Vertex) -> u16 {
        let patch = self.patches.last_mut().expect("room was made");
        let index = patch.vertices;
        patch.vertices += 1;
        let (group, lane) = (patch.first_vertex_group + index / WIDEST, index % WIDEST);
        if lane == 0 {
            self.shapes.push(Shape::default());
            self.paints.push(Paint::default());
        }
        let (shape, paint) = (&mut self.shapes[group], &mut self.paints[group]);
        for axis in 0..3 {
            shape.position[axis][lane] = vertex.position[axis];
            shape.normal[axis][lane] = vertex.normal[axis];
        }
        for (half, word) in color::pack(vertex.color).into_iter().enumerate() {
            paint.uv[half][lane] = vertex.uv[half];
            paint.color[half][lane] = word;
        }
        index as u16
    }

    fn push_triangle(&mut self, corners: [u16; 3]) {
        let patch = self.patches.last_mut().expect("room was made");
        let index = patch.triangles;
        patch.triangles += 1;
        if index.is_multiple_of(WIDEST) {
            self.triangles.push(Default::default());
        }
        self.triangles[patch.first_triangle_group + index / WIDEST][index % WIDEST] = corners;
    }
}
