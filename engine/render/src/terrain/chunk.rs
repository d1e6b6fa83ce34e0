//! The triangles of one square of ground, at one level of detail. What is under water is cut away,
//! and a beach is cut from the soil beside it.

use super::colors::{GroundColors, MAP_GAIN, SAND};
use crate::mesh::shaded;
use anyhow::Result;
use arrayvec::ArrayVec;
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
        let builder = |material| {
            Builder::new((0..row * row).map(|it| Point::new(colors, grid(it), material)).collect())
        };
        let mut builders: Vec<(MaterialId, Builder)> = Vec::new();
        for first in (0..quads * row).filter(|first| first % row < quads) {
            for corners in
                [[first, first + row, first + row + 1], [first, first + row + 1, first + 1]]
            {
                let (x, z) = grid(corners[1]);
                let soil = (MaterialId::Soil(colors.sample(x, z).soil), Zone::Inland);
                let zones = [soil, (MaterialId::Soil(SAND as u8), Zone::Beach)];
                let has_beach =
                    corners.iter().any(|&it| colors.sample(grid(it).0, grid(it).1).inland < 0.0);
                let zones = match is_detailed {
                    true => &zones[..1 + usize::from(has_beach)],
                    false => &[(MaterialId::Map, Zone::All)],
                };
                for &(material, zone) in zones {
                    let index = builders
                        .iter()
                        .position(|(used, _)| *used == material)
                        .unwrap_or_else(|| {
                            builders.push((material, builder(material)));
                            builders.len() - 1
                        });
                    builders[index].1.add(corners, zone);
                }
            }
        }
        let seam = |first: usize, stride: usize| {
            let edge =
                (0..row).map(|it| Point::new(colors, grid(first + it * stride), MaterialId::Map));
            let mut builder = Builder::new(edge.collect());
            (0..quads).step_by(2).for_each(|it| builder.add([it, it + 1, it + 2], Zone::All));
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

#[derive(Clone, Copy)]
struct Point {
    vertex: Vertex,
    /// See [`Sample::inland`](super::colors::Sample::inland).
    inland: f32,
}

impl Point {
    fn new(colors: &GroundColors, (x, z): (usize, usize), material: MaterialId) -> Self {
        let (point, place) = (colors.terrain.point(x, z), Vec2::new(x as f32, z as f32));
        let vertex = match material {
            MaterialId::Soil(soil) => Vertex::new(point, place / SOIL_SPANS[usize::from(soil)])
                .with_normal(colors.sample(x, z).normal)
                .with_color(colors.vertex_color(x, z).extend(1.0)),
            MaterialId::Map => shaded(point, place / CELLS as f32, MAP_GAIN),
        };
        Self { vertex, inland: colors.sample(x, z).inland }
    }

    fn lerp(self, other: Self, share: f32) -> Self {
        let (a, b) = (self.vertex, other.vertex);
        let vertex = Vertex::new(a.position.lerp(b.position, share), a.uv.lerp(b.uv, share))
            .with_normal(a.normal.lerp(b.normal, share))
            .with_color(a.color.lerp(b.color, share));
        Self { vertex, inland: self.inland + (other.inland - self.inland) * share }
    }
}

/// Which part of the dry land.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Zone {
    All,
    Beach,
    Inland,
}

struct Builder {
    points: Vec<Point>,
    indices: Vec<u32>,
}

impl Builder {
    fn new(points: Vec<Point>) -> Self {
        Self { points, indices: Vec::new() }
    }

    fn add(&mut self, corners: [usize; 3], zone: Zone) {
        let mut outline = self.cut(&corners, |it| it.vertex.position.y - WATER_LEVEL, true);
        if zone != Zone::All {
            outline = self.cut(&outline, |it| it.inland, zone == Zone::Inland);
        }
        for last in 2..outline.len() {
            self.indices.extend([0, last - 1, last].map(|corner| outline[corner] as u32));
        }
    }

    /// The part of a polygon where `level` is above zero, or else the rest. Both sides of a cut, and
    /// both polygons along an edge, get the same new points.
    fn cut(
        &mut self,
        outline: &[usize],
        level: fn(&Point) -> f32,
        above: bool,
    ) -> ArrayVec<usize, 6> {
        let mut kept = ArrayVec::new();
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let [a, b] = [from, to].map(|index| self.points[index]);
            let is_above = level(&a) > 0.0;
            if is_above == above {
                kept.push(from);
            }
            if is_above != (level(&b) > 0.0) {
                let [high, low] = if is_above { [a, b] } else { [b, a] };
                kept.push(self.points.len());
                self.points.push(high.lerp(low, level(&high) / (level(&high) - level(&low))));
            }
        }
        kept
    }

    fn finish(&self) -> Result<Mesh> {
        Ok(Mesh::new(&Vec::from_iter(self.points.iter().map(|it| it.vertex)), &self.indices)?)
    }
}
