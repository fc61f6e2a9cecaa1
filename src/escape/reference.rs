//! The textbook method, written to be read: follow the arrows from each cell, and remember how each path ended.
//!
//! A path goes on until it ends, joins an earlier path, or meets itself. Then every cell on it gets
//! that fate, so no cell is visited twice. [`fill`] and [`directions`] are the textbook methods for a DEM.

pub use super::dem::reference::{directions, fill};
use super::{Arrow, Arrows, Fate};
use crate::{Cell, Field, memory};

/// What the search does, as told to its observer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// The path steps on a new cell, which goes on top of the stack.
    Push(Cell),
    /// The path joins an earlier one at this cell, whose fate is known.
    Join(Cell),
    /// The path meets itself at this cell: a loop.
    Loop(Cell),
    /// The top cell of the stack gets its fate, and leaves the stack.
    Pop(Cell, Fate),
}

/// Each cell's fate. Takes linear time.
///
/// ```
/// use mazeway::escape::{Fate, reference};
///
/// let fates = reference::fates(&"LRRL".parse()?, |_| ());
/// assert_eq!(fates, [Fate::Edge, Fate::IntoLoop, Fate::OnLoop, Fate::OnLoop]);
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn fates(arrows: &Arrows, mut observe: impl FnMut(Step)) -> Field<Fate> {
    let shape = arrows.shape();
    let mut fates = memory::filled(Fate::Absent, shape.area());
    let mut visited = memory::filled(false, shape.area());
    let mut stack = Vec::new();

    for mut cell in shape.cells() {
        if visited[shape.index(cell)] || arrows.get(cell) == Arrow::Nodata {
            continue;
        }
        let mut fate = loop {
            visited[shape.index(cell)] = true;
            stack.push(cell);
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
            if visited[shape.index(cell)] {
                let known = fates[shape.index(cell)];
                observe(if known == Fate::Absent { Step::Loop(cell) } else { Step::Join(cell) });
                break match known {
                    Fate::Absent => Fate::OnLoop,
                    Fate::OnLoop => Fate::IntoLoop,
                    _ => known,
                };
            }
        };
        while let Some(top) = stack.pop() {
            fates[shape.index(top)] = fate;
            observe(Step::Pop(top, fate));
            if top == cell && fate == Fate::OnLoop {
                fate = Fate::IntoLoop;
            }
        }
    }
    Field { shape, values: fates, nodata: Some(Fate::Absent) }
}

/// How many cells escape.
pub fn count(arrows: &Arrows) -> usize {
    fates(arrows, |_| ()).iter().filter(|fate| fate.escapes()).count()
}
