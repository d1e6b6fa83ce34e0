//! All that the program knows of a mode.

use crate::controls::{Action, common};
use crate::settings::Setting;
use crate::{Checkpoint, Film, GameOptions, Mode, Player, PlayerData, Script, Showcase, StartForm};
use anyhow::Result;
use content::Assets;
use net::{Rules, SessionHandle};
use sim::Difficulty;
use std::path::Path;

type StartGame = fn(&Assets, &Start) -> Result<Box<dyn Mode>>;
type CheckSave = fn(&str) -> Result<(), toml_edit::de::Error>;
type OpenFilm = fn(&Assets, Script) -> Result<Box<dyn Film>>;
type OpenMatch = fn(&Assets, &SessionHandle, Player) -> Option<Result<Box<dyn Mode>>>;
type OpenShowcase = fn(&Assets) -> Result<Box<dyn Showcase>>;
type ExportLevel = fn(u64, Difficulty, u8) -> Result<Vec<u8>>;
type DescribeFile = fn(&Assets, &Path) -> Result<(String, Vec<String>)>;

/// Fill in what applies, and take the rest from [`Registration::new`].
#[derive(Debug)]
pub struct Registration {
    /// As in `panzer play NAME`.
    pub name: &'static str,
    pub start: StartGame,
    /// Its button in the main menu, and the line under the menu while that is selected.
    pub title: &'static str,
    pub tagline: &'static str,
    /// Whether that button comes before the others.
    pub leads_menu: bool,
    /// A few sentences for the page on which it is started, and the rows below them.
    pub blurb: &'static str,
    pub start_form: fn(PlayerData) -> StartForm,
    pub levels: u8,
    /// What it calls one of those.
    pub level_name: &'static str,
    /// The options of `panzer play` that only it takes, without their dashes.
    pub own_options: &'static [&'static str],
    /// Those that it has besides the common ones.
    pub actions: &'static [Action],
    /// Its own rows among the effects settings.
    pub settings: &'static [Setting],
    /// The action that opens the effects settings over the game.
    pub effects_menu: Option<Action>,
    /// If it saves its progress: [`check_save`](crate::check_save), for its own type.
    pub saves: Option<CheckSave>,
    /// Whether it grades pupils. The program then asks who is playing, and keeps a results file.
    pub grades: bool,
    pub online: Option<Online>,
    /// Pictures the choices for a match, on its start page and in its lobby.
    pub showcase: Option<OpenShowcase>,
    /// The first mode that has films supplies the intro and the menu's backdrop. A win in any
    /// such mode is followed by its ending.
    pub films: Option<OpenFilm>,
    pub file_check: Option<FileCheck>,
    pub maps: Option<MapSupport>,
    pub bench_scenes: &'static [BenchScene],
}

impl Registration {
    /// One level, played alone and not saved.
    pub const fn new(name: &'static str, start: StartGame) -> Self {
        Self {
            name,
            start,
            title: name,
            tagline: "",
            leads_menu: false,
            blurb: "",
            start_form: |data| crate::new_game_form(data, |_, _| {}),
            levels: 1,
            level_name: "Level",
            own_options: &[],
            actions: &[],
            settings: &[],
            effects_menu: None,
            saves: None,
            grades: false,
            online: None,
            showcase: None,
            films: None,
            file_check: None,
            maps: None,
            bench_scenes: &[],
        }
    }

    /// Empty unless it can be played online.
    pub fn chat_actions(&self) -> &'static [Action] {
        self.online.map_or(&[], |_| common::ONLINE)
    }

    /// Whether it takes one of the options of `panzer play` that not every mode does.
    pub fn takes(&self, option: &str) -> bool {
        match option {
            "continue" => self.saves.is_some(),
            "map" => self.maps.is_some(),
            "results" | "pupil" => self.grades,
            "bots" | "set" => self.online.is_some(),
            _ => self.own_options.contains(&option),
        }
    }
}

pub struct Start<'a> {
    pub options: &'a GameOptions,
    pub seed: u64,
    pub player: Player,
    /// The game to go on with. Its seed is `seed`.
    pub saved: Option<&'a Checkpoint>,
    /// The folder for compiled maps.
    pub cache: Option<&'a Path>,
}

#[derive(Clone, Copy, Debug)]
pub struct Online {
    pub rules: Rules,
    /// Opens the match that a session is in, if it is in one.
    pub open: OpenMatch,
}

/// For `panzer check`: a kind of TOML file that the mode reads.
#[derive(Clone, Copy, Debug)]
pub struct FileCheck {
    pub kind: &'static str,
    /// Gives a summary and the warnings.
    pub describe: DescribeFile,
    /// Reads those among the assets, and warns through them.
    pub read_shipped: fn(&Assets) -> Result<()>,
}

/// For a mode that plays `.map` files.
#[derive(Clone, Copy, Debug)]
pub struct MapSupport {
    pub game: &'static map::classes::Game,
    /// A path inside `assets`.
    pub example: &'static str,
    /// Writes a generated level as a map, given its seed, difficulty and number; and how many there are.
    pub export: (ExportLevel, u8),
}

/// A stretch of play that is the same every time.
#[derive(Debug)]
pub struct BenchScene {
    pub name: &'static str,
    /// How long it lasts.
    pub ticks: u32,
    pub start: fn(&Assets) -> Result<Box<dyn Mode>>,
}
