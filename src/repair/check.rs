//! A checker of witnesses that shares no code with the solvers.

use super::{Op, Repair};
use crate::{Cell, Direction, Grid};

/// Checks that the edits make the mended string out of `commands`, and that this string takes the
/// robot from `start` to `exit`. The error says what is wrong.
pub fn check(
    grid: &Grid,
    start: Cell,
    exit: Cell,
    commands: &[Direction],
    repair: &Repair,
) -> Result<(), &'static str> {
    let mut edits = repair.edits.iter().peekable();
    let mut mended = Vec::new();
    for at in 0..=commands.len() {
        while let Some(edit) = edits.next_if(|edit| edit.at == at && edit.op == Op::Insert) {
            mended.push(edit.direction);
        }
        if let Some(&letter) = commands.get(at)
            && edits.next_if(|edit| edit.at == at && edit.direction == letter).is_none()
        {
            mended.push(letter);
        }
    }
    if edits.next().is_some() {
        return Err("an edit is out of order, or deletes a letter that is not there");
    }
    if mended != repair.commands {
        return Err("the edits do not make the mended string");
    }

    let mut robot = start;
    for command in mended {
        let (dx, dy) = command.delta();
        let next = Cell::new(robot.x.wrapping_add_signed(dx), robot.y.wrapping_add_signed(dy));
        if robot != exit && grid.is_open(next) {
            robot = next;
        }
    }
    if robot == exit { Ok(()) } else { Err("the mended string does not reach the exit") }
}
