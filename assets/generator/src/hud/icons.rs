//! The panel's icons, the radar's marks and the sights. The game names them in the same order.

use super::canvas::{self, BLACK, Canvas, WHITE, rgb};
use super::shape::{Shape, disc, line, polygon, rect, rounded, star};
use glam::{Vec2, vec2};
use image::RgbaImage;

pub const RED: u32 = 0xd8382a;
pub const STEEL: u32 = 0xaab4b8;
pub const DARK_STEEL: u32 = 0x59636a;
pub const OLIVE: u32 = 0x8c9a52;
pub const BRASS: u32 = 0xe6b64a;
pub const GLASS: u32 = 0x62c8f0;
pub const PAPER: u32 = 0xe8dfc4;

pub fn icons() -> RgbaImage {
    let painters: [fn(&mut Canvas); 11] =
        [first_aid, missile, mine, dynamite, periscope, map, radar, jetpack, tank, commander, life];
    canvas::row(14, &painters, |canvas, paint| paint(canvas))
}

/// The player, a tank, the commander, first aid, ammunition, gear and a pointer. Each has its own
/// outline, and is white so that the game can tint it.
pub fn marks() -> RgbaImage {
    let shapes = [
        polygon(&[(5.0, 1.2), (8.0, 8.3), (5.0, 6.5), (2.0, 8.3)]),
        tank_from_above(),
        star(5.0, 5.2, 4.3),
        rect(4.2, 2.5, 5.8, 7.5).around(vec2(5.0, 5.0), 4),
        disc(5.0, 5.0, 1.8),
        rect(2.2, 2.2, 7.8, 7.8).rim(1.3),
        polygon(&[(5.0, 2.2), (8.2, 7.0), (1.8, 7.0)]),
    ];
    canvas::row(10, &shapes, Canvas::outlined)
}

/// The crosshair and the hit marker.
pub fn sights() -> RgbaImage {
    let middle = vec2(10.5, 10.5);
    let cross = rect(9.7, 2.0, 11.3, 7.0).around(middle, 4).or(disc(10.5, 10.5, 1.0));
    let hit = polygon(&[(9.1, -1.0), (11.9, -1.0), (11.0, 5.5), (10.0, 5.5)]).rotated(middle, 45.0);
    canvas::row(21, &[cross, hit.around(middle, 4)], Canvas::outlined)
}

fn tank_from_above() -> Shape {
    let track = rounded(1.8, 3.0, 3.2, 9.0, 0.5);
    let turret = rounded(3.6, 4.0, 6.4, 8.2, 0.8).or(rect(4.5, 0.7, 5.5, 5.0));
    Shape::union([track.moved(5.0, 0.0), track, turret])
}

fn first_aid(canvas: &mut Canvas) {
    canvas.part(&rounded(4.0, 1.0, 10.0, 5.0, 1.2).rim(1.0), rgb(STEEL));
    canvas.part(&rounded(1.0, 3.0, 13.0, 13.0, 1.4), rgb(0x3f9e4d));
    canvas.fill(&rect(6.0, 5.0, 8.0, 11.0).or(rect(4.0, 7.0, 10.0, 9.0)), WHITE);
}

fn missile(canvas: &mut Canvas) {
    let slanted = |shape: Shape| shape.rotated(Vec2::splat(7.0), 45.0);
    let fins = polygon(&[(7.0, 6.5), (10.6, 11.4), (10.6, 12.6), (3.4, 12.6), (3.4, 11.4)]);
    let nose =
        disc(10.6, 4.2, 5.5).intersect(disc(3.4, 4.2, 5.5)).intersect(rect(0.0, -2.0, 14.0, 4.2));
    canvas.part(&slanted(fins.moved(0.0, -0.4)), rgb(OLIVE));
    canvas.part(&slanted(rect(5.2, 3.0, 8.8, 12.8)), rgb(PAPER));
    canvas.part(&slanted(nose.moved(0.0, -1.0)), rgb(RED));
    canvas.fill(&slanted(rect(5.2, 5.2, 8.8, 6.2)), rgb(DARK_STEEL));
}

fn mine(canvas: &mut Canvas) {
    canvas.part(&disc(7.0, 5.6, 3.0), rgb(GLASS));
    canvas.fill(&disc(6.1, 4.6, 0.8), WHITE);
    canvas.part(&polygon(&[(3.4, 7.0), (10.6, 7.0), (12.4, 10.0), (1.6, 10.0)]), rgb(OLIVE));
    canvas.part(&rounded(1.0, 10.0, 13.0, 12.0, 0.5), rgb(STEEL));
}

fn dynamite(canvas: &mut Canvas) {
    canvas.part(&line(&[(6.5, 4.0), (7.0, 2.4), (8.4, 1.8), (10.0, 2.2)], 0.8), rgb(PAPER));
    for (left, top) in [(2.0, 5.0), (8.0, 5.0), (5.0, 4.0)] {
        canvas.part(&rounded(left, top, left + 3.0, 13.0, 0.8), rgb(RED));
    }
    canvas.part(&rect(2.0, 8.0, 11.0, 10.0), rgb(0xb89a66));
    canvas.fill(&star(11.2, 2.6, 2.6), rgb(0xffd640)).fill(&disc(11.2, 2.6, 0.8), WHITE);
}

fn periscope(canvas: &mut Canvas) {
    canvas.part(&line(&[(5.5, 11.0), (5.5, 4.6), (6.4, 3.6), (9.0, 3.6)], 3.0), rgb(STEEL));
    canvas.part(&rounded(9.0, 1.0, 12.0, 6.4, 0.8), rgb(BRASS));
    canvas.fill(&rounded(10.6, 1.8, 12.0, 5.6, 0.6), rgb(GLASS));
    canvas.part(&rounded(2.0, 10.0, 9.0, 13.0, 0.6), rgb(OLIVE));
}

fn map(canvas: &mut Canvas) {
    let sheet =
        [(1., 3.), (5., 1.5), (9., 3.), (13., 1.5), (13., 11.), (9., 12.5), (5., 11.), (1., 12.5)];
    canvas.part(&polygon(&sheet), rgb(PAPER));
    canvas.fill(&polygon(&sheet).intersect(rect(5.0, 0.0, 9.0, 14.0)), BLACK.with_w(0.22));
    let route = [(3.5, 9.5), (3.5, 5.5), (7.5, 5.5), (7.5, 8.5), (10.5, 8.5), (10.5, 5.0)];
    canvas.fill(&line(&route, 1.0), rgb(0x5a4630)).fill(&disc(10.5, 4.8, 1.3), rgb(RED));
}

fn radar(canvas: &mut Canvas) {
    let (screen, glow) = (disc(7.0, 7.0, 4.8), rgb(0x6cf08a));
    canvas.part(&disc(7.0, 7.0, 6.0), rgb(STEEL)).fill(&screen, rgb(0x0c3018));
    canvas
        .fill(&polygon(&[(7.0, 7.0), (6.0, 0.0), (14.0, 2.0)]).intersect(screen), glow.with_w(0.5));
    canvas.fill(&disc(7.0, 7.0, 2.8).rim(0.5), glow.with_w(0.6));
    canvas.fill(&line(&[(7.0, 7.0), (10.6, 4.4)], 0.9).or(disc(4.6, 9.2, 0.9)), glow);
}

fn jetpack(canvas: &mut Canvas) {
    canvas.part(&rect(4.0, 3.0, 10.0, 7.0), rgb(DARK_STEEL));
    for x in [4.0, 10.0] {
        let flame = |half: f32, tip| polygon(&[(x - half, 9.4), (x + half, 9.4), (x, tip)]);
        canvas.fill(&flame(1.8, 14.0), rgb(0xff8a20)).fill(&flame(0.9, 12.2), rgb(0xfff0a0));
        canvas.part(&rounded(x - 2.0, 1.0, x + 2.0, 9.0, 1.7), rgb(STEEL));
        canvas.fill(&rect(x - 2.0, 4.0, x + 2.0, 5.0), rgb(RED));
    }
}

fn tank(canvas: &mut Canvas) {
    let paint = rgb(0xc9a468);
    canvas.part(&rect(0.6, 4.0, 6.0, 5.0), rgb(STEEL));
    canvas.part(&polygon(&[(6.0, 3.0), (10.4, 3.0), (11.4, 6.4), (4.8, 6.4)]), paint);
    canvas.part(&rounded(1.0, 8.0, 13.0, 12.0, 2.0), rgb(DARK_STEEL));
    canvas.part(&polygon(&[(3.0, 6.4), (12.4, 6.4), (13.2, 8.6), (0.8, 8.6)]), paint);
    for x in [3.1, 5.7, 8.3, 10.9] {
        canvas.fill(&disc(x, 10.3, 0.95), rgb(STEEL));
    }
}

fn commander(canvas: &mut Canvas) {
    let skull = rounded(2.0, 1.0, 12.0, 10.0, 4.0).or(rounded(4.0, 8.0, 10.0, 13.0, 0.8));
    let eyes = disc(4.9, 6.2, 1.5).or(disc(9.1, 6.2, 1.5));
    let nose = polygon(&[(7.0, 7.6), (7.9, 9.4), (6.1, 9.4)]);
    let teeth = rect(5.6, 10.8, 6.2, 13.0).or(rect(7.8, 10.8, 8.4, 13.0));
    canvas.part(&skull, rgb(PAPER)).fill(&Shape::union([eyes, nose, teeth]), rgb(0x200808));
}

/// Half the size of the others, to stand in a line of text.
fn life(canvas: &mut Canvas) {
    let point = polygon(&[(3.9, 6.9), (10.1, 6.9), (7.0, 10.3)]);
    canvas.part(&Shape::union([disc(5.4, 5.8, 1.9), disc(8.6, 5.8, 1.9), point]), rgb(0xf04838));
}
