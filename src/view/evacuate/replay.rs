//! The search spreading while the strikes land.

use super::{Arrivals, EvacuationView};
use crate::evacuate::reference::Step;
use crate::view::figure::{Figure, LegendEntry, Panel, Shading};
use crate::view::page::{EventKind, List, Recorder, Recording};
use crate::view::palette::Ink;

impl EvacuationView<'_> {
    pub(super) fn recording(&self, figure: &Figure) -> Recording {
        let answer = &figure.panels[0];
        let legend = vec![
            LegendEntry::swatch(Ink::Threatened, "will be hit"),
            LegendEntry::swatch(Ink::Waiting, "in the queue"),
            LegendEntry::swatch(Ink::Visited, "can be reached"),
        ];
        let board = Panel::new(answer.extent, legend, |cell| self.tile(cell, |_| Ink::Threatened.into()));
        let mut recorder = Recorder::new(
            &Panel { always_visible: answer.always_visible.clone(), ..board },
            "Queue, front first",
        );
        let mut strikes = self.arrivals.hits_in(answer.extent);
        strikes
            .sort_unstable_by(|(a, one), (b, other)| one.total_cmp(other).then((a.y, a.x).cmp(&(b.y, b.x))));
        let shading = Shading::over(Ink::Hit, strikes.iter().map(|&(_, time)| time));

        let cause = if matches!(self.arrivals, Arrivals::Meteors(..)) {
            "meteors have struck"
        } else {
            "the hazard has taken"
        };
        let push = |says| EventKind::new(says).list(List::PushBack).tally("Reached");
        let start = recorder.kind(push("Start on {cell} at time {b}."));
        let reach = recorder.kind(push("The walker can be on {cell} at time {b}, before any hit. Queue it."));
        let take = EventKind::new(
            "Take {cell} from the queue, at time {b}. It is no refuge, so try its neighbours.",
        );
        let take = recorder.kind(take.list(List::Pop));
        let arrive = recorder
            .kind(EventKind::new("Take {cell} from the queue, at time {b}. It is a refuge.").list(List::Pop));
        let late = recorder.kind(EventKind::new(
            "{cell} is hit at time {b}, and the walker needs {a:step} to get there: too late.",
        ));
        let wave =
            recorder.kind(EventKind::new(format!("By time {{b}}, {cause} {{a:more cell}}.")).has_no_cell());
        let strike =
            recorder.kind(EventKind::new("{cell} is hit at time {b}.").tally("Hit").joins_last_step());

        let mut coming = &strikes[..];
        self.arrivals.search(self.start, self.depart, |step| {
            let (Step::Push { cell, steps } | Step::Pop { cell, steps } | Step::TooLate { cell, steps }) =
                step;
            let now = self.time(steps);
            if steps == 0 || matches!(step, Step::Pop { .. }) {
                let landed;
                (landed, coming) = coming.split_at(coming.partition_point(|&(_, time)| time <= now));
                if !landed.is_empty() {
                    recorder.log(wave, cell, None, [landed.len() as f64, now]);
                }
                for &(cell, time) in landed {
                    recorder.log(strike, cell, Some(shading.tone(time)), [0.0, time]);
                }
            }
            let (kind, ink, time) = match step {
                Step::Push { .. } => (if steps == 0 { start } else { reach }, Some(Ink::Waiting), now),
                Step::Pop { .. } => {
                    (if self.arrivals.is_destination(cell) { arrive } else { take }, Some(Ink::Visited), now)
                }
                Step::TooLate { .. } => (late, None, self.arrivals.arrival(cell).unwrap_or(now)),
            };
            recorder.log(kind, cell, ink.map(Into::into), [steps as f64, time]);
        });
        recorder.finish(answer, figure.headline.clone())
    }
}
