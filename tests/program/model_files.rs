//! The models in `tests/models`, as the viewer first shows them.

use crate::{panzer, refuses, report, screenshot};
use image::RgbImage;
use serde_json::json;
use std::path::Path;
use std::process::Command;

const RED: [bool; 3] = [true, false, false];
const GREEN: [bool; 3] = [false, true, false];
const BLUE: [bool; 3] = [false, false, true];
const YELLOW: [bool; 3] = [true, true, false];

fn view(file: impl AsRef<Path>, options: &str) -> Command {
    let mut command = panzer(&format!("view --headless --size 320x240 --threads 1 {options}"));
    command.arg(Path::new("tests/models").join(file));
    command
}

/// The pixels in which just these channels are bright.
fn places(picture: &RgbImage, channels: [bool; 3]) -> Vec<[u32; 2]> {
    let is_pure = |(level, on): (u8, bool)| if on { level > 150 } else { level < 30 };
    let pixels = picture.enumerate_pixels();
    let pure = pixels.filter(|(.., pixel)| pixel.0.into_iter().zip(channels).all(is_pure));
    pure.map(|(x, y, _)| [x, y]).collect()
}

fn middle(places: &[[u32; 2]]) -> [u32; 2] {
    [0, 1].map(|axis| places.iter().map(|place| place[axis]).sum::<u32>() / places.len() as u32)
}

#[test]
fn each_square_shows_its_four_colours_the_right_way_round() {
    let files = [
        "front.gltf",
        "texture-transform.gltf",
        "specular-glossiness.gltf",
        "quantized.gltf",
        "webp.gltf",
        "tga/m.obj",
    ];
    for file in files {
        assert_eq!(report(&mut view(file, ""))["warnings"], json!([]), "{file}");
        let picture = screenshot(&mut view(file, ""));
        let [red, green, blue, yellow] = [RED, GREEN, BLUE, YELLOW].map(|colour| {
            let places = places(&picture, colour);
            assert!(places.len() > 1500, "{file}: {} pixels of {colour:?}", places.len());
            middle(&places)
        });
        assert!(red[0] < green[0] && blue[0] < yellow[0] && red[1] < blue[1], "{file}");
    }
}

#[test]
fn a_skinned_square_stands_beside_a_plain_one() {
    let red = places(&screenshot(&mut view("skinned.gltf", "--unlit")), RED);
    let left = red.iter().filter(|[x, _]| *x < 150).count();
    assert!(
        left > 400 && (red.len() / 3..red.len() * 2 / 3).contains(&left),
        "{left} of {}",
        red.len()
    );
}

#[test]
fn emission_shows_only_when_lit() {
    let green = |options| places(&screenshot(&mut view("emissive.gltf", options)), GREEN).len();
    assert!(green("") > 10_000 && green("--unlit") == 0);
}

#[test]
fn draco_is_named_with_its_remedy() {
    refuses(
        &mut view("draco.gltf", ""),
        1,
        "Draco (KHR_draco_mesh_compression), which is not read; export it again",
    );
}

#[test]
fn a_ball_at_survey_coordinates_is_round() {
    let picture = screenshot(&mut view("far-away.obj", "--unlit"));
    let ball = places(&picture, [true; 3]);
    let radius = (ball.len() as f32 / std::f32::consts::PI).sqrt();
    let distance = |&[x, y]: &[u32; 2]| (x as f32 - 159.5).hypot(y as f32 - 119.5);
    assert!(radius > 50.0 && ball.iter().all(|place| distance(place) < radius + 1.0));
}

/// `front.gltf` with these nodes.
fn rearranged(folder: &Path, nodes: serde_json::Value) -> std::path::PathBuf {
    let mut document: serde_json::Value =
        serde_json::from_str(include_str!("../models/front.gltf")).unwrap();
    document["nodes"] = nodes;
    document["cameras"] =
        json!([{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}]);
    let path = folder.join("turned.gltf");
    std::fs::write(&path, document.to_string()).unwrap();
    path
}

#[test]
fn a_one_sided_square_is_seen_whichever_way_it_faces_and_if_it_is_mirrored() {
    let folder = tempfile::tempdir().unwrap();
    let turns = [1.0, 1.57, 2.1, 2.6, 3.1, 4.2, 4.7, 5.3];
    let yaws = turns.map(|angle| (glam::Quat::from_rotation_y(angle), 1.0));
    let pitches = [1.2, 1.57, -1.57, -2.0].map(|angle| (glam::Quat::from_rotation_x(angle), -1.0));
    for (rotation, mirror) in yaws.into_iter().chain(pitches) {
        let nodes = json!([{"mesh": 0, "rotation": rotation.to_array(), "scale": [mirror, 1, 1]}]);
        let picture = screenshot(&mut view(rearranged(folder.path(), nodes), "--unlit"));
        let shown = [RED, GREEN, BLUE, YELLOW].map(|colour| places(&picture, colour).len());
        assert!(shown.iter().all(|&pixels| pixels > 700), "{rotation}: {shown:?}");
    }
}

#[test]
fn a_camera_that_looks_away_gives_way_to_the_whole_model() {
    let folder = tempfile::tempdir().unwrap();
    let nodes = json!([{"mesh": 0, "children": [1]}, {"camera": 0, "translation": [0, 0, -5]}]);
    let file = rearranged(folder.path(), nodes);
    assert!(places(&screenshot(&mut view(&file, "")), YELLOW).len() > 1500);
    assert!(report(&mut view(&file, ""))["warnings"].to_string().contains("its camera"));
}

#[cfg(target_os = "linux")]
mod memory {
    use super::*;

    fn view_within(bytes: u64, file: impl AsRef<Path>) -> serde_json::Value {
        let viewer = view(file, "");
        let mut command = Command::new("prlimit");
        report(
            command.arg(format!("--as={bytes}")).arg(viewer.get_program()).args(viewer.get_args()),
        )
    }

    #[test]
    #[ignore = "needs prlimit"]
    fn nine_textures_of_one_image_take_the_memory_of_one() {
        assert_eq!(view_within(550_000_000, "atlas9.gltf")["warnings"], json!([]));
    }

    #[test]
    #[ignore = "needs prlimit"]
    fn the_most_texels_the_largest_buffer_and_all_the_triangles_that_fit_load_in_two_gigabytes() {
        let folder = tempfile::tempdir().unwrap();
        for image in ["t8192.png", "t8192b.png"] {
            std::fs::copy(Path::new("tests/models").join(image), folder.path().join(image))
                .unwrap();
        }
        let length = (512 << 20) - 60;
        std::fs::File::create(folder.path().join("zeros.bin")).unwrap().set_len(length).unwrap();
        let mut document: serde_json::Value =
            serde_json::from_str(include_str!("../models/two8k.gltf")).unwrap();
        for (list, item) in [
            ("/buffers", json!({"uri": "zeros.bin", "byteLength": length})),
            ("/bufferViews", json!({"buffer": 1, "byteLength": length})),
            (
                "/accessors",
                json!({"bufferView": 2, "componentType": 5126, "type": "VEC3", "count": 28_049_994}),
            ),
            ("/meshes/0/primitives", json!({"attributes": {"POSITION": 2}})),
        ] {
            document.pointer_mut(list).unwrap().as_array_mut().unwrap().push(item);
        }
        let file = folder.path().join("most.gltf");
        std::fs::write(&file, document.to_string()).unwrap();
        assert_eq!(view_within(2_000_000_000, file)["triangles"], 9_350_000);
    }
}
