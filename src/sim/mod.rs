//! The rules. No clock, file, socket, pixel or sound: a seed and commands go in, a world comes out.
