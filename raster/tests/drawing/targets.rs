//! Targets of every size, and how threads share them.

use crate::prelude::*;
use crate::random_frames::random_frame;

#[test]
fn sizes_about_the_borders_of_blocks_and_tiles_are_filled_and_no_more() {
    let mut rng = Rng::new(0);
    for width in [1, 2, 3, 4, 5, 15, 16, 17, 63, 64, 65, 129] {
        for height in [1, 3, 4, 5, 31, 32, 33] {
            let size = UVec2::new(width, height);
            draw(&random_frame(&mut rng, size), size);
        }
    }
}

/// The buffer ends with the last pixel, so that a memory checker sees any access beyond it.
#[test]
fn any_number_of_threads_fills_a_tight_buffer_alike() {
    cases(6, |rng| {
        rng.extreme_rate = 0.005;
        let size = UVec2::new(rng.uint(65, 300), rng.uint(33, 150));
        let frame = random_frame(rng, size);
        let expected = draw(&frame, size).pixels;
        for backend in Backend::available() {
            for threads in [0, 3, 4, 64] {
                let mut pixels = vec![u32::MAX; expected.len()];
                let target = Target::new(&mut pixels, size.x, size.y).unwrap();
                Renderer::new(backend, threads).unwrap().render(&frame, target);
                assert!(pixels == expected, "{backend} on {threads} threads");
            }
        }
    });
}

#[test]
fn the_largest_sizes_are_covered_once() {
    for size in [(MAX_SIDE, 1), (1, MAX_SIDE), (7680, 4320)].map(UVec2::from) {
        let mut frame = Frame::new();
        frame.view(whole(size), camera()).quad(&plain(Blend::Add), wall(2.0, color_of(0x40_2010)));
        assert!(draw(&frame, size).pixels.iter().all(|&pixel| pixel == 0x40_2010), "{size}");
    }
}

#[test]
fn the_background_fills_an_empty_frame_without_its_top_byte() {
    let mut frame = Frame::new();
    frame.background = 0xff12_3456;
    draw(&frame, SIZE).assert_is(|_| 0x12_3456);
}

#[test]
fn impossible_targets_are_refused() {
    let pixels = &mut [0; 12];
    for (width, height) in [(0, 1), (1, 0), (MAX_SIDE + 1, 1), (u32::MAX, u32::MAX)] {
        assert_eq!(Target::new(pixels, width, height).unwrap_err(), Error::Size(width, height));
    }
    assert_eq!(Target::new(pixels, 13, 1).unwrap_err(), Error::Length { needed: 13, found: 12 });
    for stride in [2, 5, usize::MAX / 2 + 1, usize::MAX] {
        assert!(Target::with_stride(pixels, 3, 3, stride).is_err(), "{stride}");
    }
}

#[test]
fn a_single_row_may_have_any_stride() {
    let (mut frame, mut pixels) = (Frame::new(), [0; 100]);
    frame
        .view(Viewport::new(0, 0, 100, 1), camera())
        .quad(&plain(Blend::Opaque), wall(2.0, color_of(RED)));
    for backend in Backend::available() {
        let target = Target::with_stride(&mut pixels, 100, 1, usize::MAX).unwrap();
        Renderer::new(backend, 2).unwrap().render(&frame, target);
        assert_eq!(std::mem::replace(&mut pixels, [0; 100]), [RED; 100]);
    }
}

#[test]
fn a_back_end_of_another_processor_is_refused() {
    let foreign = if cfg!(target_arch = "aarch64") { Backend::Sse2 } else { Backend::Neon };
    assert_eq!(Renderer::new(foreign, 1).unwrap_err(), Error::Backend(foreign));
}

#[test]
fn the_statistics_count_what_is_given_and_what_is_drawn() {
    let mut frame = Frame::new();
    let view = frame.view(whole(SIZE), camera());
    for depth in [2.0, 3.0, -2.0] {
        view.quad(&plain(Blend::Opaque), wall(depth, color_of(RED)));
    }
    Picture::on_every_backend(SIZE, |renderer, target| {
        let stats = renderer.render(&frame, target);
        assert_eq!((frame.triangles(), stats.triangles, stats.drawn), (6, 6, 4));
    });
}
