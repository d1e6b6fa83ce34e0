//! Turns a world and a camera into what the rasterizer draws.
