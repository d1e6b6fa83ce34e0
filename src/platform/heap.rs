//! How the system's allocator treats large blocks.

/// Has large blocks go back to the system when they are freed. By default glibc stops doing so after
/// the first, and the holes that old textures leave then add a quarter to the game's memory.
#[cfg_attr(all(target_os = "linux", target_env = "gnu"), expect(unsafe_code))]
pub fn return_freed_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only sets a number, to the value that it starts with.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
    }
}
