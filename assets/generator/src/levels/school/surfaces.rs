//! Walls, floors and the ceiling. Each repeats after two metres.

use crate::levels::prelude::*;

/// The upper wall, under a plaster cornice and a picture rail.
pub fn painted_bricks(at: TexelPos) -> Texel {
    let (y, brick) = (at.p.y, at.bricks(43.0, 14.2, 0.5, 0.02));
    let joint = smoothstep(2.2, 0.2, brick.inset);
    let rough = at.noise(7.0, 2, 210);
    let shade = 0.86 + 0.07 * brick.random(1) + 0.12 * at.noise(90.0, 3, 211) - 0.16 * joint;
    let height = 0.52 + 0.06 * brick.random(2) + 0.1 * (rough - 0.5) - 0.2 * joint;
    let mut texel = Texel::new(rgb(0xd0c4a4) * shade, height);
    texel.inlay(y - 58.0, || Texel::new(rgb(0xd8d2c0) * (0.86 + 0.1 * rough), 0.5));
    texel.inlay(band(y, 54.0, 63.0), || oak(at, 0.85 - 0.03 * (y - 58.0).abs()));
    let dentil = rectangle(vec2(repeat(at.p.x, 16.0), y - 24.0), 4.5, 7.0);
    texel.plate(dentil, rgb(0xe0dac8), 0.8);
    texel.inlay(y - 18.0, || Texel::new(rgb(0xe4decc) * (0.78 + 0.03 * (y % 9.0)), 0.95));
    texel
}

/// A wainscot, pale so that each wing can tint it, between a rail and a skirting.
pub fn glazed_tiles(at: TexelPos) -> Texel {
    let (y, tile) = (at.p.y, at.bricks(43.0, 25.6, 0.5, 0.0));
    let pillow = smoothstep(0.4, 4.0, tile.inset);
    let sheen = 0.1 * smoothstep(4.0, -9.0, tile.offset.y) * pillow;
    let glaze = 0.7 + 0.16 * tile.random(1) + 0.1 * at.noise(30.0, 2, 212) + sheen;
    let mut texel = Texel::new(rgb(0xdcdcd8) * glaze, 0.36 + 0.2 * pillow);
    texel.tint(rgb(0x6c6860), smoothstep(1.3, 0.4, tile.inset));
    texel.inlay(band(y, 25.6, 51.2), || {
        let lozenge = repeat(at.p.x, 32.0).abs() / 1.3 + (y - 38.4).abs() - 9.0;
        let mut frieze = Texel::new(rgb(0x50504e), 0.5);
        frieze.plate(lozenge, rgb(0xf4f0e0), 0.62);
        frieze
    });
    texel.inlay(y - 26.0, || Texel::new(rgb(0x5c5c58), 0.6));
    texel.bulge(y - 13.0, 12.0, rgb(0x8c8c88), 0.6);
    texel.inlay(230.0 - y, || Texel::new(rgb(0x3c3a38), 0.6 + 0.2 * smoothstep(228.0, 236.0, y)));
    texel.tint(rgb(0x403830), 0.3 * smoothstep(150.0, 260.0, y) * at.noise(24.0, 3, 213));
    texel
}

/// One bay of oak panelling.
pub fn panels(at: TexelPos) -> Texel {
    let (x, y) = (at.p.x - 64.0, at.p.y);
    let mut texel = upright_oak(at, 0.66);
    texel.inlay(band(y, 0.0, 34.0).min(216.0 - y), || oak(at, 0.68));
    let outline = rectangle(vec2(x, y - 124.0), 44.0, 82.0);
    texel.inlay(outline, || {
        let mut panel =
            upright_oak(at.moved(vec2(31.0, 57.0)), 0.3 + 0.3 * smoothstep(-5.0, -17.0, outline));
        panel.colour *= 0.72 + 0.4 * smoothstep(-4.0, -17.0, outline);
        panel
    });
    texel.bulge(y - 9.0, 9.0, rgb(0x7c4e28), 0.72);
    texel.bulge(y - 226.0, 4.0, rgb(0x5c381c), 0.72);
    texel
}

/// Polished octagons with dark dots between them.
pub fn terrazzo(at: TexelPos) -> Texel {
    let tile = at.bricks(85.3, 85.3, 0.0, 0.0);
    let to_dot = 85.3 - tile.offset.abs().element_sum() - 15.0;
    let chips = at.noise(2.6, 1, 214);
    let ground = gradient(&[0x8c8472, 0xa49a84, 0x98947f], tile.random(1));
    let shade = 0.8 + 0.3 * at.noise(70.0, 3, 215) - 0.2 * smoothstep(0.3, 0.15, chips);
    let mut texel = Texel::new(ground * (shade + 0.16 * smoothstep(0.72, 0.85, chips)), 0.5);
    texel.inlay(to_dot, || Texel::new(rgb(0x582c26) * shade, 0.5));
    let joint = if to_dot < 0.0 { to_dot } else { tile.inset.min(to_dot * 0.7) };
    texel.groove(joint, 0.7);
    texel
}

/// Herringbone.
pub fn parquet(at: TexelPos) -> Texel {
    const STAVE: f32 = 16.0;
    const LENGTH: i32 = 4;
    let p = at.p / STAVE;
    let (column, row) = (p.x as i32, p.y as i32);
    let step = (column - row).rem_euclid(2 * LENGTH);
    let (first, size, figure) = if step < LENGTH {
        ((column - step, row), vec2(LENGTH as f32, 1.0), at.noise_xy(60.0, 2.5, 2, 216))
    } else {
        let above = 2 * LENGTH - 1 - step;
        ((column, row - above), vec2(1.0, LENGTH as f32), at.noise_xy(2.5, 60.0, 2, 217))
    };
    let offset = (p - vec2(first.0 as f32, first.1 as f32) - size / 2.0) * STAVE;
    let own = random(first.0.rem_euclid(16), first.1.rem_euclid(16), 218);
    let mut texel = wood(0.3 + 0.36 * figure + 0.3 * own, 0.5 + 0.04 * own);
    texel.groove(rectangle(offset, size.x * STAVE / 2.0, size.y * STAVE / 2.0), 0.5);
    texel
}

/// One coffer.
pub fn ceiling(at: TexelPos) -> Texel {
    let p = at.relative_to(64.0, 64.0);
    let sunk = rectangle(p, 52.0, 52.0);
    let shade = 0.84 + 0.14 * at.noise(50.0, 3, 219);
    let steps = 0.2 * smoothstep(0.0, -3.0, sunk) + 0.2 * smoothstep(-8.0, -11.0, sunk);
    let mut texel = Texel::new(rgb(0xb8b4a4) * (shade - 0.3 * steps), 0.8 - steps);
    texel.groove(sunk + 1.0, 0.6);
    texel.bulge(p.length(), 7.0, rgb(0xb0a890), 0.45);
    texel
}
