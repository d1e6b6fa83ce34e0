//! The 3DS reader, built alone. Whatever it accepts must be a model that can be made.

#![no_main]

#[allow(dead_code)]
#[path = "../../src/content/formats"]
mod formats {
    mod limits;
    pub mod sketch;
    pub mod smoothing;
    pub mod studio;
    mod text;
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut sketch) = formats::studio::read(bytes) else { return };
    for (index, piece) in sketch.pieces.iter_mut().enumerate() {
        assert!(piece.parent < Some(index) && piece.pivot.is_none_or(|it| it.is_finite()));
        formats::smoothing::fill_in_normals(&mut piece.faces);
        for face in &piece.faces {
            assert!(face.paint < Some(sketch.paints.len()));
            for corner in face.corners {
                assert!(corner.position.is_finite() && corner.uv.is_finite());
                assert!(corner.normal.is_finite());
            }
        }
    }
});
