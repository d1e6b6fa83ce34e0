//! The waypoints that the player last queued, as far as their units have yet to reach them. A client
//! is not told of its units' goals, so it keeps its own account.

use crate::hud::Ping;
use crate::rules::{MAX_WAYPOINTS, Squad, War};
use sim::flat_distance;
use sim::multiplayer::Seat;

/// In metres, for each kind: a unit has reached a waypoint when it has come this near to it.
const REACHED: [f32; 3] = [110.0, 110.0, 220.0];

#[derive(Default)]
pub struct Route {
    squad: Squad,
    waypoints: Vec<Ping>,
    /// For each waypoint, those that have yet to reach it.
    awaited: Vec<Squad>,
}

impl Route {
    pub fn add(&mut self, squad: Squad, waypoint: Ping, is_queued: bool) {
        if !is_queued || squad != self.squad {
            self.clear();
        }
        self.squad = squad;
        if self.waypoints.len() <= MAX_WAYPOINTS {
            self.waypoints.push(waypoint);
            self.awaited.push(squad);
        }
    }

    pub fn clear(&mut self) {
        self.waypoints.clear();
        self.awaited.clear();
    }

    pub fn tick(&mut self, war: &War, seat: Seat) {
        self.squad = self.squad.within(war.army(seat));
        let mut behind = Squad::default();
        for (waypoint, awaited) in self.waypoints.iter().zip(&mut self.awaited) {
            let units = war.members(seat, *awaited);
            *awaited = units
                .filter(|it| {
                    behind.has(it.id)
                        || flat_distance(it.position(), waypoint.place) > REACHED[it.kind as usize]
                })
                .collect();
            behind = *awaited;
        }
        let passed = self.awaited.iter().take_while(|squad| squad.is_empty()).count();
        self.waypoints.drain(..passed);
        self.awaited.drain(..passed);
    }

    /// If it is that of the `selection`.
    pub fn of(&self, selection: Squad) -> &[Ping] {
        if selection == self.squad { &self.waypoints } else { &[] }
    }
}
