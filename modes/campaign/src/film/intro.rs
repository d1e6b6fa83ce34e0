//! The intro, cut to its music: a bar lasts 2 s, the march begins at 8 s, the brass at 16 s, and
//! the big hit falls at 24 s.

use super::fireworks::MOLTEN;
use super::path::Path::{Curve, Line, Still};
use super::shot::{MissileTrack, Shooter, Shot, TankTrack, explosion, key_light};
use crate::rules::EnemyKind::{Commander, Heavy, Raider, Scout, Sniper};
use glam::{Vec3, vec3};

/// Where the commander makes its stand.
const COMMANDER_POSITION: Vec3 = vec3(0.0, 0.0, -9.0);
const COMMANDER: TankTrack = TankTrack::new(Commander, Still(COMMANDER_POSITION)).hunting();
const GUARDS: [TankTrack; 2] = [
    TankTrack::new(Heavy, Still(vec3(-6.5, 0.0, -15.0))).hunting().turning(0.1, 0.1),
    TankTrack::new(Heavy, Still(vec3(6.5, 0.0, -15.0))).hunting().turning(-0.1, -0.1),
];
const LAST_STAND: &[TankTrack] = &[COMMANDER, GUARDS[0], GUARDS[1]];
const BUNKER: Shot = Shot {
    level: 4,
    key_light: key_light(Still(vec3(-3.5, 3.0, -4.0)), vec3(0.9, 0.5, 0.3), 11.0),
    ..Shot::DEFAULT
};

pub const SHOTS: &[Shot] = &[
    // 0 s: down out of the sunset, over the roofless factory.
    Shot {
        eye: Line(vec3(9.0, 15.0, 46.0), vec3(3.0, 7.5, 36.0)),
        focus: Line(vec3(-16.0, 30.0, -40.0), vec3(-9.0, 3.0, -30.0)),
        fades: [1.8, 0.0],
        caption: "The war is over.",
        ..Shot::DEFAULT
    },
    // 4 s: lights come on in the avenue, at the drum's stroke.
    Shot {
        eye: Line(vec3(1.9, 0.45, 25.0), vec3(2.3, 0.6, 24.0)),
        focus: Line(vec3(-0.6, 1.7, 10.0), vec3(-1.2, 1.5, 16.0)),
        fov_degrees: 40.0,
        daylight: 0.4,
        headlight: 0.15,
        key_light: key_light(Still(vec3(2.4, 2.6, 22.0)), vec3(1.5, 0.85, 0.4), 8.0),
        fades: [0.0, 0.2],
        caption: "Nobody told the tanks.",
        tanks: &[
            TankTrack::new(Scout, Line(vec3(-0.6, 0.0, 8.0), vec3(-0.6, 0.0, 20.0))).waking(0.5),
            TankTrack::new(Scout, Line(vec3(1.6, 0.0, 1.0), vec3(1.6, 0.0, 12.5))).waking(2.0),
            TankTrack::new(Scout, Line(vec3(-1.6, 0.0, -5.0), vec3(-1.6, 0.0, 6.0))).waking(2.0),
        ],
        ..Shot::DEFAULT
    },
    // 8 s: beside a column on the march.
    Shot {
        level: 2,
        eye: Line(vec3(3.0, 0.7, -3.5), vec3(2.6, 1.5, 1.0)),
        focus: Line(vec3(-2.0, 1.7, -9.0), vec3(-1.2, 1.3, -4.5)),
        headlight: 0.8,
        fades: [0.2, 0.2],
        tanks: &[
            TankTrack::new(Raider, Line(vec3(-1.0, 0.0, -9.0), vec3(-1.0, 0.0, 4.0))),
            TankTrack::new(Raider, Line(vec3(-2.5, 0.0, -15.5), vec3(-1.0, 0.0, -2.5)))
                .turning(-0.5, 0.6),
            TankTrack::new(
                Raider,
                Curve(vec3(-8.0, 0.0, -19.5), vec3(-3.0, 0.0, -16.0), vec3(-2.0, 0.0, -9.0)),
            ),
        ],
        ..Shot::DEFAULT
    },
    // 12 s: a sniper finds the camera, and fires past it.
    Shot {
        level: 3,
        eye: Line(vec3(-4.0, 1.0, -4.0), vec3(-2.4, 1.6, -6.4)),
        focus: Line(vec3(1.0, 1.9, -13.0), vec3(0.6, 1.7, -13.0)),
        fov_degrees: 40.0,
        daylight: 0.85,
        fades: [0.2, 0.1],
        tanks: &[
            TankTrack::new(Sniper, Still(vec3(1.0, 0.0, -13.0)))
                .facing(1.9)
                .hunting()
                .turning(-0.3, 0.95)
                .winding_up(1.2, 3.5),
            TankTrack::new(Sniper, Line(vec3(-9.0, 0.0, -20.0), vec3(-2.0, 0.0, -20.0))),
        ],
        missiles: &[MissileTrack {
            shooter: Shooter::Enemy(0),
            from: vec3(0.2, 1.85, -10.3),
            to: vec3(-2.0, 1.85, -3.0),
            times: [3.5, 4.0],
        }],
        ..Shot::DEFAULT
    },
    // 16 s: the commander arrives with its guard.
    Shot {
        seconds: 2.0,
        eye: Line(vec3(0.0, 7.5, 2.0), vec3(0.0, 5.0, 0.5)),
        focus: Still(vec3(0.0, 2.0, -15.0)),
        fades: [0.1, 0.0],
        tanks: &[
            TankTrack::new(Commander, Line(vec3(0.0, 0.0, -16.0), vec3(0.0, 0.0, -12.0))).hunting(),
            TankTrack::new(Heavy, Line(vec3(-6.5, 0.0, -20.0), vec3(-6.5, 0.0, -17.0))).hunting(),
            TankTrack::new(Heavy, Line(vec3(6.5, 0.0, -20.0), vec3(6.5, 0.0, -17.0))).hunting(),
        ],
        ..BUNKER
    },
    // 18 s: from under its bow.
    Shot {
        seconds: 2.0,
        eye: Line(vec3(-4.2, 0.5, -4.0), vec3(-3.0, 0.6, -2.8)),
        focus: Line(vec3(0.0, 2.2, -10.5), vec3(0.0, 2.2, -8.5)),
        fov_degrees: 44.0,
        roll: [0.1, 0.06],
        tanks: &[
            TankTrack::new(Commander, Line(vec3(0.0, 0.0, -12.0), COMMANDER_POSITION))
                .hunting()
                .turning(0.6, -0.2),
            GUARDS[0],
            GUARDS[1],
        ],
        ..BUNKER
    },
    // 20 s: the hunter steps out of a side street, and fires at the next stab.
    Shot {
        seconds: 1.5,
        eye: Curve(vec3(4.6, 1.7, 36.0), vec3(-0.6, 1.7, 36.0), vec3(0.1, 1.7, 35.0)),
        focus: Curve(vec3(-26.0, 1.7, -9.0), vec3(3.0, 1.7, -9.0), vec3(-0.4, 1.7, -9.0)),
        fov_degrees: 58.0,
        armed: true,
        headlight: 1.0,
        caption: "Tell them.",
        tanks: LAST_STAND,
        missiles: &[MissileTrack {
            shooter: Shooter::Player,
            from: vec3(0.3, 1.6, 35.4),
            to: vec3(0.0, 1.6, 26.0),
            times: [1.0, 1.5],
        }],
        ..BUNKER
    },
    // 21.5 s: after the missile, by its own light.
    Shot {
        seconds: 1.5,
        eye: Line(vec3(1.5, 2.0, 26.3), vec3(1.2, 1.3, 0.1)),
        focus: Line(vec3(-3.6, 1.1, 21.0), vec3(-1.4, 1.9, -7.0)),
        fov_degrees: 58.0,
        roll: [-0.12, 0.14],
        daylight: 0.45,
        headlight: 0.0,
        key_light: key_light(
            Line(vec3(0.6, 1.9, 23.0), vec3(0.6, 1.9, -3.0)),
            vec3(1.7, 1.0, 0.4),
            8.0,
        ),
        tanks: LAST_STAND,
        missiles: &[MissileTrack {
            shooter: Shooter::Unseen,
            from: vec3(0.0, 1.6, 25.5),
            to: vec3(0.0, 1.6, -1.5),
            times: [0.0, 1.5],
        }],
        ..BUNKER
    },
    // 23 s: slow motion, in the music's pause.
    Shot {
        seconds: 1.0,
        time_scale: 0.2,
        eye: Line(vec3(2.0, 1.4, -0.6), vec3(2.8, 1.3, -2.8)),
        focus: Line(vec3(0.0, 1.7, -3.6), vec3(0.0, 1.8, -6.6)),
        tanks: &[COMMANDER.winding_up(0.0, 1.2), GUARDS[0], GUARDS[1]],
        missiles: &[MissileTrack {
            shooter: Shooter::Unseen,
            from: vec3(0.0, 1.6, -2.4),
            to: vec3(0.0, 1.6, -6.0),
            times: [0.0, 1.0],
        }],
        ..BUNKER
    },
    // 24 s: the hit drives the camera back. The guards go up as the title lands.
    Shot {
        seconds: 8.0,
        time_scale: 0.55,
        eye: Curve(vec3(1.8, 1.2, 1.0), vec3(0.0, 1.2, 9.0), vec3(0.0, 2.0, 9.5)),
        focus: Curve(vec3(0.0, 3.2, -9.0), vec3(0.0, 5.2, -9.0), vec3(0.0, 5.0, -9.0)),
        fov_degrees: 52.0,
        roll: [0.05, -0.01],
        daylight: 0.55,
        headlight: 0.0,
        key_light: key_light(Still(vec3(0.0, 2.5, -4.0)), vec3(0.9, 0.4, 0.15), 8.0),
        fades: [0.0, 1.4],
        flash: 0.3,
        tanks: &[COMMANDER.dying(0.08), GUARDS[0].dying(2.0), GUARDS[1].dying(2.0)],
        explosions: &[
            explosion(0.01, vec3(0.0, 2.0, -6.5), 8.5).with_sparks(&MOLTEN),
            explosion(0.15, vec3(-2.2, 2.6, -7.0), 8.5),
            explosion(0.3, vec3(2.2, 2.8, -7.0), 8.5),
            explosion(0.6, vec3(0.0, 4.5, -8.0), 11.0),
            explosion(1.2, vec3(-1.0, 3.0, -7.0), 11.0),
            explosion(1.9, vec3(-6.5, 4.0, -15.0), 19.0).with_sparks(&MOLTEN),
            explosion(1.9, vec3(6.5, 4.0, -15.0), 19.0).with_sparks(&MOLTEN),
            explosion(3.0, vec3(-3.0, 7.0, -13.0), 17.0),
            explosion(3.5, vec3(4.0, 6.0, -13.0), 17.0),
            explosion(4.5, vec3(-5.0, 4.0, -14.0), 15.0),
            explosion(5.9, vec3(0.0, 3.5, -9.0), 15.0).with_sparks(&MOLTEN),
        ],
        ..BUNKER
    },
];
