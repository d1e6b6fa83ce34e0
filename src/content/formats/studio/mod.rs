//! Reads 3D Studio's `.3ds` files. Lights are left out, and of an animation all but its first pose.
//!
//! It uses nothing of the game but `limits`, `sketch` and `text`, so that `fuzz/` can build it alone.

mod chunk;
mod hierarchy;
mod material;
mod mesh;
mod node;
pub(super) mod tag;

use super::limits::{Allowance, MAX_INSTANCES, MAX_MATERIALS, shortened};
use super::sketch::{Paint, Sketch, Viewpoint};
use anyhow::{Context, Result, ensure};
use chunk::Chunk;
use glam::{Affine3A, Vec3A};
use mesh::Mesh;
use node::Node;
use std::collections::BTreeMap;

/// From 3DS's space, in which Z is up.
const UPRIGHT: Affine3A = Affine3A::from_cols(Vec3A::X, Vec3A::NEG_Z, Vec3A::Y, Vec3A::ZERO);
/// A camera's width of view in degrees, times its lens in millimetres.
const DEGREES_BY_LENS: f32 = 2400.0;
const HEIGHT_BY_WIDTH: f32 = 0.75;

struct Object {
    name: String,
    mesh: Mesh,
    /// For each of the mesh's materials, unless the file does not describe it.
    paints: Vec<Option<usize>>,
}

struct Reader {
    objects: Vec<Object>,
    nodes: Vec<Node>,
    paints: Vec<Paint>,
    paints_by_name: BTreeMap<String, usize>,
    camera: Option<Viewpoint>,
    parts: Allowance,
    materials: Allowance,
}

pub fn read(bytes: &[u8]) -> Result<Sketch> {
    ensure!(bytes.starts_with(&tag::MAIN.to_le_bytes()), "it is not a 3DS file");
    let mut main = Chunk::file(bytes).child()?.context("it is empty")?;
    let mut reader = Reader {
        objects: Vec::new(),
        nodes: Vec::new(),
        paints: Vec::new(),
        paints_by_name: BTreeMap::new(),
        camera: None,
        parts: Allowance::new(MAX_INSTANCES, "objects and nodes"),
        materials: Allowance::new(MAX_MATERIALS, "materials"),
    };
    while let Some(mut section) = main.child()? {
        if matches!(section.tag, tag::EDITOR | tag::KEYFRAMER) {
            while let Some(chunk) = section.child()? {
                reader.take(chunk)?;
            }
        }
    }
    let Reader { mut objects, nodes, paints, paints_by_name, camera, .. } = reader;
    for Object { mesh, paints, .. } in &mut objects {
        paints.extend(mesh.materials.iter().map(|name| paints_by_name.get(name).copied()));
    }
    Ok(Sketch { pieces: hierarchy::pieces(&objects, nodes)?, paints, camera })
}

impl Reader {
    fn take(&mut self, mut chunk: Chunk) -> Result<()> {
        match chunk.tag {
            tag::MATERIAL => {
                self.materials.spend(1)?;
                let (name, paint) = material::read(chunk)?;
                self.paints_by_name.entry(name).or_insert(self.paints.len());
                self.paints.push(paint);
            }
            tag::OBJECT => {
                let name = shortened(&chunk.name()?);
                self.take_object(&name, chunk).with_context(|| format!("object {name:?}"))?;
            }
            tag::AMBIENT_NODE..=tag::SPOTLIGHT_NODE => {
                self.parts.spend(1)?;
                let node = Node::read(chunk)?;
                self.nodes.push(Node { object: shortened(&node.object), ..node });
            }
            _ => {}
        }
        Ok(())
    }

    fn take_object(&mut self, name: &str, mut object: Chunk) -> Result<()> {
        while let Some(chunk) = object.child()? {
            match chunk.tag {
                tag::MESH => {
                    self.parts.spend(1)?;
                    let mesh = Mesh::read(chunk)?;
                    self.objects.push(Object { name: name.into(), mesh, paints: Vec::new() });
                }
                tag::CAMERA if self.camera.is_none() => self.camera = viewpoint(chunk)?,
                _ => {}
            }
        }
        Ok(())
    }
}

/// None for a camera that can see nothing.
fn viewpoint(mut camera: Chunk) -> Result<Option<Viewpoint>> {
    let [position, target] =
        [camera.vec3()?, camera.vec3()?].map(|it| UPRIGHT.transform_point3(it));
    let (roll, degrees) = (camera.f32()?.to_radians(), DEGREES_BY_LENS / camera.f32()?);
    let fov_y = 2.0 * libm::atanf(HEIGHT_BY_WIDTH * libm::tanf(degrees.to_radians() / 2.0));
    let sees = (1.0..179.0).contains(&degrees) && position.distance(target).is_normal();
    Ok(sees.then_some(Viewpoint { position, target, roll, fov_y }))
}
