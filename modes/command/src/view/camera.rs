//! The camera, which flies freely or chases a unit, and what it sees under the pointer.

use crate::rules::{Kind, Target, Unit, War};
use glam::{FloatExt, Mat4, Quat, UVec2, Vec2, Vec3};
use level::terrain::Terrain;
use render::{Eye, Lens};
use sim::{TICK, World, angle};

/// In metres: above the ground, above the sea, and in front of the eye.
const CLEARANCE: f32 = 22.0;
const CEILING: f32 = 800.0;
const NEAR: f32 = 2.0;
/// In radians, down and up.
const PITCHES: [f32; 2] = [-1.45, 0.9];
/// How it looks at a place that it is sent to: from this height in metres, and at this pitch.
const USUAL_HEIGHT: f32 = 140.0;
const USUAL_PITCH: f32 = -0.46;
/// In m/s: its speed on the ground, and what each metre of height adds.
const SPEED: [f32; 2] = [90.0, 1.5];
/// In radians a second.
const TURN_RATE: f32 = 1.5;
/// The share of the way to its wanted speed, or to its place behind a unit, that it goes in a tick.
const EASE: f32 = 0.18;
const CHASE_EASE: f32 = 0.085;
/// In metres: behind and above a unit, and how far ahead of it the camera looks.
const CHASE: Vec3 = Vec3::new(58.0, 21.0, 28.0);
/// In metres. A ray that meets nothing nearer is taken to point at the ground this far along it.
const FARTHEST_FOCUS: f32 = 700.0;
const FARTHEST_PICK: f32 = 5000.0;
/// However small a thing looks, a click within this angle of it takes it, in radians.
const PICK_SLACK: f32 = 0.028;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub yaw: f32,
    pub pitch: f32,
}

/// What is asked of the camera in one tick. All but the last two are from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CameraInput {
    /// To its right, upward and forward.
    pub push: Vec3,
    /// To the right and upward.
    pub turn: Vec2,
    /// Notches of the wheel, inward.
    pub zoom: f32,
    /// Radians round the place that it looks at, to the right and upward.
    pub orbit: Vec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Camera {
    /// Before and after the last tick.
    poses: [Pose; 2],
    velocity: Vec3,
    turning: Vec2,
}

impl Pose {
    /// Looking along `yaw` at a place on the ground.
    pub fn over(place: Vec3, yaw: f32) -> Self {
        let back = angle::direction(yaw, USUAL_PITCH);
        Self { position: place + back * (USUAL_HEIGHT / back.y), yaw, pitch: USUAL_PITCH }
    }

    /// The ground in the middle of its view, or else some way ahead.
    pub fn focus(&self, terrain: &Terrain) -> Vec3 {
        ground_along(terrain, self.position, angle::direction(self.yaw, self.pitch), FARTHEST_FOCUS)
    }

    fn towards(self, other: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            yaw: angle::lerp(self.yaw, other.yaw, share),
            pitch: self.pitch.lerp(other.pitch, share),
        }
    }
}

fn ground_along(terrain: &Terrain, from: Vec3, direction: Vec3, reach: f32) -> Vec3 {
    let end = from + direction * reach;
    terrain
        .trace_ray(from, direction, reach)
        .map_or(end.with_y(terrain.surface(end)), |hit| hit.point)
}

impl Camera {
    pub fn new(pose: Pose, terrain: &Terrain) -> Self {
        let mut camera = Self::default();
        (0..2).for_each(|_| camera.move_to(pose, terrain));
        camera
    }

    /// A `fraction` of the way through the last tick.
    pub fn pose(&self, fraction: f32) -> Pose {
        self.poses[0].towards(self.poses[1], fraction)
    }

    pub fn fly(&mut self, CameraInput { push, turn, zoom, orbit }: CameraInput, terrain: &Terrain) {
        let mut pose = self.poses[1];
        let height = pose.position.y - terrain.surface(pose.position);
        let (ahead, speed) = (angle::heading(pose.yaw), SPEED[0] + SPEED[1] * height);
        let wanted = angle::right_of(ahead) * push.x + Vec3::Y * (0.7 * push.y) + ahead * push.z;
        self.velocity = self.velocity.lerp(wanted * speed, EASE);
        self.velocity += angle::direction(pose.yaw, pose.pitch) * (1.4 * zoom * speed);
        self.turning = self.turning.lerp(turn * TURN_RATE, EASE);
        pose.yaw -= self.turning.x * TICK;
        pose.pitch += 0.6 * self.turning.y * TICK;
        if orbit != Vec2::ZERO {
            let focus = pose.focus(terrain);
            pose.position = focus + Quat::from_rotation_y(-orbit.x) * (pose.position - focus);
            (pose.yaw, pose.pitch) = (pose.yaw - orbit.x, pose.pitch + orbit.y);
        }
        self.move_to(Pose { position: pose.position + self.velocity * TICK, ..pose }, terrain);
    }

    /// Glides to `pose` over a few ticks of being asked to.
    pub fn approach(&mut self, pose: Pose, terrain: &Terrain) {
        (self.velocity, self.turning) = Default::default();
        self.move_to(self.poses[1].towards(pose, CHASE_EASE), terrain);
    }

    pub fn chase(&mut self, unit: &Unit, terrain: &Terrain) {
        let ahead = unit.heading();
        let behind = if unit.kind == Kind::Plane { 0.85 * CHASE.x } else { CHASE.x };
        let position = unit.position() - ahead * behind + Vec3::Y * CHASE.y;
        let rise = terrain.surface(unit.position() + ahead * CHASE.z) - unit.position().y;
        let climb = if unit.kind.flies() { 0.15 * unit.body.velocity.y } else { 0.5 * rise };
        let look = unit.position() + ahead * CHASE.z + Vec3::Y * climb - position;
        let (yaw, pitch) = (angle::yaw_of(look), angle::pitch_of(look));
        self.approach(Pose { position, yaw, pitch }, terrain);
    }

    pub fn move_to(&mut self, Pose { position, yaw, pitch }: Pose, terrain: &Terrain) {
        let edge = Vec3::splat(terrain.half_side());
        let position = position.clamp(-edge, edge.with_y(CEILING));
        let position = position.with_y(position.y.max(terrain.surface(position) + CLEARANCE));
        let (yaw, pitch) = (angle::wrap(yaw), pitch.clamp(PITCHES[0], PITCHES[1]));
        self.poses = [self.poses[1], Pose { position, yaw, pitch }];
    }
}

/// What one picture was taken with. Places in it run from (0, 0) at the top left to (1, 1).
#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    pub pose: Pose,
    /// What no tree may hide.
    pub subject: Option<Vec3>,
    pub(super) lens: Lens,
    /// In metres. In stereo, what is this far away seems to lie on the screen.
    pub(super) subject_distance: f32,
    to_world: Quat,
}

impl Viewpoint {
    pub fn new(pose: Pose, size: UVec2, field_of_view: f32, subject_distance: f32) -> Self {
        let to_world = Quat::from_rotation_y(pose.yaw) * Quat::from_rotation_x(pose.pitch);
        let world_to_view = Mat4::from_rotation_translation(to_world, pose.position).inverse();
        let lens = Lens::new(world_to_view, size, libm::tanf(field_of_view / 2.0), NEAR);
        Self { pose, subject: None, lens, subject_distance, to_world }
    }

    /// Where a point in front of the camera is seen, by one eye or from between the two, and the
    /// share of the picture's height that a metre takes there.
    pub fn project(&self, eye: Option<&Eye>, point: Vec3) -> Option<(Vec2, f32)> {
        let half = self.lens.half_window;
        let (to_view, corner) = eye.map_or((self.lens.world_to_view, -half), |eye| {
            let camera = eye.converging_at(self.subject_distance).camera(&self.lens);
            (camera.world_to_view, camera.min)
        });
        let seen = to_view.transform_point3(point);
        let share = (seen.truncate() / -seen.z - corner) / (2.0 * half);
        (-seen.z > NEAR).then(|| (share.with_y(1.0 - share.y), 0.5 / (-seen.z * half.y)))
    }

    fn ray(&self, place: Vec2) -> Vec3 {
        let across = (2.0 * place - 1.0) * self.lens.half_window;
        self.to_world * Vec3::new(across.x, -across.y, -1.0).normalize()
    }

    /// The ground seen at a place in the picture.
    pub fn ground(&self, terrain: &Terrain, place: Vec2) -> Vec3 {
        ground_along(terrain, self.pose.position, self.ray(place), FARTHEST_PICK)
    }

    /// The unit or headquarters seen there.
    pub fn pick(&self, war: &War, place: Vec2) -> Option<Target> {
        let (eye, ray) = (self.pose.position, self.ray(place));
        let units = war.units().map(|unit| {
            (Target::Unit(unit.id), unit.position(), unit.kind.specs().half_size.max_element())
        });
        let sites = (0..).zip(war.sites()).filter(|(_, site)| site.health > 0);
        let sites = sites.map(|(index, site)| (Target::Site(index), site.middle(), site.radius()));
        let misses = units.chain(sites).filter_map(|(target, middle, radius)| {
            let along = (middle - eye).dot(ray);
            let miss = middle.distance(eye + ray * along);
            (along > 0.0 && miss < radius.max(PICK_SLACK * along)).then_some((target, miss))
        });
        misses.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(target, _)| target)
    }
}
