//! The mode as a person has it: clicks and keys go in, and the war answers.

use super::opening::{STAGED_TICKS, staged};
use super::*;
use crate::app::controls::Preset;
use command::hud::Widget;
use command::rules::{Kind, Unit, skirmish};
use content::Quality;
use glam::{UVec2, Vec3, vec2};
use platform::{Button, Input, Key};
use sim::terrain::Hour;
use sim::{Difficulty, level_distance};

const SIZE: UVec2 = UVec2::new(320, 240);
const MIDDLE: Vec2 = vec2(0.5, 0.5 * 200.0 / 240.0);

struct Bench {
    mode: CommandMode,
    input: Input,
}

impl Bench {
    fn new() -> Self {
        let game = Match::local(&skirmish(1, 1, Difficulty::Easy, Hour::Day));
        let mode =
            CommandMode::new(&Assets::new(None, Quality::Low).unwrap(), game, Player::Person);
        let mut bench = Self { mode: mode.unwrap(), input: Input::holding(&[]) };
        bench.frame(MIDDLE, 1);
        bench
    }

    fn frame(&mut self, pointer: Vec2, ticks: u32) {
        let (mode, settings) = (&mut self.mode, &Settings::default());
        mode.point(Some(pointer));
        mode.steer(
            Controls { input: &self.input, keymap: Keymap::new(Preset::Classic, keys::ACTIONS) },
            settings,
        );
        self.input.begin_frame();
        (0..ticks).for_each(|_| mode.tick().unwrap());
        mode.draw(&mut Frame::new(), Moment::at_last_tick(SIZE), settings);
    }

    /// Holds a key or a button down at one place for some ticks, and lets go of it at another.
    fn drag(&mut self, key: Key, from: Vec2, ticks: u32, to: Vec2) {
        self.input.set_key(key, true);
        self.frame(from, ticks);
        self.input.set_key(key, false);
        self.frame(to, 1);
    }

    fn tap(&mut self, key: Key, place: Vec2) {
        self.drag(key, place, 1, place);
    }

    fn push(&mut self, button: Button, ticks: u32) {
        for (value, ticks) in [(1.0, ticks), (0.0, 1)] {
            self.input.set_button(button, value);
            // The mouse rests at an edge, where it would scroll the view.
            self.frame(Vec2::ZERO, ticks);
        }
    }

    /// Brings the gamepad's cursor to a place.
    fn stick_to(&mut self, place: Vec2) {
        for _ in 0..100 {
            let off = place - self.mode.mapper.cursor.place.unwrap();
            let ways = [
                (Button::RsRight, off.x),
                (Button::RsLeft, -off.x),
                (Button::RsDown, off.y),
                (Button::RsUp, -off.y),
            ];
            let Some(&(button, _)) = ways.iter().find(|way| way.1 > 0.011) else { return };
            self.push(button, 1);
        }
    }

    fn click(&mut self, widget: Widget) {
        self.tap(Key::LeftButton, on(widget, Vec2::ZERO));
    }

    fn army(&self) -> Vec<Unit> {
        self.mode.game.game().members(0, Squad::ALL).copied().collect()
    }

    fn seen(&self, point: Vec3) -> Vec2 {
        self.mode.shown.unwrap().0.project(None, point).unwrap().0
    }
}

/// `offset` is from -1 to 1 across the control.
fn on(widget: Widget, offset: Vec2) -> Vec2 {
    let rect = Layout::new(SIZE, true).rect(widget);
    (rect.centre() + offset * rect.size() / 2.0) / SIZE.as_vec2()
}

#[test]
fn each_classic_key_and_each_pad_flies_the_camera_its_own_way() {
    let mut bench = Bench::new();
    let keys =
        [[Key::A, Key::D], [Key::F, Key::R], [Key::S, Key::W], [Key::E, Key::Q], [Key::G, Key::T]];
    let pads = [
        (Widget::MovePad, Vec2::X),
        (Widget::TurnPad, -Vec2::Y),
        (Widget::MovePad, -Vec2::Y),
        (Widget::TurnPad, -Vec2::X),
    ];
    let by_key = keys
        .into_iter()
        .enumerate()
        .flat_map(|(axis, [less, more])| [(axis, 1.0, more, MIDDLE), (axis, -1.0, less, MIDDLE)]);
    let by_pad = pads
        .into_iter()
        .enumerate()
        .map(|(axis, (pad, way))| (axis, 1.0, Key::LeftButton, on(pad, way * 0.8)));
    for (axis, sign, key, place) in by_key.chain(by_pad) {
        let before = bench.mode.director.pose();
        bench.drag(key, place, 8, place);
        bench.frame(MIDDLE, 50);
        let (after, ahead) = (bench.mode.director.pose(), angle::heading(before.yaw));
        let moved = (after.position - before.position) / 100.0;
        let turned = [angle::wrap(after.yaw - before.yaw), after.pitch - before.pitch];
        let change =
            [moved.dot(angle::right_of(ahead)), moved.y, moved.dot(ahead), turned[0], turned[1]];
        for (other, change) in change.into_iter().enumerate() {
            assert!(
                if other == axis { change * sign > 0.08 } else { change.abs() < 0.01 },
                "{key:?} {axis}: {other} by {change}"
            );
        }
    }
}

#[test]
fn a_person_builds_below_the_camera_selects_sends_and_halts() {
    let mut bench = Bench::new();
    let home = bench.mode.game.game().sites()[0].position;
    let eye = bench.mode.director.pose().position;
    bench.click(Widget::Build(Kind::Tank));
    let below = bench.mode.game.game().within_territory(0, eye).unwrap();
    assert!(level_distance(bench.army()[3].position(), below) < 40.0);

    let [first, second] = [0, 1].map(|nth| bench.army()[nth]);
    bench.tap(Key::LeftButton, bench.seen(first.position()));
    assert_eq!(bench.mode.mapper.selection, Squad::of(first.id));
    bench.tap(Key::LeftButton, vec2(0.9, 0.1));
    assert!(bench.mode.mapper.selection.is_empty());
    bench.drag(Key::LeftButton, vec2(0.95, 0.65), 1, vec2(0.05, 0.02));
    assert!([first, second].iter().all(|unit| bench.mode.mapper.selection.has(unit.id)));

    bench.tap(Key::RightButton, on(Widget::Map, Vec2::ZERO));
    bench.frame(MIDDLE, 300);
    assert!(bench.army()[0].position().distance(home) > first.position().distance(home) + 60.0);
    bench.tap(Key::Space, MIDDLE);
    bench.frame(MIDDLE, 400);
    assert!(bench.army()[0].body.velocity.length() < 3.0);
    bench.click(Widget::Attack);
    assert_eq!(bench.mode.launches, bench.mode.mapper.selection.len());

    bench.click(Widget::Map);
    bench.frame(MIDDLE, 60);
    assert!(
        level_distance(
            bench.mode.director.pose().focus(bench.mode.game.game().terrain()),
            Vec3::ZERO
        ) < 150.0
    );
}

#[test]
fn a_pad_alone_builds_selects_sends_steers_and_launches_until_the_mouse_moves() {
    let mut bench = Bench::new();
    let eye = bench.mode.director.pose().position;
    bench.push(Button::DpadLeft, 1);
    bench.stick_to(on(Widget::Build(Kind::Plane), Vec2::ZERO));
    bench.push(Button::A, 1);
    assert!(bench.army()[3..].iter().map(|unit| unit.kind).eq([Kind::Tank, Kind::Plane]));
    let tank = bench.army()[0];
    bench.stick_to(bench.seen(tank.position()));
    bench.push(Button::A, 1);
    assert_eq!(bench.mode.mapper.selection, Squad::of(tank.id));
    bench.stick_to(vec2(0.5, 0.0));
    bench.push(Button::X, 120);
    assert!(bench.army()[0].position().distance(tank.position()) > 10.0);
    assert!(level_distance(bench.mode.director.pose().position, eye) < 0.1);

    bench.push(Button::Y, 1);
    let yaw = |bench: &Bench| angle::yaw_of(bench.army()[0].heading());
    let before = yaw(&bench);
    bench.push(Button::RsRight, 40);
    bench.push(Button::A, 1);
    assert!(angle::wrap(yaw(&bench) - before) < -0.2 && bench.mode.launches == 1);

    assert!(!bench.mode.uses_pointer());
    bench.input.add_motion(Vec2::splat(20.0));
    bench.frame(MIDDLE, 1);
    assert!(bench.mode.uses_pointer());
}

#[test]
fn in_control_units_the_left_edge_pushes_sideways_and_clicks_select_nothing() {
    let mut bench = Bench::new();
    let helicopter = bench.army()[2];
    bench.tap(Key::LeftButton, bench.seen(helicopter.position()));
    bench.click(Widget::Control);
    bench.frame(vec2(0.5, 0.8), 60);
    assert!(
        bench.army()[2].position().y > helicopter.position().y - 3.0,
        "it dived as the pointer left the panel"
    );
    bench.frame(MIDDLE.with_x(0.0), 30);
    assert!(bench.army()[2].body.velocity.dot(angle::right_of(helicopter.heading())) < -10.0);
    bench.drag(Key::LeftButton, vec2(0.05, 0.02), 1, vec2(0.95, 0.65));
    assert_eq!((bench.mode.mapper.selection, bench.mode.launches), (Squad::of(helicopter.id), 1));
    bench.frame(MIDDLE, 1);
    bench.frame(vec2(0.5, 0.8), 600);
    assert!(
        bench.mode.game.game().unit(helicopter.id).is_none() && bench.mode.mapper.steered.is_none()
    );
}

#[test]
fn skipping_the_guide_begins_the_real_match_afresh() {
    let mut bench = Bench::new();
    let setup = skirmish(1, 1, Difficulty::Easy, Hour::Day);
    bench.mode.lesson = bench.mode.game.local_mut().map(|war| (Lesson::begin(war), setup));
    bench.drag(Key::W, MIDDLE, 60, MIDDLE);
    assert_eq!(bench.mode.lesson.as_ref().unwrap().0.step(), Step::Build);
    bench.click(Widget::Skip);
    let mut fresh = War::new(&setup);
    (0..2).for_each(|_| fresh.tick(&[None; _]));
    assert!(
        bench.mode.lesson.is_none() && bench.mode.game.game().state_hash() == fresh.state_hash()
    );
}

#[test]
fn the_guide_shows_a_tank_when_it_asks_for_one() {
    let mut bench = Bench::new();
    let setup = skirmish(1, 1, Difficulty::Easy, Hour::Day);
    bench.mode.lesson = bench.mode.game.local_mut().map(|war| (Lesson::begin(war), setup));
    bench.drag(Key::W, MIDDLE, 150, MIDDLE);
    bench.click(Widget::Build(Kind::Helicopter));
    bench.frame(MIDDLE, 90);
    assert_eq!(bench.mode.lesson.as_ref().unwrap().0.step(), Step::Select);
    let tank = bench.army().into_iter().find(|unit| unit.kind == Kind::Tank).unwrap();
    assert!(bench.seen(tank.position()).distance(MIDDLE) < 0.25);
}

#[test]
fn every_control_is_within_the_picture_and_takes_its_own_clicks_at_any_size() {
    for size in
        [(320, 240), (640, 480), (1280, 1024), (1280, 720), (1366, 768), (3840, 1080), (200, 400)]
    {
        let layout = Layout::new(size.into(), true);
        for widget in Widget::ALL {
            let rect = layout.rect(widget).grown(-0.1);
            assert!(rect.min.min_element() >= 0.0 && rect.max.cmple(layout.size).all());
            assert_eq!(
                [rect.min, rect.max].map(|it| layout.widget_at(it / layout.size)),
                [Some(widget); 2]
            );
        }
    }
}

#[test]
fn the_bench_scenes_have_their_units_all_through_and_most_are_fighting() {
    for (units, sides) in [(200, 8), (50, 2)] {
        let mut mode = staged(&Assets::new(None, Quality::Low).unwrap(), units, sides).unwrap();
        let counts = (0..STAGED_TICKS).map(|_| {
            mode.tick().unwrap();
            let war = mode.game.game();
            [war.units().count(), war.units().filter(|unit| unit.target.is_some()).count()]
        });
        let sums = counts.fold([0, 0], |sums, counts| [sums[0] + counts[0], sums[1] + counts[1]]);
        let [alive, fighting] = sums.map(|sum| sum / STAGED_TICKS as usize);
        println!("{alive} units, {fighting} of them fighting");
        assert!(alive >= units && 2 * fighting > units, "{alive}, {fighting}");
    }
}
