//! The command line and the main loop.
