//! After the commander has fallen: back through the four levels, and out into the sky.

use super::path::Path::{Curve, Line, Orbit, Still};
use super::take::{Flight, Role, Shooter, Take, burst};
use crate::sim::campaign::TankKind::{Commander, Heavy, Raider, Scout, Sniper};
use glam::{Vec3, vec3};

/// Long enough before a take for a wreck to have come to rest.
const EARLIER: f32 = -2.8;
/// Where the rockets of the last take burst.
const SALUTE: [Vec3; 6] = [
    vec3(-8.0, 17.0, -16.0),
    vec3(7.0, 20.0, -18.0),
    vec3(-1.0, 24.0, -14.0),
    vec3(-13.0, 21.0, -18.0),
    vec3(12.0, 17.0, -14.0),
    vec3(1.0, 20.0, -16.0),
];

const fn rocket(number: usize, leaves: f32) -> Flight {
    let to = SALUTE[number];
    let from = vec3(to.x / 4.0, 0.5, -12.0);
    Flight { shooter: Shooter::Unseen, from, to, times: [leaves, leaves + 1.0] }
}

pub const TAKES: &[Take] = &[
    Take {
        level: 4,
        seconds: 6.0,
        pace: 0.7,
        eye: Orbit { centre: vec3(0.0, 1.2, -12.0), radius: 10.0, bearings: [2.3, 3.2] },
        focus: Line(vec3(0.0, 2.0, -12.0), vec3(0.0, 3.0, -12.0)),
        fades: [0.8, 0.4],
        caption: "The commander has given its last order.",
        tanks: &[
            Role::new(Commander, Still(vec3(0.0, 0.0, -12.0)))
                .hunting()
                .turning(0.0, -1.5)
                .dying(3.0),
            Role::new(Heavy, Still(vec3(7.0, 0.0, -18.0))).facing(2.2).dying(EARLIER),
        ],
        bursts: &[
            burst(1.0, vec3(-1.4, 1.5, -10.5), 3.0),
            burst(1.8, vec3(1.2, 2.6, -12.0), 3.5),
            burst(2.4, vec3(-0.8, 2.4, -13.5), 4.0),
            burst(3.0, vec3(0.0, 2.0, -12.0), 10.0),
            burst(3.3, vec3(1.0, 3.8, -12.0), 9.0),
            burst(3.7, vec3(-1.5, 4.5, -12.0), 8.0),
        ],
        ..Take::PLAIN
    },
    Take {
        level: 3,
        eye: Line(vec3(-6.0, 1.0, -5.0), vec3(-2.5, 1.3, -4.0)),
        focus: Still(vec3(0.0, 1.8, -13.0)),
        fades: [0.4, 0.4],
        caption: "In the depot, the engines stop.",
        tanks: &[
            Role::new(
                Sniper,
                Curve(vec3(6.0, 0.0, -14.0), vec3(-1.0, 0.0, -12.0), vec3(-0.5, 0.0, -12.2)),
            )
            .dying(2.0),
            Role::new(Raider, Still(vec3(-3.0, 0.0, -19.0))).facing(1.0).dying(EARLIER),
        ],
        bursts: &[burst(2.0, vec3(0.9, 1.5, -12.5), 7.0)],
        ..Take::PLAIN
    },
    Take {
        level: 2,
        eye: Line(vec3(2.2, 1.2, 17.0), vec3(1.8, 2.6, 12.0)),
        focus: Line(vec3(-1.0, 1.6, 4.0), vec3(-1.0, 2.2, -4.0)),
        fades: [0.4, 0.4],
        caption: "In the fortress, the fires burn low.",
        tanks: &[
            Role::new(Raider, Still(vec3(-1.2, 0.0, 6.0))).facing(2.6).dying(EARLIER),
            Role::new(Raider, Still(vec3(2.0, 0.0, -5.0))).facing(4.0).dying(EARLIER),
            Role::new(Scout, Still(vec3(-3.0, 0.0, -12.0))).dying(EARLIER),
        ],
        ..Take::PLAIN
    },
    Take {
        seconds: 10.0,
        eye: Curve(vec3(1.0, 1.2, 2.0), vec3(1.0, 7.0, 4.0), vec3(3.0, 12.0, 20.0)),
        focus: Curve(vec3(0.0, 2.0, -14.0), vec3(0.0, 19.0, -14.0), vec3(-1.0, 16.0, -14.0)),
        lens_degrees: 54.0,
        daylight: 1.3,
        fades: [0.4, 1.5],
        caption: "The war is over. Now the tanks know.",
        tanks: &[
            Role::new(Scout, Still(vec3(-3.5, 0.0, -7.0))).facing(2.4).dying(EARLIER),
            Role::new(Scout, Still(vec3(6.0, 0.0, -15.0))).facing(1.0).dying(EARLIER),
        ],
        missiles: &[
            rocket(0, 2.0),
            rocket(1, 3.0),
            rocket(2, 4.0),
            rocket(3, 5.5),
            rocket(4, 5.75),
            rocket(5, 6.0),
        ],
        bursts: &[
            burst(3.0, SALUTE[0], 7.0),
            burst(4.0, SALUTE[1], 7.0),
            burst(5.0, SALUTE[2], 8.0),
            burst(6.5, SALUTE[3], 8.0),
            burst(6.75, SALUTE[4], 8.0),
            burst(7.0, SALUTE[5], 11.0),
        ],
        ..Take::PLAIN
    },
];
