//! X11, and Wayland through XWayland: a second connection beside minifb's, to the same window.

mod monitor;
mod pointer;
mod shared_image;

use super::{Input, Key};
use anyhow::{Context, Result, ensure};
use glam::UVec2;
use pointer::Pointer;
use shared_image::SharedImage;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{
    AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt as _, EventMask,
    InputFocus, NotifyDetail, PropMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

/// X keycodes are evdev's scancodes plus this.
const KEYCODE_OFFSET: u32 = 8;

pub struct Desktop {
    connection: RustConnection,
    root: Window,
    window: Window,
    pointer: Pointer,
    /// `None` on a display that cannot share memory with us, such as a remote one.
    image: Option<SharedImage>,
    refresh_rate: Option<f32>,
    exposed: bool,
    /// Whether the window had the focus before its events were ours to see.
    born_focused: bool,
}

impl Desktop {
    /// Connects, and has `create` make a window of `size`, or less if the screen is smaller.
    pub fn open(
        title: &str,
        size: UVec2,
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
        let shrink = (screen_size.as_vec2() / size.as_vec2()).min_element().min(1.0);
        let mut owner = create((size.as_vec2() * shrink).as_uvec2().max(UVec2::ONE))?;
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
        let desktop = Self {
            pointer: Pointer::new(&connection, window, screen_size)?,
            image: SharedImage::new(&connection, window)?,
            refresh_rate: monitor::refresh_rate(&connection, root, window),
            exposed: true,
            born_focused: focus == window,
            connection,
            root,
            window,
        };
        Ok((desktop, owner))
    }

    pub fn poll(&mut self, _: &mut minifb::Window, input: &mut Input) -> Result<()> {
        if std::mem::take(&mut self.born_focused) {
            input.set_focus(true);
        }
        let mut moved = false;
        while let Some(event) = self.connection.poll_for_event().context("lost the display")? {
            match event {
                Event::XinputRawKeyPress(key) => set_key(input, key.detail, true),
                Event::XinputRawKeyRelease(key) => set_key(input, key.detail, false),
                Event::XinputRawMotion(motion) => {
                    input.add_motion(self.pointer.counts(&self.connection, &motion));
                }
                // Buttons come as core events while the pointer is captured, else through XInput.
                Event::ButtonPress(button) => set_button(input, button.detail.into(), true),
                Event::ButtonRelease(button) => set_button(input, button.detail.into(), false),
                Event::XinputButtonPress(button) => set_button(input, button.detail, true),
                Event::XinputButtonRelease(button) => set_button(input, button.detail, false),
                Event::FocusIn(focus) if focus.detail != NotifyDetail::POINTER => {
                    input.set_focus(true);
                }
                Event::FocusOut(_) => {
                    input.set_focus(false);
                    self.pointer.release(&self.connection)?;
                }
                Event::Expose(_) => self.exposed = true,
                Event::ConfigureNotify(_) => moved = true,
                _ => {}
            }
        }
        if moved {
            self.refresh_rate = monitor::refresh_rate(&self.connection, self.root, self.window);
        }
        self.pointer.update_capture(&self.connection, input.is_focused())
    }

    pub fn is_exposed(&self) -> bool {
        self.exposed
    }

    pub fn refresh_rate(&self) -> Option<f32> {
        self.refresh_rate
    }

    pub fn toggle_fullscreen(&mut self) -> Result<()> {
        const TOGGLE: u32 = 2;
        const FROM_APPLICATION: u32 = 1;
        let atom = |name| anyhow::Ok(self.connection.intern_atom(false, name)?.reply()?.atom);
        let request = [TOGGLE, atom(b"_NET_WM_STATE_FULLSCREEN")?, 0, FROM_APPLICATION, 0];
        let message = ClientMessageEvent::new(32, self.window, atom(b"_NET_WM_STATE")?, request);
        let window_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.connection.send_event(false, self.root, window_manager, message)?;
        Ok(self.connection.flush()?)
    }

    pub fn capture_pointer(&mut self, capture: bool) {
        self.pointer.wants_capture = capture;
    }

    /// Memory for the next picture that the display can read in place, if it has any.
    pub fn begin_picture(&mut self, size: UVec2) -> Result<Option<&mut [u32]>> {
        self.exposed = false;
        if self.image.as_mut().is_some_and(|image| image.reserve(&self.connection, size).is_err()) {
            self.image = None;
        }
        self.image.as_mut().map(|image| image.pixels(&self.connection, size)).transpose()
    }

    pub fn show_picture(&mut self, size: UVec2) -> Result<()> {
        self.image.as_ref().map_or(Ok(()), |image| image.show(&self.connection, size))
    }
}

/// minifb cannot open a window if `XMODIFIERS` names an input method that is not running.
#[expect(unsafe_code)]
fn bypass_input_method() {
    // SAFETY: the program's only other threads are the renderer's, which never touch the
    // environment.
    unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
}

/// minifb sets no class, and puts UTF-8 in the older of the two titles, which is read as Latin-1.
fn introduce(connection: &RustConnection, window: Window, title: &str) -> Result<()> {
    let latin1: Vec<u8> = title.chars().map(|letter| letter.try_into().unwrap_or(b'?')).collect();
    for (name, text) in [(AtomEnum::WM_CLASS, &b"panzer\0Panzer\0"[..]), (AtomEnum::WM_NAME, &latin1)] {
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
    let core = EventMask::FOCUS_CHANGE | EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY;
    let attributes = ChangeWindowAttributesAux::new().event_mask(core);
    Ok(connection.change_window_attributes(window, &attributes)?.check()?)
}

fn set_key(input: &mut Input, keycode: u32, down: bool) {
    if let Some(key) = keycode.checked_sub(KEYCODE_OFFSET).and_then(Key::from_evdev) {
        input.set_key(key, down);
    }
}

fn set_button(input: &mut Input, button: u32, down: bool) {
    let key = match button {
        1 => Key::LeftButton,
        3 => Key::RightButton,
        4 => Key::WheelUp,
        5 => Key::WheelDown,
        _ => return,
    };
    input.set_key(key, down);
}
