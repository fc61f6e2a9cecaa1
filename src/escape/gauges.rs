//! Puts gauges on their rivers, and tells what each drains.

use super::sizes::Sizes;
use super::{ArrowError, Arrows, Drainage, Drained};
use crate::geo::{CellSize, Distance, GeoError};
use crate::{Cell, Field, Result, stop};

/// A point is beside its river if a cell this near drains over [`BESIDE_RIVER_RATIO`] times as much.
const BESIDE_RIVER: Distance = Distance::Cells(3.0);
const BESIDE_RIVER_RATIO: f64 = 100.0;
/// Snapping takes the nearest cell with this share of the largest area nearby. Taking the largest itself
/// would often carry a gauge from a tributary onto the main river.
const RIVER_SHARE: f64 = 0.1;
/// A river nearby is worth a mention if it drains over this many times as much as the one that was taken.
const LARGER_RIVER_RATIO: f64 = 2.0;

/// What every cell drains, kept so that any number of gauges can be placed.
///
/// ```
/// use mazeway::{Cell, geo::Distance};
///
/// let drainage = mazeway::escape(&"DDDDDDDD\nRRRRRRRR".parse()?);
/// let outlet = drainage.gauges(None)?.snap(Cell::new(6, 0), Distance::Cells(1.0), None)?;
/// assert_eq!((outlet.cell, outlet.drains.cells), (Cell::new(6, 1), 14));
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Gauges {
    arrows: Arrows,
    upstream: Field<u32>,
    /// The size of the cells and each cell's upstream km², where those are known.
    ground: Option<(Vec<CellSize>, Field<f64>)>,
}

/// The cell that a gauge was put on.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Outlet {
    /// The cell, after snapping.
    pub cell: Cell,
    /// The size of its catchment.
    pub drains: Drained,
    /// How far snapping moved it, from centre to centre, if the size of the cells is known.
    pub moved_m: Option<f64>,
    /// A river within the snapping distance that drains over twice as much, and was passed over.
    pub larger_river: Option<(Cell, Drained)>,
}

impl Drainage {
    /// Prepares to place gauges. `sizes` is as for [`Self::areas`]; without it, areas are counts of cells.
    /// Takes linear time, and up to twelve bytes a cell.
    ///
    /// # Errors
    ///
    /// As [`Self::areas`].
    pub fn gauges(&self, sizes: Option<&[CellSize]>) -> Result<Gauges> {
        let ground = sizes.map(|sizes| self.areas(sizes).map(|areas| (sizes.to_vec(), areas))).transpose()?;
        Ok(Gauges { arrows: self.arrows().clone(), upstream: self.upstream(), ground })
    }
}

impl Gauges {
    /// The outlet at exactly `cell`. Takes constant time.
    ///
    /// # Errors
    ///
    /// If the cell is off the grid or on nodata.
    pub fn at(&self, cell: Cell) -> Result<Outlet> {
        self.arrows.require_outlet(cell)?;
        let moved_m = self.ground.as_ref().map(|_| 0.0);
        Ok(Outlet { cell, drains: self.drained(cell), moved_m, larger_river: None })
    }

    /// As [`Self::at`], for a place on a map, which can easily miss its river by a cell.
    ///
    /// # Errors
    ///
    /// Also if a cell within three cells drains over 100 times as much.
    pub fn on_river(&self, cell: Cell) -> Result<Outlet> {
        let outlet = self.at(cell)?;
        let river = self.largest(self.within(cell, BESIDE_RIVER)).unwrap_or(cell);
        if self.area(river) > BESIDE_RIVER_RATIO * self.area(cell) {
            let (area, river_area) = (outlet.drains, self.drained(river));
            return Err(ArrowError::BesideRiver { outlet: cell, area, river, river_area }.into());
        }
        Ok(outlet)
    }

    /// Moves a gauge from `cell` onto its river, by at most `distance` from centre to centre.
    ///
    /// It goes to the nearest cell that drains at least a tenth of the largest area within that distance.
    /// With `reported_km2`, it goes to the cell whose area is nearest to that. Takes O(cells within reach).
    ///
    /// # Errors
    ///
    /// If the cell is off the grid, if only nodata is within reach, if the reported area is not above 0, or
    /// if metres or km² are given and the size of the cells is not known.
    pub fn snap(&self, cell: Cell, distance: Distance, reported_km2: Option<f64>) -> Result<Outlet> {
        self.arrows.shape().require("outlet", cell)?;
        if self.ground.is_none() && (reported_km2.is_some() || matches!(distance, Distance::Metres(_))) {
            return Err(GeoError::NoTransform.into());
        } else if let Some(bad) = reported_km2.filter(|&km2| !(km2 > 0.0 && km2.is_finite())) {
            return Err(ArrowError::BadReportedArea(bad).into());
        }
        let largest = self.largest(self.within(cell, distance)).ok_or(ArrowError::NothingToSnapTo(cell))?;
        let least = if reported_km2.is_some() { 0.0 } else { RIVER_SHARE * self.area(largest) };
        let misfit = |other| reported_km2.map_or(0.0, |km2| (self.area(other) - km2).abs());
        let rank = |other| [misfit(other), apart(cell, other, self.sizes()), -self.area(other)];
        let rivers = self.within(cell, distance).filter(|&other| self.area(other) >= least);
        let best = rivers
            .map(|other| (rank(other), other))
            .reduce(|best, next| if next.0 < best.0 { next } else { best });
        let best = best.map_or(largest, |(_, best)| best);
        let is_dwarfed = reported_km2.is_none() && self.area(largest) > LARGER_RIVER_RATIO * self.area(best);
        Ok(Outlet {
            cell: best,
            drains: self.drained(best),
            moved_m: self.sizes().map(|sizes| apart(cell, best, Some(sizes))),
            larger_river: is_dwarfed.then(|| (largest, self.drained(largest))),
        })
    }

    fn drained(&self, cell: Cell) -> Drained {
        let index = self.arrows.shape().index(cell);
        Drained { cells: self.upstream[index] as usize, km2: self.ground.as_ref().map(|(_, km2)| km2[index]) }
    }

    /// What `cell` drains, in km² if that is known and otherwise in cells.
    fn area(&self, cell: Cell) -> f64 {
        let Drained { cells, km2 } = self.drained(cell);
        km2.unwrap_or(cells as f64)
    }

    fn largest(&self, cells: impl Iterator<Item = Cell>) -> Option<Cell> {
        cells.max_by(|&one, &other| self.area(one).total_cmp(&self.area(other)))
    }

    fn sizes(&self) -> Option<Sizes<'_>> {
        self.ground.as_ref().map(|(sizes, _)| Sizes(sizes))
    }

    /// The cells that are not nodata and are within `distance` of `centre`.
    fn within(&self, centre: Cell, distance: Distance) -> impl Iterator<Item = Cell> {
        let (limit, sizes) = match distance {
            Distance::Metres(metres) => (metres, self.sizes()),
            Distance::Cells(cells) => (cells, None),
        };
        // The limit itself is within reach, whatever rounding has done.
        let (limit, shape) = (limit * (1.0 + 1e-9), self.arrows.shape());
        let is_near = move |&y: &usize| apart(centre, Cell::new(centre.x, y), sizes) <= limit;
        let rows =
            (0..centre.y).rev().take_while(is_near).chain((centre.y..shape.height()).take_while(is_near));
        let cells = rows.flat_map(move |y| {
            stop::check();
            let middle = Cell::new(centre.x, y);
            let across = (limit.powi(2) - apart(centre, middle, sizes).powi(2)).sqrt();
            let columns = shape.width().min((across / size_between(centre, middle, sizes).width) as usize);
            (centre.x.saturating_sub(columns)..shape.width().min(centre.x + columns + 1))
                .map(move |x| Cell::new(x, y))
        });
        cells.filter(|&cell| self.upstream.get(cell).is_some())
    }
}

fn size_between(one: Cell, other: Cell, sizes: Option<Sizes>) -> CellSize {
    sizes.map_or(CellSize::square(1.0), |sizes| sizes.of_row(one.y.midpoint(other.y)))
}

/// The distance between the centres of two cells: in metres with `sizes`, and otherwise in cells.
fn apart(one: Cell, other: Cell, sizes: Option<Sizes>) -> f64 {
    let size = size_between(one, other, sizes);
    let (across, down) =
        (one.x.abs_diff(other.x) as f64 * size.width, one.y.abs_diff(other.y) as f64 * size.height);
    (across * across + down * down).sqrt()
}
