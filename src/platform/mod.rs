//! Window, input and presenting: the only code that knows an operating system.
