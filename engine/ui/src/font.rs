//! A typeface: which cell of its sheet shows a character, and how wide that is.
//!
//! An accented letter is built from its parts, so that a few accents serve every language, and so
//! is a fraction.

use super::sheet::SpriteSheet;
use anyhow::{Result, ensure};
use content::Assets;
use files::text;
use glam::{UVec2, Vec2, vec2};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;

pub const COLUMNS: u32 = 16;
const MAX_GLYPHS: usize = 1024;
/// Between letters, in the font's units.
pub const GAP: f32 = 1.0;

/// Each character here is shown as the one after it.
const LOOK_ALIKES: &str = "\
АAВBЕEЅSІIЈJКKМMНHОOРPСCТTХXаaеeѕsіiјjоoрpсcуyхxћħ\
ΑAΒBΓГΕEΖZΗHΙIΚKΜMΝNΟOΠПΡPΤTΥYΦФΧXκкνvοoµμÐĐ\
‘'’'‚,ʼ'′'“\"”\"„\"″\"‹<›>‐-‑-–-−-•·º°\
∑Σ∏П∆Δ⋅·∙·∗*∕/∣|∶:∼~⩽≤⩾≥≦≤≧≥✕×⨯×ϕφϵεϑθℏħ‒-―—´'⋯…⟂⊥⌀∅⟶→⟹⇒⟺⇔\u{a0} \u{2009} \u{202f} ";
const RAISED_DIGITS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const LOWERED_DIGITS: &str = "₀₁₂₃₄₅₆₇₈₉";
/// Small letters that are as tall as capitals.
const ASCENDERS: &str = "bdfhkltłđðþħбфђβδζθλξ";
/// Unicode's class of the accents that stand above their letter.
const ABOVE: u8 = 230;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// None for a space.
    pub cell: Option<u32>,
    /// In the font's units, with the gap that follows.
    pub width: f32,
    role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Tall,
    Short,
    Accent { above: bool },
}

impl Glyph {
    fn advance(self) -> f32 {
        if matches!(self.role, Role::Accent { .. }) { 0.0 } else { self.width }
    }
}

/// A glyph in a line.
pub struct PlacedGlyph {
    /// The part of a character that it shows.
    pub part: char,
    pub glyph: Glyph,
    /// From the pen, in the font's units.
    pub offset: Vec2,
    pub advance: f32,
}

pub struct Font {
    pub sheet: SpriteSheet,
    /// The height of a capital, in the font's units.
    pub height: f32,
    /// So many rows of the sheet hold all of its ASCII.
    pub ascii_rows: u32,
    /// Sorted by character.
    glyphs: Vec<(char, Glyph)>,
    ascii: [Glyph; 128],
    missing: Glyph,
}

impl Font {
    /// `STEM.txt` lists the characters in `STEM.png`. The first stands for any that is missing.
    pub fn load(assets: &Assets, stem: &str, cell: Vec2, height: f32) -> Result<Self> {
        let characters = list(assets, stem)?;
        let grid = UVec2::new(COLUMNS, (characters.len() as u32).div_ceil(COLUMNS));
        let sheet = SpriteSheet::load(assets, &format!("{stem}.png"), grid, cell)?;

        // Digits share the width of a zero, so that a changing figure stands still.
        let zero = characters.iter().position(|&character| character == '0');
        let glyph = |(index, &character): (u32, &char)| {
            let measured = zero.filter(|_| character.is_ascii_digit()).map_or(index, |i| i as u32);
            let width = sheet.ink_width(measured).round() + GAP;
            let role = match canonical_combining_class(character) {
                0 if character.is_lowercase() && !ASCENDERS.contains(character) => Role::Short,
                0 => Role::Tall,
                class => Role::Accent { above: class == ABOVE },
            };
            (character, Glyph { cell: Some(index), width, role })
        };
        let mut glyphs: Vec<_> = (0..).zip(&characters).map(glyph).collect();
        let missing = glyphs[0].1;
        glyphs.push((' ', Glyph { cell: None, width: (height * 0.4).round(), role: Role::Short }));
        glyphs.sort_by_key(|entry| entry.0);
        let ascii =
            std::array::from_fn(|code| find(&glyphs, code as u8 as char).unwrap_or(missing));
        let ascii_rows =
            characters.iter().rposition(char::is_ascii).unwrap_or(0) as u32 / COLUMNS + 1;
        Ok(Self { sheet, height, ascii_rows, glyphs, ascii, missing })
    }

    /// In the font's units.
    pub fn advance(&self, character: char) -> f32 {
        match self.ascii.get(character as usize) {
            Some(glyph) => glyph.advance(),
            None => parts([character].into_iter()).map(|part| self.glyph(part).advance()).sum(),
        }
    }

    /// The glyphs that show `line`, in order.
    pub fn lay_out(&self, line: &str) -> impl Iterator<Item = PlacedGlyph> {
        let accent_height = (self.height * 3.0 / 7.0).round();
        let mut parts = parts(line.chars()).peekable();
        let (mut letter_width, mut rise) = (0.0, 0.0);
        std::iter::from_fn(move || {
            let part = parts.next()?;
            let mut glyph = self.glyph(part);
            let mut offset = Vec2::ZERO;
            if let Role::Accent { above } = glyph.role {
                offset = vec2(-(letter_width + glyph.width) / 2.0, if above { -rise } else { 0.0 });
                rise += if above { accent_height } else { 0.0 };
            } else {
                let is_accent_above = |next: &char| canonical_combining_class(*next) == ABOVE;
                if glyph == self.glyph('i') && parts.peek().is_some_and(is_accent_above) {
                    glyph = self.glyph('ı');
                }
                letter_width = glyph.width;
                rise = if glyph.role == Role::Tall { accent_height } else { 1.0 };
            }
            Some(PlacedGlyph { part, glyph, offset, advance: glyph.advance() })
        })
    }

    fn glyph(&self, part: char) -> Glyph {
        let quick = self.ascii.get(part as usize).copied();
        quick.or_else(|| find(&self.glyphs, part)).unwrap_or(self.missing)
    }
}

/// The characters of `text` that would be shown as a box, each once.
pub fn lacking_characters(assets: &Assets, text: &str) -> Result<Vec<char>> {
    let drawn = list(assets, "hud/text")?;
    let shown = |part: char| substitutes(part).any(|one| one == ' ' || drawn.contains(&one));
    let mut missing: Vec<char> =
        text.nfc().filter(|whole| !parts([*whole].into_iter()).all(shown)).collect();
    missing.sort_unstable();
    missing.dedup();
    Ok(missing)
}

/// Takes letters apart from their accents, and ¾ into a raised 3, a slash and a lowered 4.
fn parts(text: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    text.nfd().flat_map(|character| {
        let is_fraction = matches!(character, '¼'..='¾' | '⅐'..='⅟');
        let mut digits = RAISED_DIGITS;
        let fraction =
            is_fraction.then(|| character.nfkd()).into_iter().flatten().map(move |part| {
                let small = part.to_digit(10).and_then(|digit| digits.chars().nth(digit as usize));
                small.unwrap_or_else(|| {
                    digits = LOWERED_DIGITS;
                    part
                })
            });
        fraction.chain((!is_fraction).then_some(character))
    })
}

fn list(assets: &Assets, stem: &str) -> Result<Vec<char>> {
    let list = assets.bytes(&format!("{stem}.txt"))?;
    let (list, is_whole) = text::decode_checked(&list);
    ensure!(is_whole, "{stem}.txt: {}", text::SAVE_AS_UTF8);
    let characters: Vec<char> = list.lines().flat_map(str::chars).collect();
    ensure!(
        (1..=MAX_GLYPHS).contains(&characters.len()),
        "{stem}.txt must list between 1 and {MAX_GLYPHS} characters"
    );
    Ok(characters)
}

fn find(glyphs: &[(char, Glyph)], character: char) -> Option<Glyph> {
    let exact = |wanted: char| glyphs.binary_search_by_key(&wanted, |entry| entry.0).ok();
    substitutes(character).find_map(exact).map(|index| glyphs[index].1)
}

/// What may show a character, best first: itself, one that looks the same, and then its capital.
fn substitutes(character: char) -> impl Iterator<Item = char> {
    let twin = |wanted: char| {
        let pairs = LOOK_ALIKES.chars().zip(LOOK_ALIKES.chars().skip(1)).step_by(2);
        pairs.filter(move |pair| pair.0 == wanted).map(|pair| pair.1)
    };
    let capital = if character == 'ß' { 'ẞ' } else { character }.to_uppercase().take(1);
    [character]
        .into_iter()
        .chain(capital)
        .flat_map(move |form| [form].into_iter().chain(twin(form)))
}
