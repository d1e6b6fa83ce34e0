//! The intro, the menu's backdrop, the ending and the credits.

mod slideshow;
#[cfg(test)]
mod tests;

use super::sound::Sound;
use crate::MODES;
use anyhow::Result;
use audio::{Effect, Soundscape};
use client::{Film, Registration, Script};
use content::Assets;
use glam::{FloatExt, UVec2};
use raster::Frame;
use render::{Logo, LogoPose, Options};
use slideshow::Slideshow;
use ui::{Title, Titles};

/// In the intro, on accents of its music: when the logo lands, and when it goes to its place.
const LOGO_LANDS: f32 = 26.0;
const LOGO_RISES: [f32; 2] = [30.0, 31.6];
/// The black bars part between these times.
const BARS_PART: [f32; 2] = [26.0, 26.4];
/// The logo's middle and its height, as shares of the picture's: as the title, and over a menu.
const AS_TITLE: [f32; 2] = [0.46, 0.4];
const OVER_MENU: [f32; 2] = [0.15, 0.24];
/// The share of black over the world behind the title, and behind the credits.
const TITLE_SHADE: f32 = 0.35;
const CREDITS_SHADE: f32 = 0.55;
/// For this long the ending ignores keys, since the one that led to it may be pressed twice.
const ENDING_GRACE_SECONDS: f32 = 1.5;

/// Runs by the clock.
pub struct Cutscene {
    script: Script,
    /// Since the script began.
    seconds: f32,
    /// If no mode has one, the words and the logo stand on black.
    film: Option<Box<dyn Film>>,
    logo: Logo,
    logo_shown: bool,
    /// Since its letters landed.
    logo_seconds: f32,
    /// A backdrop has no words.
    titles: Option<Titles>,
    /// Since the credits began to roll.
    credits_seconds: Option<f32>,
    /// Only behind the menu.
    slideshow: Option<Slideshow>,
}

impl Cutscene {
    pub fn intro(assets: &Assets) -> Result<Self> {
        Self::new(assets, MODES, Script::Intro, Some(Titles::load(assets)?))
    }

    /// The world behind the menu, with the logo at its top. It never finishes.
    pub fn backdrop(assets: &Assets) -> Result<Self> {
        let backdrop = Self::new(assets, MODES, Script::Backdrop, None)?;
        Ok(Self { slideshow: Some(Slideshow::default()), ..backdrop })
    }

    /// It runs on into the credits.
    pub fn ending(assets: &Assets, mode: &Registration) -> Result<Self> {
        Self::new(assets, std::slice::from_ref(mode), Script::Ending, Some(Titles::load(assets)?))
    }

    pub fn credits(assets: &Assets) -> Result<Self> {
        let backdrop = Self::new(assets, MODES, Script::Backdrop, Some(Titles::load(assets)?))?;
        Ok(Self { credits_seconds: Some(0.0), ..backdrop })
    }

    /// Ends any script, and keeps what it has loaded.
    pub fn into_backdrop(mut self) -> Result<Self> {
        self.cut_to_backdrop()?;
        Ok(Self {
            titles: None,
            credits_seconds: None,
            slideshow: Some(Slideshow::default()),
            ..self
        })
    }

    pub fn show_logo(&mut self, shown: bool) {
        self.logo_shown = shown;
    }

    /// Goes on by this much real time, in silence. It fails if a level's files cannot be loaded.
    pub fn advance(&mut self, seconds: f32) -> Result<()> {
        let (cuts, seconds) =
            self.slideshow.as_mut().map_or((false, seconds), |it| it.advance(seconds));
        if let Some(film) = self.film.as_mut().filter(|_| cuts) {
            film.skip_shot();
        }
        self.run(seconds, None)
    }

    /// As [`Self::advance`], with the sounds of what is seen. The credits have none.
    pub fn play(&mut self, seconds: f32, sound: &mut Sound) -> Result<()> {
        if (-seconds..0.0).contains(&self.logo_seconds) {
            sound.cue(Effect::Slam);
        }
        if self.credits_seconds.is_none() {
            return self.run(seconds, Some(sound.scape()));
        }
        sound.tick_world(|_| {});
        self.advance(seconds)
    }

    /// Whether its picture is the same as the last.
    pub fn is_still(&self) -> bool {
        self.slideshow.as_ref().is_some_and(Slideshow::is_still)
    }

    pub fn can_be_skipped(&self) -> bool {
        self.script != Script::Ending || self.seconds > ENDING_GRACE_SECONDS
    }

    pub fn is_finished(&self) -> bool {
        self.has_film_ended() || self.credits_seconds >= Some(Titles::CREDITS_SECONDS)
    }

    /// Adds the picture for each eye to an empty frame.
    pub fn draw(&mut self, frame: &mut Frame, size: UVec2, options: &Options) {
        let (script, seconds) = (self.script, self.seconds);
        let through = |[from, to]: [f32; 2]| match script {
            Script::Intro => ((seconds - from) / (to - from)).clamp(0.0, 1.0),
            Script::Ending => 0.0,
            Script::Backdrop => 1.0,
        };
        let shade = match script {
            Script::Intro => TITLE_SHADE * through(BARS_PART),
            _ if self.credits_seconds.is_some() => CREDITS_SHADE,
            _ => self.slideshow.as_ref().map_or(0.0, Slideshow::shade),
        };
        if let Some(film) = &mut self.film {
            film.draw(frame, size, options, shade);
        }
        if let Some(titles) = &mut self.titles {
            let (caption, opacity) = self.film.as_ref().map_or(("", 0.0), |film| film.caption());
            let title = match self.credits_seconds {
                Some(seconds) => Title::Credits { seconds, ceiling: 2.0 * OVER_MENU[0] },
                None => Title::Letterbox { closed: 1.0 - through(BARS_PART), caption, opacity },
            };
            titles.draw(frame, size, &options.stereo, title);
        }
        if self.logo_shown && script != Script::Ending {
            let risen = (1.0 - libm::cosf(through(LOGO_RISES) * std::f32::consts::PI)) / 2.0;
            let [middle, height] = [0, 1].map(|i| AS_TITLE[i].lerp(OVER_MENU[i], risen));
            self.logo.draw(
                frame,
                size,
                options,
                LogoPose { middle, height, seconds: self.logo_seconds },
            );
        }
    }

    fn new(
        assets: &Assets,
        modes: &[Registration],
        script: Script,
        titles: Option<Titles>,
    ) -> Result<Self> {
        Ok(Self {
            script,
            seconds: 0.0,
            film: modes
                .iter()
                .find_map(|mode| mode.films)
                .map(|open| open(assets, script))
                .transpose()?,
            logo: Logo::load(assets)?,
            logo_shown: true,
            logo_seconds: if script == Script::Intro { -LOGO_LANDS } else { Logo::SETTLED },
            titles,
            credits_seconds: None,
            slideshow: None,
        })
    }

    fn has_film_ended(&self) -> bool {
        self.film.as_ref().map_or(self.script != Script::Backdrop, |film| film.is_finished())
    }

    fn run(&mut self, seconds: f32, sound: Option<&mut Soundscape>) -> Result<()> {
        if let Some(film) = &mut self.film {
            film.advance(seconds, sound)?;
        }
        self.seconds += seconds;
        self.logo_seconds += seconds;
        if let Some(rolled) = &mut self.credits_seconds {
            *rolled += seconds;
        } else if self.script == Script::Ending && self.has_film_ended() {
            self.credits_seconds = Some(0.0);
            self.cut_to_backdrop()?;
        }
        Ok(())
    }

    fn cut_to_backdrop(&mut self) -> Result<()> {
        self.logo_seconds = self.logo_seconds.max(Logo::SETTLED);
        self.script = Script::Backdrop;
        self.film.as_mut().map_or(Ok(()), |film| film.switch(Script::Backdrop))
    }
}
