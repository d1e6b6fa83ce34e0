//! A software rasterizer.
