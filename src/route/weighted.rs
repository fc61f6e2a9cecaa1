//! Routes and cost distances on any terrain, by the weighted search.

use super::router::require_open;
use crate::grid::Travel;
use crate::search::{Everywhere, Rule, Search};
use crate::{Cell, Field, Heading, Moves, Path, Result, Terrain, memory};

/// Steers the search toward the rectangle round the goals.
struct TowardGoals {
    /// In rising order.
    goals: Vec<usize>,
    /// The rectangle's first and last column, and row.
    columns: [usize; 2],
    rows: [usize; 2],
    width: usize,
    moves: Moves,
    least_cost: f64,
}

impl Rule for TowardGoals {
    #[inline(always)]
    fn heuristic(&self, cell: usize) -> f64 {
        let (x, y) = (cell as u32 % self.width as u32, cell as u32 / self.width as u32);
        let outside =
            |at: usize, [first, last]: [usize; 2]| first.saturating_sub(at) + at.saturating_sub(last);
        self.least_cost
            * self.moves.distance(outside(x as usize, self.columns), outside(y as usize, self.rows))
    }

    #[inline(always)]
    fn is_goal(&self, cell: usize) -> bool {
        match self.goals[..] {
            [goal] => goal == cell,
            _ => self.goals.binary_search(&cell).is_ok(),
        }
    }
}

/// The cheapest route from any of `starts` to any of `goals`, which are all open.
pub(super) fn route(search: &mut Search, terrain: &Terrain, starts: &[Cell], goals: &[Cell]) -> Option<Path> {
    let shape = terrain.shape();
    let span =
        |axis: fn(&Cell) -> usize| Some([goals.iter().map(axis).min()?, goals.iter().map(axis).max()?]);
    let mut rule = TowardGoals {
        goals: goals.iter().map(|&goal| shape.index(goal)).collect(),
        columns: span(|cell| cell.x)?,
        rows: span(|cell| cell.y)?,
        width: shape.width(),
        moves: terrain.moves(),
        least_cost: terrain.least_cost(),
    };
    rule.goals.sort_unstable();
    let sources = starts.iter().map(|&start| (shape.index(start), 0.0));
    let end = search.run(terrain, Travel::FromSources, sources, &rule)?;
    let mut cells = search.trace(end);
    cells.reverse();
    Some(if terrain.is_uniform() { cells.into() } else { Path { cells, cost: search.labels()[end] } })
}

/// The cost between each cell and the nearest source, and the way there. It takes nine bytes a cell.
pub struct CostDistances(Search);

impl CostDistances {
    fn measure(terrain: &Terrain, travel: Travel, sources: &[Cell]) -> Self {
        let mut search = Search::new(terrain.shape());
        search.run(
            terrain,
            travel,
            sources.iter().map(|&cell| (terrain.shape().index(cell), 0.0)),
            &Everywhere,
        );
        Self(search)
    }

    /// The cost for each cell in row order, infinite on walls and out of reach.
    pub fn values(&self) -> &[f64] {
        self.0.labels()
    }

    /// The costs, with infinity as nodata.
    pub fn into_field(self) -> Field<f64> {
        self.0.into_labels()
    }

    /// A flow field: for each cell in row order, the step toward its source along a cheapest route.
    /// Sources, walls and cells out of reach have none.
    pub fn directions(&self) -> Vec<Option<Heading>> {
        memory::collect((0..self.values().len()).map(|cell| self.0.back(cell)))
    }
}

/// The cost of the cheapest route to each cell from any of `starts`, which a GIS calls the cost
/// distance. Takes O(cells) on most ground, and O(cells · log cells) at worst.
///
/// ```
/// use mazeway::{Cell, Terrain, route::cost_distances};
///
/// let terrain = Terrain::new("...".parse()?).with_costs(vec![1.0, 3.0, 5.0])?;
/// assert_eq!(cost_distances(&terrain, &[Cell::new(0, 0)])?.values(), [0.0, 2.0, 6.0]);
/// # Ok::<(), mazeway::Error>(())
/// ```
///
/// # Errors
///
/// If a start is off the grid or on a wall.
pub fn cost_distances(terrain: &Terrain, starts: &[Cell]) -> Result<CostDistances> {
    require_open(terrain, starts, &[])?;
    Ok(CostDistances::measure(terrain, Travel::FromSources, starts))
}

/// The cost of the cheapest route from each cell to any of `goals`. It differs from
/// [`cost_distances`] only on slopes, and takes as long.
///
/// # Errors
///
/// If a goal is off the grid or on a wall.
pub fn cost_distances_to(terrain: &Terrain, goals: &[Cell]) -> Result<CostDistances> {
    require_open(terrain, &[], goals)?;
    Ok(CostDistances::measure(terrain, Travel::TowardSources, goals))
}
