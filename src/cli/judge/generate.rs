//! `mazeway gen`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::files::{self, Pair};
use super::{MarkerPair, Problem, Task};
use crate::cli::{Outcome, input};
use crate::judge::{Case, Letters, Markers, Shower, Test, suite};
use crate::repair::Maze;

#[derive(clap::Args)]
#[command(after_help = [families::<Maze>(), families::<Letters>(), families::<Shower>()].join("\n"))]
pub struct Args {
    #[arg(ignore_case = true, required_unless_present = "input")]
    problem: Option<Problem>,
    /// Write a case for another problem, whose input this text or file describes; see `mazeway stress --help`
    #[arg(long, value_name = "FORMAT", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["problem", "family", "suite", "markers"])]
    input: Option<String>,
    /// The kind of case: see below
    #[arg(long, value_name = "NAME", default_value = "random")]
    family: String,
    /// The side of the grid, or of the meteors' square [default: the judge's largest; with --input, any]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The same seed gives the same case on every machine
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Write .in and .ans files that catch every mistake mazeway knows
    #[arg(long, value_name = "DIR", conflicts_with_all = ["family", "size"])]
    suite: Option<PathBuf>,
    /// The letters for repair's start and exit
    #[arg(long, value_name = "PAIR", ignore_case = true, default_value = "RE")]
    markers: MarkerPair,
}

fn families<C: Case>() -> String {
    let heading = format!("Families of {} (legal up to --size {}):\n", C::PROBLEM, C::SIDES.end());
    C::FAMILIES
        .iter()
        .fold(heading, |list, family| list + &format!("  {:16} {}\n", family.name, family.about))
}

pub fn run(args: Args) -> Result<Outcome> {
    if let Some(problem) = args.problem {
        return problem.dispatch(args);
    }
    let format = files::format(&args.input.unwrap_or_default())?;
    io::stdout().write_all(format.generate(args.size, args.seed).text().as_bytes())?;
    Ok(Outcome::Answered)
}

impl Task for Args {
    fn run<C: Case>(self) -> Result<Outcome> {
        let text = match &self.suite {
            Some(folder) => write_suite::<C>(folder, self.seed, self.markers.into())?,
            None => {
                let unknown =
                    || format!("there is no family {:?}\n\n{}", self.family, families::<C>().trim_end());
                let family = C::family(&self.family).with_context(unknown)?;
                let side = self.size.unwrap_or(*C::SIDES.end());
                family.generate(side, self.seed).context("--size")?.text(self.markers.into())
            }
        };
        io::stdout().write_all(text.as_bytes())?;
        Ok(Outcome::Answered)
    }
}

/// Returns a line that sums it up.
fn write_suite<C: Case>(folder: &Path, seed: u64, markers: Markers) -> Result<String> {
    let mut count = 0;
    for (name, case) in suite::<C>(seed) {
        count += 1;
        Pair::new(folder, &format!("{count:03}-{name}"), &[])?.save(&Test::new(case, markers))?;
    }
    let known = C::MISTAKES.len();
    Ok(format!("wrote {count} tests to {}; they catch all {known} known mistakes\n", input::name(folder)))
}
