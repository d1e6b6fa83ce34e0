//! The colours that tell the players of a match apart.

use glam::{Vec3, vec3};
use sim::multiplayer::MAX_PLAYERS;

/// Blue, red, green, yellow, violet, orange, pink and white. Where two hues look alike to
/// colour-blind eyes, their lightness differs.
pub const SEAT_COLOURS: [Vec3; MAX_PLAYERS] = [
    vec3(0.27, 0.7, 0.97),
    vec3(0.9, 0.23, 0.23),
    vec3(0.0, 1.0, 0.57),
    vec3(1.0, 0.87, 0.0),
    vec3(0.57, 0.35, 0.97),
    vec3(0.92, 0.51, 0.0),
    vec3(0.83, 0.54, 0.65),
    vec3(0.93, 0.97, 0.94),
];

#[cfg(test)]
mod tests {
    use super::*;

    /// Rows of matrices on linear light: full colour vision, then protanopia, deuteranopia and
    /// tritanopia after Machado, Oliveira and Fernandes.
    const EYES: [[[f32; 3]; 3]; 4] = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ];
    const TO_XYZ: [[f32; 3]; 3] =
        [[0.434, 0.376, 0.19], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]];

    fn cielab(colour: Vec3, eye: [[f32; 3]; 3]) -> Vec3 {
        let times = |rows: [[f32; 3]; 3], it: Vec3| Vec3::from(rows.map(|row| it.dot(row.into())));
        let seen = times(eye, colour.powf(2.2)).clamp(Vec3::ZERO, Vec3::ONE);
        let Vec3 { x, y, z } = times(TO_XYZ, seen).powf(1.0 / 3.0);
        vec3(116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z))
    }

    #[test]
    fn every_two_seats_differ_to_every_kind_of_colour_blindness() {
        for (eye, seat) in EYES.into_iter().flat_map(|eye| (0..MAX_PLAYERS).map(move |n| (eye, n)))
        {
            for other in 0..seat {
                let [a, b] = [seat, other].map(|it| cielab(SEAT_COLOURS[it], eye));
                assert!(a.distance(b) > 20.0, "{seat} and {other}: {}", a.distance(b));
            }
        }
    }
}
