//! A private X server, usually with a window manager, and the game's window on it.

use crate::{last_line_of, panzer, printed};
use image::RgbImage;
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, ImageFormat, MapState, WindowClass,
};
use x11rb::rust_connection::RustConnection;

pub const MONITOR: (u16, u16) = (1024, 600);
/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

/// A process that does not outlive its test.
pub struct Process(Option<Child>);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let child = command.stdout(Stdio::piped()).spawn();
        Self(Some(child.unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"))))
    }

    pub fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    /// How often its main thread has slept. This stands still while it waits for a processor.
    pub fn sleep_count(&self) -> u64 {
        let path = format!("/proc/{}/status", self.0.as_ref().unwrap().id());
        let status = std::fs::read_to_string(path).unwrap();
        let count = status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
        count.unwrap().trim().parse().unwrap()
    }

    pub fn has_ended(&mut self) -> bool {
        self.child().try_wait().unwrap().is_some()
    }

    /// Waits for it to end.
    pub fn output(mut self) -> Output {
        wait_until("it ends", || self.has_ended());
        self.0.take().unwrap().wait_with_output().unwrap()
    }

    /// Waits for it to end, and gives its report.
    pub fn report(self) -> Value {
        last_line_of(self.output())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            // Both fail only if it has ended by itself.
            let _ = (child.kill(), child.wait());
        }
    }
}

pub fn wait_until(what: &str, mut happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !happened() {
        assert!(start.elapsed() < TIMEOUT, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(30));
    }
}

pub struct Desktop {
    pub display: String,
    connection: RustConnection,
    config: tempfile::TempDir,
    manager: Option<Process>,
    pub server: Process,
}

impl Desktop {
    /// Xvfb, with openbox.
    pub fn start(server_options: &[&str]) -> Self {
        Self::bare(24, server_options).managed()
    }

    /// Xvfb, with no window manager.
    pub fn bare(depth: u8, server_options: &[&str]) -> Self {
        let screen = format!("{}x{}x{depth}", MONITOR.0, MONITOR.1);
        Self::on(Command::new("Xvfb").args(["-screen", "0", &screen]).args(server_options))
    }

    pub fn on(server: &mut Command) -> Self {
        let options = ["-displayfd", "1", "-nolisten", "tcp", "-noreset"];
        let mut server = Process::start(server.args(options).stderr(Stdio::null()));
        let mut number = String::new();
        BufReader::new(server.child().stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let (connection, _) = x11rb::connect(Some(&display)).unwrap();
        Self { display, connection, config: tempfile::tempdir().unwrap(), manager: None, server }
    }

    pub fn managed(self) -> Self {
        // It runs this command once it is ready to manage windows.
        let mut openbox = Command::new("openbox");
        openbox.args(["--startup", "echo ready"]).env("DISPLAY", &self.display);
        let mut manager = Process::start(openbox.stderr(Stdio::null()));
        let lines = BufReader::new(manager.child().stdout.as_mut().unwrap()).lines();
        assert!(lines.map_while(Result::ok).any(|line| line == "ready"));
        let desktop = Self { manager: Some(manager), ..self };
        // The first key changes the server's keyboard, and openbox misses shortcuts while it adapts.
        desktop.run("xdotool key shift");
        desktop
    }

    /// A window manager that knows nothing of fullscreen or of an active window.
    pub fn start_twm(&self) -> Process {
        let options = self.config.path().join("twmrc");
        // Otherwise each window waits for a click to place it.
        std::fs::write(&options, "RandomPlacement\n").unwrap();
        let mut twm = Command::new("twm");
        twm.arg("-f").arg(options).env("DISPLAY", &self.display).env("LC_ALL", "C");
        let twm = Process::start(&mut twm);
        let (x, root) = (&self.connection, self.connection.setup().roots[0].root);
        let attributes = |window| x.get_window_attributes(window).unwrap().reply().unwrap();
        wait_until("twm manages windows", || {
            attributes(root).all_event_masks.contains(EventMask::SUBSTRUCTURE_REDIRECT)
        });
        // It grabs the server as it starts, and has finished once it maps a window.
        let (probe, class) = (x.generate_id().unwrap(), WindowClass::INPUT_OUTPUT);
        x.create_window(0, probe, root, 0, 0, 1, 1, 0, class, 0, &Default::default()).unwrap();
        x.map_window(probe).unwrap();
        wait_until("twm is ready", || attributes(probe).map_state == MapState::VIEWABLE);
        twm
    }

    /// Runs a program on this desktop, with space-separated arguments.
    pub fn run(&self, line: &str) {
        let mut words = line.split_whitespace();
        let mut command = Command::new(words.next().unwrap());
        printed(command.args(words).env("DISPLAY", &self.display).output().unwrap());
    }

    /// Starts `panzer`, and waits until its window has the focus and a picture.
    pub fn open(&self, arguments: &str) -> Window<'_> {
        self.show(panzer(arguments))
    }

    /// The same, for a command that runs `panzer` and ends with its arguments.
    pub fn show(&self, mut command: Command) -> Window<'_> {
        let before = self.active_window();
        command.env("DISPLAY", &self.display).env("XDG_CONFIG_HOME", self.config.path());
        let process = Process::start(command.arg("--json"));
        wait_until("a window opens", || ![0, before].contains(&self.active_window()));
        let window = Window { desktop: self, id: self.active_window(), process };
        wait_until("it shows a picture", || window.has_loaded());
        window
    }

    /// Where the game keeps its files on this desktop.
    pub fn game_folder(&self) -> PathBuf {
        self.config.path().join("panzerjaeger")
    }

    pub fn stored(&self, name: &str) -> String {
        std::fs::read_to_string(self.game_folder().join(name)).unwrap_or_default()
    }

    pub fn wait_until_stored(&self, name: &str, words: &str) {
        wait_until(&format!("{name} has {words}"), || self.stored(name).contains(words));
    }

    pub fn active_window(&self) -> u32 {
        let (x, root) = (&self.connection, self.connection.setup().roots[0].root);
        if self.manager.is_none() {
            // The first two numbers mean no window.
            let focus = x.get_input_focus().unwrap().reply().unwrap().focus;
            return if focus > 1 { focus } else { 0 };
        }
        let name = x.intern_atom(false, b"_NET_ACTIVE_WINDOW").unwrap().reply().unwrap().atom;
        let property = x.get_property(false, root, name, AtomEnum::WINDOW, 0, 1).unwrap();
        let named = property.reply().unwrap().value32().and_then(|mut ids| ids.next());
        // It may still name a window that has closed, whose number the next one will get.
        named.filter(|&id| x.get_geometry(id).unwrap().reply().is_ok()).unwrap_or(0)
    }
}

pub struct Window<'a> {
    desktop: &'a Desktop,
    pub id: u32,
    pub process: Process,
}

impl Window<'_> {
    pub fn size(&self) -> (u16, u16) {
        let geometry = self.desktop.connection.get_geometry(self.id).unwrap().reply().unwrap();
        (geometry.width, geometry.height)
    }

    /// As `0x00RRGGBB`, in rows from the top, or none while the window is changing size.
    pub fn pixels(&self) -> Vec<u32> {
        let (width, height) = self.size();
        let x = &self.desktop.connection;
        let image = x.get_image(ImageFormat::Z_PIXMAP, self.id, 0, 0, width, height, !0);
        let Ok(image) = image.unwrap().reply() else { return Vec::new() };
        let mut visuals = x.setup().roots[0].allowed_depths.iter().flat_map(|it| &it.visuals);
        let visual = visuals.find(|visual| visual.visual_id == image.visual).unwrap();
        let cells = image.data.chunks(image.data.len() / usize::from(width) / usize::from(height));
        let values =
            cells.map(|cell| cell.iter().rfold(0, |all, &byte| all << 8 | u64::from(byte)));
        let masks = [visual.red_mask, visual.green_mask, visual.blue_mask].map(u64::from);
        let level = |value: u64, mask: u64| (((value & mask) * 255 + mask / 2) / mask) as u32;
        values
            .map(|value| masks.iter().fold(0, |all, &mask| all << 8 | level(value, mask)))
            .collect()
    }

    /// What the screenshot key saves.
    pub fn screenshot(&self) -> RgbImage {
        let path = self.desktop.game_folder().join("screenshots/panzer-0001.png");
        self.desktop.run("xdotool key F12");
        wait_until("there is a screenshot", || image::open(&path).is_ok());
        let saved = image::open(&path).unwrap().into_rgb8();
        std::fs::remove_file(path).unwrap();
        saved
    }

    /// Before that it is black, but for one word.
    fn has_loaded(&self) -> bool {
        let pixels = self.pixels();
        let lit = Vec::from_iter(pixels.iter().filter(|&&pixel| pixel != 0));
        lit.len() > pixels.len() / 10 && std::collections::HashSet::<_>::from_iter(lit).len() > 100
    }

    /// Pushes the mouse far to the left, and tells whether the pointer stayed in the window.
    pub fn holds_pointer(&self) -> bool {
        self.desktop.run("xdotool mousemove_relative -- -3600 0");
        self.desktop.connection.query_pointer(self.id).unwrap().reply().unwrap().win_x >= 0
    }

    /// Asks it to close, as a window manager would, and gives its report.
    pub fn close(self) -> Value {
        let x = &self.desktop.connection;
        let atom =
            |name: &str| x.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let request = [atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let message = ClientMessageEvent::new(32, self.id, atom("WM_PROTOCOLS"), request);
        x.send_event(false, self.id, EventMask::NO_EVENT, message).unwrap().check().unwrap();
        self.report()
    }

    /// Waits for the program to end, and gives its report.
    pub fn report(self) -> Value {
        self.process.report()
    }
}
