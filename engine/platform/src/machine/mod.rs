//! What the system says of itself, its processor's clock and its memory. It may know none of them.

cfg_select! {
    windows => {
        mod windows;
        pub use windows::{clock_mhz, memory_bytes, system_name};
    }
    target_os = "macos" => {
        mod macos;
        pub use macos::{clock_mhz, memory_bytes, system_name};
    }
    _ => {
        mod linux;
        pub use linux::{clock_mhz, memory_bytes, system_name};
    }
}
