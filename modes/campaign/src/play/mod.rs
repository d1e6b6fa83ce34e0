//! Joins the campaign's rules to its picture, its HUD and whoever plays it.

mod doors;
mod export;
mod forms;
mod input;
mod milestones;
mod operations;

pub use operations::OPERATIONS;

use crate::film::CampaignFilm;
use crate::hud::{Hud, Keys};
use crate::rules::{
    Autopilot, Campaign, Carried, Command, Event, Fight, Phase, Player, Restart, Shot, Uses, tuning,
};
use crate::sound::{self as campaign_audio, CampaignSound};
use crate::view::CampaignScene;
use anyhow::Result;
use audio::music::Piece;
use audio::{Effect, Soundscape};
use client::controls::{Controls, Keymap, common};
use client::{
    BenchScene, FrameInfo, GameReport, Milestone, Mode, PlayerReport, Registration, Settings,
    Start, bearing, check_save, rumble,
};
use content::Assets;
use doors::work_doors;
use glam::{FloatExt, Vec2};
use input::InputMapper;
use map::Signal;
use operations::MapInPlay;
use platform::Rumble;
use raster::Frame;
use render::FrameParams;
use sim::{LevelGame, Outcome, Simulation, World, angle};
use std::collections::{BTreeMap, VecDeque};
use ui::{self, Readouts, Status};

pub const REGISTRATION: Registration = Registration {
    title: "Campaign",
    tagline: "On foot against every tank",
    blurb: "You are on foot, with a missile launcher. Four mazes lie ahead, each larger than the \
            last. Destroy every tank in them, and then their commander.",
    levels: tuning::LEVELS,
    saves: Some(check_save::<Carried>),
    start_form: forms::mazes,
    actions: input::ACTIONS,
    films: Some(|assets, script| Ok(Box::new(CampaignFilm::new(assets, script)?))),
    bench_scenes: &[
        BenchScene {
            name: "campaign",
            ticks: Fight::TICKS,
            start: |assets| bench_scene(assets, Fight::Typical),
        },
        BenchScene {
            name: "campaign-worst",
            ticks: Fight::TICKS,
            start: |assets| bench_scene(assets, Fight::Worst),
        },
    ],
    ..Registration::new("campaign", start)
};

fn start(
    assets: &Assets,
    &Start { options, seed, player, saved, .. }: &Start,
) -> Result<Box<dyn Mode>> {
    let difficulty = options.difficulty.unwrap_or_default();
    let game = match saved {
        Some(saved) => milestones::resume(saved)?,
        None => Campaign::new(seed, difficulty, options.level.unwrap_or(1)),
    };
    let driver =
        Driver::new(player, InputMapper::facing(game.player().yaw), || Autopilot::new(seed));
    Ok(Box::new(CampaignMode::new(assets, game, driver, None)?))
}

fn bench_scene(assets: &Assets, fight: Fight) -> Result<Box<dyn Mode>> {
    let (game, pilot) = fight.start();
    Ok(Box::new(CampaignMode::new(assets, game, Driver::Autopilot(pilot), None)?))
}

type Driver = client::Driver<InputMapper, Autopilot>;

struct CampaignMode {
    game: Campaign,
    /// None in the mazes.
    map: Option<MapInPlay>,
    driver: Driver,
    scene: CampaignScene,
    sound: CampaignSound,
    hud: Hud,
    milestones: VecDeque<Milestone>,
    /// The player's yaw and pitch before the last tick.
    previous_look: Vec2,
    /// What the pause menu has asked for.
    restart: Option<Restart>,
}

impl CampaignMode {
    fn new(
        assets: &Assets,
        game: Campaign,
        driver: Driver,
        map: Option<MapInPlay>,
    ) -> Result<Self> {
        // First, so that the scene can use the memory that decoding the fonts takes.
        let mut hud = Hud::new(assets)?;
        let scene = CampaignScene::with_map(assets, &game, map.as_ref().map(|it| &it.loaded))?;
        hud.tick(&game);
        if let Driver::Person(_) = driver {
            // The very first frame already has the doors shut.
            work_doors(&mut hud.shutter, &game, false);
        }
        let previous_look = look_of(&game);
        let sound = CampaignSound::default();
        let mut milestones = VecDeque::new();
        milestones::note(&game, &mut milestones)?;
        Ok(Self { game, map, driver, scene, sound, hud, milestones, previous_look, restart: None })
    }

    /// Yaw and pitch. A person's view follows the mouse at once, ahead of the simulation.
    fn look(&self, fraction: f32) -> Vec2 {
        if let Driver::Person(mapper) = &self.driver {
            return mapper.aim.look_at(fraction);
        }
        let (from, to) = (self.previous_look, look_of(&self.game));
        Vec2::new(angle::lerp(from.x, to.x, fraction), from.y.lerp(to.y, fraction))
    }
}

fn look_of(game: &Campaign) -> Vec2 {
    game.guided_missile()
        .map_or(Vec2::new(game.player().yaw, game.player().pitch), |it| bearing(it.direction))
}

fn by_name(Uses { shots, mines, dynamite }: Uses) -> BTreeMap<&'static str, u32> {
    let names = ["launcher", "machine_gun", "rifle", "sticky_charge", "guided_missile"];
    names
        .into_iter()
        .zip(shots.0)
        .chain([("mine", mines), ("dynamite", dynamite)])
        .filter(|it| it.1 > 0)
        .collect()
}

/// The bearings of the tanks in sight.
fn targets(game: &Campaign) -> impl Iterator<Item = Vec2> {
    let eye = game.player().eye();
    let centres = game.enemies().iter().filter(|it| !it.is_shielded).map(|it| it.centre());
    centres.filter(move |&at| game.world().sees(eye, at)).map(move |at| bearing(at - eye))
}

impl Mode for CampaignMode {
    fn handle_input(&mut self, controls: Controls, settings: &Settings) {
        let Driver::Person(mapper) = &mut self.driver else { return };
        if self.game.phase() != Phase::Playing || self.game.briefing().is_some() {
            return mapper.wait(controls);
        }
        mapper.aim.zoom = self.game.player().hands.zoom();
        mapper.play(controls, settings);
        if controls.pressed(input::CHEAT) && !settings.allow_cheats() {
            client::refuse_cheat(&mut self.hud.readouts, controls.keymap);
        }
    }

    fn tick(&mut self) -> Result<()> {
        self.follow_map();
        self.previous_look = look_of(&self.game);
        let command = match &mut self.driver {
            Driver::Person(mapper) => {
                let asked = mapper.command(targets(&self.game));
                let advance = work_doors(&mut self.hud.shutter, &self.game, asked.advance);
                Command { advance, ..asked }
            }
            Driver::Autopilot(pilot) => pilot.command(&self.game),
            Driver::Nobody => {
                Command { yaw: self.game.player().yaw, advance: true, ..Command::default() }
            }
        };
        if command.advance && self.game.can_advance() && self.outcome() != Outcome::Running {
            self.milestones.push_back(Milestone::Left);
            return Ok(());
        }
        if command.advance && self.game.can_advance() {
            self.load_next_mission()?;
        }
        self.game.tick(&Command { restart: self.restart.take().or(command.restart), ..command });
        milestones::note(&self.game, &mut self.milestones)?;
        if self.game.events().iter().any(|event| {
            matches!(
                event,
                Event::Spawned { .. }
                    | Event::GuidanceEnded
                    | Event::Map(Signal::Teleported { .. })
            )
        }) {
            self.previous_look = look_of(&self.game);
            if let Driver::Person(mapper) = &mut self.driver {
                *mapper = InputMapper::facing(self.previous_look.x);
                mapper.aim.set_look(self.previous_look);
            }
        }
        self.hud.tick(&self.game);
        self.scene.tick_on(&self.game, self.map.as_ref().map(|it| &it.loaded))
    }

    fn can_restart(&self) -> bool {
        self.map.is_some() && !self.game.phase().is_cleared()
    }

    fn restart(&mut self, from: Restart) {
        self.restart = Some(from);
    }

    fn sound(&mut self, scape: &mut Soundscape) {
        self.sound.tick(&self.game, scape);
        if self.hud.shutter.has_slammed() {
            scape.cue(Effect::Slam);
        }
    }

    fn rumble(&self) -> Rumble {
        Rumble::strongest(self.game.events().iter().map(|event| match *event {
            Event::Fired { shooter: Player::ID, shot, .. } => {
                Rumble::light(if shot == Shot::Bullet { 0.3 } else { 0.7 })
            }
            Event::PlayerHurt { damage, .. } => rumble::hit(damage),
            Event::Explosion { position, radius, .. } => {
                rumble::blast(position, radius, self.game.player().eye())
            }
            _ => Rumble::NONE,
        }))
    }

    fn piece(&self) -> Piece {
        campaign_audio::piece(&self.game)
    }

    fn draw(&mut self, frame: &mut Frame, info: FrameInfo, settings: &Settings) {
        let FrameInfo { size, fraction, paused } = info;
        let [yaw, pitch] = self.look(fraction).to_array();
        let panel_height = info.hidden_rows(ui::panel_height(size));
        let params = &FrameParams { size, panel_height, fraction, yaw, pitch };
        let options = &settings.picture;
        self.scene.draw(&self.game, options, params, frame);
        if !paused {
            self.hud.draw(
                &self.game,
                &Status { params, options, timings: settings.timings },
                frame,
            );
        }
    }

    fn reload(&mut self, assets: &Assets) -> Result<()> {
        self.map.iter_mut().for_each(|map| map.assets = assets.clone());
        self.scene =
            CampaignScene::with_map(assets, &self.game, self.map.as_ref().map(|it| &it.loaded))?;
        Ok(())
    }

    fn next_milestone(&mut self) -> Option<Milestone> {
        self.milestones.pop_front()
    }

    fn label_keys(&mut self, keymap: Keymap) {
        self.hud.keys = Keys {
            walk: keymap.cluster([input::FORWARD, input::LEFT, input::BACK, input::RIGHT]),
            fire: keymap.label(input::FIRE),
            aim: keymap.label(input::AIM),
            weapons: input::WEAPONS.map(|it| {
                keymap.label(if keymap.bindings(keymap.device(), it).is_empty() {
                    input::NEXT_WEAPON
                } else {
                    it
                })
            }),
            mine: keymap.label(input::MINE),
            dynamite: keymap.label(input::DYNAMITE),
            periscope: keymap.label(input::PERISCOPE),
            zoom_in: keymap.label(input::ZOOM_IN),
            zoom_out: keymap.label(input::ZOOM_OUT),
            thrust_up: keymap.label(input::THRUST_UP),
            thrust_down: keymap.label(input::THRUST_DOWN),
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
        let (game, player) = (&self.game, self.game.player());
        GameReport {
            objectives: game.objectives_met(),
            weapons: game.map().map(|_| by_name(game.uses())),
            level: game.level(),
            score: game.score(),
            cheated: game.cheated(),
            state_hash: game.state_hash(),
            player: PlayerReport {
                position: player.body.position.to_array(),
                yaw_degrees: player.yaw.to_degrees(),
                health: player.health,
                lives: game.lives(),
                shots: game.total().shots,
                kills: game.total().kills,
            },
        }
    }
}
