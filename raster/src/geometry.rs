//! Vertices and triangles as structures of arrays, for SIMD code.
//!
//! Geometry is split into meshlets, each with its own vertices. A meshlet is the unit of culling
//! and of the front end's work, so even one huge mesh spreads over all threads.

use crate::clustering;
use crate::color;
use crate::lightmap::LightmapMapping;
use crate::pairing::{self, Face};
use crate::simd::{Floats, Ints, Lanes, MAX_LANES, prefetch_all};
use crate::vertex::Vertex;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use std::ops::Range;

/// The most triangles in one meshlet.
pub const MESHLET_TRIANGLES: usize = 64;
/// A byte can index them, and triangles that share none still fill a meshlet.
pub const MESHLET_VERTICES: usize = 256;

/// The positions or the normals of a group of vertices, one array per axis.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct VectorGroup(pub [[f32; MAX_LANES]; 3]);

static NO_NORMALS: [VectorGroup; MESHLET_VERTICES / MAX_LANES] = [VectorGroup([[0.0; _]; 3]); _];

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

/// Four indices of vertices, in one word.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Corners(pub [u8; 4]);

/// A group of triangles. Unused slots hold an empty one.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct TriangleGroup {
    /// They count from the meshlet's first vertex. The first half of a quad has a fourth.
    pub corners: [Corners; MAX_LANES],
    /// Each one's place in the order given, which clustering changes.
    pub ranks: [u32; MAX_LANES],
    /// For the first half of a quad, its [`quad_error`](pairing::quad_error). Infinite for others.
    pub quad_errors: [f32; MAX_LANES],
}

/// A meshlet's vertices.
#[derive(Clone, Copy)]
pub struct VertexGroups<'a> {
    pub positions: &'a [VectorGroup],
    pub normals: &'a [VectorGroup],
    pub attrs: &'a [AttributeGroup],
}

/// One group of those.
#[derive(Clone, Copy)]
pub struct VertexGroup<'a> {
    pub positions: &'a VectorGroup,
    pub normals: &'a VectorGroup,
    pub attrs: &'a AttributeGroup,
}

impl<'a> VertexGroups<'a> {
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = VertexGroup<'a>> {
        let groups = self.positions.iter().zip(self.normals).zip(self.attrs);
        groups.map(|((positions, normals), attrs)| VertexGroup { positions, normals, attrs })
    }
}

/// A meshlet's bounding box, and what its vertices have in common.
#[derive(Clone, Copy, Debug)]
pub struct MeshletSummary {
    pub center: Vec3,
    pub half_size: Vec3,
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
    fn vertex_groups(&self) -> Range<usize> {
        self.first_vertex_group..self.first_vertex_group + self.vertices.div_ceil(MAX_LANES)
    }

    fn triangle_groups(&self) -> Range<usize> {
        self.first_triangle_group..self.first_triangle_group + self.triangles.div_ceil(MAX_LANES)
    }
}

#[derive(Debug, Default)]
pub struct Geometry {
    positions: Vec<VectorGroup>,
    /// Empty for a mesh whose normals are all zero.
    normals: Vec<VectorGroup>,
    attrs: Vec<AttributeGroup>,
    triangles: Vec<TriangleGroup>,
    /// By rank, up to the last triangle that has lightmap coordinates.
    pub lightmap_mappings: Vec<LightmapMapping>,
    /// How many triangles it has.
    pub count: usize,
    /// That of a mesh's most transparent vertex. It stays zero for other geometry.
    pub min_alpha: f32,
    pub meshlets: Vec<Meshlet>,
}

impl Geometry {
    /// Every index must name a vertex. `clustered_like` must have as many triangles.
    pub fn indexed(
        vertices: &[Vertex],
        triangles: &[[u32; 3]],
        clustered_like: Option<&Self>,
    ) -> Self {
        let alpha = |vertex: &Vertex| if vertex.color.w >= 0.0 { vertex.color.w } else { 0.0 };
        let min_alpha = vertices.iter().map(alpha).fold(1.0, f32::min);
        let mut geometry = Self { min_alpha, ..Self::default() };
        // For each vertex, the latest meshlet that has a copy of it, and the copy's index there.
        let mut copies = vec![(usize::MAX, 0); vertices.len()];
        let mut add_meshlet = |faces: &mut dyn Iterator<Item = Face>| {
            geometry.begin_meshlet();
            let meshlet = geometry.meshlets.len();
            for face in faces {
                let corners = face.corners.map(|index| {
                    let copy = &mut copies[index as usize];
                    if copy.0 != meshlet {
                        *copy = (meshlet, geometry.push_vertex(&vertices[index as usize]));
                    }
                    copy.1
                });
                geometry.map_lightmap(face.corners.map(|it| &vertices[it as usize]), face);
                geometry.push_face(corners, face.error, face.first);
            }
        };
        if let Some(old) = clustered_like {
            for meshlet in &old.meshlets {
                let ranks = old.triangles(meshlet).iter().flat_map(|group| group.ranks);
                add_meshlet(&mut pairing::faces(
                    vertices,
                    triangles,
                    ranks.take(meshlet.triangles),
                ));
            }
        } else {
            let faces = pairing::faces(vertices, triangles, 0..triangles.len() as u32).collect();
            clustering::for_each(vertices, faces, MESHLET_TRIANGLES, add_meshlet);
        }
        for index in 0..geometry.meshlets.len() {
            geometry.meshlets[index].summary = Some(geometry.summary(&geometry.meshlets[index]));
        }
        if vertices.iter().all(|vertex| vertex.normal == Vec3::ZERO) {
            geometry.normals.clear();
        }
        // A maze has thousands of small meshes, whose spare room would be most of their memory.
        geometry.positions.shrink_to_fit();
        geometry.normals.shrink_to_fit();
        geometry.attrs.shrink_to_fit();
        geometry.triangles.shrink_to_fit();
        geometry.meshlets.shrink_to_fit();
        geometry.lightmap_mappings.shrink_to_fit();
        geometry
    }

    fn summary(&self, meshlet: &Meshlet) -> MeshletSummary {
        let VertexGroups { positions, normals, attrs } = self.vertices(meshlet);
        let first = attrs[0].color.map(|words| words[0]);
        let (mut min, mut max) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        let (mut has_unit_normals, mut has_one_color) = (true, true);
        for (group, lane) in
            (0..meshlet.vertices).map(|vertex| (vertex / MAX_LANES, vertex % MAX_LANES))
        {
            let point = |[x, y, z]: &[[f32; MAX_LANES]; 3]| Vec3::new(x[lane], y[lane], z[lane]);
            let (position, color) = (point(&positions[group].0), &attrs[group].color);
            (min, max) = (min.min(position), max.max(position));
            has_unit_normals &= (0.9..1.1).contains(&point(&normals[group].0).length_squared());
            has_one_color &= [color[0][lane], color[1][lane]] == first;
        }
        let (center, half_size) = (min.midpoint(max), (max - min) / 2.0);
        let color = has_one_color.then_some(first);
        MeshletSummary { center, half_size, has_unit_normals, color }
    }

    #[inline(always)]
    pub fn vertices(&self, meshlet: &Meshlet) -> VertexGroups<'_> {
        let groups = || meshlet.vertex_groups();
        VertexGroups {
            positions: &self.positions[groups()],
            normals: self.normals.get(groups()).unwrap_or(&NO_NORMALS),
            attrs: &self.attrs[groups()],
        }
    }

    /// Asks for what transforming a meshlet will read.
    pub fn prefetch(&self, meshlet: &Meshlet) {
        prefetch_all(&self.positions[meshlet.vertex_groups()]);
        prefetch_all(&self.triangles[meshlet.triangle_groups()]);
    }

    #[inline(always)]
    pub fn triangles(&self, meshlet: &Meshlet) -> &[TriangleGroup] {
        &self.triangles[meshlet.triangle_groups()]
    }

    /// Vertex groups are kept to be overwritten, since filling them anew would touch twice the memory.
    pub fn clear(&mut self) {
        self.triangles.clear();
        self.meshlets.clear();
        self.lightmap_mappings.clear();
        self.count = 0;
    }

    /// Adds a triangle to the last meshlet, or to a new one if that is full. With a
    /// [`quad_error`](pairing::quad_error), it adds a quad. Normals are left out unless it `is_lit`.
    pub fn push(&mut self, corners: &[Vertex], error: Option<f32>, is_lit: bool) {
        let triangles = corners.len() - 2;
        if self.meshlets.last().is_none_or(|it| it.triangles + triangles > MESHLET_TRIANGLES) {
            self.begin_meshlet();
        }
        let four @ [a, b, c, d] = [0, 1, 2, corners.len() - 1].map(|corner| &corners[corner]);
        let (index, group) = self.add_vertices(4, a.position);
        let (part, attrs) = (usize::from(index) % MAX_LANES / 4, &mut self.attrs[group]);
        let store = |to: &mut VectorGroup, of: fn(&Vertex) -> Vec3| {
            for (axis, to) in to.0.iter_mut().enumerate() {
                to.as_chunks_mut().0[part] = [of(a)[axis], of(b)[axis], of(c)[axis], of(d)[axis]];
            }
        };
        store(&mut self.positions[group], |vertex| vertex.position);
        if is_lit {
            store(&mut self.normals[group], |vertex| vertex.normal);
        }
        let colors = match [b, c, d].iter().all(|corner| corner.color == a.color) {
            true => [color::pack(a.color); 4],
            false => four.map(|corner| color::pack(corner.color)),
        };
        for half in 0..2 {
            attrs.uv[half].as_chunks_mut().0[part] = four.map(|corner| corner.uv[half]);
            attrs.color[half].as_chunks_mut().0[part] = colors.map(|words| words[half]);
        }
        let indices =
            [index, index + 1, index + 2, if error.is_some() { index + 3 } else { index }];
        let first = self.count as u32;
        let face = Face { first, corners: [0, 1, 2, corners.len() as u32 - 1], error };
        self.map_lightmap(four, face);
        self.push_face(indices, error, first);
    }

    fn map_lightmap(&mut self, corners @ [a, b, c, d]: [&Vertex; 4], face: Face) {
        let uvs = corners.map(|corner| corner.lightmap_uv);
        if uvs == [Vec2::ZERO; 4] {
            return;
        }
        let bounds = [Vec2::min, Vec2::max].map(|pick| uvs.into_iter().fold(uvs[0], pick));
        let (mappings, first) = (&mut self.lightmap_mappings, face.first as usize);
        mappings.resize(mappings.len().max(first + face.triangles()), Default::default());
        for (to, half) in
            mappings[first..][..face.triangles()].iter_mut().zip([[a, b, c], [a, c, d]])
        {
            *to = LightmapMapping::new(half, bounds);
        }
    }

    pub fn begin_meshlet(&mut self) {
        self.meshlets.push(Meshlet {
            first_vertex_group: self.meshlets.last().map_or(0, |it| it.vertex_groups().end),
            first_triangle_group: self.triangles.len(),
            vertices: 0,
            triangles: 0,
            summary: None,
        });
    }

    /// Returns the index of the first in the last meshlet, and its group. They must fit in that.
    #[inline(always)]
    fn add_vertices(&mut self, count: usize, position: Vec3) -> (u8, usize) {
        let meshlet = self.meshlets.last_mut().expect("room was made");
        let index = meshlet.vertices;
        meshlet.vertices += count;
        let group = meshlet.first_vertex_group + index / MAX_LANES;
        if group == self.positions.len() {
            std::hint::cold_path();
            // Spare lanes repeat a vertex, which leaves a meshlet's bounds as they are.
            self.positions.push(VectorGroup(position.to_array().map(|at| [at; _])));
            self.normals.push(VectorGroup::default());
            self.attrs.push(AttributeGroup::default());
        }
        (index as u8, group)
    }

    fn push_vertex(&mut self, vertex: &Vertex) -> u8 {
        let (index, group) = self.add_vertices(1, vertex.position);
        let lane = usize::from(index) % MAX_LANES;
        let (positions, normals) = (&mut self.positions[group], &mut self.normals[group]);
        let attrs = &mut self.attrs[group];
        for axis in 0..3 {
            positions.0[axis][lane] = vertex.position[axis];
            normals.0[axis][lane] = vertex.normal[axis];
        }
        for (half, word) in color::pack(vertex.color).into_iter().enumerate() {
            attrs.uv[half][lane] = vertex.uv[half];
            attrs.color[half][lane] = word;
        }
        index
    }

    fn push_face(&mut self, [a, b, c, d]: [u8; 4], error: Option<f32>, rank: u32) {
        self.push_triangle([a, b, c, d], rank, error.unwrap_or(f32::INFINITY));
        if error.is_some() {
            self.push_triangle([a, c, d, a], rank + 1, f32::INFINITY);
        }
    }

    fn push_triangle(&mut self, corners: [u8; 4], rank: u32, quad_error: f32) {
        let meshlet = self.meshlets.last_mut().expect("room was made");
        let index = meshlet.triangles;
        meshlet.triangles += 1;
        if index.is_multiple_of(MAX_LANES) {
            self.triangles.push(Default::default());
        }
        let (group, lane) = (meshlet.first_triangle_group + index / MAX_LANES, index % MAX_LANES);
        let group = &mut self.triangles[group];
        (group.corners[lane], group.ranks[lane], group.quad_errors[lane]) =
            (Corners(corners), rank, quad_error);
        self.count += 1;
    }
}
