//! The SOURCE arguments that `learn` and `search` share.

use std::path::PathBuf;
use std::time::Duration;

use clap::ArgGroup;

/// Where answers come from. A command adds sources of its own to the group `source`.
#[derive(clap::Args)]
#[group(skip)]
#[command(group(ArgGroup::new("source").required(true)))]
pub struct SourceFlags {
    /// A known model, hidden behind an exact teacher
    #[arg(long, value_name = "FILE", group = "source", help_heading = "Source")]
    pub target: Option<PathBuf>,
    /// A shell command that answers one JSON request a line
    #[arg(long, value_name = "CMD", group = "source", help_heading = "Source")]
    pub oracle: Option<String>,
    /// How long to wait for one reply [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Source")]
    pub timeout: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected seconds above 0, such as 2.5")
}
