//! macOS: minifb's window, with a monitor on the application's mouse events.

#![expect(unsafe_code)]

use super::desktop::shrink_into;
use super::mailbox::{Message, post, post_wheel};
use super::{Desktop, Input, Key, Monitor, minifb_window};
use anyhow::{Context, Result, bail};
use block2::RcBlock;
use glam::{UVec2, Vec2};
use objc2::rc::Retained;
use objc2::runtime::AnyObject;
use objc2_app_kit::{
    NSCursor, NSEvent, NSEventMask, NSEventModifierFlags, NSEventType, NSWindow,
    NSWindowCollectionBehavior, NSWindowOcclusionState, NSWindowStyleMask,
};
use objc2_core_graphics::{
    CGAssociateMouseAndMouseCursorPosition, CGDisplayBounds, CGMainDisplayID,
    CGWarpMouseCursorPosition,
};
use objc2_foundation::{NSPoint, NSSize};
use std::cell::Cell;
use std::ptr::NonNull;

pub struct MacOs {
    window: Retained<NSWindow>,
    event_monitor: Retained<AnyObject>,
    /// As the window last said, which is some way into its animation.
    reported_fullscreen: bool,
    fullscreen: bool,
    visible: bool,
    exposed: bool,
    captured: bool,
    pixels: Vec<u32>,
    owner: minifb::Window,
}

impl Desktop for MacOs {
    fn open(title: &str, size: UVec2) -> Result<Self> {
        let room = in_pixels(CGDisplayBounds(CGMainDisplayID()).size, 1.0);
        let owner = minifb_window::open(title, shrink_into(size, room))?;
        // SAFETY: minifb's handle is its `NSWindow`, which it made on this, the main thread.
        let window = unsafe { Retained::retain(owner.get_window_handle().cast::<NSWindow>()) };
        let window = window.context("the window has no handle")?;
        window.setCollectionBehavior(NSWindowCollectionBehavior::FullScreenPrimary);

        let wheel = Cell::new(0.0);
        let handler = RcBlock::new(move |event: NonNull<NSEvent>| {
            // SAFETY: AppKit keeps the event alive during the call.
            hear(unsafe { event.as_ref() }, &wheel);
            event.as_ptr()
        });
        // SAFETY: the handler returns the event that it was given.
        let event_monitor = unsafe {
            NSEvent::addLocalMonitorForEventsMatchingMask_handler(NSEventMask::Any, &handler)
        };
        Ok(Self {
            window,
            event_monitor: event_monitor.context("cannot read the mouse")?,
            reported_fullscreen: false,
            fullscreen: false,
            visible: true,
            exposed: true,
            captured: false,
            pixels: Vec::new(),
            owner,
        })
    }

    fn poll(&mut self, input: &mut Input) -> Result<()> {
        self.owner.update();
        input.set_pointer(Some(self.pointer()));
        let gains_focus = self.is_active() && !input.is_focused();
        input.set_focus(self.is_active());
        if gains_focus {
            held_modifiers().for_each(|key| input.hold(key));
        }
        let fullscreen = self.window.styleMask().contains(NSWindowStyleMask::FullScreen);
        if fullscreen != self.reported_fullscreen {
            (self.reported_fullscreen, self.fullscreen) = (fullscreen, fullscreen);
        }
        let visible = self.window.occlusionState().contains(NSWindowOcclusionState::Visible);
        self.exposed |= visible && !self.visible;
        self.visible = visible;
        Ok(())
    }

    fn is_open(&self) -> bool {
        self.owner.is_open()
    }

    fn size(&self) -> UVec2 {
        in_pixels(self.window.contentLayoutRect().size, self.window.backingScaleFactor())
    }

    fn is_active(&self) -> bool {
        self.window.isKeyWindow()
    }

    fn is_visible(&self) -> bool {
        self.visible
    }

    fn take_exposure(&mut self) -> bool {
        std::mem::take(&mut self.exposed)
    }

    /// Asking for the monitor is cheap here.
    fn take_move(&mut self) -> bool {
        true
    }

    fn monitor(&self) -> Monitor {
        let screen = self.window.screen();
        let frame = screen.as_ref().map_or(self.window.frame(), |screen| screen.frame());
        Monitor {
            size: in_pixels(frame.size, self.window.backingScaleFactor()),
            refresh_rate: screen.map(|screen| screen.maximumFramesPerSecond() as f32),
        }
    }

    fn resize(&mut self, size: UVec2) -> Result<()> {
        let points = size.as_dvec2() / self.window.backingScaleFactor();
        let mut content = self.window.contentRectForFrameRect(self.window.frame());
        content.size = NSSize::new(points.x, points.y);
        self.window.setFrame_display(self.window.frameRectForContentRect(content), true);
        self.window.center();
        Ok(())
    }

    fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    fn set_fullscreen(&mut self, fullscreen: bool) -> Result<()> {
        self.fullscreen = fullscreen;
        if fullscreen != self.reported_fullscreen {
            self.window.toggleFullScreen(None);
        }
        Ok(())
    }

    /// A Mac's other modes are only its own panel's, scaled.
    fn video_modes(&self) -> Vec<UVec2> {
        Vec::new()
    }

    fn set_video_mode(&mut self, _: Option<UVec2>) -> Result<()> {
        bail!("video modes are not changed on macOS")
    }

    fn capture_pointer(&mut self, capture: bool) -> Result<()> {
        if capture == std::mem::replace(&mut self.captured, capture) {
            return Ok(());
        }
        if capture {
            // Held anywhere else, its clicks would go to another window. Quartz counts from the top.
            let (frame, top) =
                (self.window.frame(), CGDisplayBounds(CGMainDisplayID()).size.height);
            CGWarpMouseCursorPosition(NSPoint::new(frame.mid().x, top - frame.mid().y));
            NSCursor::hide();
        } else {
            NSCursor::unhide();
        }
        CGAssociateMouseAndMouseCursorPosition(!capture);
        Ok(())
    }

    fn begin_picture(&mut self, size: UVec2) -> Result<&mut [u32]> {
        self.pixels.resize(size.element_product() as usize, 0);
        Ok(&mut self.pixels)
    }

    fn show_picture(&mut self, size: UVec2) -> Result<()> {
        Ok(self.owner.update_with_buffer(&self.pixels, size.x as usize, size.y as usize)?)
    }
}

impl MacOs {
    fn pointer(&self) -> Vec2 {
        let from_bottom = self.window.mouseLocationOutsideOfEventStream();
        let scale = self.window.backingScaleFactor();
        let [x, y] = [from_bottom.x, from_bottom.y].map(|points| (points * scale) as f32);
        Vec2::new(x, self.size().y as f32 - y)
    }
}

impl Drop for MacOs {
    fn drop(&mut self) {
        let _ = self.capture_pointer(false);
        // SAFETY: this is the monitor that `open` added.
        unsafe { NSEvent::removeMonitor(&self.event_monitor) };
    }
}

/// The flags name no side. minifb reports both sides again at the next change.
fn held_modifiers() -> impl Iterator<Item = Key> {
    let modifiers = [
        (NSEventModifierFlags::Shift, Key::LeftShift),
        (NSEventModifierFlags::Control, Key::LeftCtrl),
        (NSEventModifierFlags::Option, Key::LeftAlt),
    ];
    let held = NSEvent::modifierFlags_class();
    modifiers.into_iter().filter(move |&(flag, _)| held.contains(flag)).map(|(_, key)| key)
}

fn hear(event: &NSEvent, wheel: &Cell<f32>) {
    let kind = event.r#type();
    match kind {
        NSEventType::LeftMouseDown | NSEventType::LeftMouseUp => {
            post(Message::Key(Key::LeftButton, kind == NSEventType::LeftMouseDown));
        }
        NSEventType::RightMouseDown | NSEventType::RightMouseUp => {
            post(Message::Key(Key::RightButton, kind == NSEventType::RightMouseDown));
        }
        NSEventType::OtherMouseDown | NSEventType::OtherMouseUp => {
            let key = match event.buttonNumber() {
                2 => Key::MiddleButton,
                3 => Key::BackButton,
                4 => Key::ForwardButton,
                _ => return,
            };
            post(Message::Key(key, kind == NSEventType::OtherMouseDown));
        }
        NSEventType::MouseMoved
        | NSEventType::LeftMouseDragged
        | NSEventType::RightMouseDragged
        | NSEventType::OtherMouseDragged => {
            post(Message::Motion(Vec2::new(event.deltaX() as f32, event.deltaY() as f32)));
        }
        NSEventType::ScrollWheel if event.hasPreciseScrollingDeltas() => {
            post_wheel(wheel, event.deltaY() as f32);
        }
        // A slow notch of a real wheel is reported as a tenth of a line.
        NSEventType::ScrollWheel if event.deltaY() != 0.0 => {
            post_wheel(wheel, event.deltaY().signum() as f32);
        }
        _ => {}
    }
}

fn in_pixels(points: NSSize, scale: f64) -> UVec2 {
    UVec2::new((points.width * scale) as u32, (points.height * scale) as u32)
}
