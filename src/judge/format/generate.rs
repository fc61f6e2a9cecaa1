//! Choosing the sizes and the numbers of a case, and the order of the cases in a stress test.

use std::collections::HashSet;

use super::{Block, Described, InputFormat, MOST_VALUES, Name, Number, Part, TINY, patterns};
use crate::judge::Dice;
use crate::judge::case::Shrinkable;

/// How many draws are made before a case of some scale is given up.
const TRIES: usize = 300;

/// How large a case is to be.
#[derive(Debug, Clone, Copy)]
enum Scale {
    /// Sides of at most this, and more often near it than far below.
    UpTo(i64),
    /// Sides as near to this as the format allows.
    Exactly(i64),
    /// One of the sizes, by its place among them, at its limit. The others are small.
    Thin(usize),
}

const LARGEST: Scale = Scale::Exactly(i64::MAX);

/// What a named number stands for.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Role {
    /// The side of a grid, or of the area that later numbers lie in.
    Side,
    /// A number of lines or letters.
    Count,
    Value,
}

/// Why a draw failed, with the index of the part.
enum Misfit {
    TooLarge(usize),
    Impossible(usize),
}

impl InputFormat {
    /// The first cases of [`Self::schedule`] go through all sizes up to the limits.
    pub const OPENING: usize = 128;

    /// One case for `mazeway gen`: with sides as near to `side` as may be, or else of any size.
    pub fn generate(&self, side: Option<usize>, seed: u64) -> Described<'_> {
        let mut dice = Dice::new(seed).fork();
        let scale = match (side, dice.below(10)) {
            (Some(side), _) => Scale::Exactly(side.try_into().unwrap_or(i64::MAX)),
            (_, 0) => LARGEST,
            (_, 1) => Scale::Thin(dice.below(12)),
            (_, 2) => Scale::UpTo(dice.magnitude(16, 1000) as i64),
            (_, 3 | 4) => Scale::UpTo(dice.integer(7, 16)),
            _ => Scale::UpTo(dice.integer(2, 6)),
        };
        self.case(scale, &mut dice)
    }

    /// The cases of a stress test, without end. Most are tiny, since those find most bugs and cost
    /// the least. Between them the sizes grow, and after the opening large ones are rare.
    pub fn schedule(&self, seed: u64) -> impl Iterator<Item = Described<'_>> {
        let (mut dice, mut seen) = (Dice::new(seed).fork(), HashSet::new());
        (0..).map(move |turn: usize| {
            let scale = match turn {
                0..32 => Scale::UpTo(2 + turn as i64 / 8),
                32..64 if turn % 4 == 3 => Scale::Thin(turn / 4),
                64..104 if turn % 4 == 3 => Scale::Exactly(4 << ((turn - 52) / 8)),
                104..120 if turn % 4 == 3 => LARGEST,
                _ if turn % 256 == 255 => LARGEST,
                _ if turn % 64 == 31 => Scale::Thin(turn / 64),
                _ if turn % 32 == 15 => Scale::UpTo(dice.magnitude(16, 200) as i64),
                _ if turn % 8 == 1 => Scale::UpTo(dice.integer(7, 12)),
                _ => Scale::UpTo(dice.integer(3, 6)),
            };
            // There are so few tiny cases that they would often come twice.
            let mut case = self.case(scale, &mut dice);
            for _ in 0..8 {
                if case.weight().is_large || seen.insert(case.text()) {
                    break;
                }
                case = self.case(scale, &mut dice);
            }
            case
        })
    }

    /// Cases for the shrinker to start afresh from, without end: tiny ones, if the format has any.
    pub fn tiny_cases(&self, seed: u64) -> impl Iterator<Item = Described<'_>> {
        let mut dice = Dice::new(!seed).fork();
        std::iter::repeat_with(move || {
            let mut draw = || self.case(Scale::UpTo(dice.pick(&[3, 4, 5, 5, 6, 6, 10])), &mut dice);
            let tiny = (0..4).map(|_| draw()).find(|case| case.weight().size <= TINY);
            tiny.unwrap_or_else(draw)
        })
    }

    /// The index of a part that keeps the format from having any case.
    pub(super) fn impossible_part(&self) -> Option<usize> {
        self.first_case().err().map(|(Misfit::TooLarge(index) | Misfit::Impossible(index))| index)
    }

    fn first_case(&self) -> Result<Described<'_>, Misfit> {
        self.try_case(Scale::UpTo(2), &mut Dice::new(0))
    }

    fn case(&self, scale: Scale, dice: &mut Dice) -> Described<'_> {
        self.try_case(scale, dice).or_else(|_| self.first_case()).ok().expect("parsing has found this case")
    }

    /// Draws until a case follows the format, with smaller or larger sides as the failures suggest.
    fn try_case(&self, mut scale: Scale, dice: &mut Dice) -> Result<Described<'_>, Misfit> {
        let mut result = self.draw(scale, dice);
        for _ in 0..TRIES {
            let smaller = |side: i64| side.min(MOST_VALUES as i64) * 7 / 8;
            scale = match (&result, scale) {
                (Ok(_), _) => break,
                (Err(Misfit::TooLarge(_)), Scale::Exactly(side)) => Scale::Exactly(smaller(side)),
                (Err(Misfit::TooLarge(_)), Scale::UpTo(side)) => Scale::UpTo(smaller(side)),
                (_, Scale::Thin(_)) => Scale::UpTo(1000),
                (_, Scale::Exactly(side)) => Scale::UpTo(side),
                (_, Scale::UpTo(side)) => {
                    Scale::UpTo(side.saturating_add(side / 8 + i64::from(dice.one_in(2))))
                }
            };
            result = self.draw(scale, dice);
        }
        result
    }

    fn draw(&self, scale: Scale, dice: &mut Dice) -> Result<Described<'_>, Misfit> {
        let roles: Vec<_> = (0..self.names).map(|name| self.role(name)).collect();
        let sizes: Vec<_> = (0..self.names).filter(|&name| roles[name] != Role::Value).collect();
        let (mut named, mut blocks, mut room) = (vec![0; self.names], Vec::new(), MOST_VALUES);
        let size = |name: Option<Name>, (low, high): (i64, i64), dice: &mut Dice| {
            let role = name.map_or(Role::Count, |name| roles[name]);
            let most = |side: i64| if role == Role::Side { side } else { side.saturating_mul(side / 3 + 1) };
            match scale {
                Scale::Exactly(side) => most(side).clamp(low, high),
                Scale::Thin(turn) if name.is_none() || name == Some(sizes[turn % sizes.len()]) => {
                    high.min(MOST_VALUES as i64 / 16).max(low)
                }
                Scale::Thin(_) => dice.integer(1, 3).clamp(low, high),
                Scale::UpTo(side) => {
                    let most = most(side).max(low.saturating_add(side / 3)).min(high);
                    let first = dice.integer(low, most);
                    if role == Role::Side && !dice.one_in(4) {
                        first.max(dice.integer(low, most))
                    } else {
                        first
                    }
                }
            }
        };
        for (index, part) in self.parts.iter().enumerate() {
            let impossible = || Misfit::Impossible(index);
            let length = match part {
                Part::Word { length, .. } => size(None, length.get(&named).ok_or_else(impossible)?, dice),
                _ => 0,
            };
            let (rows, columns) = part.size(&named, length.max(0) as usize).ok_or_else(impossible)?;
            room = room.checked_sub(rows.saturating_mul(columns.max(1))).ok_or(Misfit::TooLarge(index))?;
            let block = match part {
                Part::Numbers { repeat, numbers } => {
                    let spread = Spread::choose(repeat.is_some(), dice);
                    let mut values = Vec::new();
                    for _ in 0..rows {
                        let mut draw_line = |spread: Spread| {
                            let draw_number = |number: &Number| {
                                let interval = number.interval.get(&named)?;
                                let value = match number.name {
                                    Some(name) if roles[name] != Role::Value => {
                                        size(Some(name), interval, dice)
                                    }
                                    _ if repeat.is_some() => spread.value(interval, dice),
                                    _ => Spread::choose(false, dice).value(interval, dice),
                                };
                                number.name.into_iter().for_each(|name| named[name] = value);
                                Some(value)
                            };
                            numbers.iter().map(draw_number).collect::<Option<Vec<_>>>()
                        };
                        // One number can leave no room for the next, as in `a=1..9 b=a+1..9`.
                        let line =
                            draw_line(spread).or_else(|| (0..32).find_map(|_| draw_line(Spread::Anywhere)));
                        values.extend(line.ok_or_else(impossible)?);
                    }
                    Block { rows, columns, values }
                }
                Part::Cells { contents, .. } => {
                    let interval = contents.interval.get(&named).ok_or_else(impossible)?;
                    let mut block = patterns::cells(rows, columns, contents, interval, dice);
                    contents.make_legal(&mut block, &named).ok_or_else(impossible)?;
                    block
                }
                Part::Word { letters, .. } => patterns::word(columns, letters.len(), dice),
            };
            blocks.push(block);
        }
        Ok(Described { format: self, blocks })
    }

    fn role(&self, name: Name) -> Role {
        let role_in = |part: &Part| match part {
            Part::Cells { rows, columns, .. } if rows.uses(name) || columns.uses(name) => Role::Side,
            Part::Numbers { repeat: Some(_), numbers }
                if numbers.iter().any(|number| number.name == Some(name)) =>
            {
                Role::Value
            }
            Part::Numbers { numbers, .. } if numbers.iter().any(|number| number.interval.1.uses(name)) => {
                Role::Side
            }
            Part::Numbers { repeat: Some(count), .. } if count.uses(name) => Role::Count,
            Part::Word { length, .. } if length.uses(name) => Role::Count,
            _ => Role::Value,
        };
        let roles: Vec<_> = self.parts.iter().map(role_in).collect();
        [Role::Side, Role::Count].into_iter().find(|role| roles.contains(role)).unwrap_or(Role::Value)
    }
}

/// Where in its range a number falls.
#[derive(Clone, Copy)]
enum Spread {
    Anywhere,
    /// Within this distance of 0, or of the end that is nearest to 0. Points then meet and repeat.
    Small(i64),
    /// Within this distance of the top.
    Large(i64),
    Ends,
}

impl Spread {
    fn choose(is_list: bool, dice: &mut Dice) -> Self {
        let distance = dice.pick(&[2, 4, 4, 9]);
        match dice.below(10) {
            0..5 => Self::Small(distance),
            5..8 => Self::Anywhere,
            8 if is_list => Self::Large(distance),
            _ => Self::Ends,
        }
    }

    fn value(self, (low, high): (i64, i64), dice: &mut Dice) -> i64 {
        match self {
            Self::Anywhere => dice.integer(low, high),
            Self::Small(distance) => {
                let middle = 0.clamp(low, high);
                dice.integer(
                    low.max(middle.saturating_sub(distance)),
                    high.min(middle.saturating_add(distance)),
                )
            }
            Self::Large(distance) => dice.integer(low.max(high.saturating_sub(distance)), high),
            Self::Ends => dice.pick(&[low, high]),
        }
    }
}
