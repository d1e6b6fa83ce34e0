//! A base's walls and pillars. Each has two channels, in which the game lays strips of light.

use super::theme::Theme;
use crate::levels::prelude::*;

/// The rows of the two channels.
const CHANNELS: [f32; 2] = [64.0, 448.0];

/// Adds something to the middle of a plain wall.
pub type Feature = fn(&mut Texel, TexelPos, &Theme);

fn brushed(at: TexelPos, colour: u32, height: f32) -> Texel {
    let shade = 0.9 + 0.2 * at.noise_xy(512.0, 4.0, 1, 221);
    Texel::new(rgb(colour) * shade, height)
}

/// A rectangle with its corners cut off.
fn chamfered(p: Vec2, half: Vec2, cut: f32) -> f32 {
    rectangle(p, half.x, half.y).max((p.abs().element_sum() - half.element_sum() + cut) * 0.707)
}

/// White panels with cut corners, screwed to a dark frame.
pub fn ceramic(at: TexelPos) -> Texel {
    let panel = at.moved(vec2(0.0, -88.0)).bricks(128.0, 170.667, 0.0, 0.0);
    let edge = chamfered(panel.offset, vec2(61.0, 82.0), 14.0);
    let mut texel = Texel::new(rgb(0x2c343e), 0.2);
    texel.inlay(edge, || {
        let shade = 0.8 + 0.12 * panel.random(1) + 0.07 - panel.offset.y * 0.0007;
        let mut face = Texel::new(rgb(0xc4d0d8) * shade, 0.35 + 0.25 * smoothstep(0.0, -7.0, edge));
        face.rivet(panel.offset.abs() - vec2(47.0, 68.0), 2.6);
        if panel.random(2) < 0.4 {
            let slot = vec2(panel.offset.x, repeat(panel.offset.y, 9.0));
            let vent = rectangle(slot, 26.0, 1.6).max(band(panel.offset.y, 30.0, 60.0));
            face.plate(vent, rgb(0x404a56), 0.35);
        }
        face
    });
    texel
}

/// Long slabs with their strata showing, and a frieze of steps.
pub fn sandstone(at: TexelPos) -> Texel {
    let slab = at.moved(vec2(0.0, -88.0)).bricks(170.667, 85.333, 0.5, 0.0);
    let strata = at
        .moved(Vec2::Y * 200.0 * slab.random(1))
        .warped(60.0, 5.0, 223)
        .noise_xy(200.0, 12.0, 3, 224);
    let colour = gradient(&[0x9c7048, 0xc8a070, 0xe4c898], 0.8 * strata + 0.3 * slab.random(2));
    let mut texel =
        Texel::new(colour, 0.3 + 0.25 * smoothstep(0.0, 7.0, slab.inset) + 0.1 * strata);
    texel.groove(slab.inset, 1.2);
    texel.inlay(band(at.p.y, 88.0, 132.0), || {
        let steps = (repeat(at.p.x, 64.0).abs() / 8.0).floor() * 8.0;
        let raised = coverage(band(at.p.y - steps, 93.0, 103.0));
        Texel::new(rgb(0x5c3c28).lerp(rgb(0xe0b458), raised), 0.35 + 0.35 * raised)
    });
    texel
}

/// Dark six-sided plates.
pub fn basalt(at: TexelPos) -> Texel {
    const PITCH: Vec2 = vec2(102.4, 170.667);
    let from =
        |shift: Vec2| vec2(repeat(at.p.x - shift.x, PITCH.x), repeat(at.p.y - shift.y, PITCH.y));
    let reach = |p: Vec2| polar_repeat(p * vec2(1.0, 1.04), 6).x;
    let (first, second) = (from(Vec2::ZERO), from(PITCH / 2.0));
    let p = if reach(first) < reach(second) { first } else { second };
    let place = ((at.p - p) / PITCH * 2.0).round().as_ivec2();
    let own = random(place.x.rem_euclid(10), place.y, 225);
    let inset = PITCH.x / 2.0 - reach(p);
    let shade = 0.7 + 0.3 * own + 0.12 - p.y * 0.003;
    let mut texel =
        Texel::new(rgb(0x787490) * shade, 0.25 + (0.25 + 0.15 * own) * smoothstep(1.0, 9.0, inset));
    texel.groove(inset, 1.6);
    if own > 0.7 {
        texel.groove(inset - 22.0, 1.0);
    }
    texel
}

pub fn wall(at: TexelPos, theme: &Theme, feature: Feature) -> Texel {
    let y = at.p.y;
    let mut texel = (theme.cladding)(at);
    let stripe = band(y, 300.0, 326.0).min(band(y, 332.0, 338.0));
    texel.tint(rgb(theme.paint), 0.85 * coverage(stripe) * smoothstep(0.2, 0.4, texel.height));
    feature(&mut texel, at, theme);
    texel.inlay((y - 88.0).min(424.0 - y), || {
        let mut rail = brushed(at, theme.metal, 0.8);
        rail.groove(repeat(at.p.x, 128.0), 1.0);
        let slot =
            rectangle(vec2(repeat(at.p.x - 8.0, 16.0), (y - 260.0).abs() - 230.0), 3.0, 11.0);
        rail.plate(slot, SOOT, 0.5);
        rail
    });
    for channel in CHANNELS {
        texel.tint(rgb(theme.glow), 0.35 * smoothstep(22.0, 4.0, (y - channel).abs()));
        texel.plate((y - channel).abs() - 8.0, SOOT, 0.5);
    }
    texel
}

/// A bay of glass tubes between steel collars.
pub fn conduits(texel: &mut Texel, at: TexelPos, theme: &Theme) {
    let p = at.relative_to(256.0, 256.0);
    let outline = chamfered(p, vec2(150.0, 150.0), 36.0);
    texel.inlay(outline - 12.0, || brushed(at, theme.metal, 0.85));
    texel.inlay(outline, || {
        let mut bay =
            brushed(at, 0x20242c, 0.15 + 0.1 * smoothstep(2.0, 5.0, repeat(p.y, 14.0).abs()));
        let across = repeat(p.x - 32.0, 64.0);
        if p.x.abs() < 128.0 {
            let fluid = rgb(theme.glow) * (0.7 + 0.6 * at.noise_xy(64.0, 30.0, 2, 227));
            bay.bulge(across, 17.0, fluid, 0.3);
            bay.glow = coverage(across.abs() - 17.0);
            if p.y.abs() > 84.0 || p.y.abs() < 6.0 {
                let ribs = 1.0 - 0.35 * coverage(repeat(p.y, 12.0).abs() - 1.0);
                bay.bulge(across, 22.0, rgb(0x8c9098) * ribs, 0.35);
            }
        }
        bay
    });
}

/// A radar screen and a bank of meters.
pub fn console(texel: &mut Texel, at: TexelPos, theme: &Theme) {
    let (p, glow) = (at.relative_to(256.0, 232.0), rgb(theme.glow));
    let outline = chamfered(p, vec2(156.0, 88.0), 22.0);
    texel.inlay(outline - 10.0, || brushed(at, theme.metal, 0.9));
    let radar = p + vec2(70.0, 0.0);
    let reach = radar.length();
    let rings = coverage(repeat(reach, 22.0).abs().min(radar.abs().min_element()) - 0.6);
    let sweep = smoothstep(1.4, 3.1, libm::atan2f(radar.y, -radar.x));
    let meter = p - vec2(22.0, -64.0);
    let length = 30.0 + 84.0 * random((meter.y / 16.0) as i32, 0, 228);
    let bars = band(meter.x, 0.0, length)
        .max(band(meter.y, 0.0, 128.0))
        .max(repeat(meter.y - 8.0, 16.0).abs() - 4.0);
    let lit = (coverage(reach - 68.0) * rings.max(0.15 + 0.6 * sweep))
        .max(coverage(bars.max(repeat(meter.x, 8.0).abs() - 2.6)));
    texel.lamp(outline, glow * (0.1 + 1.1 * lit));
    let keys = at.relative_to(256.0, 366.0);
    texel.inlay(chamfered(keys, vec2(130.0, 24.0), 10.0), || {
        let mut board = brushed(at, theme.metal, 0.8);
        let roll = random(((keys.x + 120.0) / 24.0) as i32, i32::from(keys.y > 0.0), 229);
        let colour =
            [glow, rgb(0xff5038), Vec3::splat(0.15), Vec3::splat(0.8)][(roll * 4.0) as usize];
        let key = rectangle(vec2(repeat(keys.x - 12.0, 24.0), keys.y.abs() - 9.0), 8.0, 5.0);
        board.lamp(key.max(keys.x.abs() - 120.0), colour);
        board
    });
}

/// A sealed gate with interlocking leaves, and the base's number.
pub fn gate(texel: &mut Texel, at: TexelPos, theme: &Theme) {
    let p = at.relative_to(256.0, 300.0);
    let outline = chamfered(p, vec2(146.0, 180.0), 64.0);
    texel.inlay(outline - 24.0, || {
        let mut frame = brushed(at, theme.metal, 0.9);
        frame.tint(hazard(at.p, 40.0), coverage(band(outline, 5.0, 19.0)));
        frame
    });
    texel.inlay(outline, || {
        let mut leaf = brushed(at, 0x8c9098, 0.35);
        let seam = p.x - (p.y - 50.0).clamp(-22.0, 22.0);
        let recess = chamfered(vec2(p.x.abs() - 86.0, p.y - 70.0), vec2(36.0, 40.0), 12.0);
        leaf.plate(recess, leaf.colour * 0.7, 0.55);
        leaf.tint(rgb(theme.paint), coverage(band(p.y, -122.0, -8.0)));
        leaf.tint(rgb(0xf0f0e8), coverage(text(p + vec2(0.0, 65.0), theme.sign, 76.0)));
        leaf.groove(seam, 2.5);
        leaf
    });
}

pub fn pillar(at: TexelPos, theme: &Theme) -> Texel {
    let p = at.relative_to(80.0, 256.0);
    let flutes = smoothstep(2.0, 7.0, repeat(p.x, 20.0).abs());
    let mut texel = brushed(at, theme.metal, 0.45 + 0.2 * flutes);
    texel.colour *= 0.95 + 0.45 * flutes;
    let slot = chamfered(p, vec2(16.0, 130.0), 12.0);
    texel.tint(rgb(theme.glow), 0.4 * smoothstep(30.0, 0.0, slot));
    texel.plate(slot, SOOT, 0.4);
    texel.inlay(168.0 - p.y.abs(), || {
        let mut collar = brushed(at, theme.inlay, 0.85);
        collar.tint(rgb(theme.paint), coverage(band(p.y.abs() + p.x.abs() * 0.4, 206.0, 228.0)));
        collar.rivet(vec2(p.x.abs() - 62.0, p.y.abs() - 182.0), 4.0);
        collar
    });
    texel
}

pub fn cap(at: TexelPos, theme: &Theme) -> Texel {
    let mut texel = brushed(at, theme.metal, 0.6);
    texel.colour *= 1.3;
    texel.groove(at.bricks(128.0, 256.0, 0.0, 0.0).inset, 1.2);
    texel
}
