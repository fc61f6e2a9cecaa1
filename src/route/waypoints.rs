//! Straightening a route into a few segments at any angle.
//!
//! From each waypoint the next is found by doubling the distance along the route, and then halving it.
//! Each waypoint then slides toward its neighbours while that saves anything, which pulls the line tight.

use std::ops::Deref;

use super::segment::Segment;
use crate::{Cell, Error, Grid, Layer, Result, Terrain, memory, stop};

/// A segment may seem dearer than the steps that it replaces by this much, through rounding alone.
const ROUNDING: f64 = 1e-11;
/// On uneven costs a long segment can pay where shorter ones do not, so the doubling gives up only
/// after this many failures in a row.
const PATIENCE: u32 = 3;
/// How often the line is pulled tight. Further rounds save next to nothing.
const TIGHTENINGS: usize = 2;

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
/// either, and no segment comes nearer to a wall than the steps that it replaces. Takes about O(steps · log steps).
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
    let ground = Ground {
        grid: terrain.grid(),
        costs: terrain.costs(),
        penalised: penalised.and_then(Terrain::costs),
    };
    let mut line = memory::with_capacity(path.len());
    if let Some(&cell) = path.first() {
        terrain.grid().require_open("start", cell)?;
        line.push(ground.leg(cell, cell));
    }
    let mut steps_cost = 0.0;
    for (&from, &to) in path.iter().zip(path.iter().skip(1)) {
        steps_cost += terrain.step_cost(from, to).ok_or(Error::NotARoute { from, to })?;
        line.push(ground.leg(from, to));
    }
    // A waypoint that one pass needed may not be needed once its neighbours have moved.
    while ground.straighten(&mut line) {}
    for _ in 0..TIGHTENINGS {
        ground.tighten(&mut line);
        while ground.straighten(&mut line) {}
    }

    let cells = memory::collect(line.iter().map(|leg| leg.end));
    let cost = line.iter().fold(0.0, |sum, leg| sum + leg.cost);
    // A line that saves nothing must not cost more through rounding, however the steps are summed.
    let by_count = terrain.is_uniform().then(|| crate::Path::from(path.to_vec()).cost());
    Ok(Waypoints { cells, cost: cost.min(by_count.unwrap_or(steps_cost)) })
}

/// A waypoint, with the segment that leads to it.
#[derive(Clone, Copy)]
struct Leg {
    end: Cell,
    cost: f64,
    penalised_cost: f64,
    /// The greatest factor by which the clearance raises the cost of one of its cells.
    worst_penalty: f64,
}

/// The sums of some legs' two costs, and their worst penalty.
fn totals(legs: &[Leg]) -> [f64; 3] {
    legs.iter().fold([0.0; 3], |[cost, penalised, worst], leg| {
        [cost + leg.cost, penalised + leg.penalised_cost, worst.max(leg.worst_penalty)]
    })
}

/// Whether some `new` legs may replace the `old` ones.
fn is_no_worse(new: &[Leg], old: &[Leg]) -> bool {
    totals(new).into_iter().zip(totals(old)).all(|(new, old)| new <= old * (1.0 + ROUNDING))
}

/// The walls, and the costs without and with the clearance's penalty.
struct Ground<'a> {
    grid: &'a Grid,
    costs: Option<&'a Layer<'a>>,
    penalised: Option<&'a Layer<'a>>,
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

    /// The segment from the first waypoint to the last, if it is allowed and no worse.
    fn shortcut(&self, line: &[Leg]) -> Option<Leg> {
        self.clear_leg(line[0].end, line[line.len() - 1].end).filter(|&leg| is_no_worse(&[leg], &line[1..]))
    }

    /// Slides each waypoint toward each of its neighbours, by half the way, a quarter, and so on.
    fn tighten(&self, line: &mut [Leg]) {
        for at in 1..line.len().saturating_sub(1) {
            stop::check();
            let (before, after) = (line[at - 1].end, line[at + 1].end);
            for neighbour in [before, after] {
                let (way, mut moved) = (Segment::new(line[at].end, neighbour), 0);
                for stride in (0..way.long.max(1).next_power_of_two().ilog2()).rev().map(|power| 1 << power) {
                    let Some(cell) = way.nearest_cell(moved + stride) else { continue };
                    let Some(first) = self.clear_leg(before, cell) else { continue };
                    let Some(second) = self.clear_leg(cell, after) else { continue };
                    if is_no_worse(&[first, second], &line[at..=at + 1]) {
                        (line[at], line[at + 1], moved) = (first, second, moved + stride);
                    }
                }
            }
        }
    }

    fn clear_leg(&self, from: Cell, to: Cell) -> Option<Leg> {
        Segment::new(from, to).is_clear(self.grid).then(|| self.leg(from, to))
    }

    fn leg(&self, from: Cell, to: Cell) -> Leg {
        let segment = Segment::new(from, to);
        let (length, mut leg) =
            (segment.length(), Leg { end: to, cost: 0.0, penalised_cost: 0.0, worst_penalty: 1.0 });
        if self.costs.or(self.penalised).is_none() {
            return Leg { cost: length, ..leg };
        }
        segment.for_each_cell(|cell, share| {
            let index = self.grid.shape().index(cell);
            let cost = self.costs.map_or(1.0, |costs| costs.at(index));
            leg.cost += cost * share * length;
            if let Some(penalised) = self.penalised {
                leg.penalised_cost += penalised.at(index) * share * length;
                leg.worst_penalty = leg.worst_penalty.max(penalised.at(index) / cost);
            }
        });
        leg
    }
}
