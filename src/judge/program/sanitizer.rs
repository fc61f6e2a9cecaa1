//! Finding the line at which a C or C++ program leaves an array, overflows or the like.

use std::fs;
use std::path::Path;

use super::{Builder, Channel, Language, Limits};

/// `_GLIBCXX_ASSERTIONS` checks the indices of vectors and strings as well.
const OPTIONS: &[&str] =
    &["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"];

/// What AddressSanitizer's and the C++ library's terms mean.
const MEANINGS: [(&str, &str); 7] = [
    ("__n < this->size()", "an index is past the end of a container"),
    ("!this->empty()", "it takes an element from an empty container"),
    ("buffer-", "it reads or writes outside an array"),
    ("use-after-", "it uses memory that has been released"),
    ("stack-overflow", "the recursion is too deep for the stack"),
    ("SEGV", "it reads or writes memory that is not its own"),
    ("ABRT", "it aborts, on a failed assertion or an uncaught exception"),
];

/// The first fault that the compiler's sanitizers find in a run.
#[derive(Debug, Clone)]
pub(crate) struct SanitizerReport {
    pub file: String,
    /// From 1.
    pub line: usize,
    /// The text of that line.
    pub code: String,
    pub message: String,
}

impl Builder {
    /// Builds `file` again with sanitizers and runs it on `input`. This is only an extra, so it
    /// gives `None` also for another language, and for a compiler that has no sanitizers.
    pub fn sanitize(
        &self,
        file: &Path,
        channel: Channel,
        input: &[u8],
        limits: Limits,
        cancelled: impl Fn() -> bool,
    ) -> Option<SanitizerReport> {
        Language::of(file)
            .filter(|language| matches!(language, Language::C | Language::Cpp) && !cancelled())?;
        let mut launcher = self.build_with(file, OPTIONS).ok()?.on(channel).ok()?;
        launcher.environment.push(("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1".into()));
        launcher.environment.push(("UBSAN_OPTIONS", "print_stacktrace=1".into()));
        let limits = Limits { memory: limits.memory.max(Limits::GENEROUS.memory), ..limits };
        let stderr = launcher.run(input, limits, cancelled).ok()??.stderr;

        let start = stderr.find("ERROR: AddressSanitizer: ").or(stderr.find(": runtime error: "))?;
        let (before, report) = stderr.split_at(stderr[..start].rfind('\n').map_or(0, |end| end + 1));
        let headline = report.lines().next()?;
        let message = match headline.split_once(": runtime error: ") {
            Some((_, message)) => message,
            None => {
                let meaning =
                    MEANINGS.into_iter().find(|(term, _)| before.contains(term) || headline.contains(term));
                meaning.map_or(headline.rsplit("Sanitizer: ").next()?, |(_, meaning)| meaning)
            }
        };
        // The innermost frame that is in the user's file, and not in a library.
        let place = format!("/{}:", file.file_name()?.display());
        let line: usize = report
            .split(&place)
            .skip(1)
            .find_map(|after| after.split(|symbol: char| !symbol.is_ascii_digit()).next()?.parse().ok())?;
        let code =
            String::from_utf8_lossy(&fs::read(file).ok()?).lines().nth(line.checked_sub(1)?)?.trim().into();
        Some(SanitizerReport { file: file.display().to_string(), line, code, message: message.into() })
    }
}
