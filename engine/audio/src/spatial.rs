//! Spatial sound: panning, distance, the Doppler shift and muffling by walls.

use glam::{Vec2, Vec3};
use sim::{World, angle};

/// In metres. A sound is taken to be clear of a wall this far beyond its face.
const WALL_DEPTH: f32 = 2.4;
/// In metres a second.
const SPEED_OF_SOUND: f32 = 343.0;
/// The share of its greatest distance over which a sound dies away altogether.
const FADE_SHARE: f32 = 0.2;
/// Less than 1, since a sound in one ear alone is unpleasant in headphones.
const STEREO_WIDTH: f32 = 0.94;
/// In metres. Any nearer, a sound moves toward the middle, so it cannot leap from ear to ear.
const MIN_PAN_DISTANCE: f32 = 1.0;
/// What each wall adds to the divisor of the gain.
const WALL_LOSS: f32 = 0.5;
const MAX_WALLS: u8 = 2;
/// In metres. A source on the ground is lifted this high, so that the ground does not muffle it.
const LIFT: f32 = 0.5;

// In seconds: what each of these adds to the time constant of a low-pass filter.
const MUFFLING_PER_WALL: f32 = 170e-6;
const MUFFLING_FROM_BEHIND: f32 = 45e-6;
const MUFFLING_PER_METRE: f32 = 0.6e-6;

#[derive(Clone, Copy, Debug, Default)]
pub struct Listener {
    pub position: Vec3,
    pub velocity: Vec3,
    pub yaw: f32,
}

impl Listener {
    pub fn new(position: Vec3, velocity: Vec3, yaw: f32) -> Self {
        Self { position, velocity, yaw }
    }
}

/// At `d` metres beyond `least`, the gain is `1 / (constant + linear d + quadratic d²)`.
#[derive(Clone, Copy, Debug)]
pub struct Falloff {
    /// In metres. Coming nearer than this makes it no louder.
    pub least: f32,
    /// In metres. It fades out over the last fifth of the way here.
    pub greatest: f32,
    pub constant: f32,
    pub linear: f32,
    pub quadratic: f32,
}

impl Falloff {
    /// For small things, which carry a room or two.
    pub const NEAR: Self =
        Self { least: 2.0, greatest: 28.0, constant: 1.0, linear: 0.15, quadratic: 0.012 };
    /// For machines, which carry a few corridors.
    pub const MIDDLE: Self =
        Self { least: 4.0, greatest: 56.0, constant: 1.0, linear: 0.07, quadratic: 0.002 };
    /// For shots and explosions, which carry across a level.
    pub const FAR: Self =
        Self { least: 7.0, greatest: 180.0, constant: 1.0, linear: 0.035, quadratic: 0.0002 };

    fn gain(self, distance: f32) -> f32 {
        let beyond = (distance - self.least).max(0.0);
        let fade = ((1.0 - distance / self.greatest) / FADE_SHARE).clamp(0.0, 1.0);
        fade / (self.constant + beyond * (self.linear + beyond * self.quadratic))
    }
}

/// Where a sound is, and how it is played.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    /// `None` for the listener's own sounds, which move with them.
    position: Option<Vec3>,
    velocity: Vec3,
    falloff: Falloff,
    walls: u8,
    volume: f32,
    pitch: f32,
}

/// A source as the listener hears it.
#[derive(Clone, Copy, Debug)]
pub(super) struct VoiceParams {
    /// Left and right.
    pub gains: Vec2,
    pub pitch: f32,
    /// The time constant of a low-pass filter, in seconds.
    pub muffling: f32,
}

impl Source {
    /// A sound of the listener's own body or gear.
    pub const OWN: Self = Self {
        position: None,
        velocity: Vec3::ZERO,
        falloff: Falloff::FAR,
        walls: 0,
        volume: 1.0,
        pitch: 1.0,
    };

    /// At rest and in the open, with [`Falloff::FAR`].
    pub fn at(position: Vec3) -> Self {
        Self { position: Some(position), ..Self::OWN }
    }

    pub fn moving(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
    }

    pub fn falloff(self, falloff: Falloff) -> Self {
        Self { falloff, ..self }
    }

    /// Multiplies the volume that it has.
    pub fn volume(self, factor: f32) -> Self {
        Self { volume: self.volume * factor, ..self }
    }

    /// Multiplies the pitch that it has.
    pub fn pitch(self, factor: f32) -> Self {
        Self { pitch: self.pitch * factor, ..self }
    }

    /// Muffled by the walls on the straight way to `ear`. Set the falloff first.
    pub fn through(mut self, world: &dyn World, ear: Vec3) -> Self {
        let Some(mut from) = self.position.filter(|_| self.reaches(ear)) else { return self };
        let (direction, mut left) = (ear - from).normalize_and_length();
        while self.walls < MAX_WALLS
            && left > 0.0
            && let Some(hit) = world.trace_ray(from, direction, left)
        {
            self.walls += 1;
            let beyond = hit.distance + WALL_DEPTH;
            (from, left) = (from + direction * beyond, left - beyond);
        }
        self
    }

    pub fn reaches(&self, ear: Vec3) -> bool {
        let greatest = self.falloff.greatest;
        self.position.is_none_or(|position| position.distance_squared(ear) < greatest * greatest)
    }

    pub(super) fn spatialize(&self, listener: &Listener) -> VoiceParams {
        let offset = self.position.map_or(Vec3::ZERO, |position| position - listener.position);
        let distance = offset.length();
        let toward = offset / distance.max(MIN_PAN_DISTANCE);
        let ahead = angle::heading(listener.yaw);
        let side = STEREO_WIDTH * toward.dot(angle::right_of(ahead));
        let pan = Vec2::new((0.5 - 0.5 * side).sqrt(), (0.5 + 0.5 * side).sqrt());

        let limit = SPEED_OF_SOUND / 2.0;
        let wave_speed =
            |velocity: Vec3| SPEED_OF_SOUND + velocity.dot(toward).clamp(-limit, limit);
        let walls = f32::from(self.walls);
        VoiceParams {
            gains: pan * (self.volume * self.falloff.gain(distance) / (1.0 + WALL_LOSS * walls)),
            pitch: self.pitch * wave_speed(listener.velocity) / wave_speed(self.velocity),
            muffling: walls * MUFFLING_PER_WALL
                + (-toward.dot(ahead)).max(0.0) * MUFFLING_FROM_BEHIND
                + distance * MUFFLING_PER_METRE,
        }
    }
}

/// Places sounds in a level, muffled by the walls between them and the listener.
#[derive(Clone, Copy)]
pub struct Acoustics<'a> {
    pub world: &'a dyn World,
    pub ear: Vec3,
}

impl Acoustics<'_> {
    pub fn source(self, position: Vec3, falloff: Falloff) -> Source {
        let position = position + Vec3::Y * LIFT;
        Source::at(position).falloff(falloff).through(self.world, self.ear)
    }
}
