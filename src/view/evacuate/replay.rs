//! The search spreading while the strikes land.

use super::{Flight, Period, Threat};
use crate::evacuate::Evacuation;
use crate::evacuate::reference::Step;
use crate::view::figure::{Figure, Key, Panel};
use crate::view::page::{Kind, List, Recorder, Track};
use crate::view::palette::Ink;

impl Flight<'_> {
    pub(super) fn track(&self, figure: &Figure) -> Track {
        let answer = &figure.panels[0];
        let meanings = vec![
            Key::swatch(Ink::Threatened, "will be hit"),
            Key::swatch(Ink::Waiting, "in the queue"),
            Key::swatch(Ink::Visited, "can be reached"),
        ];
        let board = Panel::new(answer.window, meanings, |cell| self.tile(cell, |_| Ink::Threatened.into()));
        let mut recorder =
            Recorder::new(&Panel { spots: answer.spots.clone(), ..board }, "Queue, front first");
        let mut strikes = self.threat.strikes(answer.window);
        strikes
            .sort_unstable_by(|(a, one), (b, other)| one.total_cmp(other).then((a.y, a.x).cmp(&(b.y, b.x))));
        let period = Period::of(&strikes);
        let ticks = recorder.clock(
            period.0[1].max(self.time(self.walk.map_or(0, Evacuation::steps))),
            self.threat.step_time(),
        );

        let cause = if matches!(self.threat, Threat::Meteors(..)) {
            "meteors have struck"
        } else {
            "the hazard has taken"
        };
        let push = |says| Kind::new(says).list(List::PushBack).tally("Reached");
        let start = recorder.kind(push("Start on {cell} at time {time}."));
        let reach =
            recorder.kind(push("The walker can be on {cell} at time {time}, before any hit. Queue it."));
        let take =
            Kind::new("Take {cell} from the queue, at time {time}. It is no refuge, so try its neighbours.");
        let take = recorder.kind(take.list(List::Pop));
        let arrive = recorder
            .kind(Kind::new("Take {cell} from the queue, at time {time}. It is a refuge.").list(List::Pop));
        let late = recorder.kind(Kind::new(
            "{cell} is hit at time {time}, and the walker needs {a:step} to get there: too late.",
        ));
        let wave = recorder.kind(Kind::new(format!("By time {{time}}, {cause} {{a:more cell}}.")).aside());
        let strike = recorder.kind(Kind::new("{cell} is hit at time {time}.").tally("Hit").joined());

        let mut coming = &strikes[..];
        self.threat.search(self.start, self.depart, |step| {
            let (Step::Push { cell, steps } | Step::Pop { cell, steps } | Step::TooLate { cell, steps }) =
                step;
            let now = self.time(steps);
            if steps == 0 || matches!(step, Step::Pop { .. }) {
                let landed;
                (landed, coming) = coming.split_at(coming.partition_point(|&(_, time)| time <= now));
                if !landed.is_empty() {
                    recorder.log(wave, cell, None, [landed.len(), ticks(now)]);
                }
                for &(cell, time) in landed {
                    recorder.log(strike, cell, Some(period.tone(time)), [0, ticks(time)]);
                }
            }
            let (kind, ink, time) = match step {
                Step::Push { .. } => (if steps == 0 { start } else { reach }, Some(Ink::Waiting), now),
                Step::Pop { .. } => {
                    (if self.threat.is_destination(cell) { arrive } else { take }, Some(Ink::Visited), now)
                }
                Step::TooLate { .. } => (late, None, self.threat.arrival(cell).unwrap_or(now)),
            };
            recorder.log(kind, cell, ink.map(Into::into), [steps, ticks(time)]);
        });
        recorder.finish(answer, figure.headline.clone())
    }
}
