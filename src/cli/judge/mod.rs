//! `mazeway gen`, `validate` and `stress`.

mod explain;
mod files;
mod generate;
mod stress;
mod validate;

use std::io::{ErrorKind, Write};

use anyhow::Result;

use super::Outcome;
use crate::judge::{Letters, Markers, Shower};
use crate::repair::Maze;
use explain::Explained;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Write a test case for any input format, or a whole test set for a built-in problem
    Gen(generate::Args),
    /// Check test files against the judge's format and limits, and name the mistakes they miss
    Validate(validate::Args),
    /// Find the smallest input that breaks a program, on a built-in problem or against a brute force
    Stress(Box<stress::Args>),
}

pub fn run(command: Command) -> Result<Outcome> {
    match command {
        Command::Gen(args) => generate::run(args),
        Command::Validate(args) => args.problem.dispatch(args),
        Command::Stress(args) => stress::run(*args),
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Problem {
    /// Buggy Robot (ICPC Pacific Northwest and Mid-Central 2016)
    #[value(aliases = ["buggyrobot", "buggy-robot", "buggy_robot"])]
    Repair,
    /// Maze escape (BOJ 17090)
    #[value(aliases = ["boj17090", "boj-17090", "baekjoon17090", "17090"])]
    Escape,
    /// Meteor Shower (USACO February 2008, POJ 3669)
    #[value(aliases = ["meteor", "meteors", "meteorshower", "meteor-shower", "poj3669", "poj-3669", "3669"])]
    Evacuate,
}

/// A subcommand that works alike for each problem.
trait Task {
    fn run<C: Explained>(self) -> Result<Outcome>;
}

impl Problem {
    fn dispatch(self, task: impl Task) -> Result<Outcome> {
        match self {
            Self::Repair => task.run::<Maze>(),
            Self::Escape => task.run::<Letters>(),
            Self::Evacuate => task.run::<Shower>(),
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MarkerPair {
    #[value(name = "RE")]
    RobotExit,
    #[value(name = "SG")]
    StartGoal,
}

impl From<MarkerPair> for Markers {
    fn from(pair: MarkerPair) -> Self {
        match pair {
            MarkerPair::RobotExit => Self::RobotExit,
            MarkerPair::StartGoal => Self::StartGoal,
        }
    }
}

/// Prints a `report`. The exit code tells of a fault even if nobody reads that to its end.
fn finish(report: &str, outcome: Outcome) -> Result<Outcome> {
    match anstream::stdout().write_all(report.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(outcome),
    }
}
