//! Loads textures and models.
