//! Reads raw pointer events as motion or as positions, whichever they hold.
//!
//! A tablet says that it reports positions. VNC, Xephyr and XTEST report them from a device that
//! says it is a mouse, so each event is compared with where the pointer then goes.

use crate::absolute::{Bounds, Position};
use crate::mailbox::{Message, post};
use glam::Vec2;
use x11rb::protocol::xinput::{ConnectionExt as _, DeviceId, Fp3232, RawMotionEvent, ValuatorMode};
use x11rb::rust_connection::RustConnection;

/// In pixels. Events give whole ones, and the server keeps fractions.
const TOLERANCE: f32 = 1.5;
/// No mouse goes this many counts right and down in one event.
const LARGE_STEP: f32 = 64.0;

#[derive(Default)]
pub struct MotionReader {
    pub window: Bounds,
    pub screen: Bounds,
    /// The device that moved last.
    device: Option<(DeviceId, Device)>,
    /// It waits for the pointer's next place.
    pending: Option<Sample>,
    /// On the screen.
    pointer: Vec2,
    /// Where the pointer was when it was last free, until it next moves.
    resting: Option<Vec2>,
}

#[derive(Clone, Copy)]
enum Device {
    /// An event leaves out an axis that did not change, so `last` stands in.
    Tablet {
        range: Bounds,
        last: Vec2,
    },
    Mouse {
        sends_positions: bool,
    },
}

#[derive(Clone, Copy)]
struct Sample {
    raw: Vec2,
    accelerated: Vec2,
}

impl MotionReader {
    pub fn raw_event(&mut self, connection: &RustConnection, event: &RawMotionEvent) {
        self.read(event, || describe(connection, event.sourceid));
    }

    fn read(&mut self, event: &RawMotionEvent, describe: impl FnOnce() -> Device) {
        self.flush();
        self.device.take_if(|(id, _)| *id != event.sourceid);
        let (_, device) = self.device.get_or_insert_with(|| (event.sourceid, describe()));
        let present = event.valuator_mask.first().copied().unwrap_or(0);
        let read = |values: &[Fp3232], mut axes: Vec2| {
            for (axis, &value) in (0..2).filter(|axis| present >> axis & 1 == 1).zip(values) {
                axes[axis] = to_float(value);
            }
            axes
        };
        match device {
            // Smooth scrolling comes as further axes.
            _ if present & 0b11 == 0 => {}
            Device::Tablet { range, last } => {
                *last = read(&event.axisvalues, *last);
                let extent = range.max - range.min;
                let scaled = (*last - range.min) / extent * self.screen.max;
                let point = Vec2::select(extent.cmpgt(Vec2::ZERO), scaled, *last);
                self.post_position(point);
            }
            Device::Mouse { .. } => {
                let raw = read(&event.axisvalues_raw, Vec2::ZERO);
                self.pending =
                    Some(Sample { raw, accelerated: read(&event.axisvalues, Vec2::ZERO) });
            }
        }
    }

    /// The pointer, which is kept inside the window, is now at `pointer` on the screen.
    pub fn pointer_moved(&mut self, pointer: Vec2) {
        let before = std::mem::replace(&mut self.pointer, pointer);
        if let (Some(sample), Some((_, Device::Mouse { sends_positions }))) =
            (self.pending, &mut self.device)
        {
            let Bounds { min, max } = self.window;
            let leads_here = |goal: Vec2| goal.clamp(min, max).abs_diff_eq(pointer, TOLERANCE);
            let on_screen = sample.raw == sample.raw.clamp(self.screen.min, self.screen.max);
            // In a corner of the window, both readings may lead there.
            *sends_positions = on_screen
                && leads_here(sample.raw)
                && (*sends_positions
                    || !leads_here(before + sample.accelerated)
                    || sample.raw.min_element() > LARGE_STEP);
        }
        self.flush();
    }

    /// For a pointer that is free, whose place on the screen is all that matters.
    pub fn follow(&mut self, pointer: Vec2) {
        self.resting = None;
        self.post_position(pointer);
        (self.pointer, self.resting) = (pointer, Some(pointer));
    }

    /// Posts the event that waits. With no new place to go by, it is read as the last one was.
    pub fn flush(&mut self) {
        match (self.pending.take(), self.device) {
            (Some(Sample { raw, .. }), Some((_, Device::Mouse { sends_positions: true }))) => {
                self.post_position(raw);
            }
            (Some(Sample { raw, .. }), _) => post(Message::Motion(raw)),
            (None, _) => {}
        }
    }

    fn post_position(&mut self, point: Vec2) {
        // The first step after a capture counts, unless it is a viewer's pointer arriving.
        let start = self.resting.take().filter(|start| start.abs_diff_eq(point, LARGE_STEP));
        for point in start.into_iter().chain([point]) {
            post(Message::Position(Position { point, window: self.window, screen: self.screen }));
        }
    }
}

fn describe(connection: &RustConnection, device: DeviceId) -> Device {
    let reply = connection.xinput_xi_query_device(device).ok().and_then(|c| c.reply().ok());
    let classes = reply.iter().flat_map(|reply| &reply.infos).flat_map(|info| &info.classes);
    let axes = [0, 1].map(|number| {
        let mut valuators = classes.clone().filter_map(|class| class.data.as_valuator());
        valuators.find(|axis| axis.number == number && axis.mode == ValuatorMode::ABSOLUTE)
    });
    let [Some(x), Some(y)] = axes else { return Device::Mouse { sends_positions: false } };
    let [min, max, last] = [[x.min, y.min], [x.max, y.max], [x.value, y.value]]
        .map(|pair| Vec2::from(pair.map(to_float)));
    Device::Tablet { range: Bounds { min, max }, last }
}

fn to_float(fixed: Fp3232) -> f32 {
    fixed.integral as f32 + fixed.frac as f32 / (1u64 << 32) as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::absolute::AbsolutePointer;
    use crate::{Input, mailbox};
    use glam::vec2;
    use std::time::Duration;

    const SCREEN: Vec2 = vec2(1001.0, 501.0);

    fn reader(window: Bounds, pointer: Vec2) -> MotionReader {
        let screen = Bounds::new(Vec2::ZERO, SCREEN);
        MotionReader { window, screen, pointer, ..Default::default() }
    }

    /// `mask` has a bit for each axis that `values` holds.
    fn event(mask: u32, values: &[i32]) -> RawMotionEvent {
        let values = Vec::from_iter(values.iter().map(|&integral| Fp3232 { integral, frac: 0 }));
        RawMotionEvent {
            valuator_mask: vec![mask],
            axisvalues: values.clone(),
            axisvalues_raw: values,
            ..Default::default()
        }
    }

    /// The counts that were posted, and whether the view goes on turning.
    fn delivered(mut reader: MotionReader) -> (Vec2, bool) {
        let (mut input, mut pointer) = (Input::holding(&[]), AbsolutePointer::default());
        reader.flush();
        mailbox::deliver(&mut input, &mut pointer);
        (input.motion().round(), pointer.edge_motion(Duration::from_secs(1)) != Vec2::ZERO)
    }

    #[test]
    fn a_tablet_moves_by_the_screen_s_pixels_and_turns_at_its_edge() {
        let range = Bounds { min: Vec2::ZERO, max: Vec2::splat(32000.0) };
        for (x, expected) in
            [(16320, (vec2(10.0, -1.0), false)), (32000, (vec2(500.0, -1.0), true))]
        {
            let mut reader = reader(Bounds::new(Vec2::ZERO, SCREEN), Vec2::ZERO);
            // Both axes, each one alone, and the wheel.
            for event in [event(3, &[16000; 2]), event(2, &[15936]), event(1, &[x]), event(8, &[9])]
            {
                reader.read(&event, || Device::Tablet { range, last: Vec2::ZERO });
            }
            assert_eq!(delivered(reader), expected);
        }
    }

    #[test]
    fn a_mouse_is_never_taken_for_a_tablet_in_a_corner_or_at_an_edge() {
        let steps = [[1, 1], [0, 1], [-30, -30], [2, 0], [60, 0], [-90, 4], [2000, 900], [5, 5]];
        for corner in [Vec2::ZERO, vec2(300.0, 100.0)] {
            let window = Bounds::new(corner, vec2(320.0, 240.0));
            let mut reader = reader(window, corner);
            for step in steps {
                reader.read(&event(3, &step), || Device::Mouse { sends_positions: false });
                let goal = reader.pointer + glam::IVec2::from(step).as_vec2();
                reader.pointer_moved(goal.clamp(window.min, window.max));
            }
            assert_eq!(delivered(reader), (vec2(1948.0, 881.0), false));
        }
    }
}
