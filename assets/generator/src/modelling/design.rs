//! One level of detail of a model: named parts, their painted pieces, and markings.

use super::paint::Paint;
use super::solid::{Patch, Solid};
use glam::{Vec2, Vec3, vec2};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Detail {
    Coarse,
    Medium,
    Fine,
}

impl Detail {
    pub const ALL: &[Self] = &[Self::Fine, Self::Medium, Self::Coarse];
    pub const NEAR_AND_FAR: &[Self] = &[Self::Fine, Self::Medium];
    pub const ONE: &[Self] = &[Self::Fine];
}

pub struct Part {
    pub name: &'static str,
    pub parent: Option<usize>,
    pub pivot: Vec3,
    /// Whether it is the part before it, turned round, and so can share its mesh.
    pub turned_copy: bool,
}

pub struct Piece {
    pub part: usize,
    /// The part that has its reflection, which shares its texels.
    pub twin: Option<usize>,
    pub solid: Solid,
    pub paint: Paint,
    pub texel_share: f32,
}

/// A shape that is projected onto whatever lies near its middle and faces its way.
pub struct Marking {
    middle: Vec3,
    facing: Vec3,
    depth: f32,
    shape: Box<dyn Fn(Vec2) -> f32>,
    pub colour: u32,
}

impl Marking {
    /// The signed distance to the shape, which is drawn with Y down.
    pub fn distance(&self, position: Vec3, normal: Vec3) -> Option<f32> {
        let offset = position - self.middle;
        (normal.dot(self.facing) > 0.25 && offset.dot(self.facing).abs() < self.depth).then(|| {
            let right = Vec3::Y.cross(self.facing).normalize_or(Vec3::X);
            (self.shape)(vec2(offset.dot(right), offset.dot(right.cross(self.facing))))
        })
    }
}

/// Every place is in the model's space. Pieces go into the part that was begun last.
pub struct Design {
    pub detail: Detail,
    pub parts: Vec<Part>,
    pub pieces: Vec<Piece>,
    pub markings: Vec<Marking>,
    /// How fine a texture new pieces get, from 0 to 1.
    pub texel_share: f32,
    /// The part that takes new pieces, and the one that takes their reflections.
    open: (usize, usize),
}

impl Design {
    pub fn new(detail: Detail, build: fn(&mut Self)) -> Self {
        let mut design = Self {
            detail,
            parts: vec![],
            pieces: vec![],
            markings: vec![],
            texel_share: 1.0,
            open: (0, 0),
        };
        build(&mut design);
        design.remove_buried_patches();
        design
    }

    pub fn is_fine(&self) -> bool {
        self.detail == Detail::Fine
    }

    pub fn is_coarse(&self) -> bool {
        self.detail == Detail::Coarse
    }

    /// How many sides something round has at this level of detail.
    pub fn sides(&self, least: usize, most: usize) -> usize {
        match self.detail {
            Detail::Coarse => least,
            Detail::Medium => (least + most) / 2,
            Detail::Fine => most,
        }
    }

    /// Begins a part. A `parent` that names no part makes it a root.
    pub fn part(&mut self, name: &'static str, parent: &str, pivot: [f32; 3]) {
        self.marker(name, parent, pivot);
        self.open = (self.parts.len() - 1, self.parts.len() - 1);
    }

    /// Begins a right part and a left one, which [`Self::pair`] fills together.
    pub fn twin_parts(
        &mut self,
        [right, left]: [&'static str; 2],
        parent: &str,
        [x, y, z]: [f32; 3],
    ) {
        self.part(right, parent, [x, y, z]);
        self.marker(left, parent, [-x, y, z]);
        self.open.1 += 1;
    }

    /// As [`Self::twin_parts`], for parts whose front and back are alike.
    pub fn reversible_parts(&mut self, names: [&'static str; 2], parent: &str, pivot: [f32; 3]) {
        self.twin_parts(names, parent, pivot);
        self.parts[self.open.1].turned_copy = true;
    }

    /// Repeats the part that was begun last, turned round, with its pivot at `at`.
    pub fn turned_copy(&mut self, at: [f32; 3]) {
        self.parts.push(Part { pivot: at.into(), turned_copy: true, ..self.parts[self.open.0] });
    }

    /// A named place with nothing to draw.
    pub fn marker(&mut self, name: &'static str, parent: &str, at: [f32; 3]) {
        let parent = self.parts.iter().position(|part| part.name == parent);
        self.parts.push(Part { name, parent, pivot: at.into(), turned_copy: false });
    }

    pub fn add(&mut self, paint: Paint, solid: Solid) {
        self.pieces.push(Piece {
            part: self.open.0,
            twin: None,
            solid,
            paint,
            texel_share: self.texel_share,
        });
    }

    /// Adds a solid on the right and its reflection on the left.
    pub fn pair(&mut self, paint: Paint, solid: Solid) {
        self.pieces.push(Piece {
            part: self.open.0,
            twin: Some(self.open.1),
            solid,
            paint,
            texel_share: self.texel_share,
        });
    }

    pub fn mark(
        &mut self,
        colour: u32,
        middle: [f32; 3],
        facing: Vec3,
        depth: f32,
        shape: impl Fn(Vec2) -> f32 + 'static,
    ) {
        let (middle, facing, shape) = (middle.into(), facing.normalize(), Box::new(shape));
        self.markings.push(Marking { middle, facing, depth, shape, colour });
    }

    /// Every patch, reflections included, with its part and paint.
    pub fn patches(&self) -> impl Iterator<Item = (usize, Paint, Patch)> {
        self.pieces.iter().flat_map(|piece| {
            piece.solid.0.iter().flat_map(|patch| {
                let twin = piece.twin.map(|part| (part, piece.paint, patch.mirrored()));
                [(piece.part, piece.paint, patch.clone())].into_iter().chain(twin)
            })
        })
    }

    /// Only a patch's own part may bury it, since parts move and fly apart.
    fn remove_buried_patches(&mut self) {
        let whole: Vec<_> =
            self.pieces.iter().map(|piece| (piece.part, piece.solid.clone())).collect();
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            piece.solid.0.retain(|patch| {
                let corners = patch.corners.iter().map(|corner| corner.position);
                let mut others = whole
                    .iter()
                    .enumerate()
                    .filter(|(n, (part, _))| *n != index && *part == piece.part);
                !others.any(|(_, (_, other))| other.encloses(corners.clone()))
            });
        }
    }
}
