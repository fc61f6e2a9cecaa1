//! The view of a grid of letters that is too large to find its basins at about the cost of its count.
//! It shows which cells lead out, and one loop.

use serde::Serialize;

use super::figure::{CellSet, Figure, Label, LegendEntry, Panel, Tile};
use super::page::Tab;
use super::palette::Ink;
use super::words::{count, grouped};
use super::{Answer, Context, Medium, Scene, View, World, json};
use crate::Cell;
use crate::escape::{Arrow, Arrows, EscapingCells, PackedArrows};

/// The search for a loop takes at most one step for this many cells, and so less time than reading them.
const CELLS_A_STEP: usize = 16;

impl Scene<'_> {
    /// Solves `letters` in as much detail as a terminal or a picture can afford, and passes the scene
    /// to `show`. Its JSON may hold only the answer.
    pub(crate) fn with_letters<T>(
        letters: PackedArrows,
        for_picture: bool,
        show: impl FnOnce(Scene) -> T,
    ) -> T {
        let medium = if for_picture { Medium::Picture } else { Medium::Text };
        if (Context { medium, world: None }).can_search(letters.shape().area()) {
            let arrows = Arrows::from_fn(letters.shape(), |cell| Arrow::Flow(letters.direction(cell).into()));
            show(Scene::escape(&crate::escape(&arrows)))
        } else {
            show(Scene::new(CountView(&EscapingCells::new(letters))))
        }
    }
}

#[derive(Serialize)]
struct Json {
    answer: usize,
}

struct CountView<'a>(&'a EscapingCells);

impl View for CountView<'_> {
    fn answer(&self) -> Option<Answer> {
        Some(self.0.count().into())
    }

    fn write_json(&self, _: Option<World>, out: &mut Vec<u8>) {
        json::write(out, &Json { answer: self.0.count() });
    }

    fn figure(&self, context: Context) -> Figure<'_> {
        let (escaping, shape) = (self.0, self.0.shape());
        let (out, trapped) = (escaping.count(), escaping.first_trapped());
        let lead = if out == 1 { "leads" } else { "lead" };
        let headline = format!("{} of {} {lead} out.", grouped(out), count(shape.area(), "cell"));

        let (mut on_loop, mut focus) = (CellSet::default(), trapped);
        let mut note = String::from("There is no loop.");
        if let Some(trapped) = trapped {
            note = format!("Loops trap the other {}.", count(shape.area() - out, "cell"));
            note += &match self.loop_after(trapped) {
                Some(first) => {
                    self.path(first).take_while(|&cell| on_loop.insert(cell)).for_each(drop);
                    focus = Some(first);
                    format!(
                        " One loop, of {}, runs through {}.",
                        count(on_loop.count(), "cell"),
                        context.place(first)
                    )
                }
                None => format!(
                    " One of those is {}, whose path is too long to follow here.",
                    context.place(trapped)
                ),
            };
        }
        let hint = "The grid is too large to list its loops and outlets here; the JSON output counts them.";

        let legend = [
            (Ink::ToEdge, "leads off the edge"),
            (Ink::Trapped, "is trapped by a loop"),
            (Ink::Loop, "on that one loop"),
        ];
        let (corners, always_visible) = (on_loop.bounds().corners(), on_loop.samples());
        let mut panel = Panel::new(
            shape,
            legend.map(|(ink, meaning)| LegendEntry::swatch(ink, meaning)).into(),
            move |cell| {
                let (dx, dy) = escaping.direction(cell).delta();
                let label = if shape.offset(cell, (dx, dy)).is_some() {
                    Label::Arrow(dx, dy)
                } else {
                    Label::Outlet(dx, dy)
                };
                let trapped = || if on_loop.contains(cell) { Ink::Loop } else { Ink::Trapped };
                Tile::labelled(if escaping.contains(cell) { Ink::ToEdge } else { trapped() }, label)
            },
        );
        panel.always_visible = always_visible;
        panel.focus_on(focus.unwrap_or(Cell::new(0, 0)), corners);
        Figure::new(headline, vec![note, hint.into()], vec![panel])
    }

    fn replay(&self, _: &Figure, _: Context) -> Vec<Tab> {
        Vec::new()
    }
}

impl CountView<'_> {
    fn path(&self, first: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(first), |&cell| {
            self.0.shape().offset(cell, self.0.direction(cell).delta())
        })
    }

    /// A cell of the loop that `trapped` leads into, if that is found soon. This is Brent's method:
    /// wait at the cells after 1, 2, 4… steps, until the path comes back to one.
    fn loop_after(&self, trapped: Cell) -> Option<Cell> {
        let mut waiting = None;
        for (steps, cell) in (1_usize..).zip(self.path(trapped)).take(self.0.shape().area() / CELLS_A_STEP) {
            if waiting == Some(cell) {
                return waiting;
            }
            if steps.is_power_of_two() {
                waiting = Some(cell);
            }
        }
        None
    }
}
