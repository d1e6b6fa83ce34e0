//! Steering by hand, boxes and crashes.

use super::super::rigid_body::{RigidBody, RigidBox};
use super::*;
use glam::Quat;
use sim::rng::Rng;

fn collider(position: Vec3, rotation: Quat, half_size: Vec3, mass: f32) -> RigidBox {
    RigidBox {
        body: RigidBody { position, rotation, ..RigidBody::default() },
        half_size,
        inverse_mass: 1.0 / mass,
    }
}

#[test]
fn a_push_accelerates_a_steered_unit_that_way() {
    for kind in Kind::ALL {
        let after = |push| {
            let mut war = plain();
            let unit = war.put(0, kind, FIELD);
            war.run_steering(SECOND / 2, unit, push);
            war.unit(unit).unwrap().body.velocity
        };
        let gain = |push| after(push) - after(Vec3::ZERO);
        assert!(gain(Vec3::NEG_X).x < -5.0 && gain(Vec3::X).x > 5.0, "{kind:?}");
        assert!(gain(Vec3::Z).z < -5.0, "{kind:?}");
        assert_eq!(gain(Vec3::Y).y > 5.0, kind.flies(), "{kind:?}");
    }
}

#[test]
fn boxes_turn_with_their_units_on_every_axis() {
    let quarter = std::f32::consts::FRAC_PI_2;
    let turns = [
        (Vec3::Z, Quat::from_rotation_x(quarter), Vec3::Y),
        (Vec3::Z, Quat::from_rotation_y(quarter), Vec3::X),
        (Vec3::X, Quat::from_rotation_z(quarter), Vec3::Y),
    ];
    for (long, turn, lands) in turns {
        let plank = |rotation| collider(Vec3::ZERO, rotation, Vec3::ONE + long * 9.0, 1.0);
        let touches = |rotation, way: Vec3| {
            plank(rotation).contact(&collider(way * 8.0, Quat::IDENTITY, Vec3::ONE, 1.0)).is_some()
        };
        assert!(touches(Quat::IDENTITY, long) && !touches(Quat::IDENTITY, lands));
        assert!(touches(turn, lands) && !touches(turn, long));
    }
}

#[test]
fn a_rebound_parts_two_boxes_keeps_their_momentum_and_adds_no_energy() {
    let (mut rng, mut spun) = (Rng::new(1, 0), 0);
    for _ in 0..500 {
        let mut vector = |reach| vec3(rng.spread(reach), rng.spread(reach), rng.spread(reach));
        let [mut one, mut other] = [&TANK, &PLANE].map(|specs| {
            let rotation = Quat::from_scaled_axis(vector(3.0));
            let mut collider = collider(vector(12.0), rotation, specs.half_size, specs.mass);
            collider.body.velocity = vector(30.0);
            collider
        });
        let Some(contact) = one.contact(&other) else {
            assert!(one.corners().all(|corner| other.nearest(corner).distance(corner) > 1e-4));
            continue;
        };
        let totals = |pair: [RigidBox; 2]| {
            let momenta = pair.map(|it| it.body.velocity / it.inverse_mass);
            let energies = pair.map(|it| it.body.velocity.length_squared() / it.inverse_mass);
            (momenta[0] + momenta[1], energies[0] + energies[1])
        };
        let before = totals([one, other]);
        one.rebound(&mut other, contact);
        let after = totals([one, other]);
        assert!(before.0.distance(after.0) < 0.01 && after.1 <= before.1 + 0.1);
        assert!(one.contact(&other).is_none_or(|contact| contact.depth < 0.01));
        spun += u32::from(other.body.spin.length() > 0.1);
    }
    assert!(spun > 50, "{spun}");
}

#[test]
fn a_mid_air_collision_is_all_but_fatal_and_sets_both_tumbling() {
    let mut war = plain();
    let pair = [0.0, 1.0].map(|n| war.put(0, Kind::Helicopter, FIELD + vec3(4.0, 0.0, -26.0) * n));
    war.units[pair[0].slot()].body.velocity = Vec3::Z * -44.0;
    pair.into_iter().for_each(|id| war.units[id.slot()].body.position.y = 200.0);
    war.run_steering(SECOND / 3, pair[0], Vec3::Z);
    for unit in pair.map(|id| *war.unit(id).unwrap()) {
        assert!(unit.condition() < 0.11 && unit.tumbling > 0 && unit.body.spin.length() > 0.1);
    }
    assert!(war.unit(pair[1]).unwrap().body.velocity.z < -10.0);
}

#[test]
fn flying_into_the_ground_is_fatal_however_gently() {
    for kind in [Kind::Helicopter, Kind::Plane] {
        let mut war = plain();
        let unit = war.put(0, kind, FIELD);
        war.units[unit.slot()].body.position.y = GROUND + 8.0;
        war.run_steering(SECOND / 2, unit, Vec3::NEG_Y / 16.0);
        assert_eq!(war.health_of(unit), kind.specs().health);
        war.run_steering(5 * SECOND, unit, Vec3::NEG_Y / 16.0);
        assert_eq!(war.health_of(unit), 0);
    }
}

#[test]
fn ramming_a_headquarters_hurts_the_rammer_far_more() {
    for kind in Kind::ALL {
        let mut war = plain();
        let wall = war.sites[1].middle() + Vec3::Z * HEADQUARTERS.half_size.z;
        let id = war.put(0, kind, FIELD);
        let unit = &mut war.units[id.slot()];
        (unit.body.position, unit.nearest_site) = (wall + Vec3::Z * 13.0, 1);
        unit.body.velocity = Vec3::NEG_Z * kind.specs().speed;
        war.run_steering(12, id, Vec3::Z);
        assert_eq!(HEADQUARTERS.health - war.sites[1].health, RAMMED_SITE_DAMAGE, "{kind:?}");
        assert!(kind.specs().health - war.health_of(id) > 3 * RAMMED_SITE_DAMAGE, "{kind:?}");
        assert!(war.unit(id).is_none_or(|tank| !kind.flies() && tank.position().z > wall.z));
    }
}
