//! Meteor Shower: the number of meteors, then `x y t` for each.

mod simd;

use std::sync::Mutex;

use super::header::read_count;
use crate::evacuate::Meteor;
use crate::formats::{Block, Error, Line, Result, Text, Word};
use crate::memory::{self, Buffer};
use crate::parallel;
use crate::simd::level;

const COUNT: &str = "the number of meteors";
/// Fewer meteors are read sooner than threads can start.
const WORTH_THREADS: usize = 1 << 16;
/// Memory is claimed for this many meteors at a time, whatever the header says.
const SLAB: usize = 1 << 19;

/// Reads the number of meteors and then each meteor, in linear time.
///
/// # Errors
///
/// Points at the first line and column that do not fit, or at a number past [`Meteor::LIMIT`].
pub fn read_meteors(text: &mut Text) -> Result<Option<Vec<Meteor>>> {
    let Some(count) = read_count(text, COUNT)? else { return Ok(None) };
    Ok(Some(read_in_order(text, count)?.into_iter().map(Meteor::from).collect()))
}

/// As [`read_meteors`], in any order, which lets all threads read a large case.
///
/// # Errors
///
/// The same as those of [`read_meteors`].
pub fn read_unordered_meteors(text: &mut Text) -> Result<Option<UnorderedMeteors>> {
    let Some(count) = read_count(text, COUNT)? else { return Ok(None) };
    Ok(Some(UnorderedMeteors(if count < WORTH_THREADS || text.is_all_read() {
        Stored::Whole(read_in_order(text, count)?)
    } else {
        Stored::InSlabs(read_on_threads(text, count)?)
    })))
}

/// A case's meteors, in the parts that threads read them into.
pub struct UnorderedMeteors(Stored);

enum Stored {
    Whole(Vec<[u32; 3]>),
    InSlabs(Vec<Slab>),
}

impl UnorderedMeteors {
    /// Calls `work` with the parts. A meteor is `[x, y, time]`.
    pub fn with_parts<T>(&self, work: impl FnOnce(&[&[[u32; 3]]]) -> T) -> T {
        match &self.0 {
            Stored::Whole(meteors) => work(&[meteors]),
            Stored::InSlabs(slabs) => {
                work(&slabs.iter().map(|slab| &slab.room[..slab.len]).collect::<Vec<_>>())
            }
        }
    }
}

fn read_in_order(text: &mut Text, count: usize) -> Result<Vec<[u32; 3]>> {
    let (mut meteors, mut found) = (Vec::new(), 0);
    while found < count {
        if found == meteors.len() {
            let more = WORTH_THREADS.min(count - found);
            memory::reserve(&mut meteors, more);
            meteors.resize(found + more, [0; 3]);
        }
        let (bytes, lines) = simd::parse(level(), text.ready(), &mut meteors[found..]);
        text.advance(bytes, lines);
        found += lines;
        if let Some(meteor) = meteors.get_mut(found) {
            let Some(line) = text.line()? else {
                return Err(text.ended_early(expected_meteor(found, count)));
            };
            *meteor = parse_line(line)?;
            found += 1;
        }
    }
    Ok(meteors)
}

/// What is expected after `found` meteors.
fn expected_meteor(found: usize, count: usize) -> String {
    format!("meteor {} of {count}", found + 1)
}

/// Memory that fills up with meteors.
struct Slab {
    room: Buffer<[u32; 3]>,
    len: usize,
}

fn read_on_threads(text: &mut Text, count: usize) -> Result<Vec<Slab>> {
    let shared = Mutex::new(SharedText { text, wanted: count, fault: None });
    let slabs = parallel::map(vec![&shared; parallel::threads()], work);
    match shared.into_inner().expect("no thread was stopped") {
        SharedText { fault: Some(error), .. } => Err(error),
        SharedText { wanted: 0, .. } => Ok(slabs.into_iter().flatten().collect()),
        SharedText { text, wanted, .. } => Err(text.ended_early(expected_meteor(count - wanted, count))),
    }
}

/// What the threads share.
struct SharedText<'a, 'text> {
    text: &'a mut Text<'text>,
    /// The meteors to come, if every line that is being parsed holds one.
    wanted: usize,
    /// The first fault in the text, of those found.
    fault: Option<Error>,
}

impl SharedText<'_, '_> {
    /// Notes how many lines of a thread's last block were blank, or the fault in it, and gives the
    /// thread its next block. Returns the number of lines in that block; 0 means stop.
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
fn work(shared: &Mutex<SharedText>) -> Vec<Slab> {
    let (mut slabs, mut block, mut blanks) = (Vec::<Slab>::new(), Block::default(), Ok(0));
    loop {
        // The lock fails if another thread was stopped, which stops the caller too.
        let Ok(mut shared) = shared.lock() else { return slabs };
        let (lines, wanted) = (shared.exchange(blanks, &mut block), shared.wanted);
        drop(shared);
        if lines == 0 {
            return slabs;
        }
        let with_room = slabs.pop_if(|slab| slab.len + lines <= slab.room.len());
        let mut slab = with_room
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
    let (used, found) = simd::parse(level(), block.bytes(), room);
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
