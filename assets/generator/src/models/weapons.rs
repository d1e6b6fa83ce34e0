//! The player's launcher, and what is fired, laid and lit.

use crate::lettering::text;
use crate::math::{band, rectangle, repeat, rgb};
use crate::modelling::paint::{
    BLACK, BRASS, GUNMETAL, HAZARD, Paint, RUBBER, SIGNAL, STEEL, Spot, knurled, perforated,
    riveted,
};
use crate::modelling::{
    Design, Detail, Solid, ball, block, cylinder, lathe, prism, recipe, rod, stack,
};
use crate::recipe::Recipe;
use glam::{Vec2, Vec3, vec2, vec3};
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

pub const OLIVE: Paint = Paint::enamel(0x66743e);

pub fn recipes() -> Vec<Recipe> {
    vec![
        recipe("models/launcher", (640, 640), Detail::ONE, launcher),
        recipe("models/missile", (128, 96), Detail::ALL, missile),
        recipe("models/mine", (192, 128), Detail::ALL, mine),
        recipe("models/dynamite", (192, 128), Detail::ALL, dynamite),
    ]
}

/// The player sees it from behind, above and to the left, so that is where its detail is.
fn launcher(d: &mut Design) {
    const SIDES: usize = 20;
    const RADIUS: f32 = 0.062;
    let collar = |radius: f32, from: f32, to: f32| {
        lathe(&[(RADIUS, from), (radius, from + 0.004), (radius, to - 0.004), (RADIUS, to)], SIDES)
            .forward()
    };
    d.part("tube", "", [0.0; 3]);
    for (from, to) in [(-0.25, 0.1), (0.1, 0.34), (0.34, 0.6)] {
        d.add(OLIVE, cylinder(RADIUS, from, to, SIDES).forward());
    }
    d.add(GUNMETAL.with(perforated), cylinder(0.07, 0.6, 0.8, SIDES).forward());
    d.add(HAZARD, cylinder(0.074, 0.8, 0.85, SIDES).forward());
    d.add(
        GUNMETAL,
        lathe(&[(0.074, 0.85), (0.096, 0.91), (0.096, 0.935), (0.08, 0.935), (0.056, 0.86)], SIDES)
            .forward(),
    );
    d.add(BLACK, cylinder(0.058, 0.855, 0.865, 10).forward());
    d.add(STEEL.with(knurled), collar(0.077, 0.575, 0.61));
    for from in [0.09, 0.33] {
        d.add(GUNMETAL, collar(0.069, from, from + 0.03));
        d.add(BRASS, cylinder(0.007, 0.0, 0.075, 6).rolled(0.55).at(0.0, 0.0, -from - 0.015));
    }
    d.marker("muzzle", "tube", [0.0, 0.0, -0.935]);

    d.add(GUNMETAL, block(0.022, 0.012, 0.44).at(0.0, 0.066, -0.35));
    for n in 0..9 {
        d.add(STEEL, block(0.028, 0.007, 0.012).at(0.0, 0.0745, -0.37 - 0.023 * n as f32));
    }
    d.add(
        GUNMETAL,
        prism(&[(-0.8, 0.07), (-0.835, 0.125), (-0.845, 0.125), (-0.85, 0.07)], 0.014, 0.005),
    );
    d.add(
        RUBBER.with(knurled),
        prism(&[(-0.46, -0.05), (-0.52, -0.05), (-0.5, -0.2), (-0.45, -0.2)], 0.036, 0.04),
    );
    d.add(RUBBER, block(0.09, 0.04, 0.26).at(0.0, -0.07, 0.0));

    let facing = vec3(-0.75, 0.66, 0.0);
    let skin = |z: f32| [facing.x * RADIUS, facing.y * RADIUS, z];
    d.mark(0xe8dca8, skin(-0.225), facing, 0.03, |p| text(p + vec2(0.0, 0.012), "PZ 88", 0.03));
    d.mark(0xd8b030, skin(-0.225), facing, 0.03, |p| text(p - vec2(0.0, 0.018), "ZONE A 4", 0.013));
    d.mark(0xb83020, skin(-0.55), facing, 0.2, |p| p.x.abs() - 0.009);
    sight(d);
}

/// A range finder on the launcher's left, with its screen toward the player.
fn sight(d: &mut Design) {
    const SCREEN: Paint = Paint::light(0x0c3c24).with(reticle);
    let (x, y, z) = (-0.092, 0.058, -0.45);
    let outline = [(0.026, -0.032), (0.036, -0.022), (0.036, 0.022), (0.026, 0.032)];
    d.add(GUNMETAL, block(0.05, 0.03, 0.07).rolled(-0.5).at(-0.062, 0.03, z));
    d.add(
        OLIVE.with(riveted),
        stack(&outline, &[(-0.05, 1.0), (0.05, 1.0), (0.075, 0.75)]).forward().at(x, y, z),
    );
    d.add(RUBBER, stack(&outline, &[(-0.064, 1.08), (-0.048, 1.08)]).forward().at(x, y, z));
    d.add(SCREEN, block(0.056, 0.04, 0.004).at(x, y + 0.006, z + 0.064));
    d.add(GUNMETAL, lathe(&[(0.018, 0.07), (0.024, 0.13)], 10).forward().at(x, y, z));
    d.add(STEEL.with(knurled), cylinder(0.013, 0.03, 0.044, 10).at(x, y, z + 0.01));
    d.add(BRASS.with(knurled), cylinder(0.011, -0.048, -0.03, 10).sideways().at(x, y, z));
    let cable = [
        [x, y - 0.03, z + 0.03],
        [-0.088, -0.002, -0.38],
        [-0.07, -0.012, -0.3],
        [-0.064, -0.012, 0.0],
    ];
    cable.array_windows().for_each(|&[from, to]| d.add(RUBBER, rod(from, to, 0.005, 5)));
    d.part("ready", "tube", [x, y - 0.023, z + 0.064]);
    d.add(SIGNAL, block(0.036, 0.008, 0.006).at(x, y - 0.023, z + 0.064));
}

fn reticle(spot: &Spot, dark: Vec3) -> Vec3 {
    let p = spot.chart;
    let ring = (p.length() - 0.011).abs();
    let hairs = p.x.abs().min(p.y.abs()).max(0.005 - p.length());
    let scale = repeat(p.y, 0.005).abs().max(band(p.x.abs(), 0.021, 0.025));
    let trace = spot.inside(ring.min(hairs).min(scale) - 0.0005);
    (dark * (1.5 - p.length() * 28.0)).lerp(rgb(0x88ffa0), trace)
}

/// Upright about its middle, 0.9 m long.
pub fn missile_solids(d: &Design) -> Vec<(Paint, Solid)> {
    let sides = d.sides(4, 8);
    let mut solids = vec![
        (Paint::enamel(0xd8d8cc), cylinder(0.055, -0.42, 0.14, sides)),
        (
            Paint::enamel(0xd03820),
            lathe(&[(0.055, 0.1), (0.08, 0.17), (0.064, 0.31), (0.0, 0.46)], sides),
        ),
    ];
    let fins = [(-0.17, -0.44), (-0.16, -0.34), (0.0, -0.12), (0.16, -0.34), (0.17, -0.44)];
    let pairs = if d.is_coarse() { 1 } else { 2 };
    solids.extend(
        (0..pairs)
            .map(|n| (OLIVE, prism(&fins, 0.012, 0.012).turned(FRAC_PI_4 + FRAC_PI_2 * n as f32))),
    );
    solids
}

fn missile(d: &mut Design) {
    d.part("body", "", [0.0; 3]);
    for (paint, solid) in missile_solids(d) {
        d.add(paint, solid.forward());
    }
    d.add(Paint::light(0xffc860), cylinder(0.045, -0.46, -0.4, d.sides(4, 6)).forward());
    d.marker("exhaust", "body", [0.0, 0.0, 0.46]);
}

fn mine(d: &mut Design) {
    let sides = d.sides(8, 16);
    d.part("base", "", [0.0; 3]);
    d.add(HAZARD, cylinder(0.42, 0.0, 0.09, sides));
    d.add(GUNMETAL.with(riveted), lathe(&[(0.4, 0.09), (0.2, 0.19)], sides));
    if !d.is_coarse() {
        for n in 0..4 {
            let claw = prism(
                &[(0.14, 0.15), (0.16, 0.3), (0.5, 0.04), (0.5, 0.0), (0.3, 0.0)],
                0.08,
                0.04,
            );
            d.add(STEEL, claw.turned(FRAC_PI_2 * n as f32));
        }
    }
    d.part("orb", "base", [0.0, 0.29, 0.0]);
    d.add(SIGNAL, ball(0.17, d.sides(6, 12)).at(0.0, 0.29, 0.0));
}

fn dynamite(d: &mut Design) {
    const STICK: Paint = Paint::matt(0xd03424).with(|spot, red| {
        let label = rectangle(spot.chart, 1.0, 0.06);
        if spot.normal.y.abs() > 0.9 {
            rgb(0xc8a070)
        } else {
            red.lerp(rgb(0xe8d8b0), spot.inside(label))
        }
    });
    const RADIUS: f32 = 0.062;
    d.part("sticks", "", [0.0; 3]);
    let ring = (0..6).map(|n| Vec2::from_angle(TAU * n as f32 / 6.0) * RADIUS * 2.0);
    for (n, at) in ring.chain([Vec2::ZERO]).enumerate() {
        let top = 0.56 + 0.012 * (n * 5 % 7) as f32;
        d.add(STICK, cylinder(RADIUS, 0.0, top, d.sides(4, 10)).at(at.x, 0.0, at.y));
    }
    d.part("binding", "sticks", [0.0; 3]);
    for y in [0.1, 0.43] {
        d.add(RUBBER, cylinder(RADIUS * 3.2, y, y + 0.05, d.sides(6, 12)).turned(TAU / 12.0));
    }
    let fuse = [[0.0, 0.55, 0.0], [0.01, 0.7, 0.0], [0.06, 0.78, 0.02], [0.14, 0.8, 0.03]];
    fuse.array_windows()
        .for_each(|&[from, to]| d.add(Paint::matt(0xd8cca0), rod(from, to, 0.012, 3)));
    d.marker("fuse", "sticks", fuse[3]);
}
