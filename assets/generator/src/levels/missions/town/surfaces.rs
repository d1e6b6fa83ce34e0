//! Walls, roofs and ground that tile both ways.

use crate::levels::prelude::*;

pub const LIMEWASH: u32 = 0xe0d6bc;
pub const CLAY: &[u32] = &[0x7c4430, 0xa85434, 0xb8623c, 0xc47848, 0x9c5038];
pub const VERDIGRIS: &[u32] = &[0x4c7468, 0x5c9480, 0x6ca48c, 0x568478];
pub const AUTUMN: &[u32] = &[0x8c3418, 0xc05c1c, 0xdc9028, 0xe8bc40];

pub fn plaster(at: TexelPos, colour: u32) -> Texel {
    let trowel = at.noise(14.0, 3, 10);
    let shade = 0.84 + 0.2 * at.noise(60.0, 4, 11) + 0.08 * trowel;
    Texel::new(rgb(colour) * shade, 0.44 + 0.12 * trowel)
}

pub fn brick(at: TexelPos) -> Texel {
    let cell = at.bricks(42.0, 16.0, 0.5, 0.04);
    let mortar = Texel::new(rgb(0x9c9078), 0.28);
    let mut texel = stone(at, &cell, &[0x7c5040, 0xa06448, 0xb07c58, 0x94583c], mortar, 1.8);
    texel.tint(rgb(0xc8c0a8), 0.4 * smoothstep(0.55, 0.8, at.noise(70.0, 4, 12)));
    texel
}

/// Pocked by splinters, and fallen from the brick in places.
pub fn shelled_plaster(at: TexelPos) -> Texel {
    let mut texel = plaster(at, 0xd4c8ac).raised(0.15);
    crack(&mut texel, at, 0.5, 13);
    let pock = at.voronoi(44.0, 14);
    if pock.random(1) < 0.16 {
        let depth = smoothstep(4.0 + 5.0 * pock.random(2), 1.0, pock.offset.length());
        texel.mix(Texel::new(rgb(0x7c705c), 0.3), depth);
    }
    texel.inlay((0.6 - at.noise(130.0, 5, 15)) * 160.0, || brick(at).raised(-0.15));
    texel
}

pub fn ashlar(at: TexelPos) -> Texel {
    let cell = at.bricks(128.0, 64.0, 0.5, 0.14);
    let mortar = Texel::new(rgb(0x80745e), 0.28);
    let mut texel = stone(at, &cell, &[0x94886f, 0xac9c80, 0xb0947c, 0xa49c88], mortar, 3.5);
    texel.tint(rgb(0x74785c), 0.35 * smoothstep(0.58, 0.8, at.noise(110.0, 5, 16)));
    texel
}

/// Fallen leaves, blown into drifts. `share` of the places in a drift have one.
fn litter(texel: &mut Texel, at: TexelPos, share: f32) {
    for seed in [17, 23] {
        let leaf = at.voronoi(20.0, seed);
        let drift = smoothstep(0.45, 0.7, at.moved(-leaf.offset).noise(140.0, 2, 18));
        if leaf.random(1) < share * (0.06 + drift) {
            let p = leaf.offset.rotate((vec2(leaf.random(2), leaf.random(3)) - 0.5).normalize());
            texel.plate(p.y.abs() + 0.08 * p.x * p.x - 3.8, gradient(AUTUMN, leaf.random(4)), 0.66);
        }
    }
}

/// Granite setts, laid in arcs.
pub fn cobbles(at: TexelPos) -> Texel {
    let across = repeat(at.p.x, 256.0);
    let cell = at.moved(vec2(0.0, -across * across * 0.003)).bricks(28.0, 25.6, 0.5, 0.2);
    let mut dirt = Texel::new(rgb(0x5a5040), 0.2);
    dirt.tint(rgb(0x606c38), smoothstep(0.55, 0.7, at.noise(90.0, 3, 19)));
    let mut texel = stone(at, &cell, &[0x7c7c80, 0x8a8780, 0x948d82, 0x908072], dirt, 3.5);
    litter(&mut texel, at, 0.3);
    texel
}

/// Red and cream stone, laid on the diagonal.
pub fn flags(at: TexelPos) -> Texel {
    let p = vec2(repeat(at.p.x, 128.0), repeat(at.p.y, 128.0));
    let edge = (p.x.abs() + p.y.abs() - 64.0) * 0.7;
    let mut texel = concrete(at, if edge < 0.0 { 0x9c6450 } else { 0xc4b89c }, 0.55);
    texel.groove(edge, 1.2);
    crack(&mut texel, at, 0.4, 20);
    texel
}

/// Round-ended tiles, each row lapping the one below.
pub fn roof(at: TexelPos, palette: &[u32]) -> Texel {
    let tile = |at: TexelPos, lap: f32| {
        let cell = at.bricks(32.0, 32.0, 0.5, 0.0);
        let shade = 0.75 + 0.5 * at.noise(50.0, 4, 21);
        let height = 0.5 + 0.012 * cell.offset.y - lap;
        (Texel::new(gradient(palette, cell.random(1)) * shade, height), cell.offset)
    };
    let (upper, p) = tile(at, 0.0);
    let (mut texel, _) = tile(at.moved(vec2(0.0, 17.0 - p.y)), 0.1);
    texel.colour *= 0.62;
    texel.inlay(arch(-p, 15.2, 20.0), || upper);
    texel.tint(rgb(0x7c8048), 0.45 * smoothstep(0.62, 0.78, at.noise(40.0, 4, 22)));
    texel
}

/// Oak that the weather has greyed, with its grain across the image.
pub fn beam(at: TexelPos) -> Texel {
    let grain = at.warped(40.0, 2.0, 33).noise_xy(70.0, 4.0, 3, 34);
    Texel::new(gradient(&[0x3c2e22, 0x6c543c, 0x947c5c], grain), 0.3 + 0.4 * grain)
}

pub fn wallpaper(at: TexelPos) -> Texel {
    let mut texel = plaster(at, 0x8ca090);
    let across = repeat(at.p.x, 64.0);
    texel.tint(rgb(0xd8d0b0), 0.7 * coverage((across.abs() - 27.0).abs() - 2.0));
    let petal = polar_repeat(vec2(across, repeat(at.p.y, 64.0)), 6);
    texel.plate(petal.distance(vec2(8.0, 0.0)) - 3.6, rgb(0xc8b890), 0.6);
    texel.tint(rgb(0x6c5c40), 0.4 * smoothstep(0.5, 0.8, at.noise_xy(40.0, 130.0, 4, 24)));
    texel.inlay((0.72 - at.noise(80.0, 4, 25)) * 120.0, || plaster(at, LIMEWASH).raised(-0.15));
    texel
}

pub fn lawn(at: TexelPos) -> Texel {
    let tufts = 0.5 * at.noise(12.0, 3, 26) + 0.5 * at.noise_xy(2.0, 6.0, 1, 27);
    let lush = tufts + 0.5 * (at.noise(80.0, 3, 28) - 0.5);
    let mut texel = Texel::new(gradient(&[0x3c4c20, 0x6c7c38, 0xaca45c], lush), 0.2 + 0.5 * tufts);
    litter(&mut texel, at, 0.5);
    texel
}

/// Slow and green, with leaves adrift on it.
pub fn water(at: TexelPos) -> Texel {
    let ripple = at.warped(40.0, 9.0, 35).noise_xy(40.0, 12.0, 3, 36);
    let colours = [0x28585c, 0x347478, 0x4c90a0, 0xb0d8e8];
    let mut texel = Texel::new(gradient(&colours, 1.5 * ripple - 0.35), 0.6);
    litter(&mut texel, at, 0.08);
    texel
}

/// Treetops, for hills that are far off.
pub fn forest(at: TexelPos) -> Texel {
    let tree = at.warped(6.0, 3.5, 29).voronoi(22.0, 30);
    let kind = 0.5 * tree.random(1) + at.moved(-tree.offset).noise(90.0, 2, 31) - 0.25;
    let leaves = gradient(&[0x34482e, 0x44562e, 0x6c6c30, 0x946c2c, 0x844426], kind);
    let dome = smoothstep(17.0, 2.0, (tree.offset + vec2(0.0, 4.0)).length());
    Texel::new(leaves * (0.5 + 0.3 * dome + 0.3 * at.noise(3.0, 2, 32)), 0.2 + 0.5 * dome)
}
