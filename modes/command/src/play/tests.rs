//! The mode as a person has it: clicks and keys go in, and the war answers.

use super::start::{BENCH_TICKS, bench_battle};
use super::*;
use crate::hud::{Tool, Widget};
use crate::rules::{Kind, SiteKind, Task, Unit, Upgrade, skirmish};
use client::controls::Preset;
use content::Quality;
use glam::{UVec2, Vec3, vec2};
use level::terrain::TimeOfDay;
use platform::{Button, Input, Key};
use sim::{Difficulty, flat_distance};

const SIZE: UVec2 = UVec2::new(320, 240);
const MIDDLE: Vec2 = vec2(0.5, 0.5 * 200.0 / 240.0);

struct Fixture {
    mode: CommandMode,
    input: Input,
}

impl Fixture {
    fn new() -> Self {
        let game = Match::local(&skirmish(1, 1, Difficulty::Easy, TimeOfDay::Day));
        let mode =
            CommandMode::new(&Assets::new(None, Quality::Low).unwrap(), game, Player::Person);
        let mut fixture = Self { mode: mode.unwrap(), input: Input::holding(&[]) };
        fixture.frame(MIDDLE, 1);
        fixture
    }

    fn frame(&mut self, pointer: Vec2, ticks: u32) {
        let (mode, settings) = (&mut self.mode, &Settings::default());
        mode.point(Some(pointer));
        mode.handle_input(
            Controls { input: &self.input, keymap: Keymap::new(Preset::Classic, keys::ACTIONS) },
            settings,
        );
        self.input.begin_frame();
        (0..ticks).for_each(|_| mode.tick().unwrap());
        mode.draw(&mut Frame::new(), FrameInfo::at_last_tick(SIZE), settings);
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

    fn chord(&mut self, held: Key, key: Key, place: Vec2) {
        self.input.set_key(held, true);
        self.tap(key, place);
        self.input.set_key(held, false);
    }

    fn war(&mut self) -> &mut War {
        self.mode.game.local_mut().unwrap()
    }

    fn focus(&self) -> Vec3 {
        view::focus(self.mode.camera_control.pose(), self.mode.game.game().terrain())
    }

    /// Where a point of the island is on the minimap.
    fn on_map(&self, point: Vec3) -> Vec2 {
        on(Widget::Map, vec2(point.x, point.z) / self.mode.game.game().terrain().half_side())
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
        self.mode.shown.unwrap().0.project(point).unwrap()
    }
}

/// `offset` is from -1 to 1 across the control.
fn on(widget: Widget, offset: Vec2) -> Vec2 {
    let rect = Layout::new(SIZE, true).rect(widget);
    (rect.centre() + offset * rect.size() / 2.0) / SIZE.as_vec2()
}

#[test]
fn each_classic_key_and_each_pad_flies_the_camera_its_own_way() {
    let mut fixture = Fixture::new();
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
        let before = fixture.mode.camera_control.pose();
        fixture.drag(key, place, 8, place);
        fixture.frame(MIDDLE, 50);
        let (after, ahead) = (fixture.mode.camera_control.pose(), angle::heading(before.yaw));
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
    let mut fixture = Fixture::new();
    let home = fixture.mode.game.game().sites()[0].position;
    let eye = fixture.mode.camera_control.pose().position;
    fixture.click(Widget::Build(Kind::Tank));
    let below = fixture.mode.game.game().within_territory(0, eye).unwrap();
    assert!(flat_distance(fixture.army()[3].position(), below) < 40.0);

    let [first, second] = [0, 1].map(|nth| fixture.army()[nth]);
    fixture.tap(Key::LeftButton, fixture.seen(first.position()));
    assert_eq!(fixture.mode.mapper.selection, Squad::of(first.id));
    fixture.tap(Key::LeftButton, vec2(0.9, 0.1));
    assert!(fixture.mode.mapper.selection.is_empty());
    fixture.drag(Key::LeftButton, vec2(0.95, 0.65), 1, vec2(0.05, 0.02));
    assert!([first, second].iter().all(|unit| fixture.mode.mapper.selection.has(unit.id)));

    fixture.tap(Key::RightButton, on(Widget::Map, Vec2::ZERO));
    fixture.frame(MIDDLE, 300);
    assert!(fixture.army()[0].position().distance(home) > first.position().distance(home) + 60.0);
    fixture.tap(Key::Space, MIDDLE);
    fixture.frame(MIDDLE, 400);
    assert!(fixture.army()[0].body.velocity.length() < 3.0);
    fixture.click(Widget::Attack);
    assert_eq!(fixture.mode.launches, fixture.mode.mapper.selection.len());

    fixture.click(Widget::Map);
    fixture.frame(MIDDLE, 60);
    assert!(
        flat_distance(
            crate::view::focus(
                fixture.mode.camera_control.pose(),
                fixture.mode.game.game().terrain()
            ),
            Vec3::ZERO
        ) < 150.0
    );
}

#[test]
fn a_pad_alone_builds_selects_sends_steers_and_launches_until_the_mouse_moves() {
    let mut fixture = Fixture::new();
    let eye = fixture.mode.camera_control.pose().position;
    fixture.push(Button::DpadLeft, 1);
    fixture.stick_to(on(Widget::Build(Kind::Plane), Vec2::ZERO));
    fixture.push(Button::A, 1);
    assert!(fixture.army()[3..].iter().map(|unit| unit.kind).eq([Kind::Tank, Kind::Plane]));
    let tank = fixture.army()[0];
    fixture.stick_to(fixture.seen(tank.position()));
    fixture.push(Button::A, 1);
    assert_eq!(fixture.mode.mapper.selection, Squad::of(tank.id));
    fixture.stick_to(vec2(0.5, 0.0));
    fixture.push(Button::X, 120);
    assert!(fixture.army()[0].position().distance(tank.position()) > 10.0);
    assert!(flat_distance(fixture.mode.camera_control.pose().position, eye) < 0.1);

    fixture.push(Button::Y, 1);
    let yaw = |fixture: &Fixture| angle::yaw_of(fixture.army()[0].heading());
    let before = yaw(&fixture);
    fixture.push(Button::RsRight, 40);
    fixture.push(Button::A, 1);
    assert!(angle::wrap(yaw(&fixture) - before) < -0.2 && fixture.mode.launches == 1);

    assert!(!fixture.mode.uses_pointer());
    fixture.input.add_motion(Vec2::splat(20.0));
    fixture.frame(MIDDLE, 1);
    assert!(fixture.mode.uses_pointer());
}

#[test]
fn in_control_units_the_left_edge_pushes_sideways_and_clicks_select_nothing() {
    let mut fixture = Fixture::new();
    let helicopter = fixture.army()[2];
    fixture.tap(Key::LeftButton, fixture.seen(helicopter.position()));
    fixture.click(Widget::Control);
    fixture.frame(vec2(0.5, 0.8), 60);
    assert!(
        fixture.army()[2].position().y > helicopter.position().y - 3.0,
        "it dived as the pointer left the panel"
    );
    fixture.frame(MIDDLE.with_x(0.0), 30);
    assert!(fixture.army()[2].body.velocity.dot(angle::right_of(helicopter.heading())) < -10.0);
    fixture.drag(Key::LeftButton, vec2(0.05, 0.02), 1, vec2(0.95, 0.65));
    assert_eq!(
        (fixture.mode.mapper.selection, fixture.mode.launches),
        (Squad::of(helicopter.id), 1)
    );
    fixture.frame(MIDDLE, 1);
    fixture.frame(vec2(0.5, 0.8), 600);
    assert!(
        fixture.mode.game.game().unit(helicopter.id).is_none()
            && fixture.mode.mapper.steered.is_none()
    );
}

#[test]
fn skipping_the_guide_begins_the_real_match_afresh() {
    let mut fixture = Fixture::new();
    let setup = skirmish(1, 1, Difficulty::Easy, TimeOfDay::Day);
    fixture.mode.tutorial = fixture.mode.game.local_mut().map(|war| (Tutorial::begin(war), setup));
    fixture.drag(Key::W, MIDDLE, 60, MIDDLE);
    assert_eq!(fixture.mode.tutorial.as_ref().unwrap().0.step(), Step::Build);
    fixture.click(Widget::Skip);
    let mut fresh = War::new(&setup);
    (0..2).for_each(|_| fresh.tick(&[None; _]));
    assert!(
        fixture.mode.tutorial.is_none()
            && fixture.mode.game.game().state_hash() == fresh.state_hash()
    );
}

#[test]
fn the_guide_shows_a_tank_when_it_asks_for_one() {
    let mut fixture = Fixture::new();
    let setup = skirmish(1, 1, Difficulty::Easy, TimeOfDay::Day);
    fixture.mode.tutorial = fixture.mode.game.local_mut().map(|war| (Tutorial::begin(war), setup));
    fixture.drag(Key::W, MIDDLE, 150, MIDDLE);
    fixture.click(Widget::Build(Kind::Helicopter));
    fixture.frame(MIDDLE, 90);
    assert_eq!(fixture.mode.tutorial.as_ref().unwrap().0.step(), Step::Select);
    let tank = fixture.army().into_iter().find(|unit| unit.kind == Kind::Tank).unwrap();
    assert!(fixture.seen(tank.position()).distance(MIDDLE) < 0.25);
}

#[test]
fn every_control_is_within_the_picture_and_takes_its_own_clicks_at_any_size() {
    for size in
        [(320, 240), (640, 480), (1280, 1024), (1280, 720), (1366, 768), (3840, 1080), (200, 400)]
    {
        let layout = Layout::new(size.into(), true);
        for widget in Widget::all() {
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
        let mut mode =
            bench_battle(&Assets::new(None, Quality::Low).unwrap(), units, sides).unwrap();
        let counts = (0..BENCH_TICKS).map(|_| {
            mode.tick().unwrap();
            let war = mode.game.game();
            [war.units().count(), war.units().filter(|unit| unit.target.is_some()).count()]
        });
        let sums = counts.fold([0, 0], |sums, counts| [sums[0] + counts[0], sums[1] + counts[1]]);
        let [alive, fighting] = sums.map(|sum| sum / BENCH_TICKS as usize);
        println!("{alive} units, {fighting} of them fighting");
        assert!(alive >= units && 2 * fighting > units, "{alive}, {fighting}");
    }
}

#[test]
fn ctrl_and_a_digit_keeps_a_group_which_the_digit_selects_and_twice_looks_at() {
    let mut fixture = Fixture::new();
    fixture.tap(Key::Z, MIDDLE);
    let group = fixture.mode.mapper.selection;
    fixture.chord(Key::LeftCtrl, Key::Digit1, MIDDLE);
    assert_eq!(fixture.army().len(), 3, "it built something");
    fixture.chord(Key::LeftShift, Key::Digit1, MIDDLE);
    fixture.tap(Key::Z, MIDDLE);
    assert_eq!(fixture.mode.mapper.selection.len(), 4);
    fixture.click(Widget::Map);
    for presses in [1, 2] {
        fixture.frame(MIDDLE, 60);
        (0..presses).for_each(|_| fixture.tap(Key::Digit1, MIDDLE));
        fixture.frame(MIDDLE, 60);
        let is_shown = flat_distance(fixture.focus(), fixture.army()[0].position()) < 100.0;
        assert_eq!((fixture.mode.mapper.selection, is_shown), (group, presses == 2));
    }
}

#[test]
fn shift_queues_waypoints_and_new_units_go_to_the_rally_point() {
    let mut fixture = Fixture::new();
    let home = fixture.war().sites()[0].position;
    let (aside, rally) = (home + angle::right_of(home).normalize() * 400.0, home * 0.45);
    fixture.tap(Key::LeftButton, fixture.seen(fixture.army()[2].position()));
    fixture.tap(Key::RightButton, fixture.on_map(aside));
    fixture.tap(Key::V, MIDDLE);
    fixture.chord(Key::LeftShift, Key::LeftButton, fixture.on_map(home * 0.8));
    assert_eq!(fixture.mode.mapper.route.of(fixture.mode.mapper.selection).len(), 2);
    fixture.click(Widget::Tool(Tool::Rally));
    fixture.tap(Key::LeftButton, fixture.on_map(rally));
    fixture.click(Widget::Build(Kind::Tank));
    for (unit, place) in [(2, aside), (2, home * 0.8), (3, rally)] {
        let arrives = |_| {
            fixture.frame(MIDDLE, 30);
            flat_distance(fixture.army()[unit].position(), place) < 70.0
        };
        assert!((0..40).any(arrives), "{unit} never came to {place}");
    }
    assert!(fixture.mode.mapper.route.of(fixture.mode.mapper.selection).is_empty());
}

#[test]
fn the_small_buttons_build_a_turret_where_one_can_stand_and_begin_an_upgrade() {
    let mut fixture = Fixture::new();
    let (war, kind) = (fixture.war(), SiteKind::Turret);
    let home = war.sites()[0].position;
    let mut ring = (0..40).map(|nth| home + angle::heading(nth as f32) * 130.0);
    let free = ring.find(|&at| war.obstacle(0, kind, at).is_none()).unwrap();
    fixture.click(Widget::Tool(Tool::Construct(kind)));
    for (place, built) in [(Vec3::ZERO, 0), (free, 1)] {
        fixture.tap(Key::LeftButton, fixture.on_map(place));
        assert_eq!(fixture.war().structures(0, kind), built);
    }
    fixture.frame(MIDDLE, 5 * TICKS_PER_SECOND);
    fixture.click(Widget::Tool(Tool::Research(Upgrade::Oil)));
    assert!(fixture.mode.mapper.armed.is_none() && fixture.war().research(0).running.is_some());
}

#[test]
fn an_army_is_announced_before_it_fires_then_the_siren_sounds_and_a_key_looks_there() {
    let mut fixture = Fixture::new();
    let war = fixture.war();
    let home = war.sites()[0].position;
    war.set_occupant(1, sim::multiplayer::Occupant::Person { pick: 0 });
    war.deploy(1, [Kind::Tank; 16], home * 0.1, home);
    war.apply_order(1, Order::Assign(Squad::ALL, Task::Attack(Target::Site(0))));
    fixture.click(Widget::Map);
    let mut threats = Vec::new();
    while !fixture.mode.sound.siren {
        fixture.frame(MIDDLE, 30);
        threats.extend(fixture.mode.alarms.last.map(|alarm| alarm.threat));
        assert!(fixture.war().now() < 90 * TICKS_PER_SECOND);
    }
    assert!(threats.iter().filter(|&&threat| threat == Threat::Army).count() > 10, "{threats:?}");
    fixture.tap(Key::J, MIDDLE);
    fixture.frame(MIDDLE, 60);
    assert!(flat_distance(fixture.focus(), home) < 80.0);
}
