//! Command's symbols: the badges over units, and the signs on its small buttons. The game tints them.

use super::canvas::{self, BLACK, Canvas, WHITE};
use super::shape::{Shape, disc, line, polygon, rect, rounded};
use glam::vec2;
use image::RgbaImage;

/// A tank, a helicopter and a plane: for friends light on a dark square, and then for enemies dark
/// on a light disc.
pub fn badges() -> RgbaImage {
    let tank =
        rounded(1.0, 4.0, 7.0, 6.0, 0.9).or(rect(2.0, 2.5, 5.0, 4.0)).or(rect(5.0, 2.5, 7.0, 3.2));
    let helicopter = Shape::union([
        rect(1.0, 2.0, 7.0, 2.6),
        rect(4.0, 2.0, 4.6, 4.0),
        rounded(3.2, 3.5, 6.6, 6.0, 1.2),
        rect(1.0, 4.0, 4.0, 4.7),
    ]);
    let wings = polygon(&[(4.0, 2.2), (7.0, 5.2), (1.0, 5.2)]);
    let plane = wings.or(rect(3.5, 1.0, 4.5, 6.5)).or(rect(2.6, 6.0, 5.4, 6.7));
    let kinds = [tank, helicopter, plane];
    let cells = [false, true].map(|is_enemy| {
        kinds.each_ref().map(|kind| {
            let mut canvas = Canvas::new(8, 8);
            if is_enemy {
                canvas.fill(&disc(4.0, 4.0, 4.2), BLACK).fill(&disc(4.0, 4.0, 3.75), WHITE);
                canvas.fill(kind, BLACK);
            } else {
                canvas.fill(&rounded(0.3, 0.5, 7.7, 7.5, 1.0), BLACK.with_w(0.8)).fill(kind, WHITE);
            }
            canvas
        })
    });
    canvas::atlas(cells.as_flattened(), 6)
}

/// Attack-move, rally point, turret and repair pad, and then the upgrades: guns, armour and oil.
pub fn tools() -> RgbaImage {
    let middle = vec2(6.0, 6.0);
    let sights = disc(6.0, 6.0, 3.6).rim(1.0).or(rect(5.5, 1.0, 6.5, 4.5).around(middle, 4));
    let flag = rect(2.5, 1.0, 3.5, 11.0).or(polygon(&[(3.5, 1.0), (10.5, 3.8), (3.5, 6.6)]));
    let turret = Shape::union([
        polygon(&[(3.6, 7.0), (8.4, 7.0), (10.0, 11.0), (2.0, 11.0)]),
        rect(5.2, 4.0, 6.8, 7.0),
        rect(2.6, 2.6, 10.4, 5.0).rotated(vec2(6.0, 4.0), -22.0),
    ]);
    let jaw = disc(6.0, 2.6, 2.7).subtract(rect(5.0, -1.0, 7.0, 2.8));
    let spanner = jaw.or(rounded(5.0, 4.0, 7.0, 12.0, 0.9)).rotated(middle, 45.0);
    let round = polygon(&[(3.8, 1.0), (5.3, 4.0), (5.3, 11.0), (2.3, 11.0), (2.3, 4.0)]);
    let rounds = round.or(round.moved(4.4, 0.0)).subtract(line(&[(0.0, 8.8), (12.0, 8.8)], 0.6));
    let shield =
        polygon(&[(6.0, 1.0), (10.2, 2.4), (9.6, 7.6), (6.0, 11.2), (2.4, 7.6), (1.8, 2.4)]);
    let drop = disc(6.0, 7.6, 3.4).or(polygon(&[(6.0, 0.8), (8.9, 5.8), (3.1, 5.8)]));
    canvas::row(12, &[sights, flag, turret, spanner, rounds, shield, drop], Canvas::outlined)
}
