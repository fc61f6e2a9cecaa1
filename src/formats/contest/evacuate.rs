//! Meteor Shower: the number of meteors, then `x y t` for each.

mod tidy;

use std::sync::Mutex;

use super::header;
use crate::evacuate::{Meteor, steps_among};
use crate::formats::{Block, Error, Line, Result, Text, Word};
use crate::memory::Buffer;
use crate::{parallel, simd};

const COUNT: &str = "the number of meteors";
/// The number of meteors from which threads pay.
const WORTH_THREADS: usize = 1 << 16;
/// Memory is claimed for this many meteors at a time, whatever the header says.
const SLAB: usize = 1 << 19;

/// Takes the next case's meteors.
pub fn read_meteors(text: &mut Text) -> Result<Option<Vec<Meteor>>> {
    let Some(count) = read_count(text)? else { return Ok(None) };
    Ok(Some(read_in_order(text, count)?.into_iter().map(Meteor::from).collect()))
}

/// Takes the next case's meteors in any order, which lets all threads read a large one.
pub fn read_shower(text: &mut Text) -> Result<Option<Shower>> {
    let Some(count) = read_count(text)? else { return Ok(None) };
    Ok(Some(Shower(if count < WORTH_THREADS || text.is_all_read() {
        Stored::Whole(read_in_order(text, count)?)
    } else {
        Stored::InSlabs(read_on_threads(text, count)?)
    })))
}

/// Meteors in no order, which is enough for the answer.
pub struct Shower(Stored);

enum Stored {
    Whole(Vec<[u32; 3]>),
    InSlabs(Vec<Slab>),
}

impl Shower {
    /// As [`steps_to_safety`](crate::evacuate::steps_to_safety).
    pub fn steps_to_safety(&self) -> crate::Result<Option<usize>> {
        match &self.0 {
            Stored::Whole(meteors) => steps_among(&[meteors]),
            Stored::InSlabs(slabs) => {
                steps_among(&slabs.iter().map(|slab| &slab.room[..slab.len]).collect::<Vec<_>>())
            }
        }
    }
}

fn read_count(text: &mut Text) -> Result<Option<usize>> {
    let Some(line) = header(text, COUNT)? else { return Ok(None) };
    let word = line.first_word();
    let count = word.natural(COUNT)?;
    word.require_last()?;
    Ok(Some(count.try_into().unwrap_or(usize::MAX)))
}

fn read_in_order(text: &mut Text, count: usize) -> Result<Vec<[u32; 3]>> {
    let (mut meteors, mut found) = (Vec::new(), 0);
    while found < count {
        if found == meteors.len() {
            meteors.resize(count.min(found + WORTH_THREADS), [0; 3]);
        }
        text.take_ready(|lines| {
            let taken = tidy::parse(simd::level(), lines, &mut meteors[found..]);
            found += taken.1;
            taken
        });
        if let Some(meteor) = meteors.get_mut(found) {
            let Some(line) = text.line()? else { return Err(text.ended_early(nth(found, count))) };
            *meteor = parse_line(line)?;
            found += 1;
        }
    }
    Ok(meteors)
}

/// What is expected after `found` meteors.
fn nth(found: usize, count: usize) -> String {
    format!("meteor {} of {count}", found + 1)
}

/// Memory that fills up with meteors.
struct Slab {
    room: Buffer<[u32; 3]>,
    len: usize,
}

fn read_on_threads(text: &mut Text, count: usize) -> Result<Vec<Slab>> {
    let source = Mutex::new(Source { text, wanted: count, fault: None });
    let slabs = parallel::map(vec![&source; parallel::threads()], work);
    match source.into_inner().expect("no thread panics") {
        Source { fault: Some(error), .. } => Err(error),
        Source { wanted: 0, .. } => Ok(slabs.into_iter().flatten().collect()),
        Source { text, wanted, .. } => Err(text.ended_early(nth(count - wanted, count))),
    }
}

/// What the threads share.
struct Source<'a, 'text> {
    text: &'a mut Text<'text>,
    /// The meteors to come, if every line that is being parsed holds one.
    wanted: usize,
    /// The first fault in the text, of those found.
    fault: Option<Error>,
}

impl Source<'_, '_> {
    /// Takes note of how many lines of a thread's last block were blank, or of a fault in it, and
    /// gives it the next block. Returns the lines in that; 0 means stop.
    fn exchange(&mut self, blanks: Result<usize>, block: &mut Block) -> usize {
        let line = |error: &Error| if let Error::Syntax(fault) = error { fault.line } else { usize::MAX };
        let taken = blanks.and_then(|blanks| {
            self.wanted += blanks;
            if self.wanted == 0 || self.fault.is_some() {
                Ok(0)
            } else {
                self.text.take_block(self.wanted, block)
            }
        });
        let lines = taken.unwrap_or_else(|error| {
            self.fault = self.fault.take().into_iter().chain([error]).min_by_key(line);
            0
        });
        self.wanted -= lines;
        lines
    }
}

/// One thread's share: it parses a block while another reads the next.
fn work(source: &Mutex<Source>) -> Vec<Slab> {
    let (mut slabs, mut block, mut blanks) = (Vec::<Slab>::new(), Block::default(), Ok(0));
    loop {
        let mut source = source.lock().expect("no thread panics");
        let (lines, wanted) = (source.exchange(blanks, &mut block), source.wanted);
        drop(source);
        if lines == 0 {
            return slabs;
        }
        let roomy = slabs.pop_if(|slab| slab.len + lines <= slab.room.len());
        let mut slab = roomy
            .unwrap_or_else(|| Slab { room: Buffer::zeroed((lines + wanted).min(SLAB).max(lines)), len: 0 });
        blanks = parse_block(&block, &mut slab.room[slab.len..]).map(|found| {
            slab.len += found;
            lines - found
        });
        slabs.push(slab);
    }
}

/// Puts the block's meteors in `room`, and counts them.
fn parse_block(block: &Block, room: &mut [[u32; 3]]) -> Result<usize> {
    let (used, found) = tidy::parse(simd::level(), block.bytes(), room);
    if used == block.bytes().len() {
        return Ok(found);
    }
    block.lines().zip(room).try_fold(0, |found, (line, meteor)| {
        *meteor = parse_line(line)?;
        Ok(found + 1)
    })
}

fn parse_line(line: Line) -> Result<[u32; 3]> {
    let x = line.first_word();
    let y = x.following();
    let time = y.following();
    let meteor = [number(x, "a meteor's x")?, number(y, "a meteor's y")?, number(time, "a meteor's time")?];
    time.require_last()?;
    Ok(meteor)
}

fn number(word: Word, name: &str) -> Result<u32> {
    let value = word.natural(format_args!("{name}, a whole number of 0 or more"))?;
    let within = u32::try_from(value).ok().filter(|&value| value <= Meteor::LIMIT);
    within.ok_or_else(|| {
        word.error(format_args!("{name} is past the limit: coordinates and times go up to 10^9"))
    })
}
