//! Small files: reading them as text, and replacing them safely.

pub mod disk;
pub mod text;
