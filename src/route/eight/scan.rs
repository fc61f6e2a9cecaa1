//! The scans that lead from one jump point to the next ones.

use crate::grid::{Run, Runs};
use crate::{Cell, Direction, Heading};

/// A diagonal scan goes back into the queue after this many steps, in case it leads away from the goal.
const DIAGONAL_STEPS: usize = 14;
/// A diagonal scan finds two jump points a step, the goal and itself, and the start has four such scans.
pub(super) const MOST_FOUND: usize = 128;

/// A cell and the heading of the step into it, in one number, so that one addition moves it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Arrival(u64);

impl Arrival {
    /// The limit on a grid's cells keeps each side below 2³⁰.
    const BITS: u32 = 30;

    pub(super) fn at(cell: Cell) -> Self {
        Self(cell.x as u64 | (cell.y as u64) << Self::BITS)
    }

    #[inline(always)]
    pub(super) fn cell(self) -> Cell {
        Cell::new((self.0 % (1 << Self::BITS)) as usize, (self.place() >> Self::BITS) as usize)
    }

    /// A number for the cell alone.
    #[inline(always)]
    pub(super) fn place(self) -> u64 {
        self.0 % (1 << (2 * Self::BITS))
    }

    #[inline(always)]
    pub(super) fn heading(self) -> Heading {
        Heading::ALL[(self.0 >> (2 * Self::BITS)) as usize % 8]
    }

    #[inline(always)]
    fn facing(self, heading: Heading) -> Self {
        Self(self.place() | (heading as u64) << (2 * Self::BITS))
    }

    /// Moves by so many `steps`, and keeps its own heading.
    #[inline(always)]
    fn moved(self, heading: Heading, steps: usize) -> Self {
        const STEPS: [u64; 8] = {
            let (mut steps, mut way) = ([0; 8], 0);
            while way < 8 {
                let (dx, dy) = Heading::ALL[way].delta();
                steps[way] = (dx as i64 + ((dy as i64) << Arrival::BITS)) as u64;
                way += 1;
            }
            steps
        };
        Self(self.0.wrapping_add(STEPS[heading as usize].wrapping_mul(steps as u64)))
    }
}

/// Collects what the scans from one cell find. The goal counts as a jump point.
pub(super) struct Scanner<'a> {
    runs: &'a Runs,
    goal: Cell,
    /// For each direction, the goal's bit and that of the cell being scanned from.
    goal_bits: [usize; 4],
    bits: [usize; 4],
    found: [Arrival; MOST_FOUND],
    count: usize,
}

impl<'a> Scanner<'a> {
    #[inline(always)]
    pub(super) fn new(runs: &'a Runs, goal: Cell) -> Self {
        let goal_bits = runs.bits(goal);
        Self { runs, goal, goal_bits, bits: goal_bits, found: [Arrival::default(); _], count: 0 }
    }

    /// Whether the goal is on any line that the scans from here might follow.
    #[inline(always)]
    pub(super) fn could_meet_goal(&self, from: Arrival) -> bool {
        self.goal.x.abs_diff(from.cell().x).min(self.goal.y.abs_diff(from.cell().y)) <= DIAGONAL_STEPS
    }

    /// Scans every way from the start.
    pub(super) fn start_at(&mut self, start: Arrival) -> &[Arrival] {
        (self.count, self.bits) = (0, self.runs.bits(start.cell()));
        let is_open = Direction::ALL.map(|direction| self.straight(start, direction));
        for left in Direction::ALL {
            if is_open[left as usize] && is_open[turned(left, 1) as usize] {
                self.diagonal(start, left);
            }
        }
        &self.found[..self.count]
    }

    /// Scans on from a jump point: straight ahead, and round the end of a wall on either side.
    #[inline(always)]
    pub(super) fn go_on(&mut self, from: Arrival) -> &[Arrival] {
        (self.count, self.bits) = (0, self.runs.bits(from.cell()));
        let ahead = Direction::ALL[from.heading() as usize / 2];
        if from.heading().is_diagonal() {
            self.diagonal(from, ahead);
            return &self.found[..self.count];
        }
        let is_open_ahead = self.straight(from, ahead);
        let (bit, to_the_right) =
            (self.bits[ahead as usize], self.runs.offset(ahead, turned(ahead, 1).into()));
        let is_past_wall = |side: isize| u32::from(self.runs.is_past_wall(bit.wrapping_add_signed(side)));
        let mut turns = is_past_wall(to_the_right) | is_past_wall(-to_the_right) << 1;
        while turns != 0 {
            let is_left = turns.trailing_zeros() as usize;
            self.straight(from, turned(ahead, 1 + 2 * is_left));
            if is_open_ahead {
                self.diagonal(from, turned(ahead, 3 * is_left));
            }
            turns &= turns - 1;
        }
        &self.found[..self.count]
    }

    /// Keeping what a scan found takes no branch, since that is as good as random.
    #[inline(always)]
    fn keep_if(&mut self, is_wanted: bool, end: Arrival) {
        self.found[self.count % MOST_FOUND] = end;
        self.count += usize::from(is_wanted);
    }

    /// Scans along a line. Returns whether its first step is open.
    #[inline(always)]
    fn straight(&mut self, from: Arrival, direction: Direction) -> bool {
        self.line(from, direction, self.bits[direction as usize])
    }

    #[inline(always)]
    fn line(&mut self, from: Arrival, direction: Direction, bit: usize) -> bool {
        let Run { steps, ends_open, open } = self.runs.run(bit);
        let to_goal = self.goal_bits[direction as usize].wrapping_sub(bit);
        let end = from.facing(direction.into()).moved(direction.into(), steps.min(to_goal));
        self.keep_if(ends_open | (to_goal < steps), end);
        open & 2 != 0
    }

    /// Scans along the diagonal just clockwise from `left`. Both cells beside its first step are open.
    #[inline(always)]
    fn diagonal(&mut self, from: Arrival, left: Direction) {
        let (runs, sides, heading) = (self.runs, [left, turned(left, 1)], Heading::from(left).turned(1));
        let offsets = sides.map(|side| runs.offset(side, heading));
        let (mut bits, mut starts) =
            (sides.map(|side| self.bits[side as usize]), sides.map(|side| from.facing(side.into())));
        let (mut steps, mut count) = (0, self.count);
        loop {
            bits = [0, 1].map(|side| bits[side].wrapping_add_signed(offsets[side]));
            starts = starts.map(|start| start.moved(heading, 1));
            let lines = [runs.run(bits[0]), runs.run(bits[1])];
            let open = lines[0].open & lines[1].open;
            for side in [0, 1] {
                self.found[count % MOST_FOUND] = starts[side].moved(sides[side].into(), lines[side].steps);
                count += usize::from(lines[side].ends_open) & open as usize;
            }
            steps += open as usize & 1;
            if open & 3 != 3 || steps == DIAGONAL_STEPS {
                self.count = count;
                self.keep_if(open & 3 == 3, starts[0].facing(heading));
                break;
            }
        }
        if self.could_meet_goal(from) {
            self.look_for_goal(from, sides, steps);
        }
    }

    /// A diagonal scan of so many `steps` does not look for the goal, which only one of its lines could meet.
    #[inline(never)]
    fn look_for_goal(&mut self, from: Arrival, sides: [Direction; 2], steps: usize) {
        let (cell, heading) = (from.cell(), Heading::from(sides[0]).turned(1));
        let ahead = |side: Direction| {
            let (dx, dy) = side.delta();
            (self.goal.x as isize - cell.x as isize) * dx + (self.goal.y as isize - cell.y as isize) * dy
        };
        let [left, right] = sides.map(ahead);
        if (1..=steps as isize).contains(&left.min(right)) {
            let (turn, side) =
                (from.moved(heading, left.min(right) as usize), sides[usize::from(right > left)]);
            self.line(turn, side, self.runs.bits(turn.cell())[side as usize]);
        }
    }
}

#[inline(always)]
fn turned(direction: Direction, quarters: usize) -> Direction {
    Direction::ALL[(direction as usize + quarters) % 4]
}
