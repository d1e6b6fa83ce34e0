//! Where each eye's picture goes, and the off-axis camera that draws it.

use glam::{Mat4, UVec2, Vec2, Vec3};
use raster::{Camera, Channels, Frame, View, Viewport};

const INCH: f32 = 0.0254;
/// Between an adult's pupils, in metres.
const EYE_SPACING: f32 = 0.063;
/// Metres of the world for each metre between viewer and screen. Life size would put the screen
/// nearer than a player ever gets to anything, and so nothing in front of it.
const WORLD_SCALE: f32 = 5.0;
/// The cameras stay this close together, in metres, so that neither leans into a wall.
const MAX_SEPARATION: f32 = 0.5;
/// A subject farther than this many metres has no wall near, so the limit grows by this much a
/// metre.
const FAR_SUBJECT: [f32; 2] = [25.0, 0.15];

/// In metres. A reflection is raised this much, so that no crack shows at the foot of a wall.
const MIRROR_OVERLAP: f32 = 0.05;

/// How the two eyes share one picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum StereoMode {
    /// One picture for both eyes
    #[default]
    Off,
    /// The left eye squeezed into the top half, the right into the bottom
    AboveBelow,
    /// The left eye squeezed into the left half, the right into the right
    SideBySide,
    /// For glasses with red on the left and cyan on the right
    Anaglyph,
    /// For glasses with yellow on the left and blue on the right
    YellowBlue,
}

impl StereoMode {
    /// The mode that the stereo key goes on to.
    pub fn next(self) -> Self {
        match self {
            Self::Off => Self::AboveBelow,
            Self::AboveBelow => Self::SideBySide,
            Self::SideBySide => Self::Anaglyph,
            Self::Anaglyph => Self::YellowBlue,
            Self::YellowBlue => Self::Off,
        }
    }
}

/// The viewer's stereo equipment. The default is a 21-inch monitor, 24 inches away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stereo {
    pub mode: StereoMode,
    /// Gives each eye the other's place.
    pub swap: bool,
    /// How far apart the two images of the horizon are on the screen, as a share of the distance
    /// between the viewer's eyes. 0 is flat, and 1 is the most that eyes can fuse.
    pub depth: f32,
    /// In metres.
    pub screen_diagonal: f32,
    /// From the viewer, in metres.
    pub screen_distance: f32,
    /// Black pixels between the two halves, which sync-doubling hardware needs.
    pub blank_band: u32,
}

impl Default for Stereo {
    fn default() -> Self {
        Self {
            mode: StereoMode::Off,
            swap: false,
            depth: 0.4,
            screen_diagonal: 21.0 * INCH,
            screen_distance: 24.0 * INCH,
            blank_band: 0,
        }
    }
}

impl Stereo {
    /// How far ahead in the world things are when they seem to lie on the screen, in metres.
    pub fn convergence(&self) -> f32 {
        self.screen_distance * WORLD_SCALE
    }

    /// The one or two eyes of a picture of this size. The top, left, red or yellow one comes first.
    pub fn eyes(&self, size: UVec2) -> impl Iterator<Item = Eye> + use<> {
        let squeeze = match self.mode {
            StereoMode::Off | StereoMode::Anaglyph | StereoMode::YellowBlue => UVec2::ONE,
            StereoMode::AboveBelow => UVec2::new(1, 2),
            StereoMode::SideBySide => UVec2::new(2, 1),
        };
        let band = ((squeeze - 1) * self.blank_band).min(size / 2);
        let part = (size - band) / squeeze;
        let logical_size = size.as_vec2();
        let screen_width = self.screen_diagonal * logical_size.normalize_or(Vec2::X).x;
        let parallax = self.depth * EYE_SPACING / screen_width;
        let (count, parallax) = match (self.mode, self.swap) {
            (StereoMode::Off, _) => (1, 0.0),
            (_, false) => (2, parallax),
            (_, true) => (2, -parallax),
        };
        let [first, second] = match self.mode {
            StereoMode::Anaglyph => [Channels::Red, Channels::Cyan],
            StereoMode::YellowBlue => [Channels::Yellow, Channels::Blue],
            _ => [Channels::All; 2],
        };
        let convergence = self.convergence();
        [(UVec2::ZERO, first, -0.5), (size - part, second, 0.5)]
            .map(|(corner, channels, side)| Eye {
                viewport: Viewport::new(corner.x, corner.y, part.x, part.y),
                channels,
                logical_size,
                squeeze,
                horizon_shift: side * parallax,
                convergence,
            })
            .into_iter()
            .take(count)
    }
}

/// One eye's share of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub viewport: Viewport,
    pub channels: Channels,
    /// The size of the whole picture, in which flat things are laid out before they are squeezed.
    pub logical_size: Vec2,
    /// About how many logical pixels share one real pixel, across and down.
    pub squeeze: UVec2,
    /// How far to the right this eye sees the horizon, as a share of the picture's width.
    horizon_shift: f32,
    convergence: f32,
}

impl Eye {
    /// Adds a 2D view that fills this eye's share and seems to lie on the screen.
    pub fn overlay<'a>(&self, frame: &'a mut Frame) -> &'a mut View {
        frame.overlay(self.viewport, self.logical_size).channels(self.channels)
    }

    /// This eye, for a subject that should seem to lie on the screen when it is `metres` away.
    pub fn converging_at(self, metres: f32) -> Self {
        Self { convergence: metres, ..self }
    }

    /// This eye, with only a `share` of the parallax.
    pub fn flattened(self, share: f32) -> Self {
        Self { horizon_shift: self.horizon_shift * share, ..self }
    }

    /// Adds a 3D view that leaves out the bottom `hidden_rows` of the logical picture, and returns
    /// it with its camera. What remains stays where it was.
    pub fn view<'a>(
        &self,
        frame: &'a mut Frame,
        center: &Camera,
        hidden_rows: u32,
    ) -> (&'a mut View, Camera) {
        let (mut camera, mut viewport) = (self.camera(center), self.viewport);
        let rows = viewport.height.max(1);
        let hidden =
            ((hidden_rows as f32 * rows as f32 / self.logical_size.y) as u32).min(rows / 2);
        camera.min.y += (camera.max.y - camera.min.y) * hidden as f32 / rows as f32;
        viewport.height -= hidden;
        (frame.view(viewport, camera).channels(self.channels), camera)
    }

    /// Adds a view of the world as a mirror on the ground shows it, and returns it with its camera.
    /// It fills the picture below the horizon, which must be level.
    pub fn reflection<'a>(&self, frame: &'a mut Frame, center: &Camera) -> (&'a mut View, Camera) {
        let (mut camera, mut viewport) = (self.camera(center), self.viewport);
        let up = camera.world_to_view.transform_vector3(Vec3::Y);
        let row = (camera.max.y - camera.min.y) / viewport.height.max(1) as f32;
        let sky =
            (((camera.max.y - up.z / up.y) / row) as u32).min(viewport.height.saturating_sub(1));
        camera.max.y -= row * sky as f32;
        camera.world_to_view *= Mat4::from_translation(Vec3::Y * MIRROR_OVERLAP)
            * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
        (viewport.y, viewport.height) = (viewport.y + sky, viewport.height - sky);
        (frame.view(viewport, camera).channels(self.channels), camera)
    }

    /// This eye's off-axis camera: `center` moved sideways, with its window shifted back so that
    /// both eyes' windows meet where the screen seems to be. Toeing in would add vertical parallax.
    pub fn camera(&self, center: &Camera) -> Camera {
        let limit = MAX_SEPARATION.max(FAR_SUBJECT[1] * (self.convergence - FAR_SUBJECT[0])) / 2.0;
        let wanted = self.horizon_shift * 2.0 * center.max.x * self.convergence;
        let offset = wanted.clamp(-limit, limit);
        let middle = Vec2::new(-offset / self.convergence, 0.0);
        Camera::off_axis(
            Mat4::from_translation(Vec3::NEG_X * offset) * center.world_to_view,
            middle + center.min,
            middle + center.max,
            center.near,
            center.far,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::offscreen::Offscreen;
    use raster::{Billboard, Material};

    const MODES: [StereoMode; 4] = [
        StereoMode::AboveBelow,
        StereoMode::SideBySide,
        StereoMode::Anaglyph,
        StereoMode::YellowBlue,
    ];
    const SIZES: [UVec2; 3] = [UVec2::new(800, 600), UVec2::new(1024, 768), UVec2::new(1024, 960)];

    /// Draws a white spot off to one side, `depth` metres ahead, and finds how far to the right and
    /// down the second eye has it from the first, in logical pixels.
    fn parallax(stereo: Stereo, size: UVec2, depth: f32) -> Vec2 {
        let half_window = size.as_vec2() / size.y as f32 * 0.6;
        let center =
            Camera::off_axis(Mat4::IDENTITY, -half_window, half_window, 0.1, f32::INFINITY);
        let spot = Billboard::new(Vec3::new(0.4, 0.3, -1.0) * depth, Vec2::splat(0.05 * depth));
        let mut target = Offscreen::new(size).unwrap();
        for eye in stereo.eyes(size) {
            eye.view(&mut target.frame, &center, 0).0.billboard(&Material::default(), spot);
        }
        let pixels = target.render().unwrap();

        let middles = stereo.eyes(size).map(|eye| {
            let Viewport { x: left, y: top, width, height } = eye.viewport;
            let mask = match eye.channels {
                Channels::Red => 0xff0000,
                Channels::Blue => 0x0000ff,
                _ => 0x00ff00,
            };
            let lit: Vec<UVec2> = (0..height)
                .flat_map(|y| (0..width).map(move |x| UVec2::new(x, y)))
                .filter(|at| pixels[((top + at.y) * size.x + left + at.x) as usize] & mask != 0)
                .collect();
            (lit.iter().sum::<UVec2>() * eye.squeeze).as_vec2() / lit.len() as f32
        });
        middles.reduce(|first, second| second - first).unwrap()
    }

    #[test]
    fn parallax_is_level_nil_at_the_screen_and_opposite_on_its_two_sides() {
        for (mode, size) in MODES.into_iter().flat_map(|mode| SIZES.map(|size| (mode, size))) {
            let stereo = Stereo { mode, blank_band: 24, ..Stereo::default() };
            let [near, screen, far] =
                [0.5, 1.0, 4.0].map(|share| parallax(stereo, size, share * stereo.convergence()));
            assert_eq!([near.y, screen.y, far.y], [0.0; 3], "{mode:?} at {size}");
            assert!(near.x < -20.0 && screen.x == 0.0 && far.x > 20.0, "{near} {screen} {far}");
        }
    }

    #[test]
    fn the_horizon_parts_by_the_chosen_share_of_the_eyes_on_any_screen() {
        let size = SIZES[0];
        for (depth, inches, swap) in [(0.4, 21.0, false), (0.8, 40.0, false), (0.2, 15.0, true)] {
            let (mode, screen_diagonal) = (StereoMode::Anaglyph, inches * INCH);
            let stereo = Stereo { mode, swap, depth, screen_diagonal, ..Stereo::default() };
            let metres = parallax(stereo, size, 1e4).x * screen_diagonal / size.as_vec2().length();
            let wanted = depth * EYE_SPACING * if swap { -1.0 } else { 1.0 };
            assert!((metres - wanted).abs() < 0.001, "{metres} m for {stereo:?}");
        }
    }

    #[test]
    fn sitting_farther_back_moves_the_screen_into_the_world() {
        let near = Stereo { mode: StereoMode::Anaglyph, ..Stereo::default() };
        let far = Stereo { screen_distance: 2.0 * near.screen_distance, ..near };
        assert!(parallax(far, SIZES[0], near.convergence()).x < -10.0);
    }
}
