//! The cells that a search runs on: a flat array, or a table of just those that matter.

use foldhash::HashMap;

use crate::grid::Slot;
use crate::{Cell, Direction, Shape};

/// What a search keeps for a cell. It starts as the time at which the cell is first hit, and is
/// negative once the search has been there.
pub(super) type Mark = i32;

/// The time of a cell that is never hit.
pub(super) const NEVER: Mark = Mark::MAX;

/// Numbered cells, each with a mark.
pub(super) trait Ground {
    /// The slot of (0, 0).
    fn start(&mut self) -> Slot;
    /// The slots beside one that the search has entered, in the order of [`Direction::ALL`].
    fn around(&mut self, slot: Slot) -> [Slot; 4];
    fn cell(&self, slot: Slot) -> Cell;
    fn mark(&mut self, slot: Slot) -> &mut Mark;
}

/// A mark for every slot of a rectangle.
pub(super) struct Dense<'a> {
    pub(super) shape: Shape,
    pub(super) marks: &'a mut [Mark],
}

impl Ground for Dense<'_> {
    fn start(&mut self) -> Slot {
        self.shape.slot(Cell::new(0, 0))
    }

    #[inline]
    fn around(&mut self, slot: Slot) -> [Slot; 4] {
        self.shape.steps().map(|step| slot.wrapping_add(step))
    }

    fn cell(&self, slot: Slot) -> Cell {
        self.shape.cell_in(slot)
    }

    #[inline]
    fn mark(&mut self, slot: Slot) -> &mut Mark {
        &mut self.marks[slot as usize]
    }
}

/// Writes `value` to the slots round `shape`.
pub(super) fn fill_border<T: Copy>(shape: Shape, slots: &mut [T], value: T) {
    let mut rows = slots[..shape.slots()].chunks_exact_mut(shape.stride());
    rows.next().into_iter().chain(rows.next_back()).for_each(|row| row.fill(value));
    rows.for_each(|row| (row[0], row[shape.width() + 1]) = (value, value));
}

/// The endless quadrant x, y ≥ 0, whose cells get a slot when they are first asked for.
pub(super) struct Sparse {
    slots: HashMap<[u32; 2], Slot>,
    cells: Vec<([u32; 2], Mark)>,
}

impl Sparse {
    /// The slot of all that is off the quadrant. Its mark is 0.
    const OUTSIDE: Slot = 0;

    pub(super) fn new() -> Self {
        Self { slots: HashMap::default(), cells: vec![([0, 0], 0)] }
    }

    pub(super) fn slot(&mut self, place: [u32; 2]) -> Slot {
        *self.slots.entry(place).or_insert_with(|| {
            self.cells.push((place, NEVER));
            (self.cells.len() - 1) as Slot
        })
    }
}

impl Ground for Sparse {
    fn start(&mut self) -> Slot {
        self.slot([0, 0])
    }

    fn around(&mut self, slot: Slot) -> [Slot; 4] {
        let [x, y] = self.cells[slot as usize].0;
        Direction::ALL.map(Direction::delta).map(|(dx, dy)| {
            match (x.checked_add_signed(dx as i32), y.checked_add_signed(dy as i32)) {
                (Some(x), Some(y)) => self.slot([x, y]),
                _ => Self::OUTSIDE,
            }
        })
    }

    fn cell(&self, slot: Slot) -> Cell {
        let [x, y] = self.cells[slot as usize].0;
        Cell::new(x as usize, y as usize)
    }

    fn mark(&mut self, slot: Slot) -> &mut Mark {
        &mut self.cells[slot as usize].1
    }
}
