//! What the HUD shows, judged from its pixels.

use super::*;
use crate::rules::tests::{assignment_of, near, round};
use crate::rules::{Cheat, Command, Kind, Round};
use content::Quality;
use render::StereoMode;
use ui::testing::Picture;

const SIZE: UVec2 = UVec2::new(320, 240);

struct Fixture {
    game: Deadline,
    hud: Hud,
    overlay: Option<Overlay>,
    options: Options,
}

fn assets() -> Assets {
    Assets::new(None, Quality::Low).unwrap()
}

impl Fixture {
    fn new(game: Deadline) -> Self {
        Self {
            hud: Hud::new(&assets(), &game).unwrap(),
            game,
            overlay: None,
            options: Options::default(),
        }
    }

    fn wait(&mut self, seconds: u32) {
        for _ in 0..60 * seconds {
            self.game.tick(&Command::IDLE);
            self.hud.tick(&self.game);
        }
    }

    fn gather(&mut self, kind: Kind) {
        self.game.gather(kind);
        self.hud.tick(&self.game);
    }

    fn picture(&mut self, size: UVec2) -> Picture {
        let (options, overlay, timings) = (&self.options, self.overlay, Default::default());
        let state = HudState { size, options, yaw: 0.0, pointer: None, overlay, timings };
        Picture::render(size, 0, |frame| self.hud.draw(&self.game, &state, frame))
    }

    /// The pixels between two corners.
    fn part(&mut self, corners: [u32; 4]) -> Vec<u32> {
        self.picture(SIZE).crop(corners)
    }
}

#[test]
fn the_clock_the_score_and_the_inventory_show_under_any_overlay() {
    for overlay in [None, Some(Overlay::FloorMap), Some(Overlay::Assignment)] {
        let mut fixture = Fixture { overlay, ..Fixture::new(Deadline::staged()) };
        let mut changes = |part, change: fn(&mut Fixture)| {
            let before = fixture.part(part);
            change(&mut fixture);
            fixture.part(part) != before
        };
        assert!(changes([20, 215, 80, 238], |fixture| fixture.wait(2)), "clock");
        assert!(changes([275, 215, 320, 226], |fixture| fixture.gather(Kind::Wrong(0))), "score");
        assert!(
            changes([226, 20, 262, 32], |fixture| fixture.gather(Kind::Right(0))),
            "{overlay:?}"
        );
    }
}

#[test]
fn a_message_fades_after_ten_seconds() {
    let mut fixture = Fixture::new(Deadline::staged());
    let shown =
        |fixture: &mut Fixture| fixture.part([0, 0, 200, 16]).iter().any(|&pixel| pixel != 0);
    assert!(!shown(&mut fixture));
    fixture.gather(Kind::Wrong(0));
    fixture.wait(9);
    assert!(shown(&mut fixture));
    fixture.wait(1);
    assert!(!shown(&mut fixture));
}

#[test]
fn the_map_follows_the_student_and_the_assignment_lists_what_was_found() {
    let mut fixture =
        Fixture { overlay: Some(Overlay::FloorMap), ..Fixture::new(Deadline::staged()) };
    let mut marks = |east, north| {
        fixture.game.stand(near(east, north), 0.0);
        let picture = fixture.picture(SIZE).pixels;
        let amber = (0..SIZE.x * 200).filter(|&at| {
            matches!(picture[at as usize].to_be_bytes(), [_, 240..=255, 200..240, 130..190])
        });
        amber.map(|at| UVec2::new(at % SIZE.x, at / SIZE.x)).next_back().unwrap()
    };
    let (middle, north_east) = (marks(0.0, 0.0), marks(16.0, 16.0));
    assert!(north_east.x > middle.x + 40 && north_east.y + 40 < middle.y, "{middle} {north_east}");

    fixture.overlay = Some(Overlay::Assignment);
    let before = fixture.part([20, 80, 200, 150]);
    fixture.gather(Kind::Right(2));
    assert!(fixture.part([20, 80, 200, 150]) != before);
}

#[test]
fn every_screen_can_be_drawn_at_any_size_and_in_stereo() {
    let mut fixture = Fixture::new(Deadline::staged());
    fixture.options.stereo.mode = StereoMode::AboveBelow;
    for overlay in [Some(Overlay::FloorMap), Some(Overlay::Assignment), None] {
        fixture.overlay = overlay;
        for size in [(1, 1), (3, 700), (900, 2), (333, 218)].map(UVec2::from) {
            let picture = fixture.picture(size).pixels;
            let (left, right) = picture.split_at(picture.len() / 2);
            assert!(size.y % 2 == 1 || left == right, "{overlay:?} at {size}");
        }
        fixture.wait(91);
    }
}

#[test]
fn the_review_shows_every_explanation_on_pages_that_leave_the_status_bar_free() {
    let pages = |changed: Option<usize>| {
        let answers = round().right.into_iter().chain(round().wrong).enumerate();
        let text = |index| "Шш ".repeat(66) + if changed == Some(index) { "1" } else { "2" };
        let explanations = answers.map(|(index, answer)| (answer, text(index))).collect();
        let assignment = assignment_of([Round { explanations, seconds: 1, ..round() }]);
        let mut fixture = Fixture::new(Deadline::new(1, sim::Difficulty::Easy, assignment));
        fixture.game.once(Command { advance: true, ..Command::IDLE });
        fixture.wait(2);
        let (bar, mut pages) = (fixture.part([0, 215, 320, 240]), Vec::new());
        while fixture.hud.turn_page() {
            assert!(fixture.hud.turn_page(), "a page that was not seen stays");
            let picture = fixture.picture(SIZE);
            assert!(picture.crop([0, 215, 320, 240]) == bar);
            pages.push(picture.pixels);
        }
        pages
    };
    let plain = pages(None);
    assert!(plain.len() > 1 && (0..7).all(|index| pages(Some(index)) != plain));
}

#[test]
fn a_round_with_no_explanation_has_no_review() {
    let mut fixture = Fixture::new(Deadline::staged());
    fixture.wait(182);
    assert!(fixture.game.can_leave() && !fixture.hud.turn_page());
}

#[test]
fn the_result_of_any_round_names_the_key_that_goes_on() {
    for (rounds, cheat) in [(1, None), (2, None), (1, Some(Cheat::Fill)), (2, Some(Cheat::Fill))] {
        let assignment = assignment_of(vec![Round { seconds: 1, ..round() }; rounds]);
        let mut fixture = Fixture::new(Deadline::new(1, sim::Difficulty::Easy, assignment));
        fixture.game.run(0.1, Command { advance: true, cheat, ..Command::IDLE });
        fixture.wait(3);
        let unnamed = fixture.picture(SIZE).pixels;
        fixture.hud.keys.advance = "Enter".into();
        assert!(fixture.picture(SIZE).pixels != unnamed, "{rounds} rounds, {cheat:?}");
    }
}
