//! The title's outlines, with Y up. A capital is 20 high.

use glam::{Vec2, vec2};

/// Between one letter and the next.
const TRACKING: f32 = 1.5;

/// Counter-clockwise round what is solid, and clockwise round a hole.
type Ring = &'static [(f32, f32)];

#[rustfmt::skip]
mod rings {
    use super::Ring;
    pub const BOWL: Ring = &[(4.5, 11.0), (4.5, 16.0), (8.5, 16.0), (8.5, 11.0)];
    pub const P: Ring = &[(0.0, -8.5), (4.5, -3.0), (4.5, 7.0), (10.0, 7.0), (13.0, 10.0), (13.0, 17.0), (10.0, 20.0), (-2.5, 20.0), (0.0, 16.5)];
    pub const A: Ring = &[(0.0, 0.0), (4.5, 0.0), (4.5, 5.0), (8.5, 5.0), (8.5, 0.0), (13.0, 0.0), (13.0, 16.0), (9.0, 20.0), (4.0, 20.0), (0.0, 16.0)];
    pub const A_EYE: Ring = &[(4.5, 9.0), (4.5, 15.6), (8.5, 15.6), (8.5, 9.0)];
    pub const N: Ring = &[(0.0, 0.0), (4.5, 0.0), (4.5, 10.5), (9.5, 0.0), (14.0, 0.0), (14.0, 20.0), (9.5, 20.0), (9.5, 9.5), (4.5, 20.0), (0.0, 20.0)];
    pub const Z: Ring = &[(0.0, 0.0), (12.5, 0.0), (12.5, 4.2), (5.5, 4.2), (12.5, 15.8), (12.5, 20.0), (0.0, 20.0), (0.0, 15.8), (7.0, 15.8), (0.0, 4.2)];
    pub const E: Ring = &[(0.0, 0.0), (11.5, 0.0), (11.5, 4.2), (4.5, 4.2), (4.5, 7.9), (10.0, 7.9), (10.0, 12.1), (4.5, 12.1), (4.5, 15.8), (11.5, 15.8), (11.5, 20.0), (0.0, 20.0)];
    pub const R: Ring = &[(0.0, 0.0), (4.5, 0.0), (4.5, 7.0), (6.0, 7.0), (8.6, 0.0), (13.4, 0.0), (10.5, 7.6), (13.0, 10.2), (13.0, 17.0), (10.0, 20.0), (0.0, 20.0)];
    pub const LAST_R: Ring = &[(0.0, 0.0), (4.5, 0.0), (4.5, 7.0), (6.0, 7.0), (9.8, -3.0), (16.6, -8.5), (10.5, 7.6), (13.0, 10.2), (13.0, 17.0), (10.0, 20.0), (0.0, 20.0)];
    pub const J: Ring = &[(3.0, 0.0), (9.0, 0.0), (12.0, 3.0), (12.0, 20.0), (2.0, 20.0), (2.0, 15.8), (7.5, 15.8), (7.5, 4.2), (4.2, 4.2), (4.2, 7.5), (0.0, 7.5), (0.0, 3.0)];
    pub const G: Ring = &[(3.0, 0.0), (13.0, 0.0), (13.0, 11.8), (6.8, 11.8), (6.8, 8.0), (8.7, 8.0), (8.7, 4.2), (4.5, 4.2), (4.5, 15.8), (13.0, 15.8), (13.0, 20.0), (3.0, 20.0), (0.0, 17.0), (0.0, 3.0)];
    pub const LEFT_DOT: Ring = &[(1.3, 21.4), (5.6, 21.4), (5.6, 25.2), (1.3, 25.2)];
    pub const RIGHT_DOT: Ring = &[(7.4, 21.4), (11.7, 21.4), (11.7, 25.2), (7.4, 25.2)];
}
use rings::*;

/// Each letter's width, and its pieces, each an outline and then its holes.
const PANZER: &[(f32, &[&[Ring]])] = &[
    (12.6, &[&[P, BOWL]]),
    (13.0, &[&[A, A_EYE]]),
    (14.0, &[&[N]]),
    (12.5, &[&[Z]]),
    (11.5, &[&[E]]),
    (13.2, &[&[R, BOWL]]),
];
const JAEGER: &[(f32, &[&[Ring]])] = &[
    (12.0, &[&[J]]),
    (13.0, &[&[A, A_EYE], &[LEFT_DOT], &[RIGHT_DOT]]),
    (13.0, &[&[G]]),
    (11.5, &[&[E]]),
    (13.0, &[&[LAST_R, BOWL]]),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Steel,
    Brass,
    Hazard,
}

/// One solid piece of the logo.
pub struct Plate {
    /// Its outline, and then its holes.
    pub rings: Vec<Vec<Vec2>>,
    pub finish: Finish,
}

/// From left to right about the origin, and last the bar under them.
pub fn plates() -> Vec<Plate> {
    let words = [(PANZER, Finish::Steel), (JAEGER, Finish::Brass)];
    let letters = words.iter().flat_map(|&(word, finish)| word.iter().map(move |it| (it, finish)));
    let half = (letters.clone().map(|(&(width, _), _)| width + TRACKING).sum::<f32>()) / 2.0;
    let (mut plates, mut pen) = (Vec::new(), -half);
    for (&(width, pieces), finish) in letters {
        let placed = |ring: &Ring| ring.iter().map(|&(x, y)| vec2(pen + x, y)).collect();
        plates.extend(
            pieces.iter().map(|it| Plate { rings: it.iter().map(placed).collect(), finish }),
        );
        pen += width + TRACKING;
    }
    let (left, right) = (7.0 - half, half - 7.2);
    let bar = vec![
        vec2(left - 3.0, -6.0),
        vec2(right + 3.6, -6.0),
        vec2(right - 1.0, -2.0),
        vec2(left, -2.0),
    ];
    plates.push(Plate { rings: vec![bar], finish: Finish::Hazard });
    plates
}
