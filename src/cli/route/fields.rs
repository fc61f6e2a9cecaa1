//! `--distances` and `--directions`.

use anyhow::Result;
use serde_json::{Value, json};

use super::Args;
use crate::cli::maps::{Outputs, Places};
use crate::cli::progress::Progress;
use crate::cli::words::counted;
use crate::formats::raster::Values;
use crate::route::Planner;
use crate::view::Answer;
use crate::{Cell, route};

/// No distance is negative.
const NODATA: f64 = -1.0;

/// How many cells were reached and how far the farthest is, in words and as JSON.
pub struct Summary {
    pub words: String,
    pub json: Value,
}

impl Summary {
    fn new(distances: impl Iterator<Item = f64>, how_far: impl Fn(Answer) -> String) -> Self {
        let reached = distances.filter(|&distance| distance != NODATA);
        let (reached, farthest) = reached.fold((0, 0f64), |(count, most), one| (count + 1, most.max(one)));
        Self {
            words: format!(
                "{} reached, the farthest {}",
                counted(reached, "cell"),
                how_far(Answer(farthest))
            ),
            json: json!({ "reached": reached, "farthest": Answer(farthest) }),
        }
    }
}

/// Measures from the starts, or toward the goals if there are no starts, and writes the rasters.
pub fn write(
    args: &Args,
    planner: Planner,
    [starts, goals]: [&[Cell]; 2],
    places: Places,
    outputs: &Outputs,
    progress: &Progress,
) -> Result<Summary> {
    let (terrain, to_goals) = (planner.terrain, starts.is_empty());
    let sources = if to_goals { goals } else { starts };
    progress.stage("measuring distances");
    let mut routes = None;
    if let Some(path) = &args.directions {
        let codes = routes.insert(planner.spread(sources, to_goals)?).flow_field();
        outputs.save(path, Values::U8(&codes), codes.nodata().map(f64::from), progress)?;
    }

    let save = |values: Values| {
        args.distances.iter().try_for_each(|path| outputs.save(path, values, Some(NODATA), progress))
    };
    if planner.searched().counts_steps() && places.world.is_none() {
        let steps = route::distances(terrain.grid(), sources)?;
        save(Values::I32(&steps))?;
        let how_far = |steps: Answer| format!("in {}", counted(steps.0 as usize, "step"));
        return Ok(Summary::new(steps.iter().map(|&steps| steps.into()), how_far));
    }
    let costs = routes.map_or_else(|| planner.spread(sources, to_goals), Ok)?.into_costs();
    let (mut costs, scale) = (costs.into_values(), places.scale());
    costs.iter_mut().for_each(|cost| *cost = if cost.is_finite() { *cost * scale } else { NODATA });
    save(Values::F64(&costs))?;
    Ok(Summary::new(costs.into_iter(), |farthest| match (terrain.is_uniform(), places.world) {
        (false, _) => format!("at a cost of {farthest}"),
        (true, None) => format!("{farthest} cells away"),
        (true, Some(_)) => format!("{} away", format!("{farthest} {}", places.unit).trim_end()),
    }))
}
