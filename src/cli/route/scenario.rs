//! `--scenario` and `--check`.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};

use crate::cli::input::Input;
use crate::cli::maps::Ground;
use crate::cli::output::{self, Output};
use crate::cli::progress::Progress;
use crate::cli::words::counted;
use crate::cli::{Outcome, queue};
use crate::formats::Text;
use crate::formats::maps::Scenario;
use crate::route::Planner;
use crate::view::{Answer, Scene};
use crate::{Cell, Moves};

/// How many rows are answered together. On uniform ground the library prepares for each batch, so
/// those are large. The others are small enough to move the progress bar.
const UNIFORM_COSTS_AT_ONCE: usize = 1 << 16;
const COSTS_AT_ONCE: usize = 256;
const PLANS_AT_ONCE: usize = 16;
/// The published lengths were computed with √2 rounded.
const TOLERANCE: f64 = 1e-5;
/// How many of the rows that differ are listed.
const MOST_LISTED: usize = 10;

/// A row's start, goal and published length.
type Row = (Cell, Cell, f64);

/// Answers a row a line. The rows before a bad one are still answered.
pub fn answer(
    path: &Path,
    ground: &Ground,
    planner: Planner,
    check: bool,
    output: &Output,
) -> Result<Outcome> {
    let (Input { name, reader, .. }, terrain) = (Input::open(path)?, planner.terrain);
    let (mut rows, scenario) = (Vec::new(), Scenario::new(Text::new(reader), terrain.grid()));
    let read =
        scenario.context(name.clone())?.with_lengths().try_for_each(|row| row.map(|row| rows.push(row)));

    let progress = Progress::new(Some(rows.len() as u64));
    let (needs_plans, differences) = (output.needs_witness(), Mutex::new(Vec::new()));
    let at_once = match (needs_plans, planner.searched().is_uniform()) {
        (true, _) => PLANS_AT_ONCE,
        (false, true) => UNIFORM_COSTS_AT_ONCE,
        (false, false) => COSTS_AT_ONCE,
    };
    output.begin(&name);
    queue::in_order(&progress, |queue| {
        (0..).step_by(at_once).zip(rows.chunks(at_once)).try_for_each(|(done, batch)| {
            progress.set(done as u64, format_args!("row {} of {}", done + 1, rows.len()));
            let differences = &differences;
            // The library shares costs among threads by itself, and drawings must come in turn.
            queue.add(0, needs_plans && !output.draws(), move |out| {
                let answers = if needs_plans {
                    plans(batch, ground, planner, output, out)?
                } else {
                    costs(batch, planner, out)?
                };
                let differing = (done..)
                    .zip(answers)
                    .filter(|&(at, answer)| check && !agrees(answer, batch[at - done].2));
                differences.lock().unwrap_or_else(PoisonError::into_inner).extend(differing);
                Ok(())
            })
        })
    })?;
    read.context(name)?;
    let differences = differences.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok(if check { report(&rows, differences, planner, &progress) } else { Outcome::Answered })
}

fn costs(rows: &[Row], planner: Planner, out: &mut Vec<u8>) -> Result<Vec<Option<f64>>> {
    let queries = Vec::from_iter(rows.iter().map(|&(start, goal, _)| (start, goal)));
    let costs = planner.costs(&queries)?;
    costs.iter().try_for_each(|&cost| output::plain(cost, out))?;
    Ok(costs)
}

fn plans(
    rows: &[Row],
    ground: &Ground,
    planner: Planner,
    output: &Output,
    out: &mut Vec<u8>,
) -> Result<Vec<Option<f64>>> {
    let answer = |&(start, goal, _): &Row| {
        let plan = planner.route(&[start], &[goal])?;
        output.show(Scene::planned_route(planner, &[start], &[goal], &plan, ground.bare.as_ref()), out)?;
        Ok(plan.line().map(|(_, cost)| cost))
    };
    rows.iter().map(answer).collect()
}

fn agrees(answer: Option<f64>, published: f64) -> bool {
    answer.is_some_and(|answer| (answer - published).abs() <= TOLERANCE * answer)
}

/// Says whether the answers are the published lengths, and lists the first that are not.
fn report(
    rows: &[Row],
    mut differences: Vec<(usize, Option<f64>)>,
    planner: Planner,
    progress: &Progress,
) -> Outcome {
    let lengths = counted(rows.len(), "length");
    if differences.is_empty() {
        progress.note(format_args!("every answer matches the scenario: {lengths} checked"));
        return Outcome::Answered;
    }
    differences.sort_by_key(|&(at, _)| at);
    for &(at, answer) in differences.iter().take(MOST_LISTED) {
        let ((start, goal, published), row) = (rows[at], at + 1);
        let found =
            answer.map_or("there is no route".into(), |cost| format!("the answer is {}", Answer(cost)));
        progress.note(format_args!(
            "row {row}, from {start} to {goal}: {found}, but the scenario has {published}"
        ));
    }
    let is_four_way = planner.terrain.moves() == Moves::Four;
    let hint = if is_four_way { "; published lengths are for --moves 8" } else { "" };
    progress.note(format_args!(
        "the answer differs from {} of the scenario's {lengths}{hint}",
        differences.len()
    ));
    Outcome::FoundFault
}
