use crate::font::COLUMNS;
use crate::kit::{LIGHT_FONT, light_font};
use crate::lettering::Lettering;
use content::{Assets, Quality};
use glam::{UVec2, Vec2, Vec4};
use image::GenericImageView;
use raster::{Backend, Frame, Renderer, Target, Viewport};

#[test]
fn at_the_stored_size_every_glyph_is_drawn_as_it_is_stored() {
    let assets = Assets::new(None, Quality::High).unwrap();
    let font = light_font(&assets).unwrap();
    let stored = assets.image(&format!("{LIGHT_FONT}.png")).unwrap();
    let size = UVec2::from(stored.dimensions()) / UVec2::new(COLUMNS, font.artwork.rows());
    let lettering = Lettering::new(1.0, size.as_vec2() / font.artwork.cell());
    let mut renderer = Renderer::new(Backend::best(), 1).unwrap();
    assert!(font.ascii_rows < font.artwork.rows());

    for cell in 0..COLUMNS * font.artwork.rows() {
        let (sheet, index) = lettering.find(&font, cell);
        let corners = [Vec2::ZERO, size.as_vec2()];
        let mut frame = Frame::new();
        let viewport = Viewport { x: 0, y: 0, width: size.x, height: size.y };
        let uv = corners.map(|corner| sheet.uv(index, corner));
        frame.overlay(viewport, corners[1]).rectangle(&sheet.material, corners, uv, Vec4::ONE);
        let mut drawn = vec![0; size.element_product() as usize];
        renderer.render(&frame, Target::new(&mut drawn, size.x, size.y).unwrap());

        let original =
            stored.view(cell % COLUMNS * size.x, cell / COLUMNS * size.y, size.x, size.y);
        for (pixel, (.., texel)) in drawn.iter().zip(original.pixels()) {
            let blue = u32::from(texel[2]) * u32::from(texel[3]) / 255;
            assert!((pixel & 0xff).abs_diff(blue) <= 3, "cell {cell}");
        }
    }
}

#[test]
fn both_fonts_have_the_fractions_and_signs_of_school_mathematics() {
    let assets = Assets::new(None, Quality::High).unwrap();
    let signs = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞×÷±−·≠≈≤≥≡≅∝√∛∞π∑∏∫∂∆∈∉⊂⊆∪∩∅∀∃¬∧∨∠⊥∥△°′″‰→⇒⇔⇌ℕℤℚℝℂⁿˣ⁽⁾₊ₙ";
    assert_eq!(crate::lacking_characters(&assets, signs).unwrap(), []);
    let bold = crate::font::Font::load(&assets, "hud/display", Vec2::new(12.0, 15.0), 12.0);
    for font in [light_font(&assets).unwrap(), bold.unwrap()] {
        assert!(font.set(signs).all(|placed| placed.glyph.cell != Some(0)));
        assert_eq!(String::from_iter(font.set("¾⅒").map(|placed| placed.part)), "³⁄₄¹⁄₁₀");
        assert_eq!(font.advance('¾'), font.set("¾").map(|placed| placed.advance).sum::<f32>());
    }
}
