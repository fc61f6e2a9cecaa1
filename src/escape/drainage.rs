//! Everything that follows from the order of the cells, each in one pass along it.

use std::fmt;
use std::sync::OnceLock;

use super::arrow::{Code, INTO_NODATA, LEAVE, NODATA, PIT};
use super::arrows::count;
use super::order::Order;
use super::{Arrows, Fate, Loop, Summary};
use crate::memory::Buffer;

/// Follows every cell's arrows. Takes linear time, loops or not, and five bytes a cell.
///
/// ```
/// use mazeway::escape::escape;
///
/// let drainage = escape(&"RRD\nULU".parse()?);
/// assert_eq!(drainage.summary().trapped, 6);
///
/// let drainage = escape(&"LLD\nULU".parse()?);
/// assert_eq!(drainage.summary().answer, 4);
/// assert_eq!(drainage.basins(), [1, 1, 2, 1, 1, 2]);
/// assert_eq!(drainage.steps(), [0, 1, -1, 1, 2, -1]);
/// assert_eq!(drainage.upstream(), [4, 1, 2, 2, 1, 2]);
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn escape(arrows: &Arrows) -> Drainage {
    Drainage { arrows: arrows.clone(), order: Order::new(arrows), summary: OnceLock::new() }
}

/// Where the walks on a grid of arrows go. Each grid of values is computed when it is asked for,
/// and is in row order.
pub struct Drainage {
    arrows: Arrows,
    order: Order,
    summary: OnceLock<Summary>,
}

impl Drainage {
    /// The arrows that were followed.
    pub fn arrows(&self) -> &Arrows {
        &self.arrows
    }

    /// The cells counted by their fates. It is computed once.
    pub fn summary(&self) -> Summary {
        *self.summary.get_or_init(|| {
            let longest = self.longest();
            let fates = self.fates();
            let [edge, nodata, pit, absent] = [Fate::Edge, Fate::Nodata, Fate::Pit, Fate::Absent]
                .map(|wanted| count(&fates, |fate| fate == wanted));
            let cells = fates.len() - absent;
            Summary {
                answer: edge + nodata,
                cells,
                edge,
                nodata,
                pit,
                trapped: cells - edge - nodata - pit,
                loops: self.loops().len(),
                outlets: count(self.arrows.codes(), is_outlet),
                longest,
            }
        })
    }

    /// The loops, in row order of their first cells.
    pub fn loops(&self) -> impl ExactSizeIterator<Item = Loop> {
        let shape = self.arrows.shape();
        self.order
            .loops()
            .map(move |cells| Loop { first: shape.cell(cells[0] as usize), length: cells.len() })
    }

    /// Where each cell's walk ends.
    pub fn fates(&self) -> Vec<Fate> {
        let own_fate = |&code: &Code| match code {
            NODATA => Fate::Absent,
            PIT.. => Fate::Pit,
            INTO_NODATA.. => Fate::Nodata,
            LEAVE.. => Fate::Edge,
            _ => Fate::IntoLoop,
        };
        let mut fates: Vec<Fate> = self.arrows.codes().iter().map(own_fate).collect();
        self.spread(&mut fates, |_, below| below);
        self.order.loops().flatten().for_each(|&index| fates[index as usize] = Fate::OnLoop);
        fates
    }

    /// A number that the cells with the same outlet or loop share: 1, 2, 3… in row order of the
    /// outlet or the loop's first cell, and 0 on nodata.
    pub fn basins(&self) -> Vec<u32> {
        let codes = self.arrows.codes();
        let mut basins = vec![0; codes.len()];
        let (mut loops, mut number) = (self.order.loops().peekable(), 0);
        for (index, &code) in codes.iter().enumerate() {
            if is_outlet(code) {
                number += 1;
                basins[index] = number;
            } else if let Some(cells) = loops.next_if(|cells| cells[0] as usize == index) {
                number += 1;
                cells.iter().for_each(|&index| basins[index as usize] = number);
            }
        }
        self.spread(&mut basins, |_, below| below);
        basins
    }

    /// The steps from each cell to its outlet, which has 0; −1 on nodata and where trapped.
    pub fn steps(&self) -> Vec<i32> {
        let mut steps = vec![-1; self.arrows.codes().len()];
        self.count_steps(&mut steps);
        if self.loops().len() > 0 {
            steps.iter_mut().for_each(|steps| *steps = (*steps).max(-1));
        }
        steps
    }

    /// The most steps from a cell to its outlet.
    fn longest(&self) -> usize {
        let mut steps = Buffer::zeroed(self.arrows.codes().len());
        self.count_steps(&mut steps);
        // From zeros, an outlet gets 1.
        steps.iter().copied().fold(1, i32::max) as usize - 1
    }

    /// Adds 1 to the value of each outlet, and 1 more a step upstream. Trapped cells stay negative.
    fn count_steps(&self, steps: &mut [i32]) {
        self.order.loops().flatten().for_each(|&index| steps[index as usize] = i32::MIN);
        self.spread(steps, |_, below| below + 1);
    }

    /// How many cells' walks pass through each cell, its own included: on a loop the whole basin,
    /// and 0 on nodata.
    pub fn upstream(&self) -> Vec<u32> {
        let (codes, links) = (self.arrows.codes(), self.arrows.links());
        let mut upstream: Vec<u32> = codes.iter().map(|&code| u32::from(code != NODATA)).collect();
        for index in self.order.peeled().iter().map(|&index| index as usize) {
            if !is_outlet(codes[index]) {
                upstream[links.follow(index, codes[index])] += upstream[index];
            }
        }
        for cells in self.order.loops() {
            let basin = cells.iter().map(|&index| upstream[index as usize]).sum();
            cells.iter().for_each(|&index| upstream[index as usize] = basin);
        }
        upstream
    }

    /// Works upstream, giving each cell that is on no loop `inherit(its code, the value below it)`.
    /// Below an outlet is the outlet itself.
    pub(super) fn spread<T: Copy>(&self, values: &mut [T], inherit: impl Fn(Code, T) -> T) {
        let (codes, links) = (&self.arrows.codes()[..values.len()], self.arrows.links());
        for index in self.order.peeled().iter().rev().map(|&index| index as usize) {
            values[index] = inherit(codes[index], values[links.follow(index, codes[index])]);
        }
    }
}

fn is_outlet(code: Code) -> bool {
    (LEAVE..NODATA).contains(&code)
}

impl fmt::Debug for Drainage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Drainage").field(&self.summary()).finish()
    }
}
