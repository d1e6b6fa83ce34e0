//! The mountain, and what was poured and bolted inside it.

use crate::levels::prelude::*;

const PAINT: Vec3 = rgb(0xece4cc);

/// Tilted beds of slate, broken into blocks.
pub fn rock(at: TexelPos) -> Texel {
    let bent = at.warped(120.0, 26.0, 601).warped(24.0, 4.0, 602);
    let block = bent.voronoi(120.0, 603);
    let own = bent.moved(vec2(0.0, block.random(1) * 90.0));
    let beds = own.noise_xy(260.0, 22.0, 3, 604);
    let ledge = (beds * 6.0).floor() / 6.0;
    let grain = at.noise(9.0, 3, 605);
    let colour = gradient(&[0x64666c, 0x86847e, 0x9c968a, 0x7c8088], beds * 1.6 - 0.3);
    let facet = block.offset.dot(vec2(block.random(2), block.random(3)) - 0.5) * 0.004;
    let mut texel =
        Texel::new(colour * (0.78 + 0.44 * grain), 0.1 + 0.7 * ledge + 0.1 * grain + facet);
    let cleft = smoothstep(4.0, 0.0, block.inset) * smoothstep(0.3, 0.6, at.noise(90.0, 2, 606));
    texel.mix(Texel::new(rgb(0x3c3c40), 0.1), 0.8 * cleft);
    texel.tint(rgb(0x6c7850), 0.5 * smoothstep(0.58, 0.72, at.noise(70.0, 5, 607)));
    texel
}

pub fn scree(at: TexelPos) -> Texel {
    let mut texel = rubble(at, &[0x74767a, 0x8c8a84, 0x9a948a], 0x6a665e);
    texel.mix(concrete(at, 0x807a6e, 0.45), smoothstep(0.42, 0.56, at.noise(60.0, 4, 608)));
    texel
}

/// Concrete that keeps the print of its boards, and the holes of their ties.
pub fn shuttered(at: TexelPos) -> Texel {
    let (board, pour) = (at.bricks(256.0, 32.0, 0.5, 0.0), at.bricks(512.0, 256.0, 0.0, 0.0));
    let figure = at.moved(vec2(board.random(1) * 300.0, 0.0)).noise_xy(70.0, 3.0, 2, 609);
    let mut texel = concrete(at, 0x908e88, 0.44 + 0.12 * board.random(2) + 0.05 * figure);
    texel.colour *= 0.86 + 0.1 * board.random(3) + 0.14 * figure;
    texel.groove(pour.inset, 2.0);
    let tie = (at.p - 64.0).map(|v| repeat(v, 128.0)).length();
    texel.inlay(tie - 5.0, || Texel::new(rgb(0x4c443c), 0.15).with_drip(0.7));
    crack(&mut texel, at, 0.25, 611);
    texel
}

pub fn slabs(at: TexelPos) -> Texel {
    let slab = at.bricks(256.0, 256.0, 0.0, 0.0);
    let mut texel = concrete(at, 0x7c7a76, 0.5 + 0.06 * slab.random(2));
    texel.colour *= 0.88 + 0.2 * slab.random(1);
    texel.height += 0.04 * at.noise_xy(60.0, 3.0, 1, 612);
    texel.tint(SOOT, 0.4 * smoothstep(0.58, 0.78, at.noise(80.0, 5, 613)));
    texel.groove(slab.inset, 2.0);
    crack(&mut texel, at, 0.45, 614);
    texel
}

/// Cast segments, bolted together by their flanges.
pub fn lining(at: TexelPos) -> Texel {
    let segment = at.bricks(256.0, 128.0, 0.5, 0.0);
    let web = repeat(segment.offset.x, 64.0).abs();
    let flange = smoothstep(17.0, 11.0, segment.inset);
    let rib = flange.max(0.6 * smoothstep(6.0, 2.0, web));
    let mut texel = steel(at, 0x80868a, 0.3 + 0.45 * rib, -0.5);
    texel.colour *= 0.8 + 0.14 * segment.random(1) + 0.16 * rib;
    texel.groove(segment.inset, 1.2);
    texel.rivet(vec2(repeat(at.p.x - 16.0, 32.0), segment.offset.y.abs() - 56.0), 3.6);
    texel
}

pub fn tiles(at: TexelPos) -> Texel {
    let tile = at.bricks(64.0, 32.0, 0.5, 0.0);
    let mut texel = concrete(at, 0x6c7068, 0.3);
    if tile.random(1) > 0.01 {
        let glaze = gradient(&[0x9cb0ac, 0xbcc8c0, 0xc8ccc0], tile.random(2));
        texel.plate(1.5 - tile.inset, glaze, 0.56 + 0.06 * tile.random(3));
    }
    texel.tint(rgb(0x56644c), 0.5 * smoothstep(0.5, 0.8, at.noise_xy(24.0, 130.0, 4, 615)));
    texel
}

pub fn water(at: TexelPos) -> Texel {
    let caustic = smoothstep(7.0, 0.0, at.warped(40.0, 14.0, 616).voronoi(52.0, 617).inset);
    let shade = 0.1 + 0.45 * at.noise(80.0, 3, 618) + 0.4 * caustic * at.noise(60.0, 2, 619);
    Texel::new(gradient(&[0x0c3048, 0x247c98, 0xb8f4f0], shade), 0.5)
}

/// Both leaves, which part down the middle.
pub fn blast_door(at: TexelPos) -> Texel {
    let (p, plate) = (at.relative_to(256.0, 220.0), at.bricks(128.0, 128.0, 0.0, 0.0));
    let mut texel = steel(at, 0x808c90, 0.5, 0.1 + 0.3 * smoothstep(20.0, 0.0, plate.inset));
    texel.colour *= 0.88 + 0.2 * plate.random(1);
    texel.groove(plate.inset, 1.0);
    if plate.inset < 12.0 {
        texel.rivet((at.p - 8.0).map(|v| repeat(v, 16.0)), 2.2);
    }
    // CENTRAL's badge is an eye.
    let lid = (p.abs() + vec2(0.0, 150.0)).length() - 232.0;
    let iris = band(p.length(), 44.0, 62.0).min(p.length() - 24.0);
    texel.stencil(at, lid.abs() - 7.0, PAINT);
    texel.stencil(at, iris, rgb(0xc83020));
    texel.stencil(at, text(at.relative_to(256.0, 356.0), "STAND TO", 44.0), PAINT);
    texel.stencil(at, 440.0 - at.p.y, hazard(vec2(p.x.abs(), p.y), 48.0));
    texel.groove(p.x, 2.0);
    grime(&mut texel, at, 0x34302a);
    texel
}

/// Enamel signs, one under another.
pub fn signs(at: TexelPos) -> Texel {
    const SIGNS: [(&str, u32); 8] = [
        ("TANK PARK", 0x8c6418),
        ("BERTHS", 0x5c4830),
        ("OPERATIONS", 0x28603c),
        ("SILO 1", 0x484c54),
        ("TAPE STORE", 0x284c84),
        ("WATER", 0x1c6868),
        ("ORDERS", 0x982418),
        ("HALT", 0x982418),
    ];
    let (words, colour) = SIGNS[(at.p.y / 48.0) as usize % SIGNS.len()];
    let p = vec2(at.p.x - 128.0, repeat(at.p.y - 24.0, 48.0));
    let mut texel = steel(at, colour, 0.5, 0.0);
    let border = (rectangle(p, 120.0, 17.0) - 2.0).abs() - 1.0;
    texel.plate(text(p, words, 27.0).min(border), PAINT, 0.68);
    texel
}
