//! The cells that a textbook search visits.

use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;

use super::{RouteView, name, scale};
use crate::route::reference::{Search, Step, search_between};
use crate::route::sparse::Sparse;
use crate::view::Context;
use crate::view::figure::{Panel, Shading};
use crate::view::palette::Ink;
use crate::{Cell, Path};

/// What a search saw.
pub(super) struct Visits {
    pub search: Search,
    /// For each cell reached, the steps to it or, for a search that uses costs, its cost in the unit shown.
    values: Sparse<f64>,
    pub greatest: f64,
    /// The least and the greatest x and y of those cells.
    corners: [Cell; 2],
    pub count: usize,
    pub path: Option<Path>,
}

impl RouteView<'_> {
    /// Runs a search, and tells `observe` each step with what is then known of its cell. Gives
    /// `None` if the search reaches more cells than are worth drawing.
    pub(super) fn visits(
        &self,
        search: Search,
        context: Context,
        mut observe: impl FnMut(Step, Visit),
    ) -> Option<Visits> {
        let (mut values, mut greatest, mut count) = (Sparse::new(self.terrain.shape()), 0f64, 0);
        let ([mut least, mut most], scale) = ([*self.starts.first()?; 2], scale(context.world));
        let area = self.terrain.shape().area();
        let outcome = search_between(self.searched(), &self.starts, &self.goals, search, |step| {
            let (cell, value) = match step {
                Step::Push { cell, from } => {
                    (cell, from.and_then(|from| values.get(from)).map_or(0.0, |n| n + 1.0))
                }
                Step::Improve { cell, cost, .. } => (cell, cost * scale),
                Step::Wall { cell, .. } | Step::Seen { cell, .. } | Step::Pop(cell) => {
                    observe(step, Visit { value: values.get(cell).unwrap_or(0.0), is_first: false });
                    return Continue(());
                }
            };
            let is_first = !values.has(cell);
            values.set(cell, value);
            observe(step, Visit { value, is_first });
            (greatest, count) = (greatest.max(value), count + usize::from(is_first));
            least = Cell::new(least.x.min(cell.x), least.y.min(cell.y));
            most = Cell::new(most.x.max(cell.x), most.y.max(cell.y));
            if context.can_visit(count, area) { Continue(()) } else { Break(()) }
        });
        let path = outcome.ok().filter(|_| context.can_visit(count, area))?.path;
        Some(Visits { search, values, greatest, corners: [least, most], count, path })
    }

    /// The visited cells, shaded by their values.
    pub(super) fn visited_panel(&self, visits: Visits, context: Context) -> Panel<'_> {
        let (shading, values) = (Shading::new(Ink::Visited, [0.0, visits.greatest]), Rc::new(visits.values));
        let (label, meaning): (String, String) = match (visits.search, context.world) {
            (Search::BreadthFirst | Search::DepthFirst, _) => {
                ("steps from the start: {}".into(), "steps".into())
            }
            _ if !self.searched().is_uniform() => ("reached at a cost of {}".into(), "cost".into()),
            (_, None) => ("reached after {} cells".into(), "distance".into()),
            (_, Some(world)) => {
                (format!("reached after {{}} {}", world.unit()), format!("distance in {}", world.unit()))
            }
        };
        let described = values.clone();
        let mut panel = self.panel(move |cell| values.get(cell).map(|value| shading.tile(value)));
        panel.caption = name(visits.search).into();
        panel.describe(label, move |cell| described.get(cell));
        panel.legend.insert(0, shading.legend(format!("visited, by {meaning} from the start")));
        let start = self.path.map_or(self.starts[0], |path| path[0]);
        panel.focus = Some((start, panel.extent.around(visits.corners, 3)));
        panel
    }
}

/// The cell of a step, as the search now knows it.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub value: f64,
    /// Whether this step is the first to reach it.
    pub is_first: bool,
}
