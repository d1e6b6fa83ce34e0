use super::studio_files::*;
use super::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

fn load(editor: &[Vec<u8>], nodes: &[Vec<u8>]) -> Model {
    try_open(&[("MODEL.3DS", &file(editor, nodes))]).unwrap().0
}

#[test]
fn objects_with_no_nodes_stay_where_they_are_stored_with_z_turned_to_y() {
    let model = load(&[wedge("one", [0.0; 3]), wedge("two", [5.0, 6.0, 7.0])], &[]);
    assert_eq!(outline(&model), [("one", None, 1), ("two", None, 1)]);
    assert_near(model.parts[1].pivot(), [5.0, 7.0, -6.0]);
    let second = triangles(&model)[1];
    assert_corners(second, [[5.0, 7.0, -6.0], [6.0, 7.0, -6.0], [5.0, 7.0, -8.0]]);
    assert_near(second[0].normal, Vec3::Y);
    assert_eq!([second[0].uv, second[2].uv], [glam::Vec2::ZERO, glam::Vec2::Y]);
}

#[test]
fn nodes_give_hierarchy_pivots_and_poses_in_any_order() {
    let quarter_left = track(0xb021, &[-FRAC_PI_2, 0.0, 0.0, 1.0]);
    let model = load(
        &[wedge("hull", [0.0; 3]), wedge("turret", [50.0, 0.0, 0.0])],
        &[
            node(9, "$$$DUMMY", 4, &[called("muzzle"), at([0.0, 3.0, 0.0])]),
            node(4, "turret", 7, &[pivot([1.0, 0.0, 0.0]), at([0.0, 0.0, 2.0]), quarter_left]),
            node(7, "hull", NO_PARENT, &[at([10.0, 0.0, 0.0])]),
        ],
    );
    assert_eq!(
        outline(&model),
        [("hull", None, 1), ("turret", Some(0), 1), ("muzzle", Some(1), 0)]
    );
    assert_near(model.parts[1].pivot(), [10.0, 2.0, 0.0]);
    assert_near(model.parts[2].pivot(), [7.0, 2.0, 0.0]);
    assert_corners(triangles(&model)[1], [[10.0, 2.0, 1.0], [10.0, 2.0, 0.0], [8.0, 2.0, 1.0]]);
    let turned = model.pose(2, &[(1, glam::Mat4::from_rotation_y(FRAC_PI_2))]);
    assert_near(turned.w_axis.truncate(), [10.0, 2.0, 3.0]);
}

#[test]
fn copies_and_namesakes_are_all_shown_and_a_mirrored_copy_is_not_inside_out() {
    let flipped = track(0xb022, &[-1.0, 1.0, 1.0]);
    let model = load(
        &[wedge("wheel", [0.0; 3]), wedge("wheel", [0.0, 0.0, 4.0]), wedge("spare", [0.0; 3])],
        &[
            node(0, "wheel", NO_PARENT, &[]),
            node(1, "wheel", NO_PARENT, &[]),
            node(2, "wheel", NO_PARENT, &[called("copy"), at([0.0, 0.0, 9.0]), flipped]),
        ],
    );
    let names: Vec<_> = model.parts.iter().map(|part| &part.name).collect();
    assert_eq!(names, ["wheel", "wheel", "copy", "spare"]);
    for (triangle, height) in triangles(&model).iter().zip([0.0, 4.0, 9.0, 0.0]) {
        assert_eq!((triangle[0].position.y, facing(triangle)), (height, Vec3::Y));
    }
    assert_eq!(model.bounds.min.x, -1.0);
}

#[test]
fn a_mirrored_object_stays_put_whether_or_not_its_keys_mirror_it() {
    let points = [[3.0, 0.0, 0.0], [4.0, 0.0, 0.0], [3.0, 2.0, 0.0]];
    let mirror = axes([[-1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], points[0]]);
    let editor = [object("left", &[vertices(&points), mirror, faces(&[[0, 1, 2]], &[])])];
    for x in [1.0, -1.0] {
        let keys = [at(points[0]), track(0xb022, &[x, 1.0, 1.0])];
        let model = load(&editor, &[node(0, "left", NO_PARENT, &keys)]);
        assert_corners(triangles(&model)[0], points.map(|[x, y, z]| [x, z, -y]));
    }
}

#[test]
fn a_camera_is_looked_through_and_its_child_stays_where_it_is_stored() {
    let header = chunk(0xb010, &[name("camera"), shorts(&[0, 0, NO_PARENT])]);
    let model = load(
        &[camera([9.0, 0.0, 0.0], [0.0; 3], 2400.0 / 90.0), wedge("box", [1.0, 0.0, 0.0])],
        &[
            chunk(0xb003, &[header, at([9.0, 0.0, 0.0])]),
            node(1, "box", 0, &[at([0.0, 0.0, -8.0])]),
        ],
    );
    assert_eq!(outline(&model), [("box", None, 1)]);
    assert_near(triangles(&model)[0][0].position, Vec3::X);
    let camera = model.camera.unwrap();
    assert_near(camera.world_to_view.transform_point3(Vec3::new(0.0, 1.0, -2.0)), [2.0, 1.0, -9.0]);
    assert!((libm::tanf(camera.fov_y / 2.0) - 0.75).abs() < 1e-4);
}

#[test]
fn faces_are_smoothed_together_only_if_they_share_a_group() {
    // The two slopes of a roof have their own vertices along its ridge.
    let ridge = [[0.0, 0.0, 1.0], [0.0, 1.0, 1.0]];
    let points = [[-1.0, 0.0, 0.0], ridge[0], ridge[1], ridge[0], [1.0, 0.0, 0.0], ridge[1]];
    let slope = Vec3::new(-FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0);
    for (groups, expected) in
        [([1, 1], Vec3::Y), ([6, 12], Vec3::Y), ([1, 2], slope), ([0, 0], slope)]
    {
        let mesh = [vertices(&points), faces(&[[0, 1, 2], [3, 4, 5]], &[smoothing(&groups)])];
        let [eave, top, _] = triangles(&load(&[object("roof", &mesh)], &[]))[0];
        assert_near(eave.normal, slope);
        let overlap = if groups == [6, 12] { 0.33 } else { 1e-3 };
        assert!(top.normal.distance(expected) < overlap, "{groups:?}: {}", top.normal);
    }
}

#[test]
fn names_in_a_code_page_stay_apart() {
    let points = vertices(&[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
    let painted = |it| object(it, &[points.clone(), faces(&[[0, 1, 2]], &[wearing(it, &[0])])]);
    let colours = [material("T<r", [255, 0, 0], &[]), material("T>r", [0, 0, 255], &[])];
    let nodes = [node(0, "T>r", NO_PARENT, &[]), node(1, "T<r", NO_PARENT, &[])];
    let mut bytes = file(&[colours.concat(), painted("T<r"), painted("T>r")], &nodes);
    for at in 1..bytes.len() {
        if let b"T<" | b"T>" = &bytes[at - 1..=at] {
            bytes[at] += 0xc0;
        }
    }
    let drawn = triangles(&open(&[("a.3ds", &bytes)]));
    assert_near(drawn[0][0].color.truncate(), Vec3::Z);
    assert_near(drawn[1][0].color.truncate(), Vec3::X);
}

#[test]
fn each_face_has_its_own_material() {
    let groups = [wearing("glass", &[2]), wearing("red", &[0])];
    let points = vertices(&[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
    let clear = [chunk(0xa050, &[percent(75)]), chunk(0xa081, &[]), chunk(0xa084, &[percent(100)])];
    let model = load(
        &[
            material("red", [255, 0, 0], &[]),
            object("mixed", &[points, faces(&[[0, 1, 2]; 4], &groups)]),
            material("glass", [0, 0, 255], &clear),
        ],
        &[],
    );
    let plain = [0.75, 0.75, 0.75, 1.0];
    let expected = [plain, plain, [1.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 0.25]];
    for (triangle, colour) in triangles(&model).iter().zip(expected) {
        assert!(triangle[0].color.abs_diff_eq(colour.into(), 0.01), "{}", triangle[0].color);
    }
    let look = |it: &Material| (it.blend, it.two_sided, it.lighting);
    let looks: Vec<_> = model.parts[0].surfaces.iter().map(|it| look(&it.material)).collect();
    let solid = (raster::Blend::Opaque, false, raster::Lighting::Vertex);
    assert_eq!(looks, [solid, solid, (raster::Blend::Alpha, true, raster::Lighting::Unlit)]);
}

#[test]
fn self_illumination_is_the_share_of_the_colour_that_needs_no_light() {
    let glowing = material("paint", [0, 0, 255], &[chunk(0xa084, &[percent(40)])]);
    let drawn = triangles(&load(&[glowing, wedge("part", [0.0; 3])], &[]));
    assert_near(drawn[0][0].color.truncate(), Vec3::Z * 0.6);
    assert_near(drawn[1][0].color.truncate(), Vec3::Z * 0.4);
}

#[test]
fn an_object_that_its_node_puts_far_away_keeps_its_shape() {
    let small = track(0xb022, &[0.1; 3]);
    let model =
        load(&[wedge("part", [0.0; 3])], &[node(0, "part", NO_PARENT, &[at([5e6; 3]), small])]);
    assert_corners(triangles(&model)[0], [[-0.05, 0.0, 0.1], [0.05, 0.0, 0.1], [-0.05, 0.0, -0.1]]);
}

#[test]
fn whatever_is_not_shown_is_named() {
    let light = chunk(0x4000, &[name("sun"), chunk(0x4600, &[floats(&[0.0; 3])])]);
    let shiny = material("other", [0; 3], &[map(0xa220, "sky.png", 100, &[])]);
    let (_, warnings) =
        try_open(&[("a.3ds", &file(&[light, shiny, wedge("part", [0.0; 3])], &[]))]).unwrap();
    assert_eq!(warnings, ["it is shown without its lights, reflection maps, undefined materials"]);
}

#[test]
fn each_fault_is_named() {
    let three = vertices(&[[0.0; 3]; 3]);
    let alone = |mesh: &[Vec<u8>]| file(&[object("part", mesh)], &[]);
    let linked = |nodes: &[Vec<u8>]| file(&[wedge("part", [0.0; 3])], nodes);
    let chain: Vec<_> = (0..300).map(|id: u16| node(id, "part", id.wrapping_sub(1), &[])).collect();
    let large = object("part", &[three.clone(), faces(&[[0, 1, 2]; 60_000], &[])]);
    let huge = track(0xb022, &[3e38; 3]);
    for (bytes, cause) in [
        (b"solid cube".to_vec(), "not a 3DS file"),
        (file(&[], &[]), "it has no faces"),
        (file(&[shorts(&[0x4000, 5, 0])], &[]), "chunk 4000 is shorter than its header"),
        (file(&[chunk(0x4000, &[b"part".to_vec()])], &[]), "has no end"),
        (alone(&[chunk(0x4110, &[shorts(&[65535])])]), "object \"part\": chunk 4110 is cut short"),
        (alone(&[vertices(&[[f32::NAN; 3]])]), "NaN in place of a number"),
        (
            alone(&[three.clone(), faces(&[[0, 1, 3]], &[])]),
            "index 3 is out of range for its 3 vertices",
        ),
        (
            alone(&[three, faces(&[[0, 1, 2]], &[wearing("", &[1])])]),
            "out of range for its 1 faces",
        ),
        (linked(&[node(0, "part", 0, &[])]), "node 0 is part of a cycle"),
        (linked(&[node(0, "a", 1, &[]), node(1, "b", 2, &[]), node(2, "c", 1, &[])]), "cycle"),
        (linked(&[node(0, "part", 8, &[])]), "there is no node 8"),
        (linked(&[node(0, "part", NO_PARENT, &[huge])]), "infinitely far"),
        (linked(&chain), "nest more than 256"),
        (file(&[large], &chain[..40]), "more than 2000000 triangles"),
        (file(&vec![chunk(0xafff, &[]); 5000], &[]), "more than 4096 materials"),
    ] {
        assert_refused(&[("bad.3ds", &bytes)], cause);
    }
}

#[test]
fn every_truncation_is_refused_as_one() {
    let whole = everything();
    for length in 2..whole.len() {
        let error = super::super::studio::read(&whole[..length]).unwrap_err().to_string();
        assert!(error.contains("cut short"), "{length} bytes: {error}");
    }
}

/// The quick, seeded form of `fuzz/fuzz_targets/studio.rs`. It goes on to fit and make the model.
#[test]
fn damaged_files_are_refused_or_make_a_model() {
    let (whole, mut chance) = (everything(), Pcg32::seed_from_u64(3));
    let (original, _) = try_open(&[("whole.3ds", &whole), ("a.png", &png(&[grey(9)]))]).unwrap();
    let files = ModelFiles::new(None, &|_| {});
    let odd = [0.0, -1.0, 3e38, -3e38, 1e-40, f32::INFINITY].map(f32::to_le_bytes);
    let mut made = 0;
    for _ in 0..20_000 {
        let mut bytes = whole.clone();
        for _ in 0..chance.random_range(1..4) {
            let [to, from] = [(); 2].map(|()| chance.random_range(0..whole.len() - 4));
            match chance.random_range(0..4) {
                0 => bytes[to] = chance.random(),
                1 => bytes[to] = chance.random_range(0..4),
                2 => bytes[to..to + 4].copy_from_slice(&odd[from % odd.len()]),
                _ => bytes.copy_within(from..from + 4, to),
            }
        }
        let Ok(mut raw) = super::super::studio::read(&bytes) else { continue };
        fitting::fit(&mut raw, &original);
        if let Ok(mut model) = assembly::assemble(raw, &files, &PLAIN) {
            fitting::complete(&mut model, &original);
            assert!(model.parts.iter().enumerate().all(|(index, part)| part.parent < Some(index)));
            assert!(original.parts.iter().all(|part| model.part(&part.name).is_some()));
            made += 1;
        }
    }
    assert!((2_000..18_000).contains(&made), "{made}");
}
