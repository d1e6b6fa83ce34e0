//! Alarm posts and installations, what their sabotage changes, and the way out that it opens.

use super::tuning::*;
use super::{Base, Enemy, Event};
use glam::Vec3;
use sim::hull::Hull;
use sim::{Id, TICK};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeviceKind {
    /// Where an enemy raises the alarm.
    Alarm,
    /// Without it the lights fail, and the garrison sees less far.
    Generator,
    /// Without it an alarm brings no reserves.
    Transmitter,
    /// Without it the gates of the halls open.
    GateControl,
}

impl DeviceKind {
    pub const INSTALLATIONS: [Self; 3] = [Self::Generator, Self::Transmitter, Self::GateControl];
}

#[derive(Clone, Copy, Debug)]
pub struct Device {
    pub id: Id,
    pub kind: DeviceKind,
    pub position: Vec3,
    pub yaw: f32,
    pub health: f32,
    /// How far the walker has got with disabling it, from 0 to 1.
    pub tampering: f32,
    pub is_working: bool,
}

impl Device {
    pub fn is_installation(&self) -> bool {
        self.kind != DeviceKind::Alarm
    }

    pub fn hull(&self) -> Hull {
        let (Self { id, position, .. }, radius) = (*self, self.kind.specs().radius);
        Hull { id, position, half_axis: Vec3::ZERO, radius, height: DEVICE_HEIGHT }
    }
}

impl Base {
    pub fn add_device(&mut self, kind: DeviceKind, position: Vec3, yaw: f32) {
        let (id, health) = (self.last_id.issue(), kind.specs().health);
        self.devices.push(Device {
            id,
            kind,
            position,
            yaw,
            health,
            tampering: 0.0,
            is_working: true,
        });
    }

    pub fn working_devices(&self) -> impl Iterator<Item = &Device> + Clone {
        self.devices.iter().filter(|device| device.is_working)
    }

    pub fn is_sabotaged(&self, kind: DeviceKind) -> bool {
        self.devices.iter().any(|device| device.kind == kind && !device.is_working)
    }

    /// Whether the walker may leave from where it landed.
    pub fn is_pad_open(&self) -> bool {
        DeviceKind::INSTALLATIONS.into_iter().all(|kind| self.is_sabotaged(kind))
    }

    pub fn is_on_pad(&self) -> bool {
        self.walker.body.position.distance(self.pad()) < PAD_RADIUS
    }

    /// Nothing can lift a walker out while this holds.
    pub fn is_pad_unsafe(&self) -> bool {
        self.alarm.is_some() || self.enemies.iter().any(Enemy::has_spotted)
    }

    /// A walker that stays beside a device disables it without a sound.
    pub(super) fn tick_devices(&mut self) {
        for index in 0..self.devices.len() {
            let (device, walker) = (&mut self.devices[index], &self.walker);
            if !device.is_working {
                continue;
            }
            let is_beside = walker.is_present()
                && device.hull().is_within(walker.gun_centre(), TAMPERING_REACH)
                && sim::World::sees(&self.world, walker.gun_centre(), device.hull().centre());
            let step = TICK / device.kind.specs().tampering_seconds;
            device.tampering = if is_beside { device.tampering + step } else { 0.0 };
            if device.health <= 0.0 || device.tampering >= 1.0 {
                self.sabotage(index);
            }
        }
        if self.is_sabotaged(DeviceKind::GateControl) {
            self.raise_gates();
        }
    }

    pub(super) fn tick_pad(&mut self) {
        if !self.walker.is_present() {
            return;
        }
        let lifts = self.is_on_pad() && self.is_pad_open() && !self.is_pad_unsafe();
        self.lift = if lifts { self.lift + TICK / LIFT_SECONDS } else { 0.0 };
        if self.lift >= 1.0 {
            self.walker.has_left = true;
            self.events.push(Event::Left);
        }
    }

    fn sabotage(&mut self, index: usize) {
        let device = &mut self.devices[index];
        (device.is_working, device.tampering) = (false, 0.0);
        let (Device { kind, position, yaw, .. }, silent) = (*device, device.health > 0.0);
        let points = self.scaled(kind.specs().points);
        self.stats.kill_points += points;
        self.tally.sabotage_points += points;
        self.tally.sabotaged += u32::from(kind != DeviceKind::Alarm);
        self.events.push(Event::Sabotaged { kind, position, yaw, points, silent });
        if !silent {
            self.make_noise(position, WRECK_NOISE);
        }
        match kind {
            DeviceKind::Generator => self.enemies.iter_mut().for_each(Enemy::lose_light),
            DeviceKind::Transmitter => self.reserves = 0,
            DeviceKind::Alarm => _ = self.alarm.take_if(|alarm| alarm.post == position),
            DeviceKind::GateControl => {}
        }
        if kind != DeviceKind::Alarm && self.is_pad_open() {
            self.events.push(Event::PadOpened);
        }
    }

    fn raise_gates(&mut self) {
        for (_, _, gate) in self.maze.gates() {
            let (offset, travel) =
                (self.world.state(gate).offset, self.world.solids()[gate as usize].travel);
            self.world.move_solid(gate, [offset, offset.move_towards(travel, GATE_SPEED * TICK)]);
        }
    }
}
