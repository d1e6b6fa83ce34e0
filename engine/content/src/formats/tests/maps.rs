//! Textures, opacity maps and bump maps, and how their files are found.

use super::studio_files::*;
use super::*;
use raster::{Blend, Lighting, Wrap};

const TEXTURE: u16 = 0xa200;
const OPACITY: u16 = 0xa210;
const BUMP: u16 = 0xa230;
const RED: [u8; 4] = [255, 0, 0, 255];

/// A blue triangle with these maps.
fn mapped(maps: &[Vec<u8>]) -> Vec<u8> {
    file(&[material("paint", [0, 0, 255], maps), wedge("part", [0.0; 3])], &[])
}

#[test]
fn a_texture_is_found_under_the_name_that_another_system_gave_it() {
    for (written, stored) in [
        ("SKIN.PNG", "m/skin.png"),
        (".\\Maps\\skin.png", "m/maps/Skin.png"),
        ("..\\maps\\skin.png", "maps/skin.png"),
        ("C:\\Users\\me\\skin.png", "m/skin.png"),
        ("/home/me/maps/skin.png", "m/maps/skin.png"),
        ("skin.png", "m/Textures/skin.png"),
        ("skin.bmp", "m/skin.png"),
        ("CAMOUFLA.PNG", "m/camouflage.png"),
        ("GRÜN.PNG", "m/gru\u{308}n.png"),
    ] {
        let model = open(&[
            ("m/a.3ds", &mapped(&[map(TEXTURE, written, 100, &[])])),
            (stored, &png(&[RED; 3])),
        ]);
        assert_eq!(texels(first_material(&model)), [RED; 3], "{written}");
        assert_near(triangles(&model)[0][0].color.truncate(), Vec3::ONE);
    }
}

#[test]
fn a_missing_or_foreign_texture_is_a_warning_and_the_colour_shows() {
    let model =
        mapped(&[map(TEXTURE, "maps\\skin.dds", 100, &[]), map(BUMP, "skin.dds", 100, &[])]);
    let files = [("a.3ds", &model[..]), ("skin.dds", b"DDS ")];
    for (count, fault) in
        [(1, "is missing"), (2, "must be saved as PNG, JPEG, WebP, TGA, BMP or GIF")]
    {
        let (model, warnings) = try_open(&files[..count]).unwrap();
        assert_eq!(warnings, [format!("the texture skin.dds {fault}")]);
        assert_eq!(first_material(&model).texture, None);
        assert_near(triangles(&model)[0][0].color.truncate(), Vec3::Z);
    }
}

#[test]
fn a_damaged_or_oversized_texture_is_an_error() {
    let model = mapped(&[map(TEXTURE, "skin.png", 100, &[])]);
    assert_refused(
        &[("a.3ds", &model), ("skin.png", &png(&[RED])[..30])],
        "skin.png: it is not a readable",
    );
    assert_refused(&[("a.3ds", &model), ("skin.png", &png(&[RED; 9000]))], "at 9000x1, it is over");
}

#[test]
fn a_texture_takes_its_strength_and_tiling() {
    let tiling = [chunk(0xa351, &[shorts(&[2])]), chunk(0xa354, &[floats(&[3.0])])];
    let model =
        open(&[("a.3ds", &mapped(&[map(TEXTURE, "a.png", 20, &tiling)])), ("a.png", &png(&[RED]))]);
    let material = first_material(&model);
    assert_eq!(texels(material), [[51, 0, 204, 255]]);
    assert_eq!(inspect::sampler(material.texture.as_ref().unwrap()).wrap, [Wrap::Mirror; 2]);
    assert_eq!(triangles(&model)[0][1].uv.x, 3.0);
}

#[test]
fn an_opacity_map_of_any_size_cuts_out_if_it_is_hard_and_blends_if_it_is_soft() {
    let model = mapped(&[map(TEXTURE, "a.png", 100, &[]), map(OPACITY, "b.png", 100, &[])]);
    for (row, alphas, blend) in [
        ([grey(0), grey(255)], [0, 255], Blend::Mask(0.5)),
        ([grey(100), grey(255)], [100, 255], Blend::Alpha),
        ([[0, 0, 0, 255], [255, 255, 255, 0]], [255, 0], Blend::Mask(0.5)),
    ] {
        let model = open(&[("a.3ds", &model), ("a.png", &png(&[RED])), ("b.png", &png(&row))]);
        let material = first_material(&model);
        assert_eq!(texels(material), alphas.map(|alpha| [255, 0, 0, alpha]));
        assert_eq!(material.blend, blend);
    }
}

#[test]
fn an_obj_glows_by_ke_times_its_own_map_or_else_its_texture() {
    for (lines, colour, texel) in [
        ("Kd 0 0 0\nKe 0 1 0", Vec3::Y, None),
        ("Ke 0.25\nmap_Kd a.png", Vec3::splat(0.25), Some(RED)),
        ("Ke 0 0 0\nmap_Ke b.png\nmap_Kd a.png", Vec3::ONE, Some(grey(9))),
    ] {
        let (library, images) = (format!("newmtl a\n{lines}"), [png(&[RED]), png(&[grey(9)])]);
        let model = open(&[
            ("a.obj", TRIANGLE_OBJ),
            ("a.mtl", library.as_bytes()),
            ("a.png", &images[0]),
            ("b.png", &images[1]),
        ]);
        let material = &model.parts[0].surfaces.last().unwrap().material;
        assert_eq!((material.lighting, model.triangles()), (Lighting::Unlit, 1));
        assert_eq!(material.texture.is_some().then(|| texels(material)[0]), texel);
        assert_near(triangles(&model).last().unwrap()[0].color.truncate(), colour);
    }
}

#[test]
fn maps_that_differ_only_in_their_placing_share_a_texture() {
    let library = b"newmtl a\nmap_Kd -s 2 2 a.png\nnewmtl b\nmap_Kd -o 0.5 A.PNG";
    let model = [TRIANGLE_OBJ, b"\nusemtl b\nf 1 2 3"].concat();
    let model = open(&[("a.obj", &model), ("a.mtl", library), ("a.png", &png(&[RED]))]);
    let [a, b] = [0, 1].map(|surface| &model.parts[0].surfaces[surface].material.texture);
    assert!(a.is_some() && a == b);
}

#[test]
fn a_bump_map_alone_embosses_the_colour() {
    let heights = png(&[grey(10), grey(200)]);
    let model = open(&[("a.3ds", &mapped(&[map(BUMP, "a.png", 100, &[])])), ("a.png", &heights)]);
    let embossed = model.parts[0].surfaces[0].embossed().unwrap();
    assert_eq!(texels(&embossed), [[255, 255, 255, 10], [255, 255, 255, 200]]);
    assert_eq!((embossed.lighting, embossed.blend), (Lighting::Surface, Blend::Opaque));
    assert_eq!(first_material(&model).lighting, Lighting::Vertex);
    assert_near(triangles(&model)[0][0].color.truncate(), Vec3::Z);
}

#[test]
fn an_obj_s_maps_take_options_and_jpegs_and_are_shared() {
    let mut jpeg = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(7, 5).write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    let maps =
        "map_Kd -s 2 4 1 -clamp on -o 0.5 old rust.jpg\nbump -bm 0.5 -s 2 4 -o 0.5 old rust.jpg";
    let library = format!("newmtl a\nKd 0 0 0\n{maps}\nnewmtl b\nKd 1 0 0\n{maps}");
    let model =
        "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 1 1\nusemtl a\nf 1/1 2 3\nusemtl b\nf 1 2 3";
    let model = open(&[
        ("a.obj", model.as_bytes()),
        ("a.mtl", library.as_bytes()),
        ("old rust.jpg", jpeg.get_ref()),
    ]);
    let [a, b] = [0, 1].map(|surface| &model.parts[0].surfaces[surface].material);
    let texture = a.texture.as_ref().unwrap();
    assert_eq!((texture.size(), inspect::sampler(texture).wrap), ((7, 5), [Wrap::Clamp; 2]));
    assert!(a.texture == b.texture && a.emboss > 0.0);
    let drawn = triangles(&model);
    assert_eq!(drawn[0][0].uv, glam::Vec2::new(2.5, -3.0));
    assert_near(drawn[0][0].color.truncate(), Vec3::ONE);
    assert_near(drawn[1][0].color.truncate(), Vec3::X);
}
