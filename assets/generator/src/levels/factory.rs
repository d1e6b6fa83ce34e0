//! A brick factory at sunset.

use super::level::{Feature, Level};
use super::prelude::*;
use super::sky::{self, Sky};

pub const LEVEL: Level = Level {
    folder: "factory",
    stain: 0x35241a,
    roughness: 0.5,
    wall,
    features: [tie_plate, sign, machinery, window],
    pillar,
    cap: |at| sandstone(at, 128.0, 0.55),
    rubble: |at| rubble(at, BRICKS, 0x6a5c50),
    ground: cobbles,
    yard: slabs,
    sky: Sky {
        seed: 10,
        clear: 0x4a4a80,
        cloud: &[0x3d2f52, 0x6b4062, 0xb85c60, 0xf59a58, 0xffd896],
        cover: 0.5,
        haze: [0x8a5560, 0x3e2c40],
        horizon: [sky::hills, sky::factories],
    },
};

const BRICKS: &[u32] = &[0x5e4038, 0x884c3a, 0x945640, 0x9a5a42, 0xa26448, 0x90503c, 0xb07c58];
const BUFF_BRICKS: &[u32] = &[0x9c7e56, 0xb99a6a, 0xc4a878];
const IRON: u32 = 0x4a4c4c;

fn brick(at: TexelPos, cell: &Cell, palette: &[u32]) -> Texel {
    let mut texel = stone(at, cell, palette, Texel::new(rgb(0x8f8574), 0.3), 1.6);
    texel.colour *= 0.78 + 0.44 * at.noise(130.0, 3, 20);
    texel.tint(rgb(0xc9bfae), 0.35 * smoothstep(0.6, 0.8, at.noise_xy(70.0, 110.0, 4, 21)));
    texel
}

fn brickwork(at: TexelPos, palette: &[u32]) -> Texel {
    brick(at, &at.bricks(42.0, 16.0, 0.5, 0.02), palette)
}

/// Sandstone, with a joint every `length`.
fn sandstone(at: TexelPos, length: f32, height: f32) -> Texel {
    let mut texel = concrete(at, 0x9a9080, height);
    texel.groove(repeat(at.p.x, length), 1.0);
    texel
}

fn wall(at: TexelPos, feature: Feature) -> Texel {
    let y = at.p.y;
    let mut texel = brickwork(at, BRICKS);
    texel.inlay(band(y, 384.0, 400.0), || brickwork(at, BUFF_BRICKS));
    let teeth = rectangle(vec2(repeat(at.p.x, 32.0), y - 48.0), 8.0, 16.0).min(y - 48.0);
    texel.inlay(teeth, || {
        brick(at, &at.bricks(16.0, 16.0, 0.0, 0.0), BUFF_BRICKS).raised(0.22).with_drip(0.3)
    });
    texel.inlay(y - 30.0, || sandstone(at, 128.0, 0.95 - 0.2 * smoothstep(8.0, 0.0, y)));
    texel.inlay(448.0 - y, || {
        let mut plinth = sandstone(at, 128.0, 0.55 + 0.22 * smoothstep(446.0, 458.0, y));
        crack(&mut plinth, at, 0.6, 22);
        plinth
    });
    feature(&mut texel, at);
    grime(&mut texel, at, 0x2a221e);
    texel
}

fn tie_plate(texel: &mut Texel, at: TexelPos) {
    let p = at.relative_to(256.0, 128.0);
    let outline = cross(p.rotate(vec2(0.707, 0.707)), 20.0, 3.5).min(p.length() - 9.0);
    texel.inlay(outline, || steel(at, IRON, 0.78, 0.7).with_drip(0.9));
    texel.rivet(p, 4.0);
}

/// The works' name, on plaster that is falling off.
fn sign(texel: &mut Texel, at: TexelPos) {
    let p = at.relative_to(256.0, 226.0);
    let outline = rectangle(p, 168.0, 104.0);
    let decay =
        at.noise(60.0, 5, 23) - 0.76 + 0.28 * smoothstep(-30.0, 0.0, outline) + p.y * 0.0005;
    texel.inlay(outline.max(decay * 150.0), || {
        let mut plaster = concrete(at, 0xc4b698, 0.68);
        plaster.stencil(at, rectangle(p, 156.0, 92.0), rgb(0x2c4a5c));
        plaster.stencil(at, (rectangle(p, 146.0, 82.0)).abs() - 2.0, rgb(0xe0d4b0));
        plaster.stencil(at, text(p + vec2(0.0, 36.0), "STAHL", 62.0), rgb(0xeadfc0));
        plaster.stencil(at, text(p - vec2(0.0, 40.0), "WERK 7", 54.0), rgb(0xe0aa40));
        crack(&mut plaster, at, 0.8, 24);
        plaster
    });
}

/// A fan, and a steam main with its valve.
fn machinery(texel: &mut Texel, at: TexelPos) {
    fan(texel, at, at.relative_to(200.0, 200.0), 70.0, 0x56645a);
    if at.p.y > 30.0 {
        pipe(texel, at, vec2(at.p.y, at.p.x - 356.0), 15.0, 0x5d7468);
        pipe(texel, at, vec2(at.p.y + 40.0, at.p.x - 398.0), 7.0, 0x8a8478);
    }
    let p = at.relative_to(356.0, 340.0);
    let spoke = if p.length() < 26.0 { polar_repeat(p, 5).y.abs() + 1.5 } else { 9.0 };
    texel.bulge((p.length() - 26.0).abs().min(spoke), 4.5, rgb(0xb8382a), 0.84);
    let p = at.relative_to(200.0, 340.0);
    texel.inlay(rectangle(p, 40.0, 16.0), || {
        let mut plate = steel(at, 0xd0a530, 0.72, 0.3).with_drip(0.6);
        plate.tint(SOOT, coverage(text(p, "HALT", 22.0)));
        plate
    });
}

/// An arched window with a furnace behind it.
fn window(texel: &mut Texel, at: TexelPos) {
    let p = at.relative_to(256.0, 196.0);
    let opening = arch(p, 92.0, 160.0);
    texel.inlay((opening - 28.0).max(p.y - 160.0), || {
        let along = if p.y < 0.0 { libm::atan2f(p.x, -p.y) * 102.0 } else { p.y + 160.0 };
        let inset = (8.0 - repeat(along, 16.0).abs()).min(14.0 - (opening - 14.0).abs());
        let id = ivec2((along / 16.0).round() as i32, i32::from(p.x > 0.0 && p.y > 0.0));
        brick(at, &Cell { inset, offset: Vec2::ZERO, id }, BUFF_BRICKS).raised(0.15)
    });
    texel.inlay(opening, || {
        let pane = ((p + vec2(90.0, 200.0)) / vec2(36.0, 40.0)).as_ivec2();
        let roll = random(pane.x, pane.y, 25);
        let heat = smoothstep(-150.0, 190.0, p.y - p.x.abs() * 0.5)
            * (0.5 + 0.4 * roll + 0.4 * at.noise(30.0, 3, 26));
        let glass = gradient(&[0x2a3038, 0x6a4a34, 0xd88430, 0xffc860, 0xfff0b0], heat);
        let mut window = Texel::new(glass, 0.15).with_glow(0.8);
        let bars = repeat(p.x + 18.0, 36.0).abs().min(repeat(p.y, 40.0).abs());
        if roll < 0.14 {
            window.tint(SOOT, coverage(13.0 * at.noise(9.0, 1, 27) - bars));
        }
        window.plate((bars - 2.2).min(-opening - 7.0), rgb(0x2c302e), 0.4);
        window
    });
    texel.inlay(rectangle(p - vec2(0.0, 169.0), 128.0, 10.0), || {
        concrete(at, 0xa59b88, 0.9).with_drip(0.8)
    });
}

fn pillar(at: TexelPos) -> Texel {
    let (x, y) = (at.p.x - 80.0, at.p.y);
    let mut texel = brickwork(at, BRICKS);
    let quoin = if repeat(y - 16.0, 64.0).abs() < 16.0 { 40.0 } else { 60.0 };
    texel.inlay(quoin - x.abs(), || brickwork(at, BUFF_BRICKS));
    texel.inlay(y - 56.0, || {
        let mut capital = concrete(at, 0x9a9080, 0.95 - 0.25 * smoothstep(24.0, 56.0, y));
        capital.groove(y - 28.0, 1.5);
        capital.with_drip(0.4)
    });
    texel.inlay(400.0 - y, || {
        let mut base = concrete(at, 0x9a9080, 0.6 + 0.25 * smoothstep(398.0, 412.0, y));
        base.stencil(at, band(y, 420.0, 484.0), hazard(at.p, 53.3));
        base
    });
    grime(&mut texel, at, 0x2a221e);
    texel
}

fn cobbles(at: TexelPos) -> Texel {
    let cell = at.warped(60.0, 3.0, 28).bricks(42.0, 28.0, 0.5, 0.2);
    let mut dirt = Texel::new(rgb(0x3e362c), 0.2);
    dirt.tint(rgb(0x55602e), smoothstep(0.55, 0.7, at.noise(90.0, 3, 29)));
    let mut texel = stone(at, &cell, &[0x6a6664, 0x7e766c, 0x8a8078, 0x8c7a6a], dirt, 4.5);
    let silt = smoothstep(-0.05, 0.12, at.noise(120.0, 4, 30) - 0.12 - texel.height);
    texel.mix(concrete(at, 0x655848, 0.42), silt * 0.85);
    texel
}

fn slabs(at: TexelPos) -> Texel {
    let slab = at.bricks(256.0, 256.0, 0.0, 0.0);
    let mut texel = concrete(at, 0x8c8478, 0.55);
    texel.colour *= 0.88 + 0.2 * slab.random(1) - 0.2 * smoothstep(56.0, 20.0, slab.inset);
    texel.inlay(slab.inset - 21.3, || {
        let cobble = at.bricks(21.3, 21.3, 0.0, 0.0);
        stone(at, &cobble, &[0x5c5450, 0x74645a, 0x846450], Texel::new(rgb(0x38322a), 0.25), 3.0)
    });
    texel.groove(slab.inset - 21.3, 1.2);
    let socket = rectangle(vec2(slab.offset.x.abs() - 64.0, slab.offset.y), 7.0, 3.0) - 2.0;
    texel.plate(socket, rgb(0x3a342e), 0.35);
    crack(&mut texel, at, 0.6, 31);
    texel.tint(rgb(0x2e2a28), 0.5 * smoothstep(0.62, 0.74, at.noise(70.0, 5, 32)));
    puddles(&mut texel, at, 0.14, 0x6a5460);
    texel
}
