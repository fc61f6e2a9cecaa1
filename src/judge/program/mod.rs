//! Running a contestant's program as a judge would.
//!
//! Its three streams are unnamed files. A program that never reads, floods its output or hands a
//! stream to a child can then block nobody, and one thread can watch it by looking now and then.

#[cfg(target_os = "linux")]
mod linux;
mod system;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

pub use system::prepare;

/// More output than this is a flood: an answer is one number.
const MOST_OUTPUT: u64 = 1 << 20;
/// How much is kept from each end of a long stream.
const KEPT: u64 = 16 << 10;
/// How often time, memory and output are measured.
const MEASURE_EVERY: Duration = Duration::from_millis(20);

/// A command, run as given and with no shell.
#[derive(Debug, Clone)]
pub struct Program {
    /// The executable.
    pub path: OsString,
    /// Its arguments.
    pub arguments: Vec<OsString>,
}

/// What a run may use.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// CPU time on Linux, and time by the clock elsewhere.
    pub time: Duration,
    /// Resident bytes, on Linux.
    pub memory: u64,
}

impl Limits {
    /// The time by the clock that ends a run which has had so much of the `cpu`. It grows with
    /// that, so a program that gets a quarter of a core on a busy machine never meets it.
    fn backstop(self, cpu: Duration) -> Duration {
        self.time * 3 / 2 + Duration::from_secs(1) + 4 * cpu
    }
}

/// How a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// By itself, or on a signal.
    Exited(ExitStatus),
    /// It used up its time.
    OutOfTime,
    /// It was asleep or waiting when the clock ran out.
    Idle,
    /// It used up its memory.
    OutOfMemory,
    /// It printed over a megabyte.
    Flooded,
}

/// What a program did with one input.
#[derive(Debug, Clone)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Its output; of a long one, both ends.
    pub stdout: String,
    /// Its error output, likewise.
    pub stderr: String,
    /// How long it took by the clock.
    pub elapsed: Duration,
}

impl Program {
    /// Runs to the end, or until `cancelled`, which gives `None`. Nothing that it starts outlives
    /// the call. The main thread must not make it, since its children are taken for strays.
    pub(super) fn run(
        &self,
        input: &[u8],
        limits: Limits,
        cancelled: impl Fn() -> bool,
    ) -> io::Result<Option<Run>> {
        let [mut stdin, stdout, stderr] = [stream()?, stream()?, stream()?];
        stdin.write_all(input)?;
        stdin.rewind()?;
        let mut command = CommandWrap::with_new(&self.path, |_| {});
        command
            .command_mut()
            .args(&self.arguments)
            .stdin(stdin)
            .stdout(stdout.try_clone()?)
            .stderr(stderr.try_clone()?);
        let started = Instant::now();
        let mut group = Group(system::spawn(command, limits.time)?);
        let ending = watch(&mut *group.0, [&stdout, &stderr], limits, cancelled)?;
        let elapsed = started.elapsed();
        drop(group);
        let Some(mut ending) = ending else { return Ok(None) };
        if matches!(ending, Ending::Exited(status) if status.success())
            && stdout.metadata()?.len() > MOST_OUTPUT
        {
            ending = Ending::Flooded;
        }
        Ok(Some(Run { ending, stdout: both_ends(&stdout)?, stderr: both_ends(&stderr)?, elapsed }))
    }
}

fn stream() -> io::Result<File> {
    let explained = |error| io::Error::other(format!("no temporary file could be made for it: {error}"));
    tempfile::tempfile().map_err(explained)
}

/// A program and all that it starts, which end when this is dropped.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // The first fails if all have ended. The second is for a leader that left its own group.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().kill();
        system::end_strays();
    }
}

fn watch(
    child: &mut dyn ChildWrapper,
    [stdout, mut stderr]: [&File; 2],
    limits: Limits,
    cancelled: impl Fn() -> bool,
) -> io::Result<Option<Ending>> {
    let (started, mut next_measure) = (Instant::now(), MEASURE_EVERY);
    while !cancelled() {
        if let Some(status) = child.inner_mut().try_wait()? {
            return Ok(Some(Ending::Exited(status)));
        }
        let elapsed = started.elapsed();
        if elapsed >= next_measure {
            next_measure = elapsed + MEASURE_EVERY;
            let (cpu, memory) = system::usage(child.id()).unwrap_or((elapsed, 0));
            let faults = [
                (stdout.metadata()?.len() > MOST_OUTPUT, Ending::Flooded),
                (cpu > limits.time, Ending::OutOfTime),
                (memory > limits.memory, Ending::OutOfMemory),
                (elapsed > limits.backstop(cpu), Ending::Idle),
            ];
            if let Some((_, ending)) = faults.into_iter().find(|&(found, _)| found) {
                return Ok(Some(ending));
            }
            // Judges ignore error output, so a flood of it is only kept from filling the disk.
            if stderr.metadata()?.len() > MOST_OUTPUT {
                stderr.seek(SeekFrom::Start(KEPT))?;
                stderr.set_len(KEPT)?;
            }
        }
        // Most runs take a millisecond, so look often at first.
        std::thread::sleep((elapsed / 8).clamp(Duration::from_micros(200), MEASURE_EVERY / 4));
    }
    Ok(None)
}

fn both_ends(mut file: &File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(KEPT).read_to_end(&mut bytes)?;
    if file.metadata()?.len() > 2 * KEPT {
        bytes.extend(b"\n...\n");
        file.seek(SeekFrom::End(-(KEPT as i64)))?;
    }
    file.take(KEPT).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
