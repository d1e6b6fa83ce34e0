//! The ground's level of detail: a quadtree of chunks.
//!
//! A chunk is split when the camera is nearer than some multiple of its side, along each axis. With
//! a multiple of one or more, neighbours differ by at most one level, so that one seam closes the
//! gap between them.

use super::chunk::{Chunk, MaterialId, Node};
use super::colors::GroundColors;
use super::mirror::{MIRROR, mirrored};
use super::water::WaterBounds;
use crate::context::RenderContext;
use anyhow::Result;
use content::{Quality, Soil};
use glam::{Mat4, Vec2, Vec3, Vec4};
use level::terrain::{CELLS, Terrain};
use raster::{LightSet, Lighting, Material};

/// Of the finest chunks, in cells.
const MIN_SIDE: usize = 16;
/// The eye's height counts for this share of a distance.
const ALTITUDE_WEIGHT: f32 = 0.6;

/// The choice of detail in one traversal.
#[derive(Clone, Copy)]
struct LodParams {
    /// On the grid.
    eye: Vec2,
    /// In cells.
    altitude: f32,
    /// A chunk is split within this many of its sides.
    split_distance: f32,
    min_side: usize,
}

pub struct Ground {
    /// Level by level, coarsest first, in rows. The finest are left out where the camera never
    /// goes.
    chunks: Vec<Option<Chunk>>,
    split_distance: f32,
    soils: [Material; 4],
    map: Material,
    unlit_map: Material,
    seam: Material,
}

impl Ground {
    /// The eye will stay within `camera_range` metres of the middle.
    pub fn new(
        colors: &GroundColors,
        soils: &[Soil; 4],
        quality: Quality,
        camera_range: f32,
    ) -> Result<Self> {
        let quads = quality.pick([8, 16, 16]);
        let split_distance = if quality == Quality::Ultra { 1.2 } else { 1.0 };
        let mut chunks = Vec::new();
        for side in (MIN_SIDE.ilog2()..=CELLS.ilog2()).rev().map(|power| 1 << power) {
            let firsts = || (0..CELLS).step_by(side);
            for node in firsts().flat_map(|z| firsts().map(move |x| Node { x, z, side })) {
                let [x, z] = [node.x, node.z].map(|at| (at | side).min(CELLS));
                let outward = colors.terrain.point(x, z).with_y(0.0).length();
                let margin = (split_distance + 0.5) * 3.0 * side as f32 * colors.terrain.spacing();
                let is_detailed = side == MIN_SIDE;
                let needed = !is_detailed || outward < camera_range + margin;
                chunks.push(
                    needed.then(|| Chunk::new(colors, node, quads, is_detailed)).transpose()?,
                );
            }
        }
        let lit = |texture| Material::textured(texture).with_lighting(Lighting::Vertex);
        let texture = colors.base_map(quality)?;
        let (map, mut seam) = (lit(&texture), lit(&texture));
        seam.two_sided = true;
        let soils = soils.each_ref().map(|soil| lit(&soil.pattern));
        Ok(Self {
            chunks,
            split_distance,
            soils,
            map,
            unlit_map: Material::textured(&texture),
            seam,
        })
    }

    /// Also adds the water that may be in view to `water_bounds`. `light` falls on level ground.
    pub fn draw(
        &self,
        context: &mut RenderContext<Terrain>,
        light: Vec3,
        water_bounds: &mut WaterBounds,
    ) {
        let detail = self.detail(context, self.split_distance, MIN_SIDE);
        self.visit(Node::WHOLE, &detail, &mut |node, chunk, split| {
            let kept = context.should_draw(chunk.bounds);
            if kept && !split {
                if let Some(water) =
                    chunk.water.filter(|_| context.visibility.may_see(chunk.bounds))
                {
                    water_bounds.add(water);
                }
                let lights = context.lights.reaching(chunk.bounds);
                let shadowed = context.shadows.is_some_and(|it| it.may_reach(chunk.bounds));
                for (material, mesh) in &chunk.surfaces {
                    // The map holds the shading of its slopes, so daylight alone is a plain tint.
                    let (material, tint) = match *material {
                        MaterialId::Soil(soil) => (&self.soils[usize::from(soil)], Vec3::ONE),
                        MaterialId::Map if shadowed || lights != LightSet::NONE => {
                            (&self.map, Vec3::ONE)
                        }
                        MaterialId::Map => (&self.unlit_map, light),
                    };
                    let draw = context.view.mesh(mesh, material, Mat4::IDENTITY);
                    draw.tint(tint.extend(1.0)).lights(lights).receives_shadows(shadowed);
                }
                for seam in self.seams(node, chunk, &detail) {
                    context.view.mesh(seam, &self.seam, Mat4::IDENTITY).lights(lights);
                }
            }
            kept
        });
    }

    /// Draws the land upside down under the water, more coarsely, and in an even `light`.
    pub fn draw_reflection(&self, context: &mut RenderContext<Terrain>, light: Vec3) {
        let (detail, tint) = (self.detail(context, 1.0, 2 * MIN_SIDE), Vec4::from((light, 1.0)));
        let (map, seam) = (&self.unlit_map, self.seam.clone().with_lighting(Lighting::Unlit));
        self.visit(Node::WHOLE, &detail, &mut |node, chunk, split| {
            let kept = context.should_draw(mirrored(chunk.bounds));
            if kept && !split {
                let seams = self.seams(node, chunk, &detail).map(|mesh| (mesh, &seam));
                for (mesh, material) in chunk.surfaces.iter().map(|it| (&it.1, map)).chain(seams) {
                    context.view.mesh(mesh, material, MIRROR).tint(tint);
                }
            }
            kept
        });
    }

    fn detail(
        &self,
        context: &RenderContext<Terrain>,
        split_distance: f32,
        min_side: usize,
    ) -> LodParams {
        let (eye, terrain) = (context.camera_position, context.world);
        let altitude = (eye.y - terrain.surface(eye)) / terrain.spacing() * ALTITUDE_WEIGHT;
        let eye = (Vec2::new(eye.x, eye.z) + terrain.half_side()) / terrain.spacing();
        LodParams { eye, altitude, split_distance, min_side }
    }

    fn chunk(&self, Node { x, z, side }: Node) -> Option<&Chunk> {
        let across = CELLS / side;
        self.chunks[(across * across - 1) / 3 + z / side * across + x / side].as_ref()
    }

    fn splits(&self, node: Node, detail: &LodParams) -> bool {
        let half = node.side as f32 / 2.0;
        let middle = Vec2::new(node.x as f32, node.z as f32) + half;
        let distance = ((detail.eye - middle).abs().max_element() - half).max(detail.altitude);
        node.side > detail.min_side
            && distance < detail.split_distance * node.side as f32
            && self.chunk(node.children()[0]).is_some()
    }

    /// `visitor` is told whether each chunk is split, and says whether to go on into it.
    fn visit(
        &self,
        node: Node,
        detail: &LodParams,
        visitor: &mut impl FnMut(Node, &Chunk, bool) -> bool,
    ) {
        let split = self.splits(node, detail);
        if self.chunk(node).is_some_and(|chunk| visitor(node, chunk, split)) && split {
            node.children().into_iter().for_each(|child| self.visit(child, detail, visitor));
        }
    }

    /// The chunk's seams that face a coarser neighbour.
    fn seams<'c>(
        &self,
        node: Node,
        chunk: &'c Chunk,
        detail: &LodParams,
    ) -> impl Iterator<Item = &'c raster::Mesh> + use<'c> {
        let coarser =
            node.parent_neighbours().map(|it| it.is_some_and(|it| !self.splits(it, detail)));
        chunk.seams.iter().zip(coarser).filter_map(|(seam, needed)| needed.then_some(seam))
    }
}
