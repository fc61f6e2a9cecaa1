//! The method for few edits: A* over (cell, commands used), with its states kept sparsely.
//!
//! Each command left moves the robot one cell at most, so a state still needs at least
//! `distance to the exit − commands left` edits. A move raises edits plus that bound by 0, 1 or 2,
//! so three stacks do the work of a heap.

use foldhash::HashMap;

use super::{Edit, Question};
use crate::{Cell, Direction};

/// The search gives up rather than hold more states than this, which take 120 MiB.
const MOST_HELD: usize = 6 << 20;

#[derive(Clone, Copy)]
struct State {
    x: u32,
    y: u32,
    used: u32,
    distance: u32,
    /// Where the state before it is in the trail.
    parent: u32,
}

impl State {
    fn cell(self) -> Cell {
        Cell::new(self.x as usize, self.y as usize)
    }
}

/// The states taken so far. Running a good command keeps `used + distance` the same, so a word holds
/// 4×4 cells by 4 values of that, and the search stays within a few words for long.
#[derive(Default)]
struct Seen(HashMap<(u32, u32, u32), u64>);

impl Seen {
    /// Adds a state. Returns whether it is new.
    #[inline]
    fn insert(&mut self, State { x, y, used, distance, .. }: State) -> bool {
        let diagonal = used + distance;
        let word = self.0.entry((x / 4, y / 4, diagonal / 4)).or_default();
        let bit = 1 << (x % 4 + y % 4 * 4 + diagonal % 4 * 16);
        std::mem::replace(word, *word | bit) & bit == 0
    }
}

/// The fewest edits, or `None` as soon as finding them looks like taking over `budget` states.
///
/// The start has a `distance`, and `beside` gives each cell's from a neighbour's. It never overstates
/// the steps to the exit, and changes by one at most with a step. `witness` gets the edits in order.
pub(super) fn fewest_edits(
    question: Question,
    distance: usize,
    beside: impl Fn(usize, Cell) -> usize,
    budget: usize,
    witness: Option<&mut Vec<Edit>>,
) -> Option<usize> {
    let Question { grid, start, exit, commands } = question;
    let (shape, open) = (grid.shape(), grid.open_slots());
    let bound = |state: State| state.distance.saturating_sub(commands.len() as u32 - state.used) as usize;
    let step = |state: State, way: Direction| {
        let (dx, dy) = way.delta();
        let slot = shape.slot(state.cell()).wrapping_add(shape.steps()[way as usize]);
        let (x, y) = (state.x.wrapping_add_signed(dx as i32), state.y.wrapping_add_signed(dy as i32));
        let next = open[slot as usize].then_some(State { x, y, ..state })?;
        Some(State { distance: beside(state.distance as usize, next.cell()) as u32, ..next })
    };

    let first = State { x: start.x as u32, y: start.y as u32, used: 0, distance: distance as u32, parent: 0 };
    let mut stacks = [vec![first], Vec::new(), Vec::new()];
    let (mut seen, mut trail, mut states) = (Seen::default(), Vec::new(), 0);
    let (mut furthest, mut nearest) = (0, first.distance);
    // With commands to spare, nothing stops a run before the end of the string.
    let free_runs = if bound(first) == 0 { commands.len().saturating_mul(4) } else { 0 };
    for level in bound(first).. {
        // The states grow about as the way made through the string times that made toward the exit.
        let through = (furthest + 1) as f64 / (commands.len() + 1) as f64;
        let toward = 1.0 - nearest as f64 / (distance + 1) as f64;
        let allowed =
            budget.min((budget as f64 * (through * toward.max(0.25) + 1.0 / 32.0)) as usize + free_runs);
        while let Some(state) = stacks[0].pop() {
            if !seen.insert(state) {
                continue;
            }
            if state.cell() == exit {
                if let Some(edits) = witness {
                    *edits = trace(question, &trail, state);
                }
                return Some(level);
            }
            let held = trail.len() + 2 * seen.0.capacity() + stacks.iter().map(Vec::capacity).sum::<usize>();
            if states >= allowed || held > MOST_HELD {
                return None;
            }
            let here = State { parent: states as u32, ..state };
            trail.extend(witness.is_some().then_some(state));
            states += 1;
            (furthest, nearest) = (furthest.max(state.used as usize), nearest.min(state.distance));

            // What is pushed last is tried first: running, then deleting, then inserting.
            let before = bound(state);
            let mut push = |next: State, edits: usize| stacks[edits + bound(next) - before].push(next);
            for way in Direction::ALL {
                if let Some(next) = step(here, way) {
                    push(next, 1);
                }
            }
            if let Some(&command) = commands.get(state.used as usize) {
                let stayed = State { used: state.used + 1, ..here };
                let moved = step(stayed, command).inspect(|_| push(stayed, 1));
                push(moved.unwrap_or(stayed), 0);
            }
        }
        if stacks.iter().all(Vec::is_empty) {
            break;
        }
        stacks.rotate_left(1);
    }
    None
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
