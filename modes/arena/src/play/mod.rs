//! Joins the arena's rules to its picture, its HUD and whoever drives, alone or online.

mod input;

use crate::hud::{Hud, HudState, Keys};
use crate::rules::field::MAPS;
use crate::rules::tuning::{COUNTDOWN_TICKS, LOCK_RANGE, SKILLS};
use crate::rules::{Arena, Bot, Command, Event, MatchOptions, RuleSet, Weapon, options};
use crate::sound::{self as arena_audio, ArenaSound};
use crate::view::ArenaScene;
use anyhow::Result;
use audio::Soundscape;
use audio::music::Piece;
use client::controls::{Controls, Keymap, common};
use client::{
    BenchScene, FrameInfo, GameReport, Milestone, Mode, Online, Player, PlayerReport, Record,
    Registration, Settings, Start, bearing, new_game_form, rumble, versus,
};
use content::Assets;
use glam::Vec2;
use input::InputMapper;
use net::{Match, SessionHandle};
use platform::Rumble;
use raster::Frame;
use render::FrameParams;
use sim::multiplayer::{Choice, NetGame, Occupant, Setup};
use sim::{Outcome, Simulation, TICKS_PER_SECOND, World, angle};
use ui::menu::Form;
use ui::{self, Readouts, Status};

pub const REGISTRATION: Registration = Registration {
    title: "Arena",
    tagline: "Hover tanks, against bots or friends",
    blurb: "Up to eight hover tanks fight it out.",
    start_form: |data| {
        new_game_form(data, |form, options| {
            versus::rows::<Arena>(form, options, BOTS, explain);
            form.preview(versus::preview::<Arena>(options));
        })
    },
    showcase: Some(crate::showcase::open),
    actions: input::ACTIONS,
    online: Some(Online {
        rules: crate::RULES,
        open: |assets, session, player| Some(open(assets, Match::remote(session)?, player)),
    }),
    bench_scenes: &[BenchScene { name: "arena", ticks: 8 * TICKS_PER_SECOND, start: bench_scene }],
    ..Registration::new(Arena::NAME, start)
};

const BOTS: u8 = 5;
/// The bench scene joins a match of this seed when it is this old, with fires already burning.
const BENCH_SEED: u64 = 1;
const BENCH_TICKS: u32 = COUNTDOWN_TICKS + 20 * TICKS_PER_SECOND;
/// A click that was meant for the cannon does not dismiss the result.
const RESULT_TICKS: u32 = 2 * TICKS_PER_SECOND;
const RULES_NOTES: [&str; 3] =
    ["Everybody against everybody", "Blue against red, for kills", "Bring their flag to your own"];
const SIDES_NOTES: [&str; 2] = ["Even teams of people and bots", "The people against the bots"];

fn explain(form: &mut Form, choice: &Choice, chosen: usize) {
    form.help(match choice.name {
        name if name == options::TANK.name => Arena::PICK_NOTES[chosen],
        name if name == options::RULES.name => RULES_NOTES[chosen],
        name if name == options::MAP.name => MAPS[chosen].note,
        name if name == options::SIDES.name => SIDES_NOTES[chosen],
        _ => "",
    });
}

fn start(assets: &Assets, start: &Start) -> Result<Box<dyn Mode>> {
    open(assets, Match::local(&versus::setup::<Arena>(start, BOTS)?), start.player)
}

fn bench_scene(assets: &Assets) -> Result<Box<dyn Mode>> {
    let defaults = Choice::defaults(Arena::OPTIONS);
    let mut setup = Setup { seed: BENCH_SEED, seats: [Occupant::Bot; _], options: defaults };
    setup.seats[0] = Occupant::Person { pick: options::TANK.default };
    let mut mode = ArenaMode::new(assets, Match::local(&setup), Player::Autopilot)?;
    (0..BENCH_TICKS).try_for_each(|_| mode.tick())?;
    Ok(Box::new(mode))
}

fn open(assets: &Assets, game: Match<Arena>, player: Player) -> Result<Box<dyn Mode>> {
    Ok(Box::new(ArenaMode::new(assets, game, player)?))
}

type Driver = client::Driver<InputMapper, Bot>;

struct ArenaMode {
    game: Match<Arena>,
    driver: Driver,
    scene: ArenaScene,
    sound: ArenaSound,
    hud: Hud,
    /// The seat and life of the tank that the driver has been turned to.
    life: Option<(usize, u8)>,
    /// Where a driver who is not a person looked before the last tick, and after it.
    camera_yaw: [f32; 2],
    shows_scores: bool,
    /// For how long the match has been over.
    ticks_over: u32,
    milestone: Option<Milestone>,
}

impl ArenaMode {
    fn new(assets: &Assets, game: Match<Arena>, player: Player) -> Result<Self> {
        let driver = Driver::new(player, InputMapper::new(), || {
            Bot::new(game.game().seed(), game.seat(), &SKILLS[2])
        });
        let mut mode = Self {
            scene: ArenaScene::new(assets, game.game())?,
            game,
            driver,
            sound: ArenaSound::default(),
            hud: Hud::new(assets)?,
            life: None,
            camera_yaw: [0.0; 2],
            shows_scores: false,
            ticks_over: 0,
            milestone: None,
        };
        mode.follow();
        Ok(mode)
    }

    fn can_leave(&self) -> bool {
        self.ticks_over > RESULT_TICKS && self.game.is_local()
    }

    fn yaw(&self, fraction: f32) -> f32 {
        match &self.driver {
            Driver::Person(mapper) => mapper.aim.look_at(fraction).x,
            _ => angle::lerp(self.camera_yaw[0], self.camera_yaw[1], fraction),
        }
    }

    /// Brings the driver, the picture and the HUD up to the game's last tick.
    fn follow(&mut self) {
        let (arena, seat) = (self.game.game(), self.game.seat());
        if let Some(tank) = arena.living(seat) {
            self.camera_yaw = [self.camera_yaw[1], angle::lerp(self.camera_yaw[1], tank.aim, 0.15)];
            if self.life.replace((seat, tank.life)) != Some((seat, tank.life)) {
                self.camera_yaw = [tank.opening_yaw(); 2];
                if let Driver::Person(mapper) = &mut self.driver {
                    mapper.face(tank.opening_yaw());
                }
            }
        } else {
            self.camera_yaw[0] = self.camera_yaw[1];
        }
        self.scene.tick(arena, seat, self.yaw(1.0));
        self.hud.tick(arena, seat);
    }

    /// A result against bots alone. Matches of one length, on one difficulty, compete.
    fn result(&self) -> Record {
        let (arena, seat) = (self.game.game(), self.game.seat());
        let MatchOptions { rules, map, limit, skill, ticks, .. } = *arena.options();
        let (bots, [_, unit]) = (arena.tanks().count() - 1, arena.options().unit());
        let kind = match rules {
            RuleSet::Deathmatch => "",
            _ if arena.options().is_cooperative => "solo ",
            RuleSet::Teams => "team ",
            RuleSet::Flag => "",
        };
        let mut board = format!("{limit} {kind}{unit} · {bots} bots · {}", skill.name);
        if map.name != MAPS[0].name {
            board = format!("{} · {board}", map.name);
        }
        let seconds = (ticks - arena.ticks_left()) / TICKS_PER_SECOND;
        let won = self.outcome() == Outcome::Won;
        Record { board, score: points(arena, seat), seconds, won }
    }
}

/// For the records, which rank by score.
fn points(arena: &Arena, seat: usize) -> u32 {
    let score = arena.score(seat);
    (score.points.max(0) as u32)
        .saturating_mul(4)
        .saturating_sub(score.deaths)
        .saturating_mul(arena.options().skill.points)
        / 4
}

/// The bearings of the enemies that are in sight and in range.
fn targets(arena: &Arena, seat: usize) -> impl Iterator<Item = Vec2> {
    arena.enemies(seat).filter_map(move |(_, enemy)| {
        let (from, to) = (arena.living(seat)?.gun_mount(), enemy.gun_mount());
        (from.distance(to) < LOCK_RANGE && arena.field().sees(from, to)).then(|| bearing(to - from))
    })
}

impl Mode for ArenaMode {
    fn handle_input(&mut self, controls: Controls, settings: &Settings) {
        self.shows_scores = controls.held(input::SCORES);
        let Driver::Person(mapper) = &mut self.driver else { return };
        mapper.read(controls, settings);
        if self.can_leave() && controls.pressed(input::REMATCH) {
            self.milestone = Some(Milestone::Rematch);
        } else if self.can_leave() && controls.pressed(common::GO_ON) {
            self.milestone = Some(Milestone::Left);
        }
    }

    fn session(&self) -> Option<&SessionHandle> {
        Some(self.game.session())
    }

    fn tick(&mut self) -> Result<()> {
        let command: Option<Command> = match &mut self.driver {
            Driver::Person(mapper) => {
                Some(mapper.command(targets(self.game.game(), self.game.seat())))
            }
            Driver::Autopilot(pilot) => Some(pilot.command(self.game.game())),
            Driver::Nobody => None,
        };
        self.game.tick(command);
        self.follow();
        self.ticks_over += u32::from(self.game.game().verdict().is_some());
        if self.ticks_over == 1 && self.game.is_local() {
            self.milestone = Some(Milestone::Scored(self.result()));
        }
        Ok(())
    }

    fn sound(&mut self, scape: &mut Soundscape) {
        self.sound.tick(self.game.game(), self.game.seat(), self.yaw(1.0), scape);
    }

    fn rumble(&self) -> Rumble {
        let own = self.game.seat();
        Rumble::strongest(self.game.game().events().iter().map(|event| match *event {
            Event::Fired { seat, weapon } if seat == own => {
                Rumble::light(if weapon == Weapon::Rocket { 0.7 } else { 0.4 })
            }
            Event::Hit { victim, damage, .. } if victim == own => rumble::hit(damage.into()),
            Event::Killed { victim, .. } if victim == own => Rumble::heavy(1.0),
            _ => Rumble::NONE,
        }))
    }

    fn piece(&self) -> Piece {
        arena_audio::piece(self.game.game())
    }

    fn draw(&mut self, frame: &mut Frame, info: FrameInfo, settings: &Settings) {
        let FrameInfo { size, fraction, paused } = info;
        let (arena, seat, options) = (self.game.game(), self.game.seat(), &settings.picture);
        let (panel_height, yaw) = (info.hidden_rows(ui::panel_height(size)), self.yaw(fraction));
        let params = &FrameParams { size, panel_height, fraction, yaw, pitch: 0.0 };
        let viewpoint = self.scene.draw(arena, seat, options, params, frame);
        if paused {
            return;
        }
        let status = &Status { params, options, timings: settings.timings };
        let hud_state = HudState {
            arena,
            seat,
            is_watched: self.game.is_watched(),
            names: std::array::from_fn(|seat| self.game.name(seat)),
            pings: std::array::from_fn(|seat| self.game.ping(seat)),
            viewpoint,
            chart: self.scene.minimap(),
            plan: self.scene.plan(),
            shows_scores: self.shows_scores,
            can_leave: self.can_leave(),
        };
        self.hud.draw(&hud_state, status, frame);
    }

    fn reload(&mut self, assets: &Assets) -> Result<()> {
        self.scene.reload(assets, self.game.game())
    }

    fn next_milestone(&mut self) -> Option<Milestone> {
        self.milestone.take()
    }

    fn label_keys(&mut self, keymap: Keymap) {
        self.hud.keys = Keys {
            drive: keymap.cluster([input::FORWARD, input::LEFT, input::BACK, input::RIGHT]),
            cannon: keymap.label(input::CANNON),
            rocket: keymap.label(input::ROCKET),
            boost: keymap.label(input::BOOST),
            scores: keymap.label(input::SCORES),
            rematch: keymap.label(input::REMATCH),
            advance: keymap.alternatives(common::GO_ON),
        };
    }

    fn readouts(&mut self) -> &mut Readouts {
        &mut self.hud.readouts
    }

    fn outcome(&self) -> Outcome {
        self.game.game().outcome(self.game.seat())
    }

    fn report(&self) -> GameReport {
        let (arena, seat) = (self.game.game(), self.game.seat());
        let tank = arena.tank(seat).copied().unwrap_or_default();
        let player = PlayerReport {
            position: tank.craft.position.to_array(),
            yaw_degrees: tank.aim.to_degrees(),
            health: tank.health.into(),
            lives: 1,
            shots: tank.shots,
            kills: tank.score.kills,
        };
        GameReport {
            objectives: None,
            weapons: None,
            level: 1,
            score: points(arena, seat),
            cheated: false,
            state_hash: arena.state_hash(),
            player,
        }
    }
}
