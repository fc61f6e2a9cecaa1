//! An answer as JSON, as words and a grid for the terminal, as a PNG, or as a page that replays
//! the search.
//!
//! A [`Scene`] pairs a question with its answer. Each problem tells its scene once: as a figure
//! of sentences and coloured cells, and as the steps of its reference search. The terminal, the PNG
//! and the page only draw those.
//!
//! ```
//! use mazeway::route::reference::Search;
//! use mazeway::view::Scene;
//! use mazeway::{Cell, Grid};
//!
//! let (grid, from, to): (Grid, _, _) = (".#.\n...".parse()?, Cell::new(0, 0), Cell::new(2, 0));
//! let path = mazeway::route(&grid, from, to)?;
//! let scene = Scene::route(&grid, from, to, Search::BreadthFirst, path.as_ref());
//! assert!(scene.explain(false).starts_with("The shortest walk takes 4 steps."));
//! assert!(scene.png().starts_with(b"\x89PNG"));
//! # Ok::<(), mazeway::Error>(())
//! ```

mod album;
mod escape;
mod evacuate;
mod figure;
mod json;
mod page;
mod palette;
mod png;
mod repair;
mod route;
mod terminal;
mod words;

pub use album::{Album, Format};
#[cfg(feature = "cli")]
pub(crate) use words::inert;

use crate::Path;
use crate::escape::Drainage;
use crate::evacuate::{Evacuation, Hazard, Meteor};
use crate::repair::Repair;
use crate::route::reference::Search;
use crate::{Cell, Direction, Grid};
use evacuate::{Flight, Threat};
use figure::Figure;
use json::{Object, World};
use page::Act;
use terminal::Terminal;

/// What one problem can tell of a question and its answer.
trait Story {
    /// The number that a judge expects.
    fn answer(&self) -> Option<usize>;
    /// Adds the witness to the JSON.
    fn witness(&self, object: &mut Object);
    fn figure(&self) -> Figure<'_>;
    /// The searches that lead up to `figure`.
    fn replay(&self, figure: &Figure) -> Vec<Act>;
}

/// A question and the answer that its solver gave, ready to be shown.
///
/// Making one costs nothing, and its JSON costs only its length. The other forms run the problem's
/// reference search, in time and memory that follow the size of the grid.
pub struct Scene<'a> {
    story: Box<dyn Story + 'a>,
    title: String,
    world: Option<World<'a>>,
}

impl<'a> Scene<'a> {
    fn new(story: impl Story + 'a) -> Self {
        Self { story: Box::new(story), title: String::new(), world: None }
    }

    /// The arguments and the answer of [`crate::repair()`].
    pub fn repair(
        grid: &'a Grid,
        start: Cell,
        exit: Cell,
        commands: &'a [Direction],
        repair: Option<&'a Repair>,
    ) -> Self {
        Self::new(repair::Mending { grid, start, exit, commands, repair })
    }

    /// The answer of [`crate::escape()`], which holds its question.
    pub fn escape(drainage: &'a Drainage) -> Self {
        Self::new(escape::Flow(drainage))
    }

    /// The argument and the answer of [`crate::evacuate::meteor_shower`].
    pub fn meteors(meteors: &'a [Meteor], walk: Option<&'a Evacuation>) -> Self {
        let threat = Threat::Meteors(meteors, Default::default());
        Self::new(Flight { threat, start: Cell::new(0, 0), depart: 0.0, walk })
    }

    /// The arguments and the answer of [`Hazard::evacuate`].
    pub fn hazard(hazard: &'a Hazard, start: Cell, depart: f64, walk: Option<&'a Evacuation>) -> Self {
        Self::new(Flight { threat: Threat::Raster(hazard), start, depart, walk })
    }

    /// A `path` that `search` found. Any shortest one will do for breadth-first search.
    pub fn route(grid: &'a Grid, from: Cell, to: Cell, search: Search, path: Option<&'a Path>) -> Self {
        Self::new(route::Trip { grid, from, to, search, path })
    }

    /// Names the scene, say after its file. Whatever `title` holds is shown as text.
    #[must_use]
    pub fn titled(self, title: &str) -> Self {
        Self { title: words::inert(title), ..self }
    }

    /// Adds `world_path` and `world_length` to the JSON of a walk, given where the `centre` of each
    /// cell is, and a cell's width and height.
    #[must_use]
    pub fn in_world(self, centre: &'a dyn Fn(Cell) -> [f64; 2], cell_size: [f64; 2]) -> Self {
        Self { world: Some(World { centre, cell_size }), ..self }
    }

    /// The edits, the cells that escape, or the steps; `None` if there is no way out.
    pub fn answer(&self) -> Option<usize> {
        self.story.answer()
    }

    /// Appends the answer and its witness as one line of JSON.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        let mut object = Object::open(out, self.answer(), self.world);
        self.story.witness(&mut object);
        object.close();
    }

    /// The answer and its reasons in words, with the grid if it is small and a part of it if not.
    /// With `in_colour` the text has ANSI styles.
    pub fn explain(&self, in_colour: bool) -> String {
        Terminal { title: &self.title, figure: &self.story.figure(), in_colour }.to_string()
    }

    /// A PNG file of the answer, with a legend.
    pub fn png(&self) -> Vec<u8> {
        png::encode(&png::draw(self), "")
    }

    /// A web page that replays the search. It needs no other file, and no network.
    pub fn html(&self) -> String {
        page::render(&[page::Chapter::new(self)], "")
    }
}
