//! Shows frames in the window, drawing small and showing large where need be.

use super::canvas::Canvas;
use super::cli::Options;
use super::controls::common::{FULLSCREEN, PAUSE, QUIT};
use super::controls::{Controls, Keymap, Preset};
use super::pacer::Pacer;
use crate::platform::Window;
use anyhow::Result;
use glam::UVec2;
use raster::{Filter, Frame, MAX_SIDE, Renderer, Stats, Target};
use std::time::{Duration, Instant};

const FIRST_WINDOW_SIZE: UVec2 = UVec2::new(1280, 720);
/// A window with more pixels than this shows a picture of a half or a third its size.
const MOST_PIXELS_UNASKED: u32 = 2560 * 1080;
/// How often a window in which nothing moves looks for input.
const IDLE_PERIOD: Duration = Duration::from_millis(30);

pub struct Screen {
    pub window: Window,
    /// Without one, the picture follows the window.
    fixed_size: Option<UVec2>,
    filter: Filter,
    frame_cap: Option<u32>,
    pacer: Pacer,
    /// For a picture that is not the window's size.
    canvas: Canvas,
}

impl Screen {
    pub fn open(title: &str, options: &Options) -> Result<Self> {
        let mut window = Window::open(title, options.size.unwrap_or(FIRST_WINDOW_SIZE))?;
        if options.fullscreen {
            window.toggle_fullscreen()?;
        }
        Ok(Self {
            window,
            fixed_size: options.size,
            filter: options.quality.filter(),
            frame_cap: options.frame_cap,
            pacer: Pacer::new(Instant::now()),
            canvas: Canvas::default(),
        })
    }

    /// Sleeps until the next frame is due, and only then reads the input, so that it is fresh.
    pub fn await_frame(&mut self, idle: bool) -> Result<()> {
        let rate = self.frame_cap.map_or(self.window.refresh_rate(), |cap| cap as f32);
        let period = if idle { IDLE_PERIOD } else { Duration::from_secs_f32(rate.recip()) };
        std::thread::sleep(self.pacer.delay(Instant::now(), period));
        self.window.poll()
    }

    /// For a window with no game in it: heeds the fullscreen keys, and tells whether to close.
    pub fn is_dismissed(&mut self) -> Result<bool> {
        let keymap = Keymap { preset: Preset::default(), actions: &[] };
        let controls = Controls { input: self.window.input(), keymap };
        let dismissed = !self.window.is_open() || controls.pressed(QUIT) || controls.pressed(PAUSE);
        if controls.pressed(FULLSCREEN) {
            self.window.toggle_fullscreen()?;
        }
        Ok(dismissed)
    }

    pub fn picture_size(&self) -> UVec2 {
        self.fixed_size.unwrap_or_else(|| picture_for(self.window.size()))
    }

    /// Draws and shows `frame`, which was laid out for a picture of `size`.
    pub fn draw(&mut self, renderer: &mut Renderer, frame: &Frame, size: UVec2) -> Result<Stats> {
        if size == self.window.size() {
            return self.window.present(|pixels| {
                Ok(renderer.render(frame, Target::new(pixels, size.x, size.y)?))
            });
        }
        let stats = self.canvas.draw(renderer, frame, size)?;
        enlarge(&mut self.window, renderer, &mut self.canvas, self.filter)?;
        Ok(stats)
    }

    /// Shows a picture that is already drawn.
    pub fn show(&mut self, renderer: &mut Renderer, canvas: &mut Canvas) -> Result<()> {
        enlarge(&mut self.window, renderer, canvas, self.filter)
    }
}

/// Makes the picture as large as fits, with black bars where its shape is not the window's.
fn enlarge(
    window: &mut Window,
    renderer: &mut Renderer,
    canvas: &mut Canvas,
    filter: Filter,
) -> Result<()> {
    let (whole, picture) = (window.size(), canvas.size());
    let size = fit(picture, whole);
    // Whole multiples stay crisp, and cost less.
    let filter = if size % picture == UVec2::ZERO { Filter::Nearest } else { filter };
    let [stride, left, top, width, height] =
        [whole.x, (whole.x - size.x) / 2, (whole.y - size.y) / 2, size.x, size.y]
            .map(|length| length as usize);
    window.present(|pixels| {
        for (y, row) in pixels.chunks_exact_mut(stride).enumerate() {
            let covered = if (top..top + height).contains(&y) { width } else { 0 };
            row[..left].fill(0);
            row[left + covered..].fill(0);
        }
        let target =
            Target::with_stride(&mut pixels[top * stride + left..], size.x, size.y, stride)?;
        renderer.scale(canvas.target()?, target, filter);
        Ok(())
    })
}

fn picture_for(window: UVec2) -> UVec2 {
    let affordable = |size: &UVec2| {
        size.element_product() <= MOST_PIXELS_UNASKED && size.max_element() <= MAX_SIDE
    };
    (1..).map(|shrink| (window / shrink).max(UVec2::ONE)).find(affordable).unwrap_or(UVec2::ONE)
}

/// The largest size with the shape of `picture` that `window` holds.
fn fit(picture: UVec2, window: UVec2) -> UVec2 {
    let window = window.min(UVec2::splat(MAX_SIDE));
    let across = window.y * picture.x / picture.y;
    let down = window.x * picture.y / picture.x;
    UVec2::new(across, down).clamp(UVec2::ONE, window)
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::uvec2;

    #[test]
    fn a_picture_keeps_its_shape_in_any_window() {
        assert_eq!(fit(uvec2(640, 480), uvec2(1920, 1080)), uvec2(1440, 1080));
        assert_eq!(fit(uvec2(1280, 720), uvec2(800, 600)), uvec2(800, 450));
        assert_eq!(fit(uvec2(8192, 1), uvec2(100, 9000)), uvec2(100, 1));
    }

    #[test]
    fn only_very_large_windows_get_a_smaller_picture() {
        assert_eq!(picture_for(uvec2(1920, 1200)), uvec2(1920, 1200));
        assert_eq!(picture_for(uvec2(3840, 2160)), uvec2(1920, 1080));
    }
}
