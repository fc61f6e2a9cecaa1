//! Everything that follows from the order of the cells, each in one pass along it.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;
use std::sync::OnceLock;

use super::arrow::{CODES, Code, INTO_NODATA, LEAVE, NODATA, PIT};
use super::arrows::count;
use super::order::Order;
use super::sizes::Sizes;
use super::{Arrows, Fate, Loop, Summary};
use crate::geo::CellSize;
use crate::grid::with_layer;
use crate::memory::{self, Buffer};
use crate::{Cell, Field, Layer, Number, Result};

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

/// Where the paths on a grid of arrows go. Each [`Field`] is computed when it is asked for, in linear time.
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

    /// The cells to make pits so that a model accepts the grid: the first cell of each loop, and then the
    /// [`Arrows::missing_pits`].
    pub fn new_pits(&self) -> impl Iterator<Item = Cell> {
        self.loops().map(|found| found.first).chain(self.arrows.missing_pits())
    }

    /// Where each cell's path ends.
    pub fn fates(&self) -> Field<Fate> {
        let mut fates = self.arrows.field(Fate::Absent, |code| match code {
            NODATA => Fate::Absent,
            PIT.. => Fate::Pit,
            INTO_NODATA.. => Fate::Nodata,
            LEAVE.. => Fate::Edge,
            _ => Fate::IntoLoop,
        });
        self.pass_up(&mut fates.values, |_, below| below);
        self.fill_loops(&mut fates.values, Fate::OnLoop);
        fates
    }

    /// A number that the cells with the same outlet or loop share: 1, 2, 3… in row order of the
    /// outlet or the loop's first cell, and 0 on nodata.
    pub fn basins(&self) -> Field<u32> {
        let codes = self.arrows.codes();
        let mut basins = memory::zeroed(codes.len());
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
        self.pass_up(&mut basins, |_, below| below);
        Field { shape: self.arrows.shape(), values: basins, nodata: Some(0) }
    }

    /// The steps from each cell to its outlet, which has 0; −1 on nodata and where trapped.
    pub fn steps(&self) -> Field<i32> {
        let mut steps = self.arrows.field(-1, |_| -1);
        self.count_steps(&mut steps.values);
        if self.loops().len() > 0 {
            steps.values.iter_mut().for_each(|steps| *steps = (*steps).max(-1));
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
        self.fill_loops(steps, i32::MIN);
        self.pass_up(steps, |_, below| below + 1);
    }

    /// The flow length: the metres along the path from each cell's centre to its outlet's. It is NaN on
    /// nodata and where trapped.
    ///
    /// # Errors
    ///
    /// As [`Self::areas`].
    pub fn lengths(&self, sizes: &[CellSize]) -> Result<Field<f64>> {
        let sizes = Sizes::new(sizes, self.arrows.shape())?;
        let mut lengths = self.measure(|row| {
            let (steps, mut by_code) = (sizes.steps(row), [0.0; CODES]);
            by_code[..steps.len()].copy_from_slice(&steps);
            by_code
        });
        self.fill_loops(&mut lengths.values, f64::NAN);
        self.pass_up(&mut lengths.values, |step, below| step + below);
        Ok(lengths)
    }

    /// The flow accumulation: how many cells drain through each cell, itself included. On a loop that is
    /// the whole basin, and on nodata it is 0.
    pub fn upstream(&self) -> Field<u32> {
        self.sum_upstream(self.arrows.field(0, |code| u32::from(code != NODATA)))
    }

    /// As [`Self::upstream`], but in km², and NaN on nodata.
    /// [`Frame::cell_sizes`](crate::geo::Frame) gives a raster's `sizes`.
    ///
    /// # Errors
    ///
    /// If `sizes` is not one size above 0 for each row, or one for all rows.
    pub fn areas(&self, sizes: &[CellSize]) -> Result<Field<f64>> {
        let sizes = Sizes::new(sizes, self.arrows.shape())?;
        // Square metres are often whole numbers, whose sums have no rounding errors.
        let mut areas = self.sum_upstream(self.measure(|row| [sizes.of_row(row).area; CODES]));
        areas.values.iter_mut().for_each(|area| *area /= 1e6);
        Ok(areas)
    }

    /// As [`Self::upstream`], but the sum of `weights`, and NaN on nodata. A weight that is NaN adds nothing.
    ///
    /// ```
    /// let drainage = mazeway::escape(&"RRR".parse()?);
    /// assert_eq!(drainage.accumulate(vec![0.5, f64::NAN, 2.0])?, [0.5, 0.5, 2.5]);
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is not one weight a cell.
    pub fn accumulate<'a>(&self, weights: impl Into<Layer<'a>>) -> Result<Field<f64>> {
        let (shape, weights) = (self.arrows.shape(), weights.into());
        shape.require_area(weights.count())?;
        let own = |weight: f64, code| match code {
            NODATA => f64::NAN,
            _ if weight.is_nan() => 0.0,
            _ => weight,
        };
        let values = with_layer!(&weights, weights => memory::collect(
            weights.iter().zip(self.arrows.codes()).map(|(weight, &code)| own(weight.to_f64(), code))
        ));
        Ok(self.sum_upstream(Field { shape, values, nodata: None }))
    }

    /// A field that is NaN on nodata, and elsewhere holds what `by_code` gives for the cell's row and code.
    fn measure(&self, by_code: impl Fn(usize) -> [f64; CODES]) -> Field<f64> {
        let shape = self.arrows.shape();
        let mut values = memory::with_capacity(shape.area());
        for (row, codes) in self.arrows.codes().chunks_exact(shape.width()).enumerate() {
            let mut by_code = by_code(row);
            by_code[usize::from(NODATA)] = f64::NAN;
            values.extend(codes.iter().map(|&code| by_code[usize::from(code) % CODES]));
        }
        Field { shape, values, nodata: None }
    }

    fn sum_upstream<T: Copy + Add<Output = T> + Sum>(&self, mut field: Field<T>) -> Field<T> {
        let sums = &mut field.values;
        self.pass_down(sums, |own, below| own + below);
        for cells in self.order.loops() {
            let basin = cells.iter().map(|&index| sums[index as usize]).sum();
            cells.iter().for_each(|&index| sums[index as usize] = basin);
        }
        field
    }

    /// Gives every cell that is on a loop this `value`.
    pub(super) fn fill_loops<T: Copy>(&self, values: &mut [T], value: T) {
        self.order.loops().flatten().for_each(|&index| values[index as usize] = value);
    }

    /// Works downstream from the sources. Each cell that is on no loop changes the value below it to
    /// `merge(its own value, the value below)`.
    pub(super) fn pass_down<T: Copy>(&self, values: &mut [T], merge: impl Fn(T, T) -> T) {
        let (codes, links) = (&self.arrows.codes()[..values.len()], self.arrows.links());
        for part in self.order.peeled() {
            for index in part.iter().map(|&index| index as usize).filter(|&index| codes[index] < LEAVE) {
                let below = links.follow(index, codes[index]);
                values[below] = merge(values[index], values[below]);
            }
        }
    }

    /// Works upstream from the outlets. Each cell that is on no loop changes its value to
    /// `inherit(its own value, the value below)`. Below an outlet is the outlet itself.
    pub(super) fn pass_up<T: Copy>(&self, values: &mut [T], inherit: impl Fn(T, T) -> T) {
        let (codes, links) = (&self.arrows.codes()[..values.len()], self.arrows.links());
        for part in self.order.peeled().rev() {
            for index in part.iter().rev().map(|&index| index as usize) {
                values[index] = inherit(values[index], values[links.follow(index, codes[index])]);
            }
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
