//! What holds for every mode.

use super::*;
use crate::content::Quality;
use crate::ui::FrameTimes;
use raster::{Backend, Filter, Renderer, Target};
use std::time::Duration;

const SIZE: UVec2 = UVec2::new(320, 240);

/// The world is drawn at half size, so that only the HUD has single pixels.
fn picture(mode: &mut (dyn Mode + 'static), paused: bool, settings: &Settings) -> Vec<u32> {
    let (mut frame, mut pixels) = (Frame::new(), vec![0; SIZE.element_product() as usize]);
    mode.compose(&mut frame, Moment { paused, ..Moment::at_last_tick(SIZE) }, settings);
    let target = Target::new(&mut pixels, SIZE.x, SIZE.y).unwrap();
    Renderer::new(Backend::best(), 1).unwrap().render_reduced(&frame, target, 0.5, Filter::Nearest);
    pixels
}

#[test]
fn a_menu_replaces_the_whole_hud_and_the_frame_rate_shows_only_when_asked_for() {
    let assets = Assets::new(None, Quality::Low).unwrap();
    let (plain, mut counting) = (Settings::default(), Settings::default());
    counting.timings.frame_rate = true;
    for Registration { name, start, .. } in MODES {
        let options = &PlayOptions::default();
        let opening = Start { options, seed: 1, player: Player::Person, saved: None };
        let mode = &mut *start(&assets, &opening).unwrap();

        let has_hud = |pixels: &[u32]| pixels.chunks(2).any(|pair| pair[0] != pair[1]);
        let [playing, paused] = [false, true].map(|paused| picture(mode, paused, &plain));
        assert!(has_hud(&playing) && !has_hud(&paused), "{name}");
        assert!(paused.iter().rev().take(SIZE.x as usize).any(|&pixel| pixel != 0), "{name}");

        let counted = picture(mode, false, &counting);
        mode.readouts()
            .record(FrameTimes { interval: Duration::from_secs(1), ..Default::default() });
        assert!(picture(mode, false, &plain) == playing, "{name}");
        assert!(picture(mode, false, &counting) != counted, "{name}");
    }
}
