//! Cases of evacuate (Meteor Shower).

mod families;
mod mistakes;

use std::fmt::Write;
use std::ops::RangeInclusive;

use super::case::{BuiltIn, Reduction, Shrinkable, Violation, Weight, printed};
use super::cut::{self, FEW};
use super::mistake::Mistake;
use super::{Case, Dice, Family, Markers};
use crate::evacuate::{self, Meteor};
use crate::formats::{self, Text, contest};

/// The judge's limits.
const MOST_METEORS: usize = 50_000;
const FARTHEST: usize = 300;
const LATEST: usize = 1000;

/// The meteors of one case, in the order of the input.
pub type Shower = Vec<Meteor>;

impl Case for Shower {
    const PROBLEM: &'static str = "evacuate";
    const SIDES: RangeInclusive<usize> = 1..=FARTHEST + 1;

    fn text(&self, _: Markers) -> String {
        self.iter().fold(format!("{}\n", self.len()), |mut text, meteor| {
            writeln!(text, "{meteor}").expect("a string takes any text");
            text
        })
    }

    fn answer(&self) -> i64 {
        printed(evacuate::steps_to_safety(self).expect("the meteors are within the solver's limits"))
    }
}

impl BuiltIn for Shower {
    const FAMILIES: &'static [Family<Self>] = families::ALL;
    const MISTAKES: &'static [Mistake<Self>] = mistakes::ALL;

    fn read(text: &mut Text) -> formats::Result<Option<Self>> {
        contest::read_meteors(text)
    }

    fn violation(&self) -> Option<Violation> {
        let limits = [("an x", FARTHEST), ("a y", FARTHEST), ("a time", LATEST)];
        let in_line = |(index, meteor)| {
            let mut words = numbers(meteor).into_iter().zip(limits).enumerate();
            words.find_map(|(word, (found, (what, most)))| {
                Violation::outside((index + 1, word), what, found, 0..=most)
            })
        };
        Violation::outside((0, 0), "a number of meteors", self.len(), 1..=MOST_METEORS)
            .or_else(|| self.iter().copied().enumerate().find_map(in_line))
    }
}

impl Shrinkable for Shower {
    fn weight(&self) -> Weight {
        let add = |[place, time]: [usize; 2], [x, y, t]: [usize; 3]| {
            [place.saturating_add(x + y), time.saturating_add(t)]
        };
        let details = self.iter().copied().map(numbers).fold([0; 2], add);
        Weight { is_large: self.len() > 6, size: self.len(), details }
    }

    fn reductions(&self) -> Vec<Reduction<'_, Self>> {
        let mut reductions: Vec<Reduction<Self>> = Vec::new();
        // Whole regions first, since the order of the lines says nothing of where they land.
        for axis in 0..2 {
            let end = self.iter().map(|&meteor| numbers(meteor)[axis] + 1).max().unwrap_or(0);
            for bound in (0..end.max(1).ilog2() + 1).map(|power| 1 << power) {
                let near = move |meteor: &Meteor| numbers(*meteor)[axis] < bound;
                reductions.push(Box::new(move || self.iter().copied().filter(near).collect()));
            }
        }
        for stretch in cut::stretches(self.len(), 1).take(8 * FEW) {
            reductions.push(Box::new(move || cut::without(self, &stretch)));
        }
        // Lower one number, or the same number of every meteor from some value up.
        for (index, word) in (0..self.len()).flat_map(|index| (0..3).map(move |word| (index, word))).take(FEW)
        {
            let value = numbers(self[index])[word];
            for drop in (0..usize::BITS).map(|power| value >> power).take_while(|&drop| drop > 0) {
                reductions.push(Box::new(move || lowered(self, word, drop, |at, _| at == index)));
                reductions.push(Box::new(move || lowered(self, word, drop, |_, other| other >= value)));
            }
        }
        reductions
    }

    fn mutated(&self, dice: &mut Dice) -> Self {
        let (mut shower, index) = (self.clone(), dice.below(self.len()));
        let [x, y, time] =
            numbers(self[index]).map(|number| (number + dice.pick(&[0, 1, 1, 2])).saturating_sub(1));
        let moved = meteor([x, y, if dice.one_in(4) { dice.between(0, 2 * (x + y) + 4) } else { time }]);
        if dice.one_in(4) {
            shower.insert(dice.below(self.len() + 1), moved);
        } else {
            shower[index] = moved;
        }
        shower
    }
}

/// The words of a meteor's line.
fn numbers(meteor: Meteor) -> [usize; 3] {
    [meteor.x as usize, meteor.y as usize, meteor.time as usize]
}

fn meteor([x, y, time]: [usize; 3]) -> Meteor {
    Meteor::new(x as u32, y as u32, time as u32)
}

/// `shower` with `drop` taken from one word of each line that is `chosen` by its index and that word.
fn lowered(shower: &Shower, word: usize, drop: usize, chosen: impl Fn(usize, usize) -> bool) -> Shower {
    let lower = |(index, mut line): (usize, [usize; 3])| {
        line[word] -= if chosen(index, line[word]) { drop } else { 0 };
        meteor(line)
    };
    shower.iter().copied().map(numbers).enumerate().map(lower).collect()
}
