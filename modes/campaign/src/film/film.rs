//! Plays a script by the clock.

use super::set::place;
use super::take::Take;
use super::troupe::Troupe;
use super::{backdrop, ending, fireworks, intro};
use crate::rules::Campaign;
use crate::view::{CampaignScene, Look};
use anyhow::Result;
use content::Assets;
use glam::{FloatExt, UVec2, Vec2, Vec3, Vec4};
use raster::{Blend, Frame, Material};
use render::lights::Source;
use render::particles::Nozzle;
use render::{FrameParams, Options};
use sim::terrain::ease;
use sim::{TICK, TICKS_PER_SECOND, angle};

/// Ticks that a new set runs unseen, so that snow is already falling and wrecks are alight.
const REHEARSAL: i32 = 3 * TICKS_PER_SECOND as i32;
/// Takes are framed for a picture this wide. A narrower one shows more above and below.
const ASPECT: f32 = 1.6;
/// Shares of a take that pass before its caption comes, and after it has gone.
const CAPTION_MARGINS: [f32; 2] = [0.14, 0.04];
const CAPTION_FADE_SECONDS: f32 = 0.3;
const FLASH: Vec3 = Vec3::new(1.0, 0.85, 0.6);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Intro,
    /// It goes round for ever.
    Backdrop,
    Ending,
}

impl Script {
    pub(super) fn takes(self) -> &'static [Take] {
        match self {
            Self::Intro => intro::TAKES,
            Self::Backdrop => backdrop::TAKES,
            Self::Ending => ending::TAKES,
        }
    }

    pub fn seconds(self) -> f32 {
        self.takes().iter().map(|take| take.seconds).sum()
    }

    /// The take that shows at this time, and the seconds since it began. The last one holds.
    fn take_at(self, mut seconds: f32) -> (usize, f32) {
        let takes = self.takes();
        for (index, take) in takes.iter().enumerate() {
            if seconds < take.seconds {
                return (index, seconds);
            }
            seconds -= take.seconds;
        }
        (takes.len() - 1, takes[takes.len() - 1].seconds)
    }
}

pub struct Film {
    script: Script,
    seconds: f32,
    /// The number of the take that the troupe is cast for.
    cast_for: Option<usize>,
    troupe: Troupe,
    scene: CampaignScene,
}

impl Film {
    pub fn new(assets: &Assets, script: Script) -> Result<Self> {
        let troupe = Troupe::new(script.takes()[0].level);
        let scene = CampaignScene::new(assets, troupe.game())?;
        let mut film = Self { script, seconds: 0.0, cast_for: None, troupe, scene };
        film.cast(0, REHEARSAL)?;
        Ok(film)
    }

    /// Starts another script, with what is loaded.
    pub fn switch(&mut self, script: Script) -> Result<()> {
        (self.script, self.seconds, self.cast_for) = (script, 0.0, None);
        self.advance(0.0, |_| {})
    }

    /// Goes on by this much real time, and shows each tick to `watch`. It fails if the next set's
    /// files cannot be loaded.
    pub fn advance(&mut self, seconds: f32, mut watch: impl FnMut(&Campaign)) -> Result<()> {
        self.seconds += seconds;
        if self.script == Script::Backdrop && self.seconds >= self.script.seconds() {
            (self.seconds, self.cast_for) = (self.seconds % self.script.seconds(), None);
        }
        let (index, seconds) = self.script.take_at(self.seconds);
        let take = &self.script.takes()[index];
        if self.cast_for != Some(index) {
            let new_set = take.level != self.troupe.game().level();
            if new_set {
                self.troupe = Troupe::new(take.level);
                self.scene.tick(self.troupe.game())?;
            }
            self.cast(index, if new_set { REHEARSAL } else { 0 })?;
        }
        while (self.troupe.tick() as f32) < seconds * take.pace / TICK {
            self.act(take)?;
            watch(self.troupe.game());
        }
        Ok(())
    }

    pub fn script(&self) -> Script {
        self.script
    }

    /// Since the script began.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    pub fn is_finished(&self) -> bool {
        self.seconds >= self.script.seconds()
    }

    /// The words that go with the picture, and their opacity.
    pub fn caption(&self) -> (&'static str, f32) {
        let (take, seconds) = self.take();
        let [early, late] = CAPTION_MARGINS.map(|share| share * take.seconds);
        let from_edge = (seconds - early).min(take.seconds - late - seconds);
        (take.caption, ease(0.0, CAPTION_FADE_SECONDS, from_edge))
    }

    /// Adds the picture for each eye, with at least this share of black over it.
    pub fn draw(&mut self, frame: &mut Frame, size: UVec2, options: &Options, shade: f32) {
        let (take, seconds) = self.take();
        let progress = seconds / take.seconds;
        let game = self.troupe.game();
        let fraction =
            (seconds * take.pace / TICK + 1.0 - self.troupe.tick() as f32).clamp(0.0, 1.0);
        let gaze = place(take.focus.at(progress)) - game.player().eye_at(fraction);
        let (yaw, pitch) = (angle::yaw_of(gaze), angle::pitch_of(gaze));
        let widening = (ASPECT * size.y as f32 / size.x as f32).clamp(1.0, ASPECT);
        let half_height = libm::tanf(take.lens_degrees.to_radians() / 2.0) * widening;
        let field_of_view = 2.0 * libm::atanf(half_height);
        self.scene.look = Look {
            armed: take.armed,
            daylight: take.daylight,
            headlight: take.headlight,
            key_light: take
                .key_light
                .map(|it| Source::point(place(it.path.at(progress)), it.color, it.range)),
            roll: take.roll[0].lerp(take.roll[1], progress),
        };
        let options = Options { field_of_view, bob: false, show_portals: false, ..*options };
        self.scene.draw(
            game,
            &options,
            &FrameParams { size, panel_height: 0, fraction, yaw, pitch },
            frame,
        );

        let (blend, veil) = if options.flashes && seconds < take.flash {
            (Blend::Add, FLASH.extend(1.0 - ease(0.0, take.flash, seconds)))
        } else {
            (Blend::Alpha, Vec4::W * shade.lerp(1.0, take.darkness(seconds)))
        };
        let material = Material::default().with_blend(blend);
        for eye in options.stereo.eyes(size).filter(|_| veil.w > 0.0) {
            let whole = [Vec2::ZERO, eye.logical_size];
            eye.overlay(frame).rectangle(&material, whole, [Vec2::ZERO; 2], veil);
        }
    }

    fn take(&self) -> (&'static Take, f32) {
        let (index, seconds) = self.script.take_at(self.seconds);
        (&self.script.takes()[index], seconds)
    }

    fn cast(&mut self, index: usize, rehearsal: i32) -> Result<()> {
        let take = &self.script.takes()[index];
        self.cast_for = Some(index);
        self.troupe.cast(take, rehearsal);
        (0..=rehearsal).try_for_each(|_| self.act(take))
    }

    fn act(&mut self, take: &Take) -> Result<()> {
        self.troupe.act(take);
        for burst in take.bursts.iter().filter(|it| take.is_due(it.time, self.troupe.tick())) {
            if let Some(style) = burst.shower {
                self.scene.shower(style, fireworks::SPARKS, Nozzle::upward(place(burst.place)));
            }
        }
        self.scene.tick(self.troupe.game())
    }
}
