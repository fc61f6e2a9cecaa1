//! The distance from a set of cells to every other, by breadth-first search.

use std::mem::{swap, take};

use super::stack::Stack;
use crate::grid::Slot;
use crate::{Cell, Field, Grid, Result, Shape};

const UNREACHED: i32 = -1;

/// The four-way steps from each cell to the nearest source, with −1 on walls and out of reach.
pub type Distances = Field<i32>;

/// The steps from every cell to the nearest of `sources`, which must be open. Takes linear time.
///
/// ```
/// use mazeway::{Cell, Grid, route::distances};
///
/// let grid: Grid = ".#.\n...".parse()?;
/// let field = distances(&grid, &[Cell::new(0, 0)])?;
/// assert_eq!(field.values(), [0, -1, 4, 1, 2, 3]);
/// assert_eq!(field.next_step(Cell::new(2, 0)), Some(Cell::new(2, 1)));
/// # Ok::<(), mazeway::Error>(())
/// ```
pub fn distances(grid: &Grid, sources: &[Cell]) -> Result<Distances> {
    let mut field = Distances::unmeasured(grid.shape());
    sources.iter().try_for_each(|&source| grid.require_open("start", source).map(drop))?;
    BreadthFirst::default().measure(grid, sources, &mut field);
    Ok(field)
}

impl Distances {
    pub(crate) fn unmeasured(shape: Shape) -> Self {
        Self { shape, values: Vec::new(), nodata: Some(UNREACHED) }
    }

    /// A neighbour that is one step nearer to a source; `None` on a source or out of reach.
    pub fn next_step(&self, cell: Cell) -> Option<Cell> {
        let nearer = self.get(cell)? - 1;
        self.shape.neighbours(cell).find(|&next| self.get(next) == Some(nearer))
    }
}

/// The scratch memory of a search that widens ring by ring.
#[derive(Default)]
pub(crate) struct BreadthFirst {
    /// For each slot, whether it is open and not reached yet.
    ahead: Vec<bool>,
    rings: [Stack<Slot>; 2],
}

impl BreadthFirst {
    pub(crate) fn measure(&mut self, grid: &Grid, sources: &[Cell], field: &mut Distances) {
        let shape = grid.shape();
        let [mut ring, mut next_ring] = take(&mut self.rings);
        grid.open_slots().clone_into(&mut self.ahead);
        let ahead = &mut self.ahead[..];
        ring.reserve(sources.len());
        for &source in sources {
            let slot = shape.slot(source);
            ring.push_if(take(&mut ahead[slot as usize]), slot);
        }

        field.values.clear();
        field.values.resize(shape.slots(), UNREACHED);
        let steps = &mut field.values[..ahead.len()];
        for distance in 0.. {
            let reached = ring.drain();
            if reached.is_empty() {
                break;
            }
            next_ring.reserve(4 * reached.len());
            let neighbours = |slot: Slot| shape.steps().map(|step| slot.wrapping_add(step));
            if reached.len() > 2 {
                for &slot in reached {
                    steps[slot as usize] = distance;
                    for next in neighbours(slot) {
                        next_ring.push_if(take(&mut ahead[next as usize]), next);
                    }
                }
            } else {
                // Along a corridor a branch is quicker: it is guessed right, so no step waits for the last.
                for &slot in reached {
                    steps[slot as usize] = distance;
                    for next in neighbours(slot) {
                        if take(&mut ahead[next as usize]) {
                            next_ring.push_if(true, next);
                        }
                    }
                }
            }
            swap(&mut ring, &mut next_ring);
        }
        self.rings = [ring, next_ring];
        shape.drop_border(&mut field.values);
    }
}
