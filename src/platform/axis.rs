//! One direction of a pointing device.

/// Mice report motion. Tablets, and the pointers of most virtual machines, report places.
#[derive(Clone, Copy)]
pub enum Axis {
    Relative,
    Absolute { pixels_per_unit: f32, last: Option<f32> },
}

impl Axis {
    pub fn motion(&mut self, value: f32) -> f32 {
        match self {
            Axis::Relative => value,
            Axis::Absolute { pixels_per_unit, last } => {
                last.replace(value).map_or(0.0, |last| (value - last) * *pixels_per_unit)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_from_a_tablet_become_motion() {
        let mut axis = Axis::Absolute { pixels_per_unit: 0.5, last: None };
        assert_eq!([30_000.0, 30_010.0, 30_004.0].map(|at| axis.motion(at)), [0.0, 5.0, -3.0]);
    }
}
