//! The ground that a route crosses: its walls, its moves, and what each step costs.

use std::borrow::Cow;
use std::f64::consts::SQRT_2;
use std::sync::OnceLock;

use super::{Around, Runs, with_layer};
use crate::{Cell, Error, Grid, Heading, Layer, Moves, Number, Path, Result, Shape, memory};

/// Walls, four or eight moves, and optionally a cost and an elevation for each cell.
///
/// A step costs its length × the mean of the two cells' costs × a slope factor. The slope factor is
/// Tobler's hiking function, scaled to 1 on level ground: exp(3.5 · (|s + 0.05| − 0.05)), where s is
/// rise over run in the direction of travel.
///
/// ```
/// use mazeway::{Cell, Grid, Moves, Terrain};
///
/// let grid: Grid = "..\n..".parse()?;
/// let terrain = Terrain::new(grid).with_moves(Moves::Eight).with_costs(vec![1.0, 3.0, 3.0, 1.0])?;
/// assert_eq!(terrain.step_cost(Cell::new(0, 0), Cell::new(1, 0)), Some(2.0));
/// assert_eq!(terrain.step_cost(Cell::new(0, 0), Cell::new(1, 1)), Some(2f64.sqrt()));
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Terrain<'a> {
    grid: Cow<'a, Grid>,
    moves: Moves,
    costs: Option<Layer<'a>>,
    least_cost: f64,
    elevation: Option<Layer<'a>>,
    /// The side of a cell, in the unit of the elevations.
    cell_size: f64,
    derived: Derived,
}

/// Forms of the walls that a search makes when it first needs them.
#[derive(Debug, Clone, Default)]
struct Derived {
    exits: OnceLock<Vec<u8>>,
    runs: OnceLock<Runs>,
}

/// Whether a search follows the traveller or works back from where the traveller ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Travel {
    FromSources,
    TowardSources,
}

/// Tobler's hiking function is fastest on this slope, and slows by this rate on either side of it.
const BEST_SLOPE: f64 = -0.05;
const SLOPE_RATE: f64 = 3.5;
/// Keeps the slope factor of a cliff finite, so that a step that costs 0 still does.
const MOST_EXPONENT: f64 = 700.0;

impl<'a> Terrain<'a> {
    /// Level ground with four moves, on which each cell costs 1.
    pub fn new(grid: Grid) -> Self {
        Self::level(Cow::Owned(grid))
    }

    fn level(grid: Cow<'a, Grid>) -> Self {
        let (moves, derived) = (Moves::Four, Derived::default());
        Self { grid, moves, costs: None, least_cost: 1.0, elevation: None, cell_size: 1.0, derived }
    }

    /// Sets the moves.
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, derived: Derived::default(), ..self }
    }

    /// Sets the cost of each cell. One that is NaN or infinite makes its cell a wall. Takes O(cells).
    ///
    /// # Errors
    ///
    /// If there is not one cost a cell, or if a cost is negative.
    pub fn with_costs(mut self, costs: impl Into<Layer<'a>>) -> Result<Self> {
        let costs = costs.into();
        let least_cost = self.close_unknown_cells(&costs)?;
        if least_cost < 0.0 {
            let is_negative = |&index: &usize| costs.at(index) < 0.0 && costs.at(index).is_finite();
            let index = (0..costs.count()).find(is_negative).unwrap_or_default();
            return Err(Error::NegativeCost { cell: self.shape().cell(index), cost: costs.at(index) });
        }
        Ok(Self { costs: Some(costs), least_cost, ..self })
    }

    /// Sets the elevation of each cell, and the side of a cell in the same unit. An elevation that is
    /// NaN or infinite makes its cell a wall. Takes O(cells).
    ///
    /// # Errors
    ///
    /// If there is not one elevation a cell, or if `cell_size` is not above 0.
    pub fn with_elevation(mut self, elevation: impl Into<Layer<'a>>, cell_size: f64) -> Result<Self> {
        if !(cell_size > 0.0 && cell_size.is_finite()) {
            return Err(Error::BadCellSize(cell_size));
        }
        let elevation = elevation.into();
        self.close_unknown_cells(&elevation)?;
        Ok(Self { elevation: Some(elevation), cell_size, ..self })
    }

    /// Replaces the walls with a `grid` that has at least the same ones.
    pub(crate) fn with_walls(self, grid: Grid) -> Self {
        Self { grid: Cow::Owned(grid), derived: Derived::default(), ..self }
    }

    /// Builds a wall wherever `layer` is not finite, and returns the least of its other values.
    fn close_unknown_cells(&mut self, layer: &Layer) -> Result<f64> {
        let (width, mut least) = (self.shape().width(), f64::MAX);
        self.shape().require_area(layer.count())?;
        with_layer!(layer, values => {
            let (mut lanes, mut has_unknown) = ([f64::MAX; 16], false);
            // Separate minima for sixteen lanes compile to vector code.
            for chunk in values.chunks(lanes.len()) {
                for (least, value) in lanes.iter_mut().zip(chunk) {
                    has_unknown |= !value.is_finite();
                    *least = if value.is_finite() & (value.to_f64() < *least) { value.to_f64() } else { *least };
                }
            }
            least = lanes.into_iter().fold(least, f64::min);
            if has_unknown {
                for (row, values) in self.grid.to_mut().open_rows_mut().zip(values.chunks(width)) {
                    row.iter_mut().zip(values).for_each(|(open, value)| *open &= value.is_finite());
                }
                self.derived = Derived::default();
            }
        });
        Ok(least)
    }

    /// The same terrain, with a copy of whatever it borrowed.
    pub fn into_owned(self) -> Terrain<'static> {
        let Self { moves, least_cost, cell_size, derived, .. } = self;
        let (costs, elevation) = (self.costs.map(Layer::into_owned), self.elevation.map(Layer::into_owned));
        Terrain {
            grid: Cow::Owned(self.grid.into_owned()),
            moves,
            costs,
            least_cost,
            elevation,
            cell_size,
            derived,
        }
    }

    /// The width and height.
    pub fn shape(&self) -> Shape {
        self.grid.shape()
    }

    /// The walls, with those that the costs and elevations added.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The steps that a traveller may take.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// The cost of each cell, unless all cost 1.
    pub fn costs(&self) -> Option<&Layer<'a>> {
        self.costs.as_ref()
    }

    /// The elevation of each cell, unless the ground is level.
    pub fn elevation(&self) -> Option<&Layer<'a>> {
        self.elevation.as_ref()
    }

    /// The side of a cell, in the unit of the elevations.
    pub fn cell_size(&self) -> f64 {
        self.cell_size
    }

    /// Whether there are neither costs nor elevations, so that a step costs its length.
    pub fn is_uniform(&self) -> bool {
        self.costs.is_none() && self.elevation.is_none()
    }

    /// Whether every step costs 1: the terrain is uniform, and has four moves.
    pub fn counts_steps(&self) -> bool {
        self.is_uniform() && self.moves == Moves::Four
    }

    /// Builds or removes a wall, in constant time. A cell with no cost or elevation stays a wall.
    ///
    /// # Errors
    ///
    /// If `cell` is off the grid.
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<()> {
        let shape = self.shape();
        shape.require("cell", cell)?;
        let mut layers = self.costs.iter().chain(&self.elevation);
        let is_unknown = layers.any(|layer| !layer.at(shape.index(cell)).is_finite());
        self.grid.to_mut().set_wall(cell, wall || is_unknown)?;
        self.derived.runs.get_mut().into_iter().for_each(|runs| runs.set_wall(cell, wall || is_unknown));
        if let Some(mut exits) = self.derived.exits.take() {
            for near in Heading::ALL.into_iter().filter_map(|heading| shape.offset(cell, heading.delta())) {
                self.find_exits(near, &mut exits[shape.index(near)..][..1]);
            }
            self.derived.exits = exits.into();
        }
        Ok(())
    }

    /// The cost of the step from one cell to another, or `None` if no move allows it.
    pub fn step_cost(&self, from: Cell, to: Cell) -> Option<f64> {
        let (shape, heading) = (self.shape(), Heading::between(from, to)?);
        let is_open =
            |way: Heading| shape.offset(from, way.delta()).is_some_and(|cell| self.grid.is_open(cell));
        let is_allowed = self.grid.is_open(from)
            && self.moves.headings().contains(&heading)
            && self.moves.needs_open(heading).into_iter().all(is_open);
        let ends = |layer: &Layer| [from, to].map(|cell| layer.at(shape.index(cell)));
        let [own, other] = self.costs.as_ref().map_or([1.0; 2], ends);
        let slope = self
            .elevation
            .as_ref()
            .map(ends)
            .map(|[from, to]| slope_factor(to - from, self.cell_size, heading));
        is_allowed.then(|| level_cost(own, other, heading) * slope.unwrap_or(1.0))
    }

    /// The cells that one step from `cell` can reach, clockwise from north, each with that step's cost.
    pub fn steps_from(&self, cell: Cell) -> impl Iterator<Item = (Cell, f64)> {
        let neighbours =
            self.moves.headings().iter().filter_map(move |way| self.shape().offset(cell, way.delta()));
        neighbours.filter_map(move |next| Some((next, self.step_cost(cell, next)?)))
    }

    /// The path through `cells` with its cost, or `None` if no move allows one of its steps.
    pub fn path(&self, cells: Vec<Cell>) -> Option<Path> {
        let cost =
            cells.windows(2).try_fold(0.0, |sum, step| Some(sum + self.step_cost(step[0], step[1])?))?;
        Some(if self.is_uniform() { cells.into() } else { Path { cells, cost } })
    }

    /// The cost of the step in each heading between a cell and its neighbour. It means nothing for a
    /// step that is not allowed.
    #[inline(always)]
    pub(crate) fn step_costs(&self, cell: Around, travel: Travel) -> [f64; 8] {
        let mut costs = const { [1.0, SQRT_2, 1.0, SQRT_2, 1.0, SQRT_2, 1.0, SQRT_2] };
        if let Some(layer) = &self.costs {
            let (own, others) = layer.around(cell);
            for heading in Heading::ALL {
                costs[heading as usize] = level_cost(own, others[heading as usize], heading);
            }
        }
        if let Some(layer) = &self.elevation {
            let factors = self.slope_factors(layer, cell, travel);
            (0..8).for_each(|way| costs[way] *= factors[way]);
        }
        costs
    }

    #[inline(never)]
    fn slope_factors(&self, elevation: &Layer, cell: Around, travel: Travel) -> [f64; 8] {
        let (own, others) = elevation.around(cell);
        let mut factors = [1.0; 8];
        for &heading in self.moves.headings() {
            let other = others[heading as usize];
            let rise = if travel == Travel::FromSources { other - own } else { own - other };
            factors[heading as usize] = slope_factor(rise, self.cell_size, heading);
        }
        factors
    }

    /// No step costs less than this for each cell of its length.
    pub(crate) fn least_cost(&self) -> f64 {
        self.least_cost
            * if self.elevation.is_some() { slope_factor(BEST_SLOPE, 1.0, Heading::North) } else { 1.0 }
    }

    /// The walls as jump point search scans them.
    pub(crate) fn runs(&self) -> &Runs {
        self.derived.runs.get_or_init(|| Runs::new(&self.grid))
    }

    /// For each open cell, the steps that leave it: bit `heading as usize` is set if that one is allowed.
    pub(crate) fn exits(&self) -> &[u8] {
        self.derived.exits.get_or_init(|| {
            let mut exits = memory::zeroed(self.shape().area());
            for (y, row) in exits.chunks_exact_mut(self.shape().width()).enumerate() {
                self.find_exits(Cell::new(0, y), row);
            }
            exits
        })
    }

    /// Writes the exits of a run of cells along a row, beginning with `first`.
    fn find_exits(&self, first: Cell, exits: &mut [u8]) {
        let (shape, count) = (self.shape(), exits.len());
        let open_toward = |heading: Heading| {
            let (dx, dy) = heading.delta();
            let slot = (shape.slot(first) as usize).wrapping_add_signed(dy * shape.stride() as isize + dx);
            &self.grid.open_slots()[slot..][..count]
        };
        exits.fill(0);
        for &heading in self.moves.headings() {
            let [ahead, left, right] = self.moves.needs_open(heading).map(open_toward);
            for x in 0..count {
                exits[x] |= u8::from(ahead[x] & left[x] & right[x]).wrapping_neg() & 1 << heading as u8;
            }
        }
    }
}

#[inline(always)]
fn level_cost(own: f64, other: f64, heading: Heading) -> f64 {
    heading.length() * (own * 0.5 + other * 0.5)
}

#[inline]
fn slope_factor(rise: f64, cell_size: f64, heading: Heading) -> f64 {
    let slope = rise / (cell_size * heading.length());
    (SLOPE_RATE * ((slope - BEST_SLOPE).abs() + BEST_SLOPE)).min(MOST_EXPONENT).exp()
}

impl From<Grid> for Terrain<'_> {
    fn from(grid: Grid) -> Self {
        Self::new(grid)
    }
}

impl<'a> From<&'a Grid> for Terrain<'a> {
    fn from(grid: &'a Grid) -> Self {
        Self::level(Cow::Borrowed(grid))
    }
}

/// Lets a call take either a `&Grid` or a `&Terrain`.
impl<'a> From<&'a Grid> for Cow<'a, Terrain<'a>> {
    fn from(grid: &'a Grid) -> Self {
        Cow::Owned(grid.into())
    }
}

impl<'a> From<&'a Terrain<'_>> for Cow<'a, Terrain<'a>> {
    fn from(terrain: &'a Terrain<'_>) -> Self {
        Cow::Borrowed(terrain)
    }
}
