//! Plays through a real VNC server, whose pointer reports positions.

use crate::desktop::{Desktop, MONITOR, Window};
use crate::window::{GAME, let_frames_pass};
use crate::{number, panzer, report};
use serde_json::Value;
use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::process::Command;

const MIDDLE: (u16, u16) = (MONITOR.0 / 2, MONITOR.1 / 2);

/// A viewer that only sends.
struct Viewer(UnixStream);

impl Viewer {
    fn connect() -> (Desktop, Self) {
        let folder = tempfile::tempdir().unwrap();
        let (socket, size) = (folder.path().join("rfb"), format!("{}x{}", MONITOR.0, MONITOR.1));
        let mut server = Command::new("Xtigervnc");
        server.args(["-SecurityTypes", "None", "-rfbport", "-1", "-geometry", &size]);
        let desktop = Desktop::on(server.arg("-rfbunixpath").arg(&socket)).managed();
        let mut stream = UnixStream::connect(socket).unwrap();
        // The version, no security, and a shared desktop, each after so many bytes from the server.
        for (expected, answer) in [(12, &b"RFB 003.008\n"[..]), (2, &[1]), (4, &[1]), (24, &[])] {
            stream.read_exact(&mut vec![0; expected]).unwrap();
            stream.write_all(answer).unwrap();
        }
        (desktop, Self(stream))
    }

    fn point(&mut self, (x, y): (u16, u16), buttons: u8) {
        self.0.write_all([[5, buttons], x.to_be_bytes(), y.to_be_bytes()].as_flattened()).unwrap();
    }
}

/// Plays `game` from the middle of the screen, and gives the player at the start and at the end.
fn play(game: &str, moves: impl FnOnce(&mut Viewer, &Window)) -> [Value; 2] {
    let (desktop, mut viewer) = Viewer::connect();
    let window = desktop.open(game);
    let_frames_pass(&window, 3);
    viewer.point(MIDDLE, 0);
    moves(&mut viewer, &window);
    let_frames_pass(&window, 10);
    let start = report(&mut panzer(&format!("{game} --headless --ticks 0")));
    [start, window.close()].map(|report| report["player"].clone())
}

fn degrees_right([start, end]: &[Value; 2]) -> f64 {
    (number(&start["yaw_degrees"]) - number(&end["yaw_degrees"]) + 180.0).rem_euclid(360.0) - 180.0
}

#[test]
#[ignore = "needs TigerVNC and openbox"]
fn small_moves_give_small_turns() {
    for game in [GAME, "play raid --seed 1 --size 320x240", &format!("{GAME} --fullscreen")] {
        let players = play(game, |viewer, _| {
            (1..=10).for_each(|step| viewer.point((MIDDLE.0 + step, MIDDLE.1), 0));
        });
        assert!((degrees_right(&players) - 1.0).abs() < 0.05, "{game}: {players:?}");
    }
}

#[test]
#[ignore = "needs TigerVNC and openbox"]
fn resting_at_an_edge_keeps_turning_and_a_click_fires() {
    let players = play(GAME, |viewer, window| {
        viewer.point((MONITOR.0 - 1, MIDDLE.1), 0);
        let_frames_pass(window, 4);
        // The steps there and back cancel out.
        viewer.point(MIDDLE, 1);
        viewer.point(MIDDLE, 0);
    });
    assert!(degrees_right(&players).abs() > 2.0, "{players:?}");
    assert_eq!(players[1]["shots"], 1);
}
