//! Reading a format. Each mistake points at its place and shows a right example.

use std::fmt::Display;

use super::{Bound, Contents, InputFormat, Interval, MOST_VALUES, Name, Number, Part};
use crate::formats::{Error, Result, Text, Word};

const NUMBERS: &str = "n=1..1000 m=1..n 0..9";
const GRID: &str = "grid n m .# once SG";
const TABLE: &str = "table n m -1..1";
const WORD: &str = "word 1..50 LURD";
const REPEAT: &str = "repeat k: 0..n-1 0..m-1";
const WHOLE: &str = "n=1..1000 m=1..1000; grid n m 01";

impl InputFormat {
    /// Reads a format whose parts are on lines of their own, or between semicolons.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let (mut text, mut names, mut parts) = (Text::new(bytes), Vec::new(), Vec::new());
        // For each part, the error to give if no case can have it.
        let mut impossible = Vec::new();
        while let Some(line) = text.line()? {
            let words: Vec<_> = line.words().flat_map(split_at_semicolons).collect();
            for words in words.split(|word| word.bytes == b";").filter(|words| !words.is_empty()) {
                let last = words[words.len() - 1];
                let end = Word { offset: last.offset + last.bytes.len(), bytes: &[], ..last };
                let mut parser = Parser { words: words.to_vec(), end, names: &mut names, example: NUMBERS };
                parts.push(parser.part()?);
                impossible.push(parser.error(words[0], format_args!(
                    "no case can have this part: a range is empty, a size is negative, its markers do not fit, \
                     or it has over {MOST_VALUES} values"
                )));
            }
        }
        if parts.is_empty() {
            return Err(text.ended_early(format_args!("a format such as `{WHOLE}`")));
        }
        let format = Self { parts, names: names.len() };
        match format.impossible_part() {
            Some(index) => Err(impossible.swap_remove(index)),
            None => Ok(format),
        }
    }
}

/// The pieces of a word, in which each semicolon is a piece of its own.
fn split_at_semicolons(word: Word<'_>) -> impl Iterator<Item = Word<'_>> {
    let pieces = word.bytes.chunk_by(|&one, &next| one != b';' && next != b';');
    pieces.scan(word.offset, move |offset, bytes| {
        *offset += bytes.len();
        Some(Word { offset: *offset - bytes.len(), bytes, ..word })
    })
}

/// What comes before and after the first `separator` in a word.
fn split<'a>(word: Word<'a>, separator: &str) -> Option<(Word<'a>, Word<'a>)> {
    let at = memchr::memmem::find(word.bytes, separator.as_bytes())?;
    Some((Word { bytes: &word.bytes[..at], ..word }, skip(word, at + separator.len())))
}

fn skip(word: Word<'_>, length: usize) -> Word<'_> {
    Word { offset: word.offset + length, bytes: &word.bytes[length..], ..word }
}

fn is_name(bytes: &[u8]) -> bool {
    bytes.first().is_some_and(|first| !first.is_ascii_digit())
        && bytes.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// A number of 0 or more, written as `1000`, `1_000`, `1,000`, `1e3` or `10^3`.
fn natural(bytes: &[u8]) -> Option<i64> {
    let text = str::from_utf8(bytes).ok()?;
    let digits = |text: &str| {
        let mut groups = text.split([',', '_']);
        groups.next().filter(|_| groups.all(|group| group.len() == 3))?;
        text.replace([',', '_'], "").parse::<i64>().ok()
    };
    match (text.split_once('^'), text.split_once(['e', 'E'])) {
        (Some((base, power)), _) => digits(base)?.checked_pow(power.parse().ok()?),
        (_, Some((factor, power))) => digits(factor)?.checked_mul(10i64.checked_pow(power.parse().ok()?)?),
        _ => digits(text),
    }
}

/// Reads one part.
struct Parser<'a, 'n> {
    /// The words that are left.
    words: Vec<Word<'a>>,
    /// An empty word just after the last.
    end: Word<'a>,
    /// The names so far. One that is out of use, since its `repeat` has ended, is empty.
    names: &'n mut Vec<Vec<u8>>,
    /// A right example of this kind of part.
    example: &'static str,
}

impl<'a> Parser<'a, '_> {
    fn error(&self, word: Word, message: impl Display) -> Error {
        word.error(format_args!("{message}; for example: {}", self.example))
    }

    fn unexpected(&self, word: Word, expected: &str) -> Error {
        match word.bytes {
            [] => self.error(word, format_args!("expected {expected}")),
            found => self
                .error(word, format_args!("expected {expected}, found `{}`", String::from_utf8_lossy(found))),
        }
    }

    fn next(&mut self) -> Word<'a> {
        if self.words.is_empty() { self.end } else { self.words.remove(0) }
    }

    fn part(&mut self) -> Result<Part> {
        let first = self.words[0];
        let keyword = first.bytes.to_ascii_lowercase();
        let examples = [GRID, TABLE, WORD, REPEAT];
        if let Some(example) =
            examples.iter().find(|example| example.split(' ').next() == str::from_utf8(&keyword).ok())
        {
            self.example = example;
            self.next();
        }
        let part = match self.example {
            GRID | TABLE => self.cells()?,
            WORD => {
                let (length, letters) = (self.next(), self.next());
                Part::Word { length: self.interval(length)?, letters: self.letters(letters, &[])? }
            }
            REPEAT => self.repeat()?,
            _ if is_name(first.bytes) && !self.names.iter().any(|name| name == first.bytes) => {
                self.example = WHOLE;
                return Err(self
                    .unexpected(first, "grid, table, word, repeat, or a name and its range with no spaces"));
            }
            _ => Part::Numbers { repeat: None, numbers: self.numbers()? },
        };
        match self.next() {
            Word { bytes: [], .. } => Ok(part),
            extra => Err(self.unexpected(extra, "`;` or the end of the line")),
        }
    }

    fn repeat(&mut self) -> Result<Part> {
        let word = self.next();
        let (count, rest) = match split(word, ":") {
            Some(halves) => halves,
            None => match self.next() {
                colon @ Word { bytes: [b':', ..], .. } => (word, skip(colon, 1)),
                _ => {
                    return Err(
                        self.unexpected(skip(word, word.bytes.len()), "`:` after the number of lines")
                    );
                }
            },
        };
        if !rest.bytes.is_empty() {
            self.words.insert(0, rest);
        }
        let (count, outer_names) = (self.bound(count)?, self.names.len());
        let numbers = self.numbers()?;
        self.names[outer_names..].fill(Vec::new());
        Ok(Part::Numbers { repeat: Some(count), numbers })
    }

    /// One number or more, to the end of the part.
    fn numbers(&mut self) -> Result<Vec<Number>> {
        let mut numbers = Vec::new();
        while numbers.is_empty() || !self.words.is_empty() {
            let word = self.next();
            if [&b"grid"[..], b"table", b"word", b"repeat"].contains(&word.bytes) {
                return Err(self.unexpected(word, "a range; another part needs a `;` before it"));
            }
            numbers.push(match split(word, "=") {
                Some((name, range)) => {
                    Number { interval: self.interval(range)?, name: Some(self.new_name(name)?) }
                }
                None => Number { interval: self.interval(word)?, name: None },
            });
        }
        Ok(numbers)
    }

    fn new_name(&mut self, word: Word) -> Result<Name> {
        if !is_name(word.bytes) {
            return Err(self.unexpected(word, "a name before `=`"));
        }
        if self.names.iter().any(|name| name == word.bytes) {
            return Err(self.unexpected(word, "a name that is not taken"));
        }
        self.names.push(word.bytes.into());
        Ok(self.names.len() - 1)
    }

    fn cells(&mut self) -> Result<Part> {
        let [rows, columns, values] = [(); 3].map(|()| self.next());
        let (rows, columns, is_grid) = (self.bound(rows)?, self.bound(columns)?, self.example == GRID);
        let mut letters = if is_grid { self.letters(values, &[])? } else { Vec::new() };
        let interval = match is_grid {
            true => Interval(Bound::constant(0), Bound::constant(letters.len() as i64 - 1)),
            // These are a grid's letters, which would be read as the one number 1.
            false if values.bytes == b"01" => return Err(self.unexpected(values, "a range such as 0..1")),
            false => self.interval(values)?,
        };
        let (mut once, mut border, mut ends) = (Vec::new(), None, None);
        while let Some(&Word { bytes: option @ (b"once" | b"border" | b"ends"), .. }) = self.words.first() {
            let [_, word] = [self.next(), self.next()];
            let values: Vec<i64> = if is_grid {
                let taken: Vec<_> =
                    once.iter().chain(&border).chain(&ends).map(|&value| letters[value as usize]).collect();
                let value = |letter| {
                    letters.extend((!letters.contains(&letter)).then_some(letter));
                    letters.iter().take_while(|&&other| other != letter).count() as i64
                };
                self.letters(word, &taken)?.into_iter().map(value).collect()
            } else {
                let values = word
                    .bytes
                    .split(|&byte| byte == b',')
                    .map(|text| str::from_utf8(text).ok()?.parse().ok());
                values
                    .collect::<Option<_>>()
                    .ok_or_else(|| self.unexpected(word, "numbers with commas between them"))?
            };
            match (option, &values[..]) {
                (b"once", _) => once.extend(values),
                (b"border", &[value]) => border = Some(value),
                (_, &[value]) => ends = Some(value),
                _ => return Err(self.unexpected(word, "a single value")),
            }
        }
        Ok(Part::Cells { rows, columns, contents: Contents { interval, letters, once, border, ends } })
    }

    /// Letters that differ from each other, and from those that are `taken`. `a..z` and `0..9` are ranges.
    fn letters(&self, word: Word, taken: &[char]) -> Result<Vec<char>> {
        let text =
            str::from_utf8(word.bytes).ok().filter(|text| !["", "once", "border", "ends"].contains(text));
        let text = text.ok_or_else(|| self.unexpected(word, "the letters to choose from"))?;
        let is_range = |first: u8, last: u8| {
            let kinds = [u8::is_ascii_digit, u8::is_ascii_lowercase, u8::is_ascii_uppercase];
            first < last && kinds.iter().any(|is_kind| is_kind(&first) && is_kind(&last))
        };
        match *word.bytes {
            [first, b'.', b'.', last] if is_range(first, last) && taken.is_empty() => {
                return Ok((first..=last).map(char::from).collect());
            }
            // Whoever writes `a-z` or `0,1` does not mean three letters.
            [first, b'-' | b',', last]
                if is_range(first, last) || is_range(last, first) && word.bytes[1] == b',' =>
            {
                return Err(
                    self.unexpected(word, "letters with nothing between them, or a range such as a..z")
                );
            }
            _ => {}
        }
        let is_repeated =
            |&(at, letter): &(usize, char)| text[..at].contains(letter) || taken.contains(&letter);
        match text.char_indices().find(is_repeated) {
            Some((at, letter)) => Err(self.error(skip(word, at), format_args!(
                "`{letter}` is there twice; write each letter once, or use `table` for numbers with spaces between them"
            ))),
            None => Ok(text.chars().collect()),
        }
    }

    /// `LOW..HIGH`, or a single bound.
    fn interval(&self, word: Word) -> Result<Interval> {
        let (low, high) = split(word, "..").unwrap_or((word, word));
        let interval = Interval(self.bound(low)?, self.bound(high)?);
        if (0..self.names.len()).any(|name| interval.uses(name)) {
            Ok(interval)
        } else if low.offset == high.offset && word.bytes[1..].contains(&b'-') {
            Err(self.unexpected(word, "a range with `..` between its bounds"))
        } else if interval.get(&[]).is_none() {
            Err(self.unexpected(word, "a range with the lower bound first"))
        } else {
            Ok(interval)
        }
    }

    /// Numbers and earlier names, joined by `+`, `-` and `*`.
    fn bound(&self, word: Word) -> Result<Bound> {
        let (mut terms, mut rest) = (vec![(1i64, Vec::new())], word);
        if let [sign @ (b'-' | b'+'), ..] = rest.bytes {
            (terms[0].0, rest) = (if *sign == b'-' { -1 } else { 1 }, skip(rest, 1));
        }
        loop {
            let length = rest.bytes.iter().take_while(|byte| !b"+-*".contains(byte)).count();
            let factor = Word { bytes: &rest.bytes[..length], ..rest };
            let (product, names) = terms.last_mut().expect("there is a term");
            if is_name(factor.bytes) {
                let name = self.names.iter().position(|name| name == factor.bytes);
                names.push(name.ok_or_else(|| {
                    self.unexpected(factor, "a number, or a name that an earlier `=` gives")
                })?);
            } else {
                let number = natural(factor.bytes).and_then(|number| product.checked_mul(number));
                *product = number.ok_or_else(|| {
                    self.unexpected(factor, "a name, or a whole number that fits in 64 bits")
                })?;
            }
            match rest.bytes.get(length) {
                None => return Ok(Bound(terms)),
                Some(b'*') => {}
                Some(&sign) => terms.push((if sign == b'-' { -1 } else { 1 }, Vec::new())),
            }
            rest = skip(rest, length + 1);
        }
    }
}
