//! Running a contestant's program as a judge would.
//!
//! Its three streams are unnamed files. A program that never reads, floods its output or hands a
//! stream to a child can then block nobody, and one thread can watch it by looking now and then.

mod build;
mod sanitizer;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "portable.rs")]
mod system;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

pub(crate) use build::{Builder, Language};
pub(crate) use sanitizer::SanitizerReport;
use system::Process;
pub(crate) use system::survives_hangup;

/// How much is kept from each end of long error output.
const KEPT: u64 = 16 << 10;
/// How often time, memory and output are measured.
const MEASURE_EVERY: Duration = Duration::from_millis(20);
/// A program can pass a memory limit below this between two measurements, so it is measured more often.
const TIGHT_MEMORY: u64 = 64 << 20;

/// A command, run as given and with no shell.
#[derive(Debug, Clone)]
pub struct Program {
    /// The executable.
    pub path: OsString,
    /// Its arguments.
    pub arguments: Vec<OsString>,
}

/// A program and the surroundings that it runs in.
#[derive(Debug, Clone)]
pub(crate) struct Launcher {
    pub program: Program,
    /// Its working folder, if that is not ours.
    pub folder: Option<PathBuf>,
    pub environment: Vec<(&'static str, OsString)>,
    pub channel: Channel,
}

/// How a program gets its input and gives its output.
#[derive(Debug, Clone)]
pub(crate) enum Channel {
    Streams,
    /// `NAME.in` and `NAME.out`, in a new folder for each run.
    Files(String),
    /// The files or the streams, whichever the program uses.
    Either(String),
}

/// What a run may use.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Limits {
    /// CPU time on Linux, and time by the clock elsewhere.
    pub time: Duration,
    /// More time for each megabyte of input.
    pub time_per_megabyte: Duration,
    /// Resident bytes, on Linux.
    pub memory: u64,
    /// Bytes of output.
    pub output: u64,
}

impl Limits {
    /// For an answer that is one number.
    pub const CONTEST: Self = Self {
        time: Duration::from_secs(2),
        time_per_megabyte: Duration::ZERO,
        memory: 2 << 30,
        output: 1 << 20,
    };
    /// For the user's generator, checker and reference solution, which are not under test.
    pub const GENEROUS: Self = Self { time: Duration::from_secs(10), output: 64 << 20, ..Self::CONTEST };

    /// The time limit for this input.
    pub fn time_for(self, input: &[u8]) -> Duration {
        // In whole tenths, so that small inputs get exactly `time`.
        self.time + self.time_per_megabyte * (input.len() / 100_000) as u32 / 10
    }
}

/// How a run ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// By itself, or on a signal.
    Exited(ExitStatus),
    OutOfTime,
    /// It slept or waited for too long.
    Idle,
    OutOfMemory,
    TooMuchOutput,
}

/// What a program did with one input.
#[derive(Debug, Clone)]
pub(crate) struct Run {
    pub ending: Ending,
    pub stdout: String,
    /// Of long error output, only both ends are kept.
    pub stderr: String,
    /// Its CPU time plus the time that it slept. A busy machine adds nothing to this.
    pub time: Duration,
    /// Whether it read from the standard input that it was given.
    pub has_read_stdin: bool,
}

/// What a program has used so far.
#[derive(Debug, Clone, Copy, Default)]
struct Usage {
    cpu: Duration,
    memory: u64,
    is_asleep: bool,
}

impl Run {
    /// Whether it ended by itself with exit code 0.
    pub fn succeeded(&self) -> bool {
        matches!(self.ending, Ending::Exited(status) if status.success())
    }

    /// How it ended and the last lines of its error output, for an error message.
    pub fn complaint(&self) -> String {
        let ending = match self.ending {
            Ending::Exited(status) => format!("ended with {status}"),
            Ending::OutOfTime | Ending::Idle => "ran out of time".into(),
            Ending::OutOfMemory => "ran out of memory".into(),
            Ending::TooMuchOutput => "printed too much".into(),
        };
        let lines: Vec<_> = self.stderr.trim_end().lines().collect();
        [&[ending.as_str()], &lines[lines.len().saturating_sub(8)..]].concat().join("\n")
    }
}

impl Launcher {
    /// Runs the program in our folder, on the standard streams.
    pub fn new(program: Program) -> Self {
        // Python would leave a cache beside each module that the program imports.
        let environment = vec![("PYTHONDONTWRITEBYTECODE", "1".into())];
        Self { program, folder: None, environment, channel: Channel::Streams }
    }

    /// The same, on another channel. The program may then run in another folder, so the words of
    /// its command that name files become absolute paths.
    pub fn on(mut self, channel: Channel) -> io::Result<Self> {
        if !matches!(channel, Channel::Streams) && self.folder.is_none() {
            let Program { path, arguments } = &mut self.program;
            let executable = Some(path).filter(|path| Path::new(path).components().count() > 1);
            for word in executable.into_iter().chain(arguments).filter(|word| Path::new(word).exists()) {
                *word = std::path::absolute(&word)?.into();
            }
            if std::env::var_os("CLASSPATH").is_none() {
                self.environment.push(("CLASSPATH", std::env::current_dir()?.into()));
            }
        }
        Ok(Self { channel, ..self })
    }

    /// The same, with more arguments.
    pub fn with(&self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut launcher = self.clone();
        launcher.program.arguments.extend(arguments.into_iter().map(Into::into));
        launcher
    }

    /// Runs to the end, or until `cancelled`, which gives `None`. Nothing that it starts outlives
    /// the call. The main thread's children are taken for orphans, so that thread may make this
    /// call only while no other does.
    pub fn run(&self, input: &[u8], limits: Limits, cancelled: impl Fn() -> bool) -> io::Result<Option<Run>> {
        let limits = Limits { time: limits.time_for(input), ..limits };
        let [mut stdin, stdout, stderr] = [temporary_file()?, temporary_file()?, temporary_file()?];
        if !matches!(self.channel, Channel::Files(_)) {
            stdin.write_all(input)?;
            stdin.rewind()?;
        }
        let mut command = Command::new(&self.program.path);
        command.args(&self.program.arguments).envs(self.environment.iter().cloned());
        command.stdin(stdin.try_clone()?).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        let (mut own_folder, mut output_file) = (None, None);
        if let Channel::Files(name) | Channel::Either(name) = &self.channel {
            let folder = own_folder.insert(tempfile::tempdir()?).path();
            fs::write(folder.join(format!("{name}.in")), input)?;
            output_file = Some(folder.join(format!("{name}.out")));
            command.current_dir(folder);
        } else if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }

        let process = Process::start(command, limits.time).map_err(|error| self.cannot_start(error))?;
        let printed = || {
            let in_file = output_file.as_ref().and_then(|path| path.metadata().ok());
            Ok(stdout.metadata()?.len().max(in_file.map_or(0, |file| file.len())))
        };
        let Some((ending, time)) = watch(process, limits, printed, &stderr, cancelled)? else {
            return Ok(None);
        };
        let mut output = Vec::new();
        let written = output_file.and_then(|path| File::open(path).ok());
        if let Some(mut file) = written.or((!matches!(self.channel, Channel::Files(_))).then_some(stdout)) {
            file.rewind()?;
            file.take(limits.output).read_to_end(&mut output)?;
        }
        let (stdout, has_read_stdin) =
            (String::from_utf8_lossy(&output).into(), stdin.stream_position()? > 0);
        Ok(Some(Run { ending, stdout, stderr: both_ends(&stderr)?, time, has_read_stdin }))
    }

    /// Says why the program does not start, with the usual remedy.
    fn cannot_start(&self, error: io::Error) -> io::Error {
        let path = Path::new(&self.program.path);
        let name = path.display().to_string();
        let advice = match error.kind() {
            _ if Language::of(path).is_some() && path.is_file() => {
                "; in a command, compile it first, or put its interpreter before it".to_owned()
            }
            ErrorKind::NotFound if path.is_file() && !name.contains('/') => format!("; try ./{name}"),
            ErrorKind::NotFound if name.contains(' ') => {
                "; there is no shell, so give each word as an argument".to_owned()
            }
            ErrorKind::PermissionDenied if path.is_file() => {
                format!("; it is not an executable, nor a source file in {}", Language::NAMES)
            }
            _ => String::new(),
        };
        io::Error::other(format!("cannot run {name}: {error}{advice}"))
    }
}

/// Sets this whole process up to run programs, so call it only in one that does nothing else.
///
/// Programs inherit a `stack` of so many bytes and leave no core files. On Linux, what they leave
/// running is ended even if it has left their process group. Returns the stack that the system
/// granted, or `None` on Windows, where it is set when a program is linked.
#[cfg(unix)]
pub(crate) fn prepare(stack: u64) -> io::Result<Option<u64>> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    #[cfg(target_os = "linux")]
    system::adopt_orphans();
    let limit = |resource, wanted: u64| {
        let maximum = getrlimit(resource).maximum;
        let granted = wanted.min(maximum.unwrap_or(u64::MAX));
        setrlimit(resource, Rlimit { current: Some(granted), maximum }).map(|()| granted)
    };
    limit(Resource::Core, 0)?;
    Ok(limit(Resource::Stack, stack).ok().or(getrlimit(Resource::Stack).current))
}

#[cfg(not(unix))]
pub(crate) fn prepare(_: u64) -> io::Result<Option<u64>> {
    Ok(None)
}

fn temporary_file() -> io::Result<File> {
    tempfile::tempfile().map_err(|error| io::Error::other(format!("cannot make a temporary file: {error}")))
}

/// Waits until the process ends or passes a limit, and gives its [`Run::time`] too.
fn watch(
    mut process: Process,
    limits: Limits,
    printed: impl Fn() -> io::Result<u64>,
    mut stderr: &File,
    cancelled: impl Fn() -> bool,
) -> io::Result<Option<(Ending, Duration)>> {
    let interval = if limits.memory < TIGHT_MEMORY { Duration::ZERO } else { MEASURE_EVERY };
    let (started, mut measured, mut asleep) = (Instant::now(), Duration::ZERO, Duration::ZERO);
    while !cancelled() {
        let (exit, elapsed) = (process.try_finish(limits.memory)?, started.elapsed());
        if exit.is_some() || elapsed >= measured + interval {
            let usage = exit.map_or_else(|| process.usage(limits.memory), |(_, usage)| usage);
            if usage.is_asleep {
                asleep += elapsed - measured;
            }
            measured = elapsed;
            let faults = [
                (printed()? > limits.output, Ending::TooMuchOutput),
                (usage.cpu > limits.time, Ending::OutOfTime),
                (usage.memory > limits.memory, Ending::OutOfMemory),
                (asleep > limits.time * 3 / 2 + Duration::from_secs(1), Ending::Idle),
            ];
            let fault = faults.into_iter().find_map(|(found, ending)| found.then_some(ending));
            if let Some(ending) = fault.or(exit.map(|(status, _)| Ending::Exited(status))) {
                return Ok(Some((ending, usage.cpu + asleep)));
            }
            // Judges ignore error output, so a flood of it is only kept from filling the disk.
            if stderr.metadata()?.len() > 64 * KEPT {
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
