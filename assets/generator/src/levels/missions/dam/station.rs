//! The power station's tiles, machines, windows and signs.

use crate::levels::prelude::*;

fn glazed(at: TexelPos, tile: &Cell, palette: &[u32]) -> Texel {
    let shade = 0.82 + 0.26 * at.noise(80.0, 4, 430) + 0.08 * tile.random(1);
    let height = 0.35 + 0.22 * smoothstep(0.5, 4.0, tile.inset) + 0.03 * tile.random(2);
    let mut texel = Texel::new(rgb(0x6a665a), 0.33);
    texel.inlay(1.0 - tile.inset, || Texel::new(gradient(palette, tile.random(3)) * shade, height));
    crack(&mut texel, at, 0.25, 431);
    texel
}

pub fn cream_tiles(at: TexelPos) -> Texel {
    glazed(at, &at.bricks(64.0, 32.0, 0.5, 0.0), &[0xb8b094, 0xc8c0a4, 0xd0ccb4])
}

/// Green tiles between a moulded rail and a black skirting. It is two metres high.
pub fn dado(at: TexelPos) -> Texel {
    let tile = at.bricks(32.0, 32.0, 0.0, 0.0);
    let mut texel = glazed(at, &tile, &[0x2c6458, 0x38786a, 0x44846e]);
    texel.inlay(band(at.p.y, 32.0, 64.0), || {
        let is_diamond = tile.offset.abs().element_sum() < 13.0;
        glazed(at, &tile, if is_diamond { &[0xb08838, 0xc49c48] } else { &[0x20403c, 0x284c44] })
    });
    texel.bulge(at.p.y - 14.0, 14.0, rgb(0x2c5c50), 0.5);
    texel.inlay(224.0 - at.p.y, || glazed(at, &tile, &[0x2c2e2c, 0x3a3c38]).raised(0.12));
    texel
}

/// Octagons with a red square at each corner.
pub fn chequer(at: TexelPos) -> Texel {
    let tile = at.bricks(128.0, 128.0, 0.0, 0.0);
    let corner = (tile.offset.abs().element_sum() - 96.0) * 0.707;
    let is_dark = (tile.id.x + tile.id.y) % 2 == 0;
    let palette = match (corner > 0.0, is_dark) {
        (true, _) => [0x844434, 0x8c4c38],
        (false, true) => [0x7c8078, 0x84887e],
        (false, false) => [0xaca690, 0xb8b29c],
    };
    let mut texel = glazed(at, &Cell { inset: tile.inset.min(corner.abs()), ..tile }, &palette);
    texel.colour *= 0.88 + 0.2 * at.noise(4.0, 2, 432);
    texel
}

/// A generator's bolted panels.
pub fn casing(at: TexelPos) -> Texel {
    const PAINT: u32 = 0x4c8478;
    let p = vec2(repeat(at.p.x - 64.0, 128.0), at.p.y - 128.0);
    let mut texel = steel(at, PAINT, 0.5, 0.15);
    louvre(&mut texel, at, p - vec2(0.0, 14.0), vec2(36.0, 49.0), PAINT);
    texel.groove(p.x.abs() - 64.0, 1.5);
    texel.inlay(104.0 - p.y.abs(), || steel(at, 0x38605a, 0.72, 0.3));
    texel.rivet(vec2(repeat(p.x, 32.0), p.y.abs() - 116.0), 4.5);
    texel.plate(band(p.y, -84.0, -72.0), rgb(0xc0a050), 0.64);
    texel
}

/// Red-leaded plate between riveted ribs, with a brace across each bay.
pub fn sluice(at: TexelPos) -> Texel {
    const PAINT: u32 = 0xa85438;
    let p = at.relative_to(128.0, 128.0).abs();
    let mut texel = steel(at, PAINT, 0.3, 0.5);
    texel.colour *= 0.8;
    texel.inlay((p.x - p.y).abs() - 11.0, || steel(at, PAINT, 0.55, 0.3));
    texel.inlay(p.max_element() - 28.0, || steel(at, PAINT, 0.66, 0.4).with_drip(0.5));
    texel.inlay(110.0 - p.max_element(), || steel(at, PAINT, 0.8, 0.35).with_drip(0.3));
    texel.rivet(vec2(repeat(p.min_element(), 21.3), p.max_element() - 119.0), 3.5);
    texel.rivet(p - 16.0, 3.5);
    texel
}

/// A transformer's radiator.
pub fn fins(at: TexelPos) -> Texel {
    let paint = steel(at, 0x8c9898, 0.7, 0.35);
    let mut texel = Texel::new(paint.colour * 0.35, 0.15);
    texel.bulge(repeat(at.p.x, 21.3), 7.0, paint.colour, 0.5);
    let header = (at.p.y - 128.0).abs();
    texel.inlay(104.0 - header, || paint.raised(0.1).with_drip(0.3));
    texel.rivet(vec2(repeat(at.p.x, 32.0), header - 116.0), 3.5);
    texel
}

/// Sheds of brown porcelain.
pub fn insulator(at: TexelPos) -> Texel {
    let mut texel = Texel::new(rgb(0x302018), 0.2);
    texel.bulge(at.p.y - 16.0, 12.0, rgb(0xa86844), 0.4);
    texel
}

/// Small panes in an iron frame. `glass` runs from the dimmest to the brightest.
pub fn window(at: TexelPos, glass: &[u32]) -> Texel {
    let (p, pane) = (at.relative_to(64.0, 128.0), at.bricks(32.0, 32.0, 0.0, 0.0));
    let light = 0.55 - p.length() / 330.0 + 0.3 * pane.random(1) + 0.3 * at.noise(40.0, 3, 433);
    let mut texel = Texel::new(gradient(glass, light), 0.4).with_glow(1.0);
    let bars = (pane.inset - 1.5).min(p.x.abs() - 3.0).min((p.y + 64.0).abs() - 3.0);
    texel.plate(bars.min(-rectangle(p, 59.0, 123.0)), rgb(0x1c2022), 0.5);
    texel
}

/// White on blue enamel.
pub fn sign(at: TexelPos, words: &str) -> Texel {
    let p = at.relative_to(128.0, 32.0);
    let mut texel = steel(at, 0x2c4c88, 0.5, 0.1);
    let border = rectangle(p, 122.0, 26.0).abs() - 1.5;
    texel.plate(text(p, words, 33.0).min(border), rgb(0xf0ecdc), 0.64);
    texel
}
