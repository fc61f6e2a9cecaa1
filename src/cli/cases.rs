//! Answering the cases of a judge's text: on threads, yet in order, and as soon as they are typed.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::input::{self, Input};
use super::output::{self, Output};
use super::progress::Progress;
use super::queue;
use crate::formats::contest::Splitter;
use crate::formats::{self, Text};
use crate::formats::{Format, Source};

/// Threads are worth starting once there has been this much text, or this much work.
const WORTH_THREADS: (u64, Duration) = (64 << 10, Duration::from_millis(1));

/// Hands each of the `files` to `answer`, for a subcommand that takes a map or raster after `option`.
pub fn each_file(
    files: &[PathBuf],
    shown: &output::Args,
    option: &str,
    answer: fn(Input, &Output) -> Result<()>,
) -> Result<()> {
    let paths = input::paths(files);
    let output = shown.open(&paths)?;
    let file = |path: &PathBuf| {
        output.begin(&input::name(path));
        answer(Input::open(path)?, &output).map_err(|error| advise(error, path, option))
    };
    let answered = paths.iter().try_for_each(file);
    output.finish(answered)
}

/// Replaces an `error` in judge text with a hint, if the file is a map or raster that goes after `option`.
fn advise(error: anyhow::Error, path: &Path, option: &str) -> anyhow::Error {
    let is_read_error = error.is::<formats::Error>() && !formats::is_stdin(path) && path.is_file();
    let format = is_read_error.then(|| Source::open(path).ok()).flatten().map(|source| source.format());
    match format {
        Some(format @ (Format::MovingAi | Format::Ros | Format::Raster(_) | Format::Foreign(_))) => {
            anyhow!(
                "{}: expected judge text, found {}; see {option} in --help",
                path.display(),
                format.name()
            )
        }
        _ => error,
    }
}

/// Takes each case of `input` with `read`, and prints the text that `answer` appends for it. The
/// answers to the cases before a bad one are still printed. Unless the cases must go `in_turn`,
/// this thread splits the text into parts, and others read and answer those.
pub fn answer_all<Case: Send>(
    input: Input,
    in_turn: bool,
    read: impl Fn(&mut Text) -> formats::Result<Option<Case>> + Sync,
    answer: impl Fn(Case, &mut Vec<u8>) -> Result<()> + Sync,
) -> Result<()> {
    answer_with_progress(input, in_turn, read, |case, out, _| answer(case, out))
}

/// As [`answer_all`], for an `answer` that can report what fraction of a long case is done.
pub fn answer_with_progress<Case: Send>(
    Input { name, reader, file }: Input,
    in_turn: bool,
    read: impl Fn(&mut Text) -> formats::Result<Option<Case>> + Sync,
    answer: impl Fn(Case, &mut Vec<u8>, &dyn Fn(f64)) -> Result<()> + Sync,
) -> Result<()> {
    let about = file.as_ref().and_then(|file| file.metadata().ok());
    let length = about.filter(|about| about.is_file()).map(|about| about.len());
    // With the usual 64 KiB, a pipe's two ends keep waiting for each other. On a file this just fails.
    #[cfg(target_os = "linux")]
    let _ = file.as_ref().map(|file| rustix::pipe::fcntl_setpipe_size(file, 1 << 20));
    let is_typed = file.as_ref().is_some_and(IsTerminal::is_terminal);
    let progress = if is_typed { Progress::default() } else { Progress::new(length) };
    let (mut text, mut splitter) = (Text::new(reader).backed_by(file), Splitter::new(length.is_some()));
    let (name, read, answer, progress) = (&name, &read, &answer, &progress);
    let (in_file, began) = (move || name.clone(), Instant::now());

    queue::in_order(progress, |queue| {
        loop {
            let start = text.position();
            progress.set(start, name);
            let part = if in_turn { None } else { splitter.next_part(&mut text).with_context(in_file)? };
            let case = if part.is_some() { None } else { read(&mut text).with_context(in_file)? };
            if part.is_none() && case.is_none() {
                return if start == 0 {
                    Err(text.ended_early("a case")).with_context(in_file)
                } else {
                    Ok(())
                };
            }
            // Reading on from anything but a file might wait for the user.
            let is_last = text.is_drained() && (length.is_none() || !text.read_on().with_context(in_file)?);
            let is_long = text.position() >= WORTH_THREADS.0 || began.elapsed() >= WORTH_THREADS.1;
            let bytes = text.position() - start;
            let report = move |done: f64| {
                let message = format_args!("{name}: {:.1}% of this case", 100.0 * done);
                progress.set(start + (done * bytes as f64) as u64, message);
            };
            queue.add(bytes, is_long && !in_turn && !is_last, move |out| match part {
                Some(part) => {
                    part.cases(read).try_for_each(|case| answer(case.with_context(in_file)?, out, &report))
                }
                None => case.map_or(Ok(()), |case| answer(case, out, &report)),
            })?;
            if is_last {
                queue.flush()?;
            }
        }
    })
}
