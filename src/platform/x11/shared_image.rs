//! Presenting through MIT-SHM: the display copies the picture straight from where it was drawn.

#![expect(unsafe_code)]

use anyhow::{Context, Result, ensure};
use glam::UVec2;
use std::ptr;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{ConnectionExt as _, Gcontext, ImageFormat, Window};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

pub struct SharedImage {
    window: Window,
    depth: u8,
    gc: Gcontext,
    segment: Option<Segment>,
}

/// System V shared memory that both we and the display have attached.
struct Segment {
    id: shm::Seg,
    start: *mut u32,
    pixel_count: usize,
}

impl SharedImage {
    /// `None` if the display lacks the extension.
    pub fn new(connection: &RustConnection, window: Window) -> Result<Option<Self>> {
        if connection.extension_information(shm::X11_EXTENSION_NAME)?.is_none() {
            return Ok(None);
        }
        let depth = connection.get_geometry(window)?.reply()?.depth;
        let gc = connection.generate_id()?;
        connection.create_gc(gc, window, &Default::default())?;
        Ok(Some(Self { window, depth, gc, segment: None }))
    }

    /// Makes room for a picture of `size`. Fails if the display cannot reach our memory.
    pub fn reserve(&mut self, connection: &RustConnection, size: UVec2) -> Result<()> {
        let pixel_count = size.element_product() as usize;
        if let Some(outgrown) = self.segment.take_if(|segment| segment.pixel_count < pixel_count) {
            connection.shm_detach(outgrown.id)?;
        }
        if self.segment.is_none() {
            self.segment = Some(Segment::new(connection, pixel_count)?);
        }
        Ok(())
    }

    /// The reserved pixels, once the display has finished with the last picture.
    pub fn pixels(&mut self, connection: &RustConnection, size: UVec2) -> Result<&mut [u32]> {
        connection.sync().context("lost the display")?;
        let segment = self.segment.as_mut().context("no picture was reserved")?;
        // SAFETY: the segment is page-aligned, zeroed by the kernel, `pixel_count` pixels long and
        // mapped for as long as `self` is borrowed. The display has it read-only.
        let all = unsafe { std::slice::from_raw_parts_mut(segment.start, segment.pixel_count) };
        Ok(&mut all[..size.element_product() as usize])
    }

    pub fn show(&self, connection: &RustConnection, size: UVec2) -> Result<()> {
        let (width, height) = (size.x as u16, size.y as u16);
        connection.send_trait_request_without_reply(shm::PutImageRequest {
            drawable: self.window,
            gc: self.gc,
            total_width: width,
            total_height: height,
            src_width: width,
            src_height: height,
            depth: self.depth,
            format: ImageFormat::Z_PIXMAP.into(),
            shmseg: self.segment.as_ref().context("no picture was reserved")?.id,
            ..Default::default()
        })?;
        Ok(connection.flush()?)
    }
}

impl Segment {
    fn new(connection: &RustConnection, pixel_count: usize) -> Result<Self> {
        let id = connection.generate_id()?;
        let bytes = pixel_count * size_of::<u32>();
        // SAFETY: these calls only make a new mapping, at an address of the kernel's choosing.
        let (handle, start) = unsafe {
            let handle = libc::shmget(libc::IPC_PRIVATE, bytes, libc::IPC_CREAT | 0o600);
            (handle, libc::shmat(handle, ptr::null(), 0))
        };
        let attached = (|| {
            ensure!(start as isize != -1, "out of shared memory");
            let segment = Self { id, start: start.cast(), pixel_count };
            connection.shm_attach(id, handle as u32, true)?.check()?;
            Ok(segment)
        })();
        // SAFETY: this only has the kernel free the memory once both sides have let go of it.
        unsafe { libc::shmctl(handle, libc::IPC_RMID, ptr::null_mut()) };
        attached
    }
}

impl Drop for Segment {
    fn drop(&mut self) {
        // SAFETY: `start` came from `shmat`, and no slice of it outlives `self`.
        unsafe { libc::shmdt(self.start.cast()) };
    }
}
