//! Materials that tile.

use crate::levels::prelude::*;
use std::f32::consts::{FRAC_1_SQRT_2, TAU};

/// Steel with only a faint bloom of rust, since bold patches would show where a texture repeats.
pub fn sound_steel(at: TexelPos, colour: u32, height: f32) -> Texel {
    let mut texel = steel(at, colour, height, 0.0);
    let paint = rgb(colour) * (0.72 + 0.56 * at.noise(40.0, 4, 321));
    texel.mix(Texel::new(paint, height), 0.65);
    texel
}

/// A row of rivets, `spacing` apart, that runs `inset` inside the edge of a plate.
fn edge_rivets(texel: &mut Texel, plate: &Cell, half: Vec2, inset: f32, spacing: f32) {
    let edge = plate.offset.signum() * (half - inset);
    let last = half - spacing / 2.0;
    let along = plate.offset.map(|v| (v / spacing).floor() * spacing + spacing / 2.0);
    let along = along.clamp(-last, last);
    let rows = [vec2(along.x, edge.y), vec2(edge.x, along.y)].map(|rivet| plate.offset - rivet);
    texel.rivet(if rows[0].length() < rows[1].length() { rows[0] } else { rows[1] }, 3.2);
}

pub fn riveted_plate(at: TexelPos) -> Texel {
    let plate = at.bricks(256.0, 128.0, 0.5, 0.0);
    let dents = 0.12 * at.noise(48.0, 2, 301);
    let mut texel = sound_steel(at, 0x5a6268, 0.42 + dents + 0.06 * plate.random(1));
    texel.colour *= 0.88 + 0.2 * plate.random(2) + 0.2 * smoothstep(7.0, 2.0, plate.inset);
    texel.groove(plate.inset, 1.6);
    edge_rivets(&mut texel, &plate, vec2(128.0, 64.0), 10.0, 21.3);
    texel
}

/// Corrugated, and bolted along its laps.
pub fn rusty_sheet(at: TexelPos) -> Texel {
    let wave = libm::cosf(at.p.x * TAU / 32.0);
    let decay = 0.6 * at.noise_xy(30.0, 110.0, 4, 302) + 0.4 * at.noise(9.0, 3, 303);
    let rust = gradient(&[0x30201a, 0x543424, 0x74482c, 0x906440], decay * 1.8 - 0.4);
    let mut texel = Texel::new(rust, 0.42 + 0.1 * decay);
    let paint = smoothstep(0.58, 0.62, at.noise(56.0, 5, 304) + 0.04 * wave);
    texel.mix(steel(at, 0x70746a, 0.53, 0.4), 0.5 * paint);
    texel.colour *= 0.95 + 0.2 * wave;
    texel.height += 0.13 * wave + 0.1 * at.p.y / 256.0;
    texel.groove(repeat(at.p.y, 256.0), 1.2);
    texel.rivet(vec2(repeat(at.p.x, 64.0), repeat(at.p.y - 14.0, 128.0)), 3.5);
    texel
}

pub fn girder(at: TexelPos) -> Texel {
    const PAINT: u32 = 0x667074;
    let (x, y) = (repeat(at.p.x - 64.0, 128.0), at.p.y - 32.0);
    let mut texel = sound_steel(at, PAINT, 0.25);
    texel.colour *= 0.78;
    texel.plate(x.abs() - 9.0, sound_steel(at, PAINT, 0.0).colour, 0.55);
    texel.rivet(vec2(x, repeat(y - 8.0, 16.0)), 3.0);
    texel.inlay(19.0 - y.abs(), || {
        let mut flange = sound_steel(at, PAINT, 0.72);
        flange.colour *= 1.12;
        flange.rivet(vec2(repeat(at.p.x - 8.0, 16.0), y - 25.5 * y.signum()), 2.8);
        flange
    });
    texel
}

pub fn tread(at: TexelPos) -> Texel {
    let cell = at.bricks(21.3, 21.3, 0.0, 0.0);
    let lean = if (cell.id.x + cell.id.y) % 2 == 0 { 1.0 } else { -1.0 };
    let p = cell.offset.rotate(vec2(1.0, lean) * FRAC_1_SQRT_2);
    let lug = smoothstep(1.2, 0.5, (p / vec2(8.5, 3.0)).length());
    let edge = at.p.map(|v| repeat(v, 256.0).abs());
    let mut texel = sound_steel(at, 0x6c7072, 0.38);
    let polish = 0.7 + 0.6 * at.noise(90.0, 3, 305);
    texel.mix(Texel::new(rgb(0x9a9e9e) * polish, 0.75), lug);
    texel.inlay(edge.min_element() - 9.0, || sound_steel(at, 0x606466, 0.55));
    texel.groove(edge.min_element(), 1.4);
    texel.rivet(vec2(edge.min_element() - 5.0, repeat(edge.max_element() - 32.0, 64.0)), 2.6);
    texel
}

pub fn stripes(at: TexelPos) -> Texel {
    let mut texel = steel(at, 0x66625a, 0.4, 0.5);
    let paint = hazard(at.p, 64.0);
    let coat = Texel::new(paint * (0.75 + 0.5 * at.noise(40.0, 4, 306)), 0.52 + 0.1 * paint.x);
    texel.mix(coat, smoothstep(0.26, 0.32, at.noise(20.0, 4, 307)));
    texel
}

/// Bare wood with its grain across the image. Each `board` has a grain and a shade of its own.
pub fn timber(at: TexelPos, board: i32, height: f32) -> Texel {
    let own = at.moved(vec2(random(board, 0, 308), random(board, 1, 308)) * 256.0);
    let grain = own.warped(50.0, 3.0, 309).noise_xy(120.0, 3.5, 3, 310);
    let colour = gradient(&[0x44321f, 0x7a5e3c, 0x9c7e54, 0xb49a70], grain);
    Texel::new(colour * (0.82 + 0.32 * random(board, 2, 308)), height + 0.12 * (grain - 0.5))
}

pub fn planks(at: TexelPos) -> Texel {
    let board = at.bricks(256.0, 32.0, 0.375, 0.0);
    let mut texel = timber(at, board.id.y, 0.5 + 0.1 * board.random(1));
    texel.tint(rgb(0x6c685e), 0.6 * smoothstep(0.4, 0.75, at.noise_xy(90.0, 40.0, 3, 311)));
    texel.groove(board.inset, 1.6);
    let nail = vec2(board.offset.x.abs() - 119.0, board.offset.y.abs() - 7.0);
    texel.plate(nail.length() - 1.8, SOOT * 2.0, 0.5);
    texel
}

pub fn sandbags(at: TexelPos) -> Texel {
    let bag = at.warped(48.0, 4.0, 312).bricks(85.0, 32.0, 0.5, 0.1);
    let p = (bag.offset / vec2(46.0, 18.0)).abs();
    let full = (1.0 - p.x * p.x * p.x * p.x - p.y * p.y).max(0.0).sqrt();
    let full = full * smoothstep(-1.0, 5.0, bag.inset);
    let creases = (at.noise_xy(22.0, 5.0, 2, 313) - 0.5) * (0.3 + p.x);
    let cloth = gradient(&[0x8a7a54, 0xa8946a, 0x86805c, 0xb4a47c], bag.random(1));
    let shade = 0.3 + 0.7 * full + 0.3 * creases + 0.16 * (at.noise(2.0, 1, 314) - 0.5);
    let mut texel = Texel::new(cloth * (shade - 0.008 * bag.offset.y), 0.2 + 0.5 * full);
    texel.height += 0.1 * creases;
    texel.colour *= 1.0 - 0.2 * coverage((bag.offset.y + 2.0).abs() - 0.7);
    texel
}

/// The pipe runs across the image.
pub fn flanged_pipe(at: TexelPos) -> Texel {
    let x = at.p.x - 64.0;
    let mut texel = sound_steel(at, 0x688074, 0.4);
    texel.colour *= 1.0 - 0.4 * smoothstep(22.0, 13.0, x.abs());
    texel.plate(x.abs() - 14.0, sound_steel(at, 0x7c8c80, 0.0).colour, 0.72);
    texel.groove(x, 1.0);
    texel.rivet(vec2(x.abs() - 7.5, repeat(at.p.y - 8.0, 16.0)), 3.0);
    texel
}

/// Broken all over, since a wall may show any part of it and must still look as if it would fall.
pub fn cracked(at: TexelPos) -> Texel {
    let rough = at.warped(30.0, 11.0, 315);
    let (slab, shard) = (rough.voronoi(150.0, 316), rough.voronoi(52.0, 317));
    let tilt = slab.offset.dot(vec2(slab.random(1), slab.random(2)) - 0.5) * 0.002;
    let mut texel = concrete(at, 0xa8a294, 0.6 + tilt);
    texel.colour *= 0.88 + 0.22 * slab.random(3);
    if slab.inset < 50.0 * at.noise(90.0, 2, 318) {
        texel.groove(shard.inset, 1.1);
    }
    let spall = slab.inset + 6.0 - 44.0 * smoothstep(0.45, 0.8, at.noise(80.0, 4, 319));
    texel.inlay(spall, || {
        let mut core = rubble(at, &[0x645e54, 0x7c7466], 0x48423a).raised(-0.2);
        let bars = at.p.map(|v| repeat(v, 42.67).abs()).min_element();
        core.bulge(bars, 3.0, rgb(0x8c4c28), 0.32);
        core.with_drip(0.35)
    });
    let gap = 1.6 + 4.0 * at.noise(40.0, 2, 320);
    texel.mix(Texel::new(SOOT, 0.1), smoothstep(gap, gap - 2.0, slab.inset));
    texel
}
