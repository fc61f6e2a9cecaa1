//! The view of an arrow grid: each cell's fate and the loops, with basins and rivers when large.

mod catchments;
mod replay;
mod rivers;

use std::cell::LazyCell;
use std::rc::Rc;

pub use catchments::Gauge;
use serde::Serialize;

use super::figure::{Figure, Label, LegendEntry, Marker, Panel, Symbol, Table, Tile};
use super::page::Tab;
use super::palette::{Ink, SHADES, Tone};
use super::words::{count, grouped};
use super::{Answer, Context, Scene, View, World, json};
use crate::Cell;
use crate::escape::{Arrow, Drainage, Fate, Loop, Summary};

/// Loops get a ring each, if there are no more than this.
const MOST_RINGS: usize = 40;

impl<'a> Scene<'a> {
    /// The answer of [`crate::escape()`], which holds its question.
    pub fn escape(drainage: &'a Drainage) -> Self {
        Self::new(EscapeView(drainage))
    }
}

#[derive(Serialize)]
struct Totals {
    answer: usize,
    cells: usize,
    edge: usize,
    nodata: usize,
    pit: usize,
    trapped: usize,
    loops: usize,
    outlets: usize,
    longest: usize,
}

struct EscapeView<'a>(&'a Drainage);

impl View for EscapeView<'_> {
    fn answer(&self) -> Option<Answer> {
        Some(self.0.summary().answer.into())
    }

    fn write_json(&self, _: Option<World>, out: &mut Vec<u8>) {
        json::write(out, &self.totals());
    }

    fn figure(&self, context: Context) -> Figure<'_> {
        let Summary { answer, cells, edge, nodata, pit, trapped, outlets, longest, .. } = self.0.summary();
        let share = |part: usize, verb: &str| {
            format!(
                "{} of {} {verb}{}",
                grouped(part),
                count(cells, "cell"),
                if part == 1 { "s" } else { "" }
            )
        };
        let headline = match (answer, pit) {
            (_, 0) => format!("{} out.", share(answer, "lead")),
            (0, _) => format!("{} to a pit or a river mouth.", share(pit, "drain")),
            _ => format!("{} out, and {} to a pit or a river mouth.", share(answer, "lead"), grouped(pit)),
        };

        let mut notes = vec![self.loops(context)];
        if outlets > 0 {
            let (outlets, longest) = (count(outlets, "outlet"), count(longest, "step"));
            notes[0] += &format!(" Paths end at {outlets}, the longest after {longest}.");
        }
        if let sums @ 1.. = self.0.arrows().sum_pits() {
            notes.push(format!(
                "{} of the pits are sums of codes; many would hint at a wrong encoding.",
                grouped(sums)
            ));
        }
        let ends = [("off the edge", edge), ("in nodata", nodata), ("in a pit", pit), ("in a loop", trapped)];
        let rows = ends.into_iter().filter(|&(_, number)| number > 0).map(|(end, number)| {
            vec![end.into(), grouped(number), format!("{:.1}%", 100.0 * number as f64 / cells as f64)]
        });
        let table = Table { head: vec!["path ends", "cells", "share"], rows: rows.collect() };
        Figure { table, ..Figure::new(headline, notes, vec![self.panel(context)]) }
    }

    fn replay(&self, figure: &Figure, context: Context) -> Vec<Tab> {
        if !context.can_search(self.0.arrows().shape().area()) {
            return Vec::new();
        }
        vec![Tab { name: "Follow the arrows", recordings: vec![self.recording(figure)] }]
    }
}

impl EscapeView<'_> {
    fn totals(&self) -> Totals {
        let Summary { answer, cells, edge, nodata, pit, trapped, loops, outlets, longest } = self.0.summary();
        Totals { answer, cells, edge, nodata, pit, trapped, loops, outlets, longest }
    }

    /// A sentence or two on the loops.
    fn loops(&self, context: Context) -> String {
        const LISTED: usize = 8;
        let Summary { loops, trapped, .. } = self.0.summary();
        let Some(first @ Loop { length, .. }) = self.0.loops().next() else {
            return "There is no loop.".into();
        };
        let mut cells: Vec<_> =
            first.cells(self.0.arrows()).take(LISTED).map(|cell| context.place(cell)).collect();
        cells.extend((length > LISTED).then(|| format!("{} more", grouped(length - LISTED))));
        let (traps, which) = if loops == 1 { ("traps", "It") } else { ("trap", "The first") };
        let (loops, trapped) = (count(loops, "loop"), count(trapped, "cell"));
        format!(
            "{loops} {traps} {trapped}. {which} runs through {}, and back to {}.",
            cells.join(", "),
            context.place(first.first)
        )
    }

    fn label(&self, cell: Cell) -> Option<Label> {
        let arrows = self.0.arrows();
        let (dx, dy) = match arrows.get(cell) {
            Arrow::Flow(heading) | Arrow::Leave(heading) => heading.delta(),
            Arrow::Pit => (0, 0),
            Arrow::Nodata => return None,
        };
        Some(if arrows.next(cell).is_some() { Label::Arrow(dx, dy) } else { Label::Outlet(dx, dy) })
    }

    fn panel(&self, context: Context) -> Panel<'_> {
        let (arrows, fates) = (self.0.arrows(), Rc::new(self.0.fates()));
        let basins = Rc::new(LazyCell::new(|| self.0.basins()));
        let shape = arrows.shape();
        let legend = vec![
            LegendEntry::swatch(Ink::ToEdge, "leads off the edge"),
            LegendEntry::swatch(Ink::ToNodata, "leads into nodata"),
            LegendEntry::swatch(Ink::ToPit, "leads to a pit or a mouth, the dot"),
            LegendEntry::swatch(Ink::Trapped, "leads into a loop"),
            LegendEntry::swatch(Ink::Loop, "on a loop"),
            LegendEntry::swatch(Ink::Nodata, "nodata"),
        ];
        let has_rivers = rivers::are_drawn(self.0, context);
        let mut panel = Panel::new(shape, legend, {
            let (fates, basins) = (fates.clone(), basins.clone());
            move |cell| {
                let (index, label) = (shape.index(cell), self.label(cell));
                let ink = ink(fates[index]);
                Tile { tone: if has_rivers { basin_tone(ink, basins[index]) } else { ink.into() }, label }
            }
        });
        if has_rivers {
            panel = rivers::draw(panel, self.0, |index| fates[index].is_trapped());
            panel.caption = "Basins, a shade each".into();
            let on_loops = self.0.loops().flat_map(|found| found.cells(arrows));
            if self.0.loops().map(|found| found.length).sum::<usize>() <= rivers::MOST_CELLS {
                panel.always_visible.extend(on_loops);
            }
            let ringed = self.0.loops().filter(|_| self.0.loops().len() <= MOST_RINGS);
            panel.markers.extend(
                ringed.map(|found| Marker::answer(found.first, Symbol::WideRing, Ink::Loop, "a loop")),
            );
        }
        if self.0.loops().len() > 0 {
            let trap = move |cell| fates[shape.index(cell)].is_trapped().then(|| basins[shape.index(cell)]);
            panel.groups = Some(("The cells that drain into this loop are lit.".into(), Box::new(trap)));
        }
        if let Some(found) = self.0.loops().next() {
            panel.focus_on(found.first, found.cells(arrows));
        }
        panel
    }
}

fn ink(fate: Fate) -> Ink {
    match fate {
        Fate::Absent => Ink::Nodata,
        Fate::Edge => Ink::ToEdge,
        Fate::Nodata => Ink::ToNodata,
        Fate::Pit => Ink::ToPit,
        Fate::IntoLoop => Ink::Trapped,
        Fate::OnLoop => Ink::Loop,
    }
}

/// Basins side by side have near numbers, which this takes to shades far apart.
fn basin_tone(ink: Ink, basin: u32) -> Tone {
    ink.at((basin as usize * 13 % SHADES) as f64, SHADES as f64)
}
