//! Plays a script by the clock.

use super::animator::Animator;
use super::location::to_world;
use super::shot::Shot;
use super::{backdrop, ending, epilogue, fireworks, intro};
use crate::art::loader;
use crate::rules::MISSIONS;
use crate::sound::CampaignSound;
use crate::view::{CampaignScene, Overrides};
use anyhow::Result;
use audio::Soundscape;
use client::{Film, Script};
use content::Assets;
use glam::{FloatExt, UVec2, Vec2, Vec3, Vec4};
use level::terrain::smoothstep;
use map::{Loaded, Origin};
use raster::{Blend, Frame, Material};
use render::effects::EmitPoint;
use render::{FrameParams, LightSource, Options};
use sim::{LevelGame, TICK, TICKS_PER_SECOND, angle};

/// Ticks that a new level runs unseen, so that snow is already falling and wrecks are alight.
const WARM_UP_TICKS: i32 = 3 * TICKS_PER_SECOND as i32;
/// Shots are framed for this aspect ratio. A narrower picture shows more above and below.
const ASPECT: f32 = 1.6;
/// The shares of a shot before its caption appears, and after it has gone.
const CAPTION_MARGINS: [f32; 2] = [0.14, 0.04];
const CAPTION_FADE_SECONDS: f32 = 0.3;
const FLASH: Vec3 = Vec3::new(1.0, 0.85, 0.6);

pub(super) fn shots(script: Script) -> &'static [Shot] {
    match script {
        Script::Intro => intro::SHOTS,
        Script::Backdrop => backdrop::SHOTS,
        Script::Ending => ending::SHOTS,
    }
}

/// In seconds.
pub fn length(script: Script) -> f32 {
    seconds_of(shots(script))
}

fn seconds_of(shots: &[Shot]) -> f32 {
    shots.iter().map(|shot| shot.seconds).sum()
}

/// The shot that shows at this time, and the seconds since it began. The last one holds.
fn shot_at(shots: &[Shot], mut seconds: f32) -> (usize, f32) {
    for (index, shot) in shots.iter().enumerate() {
        if seconds < shot.seconds {
            return (index, seconds);
        }
        seconds -= shot.seconds;
    }
    (shots.len() - 1, shots[shots.len() - 1].seconds)
}

/// The camera's paths suit only the missions as they were shipped.
pub(super) fn set_up(assets: &Assets, shot: &Shot) -> Result<(Animator, Option<Loaded>)> {
    let load = || {
        let origin = Origin::BuiltIn(MISSIONS[usize::from(shot.level) - 1].0);
        loader(origin, &assets.built_in(), None).load()
    };
    let loaded = shot.is_in_mission.then(load).transpose()?;
    Ok((Animator::new(shot.level, loaded.as_ref().map(|it| &it.map)), loaded))
}

pub struct CampaignFilm {
    assets: Assets,
    shots: &'static [Shot],
    loops: bool,
    seconds: f32,
    /// The time that a mission takes to load is not taken from its shot.
    has_just_loaded: bool,
    /// The index of the shot that the animator is set up for.
    current_shot: Option<usize>,
    animator: Animator,
    scene: CampaignScene,
    sound: CampaignSound,
}

impl CampaignFilm {
    pub fn new(assets: &Assets, script: Script) -> Result<Self> {
        Self::of_shots(assets, shots(script), script == Script::Backdrop)
    }

    /// The ending of Operations.
    pub fn epilogue(assets: &Assets) -> Result<Self> {
        Self::of_shots(assets, epilogue::SHOTS, false)
    }

    fn of_shots(assets: &Assets, shots: &'static [Shot], loops: bool) -> Result<Self> {
        let (animator, loaded) = set_up(assets, &shots[0])?;
        let mut film = Self {
            assets: assets.clone(),
            shots,
            loops,
            seconds: 0.0,
            has_just_loaded: loaded.is_some(),
            current_shot: None,
            scene: CampaignScene::with_map(assets, animator.game(), loaded.as_ref())?,
            animator,
            sound: CampaignSound::default(),
        };
        film.start_shot(0, WARM_UP_TICKS)?;
        Ok(film)
    }

    fn shot(&self) -> (&'static Shot, f32) {
        let (index, seconds) = shot_at(self.shots, self.seconds);
        (&self.shots[index], seconds)
    }

    fn start_shot(&mut self, index: usize, warm_up: i32) -> Result<()> {
        let shot = &self.shots[index];
        self.current_shot = Some(index);
        self.animator.start_shot(shot, warm_up);
        (0..=warm_up).try_for_each(|_| self.step(shot))
    }

    fn step(&mut self, shot: &Shot) -> Result<()> {
        self.animator.step(shot);
        for explosion in
            shot.explosions.iter().filter(|it| shot.is_due(it.time, self.animator.tick()))
        {
            if let Some(style) = explosion.sparks {
                let point = EmitPoint::upward(to_world(explosion.position));
                self.scene.burst(style, fireworks::SPARKS, point);
            }
        }
        self.scene.tick(self.animator.game())
    }
}

impl Film for CampaignFilm {
    fn switch(&mut self, script: Script) -> Result<()> {
        (self.shots, self.loops) = (shots(script), script == Script::Backdrop);
        (self.seconds, self.current_shot) = (0.0, None);
        self.advance(0.0, None)
    }

    fn advance(&mut self, seconds: f32, sound: Option<&mut Soundscape>) -> Result<()> {
        if !std::mem::take(&mut self.has_just_loaded) {
            self.seconds += seconds;
        }
        if self.loops && self.is_finished() {
            (self.seconds, self.current_shot) = (self.seconds % seconds_of(self.shots), None);
        }
        let (index, seconds) = shot_at(self.shots, self.seconds);
        let (shot, game) = (&self.shots[index], self.animator.game());
        if self.current_shot != Some(index) {
            let new_level = (shot.level, shot.is_in_mission) != (game.level(), game.is_mission());
            if new_level {
                let loaded;
                (self.animator, loaded) = set_up(&self.assets, shot)?;
                self.scene.tick_on(self.animator.game(), loaded.as_ref())?;
                self.has_just_loaded = loaded.is_some();
            }
            self.start_shot(index, if new_level { WARM_UP_TICKS } else { 0 })?;
        }
        // The tanks in a mission have stopped their engines.
        let mut sound = sound.filter(|_| !shot.is_in_mission);
        while (self.animator.tick() as f32) < seconds * shot.time_scale / TICK {
            self.step(shot)?;
            if let Some(scape) = &mut sound {
                scape.tick(|scape| self.sound.tick(self.animator.game(), scape));
            }
        }
        Ok(())
    }

    fn skip_shot(&mut self) {
        let (index, _) = shot_at(self.shots, self.seconds);
        self.seconds = seconds_of(&self.shots[..=index]);
    }

    fn is_finished(&self) -> bool {
        self.seconds >= seconds_of(self.shots)
    }

    fn caption(&self) -> (&'static str, f32) {
        let (shot, seconds) = self.shot();
        let [early, late] = CAPTION_MARGINS.map(|share| share * shot.seconds);
        let from_edge = (seconds - early).min(shot.seconds - late - seconds);
        (shot.caption, smoothstep(0.0, CAPTION_FADE_SECONDS, from_edge))
    }

    fn draw(&mut self, frame: &mut Frame, size: UVec2, options: &Options, shade: f32) {
        let (shot, seconds) = self.shot();
        let progress = seconds / shot.seconds;
        let game = self.animator.game();
        let fraction =
            (seconds * shot.time_scale / TICK + 1.0 - self.animator.tick() as f32).clamp(0.0, 1.0);
        let direction = shot.camera(progress)[1] - game.player().eye_at(fraction);
        let (yaw, pitch) = (angle::yaw_of(direction), angle::pitch_of(direction));
        let widening = (ASPECT * size.y as f32 / size.x as f32).clamp(1.0, ASPECT);
        let half_height = libm::tanf(shot.fov_degrees.to_radians() / 2.0) * widening;
        let field_of_view = 2.0 * libm::atanf(half_height);
        self.scene.overrides = Overrides {
            armed: shot.armed,
            daylight: shot.daylight,
            headlight: shot.headlight,
            key_light: shot
                .key_light
                .map(|it| LightSource::point(to_world(it.path.at(progress)), it.color, it.range)),
            roll: shot.roll[0].lerp(shot.roll[1], progress),
        };
        let options = Options { field_of_view, bob: false, show_portals: false, ..*options };
        let params = FrameParams { size, panel_height: 0, fraction, yaw, pitch };
        self.scene.draw(game, &options, &params, frame);

        let (blend, overlay) = if options.flashes && seconds < shot.flash {
            (Blend::Add, FLASH.extend(1.0 - smoothstep(0.0, shot.flash, seconds)))
        } else {
            (Blend::Alpha, Vec4::W * shade.lerp(1.0, shot.darkness(seconds)))
        };
        let material = Material::default().with_blend(blend);
        for eye in options.stereo.eyes(size).filter(|_| overlay.w > 0.0) {
            let whole = [Vec2::ZERO, eye.logical_size];
            eye.overlay(frame).rectangle(&material, whole, [Vec2::ZERO; 2], overlay);
        }
    }
}
