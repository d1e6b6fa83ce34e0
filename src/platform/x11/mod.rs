//! X11, and Wayland through XWayland: a second connection beside minifb's, to the same window.

mod keyboard;
mod monitor;
mod pointer;
mod shared_image;
mod video_mode;

use super::{Desktop, Input, Key, Monitor};
use anyhow::{Context, Result, ensure};
use glam::{UVec2, Vec2};
use keyboard::Keyboard;
use monitor::Layout;
use pointer::Pointer;
use shared_image::SharedImage;
use video_mode::Keeper;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux,
    ConnectionExt as _, EventMask, InputFocus, NotifyDetail, NotifyMode, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

x11rb::atom_manager! {
    Atoms: AtomsCookie { _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, _NET_WM_STATE_HIDDEN, }
}

pub struct X11 {
    connection: RustConnection,
    root: Window,
    window: Window,
    atoms: Atoms,
    keyboard: Keyboard,
    pointer: Pointer,
    /// `None` on a display that cannot share memory with us, such as a remote one.
    image: Option<SharedImage>,
    keeper: Option<Keeper>,
    screen_size: UVec2,
    exposed: bool,
    moved: bool,
    mapped: bool,
    /// What the window manager last said.
    state: State,
    /// Follows `state`, and runs ahead of it after a request.
    fullscreen: bool,
    /// Like the focus, but not lost while the window manager borrows the keyboard for a shortcut.
    active: bool,
    /// Whether the window had the focus before its events were ours to see.
    born_focused: bool,
}

#[derive(Clone, Copy, Default)]
struct State {
    fullscreen: bool,
    hidden: bool,
}

impl Desktop for X11 {
    fn open(
        title: &str,
        create: impl FnOnce(UVec2) -> Result<minifb::Window>,
    ) -> Result<(Self, minifb::Window)> {
        let (connection, screen) = x11rb::connect(None)
            .ok()
            .context("there is no display to open a window on; `panzer bench` runs without one")?;
        let screen = &connection.setup().roots[screen];
        let (root, depth) = (screen.root, screen.root_depth);
        // minifb crashes on any other.
        ensure!(
            matches!(depth, 24 | 32),
            "the display has {depth}-bit colour; set it to 24-bit, or run `panzer bench` without it"
        );
        let screen_size = UVec2::new(screen.width_in_pixels.into(), screen.height_in_pixels.into());

        bypass_input_method();
        let mut owner = create(screen_size)?;
        // A round trip on minifb's connection, after which the window exists for ours too.
        owner.update();
        let window = owner.get_window_handle() as usize as Window;

        select_events(&connection, root, window)?;
        introduce(&connection, window, title)?;
        let focus = connection.get_input_focus()?.reply()?.focus;
        if focus == u32::from(InputFocus::POINTER_ROOT) {
            // There is no window manager to hand us the focus.
            connection.set_input_focus(InputFocus::POINTER_ROOT, window, x11rb::CURRENT_TIME)?;
        }
        let atoms = Atoms::new(&connection)?.reply()?;
        let desktop = Self {
            keyboard: Keyboard::new(&connection)?,
            pointer: Pointer::new(&connection, window, screen_size)?,
            image: SharedImage::new(&connection, window)?,
            atoms,
            keeper: None,
            screen_size,
            exposed: true,
            moved: false,
            mapped: true,
            state: State::default(),
            fullscreen: false,
            active: focus == window,
            born_focused: focus == window,
            connection,
            root,
            window,
        };
        Ok((desktop, owner))
    }

    fn serve_as_helper() -> Option<Result<()>> {
        video_mode::serve_as_keeper()
    }

    fn poll(&mut self, input: &mut Input) -> Result<()> {
        if std::mem::take(&mut self.born_focused) {
            input.set_focus(true);
        }
        self.keyboard.refresh(&self.connection, input)?;
        while let Some(event) = self.connection.poll_for_event().context("lost the display")? {
            self.handle(event, input)?;
        }
        Ok(())
    }

    fn is_active(&self) -> bool {
        self.active
    }

    fn is_visible(&self) -> bool {
        self.mapped && !self.state.hidden
    }

    fn take_exposure(&mut self) -> bool {
        std::mem::take(&mut self.exposed)
    }

    fn take_move(&mut self) -> bool {
        std::mem::take(&mut self.moved)
    }

    fn monitor(&self) -> Monitor {
        let layout = Layout::read(&self.connection, self.root, self.window);
        layout.map_or(Monitor { size: self.screen_size, refresh_rate: None }, |it| it.monitor())
    }

    fn resize(&mut self, size: UVec2) -> Result<()> {
        let request = ConfigureWindowAux::new().width(size.x).height(size.y);
        self.connection.configure_window(self.window, &request)?;
        Ok(self.connection.flush()?)
    }

    fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    fn set_fullscreen(&mut self, fullscreen: bool) -> Result<()> {
        const FROM_APPLICATION: u32 = 1;
        self.fullscreen = fullscreen;
        let request =
            [fullscreen.into(), self.atoms._NET_WM_STATE_FULLSCREEN, 0, FROM_APPLICATION, 0];
        let message = ClientMessageEvent::new(32, self.window, self.atoms._NET_WM_STATE, request);
        let window_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.connection.send_event(false, self.root, window_manager, message)?;
        Ok(self.connection.flush()?)
    }

    fn video_modes(&self) -> Vec<UVec2> {
        // XWayland lists modes, but only pretends to set them.
        if !matches!(self.connection.extension_information("XWAYLAND"), Ok(None)) {
            return Vec::new();
        }
        let layout = Layout::read(&self.connection, self.root, self.window);
        layout.map_or(Vec::new(), |layout| layout.modes().map(monitor::size_of).collect())
    }

    fn set_video_mode(&mut self, size: Option<UVec2>) -> Result<()> {
        self.keeper = None;
        self.keeper = size.map(|size| Keeper::start(self.window, size)).transpose()?;
        Ok(())
    }

    fn capture_pointer(&mut self, capture: bool) -> Result<()> {
        self.pointer.update_capture(&self.connection, capture)
    }

    fn begin_picture(&mut self, size: UVec2) -> Result<Option<&mut [u32]>> {
        if self.image.as_mut().is_some_and(|image| image.reserve(&self.connection, size).is_err()) {
            self.image = None;
        }
        self.image.as_mut().map(|image| image.pixels(&self.connection, size)).transpose()
    }

    /// `scripts/check` finds the first frame by this name.
    #[inline(never)]
    fn show_picture(&mut self, size: UVec2) -> Result<()> {
        self.image.as_ref().map_or(Ok(()), |image| image.show(&self.connection, size))
    }
}

impl X11 {
    fn handle(&mut self, event: Event, input: &mut Input) -> Result<()> {
        self.keyboard.handle(&self.connection, &event, input)?;
        match event {
            Event::XinputRawMotion(motion) => {
                input.add_motion(self.pointer.counts(&self.connection, &motion));
            }
            // Buttons come as core events while the pointer is captured, else through XInput.
            Event::ButtonPress(button) => set_button(input, button.detail.into(), true),
            Event::ButtonRelease(button) => set_button(input, button.detail.into(), false),
            Event::XinputButtonPress(button) => {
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
                self.pointer.release(&self.connection)?;
            }
            Event::Expose(_) => self.exposed = true,
            Event::ConfigureNotify(_) => self.moved = true,
            Event::MapNotify(_) => self.mapped = true,
            Event::UnmapNotify(_) => self.mapped = false,
            Event::PropertyNotify(change) if change.atom == self.atoms._NET_WM_STATE => {
                // The window may already be gone.
                let state = self.read_state().unwrap_or(self.state);
                if state.fullscreen != self.state.fullscreen {
                    self.fullscreen = state.fullscreen;
                }
                self.state = state;
            }
            _ => {}
        }
        Ok(())
    }

    fn read_state(&self) -> Result<State> {
        let (window, name) = (self.window, self.atoms._NET_WM_STATE);
        let list =
            self.connection.get_property(false, window, name, AtomEnum::ATOM, 0, 64)?.reply()?;
        let has = |atom| list.value32().is_some_and(|mut atoms| atoms.any(|it| it == atom));
        Ok(State {
            fullscreen: has(self.atoms._NET_WM_STATE_FULLSCREEN),
            hidden: has(self.atoms._NET_WM_STATE_HIDDEN),
        })
    }
}

/// minifb cannot open a window if `XMODIFIERS` names an input method that is not running.
#[expect(unsafe_code)]
fn bypass_input_method() {
    // SAFETY: the program's only other threads are the renderer's and a connection's heartbeat,
    // which never touch the environment.
    unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
}

/// minifb sets no class, and puts UTF-8 in the older of the two titles, which is read as Latin-1.
fn introduce(connection: &RustConnection, window: Window, title: &str) -> Result<()> {
    let latin1: Vec<u8> = title.chars().map(|letter| letter.try_into().unwrap_or(b'?')).collect();
    for (name, text) in
        [(AtomEnum::WM_CLASS, &b"panzer\0Panzer\0"[..]), (AtomEnum::WM_NAME, &latin1)]
    {
        connection.change_property8(PropMode::REPLACE, window, name, AtomEnum::STRING, text)?;
    }
    Ok(())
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
    for (target, mask) in [(root, raw), (window, buttons)] {
        let deviceid = xinput::Device::ALL_MASTER.into();
        connection
            .xinput_xi_select_events(target, &[xinput::EventMask { deviceid, mask: vec![mask] }])?;
    }
    let core = EventMask::FOCUS_CHANGE
        | EventMask::KEYMAP_STATE
        | EventMask::EXPOSURE
        | EventMask::STRUCTURE_NOTIFY
        | EventMask::PROPERTY_CHANGE;
    let attributes = ChangeWindowAttributesAux::new().event_mask(core);
    Ok(connection.change_window_attributes(window, &attributes)?.check()?)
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
