//! Buildings: where headquarters and depots stand, the territory that they hold and what they earn.

use super::rigid_body::{RigidBody, RigidBox};
use super::tuning::*;
use super::{Event, Kind, Target, Upgrade, War};
use glam::{Vec3, Vec3Swizzles};
use level::terrain::{Clearing, Landform, Terrain, TerrainParams};
use serde::{Deserialize, Serialize};
use sim::angle::heading;
use sim::multiplayer::{MAX_PLAYERS, Seat};
use sim::rng::Rng;
use sim::{flat_distance, min_by_cost};
use std::f32::consts::{PI, TAU};

/// A headquarters, a depot and all that each side may put up, and the depot in the middle.
pub const MAX_SITES: usize = MAX_PLAYERS * (2 + TURRET.limit + REPAIR_PAD.limit) + 1;
const RNG_STREAM: u32 = 0xc0de;
/// In metres: the radius of the ring of headquarters, and what each player adds to it.
const RING: [f32; 2] = [720.0, 40.0];
/// With no more players than this, there is also a depot between each two.
const FEW_PLAYERS: usize = 3;
/// The radius of the level ground round a site, as a multiple of its own.
const CLEARING: f32 = 2.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SiteKind {
    Headquarters,
    Depot,
    Turret,
    RepairPad,
}

impl SiteKind {
    pub fn specs(self) -> &'static SiteSpecs {
        [&HEADQUARTERS, &DEPOT, &TURRET, &REPAIR_PAD][self as usize]
    }

    /// Whether players put it up. The others are there from the start.
    pub fn is_structure(self) -> bool {
        self.specs().limit > 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub kind: SiteKind,
    /// On the ground.
    pub position: Vec3,
    pub owner: Option<Seat>,
    /// A depot has none, and cannot be harmed.
    pub health: i32,
    /// Who is taking a depot, and for how many seconds they have been.
    pub claim: Option<(Seat, u8)>,
    /// What it last launched at.
    pub target: Option<Target>,
    /// Until a structure works.
    pub seconds_to_build: u8,
}

impl Site {
    pub fn new(kind: SiteKind, position: Vec3, owner: Option<Seat>) -> Self {
        let health = kind.specs().health;
        Self { kind, position, owner, health, claim: None, target: None, seconds_to_build: 0 }
    }

    pub fn is_headquarters(&self) -> bool {
        self.kind == SiteKind::Headquarters
    }

    pub fn stands(&self) -> bool {
        self.health > 0 || self.kind == SiteKind::Depot
    }

    pub fn works(&self) -> bool {
        self.stands() && self.seconds_to_build == 0
    }

    /// The share of its health that is left.
    pub fn condition(&self) -> f32 {
        self.health as f32 / self.kind.specs().health.max(1) as f32
    }

    pub fn half_size(&self) -> Vec3 {
        self.kind.specs().half_size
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
        self.kind.specs().territory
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
        .map(|(index, &seat)| Site::new(SiteKind::Headquarters, place(index, 0.0, 1.0), Some(seat)))
        .collect();
    for index in 0..seats.len() {
        sites.push(Site::new(SiteKind::Depot, place(index, half_gap.min(0.6), 0.56), None));
        if seats.len() <= FEW_PLAYERS {
            sites.push(Site::new(SiteKind::Depot, place(index, half_gap, 1.0), None));
        }
    }
    sites.push(Site::new(SiteKind::Depot, Vec3::ZERO, None));
    sites.reserve(MAX_SITES - sites.len());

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
        self.sides().find(|side| side.0 == seat).map(|side| side.1)
    }

    /// Each seat that began the war, with its headquarters.
    pub fn sides(&self) -> impl Iterator<Item = (Seat, &Site)> + Clone {
        self.sites
            .iter()
            .map_while(|site| Some((site.owner.filter(|_| site.is_headquarters())?, site)))
    }

    pub fn is_in_the_war(&self, seat: Seat) -> bool {
        self.headquarters(seat).is_some_and(Site::stands)
    }

    /// Those that stand and can be harmed.
    pub fn enemy_sites(&self, seat: Seat) -> impl Iterator<Item = (Target, &Site)> {
        let all = (0..).map(Target::Site).zip(&self.sites);
        all.filter(move |(_, site)| site.health > 0 && !self.is_friendly(site, seat))
    }

    pub fn enemy_headquarters(&self, seat: Seat) -> impl Iterator<Item = (Target, &Site)> {
        self.enemy_sites(seat).take_while(|(_, site)| site.is_headquarters())
    }

    /// Its headquarters and its depots.
    pub fn holdings(&self, seat: Seat) -> impl Iterator<Item = &Site> {
        let all = self.sites.iter().take_while(|site| !site.kind.is_structure());
        all.filter(move |site| site.owner == Some(seat) && site.stands())
    }

    /// Each second.
    pub fn income(&self, seat: Seat) -> u32 {
        let plain: u32 = self.holdings(seat).map(|site| site.kind.specs().income).sum();
        (plain * self.research(seat).percent(Upgrade::Oil) + 50) / 100
    }

    /// The point of the seat's territory that is nearest to `point`, at no particular height.
    pub fn within_territory(&self, seat: Seat, point: Vec3) -> Option<Vec3> {
        let nearest = |site: &Site| {
            site.position + (point - site.position).with_y(0.0).clamp_length_max(site.territory())
        };
        min_by_cost(self.holdings(seat).map(nearest), |&inside| flat_distance(inside, point))
    }

    /// Pays, researches, repairs, builds and captures. It is done once a second.
    pub(super) fn tick_economy(&mut self) {
        for seat in 0..MAX_PLAYERS {
            let funds = self.players[seat].funds + self.income(seat);
            self.players[seat].funds = funds.min(MAX_FUNDS);
            self.tick_research(seat);
            let Some(&home) = self.headquarters(seat) else { continue };
            for slot in self.players[seat].army.slots(seat) {
                let unit = &mut self.units[slot];
                let is_home = flat_distance(unit.position(), home.position) < home.territory();
                if is_home && unit.chase_target.is_none() {
                    unit.health = (unit.health + REPAIR).min(unit.kind.specs().health);
                }
            }
        }
        for index in 0..self.sites.len() {
            match self.sites[index].kind {
                SiteKind::Headquarters => {}
                SiteKind::Depot => self.tick_capture(index),
                SiteKind::Turret | SiteKind::RepairPad => self.tick_structure(index),
            }
        }
    }

    /// Of allies who are there together, the first seat takes it.
    fn tick_capture(&mut self, index: usize) {
        let mut present = 0_u8;
        self.grid.near(self.sites[index].position, DEPOT.territory, |slot| {
            let unit = &self.units[slot];
            present |= u8::from(unit.kind == Kind::Tank && unit.health > 0) << unit.seat();
        });
        let seat = present.trailing_zeros() as Seat;
        let is_taking = present != 0
            && (0..MAX_PLAYERS).all(|it| present >> it & 1 == 0 || self.are_allies(seat, it))
            && !self.is_friendly(&self.sites[index], seat);
        let site = &mut self.sites[index];
        let so_far = site.claim.filter(|claim| claim.0 == seat).map_or(0, |claim| claim.1);
        site.claim = is_taking.then_some((seat, so_far + 1));
        if site.claim == Some((seat, CAPTURE_SECONDS + 1)) {
            self.events.push(Event::Captured { site: index, from: site.owner });
            (site.owner, site.claim) = (Some(seat), None);
        }
    }
}
