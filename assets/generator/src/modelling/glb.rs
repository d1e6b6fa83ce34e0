//! Writes baked models as the scenes of one binary glTF file.

use super::material::Material;
use super::model::Model;
use super::solid::Chart;
use crate::math::bounds;
use glam::Vec3;
use serde_json::{Value, json};

const UNSIGNED_SHORT: u32 = 5123;
const FLOAT: u32 = 5126;

#[derive(Default)]
struct File {
    /// The buffer views: all positions and normals, all texture coordinates, and all indices.
    vectors: Vec<u8>,
    coordinates: Vec<u8>,
    indices: Vec<u8>,
    accessors: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
}

pub fn write(models: &[Model], png: &[u8]) -> Vec<u8> {
    let mut file = File::default();
    let scenes: Vec<Value> = models.iter().map(|model| file.scene(model)).collect();
    let (mut binary, mut views) = (Vec::new(), Vec::new());
    for data in [&file.vectors, &file.coordinates, &file.indices, png] {
        views.push(json!({"buffer": 0, "byteOffset": binary.len(), "byteLength": data.len()}));
        binary.extend(data);
        binary.resize(binary.len().next_multiple_of(4), 0);
    }
    views[0]["byteStride"] = json!(12);
    views[1]["byteStride"] = json!(4);
    let surface = json!({"baseColorTexture": {"index": 0}, "metallicFactor": 0});
    let mut materials = vec![
        json!({"pbrMetallicRoughness": surface}),
        json!({"pbrMetallicRoughness": surface, "extensions": {"KHR_materials_unlit": {}}}),
    ];
    if models.iter().flat_map(|model| &model.pieces).any(|piece| piece.material.translucent) {
        materials.push(json!({"pbrMetallicRoughness": surface, "alphaMode": "BLEND"}));
    }
    let document = json!({
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_materials_unlit"],
        "scene": 0,
        "scenes": scenes,
        "nodes": file.nodes,
        "meshes": file.meshes,
        "materials": materials,
        "textures": [{"source": 0}],
        "images": [{"bufferView": 3, "mimeType": "image/png"}],
        "accessors": file.accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": binary.len()}],
    });
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + text.len() + binary.len())];
    [
        header.as_flattened(),
        &word(text.len()),
        b"JSON",
        &text,
        &word(binary.len()),
        b"BIN\0",
        &binary,
    ]
    .concat()
}

/// Lit, unlit or translucent.
fn material_of(material: &Material) -> u8 {
    if material.translucent { 2 } else { material.emissive.into() }
}

impl File {
    fn scene(&mut self, model: &Model) -> Value {
        let first = self.nodes.len();
        let children_of = |parent: Option<usize>| -> Vec<usize> {
            let parts = (first..).zip(&model.parts);
            parts.filter(|(_, part)| part.parent == parent).map(|(node, _)| node).collect()
        };
        let charts: Vec<_> = model.charts().collect();
        for (index, part) in model.parts.iter().enumerate() {
            let origin = part.parent.map_or(Vec3::ZERO, |parent| model.parts[parent].pivot);
            let mut node =
                json!({"name": part.name, "translation": (part.pivot - origin).to_array()});
            if let Some(rotation) = part.rotation {
                node["rotation"] = json!(rotation.to_array());
            }
            let mut primitives = Vec::new();
            for material in 0..3 {
                let own = charts
                    .iter()
                    .filter(|chart| (chart.0, material_of(&chart.1)) == (index, material));
                let own: Vec<&Chart> = own.map(|(_, _, chart)| chart).collect();
                if !own.is_empty() && !part.is_instance {
                    primitives.push(self.primitive(&own, part.pivot, material));
                }
            }
            if part.is_instance {
                node["mesh"] = json!(self.meshes.len() - 1);
                node["rotation"] = json!([0, 1, 0, 0]);
            } else if !primitives.is_empty() {
                node["mesh"] = json!(self.meshes.len());
                self.meshes.push(json!({"primitives": primitives}));
            }
            let children = children_of(Some(index));
            if !children.is_empty() {
                node["children"] = json!(children);
            }
            self.nodes.push(node);
        }
        json!({"nodes": children_of(None)})
    }

    fn primitive(&mut self, charts: &[&Chart], pivot: Vec3, material: u8) -> Value {
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for chart in charts {
            indices
                .extend(chart.triangles.as_flattened().iter().map(|n| (vertices.len() + n) as u16));
            vertices.extend(chart.vertices.iter().copied());
        }
        let positions: Vec<Vec3> = vertices.iter().map(|vertex| vertex.position - pivot).collect();
        let position = self.vectors(&positions);
        let (min, max) = bounds(positions.into_iter());
        self.accessors[position]["min"] = json!(min.to_array());
        self.accessors[position]["max"] = json!(max.to_array());
        let normal = self.vectors(&vertices.iter().map(|vertex| vertex.normal).collect::<Vec<_>>());

        let coordinate =
            self.accessor(1, self.coordinates.len(), vertices.len(), "VEC2", UNSIGNED_SHORT);
        self.accessors[coordinate]["normalized"] = json!(true);
        let fractions = vertices.iter().flat_map(|vertex| vertex.uv.to_array());
        self.coordinates.extend(fractions.flat_map(|f| ((f * 65535.0 + 0.5) as u16).to_le_bytes()));

        let index = self.accessor(2, self.indices.len(), indices.len(), "SCALAR", UNSIGNED_SHORT);
        self.indices.extend(indices.into_iter().flat_map(u16::to_le_bytes));
        json!({
            "attributes": {"POSITION": position, "NORMAL": normal, "TEXCOORD_0": coordinate},
            "indices": index,
            "material": material,
        })
    }

    fn vectors(&mut self, vectors: &[Vec3]) -> usize {
        let accessor = self.accessor(0, self.vectors.len(), vectors.len(), "VEC3", FLOAT);
        self.vectors.extend(vectors.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes));
        accessor
    }

    fn accessor(&mut self, view: u8, offset: usize, count: usize, shape: &str, kind: u32) -> usize {
        self.accessors.push(json!({
            "bufferView": view, "byteOffset": offset, "count": count, "type": shape, "componentType": kind,
        }));
        self.accessors.len() - 1
    }
}
