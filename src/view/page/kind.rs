//! What an event of a replay says and does.

use serde::Serialize;

use crate::view::palette::Ink;

/// A kind of event. An event has a cell, two numbers, and perhaps a tone to paint the cell in.
///
/// In a template, `{cell}` is its cell and `{xy}` that without brackets, `{a}` and `{b}` are its
/// numbers, `{a:step}` is "1 step" or "2 steps", and `{time}` is `b` read on the track's clock.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Kind {
    says: String,
    list: Option<List>,
    chip: Option<(String, Ink)>,
    tally: Option<&'static str>,
    writes: bool,
    pub(super) joined: bool,
    pub(super) aside: bool,
}

/// What an event does to the list beside the grid.
#[derive(Debug, Clone, Copy, Serialize)]
pub enum List {
    PushBack,
    PushFront,
    /// Takes from the front.
    Pop,
    /// The list is the events themselves, and moves along by one.
    Tape,
}

impl Kind {
    /// From the template of its sentence.
    pub fn new(says: impl Into<String>) -> Self {
        Self { says: says.into(), ..Self::default() }
    }

    pub fn list(self, list: List) -> Self {
        Self { list: Some(list), ..self }
    }

    /// How it looks in the list, if not as its cell.
    pub fn chip(self, template: impl Into<String>, ink: Ink) -> Self {
        Self { chip: Some((template.into(), ink)), ..self }
    }

    /// It is counted under `name`.
    pub fn tally(self, name: &'static str) -> Self {
        Self { tally: Some(name), ..self }
    }

    /// It writes its first number in its cell.
    pub fn writes(self) -> Self {
        Self { writes: true, ..self }
    }

    /// It is no step of its own, but happens with the event before it.
    pub fn joined(self) -> Self {
        Self { joined: true, ..self }
    }

    /// It is about no cell in particular.
    pub fn aside(self) -> Self {
        Self { aside: true, ..self }
    }
}
