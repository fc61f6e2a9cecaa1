//! `mazeway evacuate`.

use std::io;
use std::path::PathBuf;

use anyhow::Result;

use super::input::{self, Input};
use super::{Outcome, cases, output};
use crate::formats::contest;

#[derive(clap::Args)]
pub struct Args {
    /// Judge text, with any number of cases; standard input if there is none, or for `-`
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<Outcome> {
    for path in input::or_stdin(&args.files) {
        cases::answer_all(
            Input::open(path)?,
            &mut io::stdout(),
            contest::next_steps_to_safety,
            |steps, _, out| output::plain(steps, out),
        )?;
    }
    Ok(Outcome::Answered)
}
