//! When meteors first hit a cell, looked up for only the cells that are shown.

use std::hash::BuildHasher;
use std::iter::successors;

use crate::evacuate::Meteor;
use crate::{Cell, memory};

/// A hash table of meteors by their centres. It chains their numbers, so it takes eight bytes a
/// meteor, and less time to build than the meteors took to read.
pub struct MeteorIndex<'a> {
    meteors: &'a [Meteor],
    /// One more than the number of the first meteor of each bucket, and of the next after each meteor.
    first: Vec<u32>,
    next: Vec<u32>,
    hasher: foldhash::fast::RandomState,
}

impl<'a> MeteorIndex<'a> {
    pub fn new(meteors: &'a [Meteor]) -> Self {
        let (first, next) = (memory::zeroed(meteors.len() + 1), memory::zeroed(meteors.len()));
        let mut index = Self { meteors, first, next, hasher: Default::default() };
        for (number, meteor) in meteors.iter().enumerate() {
            let bucket = index.bucket(meteor.centre());
            index.next[number] = std::mem::replace(&mut index.first[bucket], number as u32 + 1);
        }
        index
    }

    fn bucket(&self, centre: Cell) -> usize {
        ((u128::from(self.hasher.hash_one(centre)) * self.first.len() as u128) >> 64) as usize
    }

    /// The time of the first meteor that falls on `cell` or beside it.
    pub fn first_hit(&self, cell: Cell) -> Option<u32> {
        let falling_on = |centre: Cell| {
            let number = |link: u32| (link as usize).checked_sub(1);
            let chain = successors(number(self.first[self.bucket(centre)]), move |&at| number(self.next[at]));
            chain.map(|at| self.meteors[at]).filter(move |meteor| meteor.centre() == centre)
        };
        let moved = |(dx, dy)| Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
        let centres = [(0, 0), (-1, 0), (1, 0), (0, -1), (0, 1)].map(moved);
        centres.into_iter().flat_map(falling_on).map(|meteor| meteor.time).min()
    }
}
