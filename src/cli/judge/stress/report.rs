//! What `mazeway stress` prints: the cause first, and no more than fits on one screen.

use std::path::Path;

use anstyle::{AnsiColor, Style};
use serde_json::json;

use super::hints;
use crate::cli::words::{counted, printable};
use crate::judge::program::{Ending, Limits, SanitizerReport};
use crate::judge::{Trial, Verdict};

const BOLD: Style = Style::new().bold();
const GOOD: Style = AnsiColor::Green.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// The lines of a screen, and the columns of a line that are shown.
const SCREEN: usize = 40;
const COLUMNS: usize = 100;
/// An input with more lines than this is shown in part.
const INPUT_LINES: usize = 32;
/// How many lines of any other long text are shown, at most and at least.
const EXCERPT_LINES: [usize; 2] = [10, 3];
/// How many known mistakes are explained, if they cannot be told apart.
const MOST_MISTAKES: usize = 3;

/// The report of a run with no failure. Each note has its field in JSON, a count, and what that counts.
pub fn accepted(cases: usize, notes: &[(&str, usize, &str)], as_json: bool) -> String {
    let mut object = json!({ "verdict": Verdict::Accepted.to_string(), "cases": cases });
    let mut text = format!("{GOOD}{}{GOOD:#}: no failure in {}\n", Verdict::Accepted, counted(cases, "case"));
    for &(field, count, meaning) in notes.iter().filter(|&&(_, count, _)| count > 0) {
        object[field] = count.into();
        text +=
            &format!("{} {} {meaning}.\n", counted(count, "case"), if count == 1 { "was" } else { "were" });
    }
    if as_json { format!("{object}\n") } else { text }
}

/// The verdict in words.
pub fn reason(trial: &Trial<()>, limits: Limits) -> String {
    match trial.run.ending {
        Ending::Exited(status) if status.success() => "wrong answer".into(),
        Ending::Exited(status) => format!("runtime error ({status})"),
        Ending::OutOfTime => {
            format!("over the time limit of {} s", limits.time_for(&trial.test.input).as_secs_f64())
        }
        Ending::Idle => format!("still waiting after {:.1} s by the clock", trial.run.time.as_secs_f64()),
        Ending::OutOfMemory => format!("over the memory limit of {} MB", limits.memory >> 20),
        Ending::TooMuchOutput => format!("over {} MB of output", limits.output >> 20),
    }
}

/// A failure, and all that is known of it.
pub struct Finding {
    /// The number of the case that failed first.
    pub number: usize,
    /// The file that it came from, if any.
    pub file: Option<String>,
    pub is_shrunk: bool,
    pub trial: Trial<()>,
    pub reason: String,
    pub sanitizer: Option<SanitizerReport>,
    pub ignores_stdin: bool,
    /// The known mistakes that fit, each with its name and its explanation.
    pub mistakes: Vec<(&'static str, String)>,
    /// Causes that have nothing to do with the problem, such as extra output.
    pub habits: Vec<String>,
    /// Advice that is not a cause.
    pub hints: Vec<String>,
    /// Why the right answer is right, in paragraphs.
    pub explanation: String,
    pub repeat: String,
}

impl Finding {
    pub fn json(&self) -> String {
        let Trial { test, run, verdict, objection } = &self.trial;
        let causes: Vec<_> =
            self.mistakes.iter().map(|(name, about)| json!({ "name": name, "about": about })).collect();
        let sanitizer = self.sanitizer.as_ref().map(|SanitizerReport { file, line, code, message }| {
            json!({ "file": file, "line": line, "code": code, "message": message, "place": format!("{file}:{line}") })
        });
        let got =
            if run.ending == Ending::TooMuchOutput { &excerpt(&run.stdout, SCREEN) } else { &run.stdout };
        let object = json!({
            "verdict": verdict.to_string(),
            "cases": self.number,
            "input": String::from_utf8_lossy(&test.input),
            "expected": test.expected,
            "got": got,
            "stderr": run.stderr,
            "checker": objection,
            "reason": self.reason,
            "file": self.file,
            "likely_causes": causes,
            "sanitizer": sanitizer,
            "hints": ([&self.habits[..], &self.hints].concat()),
            "repeat": self.repeat,
        });
        format!("{object}\n")
    }

    /// The longest form that fits on a screen. The input comes before the excerpts, and those
    /// before the explanation.
    pub fn text(&self, saved: Option<&Path>) -> String {
        let paragraphs = self.explanation.split("\n\n").count();
        let [most, least] = EXCERPT_LINES;
        let forms = (0..=paragraphs).rev().map(|paragraphs| (INPUT_LINES, most, paragraphs));
        let mut forms =
            forms.chain([(INPUT_LINES, least, 0), (most, least, 0)]).map(|form| self.form(saved, form));
        forms
            .find(|text| text.lines().count() <= SCREEN)
            .unwrap_or_else(|| self.form(saved, (least, least, 0)))
    }

    /// The report with at most so many lines of input, lines of each output, and paragraphs of explanation.
    fn form(&self, saved: Option<&Path>, (input_lines, lines, paragraphs): (usize, usize, usize)) -> String {
        let Trial { test, run, verdict, objection } = &self.trial;
        let input = String::from_utf8_lossy(&test.input);
        let is_long = input.lines().nth(input_lines).is_some();
        let is_cut = is_long || input.lines().any(|line| line.chars().nth(COLUMNS).is_some());
        let shrunk = if self.is_shrunk { ", shrunk" } else { "" };
        let cut = if is_cut && saved.is_none() { " (in part; --save DIR writes all of it)" } else { "" };
        let output = |text: &str| excerpt(if text.trim().is_empty() { "(nothing)" } else { text }, lines);
        let expected =
            test.expected.as_deref().unwrap_or("(unknown: the case is too large for the reference)");
        let (cause_title, cause) = self.cause();
        let sections = [
            (cause_title, cause),
            ("Hint", printable(&self.hints.join("\n"))),
            (
                &format!("Input{shrunk}{cut}"),
                excerpt(&input, if is_long { lines.min(input_lines) } else { input_lines }),
            ),
            ("Expected", output(expected)),
            ("Got", output(&run.stdout)),
            ("First difference", self.first_difference(lines).unwrap_or_default()),
            ("The checker says", excerpt(objection.as_deref().unwrap_or_default(), lines)),
            ("Error output", excerpt(&run.stderr, lines)),
            (
                "The right answer, explained",
                self.explanation.split_inclusive("\n\n").take(paragraphs).collect(),
            ),
            (
                "Saved as",
                saved
                    .map(|path| printable(&format!("{}, with failing.ans beside it", path.display())))
                    .unwrap_or_default(),
            ),
            ("Repeat with", printable(&self.repeat)),
        ];
        let file = self.file.as_ref().map(|file| format!(", from {}", printable(file))).unwrap_or_default();
        let mut text = format!("{BAD}{verdict}{BAD:#}: {} on case {}{file}\n", self.reason, self.number);
        for (title, body) in sections.iter().filter(|(_, body)| !body.is_empty()) {
            text += &format!("\n{BOLD}{title}{BOLD:#}\n{}\n", body.trim_end());
        }
        text
    }

    /// The title and the text of the section on the cause.
    fn cause(&self) -> (&'static str, String) {
        let mut causes = Vec::new();
        if let Some(SanitizerReport { file, line, code, message }) = &self.sanitizer {
            causes.push(format!("Your program goes wrong at {file}:{line}: {message}."));
            causes.push(excerpt(&format!("{line:>4} | {code}"), 1));
        }
        let choice = if self.mistakes.len() > 1 { "Either: " } else { "" };
        for (index, (name, about)) in self.mistakes.iter().enumerate().take(MOST_MISTAKES) {
            causes.push(format!("{}{about} ({name})", if index == 0 { choice } else { "Or: " }));
        }
        causes.extend_from_slice(&self.habits);
        if causes.is_empty() {
            ("The cause is unknown", printable(&hints::symptom(&self.trial)))
        } else {
            ("Likely cause", printable(&causes.join("\n")))
        }
    }

    /// Where a wrong output first differs, if its excerpt might not show that.
    fn first_difference(&self, lines: usize) -> Option<String> {
        let Trial { test, run, verdict: Verdict::WrongAnswer, objection: None } = &self.trial else {
            return None;
        };
        let expected = test.expected.as_deref()?;
        if expected.lines().nth(lines).is_none() && expected.lines().all(|line| line.len() <= COLUMNS) {
            return None;
        }
        let mut got = run.stdout.split_ascii_whitespace();
        let (line, word, right, wrong) = (1..).zip(expected.lines()).find_map(|(line, text)| {
            let mut words =
                (1..).zip(text.split_ascii_whitespace()).map(|(word, right)| (line, word, right, got.next()));
            words.find(|&(_, _, right, wrong)| wrong != Some(right))
        })?;
        Some(excerpt(
            &format!("Line {line}, word {word}: expected {right}, got {}", wrong.unwrap_or("nothing")),
            1,
        ))
    }
}

/// At most so many `lines` of `text`, from both ends, safe to show on a terminal.
fn excerpt(text: &str, lines: usize) -> String {
    let clip = |line: &str| match line.char_indices().nth(COLUMNS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    };
    let mut shown: Vec<_> = text.trim_end().lines().collect();
    if shown.len() > lines {
        shown.splice(lines / 2..shown.len() - (lines - 1) / 2, ["…"]);
    }
    printable(&shown.into_iter().map(clip).collect::<Vec<_>>().join("\n"))
}
