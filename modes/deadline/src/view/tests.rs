//! These draw real frames, small ones, and look at the pixels.

use super::*;
use crate::rules::tests::{assignment, near};
use crate::rules::{Autopilot, Cheat, Command, Kind, Ray, Target};
use content::Quality;
use glam::{UVec2, Vec2, Vec3};
use level::maze::{Cell, Side};
use render::{Culling, Offscreen, Stereo, StereoMode};
use sim::rng::Rng;
use sim::{Difficulty, Simulation, World};

const SIZE: UVec2 = UVec2::new(192, 120);

struct Fixture {
    game: Deadline,
    scene: DeadlineScene,
    options: Options,
    target: Offscreen,
}

impl Fixture {
    fn new(game: Deadline) -> Self {
        let assets = Assets::new(None, Quality::Low).unwrap();
        let scene = DeadlineScene::new(&assets, &game).unwrap();
        Self { game, scene, options: Options::default(), target: Offscreen::new(SIZE).unwrap() }
    }

    fn play(&mut self, ticks: u32, command: Command) {
        for _ in 0..ticks {
            self.game.tick(&command);
            self.scene.tick(&self.game);
        }
    }

    fn params(&self) -> FrameParams {
        FrameParams::at_last_tick(SIZE, self.game.student().yaw, 0.0)
    }

    /// With whether it is a first-person view.
    fn viewpoint(&self) -> (Viewpoint, bool) {
        self.scene.camera.viewpoint(&self.game, &self.params(), self.options.field_of_view)
    }

    fn picture(&mut self) -> Vec<u32> {
        let params = self.params();
        self.scene.draw(&self.game, &self.options, &params, self.target.begin());
        self.target.render().unwrap()
    }

    /// The picture with one piece alone in it, or with none.
    fn picture_of(&mut self, piece: Option<usize>) -> Vec<u32> {
        let count = self.game.pieces().len();
        (0..count).for_each(|index| self.game.piece_mut(index).taken = Some(index) != piece);
        let picture = self.picture();
        (0..count).for_each(|index| self.game.piece_mut(index).taken = false);
        picture
    }
}

/// Light and texture are worked out for blocks of pixels, so what is beside a cube shifts a little.
fn alike(a: u32, b: u32) -> bool {
    a.to_be_bytes().into_iter().zip(b.to_be_bytes()).all(|(a, b)| a.abs_diff(b) <= 16)
}

/// How many pixels have far more of one channel, 0 for red to 2 for blue, than of the others.
fn strongly(pixels: &[u32], channel: usize) -> usize {
    let stands_out = |pixel: &&u32| {
        let [_, color @ ..] = pixel.to_be_bytes().map(u32::from);
        color[channel] > 110 && (1..3).all(|n| color[channel] > 2 * color[(channel + n) % 3])
    };
    pixels.iter().filter(stands_out).count()
}

#[test]
fn a_click_picks_the_piece_whose_pixel_is_under_the_pointer() {
    let mut game = Deadline::staged();
    game.build_wall(Cell::new(1, 2), Side::North);
    game.build_wall(Cell::new(2, 2), Side::South);
    (0..5).for_each(|_| _ = game.put(Kind::Right(0), Vec3::ZERO));
    let (mut fixture, mut rng) = (Fixture::new(game), Rng::new(1, 0));
    fixture.options.glows = false;
    let (mut on_pieces, mut through_limbs) = (0, 0);
    for trial in 0..24 {
        // With the wall at the student's back, the view is in the first person.
        let characters = trial >= 12;
        fixture
            .game
            .stand(near(rng.spread(2.0), if characters { 1.5 } else { -2.8 }), rng.spread(0.4));
        if trial == 12 {
            fixture.game.put_villain(near(1.0, 7.0), 0.0);
        }
        (0..70).for_each(|_| fixture.scene.tick(&fixture.game));
        for index in 0..5 {
            let piece = fixture.game.piece_mut(index);
            let spot = near(rng.spread(6.0), 3.5 + 2.0 * index as f32);
            (piece.spot, piece.phase) = (spot, rng.spread(3.0));
        }
        let (whole, empty) = (fixture.picture(), fixture.picture_of(None));
        let (viewpoint, first_person) = fixture.viewpoint();
        let alone: Vec<_> = (0..5).map(|index| fixture.picture_of(Some(index))).collect();
        assert_eq!(first_person, !characters);
        let width = SIZE.x as usize;
        for pixel in width..whole.len() - width {
            let place = Vec2::new((pixel % width) as f32, (pixel / width) as f32) + 0.5;
            let (origin, direction) =
                (viewpoint.pose().position, viewpoint.ray(place / SIZE.as_vec2()));
            let target = fixture.game.pick(Ray { origin, direction }).target;
            let shows_it = |at: usize| match target {
                Target::Piece(index) => whole[at] == alone[index][at] && whole[at] != empty[at],
                _ => alike(whole[at], empty[at]),
            };
            // An outline may be rounded to the next pixel.
            let agrees = [pixel, pixel - 1, pixel + 1, pixel - width, pixel + width]
                .into_iter()
                .any(shows_it);
            // A click passes through a character's limbs, to the piece behind.
            let on_a_limb = !agrees && characters && whole[pixel] == empty[pixel];
            on_pieces += usize::from(whole[pixel] != empty[pixel]);
            through_limbs += usize::from(on_a_limb);
            assert!(agrees || on_a_limb, "trial {trial}, at {place}: {target:?}");
        }
    }
    assert!(on_pieces > 5000 && through_limbs < on_pieces / 20, "{through_limbs} of {on_pieces}");
}

#[test]
fn the_camera_goes_into_the_first_person_at_a_wall_and_comes_back() {
    let mut fixture = Fixture::new(Deadline::staged());
    let mut walk = |ticks, forward| {
        fixture.play(ticks, Command { forward, ..Command::IDLE });
        fixture.viewpoint().1
    };
    assert_eq!([walk(1, 0.0), walk(360, -1.0), walk(120, 1.0)], [false, true, false]);
}

#[test]
fn on_random_walks_the_camera_stays_in_the_room_and_keeps_the_student_in_sight() {
    for seed in 0..4 {
        let mut fixture = Fixture::new(Deadline::new(seed, Difficulty::Hard, assignment()));
        let mut rng = Rng::new(seed, 1);
        fixture.play(1, Command { advance: true, ..Command::IDLE });
        for leg in 0..150 {
            let [forward, strafe, turn] = [0.4, 0.0, 0.0].map(|bias| bias + rng.spread(1.0));
            if seed == 0 && leg < 3 {
                fixture.game.gather(Kind::Bigger);
            }
            let cheat = (seed == 1 && leg == 0).then_some(Cheat::Tiny);
            fixture.play(1, Command { cheat, ..Command::IDLE });
            for _ in 0..40 {
                fixture.play(1, Command { forward, strafe, turn, ..Command::IDLE });
                let (viewpoint, first_person) = fixture.viewpoint();
                let (pose, maze, head) =
                    (viewpoint.pose(), fixture.game.world(), fixture.game.student().eye());
                let walls =
                    Side::ALL.map(|side| maze.trace_ray(pose.position, side.outward(), 0.1));
                assert!(
                    walls == [None; 4] && pose.position.y <= camera::MAX_HEIGHT + 0.1,
                    "{pose:?}"
                );
                let framed = |at: Vec2| at.cmpgt(Vec2::ZERO).all() && at.cmplt(Vec2::ONE).all();
                let seen =
                    maze.sees(pose.position, head) && viewpoint.project(head).is_some_and(framed);
                assert!(first_person || seen, "seed {seed}: {pose:?}");
            }
        }
    }
}

#[test]
fn culling_changes_no_pixel_in_one_eye_or_two() {
    let mut fixture = Fixture::new(Deadline::new(5, Difficulty::Normal, assignment()));
    let mut pilot = Autopilot::new(&fixture.game);
    for look in 0..60 {
        for _ in 0..30 {
            let command = pilot.command(&fixture.game);
            fixture.play(1, command);
        }
        fixture.play(1, Command { cheat: (look == 30).then_some(Cheat::Alarm), ..Command::IDLE });
        let mode = [StereoMode::Off, StereoMode::SideBySide][look % 2];
        let [culled, whole] = [Culling::Portals, Culling::Off].map(|culling| {
            let stereo = Stereo { mode, ..Stereo::default() };
            fixture.options = Options { culling, stereo, ..Options::default() };
            fixture.picture()
        });
        assert!(culled == whole, "look {look}");
    }
}

#[test]
fn in_the_alarm_a_red_and_a_blue_beam_sweep_the_room() {
    let mut fixture = Fixture::new(Deadline::staged());
    let calm = fixture.picture();
    fixture.play(1, Command { cheat: Some(Cheat::Alarm), ..Command::IDLE });
    fixture.play(180, Command::IDLE);
    let turn: Vec<_> =
        (0..9).map(|_| (fixture.play(15, Command::IDLE), fixture.picture()).1).collect();
    for channel in [0, 2] {
        let lit = || turn.iter().map(|picture| strongly(picture, channel));
        let (least, most) = (lit().min().unwrap(), lit().max().unwrap());
        assert!(most > 100 + least && most > 100 + strongly(&calm, channel), "{least} to {most}");
    }
}

#[test]
fn right_and_wrong_look_alike_until_the_flashlight_falls_on_them() {
    let [right, wrong] = [Kind::Right(0), Kind::Wrong(0)].map(|kind| {
        let mut game = Deadline::staged();
        game.put(kind, near(1.0, 4.0));
        let mut fixture = Fixture::new(game);
        fixture.scene.cubes = {
            // The same text for both.
            let (assets, mut twin) = (Assets::new(None, Quality::Low).unwrap(), Deadline::staged());
            twin.put(Kind::Right(0), Vec3::ZERO);
            Cubes::new(&fixture.scene.art, CubeLabels::new(&assets, &twin).unwrap())
        };
        let before = fixture.picture();
        fixture.play(1, Command { toggle_flashlight: true, ..Command::IDLE });
        (before, fixture.picture())
    });
    assert!(right.0 == wrong.0);
    assert!(strongly(&right.1, 1) > strongly(&wrong.1, 1) + 30);
    assert!(strongly(&wrong.1, 0) > strongly(&right.1, 0) + 30);
}
