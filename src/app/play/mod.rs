//! `panzer`, `panzer play` and `panzer join`: the whole game in a window, or one mode without one.

mod chat;
mod clock;
mod run;
mod session;
mod shortcuts;

use super::canvas::Canvas;
use super::online::{self, OnlineReport, OnlineSession};
use super::output;
use super::store::{Results, Store};
use crate::app::options::{JoinOptions, Options, PlayOptions};
use crate::app::profile::Profile;
use anyhow::Result;
use client::{FrameInfo, Player, Registration};
use glam::UVec2;
use raster::{Frame, Renderer};
use run::{Origin, Report, Run};
use session::Session;

/// What is saved and printed after a run.
struct RunOutput {
    /// The last picture, and the size that it is laid out for.
    frame: Frame,
    size: UVec2,
    /// Of the last game, if one was played.
    report: Option<Report>,
    /// Of the last server, unless a game was played since.
    online_report: Option<OnlineReport>,
}

/// What a window shows first.
enum Opening {
    Intro,
    Game(&'static Registration),
    Lobby(Box<OnlineSession>, Player),
}

/// With no mode, it starts at the intro.
pub fn run(
    mode: Option<&'static Registration>,
    play: &PlayOptions,
    options: &Options,
) -> Result<()> {
    let mut renderer = options.renderer()?;
    let (mut store, opening) = (store_for(options), mode.map_or(Opening::Intro, Opening::Game));
    if let Some(path) = &play.results {
        store.results = Some(Results::named(path, store.folder())?);
    }
    let result = match mode {
        Some(mode) if options.headless => run_headless(mode, play, options, store)?,
        _ => Session::open(opening, play, options, store, &mut renderer)?.play()?,
    };
    leave(result, &mut renderer, options)
}

/// Gets into the server before it opens a window, so that a refusal is one line on the terminal.
pub fn join(join: &JoinOptions, options: &Options) -> Result<()> {
    let (mut renderer, mut store) = (options.renderer()?, store_for(options));
    let play = &PlayOptions::default();
    let profile = for_this_run(store.load_profile().unwrap_or_default(), play, options);
    // A window can join again with a key that it could not store.
    let (key, is_transient) = (store.player_key(), options.headless && store.folder().is_none());
    let session = OnlineSession::join(join, profile.shown_name(), key, is_transient)?;
    let player = Player::of(join.autoplay, options.headless);
    let result = if options.headless {
        let assets = options.assets_for_play(profile.settings.picture.quality, &store)?;
        let size = profile.settings.size.unwrap_or(options.headless_size());
        let frame = online::play_headless(&session, player, &profile, &assets, size)?;
        RunOutput { frame, size, report: None, online_report: Some(session.report()) }
    } else {
        let (alive, opening) = (session.heartbeat(), Opening::Lobby(Box::new(session), player));
        let session = Session::open(opening, play, options, store, &mut renderer)?;
        drop(alive);
        session.play()?
    };
    leave(result, &mut renderer, options)
}

fn store_for(options: &Options) -> Store {
    match &options.config_dir {
        None if !options.headless => Store::in_usual_folder(),
        given => Store::at(given.clone()),
    }
}

/// Saves the screenshot and prints the report.
fn leave(result: RunOutput, renderer: &mut Renderer, options: &Options) -> Result<()> {
    let RunOutput { frame, size, report, online_report } = result;
    let mut canvas = Canvas::default();
    let triangles = canvas.draw(renderer, &frame, size)?.triangles;
    if let Some(path) = &options.screenshot {
        canvas.save_png(path)?;
    }
    if let Some(online_report) = online_report {
        return if options.json {
            output::print_json(&online_report)
        } else {
            output::print(online_report)
        };
    }
    match report {
        Some(report) if options.json => output::print_json(&report.with_triangles(triangles)),
        Some(report) => output::print(report),
        None if options.json => output::print_json(&serde_json::json!({ "outcome": null })),
        None => Ok(()),
    }
}

/// Plays as fast as it can, and lays out only the last frame.
fn run_headless(
    mode: &'static Registration,
    play: &PlayOptions,
    options: &Options,
    mut store: Store,
) -> Result<RunOutput> {
    let saved = store.load_profile().unwrap_or_default();
    store.save_profile(&saved, &saved);
    let profile = for_this_run(saved, play, options);
    let assets = options.assets_for_play(profile.settings.picture.quality, &store)?;
    let mut run = Run::start(mode, &play.game, Origin::CommandLine(options), &assets, &mut store)?;
    run.pupil.clone_from(&play.pupil);
    run.mode.label_keys(profile.keymap(mode.actions));
    run.advance(u64::MAX, &mut store, profile.shown_name(), |_| {})?;
    store.close()?;

    let (mut frame, size) =
        (Frame::new(), profile.settings.size.unwrap_or(options.headless_size()));
    run.mode.compose(&mut frame, FrameInfo::at_last_tick(size), &profile.settings);
    Ok(RunOutput { frame, size, report: Some(run.report()), online_report: None })
}

fn for_this_run(mut profile: Profile, play: &PlayOptions, options: &Options) -> Profile {
    options.adjust(&mut profile.settings);
    play.adjust(&mut profile.settings);
    profile
}
