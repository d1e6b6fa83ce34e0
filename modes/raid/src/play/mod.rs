//! Joins Raid's rules to its picture, its HUD, its sound and whoever plays it.

mod input;
mod settings;
#[cfg(test)]
mod tests;

use crate::hud::{Hud, Keys};
use crate::rules::{Autopilot, Carried, Command, Event, Raid, Walker, tuning};
use crate::view::RaidScene;
use anyhow::Result;
use audio::Soundscape;
use audio::music::Piece;
use client::controls::{Controls, Keymap, common};
use client::{
    BenchScene, Driver, FrameInfo, GameReport, Milestone, Mode, Player, PlayerReport, Registration,
    Settings, Start, check_save, rumble,
};
use content::Assets;
use glam::Vec2;
use input::{CameraKeys, InputMapper};
use platform::Rumble;
use raster::Frame;
use render::FrameParams;
use serde::Deserialize;
use sim::{LevelGame, Outcome, Phase, Simulation, World, angle};
use std::collections::VecDeque;
use ui::{Readouts, Status};

/// A seed whose fight lasts this many ticks. A change of tuning may call for another.
const BENCH_SEED: u64 = 1;
const BENCH_TICKS: u32 = 600;

pub const REGISTRATION: Registration = Registration {
    title: "Raid",
    tagline: "One walker against three garrisons",
    blurb: "Steer an armoured walker through three bases. Sabotage each and slip away unseen, \
            or fight its garrison, which hears every shot and runs for the alarm.",
    levels: tuning::BASES,
    level_name: "Base",
    saves: Some(check_save::<Carried>),
    actions: input::ACTIONS,
    settings: settings::SETTINGS,
    effects_menu: Some(input::MENU),
    bench_scenes: &[BenchScene {
        name: "raid",
        ticks: BENCH_TICKS,
        start: |assets| {
            Ok(Box::new(RaidMode::new(assets, Raid::skirmish(BENCH_SEED), Player::Autopilot)?))
        },
    }],
    ..Registration::new("raid", start)
};

fn start(
    assets: &Assets,
    &Start { options, seed, player, saved, .. }: &Start,
) -> Result<Box<dyn Mode>> {
    let game = match saved {
        Some(saved) => Raid::resume(
            seed,
            saved.difficulty,
            saved.level,
            &Carried::deserialize(&saved.carried)?,
        ),
        None => Raid::new(seed, options.difficulty.unwrap_or_default(), options.level.unwrap_or(1)),
    };
    Ok(Box::new(RaidMode::new(assets, game, player)?))
}

struct RaidMode {
    game: Raid,
    driver: Driver<InputMapper, Autopilot>,
    camera_keys: CameraKeys,
    scene: RaidScene,
    hud: Hud,
    milestones: VecDeque<Milestone>,
    /// The walker's, before the last tick.
    previous_yaw: f32,
}

impl RaidMode {
    fn new(assets: &Assets, game: Raid, player: Player) -> Result<Self> {
        let mut mode = Self {
            driver: Driver::new(player, InputMapper::facing(0.0), || Autopilot::new(game.seed())),
            camera_keys: CameraKeys::default(),
            scene: RaidScene::new(assets, &game)?,
            hud: Hud::new(assets)?,
            milestones: VecDeque::new(),
            previous_yaw: 0.0,
            game,
        };
        mode.follow_events()?;
        Ok(mode)
    }

    fn follow_events(&mut self) -> Result<()> {
        let game = &self.game;
        for event in game.events() {
            match *event {
                Event::BaseEntered => {
                    self.milestones.push_back(Milestone::reached(game, game.carried())?)
                }
                Event::Landed => {
                    self.previous_yaw = game.walker().yaw;
                    if let Driver::Person(mapper) = &mut self.driver {
                        *mapper = InputMapper::facing(self.previous_yaw);
                    }
                }
                Event::PhaseChanged(_) => {
                    self.milestones.extend(Milestone::scored(game, "Base", "Raid"))
                }
                _ => {}
            }
        }
        self.hud.tick(game);
        Ok(())
    }

    /// Yaw and pitch. A person's view follows the mouse at once, ahead of the simulation.
    fn look(&self, fraction: f32) -> Vec2 {
        let walker = self.game.walker();
        match &self.driver {
            Driver::Person(mapper) => mapper.aim.look_at(fraction),
            _ => Vec2::new(angle::lerp(self.previous_yaw, walker.yaw, fraction), walker.pitch),
        }
    }
}

/// The bearings of the enemies in sight. The guns find their own elevation.
fn targets(game: &Raid) -> impl Iterator<Item = Vec2> {
    let (walker, base) = (game.walker(), game.base());
    let seen =
        base.enemies.iter().filter(|enemy| base.world.sees(walker.gun_centre(), enemy.eye()));
    seen.map(|enemy| Vec2::new(angle::yaw_of(enemy.eye() - walker.gun_centre()), walker.pitch))
}

impl Mode for RaidMode {
    fn handle_input(&mut self, controls: Controls, settings: &Settings) {
        self.camera_keys.read(controls);
        let Driver::Person(mapper) = &mut self.driver else { return };
        if self.game.phase() == Phase::Playing {
            mapper.play(controls, settings);
        } else {
            mapper.wait(controls);
        }
    }

    fn tick(&mut self) -> Result<()> {
        self.previous_yaw = self.game.walker().yaw;
        let command = match &mut self.driver {
            Driver::Person(mapper) => mapper.command(targets(&self.game)),
            Driver::Autopilot(pilot) => pilot.command(&self.game),
            Driver::Nobody => {
                Command { yaw: self.previous_yaw, advance: true, ..Command::default() }
            }
        };
        if command.advance && self.game.can_advance() && self.outcome() != Outcome::Running {
            self.milestones.push_back(Milestone::Left);
            return Ok(());
        }
        self.game.tick(&command);
        self.follow_events()?;
        self.scene.camera.adjust(self.camera_keys.adjustment());
        self.scene.tick(&self.game)
    }

    fn sound(&mut self, scape: &mut Soundscape) {
        crate::sound::sound(&self.game, scape);
    }

    fn rumble(&self) -> Rumble {
        Rumble::strongest(self.game.events().iter().map(|event| match *event {
            Event::Fired { by: Walker::ID, rocket, .. } => {
                Rumble::light(if rocket { 0.7 } else { 0.25 })
            }
            Event::WalkerHurt { damage, .. } => rumble::hit(damage),
            Event::Explosion { position, radius, .. } => {
                rumble::blast(position, radius, self.game.walker().gun_centre())
            }
            _ => Rumble::NONE,
        }))
    }

    fn piece(&self) -> Piece {
        crate::sound::piece(&self.game)
    }

    fn draw(
        &mut self,
        frame: &mut Frame,
        FrameInfo { size, fraction, paused }: FrameInfo,
        settings: &Settings,
    ) {
        let [yaw, pitch] = self.look(fraction).to_array();
        let (params, options) =
            (&FrameParams { size, panel_height: 0, fraction, yaw, pitch }, &settings.picture);
        let viewpoint = self.scene.draw(&self.game, &settings::options(settings), params, frame);
        if !paused {
            let status = Status { params, options, timings: settings.timings };
            self.hud.draw(&self.game, &viewpoint, &status, frame);
        }
    }

    fn reload(&mut self, assets: &Assets) -> Result<()> {
        let camera = self.scene.camera.clone();
        self.scene = RaidScene::new(assets, &self.game)?;
        self.scene.camera = camera;
        Ok(())
    }

    fn next_milestone(&mut self) -> Option<Milestone> {
        self.milestones.pop_front()
    }

    fn label_keys(&mut self, keymap: Keymap) {
        self.hud.keys = Keys {
            fire: keymap.label(input::FIRE),
            rocket: keymap.label(input::ROCKET),
            dash: keymap.label(input::DASH),
            effects: keymap.label(input::MENU),
            left: keymap.label(input::LEFT),
            right: keymap.label(input::RIGHT),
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
        let (game, walker, total) = (&self.game, self.game.walker(), self.game.total());
        GameReport {
            objectives: None,
            weapons: None,
            level: game.level(),
            score: total.score(),
            cheated: false,
            state_hash: game.state_hash(),
            player: PlayerReport {
                position: walker.body.position.to_array(),
                yaw_degrees: walker.yaw.to_degrees(),
                health: walker.armour,
                lives: game.lives(),
                shots: total.shots,
                kills: total.kills,
            },
        }
    }
}
