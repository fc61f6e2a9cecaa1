//! The method for few edits on a small grid: a bit for each state.
//!
//! Level e holds, for each place in the string, the cells from which e edits are enough. They are
//! the exit, the cells whose next command leads to such a cell, and those that one insert or one
//! delete takes to level e − 1. The answer is the first level that holds the start.

use fearless_simd::{Level, dispatch, prelude::*, u64x8};

use super::{Edit, Question, follow};
use crate::grid::packed;
use crate::{Cell, Direction};

const LANES: usize = 8;
/// A level of more words would fall out of the cache.
const MOST_WORDS: usize = 1 << 15;

/// Where cells lie in a set. Each row is whole words and ends in a wall, and a blank row follows
/// the last. So a step is a shift of the whole set, and sets may lie end to end.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// No walk with few enough edits gets to the other rows.
    top: usize,
    rows: usize,
    /// The words in a row, and in a set.
    across: usize,
    words: usize,
}

impl Frame {
    /// A frame for up to `most` edits, unless its levels would be too large.
    pub fn new(Question { grid, start, exit, commands }: Question, most: usize) -> Option<Self> {
        let reach = commands.len() + most;
        let top = start.y.max(exit.y).saturating_sub(reach);
        let rows = grid.shape().height().min(start.y.min(exit.y) + reach + 1).checked_sub(top)?;
        let across = grid.shape().width() / 64 + 1;
        let words = ((rows + 1) * across).next_multiple_of(LANES);
        let is_small = words.saturating_mul(commands.len() + 1) <= MOST_WORDS;
        (is_small && start.y.abs_diff(exit.y) <= reach).then_some(Self { top, rows, across, words })
    }

    /// The word of `cell`, and its bit in that.
    fn locate(self, cell: Cell) -> Option<(usize, u64)> {
        let row = cell.y.checked_sub(self.top).filter(|&row| row < self.rows)?;
        Some((row * self.across + cell.x / 64, 1 << (cell.x % 64)))
    }

    /// Where the set at `index` starts, after a margin for shifts to read.
    fn set(self, index: usize) -> usize {
        LANES * self.across + index * self.words
    }

    /// Room for `count` sets.
    fn blank(self, count: usize) -> Vec<u64> {
        vec![0; self.set(count) + self.across + 1]
    }

    /// For each vector of the set at `index`: the cells whose neighbour that `way` is in the set.
    #[inline(always)]
    fn behind<S: Simd>(
        self,
        simd: S,
        sets: &[u64],
        index: usize,
        way: Direction,
    ) -> impl Fn(usize) -> u64x8<S> {
        let (dx, dy) = way.delta();
        let bits = (64 * self.set(index)).wrapping_add_signed(dx + dy * 64 * self.across as isize);
        let (words, shift) = (&sets[bits / 64..][..=self.words], (bits % 64) as u32);
        #[inline(always)]
        move |at| load(simd, words, at) >> shift | load(simd, words, at + 1) << 1 << (63 - shift)
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u64], at: usize) -> u64x8<S> {
    u64x8::from_slice(simd, &words[at..at + LANES])
}

/// The fewest edits, if they are at most `most`. `witness` gets the edits in order.
pub(super) fn fewest_edits(
    level: Level,
    question: Question,
    most: usize,
    witness: Option<&mut Vec<Edit>>,
) -> Option<usize> {
    let Question { grid, start, exit, commands } = question;
    let frame = Frame::new(question, most)?;
    let holds = |level: &[u64], used, cell| {
        frame.locate(cell).is_some_and(|(word, bit)| level[frame.set(used) + word] & bit != 0)
    };
    // Two sets: the open cells and the exit.
    let mut terrain = frame.blank(2);
    let rows = grid.open_rows().skip(frame.top).take(frame.rows);
    for (words, row) in terrain[frame.set(0)..].chunks_mut(frame.across).zip(rows) {
        for (word, cells) in words.iter_mut().zip(row.chunks(64)) {
            *word = packed(cells).rfold(0, |word, byte| word << 8 | u64::from(byte));
        }
    }
    let (word, bit) = frame.locate(exit)?;
    terrain[frame.set(1) + word] = bit;

    // Past the last command is a set that stays empty.
    let blank = || frame.blank(commands.len() + 2);
    let (mut below, mut current, mut kept) = (blank(), blank(), Vec::new());
    let edits = (0..=most).position(|_| {
        std::mem::swap(&mut below, &mut current);
        dispatch!(level, simd => fill(simd, frame, &terrain, commands, &below, &mut current));
        kept.extend(witness.is_some().then(|| current.clone()));
        holds(&current, 0, start)
    })?;
    if let Some(witness) = witness {
        let need = |used, cell| kept.iter().take_while(|level| !holds(level, used, cell)).count();
        (0..=commands.len()).fold(start, |cell, at| follow::use_command(question, cell, at, need, witness));
    }
    Some(edits)
}

/// Makes a `level` from the one `below`.
#[inline(always)]
fn fill<S: Simd>(
    simd: S,
    frame: Frame,
    terrain: &[u64],
    commands: &[Direction],
    below: &[u64],
    level: &mut [u64],
) {
    let Frame { words, across, .. } = frame;
    let (open, exit) = (&terrain[frame.set(0)..][..words], &terrain[frame.set(1)..][..words]);
    for used in (0..=commands.len()).rev() {
        let command = commands.get(used).copied().unwrap_or(Direction::Up);
        let (first, next) = (frame.set(used), frame.set(used + 1));
        let (up, down) = (&below[first - across..][..words], &below[first + across..][..words]);
        let deleted = &below[next..][..words];
        let (same, left, right) = (
            &below[first..][..words],
            frame.behind(simd, below, used, Direction::Left),
            frame.behind(simd, below, used, Direction::Right),
        );
        let is_free = frame.behind(simd, terrain, 0, command);
        for at in (0..words).step_by(LANES) {
            let edited = load(simd, deleted, at)
                | load(simd, same, at)
                | load(simd, up, at)
                | load(simd, down, at)
                | left(at)
                | right(at);
            let ran = frame.behind(simd, level, used + 1, command)(at)
                | load(simd, level, next + at) & !is_free(at);
            let cells = (edited | ran) & load(simd, open, at) | load(simd, exit, at);
            level[first + at..][..LANES].copy_from_slice(&<[u64; LANES]>::from(cells));
        }
    }
}
