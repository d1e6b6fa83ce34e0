//! Constructive solid geometry: cuts away the parts of faces that are inside other brushes.

use super::brushes::Shape;
use glam::{DVec3, Vec3};
use level::polygon::{EPSILON, Facing, Plane, Polygon};
use level::{Bvh, Contents};

/// A face that more brushes touch is halved first, which keeps the work linear.
const MAX_CLIPPERS: usize = 24;
/// In metres.
const MIN_HALVED: f64 = 1.0;
/// Faces in more pieces are not joined again.
const MAX_MERGED: usize = 200;

pub struct Csg<'a> {
    shapes: &'a [Shape],
    planes: Vec<Vec<Plane>>,
    tree: Bvh,
}

impl<'a> Csg<'a> {
    pub fn new(shapes: &'a [Shape]) -> Self {
        let hides = |(_, shape): &(usize, &Shape)| {
            shape.contents.intersects(Contents::OPAQUE | Contents::LIQUID)
        };
        let tree = Bvh::new(
            shapes
                .iter()
                .enumerate()
                .filter(hides)
                .map(|(index, it)| (index, it.polyhedron.bounds())),
        );
        Self {
            shapes,
            planes: shapes.iter().map(|it| it.polyhedron.planes().collect()).collect(),
            tree,
        }
    }

    /// What is left of a face of the brush with this index, outside the others that have any of `hiding`.
    pub fn visible(&self, index: usize, face: &Polygon, hiding: Contents) -> Vec<Polygon> {
        let (own, mut clippers) = (&self.shapes[index], Vec::new());
        self.tree.overlapping(face.bounds().grown(Vec3::splat(1e-3)), |other| {
            let shape = &self.shapes[other];
            if other != index && shape.solid == own.solid && shape.contents.intersects(hiding) {
                clippers.push(other);
            }
        });
        // This spares brushes that are piled in one place a cut by each of the others.
        let swallows = |&other: &usize| {
            let is_behind = |plane: &Plane| match face.facing(plane) {
                Facing::On => other < index,
                facing => facing == Facing::Back,
            };
            self.planes[other].iter().all(is_behind)
        };
        if clippers.iter().any(swallows) {
            return Vec::new();
        }
        clippers.sort_unstable();
        // Of two faces in one place, that of the earlier brush stays.
        clippers.retain(|&other| {
            let is_flush = |plane: &Plane| {
                plane.normal.dot(face.plane.normal) > 0.0 && face.facing(plane) == Facing::On
            };
            let is_stronger = !own.contents.contains(self.shapes[other].contents & hiding);
            other < index || is_stronger || !self.planes[other].iter().any(is_flush)
        });
        merged(self.outside(face.clone(), &clippers))
    }

    fn outside(&self, face: Polygon, clippers: &[usize]) -> Vec<Polygon> {
        if clippers.len() > MAX_CLIPPERS
            && let Some(plane) = halving(&face, MIN_HALVED)
        {
            let halves = face.split(&plane).into_iter().flatten();
            return Vec::from_iter(halves.flat_map(|half| {
                let may_touch = |&&other: &&usize| {
                    self.planes[other].iter().all(|it| half.facing(it) != Facing::Front)
                };
                let near = Vec::from_iter(clippers.iter().filter(may_touch).copied());
                // Halving gains nothing on brushes that are piled in one place.
                if near.len() == clippers.len() {
                    self.subtract(half, &near)
                } else {
                    self.outside(half, &near)
                }
            }));
        }
        self.subtract(face, clippers)
    }

    fn subtract(&self, face: Polygon, clippers: &[usize]) -> Vec<Polygon> {
        let mut pieces = vec![face];
        for &other in clippers {
            std::mem::take(&mut pieces)
                .into_iter()
                .for_each(|it| it.subtract(&self.planes[other], &mut pieces));
        }
        pieces
    }
}

/// Cuts a face along a grid until no piece is longer than `size` metres.
pub fn subdivide(face: Polygon, size: f64, pieces: &mut Vec<Polygon>) {
    match halving(&face, size) {
        Some(plane) => {
            face.split(&plane).into_iter().flatten().for_each(|it| subdivide(it, size, pieces))
        }
        None => pieces.push(face),
    }
}

/// A plane of the grid near the middle of a face, if that is longer than `size`.
fn halving(face: &Polygon, size: f64) -> Option<Plane> {
    let bounds = face.bounds();
    let axis = bounds.size().max_position();
    let (length, middle) = (f64::from(bounds.size()[axis]), f64::from(bounds.center()[axis]));
    let step = if length > 2.0 * size { size } else { size / 2.0 };
    (length > size + 0.01)
        .then(|| Plane { normal: DVec3::AXES[axis], offset: (middle / step).round() * step })
}

/// Joins pieces that share an edge, wherever the whole stays convex.
fn merged(pieces: Vec<Polygon>) -> Vec<Polygon> {
    if pieces.len() > MAX_MERGED {
        return pieces;
    }
    let mut done: Vec<Polygon> = Vec::new();
    for mut piece in pieces {
        while let Some((index, whole)) =
            (0..done.len()).find_map(|it| Some((it, joined(&piece, &done[it])?)))
        {
            done.swap_remove(index);
            piece = whole;
        }
        done.push(piece);
    }
    done
}

fn joined(a: &Polygon, b: &Polygon) -> Option<Polygon> {
    let is_same = |p: DVec3, q: DVec3| p.abs_diff_eq(q, EPSILON);
    let (i, j) = a.edges().enumerate().find_map(|(i, [from, to])| {
        Some((
            i,
            b.edges().position(|[other_from, other_to]| {
                is_same(from, other_to) && is_same(to, other_from)
            })?,
        ))
    })?;
    let after = |it: &Polygon, edge: usize| {
        Vec::from_iter(it.corners.iter().cycle().skip(edge + 1).take(it.corners.len() - 1).copied())
    };
    let (all, mut corners) = ([after(a, i), after(b, j)].concat(), Vec::new());
    for (index, &corner) in all.iter().enumerate() {
        let (before, next) =
            (all[(index + all.len() - 1) % all.len()], all[(index + 1) % all.len()]);
        let bulge =
            (corner - before).cross((next - before).normalize_or_zero()).dot(a.plane.normal);
        if bulge < -EPSILON {
            return None;
        }
        corners.extend((bulge > EPSILON / 4.0).then_some(corner));
    }
    (corners.len() >= 3).then_some(Polygon { plane: a.plane, corners })
}
