use super::*;
use crate::rules::field::MAPS;
use crate::rules::tests::setup_with;
use content::Quality;
use glam::UVec2;
use render::{Culling, Offscreen};
use sim::TICKS_PER_SECOND;
use sim::multiplayer::{NetGame, Occupant};

fn brawl(choices: &str) -> Arena {
    Arena::new(&setup_with(3, [Occupant::Bot; _], &format!("kills=50 skill=hard {choices}")))
}

/// The first seat's view, and its number of triangles.
fn picture(
    scene: &mut ArenaScene,
    game: &Arena,
    options: Options,
    params: FrameParams,
) -> (Vec<u32>, usize) {
    let mut target = Offscreen::new(params.size).unwrap();
    scene.draw(game, 0, &options, &params, &mut target.frame);
    (target.render().unwrap(), target.frame.triangles())
}

#[test]
fn the_camera_stays_above_the_ground_and_never_jumps_even_from_a_wreck_to_a_new_tank() {
    let (mut game, mut camera) = (brawl("time=day"), ChaseCamera::default());
    let (mut last, mut last_step, mut life) = (None::<Vec3>, 0.0, 0);
    for _ in 0..90 * TICKS_PER_SECOND {
        game.tick(&[None; _]);
        let tank = subject(&game, 0);
        camera.tick(&tank, 1.0, game.field());
        for fraction in [0.25, 0.5, 0.75, 1.0] {
            let position = camera.pose(&tank, 1.0, game.field(), fraction).position;
            assert!(position.y > game.field().surface(position) + 1.0);
            let step = last.replace(position).map_or(0.0, |last| last.distance(position));
            assert!((step - last_step).abs() < 0.3, "from {last_step} to {step} m a frame");
            last_step = step;
        }
        life = tank.life;
    }
    assert!(life > 2);
}

#[test]
fn culling_changes_no_pixel_of_a_fight_by_night_and_low_quality_keeps_to_its_triangles() {
    const SIZE: UVec2 = UVec2::new(320, 240);
    for quality in [Quality::High, Quality::Low] {
        let mut game = brawl("time=night");
        let mut scene = ArenaScene::new(&Assets::new(None, quality).unwrap(), &game).unwrap();

        for _ in 0..12 {
            for _ in 0..2 * TICKS_PER_SECOND {
                game.tick(&[None; _]);
                scene.tick(&game, 0, subject(&game, 0).aim);
            }
            let yaw = subject(&game, 0).aim;
            let params =
                FrameParams { size: SIZE, panel_height: 27, fraction: 0.5, yaw, pitch: 0.0 };
            let [(all, _), (culled, triangles)] = [Culling::Off, Culling::Portals].map(|culling| {
                let options = Options { quality, culling, ..Options::default() };
                picture(&mut scene, &game, options, params)
            });
            assert!(all == culled, "at tick {}", game.now());
            assert!(quality != Quality::Low || triangles < 8000, "{triangles}");
        }
    }
}

#[test]
fn on_every_map_the_camera_stays_out_of_walls_and_low_quality_keeps_to_its_triangles() {
    for map in &MAPS[1..] {
        let mut game = brawl(&format!("rules=flag map={}", map.name));
        let mut scene = ArenaScene::new(&Assets::new(None, Quality::Low).unwrap(), &game).unwrap();
        let mut ticks_alive = 0;
        for tick in 0..30 * TICKS_PER_SECOND {
            game.tick(&[None; _]);
            let tank = subject(&game, 0);
            scene.tick(&game, 0, tank.aim);
            // It flies to a new tank over the roofs, or through them.
            ticks_alive = if tank.is_alive() { ticks_alive + 1 } else { 0 };
            let eye = scene.camera.pose(&tank, tank.aim + 1.0, game.field(), 0.5).position;
            let inside = game.field().trace_structures(eye, Vec3::Y, 0.01, 0.0);
            assert!(ticks_alive < 2 * TICKS_PER_SECOND || inside.is_none(), "{} {eye}", map.name);
            if tick % (5 * TICKS_PER_SECOND) == 0 {
                let params = FrameParams::at_last_tick(UVec2::new(160, 120), tank.aim, 0.0);
                let [(all, _), (culled, triangles)] =
                    [Culling::Off, Culling::Portals].map(|culling| {
                        let options =
                            Options { quality: Quality::Low, culling, ..Options::default() };
                        picture(&mut scene, &game, options, params)
                    });
                assert!(all == culled && triangles < 9000, "{} {triangles}", map.name);
            }
        }
    }
}

#[test]
fn with_flashes_off_a_tank_flashes_neither_when_it_is_hit_nor_when_it_fires() {
    let mut game = brawl("time=day");
    let mut scene = ArenaScene::new(&Assets::new(None, Quality::Low).unwrap(), &game).unwrap();
    for _ in 0..2 * TICKS_PER_SECOND {
        game.tick(&[None; _]);
        scene.tick(&game, 0, 0.0);
    }
    let params = FrameParams::at_last_tick(UVec2::new(160, 120), 0.0, 0.0);
    let pictures = |scene: &mut ArenaScene| {
        [true, false]
            .map(|flashes| picture(scene, &game, Options { flashes, ..Options::default() }, params))
    };
    scene.animations[0] = TankAnimation::default();
    let calm = pictures(&mut scene);
    scene.animations[0].rock(Vec3::ZERO, 0);
    let hit = pictures(&mut scene);
    assert!(hit[0] != calm[0] && hit[1] == calm[1]);
    scene.animations[0].kick(Vec3::ZERO, 0);
    assert_eq!(pictures(&mut scene)[1].1, calm[1].1);
}
