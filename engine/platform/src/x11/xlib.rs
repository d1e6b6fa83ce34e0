//! Xlib's part: it owns the window, and composes typed text.
//!
//! minifb makes these calls wherever it can. It needs 32 bits a pixel, so on any other display
//! [`PlainWindow`] makes them.

#![expect(unsafe_code)]

use super::DISPLAY_LOST;
use crate::mailbox::{Message, post};
use crate::minifb_window;
use anyhow::{Context, Result, ensure};
use glam::UVec2;
use std::ffi::{CStr, c_char, c_int};
use std::io::Write;
use std::ptr::{null, null_mut};
use x11_dl::xlib::{self, Display, XErrorEvent, XEvent, XIC, Xlib};
use x11rb::protocol::xproto::Window;

pub enum Toplevel {
    Minifb(Box<minifb::Window>),
    Plain(PlainWindow),
}

impl Toplevel {
    /// When it returns, the window exists for other connections too.
    pub fn open(title: &str, size: UVec2, bytes_per_pixel: usize) -> Result<Self> {
        let xlib = Box::new(Xlib::open().context("cannot load libX11")?);
        prepare(&xlib);
        // It stays loaded, or it would forget what it was just told.
        let xlib = Box::leak(xlib);
        let mut toplevel = match bytes_per_pixel {
            4 => Self::Minifb(Box::new(minifb_window::open(title, size)?)),
            _ => Self::Plain(PlainWindow::open(xlib, size)?),
        };
        toplevel.update();
        Ok(toplevel)
    }

    pub fn id(&self) -> Window {
        match self {
            Self::Minifb(window) => window.get_window_handle() as usize as Window,
            Self::Plain(window) => window.id as Window,
        }
    }

    /// Posts what was typed.
    pub fn update(&mut self) {
        match self {
            Self::Minifb(window) => window.update(),
            Self::Plain(window) => window.update(),
        }
    }

    /// False once the user has asked to close it.
    pub fn is_open(&self) -> bool {
        match self {
            Self::Minifb(window) => window.is_open(),
            Self::Plain(window) => window.is_open,
        }
    }
}

fn prepare(xlib: &Xlib) {
    // Dead keys compose by the locale's table, which covers every script only in a UTF-8 one.
    // SAFETY: the names end in a zero, and so does the answer, which is read at once.
    let composes = |locale: &CStr| unsafe {
        !libc::setlocale(libc::LC_CTYPE, locale.as_ptr()).is_null()
            && CStr::from_ptr(libc::nl_langinfo(libc::CODESET)) == c"UTF-8"
            && (xlib.XSupportsLocale)() != 0
    };
    // SAFETY: the program's other threads never touch the environment or the locale, and the
    // handlers have the signatures that Xlib calls.
    unsafe {
        (xlib.XInitThreads)();
        // The last is for its effect: Xlib opens no input method in a locale that it does not know.
        [c"", c"C.UTF-8", c"en_US.UTF-8", c"C"].into_iter().any(composes);
        // Nor if this names one that is not running.
        std::env::set_var("XMODIFIERS", "@im=none");
        (xlib.XSetErrorHandler)(Some(ignore_error));
        (xlib.XSetIOErrorHandler)(Some(exit_on_lost_display));
    }
}

/// Requests fail once someone has destroyed the window, which an event tells us.
extern "C" fn ignore_error(_: *mut Display, _: *mut XErrorEvent) -> c_int {
    0
}

/// Xlib ends the process if this returns. Settings and games were saved as they changed.
extern "C" fn exit_on_lost_display(_: *mut Display) -> c_int {
    let _ = writeln!(std::io::stderr(), "panzer: {DISPLAY_LOST}");
    std::process::exit(1)
}

pub struct PlainWindow {
    xlib: &'static Xlib,
    display: *mut Display,
    id: xlib::Window,
    input_context: XIC,
    delete_request: xlib::Atom,
    is_open: bool,
}

impl PlainWindow {
    fn open(xlib: &'static Xlib, size: UVec2) -> Result<Self> {
        // SAFETY: the display and the input method are checked before they are used, every string
        // ends in a zero, and the list of the context's values ends in a null.
        unsafe {
            let display = (xlib.XOpenDisplay)(null());
            ensure!(!display.is_null(), "the display refused a window");
            (xlib.XSetLocaleModifiers)(c"".as_ptr());
            let method = (xlib.XOpenIM)(display, null_mut(), null_mut(), null_mut());
            ensure!(!method.is_null(), "Xlib has no input method");

            let screen = (xlib.XDefaultScreen)(display);
            let x = ((xlib.XDisplayWidth)(display, screen) - size.x as c_int) / 2;
            let y = ((xlib.XDisplayHeight)(display, screen) - size.y as c_int) / 2;
            let root = (xlib.XRootWindow)(display, screen);
            let id = (xlib.XCreateSimpleWindow)(display, root, x, y, size.x, size.y, 0, 0, 0);
            let input_context = (xlib.XCreateIC)(
                method,
                xlib::XNInputStyle_0.as_ptr(),
                (xlib::XIMPreeditNothing | xlib::XIMStatusNothing) as std::ffi::c_long,
                xlib::XNClientWindow_0.as_ptr(),
                id,
                null::<c_char>(),
            );
            ensure!(!input_context.is_null(), "Xlib has no input context");
            (xlib.XSetICFocus)(input_context);
            (xlib.XSelectInput)(display, id, xlib::KeyPressMask | xlib::KeyReleaseMask);

            let mut delete_request = (xlib.XInternAtom)(display, c"WM_DELETE_WINDOW".as_ptr(), 0);
            (xlib.XSetWMProtocols)(display, id, &mut delete_request, 1);
            (xlib.XMapRaised)(display, id);
            (xlib.XSync)(display, 0);
            Ok(Self { xlib, display, id, input_context, delete_request, is_open: true })
        }
    }

    fn update(&mut self) {
        let (xlib, mut event, mut text) = (self.xlib, XEvent { pad: [0; 24] }, [0u8; 32]);
        // SAFETY: the display and the context live as long as `self`, an event is read as the kind
        // that it says it is, and Xlib is told the room in `text`.
        unsafe {
            while (xlib.XPending)(self.display) > 0 {
                (xlib.XNextEvent)(self.display, &mut event);
                match event.get_type() {
                    _ if (xlib.XFilterEvent)(&mut event, 0) != 0 => {}
                    xlib::ClientMessage => {
                        let request = event.client_message.data.get_long(0) as xlib::Atom;
                        self.is_open &= request != self.delete_request;
                    }
                    xlib::KeyPress => {
                        let length = (xlib.Xutf8LookupString)(
                            self.input_context,
                            &mut event.key,
                            text.as_mut_ptr().cast(),
                            text.len() as c_int,
                            &mut 0,
                            &mut 0,
                        );
                        let typed = text.get(..length as usize).unwrap_or_default();
                        String::from_utf8_lossy(typed).chars().map(Message::Letter).for_each(post);
                    }
                    _ => {}
                }
            }
        }
    }
}

impl Drop for PlainWindow {
    fn drop(&mut self) {
        // SAFETY: nothing uses the display after this.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}
