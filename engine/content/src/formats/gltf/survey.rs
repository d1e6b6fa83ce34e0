//! Lists what a file's scenes show, and holds it to the limits, from its JSON alone.

use super::Scenes;
use super::extensions::refuse_compression;
use super::material::emits;
use super::schema::{Document, Int, Node};
use super::topology::Topology;
use crate::formats::limits::{Budget, MAX_INSTANCES, MAX_NESTING, MAX_TRIANGLES};
use crate::formats::shading::mesh_memory;
use crate::formats::sources::ModelFiles;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;

/// What a part takes, in bytes, while it is made and when it is drawn.
const PART_BYTES: u64 = 600;

/// One appearance of a node in a scene.
#[derive(Clone, Copy)]
pub struct SceneNode {
    pub node: usize,
    /// Its place in the same list.
    pub parent: Option<usize>,
    /// None if it has none, or is hidden.
    pub mesh: Option<Int>,
}

pub struct Survey {
    /// The nodes of each, depth first. There is at least one.
    pub scenes: Vec<Vec<SceneNode>>,
    /// Those in use, with None for the default one.
    pub materials: BTreeSet<Option<Int>>,
    parts: Budget,
    triangles: Budget,
    meshes: BTreeSet<MeshKey>,
    /// The triangles and primitives of `meshes`: all of them, and then those with emission.
    sizes: [(usize, usize); 2],
}

/// A mesh, and the node whose own pose it has, if any.
pub type MeshKey = (Int, Option<usize>);

pub fn mesh_key(mesh: Int, index: usize, node: &Node) -> MeshKey {
    (mesh, (node.skin.is_some() || !node.weights.is_empty()).then_some(index))
}

/// How many copies of its mesh it shows, if it is instanced.
pub fn instances(node: &Node, document: &Document) -> Result<Option<usize>> {
    let accessor = node.extensions.instancing.as_ref().and_then(|it| it.attributes.any());
    accessor.map(|it| Ok(it.of(&document.accessors, "accessor")?.count.0)).transpose()
}

impl Survey {
    pub fn new(document: &Document, wanted: Scenes, files: &ModelFiles) -> Result<Self> {
        let mut survey = Self {
            scenes: Vec::new(),
            materials: BTreeSet::new(),
            parts: Budget::new(MAX_INSTANCES, "parts and surfaces"),
            triangles: Budget::new(MAX_TRIANGLES, "triangles"),
            meshes: BTreeSet::new(),
            sizes: [(0, 0); 2],
        };
        for roots in roots(document, wanted)? {
            let (mut scene, triangles) = (Vec::new(), survey.triangles.spent());
            for root in roots {
                survey.walk(root, None, &mut Vec::new(), &mut scene, document, files)?;
            }
            if survey.triangles.spent() == triangles {
                files.warn("its scene has no triangles to show".into());
            }
            survey.scenes.push(scene);
        }
        Ok(survey)
    }

    /// Emission takes a second mesh.
    pub fn has_room_for_emission(&self) -> bool {
        self.sizes[0].0 + self.sizes[1].0 <= MAX_TRIANGLES
    }

    /// The most that its meshes and parts will take, in bytes.
    pub fn memory(&self) -> u64 {
        let sizes = &self.sizes[..1 + usize::from(self.has_room_for_emission())];
        let meshes = sizes.iter().map(|&(triangles, meshes)| mesh_memory(triangles, meshes));
        meshes.sum::<u64>() + PART_BYTES * self.parts.spent() as u64
    }

    /// `ancestors` are indices of nodes, each with whether it is visible.
    fn walk(
        &mut self,
        index: Int,
        parent: Option<usize>,
        ancestors: &mut Vec<(Int, bool)>,
        scene: &mut Vec<SceneNode>,
        document: &Document,
        files: &ModelFiles,
    ) -> Result<()> {
        let node = index.of(&document.nodes, "node")?;
        ensure!(ancestors.iter().all(|it| it.0 != index), "node {} is part of a cycle", index.0);
        ensure!(ancestors.len() < MAX_NESTING, "its nodes nest more than {MAX_NESTING} deep");
        self.parts.spend(1)?;
        let is_visible = node.extensions.visibility.visible != Some(false)
            && ancestors.last().is_none_or(|it| it.1);
        let mesh = node.mesh.filter(|_| is_visible);
        if let Some(mesh) = mesh {
            self.add_mesh(
                mesh_key(mesh, index.0, node),
                instances(node, document)?,
                document,
                files,
            )?;
        }
        let place = scene.len();
        scene.push(SceneNode { node: index.0, parent, mesh });
        ancestors.push((index, is_visible));
        for &child in &node.children {
            self.walk(child, Some(place), ancestors, scene, document, files)?;
        }
        ancestors.pop();
        Ok(())
    }

    fn add_mesh(
        &mut self,
        key: MeshKey,
        instances: Option<usize>,
        document: &Document,
        files: &ModelFiles,
    ) -> Result<()> {
        let (mesh, copies) = (key.0.of(&document.meshes, "mesh")?, instances.unwrap_or(1).max(1));
        self.parts.spend(instances.unwrap_or(0))?;
        self.parts.spend(mesh.primitives.len().saturating_mul(copies))?;
        let is_new = self.meshes.insert(key);
        for primitive in &mesh.primitives {
            let topology =
                Topology::of(primitive, document).with_context(|| format!("mesh {}", key.0.0))?;
            self.triangles.spend(topology.triangles().saturating_mul(copies))?;
            topology.left_out().inspect(|feature| files.leave_out(feature));
            if !is_new || topology.triangles() == 0 {
                continue;
            }
            let mut accessors =
                primitive.attributes.get("POSITION").into_iter().chain(primitive.indices);
            if accessors
                .any(|it| document.accessors.get(it.0).is_some_and(|it| it.buffer_view.is_none()))
            {
                refuse_compression(primitive.extensions.keys())?;
            }
            let material = primitive.material.map(|it| it.of(&document.materials, "material"));
            let passes = 1 + usize::from(material.transpose()?.is_some_and(emits));
            for (triangles, primitives) in &mut self.sizes[..passes] {
                *triangles += topology.triangles();
                *primitives += 1;
            }
            self.materials.insert(primitive.material);
        }
        Ok(())
    }
}

/// Of each scene. A file with no scene shows every node.
fn roots(document: &Document, wanted: Scenes) -> Result<Vec<Vec<Int>>> {
    if document.scenes.is_empty() {
        let children = BTreeSet::from_iter(document.nodes.iter().flat_map(|node| &node.children));
        let nodes = (0..document.nodes.len()).map(Int);
        return Ok(vec![nodes.filter(|node| !children.contains(node)).collect()]);
    }
    Ok(match wanted {
        Scenes::Default => {
            vec![document.scene.unwrap_or_default().of(&document.scenes, "scene")?.nodes.clone()]
        }
        Scenes::All => document.scenes.iter().map(|scene| scene.nodes.clone()).collect(),
    })
}
