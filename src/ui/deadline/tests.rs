//! What the HUD shows, judged from its pixels.
