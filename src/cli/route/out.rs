//! `--out`: a route as rows of `x,y,yaw`, or as a GeoJSON line.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value, json};

use crate::Cell;
use crate::cli::maps::{self, Ground, Located, Outputs, Places, Table};
use crate::cli::progress::Progress;
use crate::formats::vector::{Feature, VectorFormat};
use crate::geo::Transform;
use crate::route::{PlannedRoute, Waypoints};
use crate::view::Answer;

/// Writes the answer's line. With no route, the file has no rows or features.
pub fn write(
    path: &Path,
    plan: &PlannedRoute,
    [from, to]: [&Located; 2],
    ground: &Ground,
    places: Places,
    outputs: &Outputs,
    progress: &Progress,
) -> Result<()> {
    let (Some((cells, cost)), Some(steps), false) =
        (plan.line(), &plan.path, VectorFormat::of(path) == Some(VectorFormat::Csv))
    else {
        let features = poses(plan.line().unwrap_or_default().0, places);
        return outputs.save_table(
            path,
            Table { columns: &["x", "y", "yaw"], features, points: None },
            progress,
        );
    };
    let length = plan.waypoints.as_ref().map_or_else(|| steps.length(), Waypoints::length);
    let mut properties = vec![
        ("answer".into(), json!(Answer(cost * places.scale()))),
        ("length_m".into(), json!(ground.metres_per_cell().ok().map(|metres| metres * length))),
    ];
    for (role, points, cell) in [("start", from, cells[0]), ("goal", to, cells[cells.len() - 1])] {
        properties
            .extend(points.listed_at(cell).map(|(name, value)| (format!("{role}_{name}"), value.clone())));
    }
    let (names, values): (Vec<String>, _) = properties.into_iter().unzip();
    let (columns, features) =
        (Vec::from_iter(names.iter().map(String::as_str)), [Feature { geometry: maps::line(cells), values }]);
    outputs.save_table(path, Table { columns: &columns, features, points: None }, progress)
}

/// Each point with the angle toward the next, in radians from the x axis toward the y axis. The last
/// point keeps the angle at which it is reached.
fn poses(cells: &[Cell], places: Places) -> impl Iterator<Item = Feature> {
    let yaw = move |from: Cell, to: Cell| {
        // From the offset alone, so that equal steps get equal angles wherever they lie.
        let offset = [to.x as f64 - from.x as f64, to.y as f64 - from.y as f64];
        let turn = |world: Transform| {
            [0, 1].map(|axis| world.column[axis] * offset[0] + world.row[axis] * offset[1])
        };
        let [dx, dy] = places.world.map_or(offset, turn);
        (dy + 0.0).atan2(dx + 0.0)
    };
    cells.iter().enumerate().map(move |(at, &cell)| {
        let ([x, y], next) = (places.position(cell), (at + 1).min(cells.len() - 1));
        let values = [x, y, yaw(cells[next.saturating_sub(1)], cells[next])];
        Feature { geometry: None, values: values.map(Value::from).into() }
    })
}
