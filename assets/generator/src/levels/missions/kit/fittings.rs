//! Things that are fitted to one face: doors, controls, lamps and signs.

use super::surfaces::timber;
use crate::levels::prelude::*;
use std::f32::consts::FRAC_1_SQRT_2;

const IVORY: Vec3 = rgb(0xece6d0);
const CHROME: Vec3 = rgb(0xb4b8b4);
const RED: Vec3 = rgb(0xd03020);

/// A painted plate that fills the image, with a bevel and a screw in each corner.
fn panel(at: TexelPos, colour: u32, wear: f32) -> Texel {
    let (half, p) = (at.period / 2.0, at.p - at.period / 2.0);
    let bevel = smoothstep(-4.0, 0.0, rectangle(p, half.x, half.y));
    let mut texel = steel(at, colour, 0.5 - 0.3 * bevel, wear);
    texel.colour *= 1.0 - 0.4 * bevel;
    texel.rivet(p - p.signum() * (half - 8.0), 2.5);
    texel
}

pub fn packing_case(at: TexelPos) -> Texel {
    let p = at.relative_to(128.0, 128.0);
    let mut texel = timber(at, (at.p.y / 42.67) as i32, 0.38);
    texel.colour *= 0.92;
    texel.groove(repeat(at.p.y, 42.67), 1.5);
    texel.stencil(at, text(p + vec2(38.0, 64.0), "PZ 7", 36.0), SOOT);
    texel.stencil(at, text(p - vec2(44.0, 66.0), "OBEN", 28.0), rgb(0x902018));
    let mut batten = |distance: f32, along: Vec2, board: i32, height: f32| {
        texel.groove(distance, 1.5);
        texel.inlay(distance, || timber(at.moved(along - at.p), board, height));
    };
    let slant = p.rotate(Vec2::splat(FRAC_1_SQRT_2));
    batten(slant.y.abs() - 14.0, slant, 11, 0.58);
    batten(100.0 - p.x.abs(), p.perp(), 12, 0.68);
    batten(100.0 - p.y.abs(), p, 13, 0.7);
    let corner = 128.0 - p.abs();
    texel.inlay((corner.max_element() - 46.0).max(corner.min_element() - 20.0), || {
        let mut bracket = steel(at, 0x585c5c, 0.78, 0.55);
        bracket.rivet(
            vec2(corner.min_element() - 10.0, repeat(corner.max_element() - 10.0, 26.0)),
            3.0,
        );
        bracket
    });
    texel
}

/// Wraps once round a drum.
pub fn barrel(at: TexelPos) -> Texel {
    let y = (at.p.y - 64.0).abs();
    let mut texel = steel(at, 0x5c6c44, 0.4 + 0.15 * at.noise(40.0, 2, 330), 0.3 + y / 200.0);
    texel.stencil(at, y - 15.0, rgb(0xd0c8a8));
    texel.stencil(
        at,
        text(vec2(repeat(at.p.x - 64.0, 128.0), at.p.y - 64.0), "OEL 40", 19.0),
        SOOT,
    );
    texel.bulge(y - 22.0, 4.0, steel(at, 0x6c7c52, 0.0, 0.6).colour, 0.55);
    texel.bulge(y - 61.0, 4.0, steel(at, 0x70706a, 0.0, 0.7).colour, 0.6);
    texel
}

pub fn door(at: TexelPos) -> Texel {
    const PAINT: u32 = 0x6c8078;
    let p = at.relative_to(128.0, 192.0);
    let mut texel = steel(at, 0x484e50, 0.7, 0.45);
    let leaf = rectangle(p, 92.0, 156.0) - 20.0;
    texel.inlay(leaf, || steel(at, PAINT, 0.55, 0.3));
    texel.groove(leaf, 2.5);
    texel.rivet(vec2(p.x.abs() - 100.0, repeat(p.y.clamp(-150.0, 150.0), 28.0)), 3.0);
    let recess = rectangle(vec2(p.x, p.y.abs() - 82.0), 74.0, 48.0) - 8.0;
    texel.height -= 0.16 * smoothstep(0.0, -6.0, recess);
    texel.colour *= 1.0 - 0.14 * coverage(recess);
    texel.stencil(at, rectangle(p - vec2(0.0, 155.0), 88.0, 11.0), hazard(at.p, 40.0));
    texel.stencil(at, text(p - vec2(0.0, 92.0), "B 4", 48.0), IVORY);
    let slit = rectangle(p + vec2(0.0, 96.0), 40.0, 5.0) - 7.0;
    texel.plate(slit - 7.0, rgb(0x8a948c), 0.72);
    texel.plate(slit, gradient(&[0x101820, 0x385060], (p.y + 108.0) / 24.0), 0.3);
    let hinge = vec2(p.x + 98.0, p.y.abs() - 110.0);
    texel.inlay(rectangle(hinge, 26.0, 11.0), || steel(at, 0x505858, 0.8, 0.6).with_drip(0.8));
    texel.rivet(hinge - vec2(14.0, 0.0), 3.5);
    let spoke = if p.length() < 38.0 { polar_repeat(p, 4).y.abs() + 1.0 } else { 9.0 };
    texel.bulge((p.length() - 38.0).abs().min(spoke), 5.5, RED * 0.85, 0.75);
    texel.bulge(p.length(), 10.0, CHROME, 0.75);
    texel
}

pub fn gate(at: TexelPos) -> Texel {
    const PAINT: u32 = 0x6a7274;
    let (x, y) = (repeat(at.p.x, 256.0), at.p.y);
    let rib = smoothstep(19.0, 11.0, repeat(y - 32.0, 64.0).abs());
    let mut texel = steel(at, PAINT, 0.3 + 0.3 * rib, 0.35);
    texel.colour *= 0.75 + 0.3 * rib;
    texel.rivet(vec2(repeat(x, 32.0), repeat(y - 32.0, 64.0)), 3.2);
    texel.inlay(x.abs() - 26.0, || {
        let mut stile = steel(at, 0x565e62, 0.8, 0.45);
        stile.groove(x, 2.0);
        stile.rivet(vec2(x.abs() - 14.0, repeat(y - 16.0, 32.0)), 4.5);
        stile
    });
    texel.inlay((y - 20.0).min(440.0 - y), || {
        let mut beam = steel(at, PAINT, 0.85, 0.5).with_drip(0.3);
        beam.stencil(at, band(y, 450.0, 502.0), hazard(at.p, 64.0));
        beam
    });
    grime(&mut texel, at, 0x2e2822);
    texel
}

/// A big lit button in a striped border, to be found from across a hall.
pub fn switch(at: TexelPos) -> Texel {
    let p = at.relative_to(64.0, 64.0);
    let mut texel = panel(at, 0x808078, 0.2);
    texel.stencil(at, rectangle(p, 61.0, 61.0), hazard(at.p, 32.0) * 1.15);
    texel.plate(rectangle(p, 42.0, 42.0) - 4.0, steel(at, 0x3c4648, 0.0, 0.1).colour, 0.66);
    texel.rivet(p.abs() - 38.0, 3.0);
    texel.bulge(p.length() - 31.0, 5.0, CHROME, 0.66);
    texel.inlay(p.length() - 26.0, || {
        let lit = 1.0 - (p + 7.0).length() / 34.0;
        let glass = gradient(&[0x106020, 0x28b840, 0x70f070, 0xe8ffd8], lit);
        Texel::new(glass, 0.98 - p.length_squared() / 2400.0).with_glow(1.0)
    });
    texel
}

fn dial(texel: &mut Texel, p: Vec2, reading: f32) {
    texel.bulge(p.length() - 21.0, 3.0, CHROME, 0.6);
    texel.inlay(p.length() - 18.5, || {
        let mut face = Texel::new(IVORY, 0.4).with_glow(0.7);
        let ticks = rectangle(polar_repeat(p, 14) - vec2(14.5, 0.0), 2.5, 0.6).max(p.y - 8.0);
        face.tint(if p.x > 9.0 { RED } else { SOOT }, coverage(ticks));
        let needle = segment(p, Vec2::ZERO, Vec2::from_angle(-reading) * 14.0) - 0.9;
        face.tint(SOOT, coverage(needle.min(p.length() - 3.0)));
        face
    });
}

pub fn console(at: TexelPos) -> Texel {
    const LAMPS: [u32; 4] = [0x60f070, 0xffc040, 0x403020, 0xff4830];
    let mut texel = panel(at, 0x647468, 0.1);
    for (x, reading) in [(38.0, 2.3), (92.0, 0.7), (146.0, 1.7)] {
        dial(&mut texel, at.relative_to(x, 38.0), reading);
    }
    let p = at.relative_to(210.0, 38.0);
    let screen = rectangle(p, 22.0, 14.0) - 7.0;
    texel.plate(screen - 4.0, SOOT * 2.0, 0.7);
    let trace = (p.y - 11.0 * libm::sinf(p.x * 0.24)).abs();
    texel.lamp(screen, rgb(0x0c3018).lerp(rgb(0x90ffa0), smoothstep(3.5, 0.5, trace)));
    texel.groove(at.p.y - 70.0, 1.0);
    if (at.p.x - 128.0).abs() < 110.0 {
        let x = repeat(at.p.x - 7.0, 22.0);
        let roll = |seed| random(((at.p.x + 4.0) / 22.0) as i32, 0, seed);
        let (lamp, lever) = (vec2(x, at.p.y - 83.0), vec2(x, at.p.y - 106.0));
        texel.plate(lamp.length() - 6.5, SOOT * 2.0, 0.65);
        texel.lamp(lamp.length() - 4.5, rgb(LAMPS[(roll(331) * 3.99) as usize]));
        texel.plate(rectangle(lever, 6.0, 10.0), SOOT * 2.0, 0.4);
        let throw = vec2(0.0, 8.0_f32.copysign(roll(332) - 0.5));
        texel.bulge(segment(lever, Vec2::ZERO, throw), 2.6, CHROME, 0.75);
    }
    texel
}

pub fn vent(at: TexelPos) -> Texel {
    let mut texel = panel(at, 0x70767a, 0.4);
    louvre(&mut texel, at, at.relative_to(64.0, 64.0), Vec2::splat(49.0), 0x848a8a);
    texel
}

/// A caged bulkhead lamp. The `glass` runs from its rim to the bulb.
pub fn lamp(at: TexelPos, glass: &[u32]) -> Texel {
    let p = at.relative_to(32.0, 32.0);
    let mut texel = panel(at, 0x585c5c, 0.2);
    let lens = rectangle(p, 17.0, 17.0) - 9.0;
    texel.inlay(lens, || {
        let heat = 1.15 - p.length() / 30.0 + 0.06 * libm::cosf(p.length() * 1.4);
        Texel::new(gradient(glass, heat), 0.5 + 0.3 * heat).with_glow(1.0)
    });
    let cage = (p.abs() - 10.0).abs().min_element().max(lens);
    texel.bulge(cage.min(lens.abs()), 1.4, rgb(0x6c645a), 0.8);
    texel
}

/// An enamel plate with a border and a legend in `ink`.
fn sign(at: TexelPos, ground: u32, ink: Vec3, legend: f32) -> Texel {
    let mut texel = panel(at, ground, 0.15);
    let border = (rectangle(at.relative_to(64.0, 32.0), 56.0, 24.0) - 3.0).abs() - 1.2;
    texel.inlay(legend.min(border), || Texel::new(ink, 0.58).with_glow(0.6));
    texel
}

pub fn exit_sign(at: TexelPos) -> Texel {
    let p = at.relative_to(64.0, 32.0);
    let x = segment((p + vec2(11.8, 0.0)).abs(), Vec2::ZERO, vec2(7.2, 14.3)) - 2.7;
    sign(at, 0x208848, IVORY, text(p, "E IT", 34.0).min(x))
}

pub fn danger_sign(at: TexelPos) -> Texel {
    const G: [(f32, f32); 7] = [
        (5.0, -10.0),
        (-2.5, -10.0),
        (-5.0, -7.5),
        (-5.0, 7.5),
        (-2.5, 10.0),
        (5.0, 10.0),
        (5.0, 1.0),
    ];
    let p = at.relative_to(64.0, 32.0) * vec2(1.0, 0.75);
    let g = polyline(p - vec2(8.3, 0.0), &G).min(segment(p, vec2(9.5, 1.0), vec2(13.3, 1.0))) - 1.9;
    sign(at, 0xc02c20, IVORY, text(p, "DAN ER", 24.0).min(g))
}

pub fn arrow_sign(at: TexelPos) -> Texel {
    let p = at.relative_to(64.0, 32.0);
    let head = ((p.x - 46.0) * 0.5 + p.y.abs() * 0.87).max(10.0 - p.x);
    sign(at, 0xe8b828, SOOT, rectangle(p + vec2(16.0, 0.0), 28.0, 7.5).min(head))
}
