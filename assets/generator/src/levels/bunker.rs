//! A steel bunker under a storm.

use super::level::{Feature, Level};
use super::prelude::*;
use super::sky::{self, Sky};

pub const LEVEL: Level = Level {
    folder: "bunker",
    stain: 0x4a2c1a,
    roughness: 0.6,
    wall,
    features: [|_, _| (), bracing, controls, blast_door],
    pillar,
    cap: |at| plating(at, &at.bricks(128.0, 128.0, 0.0, 0.0), GIRDER),
    rubble: |at| rubble(at, &[0x484e56, 0x6a7076, 0x6e4a30], 0x34363a),
    ground: tread_plate,
    yard: slabs,
    sky: Sky {
        seed: 40,
        clear: 0x4a5878,
        cloud: &[0x14161f, 0x242838, 0x3c425c, 0x666c8e, 0xa8aecc],
        cover: 0.92,
        haze: [0x343a50, 0x161922],
        horizon: [sky::peaks, sky::factories],
    },
};

const ARMOUR: u32 = 0x778896;
const GIRDER: u32 = 0x555e68;

/// A plate with a row of rivets round its edge, where it rusts first.
fn plating(at: TexelPos, plate: &Cell, colour: u32) -> Texel {
    let own = at.moved(vec2(plate.random(1), plate.random(2)) * 300.0);
    let wear = 0.05 + 0.25 * plate.random(3) + 0.45 * smoothstep(14.0, 0.0, plate.inset);
    let mut texel = steel(own, colour, 0.46 + 0.1 * own.noise(50.0, 2, 100), wear);
    texel.colour *= 0.84 + 0.26 * plate.random(4) - plate.offset.y * 0.0012;
    texel.groove(plate.inset, 1.6);
    if plate.inset < 16.0 {
        texel.rivet((at.p - 10.667).map(|v| repeat(v, 21.333)), 3.2);
    }
    texel
}

/// An I-beam seen from its open side. `p.x` runs along it.
fn girder(texel: &mut Texel, at: TexelPos, p: Vec2, half_width: f32) {
    texel.inlay(p.y.abs() - half_width, || {
        let flange = smoothstep(half_width - 8.0, half_width - 5.0, p.y.abs());
        let mut beam = steel(at, GIRDER, 0.66 + 0.24 * flange, 0.3 + 0.3 * flange);
        beam.colour *= 0.85 + 0.35 * flange;
        beam.rivet(vec2(repeat(p.x - 16.0, 32.0), p.y), 3.8);
        beam
    });
}

fn wall(at: TexelPos, feature: Feature) -> Texel {
    let y = at.p.y;
    let mut texel = plating(at, &at.bricks(256.0, 128.0, 0.5, 0.0), ARMOUR);
    texel.stencil(at, band(y, 336.0, 364.0), rgb(0xa83428));
    texel.inlay(426.0 - y, || {
        let rib = smoothstep(9.0, 5.0, repeat(at.p.x, 32.0).abs());
        let mut skirt = steel(at, 0x4c565e, 0.45 + 0.3 * rib, 0.6);
        skirt.colour *= 0.8 + 0.35 * rib;
        skirt
    });
    texel.inlay(band(y, 408.0, 432.0), || {
        let mut rail = steel(at, GIRDER, 0.82, 0.5);
        rail.stencil(at, -1.0, hazard(at.p, 42.667));
        rail
    });
    feature(&mut texel, at);
    girder(&mut texel, at, at.relative_to(0.0, 22.0), 22.0);
    pipe(&mut texel, at, at.relative_to(0.0, 66.0), 11.0, 0x9a6a3c);
    pipe(&mut texel, at, at.relative_to(40.0, 92.0), 5.5, 0x6a8478);
    grime(&mut texel, at, 0x1e2024);
    texel
}

fn bracing(texel: &mut Texel, at: TexelPos) {
    let p = at.relative_to(256.0, 258.0);
    texel.inlay(rectangle(p, 168.0, 150.0), || {
        let slot = vec2(repeat(p.x, 12.0), repeat(p.y, 12.0));
        let mut bay = steel(at, 0x48525a, 0.3, 0.5);
        bay.plate(slot.length() - 3.6, SOOT, 0.15);
        girder(&mut bay, at, vec2(0.707, -0.707).rotate(p.abs()), 17.0);
        girder(&mut bay, at, vec2(p.y, p.x.abs() - 152.0), 16.0);
        bay.inlay(rectangle(p, 44.0, 36.0) - 4.0, || {
            let mut gusset = steel(at, ARMOUR, 0.94, 0.35);
            gusset.stencil(at, text(p, "S4", 44.0), rgb(0xf0e8d0));
            gusset.rivet(p.abs() - vec2(39.0, 31.0), 3.0);
            gusset
        });
        bay
    });
}

fn controls(texel: &mut Texel, at: TexelPos) {
    fan(texel, at, at.relative_to(168.0, 196.0), 56.0, GIRDER);
    louvre(texel, at, at.relative_to(168.0, 340.0), vec2(60.0, 35.0), GIRDER);
    let p = at.relative_to(344.0, 262.0);
    texel.inlay(rectangle(p, 66.0, 116.0) - 5.0, || {
        let mut panel =
            steel(at, 0x3c444c, 0.85, 0.25).with_drip(0.6 * smoothstep(110.0, 120.0, p.y));
        panel.groove(rectangle(p, 61.0, 111.0), 0.8);
        let screen = p + vec2(0.0, 58.0);
        let trace = screen.y - 22.0 * libm::sinf(p.x * 0.17) * smoothstep(56.0, 0.0, p.x.abs());
        let grid = coverage(repeat(screen.x, 14.0).abs().min(repeat(screen.y, 14.0).abs()) - 0.3);
        let phosphor =
            rgb(0x0c3a28).lerp(rgb(0x90ffb0), smoothstep(5.0, 0.5, trace.abs()).max(0.25 * grid));
        panel.plate(rectangle(screen, 46.0, 34.0) - 8.0, SOOT, 0.7);
        panel.lamp(rectangle(screen, 43.0, 31.0) - 6.0, phosphor);
        if rectangle(p - vec2(0.0, 20.0), 50.0, 20.0) < 0.0 {
            let roll = random(((p.x + 50.0) / 20.0) as i32, (p.y / 20.0) as i32, 101);
            let colour = [0xff4830, 0xffc030, 0x58e8ff, 0x303438][(roll * 4.0) as usize];
            let button = rectangle(vec2(repeat(p.x, 20.0), repeat(p.y - 10.0, 20.0)), 6.0, 5.0);
            panel.lamp(button, rgb(colour));
        }
        let dial = vec2(p.x.abs() - 28.0, p.y - 76.0);
        panel.plate(dial.length() - 21.0, rgb(0x9a9c98), 0.98);
        panel.plate(dial.length() - 17.0, rgb(0xe0dcc8), 0.85);
        panel.tint(rgb(0xa02018), coverage(segment(dial, Vec2::ZERO, vec2(8.0, -11.0)) - 1.2));
        panel
    });
}

fn blast_door(texel: &mut Texel, at: TexelPos) {
    let p = at.relative_to(256.0, 290.0);
    let reach = p.length();
    texel.inlay(reach - 172.0, || {
        let mut door = steel(at, GIRDER, 0.84, 0.55);
        let sector = polar_repeat(p, 18);
        let stripes = hazard(vec2(libm::atan2f(p.y, p.x), reach / 156.0), 0.349);
        door.stencil(at, band(reach, 146.0, 166.0), stripes);
        door.plate(reach - 140.0, SOOT, 0.2);
        door.inlay(reach - 135.0, || {
            let mut leaf = steel(at, 0x8c969c, 0.72 - reach * reach * 1.1e-5, 0.3);
            leaf.colour *= 1.0 - p.y * 0.0016;
            leaf.stencil(at, band(reach, 66.0, 100.0), rgb(0xa83428));
            leaf.groove(reach - 106.0, 1.2);
            leaf.rivet(sector - vec2(121.0, 0.0), 4.5);
            leaf
        });
        let bolt = polar_repeat(p, 6);
        if (40.0..158.0).contains(&bolt.x) {
            door.bulge(bolt.y, 7.5, rgb(0xa8acac), 0.76);
        }
        door.plate(rectangle(bolt - vec2(104.0, 0.0), 9.0, 14.0), rgb(GIRDER), 0.98);
        door.plate(reach - 48.0, rgb(0x30363c), 0.6);
        let spoke = if reach < 36.0 { polar_repeat(p, 4).y.abs() + 1.5 } else { 9.0 };
        door.bulge((reach - 36.0).abs().min(spoke), 5.5, rgb(0xd8a828), 0.8);
        door
    });
}

fn pillar(at: TexelPos) -> Texel {
    let (x, y) = (at.p.x - 80.0, at.p.y);
    let mut texel = steel(at, 0x5e6a76, 0.42, 0.4);
    let slot = rectangle(vec2(x, y - 268.0), 3.0, 74.0);
    texel.tint(rgb(0x58c8e8), 0.4 * smoothstep(36.0, 0.0, slot));
    texel.plate(slot - 10.0, SOOT, 0.6);
    texel.lamp(slot - 4.0, rgb(0xb0f4ff));
    let bars = rectangle(vec2(x, repeat(y - 268.0, 30.0)), 12.0, 1.5).max(slot - 10.0);
    texel.plate(bars, rgb(0x30363c), 0.7);
    girder(&mut texel, at, vec2(y, x.abs() - 62.0), 18.0);
    texel.inlay((y - 64.0).min(400.0 - y), || {
        let mut collar = steel(at, GIRDER, 0.92, 0.55);
        collar.stencil(at, band(y, 426.0, 486.0), hazard(at.p, 53.3));
        collar.rivet(vec2(repeat(x - 16.0, 32.0), ((y - 232.0).abs() - 181.0).abs()), 4.0);
        collar
    });
    grime(&mut texel, at, 0x1e2024);
    texel
}

/// Tread plate, with a drain here and there.
fn tread_plate(at: TexelPos) -> Texel {
    let plate = at.bricks(128.0, 256.0, 0.0, 0.0);
    let mut texel = plating(at, &plate, 0x6c747c);
    if plate.inset > 17.0 {
        let cell = (at.p / 16.0).as_ivec2();
        let lean = if (cell.x + cell.y) % 2 == 0 { 0.707 } else { -0.707 };
        let p = vec2(0.707, lean).rotate((at.p - 8.0).map(|v| repeat(v, 16.0)));
        let tread = coverage(rectangle(p, 5.0, 0.2) - 1.4);
        texel.colour *= 1.0 + 0.2 * tread;
        texel.height += 0.16 * tread;
    }
    texel.colour *= 0.75 + 0.5 * at.noise(140.0, 3, 102);
    texel
}

fn slabs(at: TexelPos) -> Texel {
    let slab = at.bricks(256.0, 256.0, 0.0, 0.0);
    let mut texel = concrete(at, 0x70747a, 0.55);
    texel.colour *= 0.85 + 0.25 * slab.random(1);
    crack(&mut texel, at, 0.5, 103);
    puddles(&mut texel, at, 0.22, 0x4c5a78);
    texel.inlay(slab.inset - 11.0, || {
        let mut drain = steel(at, GIRDER, 0.62, 0.6);
        let along = if slab.offset.x.abs() > slab.offset.y.abs() { at.p.y } else { at.p.x };
        drain.plate(rectangle(vec2(repeat(along, 10.667), slab.inset), 2.5, 7.0), SOOT, 0.2);
        drain
    });
    texel
}
