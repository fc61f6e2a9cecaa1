//! The method for few edits: A* over (cell, commands used), with its states kept sparsely.
//!
//! Each command left moves the robot one cell at most, so a state still needs at least
//! `distance to the exit − commands left` edits. A move raises edits plus that bound by 0, 1 or 2,
//! so three stacks do the work of a heap.

use foldhash::HashMap;

use super::{Edit, Question};
use crate::{Cell, Direction};

#[derive(Clone, Copy)]
struct State {
    x: u32,
    y: u32,
    used: u32,
    /// Where the state before it is in the trail.
    parent: u32,
}

impl State {
    fn cell(self) -> Cell {
        Cell::new(self.x as usize, self.y as usize)
    }
}

/// The fewest edits, or `None` if finding them takes more than `budget` states. A search that is
/// still early in the string gets only part of that, since it has most of its work ahead.
///
/// `distance` never overstates a cell's steps to the exit, and changes by one at most with a step.
/// `witness` gets the edits in order.
pub(super) fn fewest_edits(
    question: Question,
    distance: impl Fn(Cell) -> usize,
    budget: usize,
    witness: Option<&mut Vec<Edit>>,
) -> Option<usize> {
    let Question { grid, start, exit, commands } = question;
    let (shape, open) = (grid.shape(), grid.open_slots());
    let bound = |state: State| distance(state.cell()).saturating_sub(commands.len() - state.used as usize);
    let step = |state: State, way: Direction| {
        let (dx, dy) = way.delta();
        let slot = shape.slot(state.cell()).wrapping_add(shape.steps()[way as usize]);
        let (x, y) = (state.x.wrapping_add_signed(dx as i32), state.y.wrapping_add_signed(dy as i32));
        open[slot as usize].then_some(State { x, y, ..state })
    };

    let first = State { x: start.x as u32, y: start.y as u32, used: 0, parent: 0 };
    let mut level = bound(first);
    let mut stacks = [vec![first], Vec::new(), Vec::new()];
    // For each 8×8 tile and number of commands used, a bit a cell.
    let mut seen = HashMap::<u64, u64>::default();
    let tiles_across = shape.width().div_ceil(8) as u64;
    let (mut trail, mut states, mut furthest) = (Vec::new(), 0, 0);
    loop {
        while let Some(state) = stacks[0].pop() {
            let tile = u64::from(state.y / 8) * tiles_across + u64::from(state.x / 8);
            let (cells, bit) = (
                seen.entry(tile << 32 | u64::from(state.used)).or_default(),
                1 << (state.y % 8 * 8 + state.x % 8),
            );
            if *cells & bit != 0 {
                continue;
            }
            *cells |= bit;
            if state.cell() == exit {
                if let Some(edits) = witness {
                    *edits = trace(question, &trail, state);
                }
                return Some(level);
            }
            let here = State { parent: states as u32, ..state };
            trail.extend(witness.is_some().then_some(state));
            states += 1;
            furthest = furthest.max(state.used as usize);
            if states as u64 * 8 * (commands.len() as u64 + 1)
                > budget as u64 * (commands.len() + 8 * furthest + 1) as u64
            {
                return None;
            }

            // What is pushed last is tried first: running, then deleting, then inserting.
            let before = bound(state);
            let mut push = |next: State, edits: usize| stacks[edits + bound(next) - before].push(next);
            for way in Direction::ALL {
                step(here, way).into_iter().for_each(|next| push(next, 1));
            }
            if let Some(&command) = commands.get(state.used as usize) {
                let stayed = State { used: state.used + 1, ..here };
                let moved = step(stayed, command).inspect(|_| push(stayed, 1));
                push(moved.unwrap_or(stayed), 0);
            }
        }
        if stacks.iter().all(Vec::is_empty) {
            return None;
        }
        stacks.rotate_left(1);
        level += 1;
    }
}

/// The edits on the way to `last`, in order.
fn trace(Question { grid, commands, .. }: Question, trail: &[State], last: State) -> Vec<Edit> {
    let (mut edits, mut state) = (Vec::new(), last);
    let mut is_first = trail.is_empty();
    while !is_first {
        let before = trail[state.parent as usize];
        let at = before.used as usize;
        let leads_here = |way| grid.step(before.cell(), way).unwrap_or(before.cell()) == state.cell();
        if state.used == before.used {
            edits.extend(
                Direction::ALL.into_iter().find(|&way| leads_here(way)).map(|way| Edit::insert(at, way)),
            );
        } else if !leads_here(commands[at]) {
            edits.push(Edit::delete(at, commands[at]));
        }
        (is_first, state) = (state.parent == 0, before);
    }
    edits.reverse();
    edits
}
