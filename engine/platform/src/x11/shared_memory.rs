//! System V shared memory that both we and the display have attached (MIT-SHM).

#![expect(unsafe_code)]

use anyhow::{Result, ensure};
use std::ptr;
use x11rb::connection::Connection;
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::rust_connection::RustConnection;

pub struct Segment {
    pub id: shm::Seg,
    start: *mut u32,
    word_count: usize,
}

impl Segment {
    /// Fails if the display lacks the extension or cannot reach our memory, as a remote one cannot.
    pub fn new(connection: &RustConnection, word_count: usize) -> Result<Self> {
        let id = connection.generate_id()?;
        let bytes = word_count * size_of::<u32>();
        // SAFETY: these calls only make a new mapping, at an address of the kernel's choosing.
        let (handle, start) = unsafe {
            let handle = libc::shmget(libc::IPC_PRIVATE, bytes, libc::IPC_CREAT | 0o600);
            (handle, libc::shmat(handle, ptr::null(), 0))
        };
        let attached = (|| {
            ensure!(start as isize != -1, "out of shared memory");
            let segment = Self { id, start: start.cast(), word_count };
            connection.shm_attach(id, handle as u32, true)?.check()?;
            Ok(segment)
        })();
        // SAFETY: this only has the kernel free the memory once both sides have let go of it.
        unsafe { libc::shmctl(handle, libc::IPC_RMID, ptr::null_mut()) };
        attached
    }

    pub fn words(&mut self) -> &mut [u32] {
        // SAFETY: the segment is page-aligned, zeroed by the kernel, `word_count` long and mapped
        // for as long as `self` is borrowed. The display has it read-only.
        unsafe { std::slice::from_raw_parts_mut(self.start, self.word_count) }
    }
}

impl Drop for Segment {
    fn drop(&mut self) {
        // SAFETY: `start` came from `shmat`, and no slice of it outlives `self`.
        unsafe { libc::shmdt(self.start.cast()) };
    }
}
