//! House fronts. Each picture is one bay of one storey.

use super::surfaces::{LIMEWASH, ashlar, plaster};
use crate::levels::prelude::*;

pub const BROWN: u32 = 0x5a3e28;
pub const OXBLOOD: u32 = 0x86382a;
const DRESSING: u32 = 0xd8ccb0;
const BRASS: Vec3 = rgb(0xd8b050);

fn painted_wood(at: TexelPos, colour: u32, height: f32) -> Texel {
    let grain = at.noise_xy(3.0, 60.0, 2, 1);
    let mut texel = Texel::new(rgb(colour) * (0.8 + 0.4 * grain), height + 0.04 * grain);
    texel.tint(rgb(0x9c8c74), 0.6 * smoothstep(0.68, 0.76, at.noise_xy(9.0, 30.0, 3, 2)));
    texel
}

/// Dark glass, with the sky mirrored in slanting streaks.
fn glass(p: Vec2) -> Texel {
    let streak = smoothstep(16.0, 4.0, repeat(p.x + 0.6 * p.y, 74.0).abs());
    Texel::new(gradient(&[0x1e2832, 0x42586c, 0x7c9cb8], 0.25 - p.y * 0.003 + 0.25 * streak), 0.15)
}

/// A window of six panes, with curtains behind it.
fn casement(texel: &mut Texel, p: Vec2, half: Vec2) {
    let outline = rectangle(p, half.x, half.y);
    texel.inlay(outline, || {
        let mut window = glass(p);
        let curtain = p.x.abs() - half.x * (0.45 + 0.3 * p.y / half.y);
        let fold = 0.8 + 0.05 * repeat(p.x, 7.0).abs();
        window.tint(rgb(0xb0a898) * fold, 0.6 * coverage(-curtain));
        let bars = (p.x.abs() - 2.5).min((p.y.abs() - half.y / 3.0).abs() - 1.5);
        window.plate(bars.min(-outline - 4.5), rgb(0xe4dece), 0.42);
        window
    });
}

pub fn storey(at: TexelPos, wall: u32, shutters: u32) -> Texel {
    let p = at.relative_to(128.0, 118.0);
    let mut texel = plaster(at, wall);
    texel.inlay(244.0 - at.p.y, || concrete(at, DRESSING, 0.75));
    texel.inlay(rectangle(p, 47.0, 67.0), || concrete(at, DRESSING, 0.62));
    texel.inlay(rectangle(p + vec2(0.0, 73.0), 55.0, 5.0), || concrete(at, DRESSING, 0.85));
    texel.inlay(rectangle(p - vec2(0.0, 67.0), 54.0, 5.0), || {
        concrete(at, DRESSING, 0.9).with_drip(0.5)
    });
    casement(&mut texel, p, vec2(38.0, 59.0));
    let leaf = rectangle(vec2(p.x.abs() - 66.0, p.y), 19.0, 59.0);
    texel.inlay(leaf, || {
        let mut shutter = painted_wood(at, shutters, 0.76);
        if leaf < -5.0 && p.y.abs() > 4.0 {
            shutter.groove(repeat(p.y, 8.0), 1.0);
        }
        shutter
    });
    texel
}

/// Posts, rails and braces, with limewash between them.
pub fn timber(at: TexelPos, colour: u32, has_window: bool) -> Texel {
    let p = at.warped(70.0, 2.5, 4).relative_to(128.0, 128.0);
    let mirrored = vec2(p.x.abs(), p.y);
    let posts = (128.0 - mirrored.x).min((mirrored.x - 50.0).abs());
    let rails = (124.0 - p.y.abs()).min((p.y - 44.0).abs());
    let brace = segment(mirrored, vec2(56.0, -120.0), vec2(124.0, 44.0));
    let apron = segment(vec2(mirrored.x, (p.y - 84.0).abs()), Vec2::ZERO, vec2(50.0, 38.0));
    let lintel = segment(p, vec2(-50.0, -78.0), vec2(50.0, -78.0));
    let frame = (posts.min(rails) - 8.0).min(brace.min(apron).min(lintel) - 6.0);
    let mut texel = plaster(at, LIMEWASH);
    texel.colour *= 1.0 - 0.15 * smoothstep(8.0, 0.0, frame);
    if has_window {
        casement(&mut texel, at.relative_to(128.0, 110.0), vec2(43.0, 55.0));
    }
    texel.inlay(frame, || painted_wood(at, colour, 0.72).with_drip(0.12));
    texel.rivet(vec2(mirrored.x - 50.0, p.y - 44.0), 2.5);
    texel
}

fn panel(texel: &mut Texel, p: Vec2, half: Vec2) {
    let outline = rectangle(p, half.x, half.y);
    texel.groove(outline, 2.0);
    texel.height += 0.12 * smoothstep(-4.0, -14.0, outline);
}

/// A wooden shop front with a door, and shelves of loaves or else of jars.
pub fn shop(at: TexelPos, colour: u32, sells_bread: bool) -> Texel {
    let mut texel = ashlar(at);
    texel.inlay(rectangle(at.relative_to(256.0, 280.0), 236.0, 250.0), || {
        painted_wood(at, colour, 0.66)
    });
    texel.inlay(rectangle(at.relative_to(256.0, 36.0), 246.0, 9.0), || {
        painted_wood(at, colour, 0.9).with_drip(0.3)
    });
    panel(&mut texel, at.relative_to(256.0, 84.0), vec2(218.0, 26.0));
    let p = at.relative_to(176.0, 262.0);
    texel.inlay(rectangle(p, 134.0, 126.0), || {
        let mut window = glass(p);
        let place = at.bricks(42.0, 64.0, 0.4, 0.0);
        let (shape, palette) = if sells_bread {
            ((place.offset - vec2(0.0, 20.0)) * vec2(0.8, 1.2), [0x8c5828, 0xc89450, 0xa87038])
        } else {
            ((place.offset - vec2(0.0, 12.0)) * vec2(1.4, 0.75), [0x3c6c44, 0xb8b098, 0x8c4424])
        };
        if p.y > -70.0 {
            if place.random(1) < 0.65 {
                window.bulge(shape.length(), 15.0, gradient(&palette, place.random(2)), 0.15);
            }
            window.plate(repeat(at.p.y, 64.0).abs() - 4.0, rgb(0x6c543c), 0.3);
        }
        let bars = ((p.x.abs() - 45.0).abs()).min((p.y + 76.0).abs()) - 4.0;
        window.inlay(bars, || painted_wood(at, colour, 0.55));
        window
    });
    let p = at.relative_to(176.0, 446.0);
    panel(&mut texel, vec2(p.x.abs() - 68.0, p.y), vec2(58.0, 36.0));
    let p = at.relative_to(404.0, 324.0);
    texel.inlay(rectangle(p, 68.0, 188.0), || {
        let mut door = painted_wood(at, BROWN, 0.35);
        casement(&mut door, p + vec2(0.0, 80.0), vec2(48.0, 84.0));
        panel(&mut door, p - vec2(0.0, 104.0), vec2(46.0, 56.0));
        door.bulge((p - vec2(-54.0, 26.0)).length(), 7.0, BRASS, 0.5);
        door
    });
    grime(&mut texel, at, 0x4a4034);
    texel
}

/// A stone ground floor, with an arched door and a window.
pub fn porch(at: TexelPos) -> Texel {
    let mut texel = ashlar(at);
    let p = at.relative_to(144.0, 220.0);
    let opening = arch(p, 84.0, 300.0);
    texel.inlay(opening - 26.0, || {
        let mut surround = concrete(at, DRESSING, 0.8);
        let joints = if p.y < 0.0 { polar_repeat(p, 14).y } else { repeat(p.y, 60.0) };
        surround.groove(joints, 1.2);
        surround
    });
    texel.inlay(opening, || {
        let mut door = painted_wood(at, 0x7c5430, 0.3);
        door.groove(repeat(p.y + p.x.abs(), 30.0), 1.2);
        door.groove(p.x, 2.0);
        door.rivet(vec2(repeat(p.x + 15.0, 30.0), repeat(p.y, 60.0)), 3.0);
        door.bulge((p - vec2(24.0, 130.0)).length() - 11.0, 3.0, BRASS, 0.45);
        door
    });
    let p = at.relative_to(388.0, 260.0);
    texel.inlay(rectangle(p, 74.0, 102.0), || concrete(at, DRESSING, 0.75).with_drip(0.4));
    casement(&mut texel, p, vec2(58.0, 86.0));
    grime(&mut texel, at, 0x4a4034);
    texel
}
