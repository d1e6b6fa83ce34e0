//! The permanent way, and what grows or is heaped beside it.

use crate::levels::prelude::*;

pub fn ballast(at: TexelPos) -> Texel {
    let chip = at.warped(12.0, 3.0, 73).voronoi(13.0, 74);
    let palette = &[0x7c746c, 0x948c80, 0xa09888, 0x988068, 0xb4b0a4];
    stone(at, &chip, palette, Texel::new(rgb(0x585048), 0.25), 1.8)
}

/// Sleepers in oily ballast. The line runs across the picture, and its rails are brushes.
pub fn track(at: TexelPos) -> Texel {
    let p = vec2(repeat(at.p.x - 42.7, 256.0 / 3.0), at.p.y - 256.0);
    let sleeper = random((at.p.x * 3.0 / 256.0) as i32, 0, 75);
    let from_rail = p.y.abs() - 104.0;
    let mut texel = ballast(at);
    texel.colour *= 1.0 - 0.25 * smoothstep(230.0, 140.0, p.y.abs());
    let outline = rectangle(p, 18.0, 166.0 + 12.0 * sleeper) + 4.0 * at.noise(9.0, 2, 76) - 2.0;
    texel.inlay(outline, || {
        let grain = at.noise_xy(3.0, 90.0, 3, 77);
        let colour = gradient(&[0x30241c, 0x5c4834, 0x887058], grain + 0.2 * sleeper - 0.1);
        Texel::new(colour, 0.6 + 0.2 * grain)
    });
    texel.inlay(rectangle(vec2(p.x, from_rail), 13.0, 24.0), || steel(at, 0x6c4c38, 0.85, 0.6));
    texel.rivet(vec2(p.x, from_rail.abs() - 17.0), 3.5);
    texel.tint(rgb(0x6c4428), 0.4 * smoothstep(34.0, 6.0, from_rail.abs()));
    texel.tint(SOOT, 0.7 * smoothstep(64.0, 0.0, p.y.abs()) * at.noise(50.0, 3, 78));
    texel
}

pub fn coal(at: TexelPos) -> Texel {
    let mut texel = rubble(at, &[0x303238, 0x40444c, 0x585c68], 0x242428);
    texel.tint(rgb(0x9ca8bc), 0.5 * smoothstep(0.72, 0.85, at.noise(5.0, 1, 79)));
    texel
}

/// Rank grass, grey with dew.
pub fn verge(at: TexelPos) -> Texel {
    let blades = at.warped(22.0, 6.0, 80).noise_xy(2.0, 10.0, 2, 81);
    let tufts = at.noise(20.0, 3, 82);
    let growth = 0.5 * tufts + 0.5 * at.noise(70.0, 3, 83);
    let colour = gradient(&[0x3c5034, 0x5c7044, 0x80884c, 0xa8a070], growth * 1.8 - 0.4);
    Texel::new(colour * (0.7 + 0.6 * blades), 0.15 + 0.4 * tufts + 0.3 * blades)
}

/// The edge of a wood. Later trees stand in front.
pub fn firs(at: TexelPos) -> (Vec3, f32) {
    let mut wood = (rgb(0x344840), 236.0 - at.p.y);
    for tree in 0..19 {
        let across = repeat(at.p.x - tree as f32 * 188.6 - 20.0 * random(tree, 0, 84), 512.0);
        let below = at.p.y - 6.0 - 110.0 * random(tree, 1, 84);
        let tier = ((below - 0.4 * across.abs()) / 15.0 + random(tree, 2, 84)).rem_euclid(1.0);
        let reach = below * (0.13 + 0.1 * tier) * (0.6 + 0.8 * at.noise(4.0, 2, 85));
        if across.abs() < reach {
            let light = 0.45 * tier + 0.3 * random(tree, 3, 84) + 0.2 * across / reach;
            wood = (gradient(&[0x243830, 0x405c44, 0x708454], light), -1.0);
        }
    }
    wood
}
