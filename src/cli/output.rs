//! How an answer is shown.

use std::io::Write;

use anyhow::Result;

/// Appends the line that a judge expects.
pub fn plain(answer: Option<usize>, out: &mut Vec<u8>) -> Result<()> {
    match answer {
        Some(count) => writeln!(out, "{count}")?,
        None => writeln!(out, "-1")?,
    }
    Ok(())
}
