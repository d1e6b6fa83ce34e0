//! Two real windows, on two machines of a network of their own. This needs Xvfb, openbox, xdotool
//! and network namespaces.

use crate::desktop::{Desktop, Window, wait_until};
use crate::namespace::Namespace;
use crate::window::let_frames_pass;
use crate::{number, panzer, printed, refuses, report};
use glam::{Vec2, Vec3, vec2};
use render::SEAT_COLOURS;

const WIDTH: usize = 640;
const HEADING_COLOUR: u32 = 0x74e484;
/// In pixels.
const RADAR: Vec2 = vec2(560.0, 80.0);
const RADAR_RADIUS: f32 = 61.0;
const FIGHTING_RANGE: f32 = 20.0;
const COUNTS_PER_DEGREE: f32 = 10.0;

struct Player<'a> {
    desktop: &'a Desktop,
    window: Window<'a>,
}

impl<'a> Player<'a> {
    /// Goes as far as the Arena's page, with its last row selected.
    fn arrive(desktop: &'a Desktop, machine: &Namespace) -> Self {
        let window =
            desktop.show(machine.enter(&panzer("--size 640x480 --quality low --frame-cap 30")));
        let player = Self { desktop, window };
        let help = printed(panzer("play --help").output().unwrap());
        let modes = help.split("possible values: ").nth(1).unwrap();
        let above = modes[..modes.find("arena").unwrap()].matches(',').count();
        player.press("space");
        player.press(&format!("Home {} Return End", "Down ".repeat(above)));
        player
    }

    fn press(&self, keys: &str) {
        self.desktop.run(&format!("xdotool key {keys}"));
        let_frames_pass(&self.window, 4);
    }

    /// Tells one page from another, by how much ink its headings take.
    fn headings(&self) -> usize {
        self.window.pixels().into_iter().filter(|&pixel| pixel == HEADING_COLOUR).count()
    }

    /// The middle of the radar's mark of this colour.
    fn mark(pixels: &[u32], colour: Vec3) -> Option<Vec2> {
        let places = pixels.iter().enumerate().filter_map(|(index, pixel)| {
            let [_, channels @ ..] = pixel.to_be_bytes().map(f32::from);
            let place = vec2((index % WIDTH) as f32, (index / WIDTH) as f32);
            let matches = (Vec3::from(channels) / 255.0).distance(colour) < 0.12;
            (matches && place.distance(RADAR) < RADAR_RADIUS).then_some(place)
        });
        let (sum, count) =
            places.fold((Vec2::ZERO, 0), |(sum, count), place| (sum + place, count + 1));
        (count > 0).then(|| sum / count as f32)
    }

    /// From its own mark to that of another seat.
    fn sighting(&self, seat: usize) -> Option<Vec2> {
        let pixels = self.window.pixels();
        Some(Self::mark(&pixels, SEAT_COLOURS[seat])? - Self::mark(&pixels, Vec3::ONE)?)
    }

    /// Closes in with both triggers held, until the other has been off the radar for a while.
    fn hunt(&self, seat: usize) {
        wait_until("the other is on the radar", || self.sighting(seat).is_some());
        self.desktop.run("xdotool keydown f keydown e");
        let mut missing = 0;
        wait_until("the other is destroyed", || {
            let sighting = self.sighting(seat);
            missing = if sighting.is_some() { 0 } else { missing + 1 };
            let way = sighting.unwrap_or(Vec2::NEG_Y);
            let turn = (way.x.atan2(-way.y).to_degrees() * COUNTS_PER_DEGREE / 2.0) as i32;
            let drive = if way.length() > FIGHTING_RANGE { "keydown" } else { "keyup" };
            self.desktop.run(&format!("xdotool {drive} w mousemove_relative -- {turn} 0"));
            let_frames_pass(&self.window, 2);
            missing == 6
        });
        self.desktop.run("xdotool keyup f keyup e keyup w");
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and network namespaces"]
fn two_players_host_find_join_chat_and_shoot_each_other_from_the_menus() {
    let (machines, desktops) = (Namespace::pair(), [Desktop::start(&[]), Desktop::start(&[])]);
    let [host, guest] = [0, 1].map(|n| Player::arrive(&desktops[n], &machines[n]));
    let open_ports = |n: usize| machines[n].run("ss --no-header --all --numeric --udp --tcp");
    assert_eq!([open_ports(0), open_ports(1)], ["", ""]);

    host.press("Up Up Return");
    host.press("A d a");
    ["Down", "p w", "Return"].into_iter().for_each(|keys| host.press(keys));
    wait_until("the lobby opens", || host.headings() > 0);
    refuses(
        &mut machines[1].enter(&panzer("join 10.9.0.1 --headless --ticks 0")),
        1,
        "needs a password",
    );
    // Under Match, the second row goes from filling the seats with bots to having none.
    host.press("Down Down Return Down Right Escape");

    guest.press("Up Return");
    ["B o", "Down Down", "p w"].into_iter().for_each(|keys| guest.press(keys));
    let list = guest.headings();
    wait_until("the game is found and joined", || {
        if guest.headings() == list {
            guest.press("End Up Return");
        }
        ![0, list].contains(&guest.headings())
    });
    guest.press("Down Down Down");
    guest.press("h i");
    guest.press("Return Home Return");
    host.press("Home Return");
    wait_until("the match begins", || host.window.holds_pointer() && guest.window.holds_pointer());

    host.press("Return");
    host.press("q space g o");
    host.press("Return");
    guest.press("alt+2");
    host.hunt(1);
    guest.hunt(0);

    guest.desktop.run("xdotool key shift+F10 shift+F10");
    let guest = guest.window.report();
    host.desktop.run("xdotool key shift+F10 shift+F10");
    for report in [guest, host.window.report()] {
        assert!(number(&report["kills"]) >= 1.0 && number(&report["deaths"]) >= 1.0, "{report}");
        for line in ["Bo: hi", "Ada: q go", "Bo: I can see you from here."] {
            assert!(report["messages"].as_array().unwrap().contains(&line.into()), "{report}");
        }
    }
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and network namespaces"]
fn the_host_kicks_bans_and_unbans_from_the_lobby() {
    let (machine, desktop) = (Namespace::alone(), Desktop::start(&[]));
    let host = Player::arrive(&desktop, &machine);
    host.press("Up Up Return");
    host.press("Down Return");
    wait_until("the lobby opens", || host.headings() > 0);
    host.press("Down Down Down Return");
    let join = |options| machine.enter(&panzer(&format!("join ::1 --headless {options}")));
    for (keys, words) in [("Down Return", "kicked"), ("Down Down Return", "banned")] {
        std::thread::scope(|scope| {
            scope.spawn(|| refuses(&mut join("--ticks 7200"), 1, words));
            wait_until("the guest is in", || {
                report(&mut join("--spectate --ticks 30"))["players"] == 2
            });
            host.press("Home Return");
            host.press(keys);
        });
    }
    desktop.wait_until_stored("bans.toml", "::1/128");
    refuses(&mut join("--ticks 0"), 1, "banned");
    host.press("Home Return");
    wait_until("the ban is lifted", || !desktop.stored("bans.toml").contains("::1"));
    report(&mut join("--ticks 0"));
}
