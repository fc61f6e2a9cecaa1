//! What `mazeway stress` prints.

use std::fmt::Write;
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use serde_json::json;

use crate::cli::words::{counted, printable};
use crate::judge::{Case, Ending, Letters, Limits, Mistake, Shower, Trial, Verdict};
use crate::repair::Maze;
use crate::view::Scene;

const BOLD: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// How much of a text is shown. A whole case of repair fits.
const INPUT_LINES: usize = 52;
const OUTPUT_LINES: usize = 16;
const COLUMNS: usize = 200;

/// A case whose right answer can be put in words and drawn.
pub trait Explained: Case {
    fn explain(&self, in_colour: bool) -> Result<String>;
}

impl Explained for Maze {
    fn explain(&self, in_colour: bool) -> Result<String> {
        let Self { grid, start, exit, commands } = self;
        let repair = crate::repair(grid, *start, *exit, commands)?;
        Ok(Scene::repair(grid, *start, *exit, commands, repair.as_ref()).explain(in_colour))
    }
}

impl Explained for Letters {
    fn explain(&self, in_colour: bool) -> Result<String> {
        Ok(Scene::escape(&crate::escape(&self.arrows())).explain(in_colour))
    }
}

impl Explained for Shower {
    fn explain(&self, in_colour: bool) -> Result<String> {
        Ok(Scene::meteors(self, crate::meteor_shower(self)?.as_ref()).explain(in_colour))
    }
}

/// The report of a run with no failure.
pub fn accepted(cases: usize, json: bool) -> String {
    if json {
        format!("{}\n", json!({ "verdict": Verdict::Accepted.to_string(), "cases": cases }))
    } else {
        format!("{GOOD}{}{GOOD:#}: no failure in {}\n", Verdict::Accepted, counted(cases, "case"))
    }
}

/// A failure, and all that is known of it.
pub struct Finding<'a, C: 'static> {
    /// The number of the case that failed first.
    pub cases: usize,
    /// The file that it came from, if any.
    pub file: Option<String>,
    pub is_shrunk: bool,
    pub trial: Trial<C>,
    pub causes: Vec<&'static Mistake<C>>,
    pub limits: Limits,
    pub repeat: String,
    pub saved: Option<&'a Path>,
}

impl<C: Explained> Finding<'_, C> {
    pub fn json(&self) -> String {
        let Trial { test, run, verdict } = &self.trial;
        let causes: Vec<_> =
            self.causes.iter().map(|cause| json!({ "name": cause.name, "about": cause.about })).collect();
        let object = json!({
            "verdict": verdict.to_string(),
            "cases": self.cases,
            "input": String::from_utf8_lossy(&test.input),
            "expected": format!("{}\n", test.expected),
            "got": run.stdout,
            "stderr": run.stderr,
            "reason": self.reason(),
            "file": self.file,
            "likely_causes": causes,
            "hints": self.hints(),
            "repeat": self.repeat,
        });
        format!("{object}\n")
    }

    pub fn text(&self) -> Result<String> {
        let Trial { test, run, verdict } = &self.trial;
        let file = self.file.as_ref().map(|file| format!(", from {}", printable(file))).unwrap_or_default();
        let mut text = format!("{BAD}{verdict}{BAD:#}: {} on case {}{file}\n", self.reason(), self.cases);
        let mut section = |title: &str, body: &str| match body.is_empty() {
            true => Ok(()),
            false => write!(text, "\n{BOLD}{title}{BOLD:#}\n{}\n", body.trim_end()),
        };
        let input = String::from_utf8_lossy(&test.input);
        let is_cut = input.lines().count() > INPUT_LINES || input.lines().any(|line| line.len() > COLUMNS);
        let shrunk = if self.is_shrunk { ", shrunk" } else { "" };
        let cut = if is_cut && self.saved.is_none() { " (in part; --save DIR writes all of it)" } else { "" };
        section(
            &format!("Input{shrunk}{cut}"),
            &excerpt(&input, if is_cut { OUTPUT_LINES } else { INPUT_LINES }),
        )?;
        section("Expected", &test.expected.to_string())?;
        section(
            "Got",
            &excerpt(if run.stdout.trim().is_empty() { "(nothing)" } else { &run.stdout }, OUTPUT_LINES),
        )?;
        section("Error output", &excerpt(&run.stderr, OUTPUT_LINES))?;
        let in_colour = AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
        section("The right answer, explained", &test.case.explain(in_colour)?)?;
        let causes: String =
            self.causes.iter().map(|cause| format!("{}: {}.\n", cause.name, cause.about)).collect();
        section(if self.causes.len() > 1 { "Likely cause, one of" } else { "Likely cause" }, &causes)?;
        section("Hint", &self.hints().join("\n"))?;
        let saved = self.saved.map(|path| format!("{}, with failing.ans beside it", path.display()));
        section("Saved as", &printable(&saved.unwrap_or_default()))?;
        section("Repeat with", &printable(&self.repeat))?;
        Ok(text)
    }

    fn reason(&self) -> String {
        match self.trial.run.ending {
            Ending::Exited(status) if status.success() => "wrong answer".into(),
            Ending::Exited(status) => format!("runtime error ({status})"),
            Ending::OutOfTime => format!("over the time limit of {} s", self.limits.time.as_secs_f64()),
            Ending::Idle => {
                format!("still waiting after {:.1} s by the clock", self.trial.run.elapsed.as_secs_f64())
            }
            Ending::OutOfMemory => format!("over the memory limit of {} MB", self.limits.memory >> 20),
            Ending::Flooded => "over 1 MB of output".into(),
        }
    }

    /// Advice that follows from how the run looks, whatever the problem.
    fn hints(&self) -> Vec<String> {
        let Trial { test, run, .. } = &self.trial;
        let has_answer = run.stdout.split_whitespace().any(|word| word == test.expected.to_string());
        let hints = [
            (
                run.stdout.is_empty() && self.trial.verdict == Verdict::WrongAnswer,
                "Nothing was printed. If the program opens files of its own, use the standard streams instead.",
            ),
            (
                run.stderr.contains("StackOverflowError"),
                "Java sizes its own stack. Judges raise it: run java -Xss256m, or recurse in a thread with a large stack.",
            ),
            (
                run.stderr.contains("RecursionError"),
                "Python limits recursion. Call sys.setrecursionlimit(10**6), or use a loop.",
            ),
            (
                has_answer && self.trial.verdict == Verdict::WrongAnswer && run.ending != Ending::Flooded,
                "The answer is there, but a judge wants it alone. Print anything else to standard error.",
            ),
            (
                has_answer && self.trial.verdict == Verdict::RuntimeError,
                "The answer is there, but a judge also wants exit code 0.",
            ),
            (
                self.cases == 1
                    && C::PROBLEM == Maze::PROBLEM
                    && test.input.contains(&b'E')
                    && self.causes.is_empty(),
                "If the program looks for S and G in the grid, add --markers SG.",
            ),
        ];
        let breach =
            test.case.breach().map(|breach| format!("A judge would not give this case: {}.", breach.message));
        hints
            .into_iter()
            .filter(|&(applies, _)| applies)
            .map(|(_, hint)| hint.to_owned())
            .chain(breach)
            .collect()
    }
}

/// At most so many `lines` of `text`, from both ends, safe to show on a terminal.
fn excerpt(text: &str, lines: usize) -> String {
    let clip = |line: &str| match line.char_indices().nth(COLUMNS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    };
    let mut shown: Vec<_> = text.trim_end().lines().map(clip).collect();
    if shown.len() > lines {
        shown.splice(lines * 3 / 4..shown.len() - lines / 4, ["…".to_owned()]);
    }
    printable(&shown.join("\n"))
}
