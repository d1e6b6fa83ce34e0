//! An Xbox 360 pad that exists only for one process, by umockdev.
//!
//! umockdev answers udev and the ioctls. The device file is a pipe, into which the test writes events.

use crate::desktop::Process;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixDatagram;
use std::path::PathBuf;
use std::process::{Command, Stdio};

const SYSTEM_PATH: &str = "/devices/virtual/input/input9/event9";
const PROPERTIES: [&str; 3] =
    ["DEVNAME=/dev/input/event9", "SUBSYSTEM=input", "ID_INPUT_JOYSTICK=1"];
/// MurmurHash2 of "input". libudev has the kernel drop messages with any other.
const SUBSYSTEM_HASH: u32 = 0xc1a2_8470;

/// An evdev type and code.
pub type Control = (u16, u16);
pub const A: Control = (1, 0x130);
pub const B: Control = (1, 0x131);
pub const RB: Control = (1, 0x137);
pub const START: Control = (1, 0x13b);
pub const LEFT_Y: Control = (3, 1);
pub const RIGHT_X: Control = (3, 3);
pub const RT: Control = (3, 5);
pub const DPAD_Y: Control = (3, 17);

const XBOX_BUTTONS: &[usize] =
    &[0x130, 0x131, 0x133, 0x134, 0x136, 0x137, 0x13a, 0x13b, 0x13c, 0x13d, 0x13e];
/// Each code, with its least and greatest value.
const AXES: [(usize, [i32; 2]); 8] = [
    (0, STICK),
    (1, STICK),
    (2, [0, 255]),
    (3, STICK),
    (4, STICK),
    (5, [0, 255]),
    (16, [-1, 1]),
    (17, [-1, 1]),
];
const STICK: [i32; 2] = [-32768, 32767];

pub struct MockPad {
    root: PathBuf,
    device: File,
    umockdev: Process,
    _folder: tempfile::TempDir,
}

impl MockPad {
    pub fn new() -> Self {
        Self::of([0x045e, 0x028e], XBOX_BUTTONS)
    }

    /// Another device with the same axes, by its USB vendor and product.
    pub fn of([vendor, product]: [u16; 2], buttons: &[usize]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let properties = PROPERTIES.map(|line| format!("E: {line}\n")).concat();
        let device = format!("P: {SYSTEM_PATH}\nN: input/event9\n{properties}A: dev=13:73\n");
        fs::write(folder.path().join("device"), device).unwrap();
        fs::write(folder.path().join("ioctls"), ioctls([3, vendor, product, 0x114], buttons))
            .unwrap();

        let script =
            r#"d=$UMOCKDEV_DIR/dev/input/event9; rm "$d"; mkfifo "$d"; echo "$UMOCKDEV_DIR"; cat"#;
        let mut command = Command::new("umockdev-run");
        command.args("-d device -i /dev/input/event9=ioctls -- env -u LD_PRELOAD sh -c".split(' '));
        let mut umockdev =
            Process::start(command.arg(script).current_dir(&folder).stdin(Stdio::piped()));
        let mut root = String::new();
        BufReader::new(umockdev.child().stdout.as_mut().unwrap()).read_line(&mut root).unwrap();
        let root = PathBuf::from(root.trim());
        let device = File::options().read(true).write(true).open(root.join("dev/input/event9"));
        Self { root, device: device.unwrap(), umockdev, _folder: folder }
    }

    pub fn attach(&self, mut command: Command) -> Command {
        command.env("LD_PRELOAD", "libumockdev-preload.so.0").env("UMOCKDEV_DIR", &self.root);
        command
    }

    pub fn set(&self, (kind, code): Control, value: i32) {
        let event = |kind: u16, code: u16, value: i32| {
            let time = [0; 2 * size_of::<usize>()];
            [&time[..], &kind.to_ne_bytes(), &code.to_ne_bytes(), &value.to_ne_bytes()].concat()
        };
        (&self.device).write_all(&[event(kind, code, value), event(0, 0, 0)].concat()).unwrap();
    }

    /// Moves each control to its value and back.
    pub fn tap(&self, controls: &[(Control, i32)]) {
        for &(control, value) in controls {
            self.set(control, value);
            self.set(control, 0);
        }
    }

    /// Tells the game what the udev daemon would: `action` is "add" or "remove".
    pub fn announce(&self, action: &str) {
        let properties = PROPERTIES.join("\0");
        let body = format!("ACTION={action}\0DEVPATH={SYSTEM_PATH}\0SEQNUM=1\0{properties}\0");
        // libudev's header: a magic number, its own size, the body's offset and size, and filters.
        let [magic, subsystem] = [0xfeed_cafe, SUBSYSTEM_HASH].map(u32::to_be);
        let header = [magic, 40, 40, body.len() as u32, subsystem, 0, 0, 0];
        let message = [b"libudev\0", bytemuck::bytes_of(&header), body.as_bytes()].concat();
        let mut files = fs::read_dir(&self.root).unwrap().map(Result::unwrap);
        let monitor = files.find(|file| file.file_name().to_string_lossy().starts_with("event"));
        UnixDatagram::unbound().unwrap().send_to(&message, monitor.unwrap().path()).unwrap();
    }
}

impl Drop for MockPad {
    /// This closes its input, upon which it removes its files and ends.
    fn drop(&mut self) {
        self.umockdev.child().wait().unwrap();
    }
}

/// The answers to evdev's ioctls, in umockdev's format.
fn ioctls(id: [u16; 4], buttons: &[usize]) -> String {
    let mut text = String::from("@DEV /dev/input/event9\n");
    let mut answer = |request: &str, result: usize, bytes: &[u8]| {
        let hex = String::from_iter(bytes.iter().map(|byte| format!("{byte:02X}")));
        writeln!(text, "{request} {result} {hex}").unwrap();
    };
    answer("EVIOCGID", 0, bytemuck::bytes_of(&id));
    for (kind, codes, length) in [(1, buttons, 96), (3, &AXES.map(|axis| axis.0), 8)] {
        let mut bits = vec![0; length];
        codes.iter().for_each(|code| bits[code / 8] |= 1 << (code % 8));
        answer(&format!("EVIOCGBIT({kind})"), length, &bits);
    }
    for (code, [least, most]) in AXES {
        answer(&format!("EVIOCGABS({code})"), 0, bytemuck::bytes_of(&[0, least, most, 0, 0, 0]));
    }
    text
}
