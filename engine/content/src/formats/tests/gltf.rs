//! The structure of glTF and GLB files, and what can be wrong with it.

use super::*;
use crate::Bounds;
use glam::Mat4;
use raster::{Blend, Filter, Lighting, Sampler, Wrap};
use serde_json::{Value, json};
use std::cell::Cell;

/// A unit square as a strip, four one-byte indices, and a 16-bit grey PNG.
fn binary() -> Vec<u8> {
    let square = [[0.0f32, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
    let mut png = std::io::Cursor::new(Vec::new());
    image::DynamicImage::new_luma16(3, 2).write_to(&mut png, image::ImageFormat::Png).unwrap();
    [bytemuck::cast_slice(&square), &[0, 1, 2, 3], &png.into_inner()[..]].concat()
}

fn document() -> Value {
    let length = binary().len();
    json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [
            {"name": "hull", "mesh": 0, "children": [1], "translation": [0, 1, 0]},
            {"name": "turret", "mesh": 0, "children": [2], "translation": [0, 2, 0]},
            {"name": "muzzle", "camera": 0, "translation": [0, 0, -3]},
        ],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1.0, "znear": 0.5}}],
        "meshes": [{"primitives": [
            {"attributes": {"POSITION": 0, "TEXCOORD_0": 2}, "indices": 1, "mode": 5, "material": 0},
        ]}],
        "materials": [{
            "alphaMode": "MASK",
            "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
        }],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"minFilter": 9728, "wrapT": 33648}],
        "images": [{"bufferView": 2, "mimeType": "image/png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4, "byteOffset": 0,
             "min": [0, 0, 0], "max": [1, 1, 0]},
            {"bufferView": 1, "componentType": 5121, "type": "SCALAR", "count": 4, "sparse": {
                "count": 1,
                "indices": {"bufferView": 1, "componentType": 5121},
                "values": {"bufferView": 1},
            }},
            {"componentType": 5126, "type": "VEC2", "count": 4},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 48, "byteStride": 12},
            {"buffer": 0, "byteOffset": 48, "byteLength": 4},
            {"buffer": 0, "byteOffset": 52, "byteLength": length - 52},
        ],
        "buffers": [{"byteLength": length}],
    })
}

fn edited(pointer: &str, value: Value) -> Value {
    let mut document = document();
    *document.pointer_mut(pointer).unwrap() = value;
    document
}

fn glb(document: &Value) -> Vec<u8> {
    let header = ::gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let json = document.to_string().into_bytes().into();
    ::gltf::Glb { header, json, bin: Some(binary().into()) }.to_vec().unwrap()
}

fn load(bytes: &[u8]) -> Result<Model> {
    Ok(Model::scenes_from_bytes(bytes, &LoadOptions { warn: &|_| {}, ..PLAIN })?.remove(0))
}

#[test]
fn parts_keep_their_names_pivots_and_camera() {
    let model = load(&glb(&document())).unwrap();
    let (turret, muzzle) = (model.part("turret").unwrap(), model.part("muzzle").unwrap());
    assert_eq!(model.parts[muzzle].pivot(), Vec3::new(0.0, 3.0, -3.0));
    assert_eq!(model.bounds, Bounds { min: Vec3::Y, max: Vec3::new(1.0, 4.0, 0.0) });
    assert_eq!(model.triangles(), 4);

    let turned = model.pose(muzzle, &[(turret, Mat4::from_rotation_y(90f32.to_radians()))]);
    assert!(turned.transform_point3(Vec3::ZERO).abs_diff_eq(Vec3::new(-3.0, 3.0, 0.0), 1e-5));
    let camera = model.camera.unwrap();
    assert_eq!(camera.world_to_view.transform_point3(model.parts[muzzle].pivot()), Vec3::ZERO);
    assert_eq!((camera.near, camera.far), (0.5, f32::INFINITY));
}

#[test]
fn materials_and_samplers_follow_the_file() {
    let asked = Cell::new(None);
    let spy = |image, sampler| {
        assert_eq!(asked.replace(Some(sampler)), None, "a shared texture is made once");
        texture(image, sampler)
    };
    let options = LoadOptions { texture: &spy, ..PLAIN };
    let models = Model::scenes_from_bytes(&glb(&document()), &options).unwrap();
    let material = &models[0].parts[0].surfaces[0].material;
    assert_eq!((material.blend, material.lighting), (Blend::Mask(0.5), Lighting::Surface));
    assert_eq!(material.texture.as_ref().unwrap().size(), (3, 2));
    let Sampler { magnify, minify, mipmaps, wrap, .. } = asked.get().unwrap();
    assert_eq!((magnify, minify, mipmaps), (Filter::Bilinear, Filter::Nearest, false));
    assert_eq!(wrap, [Wrap::Repeat, Wrap::Mirror]);
}

#[test]
fn text_files_may_have_a_byte_order_mark_data_uris_and_neighbours() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my data.bin"), binary()).unwrap();
    let buffers = json!([
        {"byteLength": binary().len(), "uri": "my%20data.bin"},
        {"byteLength": 4, "uri": "data:application/octet-stream;base64,AAECAw=="},
    ]);
    let mut document = edited("/buffers", buffers);
    document["bufferViews"][1] = json!({"buffer": 1, "byteLength": 4});
    let path = folder.path().join("model.gltf");
    std::fs::write(&path, format!("\u{feff}{document:#}").replace('\n', "\r\n")).unwrap();
    assert_eq!(Model::open(&path, &PLAIN).unwrap().triangles(), 4);
}

#[test]
fn a_missing_texture_is_a_warning() {
    let said = Cell::new(String::new());
    let options = LoadOptions { warn: &|warning| said.set(warning.into()), ..PLAIN };
    let file = glb(&edited("/images/0", json!({"uri": "maps/lost%20skin.png"})));
    let models = Model::scenes_from_bytes(&file, &options).unwrap();
    assert_eq!(models[0].parts[0].surfaces[0].material.texture, None);
    assert_eq!(said.take(), "the texture lost skin.png is missing");
}

#[test]
fn each_fault_is_named() {
    let chain = |length: usize, copies: usize| -> Value {
        let link = |node: usize| json!({"children": vec![node + 1; copies]});
        (0..length).map(link).chain([json!({})]).collect()
    };
    for (pointer, value, complaint) in [
        ("/nodes/1/children/0", json!(0), "cycle"),
        ("/nodes", chain(300, 1), "nest more than 256"),
        ("/nodes", chain(60, 2), "more than 500000 parts"),
        ("/nodes/0/mesh", json!(7), "mesh 7 does not exist"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(7), "does not exist"),
        ("/accessors/0/count", json!(3), "an index is past its 3 vertices"),
        ("/accessors/2/count", json!(3), "it has 3 elements, and TEXCOORD_0 needs 4"),
        ("/accessors/0/count", json!(4_000_000_000u64), "do not fit"),
        ("/accessors/0/type", json!("VEC2"), "wrong type for POSITION"),
        ("/bufferViews/2/byteOffset", json!(0), "not a readable PNG"),
        ("/buffers/0/byteLength", json!(9999), "cut short"),
        ("/buffers/0", json!({"byteLength": 4, "uri": "other.bin"}), "other.bin, which is missing"),
        ("", json!({"asset": {"version": "1.0"}, "nodes": {}}), "export it again as glTF 2.0"),
    ] {
        let error = format!("{:#}", load(&glb(&edited(pointer, value))).unwrap_err());
        assert!(error.contains(complaint), "{pointer}: {error}");
    }
}

#[test]
fn every_truncation_is_refused() {
    let whole = glb(&document());
    for length in 0..whole.len() {
        assert!(load(&whole[..length]).is_err(), "{length} bytes");
    }
}

#[test]
fn no_value_anywhere_in_the_document_causes_a_panic() {
    fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
        let named = value.as_object().into_iter().flatten().map(|(k, v)| (k.clone(), v));
        let listed =
            value.as_array().into_iter().flatten().zip(0..).map(|(v, i)| (i.to_string(), v));
        named.chain(listed).for_each(|(key, child)| pointers(child, format!("{at}/{key}"), all));
        all.push(at);
    }
    // With everything that is read.
    let mut whole = document();
    let map = json!({"index": 0, "extensions": {"KHR_texture_transform": {"rotation": 1, "texCoord": 0}}});
    whole["materials"][0]["emissiveFactor"] = json!([1, 0, 0]);
    whole["materials"][0]["emissiveTexture"] = map.clone();
    whole["materials"][0]["extensions"] = json!({"KHR_materials_transmission": {"transmissionFactor": 1, "transmissionTexture": map}});
    let accessors = whole["accessors"].as_array_mut().unwrap();
    accessors.push(json!({"bufferView": 2, "componentType": 5121, "type": "VEC4", "count": 4}));
    accessors.push(json!({"componentType": 5121, "type": "VEC4", "count": 4}));
    accessors.push(json!({"componentType": 5126, "type": "MAT4", "count": 1}));
    let primitive = &mut whole["meshes"][0]["primitives"][0];
    primitive["targets"] = json!([{"POSITION": 0}]);
    primitive["attributes"] =
        json!({"POSITION": 0, "NORMAL": 0, "TEXCOORD_0": 2, "WEIGHTS_0": 3, "JOINTS_0": 4});
    whole["skins"] = json!([{"joints": [2], "inverseBindMatrices": 5}]);
    whole["nodes"][1] = json!({
        "mesh": 0, "skin": 0, "weights": [1], "children": [2], "scale": [1, 1, 1],
        "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0, "ROTATION": 3}}},
    });
    assert_eq!(load(&glb(&whole)).unwrap().triangles(), 10);
    let mut all = Vec::new();
    pointers(&whole, String::new(), &mut all);
    let numbers = [0, 1, 2, 4, 6, 5120, 5123, 5126, u32::MAX.into(), u64::MAX].map(Value::from);
    let others =
        [json!(null), json!(1e39), json!("orthographic"), json!("MAT4"), json!({}), json!([])];
    let mut refused = 0;
    for pointer in &all {
        for value in numbers.iter().chain(&others) {
            let mut document = whole.clone();
            *document.pointer_mut(pointer).unwrap() = value.clone();
            refused += usize::from(load(&glb(&document)).is_err());
        }
    }
    assert!(refused > all.len() && refused < all.len() * (numbers.len() + others.len()));
}
