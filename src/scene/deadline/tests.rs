//! These draw real frames, small ones, and look at the pixels.
