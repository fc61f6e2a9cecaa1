//! The one weighted search: Dijkstra's algorithm, or A* where a [`Rule`] has a heuristic.
//!
//! The search gives each cell the least label that any path from a source can give it. A label is
//! usually the cost so far, but a [`Rule`] may make it anything that no step lowers.

mod expand;
mod queue;

use crate::grid::{Around, Travel};
use crate::{Cell, Field, Heading, Shape, Terrain, memory, simd};
use expand::{BLOCK, Expansion, HEADING, QUEUED, SOURCE};
use queue::Queue;

/// A step that the search tries. Cells are given by their indices in row order.
///
/// `from` is the cell being expanded. With [`Travel::TowardSources`] the traveller takes the step the
/// other way, and `cost` is for that.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Step {
    pub(crate) from: usize,
    pub(crate) to: usize,
    pub(crate) cost: f64,
    /// The value of [`Rule::limits`] at `to`.
    pub(crate) limit: f64,
    /// The lesser of its values at the two cells that a diagonal step passes between; otherwise infinite.
    pub(crate) limit_beside: f64,
}

/// What a search minimises, and where it stops.
pub(crate) trait Rule {
    /// The label that `step` gives to the cell that it reaches. It is never less than `label`, never
    /// falls when `label` rises, and is infinite if the step is forbidden. The result is ignored for
    /// steps that the terrain does not allow, which come with `to` equal to `from`.
    #[inline(always)]
    fn extend(&self, label: f64, step: Step) -> f64 {
        label + step.cost
    }

    /// A value for each cell, such as a deadline, that the search reads for all of a cell's steps at once.
    #[inline(always)]
    fn limits(&self) -> Option<&[f64]> {
        None
    }

    /// What a step that costs 1 adds to a label.
    fn scale(&self) -> f64 {
        1.0
    }

    /// A consistent lower bound on what the label will still grow by from `cell` to a goal.
    #[inline(always)]
    fn heuristic(&self, _cell: usize) -> f64 {
        0.0
    }

    /// Is told of each cell before its steps are tried. A cell may come again, with a lower label.
    #[inline(always)]
    fn on_expand(&self, _cell: usize, _label: f64) {}

    /// Whether the search may end at `cell`.
    #[inline(always)]
    fn is_goal(&self, _cell: usize) -> bool {
        false
    }
}

/// The rule that sums the costs, and goes on until every cell has its label.
pub(crate) struct Everywhere;

impl Rule for Everywhere {}

/// The memory of a search on grids of one shape, and then its result. It takes nine bytes a cell.
/// Running it again costs only as much as the cells that the runs touch.
pub(crate) struct Search {
    shape: Shape,
    labels: Vec<f64>,
    states: Vec<u8>,
    /// For each block of cells, whether the last run changed any of it.
    touched: Vec<bool>,
    queue: Queue,
    batch: Vec<u32>,
}

impl Search {
    pub(crate) fn new(shape: Shape) -> Self {
        Self {
            shape,
            labels: memory::filled(f64::INFINITY, shape.area()),
            states: memory::zeroed(shape.area()),
            touched: memory::zeroed(shape.area().div_ceil(BLOCK)),
            queue: Queue::default(),
            batch: Vec::new(),
        }
    }

    /// Searches from `sources`, each an open cell's index with its label. Returns the goal with the
    /// least label, if any is reached. Takes O(cells) on most ground, and O(cells · log cells) at worst.
    pub(crate) fn run(
        &mut self,
        terrain: &Terrain,
        travel: Travel,
        sources: impl IntoIterator<Item = (usize, f64)>,
        rule: &impl Rule,
    ) -> Option<usize> {
        self.forget();
        self.queue.reset(self.shape.area(), bucket_width(terrain) * rule.scale());
        let Self { labels, states, touched, queue, batch, .. } = self;
        for (cell, label) in sources {
            if label < labels[cell] {
                (labels[cell], states[cell], touched[cell / BLOCK]) = (label, SOURCE | QUEUED, true);
                queue.push(label + rule.heuristic(cell), cell as u32);
            }
        }

        let expansion = Expansion {
            terrain,
            travel,
            offsets: Around::offsets(terrain.shape().width()),
            rule,
            labels,
            states,
            touched,
            queue,
        };
        simd::dispatch_wide!(simd => expansion.run(simd, batch))
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    fn forget(&mut self) {
        // Most flags are clear after a short search, and a whole group of them is tested at once.
        let groups = self.touched.chunks_mut(BLOCK).zip((0..).step_by(BLOCK));
        let groups = groups.filter(|(flags, _)| flags.iter().fold(false, |any, flag| any | flag));
        let blocks = groups.flat_map(|(flags, first): (_, usize)| flags.iter_mut().zip(first..));
        for (touched, block) in blocks.filter(|(touched, _)| **touched) {
            let cells = block * BLOCK..self.labels.len().min((block + 1) * BLOCK);
            self.labels[cells.clone()].fill(f64::INFINITY);
            self.states[cells].fill(0);
            *touched = false;
        }
    }

    /// The label of each cell in row order, infinite where the search did not get to.
    pub(crate) fn labels(&self) -> &[f64] {
        &self.labels
    }

    /// The step from `cell` back toward the source that gave it its label; `None` on a source and
    /// where the search did not get to.
    #[inline]
    pub(crate) fn back(&self, cell: usize) -> Option<Heading> {
        let state = self.states[cell];
        (state != 0 && state & SOURCE == 0).then(|| Heading::ALL[usize::from(state & HEADING)].opposite())
    }

    /// The cells from `end` back to its source.
    pub(crate) fn trace(&self, end: usize) -> Vec<Cell> {
        let back = |&cell: &Cell| self.shape.offset(cell, self.back(self.shape.index(cell))?.delta());
        std::iter::successors(Some(self.shape.cell(end)), back).collect()
    }

    /// The labels, with infinity as nodata.
    pub(crate) fn into_labels(self) -> Field<f64> {
        Field { shape: self.shape, values: self.labels, nodata: Some(f64::INFINITY) }
    }
}

/// About the cost of a cheap step. Any width gives the right result, so a sample will do.
fn bucket_width(terrain: &Terrain) -> f64 {
    let Some(costs) = terrain.costs() else { return terrain.least_cost() };
    // Multiples of the golden ratio spread evenly, and fall in step with no pattern of rows.
    let spread = (0..64u32).map(|n| (u64::from(n.wrapping_mul(0x9E37_79B9)) * costs.count() as u64) >> 32);
    let mut sample: Vec<f64> =
        spread.map(|index| costs.at(index as usize)).filter(|cost| cost.is_normal()).collect();
    sample.sort_by(f64::total_cmp);
    sample.get(sample.len() / 16).map_or(1.0, |cost| 1.5 * cost)
}
