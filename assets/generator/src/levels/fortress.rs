//! A mossy stone fortress by moonlight.

use super::level::{Feature, Level};
use super::prelude::*;
use super::sky::{self, Sky};

pub const LEVEL: Level = Level {
    folder: "fortress",
    stain: 0x28301e,
    roughness: 0.9,
    wall,
    features: [|_, _| (), ivy, grating, banner],
    pillar,
    cap: |at| mossy(masonry(at, &at.bricks(128.0, 128.0, 0.0, 0.05), DRESSED), at, -0.1),
    rubble: |at| rubble(at, STONES, 0x55503f),
    ground: |at| paving(at, &at.warped(40.0, 4.0, 50).voronoi(36.0, 51), 6.5),
    yard: |at| paving(at, &at.warped(70.0, 5.0, 52).bricks(128.0, 102.0, 0.4, 0.28), 5.0),
    sky: Sky {
        seed: 20,
        clear: 0x16304a,
        cloud: &[0x162630, 0x28444e, 0x4a7478, 0x8ab4a8, 0xdcecd0],
        cover: 0.52,
        haze: [0x34545c, 0x14282a],
        horizon: [sky::hills, sky::firs],
    },
};

const STONES: &[u32] = &[0x686c68, 0x84857a, 0x928e7c, 0x7a8078, 0xa0967c];
const DRESSED: &[u32] = &[0x969280, 0xa8a28c, 0xb0a68a];
const IRON: u32 = 0x45484a;

fn masonry(at: TexelPos, cell: &Cell, palette: &[u32]) -> Texel {
    let mut texel = stone(at, cell, palette, Texel::new(rgb(0x4e4c40), 0.2), 5.5);
    let lichen = smoothstep(0.66, 0.72, at.noise(11.0, 3, 53))
        * smoothstep(0.5, 0.65, at.noise(100.0, 2, 54));
    texel.tint(rgb(0xbcc09a), 0.55 * lichen);
    texel
}

/// Moss takes the joints first. `damp` is from about -0.2 to 0.3.
fn mossy(mut texel: Texel, at: TexelPos, damp: f32) -> Texel {
    let tufts = at.noise(5.0, 2, 55);
    let growth = at.noise(47.0, 4, 56) + damp + 0.5 * (0.5 - texel.height) + 0.16 * (tufts - 0.5);
    texel.tint(rgb(0x566238), 0.35 * smoothstep(0.42, 0.66, growth));
    let moss = gradient(&[0x2e3c1c, 0x4a5c2a, 0x72803c], tufts * 0.7 + (growth - 0.6));
    let cushion = Texel::new(moss, texel.height.max(0.36) + 0.08 * tufts);
    texel.mix(cushion, smoothstep(0.63, 0.7, growth));
    texel
}

fn dampness(at: TexelPos) -> f32 {
    0.2 * smoothstep(330.0, 520.0, at.p.y) + 0.14 * smoothstep(70.0, 0.0, at.p.y) - 0.05
}

fn wall(at: TexelPos, feature: Feature) -> Texel {
    let y = at.p.y;
    let mut texel = masonry(at, &at.warped(50.0, 4.0, 57).bricks(86.0, 46.0, 0.45, 0.3), STONES);
    // A row of little arches carries the parapet.
    let recess = arch(vec2(repeat(at.p.x, 64.0), y - 70.0), 21.0, 40.0);
    texel.colour *= 1.0 - 0.3 * smoothstep(100.0, 56.0, y);
    texel.inlay((y - 88.0).max(-recess), || {
        let corbel = masonry(at, &at.bricks(64.0, 102.0, 0.0, 0.0), DRESSED);
        corbel.raised(0.2).with_drip(0.5 * smoothstep(80.0, 88.0, y))
    });
    texel.inlay(y - 34.0, || masonry(at, &at.bricks(102.0, 34.0, 0.0, 0.1), DRESSED).raised(0.33));
    texel.inlay(439.0 - y, || masonry(at, &at.bricks(128.0, 73.0, 0.3, 0.1), STONES).raised(0.15));
    texel = mossy(texel, at, dampness(at));
    feature(&mut texel, at);
    grime(&mut texel, at, 0x232a1e);
    texel
}

fn ivy(texel: &mut Texel, at: TexelPos) {
    let spread = |p: Vec2| {
        let at = at.moved(p - at.p);
        at.noise_xy(50.0, 90.0, 3, 58) + 0.3
            - (p.x - 256.0).abs() / 420.0
            - (p.y - 200.0).abs() / 1700.0
    };
    if (at.p.x - 256.0).abs() > 215.0 {
        return;
    }
    for stem in [-2.0, -0.8, 0.5, 1.8] {
        let x = 256.0
            + stem * (530.0 - at.p.y) * 0.14
            + 50.0 * (at.noise_xy(512.0, 60.0, 2, (stem + 9.0) as u32) - 0.5);
        if at.p.y > 130.0 {
            texel.bulge(at.p.x - x, 1.0 + at.p.y / 170.0, rgb(0x5a4630), 0.66);
        }
    }
    for layer in 0..4 {
        let leaf = at.voronoi(17.0 + layer as f32, 60 + 2 * layer);
        if spread(at.p - leaf.offset) > 0.43 + 0.03 * layer as f32 + 0.12 * leaf.random(layer) {
            let p = Vec2::from_angle(2.0 * leaf.random(9) - 1.0).rotate(leaf.offset);
            let outline = (p + vec2(0.0, 1.0)).length().max(p.x.abs() * 1.2 + p.y * 0.75) - 6.8;
            let light = 0.17 * layer as f32 + 0.35 * leaf.random(8) + 0.1 * p.x.signum();
            let green = gradient(&[0x1c3416, 0x3a6026, 0x78a040], light);
            texel.plate(outline, green, 0.7 + 0.07 * layer as f32);
        }
    }
}

/// A barred arch, with firelight deep inside.
fn grating(texel: &mut Texel, at: TexelPos) {
    let p = at.relative_to(256.0, 250.0);
    let opening = arch(p, 76.0, 110.0);
    texel.inlay(opening - 38.0, || {
        let along = if p.y < 0.0 { libm::atan2f(p.x, -p.y) * 98.0 } else { p.y + 154.0 };
        let along = if p.y > 110.0 { p.x * 0.55 } else { along };
        let inset = (22.0 - repeat(along, 44.0).abs()).min(19.0 - (opening - 19.0).abs());
        let id = ivec2((along / 44.0).round() as i32, 0);
        let stone = masonry(at, &Cell { inset, offset: Vec2::ZERO, id }, DRESSED);
        mossy(stone, at, -0.06).raised(0.2).with_drip(0.6 * smoothstep(130.0, 148.0, p.y))
    });
    texel.inlay(opening, || {
        let fire = smoothstep(170.0, 0.0, p.distance(vec2(0.0, 125.0)))
            * (0.7 + 0.5 * at.noise(24.0, 3, 68));
        let glow = gradient(&[0x0e1010, 0x4a2412, 0xc8641c, 0xffc050], fire);
        let mut hole = Texel::new(glow, 0.05).with_glow(0.8);
        let iron = steel(at, IRON, 0.0, 0.7).colour;
        hole.bulge(repeat(p.x, 26.0), 4.0, iron, 0.3);
        hole.plate(repeat(p.y + 20.0, 48.0).abs() - 4.5, iron, 0.55);
        hole.rivet(vec2(repeat(p.x, 26.0), repeat(p.y + 20.0, 48.0)), 2.5);
        hole
    });
}

fn banner(texel: &mut Texel, at: TexelPos) {
    let fold = at.noise_xy(26.0, 400.0, 2, 69);
    let p = at.relative_to(256.0, 260.0) + vec2(5.0 * fold - 2.5, 0.0);
    let tatters = 22.0 * random((p.x / 5.0) as i32, 0, 70) * at.noise_xy(30.0, 512.0, 1, 71);
    let outline =
        (p.x.abs() - 78.0).max(-138.0 - p.y).max((p.y - 105.0 - p.x.abs() * 0.7 + tatters) * 0.8);
    texel.colour *= 1.0 - 0.45 * smoothstep(16.0, 0.0, outline);
    texel.inlay(outline, || {
        let gold = rgb(0xd8ac48);
        let mut cloth = Texel::new(rgb(0x9c2420), 0.62 + 0.34 * fold);
        cloth.tint(gold, coverage((p.x.abs() - 64.0).abs() - 3.5));
        cloth.tint(gold, coverage(tower(p + vec2(0.0, 20.0))));
        cloth.colour *= (0.5 + 0.8 * fold) * (0.8 + 0.4 * at.noise(30.0, 4, 72));
        cloth
    });
    let p = at.relative_to(256.0, 120.0);
    texel.bulge(segment(p, vec2(-98.0, 0.0), vec2(98.0, 0.0)), 4.5, rgb(0x6a4c2c), 0.8);
    texel.bulge(vec2(p.x.abs() - 100.0, p.y).length(), 8.0, rgb(0xb08c3c), 0.78);
}

/// The fortress's badge.
fn tower(p: Vec2) -> f32 {
    let crenels = rectangle(vec2(p.x.abs() - 15.0, p.y + 60.0), 6.0, 14.0);
    let battlements = rectangle(p + vec2(0.0, 44.0), 38.0, 18.0).max(-crenels);
    let plinth = rectangle(p - vec2(0.0, 56.0), 40.0, 5.0);
    let body = rectangle(p - vec2(0.0, 10.0), 26.0 + p.y * 0.06, 44.0).min(plinth);
    let openings =
        arch(p - vec2(0.0, 30.0), 11.0, 21.0).min(rectangle(p + vec2(0.0, 6.0), 3.0, 10.0));
    battlements.min(body).max(-openings)
}

fn pillar(at: TexelPos) -> Texel {
    let y = at.p.y;
    let mut texel = masonry(at, &at.bricks(160.0, 64.0, 0.5, 0.08), DRESSED);
    texel.inlay(y - 64.0, || {
        let mut capital = concrete(at, 0xa39d88, 0.8);
        capital.bulge(y - 52.0, 11.0, capital.colour, 0.62);
        capital.groove(y - 36.0, 2.0);
        capital.with_drip(0.5)
    });
    texel.inlay(band(y, 428.0, 450.0), || {
        concrete(at, 0x9a9480, 0.55 + 0.3 * smoothstep(426.0, 440.0, y))
    });
    crack(&mut texel, at, 0.5, 73);
    texel = mossy(texel, at, dampness(at));
    let p = at.relative_to(80.0, 330.0);
    texel.bulge(p.length() - 15.0, 3.5, steel(at, IRON, 0.0, 0.8).colour, 0.7);
    texel.inlay((p + vec2(0.0, 17.0)).length() - 7.0, || {
        Texel::new(SOOT * 2.5, 0.88).with_drip(0.9)
    });
    grime(&mut texel, at, 0x232a1e);
    texel
}

fn paving(at: TexelPos, cell: &Cell, bevel: f32) -> Texel {
    let mut texel = stone(at, cell, STONES, concrete(at, 0x463e2c, 0.22), bevel);
    crack(&mut texel, at, 0.3, 74);
    mossy(texel, at, 0.0)
}
