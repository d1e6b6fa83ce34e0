//! Lays out each piece's text to fit a face of its cube.

use crate::rules::Deadline;
use anyhow::Result;
use content::Assets;
use glam::{Vec2, vec2};
use raster::{Blend, Material, Mesh, Sampler, Texture, Vertex, Wrap};
use ui::font::{Font, GAP, PlacedGlyph};
use ui::skin::{LIGHT_FONT, light_font};
use ui::take_line;

/// The share of a face that text may fill.
const ROOM: f32 = 0.8;
/// Widths of a line to try, in the font's units. The first gives the largest letters.
const LINE_WIDTHS: std::ops::Range<u16> = 14..400;
/// A word that does not fit a line of this width is broken.
const LONGEST_WORD: f32 = 84.0;
/// From one line to the next, in the font's units.
const LEADING: f32 = 11.0;
const CHALK: f32 = 1.1;

/// The text of a round's pieces.
pub struct CubeLabels {
    pub material: Material,
    /// One for each piece that has text, within a square of side 1 round the origin, facing +Z.
    pub meshes: Vec<Option<Mesh>>,
    font: Font,
}

impl CubeLabels {
    pub fn new(assets: &Assets, game: &Deadline) -> Result<Self> {
        let font = light_font(assets)?;
        let mut material = Material::textured(&chalk(assets)?).with_blend(Blend::Add);
        material.decal = true;
        Ok(Self { material, meshes: meshes(&font, game), font })
    }

    pub fn begin_round(&mut self, game: &Deadline) {
        self.meshes = meshes(&self.font, game);
    }
}

fn meshes(font: &Font, game: &Deadline) -> Vec<Option<Mesh>> {
    let pieces = game.pieces().iter();
    pieces.map(|it| (!it.is_special()).then(|| mesh(font, game.text_of(it)))).collect()
}

/// The font's sheet at half its size, with thicker strokes and no shadows, to be read from afar.
fn chalk(assets: &Assets) -> Result<Texture> {
    let sheet = assets.image(&format!("{LIGHT_FONT}.png"))?;
    let ink =
        |x: u32, y: u32| sheet.get_pixel_checked(x, y).map_or(0, |texel| texel[0].min(texel[3]));
    let (width, height) = (sheet.width().div_ceil(2), sheet.height().div_ceil(2));
    let texel = |index: u32| {
        let (x, y) = (index % width * 2, index / width * 2);
        let (left, above) = (x.saturating_sub(1), y.saturating_sub(1));
        let corners = [(left, above), (x + 1, above), (left, y + 1), (x + 1, y + 1)];
        [255, 255, 255, corners.into_iter().map(|(x, y)| ink(x, y)).fold(0, u8::max)]
    };
    let rgba: Vec<u8> = (0..width * height).flat_map(texel).collect();
    Ok(Texture::new(width, height, &rgba, Sampler::new(assets.quality().filter(), Wrap::Clamp))?)
}

fn width(font: &Font, line: &str) -> f32 {
    line.chars().map(|character| font.advance(character)).sum::<f32>() - GAP
}

/// The lines of the narrowest square that holds `text`, and that square's side.
fn fit<'t>(font: &Font, text: &'t str) -> (Vec<&'t str>, f32) {
    let widest = text.split(' ').map(|word| width(font, word) + GAP).fold(0.0, f32::max);
    let measures =
        LINE_WIDTHS.map(f32::from).filter(|&measure| measure >= widest.min(LONGEST_WORD));
    let mut settings = measures.map(|measure| {
        let mut rest = text;
        let line = || take_line(&mut rest, measure, |it| font.advance(it));
        (std::iter::from_fn(line).collect::<Vec<_>>(), measure)
    });
    settings.find(|(lines, side)| lines.len() as f32 * LEADING <= *side).unwrap_or_default()
}

fn mesh(font: &Font, text: &str) -> Mesh {
    let (lines, side) = fit(font, text);
    let top = -((lines.len() as f32 - 1.0) * LEADING + font.height) / 2.0;
    let mut vertices = Vec::new();
    for (row, line) in lines.into_iter().enumerate() {
        let mut pen = vec2(-width(font, line) / 2.0, top + row as f32 * LEADING);
        for PlacedGlyph { glyph, offset, advance, .. } in font.lay_out(line) {
            let extent = font.sheet.cell().with_x(glyph.width.min(font.sheet.cell().x));
            let corners = [Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X].map(|corner| corner * extent);
            vertices.extend(glyph.cell.into_iter().flat_map(|cell| {
                corners.map(|corner| {
                    let place = (pen + offset + corner) * vec2(ROOM, -ROOM) / side;
                    let vertex = Vertex::new(place.extend(0.0), font.sheet.uv(cell, corner));
                    vertex.with_color(glam::Vec3::splat(CHALK).extend(1.0))
                })
            }));
            pen.x += advance;
        }
    }
    let quads = 0..vertices.len() as u32 / 4;
    let indices: Vec<u32> =
        quads.flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|n| 4 * quad + n)).collect();
    Mesh::new(&vertices, &indices).expect("each glyph has four corners")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_wraps_to_fit_its_cube_and_loses_nothing() {
        let font = light_font(&Assets::new(None, content::Quality::Low).unwrap()).unwrap();
        assert_eq!(fit(&font, "Blue whale").0, ["Blue", "whale"]);
        assert_eq!(fit(&font, "Reykjavík").0, ["Reykjavík"]);
        for text in
            ["7", "Съешь же ещё этих мягких французских булок", &"W".repeat(48), &"ά ".repeat(24)]
        {
            let (lines, side) = fit(&font, text.trim());
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
            let width = |line: &str| line.chars().map(|it| font.advance(it)).sum::<f32>();
            assert!(
                side < 90.0 && lines.iter().all(|line| width(line) <= side),
                "{lines:?} in {side}"
            );
        }
    }
}
