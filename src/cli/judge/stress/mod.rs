//! `mazeway stress`: its arguments.

mod built_in;
mod custom;
mod hints;
mod report;
mod session;

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;

use super::{MarkerPair, Problem};
use crate::cli::Outcome;

const USAGE: &str = "mazeway stress [OPTIONS] <PROBLEM> <PROGRAM>
       mazeway stress [OPTIONS] --reference <REF> (--input <FORMAT> | --generator <GEN>) <PROGRAM>";

const EXAMPLES: &str = "Examples:
  mazeway stress poj3669 meteor.cpp
  mazeway stress repair --markers SG -- java -Xss256m Main
  mazeway stress --reference brute.py --input 'n=1..1000 m=1..1000; grid n m 01' Main.java

FORMAT has a line, or a part between semicolons, for each part of the input:
  n=1..1000 m=1..n 0..9     one line of whole numbers; a bound may use an earlier name
  grid n m .# once SG       n rows of m letters, with exactly one S and one G
  grid n m 01 ends 0        n rows of m letters, with 0 in the first and the last cell
  table n m -1..1           n rows of m numbers
  word 1..50 LURD           one line of letters, of that length
  repeat k: 0..n-1 0..m-1   k lines of numbers";

#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES)]
pub struct Args {
    /// repair, escape or evacuate, or a judge's name such as buggyrobot, boj17090, meteor or poj3669
    problem: Option<OsString>,
    /// A source file in C, C++, Java, Python or Rust, or an executable
    program: Option<OsString>,
    /// In place of PROGRAM: a command and its arguments, run with no shell
    #[arg(last = true)]
    command: Vec<OsString>,

    /// Give each run a folder with NAME.in, and read its answer from NAME.out
    #[arg(long, value_name = "NAME", value_parser = file_stem)]
    io: Option<String>,
    /// Skip the cases that this known mistake would fail, to get on to the next bug
    #[arg(long, value_name = "MISTAKE", value_delimiter = ',', conflicts_with = "reference")]
    ignore: Vec<String>,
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
    /// The CPU time that a run may use [default: 2, and more for Python and Java sources on large cases]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit)]
    time_limit: Option<Duration>,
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
    #[arg(long, value_name = "PAIR", ignore_case = true, conflicts_with = "reference")]
    markers: Option<MarkerPair>,
    /// How many runs go at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// A brute force that gives the right answers: a source file, an executable or a quoted command
    #[arg(long, value_name = "REF", help_heading = "Any other problem")]
    reference: Option<OsString>,
    /// The description of the input, or a file of it; see below
    #[arg(long, value_name = "FORMAT", requires = "reference", allow_hyphen_values = true)]
    #[arg(help_heading = "Any other problem")]
    input: Option<String>,
    /// A program that gets a seed as its argument and prints a case
    #[arg(long, value_name = "GEN", requires = "reference", conflicts_with = "tests")]
    #[arg(help_heading = "Any other problem")]
    generator: Option<OsString>,
    /// A program that gets files of the input, the output and the answer, and exits with 0 to accept
    #[arg(long, value_name = "CHECK", requires = "reference", help_heading = "Any other problem")]
    checker: Option<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, at most 86400")
}

fn time_limit(text: &str) -> Result<Duration, &'static str> {
    Some(seconds(text)?).filter(|limit| !limit.is_zero()).ok_or("expected more than 0 seconds")
}

fn file_stem(text: &str) -> Result<String, &'static str> {
    let stem = text.strip_suffix(".in").unwrap_or(text);
    let is_plain = !stem.is_empty() && !stem.contains(['/', '\\', ':']);
    is_plain.then(|| stem.into()).ok_or("expected a name with no folder, such as meteor for meteor.in")
}

pub fn run(mut args: Args) -> Result<Outcome> {
    if args.reference.is_some() {
        let has_problem = args.program.is_some() || args.problem.is_some() && !args.command.is_empty();
        ensure!(!has_problem, "with --reference, give one program and no problem");
        args.program = args.problem.take();
    }
    let problem = args.problem.as_ref().map(|name| {
        Problem::from_str(&name.to_string_lossy(), true).map_err(|_| {
            anyhow!(
                "{name:?} is not a built-in problem; those are repair, escape and evacuate\n\
                For any other, give a brute force and describe the input:\n  \
                mazeway stress --reference brute.py --input 'n=1..1000 m=1..1000; grid n m 01' solution.cpp"
            )
        })
    });
    let problem = problem.transpose()?;
    match (&args.program, &args.command[..]) {
        (None, []) => bail!("expected a program to test\nUsage: {USAGE}"),
        (Some(_), [_, ..]) => bail!("give a program or a command after --, but not both"),
        _ if args.reference.is_some() => custom::run(&args),
        _ => problem
            .with_context(|| format!("expected a problem or --reference\nUsage: {USAGE}"))?
            .dispatch(args),
    }
}

impl Args {
    /// The command line that repeats this run, with at least so many `cases` if they must be given.
    fn repeat(&self, cases: Option<usize>) -> String {
        let text = |word: &OsString| word.to_string_lossy().into_owned();
        let unless = |value: String, usual: &str| (value != usual).then_some(value);
        let markers = self.markers.and_then(|pair| pair.to_possible_value());
        let options = [
            ("--reference", self.reference.as_ref().map(text)),
            ("--input", self.input.as_ref().map(|format| format.trim().replace('\n', "; "))),
            ("--generator", self.generator.as_ref().map(text)),
            ("--checker", self.checker.as_ref().map(text)),
            ("--seed", Some(self.seed.to_string())),
            ("--cases", self.cases.map(NonZero::get).or(cases).map(|cases| cases.to_string())),
            ("--tests", self.tests.as_ref().map(|folder| folder.display().to_string())),
            ("--io", self.io.clone()),
            ("--ignore", unless(self.ignore.join(","), "")),
            ("--time-limit", self.time_limit.map(|limit| limit.as_secs_f64().to_string())),
            ("--stack", unless(self.stack.to_string(), "256")),
            ("--memory", unless(self.memory.to_string(), "2048")),
            ("--shrink-time", unless(self.shrink_time.as_secs_f64().to_string(), "7")),
            ("--markers", markers.map(|pair| pair.get_name().into())),
            ("--jobs", self.jobs.map(|jobs| jobs.to_string())),
        ];
        let mut words = vec!["mazeway".into(), "stress".into()];
        words.extend(self.problem.as_ref().map(text));
        words.extend(
            options.into_iter().filter_map(|(name, value)| Some([name.to_owned(), value?])).flatten(),
        );
        words.push(self.program.as_ref().map_or("--".into(), text));
        words.extend(self.command.iter().map(text));
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
    }
}
