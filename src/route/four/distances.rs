//! The distance from a set of cells to every other, by breadth-first search.
//!
//! A ring of the search touches a new line of the cache for nearly every cell. So the search works
//! on two bytes a cell, which tell both whether the cell is reached and when, and the result is
//! written in row order afterwards.

use std::mem::{replace, swap, take};

use super::stack::Stack;
use crate::grid::Slot;
use crate::{Cell, Field, Grid, Result, Shape, memory, stop};

const UNREACHED: i32 = -1;

/// One more than a cell's distance, up to [`FAR`].
type Mark = u16;
const WALL: Mark = 0;
const FAR: Mark = Mark::MAX - 1;
const OPEN: Mark = Mark::MAX;

/// The four-way steps from each cell to the nearest source, with −1 on walls and out of reach.
pub type Distances = Field<i32>;

/// The four-way steps from every cell to the nearest of `sources`. Takes O(cells). For diagonal
/// steps or costs, see [`cost_distances`](crate::route::cost_distances).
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
///
/// # Errors
///
/// If a source is off the grid or on a wall.
pub fn distances(grid: &Grid, sources: &[Cell]) -> Result<Distances> {
    sources.iter().try_for_each(|&source| grid.require_open("start", source).map(drop))?;
    let mut field = Distances::unmeasured(grid.shape());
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

/// The scratch memory of the search.
#[derive(Default)]
pub(crate) struct BreadthFirst {
    /// For each slot.
    marks: Vec<Mark>,
    rings: [Stack<Slot>; 2],
    /// The cells whose distances are too large for a mark.
    far: Vec<(Slot, i32)>,
}

impl BreadthFirst {
    /// The sources must be open.
    pub(crate) fn measure(&mut self, grid: &Grid, sources: &[Cell], field: &mut Distances) {
        let shape = grid.shape();
        memory::refill(&mut self.marks, grid.open_slots().iter().map(|&open| if open { OPEN } else { WALL }));
        self.far.clear();
        self.search(shape, sources);

        field.values.clear();
        memory::reserve(&mut field.values, shape.area());
        for row in shape.rows_in(&self.marks) {
            field
                .values
                .extend(row.iter().map(|&mark| if mark < FAR { i32::from(mark) - 1 } else { UNREACHED }));
        }
        for &(slot, distance) in &self.far {
            field.values[shape.index(shape.cell_in(slot))] = distance;
        }
    }

    fn search(&mut self, shape: Shape, sources: &[Cell]) {
        let ([mut ring, mut next_ring], marks) = (take(&mut self.rings), &mut self.marks[..]);
        ring.reserve(sources.len());
        for slot in sources.iter().map(|&source| shape.slot(source)) {
            ring.push_if(replace(&mut marks[slot as usize], 1) == OPEN, slot);
        }
        let neighbours = |slot: Slot| shape.steps().map(|step| slot.wrapping_add(step));
        for distance in 0i32.. {
            let (reached, next_mark) = (ring.drain(), distance.saturating_add(2).min(FAR.into()) as Mark);
            if reached.is_empty() {
                break;
            } else if distance >= i32::from(FAR) - 1 {
                memory::reserve(&mut self.far, reached.len());
                self.far.extend(reached.iter().map(|&slot| (slot, distance)));
            }
            next_ring.reserve(4 * reached.len());
            if reached.len() > 2 {
                for &slot in reached {
                    for next in neighbours(slot) {
                        let mark = marks[next as usize];
                        marks[next as usize] = mark.min(next_mark);
                        next_ring.push_if(mark == OPEN, next);
                    }
                }
                if distance % 64 == 63 {
                    stop::check();
                }
            } else {
                // Along a corridor a branch is quicker: it is guessed right, so no step waits for the last.
                for &slot in reached {
                    for next in neighbours(slot) {
                        if marks[next as usize] == OPEN {
                            marks[next as usize] = next_mark;
                            next_ring.push_if(true, next);
                        }
                    }
                }
            }
            swap(&mut ring, &mut next_ring);
        }
        self.rings = [ring, next_ring];
    }
}
