//! `mazeway validate`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::{MarkerPair, Problem, Task, files};
use crate::cli::words::counted;
use crate::cli::{Outcome, failure, input};
use crate::judge::{Case, Markers, validate};

#[derive(clap::Args)]
#[command(after_help = "A valid file holds one case, with single spaces, and a line feed after every line. \
    An .ans file beside it must hold the right answer.")]
pub struct Args {
    #[arg(ignore_case = true)]
    pub(super) problem: Problem,
    /// Test inputs, or folders of .in files; standard input if none
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The letters for repair's start and exit [default: either pair]
    #[arg(long, value_name = "PAIR", ignore_case = true)]
    markers: Option<MarkerPair>,
}

impl Task for Args {
    fn run<C: Case>(self) -> Result<Outcome> {
        let mut paths = Vec::new();
        for path in input::paths(&self.files) {
            paths.extend(if path.is_dir() { files::inputs_in(&path)? } else { vec![path] });
        }
        let (mut valid, mut missed) = (0, Vec::from_iter(C::MISTAKES));
        for path in &paths {
            let (name, bytes) = files::read(path)?;
            let markers = self.markers.map_or_else(|| Markers::used_in(&bytes), Markers::from);
            let checked = validate::<C>(&bytes, markers).map_err(|fault| anyhow!(fault).context(name));
            let checked = checked.and_then(|case| {
                let answer = case.answer();
                files::wrong_answer_beside(path, &answer.to_string())
                    .map_or(Ok((case, answer)), |fault| Err(anyhow!(fault)))
            });
            match checked {
                Ok((case, answer)) => {
                    valid += 1;
                    missed.retain(|mistake| !mistake.shows_on(&case, answer));
                }
                Err(fault) => failure::report(&fault),
            }
        }

        let mut summary = format!("{valid} of {} valid\n", counted(paths.len(), "file"));
        let known = C::MISTAKES.len();
        if missed.is_empty() {
            summary += &format!("All {known} known mistakes are caught.\n");
        } else if valid > 0 {
            summary += &format!("{} of {known} known mistakes would be let through:\n", missed.len());
            summary.extend(
                missed
                    .iter()
                    .map(|mistake| format!("  {}: {}\n", mistake.name, mistake.explain("A program"))),
            );
        }
        let outcome = if valid == paths.len() { Outcome::Answered } else { Outcome::FoundFault };
        super::finish(&summary, outcome)
    }
}
