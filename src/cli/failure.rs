//! Telling the user what went wrong, and where.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::hints::hint;
use super::input::About;
use super::words::printable;
use crate::formats;

/// Whether the reader of the output has gone, as after `| head`. That is not a failure.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints `error` after its contexts, of which the last is the file's name: `FILE: cause`, or
/// `FILE:LINE:COLUMN: cause` above the line itself.
pub fn report(error: &anyhow::Error) {
    let (mut message, mut syntax) = (String::new(), None);
    let file = error.downcast_ref::<About>().map_or("FILE".into(), |about| formats::shell_word(&about.path));
    for cause in error.chain() {
        if let Some(formats::Error::Syntax(found)) = cause.downcast_ref() {
            syntax = Some(found);
        }
        if !message.is_empty() {
            message += if syntax.is_some() { ":" } else { ": " };
        }
        message += &cause.to_string();
        message.extend(hint(cause, &file).map(|hint| format!("; {hint}")));
    }
    let mut group = Group::with_title(Level::ERROR.primary_title(printable(&message)));
    if let Some(syntax) = syntax {
        let (before, after) = syntax.excerpt.split_at(syntax.offset);
        let (before, after) = (printable(before), printable(after));
        let place = before.len()..before.len() + after.chars().next().unwrap_or(' ').len_utf8();
        let line = Snippet::source(before + &after + " ").line_start(syntax.line);
        group = group.element(line.annotation(AnnotationKind::Primary.span(place)));
    }
    let _ = writeln!(anstream::stderr(), "{}", Renderer::styled().render(&[group]));
}
