//! The dedicated server: text only, and built without the `client` feature if need be.

mod console;
mod log;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, value_parser};
use files::disk;
use log::Log;
use net::limits::DEFAULT_PORT;
use net::server::{AdminCommand, BanList};
use net::{MatchSettings, Password, Rules, Server, ServerConfig, clean};
use panzerjaeger::ONLINE_MODES;
use sim::multiplayer::{Choice, MAX_PLAYERS};
use std::io::{self, Write};
use std::net::{Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

const USAGE_ERROR: u8 = 2;
const MAX_ERROR_CHARS: usize = 500;

/// Panzerjäger's dedicated server. It takes commands on standard input and logs to standard output,
/// and Ctrl+C stops it.
#[derive(Parser)]
#[command(name = "panzer-server", version, after_help = options_help())]
struct Cli {
    #[arg(long, value_parser = mode())]
    mode: Rules,
    /// Where to listen; [::] is every address, of IPv4 too. With port 0, the log says which was free
    #[arg(long, value_name = "ADDR:PORT", default_value_t = (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into())]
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
    /// Keep out whoever lacks it [default: PANZER_PASSWORD, which the list of processes does not show]
    #[arg(long, value_name = "TEXT")]
    password: Option<String>,
    /// As the list of games shows it
    #[arg(long, default_value = "Dedicated server")]
    name: String,
    /// Set an option of the match; may be repeated
    #[arg(long = "set", value_name = "OPTION=VALUE")]
    settings: Vec<String>,
    /// Where bans.toml lives [default: the system's usual folder]
    #[arg(long, value_name = "DIR")]
    config_dir: Option<PathBuf>,
}

fn main() -> ExitCode {
    let parsed = match Cli::try_parse() {
        Ok(cli) => cli.config().map(|config| (cli, config)),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            let text = error.to_string();
            let summary = text.trim_start_matches("error: ").split("\n\n").next();
            Err(summary.unwrap_or_default().into())
        }
    };
    let (message, status) = match parsed.map(|(cli, config)| serve(cli, config)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => (format!("{error:#}"), ExitCode::FAILURE),
        Err(error) => (format!("{error} (see `panzer-server --help`)"), USAGE_ERROR.into()),
    };
    // If this fails, there is nowhere else to report it.
    let _ = writeln!(io::stderr(), "panzer-server: {}", clean(&message, MAX_ERROR_CHARS));
    status
}

fn serve(Cli { bind: address, config_dir, .. }: Cli, config: ServerConfig) -> Result<()> {
    static STOP: AtomicBool = AtomicBool::new(false);
    // Closing its terminal only closes its input. This comes before any thread, so all inherit it.
    #[cfg(unix)]
    let _ = nix::sys::signal::SigSet::from(nix::sys::signal::SIGHUP).thread_block();
    let (mode, seats) = (config.rules.name, config.settings.seats);
    let bans = BanList::open(config_dir.or_else(disk::usual_folder).as_deref())?;
    let server = Server::bind(address, ServerConfig { bans, ..config })
        .with_context(|| format!("cannot listen on {address}; try another --bind"))?;
    ctrlc::set_handler(|| STOP.store(true, Ordering::Relaxed)).context("cannot catch Ctrl+C")?;
    let log = Log::start(io::stdout()).context("cannot start the log")?;
    log.write(&format!("Serving {mode} for up to {seats} on {}", server.address()?));
    let commands = console::start().context("cannot read commands")?;
    server.run(&STOP, |session| {
        // One a tick, so that no amount of input holds up the game.
        let outcome = commands.try_recv().map(|line| session.execute(line?.parse()?));
        session.take_log().for_each(|line| log.write(&line));
        if let Ok(Err(error)) = outcome {
            log.write(&format!("Error: {}", clean(&error, MAX_ERROR_CHARS)));
        }
    });
    log.write("Stopped");
    log.close();
    Ok(())
}

impl Cli {
    fn config(&self) -> Result<ServerConfig, String> {
        let defaults = ServerConfig::new(self.mode, &self.name);
        let mut settings =
            MatchSettings { seats: self.players, bots: self.bots, ..defaults.settings };
        self.mode.check_sides(settings)?;
        for setting in &self.settings {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            self.mode.set_option(&mut settings, name, value)?;
        }
        let password = Password::from_option_or_environment(self.password.as_deref())?;
        Ok(ServerConfig {
            seed: self.seed.unwrap_or(defaults.seed),
            settings,
            password,
            ..defaults
        })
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
    let commands =
        format!("Commands on standard input:\n  {}", AdminCommand::HELP.replace('\n', "\n  "));
    ONLINE_MODES.iter().map(section).chain([commands]).collect::<Vec<_>>().join("\n")
}

fn mode() -> impl TypedValueParser<Value = Rules> {
    let find = |name: String| ONLINE_MODES.iter().find(|rules| rules.name == name).copied();
    PossibleValuesParser::new(ONLINE_MODES.iter().map(|rules| rules.name))
        .try_map(move |name| find(name).ok_or("there is no such mode"))
}
