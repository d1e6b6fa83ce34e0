//! Materials and fixtures that the levels share.

use super::canvas::Texel;
use crate::math::{gradient, polar_repeat, rectangle, repeat, rgb, smoothstep};
use crate::noise::{Cell, TexelPos};
use glam::{Vec2, Vec3, vec2};

pub const SOOT: Vec3 = rgb(0x141312);

pub fn concrete(at: TexelPos, colour: u32, height: f32) -> Texel {
    let (blotches, grit) = (at.noise(90.0, 5, 1), at.noise(3.0, 1, 2));
    let pits =
        smoothstep(0.78, 0.9, at.noise(3.5, 1, 3)) * smoothstep(0.45, 0.7, at.noise(50.0, 2, 4));
    let shade = 0.68 + 0.56 * blotches + 0.09 * grit - 0.3 * pits;
    Texel::new(rgb(colour) * shade, height + 0.1 * (at.noise(16.0, 3, 5) - 0.5) - 0.14 * pits)
}

/// Painted steel. `wear`, from 0 to 1, is how much has gone to rust.
pub fn steel(at: TexelPos, colour: u32, height: f32, wear: f32) -> Texel {
    let shade = 0.72 + 0.42 * at.noise(70.0, 4, 6) + 0.14 * at.noise_xy(3.0, 90.0, 2, 7);
    let mut texel = Texel::new(rgb(colour) * shade, height);
    let decay = at.noise(36.0, 5, 8) + wear * 0.3;
    let rust = gradient(&[0x3d2519, 0x6e4024, 0x96592b], at.noise(7.0, 2, 9));
    texel.tint(rust, 0.25 * smoothstep(0.6, 0.76, decay));
    texel.mix(Texel::new(rust, height - 0.05).with_drip(0.3), smoothstep(0.74, 0.78, decay));
    texel
}

/// One brick or stone in its bed of `joint`, with a chipped edge that rounds off over `bevel`.
pub fn stone(at: TexelPos, cell: &Cell, palette: &[u32], joint: Texel, bevel: f32) -> Texel {
    let own = at.moved(vec2(cell.random(1), cell.random(2)) * 400.0);
    let face = own.noise(bevel * 3.0 + 6.0, 4, 10);
    let inset = cell.inset
        - 0.9
        - bevel * 1.3 * smoothstep(0.52, 0.85, own.noise(bevel * 2.5 + 3.0, 2, 11));
    let shade = (0.66 + 0.6 * face + 0.08 * at.noise(2.5, 1, 12)) * (0.86 + 0.28 * cell.random(3));
    let tilt = cell.offset.dot(vec2(cell.random(4), cell.random(5)) - 0.5) * 0.002;
    let top = 0.42 + 0.1 * cell.random(6) + (0.14 + 0.028 * bevel) * face + tilt;
    let height = joint.height + (top - joint.height) * smoothstep(-bevel * 0.5, bevel, inset);
    let mut texel = joint;
    texel.inlay(-inset, || Texel::new(gradient(palette, cell.random(7)) * shade, height));
    texel
}

/// Wandering cracks, over about `share` of the surface.
pub fn crack(texel: &mut Texel, at: TexelPos, share: f32, seed: u32) {
    let depth = smoothstep(0.68 - share * 0.4, 0.82 - share * 0.4, at.noise(150.0, 2, seed));
    if depth > 0.0 {
        let open = depth
            * smoothstep(1.7, 0.2, at.warped(26.0, 12.0, seed).voronoi(120.0, seed).inset.abs());
        texel.colour *= 1.0 - 0.6 * open;
        texel.height -= 0.22 * open;
    }
}

/// Dirt that gathers under the top of a wall, and splashes up from its foot.
pub fn grime(texel: &mut Texel, at: TexelPos, colour: u32) {
    let streaks = at.noise_xy(18.0, 260.0, 4, 13);
    let top = smoothstep(230.0, 0.0, at.p.y) * smoothstep(0.35, 0.75, streaks);
    let foot = smoothstep(380.0, 540.0, at.p.y + 90.0 * (at.noise(40.0, 4, 14) - 0.5));
    texel.tint(rgb(colour), (0.55 * top + 0.6 * foot) * (1.0 - texel.glow));
}

/// A framed vent with slanted slats.
pub fn louvre(texel: &mut Texel, at: TexelPos, p: Vec2, half: Vec2, colour: u32) {
    let outline = rectangle(p, half.x, half.y);
    texel.inlay(outline - 9.0, || {
        let mut vent = steel(at, colour, 0.76, 0.5).with_drip(0.7 * smoothstep(5.0, 9.0, outline));
        vent.rivet(p.abs() - half - 3.0, 2.5);
        vent.inlay(outline, || {
            let slat = ((p.y + half.y) / 14.0).fract();
            let mut texel = steel(at, colour, 0.25 + 0.45 * slat, 0.4);
            texel.tint(SOOT, smoothstep(0.55, 0.25, slat));
            texel
        });
        vent
    });
}

/// An extractor fan in a bolted ring.
pub fn fan(texel: &mut Texel, at: TexelPos, p: Vec2, radius: f32, colour: u32) {
    let reach = p.length();
    texel.inlay(reach - radius - 14.0, || {
        let mut fan =
            steel(at, colour, 0.8, 0.6).with_drip(0.6 * smoothstep(0.8, 1.0, p.y / radius));
        fan.rivet(polar_repeat(p, 12) - vec2(radius + 7.0, 0.0), 3.0);
        fan.plate(reach - radius, SOOT, 0.12);
        let blade = polar_repeat(Vec2::from_angle(reach * 0.008).rotate(p), 6);
        let pitch = blade.y / reach.max(1.0);
        fan.inlay((blade.y.abs() - reach * 0.33).max(reach - radius + 6.0), || {
            let mut blade = steel(at, 0x77756c, 0.38 + 0.4 * pitch, 0.5);
            blade.colour *= 0.85 + 1.2 * pitch;
            blade
        });
        fan.bulge(reach, radius * 0.2, rgb(colour), 0.45);
        if reach < radius {
            fan.bulge(p.x.abs().min(p.y.abs()), 2.5, rgb(colour), 0.62);
        }
        fan
    });
}

/// A pipe with a collar every 128 texels. `p.x` runs along it.
pub fn pipe(texel: &mut Texel, at: TexelPos, p: Vec2, radius: f32, colour: u32) {
    if p.y.abs() < radius + 5.0 {
        let paint = steel(at, colour, 0.0, 0.45).colour;
        texel.bulge(p.y, radius, paint, 0.64);
        if repeat(p.x - 64.0, 128.0).abs() < 5.0 {
            texel.bulge(p.y, radius + 3.5, paint * 0.8, 0.68);
            texel.drip = 0.8;
        }
    }
}

/// Chunks of masonry in dust.
pub fn rubble(at: TexelPos, palette: &[u32], dust: u32) -> Texel {
    let chunk = at.warped(20.0, 5.0, 15).voronoi(24.0, 16);
    stone(at, &chunk, palette, concrete(at, dust, 0.2), 4.0)
}

/// Standing water that mirrors a little of the `sky`, in the hollows of about `share` of a floor.
pub fn puddles(texel: &mut Texel, at: TexelPos, share: f32, sky: u32) {
    let level = at.noise(150.0, 4, 17) + share - 0.32;
    texel.colour *= 1.0 - 0.22 * smoothstep(-0.18, 0.0, level - texel.height);
    let water = Texel::new(texel.colour.lerp(rgb(sky), 0.5), level.min(0.5));
    texel.mix(water, smoothstep(0.0, 0.05, level - texel.height));
}

/// Varnished wood, from its `figure`: 0 is the darkest of the grain, and 1 the lightest.
pub fn wood(figure: f32, height: f32) -> Texel {
    Texel::new(gradient(&[0x3e2414, 0x6c4222, 0x946032, 0xb07c44], figure), height)
}

/// With its grain across the image.
pub fn oak(at: TexelPos, height: f32) -> Texel {
    wood(at.noise_xy(110.0, 3.0, 3, 201), height)
}

/// With its grain down the image.
pub fn upright_oak(at: TexelPos, height: f32) -> Texel {
    wood(at.noise_xy(3.0, 110.0, 3, 202), height)
}

/// A board that has been wiped many times.
pub fn slate(at: TexelPos, colour: u32) -> Texel {
    let wiped = smoothstep(0.4, 0.85, at.warped(40.0, 14.0, 203).noise_xy(60.0, 18.0, 3, 204));
    let mut texel = Texel::new(rgb(colour), 0.4);
    texel.tint(Vec3::ONE, 0.05 * wiped);
    texel
}
