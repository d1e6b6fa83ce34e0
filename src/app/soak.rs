//! An hour of each mode under the autopilot, in a real window and as fast as it will go.
//!
//! `scripts/soak` gives these a display, and a process each so that one's memory hides no other's.

use super::bench::soundtrack::Soundtrack;
use super::cli::Cli;
use super::screen::Screen;
use crate::MODES;
use anyhow::{Context, Result};
use clap::Parser;
use client::{FrameInfo, Mode, Player, Settings, Start};
use content::Quality;
use glam::{UVec2, uvec2};
use raster::Frame;
use render::StereoMode;
use sim::{Outcome, TICKS_PER_SECOND};

const ROUNDS: usize = 6;
/// Each has its own settings, and every round has the same ones.
const STRETCHES_IN_A_ROUND: usize = 20;
const TICKS_IN_A_STRETCH: u32 = 30 * TICKS_PER_SECOND;
const TICKS_IN_A_FRAME: u32 = 6;
/// Of the second half hour's peak over the first's. Later games can have bigger fights.
const MOST_GROWTH: f64 = 1.05;

fn change(settings: &mut Settings, stretch: usize) {
    use StereoMode::{AboveBelow, Anaglyph, Off, SideBySide, YellowBlue};
    const STEREO: [StereoMode; 5] = [Off, AboveBelow, SideBySide, Anaglyph, YellowBlue];
    const SIZES: [UVec2; 5] =
        [uvec2(320, 240), uvec2(640, 360), uvec2(401, 333), uvec2(200, 150), uvec2(640, 480)];
    settings.size = Some(SIZES[stretch % SIZES.len()]);
    // The extra step keeps a mode from always meeting the same size.
    settings.picture.stereo.mode = STEREO[(stretch + stretch / SIZES.len()) % STEREO.len()];
    settings.picture.quality =
        [Quality::Low, Quality::High, Quality::Medium, Quality::Ultra][stretch / 3 % 4];
    settings.fullscreen = stretch % 7 == 3;
}

fn resident_kib() -> Result<u32> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("no VmRSS")?;
    Ok(line.trim_end_matches("kB").trim().parse()?)
}

fn soak(name: &str) -> Result<()> {
    platform::tune_allocator();
    let Cli { play, options, .. } = Cli::parse_from(["panzer", "--size=640x480", "--threads=1"]);
    let registration = MODES.iter().find(|mode| mode.name == name).context("no such mode")?;
    let start = |assets: &_, seed| {
        let start = Start {
            options: &play.game,
            seed,
            player: Player::Autopilot,
            saved: None,
            cache: None,
        };
        (registration.start)(assets, &start)
    };
    let (mut screen, mut renderer) = (Screen::open("Panzerjäger", &options)?, options.renderer()?);
    let (mut settings, mut assets) = (options.settings(), options.assets()?);
    let (mut games, mut frame) = (1, Frame::new());
    let mut mode: Box<dyn Mode> = start(&assets, games)?;
    let (mut soundtrack, mut ticks) = (Soundtrack::new(&assets)?, 0);

    let mut peaks = [0; ROUNDS];
    for peak in &mut peaks {
        for stretch in 0..STRETCHES_IN_A_ROUND {
            change(&mut settings, stretch);
            screen.apply(&mut settings)?;
            if settings.picture.quality != assets.quality() {
                assets = assets.at(settings.picture.quality);
                mode.reload(&assets)?;
            }
            for _ in 0..TICKS_IN_A_STRETCH / TICKS_IN_A_FRAME {
                for _ in 0..TICKS_IN_A_FRAME {
                    mode.tick()?;
                    soundtrack.tick_world(&mut *mode);
                    while mode.next_milestone().is_some() {}
                }
                ticks += TICKS_IN_A_FRAME;
                soundtrack.mix_until(ticks);
                screen.window.poll()?;
                let size = screen.picture_size();
                mode.compose(&mut frame, FrameInfo::at_last_tick(size), &settings);
                screen.draw(&mut renderer, &frame, size)?;
            }
            assert_eq!(screen.window.is_fullscreen(), settings.fullscreen);
            *peak = resident_kib()?.max(*peak);
            if mode.outcome() != Outcome::Running {
                games += 1;
                drop(mode);
                mode = start(&assets, games)?;
            }
        }
    }
    println!("{name}: {games} games, and at most {peaks:?} KiB resident in each ten minutes");
    let (early, late) = peaks.split_at(ROUNDS / 2);
    let most = |peaks: &[u32]| f64::from(peaks.iter().copied().fold(0, u32::max));
    assert!(most(late) <= MOST_GROWTH * most(early));
    Ok(())
}

macro_rules! soak_each {
    ($($mode:ident)*) => {$(
        #[test]
        #[ignore = "needs a display, and takes minutes"]
        fn $mode() -> Result<()> {
            soak(stringify!($mode))
        }
    )*};
}

soak_each!(operations campaign raid deadline arena command);
