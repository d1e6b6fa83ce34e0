//! Snow, ice, rock and the road.

use crate::levels::prelude::*;

/// Ribbed by the wind. It is well short of white, to leave room for the sun.
pub fn snow(at: TexelPos, height: f32) -> Texel {
    let drifts = at.warped(90.0, 24.0, 150).noise_xy(130.0, 60.0, 4, 152);
    let ribs = at.warped(50.0, 12.0, 153).noise_xy(60.0, 14.0, 2, 155);
    let tone = 0.7 * drifts + 0.22 * ribs + 0.12 * at.noise(2.5, 1, 156);
    let colour = gradient(&[0xa2aec2, 0xc0c8d6, 0xd6dae0], tone);
    Texel::new(colour, height + 0.35 * (drifts - 0.5) + 0.08 * (ribs - 0.5)).with_glow(0.6)
}

/// Scalloped by melt water, with pale fractures.
pub fn ice(at: TexelPos) -> Texel {
    let scallop = at.warped(50.0, 10.0, 157).voronoi(60.0, 159);
    let hollow = smoothstep(0.0, 30.0, scallop.inset);
    let depth = at.warped(60.0, 20.0, 160).noise_xy(70.0, 130.0, 4, 162);
    let tone = depth + 0.08 - 0.14 * hollow;
    let colour = gradient(&[0x34689c, 0x5c9cc4, 0x92c4dc, 0xcce4ee], tone);
    let mut texel = Texel::new(colour, 0.6 - 0.2 * hollow).with_glow(0.7);
    let fracture = at.warped(20.0, 5.0, 163).voronoi(100.0, 165).inset.abs();
    let shows = smoothstep(0.35, 0.7, at.noise(70.0, 2, 166));
    texel.tint(rgb(0xe0f0f8), 0.6 * shows * smoothstep(2.0, 0.0, fracture));
    texel
}

/// Beds of limestone, broken into tilted blocks.
pub fn rock(at: TexelPos) -> Texel {
    let bent = at.warped(120.0, 30.0, 167).warped(18.0, 5.0, 169);
    let (block, chip) = (bent.voronoi(128.0, 171), bent.voronoi(40.0, 173));
    let tilt = |cell: &Cell| cell.offset.dot(vec2(cell.random(1), cell.random(2)) - 0.5);
    let beds = bent.moved(Vec2::Y * 90.0 * block.random(3)).noise_xy(200.0, 22.0, 4, 175);
    let grain = at.noise(12.0, 3, 176);
    let tone = 0.5 * beds + 0.2 * grain + 0.15 * block.random(4) + 0.15 * chip.random(4);
    let colour = gradient(&[0x3e3e44, 0x626064, 0x86807a, 0xaca294], 1.5 * tone - 0.22);
    let height = 0.3 + 0.004 * tilt(&block) + 0.008 * tilt(&chip) + 0.3 * beds + 0.08 * grain;
    let mut texel = Texel::new(colour, height);
    texel.tint(rgb(0x8c7048), 0.4 * smoothstep(0.55, 0.8, at.noise_xy(50.0, 170.0, 4, 177)));
    let open = smoothstep(0.35, 0.65, at.noise(80.0, 2, 178)) * smoothstep(3.5, 0.0, block.inset);
    texel.colour *= 1.0 - 0.5 * open;
    texel.raised(-0.2 * open)
}

/// Rock with snow on its ledges: the step between a cliff and a snowfield.
pub fn crag(at: TexelPos) -> Texel {
    let mut texel = rock(at);
    let ledges = at.warped(70.0, 34.0, 179).noise_xy(110.0, 50.0, 5, 181);
    texel.mix(snow(at, 0.62), smoothstep(0.5, 0.55, ledges + 0.25 * (0.5 - texel.height)));
    texel
}

fn setts(at: TexelPos) -> Texel {
    let cell = at.warped(60.0, 3.0, 182).bricks(26.0, 18.0, 0.5, 0.2);
    stone(at, &cell, &[0x66666c, 0x7c7a7a, 0x8e8882], Texel::new(rgb(0x949cac), 0.3), 3.0)
}

pub fn drifted_setts(at: TexelPos) -> Texel {
    let mut texel = setts(at);
    let cover = at.noise(130.0, 5, 184) + 0.5 * (0.5 - texel.height);
    texel.mix(snow(at, 0.55), smoothstep(0.32, 0.56, cover));
    texel
}

/// The road's whole width, running down the image, with the ruts that tracks have worn.
pub fn road(at: TexelPos) -> Texel {
    let across = (at.p.x - 256.0 + 22.0 * (at.noise_xy(512.0, 256.0, 2, 185) - 0.5)).abs();
    let mut texel = setts(at);
    let cover = at.noise_xy(50.0, 150.0, 4, 186) + 0.5 * (0.5 - texel.height);
    let (rut, verge) = ((across - 78.0).abs(), smoothstep(130.0, 220.0, across));
    let worn = smoothstep(52.0, 14.0, rut);
    texel.mix(snow(at, 0.58), smoothstep(0.25, 0.55, cover + 0.4 * verge - 0.17 * worn));
    texel.tint(rgb(0x746c66), 0.3 * worn);
    let cleat = smoothstep(20.0, 16.0, rut) * smoothstep(4.0, 2.0, repeat(at.p.y, 16.0).abs());
    texel.colour *= 1.0 - 0.2 * cleat;
    texel.raised(-0.1 * (worn + cleat))
}
