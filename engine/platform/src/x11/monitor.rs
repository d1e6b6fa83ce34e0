//! The monitor under the window, and its modes.

use crate::Monitor;
use anyhow::{Context, Result, ensure};
use glam::{IVec2, UVec2};
use x11rb::CURRENT_TIME;
use x11rb::protocol::randr::{
    ConnectionExt as _, Crtc, GetCrtcInfoReply, GetScreenResourcesCurrentReply, Mode, ModeFlag,
    ModeInfo, Rotation, SetConfig,
};
use x11rb::protocol::xproto::{ConnectionExt as _, Window};
use x11rb::rust_connection::RustConnection;

/// How one monitor was set up when this was read.
pub struct MonitorConfig {
    screen: GetScreenResourcesCurrentReply,
    crtc: Crtc,
    setup: GetCrtcInfoReply,
    /// Those that every output on the CRTC can show, in the driver's order of preference.
    offered: Vec<Mode>,
}

impl MonitorConfig {
    /// Of the monitor that shows the middle of `window`.
    pub fn read(connection: &RustConnection, root: Window, window: Window) -> Result<Self> {
        let geometry = connection.get_geometry(window)?.reply()?;
        let (x, y) = ((geometry.width / 2) as i16, (geometry.height / 2) as i16);
        let middle = connection.translate_coordinates(window, root, x, y)?.reply()?;
        let middle = IVec2::new(middle.dst_x.into(), middle.dst_y.into());

        let screen = connection.randr_get_screen_resources_current(root)?.reply()?;
        let time = screen.config_timestamp;
        let monitors = screen.crtcs.iter().filter_map(|&crtc| {
            Some((crtc, connection.randr_get_crtc_info(crtc, time).ok()?.reply().ok()?))
        });
        let distance = |(_, setup): &(Crtc, GetCrtcInfoReply)| {
            let corner = IVec2::new(setup.x.into(), setup.y.into());
            let size = IVec2::new(setup.width.into(), setup.height.into());
            middle.manhattan_distance(middle.clamp(corner, corner + size))
        };
        let lit = monitors.filter(|(_, setup)| setup.mode != x11rb::NONE);
        let (crtc, setup) = lit.min_by_key(distance).context("no monitor is on")?;

        let modes_of = |&output| Ok(connection.randr_get_output_info(output, time)?.reply()?.modes);
        let lists: Vec<Vec<Mode>> = setup.outputs.iter().map(modes_of).collect::<Result<_>>()?;
        let shared = |mode: &Mode| lists.iter().all(|list| list.contains(mode));
        let offered = lists.iter().take(1).flatten().copied().filter(shared).collect();
        Ok(Self { screen, crtc, setup, offered })
    }

    pub fn monitor(&self) -> Monitor {
        let size = UVec2::new(self.setup.width.into(), self.setup.height.into());
        Monitor { size, refresh_rate: self.describe(self.setup.mode).map(refresh_rate) }
    }

    /// On the screen.
    pub fn corner(&self) -> IVec2 {
        IVec2::new(self.setup.x.into(), self.setup.y.into())
    }

    /// Those worth changing to, best first. A turned monitor has none.
    pub fn modes(&self) -> impl Iterator<Item = &ModeInfo> {
        let upright = self.setup.rotation == Rotation::ROTATE0;
        let all = self.offered.iter().filter_map(|&mode| self.describe(mode));
        all.filter(move |mode| upright && !mode.mode_flags.contains(ModeFlag::INTERLACE))
    }

    /// Changes the mode alone. The screen keeps its size, so other monitors keep their places.
    pub fn set_mode(&self, connection: &RustConnection, mode: Mode) -> Result<()> {
        let GetCrtcInfoReply { x, y, rotation, ref outputs, .. } = self.setup;
        let time = self.screen.config_timestamp;
        let change = connection.randr_set_crtc_config(
            self.crtc,
            CURRENT_TIME,
            time,
            x,
            y,
            mode,
            rotation,
            outputs,
        )?;
        ensure!(change.reply()?.status == SetConfig::SUCCESS, "the display refused the video mode");
        Ok(())
    }

    pub fn restore(&self, connection: &RustConnection) -> Result<()> {
        self.set_mode(connection, self.setup.mode)
    }

    fn describe(&self, mode: Mode) -> Option<&ModeInfo> {
        self.screen.modes.iter().find(|info| info.id == mode)
    }
}

pub fn size_of(mode: &ModeInfo) -> UVec2 {
    UVec2::new(mode.width.into(), mode.height.into())
}

fn refresh_rate(mode: &ModeInfo) -> f32 {
    let scans = if mode.mode_flags.contains(ModeFlag::DOUBLE_SCAN) { 2.0 } else { 1.0 };
    mode.dot_clock as f32 / (f32::from(mode.htotal) * f32::from(mode.vtotal) * scans)
}
