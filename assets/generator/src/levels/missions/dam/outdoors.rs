//! The dam's stone, and the gorge that it closes.

use crate::levels::prelude::*;
use glam::uvec2;
use image::RgbaImage;

const MOSS: Vec3 = rgb(0x56663c);

/// Rock-faced blocks, streaked by the lime that seeps from their joints.
pub fn masonry(at: TexelPos) -> Texel {
    const GREYWACKE: &[u32] = &[0x7c776c, 0x938b7c, 0xa09684, 0x8c8a84, 0xb0a48c];
    let block = at.bricks(102.4, 51.2, 0.5, 0.25);
    let mut texel = stone(at, &block, GREYWACKE, concrete(at, 0x6a655a, 0.22), 5.0);
    texel.height += 0.16 * smoothstep(4.0, 16.0, block.inset) * at.noise(18.0, 3, 400);
    texel.tint(rgb(0xd8d4c4), 0.4 * smoothstep(0.6, 0.82, at.noise_xy(16.0, 200.0, 4, 401)));
    let damp = smoothstep(0.5, 0.72, at.noise(110.0, 4, 402));
    texel.tint(MOSS, 0.6 * damp * smoothstep(9.0, 0.0, block.inset));
    texel
}

/// Concrete that shows the boards and the tie holes of its formwork.
pub fn shuttered(at: TexelPos) -> Texel {
    let board = at.bricks(256.0, 32.0, 0.5, 0.0);
    let grain = at.moved(vec2(board.random(1) * 300.0, 0.0)).noise_xy(90.0, 3.0, 2, 403);
    let mut texel = concrete(at, 0xa09e94, 0.46 + 0.09 * board.random(2) + 0.05 * grain);
    texel.colour *= 0.88 + 0.1 * board.random(3) + 0.12 * grain;
    let lift = repeat(at.p.y, 256.0);
    texel.groove(lift, 2.5);
    let tie = vec2(repeat(at.p.x - 64.0, 128.0), repeat(at.p.y - 112.0, 256.0));
    texel.inlay(tie.length() - 4.5, || Texel::new(rgb(0x4a443c), 0.25).with_drip(0.8));
    texel.drip += 0.4 * smoothstep(4.0, 0.0, lift.abs());
    crack(&mut texel, at, 0.3, 404);
    texel
}

/// Bedded rock, broken into slabs that lean.
pub fn rock(at: TexelPos) -> Texel {
    let bent = at.warped(120.0, 46.0, 405).warped(24.0, 7.0, 411);
    let (slab, beds) = (bent.voronoi(128.0, 406), bent.noise_xy(220.0, 22.0, 4, 407));
    let lean = slab.offset.dot(vec2(slab.random(1), slab.random(2)) - 0.5) * 0.005;
    let cleft = smoothstep(7.0, 0.0, slab.inset) * smoothstep(0.35, 0.6, at.noise(90.0, 2, 408));
    let rough = at.noise(20.0, 4, 409);
    let colour = gradient(&[0x54524e, 0x7a766e, 0x9c9486], beds * 1.7 - 0.35 + lean);
    let mut texel = Texel::new(
        colour * (0.74 + 0.44 * rough + 0.14 * slab.random(3) - 0.4 * cleft),
        0.15 + 0.55 * beds + 0.18 * rough + lean - 0.25 * cleft,
    );
    texel.tint(MOSS, 0.6 * smoothstep(0.55, 0.7, at.noise(70.0, 5, 410)));
    texel
}

pub fn gravel(at: TexelPos) -> Texel {
    let pebble = at.warped(12.0, 3.0, 412).voronoi(12.0, 413);
    let dirt = concrete(at, 0x686256, 0.3);
    let mut texel = stone(at, &pebble, &[0x76746e, 0x8e8a80, 0xa6a094], dirt, 2.0);
    texel.mix(concrete(at, 0x7a7466, 0.45), smoothstep(0.48, 0.66, at.noise(50.0, 4, 414)));
    texel
}

/// Granite paving, wet with spray.
pub fn setts(at: TexelPos) -> Texel {
    let sett = at.warped(64.0, 2.5, 415).bricks(42.6, 32.0, 0.5, 0.15);
    let joint = Texel::new(rgb(0x484a40), 0.25);
    let mut texel = stone(at, &sett, &[0x76787c, 0x88888a, 0x989490, 0x84807c], joint, 3.5);
    puddles(&mut texel, at, 0.1, 0x70809c);
    texel
}

pub fn slates(at: TexelPos) -> Texel {
    let slate = at.bricks(21.3, 21.3, 0.5, 0.0);
    let texel = stone(at, &slate, &[0x4c6c66, 0x5c8074, 0x6c9484], Texel::new(SOOT, 0.3), 1.0);
    texel.raised(slate.offset.y * 0.015)
}

/// Dark water with the moon on its ripples.
pub fn water(at: TexelPos) -> Texel {
    let ripples = at.warped(40.0, 9.0, 416).noise_xy(42.0, 13.0, 3, 417);
    let glint = ripples * (0.8 + 0.4 * at.noise(90.0, 2, 418));
    let stops = [0x142848, 0x1a3458, 0x24466e, 0x3c6490, 0xb4d0f0];
    Texel::new(gradient(&stops, glint * 1.5 - 0.25), 0.5)
}

/// White water, drawn out down the picture.
pub fn foam(at: TexelPos) -> Texel {
    let ropes = at.warped(30.0, 8.0, 419).noise_xy(12.0, 90.0, 4, 420);
    let froth = ropes * 1.7 - 0.4 + 0.3 * at.noise(5.0, 2, 421);
    Texel::new(gradient(&[0x40688c, 0x88b0cc, 0xd8e8f4, 0xffffff], froth), 0.5)
}

/// A fir on a clear ground, for two crossed faces.
pub fn fir() -> RgbaImage {
    let size = uvec2(128, 256);
    RgbaImage::from_fn(size.x, size.y, |x, y| {
        let at = TexelPos::new(size, x, y);
        let (across, down) = ((at.p.x - 64.0).abs(), at.p.y - 4.0);
        // Each whorl of boughs droops away from the trunk.
        let whorl = ((down - 0.35 * across + 10.0 * at.noise(14.0, 2, 422)) / 22.0).fract();
        let needles = at.noise_xy(2.5, 5.0, 2, 423);
        let reach = down * 0.25 * (0.45 + 0.45 * whorl + 0.3 * needles);
        let is_bough = across < reach && down + 14.0 * needles < 232.0;
        let is_trunk = across < down * 0.016;
        let green = gradient(&[0x1a2c24, 0x34543c, 0x608464], 0.6 * whorl + 0.7 * needles - 0.2);
        let colour = if is_trunk && !is_bough { rgb(0x42362c) } else { green };
        to_rgba8(colour.extend(f32::from(is_bough || is_trunk)))
    })
}
