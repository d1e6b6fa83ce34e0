use super::props::Stance;
use super::*;
use crate::rules::{Kind, Target, skirmish};
use content::Quality;
use glam::{UVec2, Vec2};
use raster::{Backend, Blend, Renderer};
use render::Culling;
use sim::Difficulty;
use sim::multiplayer::NetGame;
use sim::rng::Rng;

const SIZE: UVec2 = UVec2::new(160, 120);

fn war() -> War {
    War::new(&skirmish(1, 1, Difficulty::Easy, TimeOfDay::Day))
}

fn viewpoint(pose: Pose) -> Viewpoint {
    Viewpoint::new(pose, SIZE, Options::default().field_of_view, 100.0)
}

fn picture(scene: &mut CommandScene, war: &War, pose: Pose, options: Options) -> Vec<u32> {
    let (mut frame, mut pixels) = (Frame::new(), vec![0; SIZE.element_product() as usize]);
    let params = FrameParams {
        size: SIZE,
        panel_height: 0,
        fraction: 1.0,
        yaw: pose.yaw,
        pitch: pose.pitch,
    };
    scene.draw(war, &viewpoint(pose), &options, &params, &mut frame);
    let target = raster::Target::new(&mut pixels, SIZE.x, SIZE.y).unwrap();
    Renderer::new(Backend::best(), 1).unwrap().render(&frame, target);
    pixels
}

#[test]
fn culling_drops_nothing_of_a_tall_building_or_a_unit_seen_from_close_by() {
    let (mut war, mut rng) = (war(), Rng::new(1, 0));
    war.deploy_battles(12);
    let mut scene = CommandScene::new(&Assets::new(None, Quality::High).unwrap(), &war).unwrap();
    let sites = war.sites().iter().map(|site| (site.middle(), site.radius() + 15.0));
    let things: Vec<_> = sites.take(3).chain(war.units().map(|it| (it.position(), 20.0))).collect();
    for &(middle, reach) in things.iter().cycle().take(60) {
        let offset = vec3(rng.spread(reach), rng.between(0.0, reach), rng.spread(reach));
        let pose = Pose { position: middle + offset, yaw: rng.spread(3.1), pitch: rng.spread(0.9) };
        let [all, culled] = [Culling::Off, Culling::Portals].map(|culling| {
            picture(&mut scene, &war, pose, Options { culling, ..Options::default() })
        });
        assert!(all == culled, "{pose:?}");
    }
    let home = war.sites()[0].middle();
    let pose = Pose { position: home + vec3(0.0, 5.0, 70.0), yaw: 0.0, pitch: 0.0 };
    let [bumpy, flat] = [true, false]
        .map(|bump| picture(&mut scene, &war, pose, Options { bump, ..Options::default() }));
    assert!(bumpy != flat);
}

#[test]
fn rotors_spin_under_an_opacity_map_and_a_launcher_follows_its_turret() {
    let props = Props::load(&Assets::new(None, Quality::High).unwrap()).unwrap();
    let [tank, helicopter] = [0, 1].map(|kind| props.units[kind].level(0.0, Quality::High));
    let nose = |level: &props::Level, part: &str, stance| {
        let mut turns = Vec::new();
        level.pose(stance, &mut turns);
        level.model.pose(level.model.part(part).unwrap(), &turns).transform_vector3(Vec3::NEG_Z)
    };
    let aimed = nose(tank, "muzzle", Stance { yaw: 1.0, pitch: 0.5, seconds: 0.0 });
    assert!(aimed.distance(sim::angle::direction(1.0, 0.5)) < 1e-4);
    let later = Stance { seconds: 0.1, ..Stance::default() };
    assert!(nose(helicopter, "rotor", later).distance(Vec3::NEG_Z) > 0.5);
    let rotor = &helicopter.model.parts[helicopter.model.part("rotor").unwrap()];
    assert_eq!(rotor.surfaces[0].material.blend, Blend::Alpha);
}

#[test]
fn what_is_seen_at_a_place_is_picked_there() {
    let mut war = war();
    let ground = war.sites()[2].position + Vec3::X * 70.0;
    let id = war.deploy(0, [Kind::Tank], ground, Vec3::ZERO).unwrap();
    let viewpoint = viewpoint(Pose::over(ground + Vec3::Z * 30.0, 1.0));
    let (place, _) = viewpoint.project(None, war.unit(id).unwrap().position()).unwrap();
    assert_eq!(viewpoint.pick(&war, place), Some(Target::Unit(id)));
    assert_eq!(viewpoint.pick(&war, place + Vec2::X * 0.1), None);
    assert!(viewpoint.ground(war.terrain(), place).distance(ground) < 15.0);
}

#[test]
fn the_camera_never_leaves_the_island_or_goes_under_it() {
    let (war, mut rng) = (war(), Rng::new(2, 0));
    let (terrain, mut flight) = (war.terrain(), CameraInput::default());
    let mut camera = Camera::new(Pose::default(), terrain);
    for tick in 0..20_000 {
        if tick % 400 == 0 {
            let [x, y, z, turn, tilt, zoom] = [(); 6].map(|()| rng.spread(1.0));
            flight = CameraInput {
                push: vec3(x, y, z),
                turn: Vec2::new(turn, tilt) * 0.2,
                zoom: zoom * 0.1,
                ..flight
            };
        }
        camera.fly(flight, terrain);
        let position = camera.pose(0.5).position;
        assert!(position.y > terrain.surface(position) + 5.0);
        assert!(position.abs().max_element() <= terrain.half_side());
    }
}
