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
use std::time::SystemTime;

const WRONG_USAGE: u8 = 2;
const LONGEST_COMPLAINT: usize = 500;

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
    log(&format!("Serving {mode} for up to {seats} on {}", server.address()?));
    server.run(&STOP, log);
    log("Stopped");
    Ok(())
}

/// With the time of day in UTC. The game goes on if nobody reads the log.
fn log(line: &str) {
    let seconds = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
    let (hours, minutes, seconds) = (seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    let _ = writeln!(io::stdout(), "{hours:02}:{minutes:02}:{seconds:02} {line}");
}

impl Cli {
    fn config(&self) -> Result<Config, String> {
        let rules = self.mode;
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
