//! `panzer-server` and `panzer join`, as real processes.

use super::hostile::junk;
use super::relay::{BAD, Relay, loopback};
use crate::desktop::Process;
use crate::namespace::Namespace;
use crate::{number, panzer, printed, refuses, report};
use panzerjaeger::sim::dice::Dice;
use serde_json::Value;
use std::io::{BufRead, BufReader, Lines};
use std::net::SocketAddr;
use std::process::{ChildStdout, Command};
use std::time::{Duration, Instant};
use std::{fs, thread};

const SERVER: &str = env!("CARGO_BIN_EXE_panzer-server");
/// Linux counts a process's time in these.
const JIFFIES_PER_SECOND: f64 = 100.0;

fn server(arguments: &str) -> Command {
    let mut command = Command::new(SERVER);
    command.args(arguments.split_whitespace()).env_remove("DISPLAY");
    command
}

struct Dedicated {
    process: Process,
    log: Lines<BufReader<ChildStdout>>,
    address: SocketAddr,
}

impl Dedicated {
    fn start(arguments: &str) -> Self {
        let mut process = Process::start(server(arguments).args(["--bind", "127.0.0.1:0"]));
        let mut log = BufReader::new(process.child().stdout.take().unwrap()).lines();
        let address = log.next().unwrap().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
        Self { process, log, address }
    }

    fn await_line(&mut self, words: &str) {
        assert!(self.log.any(|line| line.unwrap().contains(words)), "the log lacks {words}");
    }

    fn seconds_of_work(&mut self) -> f64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.child().id())).unwrap();
        let times = stat.split(' ').skip(13).take(2).map(|jiffies| jiffies.parse::<f64>().unwrap());
        times.sum::<f64>() / JIFFIES_PER_SECOND
    }
}

fn join(address: SocketAddr, arguments: &str) -> Command {
    panzer(&format!("join {address} --headless --quality low --threads 1 {arguments}"))
}

#[test]
fn the_server_links_no_sound_or_window_library() {
    let libraries = printed(Command::new("ldd").arg(SERVER).output().unwrap());
    assert!(libraries.contains("libc."), "{libraries}");
    for library in ["asound", "libX", "xcb", "wayland"] {
        assert!(!libraries.contains(library), "{libraries}");
    }
}

#[test]
fn the_server_says_in_one_line_what_is_wrong() {
    let taken = loopback();
    let busy = format!("--mode arena --bind {}", taken.local_addr().unwrap());
    refuses(&mut server(&busy), 1, "cannot listen on");
    refuses(&mut server(""), 2, "--mode");
    let lonely = busy.replace("arena", "command --players 1");
    refuses(&mut server(&lonely), 2, "needs two sides");
    refuses(&mut server(&format!("{lonely} --bots 1")), 1, "cannot listen on");
    for (mistake, words) in [
        ("--players 9", "1..=8"),
        ("--set time=noon", "Day, Dusk, Night"),
        ("--set weather=fog", "Kills, Minutes"),
    ] {
        refuses(&mut server(&format!("{busy} {mistake}")), 2, words);
    }
}

#[test]
fn a_client_is_refused_let_in_and_seen_off() {
    let mut server = Dedicated::start("--mode arena --players 1 --bots 2 --password sesame");
    refuses(&mut join(server.address, ""), 1, "needs a password");
    refuses(&mut join(server.address, "--password open"), 1, "password is wrong");

    let visit = report(&mut join(server.address, "--password sesame --name Zoë --ticks 90"));
    server.await_line("Zoë left");
    assert_eq!((&visit["players"], visit["scores"].as_array().unwrap().len()), (&1.into(), 3));
    assert!(
        ["snapshots", "bytes_received", "bytes_sent"].iter().all(|key| number(&visit[key]) > 0.0)
    );

    let address = server.address;
    thread::scope(|scope| {
        scope.spawn(|| refuses(&mut join(address, "--password sesame"), 1, "host has closed"));
        server.await_line("joined");
        refuses(&mut join(address, "--password sesame"), 1, "server is full");
        let id = server.process.child().id().to_string();
        printed(Command::new("kill").args(["-INT", &id]).output().unwrap());
    });
    server.await_line("Stopped");
    assert!(server.process.child().wait().unwrap().success());
}

#[test]
#[ignore = "needs network namespaces"]
fn an_unknown_host_is_named() {
    let namespace = Namespace::alone();
    let mut join = namespace.enter(&panzer("join nowhere.invalid --headless"));
    refuses(&mut join, 1, "no host called \"nowhere.invalid\"");
}

/// Eight autopilots play through the relay, while junk comes from the first one's address. Gives
/// their reports, once it has checked them against the budgets.
fn eight_play(arguments: &str, bytes_per_second: usize) -> Vec<Value> {
    let mut server = Dedicated::start(arguments);
    let (mut relay, mut dice) = (Relay::new(server.address, BAD, 1), Dice::new(1, 0));
    let start =
        |n| Process::start(&mut join(relay.address(), &format!("--autoplay --json --name P{n}")));
    let (mut clients, began): (Vec<_>, _) = ((0..8).map(start).collect(), Instant::now());
    let log = server.log.by_ref();
    thread::scope(|scope| {
        // A log that nobody reads would fill its pipe.
        scope.spawn(|| log.map(Result::unwrap).find(|line| line.contains("match is over")));
        for turn in 0.. {
            relay.pump(began.elapsed());
            if let Some(route) = relay.routes.first().filter(|_| turn % 20 == 0) {
                let length = dice.whole(0, 100);
                route.socket.send_to(&junk(&mut dice, length), relay.server).unwrap();
            }
            if turn % 100 == 0 && clients.iter_mut().all(Process::has_ended) {
                break;
            }
            thread::sleep(Duration::from_millis(1));
        }
    });
    let load = server.seconds_of_work() / began.elapsed().as_secs_f64();
    println!("the server took {:.1}% of a core", 100.0 * load);
    assert!(load < 0.05);
    for route in &relay.routes {
        let (down, up) = (&route.received, &route.sent);
        println!(
            "down {} (most {}), up {} (most {})",
            down.mean(),
            down.peak(),
            up.mean(),
            up.peak()
        );
        assert!(down.mean() <= bytes_per_second && up.mean() <= bytes_per_second / 2);
    }
    let reports: Vec<_> = clients.into_iter().map(Process::report).collect();
    for report in &reports {
        assert_eq!(report["players"], 8);
        assert_ne!(report["outcome"], "running");
        assert_eq!(
            [&report["scores"], &report["winner"]],
            [&reports[0]["scores"], &reports[0]["winner"]]
        );
    }
    assert!(!server.process.has_ended());
    reports
}

#[test]
#[ignore = "takes three minutes"]
fn eight_clients_play_an_arena_match_over_a_bad_line() {
    let reports = eight_play("--mode arena --seed 1 --set minutes=3 --set kills=50", 4000);
    let errors =
        Vec::from_iter(reports.iter().map(|report| number(&report["prediction_error_p99_m"])));
    let kills: f64 = reports.iter().map(|report| number(&report["kills"])).sum();
    println!("{kills} kills, and errors of {errors:?} m");
    assert!(kills >= 8.0 && errors.iter().all(|&error| error < 0.5));
}

#[test]
#[ignore = "takes three minutes"]
fn eight_clients_fight_a_war_of_two_hundred_units_over_a_bad_line() {
    let reports = eight_play("--mode command --seed 1 --set minutes=3 --set funds=4000", 16_000);
    let fallen: f64 = reports.iter().map(|report| number(&report["deaths"])).sum();
    println!("{} won, and {fallen} units fell", reports[0]["winner"]);
    assert!(fallen >= 200.0 && reports[0]["winner"].is_string());
}
