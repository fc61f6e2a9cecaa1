//! `mazeway stress`.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::files::{self, Pair};
use super::report::{self, Explained, Finding};
use super::{MarkerPair, Problem, Task, finish};
use crate::cli::Outcome;
use crate::cli::words::counted;
use crate::formats::Text;
use crate::judge::{self, Case, Limits, Markers, Program, Stress, Test, Verdict, schedule};

/// Without `--cases`: the fewest, the most, and the time after which the fewest will do.
const FEWEST_CASES: usize = 100;
const MOST_CASES: usize = 4000;
const ENOUGH_TIME: Duration = Duration::from_secs(7);
/// The time for telling mistakes apart.
const DIAGNOSIS_TIME: Duration = Duration::from_millis(1500);
/// How a shell reports Ctrl-C.
const INTERRUPTED_CODE: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
#[command(after_help = "Examples:
  mazeway stress evacuate -- ./a.out
  mazeway stress escape --save bug -- python3 solution.py
  mazeway stress repair --markers SG -- java -Xss256m Main")]
pub struct Args {
    pub(super) problem: Problem,
    /// How many cases to run [default: 4000, or for a slow program 7 seconds' worth and at least 100]
    #[arg(long, value_name = "N")]
    cases: Option<NonZero<usize>>,
    /// The same seed gives the same cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Run the .in files in this folder instead
    #[arg(long, value_name = "DIR")]
    tests: Option<PathBuf>,
    /// Write a failure to failing.in and failing.ans in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// The CPU time that a run may use
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = time_limit)]
    time_limit: Duration,
    /// The stack that a run may use
    #[arg(long, value_name = "MB", default_value = "256")]
    stack: NonZero<u32>,
    /// The memory that a run may use
    #[arg(long, value_name = "MB", default_value = "2048")]
    memory: NonZero<u32>,
    /// The most time to spend on shrinking a failure
    #[arg(long, value_name = "SECONDS", default_value = "7", value_parser = seconds)]
    shrink_time: Duration,
    /// The letters for repair's start and exit [default: RE, or those of each file in --tests]
    #[arg(long, value_name = "PAIR", ignore_case = true)]
    markers: Option<MarkerPair>,
    /// How many runs go at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The program and its arguments, run with no shell; it reads one case from standard input
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, at most 86400")
}

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|limit| !limit.is_zero()).ok_or("expected more than 0 seconds")
}

fn bytes(megabytes: NonZero<u32>) -> u64 {
    u64::from(megabytes.get()) << 20
}

impl Task for Args {
    fn run<C: Explained>(self) -> Result<Outcome> {
        let inputs = self.tests.as_deref().map(files::inputs_in).transpose()?.unwrap_or_default();
        let saved = self.save.as_deref().map(|folder| Pair::new(folder, "failing", &inputs)).transpose()?;
        let tests = self.tests::<C>(&inputs)?;
        let mut stress = self.prepare()?;
        let cannot_run = |error| cannot_run(error, Path::new(&self.command[0]));

        let progress = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        progress.set_style(ProgressStyle::with_template("{spinner} {pos} cases {msg}")?);
        progress.enable_steady_tick(Duration::from_millis(100));
        let hunt = stress.hunt(tests, || progress.inc(1)).map_err(cannot_run)?;
        let Some(first) = hunt.failure else {
            drop(progress);
            if INTERRUPTED.load(Relaxed) {
                eprintln!("interrupted after {} with no failure", counted(hunt.cases, "case"));
                std::process::exit(INTERRUPTED_CODE);
            }
            return finish(&report::accepted(hunt.cases, self.json), Outcome::Answered);
        };

        progress.set_message(format!("and one is {}; shrinking it", first.verdict));
        stress.markers = Markers::used_in(&first.test.input);
        let trial = stress.shrink(first.clone(), self.shrink_time).map_err(cannot_run)?;
        // A shrunk timeout is only just one, which no model of a mistake can foretell.
        let clearest = if trial.verdict == Verdict::TimeLimitExceeded { &first } else { &trial };
        let causes = stress.diagnose(clearest, DIAGNOSIS_TIME).map_err(cannot_run)?;
        drop(progress);
        let saved = saved.as_ref().map(|pair| pair.save(&trial.test)).transpose();
        let finding = Finding {
            cases: hunt.cases,
            is_shrunk: trial.test.input != first.test.input,
            file: first.test.file,
            trial,
            causes,
            limits: stress.limits,
            repeat: self.repeat::<C>(hunt.cases),
            saved: saved.as_ref().ok().copied().flatten(),
        };
        let outcome = finish(&if self.json { finding.json() } else { finding.text()? }, Outcome::FoundFault);
        saved.and(outcome)
    }
}

impl Args {
    /// The tests to run: those in the `inputs`, smallest first, or else generated ones.
    fn tests<C: Case>(&self, inputs: &[PathBuf]) -> Result<Box<dyn Iterator<Item = Test<C>> + Send>> {
        let (most, markers) = (self.cases.map(NonZero::get), self.markers.map(Markers::from));
        if inputs.is_empty() {
            let started = Instant::now();
            let goes_on =
                move |done| done < FEWEST_CASES || done < MOST_CASES && started.elapsed() < ENOUGH_TIME;
            let turns = (0..).take_while(move |&done| most.map_or_else(|| goes_on(done), |most| done < most));
            let cases = turns.zip(schedule(self.seed));
            return Ok(Box::new(cases.map(move |(_, case)| Test::new(case, markers.unwrap_or_default()))));
        }
        let mut tests = Vec::new();
        for path in inputs {
            tests.extend(read_tests(path, markers)?);
        }
        tests.sort_by_key(|test| test.input.len());
        Ok(Box::new(tests.into_iter().take(most.unwrap_or(usize::MAX))))
    }

    /// Sets this process up to run the program.
    fn prepare(&self) -> Result<Stress<'static>> {
        // A second call in one process finds the same handler in place.
        match ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed)) {
            Ok(()) | Err(ctrlc::Error::MultipleHandlers) => {}
            Err(error) => return Err(error).context("cannot handle Ctrl-C"),
        }
        if let Some(granted) =
            judge::prepare(bytes(self.stack))?.filter(|&granted| granted < bytes(self.stack))
        {
            eprintln!("warning: this system allows a stack of only {} MB", granted >> 20);
        }
        let usual =
            Stress::new(Program { path: self.command[0].clone(), arguments: self.command[1..].to_vec() });
        Ok(Stress {
            limits: Limits { time: self.time_limit, memory: bytes(self.memory) },
            seed: self.seed,
            jobs: self.jobs.and_then(|jobs| NonZero::new(jobs.into())).unwrap_or(usual.jobs),
            interrupted: Some(&INTERRUPTED),
            ..usual
        })
    }

    /// The command line that gets as far as case number `reached` again, however slow the machine.
    fn repeat<C: Case>(&self, reached: usize) -> String {
        let cases = (self.tests.is_none() && reached > FEWEST_CASES).then_some(reached.max(MOST_CASES));
        let unless = |value: String, usual: &str| (value != usual).then_some(value);
        let options = [
            ("--seed", Some(self.seed.to_string())),
            ("--cases", self.cases.map(NonZero::get).or(cases).map(|cases| cases.to_string())),
            ("--tests", self.tests.as_ref().map(|folder| folder.display().to_string())),
            ("--time-limit", unless(self.time_limit.as_secs_f64().to_string(), "2")),
            ("--stack", unless(self.stack.to_string(), "256")),
            ("--memory", unless(self.memory.to_string(), "2048")),
            ("--shrink-time", unless(self.shrink_time.as_secs_f64().to_string(), "7")),
            (
                "--markers",
                self.markers
                    .and_then(|pair| Some(clap::ValueEnum::to_possible_value(&pair)?.get_name().into())),
            ),
            ("--jobs", self.jobs.map(|jobs| jobs.to_string())),
        ];
        let mut words = ["mazeway", "stress", C::PROBLEM].map(String::from).to_vec();
        words.extend(
            options.into_iter().filter_map(|(name, value)| Some([name.to_owned(), value?])).flatten(),
        );
        words.push("--".into());
        words.extend(self.command.iter().map(|word| word.to_string_lossy().into_owned()));
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }
}

/// Each case of a file, written as the judge writes it.
fn read_tests<C: Case>(path: &Path, markers: Option<Markers>) -> Result<Vec<Test<C>>> {
    let (name, bytes) = files::read(path)?;
    let markers = markers.unwrap_or_else(|| Markers::used_in(&bytes));
    let (mut text, mut tests) = (Text::new(&bytes[..]), Vec::new());
    while let Some(case) = C::read(&mut text).with_context(|| name.clone())? {
        tests.push(Test { file: Some(name.clone()), ..Test::new(case, markers) });
    }
    match &tests[..] {
        [] => return Err(text.ended_early("a case")).context(name),
        [test] => files::wrong_answer_beside(path, test.expected)
            .into_iter()
            .for_each(|fault| eprintln!("warning: {fault}")),
        _ => {}
    }
    Ok(tests)
}

/// Says why a program does not start, with the usual remedy.
fn cannot_run(error: io::Error, program: &Path) -> anyhow::Error {
    let name = program.display().to_string();
    let is_source = program
        .extension()
        .is_some_and(|end| ["c", "cc", "cpp", "java", "py", "rs"].iter().any(|&source| end == source));
    let advice = match error.kind() {
        _ if is_source && program.is_file() => "; compile it, or put its interpreter before it".to_owned(),
        ErrorKind::NotFound if program.is_file() && !name.contains('/') => format!("; try ./{name}"),
        ErrorKind::NotFound if name.contains(' ') => {
            "; there is no shell, so give each word as an argument".to_owned()
        }
        _ => String::new(),
    };
    anyhow!("cannot run {name}: {error}{advice}")
}
