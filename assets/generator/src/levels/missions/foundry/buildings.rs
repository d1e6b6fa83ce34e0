//! The works' walls, windows and notices.

use crate::levels::prelude::*;

const BRICKS: &[u32] = &[0x4e403e, 0x7c5040, 0x8e5a44, 0x98644a, 0x865444, 0xa87a58];
const CREAM: Vec3 = rgb(0xe8dcbc);

pub fn brick(at: TexelPos) -> Texel {
    let cell = at.bricks(42.0, 16.0, 0.5, 0.03);
    let mut texel = stone(at, &cell, BRICKS, Texel::new(rgb(0x7c7266), 0.28), 1.8);
    texel.colour *= 0.88 + 0.34 * at.noise(130.0, 3, 300);
    texel.tint(SOOT, 0.4 * smoothstep(0.5, 0.8, at.noise_xy(40.0, 250.0, 4, 301)));
    texel
}

/// One storey of a workshop: peeling limewash over a dado of green glazed brick.
pub fn whitewash(at: TexelPos) -> Texel {
    let cell = at.bricks(42.0, 16.0, 0.5, 0.03);
    let coat = |palette, joint| stone(at, &cell, palette, Texel::new(rgb(joint), 0.34), 1.8);
    let mut texel = coat(&[0xb8b09c, 0xc8c0aa, 0xd0c8b4], 0x989080).raised(0.05);
    texel.inlay((0.7 - at.noise(70.0, 5, 302)) * 120.0, || brick(at));
    texel.inlay(352.0 - at.p.y, || coat(&[0x3c6458, 0x487464, 0x56806c], 0x46504a));
    texel.inlay(band(at.p.y, 336.0, 352.0), || {
        coat(&[0x343836, 0x444846], 0x303030).raised(0.18).with_drip(0.3)
    });
    grime(&mut texel, at, 0x4a4034);
    texel
}

pub fn firebrick(at: TexelPos) -> Texel {
    let palette = &[0x907854, 0xa0865c, 0xa88e64, 0xb09870];
    let joint = Texel::new(rgb(0x40342c), 0.22);
    let mut texel = stone(at, &at.bricks(64.0, 32.0, 0.5, 0.06), palette, joint, 3.0);
    texel.tint(SOOT, 0.2 * smoothstep(0.4, 0.8, at.noise(80.0, 4, 303)));
    crack(&mut texel, at, 0.5, 304);
    texel
}

/// Corrugated sheets that lap over one another.
pub fn cladding(at: TexelPos) -> Texel {
    let sheet = at.bricks(128.0, 256.0, 0.0, 0.0);
    let wave = smoothstep(0.0, 8.0, repeat(at.p.x, 16.0).abs());
    let foot = smoothstep(150.0, 256.0, at.p.y);
    let mut texel = steel(at, 0x6c8a86, 0.35 + 0.25 * wave + 0.08 * foot, 0.3 + 0.4 * foot);
    texel.colour *= (0.78 + 0.28 * wave) * (0.9 + 0.2 * sheet.random(1));
    texel.groove(sheet.inset, 0.8);
    texel.rivet(vec2(repeat(at.p.x - 8.0, 32.0), repeat(at.p.y - 14.0, 128.0)), 2.4);
    texel
}

/// The works' name in raised letters.
pub fn sign(at: TexelPos) -> Texel {
    let p = at.relative_to(256.0, 48.0);
    let mut texel = steel(at, 0x24384a, 0.4, 0.3);
    texel.plate((rectangle(p, 248.0, 40.0)).abs() - 2.5, rgb(0xc89c44), 0.65);
    texel.plate(text(p, "STAHLWERK 7", 58.0), CREAM, 0.75);
    texel
}

/// A wartime call for more tanks.
pub fn poster(at: TexelPos) -> Texel {
    let p = at.relative_to(96.0, 140.0);
    let mut texel = concrete(at, 0xd0c4a0, 0.5);
    let ray = polar_repeat(p, 14);
    let field = rectangle(p + vec2(0.0, 12.0), 86.0, 118.0);
    texel.tint(rgb(0xb03424), coverage(field));
    texel.tint(rgb(0xe08830), coverage(field.max(ray.y.abs() - ray.x * 0.11).max(p.y - 40.0)));
    let tank = (rectangle(p - vec2(0.0, 28.0), 56.0, 2.0) - 12.0)
        .min(rectangle(p - vec2(0.0, 8.0), 52.0, 7.0))
        .min(rectangle(p - vec2(10.0, -10.0), 20.0, 8.0) - 5.0)
        .min(segment(p, vec2(0.0, -12.0), vec2(-72.0, -30.0)) - 3.5);
    texel.tint(rgb(0x24201e), coverage(tank.min(field.max(44.0 - p.y))));
    texel.tint(CREAM, coverage(text(p + vec2(0.0, 90.0), "STAHL", 44.0)));
    texel.tint(CREAM, coverage(text(p - vec2(0.0, 76.0), "1000 PANZER", 21.0)));
    texel.colour *= 0.75 + 0.4 * at.noise(50.0, 4, 305);
    texel
}

/// Iron glazing bars, and dirty panes that are `brightness` along the colours of `light`.
fn glazing(at: TexelPos, pane: Vec2, light: &[u32], brightness: f32) -> Texel {
    let cell = at.bricks(pane.x, pane.y, 0.0, 0.0);
    let clean = (0.55 + 0.3 * cell.random(1) + 0.35 * at.noise(30.0, 3, 306))
        * (0.75 + 0.25 * smoothstep(0.0, 8.0, cell.inset));
    let is_boarded = cell.random(2) < 0.08;
    let glass = gradient(light, if is_boarded { 0.08 } else { brightness * clean });
    let mut texel = Texel::new(glass, 0.3).with_glow(1.0);
    texel.plate(cell.inset - 1.8, rgb(0x28221e), 0.5);
    texel
}

/// Lit from behind by the melt.
pub fn window(at: TexelPos) -> Texel {
    let fire = &[0x3a2620, 0x8c4420, 0xe08428, 0xffc458, 0xfff0b0];
    let mut texel = glazing(at, vec2(32.0, 32.0), fire, 0.5 + 0.55 * at.p.y / 256.0);
    let frame =
        (-rectangle(at.relative_to(64.0, 128.0), 59.0, 123.0)).min((at.p.y - 64.0).abs() - 4.0);
    texel.plate(frame, rgb(0x28221e), 0.6);
    texel
}

/// It faces north, away from the sunset.
pub fn rooflight(at: TexelPos) -> Texel {
    glazing(at, vec2(32.0, 64.0), &[0x282c38, 0x586888, 0x94a8c8, 0xd0d8e4], 0.9)
}
