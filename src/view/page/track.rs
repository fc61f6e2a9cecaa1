//! One search as the page replays it: a board, the events that change it, and the answer.

use serde::Serialize;

use super::Kind;
use super::pack::Packed;
use crate::Cell;
use crate::view::figure::{Bitmap, Glyph, Key, Label, Panel, Stroke, Window};
use crate::view::palette::{Ink, Tone};
use crate::view::words::{count, grouped};

/// A board is scaled down past this many cells a side, which is what browsers can draw,
const LONGEST: usize = 8192;
/// or this many in all.
const MOST_CELLS: usize = 1100 * 1100;
/// Cells have no numbers on a larger board.
const MOST_NUMBERS: usize = 1 << 18;
/// The replay skips from this many events to the answer.
const MOST_EVENTS: usize = 3_000_000;

/// A recorded search.
#[derive(Serialize)]
pub struct Track {
    caption: String,
    window: Window,
    /// The cells to a block, and the blocks to the board, across and down.
    block: [usize; 2],
    size: [usize; 2],
    /// The part where anything happens.
    busy: Window,
    before: Board,
    after: Board,
    strokes: Vec<Stroke>,
    legend: Vec<Entry>,
    /// The title of the list beside the grid.
    list: &'static str,
    kinds: Vec<Kind>,
    /// A column each: kind; then, grouped by kind, x, y, tone (0 for none), and the two numbers.
    events: [Packed; 6],
    /// The time that one tick of the clock stands for.
    tick: f64,
    outcome: String,
    remarks: Vec<String>,
}

impl Track {
    /// Tells the reader what the replay leaves out.
    pub fn remark(&mut self, remark: impl Into<String>) {
        self.remarks.push(remark.into());
    }
}

/// A value for each block, in row order. Labels are left out where there are too many to read.
#[derive(Serialize, Default)]
struct Board {
    tones: Packed,
    /// 0 for none, or else one more than the arrow's place in a square of nine.
    arrows: Packed,
    /// In thousandths, with −1 for none.
    numbers: Packed,
    /// 1 where a walk or a mark is drawn over the number.
    covered: Packed,
}

impl Board {
    fn new(panel: &Panel) -> (Self, Bitmap) {
        let bitmap = Bitmap::new(panel, panel.window, LONGEST, MOST_CELLS);
        let mut board =
            Self { tones: bitmap.tones.iter().map(|tone| tone.index() as i64).collect(), ..Self::default() };
        let cells = || bitmap.samples().take_while(|_| !bitmap.is_scaled());
        let arrow = |cell| match (panel.tile)(cell).label {
            Some(Label::Arrow(dx, dy)) => (3 * dy + dx + 5) as i64,
            _ => 0,
        };
        let number = |cell| match (panel.tile)(cell).label {
            Some(Label::Number(number)) => (number * 1e3).round().min(1e15) as i64,
            _ => -1,
        };
        board.arrows = cells().map(arrow).collect();
        if bitmap.tones.len() <= MOST_NUMBERS {
            let covered = panel.covered();
            board.numbers = cells().map(number).collect();
            board.covered = cells().map(|cell| covered.contains(&cell).into()).collect();
        }
        (board, bitmap)
    }
}

/// A line of the legend.
#[derive(Serialize)]
struct Entry {
    ink: Ink,
    meaning: &'static str,
    stroke: Option<Stroke>,
    ends: Option<[String; 2]>,
}

impl From<Key> for Entry {
    fn from(key: Key) -> Self {
        let stroke = key.stroke();
        let ends = if let Glyph::Ramp(ends) = key.glyph { Some(ends) } else { None };
        Self { ink: key.ink, meaning: key.meaning, stroke, ends }
    }
}

/// Takes down a search as it runs.
pub struct Recorder {
    track: Track,
    bitmap: Bitmap,
    meanings: Vec<Key>,
    /// Whether each ink has been painted.
    painted: [bool; Ink::ALL.len()],
    /// On a scaled board, the tone that each block was last painted in.
    shown: Vec<Tone>,
    logged: usize,
    skipped: usize,
    /// The least and the greatest corner of the cells that the steps are about.
    corners: Option<[Cell; 2]>,
}

impl Recorder {
    /// Starts from `board`, with a list titled `list` beside it.
    pub fn new(board: &Panel, list: &'static str) -> Self {
        let (before, bitmap) = Board::new(board);
        let Bitmap { window, block, size, .. } = bitmap;
        let (after, strokes, legend, kinds, events, outcome, remarks) = Default::default();
        let (caption, busy, tick) = (board.caption.clone(), window, 1.0);
        #[rustfmt::skip]
        let track = Track {
            caption, window, block, size, busy, before, after, strokes, legend, list, kinds, events, tick, outcome, remarks,
        };
        let (painted, shown) = (Ink::ALL.map(bitmap.inks()), bitmap.tones.clone());
        Self {
            track,
            bitmap,
            meanings: board.meanings.clone(),
            painted,
            shown,
            logged: 0,
            skipped: 0,
            corners: None,
        }
    }

    /// Declares a kind of event, and gives the number to log it by.
    pub fn kind(&mut self, kind: Kind) -> usize {
        self.track.kinds.push(kind);
        self.track.kinds.len() - 1
    }

    /// Sets a clock that runs to `last` or later, and tells thousandths of a step of `step_time`
    /// if nine digits allow. Returns the ticks for a time.
    pub fn clock(&mut self, last: f64, step_time: f64) -> impl Fn(f64) -> usize + use<> {
        let tick = 10_f64.powf((last.log10().ceil() - 9.0).max(step_time.log10().floor() - 3.0));
        self.track.tick = tick;
        move |time| (time / tick).round().min(i32::MAX.into()) as usize
    }

    /// Whether an event changes what a scaled board shows.
    fn shows(&mut self, cell: Cell, tone: Option<Tone>) -> bool {
        let Some((index, tone)) = self.bitmap.index(cell).zip(tone) else { return false };
        // Were a block to wait again for each of its cells, it would flicker, and save nothing.
        let is_reopened = tone.ink() == Ink::Waiting && self.shown[index] != self.bitmap.tones[index];
        !is_reopened && std::mem::replace(&mut self.shown[index], tone).ink() != tone.ink()
    }

    /// Adds an event. On a scaled board it is kept only if it changes what is seen.
    pub fn log(&mut self, kind: usize, cell: Cell, tone: Option<Tone>, [a, b]: [usize; 2]) {
        let Kind { joined, aside, .. } = self.track.kinds[kind];
        if self.bitmap.is_scaled() && !aside && !self.shows(cell, tone) {
            return;
        }
        if self.logged == MOST_EVENTS {
            self.skipped += usize::from(!joined);
            return;
        }
        self.logged += 1;
        if let Some(tone) = tone {
            self.painted[tone.ink() as usize] = true;
        }
        if !joined {
            let [least, most] = self.corners.get_or_insert([cell; 2]);
            *least = Cell::new(least.x.min(cell.x), least.y.min(cell.y));
            *most = Cell::new(most.x.max(cell.x), most.y.max(cell.y));
        }
        let [kinds, columns @ ..] = &mut self.track.events;
        kinds.push(0, kind as i64);
        let values = [cell.x, cell.y, tone.map_or(0, Tone::index), a, b];
        columns.iter_mut().zip(values).for_each(|(column, value)| column.push(kind, value as i64));
    }

    /// Ends on `answer`, which must show the same window as the board.
    pub fn finish(self, answer: &Panel, outcome: String) -> Track {
        let (after, bitmap) = Board::new(answer);
        let (window, has) = (answer.window, bitmap.inks());
        let mut legend = answer.legend(window, |ink| has(ink) || self.painted[ink as usize]);
        for key in self.meanings.into_iter().filter(|key| self.painted[key.ink as usize]) {
            if legend.iter().all(|known| known.ink != key.ink) {
                legend.push(key);
            }
        }
        let legend = legend.into_iter().map(Entry::from).collect();
        let busy = window.round(self.corners.into_iter().flatten(), 8);
        let mut track = Track { after, strokes: answer.strokes(window), legend, busy, outcome, ..self.track };
        if bitmap.is_scaled() {
            let [across, down] = bitmap.block.map(grouped);
            track.remark(format!("Scaled down: a square stands for {across} by {down} cells, and only the steps that change one are replayed."));
        }
        if self.skipped > 0 {
            track.remark(format!(
                "The replay skips the last {} before the answer.",
                count(self.skipped, "step")
            ));
        }
        track
    }
}
