//! A stress test on any other problem, against the user's reference solution.

use std::sync::OnceLock;

use anyhow::{Result, anyhow, bail, ensure};

use super::Args;
use super::session::Session;
use crate::cli::Outcome;
use crate::cli::judge::files;
use crate::judge::case::{Reduction, Shrinkable, Weight};
use crate::judge::format::InputFormat;
use crate::judge::program::{Launcher, Limits};
use crate::judge::stress::{Shrinker, Tally};
use crate::judge::{Dice, Hunt, Test, Trial};

/// If the reference rejects so many cases and accepts none, there is no point in going on.
const HOPELESS: usize = 200;

/// A case whose layout is unknown. It cannot be cut down, but a shorter one can replace it.
#[derive(Clone)]
struct Opaque(Vec<u8>);

impl Shrinkable for Opaque {
    fn weight(&self) -> Weight {
        Weight { is_large: self.0.len() > 64, size: self.0.len(), details: [0; 2] }
    }

    fn reductions(&self) -> Vec<Reduction<'_, Self>> {
        Vec::new()
    }

    fn mutated(&self, _: &mut Dice) -> Self {
        self.clone()
    }
}

pub fn run(args: &Args) -> Result<Outcome> {
    let has_cases = args.input.is_some() || args.generator.is_some() || args.tests.is_some();
    ensure!(
        has_cases,
        "--reference needs cases: add --input 'n=1..1000 m=1..1000; grid n m 01' or --generator GEN"
    );
    let format = args.input.as_deref().map(files::format).transpose()?;
    let session = Session::start(args)?;
    let generator = session.generator.as_ref().map(|launcher| Generator {
        launcher,
        session: &session,
        failure: OnceLock::new(),
    });

    let hunt = hunt(&session, format.as_ref(), generator.as_ref())?;
    if let Some(failure) = generator.as_ref().and_then(|generator| generator.failure.get()) {
        bail!("{failure}");
    }
    let Some(first) = hunt.failure else { return accept(session, hunt.cases) };

    let mut hints = Vec::new();
    let shrunk = match format.as_ref().map(|format| (format, format.read(&first.test.input))) {
        Some((format, Ok(case))) => {
            shrink(&session, &first, case, format.tiny_cases(args.seed), |case| case.text().into_bytes())?
        }
        Some((_, Err(error))) => {
            hints.push(format!("The case was not shrunk, because it does not follow --input: {error}."));
            first.clone()
        }
        None => {
            hints.push("Describe the input with --input to have the case cut down.".into());
            let others = generator.iter().flat_map(|generator| generator.cases(hunt.cases)).map(Opaque);
            shrink(&session, &first, Opaque(first.test.input.clone()), others, |case| case.0.clone())?
        }
    };
    let mut finding = session.examine(hunt.cases, first, shrunk)?;
    finding.hints.extend(hints);
    session.report(&finding)
}

/// Runs the user's files, or else the generator's cases, or else the format's.
fn hunt(session: &Session, format: Option<&InputFormat>, generator: Option<&Generator>) -> Result<Hunt<()>> {
    let unanswered = |input| Test::unanswered((), input);
    let tests: Box<dyn Iterator<Item = Test<()>> + Send> = match (generator, format) {
        (Some(generator), _) => Box::new(session.limited(generator.cases(0), 0).map(unanswered)),
        (None, Some(format)) if session.inputs.is_empty() => {
            let cases = session.limited(format.schedule(session.args.seed), InputFormat::OPENING);
            Box::new(cases.map(move |case| unanswered(case.text().into_bytes())))
        }
        _ => {
            let test = |(name, bytes)| Test { file: Some(name), ..unanswered(bytes) };
            let tests = session.inputs.iter().map(|path| files::read(path).map(test));
            Box::new(session.in_order(tests.collect::<Result<_>>()?))
        }
    };
    let has_hope = |_: &Test<()>| {
        matches!(tally(session), Tally { answered: 1.., .. } | Tally { illegal: ..HOPELESS, .. })
    };
    session.hunt(&mut tests.take_while(has_hope))
}

/// Shrinks a failure whose input is this `case`. Each other case is written by `bytes`.
fn shrink<C: Shrinkable>(
    session: &Session,
    failure: &Trial<()>,
    case: C,
    mut fresh: impl Iterator<Item = C> + Send,
    bytes: fn(&C) -> Vec<u8>,
) -> Result<Trial<()>> {
    let test = &|case: C| {
        let input = bytes(&case);
        Some(Test::unanswered(case, input))
    };
    let shrinker = Shrinker { fresh: &mut fresh, test, is_same_bug: &|_| true };
    Ok(session.shrink(&failure.clone().with_case(case), shrinker)?.with_case(()))
}

fn tally(session: &Session) -> Tally {
    session.stress.reference.as_ref().map(|reference| reference.tally().clone()).unwrap_or_default()
}

/// Ends a run with no failure, which is worth nothing unless the reference answered enough cases.
fn accept(session: Session, cases: usize) -> Result<Outcome> {
    let Tally { answered, illegal, first_complaint, .. } = tally(&session);
    let (total, unanswered) = (cases + illegal, cases.saturating_sub(answered));
    if answered < 100 && answered * 20 < total && !session.stress.is_interrupted() {
        return Err(match first_complaint.filter(|_| illegal >= unanswered) {
            Some(complaint) => anyhow!(
                "the reference rejected {illegal} of {total} cases, so too little was tested; \
                check it and the description of the input\nOn the first of them it {complaint}"
            ),
            None => anyhow!(
                "the reference did not finish on {unanswered} of {total} cases, so too little was tested; \
                check it for an endless loop, or make the cases smaller"
            ),
        });
    }
    let notes = [
        ("skipped", illegal, "skipped as illegal, since the reference ended with an error"),
        (
            "unanswered",
            unanswered,
            "too large for the reference, and so checked only for time-outs and crashes",
        ),
    ];
    session.accept(cases, &notes)
}

/// The user's generator.
struct Generator<'a> {
    launcher: &'a Launcher,
    session: &'a Session<'a>,
    /// Why its cases ended.
    failure: OnceLock<String>,
}

impl Generator<'_> {
    /// Its cases, from the one with this index on. Its seeds count up from 1 for `--seed 1`, and
    /// always fit in a C `int`.
    fn cases(&self, from: usize) -> impl Iterator<Item = Vec<u8>> + Send {
        let first_seed = self.session.args.seed.wrapping_sub(1).wrapping_mul(1_000_000).wrapping_add(1);
        (from as u64..).map_while(move |index| {
            let seed = first_seed.wrapping_add(index) % (1 << 31);
            let run = self
                .launcher
                .with([seed.to_string()])
                .run(b"", Limits::GENEROUS, || self.session.stress.is_interrupted());
            let failure = match run.transpose()? {
                Ok(run) if !run.succeeded() => {
                    format!("with the seed {seed}, the generator {}", run.complaint())
                }
                Ok(run) if run.stdout.is_empty() => {
                    format!("with the seed {seed}, the generator printed nothing")
                }
                Ok(run) => return Some(run.stdout.into_bytes()),
                Err(error) => error.to_string(),
            };
            self.failure.get_or_init(|| failure);
            None
        })
    }
}
