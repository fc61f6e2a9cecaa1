//! The stream network: Strahler order, and the reaches between confluences.

use std::hint::select_unpredictable;

use super::arrow::{LEAVE, NODATA};
use super::{Arrows, Drainage};
use crate::{Cell, Field, Result, memory, stop};

/// The stream cells of a grid, each with its Strahler order. Cells on a loop are not streams.
#[derive(Debug, Clone)]
pub struct Streams {
    arrows: Arrows,
    order: Field<u8>,
}

/// A stream from a source or a confluence to the next confluence or the outlet.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reach {
    /// Two or more cells, in the direction of flow. A confluence is in every reach that meets there.
    pub cells: Vec<Cell>,
    /// The last cell before another stream joins. The reach drains what this cell does.
    pub mouth: Cell,
    /// The Strahler order.
    pub order: u8,
}

impl Drainage {
    /// Each cell's Strahler order when every cell counts as a stream; 0 on nodata and on loops.
    pub fn order(&self) -> Field<u8> {
        self.strahler(self.arrows().field(0, |code| u8::from(code != NODATA)))
    }

    /// The streams: the cells whose `accumulation` is at least `least`. That is [`Self::upstream`] or
    /// [`Self::areas`], or any other values that never fall downstream. Takes linear time.
    ///
    /// ```
    /// use mazeway::Cell;
    ///
    /// let drainage = mazeway::escape(&"RRDLL\nRRDLL".parse()?);
    /// let streams = drainage.streams(&drainage.upstream(), 2)?;
    /// assert_eq!(*streams.order(), [0, 1, 2, 1, 0, 0, 1, 2, 1, 0]);
    /// let trunk = streams.reaches().find(|reach| reach.order == 2).unwrap();
    /// assert_eq!(trunk.cells, [Cell::new(2, 0), Cell::new(2, 1)]);
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If there is not one value a cell.
    pub fn streams<T: Copy + PartialOrd>(&self, accumulation: &[T], least: T) -> Result<Streams> {
        let cells = accumulation.iter().zip(self.arrows().codes());
        let values = memory::collect(cells.map(|(&sum, &code)| u8::from((sum >= least) & (code != NODATA))));
        self.arrows().shape().require_area(accumulation.len())?;
        let order = self.strahler(Field { shape: self.arrows().shape(), values, nodata: Some(0) });
        Ok(Streams { arrows: self.arrows().clone(), order })
    }

    /// Turns 1 for each stream cell into its order.
    fn strahler(&self, mut streams: Field<u8>) -> Field<u8> {
        // A cell holds twice the highest order that has flowed in, plus 1 if two streams of that order have.
        let order = |held: u8| held.div_ceil(2);
        self.pass_down(&mut streams.values, |own, below| {
            let inflow = 2 * order(own);
            select_unpredictable((below / 2 == order(own)) & (own > 0), inflow + 1, below.max(inflow))
        });
        self.fill_loops(&mut streams.values, 0);
        streams.values.iter_mut().for_each(|held| *held = order(*held));
        streams
    }
}

impl Streams {
    /// Each stream cell's Strahler order, and 0 elsewhere.
    pub fn order(&self) -> &Field<u8> {
        &self.order
    }

    /// As [`Self::order`], to keep.
    pub fn into_order(self) -> Field<u8> {
        self.order
    }

    /// The reaches, in row order of their first cells. An outlet that is itself a source or a confluence
    /// starts none. Takes linear time in all.
    pub fn reaches(&self) -> impl Iterator<Item = Reach> {
        let (shape, codes, links) = (self.arrows.shape(), self.arrows.codes(), self.arrows.links());
        let flowing = move || (0..codes.len()).filter(|&index| self.order[index] > 0 && codes[index] < LEAVE);
        let mut inflows = memory::zeroed::<u8>(codes.len());
        flowing().for_each(|index| inflows[links.follow(index, codes[index])] += 1);
        flowing().filter_map(move |first| {
            if inflows[first] == 1 {
                return None;
            }
            stop::check();
            let (mut cells, mut mouth) = (vec![shape.cell(first)], shape.cell(first));
            while let Some(next) = self.arrows.next(mouth) {
                cells.push(next);
                if inflows[shape.index(next)] > 1 || self.order[shape.index(next)] == 0 {
                    break;
                }
                mouth = next;
            }
            Some(Reach { cells, mouth, order: self.order[first] })
        })
    }
}
