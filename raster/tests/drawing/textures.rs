//! Filters, wrap modes, mip levels and perspective, against the textbook.

use crate::prelude::*;

const WRAPS: [Wrap; 3] = [Wrap::Repeat, Wrap::Clamp, Wrap::Mirror];
const SIZES: [(u32, u32); 7] = [(1, 1), (1, 5), (2, 2), (8, 8), (7, 3), (9, 17), (24, 16)];

fn stretched(material: &Material, uv: [Vec2; 2]) -> Picture {
    overlay(SIZE, |view| view.rectangle(material, [Vec2::ZERO, SIZE.as_vec2()], uv, Vec4::ONE))
}

/// Magnifies noise of each size under each pair of wrap modes, past both ends of both axes.
fn check_filter(
    filter: Filter,
    tolerance: f32,
    read: impl Fn(&Image, Vec2, [Wrap; 2]) -> Option<Vec4>,
) {
    let rng = &mut Rng::new(0);
    for (size, wraps) in SIZES.into_iter().flat_map(|size| (0..9).map(move |wraps| (size, wraps))) {
        let (image, mut sampler) = (Image::noise(size, rng), Sampler::new(filter, Wrap::Repeat));
        sampler.wrap = [WRAPS[wraps % 3], WRAPS[wraps / 3]];
        println!("{size:?} {sampler:?}");
        let [from, to] = [rng.vec2(-1.8, -1.1), rng.vec2(2.1, 2.6)];
        stretched(&image.material(sampler), [from, to]).assert_near(tolerance, |at| {
            read(&image, from + (to - from) * at / SIZE.as_vec2(), sampler.wrap).map(Vec4::truncate)
        });
    }
}

#[test]
fn nearest_reads_the_texel_under_each_pixel() {
    check_filter(Filter::Nearest, 0.0, |image, uv, wrap| {
        let at = uv * image.size.as_vec2();
        let on_a_border = (at - at.round()).abs().min_element() < 0.002;
        (!on_a_border).then(|| image.texel(at.floor().as_ivec2(), wrap))
    });
}

#[test]
fn bilinear_blends_the_nearest_four() {
    // Weights down have six bits: up to four steps between black and white.
    check_filter(Filter::Bilinear, 5.0, |image, uv, wrap| Some(image.bilinear(uv, wrap)));
}

#[test]
fn one_texel_per_pixel_is_copied_exactly() {
    cases(60, |rng| {
        let atlas = rng.pick(&[(40, 30), (64, 64), (333, 77), (1024, 128), (50, 2048)]);
        let image = Image::noise(atlas, rng);
        let sampler = Sampler::new(Filter::Nearest, rng.pick(&WRAPS));
        let size = IVec2::new(rng.int(1, 40), rng.int(1, 30));
        let room = image.size.as_ivec2() - size;
        let source = IVec2::new(rng.int(0, room.x), rng.int(0, room.y));
        let corner = IVec2::new(rng.int(-9, 120), rng.int(-9, 60));
        let mut uv = [source, source + size].map(|at| at.as_vec2() / image.size.as_vec2());
        let mirrored = rng.chance(0.3);
        if mirrored {
            (uv[0].x, uv[1].x) = (uv[1].x, uv[0].x);
        }
        let corners = [corner, corner + size].map(|at| at.as_vec2());
        let material = image.material(sampler);
        overlay(SIZE, |view| view.rectangle(&material, corners, uv, Vec4::ONE)).assert_near(
            0.0,
            |at| {
                let at = at.as_ivec2() - corner;
                let within = at.cmpge(IVec2::ZERO).all() && at.cmplt(size).all();
                let at = if mirrored { at.with_x(size.x - 1 - at.x) } else { at };
                Some(image.texel(source + at, sampler.wrap).truncate() * f32::from(within))
            },
        );
    });
}

#[test]
fn bilinear_copies_one_texel_a_pixel_exactly_if_the_sides_are_powers_of_two() {
    for wrap in WRAPS {
        let image = Image::noise((256, 128), &mut Rng::new(0));
        let material = image.material(Sampler::new(Filter::Bilinear, wrap));
        stretched(&material, [Vec2::ZERO, SIZE.as_vec2() / image.size.as_vec2()])
            .assert_near(0.0, |at| Some(image.texel(at.as_ivec2(), [wrap; 2]).truncate()));
    }
}

#[test]
fn the_longest_textures_are_read_to_their_ends() {
    for size in [(MAX_SIDE, 3), (3, MAX_SIDE)] {
        let image = Image::noise(size, &mut Rng::new(0));
        let first = image.size.as_vec2() - SIZE.as_vec2();
        let mut sampler = Sampler::new(Filter::Nearest, Wrap::Repeat);
        sampler.mipmaps = false;
        stretched(&image.material(sampler), [first / image.size.as_vec2(), Vec2::ONE])
            .assert_near(0.0, |at| {
                Some(image.texel((first + at).floor().as_ivec2(), sampler.wrap).truncate())
            });
    }
}

#[test]
fn texture_coordinates_follow_perspective() {
    let wave = |at: u32| (127.5 + 127.5 * (at as f32 * TAU / 32.0).sin()) as u8;
    let image = Image::new((32, 32), |x, y| [wave(x), wave(y), wave(x + y), 255]);
    let (material, uv) =
        (image.material(Sampler::default()), |at: Vec3| Vec2::new(at.x, at.z) / 8.0);
    let corners = Slope::quad(|vertex| Vertex::new(vertex.position, uv(vertex.position)));
    scene(|view| view.quad(&material, corners)).assert_near(2.0, |at| {
        Some(image.bilinear(uv(Slope::point(at)), [Wrap::Repeat; 2]).truncate())
    });
}

#[test]
fn texture_and_colour_carry_on_across_the_near_plane() {
    let image = Image::new((64, 64), |x, y| [4 * x as u8, 4 * y as u8, 255, 255]);
    let sampler = Sampler::new(Filter::Bilinear, Wrap::Clamp);
    let uv = |at: Vec3| Vec2::new(at.x, at.z) / 60.0 + 0.5;
    let color = |at: Vec3| Vec4::new(1.0, 1.0, 0.5 + at.z / 60.0, 1.0);
    let floor = SQUARE.map(|corner| {
        let at = Vec3::new(corner.x * 60.0 - 30.0, -1.0, corner.y * 60.0 - 30.0);
        Vertex::new(at, uv(at)).with_color(color(at))
    });
    scene(|view| view.quad(&image.material(sampler), floor)).assert_near(2.0, |at| {
        let ray = point(at, 1.0);
        let hit = ray / -ray.y;
        (ray.y < -0.1).then(|| (image.bilinear(uv(hit), sampler.wrap) * color(hit)).truncate())
    });
}

/// Red has stripes one texel wide, green two and blue four, so each mip level greys one more.
fn stripes() -> Image {
    let stripe = |x: u32, width: u32| 200 * (x / width % 2) as u8;
    Image::new((64, 64), |x, _| [stripe(x, 1), stripe(x, 2), stripe(x, 4), 255])
}

fn level_shown(sampler: Sampler, texels_per_pixel: Vec2) -> usize {
    let to = SIZE.as_vec2() * texels_per_pixel / 64.0;
    let picture = stretched(&stripes().material(sampler), [Vec2::ZERO, to]);
    (0..3)
        .filter(|&channel| picture.pixels.iter().all(|&pixel| rgb(pixel)[channel] == 100.0))
        .count()
}

#[test]
fn the_nearest_mip_level_is_read_by_the_steeper_axis() {
    let levels = [
        (0.3, 0),
        (1.0, 0),
        (1.38, 0),
        (1.45, 1),
        (2.8, 1),
        (2.9, 2),
        (5.6, 2),
        (5.7, 3),
        (900.0, 3),
    ];
    for filter in [Filter::Nearest, Filter::Bilinear] {
        let mut sampler = Sampler::new(filter, Wrap::Repeat);
        for (scale, level) in levels {
            for scales in [Vec2::new(scale, 0.2), Vec2::new(0.2, scale)] {
                assert_eq!(level_shown(sampler, scales), level, "{scales} {filter:?}");
            }
        }
        sampler.mipmaps = false;
        assert_eq!(level_shown(sampler, Vec2::splat(5.7)), 0);
    }
}

#[test]
fn magnifying_and_minifying_each_have_their_filter() {
    let mut sampler = Sampler::default();
    sampler.mipmaps = false;
    for filters in [[Filter::Nearest, Filter::Bilinear], [Filter::Bilinear, Filter::Nearest]] {
        [sampler.magnify, sampler.minify] = filters;
        for (scale, filter) in [0.9, 1.1].into_iter().zip(filters) {
            let to = SIZE.as_vec2() * scale / 64.0;
            let picture = stretched(&stripes().material(sampler), [Vec2::ZERO, to]);
            let blended = picture.pixels.iter().any(|&pixel| rgb(pixel).x % 200.0 != 0.0);
            assert_eq!(blended, filter == Filter::Bilinear, "{scale} {filter:?}");
        }
    }
}

#[test]
fn a_plain_texture_of_any_size_stays_plain_at_every_level() {
    cases(60, |rng| {
        let size = UVec2::new(rng.uint(1, 70), rng.uint(1, 70));
        let sampler =
            Sampler::new(rng.pick(&[Filter::Nearest, Filter::Bilinear]), rng.pick(&WRAPS));
        let material = Image::new(size, |_, _| [255, 128, 1, 255]).material(sampler);
        let material = material.with_blend(rng.pick(&[Blend::Opaque, Blend::Alpha]));
        let repeats = rng.pick(&[1.0, 5.0, 30.0, 1e3, 1e9]);
        let corners =
            Slope::quad(|vertex| Vertex::new(vertex.position, (vertex.uv - 0.5) * repeats));
        scene(|view| view.quad(&material, corners)).assert_is(|_| 0xff_8001);
    });
}

#[test]
fn impossible_textures_are_refused() {
    let error =
        |width, height| Texture::new(width, height, &[0; 16], Sampler::default()).unwrap_err();
    assert_eq!(error(0, 4), Error::Size(0, 4));
    assert_eq!(error(1, MAX_SIDE + 1), Error::Size(1, MAX_SIDE + 1));
    assert_eq!(error(3, 1), Error::Length { needed: 12, found: 16 });
    assert_eq!(error(3, 2), Error::Length { needed: 24, found: 16 });
}
