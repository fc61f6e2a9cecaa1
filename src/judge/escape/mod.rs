//! Cases of escape (BOJ 17090).

mod families;
mod mistakes;

use std::ops::RangeInclusive;

use super::cut::{Cut, FEW};
use super::symmetry::Symmetry;
use super::{Breach, Case, Dice, Family, Markers, Mistake, Reduction};
use crate::escape::{self, Arrow, Arrows};
use crate::formats::{self, Text, contest};
use crate::{Cell, Direction, Shape};

/// A grid of `U`, `R`, `D` and `L`: the arrows that the judge gives.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Letters {
    shape: Shape,
    ways: Vec<Direction>,
}

impl Letters {
    /// The grid as the solver takes it.
    pub fn arrows(&self) -> Arrows {
        Arrows::from_directions(self.shape, self.ways.clone()).expect("there is a letter for each cell")
    }

    fn from_fn(shape: Shape, way: impl FnMut(Cell) -> Direction) -> Self {
        Self { shape, ways: shape.cells().map(way).collect() }
    }

    fn way(&self, cell: Cell) -> Direction {
        self.ways[self.shape.index(cell)]
    }

    fn point(&mut self, cell: Cell, way: Direction) {
        self.ways[self.shape.index(cell)] = way;
    }

    fn with(mut self, cell: Cell, way: Direction) -> Self {
        self.point(cell, way);
        self
    }

    fn turned(&self, symmetry: Symmetry) -> Self {
        let mut turned = Self { shape: symmetry.shape(self.shape), ways: self.ways.clone() };
        for (cell, &way) in self.shape.cells().zip(&self.ways) {
            turned.point(symmetry.cell(self.shape, cell), symmetry.direction(way));
        }
        turned
    }
}

impl Case for Letters {
    const PROBLEM: &'static str = "escape";
    const SIDES: RangeInclusive<usize> = 3..=500;
    const FAMILIES: &'static [Family<Self>] = families::ALL;
    const MISTAKES: &'static [Mistake<Self>] = mistakes::ALL;

    fn read(text: &mut Text) -> formats::Result<Option<Self>> {
        let letters = |arrows: Arrows| {
            let way =
                |cell| Direction::ALL.into_iter().find(|&way| arrows.get(cell) == Arrow::Flow(way.into()));
            Self::from_fn(arrows.shape(), |cell| way(cell).expect("a judge's arrows are letters"))
        };
        Ok(contest::read_arrows(text)?.map(letters))
    }

    fn text(&self, _: Markers) -> String {
        let mut text = format!("{} {}\n", self.shape.height(), self.shape.width());
        for row in self.ways.chunks(self.shape.width()) {
            text.extend(row.iter().map(|way| way.letter()));
            text.push('\n');
        }
        text
    }

    fn answer(&self) -> i64 {
        escape::escape(&self.arrows()).summary().answer as i64
    }

    fn breach(&self) -> Option<Breach> {
        Breach::in_header(self.shape, Self::SIDES)
    }

    fn is_tiny(&self) -> bool {
        self.shape.area() <= 12
    }

    /// An arrow is plain if it points up: all of those lead straight out.
    fn weight(&self) -> [usize; 3] {
        [self.shape.area(), self.ways.iter().filter(|&&way| way != Direction::Up).count(), 0]
    }

    fn reductions(&self) -> Vec<Reduction<'_, Self>> {
        let mut ways: Vec<Reduction<Self>> = Vec::new();
        for cut in Cut::all(self.shape, *Self::SIDES.start()) {
            ways.push(Box::new(move || {
                Self::from_fn(cut.shape(self.shape), |cell| self.way(cut.source(cell)))
            }));
        }
        if self.shape.area() <= FEW {
            for cell in self.shape.cells() {
                ways.push(Box::new(move || self.clone().with(cell, Direction::Up)));
            }
        }
        ways
    }

    fn mutated(&self, dice: &mut Dice) -> Self {
        self.clone().with(dice.cell(self.shape), dice.direction())
    }
}
