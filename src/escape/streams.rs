//! The stream network: Strahler order, and the reaches between confluences.

use std::hint::select_unpredictable;

use super::arrow::{LEAVE, NODATA};
use super::{Arrows, Drainage};
use crate::geo::{Area, CellSize, GeoError};
use crate::{Cell, Field, Result, memory, stop};

/// The stream cells of a grid, each with its Strahler order. Cells on a loop are not streams.
#[derive(Debug, Clone)]
pub struct Streams {
    arrows: Arrows,
    order: Field<u8>,
    areas: Option<Field<f64>>,
}

/// A stream from a source or a confluence to the next confluence or the outlet.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// Two or more cells, in the direction of flow. A confluence is in every reach that meets there.
    pub cells: Vec<Cell>,
    /// What it drains just before another stream joins, if the size of the cells is known.
    pub area_km2: Option<f64>,
    /// The Strahler order.
    pub order: u8,
}

impl Drainage {
    /// Each cell's Strahler order when every cell counts as a stream; 0 on nodata and on loops.
    pub fn order(&self) -> Field<u8> {
        self.strahler(self.arrows().field(0, |code| u8::from(code != NODATA)))
    }

    /// The streams: the cells that drain at least `min_area`. `sizes` is as for [`Self::areas`]. Takes
    /// linear time.
    ///
    /// ```
    /// use mazeway::{Cell, geo::Area};
    ///
    /// let drainage = mazeway::escape(&"RRDLL\nRRDLL".parse()?);
    /// let streams = drainage.streams(Area::Cells(2.0), None)?;
    /// assert_eq!(*streams.order(), [0, 1, 2, 1, 0, 0, 1, 2, 1, 0]);
    /// let trunk = streams.reaches().find(|reach| reach.order == 2).unwrap();
    /// assert_eq!(trunk.cells, [Cell::new(2, 0), Cell::new(2, 1)]);
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Self::areas`], or if the area is not in cells and there are no `sizes`.
    pub fn streams(&self, min_area: Area, sizes: Option<&[CellSize]>) -> Result<Streams> {
        let areas = sizes.map(|sizes| self.areas(sizes)).transpose()?;
        let values = match (min_area, &areas) {
            (Area::Cells(cells), _) => at_least(&self.upstream(), cells.ceil().max(1.0) as u32),
            // An area that equals the limit counts, whatever rounding has done to its sum.
            (Area::SquareMetres(area), Some(areas)) => at_least(areas, area / 1e6 * (1.0 - 1e-9)),
            (Area::SquareMetres(_), None) => return Err(GeoError::NoTransform.into()),
        };
        let order = self.strahler(Field { shape: self.arrows().shape(), values, nodata: Some(0) });
        Ok(Streams { arrows: self.arrows().clone(), order, areas })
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

/// 1 for each value that reaches `least`, and 0 for the others.
fn at_least<T: Copy + PartialOrd>(values: &[T], least: T) -> Vec<u8> {
    memory::collect(values.iter().map(|&value| u8::from(value >= least)))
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
            let area_km2 = self.areas.as_ref().and_then(|areas| areas.get(mouth));
            Some(Reach { cells, area_km2, order: self.order[first] })
        })
    }
}
