//! X11, and Wayland through XWayland: a second connection beside Xlib's, to the same window.

mod grab;
mod keyboard;
mod manager;
mod monitor;
mod motion;
mod pixel_format;
mod presenter;
mod shared_memory;
mod video_mode;
mod xlib;

use super::absolute::Bounds;
use super::desktop::shrink_into;
use super::{Desktop, Input, Key, Monitor};
use anyhow::{Context, Result, ensure};
use glam::{UVec2, Vec2};
use grab::PointerGrab;
use keyboard::Keyboard;
use manager::{WindowManager, placement};
use monitor::MonitorConfig;
use motion::MotionReader;
use pixel_format::PixelFormat;
use presenter::Presenter;
use video_mode::ModeGuard;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConfigureWindowAux, ConnectionExt as _, EventMask, NotifyDetail,
    NotifyMode, Window,
};
use x11rb::rust_connection::RustConnection;
use xlib::Toplevel;

const DISPLAY_LOST: &str = "lost the connection to the display";

pub struct X11 {
    connection: RustConnection,
    root: Window,
    window: Window,
    manager: WindowManager,
    keyboard: Keyboard,
    grab: PointerGrab,
    motion: MotionReader,
    presenter: Presenter,
    mode_guard: Option<ModeGuard>,
    size: UVec2,
    screen_size: UVec2,
    wants_capture: bool,
    exposed: bool,
    moved: bool,
    mapped: bool,
    destroyed: bool,
    /// Like the focus, but not lost while the window manager borrows the keyboard for a shortcut.
    active: bool,
    /// Whether the window had the focus before its events were ours to see.
    focused_at_open: bool,
    toplevel: Toplevel,
}

impl Desktop for X11 {
    fn open(title: &str, size: UVec2) -> Result<Self> {
        let (connection, screen) = x11rb::connect(None)
            .ok()
            .context("there is no display to open a window on; `panzer bench` runs without one")?;
        let screen = &connection.setup().roots[screen];
        let (root, format) = (screen.root, PixelFormat::of(connection.setup(), screen)?);
        let screen_size = UVec2::new(screen.width_in_pixels.into(), screen.height_in_pixels.into());
        let size = shrink_into(size, screen_size);
        let toplevel = Toplevel::open(title, size, format.bytes_per_pixel)?;
        let window = toplevel.id();

        select_events(&connection, root, window)?;
        let manager = WindowManager::new(&connection, root, window, title)?;
        manager.claim_focus(&connection)?;
        let focused = connection.get_input_focus()?.reply()?.focus == window;
        let mut desktop = Self {
            manager,
            keyboard: Keyboard::new(&connection)?,
            grab: PointerGrab::new(&connection, window)?,
            motion: MotionReader::default(),
            presenter: Presenter::new(&connection, window, format)?,
            mode_guard: None,
            size,
            screen_size,
            wants_capture: false,
            exposed: true,
            moved: false,
            mapped: true,
            destroyed: false,
            active: focused,
            focused_at_open: focused,
            connection,
            root,
            window,
            toplevel,
        };
        desktop.measure()?;
        Ok(desktop)
    }

    fn serve_as_helper() -> Option<Result<()>> {
        video_mode::serve_as_helper()
    }

    fn poll(&mut self, input: &mut Input) -> Result<()> {
        self.toplevel.update();
        self.keyboard.refresh(&self.connection, input)?;
        if std::mem::take(&mut self.focused_at_open) {
            input.set_focus(true);
            self.keyboard.hold(0, &self.connection.query_keymap()?.reply()?.keys, input);
        }
        if !self.wants_capture {
            self.follow_pointer(input)?;
        }
        while let Some(event) = self.connection.poll_for_event().context(DISPLAY_LOST)? {
            self.handle(event, input)?;
        }
        self.motion.flush();
        Ok(())
    }

    fn is_open(&self) -> bool {
        self.toplevel.is_open() && !self.destroyed
    }

    fn size(&self) -> UVec2 {
        self.size
    }

    fn is_active(&self) -> bool {
        self.active
    }

    fn is_visible(&self) -> bool {
        self.mapped && !self.manager.hidden
    }

    fn take_exposure(&mut self) -> bool {
        std::mem::take(&mut self.exposed)
    }

    fn take_move(&mut self) -> bool {
        std::mem::take(&mut self.moved)
    }

    fn monitor(&self) -> Monitor {
        let layout = MonitorConfig::read(&self.connection, self.root, self.window);
        layout.map_or(Monitor { size: self.screen_size, refresh_rate: None }, |it| it.monitor())
    }

    fn resize(&mut self, size: UVec2) -> Result<()> {
        let request = ConfigureWindowAux::new().width(size.x).height(size.y);
        self.connection.configure_window(self.window, &request)?;
        Ok(self.connection.flush()?)
    }

    fn is_fullscreen(&self) -> bool {
        self.manager.fullscreen
    }

    fn set_fullscreen(&mut self, fullscreen: bool) -> Result<()> {
        self.manager.set_fullscreen(&self.connection, fullscreen)
    }

    fn video_modes(&self) -> Vec<UVec2> {
        // XWayland lists modes, but only pretends to set them.
        if !matches!(self.connection.extension_information("XWAYLAND"), Ok(None)) {
            return Vec::new();
        }
        let layout = MonitorConfig::read(&self.connection, self.root, self.window);
        layout.map_or(Vec::new(), |layout| layout.modes().map(monitor::size_of).collect())
    }

    fn set_video_mode(&mut self, size: Option<UVec2>) -> Result<()> {
        self.mode_guard = None;
        let mode_guard = size.map(|size| ModeGuard::start(self.window, size)).transpose();
        self.manager.cover_monitor(&self.connection)?;
        self.mode_guard = mode_guard?;
        Ok(())
    }

    fn capture_pointer(&mut self, capture: bool) -> Result<()> {
        self.wants_capture = capture;
        self.grab.update(&self.connection, capture)
    }

    fn begin_picture(&mut self, size: UVec2) -> Result<&mut [u32]> {
        self.presenter.begin(&self.connection, size)
    }

    /// `scripts/check` finds the first frame by this name.
    #[inline(never)]
    fn show_picture(&mut self, size: UVec2) -> Result<()> {
        self.presenter.show(&self.connection, size)
    }

    fn doubles_pictures(&self) -> bool {
        self.presenter.converts()
    }

    fn show_doubled(&mut self, pixels: &[u32], size: UVec2) -> Result<()> {
        self.presenter.show_doubled(&self.connection, pixels, size)
    }
}

impl X11 {
    fn handle(&mut self, event: Event, input: &mut Input) -> Result<()> {
        let x = &self.connection;
        self.keyboard.handle(x, &event, input)?;
        match event {
            Event::XinputRawMotion(raw) if self.grab.is_held() => self.motion.raw_event(x, &raw),
            Event::MotionNotify(motion) => {
                self.motion.pointer_moved(Vec2::new(motion.root_x.into(), motion.root_y.into()));
            }
            // Buttons come as core events while the pointer is captured, else through XInput.
            Event::ButtonPress(button) => set_button(input, button.detail.into(), true),
            Event::ButtonRelease(button) => set_button(input, button.detail.into(), false),
            Event::XinputButtonPress(button) => {
                if !self.active {
                    self.manager.claim_focus(x)?;
                }
                let [x, y] = [button.event_x, button.event_y].map(|fixed| (fixed >> 16) as f32);
                input.set_pointer(Some(Vec2::new(x, y)));
                set_button(input, button.detail, true);
            }
            Event::XinputButtonRelease(button) => set_button(input, button.detail, false),
            Event::FocusIn(focus) if focus.detail != NotifyDetail::POINTER => {
                self.active = true;
                input.set_focus(true);
            }
            Event::FocusOut(focus) => {
                self.active &= focus.mode == NotifyMode::GRAB;
                input.set_focus(false);
                self.grab.release(x)?;
            }
            Event::Expose(_) => self.exposed = true,
            Event::ConfigureNotify(change) => {
                // A VNC viewer resizes the whole screen.
                if change.window == self.root {
                    self.manager.cover_monitor(x)?;
                }
                self.moved = true;
                // The window may already be gone.
                let _ = self.measure();
            }
            Event::MapNotify(_) => {
                self.mapped = true;
                self.manager.window_mapped(x)?;
            }
            Event::UnmapNotify(_) => self.mapped = false,
            Event::DestroyNotify(_) => self.destroyed = true,
            Event::PropertyNotify(change) => self.manager.property_changed(x, change.atom),
            _ => {}
        }
        Ok(())
    }

    fn follow_pointer(&mut self, input: &mut Input) -> Result<()> {
        // The window may already be gone.
        if let Ok(pointer) = self.connection.query_pointer(self.window)?.reply() {
            let in_window = Vec2::new(pointer.win_x.into(), pointer.win_y.into());
            input.set_pointer(pointer.same_screen.then_some(in_window));
            self.motion.follow(Vec2::new(pointer.root_x.into(), pointer.root_y.into()));
        }
        Ok(())
    }

    fn measure(&mut self) -> Result<()> {
        let (corner, size) = placement(&self.connection, self.root, self.window)?;
        let (_, screen_size) = placement(&self.connection, self.root, self.root)?;
        (self.size, self.screen_size) = (size, screen_size);
        let screen = Bounds::new(Vec2::ZERO, screen_size.as_vec2());
        // The pointer cannot reach a part of the window that hangs over the screen's edge.
        let Bounds { min, max } = Bounds::new(corner.as_vec2(), size.as_vec2());
        let [min, max] = [min, max].map(|corner| corner.clamp(screen.min, screen.max));
        (self.motion.window, self.motion.screen) = (Bounds { min, max }, screen);
        Ok(())
    }
}

fn select_events(connection: &RustConnection, root: Window, window: Window) -> Result<()> {
    // Before version 2.1, raw events stop during a pointer grab.
    let version = connection.xinput_xi_query_version(2, 2).ok().and_then(|c| c.reply().ok());
    ensure!(
        version.is_some_and(|version| (version.major_version, version.minor_version) >= (2, 1)),
        "the display lacks XInput 2.1, which input needs; `panzer bench` runs without it"
    );
    // Raw keys go by position and do not repeat; raw motion has no acceleration and no edges.
    let raw = XIEventMask::RAW_KEY_PRESS | XIEventMask::RAW_KEY_RELEASE | XIEventMask::RAW_MOTION;
    let buttons = XIEventMask::BUTTON_PRESS | XIEventMask::BUTTON_RELEASE;
    let window_events = EventMask::FOCUS_CHANGE
        | EventMask::KEYMAP_STATE
        | EventMask::EXPOSURE
        | EventMask::STRUCTURE_NOTIFY
        | EventMask::PROPERTY_CHANGE;
    for (target, mask, core) in
        [(root, raw, EventMask::STRUCTURE_NOTIFY), (window, buttons, window_events)]
    {
        let deviceid = xinput::Device::ALL_MASTER.into();
        connection
            .xinput_xi_select_events(target, &[xinput::EventMask { deviceid, mask: vec![mask] }])?;
        let attributes = ChangeWindowAttributesAux::new().event_mask(core);
        connection.change_window_attributes(target, &attributes)?.check()?;
    }
    Ok(())
}

fn set_button(input: &mut Input, button: u32, down: bool) {
    let key = match button {
        1 => Key::LeftButton,
        2 => Key::MiddleButton,
        3 => Key::RightButton,
        4 => Key::WheelUp,
        5 => Key::WheelDown,
        8 => Key::BackButton,
        9 => Key::ForwardButton,
        _ => return,
    };
    input.set_key(key, down);
}
