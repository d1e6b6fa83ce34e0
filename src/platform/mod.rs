//! The window, its input and presenting: the only code that knows an operating system.
//!
//! minifb owns the window everywhere. A `Desktop` adds what minifb lacks on one system.

mod input;
mod key;
mod processor;
mod window;

pub use input::{Input, Press};
pub use key::Key;
pub use processor::processor_name;
pub use window::Window;

cfg_select! {
    all(unix, not(target_os = "macos")) => {
        mod x11;
        use x11::Desktop;

        // Built with the tests too, so that it is type-checked on Linux.
        #[cfg(test)]
        #[expect(dead_code)]
        mod plain;
    }
    _ => {
        mod plain;
        use plain::Desktop;
    }
}
