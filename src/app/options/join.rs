//! The options of `panzer join`.

use clap::Args;
use client::within;

#[derive(Clone, Debug, Default, Args)]
pub struct JoinOptions {
    /// The server's name or address
    #[arg(value_name = "HOST[:PORT]")]
    pub host: String,
    /// What the others see [default: the name in the settings]
    #[arg(long)]
    pub name: Option<String>,
    /// If the game has one [default: PANZER_PASSWORD, which the list of processes does not show]
    #[arg(long, value_name = "TEXT")]
    pub password: Option<String>,
    /// Watch, and take no seat
    #[arg(long)]
    pub spectate: bool,
    /// Let the autopilot play one match
    #[arg(long)]
    pub autoplay: bool,
    /// Leave after this many ticks (60 a second)
    #[arg(long, value_name = "N", value_parser = within(0..=u64::MAX))]
    pub ticks: Option<u64>,
}
