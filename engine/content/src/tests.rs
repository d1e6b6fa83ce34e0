//! The built-in files, and a player's replacements for them.

use super::*;
use image::{Rgba, RgbaImage, imageops};
use raster::Wrap;
use std::fs;
use tempfile::TempDir;

fn built_in() -> Assets {
    Assets::new(None, Quality::Medium).unwrap()
}

fn replaced(name: &str, bytes: &[u8]) -> (TempDir, Assets) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
    let assets = Assets::new(Some(folder.path()), Quality::Low).unwrap();
    (folder, assets)
}

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    let image = RgbaImage::from_pixel(width, height, Rgba([200, 30, 30, 255]));
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

fn complaint<T>(result: anyhow::Result<T>) -> String {
    format!("{:#}", result.err().expect("it should be refused"))
}

/// Whether the step from `left` to `right` is like the steps between the columns near it.
fn joins(left: &RgbaImage, right: &RgbaImage) -> bool {
    let step = |a: &RgbaImage, ax: u32, b: &RgbaImage, bx: u32| {
        let row = |y| (0..4).map(move |c| f32::from(a[(ax, y)][c].abs_diff(b[(bx, y)][c])));
        (0..a.height()).flat_map(row).sum::<f32>() / a.height() as f32
    };
    let last = left.width() - 1;
    let nearby = (0..3)
        .flat_map(|n| [step(left, last - n, left, last - n - 1), step(right, n, right, n + 1)]);
    step(left, last, right, 0) <= 1.3 * nearby.fold(0.0, f32::max) + 6.0
}

#[test]
fn textures_tile_and_any_wall_joins_any_other() {
    let assets = built_in();
    for folder in Theme::ALL.map(Theme::name) {
        let image = |stem: String| assets.image(&format!("{folder}/{stem}.png")).unwrap();
        for map in ["", "_height"] {
            let walls = [1, 2, 3, 4].map(|n| image(format!("wall{n}{map}")));
            for (n, left) in (1..).zip(&walls) {
                assert!(walls.iter().all(|right| joins(left, right)), "{folder}/wall{n}{map}");
            }
        }
        let floors = ["ground", "yard", "cap", "rubble"];
        let heights = floors.map(|stem| format!("{stem}_height"));
        for stem in floors.into_iter().chain(heights.iter().map(String::as_str)).chain(["sky"]) {
            let across = image(stem.into());
            let down = imageops::rotate90(&across);
            assert!(joins(&across, &across) && joins(&down, &down), "{folder}/{stem}");
        }
        let skyline = image("skyline".into());
        assert!(joins(&skyline, &skyline), "{folder}/skyline");

        let cut = imageops::crop_imm(&image("sky".into()), 0, 0, 300, 512).to_image();
        assert!(!joins(&cut, &cut), "a seam in {folder}/sky would go unnoticed");
    }
}

#[test]
fn every_level_loads_and_low_quality_halves_its_textures() {
    let low = Assets::new(None, Quality::Low).unwrap();
    for theme in Theme::ALL {
        let art = LevelArt::load(&low, theme).unwrap();
        assert_eq!(art.walls.map(|wall| wall.size()), [(256, 256); 4]);
        for Model { bounds, .. } in art.landmarks {
            assert!((20.0..36.0).contains(&bounds.max.y), "{theme:?}: {bounds:?}");
        }
    }
    assert_eq!(built_in().texture("depot/wall1.png", Wrap::Repeat).unwrap().size(), (512, 512));
}

#[test]
fn every_sprite_shows_something_inside_a_clear_border() {
    use SpriteId::*;
    let atlas = built_in().image("sprites_opacity.png").unwrap();
    let frames =
        (0..SpriteId::FIREBALL_FRAMES).map(Fireball).chain((0..SpriteId::SMOKE_PUFFS).map(Smoke));
    let others = [Glow, Flare, MuzzleFlash, ShockRing, Scorch, Shadow, Snow, Rain];
    for sprite in frames.chain((0..SpriteId::FLAMES).map(Flame)).chain(others) {
        let [from, to] =
            sprite.uv().map(|uv| (uv * glam::UVec2::from(atlas.dimensions()).as_vec2()).as_uvec2());
        let cell =
            imageops::crop_imm(&atlas, from.x, from.y, to.x - from.x, to.y - from.y).to_image();
        assert!(cell.pixels().any(|texel| texel[0] > 60), "{sprite:?} is empty");
        let last = cell.width() - 1;
        let mut border = (0..=last).flat_map(|n| [(n, 0), (0, n), (n, last), (last, n)]);
        assert!(border.all(|at| cell[at][0] == 0), "{sprite:?} reaches its border");
    }
}

#[test]
fn a_replacement_of_any_size_is_used_and_the_rest_stay_built_in() {
    let (_folder, assets) = replaced("depot/wall2.png", &png(33, 7));
    let art = LevelArt::load(&assets, Theme::Depot).unwrap();
    assert_eq!([art.walls[0].size(), art.walls[1].size()], [(256, 256), (33, 7)]);
}

#[test]
fn a_texture_may_be_replaced_by_a_jpeg_in_another_letter_case() {
    let mut jpeg = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(9, 5).write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    let (_folder, assets) = replaced("Depot/WALL2.JPG", jpeg.get_ref());
    assert_eq!(LevelArt::load(&assets, Theme::Depot).unwrap().walls[1].size(), (9, 5));
}

#[test]
fn a_bad_replacement_is_refused_by_name() {
    let wall = png(8, 8);
    for bytes in [b"not a picture", &wall[..wall.len() / 2], &png(4097, 1), &[]] {
        let (_folder, assets) = replaced("depot/wall1.png", bytes);
        let message = complaint(LevelArt::load(&assets, Theme::Depot));
        assert!(message.contains("depot/wall1.png") && !message.contains('\n'), "{message}");
    }
    let (_folder, assets) = replaced("models/mine.glb", b"glTF");
    let message = complaint(LodModel::load(&assets, "models/mine.glb", &[]));
    assert!(message.contains("mine.glb: it is cut short"));
}

#[test]
fn a_palette_of_any_length_and_depth_loads_or_is_refused() {
    use png::BitDepth::{Eight, Four, One};
    for (depth, length) in
        [Eight, Four, One].into_iter().flat_map(|it| [1, 3, 4, 768, 771].map(|n| (it, n)))
    {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 8, 8);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(depth);
        encoder.set_palette(vec![90; length]);
        encoder.write_header().unwrap().write_image_data(&vec![0; 8 * depth as usize]).unwrap();
        let load = |bytes| {
            let (_folder, assets) = replaced("depot/sky.png", bytes);
            assets.image("depot/sky.png")
        };
        let expected = [3, 768].contains(&length).then_some(Rgba([90, 90, 90, 255]));
        assert_eq!(load(&file).ok().map(|image| image[(7, 7)]), expected, "{depth:?} {length}");
        assert!(load(&file[..file.len() - 24]).is_err(), "{depth:?} {length}");
    }
}

#[test]
fn a_folder_that_would_replace_nothing_is_refused() {
    let folder = TempDir::new().unwrap();
    let open = |path: &std::path::Path| complaint(Assets::new(Some(path), Quality::High));
    assert!(open(&folder.path().join("absent")).contains("not a folder"));
    fs::write(folder.path().join("wall1.png"), png(1, 1)).unwrap();
    assert!(open(folder.path()).contains("factory/wall1.png"));
}

#[test]
fn a_file_that_replaces_nothing_is_told_the_nearest_name() {
    let unused = |names: &[&str]| {
        let folder = TempDir::new().unwrap();
        for path in names.iter().map(|name| folder.path().join(name)) {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        Replacements::in_folder(folder.path()).unused().join("\n")
    };
    for (typed, meant) in [
        ("factory/wal2.png", "factory/wall2.png"),
        ("Factroy/Wall2.JPG", "factory/wall2.jpg"),
        ("mine/depot/wall2.png", "depot/wall2.png"),
        ("depot/wall2.png.png", "depot/wall2.png"),
        ("depot/wall2.xcf", "depot/wall2.png"),
        ("launch.flac", "sounds/launch.flac"),
        ("music/factroy.ogg", "music/factory.ogg"),
        ("scout.obj", "models/scout.obj"),
    ] {
        let line = unused(&[typed]);
        assert!(line.ends_with(&format!("replaces nothing; did you mean {meant}?")), "{line}");
    }
    assert!(unused(&["depot/cap.png", "depot/cap.jpg"]).contains("cap.jpg is not used, since"));
    let model =
        ["depot/lamp.obj", "depot/lamp.mtl", "depot/textures/brass.png", ".git/x", "Thumbs.db"];
    assert_eq!(unused(&model), "");
    assert!(unused(&["depot/lamp.obj", "depot/wal2.png"]).ends_with("depot/wall2.png?"));
}

#[test]
fn a_replaced_surface_is_flat_unless_it_has_a_height_map_of_its_own() {
    let (folder, assets) = replaced("depot/wall1.png", &png(8, 8));
    let heights = |assets: &Assets, stem| {
        let map = assets.height_map(stem).unwrap();
        std::collections::BTreeSet::from_iter(map.pixels().map(|texel| texel[0]))
    };
    assert_eq!(heights(&assets, "depot/wall1"), [255].into());
    assert!(heights(&assets, "depot/wall2").len() > 1);
    fs::write(folder.path().join("depot/wall1_height.png"), png(4, 4)).unwrap();
    let assets = Assets::new(Some(folder.path()), Quality::Low).unwrap();
    assert_eq!(heights(&assets, "depot/wall1"), [200].into());
}
