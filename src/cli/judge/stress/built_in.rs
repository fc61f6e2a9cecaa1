//! A stress test on a built-in problem, whose answers and mistakes we know.

use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result};

use super::Args;
use super::session::Session;
use crate::cli::Outcome;
use crate::cli::judge::explain::Explained;
use crate::cli::judge::{Task, files};
use crate::formats::Text;
use crate::judge::mistake::Mistake;
use crate::judge::schedule::tiny_cases;
use crate::judge::stress::Shrinker;
use crate::judge::{Case, Dice, Markers, Test, Trial, Verdict, schedule};
use crate::repair::Maze;

impl Task for Args {
    fn run<C: Explained>(self) -> Result<Outcome> {
        let ignored = self.ignore.iter().map(|name| mistake::<C>(name)).collect::<Result<Vec<_>>>()?;
        let is_allowed = |test: &Test<C>| {
            let shows = |mistake: &&Mistake<C>| mistake.may_show_on(&test.case, test.case.answer());
            ignored.is_empty() || test.case.violation().is_some() || !ignored.iter().any(shows)
        };
        let mut session = Session::start(&self)?;
        let (markers, mut skipped) = (session.stress.markers, 0);
        let tests: Box<dyn Iterator<Item = Test<C>> + Send> = if session.inputs.is_empty() {
            Box::new(session.limited(schedule(self.seed), 0).map(move |case| Test::new(case, markers)))
        } else {
            let files = session.inputs.iter().map(|path| read_tests(path, self.markers.map(Into::into)));
            Box::new(session.in_order(files.collect::<Result<Vec<_>>>()?.concat()))
        };
        let hunt = session.hunt(&mut tests.filter(|test| {
            let is_allowed = is_allowed(test);
            skipped += usize::from(!is_allowed);
            is_allowed
        }))?;
        let Some(first) = hunt.failure else {
            return session.accept(
                hunt.cases,
                &[("skipped", skipped, "skipped, since an ignored mistake would fail there")],
            );
        };

        session.stress.markers = Markers::used_in(&first.test.input);
        let (shrunk, mistakes) = shrink_and_diagnose(&session, &first, &is_allowed)?;
        let mut finding = session.examine(hunt.cases, first.with_case(()), shrunk.clone().with_case(()))?;
        if !finding.ignores_stdin {
            finding.mistakes =
                mistakes.iter().map(|mistake| (mistake.name, mistake.explain("Your program"))).collect();
        }
        let may_want_other_markers =
            C::PROBLEM == Maze::PROBLEM && session.stress.markers == Markers::RobotExit;
        if may_want_other_markers && hunt.cases == 1 && mistakes.is_empty() && finding.habits.is_empty() {
            finding.hints.push("If your program looks for S and G in the grid, add --markers SG.".into());
        }
        let violation = shrunk.test.case.violation();
        finding.hints.extend(
            violation.map(|violation| format!("A judge would not give this case: {}.", violation.message)),
        );
        if !self.json {
            finding.explanation =
                shrunk.test.case.explain(AutoStream::choice(&std::io::stdout()) != ColorChoice::Never)?;
        }
        session.report(&finding)
    }
}

/// The cause is that of the `first` failure, which does not depend on how far shrinking gets in its time.
fn shrink_and_diagnose<C: Case>(
    session: &Session,
    first: &Trial<C>,
    is_allowed: &(dyn Fn(&Test<C>) -> bool + Sync),
) -> Result<(Trial<C>, Vec<&'static Mistake<C>>)> {
    let stress = &session.stress;
    let mut mistakes = stress.diagnose(first, is_allowed)?;
    let is_explained = |trial: &Trial<C>| mistakes.iter().any(|mistake| trial.is_explained_by(mistake));
    // A large generated case may shrink into any bug, since a tiny one is of more use. A shrunk
    // timeout is only just one, which no model can predict.
    let is_users = first.test.file.is_some();
    let keeps_cause = !mistakes.is_empty()
        && (first.test.case.is_tiny() || is_users && first.verdict != Verdict::TimeLimitExceeded);
    let shrinker = Shrinker {
        fresh: &mut tiny_cases(Dice::new(stress.seed)),
        test: &|case: C| {
            case.violation().is_none().then(|| Test::new(case, stress.markers)).filter(is_allowed)
        },
        is_same_bug: &|trial| !keeps_cause || is_explained(trial),
    };
    let shrunk = session.shrink(first, shrinker)?;
    let has_drifted =
        shrunk.test.input != first.test.input && shrunk.test.case.is_tiny() && !is_explained(&shrunk);
    if has_drifted && !is_users {
        mistakes = stress.diagnose(&shrunk, is_allowed)?;
    }
    Ok((shrunk, mistakes))
}

fn mistake<C: Case>(name: &str) -> Result<&'static Mistake<C>> {
    C::MISTAKES.iter().find(|mistake| mistake.name == name).with_context(|| {
        let names: Vec<_> = C::MISTAKES.iter().map(|mistake| mistake.name).collect();
        format!("--ignore: {name:?} is not a known mistake in {}; those are {}", C::PROBLEM, names.join(", "))
    })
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
        [Test { expected: Some(expected), .. }] => {
            files::wrong_answer_beside(path, expected.trim()).inspect(|fault| eprintln!("warning: {fault}"));
        }
        _ => {}
    }
    Ok(tests)
}
