//! Capture the flag: taking, dropping, returning and capturing.

use super::tuning::*;
use super::{Arena, Event, RuleSet, Side};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use sim::multiplayer::Seat;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flag {
    Home,
    Carried(Seat),
    Dropped { position: Vec3, returns_at: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FlagAction {
    Taken,
    Dropped,
    Returned,
    Captured,
}

impl Arena {
    /// Each side's flag, if the match has flags.
    pub fn flags(&self) -> impl Iterator<Item = (Side, Flag)> + use<> {
        let has_flags = self.options.rules == RuleSet::Flag;
        Side::ALL.into_iter().zip(self.flags).filter(move |_| has_flags)
    }

    pub fn flag(&self, side: Side) -> Flag {
        self.flags[side as usize]
    }

    pub fn base(&self, side: Side) -> Vec3 {
        self.field.bases[side as usize]
    }

    /// Of its foot.
    pub fn flag_position(&self, side: Side) -> Vec3 {
        match self.flag(side) {
            Flag::Home => self.base(side),
            Flag::Carried(seat) => self.tank(seat).map_or(self.base(side), |it| it.craft.position),
            Flag::Dropped { position, .. } => position,
        }
    }

    pub fn carries_flag(&self, seat: Seat) -> bool {
        self.flags.contains(&Flag::Carried(seat))
    }

    /// A tank takes the other side's flag, and sends its own home. It captures at its own, if that
    /// is home.
    pub(super) fn touch_flags(&mut self, seat: Seat) {
        let Some(&tank) = self.living(seat).filter(|_| self.ending.is_none() && !self.absent[seat])
        else {
            return;
        };
        for (side, flag) in self.flags() {
            if !tank.reaches(self.flag_position(side), FLAG_RADIUS) {
                continue;
            }
            match (tank.side == Some(side), flag) {
                (false, Flag::Home | Flag::Dropped { .. }) => {
                    self.move_flag(side, Flag::Carried(seat), Some(seat), FlagAction::Taken);
                }
                (true, Flag::Dropped { .. }) => {
                    self.move_flag(side, Flag::Home, Some(seat), FlagAction::Returned);
                }
                (true, Flag::Home) if self.carries_flag(seat) => {
                    self.side_scores[side as usize] += 1;
                    self.move_flag(side.other(), Flag::Home, Some(seat), FlagAction::Captured);
                }
                _ => {}
            }
        }
    }

    /// Lets fall any flag that `seat` carries.
    pub(super) fn drop_flag(&mut self, seat: Seat) {
        for (side, _) in self.flags().filter(|&(_, flag)| flag == Flag::Carried(seat)) {
            let place = self.flag_position(side);
            let position = place.with_y(self.field.surface(place));
            let dropped = Flag::Dropped { position, returns_at: self.now + FLAG_RETURN_TICKS };
            self.move_flag(side, dropped, Some(seat), FlagAction::Dropped);
        }
    }

    pub(super) fn return_forgotten_flags(&mut self) {
        for (side, flag) in self.flags() {
            if matches!(flag, Flag::Dropped { returns_at, .. } if returns_at <= self.now) {
                self.move_flag(side, Flag::Home, None, FlagAction::Returned);
            }
        }
    }

    fn move_flag(&mut self, side: Side, flag: Flag, by: Option<Seat>, action: FlagAction) {
        self.flags[side as usize] = flag;
        self.events.push(Event::Flag { side, by, action });
        let Some(tank) = by.and_then(|seat| self.tanks[seat].as_mut()) else { return };
        match action {
            FlagAction::Taken => tank.shielded_until = tank.shielded_until.min(self.now),
            FlagAction::Dropped => {}
            FlagAction::Returned => tank.score.points += RETURN_POINTS,
            FlagAction::Captured => {
                tank.score.points += CAPTURE_POINTS;
                tank.captures = tank.captures.saturating_add(1);
            }
        }
    }
}
