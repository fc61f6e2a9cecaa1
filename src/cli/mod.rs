//! The `mazeway` command: arguments and exit codes, with one short module a subcommand.

mod cases;
mod escape;
mod evacuate;
mod failure;
mod hints;
mod input;
mod judge;
mod maps;
mod output;
mod progress;
mod queue;
mod repair;
mod route;
mod words;

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::Result;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser};

use crate::stop;

/// Can I get out of this grid, and how?
#[derive(Parser)]
#[command(name = "mazeway", bin_name = "mazeway", version, max_term_width = 100, defer = true)]
#[command(after_help = "Exit codes: 0 answered, 1 a check found a fault, 2 bad input or usage.")]
enum Command {
    /// The fewest edits that make a robot's commands reach the exit
    Repair(repair::Args),
    /// Where arrows or water lead: watersheds, flow accumulation and streams from a DEM or a D8 raster,
    /// and the loops in a grid of arrows
    Escape(escape::Args),
    /// Routes and deadlines for leaving a fire or a flood, or a shower of meteors
    Evacuate(evacuate::Args),
    /// The shortest or cheapest route on a map, a cost distance, or a flow field
    Route(route::Args),
    #[command(flatten)]
    Judge(judge::Command),
    /// Print a script that completes mazeway's arguments in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// How a subcommand ended, if its input was good. The value is the exit code.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Answered = 0,
    FoundFault = 1,
    /// By Ctrl-C, as a shell reports it.
    Interrupted = 130,
}

const BAD_INPUT: u8 = 2;

/// Runs the command and gives its exit code. The first argument is the program's name.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let parse = |matches: ArgMatches| Ok((Command::from_arg_matches(&matches)?, must_finish(&matches)));
    let outcome = match Command::command().try_get_matches_from(args).and_then(parse) {
        Ok((command, must_finish)) => {
            progress::outlast_reader(must_finish);
            stop::catch(|| command.run()).unwrap_or_else(|stopped| Err(stopped.into()))
        }
        Err(usage) => {
            let _ = usage.print();
            return if usage.use_stderr() { BAD_INPUT } else { 0 };
        }
    };
    match outcome {
        Ok(outcome) => outcome as u8,
        Err(error) if failure::is_closed_pipe(&error) => 0,
        Err(error) => {
            failure::report(&error);
            BAD_INPUT
        }
    }
}

/// Whether the run has more to give than its standard output: a verdict, or a file that it writes last.
fn must_finish(matches: &ArgMatches) -> bool {
    matches.subcommand().is_some_and(|(_, args)| {
        let mut given =
            args.ids().filter(|id| args.value_source(id.as_str()) == Some(ValueSource::CommandLine));
        given.any(|id| ["check", "picture", "out"].contains(&id.as_str()))
    })
}

impl Command {
    fn run(self) -> Result<Outcome> {
        match self {
            Self::Repair(args) => repair::run(args),
            Self::Escape(args) => escape::run(args),
            Self::Evacuate(args) => evacuate::run(args),
            Self::Route(args) => route::run(args),
            Self::Judge(command) => judge::run(command),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "mazeway", &mut script);
                io::stdout().write_all(&script)?;
                Ok(Outcome::Answered)
            }
        }
    }
}
