//! The rooms that people lived in, as they left them.

use crate::levels::prelude::*;

/// One storey: glazed brick up to a rail, and peeling distemper over it.
pub fn plaster(at: TexelPos) -> Texel {
    let y = at.p.y;
    let mut texel = concrete(at, 0xc4b898, 0.55);
    let peeled = smoothstep(0.66, 0.68, at.noise(80.0, 5, 631));
    texel.mix(concrete(at, 0x928c80, 0.42), peeled);
    crack(&mut texel, at, 0.3, 632);
    texel.inlay(352.0 - y, || {
        let brick = at.bricks(64.0, 32.0, 0.5, 0.0);
        stone(at, &brick, &[0x4c7058, 0x5c8064], concrete(at, 0x585850, 0.3), 1.5)
    });
    texel.inlay(band(y, 340.0, 354.0).min(488.0 - y), || oak(at, 0.8));
    pipe(&mut texel, at, at.relative_to(0.0, 56.0), 5.0, 0x8c8c80);
    texel
}

pub fn lino(at: TexelPos) -> Texel {
    let tile = at.bricks(64.0, 64.0, 0.0, 0.0);
    let colour = if (tile.id.x + tile.id.y) % 2 == 0 { 0xa8a494 } else { 0x6c7068 };
    let mut texel = concrete(at, colour, 0.48 + 0.08 * tile.random(1));
    texel.groove(tile.inset, 0.8);
    texel.tint(rgb(0x8c8474), 0.6 * smoothstep(0.45, 0.75, at.noise(90.0, 4, 633)));
    texel
}

pub fn lockers(at: TexelPos) -> Texel {
    let number = (at.p.x / 64.0) as usize % 4;
    let p = vec2(repeat(at.p.x - 32.0, 64.0), at.p.y);
    let mut texel = steel(at, 0x7c8874, 0.55, 0.25);
    texel.groove(rectangle(p - vec2(0.0, 124.0), 28.0, 118.0), 1.2);
    if band(p.y, 18.0, 50.0).min(band(p.y, 202.0, 226.0)) < 0.0 {
        texel.plate(rectangle(vec2(p.x, repeat(p.y - 6.0, 8.0)), 16.0, 1.5), SOOT, 0.3);
    }
    let card = p - vec2(0.0, 68.0);
    texel.plate(rectangle(card, 22.0, 8.0), rgb(0xd8d0b4), 0.64);
    texel.tint(SOOT, coverage(text(card, ["ANNA", "OTTO", "PIET", "ILSE"][number], 11.0)));
    texel.plate(rectangle(p - vec2(20.0, 130.0), 2.5, 12.0), rgb(0xb8b8b0), 0.85);
    if number == 1 {
        let photo = vec2(0.99, 0.14).rotate(p - vec2(-5.0, 108.0));
        texel.plate(rectangle(photo, 13.0, 17.0), rgb(0xe0d8c0), 0.62);
        texel.plate(rectangle(photo, 10.5, 14.0), rgb(0xa88c64), 0.62);
        let head = (photo + vec2(0.0, 4.0)).length() - 4.5;
        let sitter = head.min(arch(photo - vec2(0.0, 9.0), 8.0, 5.0));
        texel.tint(rgb(0x4c3824), coverage(sitter));
    }
    texel
}

/// For blankets and tarpaulins.
pub fn canvas(at: TexelPos) -> Texel {
    let folds = at.warped(50.0, 10.0, 634).noise_xy(18.0, 90.0, 2, 635);
    let shade = 0.72 + 0.4 * folds + 0.14 * at.noise(2.0, 1, 636);
    Texel::new(rgb(0x7c7c5c) * shade, 0.15 + 0.7 * folds)
}

/// The mess's blackboard, with a tally of days, and a child's drawing pinned to it.
pub fn farewell(at: TexelPos) -> Texel {
    let mut texel = slate(at, 0x38443c);
    let hand = at.warped(30.0, 2.5, 637).p;
    let words = text(hand - vec2(256.0, 52.0), "THE WAR HAS ENDED", 34.0).min(text(
        hand - vec2(256.0, 104.0),
        "WE TRIED TO TELL IT",
        30.0,
    ));
    let five = vec2(repeat(hand.x - 60.0, 48.0), repeat(hand.y - 160.0, 40.0));
    let strokes = rectangle(vec2(repeat(five.x - 4.0, 8.0), five.y), 0.0, 13.0)
        .max(five.x.abs() - 15.0)
        .min(segment(five, vec2(-18.0, 9.0), vec2(18.0, -9.0)));
    let tally = (strokes - 1.0).max(rectangle(hand - vec2(180.0, 180.0), 144.0, 40.0));
    texel.tint(rgb(0xe8e8dc), coverage(words.min(tally)) * (0.6 + 0.4 * at.noise(3.0, 1, 638)));
    drawing(&mut texel, vec2(0.995, -0.1).rotate(hand - vec2(416.0, 184.0)));
    texel.inlay(-rectangle(at.relative_to(256.0, 128.0), 246.0, 118.0), || oak(at, 0.8));
    texel
}

/// A house under the sun, in crayon.
fn drawing(texel: &mut Texel, p: Vec2) {
    const HOUSE: [(f32, f32); 6] =
        [(-38.0, -2.0), (-38.0, 30.0), (4.0, 30.0), (4.0, -2.0), (-17.0, -24.0), (-38.0, -2.0)];
    texel.plate(rectangle(p, 56.0, 44.0), rgb(0xe4dcc4), 0.55);
    let sun = p - vec2(30.0, -20.0);
    let rays = segment(polar_repeat(sun, 9), vec2(12.0, 0.0), vec2(18.0, 0.0)) - 1.0;
    let door = rectangle(p - vec2(-17.0, 20.0), 5.0, 10.0);
    texel.tint(rgb(0xe8a818), coverage(rays.min(sun.length() - 9.0)));
    texel.tint(rgb(0xc03828), coverage(door.min(polyline(p, &HOUSE) - 1.6)));
    texel.tint(rgb(0x489038), coverage(rectangle(p - vec2(0.0, 34.0), 50.0, 3.0)));
}
