//! Gathers masonry into one mesh for each material.

use content::{LevelArt, Quality, Surface};
use glam::{Vec2, Vec3, Vec3Swizzles};
use raster::{Blend, Lighting, Material, Mesh, Vertex};

/// The emboss shift under grazing light, in metres.
const RELIEF: f32 = 0.022;
const BUCKETS: usize = 31;

/// Which of a level's textures a surface wears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaterialId {
    Wall(usize),
    Pillar,
    Cap,
    Rubble,
    Ground,
    Yard,
}

impl MaterialId {
    fn index(self) -> usize {
        match self {
            Self::Pillar => 0,
            Self::Cap => 1,
            Self::Rubble => 2,
            Self::Ground => 3,
            Self::Yard => 4,
            Self::Wall(variant) => 5 + variant,
        }
    }
}

/// A material for each [`MaterialId`]: flat, embossed, polished, and lit at its vertices.
pub struct Materials([[Material; 4]; 9]);

impl Materials {
    pub fn new(art: &LevelArt) -> Self {
        let [plain, second, third, striking] = &art.walls;
        let (wall, trim, floor) = (super::PANEL, LevelArt::TRIM_SPAN, LevelArt::GROUND_SPAN);
        // Large pixels would hide it.
        let relief = RELIEF * if art.quality == Quality::Low { 2.0 } else { 1.0 };
        let textures_and_heights = [
            (&art.pillar, wall),
            (&art.cap, trim),
            (&art.rubble, trim),
            (&art.ground, floor),
            (&art.yard, floor),
            (plain, wall),
            (second, wall),
            (third, wall),
            (striking, wall),
        ];
        let mut materials = textures_and_heights.map(|(texture, metres)| {
            let flat = Material::textured(texture).with_lighting(Lighting::Surface);
            let mut embossed = flat.clone();
            embossed.emboss = relief * texture.size().1 as f32 / metres;
            let polished = flat.clone().with_blend(Blend::Alpha);
            let vertex_lit = flat.clone().with_lighting(Lighting::Vertex);
            [flat, embossed, polished, vertex_lit]
        });
        if art.quality == Quality::Low {
            // Copings are thin, and many.
            let cap = Material::textured(&art.cap).with_lighting(Lighting::Vertex);
            materials[MaterialId::Cap.index()][..2].fill(cap);
        }
        Self(materials)
    }

    pub fn material(&self, skin: MaterialId, bump: bool) -> &Material {
        &self.0[skin.index()][usize::from(bump)]
    }

    pub fn polished(&self, skin: MaterialId) -> &Material {
        &self.0[skin.index()][2]
    }

    pub fn vertex_lit(&self, skin: MaterialId) -> &Material {
        &self.0[skin.index()][3]
    }

    /// For a small thing that moves, and so is lit at its corners.
    pub fn surface(&self, (skin, mesh): (MaterialId, Mesh)) -> Surface {
        Surface { mesh, material: self.vertex_lit(skin).clone(), is_extra_pass: false }
    }
}

pub type Meshes = Vec<(MaterialId, Mesh)>;

/// `S` names the materials.
pub struct Builder<S = MaterialId> {
    groups: Vec<(S, Group)>,
}

#[derive(Default)]
struct Group {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    /// Hash buckets by place: the last vertex put in each, and for each vertex the one before it.
    latest: [Option<u32>; BUCKETS],
    previous: Vec<Option<u32>>,
}

impl Group {
    /// Adds the vertex, unless it is there already.
    fn index_of(&mut self, vertex: Vertex) -> u32 {
        let hash = vertex.position.dot(Vec3::new(13.0, 37.0, 101.0)) as i32;
        let latest = &mut self.latest[hash.unsigned_abs() as usize % BUCKETS];
        let mut chain = std::iter::successors(*latest, |&index| self.previous[index as usize]);
        chain.find(|&index| self.vertices[index as usize] == vertex).unwrap_or_else(|| {
            let index = self.vertices.len() as u32;
            self.previous.push(latest.replace(index));
            self.vertices.push(vertex);
            index
        })
    }
}

impl<S> Default for Builder<S> {
    fn default() -> Self {
        Self { groups: Vec::new() }
    }
}

impl<S: Copy + PartialEq> Builder<S> {
    /// Adds a flat polygon, counter-clockwise, as a fan from its first corner.
    pub fn polygon<const N: usize>(&mut self, skin: S, corners: [Vertex; N]) {
        let group = self.groups.iter().position(|group| group.0 == skin).unwrap_or_else(|| {
            self.groups.push((skin, Group::default()));
            self.groups.len() - 1
        });
        let (_, group) = &mut self.groups[group];
        let normal = normal_of(corners.map(|corner| corner.position));
        let corners = corners.map(|corner| group.index_of(corner.with_normal(normal)));
        for edge in corners[1..].windows(2) {
            if corners[0] != edge[0] && edge[0] != edge[1] && edge[1] != corners[0] {
                group.indices.extend([corners[0], edge[0], edge[1]]);
            }
        }
    }

    /// Adds a polygon of a tiling texture, projected along the axis that it most nearly faces.
    pub fn trim<const N: usize>(&mut self, skin: S, corners: [Vec3; N], shade: f32) {
        let axis = normal_of(corners).abs().max_position();
        self.polygon(
            skin,
            corners.map(|at| {
                let metres = [at.zy(), at.xz(), at.xy()][axis];
                shaded(at, metres / LevelArt::TRIM_SPAN, shade)
            }),
        );
    }

    pub fn finish(self) -> Vec<(S, Mesh)> {
        let mesh = |(skin, Group { vertices, indices, .. })| {
            (skin, Mesh::new(&vertices, &indices).expect("indices name vertices, in threes"))
        };
        self.groups.into_iter().map(mesh).collect()
    }
}

pub fn shaded(position: Vec3, uv: Vec2, shade: f32) -> Vertex {
    Vertex::new(position, uv).with_color(Vec3::splat(shade).extend(1.0))
}

fn normal_of<const N: usize>(corners: [Vec3; N]) -> Vec3 {
    (corners[2] - corners[0]).cross(corners[N - 1] - corners[1]).normalize_or(Vec3::Y)
}
