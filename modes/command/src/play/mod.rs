//! Joins Command's rules to its picture, its HUD and whoever commands, alone or online.

mod camera_control;
mod cursor;
mod groups;
mod input;
mod keys;
mod movement;
mod route;
mod start;
#[cfg(test)]
mod tests;

pub use start::REGISTRATION;

use crate::hud::{Alarms, Hud, HudState, Layout, Threat};
use crate::rules::{
    Bot, Event, Kind, Order, Squad, Steering, Step, Target, Tutorial, TutorialInput, War,
};
use crate::sound::CommandSound;
use crate::view::{self, CameraInput, CommandScene, pick_ground, pick_target, pose_over};
use anyhow::Result;
use audio::music::Piece;
use audio::{Effect, Soundscape};
use camera_control::CameraControl;
use client::controls::{Controls, Keymap, common};
use client::{FrameInfo, GameReport, Milestone, Mode, Player, PlayerReport, Settings};
use content::Assets;
use glam::Vec2;
use input::{InputContext, InputMapper, Intent};
use net::{Match, SessionHandle};
use platform::Rumble;
use raster::Frame;
use render::FrameParams;
use render::camera::{Pose, Viewpoint};
use sim::multiplayer::{NetGame, Seat, Setup};
use sim::{Outcome, Simulation, TICK, TICKS_PER_SECOND, angle};
use ui::Readouts;

/// The result waits for the last explosions, and a click that was meant for the war does not
/// dismiss it.
const RESULT_TICKS: [u32; 2] = [2 * TICKS_PER_SECOND, 4 * TICKS_PER_SECOND];
/// In metres, for stereo: a steered unit seems to lie on the screen.
const CHASE_DISTANCE: f32 = 50.0;

struct CommandMode {
    game: Match<War>,
    player: Player,
    autopilot: Option<Bot>,
    mapper: InputMapper,
    camera_control: CameraControl,
    scene: CommandScene,
    sound: CommandSound,
    hud: Hud,
    /// With the match that follows it, which has the same island.
    tutorial: Option<(Tutorial, Setup)>,
    shown: Option<(Viewpoint, Layout)>,
    /// The side that camera and HUD are set up for. A watcher can change it.
    seat: Seat,
    alarms: Alarms,
    /// Whether the player has sent units anywhere since the last tick.
    has_sent: bool,
    /// For how long the player's part has been over.
    ticks_over: u32,
    launches: u32,
    milestone: Option<Milestone>,
}

impl CommandMode {
    fn new(assets: &Assets, game: Match<War>, player: Player) -> Result<Self> {
        let (war, seat) = (game.game(), game.seat());
        let scene = CommandScene::new(assets, war)?;
        Ok(Self {
            player,
            autopilot: (player == Player::Autopilot).then(|| Bot::autopilot(war, seat)),
            mapper: InputMapper::default(),
            camera_control: CameraControl::at_home(war, seat),
            sound: CommandSound::default(),
            hud: Hud::new(assets, scene.portraits(assets, game.own_seat())?)?,
            scene,
            game,
            seat,
            tutorial: None,
            shown: None,
            alarms: Alarms::default(),
            has_sent: false,
            ticks_over: 0,
            launches: 0,
            milestone: None,
        })
    }

    fn apply(&mut self, intent: Intent) {
        match intent {
            Intent::Order(order) => {
                self.has_sent |= matches!(order, Order::Assign(..) | Order::Queue(..));
                self.game.order(order)
            }
            Intent::LookAtAlarm => self.apply(match self.alarms.last {
                Some(alarm) => Intent::Look(
                    alarm.place.with_y(self.game.game().terrain().surface(alarm.place)),
                ),
                None => Intent::Refused("There has been no alarm"),
            }),
            Intent::Look(place) => self.camera_control.look_at(place, self.game.game().terrain()),
            Intent::Refused(why) => {
                self.hud.warn(why);
                self.sound.cue(Effect::MenuRefuse);
            }
            Intent::Cue(effect) => self.sound.cue(effect),
            Intent::Skip => {
                let (Some((_, setup)), Some(war)) = (self.tutorial.take(), self.game.local_mut())
                else {
                    return;
                };
                *war = War::new(&setup);
                (self.camera_control, self.mapper) =
                    (CameraControl::at_home(war, 0), InputMapper::default());
                (self.alarms, self.launches) = Default::default();
                self.sound.cue(Effect::Horn);
            }
        }
    }

    /// Moves the camera after a tick, and tells whether the player flew it.
    fn move_camera(&mut self) -> bool {
        let (war, seat, mapper) = (self.game.game(), self.game.seat(), &mut self.mapper);
        mapper.tick(war, seat);
        match mapper.steered.and_then(|id| war.unit(id)) {
            Some(unit) => self.camera_control.chase(unit, war.terrain()),
            None if self.autopilot.is_some() || self.game.is_watched() => {
                self.camera_control.watch(war, seat)
            }
            None => {
                let flight = mapper.movement.flight();
                self.camera_control.fly(flight, war.terrain());
                return flight != CameraInput::default();
            }
        }
        false
    }

    fn advance_tutorial(&mut self, flew: bool) {
        let (Some((tutorial, _)), Some(war)) = (&mut self.tutorial, self.game.local_mut()) else {
            return;
        };
        let (before, sent) = (war.army(0), std::mem::take(&mut self.has_sent));
        if !tutorial.tick(war, TutorialInput { flew, sent, selection: self.mapper.selection }) {
            return;
        }
        self.sound.cue(Effect::Correct);
        if tutorial.step() == Step::Raze {
            (self.mapper.steered, self.mapper.selection) = (None, Squad(war.army(0).0 & !before.0));
        }
        let first = war.members(0, self.mapper.selection).next().map(|unit| unit.position());
        let tank = war.members(0, Squad::ALL).find(|unit| unit.kind == Kind::Tank);
        let yaw = self.camera_control.pose().yaw;
        // The last step may have left the camera anywhere.
        match (tutorial.step(), tutorial.subject(war), first, tank) {
            (Step::Select, _, _, Some(tank)) => {
                self.camera_control.go_to(pose_over(tank.position(), yaw))
            }
            (Step::Capture | Step::Defend | Step::Raze, Some(subject), first, tank) => {
                let from = first.or(tank.map(|tank| tank.position())).unwrap_or(subject);
                // Raiders are small, and must be near enough to click on.
                let place =
                    subject.lerp(from, if tutorial.step() == Step::Defend { 0.2 } else { 0.8 });
                let place = place.with_y(war.terrain().surface(place));
                self.camera_control.go_to(pose_over(place, angle::yaw_of(subject - from)));
            }
            _ => {}
        }
    }

    fn raise_alarms(&mut self) {
        let war = self.game.game();
        match self.alarms.tick(war, self.game.seat()) {
            Some(threat) if threat.is_grave() => self.sound.cue(Effect::Horn),
            Some(threat) => {
                self.hud.warn(threat.words());
                self.sound.cue(Effect::Radio);
            }
            None => {}
        }
        self.sound.siren =
            self.alarms.sounding(war).is_some_and(|it| it.threat == Threat::Headquarters);
    }

    fn track_outcome(&mut self) {
        let (war, seat) = (self.game.game(), self.game.seat());
        let is_own = |event: &&Event| matches!(event, Event::Launched { from, .. } if war.side_of(*from) == Some(seat));
        self.launches += war.events().iter().filter(is_own).count() as u32;
        // Online, a player who has fallen watches the others until the end.
        if self.outcome() == Outcome::Running || war.verdict().is_none() && !self.game.is_local() {
            return;
        }
        self.ticks_over += 1;
        if self.ticks_over == 1 {
            let won = self.outcome() == Outcome::Won;
            self.sound.cue(if won { Effect::Victory } else { Effect::Defeat });
            self.milestone =
                self.game.is_local().then(|| Milestone::Scored(start::record(war, won)));
        }
    }

    fn can_leave(&self) -> bool {
        self.ticks_over > RESULT_TICKS[1] && self.game.is_local()
    }
}

impl Mode for CommandMode {
    fn uses_pointer(&self) -> bool {
        self.mapper.cursor.place.is_none()
    }

    fn point(&mut self, place: Option<Vec2>) {
        // A drag goes on from where the pointer left the window.
        let is_dragging = self.mapper.held.is_some() || self.mapper.band().is_some();
        let place = place.or(self.mapper.pointer.filter(|_| is_dragging));
        self.mapper.pointer = place.filter(|_| self.player == Player::Person);
    }

    fn handle_input(&mut self, controls: Controls, settings: &Settings) {
        if self.can_leave() && controls.pressed(common::GO_ON) {
            self.milestone = Some(Milestone::Left);
        } else if let (Player::Person, Some((viewpoint, layout))) = (self.player, self.shown) {
            self.mapper.read(
                controls,
                settings,
                InputContext { war: self.game.game(), seat: self.game.seat(), viewpoint, layout },
            );
            while !self.mapper.intents.is_empty() {
                let intent = self.mapper.intents.remove(0);
                self.apply(intent);
            }
        }
    }

    fn session(&self) -> Option<&SessionHandle> {
        Some(self.game.session())
    }

    fn tick(&mut self) -> Result<()> {
        if let Some(bot) = &mut self.autopilot {
            bot.orders(self.game.game()).for_each(|order| self.game.order(order));
        }
        self.mapper.cursor.tick();
        let aim = self.mapper.cursor.stick;
        let steered = self.mapper.steered.and_then(|id| self.game.game().unit(id));
        self.game.tick(steered.map(|unit| Steering {
            unit: unit.id,
            controls: self.mapper.movement.controls(unit, aim),
        }));
        if self.seat != self.game.seat() {
            (self.seat, self.alarms) = (self.game.seat(), Alarms::default());
            self.camera_control = CameraControl::at_home(self.game.game(), self.seat);
        }
        let flew = self.move_camera();
        self.advance_tutorial(flew);
        self.raise_alarms();
        self.track_outcome();
        self.scene.tick(self.game.game(), self.camera_control.pose().position);
        self.hud.tick(self.game.game(), self.game.seat(), self.ticks_over > 1);
        Ok(())
    }

    fn sound(&mut self, scape: &mut Soundscape) {
        let Pose { position, yaw, .. } = self.camera_control.pose();
        self.sound.tick(self.game.game(), self.game.seat(), (position, yaw), scape);
    }

    fn rumble(&self) -> Rumble {
        let (war, seat) = (self.game.game(), self.game.seat());
        let steered = self.mapper.steered.map(Target::Unit);
        Rumble::strongest(war.events().iter().map(|event| match *event {
            Event::Launched { from, .. } if Some(from) == steered => Rumble::light(0.7),
            Event::Destroyed(unit) if unit.id.seat() == seat => Rumble::heavy(0.35),
            Event::Razed(site) if war.sites()[site].is_headquarters() => Rumble::heavy(1.0),
            _ => Rumble::NONE,
        }))
    }

    fn piece(&self) -> Piece {
        Piece::Fortress
    }

    fn draw(&mut self, frame: &mut Frame, info: FrameInfo, settings: &Settings) {
        let FrameInfo { size, fraction, paused } = info;
        let (war, mapper, options) = (self.game.game(), &self.mapper, &settings.picture);
        let (pose, mut layout) =
            (self.camera_control.camera.pose(fraction), Layout::new(size, self.tutorial.is_some()));
        layout.has_tools = mapper.steered.is_none() && self.ticks_over == 0;
        let subject_distance = match mapper.steered {
            Some(_) => CHASE_DISTANCE,
            None => {
                CHASE_DISTANCE.max(2.0 * (pose.position.y - war.terrain().surface(pose.position)))
            }
        };
        let viewpoint = view::viewpoint(pose, size, options.field_of_view, subject_distance);
        let subject = mapper.steered.and_then(|id| war.unit(id)).map(|unit| unit.position());
        let params = FrameParams {
            size,
            panel_height: info.hidden_rows(layout.panel_height()),
            fraction,
            yaw: pose.yaw,
            pitch: pose.pitch,
        };
        self.scene.draw(war, viewpoint, subject, options, &params, frame);
        self.shown = Some((viewpoint, layout));

        let tutorial = self.tutorial.as_ref().map(|(tutorial, _)| tutorial);
        let in_view = mapper.pointer.filter(|&place| layout.in_view(place).is_some());
        let result_ticks = self.ticks_over.checked_sub(RESULT_TICKS[0]);
        let hud_state = HudState {
            war,
            seat: self.game.seat(),
            is_watched: self.game.is_watched(),
            names: std::array::from_fn(|seat| self.game.name(seat)),
            pings: std::array::from_fn(|seat| self.game.ping(seat)),
            chart: self.scene.minimap(),
            viewpoint,
            layout,
            fraction,
            pointer: mapper.pointer,
            draws_pointer: mapper.cursor.place.is_some() && mapper.steered.is_none() && !paused,
            pointed: in_view.and_then(|place| pick_target(&viewpoint, war, place)),
            held: mapper.held,
            band: mapper.band(),
            selection: mapper.selection,
            steered: mapper.steered,
            ping: mapper.ping,
            route: mapper.route.of(mapper.selection),
            groups: &mapper.groups.squads,
            armed: mapper.armed,
            ground: mapper.armed.and(in_view).map(|it| pick_ground(&viewpoint, war.terrain(), it)),
            rally: mapper.rally,
            alarm: self.alarms.sounding(war),
            flashes: options.flashes,
            step: tutorial.map(Tutorial::step),
            subject: tutorial.and_then(|tutorial| tutorial.subject(war)),
            ending: result_ticks.map(|ticks| (ticks as f32 * TICK, self.can_leave())),
            timings: settings.timings,
        };
        if !paused {
            self.hud.draw(&hud_state, &options.stereo, size, frame);
        }
    }

    fn reload(&mut self, assets: &Assets) -> Result<()> {
        self.scene = CommandScene::new(assets, self.game.game())?;
        self.hud.reload(assets, self.scene.portraits(assets, self.game.own_seat())?)
    }

    fn next_milestone(&mut self) -> Option<Milestone> {
        self.milestone.take()
    }

    fn label_keys(&mut self, keymap: Keymap) {
        self.hud.keys = keys::names(keymap);
    }

    fn readouts(&mut self) -> &mut Readouts {
        &mut self.hud.readouts
    }

    fn outcome(&self) -> Outcome {
        let outcome = self.game.game().outcome(self.game.seat());
        if self.tutorial.is_some() { Outcome::Running } else { outcome }
    }

    /// The player is the unit that is steered, or else the camera with the headquarters' health.
    /// Each unit is a life.
    fn report(&self) -> GameReport {
        let (war, seat, pose) = (self.game.game(), self.game.seat(), self.camera_control.pose());
        let home = war.headquarters(seat).map_or(0.0, |site| site.condition());
        let (position, yaw, condition) =
            war.steering(seat).map_or((pose.position, pose.yaw, home), |unit| {
                (unit.position(), angle::yaw_of(unit.heading()), unit.condition())
            });
        let player = PlayerReport {
            position: position.to_array(),
            yaw_degrees: yaw.to_degrees(),
            health: 100.0 * condition,
            lives: war.army(seat).len() as u8,
            shots: self.launches,
            kills: war.score(seat).kills,
        };
        let score = war.score(seat).points as u32;
        GameReport {
            level: 1,
            score,
            cheated: false,
            state_hash: war.state_hash(),
            player,
            objectives: None,
            weapons: None,
        }
    }
}
