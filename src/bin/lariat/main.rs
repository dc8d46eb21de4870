//! The `lariat` command: arguments, progress and printing.

mod commands;
mod input;
mod output;
mod overwrite;
mod source;
mod testing;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use lariat::{ErrorKind, Result};

use commands::{accepts, check, compile, convert, diff, equiv, info, learn, monitor, search, test};
use output::{Printer, Status};

/// Learn an automaton from a black box, check systems against it, and run it as a monitor
#[derive(Parser)]
#[command(version, after_help = Status::HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print the result as one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Learn(Box<learn::Arguments>),
    Test(Box<test::Arguments>),
    Check(check::Arguments),
    Search(search::Arguments),
    Equiv(equiv::Arguments),
    Diff(diff::Arguments),
    Accepts(accepts::Arguments),
    Compile(compile::Arguments),
    Monitor(monitor::Arguments),
    Convert(convert::Arguments),
    Info(info::Arguments),
    /// Print a completion script for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn run(command: Command, printer: Printer) -> Result<Status> {
    match command {
        Command::Learn(arguments) => learn::run(&arguments, printer),
        Command::Test(arguments) => test::run(&arguments, printer),
        Command::Check(arguments) => check::run(&arguments, printer),
        Command::Search(arguments) => search::run(&arguments, printer),
        Command::Equiv(arguments) => equiv::run(&arguments, printer),
        Command::Diff(arguments) => diff::run(&arguments, printer),
        Command::Accepts(arguments) => accepts::run(&arguments, printer),
        Command::Compile(arguments) => compile::run(&arguments, printer),
        Command::Monitor(arguments) => monitor::run(&arguments, printer),
        Command::Convert(arguments) => convert::run(&arguments, printer),
        Command::Info(arguments) => info::run(&arguments, printer),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "lariat", &mut script);
            output::print(&script).map(|()| Status::Yes)
        }
    }
}

fn main() -> ExitCode {
    let matches = Arguments::command().get_matches();
    let Arguments { command, json } =
        Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let status = overwrite::refuse(&matches)
        .and_then(|()| run(command, Printer { json }))
        .unwrap_or_else(|error| {
            // Whoever closed the pipe has stopped listening.
            if error.kind() != ErrorKind::Io(io::ErrorKind::BrokenPipe) {
                output::report(&error);
            }
            if error.kind() == ErrorKind::Budget { Status::Undecided } else { Status::Failed }
        });
    ExitCode::from(status as u8)
}
