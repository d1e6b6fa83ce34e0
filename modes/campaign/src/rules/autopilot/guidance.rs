//! How the autopilot flies a guided missile over cover.

use super::gunnery::handling;
use crate::rules::{Campaign, Enemy, Rocket, Shot, Weapon};
use glam::Vec3;
use sim::{Id, World, min_by_cost};

/// In metres over the target: the heights at which it looks for a way.
const HEIGHTS: [f32; 4] = [8.0, 13.0, 20.0, 30.0];
/// The shares of the way there at which it tries to have climbed to that.
const CLIMBS: [f32; 3] = [0.5, 0.25, 0.1];
/// In metres: the room that it leaves, and how near to a turning point it turns.
const CLEARANCE: f32 = 0.6;
const TURNING_DISTANCE: f32 = 4.0;

/// Up to a first point, across to one over the target, and down.
#[derive(Clone, Copy, Debug)]
pub(super) struct FlightPlan {
    pub target: Id,
    points: [Vec3; 2],
    passed: usize,
}

impl FlightPlan {
    /// Against a mortar that is shelling it from behind cover.
    pub fn find(game: &Campaign) -> Option<Self> {
        let (player, [near, far]) = (game.player(), handling(Weapon::GuidedMissile).range);
        let is_ready = player.owns[Weapon::GuidedMissile] && player.ammo[Weapon::GuidedMissile] > 0;
        let distance = |it: &&Enemy| it.centre().distance(player.eye());
        let mortars = game.enemies().iter().filter(|it| {
            is_ready
                && it.kind.shot() == Some(Shot::Shell)
                && it.boss.is_none()
                && it.ai.sees_player
        });
        let mortar =
            min_by_cost(mortars.filter(|it| (near / 2.0..far).contains(&distance(it))), distance)?;
        let mut ways = HEIGHTS.into_iter().flat_map(|height| {
            CLIMBS.map(|share| {
                let over = mortar.centre() + Vec3::Y * height;
                [player.eye().lerp(over, share).with_y(over.y), over]
            })
        });
        let is_clear = |from: Vec3, to: Vec3| {
            let (way, length) = (to - from).normalize_and_length();
            game.world().trace_box(from, way, length, CLEARANCE).is_none()
        };
        let points = ways.find(|&[up, over]| {
            is_clear(player.eye(), up)
                && is_clear(up, over)
                && game.world().sees(over, mortar.centre())
        })?;
        Some(Self { target: mortar.id, points, passed: 0 })
    }

    /// Straight at a target that is in sight.
    pub fn direct(target: &Enemy) -> Self {
        Self { target: target.id, points: [target.centre(); 2], passed: 0 }
    }

    pub fn first_point(&self) -> Vec3 {
        self.points[0]
    }

    /// The way for the missile to go.
    pub fn steer(&mut self, game: &Campaign, missile: &Rocket) -> Vec3 {
        let Some(target) = game.enemies().iter().find(|it| it.id == self.target) else {
            return Vec3::Y;
        };
        let (way, distance) = (target.centre() - missile.position).normalize_and_length();
        let point = self.points.get(self.passed).filter(|_| {
            game.world().trace_box(missile.position, way, distance, CLEARANCE).is_some()
        });
        self.passed +=
            usize::from(point.is_some_and(|it| it.distance(missile.position) < TURNING_DISTANCE));
        point.map_or(way, |&it| it - missile.position)
    }
}
