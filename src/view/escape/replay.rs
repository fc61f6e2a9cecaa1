//! Walking from each cell, and remembering how each walk ended.

use super::{Flow, ink};
use crate::escape::reference::{self, Step};
use crate::view::figure::{Figure, Key, Panel, Tile};
use crate::view::page::{Kind, List, Recorder, Track};
use crate::view::palette::Ink;

impl Flow<'_> {
    pub(super) fn track(&self, figure: &Figure) -> Track {
        let answer = &figure.panels[0];
        let meanings =
            vec![Key::swatch(Ink::Open, "not walked yet"), Key::swatch(Ink::Waiting, "on the trail")];
        let board = Panel::new(answer.window, meanings, |cell| {
            self.label(cell).map_or(Tile::plain(Ink::Void), |label| Tile::labelled(Ink::Open, label))
        });
        let mut recorder = Recorder::new(&board, "Trail, newest first");
        let push = |says| Kind::new(says).list(List::PushFront);
        let start = recorder.kind(push("Start a walk on {cell}, the first cell with no fate yet."));
        let follow = recorder.kind(push("Follow the arrow to {cell}, and add it to the trail."));
        let join =
            recorder.kind(Kind::new("The arrow leads to {cell}, whose fate is known. The trail shares it."));
        let close = Kind::new("The arrow leads back to {cell}, which is on the trail: a loop.");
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
            let says = format!("{{cell}} {fate}. Remember that, and take it off the trail.");
            recorder.kind(Kind::new(says).list(List::Pop).tally(tally))
        });

        let mut is_walking = false;
        reference::fates(self.0.arrows(), |step| {
            let (kind, cell, ink) = match step {
                Step::Push(cell) => (if is_walking { follow } else { start }, cell, Some(Ink::Waiting)),
                Step::Join(cell) => (join, cell, None),
                Step::Loop(cell) => (close, cell, None),
                Step::Pop(cell, fate) => (settle[fate as usize], cell, Some(ink(fate))),
            };
            is_walking = matches!(step, Step::Push(_));
            recorder.log(kind, cell, ink.map(Into::into), [0, 0]);
        });
        recorder.finish(answer, figure.headline.clone())
    }
}
