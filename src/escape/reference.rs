//! The textbook method, written to be read: walk from each cell, and remember how each walk ended.
//!
//! A walk goes on until it ends, joins an earlier walk, or meets itself. Then every cell on its
//! trail gets that fate, so no cell is walked twice.

use super::{Arrow, Arrows, Fate};
use crate::Cell;

/// What the search does, as told to its observer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// The walk steps on a new cell, which goes on top of the trail.
    Push(Cell),
    /// The walk joins an earlier one at this cell, whose fate is known.
    Join(Cell),
    /// The walk meets its own trail at this cell: a loop.
    Loop(Cell),
    /// The top cell of the trail gets its fate, and leaves the trail.
    Pop(Cell, Fate),
}

/// Each cell's fate, in row order. Takes linear time.
///
/// ```
/// use mazeway::escape::{Fate, reference};
///
/// let fates = reference::fates(&"LRRL".parse()?, |_| ());
/// assert_eq!(fates, [Fate::Edge, Fate::IntoLoop, Fate::OnLoop, Fate::OnLoop]);
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn fates(arrows: &Arrows, mut observe: impl FnMut(Step)) -> Vec<Fate> {
    let shape = arrows.shape();
    let mut fates = vec![Fate::Absent; shape.area()];
    let mut walked = vec![false; shape.area()];
    let mut trail = Vec::new();

    for mut cell in shape.cells() {
        if walked[shape.index(cell)] || arrows.get(cell) == Arrow::Nodata {
            continue;
        }
        let mut fate = loop {
            walked[shape.index(cell)] = true;
            trail.push(cell);
            observe(Step::Push(cell));
            cell = match arrows.get(cell) {
                Arrow::Flow(heading) => match shape.offset(cell, heading.delta()) {
                    Some(next) if arrows.get(next) == Arrow::Nodata => break Fate::Nodata,
                    Some(next) => next,
                    None => break Fate::Edge,
                },
                Arrow::Leave(_) => break Fate::Edge,
                Arrow::Pit | Arrow::Nodata => break Fate::Pit,
            };
            if walked[shape.index(cell)] {
                let known = fates[shape.index(cell)];
                observe(if known == Fate::Absent { Step::Loop(cell) } else { Step::Join(cell) });
                break match known {
                    Fate::Absent => Fate::OnLoop,
                    Fate::OnLoop => Fate::IntoLoop,
                    _ => known,
                };
            }
        };
        while let Some(top) = trail.pop() {
            fates[shape.index(top)] = fate;
            observe(Step::Pop(top, fate));
            if top == cell && fate == Fate::OnLoop {
                fate = Fate::IntoLoop;
            }
        }
    }
    fates
}

/// How many cells escape.
pub fn count(arrows: &Arrows) -> usize {
    fates(arrows, |_| ()).into_iter().filter(|fate| fate.escapes()).count()
}
