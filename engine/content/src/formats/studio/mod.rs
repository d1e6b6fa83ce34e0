//! Reads 3D Studio's `.3ds` files. Lights are left out, and of an animation all but its first pose.

mod chunk;
mod hierarchy;
mod material;
mod mesh;
mod node;
pub(super) mod tag;

use super::limits::{Budget, MAX_INSTANCES, MAX_MATERIALS, shortened};
use super::raw::{RawCamera, RawMaterial, RawMesh};
use crate::name::Name;
use anyhow::{Context, Result, ensure};
use chunk::Chunk;
use glam::{DAffine3, DVec3};
use mesh::Mesh;
use node::Node;
use std::collections::{BTreeMap, BTreeSet};

/// From 3DS's space, in which Z is up.
const UPRIGHT: DAffine3 = DAffine3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y, DVec3::ZERO);
/// A camera's width of view in degrees, times its lens in millimetres.
const DEGREES_BY_LENS: f32 = 2400.0;
const HEIGHT_BY_WIDTH: f32 = 0.75;

struct Object {
    name: Name,
    mesh: Mesh,
    /// For each of the mesh's materials, unless the file does not describe it.
    materials: Vec<Option<usize>>,
}

struct Reader {
    objects: Vec<Object>,
    nodes: Vec<Node>,
    materials: Vec<RawMaterial>,
    materials_by_name: BTreeMap<Name, usize>,
    camera: Option<RawCamera>,
    left_out: BTreeSet<&'static str>,
    parts: Budget,
}

pub fn read(bytes: &[u8]) -> Result<RawMesh> {
    ensure!(bytes.starts_with(&tag::MAIN.to_le_bytes()), "it is not a 3DS file");
    let mut main = Chunk::file(bytes).child()?.context("it is empty")?;
    let mut reader = Reader {
        objects: Vec::new(),
        nodes: Vec::new(),
        materials: Vec::new(),
        materials_by_name: BTreeMap::new(),
        camera: None,
        left_out: BTreeSet::new(),
        parts: Budget::new(MAX_INSTANCES, "objects and nodes"),
    };
    while let Some(mut section) = main.child()? {
        if matches!(section.tag, tag::EDITOR | tag::KEYFRAMER) {
            while let Some(chunk) = section.child()? {
                reader.take(chunk)?;
            }
        }
    }
    let Reader { mut objects, nodes, materials, materials_by_name, camera, mut left_out, .. } =
        reader;
    for Object { mesh, materials, .. } in &mut objects {
        materials.extend(mesh.materials.iter().map(|name| materials_by_name.get(name).copied()));
        left_out.extend(materials.contains(&None).then_some("undefined materials"));
    }
    left_out.extend(nodes.iter().any(|node| node.is_animated).then_some("animation"));
    let (parts, anchor) = hierarchy::parts(&objects, nodes)?;
    let mut raw = RawMesh { parts, materials, camera, left_out };
    raw.recenter(anchor)?;
    Ok(raw)
}

impl Reader {
    fn take(&mut self, mut chunk: Chunk) -> Result<()> {
        match chunk.tag {
            tag::MATERIAL => {
                Budget::new(MAX_MATERIALS, "materials").spend(self.materials.len() + 1)?;
                let (name, material) = material::read(chunk, &mut self.left_out)?;
                self.materials_by_name.entry(name).or_insert(self.materials.len());
                self.materials.push(material);
            }
            tag::OBJECT => {
                let name = chunk.name()?;
                self.take_object(&name, chunk)
                    .with_context(|| format!("object {:?}", shortened(&name.text)))?;
            }
            tag::AMBIENT_NODE..=tag::SPOTLIGHT_NODE => {
                self.parts.spend(1)?;
                self.nodes.push(Node::read(chunk)?);
            }
            _ => {}
        }
        Ok(())
    }

    fn take_object(&mut self, name: &Name, mut object: Chunk) -> Result<()> {
        while let Some(chunk) = object.child()? {
            match chunk.tag {
                tag::MESH => {
                    self.parts.spend(1)?;
                    let mesh = Mesh::read(chunk)?;
                    self.objects.push(Object { name: name.clone(), mesh, materials: Vec::new() });
                }
                tag::LIGHT => _ = self.left_out.insert("lights"),
                tag::CAMERA if self.camera.is_none() => self.camera = read_camera(chunk)?,
                _ => {}
            }
        }
        Ok(())
    }
}

/// None for a camera that can see nothing.
fn read_camera(mut camera: Chunk) -> Result<Option<RawCamera>> {
    let [position, target] =
        [camera.vec3()?, camera.vec3()?].map(|it| UPRIGHT.transform_point3(it.into()).as_vec3());
    let (roll, degrees) = (camera.f32()?.to_radians(), DEGREES_BY_LENS / camera.f32()?);
    let fov_y = 2.0 * libm::atanf(HEIGHT_BY_WIDTH * libm::tanf(degrees.to_radians() / 2.0));
    let sees = (1.0..179.0).contains(&degrees) && position.distance(target).is_normal();
    Ok(sees.then_some(RawCamera { position, target, roll, fov_y }))
}
