//! What every stress test does, whatever its problem: build the programs, run the cases, and report.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::report::{self, Finding};
use super::{Args, hints};
use crate::cli::Outcome;
use crate::cli::judge::files::{self, Pair};
use crate::cli::judge::finish;
use crate::cli::progress::Progress;
use crate::cli::words::counted;
use crate::judge::case::Shrinkable;
use crate::judge::program::{self, Builder, Channel, Language, Launcher, Limits};
use crate::judge::stress::{Reference, Shrinker};
use crate::judge::{Hunt, Program, Stress, Test, Trial};

/// Without `--cases`: the fewest, the most, and the time after which the fewest will do.
const FEWEST_CASES: usize = 100;
const MOST_CASES: usize = 4000;
const ENOUGH_TIME: Duration = Duration::from_secs(7);

pub struct Session<'a> {
    pub args: &'a Args,
    pub stress: Stress,
    pub generator: Option<Launcher>,
    /// The files of `--tests`.
    pub inputs: Vec<PathBuf>,
    pub progress: Progress,
    save_as: Option<Pair>,
    builder: Builder,
}

impl<'a> Session<'a> {
    /// Sets this process up to run programs, and builds them.
    pub fn start(args: &'a Args) -> Result<Self> {
        let inputs = args.tests.as_deref().map(files::inputs_in).transpose()?.unwrap_or_default();
        let save_as = args.save.as_deref().map(|folder| Pair::new(folder, "failing", &inputs)).transpose()?;
        let interrupted = catch_signals().context("cannot handle Ctrl-C")?;
        let (stack, memory) = (u64::from(args.stack.get()) << 20, u64::from(args.memory.get()) << 20);
        if let Some(granted) = program::prepare(stack)?.filter(|&granted| granted < stack) {
            eprintln!("warning: this system allows a stack of only {} MB", granted >> 20);
        }

        let progress = Progress::new(None);
        progress.set(0, "building");
        let builder = Builder::new(args.stack.get(), args.memory.get())?;
        let [program, reference, generator, checker] = std::thread::scope(|scope| {
            [&args.program, &args.reference, &args.generator, &args.checker]
                .map(|given| given.as_ref().map(|given| scope.spawn(|| launcher(given, &builder))))
                .map(|build| build.map(|build| build.join().expect("a build does not panic")).transpose())
        });
        let program = program?.unwrap_or_else(|| {
            Launcher::new(Program { path: args.command[0].clone(), arguments: args.command[1..].to_vec() })
        });
        let channel =
            |with_files: fn(String) -> Channel| args.io.clone().map_or(Channel::Streams, with_files);
        let reference = reference?.map(|reference| reference.on(channel(Channel::Either))).transpose()?;

        let usual = Stress::new(program.program.clone());
        let language = args.program.as_ref().and_then(|file| Language::of(file.as_ref()));
        let limits = Limits {
            time: args.time_limit.unwrap_or(usual.limits.time),
            time_per_megabyte: language
                .filter(|_| args.time_limit.is_none())
                .map_or(Duration::ZERO, Language::time_per_megabyte),
            memory,
            output: if reference.is_some() { Limits::GENEROUS.output } else { usual.limits.output },
        };
        let stress = Stress {
            markers: args.markers.map_or(usual.markers, Into::into),
            program: program.on(channel(Channel::Files))?,
            reference: reference.map(Reference::new),
            checker: checker?,
            limits,
            seed: args.seed,
            jobs: args.jobs.map_or(usual.jobs, Into::into),
            interrupted,
        };
        Ok(Self { args, stress, generator: generator?, inputs, progress, save_as, builder })
    }

    /// As many of the endless `cases` as are to be run. The clock starts after the `opening` ones.
    pub fn limited<T>(&self, cases: impl Iterator<Item = T>, opening: usize) -> impl Iterator<Item = T> {
        let (asked, mut started) = (self.args.cases, Instant::now());
        let goes_on = move |&done: &usize| {
            if done <= opening {
                started = Instant::now();
            }
            match asked {
                Some(asked) => done < asked.get(),
                None => done < FEWEST_CASES || done < MOST_CASES && started.elapsed() < ENOUGH_TIME,
            }
        };
        (0..).take_while(goes_on).zip(cases).map(|(_, case)| case)
    }

    /// The user's own tests, smallest first, and no more than `--cases`.
    pub fn in_order<C>(&self, mut tests: Vec<Test<C>>) -> impl Iterator<Item = Test<C>> + use<C> {
        tests.sort_by_key(|test| test.input.len());
        tests.into_iter().take(self.args.cases.map_or(usize::MAX, Into::into))
    }

    pub fn hunt<C: Send>(&self, tests: &mut (dyn Iterator<Item = Test<C>> + Send)) -> Result<Hunt<C>> {
        let done = AtomicU64::new(0);
        let show = || self.progress.set(0, counted(done.fetch_add(1, Relaxed) as usize + 1, "case"));
        Ok(self.stress.hunt(tests, show)?)
    }

    pub fn shrink<C: Shrinkable>(&self, failure: &Trial<C>, shrinker: Shrinker<C>) -> Result<Trial<C>> {
        self.progress.set(0, format_args!("one case is {}; shrinking it", failure.verdict));
        // The report is about the user's own file, so its verdict must stay.
        let is_same_bug = &|trial: &Trial<C>| {
            (failure.test.file.is_none() || trial.verdict == failure.verdict) && (shrinker.is_same_bug)(trial)
        };
        let shrinker = Shrinker { fresh: &mut *shrinker.fresh, test: shrinker.test, is_same_bug };
        Ok(shrinker.shrink(&self.stress, failure.clone(), self.args.shrink_time)?)
    }

    /// What can be said of a failure without knowing the problem. It came `first` on case `number`.
    pub fn examine(&self, number: usize, first: Trial<()>, shrunk: Trial<()>) -> Result<Finding> {
        self.progress.set(0, "looking for the cause");
        let Self { args, stress, .. } = self;
        let ignores_stdin = hints::may_use_other_input(args, &shrunk) && stress.ignores_stdin(&shrunk)?;
        let sanitizer = args.program.as_ref().filter(|_| !ignores_stdin).and_then(|file| {
            let input = if first.test.file.is_some() { &first.test.input } else { &shrunk.test.input };
            let channel = stress.program.channel.clone();
            self.builder.sanitize(file.as_ref(), channel, input, stress.limits, || stress.is_interrupted())
        });
        let needs_cases = self.inputs.is_empty() && number > FEWEST_CASES;
        Ok(Finding {
            number,
            is_shrunk: shrunk.test.input != first.test.input,
            file: first.test.file,
            reason: report::reason(&shrunk, stress.limits),
            sanitizer,
            ignores_stdin,
            mistakes: Vec::new(),
            habits: hints::habits(args, &shrunk, ignores_stdin),
            hints: Vec::new(),
            explanation: String::new(),
            repeat: args.repeat(needs_cases.then_some(MOST_CASES.max(2 * number))),
            trial: shrunk,
        })
    }

    pub fn report(self, finding: &Finding) -> Result<Outcome> {
        drop(self.progress);
        let saved = self.save_as.as_ref().map(|pair| pair.save(&finding.trial.test)).transpose();
        let text = if self.args.json {
            finding.json()
        } else {
            finding.text(saved.as_ref().ok().copied().flatten())
        };
        let outcome = finish(&text, Outcome::FoundFault);
        saved.and(outcome)
    }

    /// Ends a run with no failure. Each note has its field in JSON, a count, and what that counts.
    pub fn accept(self, cases: usize, notes: &[(&str, usize, &str)]) -> Result<Outcome> {
        drop(self.progress);
        if self.stress.is_interrupted() {
            eprintln!("interrupted after {} with no failure", counted(cases, "case"));
            return Ok(Outcome::Interrupted);
        }
        ensure!(cases > 0, "every case was skipped, so nothing was tested");
        finish(&report::accepted(cases, notes, self.args.json), Outcome::Answered)
    }
}

/// A flag that is set by Ctrl-C and its like, so that we can end the programs and remove their files.
fn catch_signals() -> std::io::Result<Arc<AtomicBool>> {
    let (flag, mut signals) = (Arc::default(), vec![SIGINT, SIGTERM]);
    #[cfg(unix)]
    signals.extend((!program::survives_hangup()).then_some(signal_hook::consts::SIGHUP));
    for signal in signals {
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    Ok(flag)
}

/// Makes ready a source file, an executable, or a command that is given as one word.
fn launcher(given: &OsStr, builder: &Builder) -> Result<Launcher> {
    if Path::new(given).is_file() {
        return Ok(builder.build(given.as_ref())?);
    }
    let words = given.to_str().and_then(shlex::split).unwrap_or_default();
    let (first, arguments) =
        words.split_first().with_context(|| format!("{given:?} is not a file or a command"))?;
    let launcher = match (Language::of(first.as_ref()), Path::new(first).is_file()) {
        (None, _) => Launcher::new(Program { path: first.into(), arguments: Vec::new() }),
        (Some(_), true) => builder.build(first.as_ref())?,
        (Some(_), false) => anyhow::bail!("{first}: there is no such file"),
    };
    Ok(launcher.with(arguments))
}
