//! How the system's allocator treats large blocks and threads.

/// Has large blocks go back to the system when they are freed. By default glibc stops doing so after
/// the first, and the holes that old textures leave then add a quarter to the game's memory.
///
/// It also has threads share one arena. Each would reserve 64 MB of address space, which on many
/// cores leaves none for a large model, and the drawing threads seldom allocate.
#[cfg_attr(all(target_os = "linux", target_env = "gnu"), expect(unsafe_code))]
pub fn tune_allocator() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it only sets two numbers, to values that glibc allows.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10);
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
