use super::*;
use crate::rules::{Base, Command, EnemyKind};
use content::Quality;
use glam::{UVec2, Vec2, Vec3, uvec2, vec3};
use level::maze::Maze;
use render::camera::{FollowCamera, Framing, Subject, WhenBlocked};
use render::{FrameParams, Options};
use sim::Difficulty;
use ui::testing::Picture;

/// The HUD alone, for a walker and an enemy at these places.
fn picture(size: UVec2, walker: Vec3, kind: EnemyKind, enemy: Vec3) -> Picture {
    let mut base = Base::empty(1, Difficulty::Easy, 1, Maze::open(8, 8), (walker, 0.0));
    base.add_enemy(kind, enemy, 0.0);
    let (mut game, options) = (Raid::with_base(1, base), &Options::default());
    game.tick(&Command::default());
    let subject = Subject { head: walker.with_y(2.0), radius: 1.0, yaw: 0.0, pitch: 0.0 };
    let framing = Framing {
        distance: 5.0,
        height: 1.0,
        look_ahead: 3.0,
        tilt: 0.0,
        when_blocked: WhenBlocked::MoveInFront,
    };
    let mut camera = FollowCamera::default();
    camera.tick(&game.base().world, &subject, &framing);

    let params = &FrameParams { size, panel_height: 0, fraction: 1.0, yaw: 0.0, pitch: 0.0 };
    let viewpoint =
        camera.viewpoint(&game.base().world, &subject, &framing, params, options.field_of_view);
    let status = Status { params, options, timings: Default::default() };
    let mut hud = Hud::new(&Assets::new(None, Quality::High).unwrap()).unwrap();
    Picture::render(size, 0, |frame| hud.draw(&game, &viewpoint, &status, frame))
}

#[test]
fn the_minimap_at_the_bottom_right_shows_the_walker_and_each_enemy_that_it_sees_in_its_place() {
    let (west, east, south) = (vec3(10.0, 0.0, 10.0), vec3(54.0, 0.0, 10.0), vec3(32.0, 0.0, 50.0));
    for (size, zoom) in [(uvec2(320, 240), 1.0), (uvec2(854, 480), 2.0)] {
        let map = minimap::outline(size.as_vec2() / zoom);
        assert!(map.min.cmpgt(size.as_vec2() / zoom * 0.65).all());
        // Where on the map two pictures differ, as shares of its size.
        let changes = |a: &Picture, b: &Picture| -> Vec<Vec2> {
            a.differences(b).iter().map(|at| (at.as_vec2() / zoom - map.min) / map.size()).collect()
        };
        let first = picture(size, south, EnemyKind::Patroller, west);
        let shows =
            |changes: &[Vec2], place: Vec2| changes.iter().any(|at| at.distance(place) < 0.03);
        let enemy_moved = changes(&first, &picture(size, south, EnemyKind::Patroller, east));
        assert!(shows(&enemy_moved, vec2(0.8, 0.2)) && !shows(&enemy_moved, vec2(0.5, 0.75)));
        assert!(shows(
            &changes(&first, &picture(size, east, EnemyKind::Patroller, west)),
            vec2(0.5, 0.75)
        ));
        assert!(!changes(&first, &picture(size, south, EnemyKind::Wanderer, west)).is_empty());
        let behind =
            [4.0, 60.0].map(|x| picture(size, south, EnemyKind::Patroller, vec3(x, 0.0, 60.0)));
        assert!(changes(&behind[0], &behind[1]).is_empty());
    }
}
