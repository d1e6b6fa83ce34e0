//! A page with every widget, worked as a player would work it.

use super::state::contains;
use super::*;
use crate::{Layers, MenuOverlay, UiRenderer};
use Gesture::*;
use content::{Assets, Quality};
use glam::{UVec2, Vec2, uvec2, vec2};
use raster::Frame;
use render::{Stereo, StereoMode};

const ITEMS: usize = 40;
/// Rows, counting the heading.
const CHOICE: usize = 2;
const SLIDER: usize = 3;
const KEYS: usize = 5;

#[derive(Debug, Default, PartialEq)]
struct State {
    on: bool,
    chosen: usize,
    adjusted: Option<Adjustment>,
    name: String,
    edit: Option<KeyEdit>,
    item: Option<usize>,
    left: bool,
}

struct Fixture {
    overlay: MenuOverlay,
    menu: Menu,
    framing: Framing,
    size: UVec2,
    stereo: Stereo,
    state: State,
}

impl Fixture {
    fn new(framing: Framing) -> Self {
        let overlay = MenuOverlay::new(&Assets::new(None, Quality::High).unwrap()).unwrap();
        let (menu, stereo, state) = Default::default();
        let mut fixture = Self { overlay, menu, framing, size: uvec2(320, 240), stereo, state };
        fixture.pass(None);
        fixture
    }

    fn pass(&mut self, gesture: Option<Gesture>) {
        let (mut form, state) = (self.menu.form(gesture), &mut self.state);
        form.title(self.framing, "Title");
        form.heading("Heading");
        state.on ^= form.switch("Switch", state.on);
        form.help("Words that explain it, and are long enough to need a second line to do so.");
        form.choice("Choice", ["a", "b", "c"].iter(), &mut state.chosen);
        state.adjusted = form.slider("Slider", 0.5, "50").or(state.adjusted);
        form.entry("Entry", &mut state.name, 3);
        state.edit = form.keys("Keys", ["W"], true).or(state.edit);
        for item in 0..ITEMS {
            state.item = form.item(item, "detail").then_some(item).or(state.item);
        }
        state.left |= form.is_left();
        drop(form);
        let menu = Some(&mut self.menu);
        let layers = Layers {
            veil: 0.0,
            menu,
            opacity: 1.0,
            notices: std::iter::empty(),
            pointer: None,
            buttons: None,
        };
        self.overlay.draw(&mut Frame::new(), self.size, &self.stereo, layers);
    }

    fn make(&mut self, gestures: &[Gesture]) {
        gestures.iter().for_each(|&gesture| self.pass(Some(gesture)));
    }

    /// The place that is `share` of the way along a row's value.
    fn on(&self, row: usize, share: f32) -> Vec2 {
        let value = self.menu.rows[row].place.expect("the row is in view").value;
        value.centre().with_x(value.min.x + value.size().x * share)
    }
}

#[test]
fn the_keyboard_works_every_widget() {
    let mut fixture = Fixture::new(Framing::Page);
    fixture.make(&[Accept, Down, Left, Down, Right, Down]);
    fixture.make(&[Type('Я'), Type('\n'), Type('é'), Erase, Type('b'), Type('c'), Type('d')]);
    fixture.make(&[Down, Right, Right, Right, Erase, First, Up, Accept, Back]);
    let wanted = State {
        on: true,
        chosen: 2,
        adjusted: Some(Adjustment::Steps(1)),
        name: "Яbc".into(),
        edit: Some(KeyEdit::Clear(SLOTS - 1)),
        item: Some(ITEMS - 1),
        left: true,
    };
    assert_eq!(fixture.state, wanted);
}

#[test]
fn the_mouse_works_every_widget() {
    let mut fixture = Fixture::new(Framing::Page);
    fixture.make(&[
        Click(fixture.on(1, 0.5)),
        Click(fixture.on(CHOICE, 0.05)),
        Click(fixture.on(KEYS, 0.5)),
    ]);
    assert_eq!((fixture.state.on, fixture.state.chosen), (true, 2));
    assert_eq!(fixture.state.edit, Some(KeyEdit::Replace(1)));

    fixture.make(&[Click(fixture.on(SLIDER, -0.5)), Drag(fixture.on(SLIDER, 0.5))]);
    assert_eq!(fixture.state.adjusted, None, "a click on the label moved the slider");
    fixture.make(&[Click(fixture.on(SLIDER, 0.5)), Drag(fixture.on(KEYS, 3.0))]);
    assert_eq!(fixture.state.adjusted, Some(Adjustment::Share(1.0)));

    fixture.make(&[Scroll(99)]);
    fixture.make(&[Click(fixture.on(KEYS + ITEMS, 0.5))]);
    assert_eq!((fixture.state.item, fixture.state.left), (Some(ITEMS - 1), false));
}

#[test]
fn a_click_beside_it_closes_a_right_click_menu_but_not_a_page() {
    for (framing, closes) in [(Framing::Popup(vec2(0.9, 0.9)), true), (Framing::Page, false)] {
        let mut fixture = Fixture::new(framing);
        fixture.make(&[Click(Vec2::ZERO)]);
        assert_eq!(fixture.state.left, closes);
    }
}

#[test]
fn the_window_and_the_selected_row_stay_in_view_at_every_size_and_in_stereo() {
    let mut fixture = Fixture::new(Framing::Page);
    for (size, mode) in [
        (uvec2(320, 240), StereoMode::Off),
        (uvec2(600, 1024), StereoMode::SideBySide),
        (uvec2(1024, 960), StereoMode::AboveBelow),
        (uvec2(3840, 2160), StereoMode::Anaglyph),
    ] {
        (fixture.size, fixture.stereo.mode) = (size, mode);
        for framing in [Framing::Main, Framing::Dialog, Framing::Page, Framing::Popup(Vec2::ONE)] {
            fixture.framing = framing;
            for _ in 0..KEYS + ITEMS {
                fixture.make(&[Down]);
                let (window, row) =
                    (fixture.menu.outline.unwrap(), fixture.on(fixture.menu.selected, 0.5));
                assert!(window.min.min_element() >= 0.0 && window.max.max_element() <= 1.0);
                assert!(contains(window, row), "{framing:?} at {size}");
            }
        }
    }
}

#[test]
fn a_main_menu_has_a_scroll_bar_only_if_a_row_is_out_of_view() {
    let mut ui = UiRenderer::new(&Assets::new(None, Quality::High).unwrap()).unwrap();
    for size in [uvec2(320, 240), uvec2(640, 480), uvec2(800, 600), uvec2(1280, 720)] {
        for buttons in 1..20 {
            let mut menu = Menu::default();
            let mut form = menu.form(None);
            form.title(Framing::Main, "");
            for _ in 0..buttons {
                form.button("Button");
                form.help("Words that explain it, on two lines of the menu.");
            }
            drop(form);
            let mut scrolls = None;
            ui.draw(&mut Frame::new(), size, &Stereo::default(), |canvas, _| {
                scrolls = Some(menu.lay_out(canvas).scroll.is_some());
            });
            let hides = menu.rows().iter().any(|row| row.place.is_none());
            assert_eq!(scrolls, Some(hides), "{buttons} at {size}");
        }
    }
}
