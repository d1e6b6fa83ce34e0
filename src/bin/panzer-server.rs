//! The dedicated server: text only, and built without the `client` feature if need be.

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, value_parser};
use panzerjaeger::net::limits::{DEFAULT_PORT, LONGEST_PASSWORD};
use panzerjaeger::net::{Config, RULES, Rules, Server, Terms, clean};
use panzerjaeger::sim::multiplayer::{Choice, MAX_PLAYERS};
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, SystemTime};

const WRONG_USAGE: u8 = 2;
const LONGEST_COMPLAINT: usize = 500;
/// Lines of the log that can wait for its reader. Any more are dropped.
const WAITING_LINES: usize = 1024;
/// How long a server that has stopped waits for its log to be read.
const LAST_WORDS: Duration = Duration::from_secs(2);

/// Panzerjäger's dedicated server. It logs to standard output, and Ctrl+C stops it.
#[derive(Parser)]
#[command(name = "panzer-server", version, after_help = options_help())]
struct Cli {
    #[arg(long, value_parser = mode())]
    mode: Rules,
    /// Where to listen. With port 0, the log says which was free
    #[arg(long, value_name = "ADDR:PORT", default_value_t = (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into())]
    bind: SocketAddr,
    /// How many people may join
    #[arg(long, value_name = "N", default_value_t = MAX_PLAYERS as u8, value_parser = value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    players: u8,
    /// Computer opponents, which give way when a match is full [default: one in each empty seat]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..MAX_PLAYERS as i64))]
    bots: Option<u8>,
    /// Of the first match; each later one has the next [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Keep out whoever lacks it
    #[arg(long, value_name = "TEXT", value_parser = password)]
    password: Option<String>,
    /// As the list of games shows it
    #[arg(long, default_value = "Dedicated server")]
    name: String,
    /// Set an option of the match; may be repeated
    #[arg(long = "set", value_name = "OPTION=VALUE")]
    settings: Vec<String>,
}

fn main() -> ExitCode {
    let parsed = match Cli::try_parse() {
        Ok(cli) => cli.config().map(|config| (cli.bind, config)),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(mistake) => {
            let text = mistake.to_string();
            let said = text.trim_start_matches("error: ").split("\n\n").next();
            Err(said.unwrap_or_default().into())
        }
    };
    let (complaint, status) = match parsed.map(|(address, config)| serve(address, config)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => (format!("{error:#}"), ExitCode::FAILURE),
        Err(mistake) => (format!("{mistake} (see `panzer-server --help`)"), WRONG_USAGE.into()),
    };
    // There is nowhere left to report a failure to report.
    let _ = writeln!(io::stderr(), "panzer-server: {}", clean(&complaint, LONGEST_COMPLAINT));
    status
}

fn serve(address: SocketAddr, config: Config) -> Result<()> {
    static STOP: AtomicBool = AtomicBool::new(false);
    let (mode, seats) = (config.rules.name, config.terms.seats);
    let server = Server::bind(address, config)
        .with_context(|| format!("cannot listen on {address}; try another --bind"))?;
    ctrlc::set_handler(|| STOP.store(true, Ordering::Relaxed)).context("cannot catch Ctrl+C")?;
    let log = Log::start(io::stdout()).context("cannot start the log")?;
    log.note(&format!("Serving {mode} for up to {seats} on {}", server.address()?));
    server.run(&STOP, |line| log.note(line));
    log.note("Stopped");
    log.close();
    Ok(())
}

/// It is written on a thread of its own, so that the game goes on if nobody reads it.
struct Log {
    lines: SyncSender<String>,
    /// Hangs up once all is written.
    written: Receiver<()>,
}

impl Log {
    fn start(mut out: impl Write + Send + 'static) -> io::Result<Self> {
        let (lines, waiting) = mpsc::sync_channel::<String>(WAITING_LINES);
        let (writing, written) = mpsc::channel::<()>();
        thread::Builder::new().name("log".into()).spawn(move || {
            for line in waiting {
                let _ = out.write_all(line.as_bytes());
            }
            drop(writing);
        })?;
        Ok(Self { lines, written })
    }

    /// With the time of day in UTC.
    fn note(&self, line: &str) {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        let (hours, minutes, seconds) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
        let _ = self.lines.try_send(format!("{hours:02}:{minutes:02}:{seconds:02} {line}\n"));
    }

    fn close(self) {
        drop(self.lines);
        let _ = self.written.recv_timeout(LAST_WORDS);
    }
}

impl Cli {
    fn config(&self) -> Result<Config, String> {
        let rules = self.mode;
        if !rules.drop_in && self.players == 1 && self.bots.unwrap_or(0) == 0 {
            return Err(format!("{} needs two sides; give more --players or --bots", rules.name));
        }
        let mut terms = Terms { seats: self.players, bots: self.bots, ..rules.usual_terms() };
        for setting in &self.settings {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            let option = Choice::among(rules.options, name)?;
            terms.options[option] = rules.options[option].index_of(value)?;
        }
        let usual = Config::new(rules, &self.name, self.password.as_deref().unwrap_or_default());
        Ok(Config { seed: self.seed.unwrap_or(usual.seed), terms, ..usual })
    }
}

fn options_help() -> String {
    let line = |option: &Choice| {
        let (values, default) =
            (option.values.join("|"), option.values[usize::from(option.default)]);
        format!("  {}={values} [default: {default}]\n", option.name).to_lowercase()
    };
    let section = |rules: &Rules| {
        format!(
            "Options of {}:\n{}",
            rules.name,
            rules.options.iter().map(line).collect::<String>()
        )
    };
    RULES.iter().map(section).collect::<Vec<_>>().join("\n")
}

fn mode() -> impl TypedValueParser<Value = Rules> {
    let find = |name: String| RULES.iter().find(|rules| rules.name == name).copied();
    PossibleValuesParser::new(RULES.iter().map(|rules| rules.name))
        .try_map(move |name| find(name).ok_or("there is no such mode"))
}

/// One that can be typed into the menu.
fn password(text: &str) -> Result<String, String> {
    let fits = text.chars().count() <= LONGEST_PASSWORD && !text.contains(char::is_control);
    fits.then(|| text.into()).ok_or(format!("give up to {LONGEST_PASSWORD} printable characters"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_that_nobody_reads_drops_lines_and_holds_nothing_up() {
        // Far more than the queue and a pipe hold together.
        const LINES: usize = 50_000;
        let (reader, writer) = io::pipe().unwrap();
        let log = Log::start(writer).unwrap();
        (0..LINES).for_each(|number| log.note(&format!("{number:>99}")));
        log.close();
        let text = io::read_to_string(reader).unwrap();
        assert!((WAITING_LINES..LINES).contains(&text.lines().count()));
        assert!(text.lines().next().unwrap().ends_with(" 0"));
    }
}
