//! An answer as JSON, as words and a grid for the terminal, as a PNG, or as a page that replays
//! the search.
//!
//! A [`Scene`] pairs a question with its answer. Each problem describes its scene once: as a figure
//! of sentences and coloured cells, and as the steps of its reference search. The terminal, the PNG
//! and the page only draw those. To add a view, add a folder like `route`, which implements `View`
//! and gives [`Scene`] a constructor.
//!
//! ```
//! use mazeway::view::Scene;
//!
//! let drainage = mazeway::escape(&"LRRL".parse()?);
//! let scene = Scene::escape(&drainage);
//! assert!(scene.explain(false).starts_with("1 of 4 cells leads out."));
//! assert!(scene.png().starts_with(b"\x89PNG"));
//! # Ok::<(), mazeway::Error>(())
//! ```

mod album;
mod answer;
mod context;
mod escape;
#[cfg(feature = "cli")]
mod escape_count;
mod evacuate;
mod figure;
mod json;
mod page;
mod palette;
mod png;
mod repair;
mod route;
mod terminal;
mod walls;
mod words;

pub use album::{Album, Format};
pub use answer::Answer;
pub use escape::Gauge;
pub use evacuate::{PlanReport, Start};
#[cfg(feature = "cli")]
pub(crate) use {context::without_noise, words::escape_controls};

use crate::geo::Transform;
use context::{Context, Medium, World};
use figure::Figure;
use page::Tab;
use terminal::Terminal;

/// How one problem shows a question and its answer.
trait View {
    /// The number that is printed when nothing more is asked for.
    fn answer(&self) -> Option<Answer>;

    /// That number where lengths are in the units of a `world`.
    fn answer_in(&self, _world: World) -> Option<Answer> {
        self.answer()
    }

    /// Appends the answer and its witness, as a struct of its own passed to [`json::write`].
    fn write_json(&self, world: Option<World>, out: &mut Vec<u8>);

    /// The answer in words and drawings. It must cost little more than the answer did: panels look
    /// cells up as they are drawn, and [`Context`] says when more work is affordable.
    fn figure(&self, context: Context) -> Figure<'_>;

    /// The searches that lead up to `figure`, where [`Context::can_search`] allows them. With none,
    /// the page shows only the figure, and says that the search is too large to replay.
    fn replay(&self, figure: &Figure, context: Context) -> Vec<Tab>;

    /// Whether the answer comes from one search that a small input would replay.
    fn has_search(&self) -> bool {
        true
    }
}

/// A question and the answer that its solver gave, ready to be shown.
///
/// Making one costs nothing, and its JSON costs only its length. An explanation costs about as much
/// as the answer did, and a picture adds a cost that follows its pixels.
pub struct Scene<'a> {
    view: Box<dyn View + 'a>,
    title: String,
    world: Option<World>,
}

impl<'a> Scene<'a> {
    fn new(view: impl View + 'a) -> Self {
        Self { view: Box::new(view), title: String::new(), world: None }
    }

    /// Names the scene, say after its file. Whatever `title` holds is shown as text.
    #[must_use]
    pub fn titled(self, title: &str) -> Self {
        Self { title: words::escape_controls(title), ..self }
    }

    /// Gives places and lengths in the coordinates of `transform` too. `unit` is their symbol, such
    /// as `m`, or is empty if that is not known.
    #[must_use]
    pub fn in_world(self, transform: Transform, unit: &'static str) -> Self {
        Self { world: Some(World { transform, unit }), ..self }
    }

    /// The edits, the cells that escape, or the cost of the route; `None` if there is no way out.
    pub fn answer(&self) -> Option<Answer> {
        self.world.map_or_else(|| self.view.answer(), |world| self.view.answer_in(world))
    }

    /// Appends the answer and its witness as one line of JSON.
    pub fn write_json(&self, out: &mut Vec<u8>) {
        self.view.write_json(self.world, out);
    }

    /// The answer and its reasons in words, with the grid if it is small and a part of it if not.
    /// With `in_colour` the text has ANSI styles.
    pub fn explain(&self, in_colour: bool) -> String {
        let context = self.context(Medium::Text);
        Terminal { title: &self.title, figure: &self.view.figure(context), context, in_colour }.to_string()
    }

    /// A PNG file of the answer, with a legend.
    pub fn png(&self) -> Vec<u8> {
        png::encode(&png::draw(self), "")
    }

    /// A web page that replays the search. It needs no other file, and no network.
    pub fn html(&self) -> String {
        page::render(&[page::Case::new(self)], "")
    }

    fn context(&self, medium: Medium) -> Context {
        Context { medium, world: self.world }
    }
}
