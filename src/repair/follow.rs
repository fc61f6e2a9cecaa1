//! From what each cell needs to the edits themselves.

use super::{Edit, Question};
use crate::{Cell, Direction};

/// Follows the best moves from `cell` until the command at `at` is used up or the exit reached, and
/// tells where that is. `need(used, cell)` is the fewest edits from there, or at least that mod 4.
#[inline]
pub(super) fn use_command(
    Question { grid, exit, commands, .. }: Question,
    mut cell: Cell,
    at: usize,
    need: impl Fn(usize, Cell) -> usize,
    edits: &mut Vec<Edit>,
) -> Cell {
    while cell != exit {
        let here = need(at, cell);
        let saves = |edits: usize, used, cell| (need(used, cell) + edits) % 4 == here % 4;
        if let Some(&command) = commands.get(at) {
            // Running a letter and then undoing it costs the same, but people expect a deletion.
            if saves(1, at + 1, cell) {
                edits.push(Edit::delete(at, command));
                return cell;
            }
            let ran = grid.step(cell, command).unwrap_or(cell);
            if saves(0, at + 1, ran) {
                return ran;
            }
        }
        let downhill = |way| Some((way, grid.step(cell, way).filter(|&next| saves(1, at, next))?));
        let (way, next) = Direction::ALL.into_iter().find_map(downhill).expect("some move meets the need");
        edits.push(Edit::insert(at, way));
        cell = next;
    }
    cell
}
