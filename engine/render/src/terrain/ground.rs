//! Chooses the chunks of ground to draw, from a tree in which each is a quarter of its parent.
//!
//! A chunk gives way to its quarters when the eye is nearer than some multiple of its side, along
//! each axis. With a multiple of one or more, neighbours differ by at most one level, so that one
//! seam closes the gap between them.

use super::chunk::{Chunk, MaterialId, Square};
use super::colors::GroundColors;
use super::water::WaterBounds;
use super::{MIRROR, mirrored};
use crate::context::RenderContext;
use anyhow::Result;
use content::{Quality, Soil};
use glam::{Mat4, Vec2, Vec3, Vec4};
use level::terrain::{CELLS, Terrain};
use raster::{Lighting, Material};

/// Of the finest chunks, in cells.
const LEAST_SIDE: usize = 16;
/// The eye's height counts for this share of a distance.
const ALTITUDE_WEIGHT: f32 = 0.6;

/// How one pass over the tree chooses.
#[derive(Clone, Copy)]
struct Detail {
    /// On the grid.
    eye: Vec2,
    /// In cells.
    altitude: f32,
    /// A chunk is split within this many of its sides.
    reach: f32,
    least_side: usize,
}

pub struct Ground {
    /// Level by level, coarsest first, in rows. The finest are left out where no eye will come.
    chunks: Vec<Option<Chunk>>,
    reach: f32,
    soils: [Material; 4],
    map: Material,
    seam: Material,
}

impl Ground {
    /// The eye will stay within `roam` metres of the middle.
    pub fn new(
        colors: &GroundColors,
        soils: &[Soil; 4],
        quality: Quality,
        roam: f32,
    ) -> Result<Self> {
        let (quads, reach) = match quality {
            Quality::Low => (8, 1.0),
            Quality::Medium => (16, 1.0),
            Quality::High => (16, 1.2),
        };
        let mut chunks = Vec::new();
        for side in (LEAST_SIDE.ilog2()..=CELLS.ilog2()).rev().map(|power| 1 << power) {
            let firsts = || (0..CELLS).step_by(side);
            for square in firsts().flat_map(|z| firsts().map(move |x| Square { x, z, side })) {
                let [x, z] = [square.x, square.z].map(|at| (at | side).min(CELLS));
                let outward = colors.terrain.point(x, z).with_y(0.0).length();
                let margin = (reach + 0.5) * 3.0 * side as f32 * colors.terrain.spacing();
                let close = side == LEAST_SIDE;
                let needed = !close || outward < roam + margin;
                chunks.push(needed.then(|| Chunk::new(colors, square, quads, close)).transpose()?);
            }
        }
        let lit = |texture| Material::textured(texture).with_lighting(Lighting::Vertex);
        let texture = colors.map(quality)?;
        let (map, mut seam) = (lit(&texture), lit(&texture));
        seam.two_sided = true;
        Ok(Self {
            chunks,
            reach,
            soils: soils.each_ref().map(|soil| lit(&soil.pattern)),
            map,
            seam,
        })
    }

    /// Tells `water_bounds` of the water that may be in view.
    pub fn draw(&self, context: &mut RenderContext<Terrain>, water_bounds: &mut WaterBounds) {
        let detail = self.detail(context, self.reach, LEAST_SIDE);
        self.visit(Square::WHOLE, &detail, &mut |square, chunk, split| {
            let kept = context.visibility.should_draw(chunk.bounds);
            if kept && !split {
                if let Some(water) =
                    chunk.water.filter(|_| context.visibility.may_see(chunk.bounds))
                {
                    water_bounds.add(water);
                }
                let lights = context.lights.reaching(chunk.bounds);
                for (skin, mesh) in &chunk.surfaces {
                    let material = match *skin {
                        MaterialId::Soil(soil) => &self.soils[usize::from(soil)],
                        MaterialId::Map => &self.map,
                    };
                    context.view.mesh(mesh, material, Mat4::IDENTITY).lights(lights);
                }
                for seam in self.seams(square, chunk, &detail) {
                    context.view.mesh(seam, &self.seam, Mat4::IDENTITY).lights(lights);
                }
            }
            kept
        });
    }

    /// Draws the land upside down under the water, more coarsely, and in an even `light`.
    pub fn reflect(&self, context: &mut RenderContext<Terrain>, light: Vec3) {
        let (detail, tint) = (self.detail(context, 1.0, 2 * LEAST_SIDE), Vec4::from((light, 1.0)));
        let [map, seam] =
            [&self.map, &self.seam].map(|it| it.clone().with_lighting(Lighting::Unlit));
        self.visit(Square::WHOLE, &detail, &mut |square, chunk, split| {
            let kept = context.visibility.should_draw(mirrored(chunk.bounds));
            if kept && !split {
                let seams = self.seams(square, chunk, &detail).map(|mesh| (mesh, &seam));
                for (mesh, material) in chunk.surfaces.iter().map(|it| (&it.1, &map)).chain(seams) {
                    context.view.mesh(mesh, material, MIRROR).tint(tint);
                }
            }
            kept
        });
    }

    fn detail(&self, context: &RenderContext<Terrain>, reach: f32, least_side: usize) -> Detail {
        let (eye, terrain) = (context.viewpoint, context.world);
        let altitude = (eye.y - terrain.surface(eye)) / terrain.spacing() * ALTITUDE_WEIGHT;
        let eye = (Vec2::new(eye.x, eye.z) + terrain.half_side()) / terrain.spacing();
        Detail { eye, altitude, reach, least_side }
    }

    fn chunk(&self, Square { x, z, side }: Square) -> Option<&Chunk> {
        let across = CELLS / side;
        self.chunks[(across * across - 1) / 3 + z / side * across + x / side].as_ref()
    }

    fn splits(&self, square: Square, detail: &Detail) -> bool {
        let half = square.side as f32 / 2.0;
        let middle = Vec2::new(square.x as f32, square.z as f32) + half;
        let distance = ((detail.eye - middle).abs().max_element() - half).max(detail.altitude);
        square.side > detail.least_side
            && distance < detail.reach * square.side as f32
            && self.chunk(square.quarters()[0]).is_some()
    }

    /// `meet` is told whether each chunk is split, and says whether to go on into it.
    fn visit(
        &self,
        square: Square,
        detail: &Detail,
        meet: &mut impl FnMut(Square, &Chunk, bool) -> bool,
    ) {
        let split = self.splits(square, detail);
        if self.chunk(square).is_some_and(|chunk| meet(square, chunk, split)) && split {
            square.quarters().into_iter().for_each(|quarter| self.visit(quarter, detail, meet));
        }
    }

    /// Those toward a coarser neighbour.
    fn seams<'c>(
        &self,
        square: Square,
        chunk: &'c Chunk,
        detail: &Detail,
    ) -> impl Iterator<Item = &'c raster::Mesh> + use<'c> {
        let coarser = square.beyond_seams().map(|it| it.is_some_and(|it| !self.splits(it, detail)));
        chunk.seams.iter().zip(coarser).filter_map(|(seam, needed)| needed.then_some(seam))
    }
}
