//! Deadline's icons. The game names them in the same order.

use super::canvas::{self, BLACK, Canvas, rgb};
use super::shape::{disc, line, polygon, rect, rounded, star};
use glam::vec2;
use image::RgbaImage;

const BRASS: u32 = 0xf0c050;

pub fn icons() -> RgbaImage {
    let painters: [fn(&mut Canvas); 9] =
        [clock, score, right, wrong, bigger, faster, flashlight, villain, pointer];
    canvas::row(14, &painters, |canvas, paint| paint(canvas))
}

fn clock(canvas: &mut Canvas) {
    let bells = disc(3.4, 3.0, 2.0).or(disc(10.6, 3.0, 2.0));
    canvas.part(&bells.or(line(&[(3.2, 12.6), (7.0, 8.0), (10.8, 12.6)], 1.2)), rgb(BRASS));
    canvas.part(&disc(7.0, 7.6, 5.2), rgb(0xd8483a)).fill(&disc(7.0, 7.6, 4.0), rgb(0xf4f0e0));
    canvas.fill(&line(&[(7.0, 4.6), (7.0, 7.6), (9.0, 8.8)], 0.9), BLACK);
}

fn score(canvas: &mut Canvas) {
    canvas.part(&star(7.0, 7.5, 6.4), rgb(BRASS));
}

fn right(canvas: &mut Canvas) {
    canvas.part(&line(&[(2.4, 7.6), (5.6, 11.0), (11.6, 3.0)], 2.6), rgb(0x74f084));
}

fn wrong(canvas: &mut Canvas) {
    canvas.part(&line(&[(3.0, 3.0), (11.0, 11.0)], 2.6).around(vec2(7.0, 7.0), 4), rgb(0xff5c48));
}

fn bigger(canvas: &mut Canvas) {
    let head = polygon(&[(7.0, 1.0), (12.6, 7.2), (1.4, 7.2)]);
    canvas.part(&head.or(rect(4.6, 7.0, 9.4, 13.0)), rgb(0xe0a8ff));
}

fn faster(canvas: &mut Canvas) {
    let bolt = [(9.6, 0.9), (2.6, 8.0), (6.2, 8.0), (4.4, 13.1), (11.4, 5.8), (7.8, 5.8)];
    canvas.part(&polygon(&bolt), rgb(0xffe45c));
}

fn flashlight(canvas: &mut Canvas) {
    let beam = polygon(&[(9.0, 4.6), (13.6, 1.4), (13.6, 12.6), (9.0, 9.4)]);
    canvas.fill(&beam, rgb(0xfff4b0).with_w(0.7));
    canvas.part(&rounded(0.8, 5.4, 7.0, 8.6, 0.8), rgb(0x5c9ce0));
    canvas.part(&polygon(&[(6.0, 5.4), (9.2, 3.8), (9.2, 10.2), (6.0, 8.6)]), rgb(0xd0d8dc));
}

fn villain(canvas: &mut Canvas) {
    canvas.part(&rounded(3.8, 5.0, 10.2, 13.0, 3.0), rgb(0xc8d4b4));
    canvas.part(&polygon(&[(7.0, 1.0), (13.2, 3.8), (7.0, 6.6), (0.8, 3.8)]), rgb(0x7c54a8));
    let eyes = line(&[(4.9, 7.9), (6.2, 8.7)], 1.1).or(line(&[(9.1, 7.9), (7.8, 8.7)], 1.1));
    canvas.fill(&eyes, BLACK);
    canvas.fill(&line(&[(5.8, 11.3), (7.0, 10.9), (8.2, 11.3)], 0.6), BLACK);
}

/// White, so that it can be tinted.
fn pointer(canvas: &mut Canvas) {
    canvas.outlined(&disc(7.0, 7.0, 4.2).rim(0.9).or(disc(7.0, 7.0, 0.9)));
}
