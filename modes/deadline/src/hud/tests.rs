//! What the HUD shows, judged from its pixels.

use super::*;
use crate::rules::tests::near;
use crate::rules::{Command, Kind};
use content::Quality;
use raster::{Backend, Renderer};
use render::StereoMode;
use ui::FrameTimes;
use ui::kit::light_font;

const SIZE: UVec2 = UVec2::new(320, 240);

struct Rig {
    game: Deadline,
    hud: Hud,
    overlay: Option<Overlay>,
    options: Options,
}

fn assets() -> Assets {
    Assets::new(None, Quality::Low).unwrap()
}

impl Rig {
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

    fn picture(&mut self, size: UVec2) -> Vec<u32> {
        let (options, overlay, mut frame) = (&self.options, self.overlay, Frame::new());
        let hud_state = HudState {
            size,
            options,
            yaw: 0.0,
            pointer: None,
            overlay,
            timings: Default::default(),
        };
        self.hud.draw(&self.game, &hud_state, &mut frame);
        let mut pixels = vec![0; size.element_product() as usize];
        let target = raster::Target::new(&mut pixels, size.x, size.y).unwrap();
        Renderer::new(Backend::best(), 1).unwrap().render(&frame, target);
        pixels
    }

    /// The pixels between two corners.
    fn part(&mut self, [left, top, right, bottom]: [usize; 4]) -> Vec<u32> {
        let picture = self.picture(SIZE);
        let rows = picture.chunks(SIZE.x as usize).take(bottom).skip(top);
        rows.flat_map(|row| &row[left..right]).copied().collect()
    }
}

#[test]
fn the_clock_the_score_the_inventory_and_the_frame_rate_show_under_any_overlay() {
    for overlay in [None, Some(Overlay::FloorMap), Some(Overlay::Assignment)] {
        let mut rig = Rig { overlay, ..Rig::new(Deadline::staged()) };
        let mut changes = |part, change: fn(&mut Rig)| {
            let before = rig.part(part);
            change(&mut rig);
            rig.part(part) != before
        };
        assert!(changes([20, 215, 80, 238], |rig| rig.wait(2)), "clock");
        assert!(changes([275, 215, 320, 226], |rig| rig.gather(Kind::Wrong(0))), "score");
        assert!(changes([226, 20, 262, 32], |rig| rig.gather(Kind::Right(0))), "{overlay:?}");
        let slow = |rig: &mut Rig| {
            let times = FrameTimes {
                interval: std::time::Duration::from_millis(50),
                ..FrameTimes::default()
            };
            (0..60).for_each(|_| rig.hud.readouts.record(times));
        };
        assert!(changes([275, 227, 320, 238], slow), "frame rate");
    }
}

#[test]
fn a_message_fades_after_ten_seconds() {
    let mut rig = Rig::new(Deadline::staged());
    let shown = |rig: &mut Rig| rig.part([0, 0, 200, 16]).iter().any(|&pixel| pixel != 0);
    assert!(!shown(&mut rig));
    rig.gather(Kind::Wrong(0));
    rig.wait(9);
    assert!(shown(&mut rig));
    rig.wait(1);
    assert!(!shown(&mut rig));
}

#[test]
fn the_map_follows_the_student_and_the_assignment_lists_what_was_found() {
    let mut rig = Rig { overlay: Some(Overlay::FloorMap), ..Rig::new(Deadline::staged()) };
    let mut marks = |east, north| {
        rig.game.stand(near(east, north), 0.0);
        let picture = rig.picture(SIZE);
        let amber = (0..SIZE.x * 200).filter(|&at| {
            matches!(picture[at as usize].to_be_bytes(), [_, 240..=255, 200..240, 130..190])
        });
        amber.map(|at| UVec2::new(at % SIZE.x, at / SIZE.x)).next_back().unwrap()
    };
    let (middle, north_east) = (marks(0.0, 0.0), marks(16.0, 16.0));
    assert!(north_east.x > middle.x + 40 && north_east.y + 40 < middle.y, "{middle} {north_east}");

    rig.overlay = Some(Overlay::Assignment);
    let before = rig.part([20, 80, 200, 150]);
    rig.gather(Kind::Right(2));
    assert!(rig.part([20, 80, 200, 150]) != before);
}

#[test]
fn every_screen_can_be_drawn_at_any_size_and_in_stereo() {
    let mut rig = Rig::new(Deadline::staged());
    rig.options.stereo.mode = StereoMode::AboveBelow;
    for overlay in [Some(Overlay::FloorMap), Some(Overlay::Assignment), None] {
        rig.overlay = overlay;
        for size in [(1, 1), (3, 700), (900, 2), (333, 218)].map(UVec2::from) {
            let picture = rig.picture(size);
            let (left, right) = picture.split_at(picture.len() / 2);
            assert!(size.y % 2 == 1 || left == right, "{overlay:?} at {size}");
        }
        rig.wait(91);
    }
}

#[test]
fn long_text_wraps_to_fit_its_cube_and_loses_nothing() {
    let font = light_font(&assets()).unwrap();
    assert_eq!(inscriptions::fit(&font, "Blue whale").0, ["Blue", "whale"]);
    assert_eq!(inscriptions::fit(&font, "Reykjavík").0, ["Reykjavík"]);
    for text in
        ["7", "Съешь же ещё этих мягких французских булок", &"W".repeat(48), &"ά ".repeat(24)]
    {
        let (lines, side) = inscriptions::fit(&font, text.trim());
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        let width = |line: &str| line.chars().map(|it| font.advance(it)).sum::<f32>();
        assert!(side < 90.0 && lines.iter().all(|line| width(line) <= side), "{lines:?} in {side}");
    }
}
