//! What each bot of a team does about the flags.

use super::{Arena, Flag};
use glam::Vec3;
use sim::flat_distance;
use sim::multiplayer::Seat;

/// In metres: whatever its role, a bot goes for a dropped flag that is this near.
const GRAB_RANGE: f32 = 80.0;
/// How far it strays, in metres: from the base that it defends, and from a carrier on either side.
const GUARD_RADIUS: f32 = 45.0;
const CARRIER_RADIUS: f32 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Goes for the other side's flag.
    Attack,
    /// Stays by its own, and hunts whoever takes that.
    Defend,
    /// Attacks too, and then stays by the carrier.
    Escort,
}

/// By a tank's place in its team, in the order of the seats.
const ROLES: [Role; 4] = [Role::Attack, Role::Defend, Role::Escort, Role::Attack];

/// Somewhere to be. Within `radius` metres of it, a bot is free to fight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Post {
    pub place: Vec3,
    pub radius: f32,
}

impl Arena {
    pub fn role(&self, seat: Seat) -> Role {
        let before =
            self.tanks().filter(|&(other, _)| other < seat && self.are_allies(seat, other));
        ROLES[before.count() % ROLES.len()]
    }

    /// There is none in a match without flags.
    pub fn post(&self, seat: Seat) -> Option<Post> {
        let tank = self.living(seat).filter(|_| self.flags().next().is_some())?;
        let (side, role) = (tank.side?, self.role(seat));
        let [ours, theirs] = [side, side.other()].map(|side| self.flag_position(side));
        let is_near = |place| flat_distance(tank.craft.position, place) < GRAB_RANGE;
        let (place, radius) = match (role, self.flag(side), self.flag(side.other())) {
            (_, Flag::Dropped { .. }, _) if is_near(ours) => (ours, 0.0),
            (_, Flag::Home, _) if self.carries_flag(seat) => (ours, 0.0),
            _ if self.carries_flag(seat) => (self.base(side), CARRIER_RADIUS),
            (_, _, Flag::Dropped { .. }) if is_near(theirs) => (theirs, 0.0),
            (Role::Defend, Flag::Home, _) => (ours, GUARD_RADIUS),
            (Role::Defend, Flag::Dropped { .. }, _) => (ours, 0.0),
            (Role::Defend, ..) | (Role::Attack, Flag::Carried(_), Flag::Carried(_)) => {
                (ours, CARRIER_RADIUS)
            }
            (_, _, Flag::Carried(_)) => (theirs, CARRIER_RADIUS),
            _ => (theirs, 0.0),
        };
        Some(Post { place, radius })
    }
}
