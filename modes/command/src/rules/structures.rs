//! Turrets and repair pads: where they may stand, putting them up, and a pad's work.

use super::tuning::*;
use super::{Event, Site, SiteKind, War};
use glam::{Vec3, vec3};
use sim::flat_distance;
use sim::multiplayer::Seat;

/// In metres between two buildings, so that a tank can pass.
const GAP: f32 = 30.0;
/// In metres: how much higher the ground may be under one corner than under another.
const FOOTING: f32 = 9.0;

/// Why a structure cannot stand in a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Territory,
    Building,
    Water,
    Slope,
}

impl War {
    pub fn obstacle(&self, seat: Seat, kind: SiteKind, at: Vec3) -> Option<Obstacle> {
        let radius = Site::new(kind, at, None).radius();
        let is_near = |site: &Site, reach: f32| flat_distance(site.position, at) <= reach;
        if !self.holdings(seat).any(|site| is_near(site, site.territory())) {
            return Some(Obstacle::Territory);
        }
        let [lowest, highest] = self.ground_under(kind, at);
        if self.sites.iter().any(|it| it.stands() && is_near(it, it.radius() + radius + GAP)) {
            Some(Obstacle::Building)
        } else if self.terrain.is_water(at) {
            Some(Obstacle::Water)
        } else {
            (highest - lowest > FOOTING).then_some(Obstacle::Slope)
        }
    }

    /// The least and the greatest height under its corners.
    pub(super) fn ground_under(&self, kind: SiteKind, at: Vec3) -> [f32; 2] {
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)];
        let heights = glam::Vec4::from(
            corners
                .map(|(x, z)| self.terrain.surface(at + vec3(x, 0.0, z) * kind.specs().half_size)),
        );
        [heights.min_element(), heights.max_element()]
    }

    /// How many of a kind the seat has standing.
    pub fn structures(&self, seat: Seat, kind: SiteKind) -> usize {
        self.sites
            .iter()
            .filter(|it| (it.kind, it.owner) == (kind, Some(seat)) && it.stands())
            .count()
    }

    pub(super) fn construct(&mut self, seat: Seat, kind: SiteKind, at: Vec3) {
        if self.refusal(seat, kind).is_some() || self.obstacle(seat, kind, at).is_some() {
            return;
        }
        self.players[seat].funds -= kind.specs().cost;
        let site = Site::new(kind, at.with_y(self.ground_under(kind, at)[0]), Some(seat));
        let site = Site { seconds_to_build: CONSTRUCTION_SECONDS, ..site };
        // An index stays with its side, so that a stale target is still an enemy.
        match self.sites.iter_mut().find(|it| it.owner == Some(seat) && !it.stands()) {
            Some(ruin) => *ruin = site,
            None => self.sites.push(site),
        }
    }

    /// Once a second.
    pub(super) fn tick_structure(&mut self, index: usize) {
        let site = self.sites[index];
        let Some(seat) = site.owner.filter(|_| site.stands()) else { return };
        if !site.works() {
            self.sites[index].seconds_to_build -= 1;
            self.events.extend(self.sites[index].works().then_some(Event::Finished(index)));
        } else if site.kind == SiteKind::RepairPad {
            self.repair_round(seat, site.position);
        }
    }

    /// What a headquarters has lost stays lost, so that a war moves toward its end.
    fn repair_round(&mut self, seat: Seat, pad: Vec3) {
        let is_near = |place: Vec3| flat_distance(place, pad) < PAD_RANGE;
        for slot in self.slots() {
            let is_friend = self.are_allies(seat, self.units[slot].seat());
            let unit = &mut self.units[slot];
            if is_friend && is_near(unit.position()) {
                unit.health = (unit.health + PAD_REPAIR).min(unit.kind.specs().health);
            }
        }
        for index in 0..self.sites.len() {
            let is_friendly = self.is_friendly(&self.sites[index], seat);
            let site = &mut self.sites[index];
            if is_friendly && site.kind.is_structure() && site.stands() && is_near(site.position) {
                site.health = (site.health + PAD_REPAIR).min(site.kind.specs().health);
            }
        }
    }
}
