//! Drawings of a grid of walls, which routes and repairs share.

use super::Context;
use super::figure::{Figure, LegendEntry, Marker, Panel, Tile};
use super::palette::Ink;
use super::words::count;
use crate::{Cell, Grid};

/// The walls of `grid`, with whatever `tile` gives on the open cells.
pub fn walls<'a>(grid: &'a Grid, tile: impl Fn(Cell) -> Option<Tile> + 'a) -> Panel<'a> {
    let legend = vec![LegendEntry::swatch(Ink::Open, "open"), LegendEntry::swatch(Ink::Wall, "wall")];
    Panel::new(grid.shape(), legend, move |cell| {
        if grid.is_open(cell) { tile(cell).unwrap_or(Tile::plain(Ink::Open)) } else { Tile::plain(Ink::Wall) }
    })
}

/// Why no path joins two marked cells: the region that walls leave to each. Four and eight moves
/// give the same regions, since a diagonal step needs both cells beside it to be open.
pub fn separated<'a>(grid: &'a Grid, ends: [Marker; 2], context: Context) -> Figure<'a> {
    let [start, goal] = &ends;
    let headline =
        format!("There is no path: walls separate the {} from the {}.", start.meaning, goal.meaning);
    let regions = [start, goal].map(|end| Region::around(grid, end.cell, context.most_searched()));
    let [near, far] = regions.each_ref().map(Region::size);
    let note = format!(
        "The region of the {}, {}, has {near}. The {} at {} lies in another region, of {far}.",
        start.meaning,
        context.place(start.cell),
        goal.meaning,
        context.place(goal.cell)
    );

    let smaller = usize::from(regions[1].cells < regions[0].cells);
    let (focus, corners) = (ends[smaller].cell, regions[smaller].corners);
    let inks = [Ink::Visited, Ink::Clear];
    let legend =
        [0, 1].map(|end| LegendEntry::swatch(inks[end], format!("joined to the {}", ends[end].meaning)));
    let mut panel = walls(grid, move |cell| {
        (0..2).find(|&end| regions[end].contains(cell)).map(|end| Tile::plain(inks[end]))
    });
    panel.legend.splice(..0, legend);
    panel.markers.extend(ends);
    panel.focus_on(focus, corners);
    Figure::new(headline, vec![note], vec![panel])
}

/// The open cells that are joined to one cell, or the nearest of them if they are too many.
struct Region {
    /// A bit for each cell of each square of 8 by 8 that the region enters.
    squares: foldhash::HashMap<[usize; 2], u64>,
    cells: usize,
    is_whole: bool,
    /// The least and the greatest x and y.
    corners: [Cell; 2],
}

impl Region {
    fn around(grid: &Grid, first: Cell, most_cells: usize) -> Self {
        let mut region = Self { squares: Default::default(), cells: 0, is_whole: true, corners: [first; 2] };
        let mut queue = std::collections::VecDeque::from([first]);
        region.insert(first);
        while let Some(cell) = queue.pop_front().filter(|_| region.is_whole) {
            queue.extend(grid.neighbours(cell).filter(|&next| region.insert(next)));
            region.is_whole = region.cells <= most_cells;
        }
        region
    }

    /// Adds `cell`, and returns whether it is new.
    fn insert(&mut self, cell: Cell) -> bool {
        let square = self.squares.entry([cell.x / 8, cell.y / 8]).or_default();
        let is_new = *square & bit(cell) == 0;
        *square |= bit(cell);
        self.cells += usize::from(is_new);
        let [least, most] = &mut self.corners;
        *least = Cell::new(least.x.min(cell.x), least.y.min(cell.y));
        *most = Cell::new(most.x.max(cell.x), most.y.max(cell.y));
        is_new
    }

    fn contains(&self, cell: Cell) -> bool {
        self.squares.get(&[cell.x / 8, cell.y / 8]).is_some_and(|square| square & bit(cell) != 0)
    }

    fn size(&self) -> String {
        let cells = count(self.cells, "cell");
        if self.is_whole { cells } else { format!("at least {cells} (only those are coloured)") }
    }
}

fn bit(cell: Cell) -> u64 {
    1 << (cell.y % 8 * 8 + cell.x % 8)
}
