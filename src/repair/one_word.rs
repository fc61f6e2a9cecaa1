//! The method of [`levels`](super::levels) for a grid that fits in one word, with nothing to set up.

use super::Question;
use crate::Shape;
use crate::grid::packed;

/// Whether the rows, with a wall at each end, fit in a word.
pub(super) fn fits(shape: Shape) -> bool {
    shape.stride() * shape.height() < 64
}

/// The fewest edits, or `None` if walls separate the start from the goal.
pub(super) fn fewest_edits(Question { grid, start, goal, commands, .. }: Question) -> Option<usize> {
    let (shape, stride) = (grid.shape(), grid.shape().stride());
    let rows = &grid.open_slots()[stride..][..stride * shape.height()];
    let open = packed(rows).rfold(0, |word, byte| word << 8 | u64::from(byte));
    let [start, goal] = [start, goal].map(|cell| 1 << (shape.slot(cell) as usize - stride));
    let grow = |cells: u64| (cells | cells << 1 | cells >> 1 | cells << stride | cells >> stride) & open;

    // With no commands left, level e is the cells within e steps of the goal.
    let (mut levels, mut distance, mut cells) = ([0; 64], 0, goal);
    while cells & start == 0 {
        (levels[distance], distance) = (cells, distance + 1);
        cells = Some(grow(cells)).filter(|&grown| grown != cells)?;
    }
    let levels = &mut levels[..distance];
    for &command in commands.iter().rev() {
        let (left, right) = [(stride, 0), (0, 1), (0, stride), (1, 0)][command as usize];
        let leading_to = |cells: u64| cells << left >> right & open;
        let (blocked, mut edited) = (!leading_to(open), goal);
        for level in &mut *levels {
            let before = leading_to(*level) | *level & blocked | edited;
            (edited, *level) = (*level | grow(before), before);
        }
    }
    Some(levels.iter().filter(|&level| level & start == 0).count())
}
