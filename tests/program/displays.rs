//! Displays of other depths, with no window manager, and that go away.

use crate::desktop::{Desktop, MONITOR, Window, wait_until};
use crate::window::{GAME, SIZE, let_frames_pass, metres_moved, wait_until_still};
use crate::{panzer, refuses};
use glam::{UVec3, Vec3};
use std::process::Stdio;

fn wait_for_size(window: &Window, size: (u16, u16)) {
    // A window that is partly off the screen gives no pixels.
    let area = usize::from(size.0) * usize::from(size.1);
    wait_until("it has its size", || window.size() == size && window.pixels().len() == area);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn every_depth_shows_the_same_picture_and_plays() {
    let unshared = ["-extension", "MIT-SHM"];
    for (depth, options) in [(16, &[][..]), (16, &unshared), (15, &[]), (30, &[])] {
        let desktop = Desktop::bare(depth, options);
        let window = desktop.open(GAME);
        desktop.run("xdotool keydown w");
        let_frames_pass(&window, 15);
        desktop.run("xdotool keyup w key Escape");
        wait_until_still(&window);
        let (shown, drawn) = (window.pixels(), window.screenshot());

        // With no dither, a flat area of five bits is off by up to four levels.
        let width = u32::from(SIZE.0);
        let error_at = |x, y| {
            let [_, channels @ ..] = shown[(y * width + x) as usize].to_be_bytes();
            let [shown, drawn] =
                [channels, drawn[(x, y)].0].map(|it| UVec3::from(it.map(u32::from)));
            shown.as_vec3() - drawn.as_vec3()
        };
        let blocks = (0..width / 8).flat_map(|x| (0..u32::from(SIZE.1) / 8).map(move |y| (x, y)));
        let block_error = |(x, y): (u32, u32)| {
            (0..64).map(|at| error_at(8 * x + at % 8, 8 * y + at / 8)).sum::<Vec3>().abs() / 64.0
        };
        let worst = blocks.map(block_error).fold(Vec3::ZERO, Vec3::max).max_element();
        assert!(worst < 2.5, "depth {depth} is off by {worst}");
        assert!(metres_moved(&window.close()) > 0.2);
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_display_with_a_palette_is_refused() {
    refuses(panzer(GAME).env("DISPLAY", &Desktop::bare(8, &[]).display), 1, "16 or 24 bits");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn fullscreen_needs_no_window_manager() {
    for depth in [16, 24] {
        let desktop = Desktop::bare(depth, &[]);
        let window = desktop.open(&format!("{GAME} --fullscreen"));
        for size in [MONITOR, SIZE, MONITOR] {
            wait_for_size(&window, size);
            desktop.run("xdotool key F11");
        }
    }
}

#[test]
#[ignore = "needs Xvfb, twm and xdotool"]
fn fullscreen_works_under_twm_however_late_that_frames_the_window() {
    let desktop = Desktop::bare(24, &[]);
    let mut twm = desktop.start_twm();
    let twm_id = twm.child().id();
    desktop.run(&format!("kill -STOP {twm_id}"));
    let window = std::thread::scope(|scope| {
        scope.spawn(|| {
            // The game saves them once it has asked for fullscreen.
            desktop.wait_until_stored("settings.toml", "version");
            desktop.run(&format!("kill -CONT {twm_id}"));
        });
        desktop.open(&format!("{GAME} --fullscreen"))
    });
    wait_for_size(&window, MONITOR);
    wait_until("it has the focus", || desktop.active_window() == window.id);
    desktop.run("xdotool key F11");
    wait_for_size(&window, SIZE);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_display_that_dies_is_one_line() {
    for depth in [16, 24] {
        let mut desktop = Desktop::bare(depth, &[]);
        let mut command = panzer(GAME);
        command.stderr(Stdio::piped());
        let game = desktop.show(command).process;
        desktop.server.child().kill().unwrap();
        let output = game.output();
        let complaints = String::from_utf8(output.stderr).unwrap();
        let lines = Vec::from_iter(complaints.lines().filter(|line| !line.contains("no sound")));
        assert_eq!(lines, ["panzer: lost the connection to the display"]);
        assert_eq!(output.status.code(), Some(1));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_first_launch_does_not_save_what_its_options_cost() {
    let desktop = Desktop::bare(24, &["-screen", "0", "320x240x24"]);
    desktop.open("--seed 1 --simd scalar --threads 1").close();
    let settings = desktop.stored("settings.toml");
    assert!(settings.contains("quality = ") && !settings.contains("\"low\""), "{settings}");
}
