//! Straightening a route into a few segments at any angle.
//!
//! A segment is allowed if a square one cell wide can slide along it without overlapping a wall. For one
//! diagonal step that is the rule against cutting corners. It also keeps a robot's radius: every point
//! of the segment lies among open cells' centres, and none is nearer to a wall than the nearest of those.
//!
//! From each waypoint the next is found by doubling the distance along the route, and then halving it.

use std::mem::swap;
use std::ops::Deref;

use crate::{Cell, Error, Grid, Layer, Result, Terrain, memory, stop};

/// A segment may seem dearer than the steps that it replaces by this much, through rounding alone.
const ROUNDING: f64 = 1e-11;
/// On uneven costs a long segment can pay where shorter ones do not, so the doubling gives up only
/// after this many failures in a row.
const PATIENCE: u32 = 3;

/// A line of straight segments between the centres of cells. It can be used as a slice of those cells.
#[derive(Debug, Clone, PartialEq)]
pub struct Waypoints {
    cells: Vec<Cell>,
    cost: f64,
}

impl Waypoints {
    /// The cells where the line starts, turns and ends.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The length in cells. Takes O(waypoints).
    pub fn length(&self) -> f64 {
        self.cells.windows(2).fold(0.0, |sum, ends| sum + Segment::new(ends[0], ends[1]).length())
    }

    /// The sum, over the cells that the line crosses, of each one's cost × the length inside it.
    pub fn cost(&self) -> f64 {
        self.cost
    }
}

impl Deref for Waypoints {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.cells
    }
}

/// Straightens `path` into few segments, never at a higher cost. If it was found on a terrain
/// [with a clearance](super::with_clearance), give that as `penalised`, and the line is no dearer there
/// either. Takes about O(steps · log steps).
///
/// ```
/// use mazeway::{Cell, Grid, Terrain, route};
///
/// let terrain = Terrain::new(".....\n.....\n.....\n.....".parse::<Grid>()?);
/// let path = route::route(&terrain, Cell::new(0, 0), Cell::new(4, 3))?.unwrap();
/// let line = route::waypoints(&terrain, &path, None)?;
/// assert_eq!((path.cost(), line.cost(), line.len()), (7.0, 5.0, 2));
/// # Ok::<(), mazeway::Error>(())
/// ```
///
/// # Errors
///
/// If the terrain has elevations, if `path` is not a route on it, or if `penalised` has another shape.
pub fn waypoints(terrain: &Terrain, path: &[Cell], penalised: Option<&Terrain>) -> Result<Waypoints> {
    if terrain.elevation().is_some() {
        return Err(Error::WaypointsOnSlopes);
    } else if let Some(other) = penalised.filter(|other| other.shape() != terrain.shape()) {
        return Err(Error::ShapesDiffer(terrain.shape(), other.shape()));
    }
    let ground =
        Ground { grid: terrain.grid(), costs: [terrain.costs(), penalised.and_then(Terrain::costs)] };
    let mut line = memory::with_capacity(path.len());
    if let Some(&cell) = path.first() {
        terrain.grid().require_open("start", cell)?;
        line.push(Leg { end: cell, costs: [0.0; 2] });
    }
    let mut steps_cost = 0.0;
    for (&from, &to) in path.iter().zip(path.iter().skip(1)) {
        steps_cost += terrain.step_cost(from, to).ok_or(Error::NotARoute { from, to })?;
        line.push(ground.leg(from, to));
    }
    // A waypoint that one pass needed may not be needed once its neighbours have moved.
    while ground.straighten(&mut line) {}

    let cells = memory::collect(line.iter().map(|leg| leg.end));
    let cost = line.iter().fold(0.0, |sum, leg| sum + leg.costs[0]);
    // A line that saves nothing must not cost more through rounding, however the steps are summed.
    let by_count = terrain.is_uniform().then(|| crate::Path::from(path.to_vec()).cost());
    Ok(Waypoints { cells, cost: cost.min(by_count.unwrap_or(steps_cost)) })
}

/// A waypoint, with the costs of the segment that leads to it.
#[derive(Clone, Copy)]
struct Leg {
    end: Cell,
    costs: [f64; 2],
}

/// The walls, and the costs without and with the clearance's penalty.
struct Ground<'a> {
    grid: &'a Grid,
    costs: [Option<&'a Layer<'a>>; 2],
}

impl Ground<'_> {
    /// Goes along the line once, and says whether it dropped a waypoint.
    fn straighten(&self, line: &mut Vec<Leg>) -> bool {
        let (count, mut at, mut kept) = (line.len(), 0, 1);
        while at + 1 < count {
            stop::check();
            let (legs, leg) = self.longest_shortcut(&line[at..]);
            line[kept] = leg;
            (at, kept) = (at + legs, kept + 1);
        }
        line.truncate(kept);
        kept < count
    }

    /// How many legs after the first waypoint one segment can replace, and that segment.
    fn longest_shortcut(&self, line: &[Leg]) -> (usize, Leg) {
        let (last, mut best, mut legs) = (line.len() - 1, (1, line[1]), 1);
        while legs < last && legs < best.0 << PATIENCE {
            legs = last.min(2 * legs);
            best = self.shortcut(&line[..=legs]).map_or(best, |leg| (legs, leg));
        }
        let mut too_many = last.min(2 * best.0);
        while best.0 + 1 < too_many {
            let legs = best.0.midpoint(too_many);
            match self.shortcut(&line[..=legs]) {
                Some(leg) => best = (legs, leg),
                None => too_many = legs,
            }
        }
        best
    }

    /// The segment from the first waypoint to the last, if it is allowed and no dearer.
    fn shortcut(&self, line: &[Leg]) -> Option<Leg> {
        let (from, to) = (line[0].end, line[line.len() - 1].end);
        let leg = Segment::new(from, to).is_clear(self.grid).then(|| self.leg(from, to))?;
        // Without costs, a straight line is never dearer.
        let is_cheap = |kind: usize| {
            let before = || line[1..].iter().map(|leg| leg.costs[kind]).sum::<f64>();
            self.costs[kind].is_none() || leg.costs[kind] <= before() * (1.0 + ROUNDING)
        };
        (is_cheap(0) && is_cheap(1)).then_some(leg)
    }

    fn leg(&self, from: Cell, to: Cell) -> Leg {
        let (segment, shape) = (Segment::new(from, to), self.grid.shape());
        let mean = |costs: &Layer| segment.mean(|cell| costs.at(shape.index(cell)));
        Leg { end: to, costs: self.costs.map(|costs| segment.length() * costs.map_or(1.0, mean)) }
    }
}

/// A segment that goes `long` cells along one axis and `short` cells along the other.
struct Segment {
    from: Cell,
    long: usize,
    short: usize,
    /// The change in `(x, y)` for one cell along each of those axes.
    axes: [(isize, isize); 2],
}

impl Segment {
    fn new(from: Cell, to: Cell) -> Self {
        let mut across = (from.x.abs_diff(to.x), (to.x.cmp(&from.x) as isize, 0));
        let mut down = (from.y.abs_diff(to.y), (0, to.y.cmp(&from.y) as isize));
        if across.0 < down.0 {
            swap(&mut across, &mut down);
        }
        Self { from, long: across.0, short: down.0, axes: [across.1, down.1] }
    }

    fn length(&self) -> f64 {
        ((self.long as f64).powi(2) + (self.short as f64).powi(2)).sqrt()
    }

    #[inline]
    fn cell(&self, along: usize, aside: usize) -> Cell {
        let ([long, short], along, aside) = (self.axes, along as isize, aside as isize);
        let (dx, dy) = (along * long.0 + aside * short.0, along * long.1 + aside * short.1);
        Cell::new(self.from.x.wrapping_add_signed(dx), self.from.y.wrapping_add_signed(dy))
    }

    /// Whether the sliding square overlaps only open cells.
    fn is_clear(&self, grid: &Grid) -> bool {
        // The square is `aside + remainder / long` cells to the side.
        let (mut aside, mut remainder) = (0, 0);
        (0..self.long).all(|along| {
            let first = aside;
            remainder += self.short;
            if remainder >= self.long {
                (aside, remainder) = (aside + 1, remainder - self.long);
            }
            let is_open = |row| grid.is_open(self.cell(along, row)) & grid.is_open(self.cell(along + 1, row));
            (first..aside + 1 + usize::from(remainder > 0)).all(is_open)
        })
    }

    /// The mean of the cells' `value`, each weighted by how much of the segment lies in it.
    fn mean(&self, value: impl Fn(Cell) -> f64) -> f64 {
        // In these units of time, the segment crosses every line between cells at a whole number.
        let (long, short) = (self.long.max(1) as u64, self.short.max(1) as u64);
        let (end, share) = (2 * long * short, 1.0 / (2 * long * short) as f64);
        let (mut along, mut aside, mut now, mut sum) = (0, 0, 0, 0.0);
        while now < end {
            let next_along = (2 * along as u64 + 1) * short;
            let next_aside = if aside < self.short { (2 * aside as u64 + 1) * long } else { end };
            let next = next_along.min(next_aside).min(end);
            sum += value(self.cell(along, aside)) * ((next - now) as f64 * share);
            along += usize::from(next == next_along);
            aside += usize::from(next == next_aside);
            now = next;
        }
        sum
    }
}
