//! Text and the readouts, judged from their pixels.

use crate::font::{COLUMNS, Font};
use crate::glyph_cache::GlyphCache;
use crate::skin::{LIGHT_FONT, light_font};
use crate::testing::{Picture, bounds};
use crate::{FrameTimes, MARGIN, Readouts, Timings, UiRenderer, lacking_characters};
use content::{Assets, Quality};
use glam::{UVec2, Vec2, Vec4};
use image::GenericImageView;
use raster::Viewport;
use render::Stereo;
use std::time::Duration;

const BACKGROUND: u32 = 0x305070;
const SMALL: UVec2 = UVec2::new(320, 240);

fn built_in() -> Assets {
    Assets::new(None, Quality::High).unwrap()
}

fn picture(size: UVec2, mut draw: impl FnMut(&mut crate::Canvas)) -> Picture {
    let mut ui = UiRenderer::new(&built_in()).unwrap();
    Picture::render(size, BACKGROUND, |frame| {
        ui.draw(frame, size, &Stereo::default(), |canvas, _| draw(canvas))
    })
}

fn notice(size: UVec2, text: &str) -> Picture {
    let mut readouts = Readouts::default();
    readouts.notify(text);
    picture(size, |canvas| readouts.draw(canvas, Vec2::splat(MARGIN), 200.0, Timings::default()))
}

#[test]
fn at_the_stored_size_every_glyph_is_drawn_as_it_is_stored() {
    let assets = built_in();
    let font = light_font(&assets).unwrap();
    let stored = assets.image(&format!("{LIGHT_FONT}.png")).unwrap();
    let size = UVec2::from(stored.dimensions()) / UVec2::new(COLUMNS, font.sheet.rows());
    let glyph_cache = GlyphCache::new(1.0, size.as_vec2() / font.sheet.cell());
    assert!(font.ascii_rows < font.sheet.rows());

    for cell in 0..COLUMNS * font.sheet.rows() {
        let (sheet, index) = glyph_cache.find(&font, cell);
        let corners = [Vec2::ZERO, size.as_vec2()];
        let viewport = Viewport { x: 0, y: 0, width: size.x, height: size.y };
        let uv = corners.map(|corner| sheet.uv(index, corner));
        let drawn = Picture::render(size, 0, |frame| {
            frame.overlay(viewport, corners[1]).rectangle(&sheet.material, corners, uv, Vec4::ONE);
        });

        let original =
            stored.view(cell % COLUMNS * size.x, cell / COLUMNS * size.y, size.x, size.y);
        for (pixel, (.., texel)) in drawn.pixels.iter().zip(original.pixels()) {
            let blue = u32::from(texel[2]) * u32::from(texel[3]) / 255;
            assert!((pixel & 0xff).abs_diff(blue) <= 3, "cell {cell}");
        }
    }
}

#[test]
fn both_fonts_have_the_fractions_and_signs_of_school_mathematics() {
    let assets = built_in();
    let signs = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞×÷±−·≠≈≤≥≡≅∝√∛∞π∑∏∫∂∆∈∉⊂⊆∪∩∅∀∃¬∧∨∠⊥∥△°′″‰→⇒⇔⇌ℕℤℚℝℂⁿˣ⁽⁾₊ₙ";
    assert_eq!(lacking_characters(&assets, signs).unwrap(), []);
    let bold = Font::load(&assets, "hud/display", Vec2::new(12.0, 15.0), 12.0);
    for font in [light_font(&assets).unwrap(), bold.unwrap()] {
        assert!(font.lay_out(signs).all(|placed| placed.glyph.cell != Some(0)));
        assert_eq!(String::from_iter(font.lay_out("¾⅒").map(|placed| placed.part)), "³⁄₄¹⁄₁₀");
        assert_eq!(font.advance('¾'), font.lay_out("¾").map(|placed| placed.advance).sum::<f32>());
    }
}

#[test]
fn a_character_that_the_font_lacks_shows_as_a_box() {
    let boxed = notice(SMALL, "a\u{fffd}b");
    assert_ne!(boxed.differences(&notice(SMALL, "a b")), []);
    assert_ne!(boxed.differences(&notice(SMALL, "aäb")), []);
    for odd in ["a漢b", "a🙂b", "a\nb", "a\0b"] {
        assert_eq!(notice(SMALL, odd).differences(&boxed), [], "{odd:?}");
    }
}

#[test]
fn every_letter_of_europe_s_alphabets_is_drawn_and_differs_from_the_rest_of_its_alphabet() {
    for alphabet in [
        "aàáâãäåāăąæcçćčdďđðeèéêëėęěgğiìíîïıįlľłnñńňoòóôõöőøœrřsśşšșßtťțþuùúûüůűyýÿzźżž",
        "абвгґдђеёєжзиіїйјклљмнњопрстћуўфхцчџшщъыьэюя",
        "αάβγδεέζηήθιίϊκλμνξοόπρσςτυύφχψωώ",
    ] {
        let both_cases = format!("{alphabet} {}", alphabet.to_uppercase());
        assert_eq!(lacking_characters(&built_in(), &both_cases).unwrap(), []);
        let mut seen = std::collections::HashSet::new();
        for letter in alphabet.chars() {
            let pixels = notice(SMALL, &letter.to_string()).pixels;
            assert!(seen.insert(pixels), "{letter} looks like another letter");
        }
    }
    assert_eq!(lacking_characters(&built_in(), "“é” 漢 한 – 漢").unwrap(), ['漢', '한']);
}

#[test]
fn an_accent_looks_the_same_as_part_of_its_letter_or_after_it() {
    assert_eq!(
        notice(SMALL, "Zoë Йí").differences(&notice(SMALL, "Zoe\u{308} И\u{306}i\u{301}")),
        []
    );
}

#[test]
fn letters_have_sharp_stems() {
    for (size, stem) in [((320, 240), 1), ((1280, 720), 2), ((1920, 1080), 3)] {
        let pixels = notice(size.into(), "H").pixels;
        let redder_than = |level| pixels.iter().filter(|&&pixel| pixel >> 16 > level).count();
        assert_eq!([BACKGROUND >> 16, 0xd8].map(redder_than), [17 * stem * stem; 2]);
    }
}

#[test]
fn truncated_text_is_as_long_as_fits() {
    picture(SMALL, |canvas| {
        let (size, text) = (crate::Size::Body, "Zoë's long name");
        for (kept, ellipsis) in [("Zoë", ""), ("Zoë's lo...", "..."), ("Zo…", "…"), (text, "...")]
        {
            let width = canvas.text_width(size, kept);
            assert_eq!(canvas.truncate(size, width, text, ellipsis).to_string(), kept);
        }
    });
}

#[test]
fn the_frame_rate_shows_only_when_asked_for() {
    let mut slow = Readouts::default();
    slow.record(FrameTimes { interval: Duration::from_secs(1), ..FrameTimes::default() });
    for frame_rate in [false, true] {
        let timings = Timings { frame_rate, overlay: false };
        let [before, after] = [&Readouts::default(), &slow].map(|readouts| {
            picture(SMALL, |canvas| readouts.draw(canvas, Vec2::ZERO, 200.0, timings))
        });
        assert_eq!(before.differences(&after).is_empty(), !frame_rate);
    }
}

#[test]
fn a_slow_frame_stands_out_in_the_graph() {
    let (mut readouts, timings) =
        (Readouts::default(), Timings { frame_rate: true, overlay: true });
    let [quiet, spike] = [0, 2].map(Duration::from_millis).map(|scene| {
        readouts.record(FrameTimes { scene, ..FrameTimes::default() });
        picture(2 * SMALL, |canvas| readouts.draw(canvas, Vec2::ZERO, 200.0, timings))
    });
    let [min, max] = bounds(&quiet.differences(&spike));
    assert!((max - min).y > 20.0 * (max - min).x, "it covers {min} to {max}");
}

#[test]
fn a_replacement_sheet_of_the_wrong_size_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("hud")).unwrap();
    image::RgbaImage::new(5, 5).save(folder.path().join("hud/icons.png")).unwrap();
    let assets = Assets::new(Some(folder.path()), Quality::High).unwrap();
    let error = UiRenderer::new(&assets).err().unwrap();
    assert!(error.to_string().starts_with("hud/icons.png must divide evenly"), "{error}");
}
