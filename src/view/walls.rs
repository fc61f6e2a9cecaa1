//! Drawings of a grid of walls, which routes and repairs share.

use std::collections::VecDeque;

use super::Context;
use super::figure::{CellSet, Figure, LegendEntry, Marker, Panel, Tile};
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
    let most = context.most_searched();
    let regions = [start, goal].map(|end| region(grid, end.cell, most));
    let [near, far] = regions.each_ref().map(|region| match region.count() {
        cells if cells <= most => count(cells, "cell"),
        _ => format!("more than {}", count(most, "cell")),
    });
    let mut note = format!(
        "The region of the {}, {}, has {near}. The {} at {} lies in another region, of {far}.",
        start.meaning,
        context.place(start.cell),
        goal.meaning,
        context.place(goal.cell)
    );
    if regions.iter().any(|region| region.count() > most) {
        note += " Of so large a region, only the nearest cells are coloured.";
    }

    let smaller = usize::from(regions[1].count() < regions[0].count());
    let (focus, corners) = (ends[smaller].cell, regions[smaller].bounds().corners());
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

/// The open cells that are joined to `first`, or just over `most` of the nearest.
fn region(grid: &Grid, first: Cell, most: usize) -> CellSet {
    let (mut region, mut queue) = (CellSet::default(), VecDeque::from([first]));
    region.insert(first);
    while let Some(cell) = queue.pop_front().filter(|_| region.count() <= most) {
        queue.extend(grid.neighbours(cell).filter(|&next| region.insert(next)));
    }
    region
}
