//! The view of an arrow grid: each cell's fate and the loops, with basins and rivers when large.

mod replay;

use std::cell::LazyCell;
use std::rc::Rc;

use serde::Serialize;

use super::figure::{Extent, Figure, Label, LegendEntry, Marker, Panel, Shading, Symbol, Table, Tile};
use super::page::Tab;
use super::palette::{Ink, SHADES};
use super::words::{count, grouped};
use super::{Answer, Context, Scene, View, World, json};
use crate::Cell;
use crate::escape::{Arrow, Drainage, Fate, Loop, Summary};

/// Past this many cells, single arrows give way to basins and rivers.
const SMALL: usize = 64 * 64;
/// Rivers take at most one cell in this many.
const RIVER_SHARE: usize = 24;
/// Loops get a ring each, if there are no more than this.
const MOST_RINGS: usize = 40;

impl<'a> Scene<'a> {
    /// The answer of [`crate::escape()`], which holds its question.
    pub fn escape(drainage: &'a Drainage) -> Self {
        Self::new(EscapeView(drainage))
    }
}

#[derive(Serialize)]
struct Json {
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
        let Summary { answer, cells, edge, nodata, pit, trapped, loops, outlets, longest } = self.0.summary();
        json::write(out, &Json { answer, cells, edge, nodata, pit, trapped, loops, outlets, longest });
    }

    fn figure(&self, context: Context) -> Figure<'_> {
        let Summary { answer, cells, edge, nodata, pit, trapped, outlets, longest, .. } = self.0.summary();
        let lead = if answer == 1 { "leads" } else { "lead" };
        let mut headline = format!("{} of {} {lead} out", grouped(answer), count(cells, "cell"));
        headline +=
            &if pit > 0 { format!(", and {} to a pit or a river mouth.", grouped(pit)) } else { ".".into() };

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
        let goes_on = arrows.next(cell).is_some_and(|next| arrows.get(next) != Arrow::Nodata);
        Some(if goes_on { Label::Arrow(dx, dy) } else { Label::Outlet(dx, dy) })
    }

    fn panel(&self, context: Context) -> Panel<'_> {
        let (arrows, fates) = (self.0.arrows(), Rc::new(self.0.fates()));
        let basins = Rc::new(LazyCell::new(|| self.0.basins()));
        let shape = arrows.shape();
        let mut legend = vec![
            LegendEntry::swatch(Ink::ToEdge, "leads off the edge"),
            LegendEntry::swatch(Ink::ToNodata, "leads into nodata"),
            LegendEntry::swatch(Ink::ToPit, "leads to a pit or a mouth, the dot"),
            LegendEntry::swatch(Ink::Trapped, "leads into a loop"),
            LegendEntry::swatch(Ink::Loop, "on a loop"),
            LegendEntry::swatch(Ink::Nodata, "nodata"),
        ];
        let mut panel;
        if shape.area() <= SMALL || context.is_text() {
            let fates = fates.clone();
            let tile =
                move |cell| Tile { tone: ink(fates[shape.index(cell)]).into(), label: self.label(cell) };
            panel = Panel::new(shape, legend, tile);
        } else {
            let (basins, upstream) = (basins.clone(), self.0.upstream());
            let range = rivers(&fates, &upstream);
            let shading = Shading::new(Ink::River, range).logarithmic();
            legend.push(shading.legend("river, by cells upstream"));
            let is_river = move |cells: u32, fate: Fate| f64::from(cells) >= range[0] && !fate.is_trapped();
            let rivers =
                (0..shape.area()).filter(|&at| is_river(upstream[at], fates[at])).map(|at| shape.cell(at));
            let always_visible = rivers.chain(self.0.loops().flat_map(|found| found.cells(arrows))).collect();
            let with_data = shape.cells().filter(|&cell| fates[shape.index(cell)] != Fate::Absent);
            let (extent, fates) = (Extent::from(shape).around(with_data, 2), fates.clone());
            panel = Panel::new(extent, legend, move |cell| {
                let at = shape.index(cell);
                // Basins side by side have near numbers, which this takes to shades far apart.
                let basin = ink(fates[at]).at((basins[at] as usize * 13 % SHADES) as f64, SHADES as f64);
                let tone =
                    if is_river(upstream[at], fates[at]) { shading.tone(upstream[at].into()) } else { basin };
                Tile { tone, label: self.label(cell) }
            });
            (panel.caption, panel.always_visible) = ("Basins, a shade each".into(), always_visible);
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

/// The fewest and the most cells upstream of a river. The first is a power of two, as low as
/// [`RIVER_SHARE`] allows.
fn rivers(fates: &[Fate], upstream: &[u32]) -> [f64; 2] {
    let (mut sizes, mut most) = ([0; 32], 0);
    for (_, &cells) in fates.iter().zip(upstream).filter(|&(fate, &cells)| cells > 0 && !fate.is_trapped()) {
        sizes[cells.ilog2() as usize] += 1;
        most = most.max(cells);
    }
    let from = |size: usize| sizes[size..].iter().sum::<usize>();
    let least = (5..32).find(|&size| from(size) * RIVER_SHARE <= from(0)).unwrap_or(32);
    [(1_u64 << least) as f64, most.into()]
}
