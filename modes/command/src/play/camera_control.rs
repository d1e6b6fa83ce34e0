//! Decides where the camera goes.

use crate::rules::{Squad, Unit, War};
use crate::view::{Camera, CameraInput, focus, pose_over};
use glam::Vec3;
use level::terrain::Terrain;
use render::camera::Pose;
use sim::multiplayer::Seat;
use sim::{TICK, angle};

/// For how long it glides to a place that it is sent to.
const GLIDE_TICKS: u32 = 50;
/// It first looks at the ground this many metres inland of the headquarters, and this many radians
/// aside, so that the building hides no unit.
const OPENING: [f32; 2] = [55.0, 0.75];
/// When it watches: the share of the way to the action that it goes in a tick, and how fast it
/// circles, in radians a second.
const ATTENTION: f32 = 0.012;
const CIRCLING: f32 = 0.035;

pub struct CameraControl {
    pub camera: Camera,
    /// Where it is gliding to, and for how many more ticks.
    glide: Option<(Pose, u32)>,
    /// Where the action is, for a player who is not a person.
    watched: Vec3,
}

impl CameraControl {
    pub fn at_home(war: &War, seat: Seat) -> Self {
        let home = war.headquarters(seat).map_or(Vec3::ZERO, |site| site.position);
        Self::over(home.move_towards(Vec3::Y * home.y, OPENING[0]), OPENING[1], war.terrain())
    }

    /// It faces `aside` radians from the middle of the island.
    pub fn over(place: Vec3, aside: f32, terrain: &Terrain) -> Self {
        let pose = pose_over(place, angle::yaw_of(-place) + aside);
        Self { camera: Camera::new(pose, terrain), glide: None, watched: place }
    }

    pub fn pose(&self) -> Pose {
        self.camera.pose(1.0)
    }

    pub fn go_to(&mut self, pose: Pose) {
        self.glide = Some((pose, GLIDE_TICKS));
    }

    /// Keeps its bearing and its distance.
    pub fn look_at(&mut self, place: Vec3, terrain: &Terrain) {
        let pose = self.pose();
        self.go_to(Pose { position: pose.position + place - focus(pose, terrain), ..pose });
    }

    /// Any flying ends a glide.
    pub fn fly(&mut self, flight: CameraInput, terrain: &Terrain) {
        match self.glide.take().filter(|_| flight == CameraInput::default()) {
            Some((pose, ticks)) => {
                self.camera.approach(pose, terrain);
                self.glide = ticks.checked_sub(1).map(|ticks| (pose, ticks));
            }
            None => self.camera.fly(flight, terrain),
        }
    }

    /// When this is no longer called, it rises to look down on the unit.
    pub fn chase(&mut self, unit: &Unit, terrain: &Terrain) {
        self.camera.chase(unit, terrain);
        let below = unit.position().with_y(terrain.surface(unit.position()));
        self.go_to(pose_over(below.midpoint(unit.position()), self.pose().yaw));
    }

    /// Follows a seat's units: those that fight, if any do.
    pub fn watch(&mut self, war: &War, seat: Seat) {
        let (mut sum, mut total) = (self.watched * 0.001, 0.001);
        for unit in war.members(seat, Squad::ALL) {
            let enemy = unit.target.and_then(|target| war.locate(target));
            let weight = if enemy.is_some() { 20.0 } else { 1.0 };
            sum += enemy.unwrap_or(unit.position()).midpoint(unit.position()) * weight;
            total += weight;
        }
        let action = sum / total;
        let ground = action.with_y(war.terrain().surface(action));
        self.watched = self.watched.lerp(ground.lerp(action, 0.4), ATTENTION);
        let pose = pose_over(self.watched, self.pose().yaw + CIRCLING * TICK);
        self.camera.move_to(pose, war.terrain());
    }
}
