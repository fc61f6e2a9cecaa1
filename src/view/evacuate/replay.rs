//! The search spreading while cells close.

use super::situation::Situation;
use crate::Cell;
use crate::evacuate::reference::Step;
use crate::view::figure::{Figure, LegendEntry, Panel};
use crate::view::page::{EventKind, List, Recorder, Recording};
use crate::view::palette::Ink;

/// Records the reference search from `start`. For the safest route it leaves at the `last_moment`,
/// which is infinite if a route stays clear.
pub fn record(situation: &Situation, start: Cell, last_moment: Option<f64>, figure: &Figure) -> Recording {
    let (answer, is_plan) = (&figure.panels[0], situation.plan().is_some());
    let legend = vec![
        LegendEntry::swatch(Ink::Threatened, "will be hit"),
        LegendEntry::swatch(Ink::Waiting, "in the queue"),
        LegendEntry::swatch(Ink::Visited, "can be reached"),
    ];
    let board = Panel::new(answer.extent, legend, |cell| situation.tile(cell, |_| Ink::Threatened.into()));
    let board = Panel { always_visible: answer.always_visible.clone(), ..board };
    let mut recorder =
        Recorder::new(&board, if is_plan { "Queue, earliest first" } else { "Queue, front first" });
    let mut closings = situation.deadlines_in(answer.extent);
    closings.sort_unstable_by(|(a, one), (b, other)| one.total_cmp(other).then((a.y, a.x).cmp(&(b.y, b.x))));
    let shading = situation.shading(answer.extent);

    let (put, take) = if is_plan { (List::Insert, List::Remove) } else { (List::PushBack, List::Pop) };
    let (closes, tally, goal) =
        if is_plan { ("closes", "Closed", "a destination") } else { ("is hit", "Hit", "safe") };
    let clock = last_moment.filter(|time| time.is_finite());
    let mut kind = |kind| recorder.kind(kind);
    let begin = if clock.is_some() {
        "Start on {cell} at the last moment, time {a}."
    } else {
        "Start on {cell} at time {a}."
    };
    let begin = kind(EventKind::new(begin).list(put));
    let reach = kind(
        EventKind::new(format!("The walker can be on {{cell}} at time {{a}}, before it {closes}. Queue it."))
            .list(put),
    );
    let pop = |says| {
        EventKind::new(format!("Take {{cell}} from the queue, at time {{a}}. {says}"))
            .list(take)
            .tally("Reached")
    };
    let (go_on, arrive) =
        (kind(pop(format!("It is not {goal}, so try its neighbours."))), kind(pop(format!("It is {goal}."))));
    let late = kind(EventKind::new(format!(
        "{{cell}} {closes} at time {{b}}, and the walker would be there at {{a}}: too late."
    )));
    let late_beside = kind(EventKind::new("The step to {cell} passes a cell that closes too soon."));
    let not_clear = kind(EventKind::new(
        "{cell} closes at time {b}, and the safest route here keeps to cells that stay clear.",
    ));
    let wave = if is_plan {
        "By time {b}, the hazard has closed {a:more cell}."
    } else {
        "By time {b}, meteors have struck {a:more cell}."
    };
    let wave = kind(EventKind::new(wave).has_no_cell());
    let close =
        kind(EventKind::new(format!("{{cell}} {closes} at time {{b}}.")).tally(tally).joins_last_step());

    let mut coming = &closings[..];
    situation.search(start, |step| {
        let (Step::Push { cell, elapsed } | Step::Pop { cell, elapsed } | Step::TooLate { cell, elapsed }) =
            step;
        let now = clock.unwrap_or(situation.depart()) + elapsed;
        if cell == start || matches!(step, Step::Pop { .. }) {
            let closed;
            (closed, coming) = coming.split_at(coming.partition_point(|&(_, time)| time <= now));
            if !closed.is_empty() {
                recorder.log(wave, cell, None, [closed.len() as f64, now]);
            }
            closed
                .iter()
                .for_each(|&(cell, time)| recorder.log(close, cell, Some(shading.tone(time)), [0.0, time]));
        }
        let deadline = matches!(step, Step::TooLate { .. }).then(|| situation.deadline(cell)).flatten();
        let (kind, ink) = match (step, deadline) {
            (Step::Push { .. }, _) => (if cell == start { begin } else { reach }, Some(Ink::Waiting)),
            (Step::Pop { .. }, _) => {
                (if situation.is_destination(cell) { arrive } else { go_on }, Some(Ink::Visited))
            }
            (_, Some(time)) if time * (1.0 - 1e-9) <= now => (late, None),
            (_, Some(_)) if last_moment == Some(f64::INFINITY) => (not_clear, None),
            _ => (late_beside, None),
        };
        recorder.log(kind, cell, ink.map(Into::into), [now, deadline.unwrap_or(0.0)]);
    });
    recorder.finish(answer, figure.headline.clone())
}
