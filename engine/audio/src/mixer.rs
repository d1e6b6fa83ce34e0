//! Adds up effects and music. It runs on the audio thread, so it never allocates or waits.

use super::block::{BLOCK, Channel, RAMP};
use super::clip::Bank;
use super::effect::Effect;
use super::fidelity::Fidelity;
use super::limiter::Limiter;
use super::message::{Message, Settings};
use super::soundscape::Soundscape;
use super::spatial::{Listener, Source};
use super::voice::{Role, SILENT, Voice};
use glam::FloatExt;
use rtrb::{Consumer, RingBuffer};

/// How many effects are kept track of. Only the most audible are mixed.
const MAX_TRACKED: usize = 96;
/// Room for several ticks of the largest fight.
const QUEUE_LENGTH: usize = 512;
/// The time constant with which gain, pitch and muffling follow a change.
const SMOOTHING_SECONDS: f32 = 0.014;
/// Leaves effects room above the music.
const MUSIC_LOUDNESS: f32 = 0.55;

/// Overwrites a block with the next frames of music.
type Music = Box<dyn FnMut(&mut [[f32; 2]]) + Send>;

pub struct Mixer {
    fidelity: Fidelity,
    bank: Bank,
    messages: Consumer<Message>,
    settings: Settings,
    listener: Listener,
    voices: Vec<Voice>,
    /// The last frame of the voices that are mixed at half the rate.
    background: [f32; 2],
    music: Music,
    music_gain: f32,
    limiter: Limiter,
    /// The share of a change that is followed in one block.
    smoothing: f32,
}

impl Mixer {
    /// A mixer with both volumes at nothing, and the handle that plays it.
    pub fn new(
        fidelity: Fidelity,
        bank: Bank,
        music: impl FnMut(&mut [[f32; 2]]) + Send + 'static,
    ) -> (Self, Soundscape) {
        let (queue, messages) = RingBuffer::new(QUEUE_LENGTH);
        let block_seconds = BLOCK as f32 / fidelity.rate as f32;
        let mixer = Self {
            fidelity,
            bank,
            messages,
            settings: Settings::default(),
            listener: Listener::default(),
            voices: Vec::with_capacity(MAX_TRACKED),
            background: [0.0; 2],
            music: Box::new(music),
            music_gain: 0.0,
            limiter: Limiter::new(block_seconds),
            smoothing: block_seconds / (block_seconds + SMOOTHING_SECONDS),
        };
        (mixer, Soundscape::new(queue))
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.fidelity.rate
    }

    /// Writes the next block, as left and right samples between -1 and 1.
    pub fn mix(&mut self, out: &mut [[f32; 2]; BLOCK]) {
        self.read_messages();
        let mut bus = [[0.0; BLOCK]; 2];
        self.play_music(out, &mut bus);
        self.play_voices(&mut bus);
        self.limiter.process(&bus, out);
    }

    /// Forgets the effects that were asked for while nobody was pulling blocks.
    pub(super) fn catch_up(&mut self) {
        self.read_messages();
        self.voices.clear();
        self.music_gain = 0.0;
    }

    fn read_messages(&mut self) {
        for _ in 0..self.messages.slots() {
            match self.messages.pop() {
                Ok(Message::Configure(settings)) => self.settings = settings,
                Ok(Message::Listen(listener)) => self.listener = listener,
                Ok(Message::Sound(effect, role, source)) => self.sound(effect, role, source),
                Ok(Message::EndOfTick) => self.end_tick(),
                Ok(Message::LeaveWorld) => {
                    self.voices.iter_mut().for_each(|v| v.released |= v.role != Role::Cue);
                }
                Err(_) => break,
            }
        }
    }

    fn sound(&mut self, effect: Effect, role: Role, source: Source) {
        let clip = self.bank.clip(effect);
        let mut cursor = 0;
        if let Role::Loop(key) = role {
            let same = |voice: &&mut Voice| voice.role == role && voice.effect == effect;
            if let Some(voice) = self.voices.iter_mut().find(same) {
                (voice.source, voice.renewed, voice.released) = (source, true, false);
                return;
            }
            // Two engines that started in step would sound like one.
            cursor = key.wrapping_mul(0x9e37_79b9) % clip.end();
        }
        let mut voice = Voice::new(effect, role, source, source.spatialize(&self.listener), cursor);
        voice.update_audibility(clip, self.settings.gain_of(role));
        if self.voices.len() < MAX_TRACKED {
            return self.voices.push(voice);
        }
        let unheard = self.voices.iter_mut().filter(|voice| voice.is_silent());
        if let Some(least) = unheard.min_by(|a, b| a.audibility.total_cmp(&b.audibility))
            && least.audibility < voice.audibility
        {
            *least = voice;
        }
    }

    fn end_tick(&mut self) {
        for voice in &mut self.voices {
            let renewed = std::mem::take(&mut voice.renewed);
            voice.released |= matches!(voice.role, Role::Loop(_)) && !renewed;
            voice.wanted = voice.source.spatialize(&self.listener);
        }
    }

    fn play_voices(&mut self, bus: &mut [Channel; 2]) {
        let Self { bank, settings, voices, fidelity, smoothing, .. } = self;
        for voice in voices.iter_mut() {
            voice.update_audibility(bank.clip(voice.effect), settings.gain_of(voice.role));
        }
        if voices.len() > fidelity.foreground {
            voices.sort_unstable_by(|a, b| b.audibility.total_cmp(&a.audibility));
        }
        let (rate, mut background) = (fidelity.rate as f32, [[0.0; BLOCK / 2]; 2]);
        for (rank, voice) in voices.iter_mut().enumerate() {
            if settings.is_paused(voice.role) && voice.is_silent() {
                continue;
            }
            let (clip, gain) = (bank.clip(voice.effect), settings.gain_of(voice.role));
            let chosen = rank < fidelity.voices && !voice.released;
            let gain = if chosen { gain } else { 0.0 };
            if rank < fidelity.foreground || fidelity.foreground == fidelity.voices {
                voice.play(clip, gain, *smoothing, rate, bus);
            } else {
                voice.play(clip, gain, *smoothing, rate, &mut background);
            }
        }
        voices.retain(|voice| !voice.is_over(bank.clip(voice.effect)));
        for ((channel, halved), last) in bus.iter_mut().zip(background).zip(&mut self.background) {
            for ([between, on], sample) in channel.as_chunks_mut().0.iter_mut().zip(halved) {
                *between += 0.5 * (std::mem::replace(last, sample) + sample);
                *on += sample;
            }
        }
    }

    fn play_music(&mut self, scratch: &mut [[f32; 2]; BLOCK], bus: &mut [Channel; 2]) {
        let music = self.settings.volumes.music;
        let wanted = music * music * MUSIC_LOUDNESS;
        let from = self.music_gain;
        if from.max(wanted) < SILENT {
            return;
        }
        self.music_gain = from.lerp(wanted, self.smoothing);
        (self.music)(scratch);
        for (frame, [left, right]) in scratch.iter().enumerate() {
            let gain = from + (self.music_gain - from) * RAMP[frame];
            (bus[0][frame], bus[1][frame]) = (left * gain, right * gain);
        }
    }
}
