use super::*;

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

fn load(text: &str) -> Model {
    open(&[("model.OBJ", text.as_bytes())])
}

#[test]
fn a_concave_polygon_is_covered_exactly_from_any_first_corner_and_either_way_round() {
    // A frame, whose outline runs in to its hole and back along one cut.
    let outline = [(0, 0), (4, 0), (4, 4), (0, 4), (0, 0), (1, 1), (1, 3), (3, 3), (3, 1), (1, 1)];
    let comb = [(0, 0), (5, 0), (5, 3), (4, 3), (4, 1), (1, 1), (1, 3), (0, 3)];
    for (corners, area) in [(&outline[..], 12.0), (&comb, 9.0)] {
        let listed: String = corners.iter().map(|(y, z)| format!("v 7 {y} {z}\n")).collect();
        let count = corners.len();
        for (first, way) in (0..count).flat_map(|first| [(first, 1.0), (first, -1.0)]) {
            let index = |n| (first + if way > 0.0 { n } else { count - n }) % count + 1;
            let face: String = (0..count).map(|n| format!(" {}", index(n))).collect();
            let cut = triangles(&load(&format!("{listed}f{face}")));
            assert!(cut.iter().all(|triangle| facing(triangle).x * way >= 0.0));
            assert_near(cut.iter().map(facing).sum(), Vec3::X * way * area);
        }
    }
}

#[test]
fn normals_come_from_the_file_or_else_from_smoothing_groups() {
    let fold = |[first, second]: [&str; 2]| {
        let text =
            format!("v 0 0 0\nv 0 1 0\nv 1 0 0\nv 0 0 1\ns {first}\nf 1 3 2\ns {second}\nf 1 2 4");
        triangles(&load(&text))[0][0].normal
    };
    assert_near(fold(["5", "5"]), Vec3::new(1.0, 0.0, 1.0).normalize());
    assert_near(fold(["1", "2"]), Vec3::Z);
    assert_near(fold(["off", "off"]), Vec3::Z);
    let given = triangles(&load(&format!("{SQUARE}vn 0 9 0\nvn nan nan nan\nf 1//1 2//2 3")));
    assert_eq!(given[0].map(|corner| corner.normal), [Vec3::Y, Vec3::Z, Vec3::Z]);
}

#[test]
fn parts_are_objects_if_there_are_several_and_else_groups() {
    let face = "f 1 2 3\n";
    let groups =
        load(&format!("{SQUARE}o all\ng default\n{face}g a b\n{face}g c\n{face}g a b\n{face}"));
    assert_eq!(outline(&groups), [("all", None, 1), ("a b", None, 2), ("c", None, 1)]);
    let objects = load(&format!("{SQUARE}o hull\ng steel\n{face}g glass\n{face}o turret\n{face}"));
    assert_eq!(outline(&objects), [("hull", None, 2), ("turret", None, 1)]);
}

#[test]
fn a_file_gives_the_same_model_however_it_was_saved() {
    let clean = "mtllib my paints.mtl\no Räder\nv 0 0 0\nv 1 0 0\nv 0 1 0 0 1 0\nvt 0.5 0\n\
                 usemtl rot #1\nf 1/1 2/1 3\n";
    let library = "newmtl rot #1\nKd 1 0 0\n";
    let savings: [fn(&str) -> Vec<u8>; 11] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{feff}{}", text.trim_end()).into(),
        |text| text.replace('\n', " \n\n# C:\\\n\t").into(),
        |text| text.replace("v ", "V\t").replace("Kd", "kd").into(),
        |text| text.replace("v 1 0 0", "v +1.0e0 \\\n -0 .0 1 # weighted").into(),
        |text| text.replace("f 1/1 2/1 3", "f -3/-1/ -2/1 -1//").into(),
        |text| text.replace("my paints.mtl", "C:\\Models\\MY PAINTS.MTL").into(),
        |text| text.chars().map(|letter| letter as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let expected =
        triangles(&open(&[("a.obj", clean.as_bytes()), ("my paints.mtl", library.as_bytes())]));
    assert_near(expected[0][0].color.truncate(), Vec3::X);
    assert_near(expected[0][2].color.truncate(), Vec3::Y);
    for (number, save) in savings.into_iter().enumerate() {
        let model = open(&[("a.obj", &save(clean)), ("my paints.mtl", &save(library))]);
        let name = model.parts[0].name.replace(char::REPLACEMENT_CHARACTER, "ä");
        assert_eq!((&*name, &triangles(&model)), ("Räder", &expected), "{number}");
    }
}

#[test]
fn names_in_a_code_page_stay_apart_and_meet_those_in_utf_8() {
    let latin_1 = |text: &str| Vec::from_iter(text.chars().map(|letter| letter as u8));
    let reds = |model: &[u8], library: &[u8]| {
        let model = open(&[("a.obj", model), ("a.mtl", library)]);
        assert_eq!(model.parts.len(), 2);
        Vec::from_iter(triangles(&model).iter().map(|it| it[0].color.x.round()))
    };
    for end in ["\n", "\r\n", "\r"] {
        let model = format!(
            "mtllib a.mtl\n{SQUARE}o Bär\nusemtl Tür\nf 1 2 3\n\no Bör\nusemtl Tär\nf 1 2 3"
        );
        let (model, library) = (model.replace('\n', end), "newmtl Tär\nKd 0\nnewmtl Tür\nKd 1");
        assert_eq!(reds(&latin_1(&model), &latin_1(library)), [1.0, 0.0]);
        let [model, library] = [&model, library].map(|it| it.replace("Tär", "Größe"));
        assert_eq!(reds(model.as_bytes(), &latin_1(&library)), [1.0, 0.0]);
        assert_eq!(reds(&latin_1(&model), library.as_bytes()), [1.0, 0.0]);
    }
}

#[test]
fn opacity_follows_d_before_tr() {
    let model = format!("{SQUARE}usemtl a\nf 1 2 3\nmtllib x.mtl y.mtl");
    for (lines, opacity) in
        [("d 0.25", 0.25), ("Tr 0.25", 0.75), ("d 1\nTr 0.5", 1.0), ("Tr 1", 1.0)]
    {
        let library = format!("newmtl a\nKd 0.5\n{lines}");
        let model =
            open(&[("a.obj", model.as_bytes()), ("x.mtl", b""), ("y.mtl", library.as_bytes())]);
        let colour = triangles(&model)[0][0].color;
        assert!(colour.abs_diff_eq(Vec3::splat(0.5).extend(opacity), 0.01), "{lines}: {colour}");
        assert_eq!(first_material(&model).blend == raster::Blend::Alpha, opacity < 1.0);
    }
}

#[test]
fn a_colour_that_is_not_rgb_is_passed_over() {
    let model = format!("mtllib a.mtl\n{SQUARE}usemtl a\nf 1 2 3");
    let colour = |lines: &str| {
        let library = format!("newmtl a\n{lines}");
        triangles(&open(&[("a.obj", model.as_bytes()), ("a.mtl", library.as_bytes())]))[0][0].color
    };
    for lines in ["Kd spectral tin.rfl 1", "Kd xyz 0.2 0.3 0.4", "Ke xyz 1"] {
        assert_eq!(colour(lines), colour(""), "{lines}");
    }
}

#[test]
fn a_missing_library_or_material_is_one_warning() {
    let model = format!("mtllib a.mtl\n{SQUARE}usemtl gold\nf 1 2 3");
    let files = [("a.obj", model.as_bytes()), ("a.mtl", b"newmtl lead")];
    assert_eq!(try_open(&files[..1]).unwrap().1, ["the material library a.mtl is missing"]);
    assert_eq!(try_open(&files).unwrap().1, ["no library has the material \"gold\""]);
}

#[test]
fn whatever_is_not_shown_is_named() {
    let model = [TRIANGLE_OBJ, b"\nl 1 2\np 1"].concat();
    let (_, warnings) = try_open(&[("a.obj", &model), ("a.mtl", b"newmtl a\nnorm n.png")]).unwrap();
    assert_eq!(warnings, ["it is shown without its lines, normal maps, points"]);
}

#[test]
fn survey_coordinates_keep_their_millimetres_even_after_a_stray_vertex() {
    let text =
        "v 0 0 0\nv 500000.01 300 5400000\nv 500000.03 300 5400000\nv 500000.01 300.02 5400000";
    let [triangle] = triangles(&load(&format!("{text}\nf 2 3 4")))[..] else { panic!() };
    let millimetres = triangle.map(|corner| (corner.position * 1000.0).round().to_array());
    assert_eq!(millimetres, [[-10.0, 0.0, 0.0], [10.0, 0.0, 0.0], [-10.0, 20.0, 0.0]]);
}

#[test]
fn each_fault_is_named_with_its_line() {
    let widest = format!("f{}\n", " 1".repeat(4096));
    let materials: String = (0..5000).map(|number| format!("usemtl {number}\n")).collect();
    for (ending, cause) in [
        ("", "it has no faces"),
        ("f 1 2 5", "line 5: index 5 is out of range for the 4 vertices"),
        ("f 1 2 -5", "index -5 is out of range"),
        ("f 0 1 2", "index 0 is out of range"),
        ("f 1/1 2/1 3/1", "the 0 texture coordinates"),
        ("f 1//1 2//1 3//1", "the 0 normals"),
        ("f 1 2 x", "\"x\" is not an index"),
        ("\r\nf 1 2", "line 6: a face is cut short"),
        ("v 1 2", "line 5: it is cut short"),
        ("v 1,5 2 3", "\"1,5\" is not a number"),
        ("v 1e39 2 3", "\"1e39\" is not a number"),
        ("mtllib bad.mtl", "bad.mtl: line 2: \"red\" is not a number"),
        (&widest.replace('f', "f 1"), "more than 4096 corners"),
        (&widest.repeat(490), "more than 2000000 triangles"),
        ("l 1 2", "points and lines are not drawn"),
        (&materials, "more than 4096 materials"),
    ] {
        let text = format!("{SQUARE}{ending}");
        assert_refused(&[("bad.obj", text.as_bytes()), ("bad.mtl", b"newmtl a\nKd red")], cause);
    }
}

#[test]
fn no_truncation_causes_a_panic() {
    let whole = format!(
        "mtllib é.mtl\n{SQUARE}vt 0 1\nvn 0 0 1\ns 1\nusemtl é\nf 1/1/1 3/1/1 \\\n2//1 4\n"
    );
    let files = ModelFiles::new(None, &|_| {});
    let read =
        |length: &usize| super::super::obj::read(&whole.as_bytes()[..*length], &files).is_ok();
    assert!((20..whole.len()).contains(&(0..whole.len()).filter(read).count()));
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = folder_of(&[]);
    let path = folder.path().join("huge.obj");
    fs::File::create(&path).unwrap().set_len(513 << 20).unwrap();
    let error = format!("{:#}", Model::open(&path, &PLAIN).unwrap_err());
    assert!(error.contains("over 512 MB"), "{error}");
}

#[test]
fn too_many_vertices_or_bytes_that_are_not_text_are_refused_before_parsing() {
    assert_refused(&[("a.obj", &b"v \n".repeat(6_000_001))], "more than 6000000 vertices");
    assert_refused(&[("a.obj", &vec![0xe4; 16_000_001])], "bytes that are not ASCII text");
}
