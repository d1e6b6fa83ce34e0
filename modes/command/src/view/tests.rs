use super::models::JointAngles;
use super::*;
use crate::rules::{Kind, Target, skirmish};
use content::Quality;
use glam::{UVec2, Vec2};
use raster::Blend;
use render::camera::Pose;
use render::{Culling, Offscreen};
use sim::Difficulty;
use sim::multiplayer::NetGame;
use sim::rng::Rng;

const SIZE: UVec2 = UVec2::new(160, 120);

fn war() -> War {
    War::new(&skirmish(1, 1, Difficulty::Easy, TimeOfDay::Day))
}

fn seen_from(pose: Pose) -> Viewpoint {
    viewpoint(pose, SIZE, Options::default().field_of_view, 100.0)
}

fn picture(scene: &mut CommandScene, war: &War, pose: Pose, options: Options) -> Vec<u32> {
    let params = FrameParams::at_last_tick(SIZE, pose.yaw, pose.pitch);
    let mut target = Offscreen::new(SIZE).unwrap();
    scene.draw(war, seen_from(pose), None, &options, &params, &mut target.frame);
    target.render().unwrap()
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
        let pose = Pose::new(middle + offset, rng.spread(3.1), rng.spread(0.9));
        let [all, culled] = [Culling::Off, Culling::Portals].map(|culling| {
            picture(&mut scene, &war, pose, Options { culling, ..Options::default() })
        });
        assert!(all == culled, "{pose:?}");
    }
    let home = war.sites()[0].middle();
    let pose = Pose::new(home + vec3(0.0, 5.0, 70.0), 0.0, 0.0);
    let [bumpy, flat] = [true, false]
        .map(|bump| picture(&mut scene, &war, pose, Options { bump, ..Options::default() }));
    assert!(bumpy != flat);
}

#[test]
fn rotors_spin_under_an_opacity_map_and_a_launcher_follows_its_turret() {
    let models = Models::load(&Assets::new(None, Quality::High).unwrap()).unwrap();
    let [tank, helicopter] = [0, 1].map(|kind| models.units[kind].lod(0.0, Quality::High));
    let nose = |lod: &models::Lod, part: &str, joint_angles| {
        let pose =
            lod.model.pose(lod.model.part(part).unwrap(), lod.skeleton(joint_angles).joints());
        pose.transform_vector3(Vec3::NEG_Z)
    };
    let aimed = nose(tank, "muzzle", JointAngles { yaw: 1.0, pitch: 0.5, seconds: 0.0 });
    assert!(aimed.distance(sim::angle::direction(1.0, 0.5)) < 1e-4);
    let later = JointAngles { seconds: 0.1, ..JointAngles::default() };
    assert!(nose(helicopter, "rotor", later).distance(Vec3::NEG_Z) > 0.5);
    let rotor = &helicopter.model.parts[helicopter.model.part("rotor").unwrap()];
    assert_eq!(rotor.surfaces[0].material.blend, Blend::Alpha);
}

#[test]
fn what_is_seen_at_a_place_is_picked_there() {
    let mut war = war();
    let ground = war.sites()[2].position + Vec3::X * 70.0;
    let id = war.deploy(0, [Kind::Tank], ground, Vec3::ZERO).unwrap();
    let viewpoint = seen_from(pose_over(ground + Vec3::Z * 30.0, 1.0));
    let place = viewpoint.project(war.unit(id).unwrap().position()).unwrap();
    assert_eq!(pick_target(&viewpoint, &war, place), Some(Target::Unit(id)));
    assert_eq!(pick_target(&viewpoint, &war, place + Vec2::X * 0.1), None);
    assert!(pick_ground(&viewpoint, war.terrain(), place).distance(ground) < 15.0);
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

#[test]
fn nothing_is_picked_through_a_hill() {
    let (mut war, mut rng, mut hidden) = (war(), Rng::new(1, 0), 0);
    war.deploy_battles(30);
    let units = war.units().map(|unit| (Target::Unit(unit.id), unit.position()));
    let things = Vec::from_iter(units.chain([(Target::Site(1), war.sites()[1].middle())]));
    for &(target, middle) in things.iter().cycle().take(900) {
        let eye = middle + vec3(rng.spread(700.0), 0.0, rng.spread(700.0));
        let eye = eye.with_y(war.terrain().surface(eye) + 22.0);
        if !sim::World::sees(war.terrain(), eye, middle + Vec3::Y * 25.0) {
            let [yaw, pitch] =
                [sim::angle::yaw_of, sim::angle::pitch_of].map(|of| of(middle - eye));
            let viewpoint = seen_from(Pose::new(eye, yaw, pitch));
            assert_ne!(pick_target(&viewpoint, &war, Vec2::splat(0.5)), Some(target));
            hidden += 1;
        }
    }
    assert!(hidden > 10, "{hidden}");
}
