//! The one place where repair's method is chosen.
//!
//! The bit planes answer any question, in a time that is known in advance. The levels and A* are far
//! faster when few edits are needed, which is not known in advance. So each of those two is tried
//! first, within a budget that is a share of the planes' time.

use super::distances::DistanceBits;
use super::levels::{LevelSearch, Reach};
use super::{Question, Witness, astar, no_walls, one_word, planes};
use crate::simd;

/// The method that gave an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Unedited,
    OneWord,
    NoWalls,
    Levels,
    Unreachable,
    AStar,
    Planes,
}

// What each unit of work takes, in nanoseconds as measured on one machine. Only the ratios matter.
const PLANES_SETUP: f64 = 3000.0;
const PLANES_SETUP_A_CELL: f64 = 2.0;
const PLANES_A_COMMAND: f64 = 100.0;
const PLANES_A_WORD: f64 = 2.0;
const LEVELS_A_SET: f64 = 20.0;
const LEVELS_A_WORD: f64 = 0.3;
const ASTAR_A_STATE: f64 = 60.0;

/// A* fails more often than not, and then by a wide margin, so it gets a small share of the time.
const ASTAR_SHARE: f64 = 0.25;
/// The levels of a segment stay in a core's cache if each has at most this many words.
const CACHED_WORDS: usize = 1 << 15;
/// Shorter segments would spend more on copying sets from one to the next than on their commands.
const SHORTEST_SEGMENT: usize = 32;
/// The levels are not tried if they would keep more words than this, which take 256 MiB.
const MOST_LEVEL_WORDS: usize = 1 << 25;
/// The planes keep at most this many bytes of checkpoints. Fewer would cost more passes.
const MOST_CHECKPOINT_BYTES: usize = 1 << 30;

/// The fewest edits, or `None` if walls separate the start from the goal, and the method that ran.
pub(super) fn solve(question: Question, mut witness: Witness) -> (Option<usize>, Method) {
    if question.run().any(|cell| cell == question.goal) {
        return (Some(0), Method::Unedited);
    }
    if witness.is_none() && one_word::fits(question.grid.shape()) {
        return (one_word::fewest_edits(question), Method::OneWord);
    }
    if let Some(smaller) = no_walls::Shrunk::new(question) {
        let edits = smaller.fewest_edits(question, witness, |smaller, witness| solve(smaller, witness).0);
        return (edits, Method::NoWalls);
    }

    let planes_time = |shape| {
        question.commands.len() as f64 * (PLANES_A_COMMAND + PLANES_A_WORD * planes::words(shape) as f64)
    };
    // The levels need no distances, so their budget includes the time to find those.
    let shape = question.grid.shape();
    let budget = PLANES_SETUP + PLANES_SETUP_A_CELL * shape.area() as f64 + planes_time(shape);
    if let Some(edits) = try_levels(question, budget, witness.as_deref_mut()) {
        return (Some(edits), Method::Levels);
    }

    let Some(distances) = DistanceBits::measure(question) else { return (None, Method::Unreachable) };
    let most_states = (ASTAR_SHARE * planes_time(distances.shape) / ASTAR_A_STATE) as usize;
    // A* takes a state or more for each step of the way, and far more if most steps must be inserted.
    if distances.of_start <= most_states.min(2 * question.commands.len())
        && let Some(edits) = astar::fewest_edits(question, &distances, most_states, witness.as_deref_mut())
    {
        return (Some(edits), Method::AStar);
    }
    let edits = planes::fewest_edits(simd::level(), question, &distances, MOST_CHECKPOINT_BYTES, witness);
    (Some(edits), Method::Planes)
}

/// Runs the levels with a rising limit on the edits, for as long as the time fits in the `budget`.
fn try_levels(question: Question, mut budget: f64, mut witness: Witness) -> Option<usize> {
    let (reach, positions) = (Reach::anywhere(question.commands), question.commands.len() + 1);
    let least = reach.missing_letters(question);
    let whole_words = reach.words(question, least + 16);
    let segment = SHORTEST_SEGMENT.max(CACHED_WORDS / whole_words);
    let is_one_segment = positions <= segment;
    // The first limit is `spare` above the lower bound. With one segment the search stops at the
    // answer, so a high limit costs little. With more, guess one more edit for two missing letters.
    let mut spare = if is_one_segment { 12.0 } else { (least as f64 / 2.0).max(4.0) };
    loop {
        let most = least + spare as usize;
        // The rectangle is widest halfway through the commands.
        let words = reach.halfway(segment.min(positions)).words(question, most + 1);
        let levels = (least + 1) as f64 + if is_one_segment { spare / 3.0 } else { spare };
        let time = positions as f64 * levels * (LEVELS_A_SET + LEVELS_A_WORD * words as f64);
        let sets_a_level = if witness.is_some() { positions / segment + segment } else { 2 };
        let is_too_large = words.saturating_mul(most).saturating_mul(sets_a_level) > MOST_LEVEL_WORDS;
        // A rectangle this wide means that the commands wander, and then the limit is rarely enough.
        let is_too_wide = words > whole_words / 4;
        if time > budget || !is_one_segment && (is_too_wide || is_too_large) {
            return None;
        }
        match (LevelSearch { simd: simd::level(), question, most, segment }).run(witness.as_deref_mut()) {
            Ok(edits) => return Some(edits),
            // The sooner the levels ran empty, the more the limit has to rise.
            Err(done) => (budget, spare) = (budget - time * done, spare * (1.25 / done.powi(2)).min(4.0)),
        }
    }
}
