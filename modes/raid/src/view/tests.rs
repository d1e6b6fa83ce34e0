//! These draw real frames, small ones, and look at the pixels.

use super::*;
use crate::rules::tuning::{MAX_PITCH, STEP};
use crate::rules::{Autopilot, Command, DeviceKind, EnemyKind, Legs, Shot};
use content::Quality;
use glam::{UVec2, Vec2, Vec3, vec3};

use level::maze::{Cell, Maze, Side};
use render::{Culling, Offscreen, Options, Skeleton, StereoMode};
use sim::body::Body;
use sim::rng::Rng;
use sim::{Difficulty, World, angle};

const SIZE: UVec2 = UVec2::new(256, 160);
const START: Vec3 = vec3(20.0, 0.0, 36.0);

struct Fixture {
    game: Raid,
    scene: RaidScene,
    target: Offscreen,
}

fn assets() -> Assets {
    Assets::new(None, Quality::High).unwrap()
}

impl Fixture {
    fn new(game: Raid) -> Self {
        let scene = RaidScene::new(&assets(), &game).unwrap();
        Self { game, scene, target: Offscreen::new(SIZE).unwrap() }
    }

    /// An open base, with the walker facing north.
    fn hall(furnish: impl FnOnce(&mut Base)) -> Self {
        let mut base = Base::empty(1, Difficulty::Easy, 1, Maze::open(5, 6), (START, 0.0));
        furnish(&mut base);
        Self::new(Raid::with_base(1, base))
    }

    fn play(&mut self, command: Command, ticks: u32) {
        for _ in 0..ticks {
            self.game.tick(&command);
            self.scene.tick(&self.game).unwrap();
        }
    }

    fn compose(&mut self, options: RaidOptions) -> Viewpoint {
        let walker = self.game.walker();
        let params = FrameParams::at_last_tick(SIZE, walker.yaw, walker.pitch);
        self.scene.draw(&self.game, &options, &params, self.target.begin())
    }

    /// The pixel at which a point is seen.
    fn pixel_of(&mut self, point: Vec3) -> Vec2 {
        self.compose(bare(true)).project(point).unwrap() * SIZE.as_vec2()
    }

    fn triangles(&mut self, options: RaidOptions) -> usize {
        self.compose(options);
        self.target.frame.triangles()
    }

    fn picture(&mut self, options: RaidOptions) -> Vec<u32> {
        self.compose(options);
        self.target.render().unwrap()
    }
}

/// The middles of the pixels that differ.
fn differences(a: &[u32], b: &[u32]) -> Vec<Vec2> {
    let places = (0..SIZE.element_product()).filter(|&n| a[n as usize] != b[n as usize]);
    places.map(|n| UVec2::new(n % SIZE.x, n / SIZE.x).as_vec2() + 0.5).collect()
}

/// With nothing on the floor but reflections.
fn bare(reflections: bool) -> RaidOptions {
    let common = Options { shadows: false, weather: false, shake: false, ..Options::default() };
    RaidOptions { common, reflections, sight_cones: false, ..RaidOptions::default() }
}

fn with_flashes(flashes: bool) -> RaidOptions {
    RaidOptions { common: Options { flashes, ..bare(false).common }, ..bare(false) }
}

#[test]
fn the_floor_mirrors_characters_shots_and_explosions_and_only_blends_them_in() {
    let place = START + vec3(3.0, 0.0, -5.0);
    let mut empty = Fixture::hall(|_| ());
    let mut manned = Fixture::hall(|base| _ = base.add_enemy(EnemyKind::Patroller, place, 0.0));
    let under = manned.pixel_of(place.with_y(-1.9));
    for reflections in [true, false] {
        let changed =
            differences(&empty.picture(bare(reflections)), &manned.picture(bare(reflections)));
        assert_eq!(changed.iter().any(|pixel| pixel.distance(under) < 2.0), reflections);
    }

    // A shot and an explosion light the floor too, so look for a peak where their images should be.
    let brightness = |fixture: &mut Fixture, point: Vec3, reflections| {
        let at = fixture.pixel_of(point).as_uvec2();
        let pixel = fixture.picture(bare(reflections))[(at.y * SIZE.x + at.x) as usize];
        pixel.to_le_bytes().into_iter().map(i32::from).sum::<i32>()
    };
    let mut shot = Fixture::hall(|base| {
        _ = base.add_enemy(EnemyKind::Seeker, START + vec3(9.0, 0.0, -9.0), 2.36)
    });
    let has_flown = |shot: &Shot| shot.position.distance(shot.payload.origin) >= 5.0;
    while !shot.game.base().shots.first().is_some_and(has_flown) {
        shot.play(Command::default(), 1);
    }
    let bolt = shot.game.base().shots[0].position;
    let mut blast =
        Fixture::hall(|base| base.add_enemy(EnemyKind::Wanderer, place, 0.0).health = 0.0);
    blast.play(Command::default(), 8);
    for (fixture, point) in [(&mut shot, bolt), (&mut blast, place.with_y(1.9))] {
        let (image, real) = (point * vec3(1.0, -1.0, 1.0), brightness(fixture, point, true));
        let [polished, matt] =
            [true, false].map(|reflections| brightness(fixture, image, reflections));
        assert!(
            matt + 40 < polished && polished < real,
            "{matt}, {polished} and {real} at {point}"
        );
    }
}

#[test]
fn reflections_stay_on_the_floor() {
    for seed in 0..3 {
        let mut fixture = Fixture::new(Raid::skirmish(seed));
        fixture
            .play(Command { fire: true, yaw: fixture.game.walker().yaw, ..Command::default() }, 70);
        let changed = differences(&fixture.picture(bare(true)), &fixture.picture(bare(false)));
        let (viewpoint, maze) = (fixture.compose(bare(true)), &fixture.game.base().world);
        assert!(changed.len() > 5000);
        for pixel in changed {
            // The slack is for a pixel on the very edge of a wall.
            let hits = [-1.0, 1.0].map(|aside| {
                let screen = (pixel + Vec2::new(aside, 1.0)) / SIZE.as_vec2();
                maze.trace_ray(viewpoint.pose().position, viewpoint.ray(screen), 200.0)
            });
            assert!(
                hits.iter().flatten().any(|hit| hit.normal == Vec3::Y),
                "seed {seed}: {pixel} shows {hits:?}"
            );
        }
    }
}

#[test]
fn culling_changes_no_pixel_wherever_the_camera_is_and_leaves_out_most() {
    let (mut fixture, mut pilot, mut rng) =
        (Fixture::new(Raid::new(2, Difficulty::Easy, 3)), Autopilot::new(2), Rng::new(2, 0));
    let (mut all, mut kept) = (0, 0);
    for round in 0..120 {
        let [rise, retreat, look_farther, tilt] = [(); 4].map(|()| rng.spread(1.0));
        let adjustment = Adjustment { rise, retreat, look_farther, tilt, reset: round % 4 == 0 };
        for _ in 0..40 {
            fixture.scene.camera.adjust(adjustment);
            fixture.play(pilot.command(&fixture.game), 1);
        }
        let mut options = RaidOptions::default();
        options.common.stereo.mode = [StereoMode::Off, StereoMode::SideBySide][round % 5 / 4];
        options.common.quality = if round >= 80 { Quality::Low } else { Quality::High };
        let culled = fixture.picture(options);
        kept += fixture.target.frame.triangles();
        options.common.culling = Culling::Off;
        let whole = fixture.picture(options);
        all += fixture.target.frame.triangles();
        assert_eq!(differences(&culled, &whole), [], "round {round}");
    }
    assert!(3 * kept < all, "{kept} of {all}");
}

#[test]
fn an_enemy_behind_a_wall_or_out_of_view_is_not_drawn() {
    let triangles = |enemy: Option<Vec3>| {
        let mut fixture = Fixture::hall(|base| {
            (0..5).for_each(|x| base.maze.build_wall(Cell::new(x, 3), Side::North));
            base.world = base.maze.level();
            enemy.map(|offset| base.add_enemy(EnemyKind::Wanderer, START + offset, 0.0));
        });
        fixture.scene.camera.framing.height = 0.5;
        fixture.triangles(bare(true))
    };
    let alone = triangles(None);
    assert!(triangles(Some(vec3(0.0, 0.0, -8.0))) > alone + 100);
    assert_eq!([vec3(0.0, 0.0, -22.0), vec3(16.0, 0.0, 8.0)].map(Some).map(triangles), [alone; 2]);
}

#[test]
fn an_explosion_grows() {
    let mut calm = Fixture::hall(|_| ());
    let mut fixture = Fixture::hall(|base| {
        base.add_enemy(EnemyKind::Wanderer, START + vec3(4.0, 0.0, -8.0), 0.0).health = 0.0
    });
    let options = with_flashes(false);
    let fiery = |fixture: &mut Fixture| {
        fixture
            .picture(options)
            .iter()
            .filter(|&&it| it >> 16 & 255 > 200 && it & 255 < 170)
            .count()
    };
    let [small, large] = [1, 12].map(|ticks| {
        fixture.play(Command::default(), ticks);
        fiery(&mut fixture).saturating_sub(fiery(&mut calm))
    });
    assert!(large > 2 * small && large > 150, "{small} and then {large} pixels");
}

#[test]
fn the_fractals_depth_can_change_between_two_frames() {
    let mut fixture = Fixture::hall(|_| ());
    for (trees, mountains) in [(true, false), (false, true)] {
        let options = |fractal_depth| RaidOptions { trees, mountains, fractal_depth, ..bare(true) };
        let counts: Vec<usize> =
            FRACTAL_DEPTHS.map(|depth| fixture.triangles(options(depth))).collect();
        assert!(counts.is_sorted_by(|a, b| a < b), "{counts:?}");
        assert!(
            differences(&fixture.picture(options(2)), &fixture.picture(options(5))).len() > 200
        );
    }
}

#[test]
fn backed_against_any_wall_the_camera_keeps_the_aim_in_view_and_never_looks_down_on_the_walker() {
    let mut fixture = Fixture::new(Raid::new(4, Difficulty::Easy, 1));
    let (start, mut hidden) = (fixture.game.base().clone(), 0);
    let hall = start.maze.halls()[0];
    for (turn, place) in (0..12)
        .zip([start.pad(), hall.middle().centre(), hall.gallery_end().centre()].into_iter().cycle())
    {
        let mut base = start.clone();
        base.enemies.clear();
        base.walker.body = Body::at(base.maze.on_floor(place));
        fixture.game = Raid::with_base(4, base);
        let (yaw, pitch) = (turn as f32 * 0.52, [MAX_PITCH, -MAX_PITCH][turn % 2]);
        for _ in 0..180 {
            fixture.play(Command { forward: -1.0, yaw, pitch, ..Command::default() }, 1);
            let (walker, params) =
                (fixture.game.walker(), FrameParams::at_last_tick(SIZE, yaw, pitch));
            let time = FrameTime::new(0, 1.0);
            let viewpoint =
                fixture.scene.camera.viewpoint(&fixture.game, &bare(true).common, &params, time);
            let aim = viewpoint.project(walker.gun_centre() + angle::direction(yaw, pitch) * 20.0);
            assert!(
                aim.is_some_and(|at| at.abs_diff_eq(Vec2::splat(0.5), 0.25)),
                "turn {turn}: {aim:?}"
            );
            let eye = viewpoint.pose().position;
            let is_shown = camera::shows_walker(eye, walker.body.position);
            assert!(!is_shown || angle::pitch_of(eye - walker.gun_centre()) < 0.55, "turn {turn}");
            hidden += u32::from(!is_shown);
        }
    }
    assert!(hidden > 500, "it met too few walls to prove anything");
}

#[test]
fn enemies_differ_in_hue_from_every_base() {
    let chroma = |pixels: &[u32], places: &[Vec2]| {
        let color = |at: &Vec2| {
            let [blue, green, red, _] =
                pixels[(at.y as u32 * SIZE.x + at.x as u32) as usize].to_le_bytes();
            Vec3::from([red, green, blue].map(f32::from))
        };
        let sum: Vec3 = places.iter().map(color).sum();
        sum / sum.element_sum()
    };
    for level in 1..=3 {
        let mut base = Base::empty(1, Difficulty::Easy, level, Maze::open(5, 6), (START, 0.0));
        let mut fixture = Fixture::new(Raid::with_base(1, base.clone()));
        let empty = fixture.picture(bare(false));
        base.add_enemy(EnemyKind::Patroller, START + vec3(4.0, 0.0, -10.0), 3.0);
        fixture.game = Raid::with_base(1, base);
        let manned = fixture.picture(bare(false));
        let places = differences(&empty, &manned);
        let contrast = chroma(&empty, &places).distance(chroma(&manned, &places));
        assert!(contrast > 0.2, "{contrast} in base {level}");
    }
}

#[test]
fn a_blackout_darkens_the_picture() {
    let mut fixture = Fixture::hall(|base| {
        base.add_device(DeviceKind::Generator, START + Vec3::Z * 2.5, 0.0);
    });
    let [lit, dark] = [1, 200].map(|ticks| {
        fixture.play(Command::default(), ticks);
        let lower_half = fixture.picture(bare(true)).split_off(SIZE.element_product() as usize / 2);
        lower_half.iter().flat_map(|pixel| pixel.to_le_bytes()).map(u32::from).sum::<u32>()
    });
    assert!(4 * dark < 3 * lit, "{lit} and then {dark}");
}

#[test]
fn a_planted_foot_stays_on_the_floor_and_the_other_is_lifted() {
    let art = RaidArt::load(&assets()).unwrap();
    let model = art.walker.finest();
    let (foot, shin) = (model.part("right_foot").unwrap(), model.part("right_shin").unwrap());
    let ankle = model.parts[foot].pivot();
    let path = [0.1, 0.5, 0.9, 1.5].map(|steps| {
        let mut skeleton = Skeleton::new(model);
        let dip =
            gait::walk(&mut skeleton, &Legs { yaw: 0.0, odometer: steps * STEP, speed: 7.0 }, STEP);
        let place = model.pose(foot, skeleton.joints()).w_axis.truncate();
        let end_of_shin =
            model.pose(shin, skeleton.joints()).transform_point3(ankle - model.parts[shin].pivot());
        assert!(place.abs_diff_eq(end_of_shin, 1e-3), "the leg has come apart");
        place - ankle - Vec3::Y * dip
    });
    assert!(path[..3].iter().all(|place| place.y.abs() < 0.01) && path[3].y > 0.25, "{path:?}");
    assert!(path[0].z < -0.5 && path[2].z > 0.5, "{path:?}");
}

#[test]
fn with_flashes_off_the_cannons_fire_without_a_flare() {
    let mut fixture = Fixture::hall(|_| {});
    fixture.play(Command::default(), 120);
    let flares = (0..30).filter(|_| {
        fixture.play(Command { fire: true, ..Command::default() }, 1);
        let [on, off] = [true, false].map(|flashes| fixture.triangles(with_flashes(flashes)));
        on > off
    });
    assert!(flares.count() > 0);
}
