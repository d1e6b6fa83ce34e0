//! `panzer-server` and `panzer join`, as real processes.

use super::hostile::junk;
use super::relay::{LOSSY, Relay, loopback};
use crate::desktop::Process;
use crate::namespace::Namespace;
use crate::{number, panzer, printed, refuses, report};
use serde_json::Value;
use sim::rng::Rng;
use std::io::{BufRead, BufReader, Lines, Write};
use std::net::SocketAddr;
use std::os::unix::fs::PermissionsExt;
use std::process::{ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

const SERVER: &str = env!("CARGO_BIN_EXE_panzer-server");
/// Linux counts a process's time in these.
const JIFFIES_PER_SECOND: f64 = 100.0;

fn server(arguments: &str) -> Command {
    let mut command = Command::new(SERVER);
    command.args(arguments.split_whitespace()).env_remove("DISPLAY").env_remove("PANZER_PASSWORD");
    // No test may reach the bans of whoever runs it.
    command.env("XDG_CONFIG_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/config"));
    command
}

struct Dedicated {
    process: Process,
    log: Lines<BufReader<ChildStdout>>,
    address: SocketAddr,
}

impl Dedicated {
    fn start(arguments: &str) -> Self {
        Self::run(server(arguments).args(["--bind", "127.0.0.1:0"]))
    }

    fn run(command: &mut Command) -> Self {
        let mut process = Process::start(command.stdin(Stdio::piped()));
        let mut log = BufReader::new(process.child().stdout.take().unwrap()).lines();
        let address = log.next().unwrap().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
        Self { process, log, address }
    }

    fn await_line(&mut self, words: &str) {
        assert!(self.log.any(|line| line.unwrap().contains(words)), "the log lacks {words}");
    }

    fn type_in(&mut self, text: impl AsRef<[u8]>) {
        self.process.child().stdin.as_mut().unwrap().write_all(text.as_ref()).unwrap();
    }

    fn signal(&mut self, signal: &str) {
        let id = self.process.child().id().to_string();
        printed(Command::new("kill").args([signal, &id]).output().unwrap());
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
fn a_client_is_refused_admitted_and_told_when_the_server_stops() {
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
        server.signal("-INT");
    });
    server.await_line("Stopped");
    assert!(server.process.child().wait().unwrap().success());
}

#[test]
fn the_password_can_come_from_the_environment_and_is_never_shown() {
    let mut command = server("--mode arena --bots 0 --bind 127.0.0.1:0");
    let locked = Dedicated::run(command.env("PANZER_PASSWORD", "sesame"));
    let with = |password: &str, address, arguments| {
        let mut command = join(address, arguments);
        command.env("PANZER_PASSWORD", password);
        command
    };
    refuses(&mut with("", locked.address, ""), 1, "needs a password");
    report(&mut with("sesame", locked.address, "--ticks 0"));
    report(&mut with("stale", locked.address, "--ticks 0 --password sesame"));
    let open = Dedicated::start("--mode arena");
    refuses(&mut with("sesame", open.address, ""), 1, "has no password, so it cannot prove");

    refuses(command.env("PANZER_PASSWORD", "sesame\r"), 2, "PANZER_PASSWORD takes up to 64");
    for output in [command.output().unwrap(), command.arg("--help").output().unwrap()] {
        assert!(
            !String::from_utf8([output.stdout, output.stderr].concat()).unwrap().contains("sesame")
        );
    }
}

#[test]
fn a_killed_client_is_back_in_its_seat_with_the_key_in_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Dedicated::start("--mode command --players 1 --bots 1");
    let own = format!("--name Ada --config-dir {}", folder.path().display());
    let crashing = Process::start(&mut join(server.address, &own));
    server.await_line("Match 1 begins");
    drop(crashing);
    refuses(&mut join(server.address, "--name Ada"), 1, "server is full");
    let watcher = report(&mut join(server.address, "--spectate --ticks 30"));
    assert_eq!([&watcher["seat"], &watcher["watching"]], [&Value::Null, &"Ada".into()]);
    let back = report(&mut join(server.address, &format!("{own} --ticks 30")));
    assert_eq!([&back["seat"], &back["watching"]], [&1.into(), &Value::Null]);
    server.await_line("Ada is back");
    let mode = fs::metadata(folder.path().join("identity.toml")).unwrap().permissions().mode();
    assert_eq!(mode & 0o077, 0);
}

#[test]
fn the_stored_key_is_the_one_that_the_stored_bans_name() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["bans.toml", "identity.toml"] {
        fs::copy(format!("tests/stored/{name}"), folder.path().join(name)).unwrap();
    }
    let own = format!("--config-dir {}", folder.path().display());
    let server = Dedicated::start(&format!("--mode arena {own}"));
    refuses(&mut join(server.address, &own), 1, "banned");
    report(&mut join(server.address, "--ticks 0"));
}

#[test]
fn the_server_obeys_its_input_outlives_it_and_remembers_its_bans() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = format!("--mode arena --bots 0 --config-dir {}", folder.path().display());
    let mut server = Dedicated::start(&arguments);
    server.type_in([&b"\xff\n"[..], &[b'x'; 5000], b"\n\nset kills=50\r\nstatus\n"].concat());
    for words in ["not UTF-8", "over 1024 bytes", "captures=3 kills=50"] {
        server.await_line(words);
    }
    let address = server.address;
    for (verb, words) in [("kick", "kicked"), ("ban", "banned")] {
        thread::scope(|scope| {
            scope.spawn(|| refuses(&mut join(address, "--name Zoë"), 1, words));
            server.await_line("Zoë joined");
            server.type_in(format!("{verb} zoë\n"));
        });
    }
    server.type_in("bans");
    server.process.child().stdin = None;
    server.await_line("#1 Zoë at 127.0.0.1/32");
    server.signal("-HUP");
    refuses(&mut join(address, ""), 1, "banned");

    let mut server = Dedicated::start(&arguments);
    refuses(&mut join(server.address, ""), 1, "banned");
    server.type_in("unban #1\n");
    server.await_line("Unbanned Zoë");
    report(&mut join(server.address, "--ticks 0"));
}

#[test]
#[ignore = "needs network namespaces"]
fn by_default_it_serves_ipv4_and_ipv6_or_whichever_the_machine_has() {
    let namespace = Namespace::alone();
    let join = |host| namespace.enter(&panzer(&format!("join {host} --headless --ticks 0")));
    let mut dedicated = Dedicated::run(&mut namespace.enter(&server("--mode command")));
    for (host, logged) in [("127.0.0.1", "from 127.0.0.1:"), ("::1", "from [::1]:")] {
        report(&mut join(host));
        dedicated.await_line(logged);
    }
    drop(dedicated);
    namespace.run("echo 1 > /proc/sys/net/ipv6/conf/lo/disable_ipv6");
    let _dedicated = Dedicated::run(&mut namespace.enter(&server("--mode command")));
    report(&mut join("localhost"));
}

/// A client's firewall lets in no reply from another address.
#[test]
#[ignore = "needs network namespaces"]
fn a_server_with_several_addresses_answers_from_the_one_that_was_asked() {
    let [host, guest] = Namespace::pair();
    for address in ["10.9.0.3/24", "fd09::1/64 nodad", "fd09::3/64 nodad"] {
        host.run(&format!("ip address add {address} dev lan"));
    }
    guest.run("ip address add fd09::2/64 nodad dev lan");
    // Rules that come before local delivery act as a firewall.
    guest.run("for f in -4 -6; do ip $f rule add priority 2 table local; ip $f rule delete priority 0; done");
    let _dedicated = Dedicated::run(&mut host.enter(&server("--mode command")));
    refuses(&mut host.enter(&server("--mode command --bind 10.9.0.3:19440")), 1, "cannot listen");
    for (asked, other) in [
        ("10.9.0.1", "10.9.0.3"),
        ("10.9.0.3", "10.9.0.1"),
        ("fd09::1", "fd09::3"),
        ("fd09::3", "fd09::1"),
    ] {
        let family = if asked.contains(':') { "-6" } else { "-4" };
        let rule = |verb| format!("ip {family} rule {verb} from {other} priority 1 blackhole");
        guest.run(&rule("add"));
        report(&mut guest.enter(&panzer(&format!("join {asked} --headless --ticks 0"))));
        guest.run(&rule("delete"));
    }
}

#[test]
#[ignore = "needs network namespaces"]
fn a_name_is_joined_at_whichever_of_its_addresses_answers() {
    let (namespace, hosts) = (Namespace::alone(), tempfile::NamedTempFile::new().unwrap());
    fs::write(&hosts, "::1 game\n127.0.0.2 game\n127.0.0.3 game\n").unwrap();
    let script = format!("mount --bind {} /etc/hosts && exec \"$@\"", hosts.path().display());
    for address in ["[::1]", "127.0.0.2", "127.0.0.3"] {
        let server = server(&format!("--mode command --bind {address}:19440"));
        let _dedicated = Dedicated::run(&mut namespace.enter(&server));
        let mut join = Command::new("unshare");
        join.args(["--mount", "sh", "-c", &script, "sh", env!("CARGO_BIN_EXE_panzer")]);
        report(&mut namespace.enter(join.args(["join", "game", "--headless", "--ticks", "0"])));
    }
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
    let (mut relay, mut rng) = (Relay::new(server.address, LOSSY, 1), Rng::new(1, 0));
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
                let length = rng.int(0, 100);
                route.socket.send_to(&junk(&mut rng, length), relay.server).unwrap();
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

fn eight_play_the_arena(choices: &str) {
    let reports = eight_play(&format!("--mode arena --seed 1 --set minutes=3 {choices}"), 4000);
    let errors =
        Vec::from_iter(reports.iter().map(|report| number(&report["prediction_error_p99_m"])));
    let kills: f64 = reports.iter().map(|report| number(&report["kills"])).sum();
    println!("{kills} kills, and errors of {errors:?} m");
    assert!(kills >= 8.0 && errors.iter().all(|&error| error < 0.5));
}

#[test]
#[ignore = "takes three minutes"]
fn eight_clients_play_an_arena_match_over_a_lossy_link() {
    eight_play_the_arena("--set kills=50");
}

#[test]
#[ignore = "takes three minutes"]
fn eight_clients_team_up_over_a_lossy_link() {
    eight_play_the_arena("--set rules=teams --set map=viaduct --set kills=50");
}

#[test]
#[ignore = "takes three minutes"]
fn eight_clients_capture_the_flag_over_a_lossy_link() {
    eight_play_the_arena("--set rules=flag --set map=market --set captures=10");
}

#[test]
#[ignore = "takes three minutes"]
fn eight_clients_fight_a_war_of_two_hundred_units_over_a_lossy_link() {
    let reports = eight_play("--mode command --seed 1 --set minutes=3 --set funds=4000", 16_000);
    let fallen: f64 = reports.iter().map(|report| number(&report["deaths"])).sum();
    println!("{} won, and {fallen} units fell", reports[0]["winner"]);
    assert!(fallen >= 200.0 && reports[0]["winner"].is_string());
}

#[test]
#[ignore = "takes three minutes"]
fn eight_clients_fight_in_two_alliances_over_a_lossy_link() {
    let arguments = "--mode command --seed 1 --set minutes=3 --set funds=4000 --set teams=2";
    let reports = eight_play(arguments, 16_000);
    let fallen: f64 = reports.iter().map(|report| number(&report["deaths"])).sum();
    println!("{} won, and {fallen} units fell", reports[0]["winner"]);
    assert!(fallen >= 100.0 && reports[0]["winner"].is_string());
}
