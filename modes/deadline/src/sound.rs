//! What Deadline sounds like.

use crate::rules::{AiState, Deadline, Event, Kind, Phase};
use audio::{Effect, Falloff, Footsteps, Listener, Soundscape, Source};
use sim::{Simulation, TICK};

/// In metres from one footfall to the next, for the student at the usual size and for a villain.
const STRIDE: f32 = 1.8;
const VILLAIN_STRIDE: f32 = 1.3;
/// The clock is heard over this many last seconds.
const TICKING_SECONDS: u32 = 30;

#[derive(Default)]
pub struct DeadlineSound {
    student: Footsteps,
    villains: [Footsteps; 2],
    /// As the clock showed them a tick ago.
    seconds_left: u32,
}

impl DeadlineSound {
    /// Describes the tick that `game` has just run.
    pub fn tick(&mut self, game: &Deadline, scape: &mut Soundscape) {
        let student = game.student();
        scape.listen(Listener::new(student.eye(), student.body.velocity, student.yaw));
        for &event in game.events() {
            play_event(event, game, scape);
        }
        if game.phase() != Phase::Playing {
            return;
        }
        let walked = student.body.position.distance(student.body.previous);
        if let Some(step) = self.student.walk(walked, STRIDE * student.size.sqrt()) {
            scape.play(step, Source::OWN.pitch(1.3 / student.size.sqrt()));
        }
        for (index, villain) in game.villains().iter().enumerate() {
            if self.villains[index]
                .walk(villain.body.velocity.length() * TICK, VILLAIN_STRIDE)
                .is_some()
            {
                scape.play(Effect::Keys, from_villain(game, index));
            }
        }
        if game.villains().iter().any(|villain| matches!(villain.ai_state, AiState::Chasing { .. }))
        {
            scape.hold(0, Effect::Heartbeat, Source::OWN.pitch(1.3));
        }
        if game.alarm() > 0.0 {
            scape.hold(0, Effect::Siren, Source::OWN.pitch(0.8).volume(0.35 * game.alarm()));
        }
        let before = std::mem::replace(&mut self.seconds_left, game.seconds_left());
        if self.seconds_left < before && before <= TICKING_SECONDS {
            let pitch = if before.is_multiple_of(2) { 1.0 } else { 0.8 };
            scape.play(Effect::Tick, Source::OWN.pitch(pitch));
        }
    }
}

fn from_villain(game: &Deadline, villain: usize) -> Source {
    let source = Source::at(game.villains()[villain].body.position.with_y(1.5));
    let pitch = if villain == 0 { 1.0 } else { 1.2 };
    source.falloff(Falloff::MIDDLE).through(game.world(), game.student().eye()).pitch(pitch)
}

fn play_event(event: Event, game: &Deadline, scape: &mut Soundscape) {
    let own = Source::OWN;
    let (effect, source) = match event {
        Event::Took { piece, .. } => match game.pieces()[piece].kind {
            // Each right answer rings a little higher than the last.
            Kind::Right(_) => {
                (Effect::Correct, own.pitch(0.85 + 0.05 * game.inventory().len() as f32))
            }
            Kind::Wrong(_) => (Effect::Buzzer, own),
            Kind::Bigger => (Effect::Heal, own.pitch(0.7)),
            Kind::Faster => (Effect::Gear, own.pitch(1.2)),
        },
        Event::Spotted { villain } => (Effect::Cackle, from_villain(game, villain).pitch(1.25)),
        Event::Caught { villain } => (Effect::Cackle, from_villain(game, villain).pitch(0.85)),
        Event::PatrollerSent => (Effect::Cackle, own.pitch(1.3).volume(0.5)),
        Event::Shrunk => (Effect::Shrink, own),
        Event::Flashlight { on } => (Effect::DryFire, own.pitch(if on { 1.5 } else { 1.2 })),
        Event::TimeBought => (Effect::Periscope, own.pitch(1.4)),
        Event::Refused(_) => (Effect::MenuRefuse, own),
        Event::Warning { .. } => (Effect::Beacon, own),
        Event::Cheated(_) | Event::RoundBegan => (Effect::MenuSelect, own),
        Event::AlarmBegan | Event::PhaseChanged(Phase::Playing) => (Effect::SchoolBell, own),
        Event::PhaseChanged(Phase::Won) => (Effect::Victory, own),
        Event::PhaseChanged(_) => (Effect::Defeat, own),
    };
    scape.play(effect, source);
}
