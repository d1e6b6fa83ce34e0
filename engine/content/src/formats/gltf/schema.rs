//! The parts of glTF's JSON that are read.
//!
//! The `gltf` crate is not used, since it refuses valid files for what they hold beside their
//! meshes, and keeps nodes' transforms in single precision.

use anyhow::{Context, Result, ensure};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Declares JSON objects whose keys are in camel case and may all be absent.
macro_rules! objects {
    ($($(#[$about:meta])* $name:ident { $($(#[$note:meta])* $field:ident: $kind:ty,)* })*) => {$(
        $(#[$about])*
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub struct $name { $($(#[$note])* pub $field: $kind,)* }
    )*};
}

objects! {
    Document {
        extensions_used: Vec<String>,
        extensions_required: Vec<String>,
        scene: Option<Int>,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        skins: Vec<Skin>,
        cameras: Vec<Camera>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        samplers: Vec<Sampler>,
        images: Vec<Image>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<BufferView>,
        buffers: Vec<Buffer>,
        animations: Vec<IgnoredAny>,
    }
    /// What every version of glTF has in common.
    Preamble {
        asset: Asset,
    }
    Asset {
        /// The first files have a number here.
        version: serde_json::Value,
    }
    Scene {
        nodes: Vec<Int>,
    }
    Node {
        name: Option<String>,
        children: Vec<Int>,
        mesh: Option<Int>,
        skin: Option<Int>,
        camera: Option<Int>,
        weights: Vec<f32>,
        matrix: Option<Box<[f64; 16]>>,
        translation: [f64; 3],
        rotation: Option<[f64; 4]>,
        scale: Option<[f64; 3]>,
        extensions: NodeExtensions,
    }
    NodeExtensions {
        #[serde(rename = "EXT_mesh_gpu_instancing")]
        instancing: Option<Box<Instancing>>,
        #[serde(rename = "KHR_node_visibility")]
        visibility: Visibility,
    }
    Instancing {
        attributes: Attributes,
    }
    Visibility {
        visible: Option<bool>,
    }
    Mesh {
        primitives: Vec<Primitive>,
        weights: Vec<f32>,
    }
    Primitive {
        attributes: Attributes,
        indices: Option<Int>,
        material: Option<Int>,
        mode: Option<Int>,
        targets: Vec<Attributes>,
        extensions: Extensions,
    }
    Skin {
        joints: Vec<Int>,
        inverse_bind_matrices: Option<Int>,
    }
    Camera {
        perspective: Option<Perspective>,
    }
    Perspective {
        yfov: f32,
        znear: f32,
        zfar: Option<f32>,
    }
    Material {
        pbr_metallic_roughness: MetallicRoughness,
        emissive_factor: [f32; 3],
        emissive_texture: Option<Box<TextureInfo>>,
        normal_texture: Option<IgnoredAny>,
        occlusion_texture: Option<IgnoredAny>,
        alpha_mode: AlphaMode,
        alpha_cutoff: Option<f32>,
        double_sided: bool,
        extensions: MaterialExtensions,
    }
    MetallicRoughness {
        base_color_factor: Option<[f32; 4]>,
        base_color_texture: Option<Box<TextureInfo>>,
        metallic_roughness_texture: Option<IgnoredAny>,
    }
    MaterialExtensions {
        #[serde(rename = "KHR_materials_unlit")]
        unlit: Option<IgnoredAny>,
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
        specular_glossiness: Option<Box<SpecularGlossiness>>,
        #[serde(rename = "KHR_materials_emissive_strength")]
        emissive_strength: EmissiveStrength,
        #[serde(rename = "KHR_materials_transmission")]
        transmission: Transmission,
    }
    SpecularGlossiness {
        diffuse_factor: Option<[f32; 4]>,
        diffuse_texture: Option<Box<TextureInfo>>,
        specular_factor: Option<[f32; 3]>,
        specular_glossiness_texture: Option<Box<TextureInfo>>,
    }
    EmissiveStrength {
        emissive_strength: Option<f32>,
    }
    Transmission {
        transmission_factor: f32,
        transmission_texture: Option<Box<TextureInfo>>,
    }
    TextureInfo {
        index: Int,
        tex_coord: Int,
        extensions: TextureInfoExtensions,
    }
    TextureInfoExtensions {
        #[serde(rename = "KHR_texture_transform")]
        transform: TextureTransform,
    }
    TextureTransform {
        offset: [f32; 2],
        rotation: f32,
        scale: Option<[f32; 2]>,
        tex_coord: Option<Int>,
    }
    Texture {
        source: Option<Int>,
        sampler: Option<Int>,
        extensions: BTreeMap<String, TextureSource>,
    }
    TextureSource {
        source: Option<Int>,
    }
    Sampler {
        mag_filter: Int,
        min_filter: Int,
        wrap_s: Int,
        wrap_t: Int,
    }
    Image {
        uri: Option<Uri>,
        buffer_view: Option<Int>,
    }
    Accessor {
        buffer_view: Option<Int>,
        byte_offset: Int,
        component_type: Int,
        normalized: bool,
        count: Int,
        #[serde(rename = "type")]
        shape: Shape,
        sparse: Option<Box<Sparse>>,
    }
    Sparse {
        count: Int,
        indices: SparseList,
        values: SparseList,
    }
    SparseList {
        buffer_view: Int,
        byte_offset: Int,
        component_type: Int,
    }
    BufferView {
        buffer: Int,
        byte_offset: Int,
        byte_length: Int,
        byte_stride: Int,
        extensions: Extensions,
    }
    Buffer {
        uri: Option<Uri>,
        byte_length: Int,
    }
}

/// Only their names.
pub type Extensions = BTreeMap<String, IgnoredAny>;

/// Accessors by the names of their attributes. A map would take several times the memory.
#[derive(Default, Deserialize)]
#[serde(from = "BTreeMap<String, Int>")]
pub struct Attributes(Box<[(String, Int)]>);

/// A count or an index, which may be written as `3.0`.
#[derive(Clone, Copy, Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(try_from = "f64")]
pub struct Int(pub usize);

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum AlphaMode {
    #[default]
    Opaque,
    Mask,
    Blend,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "UPPERCASE")]
pub enum Shape {
    Scalar,
    Vec2,
    Vec3,
    Vec4,
    Mat4,
    #[default]
    #[serde(other)]
    Other,
}

pub enum Uri {
    Data(Vec<u8>),
    File(String),
}

/// Borrowed, since it may be most of a large file.
#[derive(Deserialize)]
struct UriText<'a>(#[serde(borrow)] Cow<'a, str>);

impl Document {
    /// A library of meshes, with no scene and no nodes, gets a node for each.
    pub fn add_nodes_if_none(&mut self) {
        if self.scenes.is_empty() && self.nodes.is_empty() {
            let node = |mesh| Node { mesh: Some(Int(mesh)), ..Node::default() };
            self.nodes = (0..self.meshes.len()).map(node).collect();
        }
    }
}

impl Attributes {
    pub fn get(&self, name: &str) -> Option<Int> {
        let found = self.0.binary_search_by(|(known, _)| known.as_str().cmp(name));
        found.ok().map(|index| self.0[index].1)
    }

    pub fn any(&self) -> Option<Int> {
        self.0.first().map(|&(_, accessor)| accessor)
    }
}

impl From<BTreeMap<String, Int>> for Attributes {
    fn from(map: BTreeMap<String, Int>) -> Self {
        Self(map.into_iter().collect())
    }
}

impl Int {
    /// The item at this index. `what` names one.
    pub fn of<'a, T>(self, list: &'a [T], what: &str) -> Result<&'a T> {
        list.get(self.0).with_context(|| format!("{what} {} does not exist", self.0))
    }
}

impl TryFrom<f64> for Int {
    type Error = anyhow::Error;

    fn try_from(number: f64) -> Result<Self> {
        ensure!(f64::from(number as u32) == number, "{number:?} is not a count or an index");
        Ok(Self(number as usize))
    }
}

impl<'de> Deserialize<'de> for Uri {
    fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let UriText(text) = UriText::deserialize(source)?;
        let Some(data) = text.strip_prefix("data:") else {
            return Ok(Self::File(urlencoding::decode(&text).as_deref().unwrap_or(&text).into()));
        };
        let config =
            GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
        let base64 = GeneralPurpose::new(&base64::alphabet::STANDARD, config);
        let bytes = data.split_once(";base64,").and_then(|(_, data)| base64.decode(data).ok());
        bytes.map(Self::Data).ok_or_else(|| serde::de::Error::custom("a data URI is not base64"))
    }
}
