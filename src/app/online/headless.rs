//! `panzer join --headless`: one match, in real time, with no window.

use super::OnlineSession;
use crate::app::profile::Profile;
use anyhow::Result;
use client::{FrameInfo, Mode, Player};
use content::Assets;
use glam::UVec2;
use net::limits::TICK;
use raster::Frame;
use sim::TICKS_PER_SECOND;
use std::thread;
use std::time::{Duration, Instant};

/// It stays this long after the verdict, for the last records to come.
const LINGERING_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// Time beyond this, such as that of loading, is let go.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);

/// A latecomer watches the match that is on, and plays the next. Gives the last frame,
/// which is empty if no match began.
pub fn play_headless(
    online: &OnlineSession,
    player: Player,
    profile: &Profile,
    assets: &Assets,
    size: UVec2,
) -> Result<Frame> {
    online.get_ready();
    let (mut mode, mut lingered, mut due) = (None::<Box<dyn Mode>>, 0, Instant::now());
    let mut entered = None;
    while !online.is_out_of_time() {
        let is_own_match = mode.is_some() && !online.is_latecomer();
        let is_decided = is_own_match && online.state.borrow().results.is_some();
        match online.receive() {
            Err(_) if is_decided => break,
            received => received?,
        }
        let round = online.round();
        match &mut mode {
            Some(mode) if round == entered => mode.tick()?,
            Some(_) if is_own_match => break,
            _ if round.is_some() => {
                let _alive = online.heartbeat();
                let (registration, mut opened, _) =
                    super::open_match(assets, &online.state, player)?;
                opened.label_keys(profile.keymap(registration.actions));
                (mode, entered) = (Some(opened), round);
            }
            _ => {}
        }
        online.send();
        lingered += u32::from(is_decided);
        if lingered > LINGERING_TICKS {
            break;
        }
        let now = Instant::now();
        due = if now > due + LONGEST_CATCH_UP { now } else { due } + TICK;
        thread::sleep(due.saturating_duration_since(now));
    }
    let mut frame = Frame::new();
    if let Some(mode) = &mut mode {
        mode.compose(&mut frame, FrameInfo::at_last_tick(size), &profile.settings);
    }
    Ok(frame)
}
