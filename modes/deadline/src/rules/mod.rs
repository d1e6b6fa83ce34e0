//! Deadline: find the answers to an assignment among false ones before the clock runs out.

mod actions;
mod assignment;
mod autopilot;
mod building;
mod command;
mod pick;
mod piece;
mod score;
mod student;
#[cfg(test)]
pub(crate) mod tests;
pub mod tuning;
mod villain;

pub use assignment::Assignment;
pub use autopilot::Autopilot;
pub use building::{Building, Furnishing, Furniture, Room};
pub use command::{Cheat, Command, Event, Refusal};
pub use pick::{Pick, Ray, Target};
pub use piece::{Kind, Piece};
pub use score::Score;
pub use student::Student;
pub use villain::{AiState, Behaviour, Villain};

use glam::Vec3;
use level::Level;
use level::maze::Maze;
use sim::hash::StateHasher;
use sim::multiplayer::Seat;
use sim::nav::Routes;
use sim::rng::Rng;
use sim::{Difficulty, Outcome, Simulation, TICK, TICKS_PER_SECOND, World, angle, min_by_cost};
use tuning::*;
use villain::AiContext;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The assignment is being read, and the clock stands still.
    Briefing,
    Playing,
    Won,
    Lost,
}

#[derive(Clone, Debug)]
pub struct Deadline {
    seed: u64,
    difficulty: Difficulty,
    assignment: Assignment,
    building: Building,
    student: Student,
    villains: Vec<Villain>,
    pieces: Vec<Piece>,
    /// Right pieces, in the order in which they were found.
    inventory: Vec<usize>,
    score: Score,
    /// What is under the pointer.
    pointed: Pick,
    /// Ticks for which the flashlight has been on, if it is.
    flashlight: Option<u32>,
    phase: Phase,
    /// Since the briefing began, since the phase did, on the clock, and left on it.
    ticks: u32,
    phase_ticks: u32,
    played_ticks: u32,
    ticks_left: u32,
    /// How far the lights have given way to the alarm, from 0 to 1.
    alarm: f32,
    false_alarm: bool,
    cheated: bool,
    rng: Rng,
    routes: Routes,
    events: Vec<Event>,
}

impl Simulation for Deadline {
    type Command = Command;
    type Event = Event;

    fn tick(&mut self, command: &Command) {
        self.events.clear();
        self.ticks += 1;
        self.phase_ticks += 1;
        match self.phase {
            Phase::Playing => self.play(command),
            Phase::Briefing if command.advance => self.enter(Phase::Playing),
            _ => {
                self.student.tick(&Command::IDLE, &self.building, &self.pieces);
                for villain in &mut self.villains {
                    (villain.body.previous, villain.body.velocity) =
                        (villain.body.position, Vec3::ZERO);
                }
            }
        }
        let sounding = self.phase != Phase::Won && self.is_alarmed();
        if sounding && self.alarm == 0.0 {
            self.events.push(Event::AlarmBegan);
        }
        let change = if sounding { TICK } else { -TICK } / ALARM_FADE_SECONDS;
        self.alarm = (self.alarm + change).clamp(0.0, 1.0);
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn outcome(&self, _: Seat) -> Outcome {
        match self.phase {
            Phase::Briefing | Phase::Playing => Outcome::Running,
            Phase::Won => Outcome::Won,
            Phase::Lost => Outcome::Lost,
        }
    }

    fn state_hash(&self) -> u64 {
        let (mut hasher, student) = (StateHasher::default(), &self.student);
        hasher.u32s([self.ticks, self.ticks_left, self.phase as u32, self.score.total()]);
        hasher.body(&student.body).f32s([student.yaw, student.size, student.pace, self.alarm]);
        for villain in &self.villains {
            hasher.body(&villain.body).f32s([villain.yaw]);
        }
        for piece in &self.pieces {
            hasher.point(piece.spot).f32s([piece.revealed]).u32s([piece.taken.into()]);
        }
        hasher.finish()
    }
}

impl Deadline {
    pub fn new(seed: u64, difficulty: Difficulty, assignment: Assignment) -> Self {
        let (building, pieces) =
            Building::generate(seed, &difficulty_params(difficulty), &assignment);
        let (start, mut routes) = (building.entrance().centre(), Routes::default());
        let mut villains = Vec::with_capacity(2);
        villains.push(Villain::new(building.farthest_from(start, &mut routes), Behaviour::Roams));

        // The first thing that the student sees shows what there is to look for.
        let in_view =
            pieces.iter().filter(|it| building.world.sees(start + Vec3::Y, it.centre(0.0)));
        let first =
            min_by_cost(in_view.filter(|it| !it.is_special()), |it| it.spot.distance(start));
        let yaw = first.map_or(0.0, |piece| angle::yaw_of(piece.spot - start) + 0.3);
        Self {
            seed,
            difficulty,
            student: Student::new(start, angle::wrap(yaw)),
            villains,
            pieces,
            building,
            inventory: Vec::with_capacity(assignment.right.len()),
            score: Score::default(),
            pointed: Pick { target: Target::Building, point: start + angle::heading(yaw) * REACH },
            flashlight: None,
            phase: Phase::Briefing,
            ticks: 0,
            phase_ticks: 0,
            played_ticks: 0,
            ticks_left: assignment.seconds * TICKS_PER_SECOND,
            assignment,
            alarm: 0.0,
            false_alarm: false,
            cheated: false,
            rng: Rng::new(seed, 71),
            routes,
            events: Vec::with_capacity(16),
        }
    }

    fn play(&mut self, command: &Command) {
        self.student.tick(command, &self.building, &self.pieces);
        self.apply_actions(command);
        let mut ctx = AiContext {
            building: &self.building,
            pieces: &self.pieces,
            params: difficulty_params(self.difficulty),
            student: &mut self.student,
            rng: &mut self.rng,
            routes: &mut self.routes,
            events: &mut self.events,
        };
        for (index, villain) in self.villains.iter_mut().enumerate() {
            villain.tick(index, &mut ctx);
        }

        self.played_ticks += 1;
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.inventory.len() == self.assignment.right.len() {
            self.score.reward_time(self.seconds_left());
            self.enter(Phase::Won);
        } else if self.ticks_left == 0 {
            self.enter(Phase::Lost);
        } else if WARNINGS.iter().any(|seconds| seconds * TICKS_PER_SECOND == self.ticks_left) {
            self.events.push(Event::Warning { seconds: self.seconds_left() });
        }
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks, self.flashlight) = (phase, 0, None);
        self.events.push(Event::PhaseChanged(phase));
    }

    fn is_alarmed(&self) -> bool {
        let short = ALARM_SECONDS.min(self.assignment.seconds / 3);
        self.false_alarm || self.seconds_left() <= short
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    pub fn assignment(&self) -> &Assignment {
        &self.assignment
    }

    pub fn building(&self) -> &Building {
        &self.building
    }

    pub fn world(&self) -> &Level {
        &self.building.world
    }

    pub fn maze(&self) -> &Maze {
        &self.building.maze
    }

    pub fn student(&self) -> &Student {
        &self.student
    }

    pub fn villains(&self) -> &[Villain] {
        &self.villains
    }

    /// Those that were taken keep their places.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn text_of(&self, piece: &Piece) -> &str {
        match piece.kind {
            Kind::Right(index) => &self.assignment.right[index],
            Kind::Wrong(index) => &self.assignment.wrong[index],
            Kind::Bigger => "Bigger",
            Kind::Faster => "Faster",
        }
    }

    /// The right answers that are held, in the order in which they were found.
    pub fn inventory(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        self.inventory.iter().map(|&piece| self.text_of(&self.pieces[piece]))
    }

    pub fn score(&self) -> &Score {
        &self.score
    }

    pub fn pointed(&self) -> Pick {
        self.pointed
    }

    /// The middle of the flashlight's beam, while it is on.
    pub fn beam(&self) -> Option<Ray> {
        self.flashlight.map(|_| Ray::between(self.student.eye(), self.pointed.point))
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn phase_seconds(&self) -> f32 {
        self.phase_ticks as f32 * TICK
    }

    /// Whether the last screen has been shown for long enough to leave.
    pub fn can_leave(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Lost) && self.phase_seconds() >= SCREEN_SECONDS
    }

    /// Since the briefing began.
    pub fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK
    }

    /// For which the clock has run.
    pub fn seconds_played(&self) -> u32 {
        self.played_ticks / TICKS_PER_SECOND
    }

    /// As the clock shows them: it reads 0 only when time is up.
    pub fn seconds_left(&self) -> u32 {
        self.ticks_left.div_ceil(TICKS_PER_SECOND)
    }

    /// How far the lights have given way to the alarm, from 0 to 1.
    pub fn alarm(&self) -> f32 {
        self.alarm
    }

    pub fn cheated(&self) -> bool {
        self.cheated
    }
}
