//! Block letters for painted markings.

use crate::math::segment;
use glam::{Vec2, vec2};

/// Each stroke is a run of points, a column (0 to 4) and a row (0 to 8) each.
fn strokes(letter: char) -> &'static str {
    match letter {
        '0' | 'O' => "103041473818070110",
        '1' => "112028",
        '2' => "0110304143060848",
        '3' => "01103041433424 344547381807",
        '4' => "38300646",
        '5' => "400003334447381807",
        '7' => "004018",
        '8' => "143443413010010314050718384745 4534",
        'A' => "082048 1636",
        'B' => "003041433404 344547380800",
        'D' => "00304147380800",
        'E' => "40000848 0434",
        'H' => "0008 4048 0444",
        'I' => "1030 2028 1838",
        'K' => "0008 4005 2348",
        'L' => "000848",
        'N' => "08004840",
        'P' => "08003041443505",
        'R' => "08003041433404 2448",
        'S' => "413010010314344547381807",
        'T' => "0040 2028",
        'W' => "0018233840",
        'Z' => "00400848",
        ' ' => "",
        _ => panic!("there is no letter {letter:?}"),
    }
}

/// The signed distance to `words`, centred on the origin, with Y down.
pub fn text(p: Vec2, words: &str, height: f32) -> f32 {
    const ADVANCE: f32 = 6.6;
    let unit = height / 9.5;
    let p = p / unit + vec2(ADVANCE * words.len() as f32 / 2.0, 4.0);
    let place = (p.x / ADVANCE).floor();
    let letter = words.chars().nth(place as usize);
    let Some(letter) = letter.filter(|_| place >= 0.0 && (p.y - 4.0).abs() < 8.0) else {
        return height;
    };
    let p = p - vec2(place * ADVANCE + (ADVANCE - 4.0) / 2.0, 0.0);
    let point = |digits: &[u8; 2]| Vec2::from(digits.map(|digit| f32::from(digit - b'0')));
    let segments =
        strokes(letter).split(' ').flat_map(|run| run.as_bytes().as_chunks().0.windows(2));
    let distances = segments.map(|ends| segment(p, point(&ends[0]), point(&ends[1])));
    (distances.fold(9.0, f32::min) - 0.75) * unit
}
