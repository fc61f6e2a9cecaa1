//! One search as the page replays it: a board, the events that change it, and the answer.

use serde::Serialize;

use super::EventKind;
use super::board::Board;
use super::pack::{Decimals, Packed};
use crate::Cell;
use crate::view::figure::{Bitmap, Bounds, Extent, LegendEntry, Panel, Sample, Stroke, Text};
use crate::view::palette::{Ink, Tone};
use crate::view::words::{count, grouped};

/// The replay skips to the answer once its events would take about this many bytes.
const MOST_BYTES: usize = 3_000_000;
/// What a number that is not whole adds to the one byte of a plain event, once both are compressed.
const DECIMAL_BYTES: usize = 3;

/// A recorded search.
#[derive(Serialize)]
pub struct Recording {
    caption: String,
    pub(super) extent: Extent,
    /// The cells to a block, and the blocks to the board, across and down.
    block: [usize; 2],
    size: [usize; 2],
    /// The part where anything happens.
    busy: Extent,
    before: Board,
    after: Board,
    strokes: Vec<Stroke>,
    /// The x, the y and the words of each marker that has a description.
    descriptions: Vec<(usize, usize, String)>,
    legend: Vec<Entry>,
    /// The title of the list beside the grid.
    list: &'static str,
    kinds: Vec<EventKind>,
    /// How often each kind happened in the whole search, whether or not it is replayed.
    totals: Vec<usize>,
    events: Events,
    outcome: String,
    remarks: Vec<String>,
}

impl Recording {
    /// A board that shows `answer`, and has no search to replay.
    pub fn still(answer: &Panel, outcome: String) -> Self {
        let mut recorder = Recorder::new(answer, "");
        let board = std::mem::take(&mut recorder.before);
        recorder.finish_on(board, answer, outcome)
    }

    pub fn captioned(self, caption: &str) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Tells the reader what the replay leaves out.
    pub fn remark(&mut self, remark: impl Into<String>) {
        self.remarks.push(remark.into());
    }
}

/// A column for each part of an event. All but the first are grouped by kind.
#[derive(Serialize, Default)]
struct Events {
    kind: Packed,
    x: Packed,
    y: Packed,
    /// 0 for none.
    tone: Packed,
    numbers: [Decimals; 3],
}

/// A line of the legend.
#[derive(Serialize)]
struct Entry {
    ink: Ink,
    meaning: Text,
    stroke: Option<Stroke>,
    ends: Option<[String; 2]>,
}

impl From<LegendEntry> for Entry {
    fn from(entry: LegendEntry) -> Self {
        let stroke = entry.stroke();
        let ends = if let Sample::Ramp(ends) = entry.sample { Some(ends) } else { None };
        Self { ink: entry.ink, meaning: entry.meaning, stroke, ends }
    }
}

/// Records a search as it runs.
pub struct Recorder {
    caption: String,
    list: &'static str,
    before: Board,
    bitmap: Bitmap,
    legend: Vec<LegendEntry>,
    kinds: Vec<EventKind>,
    totals: Vec<usize>,
    events: Events,
    /// Whether each ink has been painted.
    painted: [bool; Ink::ALL.len()],
    /// On a scaled board, the tone that each block was last painted in.
    shown: Vec<Tone>,
    bytes: usize,
    skipped_steps: usize,
    /// The cells that the steps are about.
    busy: Bounds,
}

impl Recorder {
    /// Starts from `board`, with a list titled `list` beside it.
    pub fn new(board: &Panel, list: &'static str) -> Self {
        let (before, bitmap) = Board::new(board);
        Self {
            caption: board.caption.clone(),
            list,
            before,
            legend: board.legend.clone(),
            kinds: Vec::new(),
            totals: Vec::new(),
            events: Events::default(),
            painted: Ink::ALL.map(bitmap.inks()),
            shown: bitmap.tones.clone(),
            bitmap,
            bytes: 0,
            skipped_steps: 0,
            busy: Bounds::default(),
        }
    }

    /// Declares a kind of event, and gives the number to log it by.
    pub fn kind(&mut self, kind: EventKind) -> usize {
        self.kinds.push(kind);
        self.totals.push(0);
        self.kinds.len() - 1
    }

    /// Whether an event changes what a scaled board shows.
    fn shows(&mut self, cell: Cell, tone: Option<Tone>) -> bool {
        let Some((index, tone)) = self.bitmap.index(cell).zip(tone) else { return false };
        // Were a block to wait again for each of its cells, it would flicker, and save nothing.
        let is_reopened = tone.ink() == Ink::Waiting && self.shown[index] != self.bitmap.tones[index];
        !is_reopened && std::mem::replace(&mut self.shown[index], tone).ink() != tone.ink()
    }

    /// Adds an event with up to three `numbers`. On a scaled board it is kept only if it changes
    /// what is seen.
    pub fn log<const N: usize>(&mut self, kind: usize, cell: Cell, tone: Option<Tone>, numbers: [f64; N]) {
        let EventKind { joins_last_step, has_no_cell, .. } = self.kinds[kind];
        self.totals[kind] += 1;
        if self.totals[kind].is_multiple_of(1 << 14) {
            crate::stop::check();
        }
        if self.bitmap.is_scaled() && !has_no_cell && !self.shows(cell, tone) {
            return;
        }
        if self.bytes >= MOST_BYTES {
            self.skipped_steps += usize::from(!joins_last_step);
            return;
        }
        self.bytes +=
            1 + DECIMAL_BYTES * numbers.iter().filter(|&&number| number as i64 as f64 != number).count();
        if let Some(tone) = tone {
            self.painted[tone.ink() as usize] = true;
        }
        if !joins_last_step {
            self.busy.include(cell);
        }
        let events = &mut self.events;
        events.kind.push(0, kind as i64);
        events.x.push(kind, cell.x as i64);
        events.y.push(kind, cell.y as i64);
        events.tone.push(kind, tone.map_or(0, Tone::index) as i64);
        for (at, column) in events.numbers.iter_mut().enumerate() {
            column.push(kind, Some(numbers.get(at).copied().unwrap_or_default()));
        }
    }

    /// Ends on `answer`, which must show the same extent as the board.
    pub fn finish(mut self, answer: &Panel, outcome: String) -> Recording {
        let (after, bitmap) = Board::new(answer);
        bitmap.tones.iter().for_each(|tone| self.painted[tone.ink() as usize] = true);
        self.finish_on(after, answer, outcome)
    }

    fn finish_on(self, after: Board, answer: &Panel, outcome: String) -> Recording {
        let Self { caption, list, before, bitmap, kinds, totals, events, painted, skipped_steps, .. } = self;
        let Bitmap { extent, block, size, .. } = bitmap;
        let mut legend = answer.legend_of(extent, |ink| painted[ink as usize]);
        for entry in self.legend.into_iter().filter(|entry| painted[entry.ink as usize]) {
            if legend.iter().all(|known| {
                known.ink != entry.ink || matches!(known.sample, Sample::Line | Sample::Symbol(_))
            }) {
                legend.push(entry);
            }
        }
        let described =
            answer.drawn_markers(extent).into_iter().filter(|marker| !marker.description.is_empty());

        let mut remarks = Vec::new();
        if bitmap.is_scaled() {
            let [across, down] = block.map(grouped);
            remarks.push(format!("The map is scaled down: each square stands for {across} by {down} cells."));
            remarks.extend(
                self.busy
                    .corners()
                    .next()
                    .map(|_| "Only the steps that change a square are replayed.".into()),
            );
        }
        if skipped_steps > 0 {
            remarks.push(format!(
                "The replay skips the last {} before the answer.",
                count(skipped_steps, "step")
            ));
        }
        Recording {
            busy: extent.around(self.busy.corners(), 8),
            strokes: answer.strokes(extent),
            descriptions: described
                .map(|marker| (marker.cell.x, marker.cell.y, marker.description.clone()))
                .collect(),
            legend: legend.into_iter().map(Entry::from).collect(),
            caption,
            extent,
            block,
            size,
            before,
            after,
            list,
            kinds,
            totals,
            events,
            outcome,
            remarks,
        }
    }
}
