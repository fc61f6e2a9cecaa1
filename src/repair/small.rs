//! The method for a grid that fits in one number, a bit a cell.
//!
//! Level e holds, for each place in the string, the cells from which e edits are enough. They are
//! the exit, the cells whose next command leads to such a cell, and those that one insert or one
//! delete takes to level e − 1. The answer is the first level that holds the start.

use super::{Edit, Question, follow};
use crate::grid::packed;
use crate::{Cell, Direction};

/// The grid's rows, each with the border at its ends.
type Cells = u128;

/// The witness keeps every level: at most 64 MiB for so many commands.
const MOST_COMMANDS_KEPT: usize = 1 << 15;

/// Whether [`fewest_edits`] can take the question.
pub(super) fn fits(Question { grid, commands, .. }: Question, with_witness: bool) -> bool {
    grid.shape().stride() * grid.shape().height() < Cells::BITS as usize
        && (!with_witness || commands.len() <= MOST_COMMANDS_KEPT)
}

/// The fewest edits, or `None` if walls part the start from the exit. `witness` gets the edits in order.
pub(super) fn fewest_edits(question: Question, witness: Option<&mut Vec<Edit>>) -> Option<usize> {
    let Question { grid, start, exit, commands } = question;
    let stride = grid.shape().stride();
    let rows = &grid.open_slots()[stride..][..stride * grid.shape().height()];
    let open = packed(rows).rfold(0, |cells: Cells, byte| cells << 8 | Cells::from(byte));
    let only = |cell: Cell| -> Cells { 1 << (cell.y * stride + cell.x + 1) };
    // The cells from which a step each way ends on one of `cells`.
    let behind = |cells: Cells| [cells << stride, cells >> 1, cells >> stride, cells << 1];
    let grown = |cells: Cells| behind(cells).into_iter().fold(cells, |all, more| all | more) & open;
    let bumps = behind(open).map(|free| !free);
    let runs_into = |cells: Cells, command: Direction| {
        (behind(cells)[command as usize] | cells & bumps[command as usize]) & open
    };

    let (mut level, mut kept) = (vec![0; commands.len() + 1], Vec::new());
    for edits in 0.. {
        let (last, others) = level.split_last_mut().expect("the string has an end");
        let mut if_deleted = std::mem::replace(last, grown(*last) | only(exit));
        if *last == if_deleted {
            break;
        }
        let mut after = *last;
        for (cells, &command) in others.iter_mut().zip(commands).rev() {
            after = runs_into(after, command) | (grown(*cells) | if_deleted | only(exit));
            if_deleted = std::mem::replace(cells, after);
        }
        if witness.is_some() {
            kept.extend_from_slice(&level);
        }
        if level[0] & only(start) != 0 {
            if let Some(witness) = witness {
                let need = |used: usize, cell| {
                    kept.chunks_exact(level.len()).take_while(|level| level[used] & only(cell) == 0).count()
                };
                (0..level.len())
                    .fold(start, |cell, at| follow::use_command(question, cell, at, need, witness));
            }
            return Some(edits);
        }
    }
    None
}
