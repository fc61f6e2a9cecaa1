//! The method for few edits on a winding path: A* over (cell, commands used), in a hash table.
//!
//! Each command that is left moves the robot one cell at most, so a state still needs at least
//! `distance to the goal − commands left` edits. That is the heuristic. A move raises the edits plus
//! the heuristic by 0, 1 or 2, so three stacks do the work of a priority queue.

use foldhash::HashMap;

use super::distances::DistanceBits;
use super::{Edit, Question, Witness};
use crate::{Cell, Direction, memory, stop};

/// The search gives up rather than hold more nodes than this, which take 120 MiB.
const MOST_NODES: usize = 6 << 20;

#[derive(Clone, Copy)]
struct Node {
    x: u32,
    y: u32,
    used: u32,
    distance: u32,
    /// The index of the node before it among those expanded.
    parent: u32,
}

impl Node {
    fn cell(self) -> Cell {
        Cell::new(self.x as usize, self.y as usize)
    }
}

/// The states expanded so far. A command toward the goal keeps `used + distance` the same, so a word
/// holds 4×4 cells by 4 values of that sum, and the search stays in each word for several steps.
#[derive(Default)]
struct Visited(HashMap<(u32, u32, u32), u64>);

impl Visited {
    /// Adds a state. Returns whether it is new.
    #[inline]
    fn insert(&mut self, Node { x, y, used, distance, .. }: Node) -> bool {
        let sum = used + distance;
        let word = self.0.entry((x / 4, y / 4, sum / 4)).or_default();
        let bit = 1 << (x % 4 + y % 4 * 4 + sum % 4 * 16);
        std::mem::replace(word, *word | bit) & bit == 0
    }
}

/// The fewest edits, or `None` as soon as the search is on course to take over `most_states`.
pub(super) fn fewest_edits(
    question: Question,
    distances: &DistanceBits,
    most_states: usize,
    witness: Witness,
) -> Option<usize> {
    let Question { grid, start, goal, commands, .. } = question;
    let (shape, open, distance) = (grid.shape(), grid.open_slots(), distances.of_start);
    let heuristic = |node: Node| node.distance.saturating_sub(commands.len() as u32 - node.used) as usize;
    let step = |node: Node, way: Direction| {
        let (dx, dy) = way.delta();
        let slot = shape.slot(node.cell()).wrapping_add(shape.steps()[way as usize]);
        let (x, y) = (node.x.wrapping_add_signed(dx as i32), node.y.wrapping_add_signed(dy as i32));
        let next = open[slot as usize].then_some(Node { x, y, ..node })?;
        Some(Node { distance: distances.beside(node.distance as usize, next.cell()) as u32, ..next })
    };

    let first = Node { x: start.x as u32, y: start.y as u32, used: 0, distance: distance as u32, parent: 0 };
    let mut stacks = [vec![first], Vec::new(), Vec::new()];
    let (mut visited, mut expanded, mut states, mut nearest) = (Visited::default(), Vec::new(), 0, distance);
    for estimate in heuristic(first).. {
        // The states are allowed in step with the way made toward the goal, after a small advance.
        let share = 1.0 - nearest as f64 / distance as f64;
        let allowed = (most_states as f64 * (share * share + 1.0 / 8.0).min(1.0)) as usize;
        while let Some(node) = stacks[0].pop() {
            if !visited.insert(node) {
                continue;
            }
            if node.cell() == goal {
                witness.into_iter().for_each(|edits| *edits = trace(question, &expanded, node));
                return Some(estimate);
            }
            let held =
                expanded.len() + 2 * visited.0.capacity() + stacks.iter().map(Vec::capacity).sum::<usize>();
            if states >= allowed || held > MOST_NODES {
                return None;
            }
            if states % 4096 == 0 {
                stop::check();
            }
            if witness.is_some() {
                memory::reserve(&mut expanded, 1);
                expanded.push(node);
            }
            let here = Node { parent: states as u32, ..node };
            (states, nearest) = (states + 1, nearest.min(node.distance as usize));

            // What is pushed last is tried first: running, then deleting, then inserting.
            let before = heuristic(node);
            let mut push = |next: Node, edits: usize| stacks[edits + heuristic(next) - before].push(next);
            Direction::ALL.into_iter().filter_map(|way| step(here, way)).for_each(|next| push(next, 1));
            if let Some(&command) = commands.get(node.used as usize) {
                let stayed = Node { used: node.used + 1, ..here };
                let moved = step(stayed, command).inspect(|_| push(stayed, 1));
                push(moved.unwrap_or(stayed), 0);
            }
        }
        stacks.rotate_left(1);
    }
    unreachable!("the goal can be reached")
}

/// The edits on the way to `node`, in order.
fn trace(Question { grid, commands, .. }: Question, expanded: &[Node], mut node: Node) -> Vec<Edit> {
    let (mut edits, mut is_first) = (Vec::new(), expanded.is_empty());
    while !is_first {
        let before = expanded[node.parent as usize];
        let at = before.used as usize;
        let leads_here = |way| grid.step(before.cell(), way).unwrap_or(before.cell()) == node.cell();
        if node.used == before.used {
            edits.extend(
                Direction::ALL.into_iter().find(|&way| leads_here(way)).map(|way| Edit::insert(at, way)),
            );
        } else if !leads_here(commands[at]) {
            edits.push(Edit::delete(at, commands[at]));
        }
        (is_first, node) = (node.parent == 0, before);
    }
    edits.reverse();
    edits
}
