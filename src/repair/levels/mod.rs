//! The method for few edits: a bit for each state that could be on the way.
//!
//! Level e holds, for each place in the string, the cells from which e edits are enough. They are
//! the exit, the cells whose next command leads to such a cell, and those that one insert or one
//! delete takes to level e − 1. The answer is the first level that holds the start.
//!
//! Given a bound on the answer, the robot stays in a window that slides along with the string. So
//! the string is taken a stretch at a time, from its end, each in a frame of its own. If the levels
//! run empty, the bound was too low, and how far they got suggests the next.

mod bounded;
mod frame;
mod reach;

use fearless_simd::Level;

pub(super) use self::bounded::Bounded;
use self::frame::Frame;
use self::reach::{Reach, least_inserts, letters};
use super::{Edit, Question};

/// A stretch has this many commands, or more if a level of it still stays in the cache.
const SHORTEST_STRETCH: usize = 32;
const CACHED_WORDS: usize = 1 << 15;
/// The witness keeps the sets at the start of every stretch: at most 64 MiB.
const MOST_WORDS_KEPT: usize = 1 << 23;

/// The fewest edits, or `None` if finding them looks like taking over `budget` nanoseconds.
/// `witness` gets the edits in order.
pub(super) fn fewest_edits(
    simd: Level,
    question: Question,
    mut budget: f64,
    mut witness: Option<&mut Vec<Edit>>,
) -> Option<usize> {
    let (all, places) = (letters(question.commands), question.commands.len() + 1);
    let least = least_inserts(question, all);
    let words = |letters, most| {
        Frame::new(Reach { behind: letters, ahead: letters }.window(question, most, most)).words
    };
    let whole = words(all, least + 16);
    let stretch = SHORTEST_STRETCH.max(CACHED_WORDS / whole);
    // A lone stretch stops at the answer, so a high bound costs little. Otherwise each two letters
    // that are lacking are taken to come with one more slip.
    let is_lone = places <= stretch;
    let mut spare = if is_lone { 12.0 } else { (least as f64 / 2.0).max(4.0) };
    loop {
        let most = least + spare as usize;
        let halfway = words(all.map(|count| count.div_ceil(2) + stretch.min(places) / 8), most + 1);
        let levels = (least + 1) as f64 + if is_lone { spare / 3.0 } else { spare };
        let cost = places as f64 * levels * (20.0 + 0.3 * halfway as f64);
        // Where the window is much of the robot's whole reach, the other methods do better.
        let kept = halfway.saturating_mul(most).saturating_mul(places / stretch);
        if cost > budget || !is_lone && (halfway > whole / 4 || kept > MOST_WORDS_KEPT) {
            return None;
        }
        match (Bounded { simd, question, most, stretch }).search(witness.as_deref_mut()) {
            Ok(edits) => return Some(edits),
            Err(done) => (budget, spare) = (budget - cost * done, spare * (1.25 / done.powi(2)).min(4.0)),
        }
    }
}
