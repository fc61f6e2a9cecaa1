//! What an event of a replay says and does.

use serde::Serialize;

use crate::view::palette::Ink;

/// A kind of event. An event has a cell, up to three numbers, and perhaps a tone to paint the cell in.
///
/// In a template, `{cell}` is its cell and `{xy}` that without brackets. `{a}`, `{b}` and `{c}` are
/// its numbers, which may be decimal, and `{a:step}` is "1 step" or "2 steps".
#[derive(Debug, Clone, Default, Serialize)]
pub struct EventKind {
    says: String,
    list: Option<List>,
    entry: Option<(String, Ink)>,
    pub(super) tally: Option<&'static str>,
    writes_number: bool,
    pub(super) joins_last_step: bool,
    pub(super) has_no_cell: bool,
}

/// What an event does to the list beside the grid.
#[derive(Debug, Clone, Copy, Serialize)]
pub enum List {
    PushBack,
    PushFront,
    /// Takes from the front.
    Pop,
    /// Puts its cell in a priority queue, in place of any entry that the cell has. The queue is shown
    /// by rising first number.
    Insert,
    /// Takes its cell out of a priority queue.
    Remove,
    /// The list is the events themselves, and moves along by one.
    Advance,
}

impl EventKind {
    /// From the template of its sentence.
    pub fn new(says: impl Into<String>) -> Self {
        Self { says: says.into(), ..Self::default() }
    }

    pub fn list(self, list: List) -> Self {
        Self { list: Some(list), ..self }
    }

    /// How it looks in the list, if not as its cell.
    pub fn entry(self, template: impl Into<String>, ink: Ink) -> Self {
        Self { entry: Some((template.into(), ink)), ..self }
    }

    /// It is counted under `name`.
    pub fn tally(self, name: &'static str) -> Self {
        Self { tally: Some(name), ..self }
    }

    /// It writes its first number in its cell.
    pub fn writes_number(self) -> Self {
        Self { writes_number: true, ..self }
    }

    /// It is no step of its own, but happens with the event before it.
    pub fn joins_last_step(self) -> Self {
        Self { joins_last_step: true, ..self }
    }

    /// It is about no cell in particular.
    pub fn has_no_cell(self) -> Self {
        Self { has_no_cell: true, ..self }
    }
}
