//! Two typefaces from one set of strokes: a light one for text, a bold one for figures and titles.

use super::easel::{self, BLACK, Easel, WHITE, lit};
use super::shape::{Shape, line, rect};
use glam::{Vec2, vec2};
use image::RgbaImage;

const COLUMNS: u32 = 16;

/// A character, then its strokes between commas. A point is a column and a row: capitals fill rows
/// 0 to 6, small letters start at row 2 and tails reach row 8. The first glyph stands for any
/// character that is missing.
const GLYPHS: &str = "\
\u{fffd} 00 40 46 06 00,23|! 00 04,06|\" 00 01,20 21|# 10 16,30 36,02 42,04 44|\
$ 41 11 02 13 33 44 35 05,20 26|% 00 10 11 01 00,35 45 46 36 35,41 05|\
& 46 12 11 20 31 32 04 05 16 26 44|' 00 01|( 10 01 05 16|) 00 11 15 06|* 21 25,02 44,42 04|\
+ 21 25,03 43|, 15 16 07|- 03 33|. 06|/ 30 06|\
0 20 30 41 45 36 16 05 01 10 20|1 11 20 26,16 36|2 01 10 30 41 42 33 13 04 06 46|\
3 01 10 30 41 42 33 44 45 36 16 05,23 33|4 00 03 14 44,30 36|5 40 00 02 32 43 45 36 16 05|\
6 30 10 01 05 16 36 45 44 33 03|7 00 40 41 24 26|\
8 20 30 41 42 33 13 02 01 10 20,13 04 05 16 36 45 44 33|9 16 36 45 41 30 10 01 02 13 43|\
: 02,05|; 12,15 16 07|< 30 03 36|= 02 42,04 44|> 00 33 06|? 01 10 30 41 42 24,26|\
@ 36 16 05 01 10 30 41 44 24 22 42|\
A 06 01 10 30 41 46,04 44|B 00 30 41 42 33 44 45 36 06 00,03 33|C 41 30 10 01 05 16 36 45|\
D 00 30 41 45 36 06 00|E 40 00 06 46,03 33|F 40 00 06,03 33|G 41 30 10 01 05 16 36 45 43 23|\
H 00 06,40 46,03 43|I 00 20,10 16,06 26|J 40 45 36 16 05|K 00 06,40 41 23 45 46,03 23|L 00 06 46|\
M 00 06,40 46,00 23 40|N 00 06,40 46,00 46|O 20 30 41 45 36 16 05 01 10 20|P 06 00 30 41 42 33 03|\
Q 20 30 41 45 36 16 05 01 10 20,25 47|R 06 00 30 41 42 33 03,23 45 46|\
S 41 30 10 01 02 13 33 44 45 36 16 05|T 00 40,20 26|U 00 05 16 36 45 40|V 00 03 26 43 40|\
W 00 06,40 46,06 23 46|X 00 01 45 46,40 41 05 06|Y 00 01 23 41 40,23 26|Z 00 40 41 05 06 46|\
[ 10 00 06 16|\\ 00 36|] 00 10 16 06|^ 02 20 42|_ 07 47|` 00 11|\
a 12 32 43 46 16 05 14 44|b 00 06 36 45 43 32 02|c 32 12 03 05 16 36|d 40 46 16 05 03 12 42|\
e 36 16 05 03 12 32 43 44 04|f 30 20 11 16,02 32|g 18 38 47 42 12 03 05 16 46|h 00 06,02 32 43 46|\
i 00,02 06|j 20,22 27 18 08|k 00 06,32 14 36,04 14|l 00 05 16|m 06 02 32 43 46,22 26|\
n 06 02 32 43 46|o 22 32 43 45 36 16 05 03 12 22|p 08 02 32 43 45 36 06|q 48 42 12 03 05 16 46|\
r 06 02 22 33|s 42 12 03 14 34 45 36 06|t 10 15 26 36,02 32|u 02 05 16 46 42|v 02 04 26 44 42|\
w 02 05 16 25 36 45 42,23 25|x 02 46,42 06|y 02 05 16 46,42 47 38 18|z 02 42 06 46|\
{ 20 11 12 03 14 15 26|| 00 07|} 00 11 12 23 14 15 06|~ 03 12 34 43|\
ä 12 32 43 46 16 05 14 44,10,30|ö 22 32 43 45 36 16 05 03 12 22,10,30|ü 02 05 16 46 42,10,30|\
× 01 45,41 05|· 03|° 10 21 12 01 10";

#[derive(Clone, Copy)]
pub struct Face {
    pub name: &'static str,
    /// In units, as are the rest.
    cell: (u32, u32),
    /// From one column and row of the strokes' grid to the next.
    pitch: Vec2,
    weight: f32,
    capitals_only: bool,
}

pub const TEXT: Face =
    Face { name: "text", cell: (7, 10), pitch: Vec2::ONE, weight: 1.0, capitals_only: false };
pub const DISPLAY: Face = Face {
    name: "display",
    cell: (12, 15),
    pitch: vec2(1.5, 10.0 / 6.0),
    weight: 2.0,
    capitals_only: true,
};

impl Face {
    /// The characters, in the order of the sheet's cells.
    pub fn list(self) -> String {
        self.glyphs().map(|(character, _)| character).chain(['\n']).collect()
    }

    pub fn sheet(self) -> RgbaImage {
        let cells: Vec<Easel> = self.glyphs().map(|glyph| self.draw(glyph)).collect();
        easel::sheet(&cells, COLUMNS)
    }

    fn glyphs(self) -> impl Iterator<Item = (char, &'static str)> {
        let mut rest = GLYPHS;
        std::iter::from_fn(move || {
            let character = rest.chars().next()?;
            let after = &rest[character.len_utf8() + 1..];
            let (strokes, later) = after.split_once('|').unwrap_or((after, ""));
            rest = later;
            Some((character, strokes))
        })
        .filter(move |(character, _)| !(self.capitals_only && character.is_lowercase()))
    }

    fn draw(self, (character, strokes): (char, &str)) -> Easel {
        // Three bold stems need more room than two.
        let wide = self.capitals_only && "MW%#".contains(character);
        let pitch = if wide { self.pitch.with_x(2.0) } else { self.pitch };
        let place = |point: &str| {
            let [x, y] = [0, 1].map(|axis| f32::from(point.as_bytes()[axis] - b'0'));
            vec2(x, y) * pitch + self.weight / 2.0
        };
        let shape = Shape::union(
            strokes
                .split(',')
                .map(|stroke| pen(&stroke.split(' ').map(place).collect::<Vec<_>>(), self.weight)),
        );
        let sheen = if self.capitals_only { 0.025 } else { 0.0 };
        let mut easel = Easel::new(self.cell.0, self.cell.1);
        easel.fill(&shape.moved(0.5, 0.5).or(shape.moved(1.0, 1.0)), BLACK.with_w(0.7));
        easel.paint(&shape, |p| lit(WHITE, 1.0 - sheen * (p.y - 3.0)));
        easel
    }
}

/// A stroke that is square wherever only level and upright lines meet, so that it fills whole units.
fn pen(points: &[Vec2], weight: f32) -> Shape {
    let squares = points.iter().enumerate().filter_map(|(i, &point)| {
        let neighbours = &points[i.saturating_sub(1)..points.len().min(i + 2)];
        let (min, max) = (point - weight / 2.0, point + weight / 2.0);
        let square = neighbours.iter().all(|other| other.x == point.x || other.y == point.y);
        square.then(|| rect(min.x, min.y, max.x, max.y))
    });
    let path: Vec<(f32, f32)> = points.iter().map(|&point| point.into()).collect();
    Shape::union(squares.chain([line(&path, weight)]))
}
