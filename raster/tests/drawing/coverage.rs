//! Which pixels one triangle covers.

use crate::prelude::*;

const SUBPIXELS: i32 = 256;

/// Corners in 256ths of a pixel.
#[derive(Clone, Copy, Debug)]
struct Exact([I64Vec2; 3]);

impl Exact {
    fn covers(self, pixel: UVec2) -> bool {
        let centre = pixel.as_i64vec2() * 256 + 128;
        let [a, b, c] = self.0;
        let area = (b - a).perp_dot(c - a);
        let clockwise = if area > 0 { [(a, b), (b, c), (c, a)] } else { [(b, a), (c, b), (a, c)] };
        let inside = |(from, to): (I64Vec2, I64Vec2)| {
            let edge = to - from;
            let (left, top) = (edge.y < 0, edge.y == 0 && edge.x > 0);
            let side = edge.perp_dot(centre - from);
            side > 0 || side == 0 && (left || top)
        };
        area != 0 && clockwise.into_iter().all(inside)
    }

    fn in_pixels(self) -> [Vec2; 3] {
        self.0.map(|corner| corner.as_vec2() / SUBPIXELS as f32)
    }
}

/// A point on a lattice of `step` subpixels, within `reach` subpixels of `middle`.
fn near(rng: &mut Rng, middle: I64Vec2, reach: i32, step: i32) -> I64Vec2 {
    let mut offset = || i64::from(rng.int(-reach / step, reach / step) * step);
    middle / i64::from(step) * i64::from(step) + I64Vec2::new(offset(), offset())
}

fn random_point(rng: &mut Rng, size: UVec2) -> I64Vec2 {
    I64Vec2::new(rng.uint(0, size.x * 256).into(), rng.uint(0, size.y * 256).into())
}

fn scattered(reach: i32, step: i32) -> impl Fn(&mut Rng, UVec2) -> Exact {
    move |rng, size| {
        let middle = random_point(rng, size);
        Exact([(); 3].map(|()| near(rng, middle, reach, step)))
    }
}

/// One edge passes exactly through a pixel's centre, and the third corner is within `width` of it.
fn through_a_centre(reach: i32, width: i32) -> impl Fn(&mut Rng, UVec2) -> Exact {
    move |rng, size| {
        let centre = random_point(rng, size) / 256 * 256 + 128;
        let step = rng.pick(&[1, SUBPIXELS]);
        let half = near(rng, I64Vec2::ZERO, reach, step);
        Exact([centre - half, centre + half, near(rng, centre, width, 1)])
    }
}

/// Adds up `count` triangles at a time, one step of blue each, and compares the sums.
fn check(size: UVec2, seeds: u64, count: usize, triangle: impl Fn(&mut Rng, UVec2) -> Exact) {
    let mut covered = 0;
    cases(seeds, |rng| {
        let triangles: Vec<_> = (0..count).map(|_| triangle(rng, size)).collect();
        let picture = layers(size, triangles.iter().map(|triangle| triangle.in_pixels()));
        picture.assert_is(|at| triangles.iter().filter(|exact| exact.covers(at)).count() as u32);
        covered += picture.pixels.len() - picture.count(0);
    });
    assert!(covered > 100);
}

fn layers(size: UVec2, triangles: impl Iterator<Item = [Vec2; 3]>) -> Picture {
    let corner = |at: Vec2| Vertex::new(at.extend(0.0), at).with_color(color_of(1));
    overlay(size, |view| triangles.for_each(|at| view.triangle(&plain(Blend::Add), at.map(corner))))
}

fn ascii_art(triangles: &[[(f32, f32); 3]]) -> Vec<String> {
    let corners = triangles.iter().map(|corners| corners.map(Vec2::from));
    let sign = |&layers: &u32| ['.', '#', '2'][layers as usize];
    let picture = layers(UVec2::new(6, 5), corners);
    picture.pixels.chunks(6).map(|row| row.iter().map(sign).collect()).collect()
}

#[test]
#[rustfmt::skip]
fn a_centre_on_an_edge_belongs_to_top_and_left_edges_only() {
    let upper = [(0.5, 0.5), (4.5, 0.5), (0.5, 4.5)];
    let lower = [(4.5, 0.5), (4.5, 4.5), (0.5, 4.5)];
    assert_eq!(ascii_art(&[upper]), [
        "####..",
        "###...",
        "##....",
        "#.....",
        "......",
    ]);
    assert_eq!(ascii_art(&[lower]), [
        "......",
        "...#..",
        "..##..",
        ".###..",
        "......",
    ]);
    assert_eq!(ascii_art(&[upper, lower, [(2.0, 2.0), (6.0, 2.0), (6.0, 4.0)]]), [
        "####..",
        "####..",
        "###2##",
        "####.#",
        "......",
    ]);
}

#[test]
fn corners_snap_to_the_nearest_256th_of_a_pixel() {
    let first_row = |left: f32| ascii_art(&[[(left, 0.0), (5.0, 0.0), (left, 50.0)]]).remove(0);
    assert_eq!(first_row(1.5 + 0.4 / 256.0), ".####.");
    assert_eq!(first_row(1.5 + 0.6 / 256.0), "..###.");
}

#[test]
fn triangles_without_area_cover_nothing() {
    let on_a_line = [(0.5, 0.5), (2.5, 2.5), (4.5, 4.5)];
    assert_eq!(ascii_art(&[on_a_line, [(1.5, 1.5); 3]]), ["......"; 5]);
}

#[test]
fn tiny_triangles_are_exact() {
    for reach in [100, 256, 400, 700] {
        check(UVec2::new(70, 35), 10, 300, scattered(reach, 1));
    }
}

#[test]
fn corners_on_pixel_centres_and_borders_are_exact() {
    for reach in [256, 512, 2000, 20_000] {
        check(SIZE, 10, 100, scattered(reach, SUBPIXELS / 2));
    }
}

#[test]
fn triangles_of_every_size_are_exact() {
    for pixels in [6, 20, 64, 130, 1000, 8000] {
        check(SIZE, 15, 40, scattered(pixels * SUBPIXELS, 1));
    }
}

#[test]
fn slivers_and_long_edges_through_pixel_centres_are_exact() {
    for (pixels, width) in [(4, 9), (64, 3), (64, 300), (8000, 2), (8000, 400), (8000, 2_000_000)] {
        check(SIZE, 15, 60, through_a_centre(pixels * SUBPIXELS, width));
    }
}

#[test]
fn the_widest_and_the_tallest_target_are_exact() {
    for size in [UVec2::new(8192, 5), UVec2::new(5, 8192)] {
        check(size, 3, 40, scattered(4000 * SUBPIXELS, 1));
        check(size, 3, 40, through_a_centre(4000 * SUBPIXELS, 100_000));
        check(size, 3, 100, scattered(400, 1));
    }
}

#[test]
fn triangles_in_perspective_are_exact_however_they_blend() {
    cases(150, |rng| {
        let reach = rng.pick(&[2, 10, 100, 1000]) * SUBPIXELS;
        let exact = scattered(reach, rng.pick(&[1, SUBPIXELS / 2]))(rng, SIZE);
        let corners = exact.in_pixels().map(|at| Vertex::new(point(at, rng.float(1.0, 99.0)), at));
        let blend = rng.pick(&[Blend::Opaque, Blend::Mask(0.5), Blend::Alpha, Blend::Add]);
        let material = two_sided(Material::default().with_blend(blend));
        scene(|view| view.triangle(&material, corners))
            .assert_is(|at| if exact.covers(at) { WHITE } else { 0 });
    });
}

#[test]
fn triangles_far_past_the_guard_band_keep_their_edges() {
    for pixels in [20_000, 100_000] {
        cases(40, |rng| {
            let exact = through_a_centre(pixels * SUBPIXELS, pixels * SUBPIXELS)(rng, SIZE);
            let [a, b, c] = exact.0.map(|corner| corner.as_dvec2() / 256.0);
            layers(SIZE, [exact.in_pixels()].into_iter()).assert_near(0.0, |at| {
                // Clipping makes new corners, which are rounded.
                let clear = [(a, b), (b, c), (c, a)].into_iter().all(|(from, to)| {
                    (to - from).normalize().perp_dot(at.as_dvec2() - from).abs() > 0.05
                });
                clear.then(|| rgb(exact.covers(at.as_uvec2()).into()))
            });
        });
    }
}
