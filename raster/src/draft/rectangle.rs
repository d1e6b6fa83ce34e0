//! Finds the upright rectangles of an overlay, which cost half as much whole as in two triangles.

use crate::triangle::Triangle;

/// The corners at the ends of the diagonal, if these are the halves of one evenly coloured rectangle
/// with an upright picture. The planes of either half then hold for all of it.
#[inline(always)]
pub fn of(lower: &Triangle, upper: &Triangle) -> Option<[[i32; 2]; 2]> {
    fn is_upright<T: Copy + PartialEq>(lower: [[T; 2]; 3], upper: [[T; 2]; 3]) -> bool {
        let [first, last, _] = lower;
        lower[2] == [first[0], last[1]] && upper == [first, [last[0], first[1]], last]
    }
    let corners = |half: &Triangle| [half.places[0].at, half.places[1].at, half.places[2].at];
    let uvs = |half: &Triangle| [half.coats[0].uv, half.coats[1].uv, half.coats[2].uv];
    let colors = [&lower.coats[1], &lower.coats[2], &upper.coats[1]];
    let is_one = is_upright(corners(lower), corners(upper))
        && lower.draw() == upper.draw()
        && is_upright(uvs(lower), uvs(upper))
        && colors.iter().all(|coat| coat.color == lower.coats[0].color)
        && lower.places[0].q == lower.places[1].q;
    is_one.then_some([lower.places[0].at, lower.places[1].at])
}
