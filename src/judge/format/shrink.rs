//! Making a case simpler. Each change is made legal afterwards, so counts stay in step with rows.

use std::ops::Range;

use super::{Block, Bound, Described, Name, Part, TINY};
use crate::judge::Dice;
use crate::judge::case::{Reduction, Shrinkable, Weight};
use crate::judge::cut::{self, FEW};

/// Where a value is: the index of its part, and its index in that part.
type Place = (usize, usize);

/// What goes when a named size gets smaller. The two stretches have the same length, and differ
/// only for a square grid, where one name counts both the rows and the columns.
#[derive(Clone)]
struct Removal {
    name: Name,
    place: Place,
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Shrinkable for Described<'_> {
    fn weight(&self) -> Weight {
        let (mut size, mut details) = (0, [0usize; 2]);
        for (part, block) in self.format.parts.iter().zip(&self.blocks) {
            let is_single_line = matches!(part, Part::Numbers { repeat: None, .. });
            size += if is_single_line { 0 } else { block.values.len() };
            let magnitudes =
                block.values.iter().map(|value| value.unsigned_abs().try_into().unwrap_or(usize::MAX));
            let detail = &mut details[usize::from(!is_single_line)];
            *detail = magnitudes.fold(*detail, usize::saturating_add);
        }
        Weight { is_large: size > TINY, size, details }
    }

    fn reductions(&self) -> Vec<Reduction<'_, Self>> {
        let mut reductions: Vec<Reduction<Self>> = Vec::new();
        for removal in self.removals() {
            reductions.push(Box::new(move || self.changed(|case| case.remove(&removal))));
        }
        let values: usize = self.blocks.iter().map(|block| block.values.len()).sum();
        for (index, (part, block)) in self.format.parts.iter().zip(&self.blocks).enumerate() {
            if let Part::Word { .. } = part {
                for stretch in cut::stretches(block.columns, 0).take(8 * FEW) {
                    let shorten = move |case: &mut Self| case.blocks[index].remove(&(0..0), &stretch, &[]);
                    reductions.push(Box::new(move || self.changed(&shorten)));
                }
            }
            let is_single_line = matches!(part, Part::Numbers { repeat: None, .. });
            // Clear whole stretches of cells, but leave the markers where they are.
            for stretch in cut::stretches(block.values.len(), 0).take(if is_single_line { 0 } else { 16 }) {
                let clear = move |case: &mut Self| {
                    let cells = case.blocks[index].values[stretch.clone()].iter_mut();
                    cells.filter(|value| !part.markers().contains(value)).for_each(|value| *value = 0);
                };
                reductions.push(Box::new(move || self.changed(&clear)));
            }
            let singles = block.values.iter().enumerate().filter(|_| is_single_line || values <= FEW);
            for (at, &value) in singles.filter(|(_, value)| !part.markers().contains(value)) {
                // All the way to 0, then half the way, and so on.
                for step in
                    std::iter::successors(Some(value), |step| Some(step / 2)).take_while(|&step| step != 0)
                {
                    reductions
                        .push(Box::new(move || self.changed(|case| case.blocks[index].values[at] -= step)));
                }
            }
        }
        reductions
    }

    fn mutated(&self, dice: &mut Dice) -> Self {
        let total = self.blocks.iter().map(|block| block.values.len()).sum::<usize>();
        let mut places = self
            .blocks
            .iter()
            .enumerate()
            .flat_map(|(index, block)| (0..block.values.len()).map(move |at| (index, at)));
        let Some((index, at)) = places.nth(dice.below(total.max(1))) else { return self.clone() };
        let (other, kind) = (dice.below(self.blocks[index].values.len()), dice.below(3));
        let step = dice.pick(&[-2, -1, -1, 1, 1, 2]);
        let is_single_line = matches!(self.format.parts[index], Part::Numbers { repeat: None, .. });
        self.changed(|case| {
            let values = &mut case.blocks[index].values;
            match kind {
                0 if !is_single_line => values.swap(at, other),
                1 if !is_single_line => values[at] = values[other],
                _ => values[at] = values[at].saturating_add(step),
            }
        })
    }
}

impl Described<'_> {
    /// The case after a change, or as it was if the result cannot be made legal.
    fn changed(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut case = self.clone();
        change(&mut case);
        case.made_legal().unwrap_or_else(|| self.clone())
    }

    /// For each name that counts rows, columns or letters, the stretches that can go. Those that
    /// take out the largest share come first.
    fn removals(&self) -> Vec<Removal> {
        let (mut removals, mut named) = (Vec::new(), vec![0; self.format.names]);
        for (index, part) in self.format.parts.iter().enumerate() {
            let Part::Numbers { repeat: None, numbers } = part else { continue };
            for (at, number) in numbers.iter().enumerate() {
                let Some(name) = number.name else { continue };
                named[name] = self.blocks[index].values[at];
                let counted = self.format.parts.iter().map(|part| part.is_counted_by(name));
                let (Ok(length), true) =
                    (usize::try_from(named[name]), counted.clone().any(|axes| axes != [false; 2]))
                else {
                    continue;
                };
                let is_small_square = length <= 12 && counted.clone().any(|axes| axes == [true; 2]);
                let least = number.interval.0.size(&named).unwrap_or(0);
                for rows in cut::stretches(length, least).take(8 * FEW) {
                    let (count, place) = (rows.len(), (index, at));
                    let others = (0..=length - count).filter(|&start| is_small_square && start != rows.start);
                    for start in [rows.start].into_iter().chain(others.take(if count == 1 { 12 } else { 1 }))
                    {
                        removals.push((
                            length / count,
                            Removal { name, place, rows: rows.clone(), columns: start..start + count },
                        ));
                    }
                }
            }
        }
        removals.sort_by_key(|&(share, _)| share);
        removals.into_iter().map(|(_, removal)| removal).collect()
    }

    fn remove(&mut self, Removal { name, place, rows, columns }: &Removal) {
        let mut named = vec![0; self.format.names];
        for (part, block) in self.format.parts.iter().zip(&mut self.blocks) {
            // A number that the name bounds is a coordinate, and moves with its row or column.
            if let Part::Numbers { numbers, .. } = part {
                for (value, number) in block.values.iter_mut().zip(numbers.iter().cycle()) {
                    number.name.into_iter().for_each(|name| named[name] = *value);
                    let is_size =
                        |own| self.format.parts.iter().any(|part| part.is_counted_by(own) != [false; 2]);
                    if number.interval.1.follows(*name) && !number.name.is_some_and(is_size) {
                        let low = number.interval.0.get(&named);
                        let offset = usize::try_from(value.saturating_sub(low)).unwrap_or(0);
                        *value = low + cut::image(offset, rows) as i64;
                    }
                }
            }
            let [has_rows, has_columns] = part.is_counted_by(*name);
            block.remove(
                if has_rows { rows } else { &(0..0) },
                if has_columns { columns } else { &(0..0) },
                part.markers(),
            );
        }
        self.blocks[place.0].values[place.1] -= rows.len() as i64;
    }
}

impl Bound {
    /// Whether it is this name, plus or minus a number.
    fn follows(&self, name: Name) -> bool {
        self.0.iter().filter(|(_, names)| !names.is_empty()).eq([&(1, vec![name])])
    }
}

impl Part {
    fn markers(&self) -> &[i64] {
        if let Self::Cells { contents, .. } = self { &contents.once } else { &[] }
    }

    /// Whether a name counts its rows, and whether it counts its columns.
    fn is_counted_by(&self, name: Name) -> [bool; 2] {
        match self {
            Self::Numbers { repeat, .. } => [repeat.as_ref().is_some_and(|count| count.uses(name)), false],
            Self::Cells { rows, columns, .. } => [rows.uses(name), columns.uses(name)],
            Self::Word { length, .. } => [false, length.0.uses(name)],
        }
    }
}

impl Block {
    /// Takes out rows and columns. A marker among them moves to the nearest cell that is left.
    fn remove(&mut self, rows: &Range<usize>, columns: &Range<usize>, markers: &[i64]) {
        let kept =
            |length: usize, gap: &Range<usize>| Vec::from_iter((0..length).filter(|at| !gap.contains(at)));
        let (kept_rows, kept_columns) = (kept(self.rows, rows), kept(self.columns, columns));
        let mut rest = Self::from_fn(kept_rows.len(), kept_columns.len(), |row, column| {
            self.get(kept_rows[row], kept_columns[column])
        });
        for (at, marker) in self.values.iter().enumerate().filter(|(_, value)| markers.contains(value)) {
            let to =
                cut::image(at / self.columns, rows) * rest.columns + cut::image(at % self.columns, columns);
            if let Some(cell) = rest.values.get_mut(to).filter(|cell| !markers.contains(cell)) {
                *cell = *marker;
            }
        }
        *self = rest;
    }
}
