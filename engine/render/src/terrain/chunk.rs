//! The triangles of one square of ground, at one level of detail. What is under water is cut away.

use super::colors::{GroundColors, MAP_GAIN};
use crate::mesh::shaded;
use anyhow::Result;
use content::Bounds;
use glam::{Vec2, Vec3};
use level::terrain::{CELLS, WATER_LEVEL};
use raster::{Mesh, Vertex};

/// Cells after which each soil's pattern repeats.
const SOIL_SPANS: [f32; 4] = [5.3, 9.0, 3.1, 6.0];

/// A node of the quadtree: a square, in grid cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    pub x: usize,
    pub z: usize,
    pub side: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaterialId {
    Soil(u8),
    Map,
}

pub struct Chunk {
    pub bounds: Bounds,
    /// Round the water in it, if there is any.
    pub water: Option<Bounds>,
    pub surfaces: Vec<(MaterialId, Mesh)>,
    /// For the two edges that it shares with its parent: the one across X, and the one across Z.
    /// A seam fills the slivers between that edge and the straighter one of a coarser neighbour.
    pub seams: [Mesh; 2],
}

impl Node {
    pub const WHOLE: Self = Self { x: 0, z: 0, side: CELLS };

    pub fn children(self) -> [Self; 4] {
        let side = self.side / 2;
        [0, 1, 2, 3].map(|it| Self { x: self.x + it % 2 * side, z: self.z + it / 2 * side, side })
    }

    /// Whether it is the farther half of its parent, along X and along Z.
    fn halves(self) -> [bool; 2] {
        [self.x, self.z].map(|at| at & self.side != 0)
    }

    /// The nodes of its parent's size that lie beyond its two seams.
    pub fn parent_neighbours(self) -> [Option<Self>; 2] {
        let side = 2 * self.side;
        let [x, z] = [self.x, self.z].map(|at| at & !(side - 1));
        let step = |at: usize, onward| {
            if onward { Some(at + side).filter(|&it| it < CELLS) } else { at.checked_sub(side) }
        };
        let [east, south] = self.halves();
        [step(x, east).map(|x| Self { x, z, side }), step(z, south).map(|z| Self { x, z, side })]
    }
}

impl Chunk {
    /// With `quads` along each side. A detailed one has each soil's texture, and the rest the base
    /// map.
    pub fn new(colors: &GroundColors, node: Node, quads: usize, is_detailed: bool) -> Result<Self> {
        let (step, row) = (node.side / quads, quads + 1);
        let grid = |index: usize| (node.x + index % row * step, node.z + index / row * step);
        let vertices =
            |material| (0..row * row).map(|it| vertex(colors, grid(it), material)).collect();
        let mut builders: Vec<(MaterialId, Builder)> = Vec::new();
        for first in (0..quads * row).filter(|first| first % row < quads) {
            for corners in
                [[first, first + row, first + row + 1], [first, first + row + 1, first + 1]]
            {
                let (x, z) = grid(corners[1]);
                let material = if is_detailed {
                    MaterialId::Soil(colors.sample(x, z).soil)
                } else {
                    MaterialId::Map
                };
                let index =
                    builders.iter().position(|(used, _)| *used == material).unwrap_or_else(|| {
                        builders.push((material, Builder::new(vertices(material))));
                        builders.len() - 1
                    });
                builders[index].1.add(corners);
            }
        }
        let seam = |first: usize, stride: usize| {
            let edge =
                (0..row).map(|it| vertex(colors, grid(first + it * stride), MaterialId::Map));
            let mut builder = Builder::new(edge.collect());
            (0..quads).step_by(2).for_each(|it| builder.add([it, it + 1, it + 2]));
            builder.finish()
        };
        let [east, south] = node.halves().map(usize::from);
        let seams = [seam(east * quads, row)?, seam(south * quads * row, 1)?];

        // Round every grid point, so that it also bounds the finer chunks within it.
        let span = |first: usize| first..=first + node.side;
        let points =
            span(node.z).flat_map(|z| span(node.x).map(move |x| colors.terrain.point(x, z)));
        let Bounds { min, max } = Bounds::around(points.clone());
        let above_water = |point: Vec3| point.with_y(point.y.max(WATER_LEVEL));
        builders.retain(|(_, builder)| !builder.indices.is_empty());
        let surfaces =
            builders.iter().map(|(material, builder)| Ok((*material, builder.finish()?)));
        Ok(Self {
            bounds: Bounds { min: above_water(min), max: above_water(max) },
            water: (min.y < WATER_LEVEL).then(|| {
                let wet = Bounds::around(points.filter(|it| it.y < WATER_LEVEL).map(above_water));
                let shore = Vec3::new(1.0, 0.0, 1.0) * (step as f32 * colors.terrain.spacing());
                Bounds { min: wet.min - shore, max: wet.max + shore }
            }),
            surfaces: surfaces.collect::<Result<_>>()?,
            seams,
        })
    }
}

fn vertex(colors: &GroundColors, (x, z): (usize, usize), material: MaterialId) -> Vertex {
    let (point, place) = (colors.terrain.point(x, z), Vec2::new(x as f32, z as f32));
    match material {
        MaterialId::Soil(soil) => Vertex::new(point, place / SOIL_SPANS[usize::from(soil)])
            .with_normal(colors.sample(x, z).normal)
            .with_color(colors.vertex_color(x, z).extend(1.0)),
        MaterialId::Map => shaded(point, place / CELLS as f32, MAP_GAIN),
    }
}

struct Builder {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Builder {
    fn new(vertices: Vec<Vertex>) -> Self {
        Self { vertices, indices: Vec::new() }
    }

    /// Adds the dry part of a triangle.
    fn add(&mut self, corners: [usize; 3]) {
        let dry = corners.map(|corner| self.vertices[corner].position.y > WATER_LEVEL);
        let (mut outline, mut count) = ([0; 4], 0);
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let shore = match (dry[from], dry[to]) {
                (true, false) => Some(self.shore(corners[from], corners[to])),
                (false, true) => Some(self.shore(corners[to], corners[from])),
                _ => None,
            };
            for index in dry[from].then_some(corners[from]).into_iter().chain(shore) {
                outline[count] = index as u32;
                count += 1;
            }
        }
        for last in 2..count {
            self.indices.extend([outline[0], outline[last - 1], outline[last]]);
        }
    }

    /// Adds the vertex where an edge meets the water. Both of the edge's triangles get the same one.
    fn shore(&mut self, dry: usize, wet: usize) -> usize {
        let (dry, wet) = (self.vertices[dry], self.vertices[wet]);
        let share = (dry.position.y - WATER_LEVEL) / (dry.position.y - wet.position.y);
        let position = dry.position.lerp(wet.position, share).with_y(WATER_LEVEL);
        let vertex = Vertex::new(position, dry.uv.lerp(wet.uv, share)).with_normal(dry.normal);
        self.vertices.push(vertex.with_color(dry.color.lerp(wet.color, share)));
        self.vertices.len() - 1
    }

    fn finish(&self) -> Result<Mesh> {
        Ok(Mesh::new(&self.vertices, &self.indices)?)
    }
}
