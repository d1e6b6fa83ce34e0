use crate::{number, panzer, report, screenshot};
use image::RgbImage;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

/// Two instances of a half-bright red square, 1 m wide: right of the origin, and left and below.
fn squares(folder: &TempDir, nodes: Value) -> PathBuf {
    let corners = [[0.0f32, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
    std::fs::write(folder.path().join("square.bin"), bytemuck::cast_slice(&corners)).unwrap();
    let document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": nodes}],
        "nodes": [
            {"mesh": 0},
            {"mesh": 0, "translation": [-1, -1, 0]},
            {"camera": 0, "translation": [0, 0, 2]},
        ],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 2.0 * 0.5f32.atan(), "znear": 0.1}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
        "materials": [{"doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": [0.4, 0, 0, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4,
                       "min": [0, 0, 0], "max": [1, 1, 0]}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "buffers": [{"byteLength": 48, "uri": "square.bin"}],
    });
    let path = folder.path().join("squares.gltf");
    std::fs::write(&path, document.to_string()).unwrap();
    path
}

fn view(folder: &TempDir, nodes: Value, size: &str) -> Command {
    let mut command = panzer("view --headless --unlit --simd scalar --frames 2 --size");
    command.arg(size).arg(squares(folder, nodes));
    command
}

#[test]
fn the_file_s_camera_and_colours_are_used() {
    let folder = tempfile::tempdir().unwrap();
    let expected = RgbImage::from_fn(64, 64, |x, y| {
        [if (x >= 32) == (y < 32) { 102 } else { 0 }, 0, 0].into()
    });
    assert!(screenshot(&mut view(&folder, json!([0, 1, 2]), "64x64")) == expected);

    let report = report(&mut view(&folder, json!([0, 1, 2]), "64x64"));
    assert_eq!((&report["triangles"], &report["simd"]), (&4.into(), &"scalar".into()));
    assert!(number(&report["median_ms"]) > 0.0);
}

#[test]
fn a_model_with_no_camera_is_framed_whole_at_any_shape() {
    let folder = tempfile::tempdir().unwrap();
    for size in ["200x50", "50x200"] {
        let picture = screenshot(&mut view(&folder, json!([0, 1]), size));
        let (right, bottom) = (picture.width() - 1, picture.height() - 1);
        let lit: Vec<_> = picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 0).collect();
        assert!(lit.len() > 300, "{size}: {} pixels", lit.len());
        assert!(lit.iter().all(|&(x, y, _)| x % right > 0 && y % bottom > 0), "{size}");
    }
}

/// A square with a striped bump map and a texture that is missing, and a small triangle.
fn plaque(folder: &TempDir, options: &str) -> Command {
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    write("plaque.mtl", "newmtl ribbed\nmap_Kd lost.png\nbump RIBS.PNG");
    write(
        "plaque.obj",
        "mtllib plaque.mtl\nv 0 0 0\nv 0 4 0\nv 4 4 0\nv 4 0 0\nv 0 0 1\nvt 0 0\nvt 0 1\nvt 1 1\nvt 1 0\n\
         o stay\nf 1 2 5\no plate\nusemtl ribbed\nf 1/1 2/2 3/3 4/4",
    );
    let ribs = RgbImage::from_fn(64, 64, |x, y| [((x + y) % 8 * 32) as u8; 3].into());
    ribs.save(folder.path().join("ribs.png")).unwrap();
    let mut command = panzer(&format!("view --headless --size 320x240 {options}"));
    command.arg(folder.path().join("plaque.obj"));
    command
}

#[test]
fn parts_and_warnings_are_reported() {
    let folder = tempfile::tempdir().unwrap();
    let report = report(&mut plaque(&folder, ""));
    let part = |name, triangles| json!({"name": name, "parent": null, "triangles": triangles});
    assert_eq!(report["parts"], json!([part("stay", 1), part("plate", 2)]));
    assert_eq!(report["warnings"], json!(["the texture lost.png is missing"]));

    let output = plaque(&folder, "").output().unwrap();
    assert_eq!(output.stderr, b"panzer: warning: the texture lost.png is missing\n");
    assert!(crate::printed(output).contains("2  plate\n3 triangles"));
}

#[test]
fn each_switch_changes_the_model_and_not_just_the_text() {
    let folder = tempfile::tempdir().unwrap();
    let mut seen = Vec::new();
    for options in ["", "--bump off", "--wireframe", "--stereo anaglyph", "--unlit"] {
        let picture = screenshot(&mut plaque(&folder, options));
        let middle = image::imageops::crop_imm(&picture, 120, 70, 100, 100).to_image();
        assert!(!seen.contains(&middle), "{options}");
        seen.push(middle);
    }
}
