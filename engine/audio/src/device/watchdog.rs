//! Tells a stream that is starved of processor time from one whose device has gone.

use std::time::Duration;

pub const CHECK_INTERVAL: Duration = Duration::from_millis(500);
/// A stream that has played nothing for this many checks is dead. A wireless device wakes slowly.
const SILENT_CHECKS: u32 = 5;
/// This many underruns call for a larger buffer, unless a calm of so many checks comes between.
const UNDERRUNS: u32 = 3;
const CALM_CHECKS: u32 = 10;
/// A larger buffer delays the sound, so a smaller one is tried again after two calm minutes.
const CHECKS_BEFORE_SHRINKING: u32 = 240;
const MAX_DOUBLINGS: u32 = 4;

/// What a stream did between two checks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Activity {
    pub pulled: bool,
    pub underruns: u32,
    pub errors: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StreamState {
    Playing,
    /// Too early to say.
    Silent,
    /// Open it again at once, with the buffer that [`Watchdog::doublings`] gives.
    Reopen,
    Dead,
}

#[derive(Default)]
pub struct Watchdog {
    /// How many times the smallest buffer has been doubled.
    pub doublings: u32,
    has_played: bool,
    silent_checks: u32,
    calm_checks: u32,
    underruns: u32,
}

impl Watchdog {
    pub fn check(&mut self, Activity { pulled, underruns, errors }: Activity) -> StreamState {
        self.calm_checks = if underruns == 0 { self.calm_checks + 1 } else { 0 };
        self.underruns =
            if self.calm_checks < CALM_CHECKS { self.underruns + underruns } else { 0 };
        // A healthy device gives an error now and then, and a starved one up to two with each
        // underrun. A dead one gives nothing else.
        let plays = pulled && errors < UNDERRUNS + 2 * underruns;
        self.silent_checks = if plays { 0 } else { self.silent_checks + 1 };
        self.has_played |= plays;

        let (state, doublings) = match self.doublings {
            doublings @ ..MAX_DOUBLINGS if plays && self.underruns >= UNDERRUNS => {
                (StreamState::Reopen, doublings + 1)
            }
            doublings @ 1.. if self.calm_checks >= CHECKS_BEFORE_SHRINKING => {
                (StreamState::Reopen, doublings - 1)
            }
            _ if plays => return StreamState::Playing,
            // A stream also ends when the machine sleeps. That is no news if the next one plays.
            doublings if self.has_played => (StreamState::Reopen, doublings),
            _ if self.silent_checks < SILENT_CHECKS => return StreamState::Silent,
            _ => (StreamState::Dead, 0),
        };
        *self = Self { doublings, ..Self::default() };
        state
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEALTHY: Activity = Activity { pulled: true, underruns: 0, errors: 0 };

    #[test]
    fn a_starved_stream_gets_larger_buffers_and_is_never_taken_for_dead() {
        for (underruns, errors) in [(1, 0), (3, 0), (200, 0), (1, 3), (5, 6), (200, 400)] {
            let mut watchdog = Watchdog::default();
            let states =
                [(); 40].map(|()| watchdog.check(Activity { underruns, errors, ..HEALTHY }));
            assert!(
                states.iter().all(|it| matches!(it, StreamState::Playing | StreamState::Reopen))
            );
            assert_eq!((watchdog.doublings, states[39]), (MAX_DOUBLINGS, StreamState::Playing));

            let calm = MAX_DOUBLINGS * CHECKS_BEFORE_SHRINKING;
            (0..calm).for_each(|_| _ = watchdog.check(HEALTHY));
            assert_eq!(watchdog.doublings, 0);
        }
    }

    #[test]
    fn a_rare_underrun_or_error_changes_nothing() {
        let mut watchdog = Watchdog::default();
        for check in 0..1000 {
            let hiccups = u32::from(check % (CALM_CHECKS + 1) == 0);
            let activity = Activity { pulled: true, underruns: hiccups, errors: hiccups };
            assert_eq!(watchdog.check(activity), StreamState::Playing);
        }
    }

    #[test]
    fn a_stream_that_stalls_or_fails_is_opened_once_more_before_it_is_given_up() {
        for broken in [Activity::default(), Activity { errors: 100, ..HEALTHY }] {
            let mut watchdog = Watchdog::default();
            watchdog.check(HEALTHY);
            let states = [(); 6].map(|()| watchdog.check(broken));
            assert_eq!([states[0], states[5]], [StreamState::Reopen, StreamState::Dead]);
            assert_eq!(states[1..5], [StreamState::Silent; 4]);
        }
    }
}
