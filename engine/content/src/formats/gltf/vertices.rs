//! A primitive's vertices, in the pose of its morph targets and skin.

use super::accessor::{Accessor, Accessors};
use super::material::to_srgb;
use super::schema::{Primitive, Shape};
use crate::formats::shading::{MaterialSpec, UvMapping};
use crate::formats::sources::ModelFiles;
use anyhow::{Context, Result, ensure};
use glam::{DAffine3, DMat4, DVec3, Vec2, Vec3, Vec4};
use raster::Vertex;

/// How one node deforms its mesh.
#[derive(Clone, Copy)]
pub struct Pose<'a> {
    pub weights: &'a [f32],
    /// For each joint of its skin, from the mesh's space to the scene's.
    pub joints: Option<&'a [DMat4]>,
    /// From the scene's space to the node's.
    pub to_node: DAffine3,
}

struct Attribute<'a> {
    base: Accessor<'a>,
    /// Offsets, each with its weight.
    targets: Vec<(Accessor<'a>, f32)>,
}

pub struct Vertices<'a> {
    pub count: usize,
    positions: Attribute<'a>,
    normals: Option<Attribute<'a>>,
    colours: Option<Attribute<'a>>,
    uvs: Option<Attribute<'a>>,
    emission_uvs: Option<Attribute<'a>>,
    /// Sets of four joints, and their weights.
    influences: Vec<[Accessor<'a>; 2]>,
    pose: Pose<'a>,
    material: &'a MaterialSpec,
    /// Whether colours are converted to sRGB.
    converts: bool,
    /// Of a vertex that has none of its own.
    colour: Vec4,
}

impl Attribute<'_> {
    fn get(&self, index: usize) -> Vec4 {
        let offset =
            |(target, weight): &(Accessor, f32)| Vec4::from(target.get(index, [0.0; 4])) * *weight;
        let base = Vec4::from(self.base.get(index, [0.0, 0.0, 0.0, 1.0]));
        self.targets.iter().map(offset).fold(base, |sum, offset| sum + offset)
    }
}

impl<'a> Vertices<'a> {
    pub fn new<'b: 'a>(
        primitive: &Primitive,
        pose: Pose<'a>,
        material: &'a MaterialSpec,
        converts: bool,
        accessors: &mut Accessors<'b>,
        files: &ModelFiles,
    ) -> Result<Self> {
        let mut open = |name: &str, shapes: &[Shape], least| {
            let Some(index) = primitive.attributes.get(name) else { return Ok(None) };
            let base = accessors.open(index, name, shapes, least)?;
            let mut targets = Vec::new();
            for (target, &weight) in primitive.targets.iter().zip(pose.weights) {
                if let Some(index) = target.get(name).filter(|_| weight != 0.0) {
                    accessors.deformations.spend(base.count)?;
                    targets.push((accessors.open(index, name, shapes, base.count)?, weight));
                }
            }
            anyhow::Ok(Some(Attribute { base, targets }))
        };
        let positions = open("POSITION", &[Shape::Vec3], 0)?.context("it has no positions")?;
        let count = positions.base.count;
        let normals = open("NORMAL", &[Shape::Vec3], count)?;
        let mut colours = open("COLOR_0", &[Shape::Vec3, Shape::Vec4], count)?;
        colours.iter_mut().for_each(|colours| colours.base.normalized = true);
        let mappings = [material.texture.and(Some(material.uv)), material.emission_uv()];
        let [uvs, emission_uvs] = mappings.map(|mapping| {
            let Some(UvMapping { set, .. }) = mapping else { return Ok(None) };
            let uvs = open(&format!("TEXCOORD_{set}"), &[Shape::Vec2], count)?;
            if uvs.is_none() {
                files
                    .warn(format!("a textured mesh lacks its texture coordinates, TEXCOORD_{set}"));
            }
            anyhow::Ok(uvs)
        });
        let mut influences = Vec::new();
        while pose.joints.is_some()
            && let Some(joints) =
                open(&format!("JOINTS_{}", influences.len()), &[Shape::Vec4], count)?
            && let Some(weights) =
                open(&format!("WEIGHTS_{}", influences.len()), &[Shape::Vec4], count)?
        {
            influences.push([joints.base, weights.base]);
        }
        accessors.deformations.spend(count.saturating_mul(influences.len()))?;
        Ok(Self {
            count,
            positions,
            normals,
            colours,
            uvs: uvs?,
            emission_uvs: emission_uvs?,
            influences,
            pose,
            material,
            converts,
            colour: displayed(material.colour, converts),
        })
    }

    pub fn has_normals(&self) -> bool {
        self.normals.is_some()
    }

    /// In the node's space.
    pub fn position(&self, index: usize) -> Result<DVec3> {
        Ok(self.place(index, self.skinning(index)?))
    }

    /// Measured from `pivot`, and with its place in the emission texture.
    pub fn get(&self, index: usize, pivot: DVec3) -> Result<(Vertex, Option<Vec2>)> {
        let uv = |uvs: &Option<Attribute>, mapping: UvMapping| {
            mapping.apply(uvs.as_ref().map_or(Vec2::ZERO, |it| it.get(index).truncate().truncate()))
        };
        let skinning = self.skinning(index)?;
        let position = (self.place(index, skinning) - pivot).as_vec3();
        let mut vertex = Vertex::new(position, uv(&self.uvs, self.material.uv));
        if let Some(normals) = &self.normals {
            let stored = normals.get(index).truncate();
            let turn =
                |it: DAffine3| (it.matrix3.inverse().transpose() * stored.as_dvec3()).as_vec3();
            let normal = skinning.map_or(stored, turn);
            vertex.normal =
                if normal.is_normalized() { normal } else { normal.normalize_or(Vec3::Y) };
        }
        vertex.color = self.colours.as_ref().map_or(self.colour, |colours| {
            displayed(self.material.colour * colours.get(index), self.converts)
        });
        Ok((vertex, self.material.emission_uv().map(|mapping| uv(&self.emission_uvs, mapping))))
    }

    fn place(&self, index: usize, skinning: Option<DAffine3>) -> DVec3 {
        let stored = self.positions.get(index).truncate().as_dvec3();
        skinning.map_or(stored, |skinning| skinning.transform_point3(stored))
    }

    /// None if no joint moves the vertex.
    fn skinning(&self, index: usize) -> Result<Option<DAffine3>> {
        let Some(matrices) = self.pose.joints else { return Ok(None) };
        let (mut sum, mut total) = (DMat4::ZERO, 0.0);
        for set in &self.influences {
            let [joints, weights] = set.each_ref().map(|accessor| accessor.get(index, [0.0; 4]));
            for (joint, weight) in joints.into_iter().zip(weights).filter(|it| it.1 > 0.0) {
                ensure!((joint as usize) < matrices.len(), "joint {joint} is not in its skin");
                sum += matrices[joint as usize] * f64::from(weight);
                total += f64::from(weight);
            }
        }
        Ok((total > 0.0).then(|| self.pose.to_node * DAffine3::from_mat4(sum / total)))
    }
}

fn displayed(colour: Vec4, converts: bool) -> Vec4 {
    if converts { to_srgb(colour.truncate()).extend(colour.w) } else { colour }
}
