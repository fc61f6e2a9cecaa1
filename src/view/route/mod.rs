//! The story of a route: the walk, and the cells that the search visited to find it.

mod replay;

use super::Story;
use super::figure::{Figure, Key, Label, Mark, Panel, Tile, Walk, Window};
use super::json::Object;
use super::page::Act;
use super::palette::Ink;
use super::words::{at, count, grouped};
use crate::route::reference::{self, Search, Step};
use crate::{Cell, Grid};
use crate::{Path, route};

pub struct Trip<'a> {
    pub grid: &'a Grid,
    pub from: Cell,
    pub to: Cell,
    pub search: Search,
    pub path: Option<&'a Path>,
}

/// What a search saw.
struct Survey {
    /// For each cell in row order, the steps that the search took to it.
    depths: Vec<Option<u32>>,
    deepest: f64,
    visited: usize,
    path: Option<Path>,
}

impl Story for Trip<'_> {
    fn answer(&self) -> Option<usize> {
        self.path.map(Path::steps)
    }

    fn witness(&self, object: &mut Object) {
        object.path(self.path.map(Path::cells));
    }

    fn figure(&self) -> Figure<'_> {
        let Self { grid, from, to, search, .. } = *self;
        let Some(path) = self.path else { return parted(grid, self.marks()) };
        let survey = self.survey(search, |_, _| ());
        let steps = count(path.steps(), "step");
        let open = grid.open_rows().flatten().filter(|&&open| open).count();
        let mut note = format!(
            "{} visited {} of the {} on its way from {} to {}.",
            name(search),
            grouped(survey.visited),
            count(open, "open cell"),
            at(from),
            at(to)
        );
        let headline = match (search, route::distance(grid, from, to)) {
            (Search::DepthFirst, Ok(Some(least))) => {
                note += &format!(" The shortest walk takes {}.", count(least, "step"));
                format!("Depth-first search finds a walk of {steps}.")
            }
            _ => format!("The shortest walk takes {steps}."),
        };
        Figure::new(headline, vec![note], vec![self.panel(survey, Some(path))])
    }

    fn replay(&self, figure: &Figure) -> Vec<Act> {
        let tracks = [Search::BreadthFirst, Search::DepthFirst].map(|search| self.track(search, figure));
        vec![Act { name: "Both searches", tracks: tracks.into() }]
    }
}

impl Trip<'_> {
    fn marks(&self) -> [Mark; 2] {
        [Mark::badge(self.from, 'S', Ink::Start, "start"), Mark::badge(self.to, 'G', Ink::Goal, "goal")]
    }

    /// Runs a search, telling `observe` each step and how deep its cell is.
    fn survey(&self, search: Search, mut observe: impl FnMut(Step, u32)) -> Survey {
        let shape = self.grid.shape();
        let (mut depths, mut deepest) = (vec![None; shape.area()], 0);
        let outcome = reference::search(self.grid, self.from, self.to, search, |step| {
            let (Step::Push { cell, .. }
            | Step::Wall { cell, .. }
            | Step::Seen { cell, .. }
            | Step::Pop(cell)) = step;
            if let Step::Push { from, .. } = step {
                let depth = from.and_then(|from| depths[shape.index(from)]).map_or(0, |depth| depth + 1);
                (depths[shape.index(cell)], deepest) = (Some(depth), deepest.max(depth));
            }
            observe(step, depths[shape.index(cell)].unwrap_or(0));
        });
        let (path, visited) = outcome.map_or((None, 0), |outcome| (outcome.path, outcome.visited));
        Survey { depths, deepest: deepest.into(), visited, path }
    }

    fn panel(&self, Survey { depths, deepest, .. }: Survey, path: Option<&Path>) -> Panel<'_> {
        let shape = self.grid.shape();
        let visited = shape.cells().zip(&depths).filter_map(|(cell, depth)| depth.map(|_| cell));
        let busy = Window::from(shape).round(visited, 3);
        let mut panel = maze(self.grid, move |cell| {
            let depth = f64::from(depths[shape.index(cell)]?);
            Some(Tile::labelled(Ink::Visited.at(depth, deepest), Label::Number(depth)))
        });
        panel
            .meanings
            .insert(0, Key::ramp(Ink::Visited, ["0".into(), count(deepest as usize, "step")], "visited"));
        panel.marks.extend(self.marks());
        panel.walks.extend(path.map(|path| Walk::answer(path.cells().into(), "the walk")));
        panel.focus = Some((self.from, busy));
        panel
    }
}

fn name(search: Search) -> &'static str {
    if search == Search::BreadthFirst { "Breadth-first search" } else { "Depth-first search" }
}

/// The walls of `grid`, with whatever `tile` gives on the open cells.
pub fn maze<'a>(grid: &'a Grid, tile: impl Fn(Cell) -> Option<Tile> + 'a) -> Panel<'a> {
    let meanings = vec![Key::swatch(Ink::Open, "open"), Key::swatch(Ink::Wall, "wall")];
    Panel::new(grid.shape(), meanings, move |cell| {
        if grid.is_open(cell) { tile(cell).unwrap_or(Tile::plain(Ink::Open)) } else { Tile::plain(Ink::Wall) }
    })
}

/// Why no walk joins two marked cells: the region that walls leave to each.
pub fn parted(grid: &Grid, marks: [Mark; 2]) -> Figure<'_> {
    let regions = marks.map(|mark| route::distances(grid, &[mark.cell]).ok());
    let is_in =
        move |side: usize, cell| regions[side].as_ref().is_some_and(|region| region.get(cell).is_some());
    let cells = [0, 1].map(|side| grid.shape().cells().filter(|&cell| is_in(side, cell)).count());
    let smaller = usize::from(cells[1] < cells[0]);
    let enclosed: Vec<Cell> = grid.shape().cells().filter(|&cell| is_in(smaller, cell)).collect();

    let mut panel = maze(grid, move |cell| {
        (0..2).find(|&side| is_in(side, cell)).map(|side| Tile::plain([Ink::Visited, Ink::Safe][side]))
    });
    let regions = [(Ink::Visited, "can be reached"), (Ink::Safe, "the far side of the walls")];
    panel.meanings.splice(..0, regions.map(|(ink, meaning)| Key::swatch(ink, meaning)));
    panel.marks.extend(marks);
    panel.focus_on(marks[smaller].cell, enclosed);

    let [start, goal] = marks;
    let headline =
        format!("There is no way out: walls part the {} from the {}.", start.meaning, goal.meaning);
    let [near, far] = cells.map(|cells| count(cells, "cell"));
    let note = format!(
        "From {} one can reach {near}. The {} at {} lies in another region, of {far}.",
        at(start.cell),
        goal.meaning,
        at(goal.cell)
    );
    Figure::new(headline, vec![note], vec![panel])
}
