//! A checker of witnesses that shares no code with the solvers.

use super::{Op, Repair};
use crate::{Cell, Direction, Grid};

/// Checks that the edits make the repaired string out of `commands`, and that this string takes the
/// robot from `start` to `goal`. Takes linear time.
///
/// # Errors
///
/// Says what is wrong with the repair.
pub fn check(
    grid: &Grid,
    start: Cell,
    goal: Cell,
    commands: &[Direction],
    repair: &Repair,
) -> Result<(), String> {
    let mut edits = repair.edits.iter().peekable();
    let mut repaired = Vec::new();
    for at in 0..=commands.len() {
        while let Some(edit) = edits.next_if(|edit| edit.at == at && edit.op == Op::Insert) {
            repaired.push(edit.direction);
        }
        if let Some(&letter) = commands.get(at)
            && edits.next_if(|edit| edit.at == at && edit.direction == letter).is_none()
        {
            repaired.push(letter);
        }
    }
    if let Some(edit) = edits.next() {
        return Err(format!(
            "the edit at {} is out of order, or deletes a letter that is not there",
            edit.at
        ));
    }
    if repaired != repair.commands {
        return Err("the edits do not make the repaired string".into());
    }

    let mut robot = start;
    for command in repaired {
        let (dx, dy) = command.delta();
        let next = Cell::new(robot.x.wrapping_add_signed(dx), robot.y.wrapping_add_signed(dy));
        if robot != goal && grid.is_open(next) {
            robot = next;
        }
    }
    if robot == goal {
        Ok(())
    } else {
        Err(format!("the repaired string ends at {robot}, not at the goal {goal}"))
    }
}
