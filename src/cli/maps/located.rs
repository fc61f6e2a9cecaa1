//! Points whose cells have been found, with what they carry into `--out`.

use std::path::PathBuf;

use serde_json::Value;

use crate::Cell;

/// The points of one flag, in the order given.
#[derive(Default)]
pub struct Located {
    pub sites: Vec<Site>,
    /// The names of the values that the sites carry into `--out`.
    pub(super) columns: Vec<String>,
}

/// One point, and where it turned out to be.
pub struct Site {
    pub status: Status,
    /// Where it was given, in columns and rows from the outer corner of the first cell, unless it is
    /// outside the coordinate system.
    pub place: Option<[f64; 2]>,
    /// The file that lists it, or `None` if it was typed.
    pub file: Option<PathBuf>,
    /// Its coordinates as they were given.
    pub given: [f64; 2],
    /// It may end before the columns do.
    pub(super) values: Vec<Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// In this open cell, after any snapping.
    Open(Cell),
    OnWall,
    OffMap,
}

impl Site {
    /// Its cell, unless it is on a wall or off the map.
    pub fn cell(&self) -> Option<Cell> {
        if let Status::Open(cell) = self.status { Some(cell) } else { None }
    }
}

impl Located {
    /// The cells of the points that have one.
    pub fn cells(&self) -> Vec<Cell> {
        self.sites.iter().filter_map(Site::cell).collect()
    }

    /// Each point's value in the column called `name`, in any letter case, if there is such a column.
    pub fn column(&self, name: &str) -> Option<impl Iterator<Item = &Value>> {
        let column = self.columns.iter().position(|column| column.to_lowercase() == name.to_lowercase())?;
        Some(self.sites.iter().map(move |site| site.values.get(column).unwrap_or(&Value::Null)))
    }

    /// The columns and values of the first point in `cell` that a file lists.
    pub fn listed_at(&self, cell: Cell) -> impl Iterator<Item = (&String, &Value)> {
        let site = self.sites.iter().find(|site| site.file.is_some() && site.cell() == Some(cell));
        self.columns.iter().zip(site.into_iter().flat_map(|site| &site.values))
    }

    /// Where the values of a source's `names` go. Sources share the columns whose names they share.
    pub(super) fn add_columns<'a>(&mut self, names: impl Iterator<Item = &'a str>) -> Vec<usize> {
        let mut taken = Vec::new();
        for name in names {
            let shared = (0..self.columns.len())
                .find(|column| self.columns[*column] == name && !taken.contains(column));
            taken.push(shared.unwrap_or_else(|| {
                self.columns.push(name.into());
                self.columns.len() - 1
            }));
        }
        taken
    }

    pub(super) fn push(&mut self, mut site: Site, columns: &[usize], values: impl Iterator<Item = Value>) {
        site.values.resize(self.columns.len(), Value::Null);
        columns.iter().zip(values).for_each(|(&column, value)| site.values[column] = value);
        self.sites.push(site);
    }
}
