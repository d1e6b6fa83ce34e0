use super::*;
use glam::{UVec2, Vec2};
use level::Level;
use level::maze::{Cell, Maze, Side};
use sim::body::{Body, BodyParams};
use sim::rng::Rng;

const SIZE: UVec2 = UVec2::new(640, 512);
const FIELD_OF_VIEW: f32 = 1.08;
const FRAMING: Framing = Framing {
    distance: 5.0,
    height: 1.0,
    look_ahead: 6.0,
    tilt: 0.0,
    when_blocked: WhenBlocked::MoveInFront,
};

fn standing(x: f32, z: f32) -> Subject {
    Subject { head: Vec3::new(x, 2.0, z), radius: 0.8, yaw: 0.0, pitch: 0.0 }
}

/// A hall with one wall across it, whose north face is at z = 15.6.
fn hall() -> Level {
    let mut maze = Maze::open(3, 4);
    maze.build_wall(Cell::new(1, 1), Side::South);
    maze.level()
}

fn after(camera: &mut FollowCamera, ticks: u32, subject: &Subject, framing: &Framing) -> Pose {
    let maze = hall();
    (0..ticks).for_each(|_| camera.tick(&maze, subject, framing));
    let params = FrameParams::at_last_tick(SIZE, 0.0, 0.0);
    camera.viewpoint(&maze, subject, framing, &params, FIELD_OF_VIEW).pose()
}

#[test]
fn on_random_walks_it_is_never_in_a_wall_and_never_loses_the_character() {
    for seed in 0..60 {
        let (maze, mut rng) = (Maze::generate(seed, 5, 5).level(), Rng::new(seed, 1));
        let (radius, tall) = (rng.between(0.15, 1.2), rng.between(0.5, 3.0));
        let build = BodyParams::driven(radius, tall);
        let when_blocked = [WhenBlocked::MoveInFront, WhenBlocked::FirstPerson][seed as usize % 2];
        let (mut body, mut camera) = (Body::at(Cell::new(2, 2).centre()), FollowCamera::default());
        let (mut yaw, mut framing, mut blocked) = (0.0, FRAMING, 0);
        for tick in 0..2000 {
            if tick % 90 == 0 {
                body.velocity = angle::heading(rng.spread(3.2)) * rng.between(0.0, 12.0);
                framing = Framing {
                    distance: rng.between(2.5, 12.0),
                    height: rng.between(-1.5, 8.0),
                    look_ahead: rng.between(0.0, 30.0),
                    tilt: rng.spread(0.6),
                    when_blocked,
                };
            }
            body.step(&maze, &build, TICK);
            let subject = Subject { head: body.position.with_y(tall), radius, yaw, pitch: 0.0 };
            camera.tick(&maze, &subject, &framing);
            blocked += u32::from(camera.is_blocked());

            // The mouse moves on before the frame is drawn, now and then with a flick.
            yaw += if rng.chance(0.02) { rng.spread(3.0) } else { rng.spread(0.05) };
            let fraction = rng.between(0.0, 1.0);
            let head = body.position_at(fraction).with_y(tall);
            let subject = Subject { head, radius, yaw, pitch: rng.spread(0.7) };
            let params = FrameParams { fraction, ..FrameParams::at_last_tick(SIZE, 0.0, 0.0) };
            let viewpoint = camera.viewpoint(&maze, &subject, &framing, &params, FIELD_OF_VIEW);
            let pose = viewpoint.pose();
            let case = format_args!("seed {seed}, tick {tick}: {pose:?}");
            assert!(head == pose.position || maze.sees(head, pose.position), "{case}");
            for way in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                let room = subject.clearance() * 0.98;
                assert!(maze.trace_ray(pose.position, way, room).is_none(), "{case}");
            }
            if !subject.is_first_person(pose.position) {
                let at = viewpoint.project(head).unwrap_or(Vec2::NEG_ONE);
                assert!(at.cmpgt(Vec2::ZERO).all() && at.cmplt(Vec2::ONE).all(), "{case}");
            }
        }
        assert!(blocked > 100, "seed {seed} met too few walls to prove anything");
    }
}

#[test]
fn it_lags_behind_a_step_and_settles_at_its_distance() {
    let mut camera = FollowCamera::default();
    let start = after(&mut camera, 1, &standing(12.0, 6.0), &FRAMING).position;
    assert_eq!(start, Vec3::new(12.0, 3.0, 11.0));
    let moved = after(&mut camera, 1, &standing(12.5, 6.0), &FRAMING).position.x - start.x;
    assert!(moved > 0.0 && moved < 0.15, "{moved}");
    let settled = after(&mut camera, 60, &standing(12.5, 6.0), &FRAMING).position;
    assert!(settled.abs_diff_eq(start + Vec3::X * 0.5, 0.01), "{settled}");
}

#[test]
fn it_jumps_in_front_of_a_wall_and_drifts_back_out() {
    let (mut camera, near) = (FollowCamera::default(), standing(12.0, 13.0));
    let turned = Subject { yaw: 3.0, ..near };
    after(&mut camera, 1, &turned, &FRAMING);
    assert!(!camera.is_blocked());
    let pose = after(&mut camera, 1, &near, &FRAMING);
    assert!(camera.is_blocked() && (14.5..15.3).contains(&pose.position.z), "{pose:?}");
    let distances = [2, 120].map(|ticks| {
        (after(&mut camera, ticks, &turned, &FRAMING).position - near.head).with_y(0.0).length()
    });
    assert!(distances[0] < 3.0 && distances[1] > 4.95, "{distances:?}");
}

#[test]
fn it_can_give_way_to_first_person_and_come_back() {
    let framing = Framing { when_blocked: WhenBlocked::FirstPerson, ..FRAMING };
    let (mut camera, near) = (FollowCamera::default(), standing(12.0, 13.0));
    let turned = Subject { yaw: 3.0, ..near };
    let is_first_person = |pose: Pose| near.is_first_person(pose.position);
    assert!(!is_first_person(after(&mut camera, 1, &turned, &framing)));
    let pose = after(&mut camera, 20, &near, &framing);
    assert!(is_first_person(pose) && pose.position.abs_diff_eq(near.head, 0.01));
    assert!(angle::direction(pose.yaw, pose.pitch).abs_diff_eq(Vec3::NEG_Z, 0.01));
    // It waits before it comes back, so as not to flicker.
    assert!(is_first_person(after(&mut camera, 20, &turned, &framing)));
    assert!(!is_first_person(after(&mut camera, 60, &turned, &framing)));
}
