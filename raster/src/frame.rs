//! Everything that one picture shows.

use crate::camera::{Camera, Viewport};
use crate::view::{Projection, View};
use glam::{Affine3, Vec2};

/// Shows how a picture is drawn. It applies to 3D views, and leaves overlays as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DebugView {
    /// The picture itself.
    #[default]
    Off,
    /// The outline of every triangle that faces the camera, hidden or not, over a dimmed picture.
    Wireframe,
    /// How many triangles cover each pixel before the depth test: black for none, then blue, green,
    /// yellow, orange, red, purple, and white for seven or more.
    Overdraw,
}

/// A list of views, each drawn over the ones before it with a depth buffer of its own.
///
/// Stereo eyes, a weapon in hand and a control panel are all views. Keep one frame and
/// [`clear`](Self::clear) it for each picture, so that its memory is used again.
#[derive(Debug, Default)]
pub struct Frame {
    /// Those past `used` are kept for their memory.
    views: Vec<View>,
    used: usize,
    /// The `0x00RRGGBB` colour of pixels that nothing covers.
    pub background: u32,
    /// Leaves the background clear, and gives pixels an alpha: `0xAARRGGBB`, with the colour already
    /// multiplied by it. [`to_rgba`](crate::to_rgba) makes that what an image file holds.
    pub transparent: bool,
    /// Smooths the edges in 3D views, those of masked textures too. Each pixel has four samples of
    /// coverage and depth, and is shaded once for each triangle that shows in it.
    pub antialias: bool,
    /// Shows how the picture is drawn.
    pub debug: DebugView,
    /// Lets [`Backend::Scalar`](crate::Backend::Scalar) draw a rougher picture several times as
    /// fast: nearest texels, and perspective and light that are exact only every 16 or 32 pixels.
    /// It has no shadows, antialiasing or detail textures. The other back ends ignore it, as does a frame
    /// that is transparent, has a shader or an orthographic camera, or is drawn with its depth.
    ///
    /// A bilinear or large texture is copied the first time that a draft shows it.
    pub draft: bool,
}

impl Frame {
    /// An empty frame with a black background.
    pub fn new() -> Self {
        Self::default()
    }

    /// Removes every view.
    pub fn clear(&mut self) {
        self.views[..self.used].iter_mut().for_each(View::clear);
        self.used = 0;
    }

    /// Adds a 3D view. What the camera sees is stretched to fill the viewport.
    pub fn view(&mut self, viewport: Viewport, camera: Camera) -> &mut View {
        self.push(viewport, Projection::Camera(camera))
    }

    /// Adds a 2D view, whose coordinates run from (0, 0) at the viewport's top left corner to `size`
    /// at its bottom right.
    ///
    /// Everything in it is drawn in the order given, whichever way it faces, and Z, light and fog
    /// are ignored.
    pub fn overlay(&mut self, viewport: Viewport, size: Vec2) -> &mut View {
        self.push(viewport, Projection::Overlay(size))
    }

    /// How many triangles it holds.
    pub fn triangles(&self) -> usize {
        self.views().iter().flat_map(|view| &view.draws).map(|draw| draw.triangles).sum()
    }

    /// Whether it may be drawn roughly, and has nothing that the span renderer cannot do without.
    pub(crate) fn suits_spans(&self) -> bool {
        let suits = |view: &View| !view.is_orthographic() && !view.materials.has_shader();
        self.draft
            && !self.transparent
            && self.debug == DebugView::Off
            && self.views().iter().all(suits)
    }

    pub(crate) fn views(&self) -> &[View] {
        &self.views[..self.used]
    }

    #[cfg(feature = "inspect")]
    pub(crate) fn views_mut(&mut self) -> &mut [View] {
        &mut self.views[..self.used]
    }

    fn push(&mut self, viewport: Viewport, projection: Projection) -> &mut View {
        if self.used == self.views.len() {
            self.views.push(View::empty());
        }
        let view = &mut self.views[self.used];
        self.used += 1;
        view.viewport = viewport;
        view.projection = projection;
        view.view_to_world = Affine3::from_mat4(view.world_to_view()).inverse();
        view
    }
}
