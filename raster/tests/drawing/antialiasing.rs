//! Four samples of coverage and depth in each pixel.

use crate::meshes::{ONCE, grid_mesh};
use crate::prelude::*;

/// From a pixel's centre.
const SAMPLES: [Vec2; 4] = [
    Vec2::new(-0.125, -0.375),
    Vec2::new(0.375, -0.125),
    Vec2::new(-0.375, 0.125),
    Vec2::new(0.125, 0.375),
];

#[track_caller]
fn smooth(compose: impl FnOnce(&mut View)) -> Picture {
    let mut frame = frame_of(SIZE, camera(), compose);
    frame.antialias = true;
    draw(&frame, SIZE)
}

#[test]
fn a_pixel_is_the_mean_of_the_nearest_triangle_at_each_sample() {
    cases(30, |rng| {
        let triangle = |_| {
            let (middle, reach) =
                (rng.vec2(0.0, 1.0) * SIZE.as_vec2(), rng.pick(&[0.7, 3.0, 20.0, 300.0]));
            let pixels =
                [(); 3].map(|()| ((middle + rng.vec2(-reach, reach)) * 16.0).round() / 16.0);
            (
                pixels,
                rng.vec3(2.0, 20.0),
                rng.uint(0, WHITE),
                rng.pick(&[Blend::Opaque, Blend::Mask(0.5)]),
            )
        };
        let triangles: Vec<_> = (0..60).map(triangle).collect();
        let picture = smooth(|view| {
            for &(pixels, depths, color, blend) in &triangles {
                let corner = |n: usize| Vertex::new(point(pixels[n], depths[n]), Vec2::ZERO);
                view.triangle(
                    &two_sided(plain(blend)),
                    [0, 1, 2].map(|n| corner(n).with_color(color_of(color))),
                );
            }
        });
        let seen_at = |at: Vec2| {
            let mut hits = vec![(0.0, 0)];
            for &(pixels, depths, color, _) in &triangles {
                let [a, b, c] = pixels.map(|pixel| pixel - at);
                let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
                let weights = areas / areas.element_sum();
                if weights.min_element() == 0.0 {
                    return None;
                } else if weights.is_finite() && weights.min_element() > 0.0 {
                    hits.push((weights.dot(depths.recip()), color));
                }
            }
            hits.sort_by(|a, b| b.0.total_cmp(&a.0));
            hits.get(1).is_none_or(|next| next.0 < hits[0].0 * 0.999).then(|| rgb(hits[0].1) / 4.0)
        };
        picture.assert_near(0.5, |at| SAMPLES.into_iter().map(|offset| seen_at(at + offset)).sum());
    });
}

#[test]
fn a_mesh_has_no_seams() {
    cases(12, |rng| {
        let cells = rng.pick(&[2, 9, 40, 150]);
        let mesh = grid_mesh(rng, cells, |at| Slope::point((at * 0.55 + 0.5) * SIZE.as_vec2()));
        for blend in [Blend::Add, Blend::Opaque, Blend::Mask(0.99)] {
            smooth(|view| _ = view.mesh(&mesh, &plain(blend), Mat4::IDENTITY)).assert_is(|_| ONCE);
        }
    });
}

#[test]
fn the_first_of_two_coplanar_surfaces_wins_every_sample() {
    let picture = smooth(|view| {
        let small = rectangle([Vec2::splat(8.0), Vec2::splat(24.0)], 2.0, color_of(RED));
        view.quad(&plain(Blend::Opaque), small);
        view.quad(&plain(Blend::Opaque), wall(2.0, color_of(GREEN)));
        view.quad(&plain(Blend::Opaque), wall(2.0, color_of(BLUE)));
    });
    picture.assert_is(|at| if within(at, (8, 8), (24, 24)) { RED } else { GREEN });
}

#[test]
fn the_edge_of_a_cut_out_is_smooth_and_thin_at_any_size() {
    let disc = Image::new((32, 32), |x, y| {
        let inside = (UVec2::new(x, y).as_vec2() - 15.5).length() < 12.0;
        [255, 255, 255, 255 * u8::from(inside)]
    });
    let material = disc.material(Sampler::default()).with_blend(Blend::Mask(0.5));
    for side in [24.0, 80.0] {
        let corners = rectangle([Vec2::ONE, Vec2::splat(1.0 + side)], 2.0, Vec4::ONE);
        let (hard, soft) =
            (scene(|it| it.quad(&material, corners)), smooth(|it| it.quad(&material, corners)));
        let greys = |picture: &Picture| (PIXELS - picture.count(0) - picture.count(WHITE)) as f32;
        let rim = PI * side * 0.75;
        assert_eq!(greys(&hard), 0.0);
        assert!((0.3 * rim..1.5 * rim).contains(&greys(&soft)), "{} at {side}", greys(&soft));
    }
}

#[test]
fn a_sliver_keeps_the_colours_of_its_corners() {
    cases(40, |rng| {
        let [from, to] = [(); 2].map(|()| rng.vec2(0.0, 1.0) * SIZE.as_vec2());
        let corners = [(from, 0.1), (to, 0.1), (to + rng.vec2(-0.3, 0.3), 0.5)];
        let corners =
            corners.map(|(at, grey)| Vertex::new(point(at, 2.0), at).with_color(Vec4::splat(grey)));
        let picture = smooth(|view| view.triangle(&two_sided(plain(Blend::Opaque)), corners));
        assert!(picture.pixels.iter().all(|&pixel| rgb(pixel).max_element() < 100.0));
    });
}

#[test]
fn a_mesh_and_a_loose_quad_pass_the_same_alpha_tests() {
    for alpha in (120..=255).step_by(15) {
        let image = Image::new((256, 256), |_, _| [255, 255, 255, alpha]);
        let material = image.material(Sampler::default()).with_blend(Blend::Mask(0.5));
        let corners = wall(2.0, Vec4::ONE);
        let mesh = Mesh::new(&corners, &[0, 1, 2, 0, 2, 3]).unwrap();
        let whole = smooth(|view| _ = view.mesh(&mesh, &material, Mat4::IDENTITY));
        assert!(whole == smooth(|view| view.quad(&material, corners)), "with alpha {alpha}");
    }
}
