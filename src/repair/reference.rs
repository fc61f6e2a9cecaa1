//! The plain method, short enough to learn from: a 0-1 breadth-first search.
//!
//! A state is a cell and how many commands are used up. Running the next command is free, so that
//! state goes to the front of the queue; an edit costs one, so it goes to the back.

use std::collections::VecDeque;

use foldhash::HashMap;

use super::{Edit, Repair};
use crate::{Cell, Direction, Grid, Result};

/// Where the robot is, and how far into its string.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct State {
    /// The robot's cell.
    pub cell: Cell,
    /// The commands run or deleted so far.
    pub used: usize,
}

/// What the search does, for an observer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Step {
    /// A state joins the queue: at the back if an `edit` leads to it, and otherwise at the front.
    Push { state: State, edits: usize, edit: Option<Edit> },
    /// A state leaves the front of the queue for the first time, so no fewer `edits` lead to it.
    Pop { state: State, edits: usize },
    /// A state leaves the front of the queue again, and is dropped.
    Skip { state: State },
}

/// Answers as [`repair`](super::repair) does, in O(cells · commands) time and memory.
///
/// # Errors
///
/// Refuses a start or goal that is off the grid or on a wall.
pub fn repair(
    grid: &Grid,
    start: Cell,
    goal: Cell,
    commands: &[Direction],
    mut observe: impl FnMut(Step),
) -> Result<Option<Repair>> {
    grid.require_open("start", start)?;
    grid.require_open("goal", goal)?;
    let first = State { cell: start, used: 0 };
    let mut came_from = HashMap::default();
    let mut queue = VecDeque::from([(first, 0, None)]);
    observe(Step::Push { state: first, edits: 0, edit: None });

    while let Some((state, edits, origin)) = queue.pop_front() {
        if came_from.contains_key(&state) {
            observe(Step::Skip { state });
            continue;
        }
        came_from.insert(state, origin);
        observe(Step::Pop { state, edits });
        let State { cell, used } = state;
        if cell == goal {
            let path = std::iter::successors(origin, |(before, _)| came_from[before]);
            let mut edits: Vec<Edit> = path.filter_map(|(_, edit)| edit).collect();
            edits.reverse();
            return Ok(Some(Repair::new(commands, edits)));
        }

        let mut push = |cell, used, edit: Option<Edit>| {
            let (next, edits) = (State { cell, used }, edits + usize::from(edit.is_some()));
            if !came_from.contains_key(&next) {
                observe(Step::Push { state: next, edits, edit });
                let entry = (next, edits, Some((state, edit)));
                if edit.is_some() { queue.push_back(entry) } else { queue.push_front(entry) }
            }
        };
        if let Some(&command) = commands.get(used) {
            push(grid.step(cell, command).unwrap_or(cell), used + 1, None);
            push(cell, used + 1, Some(Edit::delete(used, command)));
        }
        for way in Direction::ALL {
            if let Some(next) = grid.step(cell, way) {
                push(next, used, Some(Edit::insert(used, way)));
            }
        }
    }
    Ok(None)
}
