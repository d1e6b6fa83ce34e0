//! The autopilot. It knows the answers and the floor map, but not where any
//! piece or villain is until it has seen them.

use super::tuning::{CUBE_HEIGHT, EXTRA_TIME_COST};
use super::{Command, Deadline, Kind, Phase, Piece, Ray, Target};
use glam::Vec3;
use sim::nav::{AreaId, Routes};
use sim::{TICK, World, angle, count_down, flat_distance, min_by_cost};

/// In seconds: to read the briefing, and to read a cube and click it.
const BRIEFING_SECONDS: f32 = 2.0;
const READING_SECONDS: f32 = 0.6;
/// In metres: how far it can read, and how near it likes to be to take a piece.
const READING_RANGE: f32 = 15.0;
const CLOSE_ENOUGH: f32 = 4.5;
/// In radians to each side: what it sees, and what its pointer covers.
const VIEW: f32 = 1.0;
const POINTING: f32 = 0.55;
/// How long it keeps out of a room in which it saw a villain, in seconds.
const AVOID_SECONDS: f32 = 2.5;
/// With this little on the clock, in seconds, it asks for more.
const LOW_TIME_SECONDS: u32 = 5;

#[derive(Clone, Debug)]
pub struct Autopilot {
    /// The round that the rest is about.
    round: usize,
    /// For each area: whether it has been looked into.
    searched: Vec<bool>,
    /// For each piece: whether it has been read.
    read: Vec<bool>,
    /// Seconds for which the pointer has been on the piece that it wants.
    dwell: f32,
    /// Where a villain was seen, and for how many seconds more that matters.
    danger: (AreaId, f32),
    routes: Routes,
}

impl Autopilot {
    pub fn new(game: &Deadline) -> Self {
        Self {
            round: game.round_number(),
            searched: vec![false; game.world().areas().len()],
            read: vec![false; game.pieces().len()],
            dwell: 0.0,
            danger: (0, 0.0),
            routes: Routes::default(),
        }
    }

    pub fn command(&mut self, game: &Deadline) -> Command {
        if self.round != game.round_number() {
            *self = Self::new(game);
        }
        if game.phase() != Phase::Playing {
            return Command { advance: game.phase_seconds() > BRIEFING_SECONDS, ..Command::IDLE };
        }
        self.look(game);
        let (student, score) = (game.student(), game.score().total());
        let reachable = self.wanted(game).filter(|&(index, piece)| {
            student.reaches(piece) && game.pick(sight(game, piece)).target == Target::Piece(index)
        });
        let reachable =
            min_by_cost(reachable, |(_, piece)| piece.spot.distance(student.body.position));
        let goal = reachable.map_or_else(|| self.waypoint(game), |(_, piece)| piece.spot);
        let error = angle::turn_to(student.yaw, goal - student.body.position);

        let pointed = reachable.filter(|_| error.abs() < POINTING).map(|(_, piece)| piece);
        self.dwell = if pointed.is_some() { self.dwell + TICK } else { 0.0 };
        let take = self.dwell > READING_SECONDS;
        self.dwell *= f32::from(!take);
        let near = reachable.is_some() && flat_distance(goal, student.body.position) < CLOSE_ENOUGH;
        let pace = if near { 0.0 } else { (1.4 - error.abs()).clamp(0.0, 1.0) };
        // The alarm leaves the halls dark, but the light must not use up the price of more time.
        let wants_light = game.assignment().allows_flashlight
            && game.alarm() > 0.5
            && score > 2 * EXTRA_TIME_COST;
        Command {
            forward: pace * libm::cosf(error),
            strafe: -pace * libm::sinf(error),
            turn: (2.5 * error - 0.15 * student.turn_rate).clamp(-1.0, 1.0),
            pointer: pointed.map(|piece| sight(game, piece)),
            take,
            toggle_flashlight: wants_light != game.beam().is_some(),
            more_time: game.seconds_left() < LOW_TIME_SECONDS && score >= EXTRA_TIME_COST,
            ..Command::IDLE
        }
    }

    fn look(&mut self, game: &Deadline) {
        let (student, world) = (game.student(), game.world());
        let here = world.area_at(student.body.position);
        let sees = |point: Vec3| {
            let offset = point - student.eye();
            world.area_at(point) == here
                || offset.length_squared() < READING_RANGE * READING_RANGE
                    && angle::turn_to(student.yaw, offset).abs() < VIEW
                    && world.sees(student.eye(), point)
        };
        self.searched[here] = true;
        for (read, piece) in self.read.iter_mut().zip(game.pieces()) {
            *read = *read || sees(piece.spot.with_y(CUBE_HEIGHT));
            // No room has two pieces.
            self.searched[world.area_at(piece.spot)] |= *read;
        }
        count_down(&mut self.danger.1);
        let mut villains = game.villains().iter().map(|villain| villain.body.position);
        if let Some(seen) = villains.find(|&at| student.grace == 0.0 && sees(at + Vec3::Y)) {
            self.danger = (world.area_at(seen), AVOID_SECONDS);
        }
    }

    fn wanted<'a>(&self, game: &'a Deadline) -> impl Iterator<Item = (usize, &'a Piece)> {
        let pieces = game.pieces().iter().enumerate();
        pieces.filter(|&(n, it)| self.read[n] && !it.taken && !matches!(it.kind, Kind::Wrong(_)))
    }

    /// The next point on the way to the nearest room with something to take or still to search.
    fn waypoint(&mut self, game: &Deadline) -> Vec3 {
        let (world, position) = (game.world(), game.student().body.position);
        let centre = world.areas()[world.area_at(position)].centre;
        let (avoided, wary) = (self.danger.0, self.danger.1 > 0.0);
        self.routes.search(world, (position, 0.0), |portal| {
            portal.is_open() && !(wary && portal.to == avoided)
        });
        let is_worth_a_visit = |area: AreaId| {
            !self.searched[area]
                || self.wanted(game).any(|(_, piece)| world.area_at(piece.spot) == area)
        };
        let farthest = self.routes.iter().last();
        let route = self.routes.iter().find(|route| is_worth_a_visit(route.area)).or(farthest);
        let exit = route.and_then(|route| route.first);
        exit.map_or(centre, |exit| lane(position, centre, exit.outward))
    }
}

fn sight(game: &Deadline, piece: &Piece) -> Ray {
    Ray::between(game.student().eye(), piece.centre(game.seconds()))
}

/// A point a little way ahead in the lane from a room's `centre`, which keeps clear of the
/// furniture.
fn lane(position: Vec3, centre: Vec3, outward: Vec3) -> Vec3 {
    let offset = position - centre;
    let along = offset.dot(outward);
    let aside = (offset - outward * along).length();
    centre + outward * (along + (3.0 - aside).max(0.3))
}
