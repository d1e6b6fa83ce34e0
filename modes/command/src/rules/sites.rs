//! Headquarters and depots: where they stand, the territory that they hold and what they earn.

use super::rigid_body::{RigidBody, RigidBox};
use super::tuning::*;
use super::{Event, Kind, Target, War};
use glam::{Vec3, Vec3Swizzles};
use level::terrain::{Clearing, Landform, Terrain, TerrainParams};
use sim::angle::heading;
use sim::multiplayer::{MAX_PLAYERS, Seat};
use sim::rng::Rng;
use sim::{flat_distance, min_by_cost};
use std::f32::consts::{PI, TAU};

const RNG_STREAM: u32 = 0xc0de;
/// In metres: the radius of the ring of headquarters, and what each player adds to it.
const RING: [f32; 2] = [720.0, 40.0];
/// With no more players than this, there is also a depot between each two.
const FEW_PLAYERS: usize = 3;
/// The radius of the level ground round a site, as a multiple of its own.
const CLEARING: f32 = 2.3;

#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub is_headquarters: bool,
    /// On the ground.
    pub position: Vec3,
    pub owner: Option<Seat>,
    /// A depot has none, and cannot be harmed.
    pub health: i32,
    /// Who is taking a depot, and for how many seconds they have been.
    pub claim: Option<(Seat, u8)>,
    /// What a headquarters last launched at.
    pub target: Option<Target>,
}

impl Site {
    fn new(position: Vec3, owner: Option<Seat>) -> Self {
        let health = owner.map_or(0, |_| HEADQUARTERS_HEALTH);
        Self {
            is_headquarters: owner.is_some(),
            position,
            owner,
            health,
            claim: None,
            target: None,
        }
    }

    pub fn stands(&self) -> bool {
        self.health > 0 || !self.is_headquarters
    }

    /// The share of a headquarters' health that is left.
    pub fn condition(&self) -> f32 {
        self.health as f32 / HEADQUARTERS_HEALTH as f32
    }

    pub fn half_size(&self) -> Vec3 {
        if self.is_headquarters { HEADQUARTERS_HALF_SIZE } else { DEPOT_HALF_SIZE }
    }

    pub fn middle(&self) -> Vec3 {
        self.position + Vec3::Y * self.half_size().y
    }

    /// Of the circle round its walls.
    pub fn radius(&self) -> f32 {
        self.half_size().xz().length()
    }

    /// The radius within which its owner may build.
    pub fn territory(&self) -> f32 {
        if self.is_headquarters { HEADQUARTERS_TERRITORY } else { DEPOT_TERRITORY }
    }

    pub(super) fn collider(&self) -> RigidBox {
        let body = RigidBody { position: self.middle(), ..RigidBody::default() };
        RigidBox { body, half_size: self.half_size(), inverse_mass: 0.0 }
    }
}

/// An island with a ring of headquarters, a depot near each, and one in the middle.
pub(super) fn generate(seed: u64, seats: &[Seat]) -> (Terrain, Vec<Site>) {
    let first = Rng::new(seed, RNG_STREAM).between(0.0, TAU);
    let (ring, half_gap) = (RING[0] + RING[1] * seats.len() as f32, PI / seats.len() as f32);
    let place = |index: usize, turn: f32, share: f32| {
        heading(first + 2.0 * half_gap * index as f32 + turn) * (ring * share)
    };
    let mut sites: Vec<Site> = (0..)
        .zip(seats)
        .map(|(index, &seat)| Site::new(place(index, 0.0, 1.0), Some(seat)))
        .collect();
    for index in 0..seats.len() {
        sites.push(Site::new(place(index, half_gap.min(0.6), 0.56), None));
        if seats.len() <= FEW_PLAYERS {
            sites.push(Site::new(place(index, half_gap, 1.0), None));
        }
    }
    sites.push(Site::new(Vec3::ZERO, None));

    let clearing =
        |site: &Site| Clearing { centre: site.position.xz(), radius: CLEARING * site.radius() };
    let layout = TerrainParams {
        spacing: 6.0,
        hills: 52.0,
        mountains: 130.0,
        water: 0.15,
        landform: Landform::Island,
        clearings: &sites.iter().map(clearing).collect::<Vec<_>>(),
    };
    let terrain = Terrain::new(seed, &layout);
    sites.iter_mut().for_each(|site| site.position.y = terrain.surface(site.position));
    (terrain, sites)
}

impl War {
    /// Whether it stands or not.
    pub fn headquarters(&self, seat: Seat) -> Option<&Site> {
        self.sites.iter().find(|site| site.is_headquarters && site.owner == Some(seat))
    }

    pub fn is_in_the_war(&self, seat: Seat) -> bool {
        self.headquarters(seat).is_some_and(Site::stands)
    }

    /// Those that stand.
    pub fn enemy_headquarters(&self, seat: Seat) -> impl Iterator<Item = (Target, &Site)> {
        let all = (0..).map(Target::Site).zip(&self.sites).take_while(|it| it.1.is_headquarters);
        all.filter(move |(_, site)| site.health > 0 && site.owner != Some(seat))
    }

    pub fn holdings(&self, seat: Seat) -> impl Iterator<Item = &Site> {
        self.sites.iter().filter(move |site| site.owner == Some(seat) && site.stands())
    }

    /// Each second.
    pub fn income(&self, seat: Seat) -> u32 {
        let of = |site: &Site| if site.is_headquarters { INCOME } else { DEPOT_INCOME };
        self.holdings(seat).map(of).sum()
    }

    /// The point of the seat's territory that is nearest to `point`, at no particular height.
    pub fn within_territory(&self, seat: Seat, point: Vec3) -> Option<Vec3> {
        let nearest = |site: &Site| {
            site.position + (point - site.position).with_y(0.0).clamp_length_max(site.territory())
        };
        min_by_cost(self.holdings(seat).map(nearest), |&inside| flat_distance(inside, point))
    }

    /// Pays, repairs and captures. It is done once a second.
    pub(super) fn tick_economy(&mut self) {
        for seat in 0..MAX_PLAYERS {
            let funds = self.players[seat].funds + self.income(seat);
            self.players[seat].funds = funds.min(MAX_FUNDS);
            let Some(&home) = self.headquarters(seat) else { continue };
            for slot in self.players[seat].army.slots(seat) {
                let unit = &mut self.units[slot];
                let is_home = flat_distance(unit.position(), home.position) < home.territory();
                if is_home && unit.chase_target.is_none() {
                    unit.health = (unit.health + REPAIR).min(unit.kind.specs().health);
                }
            }
        }
        (0..self.sites.len()).for_each(|site| self.tick_capture(site));
    }

    fn tick_capture(&mut self, index: usize) {
        let mut present = 0_u8;
        self.grid.near(self.sites[index].position, DEPOT_TERRITORY, |slot| {
            let unit = &self.units[slot];
            present |= u8::from(unit.kind == Kind::Tank && unit.health > 0) << unit.seat();
        });
        let (site, seat) = (&mut self.sites[index], present.trailing_zeros() as Seat);
        let is_taking = present.count_ones() == 1 && site.owner != Some(seat);
        let so_far = site.claim.filter(|claim| claim.0 == seat).map_or(0, |claim| claim.1);
        site.claim = (is_taking && !site.is_headquarters).then_some((seat, so_far + 1));
        if site.claim == Some((seat, CAPTURE_SECONDS + 1)) {
            self.events.push(Event::Captured { site: index, from: site.owner });
            (site.owner, site.claim) = (Some(seat), None);
        }
    }
}
