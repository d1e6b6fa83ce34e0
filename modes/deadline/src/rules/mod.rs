//! Deadline: find the answers to an assignment among false ones before the clock runs out.
//!
//! Each question is a round of its own in the same building, with a new clock and a new score.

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

pub use assignment::{Assignment, Round};
pub use autopilot::Autopilot;
pub use building::{Building, Furnishing, Furniture, Room};
pub use command::{Cheat, Command, Event, Refusal};
pub use pick::{Pick, Ray, Target};
pub use piece::{Kind, Piece};
pub use score::{RoundResult, Score};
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

/// Of the current round.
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
    /// The pieces that each round begins with.
    layouts: Vec<Vec<Piece>>,
    round_index: usize,
    /// Of the rounds that have ended.
    results: Vec<RoundResult>,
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
    /// Since the game began, since the phase did, on the clock, and left on it.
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
            _ if command.advance && self.can_go_on() && !self.is_over() => {
                self.begin_round(self.round_index + 1);
                self.events.push(Event::RoundBegan);
            }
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
        match self.is_over() {
            false => Outcome::Running,
            true if self.results.iter().all(|result| result.won) => Outcome::Won,
            true => Outcome::Lost,
        }
    }

    fn state_hash(&self) -> u64 {
        let (mut hasher, student) = (StateHasher::default(), &self.student);
        hasher.u32s([self.ticks, self.ticks_left, self.phase as u32, self.score.total()]);
        hasher.u32s(self.earlier().iter().map(|result| result.score.total()));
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
    /// The assignment may fix another seed and difficulty.
    pub fn new(seed: u64, difficulty: Difficulty, assignment: Assignment) -> Self {
        let seed = assignment.maze.unwrap_or(seed);
        let difficulty = assignment.difficulty.unwrap_or(difficulty);
        let (building, layouts) =
            Building::generate(seed, &difficulty_params(difficulty), &assignment.rounds);
        let mut game = Self {
            seed,
            difficulty,
            building,
            layouts,
            round_index: 0,
            results: Vec::with_capacity(assignment.rounds.len()),
            assignment,
            student: Student::default(),
            villains: Vec::with_capacity(2),
            pieces: Vec::new(),
            inventory: Vec::with_capacity(Round::MAX_RIGHT),
            score: Score::default(),
            pointed: Pick { target: Target::Building, point: Vec3::ZERO },
            flashlight: None,
            phase: Phase::Briefing,
            ticks: 0,
            phase_ticks: 0,
            played_ticks: 0,
            ticks_left: 0,
            alarm: 0.0,
            false_alarm: false,
            cheated: false,
            rng: Rng::new(seed, 71),
            routes: Routes::default(),
            events: Vec::with_capacity(16),
        };
        game.begin_round(0);
        game
    }

    /// Nothing of the last round helps or hinders in the next, so each has a grade of its own.
    fn begin_round(&mut self, index: usize) {
        self.round_index = index;
        self.pieces.clone_from(&self.layouts[index]);
        let (building, start) = (&self.building, self.building.entrance().centre());
        let far_end = building.farthest_from(start, &mut self.routes);
        self.villains.clear();
        self.villains.push(Villain::new(far_end, Behaviour::Roams));

        // The first thing that the student sees shows what there is to look for.
        let in_view =
            self.pieces.iter().filter(|it| building.world.sees(start + Vec3::Y, it.centre(0.0)));
        let first =
            min_by_cost(in_view.filter(|it| !it.is_special()), |it| it.spot.distance(start));
        let yaw = first.map_or(0.0, |piece| angle::yaw_of(piece.spot - start) + 0.3);
        self.student = Student::new(start, angle::wrap(yaw));
        self.pointed =
            Pick { target: Target::Building, point: start + angle::heading(yaw) * REACH };
        self.inventory.clear();
        (self.score, self.phase, self.phase_ticks) = (Score::default(), Phase::Briefing, 0);
        (self.played_ticks, self.ticks_left) = (0, self.round().seconds * TICKS_PER_SECOND);
        (self.alarm, self.false_alarm, self.cheated) = (0.0, false, false);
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
        if self.inventory.len() == self.round().right.len() {
            self.score.reward_time(self.seconds_left());
            self.end_round(Phase::Won);
        } else if self.ticks_left == 0 {
            self.end_round(Phase::Lost);
        } else if WARNINGS.iter().any(|seconds| seconds * TICKS_PER_SECOND == self.ticks_left) {
            self.events.push(Event::Warning { seconds: self.seconds_left() });
        }
    }

    fn end_round(&mut self, phase: Phase) {
        self.results.push(RoundResult {
            won: phase == Phase::Won,
            cheated: self.cheated,
            found: self.inventory.len() as u32,
            seconds: self.seconds_played(),
            score: self.score,
        });
        self.enter(phase);
    }

    /// The rounds before this one.
    fn earlier(&self) -> &[RoundResult] {
        &self.results[..self.round_index]
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.phase_ticks, self.flashlight) = (phase, 0, None);
        self.events.push(Event::PhaseChanged(phase));
    }

    fn is_alarmed(&self) -> bool {
        let short = ALARM_SECONDS.min(self.round().seconds / 3);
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

    pub fn round(&self) -> &Round {
        &self.assignment.rounds[self.round_index]
    }

    /// Counted from 1.
    pub fn round_number(&self) -> usize {
        self.round_index + 1
    }

    /// Of the rounds that have ended.
    pub fn results(&self) -> &[RoundResult] {
        &self.results
    }

    /// Of this round and those before it.
    pub fn total_points(&self) -> u32 {
        self.earlier().iter().map(|result| result.score.total()).sum::<u32>() + self.score.total()
    }

    /// The right answers and the wrong ones that were taken, in this round and those before it.
    pub fn total_taken(&self) -> [u32; 2] {
        let now = [self.inventory.len() as u32, self.score.mistakes];
        let earlier = self.earlier().iter();
        earlier.fold(now, |[right, wrong], it| [right + it.found, wrong + it.score.mistakes])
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
            Kind::Right(index) => &self.round().right[index],
            Kind::Wrong(index) => &self.round().wrong[index],
            Kind::Bigger => "Bigger",
            Kind::Faster => "Faster",
        }
    }

    /// The right answers that are held, in the order in which they were found.
    pub fn inventory(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        self.inventory.iter().map(|&piece| self.text_of(&self.pieces[piece]))
    }

    /// The right or the wrong answers that were taken, or else left, in the assignment's order.
    pub fn answers(&self, right: bool, taken: bool) -> impl Iterator<Item = &str> {
        let pieces = self.pieces.iter().filter(move |it| !it.is_special() && it.taken == taken);
        pieces
            .filter(move |it| matches!(it.kind, Kind::Right(_)) == right)
            .map(|it| self.text_of(it))
    }

    /// Of this round.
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

    /// Whether the last round has ended.
    pub fn is_over(&self) -> bool {
        self.results.len() == self.assignment.rounds.len()
    }

    pub fn can_leave(&self) -> bool {
        self.is_over() && self.can_go_on()
    }

    /// Whether a round has ended, and its result has been shown for long enough.
    pub fn can_go_on(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Lost) && self.phase_seconds() >= SCREEN_SECONDS
    }

    /// Since the game began.
    pub fn seconds(&self) -> f32 {
        self.ticks as f32 * TICK
    }

    /// For which this round's clock has run.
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

    /// In any round.
    pub fn cheated(&self) -> bool {
        self.cheated || self.earlier().iter().any(|result| result.cheated)
    }
}
