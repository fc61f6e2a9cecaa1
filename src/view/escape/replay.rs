//! Following the arrows from each cell, and remembering where each path ended.

use super::{EscapeView, ink};
use crate::escape::reference::{self, Step};
use crate::view::figure::{Figure, LegendEntry, Panel, Tile};
use crate::view::page::{EventKind, List, Recorder, Recording};
use crate::view::palette::Ink;

impl EscapeView<'_> {
    pub(super) fn recording(&self, figure: &Figure) -> Recording {
        let answer = &figure.panels[0];
        let legend = vec![
            LegendEntry::swatch(Ink::Open, "not visited yet"),
            LegendEntry::swatch(Ink::Waiting, "on the current path"),
        ];
        let board = Panel::new(answer.extent, legend, |cell| {
            self.label(cell).map_or(Tile::plain(Ink::Nodata), |label| Tile::labelled(Ink::Open, label))
        });
        let mut recorder = Recorder::new(&board, "Current path, newest first");
        let push = |says| EventKind::new(says).list(List::PushFront);
        let start = recorder.kind(push("Start at {cell}, the first cell that has not been visited."));
        let follow = recorder.kind(push("Follow the arrow to {cell}, and add it to the current path."));
        let join = recorder.kind(EventKind::new(
            "The arrow leads to {cell}, and where that leads is known. This path ends in the same way.",
        ));
        let close = EventKind::new("The arrow leads back to {cell}, which is on the current path: a loop.");
        let close = recorder.kind(close.tally("Loops"));
        // By `Fate`; the first is never reported.
        let settle = [
            ("is nodata", "Nodata"),
            ("leads off the edge", "Lead out"),
            ("leads into nodata", "Lead out"),
            ("leads to a pit", "To a pit"),
            ("leads into a loop", "Trapped"),
            ("is on the loop", "Trapped"),
        ];
        let settle = settle.map(|(fate, tally)| {
            let says = format!("{{cell}} {fate}. Remember that, and take it off the current path.");
            recorder.kind(EventKind::new(says).list(List::Pop).tally(tally))
        });

        let mut is_on_path = false;
        reference::fates(self.0.arrows(), |step| {
            let (kind, cell, ink) = match step {
                Step::Push(cell) => (if is_on_path { follow } else { start }, cell, Some(Ink::Waiting)),
                Step::Join(cell) => (join, cell, None),
                Step::Loop(cell) => (close, cell, None),
                Step::Pop(cell, fate) => (settle[fate as usize], cell, Some(ink(fate))),
            };
            is_on_path = matches!(step, Step::Push(_));
            recorder.log(kind, cell, ink.map(Into::into), []);
        });
        recorder.finish(answer, figure.headline.clone())
    }
}
