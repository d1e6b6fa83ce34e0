//! The faces that can be seen, in chunks, and the walls that a map shows of them.

use super::brushes::{Paint, Shape};
use super::csg::{Csg, subdivide};
use super::weld::weld;
use crate::compiled::{Chunk, Face, Look, Surface};
use glam::{Vec3, Vec3Swizzles};
use level::cells::{Cells, Child};
use level::polygon::Polygon;
use level::{Contents, SolidId, Wall};
use rayon::prelude::*;
use sim::Bounds;
use std::collections::BTreeMap;

/// In metres, as Quake's. It doubles until a level has about this many.
const MIN_TEXEL: f32 = 0.5;
const MAX_TEXELS: f64 = 1e6;
/// The longest face, in texels. The sky and liquids are mapped at their corners, and need shorter ones.
const FACE_TEXELS: f32 = 16.0;
const MOVING_FACE_TEXELS: f32 = 8.0;
/// A sky face is cut into about this many pieces each way at most.
const MAX_SKY_PIECES: f32 = 12.0;
/// The most faces in a chunk, and its longest side in faces.
const CHUNK_FACES: usize = 48;
const CHUNK_SIDE: f32 = 2.0;
/// In metres: a chunk's bounds must reach into the cells that its faces face.
const MARGIN: f32 = 0.01;
/// In metres. A map leaves out walls that are shorter or lower.
const MIN_WALL: f32 = 0.3;

/// A part of a brush's face that can be seen.
pub struct Piece {
    pub polygon: Polygon,
    pub paint: Paint,
    pub look: Look,
    pub solid: Option<SolidId>,
}

pub fn pieces(shapes: &[Shape], csg: &Csg, cells: &Cells) -> Vec<Piece> {
    let of_shape = |(index, shape): (usize, &Shape)| {
        let (hiding, mut pieces) =
            (Contents::OPAQUE | (shape.contents & Contents::LIQUID), Vec::new());
        for (face, &paint) in shape.polyhedron.faces.iter().zip(&shape.paints) {
            let Some(look) = paint.look else { continue };
            // What moves may come out of a wall.
            let seen = csg
                .visible(index, face, hiding)
                .into_iter()
                .filter(|it| shape.solid.is_some() || cells.is_exposed(it));
            pieces.extend(seen.map(|polygon| Piece { polygon, paint, look, solid: shape.solid }));
        }
        pieces
    };
    shapes.par_iter().enumerate().flat_map_iter(of_shape).collect()
}

/// The side of a lightmap's texels, in metres.
pub fn texel_size(pieces: &[Piece]) -> f32 {
    let area: f64 =
        pieces.iter().filter(|it| it.look != Look::Sky).map(|it| it.polygon.area()).sum();
    let mut texel = MIN_TEXEL;
    while area / f64::from(texel * texel) > MAX_TEXELS {
        texel *= 2.0;
    }
    texel
}

pub fn chunks(pieces: Vec<Piece>, texel: f32, cells: &Cells) -> (Vec<Surface>, Vec<Chunk>) {
    let (mut surfaces, mut owners) = (Vec::new(), BTreeMap::<_, Vec<Face>>::new());
    for Piece { polygon, paint, look, solid } in pieces {
        let surface = Surface { texture: paint.texture, look };
        let known = surfaces.iter().rposition(|it| *it == surface);
        let size = match look {
            Look::Sky => (texel * MOVING_FACE_TEXELS)
                .max(polygon.bounds().size().max_element() / MAX_SKY_PIECES),
            Look::Liquid { .. } => texel * MOVING_FACE_TEXELS,
            _ => texel * FACE_TEXELS,
        };
        let (surface, mut parts) = (
            known.unwrap_or_else(|| {
                surfaces.push(surface);
                surfaces.len() - 1
            }),
            Vec::new(),
        );
        subdivide(polygon, size.into(), &mut parts);
        let seen = parts.into_iter().filter(|it| solid.is_some() || cells.is_exposed(it));
        owners.entry(solid).or_default().extend(seen.map(|Polygon { plane, corners }| Face {
            surface,
            normal: plane.normal.as_vec3(),
            corners: corners.iter().map(|it| it.as_vec3()).collect(),
            axes: paint.axes,
        }));
    }
    weld(&mut Vec::from_iter(owners.values_mut().flatten()));
    let mut chunks = Vec::new();
    for (solid, mut faces) in owners {
        faces.retain(|face| face.corners.len() >= 3);
        Grouping { cells, solid, max_side: CHUNK_SIDE * FACE_TEXELS * texel, chunks: &mut chunks }
            .add(Child::Node(0), faces);
    }
    (surfaces, chunks)
}

/// Groups faces by the tree of cells, so that those of one room stay together.
struct Grouping<'a> {
    cells: &'a Cells,
    solid: Option<SolidId>,
    max_side: f32,
    chunks: &'a mut Vec<Chunk>,
}

impl Grouping<'_> {
    fn add(&mut self, child: Child, mut faces: Vec<Face>) {
        let bounds = Bounds::around(faces.iter().flat_map(|face| face.corners.iter().copied()));
        if faces.len() <= 1
            || (faces.len() <= CHUNK_FACES && bounds.size().max_element() <= self.max_side)
        {
            let chunk =
                Chunk { bounds: bounds.grown(Vec3::splat(MARGIN)), solid: self.solid, faces };
            return self.chunks.extend(Some(chunk).filter(|chunk| !chunk.faces.is_empty()));
        }
        if let Child::Node(node) = child {
            let node = &self.cells.nodes[node as usize];
            let (front, back) = faces
                .into_iter()
                .partition(|it| node.side_of(it.centre() + it.normal * MARGIN) == 0);
            self.add(node.children[0], front);
            return self.add(node.children[1], back);
        }
        let axis = bounds.size().max_position();
        faces.sort_by(|a, b| a.centre()[axis].total_cmp(&b.centre()[axis]));
        let far = faces.split_off(faces.len() / 2);
        self.add(child, faces);
        self.add(child, far);
    }
}

pub fn outline(pieces: &[Piece]) -> Vec<Wall> {
    let wall =
        |piece: &Piece| {
            let (normal, bounds) = (piece.polygon.plane.normal.as_vec3(), piece.polygon.bounds());
            let along = normal.xz().perp();
            let corners = piece.polygon.corners.iter().map(|corner| corner.as_vec3().xz());
            let [from, to] = [1.0, -1.0]
                .map(|sign| sim::min_by_cost(corners.clone(), |it| it.dot(along) * sign));
            let (ends, heights) = ([from?, to?], [bounds.min.y, bounds.max.y]);
            let is_wall = piece.look.has_lightmap() && normal.y.abs() < 0.5;
            (is_wall && ends[0].distance(ends[1]).min(bounds.size().y) >= MIN_WALL)
                .then_some(Wall { ends, heights, solid: piece.solid })
        };
    pieces.iter().filter_map(wall).collect()
}
