//! `mazeway evacuate`.

mod hazard;
mod report;

use std::path::PathBuf;

use anyhow::Result;

use super::input::Input;
use super::output::{self, Output};
use super::{Outcome, cases};
use crate::evacuate::meteor_shower;
use crate::formats::contest;
use crate::view::Scene;

const EXAMPLES: &str = "\
Examples:
  printf '4\\n0 0 2\\n2 1 2\\n1 1 2\\n0 3 5\\n' | mazeway evacuate --explain
  mazeway evacuate --hazard wildfire.asc --standoff 100m --speed 4km/h --time-unit min --from homes.csv --out plan.csv
  mazeway evacuate --hazard fire.asc --standoff 0 --step-time 0.5 --latest latest.tif --picture latest.png

A plan comes from a simulation. It is no guide in a live emergency.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Judge text, with any number of cases; standard input if there is none, or for `-`
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    output: output::Args,
    #[command(flatten)]
    hazard: hazard::Args,
}

pub fn run(args: Args) -> Result<Outcome> {
    if args.hazard.is_given() {
        report::run(&args.hazard, &args.output)?;
    } else {
        cases::each_file(&args.files, &args.output, "--hazard", judge_text)?;
    }
    Ok(Outcome::Answered)
}

fn judge_text(input: Input, output: &Output) -> Result<()> {
    if !output.needs_witness() {
        return cases::answer_all(input, false, contest::read_unordered_meteors, |meteors, out| {
            output::plain(meteors.with_parts(crate::evacuate::steps_among)?, out)
        });
    }
    cases::answer_all(input, output.draws(), contest::read_meteors, |meteors, out| {
        output.show(Scene::meteors(&meteors, meteor_shower(&meteors)?.as_ref()), out)
    })
}
