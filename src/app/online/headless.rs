//! `panzer join --headless`: one match, in real time, with no window.

use super::Party;
use crate::app::modes::{Mode, Moment, Player};
use crate::app::settings::Profile;
use crate::content::Assets;
use crate::net::limits::TICK;
use crate::sim::TICKS_PER_SECOND;
use anyhow::Result;
use glam::UVec2;
use raster::Frame;
use std::thread;
use std::time::{Duration, Instant};

/// It stays this long after the verdict, for the last records to come.
const LINGERING_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// Time beyond this, such as that of loading, is let go.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);

/// Gives the last frame, which is empty if no match began.
pub fn attend(
    party: &Party,
    player: Player,
    profile: &Profile,
    assets: &Assets,
    size: UVec2,
) -> Result<Frame> {
    party.get_ready();
    let (mut mode, mut lingered, mut due) = (None::<Box<dyn Mode>>, 0, Instant::now());
    while !party.is_out_of_time() {
        let is_decided = party.link.borrow().results.is_some() && mode.is_some();
        match party.receive() {
            Err(_) if is_decided => break,
            heard => heard?,
        }
        match (&mut mode, party.round()) {
            (Some(_), None) => break,
            (Some(mode), _) => mode.tick()?,
            (None, Some(_)) => {
                let _alive = party.heartbeat();
                let (registration, mut opened) = super::enter(assets, &party.link, player)?;
                opened.name_keys(profile.keymap(registration.actions));
                mode = Some(opened);
            }
            (None, None) => {}
        }
        party.send();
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
        mode.compose(&mut frame, Moment::at_last_tick(size), &profile.settings);
    }
    Ok(frame)
}
