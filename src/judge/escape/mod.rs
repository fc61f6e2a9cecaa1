//! Cases of escape (BOJ 17090).

mod families;
mod mistakes;

use std::ops::RangeInclusive;

use super::case::{BuiltIn, Reduction, Shrinkable, Violation, Weight};
use super::cut::{Cut, FEW};
use super::mistake::Mistake;
use super::symmetry::Symmetry;
use super::{Case, Dice, Family, Markers};
use crate::escape::{self, Arrow, Arrows};
use crate::formats::{self, Text, contest};
use crate::{Cell, Direction, Shape};

/// A grid of `U`, `R`, `D` and `L`: the arrows that the judge gives.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Letters {
    shape: Shape,
    directions: Vec<Direction>,
}

impl Letters {
    /// The grid as the solver takes it.
    pub fn arrows(&self) -> Arrows {
        Arrows::from_directions(self.shape, self.directions.clone()).expect("there is a letter for each cell")
    }

    fn from_fn(shape: Shape, direction: impl FnMut(Cell) -> Direction) -> Self {
        Self { shape, directions: shape.cells().map(direction).collect() }
    }

    fn direction(&self, cell: Cell) -> Direction {
        self.directions[self.shape.index(cell)]
    }

    fn point(&mut self, cell: Cell, direction: Direction) {
        self.directions[self.shape.index(cell)] = direction;
    }

    fn with(mut self, cell: Cell, direction: Direction) -> Self {
        self.point(cell, direction);
        self
    }

    fn turned(&self, symmetry: Symmetry) -> Self {
        let mut turned = Self { shape: symmetry.shape(self.shape), directions: self.directions.clone() };
        for (cell, &direction) in self.shape.cells().zip(&self.directions) {
            turned.point(symmetry.cell(self.shape, cell), symmetry.direction(direction));
        }
        turned
    }
}

impl Case for Letters {
    const PROBLEM: &'static str = "escape";
    const SIDES: RangeInclusive<usize> = 3..=500;

    fn text(&self, _: Markers) -> String {
        let mut text = format!("{} {}\n", self.shape.height(), self.shape.width());
        for row in self.directions.chunks(self.shape.width()) {
            text.extend(row.iter().map(|direction| direction.letter()));
            text.push('\n');
        }
        text
    }

    fn answer(&self) -> i64 {
        escape::escape(&self.arrows()).summary().answer as i64
    }
}

impl BuiltIn for Letters {
    const FAMILIES: &'static [Family<Self>] = families::ALL;
    const MISTAKES: &'static [Mistake<Self>] = mistakes::ALL;

    fn read(text: &mut Text) -> formats::Result<Option<Self>> {
        let letters = |arrows: Arrows| {
            let direction = |cell| {
                Direction::ALL
                    .into_iter()
                    .find(|&direction| arrows.get(cell) == Arrow::Flow(direction.into()))
            };
            Self::from_fn(arrows.shape(), |cell| direction(cell).expect("a judge's arrows are letters"))
        };
        Ok(contest::read_arrows(text)?.map(letters))
    }

    fn violation(&self) -> Option<Violation> {
        Violation::in_header(self.shape, Self::SIDES)
    }
}

impl Shrinkable for Letters {
    /// The simplest arrow points up, since a grid of those leads straight out.
    fn weight(&self) -> Weight {
        let others = self.directions.iter().filter(|&&direction| direction != Direction::Up).count();
        Weight { is_large: self.shape.area() > 12, size: self.shape.area(), details: [others, 0] }
    }

    fn reductions(&self) -> Vec<Reduction<'_, Self>> {
        let mut reductions: Vec<Reduction<Self>> = Vec::new();
        for cut in Cut::all(self.shape, *Self::SIDES.start()) {
            reductions.push(Box::new(move || {
                Self::from_fn(cut.shape(self.shape), |cell| self.direction(cut.source(cell)))
            }));
        }
        if self.shape.area() <= FEW {
            for cell in self.shape.cells() {
                reductions.push(Box::new(move || self.clone().with(cell, Direction::Up)));
            }
        }
        reductions
    }

    fn mutated(&self, dice: &mut Dice) -> Self {
        self.clone().with(dice.cell(self.shape), dice.direction())
    }
}
