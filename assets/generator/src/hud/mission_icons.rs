//! The missions' icons. They have a sheet of their own, so that a player's replacement for
//! `hud/icons.png` is still cut in the right places. The game names them in the same order.

use super::canvas::{self, BLACK, Canvas, WHITE, rgb};
use super::icons::{BRASS, DARK_STEEL, GLASS, OLIVE, PAPER, RED, STEEL};
use super::shape::{Shape, disc, line, polygon, rect, rounded};
use glam::Vec2;
use image::RgbaImage;

const WOOD: u32 = 0xc07c3c;
const GREEN: u32 = 0x6cf08a;

pub fn icons() -> RgbaImage {
    let painters: [fn(&mut Canvas); 8] =
        [machine_gun, rifle, guided_missile, sticky_charge, objective, exit, radio, clock];
    canvas::row(14, &painters, |canvas, paint| paint(canvas))
}

fn machine_gun(canvas: &mut Canvas) {
    canvas.part(&polygon(&[(0.7, 6.0), (4.0, 6.0), (4.0, 8.4), (0.7, 10.4)]), rgb(WOOD));
    canvas.part(&line(&[(5.4, 9.0), (4.6, 11.8)], 1.7), rgb(WOOD));
    canvas.part(&line(&[(9.2, 12.4), (10.8, 8.6), (12.4, 12.4)], 0.8), rgb(STEEL));
    canvas.part(&rect(11.0, 4.4, 12.0, 7.0).or(rect(11.0, 6.7, 13.4, 8.0)), rgb(STEEL));
    canvas.part(&rounded(3.6, 5.8, 12.0, 9.0, 0.4), rgb(STEEL));
    canvas.part(&rounded(2.0, 2.0, 9.6, 5.0, 0.9), rgb(OLIVE));
    for x in [3.6, 5.8, 8.0] {
        canvas.fill(&disc(x, 3.6, 0.7), rgb(BRASS));
    }
    for x in [7.2, 8.9, 10.6] {
        canvas.fill(&disc(x, 7.4, 0.6), BLACK);
    }
}

fn rifle(canvas: &mut Canvas) {
    let slanted = |shape: Shape| shape.rotated(Vec2::splat(7.0), -45.0);
    let stock = [(0.0, 6.6), (3.0, 7.0), (9.0, 6.8), (9.0, 8.4), (3.6, 8.8), (0.6, 9.6)];
    canvas.part(&slanted(rect(5.4, 8.0, 7.6, 10.6)), rgb(STEEL));
    canvas.part(&slanted(rect(4.0, 6.4, 14.0, 7.6).or(rect(12.6, 5.9, 14.4, 8.1))), rgb(STEEL));
    canvas.part(&slanted(polygon(&stock)), rgb(WOOD));
    canvas.part(&slanted(rect(3.6, 4.1, 9.0, 5.5).or(rect(7.4, 3.6, 9.4, 5.8))), rgb(STEEL));
    canvas.fill(&slanted(rect(8.4, 3.6, 9.4, 5.8)), rgb(GLASS));
}

/// Level and on its wire, unlike the plain missile.
fn guided_missile(canvas: &mut Canvas) {
    let wire = [(3.0, 5.0), (1.4, 6.4), (1.2, 9.0), (2.6, 11.0), (7.0, 11.4)];
    canvas.part(&line(&wire, 0.7), rgb(BRASS));
    canvas
        .part(&polygon(&[(3.2, 1.0), (5.0, 1.0), (8.6, 5.0), (5.0, 9.0), (3.2, 9.0)]), rgb(GLASS));
    let body = rounded(2.6, 3.4, 13.4, 6.6, 1.6);
    canvas.part(&body, rgb(PAPER)).fill(&body.intersect(rect(10.4, 0.0, 14.0, 9.0)), rgb(RED));
    canvas.part(&rounded(7.0, 8.6, 13.0, 13.2, 0.8), rgb(DARK_STEEL));
    canvas.fill(&rounded(8.0, 9.6, 12.0, 12.2, 0.5), rgb(0xffb840));
}

fn sticky_charge(canvas: &mut Canvas) {
    for left in [2.0, 5.75, 9.5] {
        canvas.part(&rect(left, 10.0, left + 2.5, 13.0), rgb(RED));
        canvas.fill(&rect(left, 12.0, left + 2.5, 13.0), rgb(PAPER));
    }
    canvas.part(&rounded(4.0, 0.8, 10.0, 5.0, 1.4).rim(1.1), rgb(STEEL));
    canvas.part(&polygon(&[(5.6, 4.0), (8.4, 4.0), (11.6, 9.4), (2.4, 9.4)]), rgb(BRASS));
    canvas.part(&rounded(1.0, 9.0, 13.0, 10.4, 0.4), rgb(STEEL));
}

fn objective(canvas: &mut Canvas) {
    let flag = [(4.0, 2.0), (13.0, 2.0), (10.6, 5.0), (13.0, 8.0), (4.0, 8.0)];
    canvas.part(&polygon(&flag), rgb(0xffd640));
    canvas.part(&rect(2.6, 1.6, 4.0, 12.6).or(disc(3.3, 1.7, 1.0)), rgb(STEEL));
    canvas.part(&rounded(1.0, 11.8, 5.6, 13.2, 0.5), rgb(DARK_STEEL));
}

fn exit(canvas: &mut Canvas) {
    canvas.part(&rect(2.0, 1.0, 12.0, 12.0), rgb(STEEL));
    canvas.fill(&rect(3.0, 2.0, 11.0, 12.0), rgb(GREEN));
    canvas.part(&polygon(&[(3.0, 2.0), (7.6, 3.6), (7.6, 13.3), (3.0, 12.0)]), rgb(WOOD));
    canvas.fill(&disc(6.3, 8.2, 0.7), WHITE);
}

fn radio(canvas: &mut Canvas) {
    canvas.part(&line(&[(4.0, 6.0), (4.0, 1.4)], 1.0), rgb(STEEL));
    for radius in [3.0, 5.2] {
        let wave = disc(4.0, 2.6, radius).rim(0.9).intersect(rect(5.6, 0.6, 14.0, 4.6));
        canvas.part(&wave, rgb(GREEN));
    }
    canvas.part(&rounded(1.0, 6.0, 13.0, 13.0, 1.0), rgb(OLIVE));
    for top in [7.0, 9.0, 11.0] {
        canvas.fill(&rect(2.4, top, 7.0, top + 1.0), BLACK.with_w(0.7));
    }
    canvas.part(&disc(10.0, 9.5, 1.6), rgb(PAPER));
}

fn clock(canvas: &mut Canvas) {
    canvas.part(&rect(5.4, 0.6, 8.6, 1.8).or(rect(6.4, 1.0, 7.6, 3.0)), rgb(STEEL));
    canvas.part(&disc(7.0, 7.9, 5.4), rgb(BRASS)).fill(&disc(7.0, 7.9, 4.3), rgb(PAPER));
    canvas.fill(&disc(7.0, 7.9, 4.3).intersect(rect(7.0, 0.0, 14.0, 7.9)), rgb(RED).with_w(0.55));
    canvas.fill(&line(&[(7.0, 4.6), (7.0, 7.9), (9.6, 7.9)], 1.0), rgb(0x201810));
}
