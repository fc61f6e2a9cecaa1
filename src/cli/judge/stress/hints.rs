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

/// What the program does wrong and where to look, for when no cause is known.
pub fn symptom(Trial { test, run, verdict, objection }: &Trial<()>) -> String {
    let is_short = |text: &str| (1..=30).contains(&text.len()) && !text.contains('\n');
    let (got, expected) = (run.stdout.trim(), test.expected.as_deref().unwrap_or_default().trim());
    let what = match verdict {
        Verdict::TimeLimitExceeded => "Your program does not finish in time.".into(),
        Verdict::RuntimeError => exception(&run.stderr)
            .map_or("Your program crashes.".into(), |name| format!("Your program stops with {name}.")),
        _ if objection.is_some() => "The checker rejects your program's output.".into(),
        _ if is_short(got) && is_short(expected) => {
            format!("Your program prints {got}; the right answer is {expected}.")
        }
        _ => "Your program's output is not the right answer.".into(),
    };
    let advice = match (verdict, got, expected) {
        (Verdict::TimeLimitExceeded, ..) => {
            "Look for an endless loop, or for work that is repeated on the input below."
        }
        (Verdict::RuntimeError, ..) if !run.stderr.trim().is_empty() => {
            "The error output below may show where."
        }
        (Verdict::WrongAnswer, "-1", _) => {
            "It misses a solution, so check what it skips, such as states that it marks as visited."
        }
        (Verdict::WrongAnswer, _, "-1") => {
            "It finds a solution where there is none, so look for a rule that it does not apply."
        }
        _ => "Follow it by hand on the input below.",
    };
    format!("{what}\n{advice}")
}

/// The last exception that Java or Python names in this error output.
fn exception(stderr: &str) -> Option<&str> {
    let is_name = |word: &&str| ["Error", "Exception"].iter().any(|end| word.ends_with(end) && word != end);
    stderr.split(|symbol: char| !symbol.is_ascii_alphanumeric()).rfind(is_name)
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
