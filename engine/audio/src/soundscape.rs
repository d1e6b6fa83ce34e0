//! The game's end of the mixer.

use super::effect::Effect;
use super::message::{Message, Settings, Volumes};
use super::spatial::{Listener, Source};
use super::voice::Role;
use glam::Vec3;
use rtrb::Producer;
use sim::rng::Rng;

/// The share by which a one-shot's pitch may differ from one time to the next.
const PITCH_VARIATION: f32 = 0.05;

/// Queues what can be heard for the mixer. It never blocks.
pub struct Soundscape {
    queue: Producer<Message>,
    ear: Vec3,
    rng: Rng,
    /// As the mixer was last told.
    settings: Settings,
}

impl Soundscape {
    pub fn new(queue: Producer<Message>) -> Self {
        Self { queue, ear: Vec3::ZERO, rng: Rng::new(0, 0), settings: Settings::default() }
    }

    /// Takes one tick of a world from `describe`, which should begin with [`Soundscape::listen`].
    pub fn tick(&mut self, describe: impl FnOnce(&mut Self)) {
        describe(self);
        self.send(Message::EndOfTick);
    }

    pub fn listen(&mut self, listener: Listener) {
        self.ear = listener.position;
        self.send(Message::Listen(listener));
    }

    /// Plays an effect once, at a slightly different pitch each time.
    pub fn play(&mut self, effect: Effect, source: Source) {
        let pitch = 1.0 + self.rng.spread(PITCH_VARIATION);
        self.sound(effect, Role::OneShot, source.pitch(pitch));
    }

    /// Repeats an effect for as long as every tick asks for it with the same `key`.
    pub fn hold(&mut self, key: u32, effect: Effect, source: Source) {
        self.sound(effect, Role::Loop(key), source);
    }

    /// Plays an effect as it was recorded, outside the world and even while that is paused.
    pub fn cue(&mut self, effect: Effect) {
        self.sound(effect, Role::Cue, Source::OWN);
    }

    /// Fades out everything but cues and music.
    pub fn leave_world(&mut self) {
        self.send(Message::LeaveWorld);
    }

    /// Call this every frame: it is sent again until the mixer has had room for it.
    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.set(Settings { volumes, ..self.settings });
    }

    /// Fades out the sounds of the world, and holds them where they are. Call it every frame too.
    pub fn set_paused(&mut self, paused: bool) {
        self.set(Settings { paused, ..self.settings });
    }

    fn set(&mut self, settings: Settings) {
        if settings != self.settings && self.send(Message::Configure(settings)) {
            self.settings = settings;
        }
    }

    fn sound(&mut self, effect: Effect, role: Role, source: Source) {
        if source.reaches(self.ear) {
            self.send(Message::Sound(effect, role, source));
        }
    }

    /// The queue fills only when no device is pulling, and then there is nobody to miss a sound.
    fn send(&mut self, message: Message) -> bool {
        self.queue.push(message).is_ok()
    }
}
