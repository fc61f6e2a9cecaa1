//! A web page that replays searches. Rust records what happens, as packed events and the
//! templates of their sentences; the page's script only draws them.

mod kind;
mod pack;
mod track;

pub use kind::{Kind, List};
pub use track::{Recorder, Track};

use askama::Template;
use serde::Serialize;
use serde_json::json;

use super::Scene;
use super::figure::{Figure, Stroke, Table, runs};
use super::palette::{Ink, SHADES, Theme, Tone};

/// The script, in the order that its parts need each other.
const SCRIPT: &str = concat!(include_str!("track.js"), include_str!("board.js"), include_str!("player.js"));
const STYLE: &str = include_str!("page.css");

/// Searches that run side by side, in step.
#[derive(Serialize)]
pub struct Act {
    pub name: &'static str,
    pub tracks: Vec<Track>,
}

/// One scene of a page.
pub struct Chapter {
    title: String,
    headline: String,
    notes: Vec<String>,
    diff: Vec<(String, Ink)>,
    table: Table,
    /// JSON.
    acts: String,
}

impl Chapter {
    pub fn new(scene: &Scene) -> Self {
        let figure = scene.story.figure();
        let acts = embed(scene.story.replay(&figure));
        let Figure { headline, notes, diff, table, .. } = figure;
        Self { title: scene.title.clone(), headline, notes, diff: runs(&diff), table, acts }
    }

    /// About how much it adds to a page.
    pub fn bytes(&self) -> usize {
        self.acts.len()
    }
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    chapters: &'a [Chapter],
    footnote: &'a str,
    /// JSON.
    palette: String,
}

pub fn render(chapters: &[Chapter], footnote: &str) -> String {
    let theme = |theme| {
        let colours =
            |pick: fn(Tone, Theme) -> [u8; 3]| Vec::from_iter(Tone::all().map(|tone| pick(tone, theme)));
        json!({ "fills": colours(Tone::rgb), "contrasts": colours(Tone::contrast) })
    };
    let arrows: Vec<_> = (0..9).map(|place| Stroke::arrow(place % 3 - 1, place / 3 - 1)).collect();
    let (light, dark) = (theme(Theme::Light), theme(Theme::Dark));
    let palette =
        json!({ "inks": Ink::ALL, "shades": SHADES, "light": light, "dark": dark, "arrows": arrows });
    Page { chapters, footnote, palette: embed(palette) }.to_string()
}

/// JSON that cannot end the script element that holds it.
fn embed(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("plain data can always be written to memory").replace('<', "\\u003c")
}
