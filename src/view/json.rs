//! One line of JSON, and the fields that several problems share.

use serde::{Serialize, Serializer};

use super::context::World;
use crate::Cell;

/// Appends `fields` as one line.
pub fn write(out: &mut Vec<u8>, fields: &impl Serialize) {
    serde_json::to_writer(&mut *out, fields).expect("plain data can always be written to memory");
    out.push(b'\n');
}

/// Cells, each as `[x, y]`.
pub struct Cells<'a>(pub &'a [Cell]);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|cell| [cell.x, cell.y]))
    }
}

/// The middles of cells, each as `[x, y]` in a map's own coordinates.
pub struct Points<'a>(pub &'a [Cell], pub World);

impl Serialize for Points<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|&cell| self.1.centre(cell)))
    }
}

/// `path`, and with a world also `world_path` and `world_length`. Each is `null` if there is no
/// path. Put it in a struct with `#[serde(flatten)]`.
#[derive(Serialize)]
pub struct PathFields<'a> {
    path: Option<Cells<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    world_path: Option<Option<Points<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    world_length: Option<Option<f64>>,
}

impl<'a> PathFields<'a> {
    pub fn new(path: Option<&'a [Cell]>, world: Option<World>) -> Self {
        Self {
            path: path.map(Cells),
            world_path: world.map(|world| path.map(|path| Points(path, world))),
            world_length: world.map(|world| path.map(|path| world.length(path))),
        }
    }
}
