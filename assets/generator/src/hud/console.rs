//! Command's control panel: its plate, the two pads and the attack button.

use super::canvas::{self, BLACK, Canvas, WHITE, lit, rgb};
use super::panel::{self, rivet, steel, warning_stripes};
use super::shape::{Shape, disc, line, polygon, rect, rounded};
use glam::{Vec2, vec2};
use image::RgbaImage;

const MIDDLE: Vec2 = Vec2::splat(16.0);

pub fn plate() -> RgbaImage {
    let mut canvas = panel::plate(40);
    for (x, y) in [(3.0, 4.5), (93.0, 4.5), (3.0, 37.0), (93.0, 37.0)] {
        rivet(&mut canvas, vec2(x, y));
    }
    canvas::atlas(&[canvas], 1)
}

/// The pad that moves, the pad that turns and climbs, and the button when up and when down.
pub fn controls() -> RgbaImage {
    let arrow = polygon(&[(16.0, 4.0), (20.0, 9.5), (12.0, 9.5)]);
    let chevron = |y: f32| line(&[(13.0, y + 2.4), (16.0, y), (19.0, y + 2.4)], 1.3);
    let sweep = disc(16.0, 16.0, 10.2).rim(1.6).intersect(rect(0.0, 10.0, 9.0, 17.5));
    let left = sweep.or(polygon(&[(3.6, 16.6), (9.8, 16.6), (7.2, 21.8)]));
    let turns = Shape::new(move |p| left.distance(vec2(p.x.min(32.0 - p.x), p.y)));
    let climbs = chevron(4.6).or(chevron(7.6)).around(MIDDLE, 2);
    let cells = [pad(&arrow.around(MIDDLE, 4)), pad(&turns.or(climbs)), button(1.0), button(0.0)];
    canvas::atlas(&cells, 4)
}

fn circle(radius: f32) -> Shape {
    disc(MIDDLE.x, MIDDLE.y, radius)
}

fn pad(signs: &Shape) -> Canvas {
    let mut canvas = Canvas::new(32, 32);
    canvas.fill(&circle(16.0), BLACK.with_w(0.7));
    canvas.emboss(&circle(15.5), 0.9, |p| lit(steel(p), 1.5 - p.y / 60.0));
    canvas.emboss(&circle(13.6), -0.8, |p| {
        rgb(0x1c2422).lerp(rgb(0x080c0b), p.distance(MIDDLE) / 16.0)
    });
    let spoke = rect(15.85, 2.6, 16.15, 11.0).rotated(MIDDLE, 45.0).around(MIDDLE, 4);
    canvas.fill(&spoke, WHITE.with_w(0.1));
    canvas.emboss(signs, 0.4, |_| rgb(0xe8c060));
    canvas.fill(&circle(4.2), BLACK.with_w(0.6));
    canvas.emboss(&circle(3.6), 1.2, |p| lit(steel(p), 1.6));
    canvas
}

/// `rise` is 1 when it is up.
fn button(rise: f32) -> Canvas {
    let mut canvas = Canvas::new(32, 32);
    let guard = rounded(0.5, 0.5, 31.5, 31.5, 2.5);
    canvas
        .fill(&guard.grown(0.5), BLACK.with_w(0.7))
        .emboss(&guard, 0.6, |p| lit(warning_stripes(p), 1.05 - p.y / 110.0));
    canvas.fill(&circle(14.6), BLACK.with_w(0.85));
    canvas.emboss(&circle(14.0), 0.8, |p| lit(steel(p), 1.7 - p.y / 50.0));
    canvas.fill(&circle(12.3), BLACK);
    let (cap, gleam) = (circle(11.6).moved(0.0, 0.4 - rise), vec2(13.0, 10.0));
    canvas.emboss(&cap, 1.8 * rise + 0.4, |p| {
        let red = rgb(0xff5c40).lerp(rgb(0xa80c08), (p.distance(gleam) / 17.0).min(1.0));
        lit(red, 0.6 + 0.4 * rise)
    });
    let body = polygon(&[
        (16.0, 6.5),
        (18.0, 10.5),
        (18.0, 18.5),
        (20.6, 22.0),
        (11.4, 22.0),
        (14.0, 18.5),
        (14.0, 10.5),
    ]);
    let missile =
        body.or(rect(15.0, 22.8, 17.0, 24.4)).rotated(MIDDLE, 40.0).moved(0.0, 0.4 - rise);
    canvas
        .fill(&missile.grown(0.5), BLACK.with_w(0.35))
        .fill(&missile, lit(rgb(0xfff0e0), 0.55 + 0.45 * rise));
    canvas
}
