//! Each rule, played through commands.

mod clock;
mod pieces;
mod rounds;
mod villains;
mod whole_games;

use super::*;
use level::maze::Cell;

pub fn round() -> Round {
    let list = |words: &str| words.split(' ').map(String::from).collect();
    Round {
        question: "Which are insects?".into(),
        right: list("Ant Bee Wasp"),
        wrong: list("Spider Tick Crab Snail"),
        explanations: Vec::new(),
        seconds: USUAL_SECONDS,
    }
}

pub fn assignment_of(rounds: impl Into<Vec<Round>>) -> Assignment {
    let (title, rounds) = ("Insects".into(), rounds.into());
    Assignment { title, rounds, maze: None, difficulty: None, allows_flashlight: true }
}

pub fn assignment() -> Assignment {
    assignment_of([round()])
}

/// A place so many metres from the middle of a hall of five cells by five.
pub fn near(east: f32, north: f32) -> Vec3 {
    Cell::new(2, 2).centre() + Vec3::new(east, 0.0, -north)
}

impl Deadline {
    /// A bare hall with the student in its middle, facing north, and the clock running.
    pub fn staged() -> Self {
        let mut game = Self::new(1, Difficulty::Normal, assignment());
        let maze = Maze::open(5, 5);
        game.building = Building { world: maze.level(), maze, furniture: Vec::new() };
        (game.student, game.phase) = (Student::new(near(0.0, 0.0), 0.0), Phase::Playing);
        game.villains.clear();
        game.pieces.clear();
        game
    }

    pub fn put(&mut self, kind: Kind, spot: Vec3) -> usize {
        self.pieces.push(Piece { kind, spot, phase: 0.0, taken: false, revealed: 0.0 });
        self.pieces.len() - 1
    }

    pub fn put_villain(&mut self, position: Vec3, yaw: f32) {
        let mut villain = Villain::new(Cell::at(position).centre(), Behaviour::Roams);
        (villain.body, villain.yaw) = (sim::body::Body::at(position), yaw);
        self.villains.push(villain);
    }

    pub fn stand(&mut self, position: Vec3, yaw: f32) {
        self.student = Student::new(position, yaw);
    }

    pub fn build_wall(&mut self, cell: Cell, side: level::maze::Side) {
        self.building.maze.build_wall(cell, side);
        self.building.world = self.building.maze.level();
    }

    pub fn piece_mut(&mut self, index: usize) -> &mut Piece {
        &mut self.pieces[index]
    }

    /// Gives the events of all those ticks.
    pub fn run(&mut self, seconds: f32, command: Command) -> Vec<Event> {
        sim::testing::hold(self, command, seconds)
    }

    pub fn once(&mut self, command: Command) -> Vec<Event> {
        self.run(0.0, command)
    }

    pub fn wait(&mut self, seconds: f32) -> Vec<Event> {
        self.run(seconds, Command::IDLE)
    }

    pub fn click(&mut self, piece: usize) -> Vec<Event> {
        let ray = Ray::between(self.student.eye(), self.pieces[piece].centre(self.seconds()));
        self.once(Command { pointer: Some(ray), take: true, ..Command::IDLE })
    }

    /// Puts a piece in front of the student, and clicks it.
    pub fn gather(&mut self, kind: Kind) -> Vec<Event> {
        let piece = self.put(kind, self.student.body.position + Vec3::NEG_Z * 3.0);
        self.click(piece)
    }

    /// In m/s, after a moment's run eastward.
    fn top_speed(&self) -> f32 {
        let mut game = self.clone();
        game.villains.clear();
        game.run(0.8, Command { strafe: 1.0, ..Command::IDLE });
        game.student.body.velocity.length()
    }
}

fn cheat(cheat: Cheat) -> Command {
    Command { cheat: Some(cheat), ..Command::IDLE }
}

#[track_caller]
fn assert_close(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.01, "{found} is not {expected}");
}

#[test]
fn turning_by_key_starts_and_stops_gently_and_the_mouse_turns_at_once() {
    let mut game = Deadline::staged();
    let mut turned = |turn: f32, swivel: f32| {
        let before = game.student.yaw;
        game.once(Command { turn, swivel, ..Command::IDLE });
        angle::wrap(game.student.yaw - before)
    };
    let starting: Vec<f32> = (0..50).map(|_| turned(1.0, 0.0)).collect();
    let stopping: Vec<f32> = (0..60).map(|_| turned(0.0, 0.0)).collect();
    assert!(starting[..20].is_sorted_by(|a, b| a < b) && starting[0] < starting[49] / 4.0);
    assert_close(starting[49] / TICK, TURN_RATE);
    assert!(stopping[..20].is_sorted_by(|a, b| a > b) && stopping[59] == 0.0);
    assert_close(turned(0.0, -2.0), -2.0);
}

#[test]
fn cheats_do_their_work_and_void_the_record() {
    let mut game = Deadline::new(4, Difficulty::Easy, assignment());
    game.once(Command { advance: true, ..Command::IDLE });
    assert!(!game.cheated());
    for expected in [(TINY, 1.0), (1.0, 0.0)] {
        game.once(cheat(Cheat::Tiny));
        game.once(cheat(Cheat::Alarm));
        game.wait(3.0);
        assert_eq!((game.student.size, game.alarm()), expected);
    }
    game.once(cheat(Cheat::Fill));
    assert_eq!(game.inventory().collect::<Vec<_>>(), ["Ant", "Bee", "Wasp"]);
    assert!(game.phase() == Phase::Won && game.cheated());
}
