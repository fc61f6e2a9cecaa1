//! `mazeway route`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::input::Input;
use super::{Outcome, output};
use crate::formats::{Text, contest};

#[derive(clap::Args)]
pub struct Args {
    /// A grid of `.` and `#` with a start and an exit
    map: PathBuf,
}

pub fn run(args: Args) -> Result<Outcome> {
    let Input { name, reader, .. } = Input::open(&args.map)?;
    let map = contest::read_map(&mut Text::new(reader)).context(name)?;
    let (from, to) = map.start.zip(map.exit).context("the map needs a start and an exit")?;
    let mut line = Vec::new();
    output::plain(crate::repair::fewest_edits(&map.grid, from, to, &[])?, &mut line)?;
    io::stdout().write_all(&line)?;
    Ok(Outcome::Answered)
}
