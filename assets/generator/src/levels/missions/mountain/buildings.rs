//! The stone and joinery of the fortress and the houses below it.

use crate::levels::prelude::*;

const GOLD: Vec3 = rgb(0xd8b050);

/// Rough courses, with rime in patches.
pub fn masonry(at: TexelPos) -> Texel {
    const STONES: &[u32] = &[0x787470, 0x948a7c, 0xa89c88, 0x8c8884, 0xb8aa90];
    let cell = at.warped(50.0, 3.0, 190).bricks(84.0, 42.0, 0.43, 0.28);
    let mut texel = stone(at, &cell, STONES, Texel::new(rgb(0x68625a), 0.25), 4.0);
    texel.colour *= 0.84 + 0.34 * at.noise_xy(70.0, 200.0, 3, 192);
    let rime = smoothstep(0.55, 0.8, at.noise(110.0, 5, 193) + 0.4 * (0.5 - texel.height));
    texel.tint(rgb(0xc4ccd8), 0.45 * rime);
    texel
}

/// Dressed red sandstone, for arches and copings.
pub fn ashlar(at: TexelPos) -> Texel {
    let cell = at.bricks(128.0, 64.0, 0.5, 0.05);
    stone(at, &cell, &[0x94705c, 0xa8846a, 0xb49478], Texel::new(rgb(0x60544a), 0.3), 2.5)
}

pub fn flagstones(at: TexelPos) -> Texel {
    let cell = at.bricks(84.0, 64.0, 0.5, 0.22);
    stone(at, &cell, &[0x74706c, 0x8c8478, 0x988c7c], Texel::new(rgb(0x48423c), 0.3), 2.5)
}

pub fn cast_concrete(at: TexelPos) -> Texel {
    let board = at.bricks(256.0, 32.0, 0.37, 0.0);
    let mut texel = concrete(at, 0x9c9c96, 0.45 + 0.12 * board.random(1));
    texel.colour *= 0.82 + 0.14 * board.random(2) + 0.18 * at.noise_xy(70.0, 3.0, 2, 194);
    texel.colour *= 1.0 - 0.2 * smoothstep(1.6, 0.4, board.inset);
    let tie = vec2(repeat(at.p.x - 64.0, 128.0), repeat(at.p.y - 48.0, 128.0));
    texel.inlay(tie.length() - 3.5, || Texel::new(rgb(0x48403a), 0.25).with_drip(0.7));
    texel
}

/// Pegged boards, with the grain across the image.
pub fn timber(at: TexelPos) -> Texel {
    let board = at.bricks(256.0, 42.0, 0.37, 0.0);
    let grain = at.moved(Vec2::X * 200.0 * board.random(1)).noise_xy(120.0, 4.0, 3, 195);
    let tone = 0.8 * grain + 0.25 * board.random(2);
    let mut texel = Texel::new(gradient(&[0x4a3422, 0x7c5a3a, 0xa07c52], tone), 0.4 + 0.2 * grain);
    texel.groove(board.inset, 1.2);
    texel.rivet(board.offset.abs() - vec2(116.0, 9.0), 2.2);
    texel
}

/// One storey of posts and braces in limewashed plaster.
pub fn framing(at: TexelPos) -> Texel {
    let mut texel = concrete(at, 0xccc0a4, 0.4);
    crack(&mut texel, at, 0.4, 196);
    let p = vec2(repeat(at.p.x, 256.0).abs(), at.p.y);
    let brace = segment(p, vec2(0.0, 30.0), vec2(110.0, 250.0)) - 7.0;
    let post = (p.x - 10.0).min(122.0 - p.x);
    let rail = (repeat(p.y, 256.0).abs() - 12.0).min((p.y - 150.0).abs() - 6.0);
    texel.inlay(brace, || upright_oak(at, 0.58));
    texel.inlay(rail, || oak(at, 0.64).with_drip(0.2));
    texel.inlay(post, || upright_oak(at, 0.68));
    texel
}

pub fn shingles(at: TexelPos) -> Texel {
    let tile = at.bricks(26.0, 32.0, 0.5, 0.08);
    let colour = gradient(&[0x68342c, 0x884434, 0x9c5840], tile.random(1));
    let mut texel =
        Texel::new(colour * (0.8 + 0.4 * at.noise(9.0, 2, 197)), 0.5 + 0.012 * tile.offset.y);
    texel.groove(tile.inset, 0.8);
    let rime = at.noise(80.0, 4, 198) - 0.006 * tile.offset.y;
    texel.tint(rgb(0xc4ccd8), 0.85 * smoothstep(0.54, 0.7, rime));
    texel
}

/// Leaded lights with a lamp behind them.
pub fn window(at: TexelPos) -> Texel {
    let p = at.relative_to(64.0, 64.0);
    let mut texel = concrete(at, 0xa8846a, 0.7);
    texel.groove(repeat(p.y, 32.0), 0.8);
    let opening = arch(p, 48.0, 112.0);
    texel.inlay(opening, || {
        let pane = vec2(p.x + p.y * 0.7, p.x - p.y * 0.7);
        let roll = random((pane.x / 20.0).floor() as i32, (pane.y / 20.0).floor() as i32, 199);
        let glass = gradient(&[0x9c5c28, 0xe8a848, 0xffe098], 0.3 + 0.35 * roll + p.y * 0.003);
        let mut light = Texel::new(glass, 0.25).with_glow(0.9);
        let lead = repeat(pane.x, 20.0).abs().min(repeat(pane.y, 20.0).abs());
        light.plate(lead - 1.2, rgb(0x40342a), 0.35);
        light.inlay((p.x.abs().min((p.y - 8.0).abs()) - 3.5).min(-opening - 5.0), || oak(at, 0.5));
        light
    });
    texel
}

/// A mountain under a broadcasting mast, in gold on blue.
pub fn banner(at: TexelPos) -> Texel {
    let p = at.relative_to(64.0, 100.0);
    let folds = at.noise_xy(22.0, 256.0, 2, 200);
    let mut texel = Texel::new(rgb(0x2c4c88), 0.2 + 0.6 * folds);
    let ridge = [(-42.0, 84.0), (-20.0, 48.0), (-12.0, 58.0), (0.0, 30.0), (42.0, 84.0)];
    let mast = polyline(p, &ridge).min(segment(p, vec2(0.0, 30.0), vec2(0.0, -30.0))) - 3.5;
    let aerial = p + vec2(0.0, 34.0);
    let waves = (repeat(aerial.length(), 14.0).abs() - 2.5)
        .max(aerial.length() - 48.0)
        .max(aerial.y.abs() - aerial.x.abs() * 0.9 - 3.0);
    let hem = (rectangle(p - vec2(0.0, 22.0), 55.0, 112.0).abs() - 2.0).min(144.0 - p.y);
    texel.tint(GOLD, coverage(mast.min(waves).min(hem)));
    texel.colour *= 0.6 + 0.7 * folds + 0.1 * at.noise(2.0, 1, 201);
    texel
}

/// Four enamel signs, one over another.
pub fn signs(at: TexelPos) -> Texel {
    const SIGNS: [(&str, u32); 4] = [
        ("SEILBAHN", 0xa8382c),
        ("HALT ZOLL", 0xa8382c),
        ("DER HORST", 0x2c4c88),
        ("SENDER", 0x30503c),
    ];
    let (words, colour) = SIGNS[(at.p.y / 64.0) as usize];
    let p = vec2(at.p.x - 128.0, repeat(at.p.y - 32.0, 64.0));
    let mut texel = steel(at, colour, 0.5, 0.2);
    let lines = text(p, words, 32.0).min(rectangle(p, 122.0, 26.0).abs() - 1.5);
    texel.plate(lines, rgb(0xe4dcc8), 0.66);
    texel
}
