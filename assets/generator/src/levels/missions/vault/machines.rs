//! CENTRAL's cabinets and displays, and its rocket.

use crate::levels::prelude::*;

const ENAMEL: u32 = 0xa8b0b4;

/// The war room's map, with the front where it stood on the last day.
pub fn front(at: TexelPos) -> Texel {
    const FRONT: [(f32, f32); 6] = [
        (236.0, 20.0),
        (262.0, 70.0),
        (232.0, 116.0),
        (282.0, 160.0),
        (262.0, 200.0),
        (290.0, 236.0),
    ];
    const PLACES: [(f32, f32); 6] = [
        (96.0, 176.0),
        (150.0, 110.0),
        (206.0, 160.0),
        (322.0, 128.0),
        (372.0, 76.0),
        (420.0, 150.0),
    ];
    let p = at.relative_to(256.0, 128.0);
    let land = at.noise(90.0, 5, 641) + 0.16 - 0.3 * (p / vec2(256.0, 128.0)).length_squared();
    let mut texel = Texel::new(rgb(if land > 0.42 { 0x14563c } else { 0x082430 }), 0.5);
    let contour = smoothstep(0.008, 0.0, repeat(land - 0.42, 0.08).abs());
    texel.tint(rgb(0x38a070), if land > 0.42 { 0.6 * contour } else { 0.0 });
    texel.tint(rgb(0x90ffc0), smoothstep(0.012, 0.002, (land - 0.42).abs()));
    texel.tint(rgb(0x58c8a0), 0.25 * coverage(at.p.map(|v| repeat(v, 32.0).abs()).min_element()));
    texel.tint(rgb(0xff5038), coverage(polyline(at.p, &FRONT) - 2.0));
    texel.tint(rgb(0xffc848), 0.7 * coverage(polyline(at.p, &PLACES) - 0.5));
    for (place, label) in PLACES.into_iter().zip(["1", "2", "3", "4", "5", "HERE"]) {
        let p = at.p - Vec2::from(place);
        let mark = band(p.length(), 4.0, 7.0).min(text(p + vec2(0.0, 17.0), label, 13.0));
        texel.tint(rgb(0xffe8a0), coverage(mark));
    }
    texel.tint(rgb(0xff7050), coverage(text(p - vec2(-128.0, -104.0), "STATE 1  AT WAR", 17.0)));
    texel.plate(-rectangle(p, 252.0, 124.0), rgb(0x58c8a0), 0.5);
    texel
}

pub fn tape_drive(at: TexelPos) -> Texel {
    let p = at.relative_to(96.0, 0.0);
    let mut texel = steel(at, ENAMEL, 0.62, -0.5);
    texel.groove(p.x.abs() - 95.0, 2.0);
    texel.plate(rectangle(p - vec2(0.0, 26.0), 84.0, 15.0), rgb(0x30445c), 0.7);
    if p.x.abs() < 72.0 {
        let colour = [0xff5838, 0xffd860, 0xe8f0f0, 0x70f0a0][((p.x + 72.0) / 24.0) as usize % 4];
        texel.lamp(rectangle(vec2(repeat(p.x - 12.0, 24.0), p.y - 26.0), 8.0, 6.0), rgb(colour));
    }
    texel.plate(rectangle(p - vec2(0.0, 144.0), 80.0, 88.0) - 5.0, rgb(0x283038), 0.3);
    let tape = [(72.0, 104.0), (60.0, 206.0), (36.0, 206.0), (26.0, 168.0), (0.0, 168.0)];
    texel.plate(polyline(vec2(p.x.abs(), p.y), &tape) - 1.5, rgb(0xa06c3c), 0.5);
    texel.plate(rectangle(p - vec2(0.0, 176.0), 14.0, 13.0), rgb(0xc0c4c4), 0.7);
    texel.bulge(vec2(p.x.abs() - 48.0, p.y - 196.0).length(), 9.0, rgb(0xc0c4c4), 0.5);
    let reel = vec2(p.x.abs() - 42.0, p.y - 104.0);
    texel.plate(reel.length() - 38.0, rgb(0xd4d8d8), 0.66);
    let turned = Vec2::from_angle(p.x.signum() * 0.5).rotate(reel);
    let window = (polar_repeat(turned, 3) - vec2(23.0, 0.0)).length() - 10.0;
    texel.plate(window, rgb(0x5c3820), 0.45);
    texel.bulge(reel.length(), 9.0, rgb(0x485058), 0.66);
    texel.plate(rectangle(p - vec2(0.0, 304.0), 84.0, 56.0), rgb(0x4c6c94), 0.7);
    if band(p.y, 300.0, 350.0) < 0.0 {
        texel.plate(rectangle(vec2(p.x, repeat(p.y - 5.0, 10.0)), 64.0, 2.0), SOOT, 0.4);
    }
    texel.plate(370.0 - p.y, rgb(0x303438), 0.4);
    texel
}

/// Banks of lamps, one for each bit.
pub fn memory(at: TexelPos) -> Texel {
    let bank = at.bricks(128.0, 64.0, 0.0, 0.0);
    let mut texel = steel(at, 0x242430, 0.5, -1.0);
    texel.plate(bank.inset - 3.0, rgb(0x484858), 0.7);
    let p = at.p.map(|v| repeat(v, 16.0));
    let id = ((at.p + 8.0) / 16.0).as_ivec2();
    if bank.inset > 8.0 {
        let is_on = random(id.x, id.y, 642) < 0.3 + 0.4 * bank.random(1);
        let colour = rgb([0xff6040, 0xffc060, 0xff9850][(bank.random(2) * 2.99) as usize]);
        if is_on {
            texel.tint(colour, 0.8 * smoothstep(9.0, 3.0, p.length()));
        }
        texel.lamp(p.length() - 4.0, if is_on { colour + 0.15 } else { colour * 0.2 });
    }
    texel
}

pub fn cabinet(at: TexelPos) -> Texel {
    let door = at.bricks(128.0, 256.0, 0.0, 0.0);
    let p = door.offset;
    let mut texel = steel(at, 0x7c848c, 0.55, -0.5);
    texel.groove(door.inset - 4.0, 1.5);
    louvre(&mut texel, at, p - vec2(0.0, 62.0), vec2(36.0, 28.0), 0x788088);
    texel.plate(rectangle(p + vec2(0.0, 60.0), 44.0, 40.0), rgb(0x68747e), 0.4);
    texel.plate(rectangle(p - vec2(48.0, 0.0), 3.0, 12.0), rgb(0xc8cccc), 0.85);
    texel.rivet(p.abs() - vec2(52.0, 116.0), 2.5);
    texel
}

pub fn skin(at: TexelPos, colour: u32) -> Texel {
    let panel = at.bricks(128.0, 256.0, 0.0, 0.0);
    let streaks = at.noise_xy(12.0, 200.0, 3, 643);
    let mut texel = Texel::new(rgb(colour) * (0.8 + 0.2 * streaks + 0.08 * panel.random(1)), 0.5);
    texel.groove(panel.inset, 0.8);
    if panel.inset < 14.0 {
        texel.rivet((at.p - 8.0).map(|v| repeat(v, 16.0)), 1.8);
    }
    texel
}

/// Hottest at the top.
pub fn flame(at: TexelPos) -> Texel {
    let cooling = at.p.y / 128.0 + 0.7 * (at.noise_xy(7.0, 90.0, 2, 644) - 0.5);
    Texel::new(gradient(&[0xffffff, 0xfff4c0, 0xffc850, 0xff7820], cooling), 0.5)
}

pub fn tube(at: TexelPos, colour: u32) -> Texel {
    let edge = at.relative_to(16.0, 16.0).abs().max_element();
    Texel::new(rgb(colour).lerp(Vec3::ONE, 0.65 * smoothstep(15.0, 5.0, edge)), 0.5)
}
