//! The story of an arrow grid: each cell's fate and the loops, with basins and rivers when large.

mod replay;

use super::Story;
use super::figure::{Figure, Key, Label, Mark, Panel, Sign, Table, Tile, Window};
use super::json::Object;
use super::page::Act;
use super::palette::{Ink, SHADES};
use super::words::{self, count, grouped};
use crate::Cell;
use crate::escape::{Arrow, Drainage, Fate, Loop, Summary};

/// Past this many cells, single arrows give way to basins and rivers.
const SMALL: usize = 64 * 64;
/// Rivers take at most one cell in this many.
const RIVER_SHARE: usize = 24;
/// Loops get a ring each, if there are no more than this.
const MOST_RINGS: usize = 40;

pub struct Flow<'a>(pub &'a Drainage);

impl Story for Flow<'_> {
    fn answer(&self) -> Option<usize> {
        Some(self.0.summary().answer)
    }

    fn witness(&self, object: &mut Object) {
        let Summary { answer: _, cells, edge, nodata, pit, trapped, loops, outlets, longest } =
            self.0.summary();
        let names = ["cells", "edge", "nodata", "pit", "trapped", "loops", "outlets", "longest"];
        let values = [cells, edge, nodata, pit, trapped, loops, outlets, longest];
        names.into_iter().zip(values).for_each(|(name, value)| object.field(name, value));
    }

    fn figure(&self) -> Figure<'_> {
        let Summary { answer, cells, edge, nodata, pit, trapped, outlets, longest, .. } = self.0.summary();
        let lead = if answer == 1 { "leads" } else { "lead" };
        let mut headline = format!("{} of {} {lead} out", grouped(answer), count(cells, "cell"));
        headline +=
            &if pit > 0 { format!(", and {} to a pit or a river mouth.", grouped(pit)) } else { ".".into() };

        let mut notes = vec![self.loops()];
        if outlets > 0 {
            let (outlets, longest) = (count(outlets, "outlet"), count(longest, "step"));
            notes[0] += &format!(" Walks end at {outlets}, the longest after {longest}.");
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
        let table = Table { head: vec!["walk ends", "cells", "share"], rows: rows.collect() };
        Figure { table, ..Figure::new(headline, notes, vec![self.panel()]) }
    }

    fn replay(&self, figure: &Figure) -> Vec<Act> {
        vec![Act { name: "Follow the arrows", tracks: vec![self.track(figure)] }]
    }
}

impl Flow<'_> {
    /// A sentence or two on the loops.
    fn loops(&self) -> String {
        const LISTED: usize = 8;
        let Summary { loops, trapped, .. } = self.0.summary();
        let Some(first @ Loop { length, .. }) = self.0.loops().next() else {
            return "There is no loop.".into();
        };
        let mut cells: Vec<_> = first.cells(self.0.arrows()).take(LISTED).map(words::at).collect();
        cells.extend((length > LISTED).then(|| format!("{} more", grouped(length - LISTED))));
        let (traps, which) = if loops == 1 { ("traps", "It") } else { ("trap", "The first") };
        let (loops, trapped) = (count(loops, "loop"), count(trapped, "cell"));
        format!(
            "{loops} {traps} {trapped}. {which} runs through {}, and back to {}.",
            cells.join(", "),
            words::at(first.first)
        )
    }

    fn label(&self, cell: Cell) -> Option<Label> {
        match self.0.arrows().get(cell) {
            Arrow::Flow(heading) | Arrow::Leave(heading) => {
                Some(Label::Arrow(heading.delta().0, heading.delta().1))
            }
            Arrow::Pit => Some(Label::Arrow(0, 0)),
            Arrow::Nodata => None,
        }
    }

    fn panel(&self) -> Panel<'_> {
        let (arrows, fates) = (self.0.arrows(), self.0.fates());
        let shape = arrows.shape();
        let mut meanings = vec![
            Key::swatch(Ink::ToEdge, "leads off the edge"),
            Key::swatch(Ink::ToVoid, "leads into nodata"),
            Key::swatch(Ink::ToPit, "leads to a pit or a mouth, the dot"),
            Key::swatch(Ink::Trapped, "leads into a loop"),
            Key::swatch(Ink::Loop, "on a loop"),
            Key::swatch(Ink::Void, "nodata"),
        ];
        let mut tones: Vec<_> = fates.iter().map(|&fate| ink(fate).into()).collect();
        let (mut window, mut spots, mut marks, mut caption) =
            (Window::from(shape), Vec::new(), Vec::new(), "");
        if shape.area() > SMALL {
            let (basins, upstream) = (self.0.basins(), self.0.upstream());
            let [least, most] = rivers(&fates, &upstream);
            for (at, &fate) in fates.iter().enumerate() {
                // Basins side by side have near numbers, which this takes to shades far apart.
                tones[at] = ink(fate).at((basins[at] as usize * 7 % SHADES) as f64, SHADES as f64);
                if f64::from(upstream[at]) >= least && !fate.is_trapped() {
                    tones[at] = Ink::River.at((f64::from(upstream[at]) / least).ln(), (most / least).ln());
                    spots.push(shape.cell(at));
                }
            }
            spots.extend(self.0.loops().flat_map(|found| found.cells(arrows)));
            meanings.push(Key::ramp(
                Ink::River,
                [least, most].map(|cells| grouped(cells as usize)),
                "river, by cells upstream",
            ));
            let ringed = self.0.loops().filter(|_| self.0.loops().len() <= MOST_RINGS);
            marks.extend(ringed.map(|found| Mark::finding(found.first, Sign::WideRing, Ink::Loop, "a loop")));
            window = window.round(shape.cells().filter(|&cell| fates[shape.index(cell)] != Fate::Absent), 2);
            caption = "Basins, a shade each";
        }
        let tile = move |cell| Tile { tone: tones[shape.index(cell)], label: self.label(cell) };
        let mut panel = Panel { caption: caption.into(), spots, marks, ..Panel::new(window, meanings, tile) };
        if let Some(found) = self.0.loops().next() {
            panel.focus_on(found.first, found.cells(arrows));
        }
        panel
    }
}

fn ink(fate: Fate) -> Ink {
    match fate {
        Fate::Absent => Ink::Void,
        Fate::Edge => Ink::ToEdge,
        Fate::Nodata => Ink::ToVoid,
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
