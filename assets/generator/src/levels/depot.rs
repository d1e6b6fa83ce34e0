//! A snowbound concrete depot.

use super::level::{Feature, Level};
use super::prelude::*;
use super::sky::{self, Sky};

pub const LEVEL: Level = Level {
    folder: "depot",
    stain: 0x4e3c2e,
    roughness: 0.8,
    wall,
    features: [|_, _| (), bay_number, switchgear, shutter],
    pillar,
    cap: |at| snow(at, 0.5),
    rubble: |at| rubble(at, &[0x7c7e7e, 0x9a9a96, 0xb0aea6], 0x58585a),
    ground: trodden_snow,
    yard: slabs,
    sky: Sky {
        seed: 30,
        clear: 0x2c4470,
        cloud: &[0x36425e, 0x526284, 0x7c8cac, 0xb4bcd4, 0xf0dcd8],
        cover: 0.72,
        haze: [0x8494b4, 0x2c3a52],
        horizon: [sky::peaks, sky::firs],
    },
};

const CONCRETE: u32 = 0x9a9a96;

fn snow(at: TexelPos, height: f32) -> Texel {
    let drifts = at.warped(60.0, 10.0, 80).noise_xy(70.0, 36.0, 4, 81);
    let colour = gradient(&[0xa4b2c8, 0xcfd8e4, 0xeaeef4], drifts + 0.14 * at.noise(3.0, 1, 82));
    Texel::new(colour, height + 0.5 * (drifts - 0.5)).with_glow(0.6)
}

/// Concrete that keeps the grain of the boards it was cast in.
fn cast_concrete(at: TexelPos, height: f32) -> Texel {
    let board = at.bricks(256.0, 26.0, 0.37, 0.0);
    let mut texel = concrete(at, CONCRETE, height + 0.07 * board.random(1));
    texel.colour *= 0.84 + 0.12 * board.random(2) + 0.18 * at.noise_xy(70.0, 3.0, 2, 83);
    texel.colour *= 1.0 - 0.14 * smoothstep(1.6, 0.4, board.inset);
    texel
}

/// Snow along the top with icicles under it, and a drift at the foot.
fn add_snow(texel: &mut Texel, at: TexelPos) {
    let (y, column) = (at.p.y, at.column());
    grime(texel, at, 0x383c40);
    let frost =
        0.5 * smoothstep(0.5, 0.9, at.noise(30.0, 4, 84) * 0.6 + smoothstep(380.0, 500.0, y) * 0.5);
    texel.tint(rgb(0xd4dce8), frost);
    let roll = random((at.p.x / 8.0) as i32, 0, 85);
    let length = 110.0 * roll * roll * smoothstep(0.3, 0.7, column.noise(70.0, 1, 86));
    let (across, width) = (repeat(at.p.x - 4.0, 8.0), 3.8 * (1.0 - (y - 20.0) / (length + 8.0)));
    texel.inlay(across.abs() - width, || {
        Texel::new(rgb(0xb8d0e4) * (1.0 - 0.07 * across), 0.95 - 0.04 * across.abs()).with_glow(0.8)
    });
    texel.inlay(y - 12.0 - 22.0 * column.noise(40.0, 3, 87), || snow(at, 0.9));
    texel.inlay(500.0 - 56.0 * column.noise(110.0, 4, 88) - y, || snow(at, 0.75));
}

fn wall(at: TexelPos, feature: Feature) -> Texel {
    let y = at.p.y;
    let mut texel = cast_concrete(at, 0.5);
    texel.stencil(at, band(y, 318.0, 372.0), rgb(0x2a5878));
    texel.stencil(at, band(y, 380.0, 390.0), rgb(0xd8782a));
    texel.groove(repeat(at.p.x, 512.0), 3.0);
    texel.groove(y - 232.0, 1.5);
    let hole = vec2(repeat(at.p.x - 64.0, 128.0), repeat(y - 110.0, 160.0));
    texel.inlay(hole.length() - 5.0, || {
        let drip = random((at.p.x / 128.0) as i32, (y / 160.0) as i32, 89);
        Texel { drip, ..Texel::new(rgb(0x403c38), 0.2) }
    });
    crack(&mut texel, at, 0.3, 90);
    texel.inlay(y - 52.0, || concrete(at, 0x8a8c8c, 0.82).with_drip(0.25));
    feature(&mut texel, at);
    add_snow(&mut texel, at);
    texel
}

/// A painted number, and a shell's scar that bares the reinforcement.
fn bay_number(texel: &mut Texel, at: TexelPos) {
    texel.stencil(at, text(at.relative_to(216.0, 184.0), "B4", 160.0), rgb(0xe4e2d8));
    let scar = at.warped(34.0, 26.0, 91).relative_to(362.0, 300.0).length() - 52.0;
    texel.tint(SOOT, 0.45 * smoothstep(50.0, -10.0, scar));
    texel.inlay(scar, || {
        let mut hollow = rubble(at, &[0x6c6c68, 0x8c8a84], 0x5c5a56);
        hollow.height = hollow.height * 0.5 + 0.2 * smoothstep(-16.0, 0.0, scar);
        let bar = repeat(at.p.x, 30.0).abs().min(repeat(at.p.y, 34.0).abs());
        hollow.inlay((bar - 2.2).max(scar + 7.0), || Texel::new(rgb(0x6e3c20), 0.5).with_drip(0.8));
        hollow
    });
}

fn switchgear(texel: &mut Texel, at: TexelPos) {
    louvre(texel, at, at.relative_to(186.0, 164.0), vec2(72.0, 49.0), 0x6a767c);
    if at.p.y > 52.0 {
        for x in [334.0, 356.0] {
            pipe(texel, at, vec2(at.p.y, at.p.x - x), 5.0, 0x586068);
        }
    }
    let p = at.relative_to(346.0, 310.0);
    texel.inlay(rectangle(p, 50.0, 66.0) - 3.0, || {
        let mut cabinet =
            steel(at, 0x5c7460, 0.92, 0.45).with_drip(0.8 * smoothstep(60.0, 68.0, p.y));
        cabinet.groove(rectangle(p, 43.0, 59.0), 0.8);
        let sign = (p.x.abs() * 0.87 - (p.y + 36.0) * 0.5).max(p.y - 12.0);
        cabinet.tint(SOOT, coverage(sign - 2.5));
        cabinet.tint(rgb(0xe4b828), coverage(sign));
        let bolt = [vec2(3.0, -20.0), vec2(-4.0, -6.0), vec2(4.0, -7.0), vec2(-2.0, 7.0)];
        bolt.windows(2)
            .for_each(|ends| cabinet.tint(SOOT, coverage(segment(p, ends[0], ends[1]) - 1.6)));
        cabinet.lamp(p.distance(vec2(-18.0, 36.0)) - 5.0, rgb(0x70ff80));
        cabinet.lamp(p.distance(vec2(0.0, 36.0)) - 5.0, rgb(0xff5038));
        cabinet
    });
    ledge_snow(texel, at, p + vec2(0.0, 68.0), 54.0);
    ledge_snow(texel, at, at.relative_to(186.0, 107.0), 82.0);
}

fn ledge_snow(texel: &mut Texel, at: TexelPos, p: Vec2, half_width: f32) {
    let depth = (4.0 + 9.0 * at.noise(30.0, 2, 92))
        * smoothstep(half_width + 4.0, half_width - 14.0, p.x.abs());
    texel.inlay(band(p.y, -depth, 2.0).max(p.x.abs() - half_width), || snow(at, 0.95));
}

fn shutter(texel: &mut Texel, at: TexelPos) {
    let p = at.relative_to(256.0, 340.0);
    let opening = rectangle(p, 140.0, 200.0);
    texel.inlay(rectangle(p, 162.0, 222.0), || {
        let mut frame = steel(at, 0x55585a, 0.78, 0.6);
        frame.stencil(at, -1.0, hazard(p, 48.0));
        frame
    });
    texel.inlay(opening, || {
        let slat = repeat(p.y, 20.0) / 10.0;
        let mut door = steel(at, 0xa8482c, 0.48 - 0.2 * slat * slat, 0.45);
        door.stencil(at, text(p + vec2(0.0, 110.0), "DEPOT", 60.0), rgb(0xf0ead8));
        door.stencil(at, text(p + vec2(0.0, 10.0), "12", 90.0), rgb(0xf0ead8));
        door.colour *= (1.0 - 0.16 * slat) * (0.6 + 0.4 * smoothstep(0.0, -22.0, opening));
        door
    });
    texel.inlay(rectangle(p + vec2(0.0, 222.0), 172.0, 18.0), || {
        steel(at, 0x505c64, 0.95, 0.5).with_drip(0.6)
    });
    ledge_snow(texel, at, p + vec2(0.0, 240.0), 172.0);
}

fn pillar(at: TexelPos) -> Texel {
    let (x, y) = (at.p.x - 80.0, at.p.y);
    let mut texel = concrete(at, 0x8e9090, 0.62);
    texel.inlay(rectangle(vec2(x, y - 200.0), 40.0, 116.0), || cast_concrete(at, 0.38));
    texel.stencil(at, band(y, 340.0, 430.0), hazard(at.p, 53.3));
    texel.inlay((68.0 - x.abs()).max(250.0 - y), || {
        let mut guard = steel(at, 0x505860, 0.78, 0.8);
        guard.rivet(vec2(x.abs() - 74.0, repeat(y, 36.0)), 2.5);
        guard
    });
    texel.inlay(y - 60.0, || concrete(at, 0x8a8c8c, 0.86).with_drip(0.4));
    add_snow(&mut texel, at);
    texel
}

/// Snow lies in the joints of `floor`, and on more of it as `depth` rises from 0 to 0.3.
fn snowed_over(mut floor: Texel, at: TexelPos, depth: f32) -> Texel {
    let cover = at.warped(50.0, 14.0, 93).noise(57.0, 4, 94) * 0.7
        + 0.15
        + depth
        + 0.5 * (0.5 - floor.height);
    let dusting = 0.62 * smoothstep(0.38, 0.66, cover + 0.3 * (at.noise(3.0, 1, 95) - 0.5));
    floor.tint(rgb(0xb0bccc), dusting);
    let lying = snow(at, 0.66);
    floor.mix(Texel { colour: lying.colour * 0.9, ..lying }, smoothstep(0.55, 0.7, cover));
    floor
}

fn trodden_snow(at: TexelPos) -> Texel {
    let paver = at.bricks(64.0, 32.0, 0.5, 0.03);
    let joint = Texel::new(rgb(0x44484e), 0.28);
    snowed_over(stone(at, &paver, &[0x5c6068, 0x70747a, 0x7c7c7e], joint, 2.5), at, 0.2)
}

fn slabs(at: TexelPos) -> Texel {
    let slab = at.bricks(256.0, 170.0, 0.0, 0.0);
    let mut texel = concrete(at, 0x7a7e84, 0.55);
    texel.colour *= 0.85 + 0.25 * slab.random(1) + 0.04 * repeat(at.p.x, 8.0).abs() - 0.08;
    texel.groove(slab.inset, 3.5);
    crack(&mut texel, at, 0.7, 96);
    snowed_over(texel, at, 0.17)
}
