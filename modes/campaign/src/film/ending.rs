//! After the commander has fallen: back through the four levels, and out into the sky.

use super::fireworks::{BLUE, GOLD, GREEN, MOLTEN, RED};
use super::path::Path::{Curve, Line, Orbit, Still};
use super::shot::{ExplosionCue, MissileTrack, Shooter, Shot, TankTrack, explosion, key_light};
use crate::rules::EnemyKind::{Commander, Heavy, Raider, Scout, Sniper};
use glam::vec3;
use render::effects::Style;

/// Long enough before a shot for a wreck to have come to rest.
const EARLIER: f32 = -2.8;
/// When and where each firework bursts, a second after it leaves the yard.
const FIREWORKS: [ExplosionCue; 9] = [
    star(2.0, -5.0, 12.0, &GOLD),
    star(3.0, 8.0, 15.0, &RED),
    star(4.0, -9.0, 18.0, &GREEN),
    star(4.5, 2.0, 17.0, &BLUE),
    star(5.5, 12.0, 19.0, &GOLD),
    star(6.0, -4.0, 20.0, &RED),
    star(7.0, -13.0, 17.0, &BLUE),
    star(7.2, 13.0, 17.0, &GREEN),
    star(7.5, 0.0, 20.0, &GOLD),
];
const ROCKETS: [MissileTrack; FIREWORKS.len()] = {
    let mut rockets = [rocket(FIREWORKS[0]); FIREWORKS.len()];
    let mut index = 1;
    while index < FIREWORKS.len() {
        rockets[index] = rocket(FIREWORKS[index]);
        index += 1;
    }
    rockets
};

const fn star(time: f32, x: f32, y: f32, sparks: &'static Style) -> ExplosionCue {
    explosion(time, vec3(x, y, -15.0), 2.0).with_sparks(sparks)
}

const fn rocket(ExplosionCue { time, position: to, .. }: ExplosionCue) -> MissileTrack {
    let from = vec3(to.x / 4.0, 0.5, -12.0);
    MissileTrack { shooter: Shooter::Unseen, from, to, times: [time - 1.0, time] }
}

pub const SHOTS: &[Shot] = &[
    Shot {
        level: 4,
        seconds: 6.0,
        time_scale: 0.7,
        eye: Orbit { centre: vec3(0.0, 1.2, -12.0), radius: 10.0, bearings: [2.3, 3.2] },
        focus: Line(vec3(0.0, 2.0, -12.0), vec3(0.0, 3.0, -12.0)),
        fades: [0.8, 0.4],
        key_light: key_light(Still(vec3(-2.0, 3.0, -6.0)), vec3(1.1, 0.6, 0.3), 10.0),
        caption: "The commander falls.",
        tanks: &[
            TankTrack::new(Commander, Still(vec3(0.0, 0.0, -12.0)))
                .hunting()
                .turning(0.0, -1.5)
                .dying(3.0),
            TankTrack::new(Heavy, Still(vec3(7.0, 0.0, -18.0))).facing(2.2).dying(EARLIER),
        ],
        explosions: &[
            explosion(1.0, vec3(-1.4, 1.5, -10.5), 3.0),
            explosion(1.8, vec3(1.2, 2.6, -12.0), 3.5),
            explosion(2.4, vec3(-0.8, 2.4, -13.5), 4.0),
            explosion(3.0, vec3(0.0, 2.0, -12.0), 12.0).with_sparks(&MOLTEN),
            explosion(3.3, vec3(1.0, 3.8, -12.0), 9.0),
            explosion(3.7, vec3(-1.5, 4.5, -12.0), 8.0),
        ],
        ..Shot::DEFAULT
    },
    Shot {
        level: 3,
        eye: Line(vec3(-6.0, 1.0, -5.0), vec3(-2.5, 1.3, -4.0)),
        focus: Still(vec3(0.0, 1.8, -13.0)),
        fades: [0.4, 0.4],
        caption: "The last engine stops.",
        tanks: &[
            TankTrack::new(
                Sniper,
                Curve(vec3(6.0, 0.0, -14.0), vec3(-1.0, 0.0, -12.0), vec3(-0.5, 0.0, -12.2)),
            )
            .dying(2.0),
            TankTrack::new(Raider, Still(vec3(-3.0, 0.0, -19.0))).facing(1.0).dying(EARLIER),
        ],
        explosions: &[explosion(2.0, vec3(0.9, 1.5, -12.5), 7.0)],
        ..Shot::DEFAULT
    },
    Shot {
        eye: Line(vec3(2.2, 1.2, 17.0), vec3(1.8, 2.6, 12.0)),
        focus: Line(vec3(-1.0, 1.6, 4.0), vec3(-1.0, 2.2, -4.0)),
        fades: [0.4, 0.4],
        caption: "The fires burn low.",
        tanks: &[
            TankTrack::new(Scout, Still(vec3(-1.2, 0.0, 6.0))).facing(2.6).dying(EARLIER),
            TankTrack::new(Scout, Still(vec3(2.0, 0.0, -5.0))).facing(4.0).dying(EARLIER),
            TankTrack::new(Scout, Still(vec3(-3.0, 0.0, -12.0))).dying(EARLIER),
        ],
        ..Shot::DEFAULT
    },
    Shot {
        level: 2,
        seconds: 10.0,
        eye: Curve(vec3(1.0, 1.2, 2.0), vec3(1.0, 7.0, 8.0), vec3(2.0, 9.0, 18.0)),
        focus: Curve(vec3(0.0, 4.0, -14.0), vec3(0.0, 17.0, -14.0), vec3(0.0, 14.0, -14.0)),
        fov_degrees: 58.0,
        fades: [0.4, 1.2],
        caption: "Now the war is over.",
        tanks: &[
            TankTrack::new(Raider, Still(vec3(-3.5, 0.0, -7.0))).facing(2.4).dying(EARLIER),
            TankTrack::new(Raider, Still(vec3(6.0, 0.0, -15.0))).facing(1.0).dying(EARLIER),
        ],
        missiles: &ROCKETS,
        explosions: &FIREWORKS,
        ..Shot::DEFAULT
    },
];
