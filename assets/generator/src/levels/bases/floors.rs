//! Polished stone with metal set into it. The game makes the low parts reflective.

use super::theme::Theme;
use crate::levels::prelude::*;

const POLISHED: f32 = 0.55;
const DULL: f32 = 0.85;

fn marble(at: TexelPos, theme: &Theme, tone: f32) -> Texel {
    let vein = (at.warped(70.0, 30.0, 210).noise(110.0, 3, 211) - 0.5).abs();
    let shade = tone + 0.35 * (at.noise(60.0, 3, 212) - 0.5) + 0.3 * smoothstep(0.025, 0.0, vein);
    Texel::new(gradient(theme.marble, shade), POLISHED)
}

fn inlay(texel: &mut Texel, distance: f32, colour: Vec3) {
    texel.inlay(distance, || Texel::new(colour, DULL));
}

/// Large slabs, with a small dark diamond where four meet.
pub fn corridor(at: TexelPos, theme: &Theme) -> Texel {
    let slab = at.bricks(256.0, 256.0, 0.0, 0.0);
    let corner = at.p.map(|v| repeat(v, 256.0)).abs().element_sum();
    let tone = if corner < 40.0 { 1.0 } else { 0.3 + 0.35 * slab.random(1) };
    let mut texel = marble(at.moved(Vec2::splat(300.0 * slab.random(2))), theme, tone);
    let joint = if corner < 40.0 { f32::MAX } else { slab.inset };
    inlay(&mut texel, joint.min((corner - 40.0).abs() * 0.7) - 1.6, rgb(theme.inlay));
    texel
}

/// A star in an octagon, in a square.
pub fn yard(at: TexelPos, theme: &Theme) -> Texel {
    let p = at.relative_to(256.0, 256.0);
    let (octagon, border) = (polar_repeat(p, 8).x, rectangle(p, 232.0, 232.0));
    let point = polar_repeat(p, 4);
    let star = point.y.abs() * 3.0 + point.x - 150.0;
    let tone = match (border > 0.0, octagon < 190.0, star < 0.0) {
        (true, ..) => 0.1,
        (.., true) => 0.8 + 0.2 * point.y.signum(),
        (_, true, _) => 0.25,
        _ => 0.65,
    };
    let mut texel = marble(at, theme, tone);
    let lines = border.abs().min((octagon - 190.0).abs()).min(star.abs() / 3.0 + 0.6);
    inlay(&mut texel, lines - 1.6, rgb(theme.inlay));
    texel
}
