//! One level of detail of a model: named parts, their solids and materials, and decals.

use super::material::Material;
use super::solid::{Chart, Solid, rod};
use glam::{Quat, Vec2, Vec3, vec2};
use std::f32::consts::TAU;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Detail {
    Coarse,
    Medium,
    #[default]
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
    /// Only a marker has one.
    pub rotation: Option<Quat>,
    /// Whether it shows the mesh of the part before it, turned half round.
    pub is_instance: bool,
}

pub struct Piece {
    pub part: usize,
    /// The part that has its reflection, which shares its texels.
    pub mirror_part: Option<usize>,
    pub solid: Solid,
    pub material: Material,
    pub texel_density: f32,
}

/// A shape that is projected onto the surfaces that lie within `depth` of its middle and face it.
pub struct Decal {
    middle: Vec3,
    facing: Vec3,
    depth: f32,
    shape: Box<dyn Fn(Vec2) -> f32>,
    pub colour: u32,
}

impl Decal {
    /// The signed distance to the shape, which is drawn with Y down.
    pub fn distance(&self, position: Vec3, normal: Vec3) -> Option<f32> {
        let offset = position - self.middle;
        (normal.dot(self.facing) > 0.25 && offset.dot(self.facing).abs() < self.depth).then(|| {
            let right = Vec3::Y.cross(self.facing).normalize_or(Vec3::X);
            (self.shape)(vec2(offset.dot(right), offset.dot(right.cross(self.facing))))
        })
    }
}

/// Every position is in model space. Pieces go into the part that was begun last.
#[derive(Default)]
pub struct Model {
    pub detail: Detail,
    pub parts: Vec<Part>,
    pub pieces: Vec<Piece>,
    pub decals: Vec<Decal>,
    /// The relative texel density of new pieces, from 0 to 1.
    pub texel_density: f32,
    /// The part that takes new pieces, and the one that takes their reflections.
    current: (usize, usize),
}

impl Model {
    pub fn new(detail: Detail, build: fn(&mut Self)) -> Self {
        let mut model = Self { detail, texel_density: 1.0, ..Self::default() };
        build(&mut model);
        model.remove_buried_patches();
        model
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
        self.current = (self.parts.len() - 1, self.parts.len() - 1);
    }

    /// Begins a right part and a left one, which [`Self::pair`] fills together.
    pub fn mirrored_parts(
        &mut self,
        [right, left]: [&'static str; 2],
        parent: &str,
        [x, y, z]: [f32; 3],
    ) {
        self.part(right, parent, [x, y, z]);
        self.marker(left, parent, [-x, y, z]);
        self.current.1 += 1;
    }

    /// As [`Self::mirrored_parts`], for parts whose front and back are alike.
    pub fn instanced_parts(&mut self, names: [&'static str; 2], parent: &str, pivot: [f32; 3]) {
        self.mirrored_parts(names, parent, pivot);
        self.parts[self.current.1].is_instance = true;
    }

    /// Repeats the part that was begun last, turned round, with its pivot at `at`.
    pub fn instance(&mut self, at: [f32; 3]) {
        self.parts.push(Part { pivot: at.into(), is_instance: true, ..self.parts[self.current.0] });
    }

    /// An empty node, which tells the game a position.
    pub fn marker(&mut self, name: &'static str, parent: &str, at: [f32; 3]) {
        let parent = self.parts.iter().position(|part| part.name == parent);
        self.parts.push(Part {
            name,
            parent,
            pivot: at.into(),
            rotation: None,
            is_instance: false,
        });
    }

    /// An empty node, which tells the game a position and a rotation.
    pub fn turned_marker(&mut self, name: &'static str, parent: &str, at: [f32; 3], turn: Quat) {
        self.marker(name, parent, at);
        self.parts.last_mut().expect("it was just added").rotation = Some(turn);
    }

    /// Begins a model's only part, with one marker on it.
    pub fn body_with_marker(&mut self, marker: &'static str, at: [f32; 3]) {
        self.part("body", "", [0.0; 3]);
        self.marker(marker, "body", at);
    }

    pub fn add(&mut self, material: Material, solid: Solid) {
        self.push(material, solid, None);
    }

    /// Adds a solid on the right and its reflection on the left.
    pub fn mirror(&mut self, material: Material, solid: Solid) {
        self.push(material, solid, Some(self.current.1));
    }

    /// Adds `count` copies, evenly spaced round the Y axis.
    pub fn add_around(&mut self, count: usize, material: Material, solid: &Solid) {
        (0..count)
            .for_each(|n| self.add(material, solid.clone().yawed(TAU * n as f32 / count as f32)));
    }

    /// Adds a rod from each of `points` to the next.
    pub fn add_cable(
        &mut self,
        material: Material,
        points: &[[f32; 3]],
        radius: f32,
        sides: usize,
    ) {
        points
            .array_windows()
            .for_each(|&[from, to]| self.add(material, rod(from, to, radius, sides)));
    }

    fn push(&mut self, material: Material, solid: Solid, mirror_part: Option<usize>) {
        let (part, texel_density) = (self.current.0, self.texel_density);
        self.pieces.push(Piece { part, mirror_part, solid, material, texel_density });
    }

    /// Projects a decal onto all four sides, at height `y`.
    pub fn decal_around(&mut self, colour: u32, y: f32, depth: f32, shape: fn(Vec2) -> f32) {
        for facing in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            self.decal(colour, [0.0, y, 0.0], facing, depth, shape);
        }
    }

    pub fn decal(
        &mut self,
        colour: u32,
        middle: [f32; 3],
        facing: Vec3,
        depth: f32,
        shape: impl Fn(Vec2) -> f32 + 'static,
    ) {
        let (middle, facing, shape) = (middle.into(), facing.normalize(), Box::new(shape));
        self.decals.push(Decal { middle, facing, depth, shape, colour });
    }

    /// Every chart, reflections included, with its part and material.
    pub fn charts(&self) -> impl Iterator<Item = (usize, Material, Chart)> {
        self.pieces.iter().flat_map(|piece| {
            piece.solid.0.iter().flat_map(|chart| {
                let mirror_part =
                    piece.mirror_part.map(|part| (part, piece.material, chart.mirrored()));
                [(piece.part, piece.material, chart.clone())].into_iter().chain(mirror_part)
            })
        })
    }

    /// Drops charts that lie inside another solid of the same part. Other parts may move away.
    fn remove_buried_patches(&mut self) {
        let whole: Vec<_> =
            self.pieces.iter().map(|piece| (piece.part, piece.solid.clone())).collect();
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            piece.solid.0.retain(|chart| {
                let vertices = chart.vertices.iter().map(|vertex| vertex.position);
                let mut others = whole
                    .iter()
                    .enumerate()
                    .filter(|(n, (part, _))| *n != index && *part == piece.part);
                !others.any(|(_, (_, other))| other.encloses(vertices.clone()))
            });
        }
    }
}
