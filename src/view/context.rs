//! What a figure is drawn for: the medium, which limits the work worth doing, and the coordinates.

use serde::Serialize;

use super::figure::Extent;
use super::words;
use crate::Cell;
use crate::geo::Transform;

/// A terminal draws a grid whole if it is no larger than a judge's maze, in characters and lines.
pub const LARGEST_TEXT: [usize; 2] = [104, 50];

/// Where a figure will be shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    /// A terminal, which shows at most a few thousand cells.
    Text,
    /// A PNG or a page, which show a few million.
    Picture,
}

/// Where cells lie in a map's own coordinates.
#[derive(Debug, Clone, Copy)]
pub struct World {
    pub transform: Transform,
    /// The symbol of their unit, or nothing if it is not known.
    pub unit: &'static str,
}

impl World {
    /// The middle of `cell`, without the noise of rounding in its last digits.
    pub fn centre(self, cell: Cell) -> [f64; 2] {
        self.transform.centre(cell).map(without_noise)
    }

    /// The length of the straight lines from each of `cells` to the next. Steps are counted and
    /// then multiplied, so that a long path gathers no rounding errors.
    pub fn length(self, cells: &[Cell]) -> f64 {
        let [width, height] = self.transform.cell_size();
        let (mut columns, mut rows, mut diagonals, mut slanted) = (0, 0, 0, 0.0);
        for step in cells.windows(2) {
            match (step[0].x.abs_diff(step[1].x), step[0].y.abs_diff(step[1].y)) {
                (dx, 0) => columns += dx,
                (0, dy) if width == height => columns += dy,
                (0, dy) => rows += dy,
                (1, 1) => diagonals += 1,
                (dx, dy) => slanted += (dx as f64 * width).hypot(dy as f64 * height),
            }
        }
        columns as f64 * width + rows as f64 * height + diagonals as f64 * width.hypot(height) + slanted
    }

    /// `30.6 m`, for a length in the map's own unit.
    pub fn measure(self, length: f64) -> String {
        format!("{} {}", words::decimal(length), self.unit())
    }

    pub fn unit(self) -> &'static str {
        if self.unit.is_empty() { "map units" } else { self.unit }
    }

    /// How many decimals tell the middle of a cell from that of the next.
    pub fn decimals(self) -> usize {
        let [width, height] = self.transform.cell_size();
        (1.0 - width.min(height).log10().floor()).clamp(0.0, 12.0) as usize
    }
}

/// `value` to twelve decimals, which is all that a transform's arithmetic leaves true.
pub fn without_noise(value: f64) -> f64 {
    if value.abs() < 1e3 { (value * 1e12).round() / 1e12 } else { value }
}

/// What a view is told about the figure that is wanted.
#[derive(Debug, Clone, Copy)]
pub struct Context {
    pub medium: Medium,
    pub world: Option<World>,
}

impl Context {
    /// Whether the figure is for a terminal. Then leave out what only a whole picture would show.
    pub fn is_text(self) -> bool {
        self.medium == Medium::Text
    }

    /// The most cells that a search may cover only to be drawn. A reference search is tens of times
    /// slower than the solver, so it gets a judge's largest grid for a terminal, and as many cells as a
    /// picture has pixels.
    pub fn most_searched(self) -> usize {
        if self.is_text() { 512 * 512 } else { 1500 * 1500 }
    }

    /// Whether it is worth running a reference search over so many `cells`.
    pub fn can_search(self, cells: usize) -> bool {
        cells <= self.most_searched()
    }

    /// As [`Self::can_search`], for a search that keeps its cells in a hash table, at ten times the cost.
    /// For a terminal it must take no more than a few times as long as the command takes to start.
    pub fn can_search_sparse(self, cells: usize) -> bool {
        cells <= if self.is_text() { 128 * 128 } else { 512 * 512 }
    }

    /// Whether a search that can be stopped may go on after `visited` cells, of a grid of `area` cells.
    /// On a grid that is too large to search whole, only a search that stays local is worth drawing.
    pub fn can_visit(self, visited: usize, area: usize) -> bool {
        self.can_search(area) || Self { medium: Medium::Picture, ..self }.can_search_sparse(visited)
    }

    /// The part of `extent` that may be drawn: all of it, or in a terminal the part round `focus`.
    pub fn shown(self, extent: Extent, focus: Cell) -> Extent {
        if self.is_text() { extent.excerpt(focus, LARGEST_TEXT) } else { extent }
    }

    /// A place in a sentence: `(40,267)`, or with a world `(2.025, 1.975) [cell 40,267]`.
    pub fn place(self, cell: Cell) -> String {
        match self.world {
            Some(_) => format!("({}) [cell {cell}]", self.coordinates(cell)),
            None => words::at(cell),
        }
    }

    /// A place in a table: `40,267`, or with a world `2.025, 1.975`.
    pub fn coordinates(self, cell: Cell) -> String {
        let Some(world) = self.world else { return cell.to_string() };
        world.centre(cell).map(|value| words::rounded(value, world.decimals())).join(", ")
    }

    /// The length of a path or of a line of waypoints: `12.2426 cells`, or with a world `0.612 m`.
    pub fn length(self, cells: &[Cell]) -> String {
        let in_cells = World { transform: Transform::north_up([0.0; 2], [1.0; 2]), unit: "cells" };
        let world = self.world.unwrap_or(in_cells);
        match world.length(cells) {
            1.0 if self.world.is_none() => "1 cell".into(),
            length => world.measure(length),
        }
    }

    /// The rulers along the top and the left of `extent`. On a rotated map they count cells.
    pub fn rulers(self, extent: Extent) -> [Ruler; 2] {
        let upright =
            self.world.filter(|world| world.transform.column[1] == 0.0 && world.transform.row[0] == 0.0);
        [0, 1].map(|axis| match upright {
            Some(World { transform, .. }) => Ruler {
                first: transform.point(extent.origin.map(|at| at as f64))[axis],
                per_cell: [transform.column, transform.row][axis][axis],
                counts_cells: false,
            },
            None if axis == 1 && extent.y_up => {
                let first = (extent.origin[1] + extent.size[1]) as f64 - 0.5;
                Ruler { first, per_cell: -1.0, counts_cells: true }
            }
            None => Ruler { first: extent.origin[axis] as f64 - 0.5, per_cell: 1.0, counts_cells: true },
        })
    }
}

/// The coordinates along one side of a drawing.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Ruler {
    /// The value at the left or the top edge, and its change from one cell to the next.
    first: f64,
    per_cell: f64,
    counts_cells: bool,
}

impl Ruler {
    /// Round values that are at least `apart` cells from each other, along a side of so many
    /// `cells`. Each comes with its distance from the edge, in cells.
    pub fn ticks(self, cells: usize, apart: f64) -> impl Iterator<Item = (f64, String)> {
        let least = apart * self.per_cell.abs();
        let every = words::round_up(if self.counts_cells { least.max(1.0) } else { least });
        let last = self.first + cells as f64 * self.per_cell;
        let [low, high] = [self.first.min(last) / every, self.first.max(last) / every];
        let decimals = (-every.log10().floor()).max(0.0) as usize;
        (low.ceil() as i64..=high.floor() as i64).take(cells.max(64)).map(move |tick| {
            let value = tick as f64 * every;
            ((value - self.first) / self.per_cell, words::rounded(value, decimals))
        })
    }
}
