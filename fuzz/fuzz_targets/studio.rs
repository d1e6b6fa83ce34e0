//! The 3DS reader, built alone. Whatever it accepts must be a model that can be made.

#![no_main]

#[allow(dead_code)]
#[path = "../../src/content/formats"]
mod formats {
    mod limits;
    mod name;
    mod origin;
    pub mod raw;
    pub mod smoothing;
    pub mod studio;
    #[path = "../text.rs"]
    mod text;
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut raw) = formats::studio::read(bytes) else { return };
    for (index, part) in raw.parts.iter_mut().enumerate() {
        assert!(part.parent < Some(index) && part.pivot.is_none_or(|it| it.is_finite()));
        formats::smoothing::fill_in_normals(&mut part.faces);
        for face in &part.faces {
            assert!(face.material < Some(raw.materials.len()));
            for corner in face.corners {
                assert!(corner.position.is_finite() && corner.uv.is_finite());
                assert!(corner.normal.is_finite());
            }
        }
    }
});
