//! The catchments of many outlets, from one pass over the grid.
//!
//! Each cell is labelled with the first outlet that it reaches. The outlets form a forest, in which each
//! leads to the next one downstream. A depth-first numbering of that forest gives an outlet and all those
//! above it one range of numbers, so a comparison tells whether a cell is in a catchment.

use std::ops::Range;

use super::arrow::{NODATA, PIT};
use super::outline::{self, Polygon};
use super::{Arrow, ArrowError, Arrows, Drainage, escape};
use crate::{Cell, Field, Result, memory};

/// An outlet's place in the list, counted from 1. 0 stands for no outlet, which is the forest's root.
type Label = u32;

/// The catchments (watersheds) of a list of outlets. Each is everything upstream of its outlet, whatever
/// other outlets lie there.
#[derive(Debug, Clone)]
pub struct Catchments {
    arrows: Arrows,
    basins: Field<Label>,
    /// By label: the next outlet downstream.
    below: Vec<Label>,
    /// By label: the depth-first numbers of the outlet and of those above it.
    spans: Vec<Range<u32>>,
    /// For each outlet, the first that has the same catchment, because they share a cell or a loop.
    same_as: Vec<Label>,
}

impl Drainage {
    /// The catchments of `outlets`. One that is `None` keeps its place in the list, and has no cells.
    /// Takes O(cells + outlets) time, and five bytes a cell.
    ///
    /// ```
    /// use mazeway::Cell;
    ///
    /// let drainage = mazeway::escape(&"RRRRR".parse()?);
    /// let catchments = drainage.catchments(&[Cell::new(3, 0), Cell::new(1, 0)])?;
    /// assert_eq!(*catchments.basins(), [2, 2, 1, 1, 0]);
    /// assert!(catchments.contains(0, Cell::new(0, 0)));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an outlet is off the grid or on nodata.
    pub fn catchments(&self, outlets: &[impl Copy + Into<Option<Cell>>]) -> Result<Catchments> {
        let outlets: Vec<Option<Cell>> = outlets.iter().map(|&outlet| outlet.into()).collect();
        let (arrows, shape) = (self.arrows(), self.arrows().shape());
        let mut basins = memory::zeroed::<Label>(shape.area());
        for (at, &outlet) in outlets.iter().enumerate().rev() {
            let Some(outlet) = outlet else { continue };
            arrows.require_outlet(outlet)?;
            basins[shape.index(outlet)] = at as Label + 1;
        }
        let labels: Vec<Label> =
            outlets.iter().map(|outlet| outlet.map_or(0, |outlet| basins[shape.index(outlet)])).collect();
        // By label: the first outlet on the same loop, or else itself.
        let mut same_as: Vec<Label> = (0..=outlets.len() as Label).collect();
        let mut cuts = vec![false; same_as.len()];
        for found in self.loops() {
            let cells = || found.cells(arrows).map(|cell| shape.index(cell));
            let Some(first) = cells().map(|index| basins[index]).filter(|&label| label > 0).min() else {
                continue;
            };
            cuts[first as usize] = true;
            let mut cells: Vec<usize> = cells().collect();
            let cut = cells.iter().take_while(|&&index| basins[index] != first).count();
            cells.rotate_left(cut + 1);
            cells.into_iter().rfold(first, |below, index| {
                match basins[index] {
                    0 => basins[index] = below,
                    own => same_as[own as usize] = first,
                }
                basins[index]
            });
        }
        self.pass_up(&mut basins, |own, below| if own > 0 { own } else { below });

        let kept =
            basins.iter().zip(arrows.codes()).map(|(&label, &code)| if label > 0 { code } else { NODATA });
        let (mut codes, mut below) = (memory::collect(kept), vec![0; same_as.len()]);
        for outlet in outlets.iter().flatten() {
            let label = basins[shape.index(*outlet)] as usize;
            let next = arrows.next(*outlet).filter(|_| !cuts[label]);
            below[label] = next.map_or(0, |next| basins[shape.index(next)]);
            if below[label] == 0 {
                codes[shape.index(*outlet)] = PIT;
            }
        }
        Ok(Catchments {
            arrows: Arrows::from_codes(shape, codes, arrows.encoding()),
            same_as: labels.iter().map(|&label| same_as[label as usize]).collect(),
            basins: Field { shape, values: basins, nodata: Some(0) },
            spans: depth_first_spans(&below),
            below,
        })
    }
}

impl Arrows {
    /// The same grid with `outlet` made a pit, and every cell that does not drain to it made nodata. Takes
    /// linear time.
    ///
    /// ```
    /// use mazeway::{Cell, escape::Arrows};
    ///
    /// let arrows: Arrows = "LRRR".parse()?;
    /// assert_eq!(arrows.catchment(Cell::new(2, 0))?.to_string(), " →o \n");
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the outlet is off the grid or on nodata.
    pub fn catchment(&self, outlet: Cell) -> Result<Self> {
        Ok(escape(self).catchments(&[outlet])?.arrows)
    }

    pub(super) fn require_outlet(&self, outlet: Cell) -> Result<()> {
        self.shape().require("outlet", outlet)?;
        if self.get(outlet) == Arrow::Nodata {
            Err(ArrowError::OutletOnNodata(outlet).into())
        } else {
            Ok(())
        }
    }
}

impl Catchments {
    /// The arrows of the cells in any catchment. An outlet that leads to no other is a pit.
    pub fn arrows(&self) -> &Arrows {
        &self.arrows
    }

    /// The first outlet that each cell reaches, counted from 1 in the order given; 0 if it reaches none.
    pub fn basins(&self) -> &Field<u32> {
        &self.basins
    }

    /// Whether `cell` drains through the outlet at index `outlet` of the list. Takes constant time.
    pub fn contains(&self, outlet: usize, cell: Cell) -> bool {
        let labels = self.same_as.get(outlet).zip(self.basins.get(cell));
        labels.is_some_and(|(&outlet, label)| outlet > 0 && self.is_at_or_above(label, outlet))
    }

    fn is_at_or_above(&self, label: Label, outlet: Label) -> bool {
        self.spans[outlet as usize].contains(&self.spans[label as usize].start)
    }

    /// The outline of each outlet's catchment. Parts that touch only at a corner are separate polygons.
    /// Takes one pass over the grid, and then time in step with the outlines' lengths.
    pub fn outlines(&self) -> impl ExactSizeIterator<Item = Vec<Polygon>> {
        // By label: the cells of the catchment whose left neighbour is not in it.
        let mut starts = vec![Vec::new(); self.below.len()];
        for (y, row) in self.basins.chunks_exact(self.basins.shape().width()).enumerate() {
            let (mut x, mut left) = (0, 0);
            for run in row.chunk_by(|one, other| one == other) {
                let mut outlet = run[0];
                while !self.is_at_or_above(left, outlet) {
                    memory::reserve(&mut starts[outlet as usize], 1);
                    starts[outlet as usize].push(Cell::new(x, y));
                    outlet = self.below[outlet as usize];
                }
                (x, left) = (x + run.len(), run[0]);
            }
        }
        let outlets = self.same_as.iter().enumerate();
        outlets.map(move |(at, &label)| {
            outline::polygons(&starts[label as usize], |cell| self.contains(at, cell))
        })
    }
}

/// Numbers the tree in which each label but 0 hangs from the one `below` it.
fn depth_first_spans(below: &[Label]) -> Vec<Range<u32>> {
    let mut above = vec![Vec::new(); below.len()];
    (1..below.len()).for_each(|label| above[below[label] as usize].push(label));
    let (mut spans, mut stack, mut number) = (vec![0..0; below.len()], vec![0], 0);
    while let Some(&label) = stack.last() {
        if let Some(next) = above[label].pop() {
            number += 1;
            spans[next].start = number;
            stack.push(next);
        } else {
            spans[label].end = number + 1;
            stack.pop();
        }
    }
    spans
}
