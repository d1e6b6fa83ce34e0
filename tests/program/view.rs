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
