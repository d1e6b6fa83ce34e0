//! The railway's buildings: yellow brick, blue stone, and woodwork in cream and green.

use crate::levels::prelude::*;

pub const DAYLIGHT: &[u32] = &[0x4c6078, 0x8098b0, 0xc8d0cc];
pub const LAMPLIGHT: &[u32] = &[0xa86428, 0xf0b050, 0xffe8a8];

const STOCK_BRICKS: &[u32] = &[0x6c5c4c, 0xa08860, 0xb49868, 0xbca474, 0xa88c64, 0xc8b488];
const RED_BRICKS: &[u32] = &[0x7c4434, 0x9c5840, 0xa86848];
const CREAM: u32 = 0xd8cca4;

fn mortar() -> Texel {
    Texel::new(rgb(0x6c665c), 0.28)
}

/// With a red band at its foot, which marks each storey of a wall.
pub fn brick(at: TexelPos) -> Texel {
    let palette = if (448.0..480.0).contains(&at.p.y) { RED_BRICKS } else { STOCK_BRICKS };
    let mut texel = stone(at, &at.bricks(42.0, 16.0, 0.5, 0.02), palette, mortar(), 1.6);
    texel.tint(rgb(0x3c3834), 0.45 * smoothstep(0.45, 0.8, at.noise_xy(60.0, 240.0, 4, 63)));
    texel
}

/// The same brick, round an arched iron window.
pub fn bay(at: TexelPos) -> Texel {
    let p = at.relative_to(256.0, 190.0);
    let opening = arch(p, 112.0, 210.0);
    let mut texel = brick(at);
    texel.inlay((opening - 36.0).max(p.y - 8.0), || {
        let along = libm::atan2f(p.x, -p.y) * 130.0;
        let inset = (9.0 - repeat(along, 18.0).abs()).min(18.0 - (opening - 18.0).abs());
        let cell = Cell { inset, offset: Vec2::ZERO, id: ivec2((along / 18.0).round() as i32, 0) };
        stone(at, &cell, RED_BRICKS, mortar(), 1.6).raised(0.15)
    });
    texel.inlay(opening, || {
        let pane = ((p + vec2(132.0, 208.0)) / vec2(44.0, 52.0)).as_ivec2();
        let roll = random(pane.x, pane.y, 64);
        let sheen = 0.35 * roll + 0.5 * smoothstep(230.0, -140.0, p.y + 0.4 * p.x);
        let shade = if roll < 0.1 { 0.25 } else { 0.8 };
        let mut window = Texel::new(gradient(DAYLIGHT, sheen) * shade, 0.15);
        let bars = if p.y > 0.0 {
            repeat(p.x, 44.0).abs().min(repeat(p.y, 52.0).abs())
        } else {
            polar_repeat(p, 12).y.abs().min((p.length() - 44.0).abs())
        };
        window.plate((bars - 2.6).min(-opening - 8.0), rgb(0x2c3c34), 0.4);
        window
    });
    texel.inlay(rectangle(p - vec2(0.0, 221.0), 136.0, 11.0), || {
        concrete(at, 0xb0a898, 0.9).with_drip(0.8)
    });
    texel
}

/// Rock-faced blocks, with moss in their joints.
pub fn ashlar(at: TexelPos) -> Texel {
    let mut joint = Texel::new(rgb(0x4c4c48), 0.15);
    joint.tint(rgb(0x546838), smoothstep(0.45, 0.6, at.noise(120.0, 3, 65)));
    let palette = &[0x6c7078, 0x84888c, 0x90908c, 0x9c9484];
    let mut texel = stone(at, &at.bricks(128.0, 64.0, 0.5, 0.14), palette, joint, 6.0);
    texel.tint(rgb(0xc4c4b4), 0.3 * smoothstep(0.62, 0.8, at.noise_xy(22.0, 200.0, 4, 66)));
    texel
}

pub fn slates(at: TexelPos) -> Texel {
    let slate = at.bricks(42.0, 32.0, 0.5, 0.0);
    let colour = gradient(&[0x505868, 0x68707c, 0x7c7c88], slate.random(1));
    let shade = 0.8 + 0.4 * at.noise(14.0, 3, 67);
    let mut texel = Texel::new(colour * shade, 0.5 + slate.offset.y * 0.012);
    texel.groove(slate.inset, 1.0);
    texel.tint(rgb(0x8c9060), 0.5 * smoothstep(0.62, 0.75, at.noise(40.0, 4, 68)));
    texel
}

/// Weatherboards whose paint is peeling.
pub fn boards(at: TexelPos) -> Texel {
    let lap = (at.p.y / 32.0).fract();
    let mut texel = oak(at, 0.3 + 0.35 * lap);
    let paint = rgb(CREAM) * (0.82 + 0.25 * at.noise_xy(120.0, 8.0, 3, 69));
    texel.tint(paint, smoothstep(0.24, 0.32, at.noise_xy(50.0, 12.0, 4, 70) + 0.08 - 0.12 * lap));
    texel.groove(repeat(at.p.y, 32.0), 0.8);
    texel.rivet(vec2(repeat(at.p.x - 64.0, 128.0), repeat(at.p.y - 22.0, 32.0)), 1.6);
    texel
}

pub fn panes(at: TexelPos, glass: &[u32]) -> Texel {
    let pane = at.bricks(42.0, 64.0, 0.0, 0.0);
    let clean = smoothstep(0.0, 14.0, pane.inset) * at.noise(30.0, 3, 71);
    let colour = gradient(glass, 0.15 + 0.3 * pane.random(1) + 0.7 * clean);
    let mut texel = Texel::new(colour, 0.3).with_glow(0.7);
    texel.plate(pane.inset - 2.5, rgb(0x2c3430), 0.6);
    texel
}

/// Enamel name boards, 64 texels high, over a clock and a track diagram.
pub fn signs(at: TexelPos) -> Texel {
    const NAMES: [&str; 6] =
        ["LADEHALLE OST", "STELLWERK 2", "LOKHALLE", "KOHLE", "ALTSTADT 38", "HALT"];
    let row = (at.p.y / 64.0) as usize;
    let Some(name) = NAMES.get(row) else {
        return if at.p.x < 128.0 { clock(at) } else { diagram(at) };
    };
    let p = at.relative_to(256.0, row as f32 * 64.0 + 32.0);
    let mut texel = steel(at, if *name == "HALT" { 0xb03828 } else { 0x28487c }, 0.45, 0.1);
    let border = rectangle(p, 248.0, 26.0).abs() - 1.5;
    texel.plate(text(p, name, 40.0).min(border), rgb(0xf0e8d0), 0.62);
    texel
}

fn clock(at: TexelPos) -> Texel {
    let p = at.relative_to(64.0, 448.0);
    let mut texel = steel(at, 0x34483c, 0.7, 0.2);
    texel.plate(p.length() - 54.0, rgb(0xf0e8d0), 0.4);
    let hours = rectangle(polar_repeat(p, 12) - vec2(45.0, 0.0), 5.0, 1.6);
    let hands = polyline(p, &[(5.0, 28.0), (0.0, 0.0), (-36.0, -20.0)]) - 2.4;
    texel.plate(hours.min(hands), SOOT, 0.55);
    texel
}

fn diagram(at: TexelPos) -> Texel {
    let p = at.relative_to(320.0, 448.0);
    let mut texel = oak(at, 0.7);
    texel.inlay(rectangle(p, 184.0, 56.0), || slate(at, 0x24382c));
    for road in -2..=2 {
        let y = road as f32 * 20.0;
        let line = polyline(p, &[(-174.0, 0.0), (-150.0, 0.0), (-90.0, y), (170.0, y)]);
        texel.tint(rgb(CREAM), coverage(line - 1.5));
        let lamp = p.distance(vec2(220.0 * random(road, 0, 72) - 70.0, y)) - 5.0;
        texel.lamp(lamp, rgb(if road == 0 { 0x70f080 } else { 0xff5030 }));
    }
    texel
}
