//! What Deadline sounds like.

use crate::rules::{AiState, Deadline, Event, Kind, Phase};
use audio::{Effect, Falloff, Listener, Soundscape, Source};
use sim::{Simulation, TICK};

/// In metres from one footfall to the next, for the student at the usual size and for a villain.
const STRIDE: f32 = 1.8;
const VILLAIN_STRIDE: f32 = 1.3;
/// The clock is heard over this many last seconds.
const TICKING_SECONDS: u32 = 30;

#[derive(Default)]
pub struct DeadlineSound {
    /// In metres since the last footfall: the student, and then each villain.
    walked: [f32; 3],
    left_foot: bool,
    /// As the clock showed them a tick ago.
    seconds_left: u32,
}

impl DeadlineSound {
    /// Describes the tick that `game` has just run.
    pub fn tick(&mut self, game: &Deadline, scape: &mut Soundscape) {
        let student = game.student();
        scape.listen(Listener {
            position: student.eye(),
            velocity: student.body.velocity,
            yaw: student.yaw,
        });
        for &event in game.events() {
            answer(event, game, scape);
        }
        if game.phase() != Phase::Playing {
            return;
        }
        if self.steps(
            0,
            student.body.position.distance(student.body.previous),
            STRIDE * student.size.sqrt(),
        ) {
            self.left_foot = !self.left_foot;
            let step = if self.left_foot { Effect::LeftStep } else { Effect::RightStep };
            scape.play(step, Source::OWN.pitch(1.3 / student.size.sqrt()));
        }
        for (index, villain) in game.villains().iter().enumerate() {
            if self.steps(index + 1, villain.body.velocity.length() * TICK, VILLAIN_STRIDE) {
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
            scape.play(
                Effect::Tick,
                Source::OWN.pitch(if before.is_multiple_of(2) { 1.0 } else { 0.8 }),
            );
        }
    }

    /// Counts `metres` more for a walker, and tells whether a foot comes down.
    fn steps(&mut self, walker: usize, metres: f32, stride: f32) -> bool {
        let walked = self.walked[walker] + metres;
        self.walked[walker] = walked % stride;
        walked >= stride
    }
}

fn from_villain(game: &Deadline, villain: usize) -> Source {
    let source = Source::at(game.villains()[villain].body.position.with_y(1.5));
    let pitch = if villain == 0 { 1.0 } else { 1.2 };
    source.falloff(Falloff::MIDDLE).through(game.maze(), game.student().eye()).pitch(pitch)
}

fn answer(event: Event, game: &Deadline, scape: &mut Soundscape) {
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
        Event::Cheated(_) => (Effect::MenuSelect, own),
        Event::AlarmBegan | Event::PhaseChanged(Phase::Playing) => (Effect::SchoolBell, own),
        Event::PhaseChanged(Phase::Won) => (Effect::Victory, own),
        Event::PhaseChanged(_) => (Effect::Defeat, own),
    };
    scape.play(effect, source);
}
