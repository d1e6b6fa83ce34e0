//! A 3DS or OBJ model as plain data, before it has meshes and textures.
//!
//! Every place is in the whole model's space, with Y up, so that parts can still be regrouped.

use super::limits::MAX_NESTING;
use super::origin::Extent;
use anyhow::{Result, bail, ensure};
use glam::{DVec3, Vec2, Vec3};
use std::collections::BTreeSet;

#[derive(Debug, Default)]
pub struct RawMesh {
    pub parts: Vec<RawPart>,
    pub materials: Vec<RawMaterial>,
    pub camera: Option<RawCamera>,
    /// The features of the file that are not read.
    pub left_out: BTreeSet<&'static str>,
}

/// What becomes a part.
#[derive(Debug, Default)]
pub struct RawPart {
    pub name: String,
    pub parent: Option<usize>,
    /// Unless the file does not say.
    pub pivot: Option<Vec3>,
    pub faces: Vec<Face>,
    /// Whether it ignores light, whatever its material.
    pub is_lamp: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Face {
    /// Counter-clockwise, seen from the front.
    pub corners: [Corner; 3],
    pub material: Option<usize>,
    /// A bit for each smoothing group that it is in.
    pub smoothing: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Corner {
    pub position: Vec3,
    /// Zero if the file gives none.
    pub normal: Vec3,
    /// From the bottom left of the image.
    pub uv: Vec2,
    pub colour: Option<[u8; 3]>,
}

/// What becomes a material.
#[derive(Clone, Debug, PartialEq)]
pub struct RawMaterial {
    /// Where it has no texture.
    pub colour: Vec3,
    /// Multiplies its texture.
    pub tint: Vec3,
    pub opacity: f32,
    pub two_sided: bool,
    /// The light that it gives off. It multiplies `emission_map`, or else `texture`.
    pub emission: Vec3,
    pub emission_map: Option<Map>,
    pub texture: Option<Map>,
    pub opacity_map: Option<Map>,
    pub bump_map: Option<Map>,
}

/// An image in a file beside the model.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub file: String,
    /// 1 is its full effect.
    pub strength: f32,
    pub scale: Vec2,
    pub offset: Vec2,
    pub tiling: Tiling,
    pub inverted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tiling {
    Repeat,
    Mirror,
    Once,
}

#[derive(Clone, Copy, Debug)]
pub struct RawCamera {
    pub position: Vec3,
    pub target: Vec3,
    pub roll: f32,
    pub fov_y: f32,
}

impl RawMesh {
    /// Readers measure the parts from a point `anchor` on the model, which keeps their precision.
    /// This measures everything from the model's [origin](Extent::origin).
    pub fn recenter(&mut self, anchor: DVec3) -> Result<()> {
        let absolute = |point: Vec3| anchor + point.as_dvec3();
        let corners = self.parts.iter().flat_map(|part| &part.faces).flat_map(|it| &it.corners);
        let extent = Extent::around(corners.map(|corner| absolute(corner.position)));
        let origin = extent.origin();
        for part in &mut self.parts {
            part.pivot.take_if(|pivot| extent.is_far_from(absolute(*pivot)));
            let corners = part.faces.iter_mut().flat_map(|face| &mut face.corners);
            for point in corners.map(|corner| &mut corner.position).chain(&mut part.pivot) {
                *point = (absolute(*point) - origin).as_vec3();
                ensure!(point.is_finite(), "part {:?} is placed infinitely far away", part.name);
            }
        }
        for point in self.camera.iter_mut().flat_map(|it| [&mut it.position, &mut it.target]) {
            *point = (point.as_dvec3() - origin).as_vec3();
        }
        Ok(())
    }
}

impl Default for RawMaterial {
    fn default() -> Self {
        Self {
            colour: Vec3::splat(0.75),
            tint: Vec3::ONE,
            opacity: 1.0,
            two_sided: false,
            emission: Vec3::ZERO,
            emission_map: None,
            texture: None,
            opacity_map: None,
            bump_map: None,
        }
    }
}

impl Default for Map {
    fn default() -> Self {
        Self {
            file: String::new(),
            strength: 1.0,
            scale: Vec2::ONE,
            offset: Vec2::ZERO,
            tiling: Tiling::Repeat,
            inverted: false,
        }
    }
}

/// The order in which to visit a tree, given each node's parent, so that children follow theirs.
pub fn depth_first(parents: &[Option<usize>]) -> Result<Vec<usize>> {
    let mut children = vec![Vec::new(); parents.len()];
    let mut waiting = Vec::new();
    for (node, parent) in parents.iter().enumerate().rev() {
        match *parent {
            Some(parent) => children[parent].push(node),
            None => waiting.push((node, 0)),
        }
    }
    let mut order = Vec::with_capacity(parents.len());
    while let Some((node, depth)) = waiting.pop() {
        ensure!(depth < MAX_NESTING, "its nodes nest more than {MAX_NESTING} deep");
        order.push(node);
        waiting.extend(children[node].drain(..).map(|child| (child, depth + 1)));
    }
    // No root leads to a cycle, and enough steps up from below one end inside it.
    if let Some(stranded) = children.iter().position(|children| !children.is_empty()) {
        let inside = parents.iter().fold(stranded, |node, _| parents[node].unwrap_or(node));
        bail!("node {inside} is part of a cycle");
    }
    Ok(order)
}
