//! Joins Deadline's rules to its picture, its HUD and whoever plays it.

mod assignments;
mod chooser;
mod input;
#[cfg(test)]
mod tests;

use crate::assignment::AssignmentFile;
use crate::hud::{Hud, HudState, Keys};
use crate::rules::{Autopilot, Command, Deadline, Event, Phase, Ray, RoundResult, Target};
use crate::sound::DeadlineSound;
use crate::view::DeadlineScene;
use anyhow::Result;
use assignments::warnings;
use audio::Soundscape;
use audio::music::Piece;
use client::controls::{Controls, Keymap, common};
use client::{
    BenchScene, FileCheck, FrameInfo, GameReport, GradedRound, Milestone, Mode, PlayerReport,
    Record, Registration, Settings, Start, bearing,
};
use content::Assets;
use glam::Vec2;
use input::InputMapper;
use platform::Rumble;
use raster::Frame;
use render::FrameParams;
use render::camera::Viewpoint;
use sim::{Difficulty, Outcome, Simulation, TICK, TICKS_PER_SECOND, World};
use std::collections::VecDeque;
use ui::{self, Readouts};

pub const REGISTRATION: Registration = Registration {
    title: "Deadline",
    tagline: "Find the answers before the bell",
    blurb: "The answers lie about the school among false ones. The clock runs, and the proctor walks.",
    start_form: chooser::start_form,
    own_options: &["assignment"],
    grades: true,
    actions: input::ACTIONS,
    file_check: Some(FileCheck {
        kind: "assignment",
        describe: assignments::describe,
        read_shipped: assignments::read_shipped,
    }),
    bench_scenes: &[BenchScene {
        name: "deadline",
        ticks: 10 * TICKS_PER_SECOND,
        start: bench_scene,
    }],
    ..Registration::new("deadline", start)
};

fn start(assets: &Assets, &Start { options, seed, player, .. }: &Start) -> Result<Box<dyn Mode>> {
    let file = assignments::open(assets, options.assignment.as_deref(), seed)?;
    let warnings = warnings(assets, &file)?;
    warnings.iter().for_each(|warning| assets.warn(warning));
    let game = Deadline::new(seed, options.difficulty.unwrap_or_default(), file.assignment);
    for (option, is_overruled) in [
        ("seed", options.seed.is_some_and(|seed| seed != game.seed())),
        ("difficulty", options.difficulty.is_some_and(|it| it != game.difficulty())),
    ] {
        if is_overruled {
            assets.warn(&format!("--{option} is not used, since the assignment fixes it"));
        }
    }
    let driver =
        Driver::new(player, InputMapper::facing(game.student().yaw), || Autopilot::new(&game));
    let mut mode = DeadlineMode::new(assets, game, driver)?;
    mode.hud.warning = warnings.into_iter().next().unwrap_or_default();
    Ok(Box::new(mode))
}

/// A short assignment with both villains out, from a little before the lights give way to the alarm.
fn bench_scene(assets: &Assets) -> Result<Box<dyn Mode>> {
    const SEED: u64 = 3;
    const SECONDS: [u32; 2] = [75, 29];
    let mut assignment = AssignmentFile::shipped(assets, "capitals")?.assignment;
    assignment.rounds[0].seconds = SECONDS[0];
    let mut game = Deadline::new(SEED, Difficulty::Normal, assignment);
    let mut pilot = Autopilot::new(&game);
    while game.seconds_left() > SECONDS[1] && game.phase() != Phase::Won {
        let command = Command { send_patroller: game.villains().len() < 2, ..pilot.command(&game) };
        game.tick(&command);
    }
    Ok(Box::new(DeadlineMode::new(assets, game, Driver::Autopilot(pilot))?))
}

type Driver = client::Driver<InputMapper, Autopilot>;

struct DeadlineMode {
    game: Deadline,
    driver: Driver,
    scene: DeadlineScene,
    sound: DeadlineSound,
    hud: Hud,
    milestones: VecDeque<Milestone>,
    /// The camera and the size of the last picture. A click is on what that showed.
    shown: Option<Viewpoint>,
}

impl DeadlineMode {
    fn new(assets: &Assets, game: Deadline, driver: Driver) -> Result<Self> {
        let scene = DeadlineScene::new(assets, &game)?;
        let (hud, sound) = (Hud::new(assets, &game)?, DeadlineSound::default());
        Ok(Self { game, driver, scene, sound, hud, milestones: VecDeque::new(), shown: None })
    }

    /// Each round is reported as it ends, so that a game that is left keeps those that were played.
    fn report_round(&mut self) {
        let game = &self.game;
        let Some(result) = game.results().last() else { return };
        self.milestones.push_back(Milestone::Graded(graded(game, result).into()));
        if game.is_over() && !game.cheated() && game.total_taken()[0] > 0 {
            self.milestones.push_back(Milestone::Scored(Record {
                board: format!("{} · {:?}", game.assignment().title, game.difficulty()),
                score: game.total_points(),
                seconds: game.results().iter().map(|result| result.seconds).sum(),
                won: game.outcome(0) == Outcome::Won,
            }));
        }
    }
}

fn graded(game: &Deadline, result: &RoundResult) -> GradedRound {
    let answers = |right, taken| game.answers(right, taken).map(String::from).collect();
    GradedRound {
        assignment: game.assignment().title.clone(),
        round: game.round_number(),
        rounds: game.assignment().rounds.len(),
        question: game.round().question.clone(),
        won: result.won,
        grade: result.grade(),
        seconds: result.seconds,
        score: result.score.total(),
        right_taken: answers(true, true),
        wrong_taken: answers(false, true),
        missed: answers(true, false),
        difficulty: game.difficulty(),
        seed: game.seed(),
    }
}

/// For each cube within reach, the look that would put the pointer on it. `ray` is the pointer's
/// at the present `look`: the camera is behind the student, and tilted.
fn targets(game: &Deadline, ray: Ray, look: Vec2) -> impl Iterator<Item = Vec2> {
    let near = game.pieces().iter().filter(|piece| !piece.taken && game.student().reaches(piece));
    let centres = near.map(|piece| piece.centre(game.seconds()));
    let seen = centres.filter(move |&centre| game.world().sees(ray.origin, centre));
    seen.map(move |centre| look + bearing(centre - ray.origin) - bearing(ray.direction))
}

impl Mode for DeadlineMode {
    fn handle_input(&mut self, controls: Controls, settings: &Settings) {
        let Driver::Person(mapper) = &mut self.driver else { return };
        if self.game.phase() != Phase::Playing {
            return mapper.wait(controls);
        }
        let aspect = self.shown.map_or(1.0, |viewpoint| viewpoint.aspect());
        mapper.play(controls, settings, aspect);
        if input::cheat(controls).is_some() && !settings.allow_cheats() {
            client::refuse_cheat(&mut self.hud.readouts, controls.keymap);
        }
    }

    fn tick(&mut self) -> Result<()> {
        let mut command = match &mut self.driver {
            Driver::Person(mapper) => {
                let (game, look) = (&self.game, mapper.aim.look());
                let pointer = self.shown.map(|viewpoint| Ray {
                    origin: viewpoint.pose().position,
                    direction: viewpoint.ray(mapper.pointer),
                });
                let targets = pointer.into_iter().flat_map(|ray| targets(game, ray, look));
                mapper.command(game.student().yaw, pointer, targets)
            }
            Driver::Autopilot(pilot) => pilot.command(&self.game),
            Driver::Nobody => Command { advance: true, ..Command::IDLE },
        };
        if command.advance && self.game.can_go_on() && matches!(self.driver, Driver::Person(_)) {
            command.advance = !self.hud.turn_page();
        }
        if command.advance && self.game.can_leave() {
            self.milestones.push_back(Milestone::Left);
            return Ok(());
        }
        self.game.tick(&command);
        let ended = |event: &Event| matches!(event, Event::PhaseChanged(Phase::Won | Phase::Lost));
        if self.game.events().iter().any(ended) {
            self.report_round();
        }
        if let Driver::Person(mapper) = &mut self.driver
            && self.game.events().contains(&Event::RoundBegan)
        {
            *mapper = InputMapper::facing(self.game.student().yaw);
        }
        self.hud.tick(&self.game);
        self.scene.tick(&self.game);
        Ok(())
    }

    fn sound(&mut self, scape: &mut Soundscape) {
        self.sound.tick(&self.game, scape);
    }

    fn rumble(&self) -> Rumble {
        Rumble::strongest(self.game.events().iter().map(|event| match *event {
            Event::Took { points: ..0, .. } => Rumble::heavy(0.5),
            Event::Took { .. } => Rumble::light(0.5),
            Event::Caught { .. } => Rumble::heavy(1.0),
            _ => Rumble::NONE,
        }))
    }

    fn piece(&self) -> Piece {
        Piece::School
    }

    fn draw(&mut self, frame: &mut Frame, info: FrameInfo, settings: &Settings) {
        let (FrameInfo { size, fraction, paused }, student) = (info, self.game.student());
        let mapper = if let Driver::Person(mapper) = &self.driver { Some(mapper) } else { None };
        let pilots_look = Vec2::X * (student.yaw - student.turn_rate * TICK * (1.0 - fraction));
        let [yaw, pitch] = mapper.map_or(pilots_look, |it| it.aim.look_at(fraction)).to_array();
        let panel_height = info.hidden_rows(ui::panel_height(size));
        let params = FrameParams { size, panel_height, fraction, yaw, pitch };
        let viewpoint = self.scene.draw(&self.game, &settings.picture, &params, frame);
        self.shown = Some(viewpoint);
        if paused {
            return;
        }

        let pointed = Some(self.game.pointed()).filter(|it| matches!(it.target, Target::Piece(_)));
        let pilots = pointed.and_then(|it| viewpoint.project(it.point));
        let hud_state = HudState {
            size,
            options: &settings.picture,
            yaw,
            pointer: mapper.map(|mapper| mapper.pointer).or(pilots),
            overlay: mapper.and_then(|mapper| mapper.overlay),
            timings: settings.timings,
        };
        self.hud.draw(&self.game, &hud_state, frame);
    }

    fn reload(&mut self, assets: &Assets) -> Result<()> {
        self.scene = DeadlineScene::new(assets, &self.game)?;
        Ok(())
    }

    fn next_milestone(&mut self) -> Option<Milestone> {
        self.milestones.pop_front()
    }

    fn label_keys(&mut self, keymap: Keymap) {
        self.hud.keys = Keys {
            take: keymap.label(input::TAKE),
            flashlight: keymap.label(input::FLASHLIGHT),
            map: keymap.label(input::FLOOR_MAP),
            assignment: keymap.label(input::ASSIGNMENT),
            more_time: keymap.label(input::MORE_TIME),
            advance: keymap.alternatives(common::GO_ON),
        };
    }

    fn readouts(&mut self) -> &mut Readouts {
        &mut self.hud.readouts
    }

    fn outcome(&self) -> Outcome {
        self.game.outcome(0)
    }

    fn report(&self) -> GameReport {
        let (game, student) = (&self.game, self.game.student());
        let [found, mistakes] = game.total_taken();
        GameReport {
            objectives: None,
            weapons: None,
            level: game.round_number() as u8,
            score: game.total_points(),
            cheated: game.cheated(),
            state_hash: game.state_hash(),
            player: PlayerReport {
                position: student.body.position.to_array(),
                yaw_degrees: student.yaw.to_degrees(),
                health: 100.0 * student.full_size,
                lives: 1,
                shots: found + mistakes,
                kills: found,
            },
        }
    }
}
