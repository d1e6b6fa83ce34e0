//! Makes a model of a scene's nodes. Transforms stay in double precision until it is recentred.

use super::mesh::{MeshReader, PosedMesh};
use super::schema::{Document, Int, Node, Shape};
use super::survey::{MeshKey, SceneNode, instances, mesh_key};
use super::vertices::Pose;
use crate::formats::limits::shortened;
use crate::formats::origin::Extent;
use crate::formats::raw::depth_first;
use crate::model::{Model, ModelCamera, Part};
use anyhow::{Context, Result};
use glam::{DAffine3, DMat4, DQuat, DVec3, Mat4, Quat, Vec3};
use std::collections::BTreeMap;

/// A part, before it is recentred.
struct PlacedPart {
    name: String,
    parent: Option<usize>,
    local: DAffine3,
    world: DAffine3,
    mesh: PosedMesh,
}

pub struct SceneReader<'a> {
    document: &'a Document,
    reader: MeshReader<'a>,
    meshes: BTreeMap<MeshKey, PosedMesh>,
    /// The matrices of each skin's joints.
    skins: BTreeMap<Int, Vec<DMat4>>,
    /// Of every node, since a joint need not be in the scene. Empty until a skin needs them.
    worlds: Vec<DAffine3>,
}

impl<'a> SceneReader<'a> {
    pub fn new(reader: MeshReader<'a>) -> Self {
        let document = reader.accessors.buffers.document;
        Self {
            document,
            reader,
            meshes: BTreeMap::new(),
            skins: BTreeMap::new(),
            worlds: Vec::new(),
        }
    }

    pub fn read(&mut self, scene: &[SceneNode]) -> Result<Model> {
        let mut placed: Vec<PlacedPart> = Vec::with_capacity(scene.len());
        let (mut part_of_shown, mut cameras) = (Vec::new(), Vec::new());
        for shown in scene {
            let node = &self.document.nodes[shown.node];
            let (mut parent, mut local) =
                (shown.parent.map(|it| part_of_shown[it]), transform(node));
            let mut world = parent.map_or(local, |parent: usize| placed[parent].world * local);
            // A skinned mesh ignores its node's transform, even one that would flatten it.
            if node.skin.is_some() && !world.inverse().is_finite() {
                (parent, local, world) = (None, DAffine3::IDENTITY, DAffine3::IDENTITY);
            }
            cameras.extend(node.camera.map(|camera| (camera, world)));
            let read = |mesh: Int| {
                self.mesh(mesh, shown.node, world).with_context(|| format!("mesh {}", mesh.0))
            };
            let mesh = shown.mesh.map(read).transpose()?.unwrap_or_default();
            let (name, index) = (shortened(node.name.as_deref().unwrap_or_default()), placed.len());
            part_of_shown.push(index);
            let Some(count) = instances(node, self.document)?.filter(|_| shown.mesh.is_some())
            else {
                placed.push(PlacedPart { name, parent, local, world, mesh });
                continue;
            };
            placed.push(PlacedPart { name, parent, local, world, mesh: PosedMesh::default() });
            for (local, number) in self.instance_transforms(node, count)?.into_iter().zip(1..) {
                let (name, mesh) = (format!("instance {number}"), mesh.clone());
                placed.push(PlacedPart {
                    name,
                    parent: Some(index),
                    local,
                    world: world * local,
                    mesh,
                });
            }
        }
        let (parts, origin) = recenter(placed);
        Ok(Model::new(parts, self.camera(cameras, origin)?))
    }

    fn mesh(&mut self, mesh: Int, index: usize, world: DAffine3) -> Result<PosedMesh> {
        let (node, described) = (&self.document.nodes[index], &self.document.meshes[mesh.0]);
        let key = mesh_key(mesh, index, node);
        if let Some(known) = self.meshes.get(&key) {
            return Ok(known.clone());
        }
        if let Some(skin) = node.skin.filter(|skin| !self.skins.contains_key(skin)) {
            let joints = self.joint_matrices(skin).with_context(|| format!("skin {}", skin.0))?;
            self.skins.insert(skin, joints);
        }
        let pose = Pose {
            weights: if node.weights.is_empty() { &described.weights } else { &node.weights },
            joints: node.skin.map(|skin| &self.skins[&skin][..]),
            to_node: world.inverse(),
        };
        let posed = self.reader.read(described, pose)?;
        Ok(self.meshes.entry(key).or_insert(posed).clone())
    }

    fn joint_matrices(&mut self, skin: Int) -> Result<Vec<DMat4>> {
        if self.worlds.is_empty() {
            self.worlds = world_transforms(&self.document.nodes)?;
        }
        let skin = skin.of(&self.document.skins, "skin")?;
        let accessors = &mut self.reader.accessors;
        let open =
            |it| accessors.open(it, "inverseBindMatrices", &[Shape::Mat4], skin.joints.len());
        let inverses = skin.inverse_bind_matrices.map(open).transpose()?;
        let matrix = |(number, joint): (usize, &Int)| {
            let inverse =
                inverses.as_ref().map(|it| Mat4::from_cols_array(&it.get(number, [0.0; 16])));
            Ok(DMat4::from(*joint.of(&self.worlds, "node")?)
                * inverse.unwrap_or_default().as_dmat4())
        };
        skin.joints.iter().enumerate().map(matrix).collect()
    }

    fn instance_transforms(&mut self, node: &Node, count: usize) -> Result<Vec<DAffine3>> {
        let mut open = |name, shape| {
            let index = node.extensions.instancing.as_ref().and_then(|it| it.attributes.get(name));
            index.map(|it| self.reader.accessors.open(it, name, &[shape], count)).transpose()
        };
        let (translations, scales) =
            (open("TRANSLATION", Shape::Vec3)?, open("SCALE", Shape::Vec3)?);
        let rotations = open("ROTATION", Shape::Vec4)?;
        let transform = |index| {
            let scale = scales.as_ref().map_or(Vec3::ONE, |it| it.get(index, [0.0; 3]).into());
            let rotation = rotations.as_ref().map(|it| Quat::from_array(it.get(index, [0.0; 4])));
            let translation = translations.as_ref().map(|it| Vec3::from(it.get(index, [0.0; 3])));
            let (rotation, translation) =
                (rotation.unwrap_or_default(), translation.unwrap_or_default());
            DAffine3::from_scale_rotation_translation(
                scale.into(),
                rotation.as_dquat(),
                translation.into(),
            )
        };
        Ok((0..count).map(transform).collect())
    }

    /// The first perspective one of `cameras`, which come with their nodes' transforms.
    fn camera(
        &self,
        mut cameras: Vec<(Int, DAffine3)>,
        origin: DVec3,
    ) -> Result<Option<ModelCamera>> {
        let files = self.reader.files;
        cameras.sort_by_key(|&(index, _)| index);
        for (index, world) in cameras {
            let Some(lens) = &index.of(&self.document.cameras, "camera")?.perspective else {
                files.leave_out("orthographic cameras");
                continue;
            };
            let (fov_y, near, far) = (lens.yfov, lens.znear, lens.zfar.unwrap_or(f32::INFINITY));
            let world_to_view =
                DMat4::from(DAffine3::from_translation(-origin) * world).as_mat4().inverse();
            let sees = fov_y > 0.0 && fov_y < std::f32::consts::PI && near > 0.0 && far > near;
            if sees && world_to_view.is_finite() {
                return Ok(Some(ModelCamera { world_to_view, fov_y, near, far }));
            }
            files.warn(format!("camera {} can see nothing", index.0));
        }
        Ok(None)
    }
}

/// From its space to its parent's.
fn transform(node: &Node) -> DAffine3 {
    if let Some(matrix) = &node.matrix {
        return DAffine3::from_mat4(DMat4::from_cols_array(matrix));
    }
    let scale = node.scale.map_or(DVec3::ONE, DVec3::from);
    let rotation = node.rotation.map_or(DQuat::IDENTITY, DQuat::from_array);
    DAffine3::from_scale_rotation_translation(scale, rotation, node.translation.into())
}

fn world_transforms(nodes: &[Node]) -> Result<Vec<DAffine3>> {
    let mut parents = vec![None; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for child in &node.children {
            child.of(nodes, "node")?;
            parents[child.0] = Some(index);
        }
    }
    let mut worlds = Vec::from_iter(nodes.iter().map(transform));
    for index in depth_first(&parents)? {
        worlds[index] = parents[index].map_or(worlds[index], |it| worlds[it] * worlds[index]);
    }
    Ok(worlds)
}

/// Moves the origin, and any pivot that is far from the model, to the model. Every transform then
/// fits in single precision. Gives the new origin too.
fn recenter(mut placed: Vec<PlacedPart>) -> (Vec<Part>, DVec3) {
    let corners = |PlacedPart { world, mesh, .. }: &PlacedPart| {
        mesh.bounds.corners().map(|corner| world.transform_point3(mesh.pivot + corner.as_dvec3()))
    };
    let is_solid = |part: &PlacedPart| !part.mesh.surfaces.is_empty();
    let extent = Extent::around(placed.iter().filter(|it| is_solid(it)).flat_map(corners));
    let origin = extent.origin();
    for part in
        placed.iter_mut().filter(|it| !is_solid(it) && extent.is_far_from(it.world.translation))
    {
        let pivot = part.world.inverse().transform_point3(origin);
        part.mesh.pivot = if pivot.is_finite() { pivot } else { DVec3::ZERO };
    }
    let pivots = Vec::from_iter(placed.iter().map(|part| part.mesh.pivot));
    let mut parts: Vec<Part> = Vec::with_capacity(placed.len());
    for PlacedPart { name, parent, local, mesh: PosedMesh { surfaces, bounds, pivot }, .. } in
        placed
    {
        let from_parent = DAffine3::from_translation(-parent.map_or(origin, |it| pivots[it]));
        let local = DMat4::from(from_parent * local * DAffine3::from_translation(pivot)).as_mat4();
        let rest = parent.map_or(local, |parent| parts[parent].rest * local);
        parts.push(Part { name, parent, local, rest, surfaces, bounds });
    }
    (parts, origin)
}
