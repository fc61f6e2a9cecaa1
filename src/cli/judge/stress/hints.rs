//! Causes that show in how a run looks, whatever the problem.

use std::ffi::OsString;
use std::fs;

use super::Args;
use crate::judge::program::Ending;
use crate::judge::{Trial, Verdict};

/// A larger file is no contestant's program, and is not searched for the name of an input file.
const LARGEST_PROGRAM: u64 = 4 << 20;

/// What the program does that a judge does not allow, and what to do about it.
pub fn habits(args: &Args, trial: &Trial<()>, ignores_stdin: bool) -> Vec<String> {
    let Trial { test, run, verdict, .. } = trial;
    if ignores_stdin {
        let name = input_file(args, &run.stderr).unwrap_or("NAME".into());
        return vec![format!(
            "Your program ignores standard input, where each case is given. If it opens a file of its own, \
            take that out. If the judge uses {name}.in and {name}.out, add --io {name}."
        )];
    }
    let words = |text: &str| Vec::from_iter(text.split_ascii_whitespace().map(str::to_owned));
    let (got, expected) = (words(&run.stdout), words(test.expected.as_deref().unwrap_or_default()));
    let has_answer = !expected.is_empty()
        && (got.starts_with(&expected)
            || got.ends_with(&expected)
            || expected.len() == 1 && got.contains(&expected[0]));
    let is_wrong =
        *verdict == Verdict::WrongAnswer && run.ending != Ending::TooMuchOutput && trial.objection.is_none();
    // More numbers than expected can be a wrong answer to a problem whose output varies in length.
    let has_extra = args.reference.is_none()
        || got.iter().any(|word| word.parse::<f64>().is_err() && !expected.contains(word));
    let is_close = |(got, expected): (&String, &String)| match (got.parse::<f64>(), expected.parse::<f64>()) {
        (Ok(one), Ok(other)) if got.contains('.') || expected.contains('.') => {
            (one - other).abs() <= 1e-6 * other.abs().max(1.0)
        }
        _ => got == expected,
    };
    let silent = match &args.io {
        Some(name) => format!("Your program writes nothing to {name}.out, where --io looks for the answer."),
        None => "Your program prints nothing on this case. The answer must go to standard output.".into(),
    };
    let habits = [
        (is_wrong && got.is_empty(), silent.as_str()),
        (
            run.stderr.contains("StackOverflowError"),
            "Your program recurses deeper than Java's stack allows. Run java -Xss256m, or recurse in a thread with a large stack.",
        ),
        (
            run.stderr.contains("RecursionError"),
            "Your program recurses deeper than Python allows. Call sys.setrecursionlimit(10**6), or use a loop.",
        ),
        (
            is_wrong && has_answer && has_extra,
            "Your program prints more than the answer. A judge wants it alone, so print anything else to standard error.",
        ),
        (
            has_answer && *verdict == Verdict::RuntimeError && run.ending != Ending::OutOfMemory,
            "Your program prints the right answer and then fails. A judge also wants exit code 0.",
        ),
        (
            is_wrong && got.len() == expected.len() && got.iter().zip(&expected).all(is_close),
            "Your program's numbers differ only in their rounding. If the judge allows that, give a --checker.",
        ),
    ];
    habits.into_iter().filter(|&(applies, _)| applies).map(|(_, habit)| habit.into()).collect()
}

/// A program that crashes before it reads anything may have another bug, unless it speaks of a file.
pub fn may_use_other_input(args: &Args, Trial { run, verdict, .. }: &Trial<()>) -> bool {
    let misses_a_file =
        ["No such file", "FileNotFound", "NoSuchFile"].iter().any(|text| run.stderr.contains(text));
    *verdict != Verdict::RuntimeError || misses_a_file || input_file(args, &run.stderr).is_some()
}

/// The `NAME` of a file `NAME.in` that the program's error output, or the program itself, mentions.
fn input_file(args: &Args, stderr: &str) -> Option<String> {
    let find = |text: &str| {
        // `System.in` is Java's standard input.
        let words = text.split(|symbol: char| !symbol.is_ascii_alphanumeric() && !"._-".contains(symbol));
        words
            .filter_map(|word| word.strip_suffix(".in"))
            .find(|name| !name.is_empty() && *name != "System")
            .map(String::from)
    };
    let in_file = |path: &OsString| {
        fs::metadata(path).ok().filter(|file| file.is_file() && file.len() < LARGEST_PROGRAM)?;
        find(&String::from_utf8_lossy(&fs::read(path).ok()?))
    };
    find(stderr).or_else(|| args.program.iter().chain(&args.command).find_map(in_file))
}
