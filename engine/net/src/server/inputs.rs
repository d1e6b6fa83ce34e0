//! Keeps a client's inputs until their ticks. Each tick takes one, however many were sent.

use crate::limits::{INPUT_REPEAT_TICKS, MAX_LEAD_TICKS};
use crate::wire::{Inputs, batch};
use sim::multiplayer::PackedInput;

/// With its tick.
type Stamped = (u32, Option<PackedInput>);

pub struct InputQueue {
    waiting: [Stamped; MAX_LEAD_TICKS as usize],
    /// The latest that is due.
    current: Stamped,
    /// The last tick of the newest batch, and the client's shift at that time.
    newest: Option<(u32, i32)>,
    needed_shift: Option<i32>,
}

impl Default for InputQueue {
    fn default() -> Self {
        let waiting = [(0, None); MAX_LEAD_TICKS as usize];
        Self { waiting, current: (0, None), newest: None, needed_shift: None }
    }
}

impl InputQueue {
    /// `now` is the last tick that has been run.
    pub fn receive(&mut self, inputs: &Inputs, now: u32) {
        if inputs.last_tick > now + MAX_LEAD_TICKS {
            return;
        }
        for (tick, input) in (1..=inputs.last_tick).rev().zip(batch::read(inputs.batch)) {
            let place = match tick > now {
                true => &mut self.waiting[(tick % MAX_LEAD_TICKS) as usize],
                false => &mut self.current,
            };
            if tick > place.0 {
                *place = (tick, input);
            }
        }
        let (known, shift) =
            self.newest.unwrap_or((inputs.last_tick.saturating_sub(1), inputs.shift));
        if inputs.last_tick > known {
            // The first tick that is new here is the one that came closest to being late.
            let lateness = now.wrapping_sub(known) as i32;
            self.needed_shift = self.needed_shift.max(Some(shift.saturating_add(lateness)));
            self.newest = Some((inputs.last_tick, inputs.shift));
        }
    }

    pub fn take(&mut self, tick: u32) -> Option<PackedInput> {
        let waiting = self.waiting[(tick % MAX_LEAD_TICKS) as usize];
        if waiting.0 == tick {
            self.current = waiting;
        }
        self.current.1.filter(|_| tick <= self.current.0 + INPUT_REPEAT_TICKS)
    }

    /// The most that any batch has needed since the last call.
    pub fn take_needed_shift(&mut self) -> Option<i32> {
        self.needed_shift.take()
    }
}
