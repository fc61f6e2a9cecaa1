//! Sets of the cells of a rectangle, a bit each, and the step from one level to the next.

use std::ops::Range;

use fearless_simd::{prelude::*, u64x8};

use crate::grid::packed;
use crate::{Cell, Direction, Grid, memory};

const LANES: usize = 8;

pub(super) fn overlap(one: &Range<usize>, other: &Range<usize>) -> Range<usize> {
    one.start.max(other.start)..one.end.min(other.end)
}

#[derive(Clone)]
pub(super) struct Rectangle {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Rectangle {
    pub fn contains(&self, cell: Cell) -> bool {
        self.columns.contains(&cell.x) && self.rows.contains(&cell.y)
    }
}

/// Where cells lie in a set. Each row is whole words and ends in a wall, so a step is a shift of
/// the whole set. Sets lie one after another, with empty words between them for shifts to read.
#[derive(Clone)]
pub(super) struct SetLayout {
    rectangle: Rectangle,
    /// The words in a row, and in a set.
    across: usize,
    pub words: usize,
}

impl SetLayout {
    pub fn new(rectangle: Rectangle) -> Self {
        let across = rectangle.columns.len() / 64 + 1;
        Self { across, words: (rectangle.rows.len() * across).next_multiple_of(LANES), rectangle }
    }

    /// The words of the set at `index`.
    pub fn set(&self, index: usize) -> Range<usize> {
        let first = (index + 1) * self.across.next_multiple_of(LANES) + index * self.words;
        first..first + self.words
    }

    /// The words that `count` sets take.
    pub fn len(&self, count: usize) -> usize {
        self.set(count).start + 1
    }

    /// Makes `count` empty sets, in the memory of `words`.
    pub fn empty_sets(&self, count: usize, mut words: Vec<u64>) -> Vec<u64> {
        words.clear();
        memory::reserve(&mut words, self.len(count));
        words.resize(self.len(count), 0);
        words
    }

    /// The word of a set in which row `y` starts.
    fn row(&self, y: usize) -> usize {
        (y - self.rectangle.rows.start) * self.across
    }

    /// The word of `cell`, and its bit in that.
    fn locate(&self, cell: Cell) -> Option<(usize, u64)> {
        let x = self.rectangle.contains(cell).then(|| cell.x - self.rectangle.columns.start)?;
        Some((self.row(cell.y) + x / 64, 1 << (x % 64)))
    }

    pub fn contains(&self, set: &[u64], cell: Cell) -> bool {
        self.locate(cell).is_some_and(|(word, bit)| set[word] & bit != 0)
    }

    /// Two sets: the open cells, and the goal.
    pub fn open_and_goal(&self, grid: &Grid, goal: Cell) -> Vec<u64> {
        let mut sets = self.empty_sets(2, Vec::new());
        for (words, y) in sets[self.set(0)].chunks_mut(self.across).zip(self.rectangle.rows.clone()) {
            let row = grid.shape().slot(Cell::new(self.rectangle.columns.start, y)) as usize;
            for (word, cells) in
                words.iter_mut().zip(grid.open_slots()[row..][..self.rectangle.columns.len()].chunks(64))
            {
                *word = packed(cells).rfold(0, |word, byte| word << 8 | u64::from(byte));
            }
        }
        if let Some((word, bit)) = self.locate(goal) {
            sets[self.set(1)][word] = bit;
        }
        sets
    }

    /// Makes `set` the cells of `part` that are in a set of an `other` layout. Returns the rows
    /// from its first cell to its last.
    pub fn copy(
        &self,
        set: &mut [u64],
        part: &Rectangle,
        other: &Self,
        cells: &[u64],
    ) -> Option<Range<usize>> {
        let columns = overlap(&part.columns, &other.rectangle.columns);
        let (left, other_left) = (self.rectangle.columns.start, other.rectangle.columns.start);
        set.fill(0);
        for word in 0..self.across {
            let Range { start, end } = overlap(&columns, &(left + 64 * word..left + 64 * word + 64));
            for y in overlap(&part.rows, &other.rectangle.rows).take_while(|_| start < end) {
                let from = other.row(y) + (start - other_left) / 64;
                let bits = (u128::from(cells[from + 1]) << 64 | u128::from(cells[from]))
                    >> ((start - other_left) % 64);
                let bits = (bits as u64 & u64::MAX >> (64 - (end - start))) << ((start - left) % 64);
                set[self.row(y) + word] = bits;
            }
        }
        let (first, last) =
            (set.iter().position(|&bits| bits != 0)?, set.iter().rposition(|&bits| bits != 0)?);
        Some(
            self.rectangle.rows.start + first / self.across
                ..self.rectangle.rows.start + last / self.across + 1,
        )
    }

    /// Makes the `rows` of a `level` from the one `below`: one set for each of `commands`, last
    /// first. The set after the last command must be in place.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &self,
        simd: S,
        open_and_goal: &[u64],
        commands: impl DoubleEndedIterator<Item = Direction> + ExactSizeIterator,
        rows: Range<usize>,
        below: &[u64],
        level: &mut [u64],
    ) {
        if rows.is_empty() {
            return;
        }
        let first = self.row(rows.start) / LANES * LANES;
        let words = self.row(rows.end).next_multiple_of(LANES) - first;
        let range = RowRange { simd, across: self.across, words };
        let [open, goal] = [0, 1].map(|index| self.set(index).start + first);
        let (is_open, is_goal) = (range.at(open_and_goal, open), range.at(open_and_goal, goal));
        for (index, command) in commands.enumerate().rev() {
            let (here, next) = (self.set(index).start + first, self.set(index + 1).start + first);
            let (level, later) = level.split_at_mut(here + words);
            let (same, deleted) = (range.at(below, here), range.at(below, next));
            let (up, down) = (range.at(below, here - self.across), range.at(below, here + self.across));
            let (left, right) = (
                range.leading_to(below, here, Direction::Left),
                range.leading_to(below, here, Direction::Right),
            );
            let is_free = range.leading_to(open_and_goal, open, command);
            let (stayed, moved) =
                (range.at(later, next - here - words), range.leading_to(later, next - here - words, command));
            for (at, cells) in level[here..].as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
                let edited = deleted(at) | same(at) | up(at) | down(at) | left(at) | right(at);
                let ran = moved(at) | stayed(at) & !is_free(at);
                *cells = ((edited | ran) & is_open(at) | is_goal(at)).into();
            }
        }
    }
}

/// Some rows of a set, to be read a vector at a time.
#[derive(Clone, Copy)]
struct RowRange<S> {
    simd: S,
    across: usize,
    words: usize,
}

impl<S: Simd> RowRange<S> {
    /// The cells of the range that starts at the word `first`.
    #[inline(always)]
    fn at(self, sets: &[u64], first: usize) -> impl Fn(usize) -> u64x8<S> {
        let vectors = sets[first..][..self.words].as_chunks::<LANES>().0;
        #[inline(always)]
        move |at| vectors[at].simd_into(self.simd)
    }

    /// The cells from which a step that `way` leads to one of those.
    #[inline(always)]
    fn leading_to(self, sets: &[u64], first: usize, way: Direction) -> impl Fn(usize) -> u64x8<S> {
        let (dx, dy) = way.delta();
        let bits = (64 * first).wrapping_add_signed(dx + dy * 64 * self.across as isize);
        let (low, high, shift) = (self.at(sets, bits / 64), self.at(sets, bits / 64 + 1), (bits % 64) as u32);
        #[inline(always)]
        move |at| low(at) >> shift | high(at) << 1 << (63 - shift)
    }
}
