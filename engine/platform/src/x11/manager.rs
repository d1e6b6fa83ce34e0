//! What the window manager is told and asked, and what is done instead where there is none.

use super::monitor::MonitorConfig;
use anyhow::Result;
use glam::{IVec2, UVec2};
use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConfigureWindowAux,
    ConnectionExt as _, EventMask, InputFocus, MapState, PropMode, StackMode, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        UTF8_STRING, _NET_SUPPORTED, _NET_WM_NAME,
        _NET_WM_STATE, _NET_WM_STATE_FULLSCREEN, _NET_WM_STATE_HIDDEN,
    }
}

pub struct WindowManager {
    root: Window,
    window: Window,
    atoms: Atoms,
    /// Follows what the window manager says, and runs ahead of it after a request.
    pub fullscreen: bool,
    reported_fullscreen: bool,
    pub hidden: bool,
    /// The window's corner and size, while it covers the monitor with no window manager's help.
    windowed: Option<(IVec2, UVec2)>,
    /// Fullscreen was put off until the window is mapped.
    awaits_map: bool,
}

impl WindowManager {
    pub fn new(x: &RustConnection, root: Window, window: Window, title: &str) -> Result<Self> {
        let atoms = Atoms::new(x)?.reply()?;
        // minifb sets no class, and puts UTF-8 in the older title, which is read as Latin-1.
        let latin1: Vec<u8> = title.chars().map(|it| it.try_into().unwrap_or(b'?')).collect();
        for (name, kind, text) in [
            (AtomEnum::WM_CLASS.into(), AtomEnum::STRING.into(), &b"panzer\0Panzer\0"[..]),
            (AtomEnum::WM_NAME.into(), AtomEnum::STRING.into(), &latin1),
            (atoms._NET_WM_NAME, atoms.UTF8_STRING, title.as_bytes()),
        ] {
            x.change_property8(PropMode::REPLACE, window, name, kind, text)?;
        }
        let [fullscreen, reported_fullscreen, hidden, awaits_map] = [false; 4];
        Ok(Self {
            root,
            window,
            atoms,
            fullscreen,
            reported_fullscreen,
            hidden,
            windowed: None,
            awaits_map,
        })
    }

    /// Takes the focus, if no window manager will hand it out.
    pub fn claim_focus(&self, x: &RustConnection) -> Result<()> {
        let follows_pointer =
            x.get_input_focus()?.reply()?.focus == u32::from(InputFocus::POINTER_ROOT);
        if follows_pointer || self.windowed.is_some() || !self.is_running(x)? {
            x.set_input_focus(InputFocus::POINTER_ROOT, self.window, CURRENT_TIME)?;
        }
        Ok(())
    }

    pub fn window_mapped(&mut self, x: &RustConnection) -> Result<()> {
        if std::mem::take(&mut self.awaits_map) && self.fullscreen {
            self.set_fullscreen(x, true)?;
        }
        self.claim_focus(x)
    }

    pub fn property_changed(&mut self, x: &RustConnection, name: Atom) {
        // The window may already be gone.
        if name == self.atoms._NET_WM_STATE
            && let Ok(state) = atoms_in(x, self.window, name)
        {
            let fullscreen = state.contains(&self.atoms._NET_WM_STATE_FULLSCREEN);
            if fullscreen != self.reported_fullscreen {
                (self.reported_fullscreen, self.fullscreen) = (fullscreen, fullscreen);
            }
            self.hidden = state.contains(&self.atoms._NET_WM_STATE_HIDDEN);
        }
    }

    pub fn set_fullscreen(&mut self, x: &RustConnection, fullscreen: bool) -> Result<()> {
        const FROM_APPLICATION: u32 = 1;
        let (state, wanted) = (self.atoms._NET_WM_STATE, self.atoms._NET_WM_STATE_FULLSCREEN);
        self.fullscreen = fullscreen;
        if let Some((corner, size)) = self.windowed.take() {
            self.place(x, corner, size)?;
            self.bypass(x, false)?;
        } else if self.is_running(x)?
            && atoms_in(x, self.root, self.atoms._NET_SUPPORTED)?.contains(&wanted)
        {
            let request = [fullscreen.into(), wanted, 0, FROM_APPLICATION, 0];
            let message = ClientMessageEvent::new(32, self.window, state, request);
            let manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
            x.send_event(false, self.root, manager, message)?;
        } else if fullscreen {
            // twm destroys a window that leaves its frame before it has been mapped there.
            self.awaits_map = self.is_running(x)?
                && x.get_window_attributes(self.window)?.reply()?.map_state == MapState::UNMAPPED;
            if self.awaits_map {
                return Ok(());
            }
            self.windowed = Some(placement(x, self.root, self.window)?);
            self.bypass(x, true)?;
            self.cover_monitor(x)?;
        }
        Ok(x.flush()?)
    }

    /// Fits a fullscreen window to the monitor's present size, if no window manager will.
    pub fn cover_monitor(&self, x: &RustConnection) -> Result<()> {
        if self.windowed.is_none() {
            return Ok(());
        }
        let (corner, size) = match MonitorConfig::read(x, self.root, self.window) {
            Ok(layout) => (layout.corner(), layout.monitor().size),
            Err(_) => placement(x, self.root, self.root)?,
        };
        self.place(x, corner, size)
    }

    /// Takes the window out of its frame or gives it back, for a window manager such as twm, which
    /// is older than fullscreen.
    fn bypass(&self, x: &RustConnection, bypass: bool) -> Result<()> {
        if self.is_running(x)? {
            let (corner, _) = placement(x, self.root, self.window)?;
            let attributes = ChangeWindowAttributesAux::new().override_redirect(u32::from(bypass));
            x.change_window_attributes(self.window, &attributes)?;
            x.unmap_window(self.window)?;
            x.reparent_window(self.window, self.root, corner.x as i16, corner.y as i16)?;
            x.map_window(self.window)?;
        }
        Ok(())
    }

    fn place(&self, x: &RustConnection, corner: IVec2, size: UVec2) -> Result<()> {
        let request =
            ConfigureWindowAux::new().x(corner.x).y(corner.y).width(size.x).height(size.y);
        x.configure_window(self.window, &request.stack_mode(StackMode::ABOVE))?;
        Ok(())
    }

    fn is_running(&self, x: &RustConnection) -> Result<bool> {
        let selected = x.get_window_attributes(self.root)?.reply()?.all_event_masks;
        Ok(selected.contains(EventMask::SUBSTRUCTURE_REDIRECT))
    }
}

/// The corner of `window` on the screen, and its size.
pub fn placement(x: &RustConnection, root: Window, window: Window) -> Result<(IVec2, UVec2)> {
    let (corner, size) = (x.translate_coordinates(window, root, 0, 0)?, x.get_geometry(window)?);
    let (corner, size) = (corner.reply()?, size.reply()?);
    let corner = IVec2::new(corner.dst_x.into(), corner.dst_y.into());
    Ok((corner, UVec2::new(size.width.into(), size.height.into())))
}

fn atoms_in(x: &RustConnection, window: Window, name: Atom) -> Result<Vec<Atom>> {
    let list = x.get_property(false, window, name, AtomEnum::ATOM, 0, 1024)?.reply()?;
    Ok(list.value32().into_iter().flatten().collect())
}
