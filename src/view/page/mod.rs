//! A web page that replays searches. Rust records what happens, as packed events and the
//! templates of their sentences; the page's script only draws them.

mod board;
mod event;
mod menu;
mod pack;
mod recording;

pub use event::{EventKind, List};
pub use recording::{Recorder, Recording};

use askama::Template;
use serde::Serialize;
use serde_json::json;

use super::figure::{Figure, Label, Table, runs};
use super::palette::{Ink, SHADES, Theme, Tone};
use super::{Medium, Scene};
use crate::geo::Transform;

/// The script, in the order that its parts need each other.
const SCRIPT: &str = concat!(
    include_str!("unpack.js"),
    include_str!("recording.js"),
    include_str!("viewport.js"),
    include_str!("board.js"),
    include_str!("pane.js"),
    include_str!("player.js")
);
const STYLE: &str = include_str!("page.css");

/// One tab of a page: searches that run side by side, in step, on the same extent.
#[derive(Serialize)]
pub struct Tab {
    pub name: &'static str,
    pub recordings: Vec<Recording>,
}

/// One scene of a page.
pub struct Case {
    title: String,
    headline: String,
    notes: Vec<String>,
    diff: Vec<(String, Ink)>,
    table: Table,
    /// JSON.
    tabs: String,
}

impl Case {
    pub fn new(scene: &Scene) -> Self {
        let context = scene.context(Medium::Picture);
        let figure = scene.view.figure(context);
        let mut tabs = scene.view.replay(&figure, context);
        if tabs.is_empty() {
            let still = |panel| {
                let mut recording = Recording::still(panel, figure.headline.clone());
                if scene.view.has_search() {
                    recording.remark("The search is too large to replay, so only the answer is shown.");
                }
                recording
            };
            tabs.push(Tab { name: "The answer", recordings: figure.panels.iter().map(still).collect() });
        }
        let rulers = |tab: &Tab| tab.recordings.first().map(|recording| context.rulers(recording.extent));
        let world = context.world.map(|world| {
            let Transform { origin, column, row, .. } = world.transform;
            json!({ "origin": origin, "column": column, "row": row, "unit": world.unit(), "decimals": world.decimals() })
        });
        let tabs =
            embed(json!({ "rulers": Vec::from_iter(tabs.iter().map(rulers)), "world": world, "tabs": tabs }));
        let Figure { headline, notes, diff, table, .. } = figure;
        Self { title: scene.title.clone(), headline, notes, diff: runs(&diff), table, tabs }
    }

    /// About how much it adds to a page.
    pub fn bytes(&self) -> usize {
        self.tabs.len()
    }
}

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    cases: &'a [Case],
    /// Their names in the menu.
    names: Vec<String>,
    footnote: &'a str,
    /// JSON.
    palette: String,
}

pub fn render(cases: &[Case], footnote: &str) -> String {
    let theme = |theme| {
        let colours =
            |pick: fn(Tone, Theme) -> [u8; 3]| Vec::from_iter(Tone::all().map(|tone| pick(tone, theme)));
        json!({ "fills": colours(Tone::rgb), "contrasts": colours(Tone::contrast) })
    };
    let arrows: Vec<_> = board::arrows().map(Label::lines).collect();
    let (light, dark) = (theme(Theme::Light), theme(Theme::Dark));
    let palette =
        json!({ "inks": Ink::ALL, "shades": SHADES, "light": light, "dark": dark, "arrows": arrows });
    let names = menu::names(&Vec::from_iter(cases.iter().map(|case| &*case.title)));
    Page { cases, names, footnote, palette: embed(palette) }.to_string()
}

/// JSON that cannot end the script element that holds it.
fn embed(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("plain data can always be written to memory").replace('<', "\\u003c")
}
