//! A typeface: which cell of its sheet shows a character, and how wide that is.

use super::sheet::Artwork;
use crate::content::Assets;
use anyhow::{Context, Result, ensure};
use glam::{UVec2, Vec2};

const COLUMNS: u32 = 16;
const MAX_GLYPHS: usize = 1024;
/// Between letters, in the font's units.
pub const GAP: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// None for a space.
    pub cell: Option<u32>,
    /// In the font's units, with the gap that follows.
    pub advance: f32,
}

pub struct Font {
    pub artwork: Artwork,
    /// Of a capital, in the font's units.
    pub height: f32,
    /// Sorted by character.
    glyphs: Vec<(char, Glyph)>,
    ascii: [Glyph; 128],
    missing: Glyph,
}

impl Font {
    /// `STEM.txt` lists the characters in `STEM.png`. The first stands for any that is missing.
    pub fn load(assets: &Assets, stem: &str, cell: Vec2, height: f32) -> Result<Self> {
        let list = assets.bytes(&format!("{stem}.txt"))?;
        let list = str::from_utf8(&list).with_context(|| format!("{stem}.txt must be UTF-8"))?;
        let characters: Vec<char> =
            list.trim_start_matches('\u{feff}').lines().flat_map(str::chars).collect();
        ensure!(
            (1..=MAX_GLYPHS).contains(&characters.len()),
            "{stem}.txt must list between 1 and {MAX_GLYPHS} characters"
        );
        let grid = UVec2::new(COLUMNS, (characters.len() as u32).div_ceil(COLUMNS));
        let artwork = Artwork::load(assets, &format!("{stem}.png"), grid, cell)?;

        // Digits share the width of a zero, so that a changing figure stands still.
        let zero = characters.iter().position(|&character| character == '0');
        let glyph = |(index, &character): (u32, &char)| {
            let measured = zero.filter(|_| character.is_ascii_digit()).map_or(index, |i| i as u32);
            let advance = artwork.ink_width(measured).round() + GAP;
            (character, Glyph { cell: Some(index), advance })
        };
        let mut glyphs: Vec<_> = (0..).zip(&characters).map(glyph).collect();
        let missing = glyphs[0].1;
        glyphs.push((' ', Glyph { cell: None, advance: (height * 0.4).round() }));
        glyphs.sort_by_key(|entry| entry.0);
        let ascii =
            std::array::from_fn(|code| find(&glyphs, code as u8 as char).unwrap_or(missing));
        Ok(Self { artwork, height, glyphs, ascii, missing })
    }

    pub fn glyph(&self, character: char) -> Glyph {
        let quick = self.ascii.get(character as usize).copied();
        quick.or_else(|| find(&self.glyphs, character)).unwrap_or(self.missing)
    }
}

/// A capital stands in for a small letter that the font lacks.
fn find(glyphs: &[(char, Glyph)], character: char) -> Option<Glyph> {
    let exact = |wanted: char| glyphs.binary_search_by_key(&wanted, |entry| entry.0).ok();
    exact(character).or_else(|| exact(character.to_ascii_uppercase())).map(|index| glyphs[index].1)
}
