//! From what each cell needs to the edits themselves.

use super::{Edit, Question};
use crate::{Cell, Direction};

/// Follows the best moves from `cell`, with `left` edits to go, until the command at `at` is used
/// up or the exit reached, and gives both again. `is_enough(edits, used, cell)` tells whether so
/// many edits get the robot out from a state. It is never asked for more than the fewest.
#[inline]
pub(super) fn use_command(
    Question { grid, exit, commands, .. }: Question,
    at: usize,
    (mut cell, mut left): (Cell, usize),
    is_enough: impl Fn(usize, usize, Cell) -> bool,
    edits: &mut Vec<Edit>,
) -> (Cell, usize) {
    while cell != exit {
        if let Some(&command) = commands.get(at) {
            // Running a letter and then undoing it costs the same, but people expect a deletion.
            if left > 0 && is_enough(left - 1, at + 1, cell) {
                edits.push(Edit::delete(at, command));
                return (cell, left - 1);
            }
            let ran = grid.step(cell, command).unwrap_or(cell);
            if is_enough(left, at + 1, ran) {
                return (ran, left);
            }
        }
        left -= 1;
        let downhill = |way| Some((way, grid.step(cell, way).filter(|&next| is_enough(left, at, next))?));
        let (way, next) = Direction::ALL.into_iter().find_map(downhill).expect("some move meets the need");
        edits.push(Edit::insert(at, way));
        cell = next;
    }
    (cell, left)
}
