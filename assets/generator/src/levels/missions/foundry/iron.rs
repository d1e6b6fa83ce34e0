//! Iron at each stage from scrap to hull, and the ground that it is worked on.

use crate::levels::prelude::*;

/// Trodden ash, with lumps of clinker.
pub fn cinders(at: TexelPos) -> Texel {
    let mut ash = concrete(at, 0x686260, 0.3 + 0.2 * at.noise(9.0, 2, 310));
    ash.tint(rgb(0x8a5c3c), 0.45 * smoothstep(0.5, 0.75, at.noise(120.0, 4, 311)));
    let lump = at.warped(14.0, 4.0, 312).voronoi(17.0, 314);
    if lump.random(9) < smoothstep(0.35, 0.85, at.noise(80.0, 3, 316)) {
        stone(at, &lump, &[0x484444, 0x6a625e, 0x8a7a6c, 0x9a8c80], ash, 3.5).raised(0.05)
    } else {
        ash
    }
}

/// Cast floor plates, with moulding sand trodden into them.
pub fn plates(at: TexelPos) -> Texel {
    let plate = at.bricks(171.0, 128.0, 0.5, 0.0);
    let mut texel = steel(at, 0x868482, 0.5 + 0.08 * plate.random(1), 0.2);
    texel.colour *= 0.82 + 0.3 * plate.random(2);
    if plate.random(3) < 0.55 && plate.inset > 16.0 {
        let stud = vec2(repeat(plate.offset.x, 19.0), repeat(plate.offset.y, 19.0));
        texel.height += 0.14 * smoothstep(8.0, 4.0, stud.x.abs() + stud.y.abs());
    }
    texel.groove(plate.inset, 2.0);
    texel.rivet(plate.offset.abs() - vec2(75.0, 54.0), 3.5);
    let sand = smoothstep(0.0, 0.2, at.noise(110.0, 5, 317) - 0.05 - texel.height);
    texel.mix(concrete(at, 0x948064, 0.52), 0.85 * sand);
    texel
}

/// A heap of offcuts, tubes and gear wheels.
pub fn scrap(at: TexelPos) -> Texel {
    const PAINTS: [u32; 6] = [0x8a5a38, 0x6c7458, 0x7c8084, 0x9a6a40, 0x8c4a38, 0x5c7074];
    const LAYERS: u32 = 7;
    let mut texel = concrete(at, 0x382a22, 0.1);
    for layer in 0..LAYERS {
        let depth = layer as f32 / LAYERS as f32;
        let place = at.moved(vec2(53.0, 91.0) * layer as f32).bricks(102.0, 102.0, 0.0, 0.0);
        let roll = |n: u32| place.random(layer * 8 + n);
        let p = Vec2::from_angle(roll(0) * 6.3)
            .rotate(place.offset + (vec2(roll(1), roll(2)) - 0.5) * 12.0);
        let (reach, kind) = (p.length(), roll(3));
        let outline = match kind {
            ..0.4 => rectangle(p, 36.0, 10.0 + 16.0 * roll(4)).max(p.x + p.y - 34.0),
            ..0.8 => rectangle(p, 44.0, 4.0 + 4.0 * roll(4)),
            _ => {
                let tooth = smoothstep(4.5, 2.5, polar_repeat(p, 12).y.abs());
                let window = (polar_repeat(p, 5) - vec2(15.0, 0.0)).length() - 6.0;
                (reach - 26.0 - 5.0 * tooth).max(-window).max(4.0 - reach)
            }
        };
        texel.colour *= 0.6 + 0.4 * smoothstep(0.0, 7.0, outline);
        texel.inlay(outline, || {
            let paint = PAINTS[(roll(5) * 5.99) as usize];
            let mut piece = steel(at, paint, 0.25 + 0.6 * depth + 0.002 * p.x, 0.65);
            piece.colour *= 0.95 + 0.35 * depth;
            if kind < 0.4 {
                piece.rivet(vec2(repeat(p.x, 12.0), outline + 5.0), 2.0);
            }
            piece
        });
    }
    texel
}

/// The riveted strakes of the furnace and its stoves.
pub fn shell(at: TexelPos) -> Texel {
    let plate = at.bricks(128.0, 128.0, 0.5, 0.0);
    let mut texel = steel(at, 0x787470, 0.5 + 0.001 * plate.offset.y, 0.45);
    texel.colour *= 0.85 + 0.3 * plate.random(1);
    texel.groove(plate.inset, 1.2);
    texel.inlay(repeat(at.p.y, 128.0).abs() - 10.0, || steel(at, 0x5c5a58, 0.72, 0.6));
    texel.rivet(vec2(repeat(at.p.x, 16.0), repeat(at.p.y, 128.0)), 3.2);
    texel.rivet(vec2(plate.offset.x.abs() - 56.0, repeat(at.p.y, 16.0)), 2.6);
    texel
}

/// Welded armour in red lead, with the inspector's chalk on it.
pub fn primer(at: TexelPos) -> Texel {
    let plate = at.bricks(256.0, 128.0, 0.5, 0.0);
    let mut texel = steel(at, 0xa85440, 0.5, 0.1).raised(0.08 * at.noise(8.0, 2, 318));
    texel.bulge(plate.inset, 2.0 + 2.0 * at.noise(4.0, 1, 319), rgb(0x8c8884), 0.52);
    texel.rivet(vec2(repeat(plate.offset.x, 32.0), plate.offset.y.abs() - 52.0), 3.0);
    texel.stencil(at, text(at.relative_to(128.0, 64.0), "7 418", 24.0), rgb(0xe0d8c4));
    texel
}

/// A track and its road wheels, from the side.
pub fn wheels(at: TexelPos) -> Texel {
    let p = at.relative_to(256.0, 48.0);
    let mut texel = steel(at, 0x302c28, 0.15, 0.4);
    let hub = vec2(repeat(p.x - 38.0, 76.0), p.y);
    texel.inlay((hub.length() - 35.0).max(p.x.abs() - 228.0), || {
        let mut wheel = steel(at, 0x7c7468, 0.5 + 0.2 * smoothstep(22.0, 28.0, hub.length()), 0.6);
        wheel.groove(hub.length() - 28.0, 1.0);
        wheel.rivet(polar_repeat(hub, 6) - vec2(16.0, 0.0), 2.5);
        wheel.bulge(hub.length(), 8.0, rgb(0x8a8478), 0.6);
        wheel
    });
    texel.inlay(-rectangle(p, 240.0, 36.0), || {
        let mut link = steel(at, 0x5c5854, 0.75, 0.7);
        link.groove(repeat(p.x, 16.0), 1.2);
        link
    });
    texel
}

/// Molten iron. `crust`, from 0 to 1, is how far the slag that floats on it has cooled.
pub fn melt(at: TexelPos, crust: f32) -> Texel {
    let swirled = at.warped(60.0, 16.0, 320);
    let raft = smoothstep(0.5, 9.0, swirled.voronoi(42.0, 322).inset)
        * smoothstep(0.25, 0.52, at.noise(100.0, 2, 324));
    let heat = 0.42 + 0.7 * swirled.noise(36.0, 4, 325) - crust * (0.07 + 0.58 * raft);
    let colours = &[0x381410, 0x8c200c, 0xe4500c, 0xff9820, 0xffd860, 0xfff8c8];
    Texel::new(gradient(colours, heat), 0.5).with_glow(1.0)
}
