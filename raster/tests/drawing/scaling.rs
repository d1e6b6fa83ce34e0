//! Stretching a finished picture.

use crate::prelude::*;
use raster::glam::DVec2;

const CLAMP: [Wrap; 2] = [Wrap::Clamp; 2];

/// The source has gaps between its rows, which must not show.
fn scaled(image: &Image, to: UVec2, filter: Filter) -> Picture {
    let (from, stride) = (image.size, image.size.x + 3);
    let word = |index: u32| {
        let at = UVec2::new(index % stride, index / stride);
        let texel = image.texel(at.as_ivec2(), CLAMP).as_uvec4();
        if at.x < from.x { texel.x << 16 | texel.y << 8 | texel.z } else { u32::MAX }
    };
    let words: Vec<_> = (0..stride * from.y - 3).map(word).collect();
    Picture::on_every_backend(to, |renderer, target| {
        let mut words = words.clone();
        let source = Target::with_stride(&mut words, from.x, from.y, stride as usize).unwrap();
        renderer.scale(source, target, filter);
    })
}

fn check(image: &Image, to: UVec2) {
    scaled(image, to, Filter::Nearest).assert_near(0.0, |at| {
        let source = (2.0 * at).as_uvec2() * image.size / (2 * to);
        Some(image.texel(source.as_ivec2(), CLAMP).truncate())
    });
    // The mean over the pixel's area, or over one of the source's if that is larger.
    let (size, step) = (image.size.as_dvec2(), image.size.as_dvec2() / to.as_dvec2());
    scaled(image, to, Filter::Bilinear).assert_near(2.5, |at| {
        let [from, to] = [-0.5, 0.5].map(|half| {
            (at.as_dvec2() * step + step.max(DVec2::ONE) * half).clamp(DVec2::ZERO, size)
        });
        let span = |axis: usize| from[axis] as i32..to[axis].ceil() as i32;
        let weighted = span(1).flat_map(|y| span(0).map(move |x| IVec2::new(x, y))).map(|at| {
            let overlap = (to.min(at.as_dvec2() + 1.0) - from.max(at.as_dvec2())) / (to - from);
            image.texel(at, CLAMP).truncate() * overlap.element_product() as f32
        });
        Some(weighted.sum())
    });
}

#[test]
fn any_size_is_stretched_to_any_other() {
    cases(80, |rng| {
        let [from, to] = [(); 2].map(|()| {
            let max = rng.pick(&[2, 20, 100]);
            UVec2::new(rng.uint(1, max), rng.uint(1, max))
        });
        check(&Image::noise(from, rng), to);
    });
}

#[test]
fn the_longest_sides_are_stretched_both_ways() {
    for long in [UVec2::new(MAX_SIDE, 2), UVec2::new(2, MAX_SIDE)] {
        check(&Image::noise((4, 4), &mut Rng::new(0)), long);
        check(&Image::noise(long, &mut Rng::new(0)), UVec2::splat(4));
    }
}

#[test]
fn the_same_size_is_a_copy() {
    let image = Image::noise((67, 35), &mut Rng::new(0));
    scaled(&image, image.size, Filter::Bilinear)
        .assert_near(0.0, |at: Vec2| Some(image.texel(at.as_ivec2(), CLAMP).truncate()));
}

#[test]
fn a_picture_drawn_within_a_target_is_doubled_over_it() {
    cases(12, |rng| {
        let size = UVec2::new(rng.uint(1, 50), rng.uint(1, 40));
        let frame = crate::random_frames::random_frame(rng, size);
        let doubled = Picture::on_every_backend(2 * size, |renderer, mut target| {
            renderer.render(&frame, target.halved().unwrap());
            renderer.double(target);
        });
        let small = draw(&frame, size);
        doubled.assert_is(|at| small.at(at / 2));
    });
    assert!(Target::new(&mut [0; 4], 1, 4).unwrap().halved().is_err());
}
