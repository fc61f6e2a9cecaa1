//! The work on one grid, and the files that it writes.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::json;

use super::args::{Args, Writes};
use super::outlets::{self, Outlets};
use super::report::{self, Faults};
use crate::cli::input;
use crate::cli::maps::{Located, Outputs, Places, Table, line};
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::cli::words::counted;
use crate::escape::{Arrow, Arrows, Drainage, Encoding, escape, fill};
use crate::formats::raster::{Raster, Values, read_raster};
use crate::formats::vector::Feature;
use crate::geo::{Area, CellSize, Distance, Frame};
use crate::grid::with_layer;
use crate::{Field, Layer, Number, memory};

/// What is written for a cell that has no area or length.
const NO_MEASURE: f64 = -9999.0;

/// All that a run needs beside the arrows. Making it checks the arguments, before any work.
pub struct Job<'a> {
    args: &'a Args,
    frame: &'a Frame,
    /// The size of each row's cells on the ground, where that is known and has a use.
    sizes: Option<Vec<CellSize>>,
    places: Places,
    points: Located,
    weights: Option<Raster>,
    outputs: Outputs<'a>,
    progress: &'a Progress,
}

/// The answer for one grid.
pub struct Solved {
    /// Of the whole grid or, with `--outlet`, of the catchments.
    pub drainage: Drainage,
    pub outlets: Option<Outlets>,
    /// What `--check` found in the whole grid.
    pub faults: Option<Faults>,
}

impl<'a> Job<'a> {
    /// For a grid that lies where `frame` does, and was read from `files`.
    pub fn new(
        args: &'a Args,
        frame: &'a Frame,
        files: &[PathBuf],
        output: &Output,
        progress: &'a Progress,
    ) -> Result<Self> {
        let locator = args.points.open(frame, args.raster.world, &args.outlet)?;
        let points = locator.locate("outlet", &args.outlet, None, progress)?;
        let read_weights = |path: &PathBuf| {
            let weights = read_raster(path, &Default::default()).with_context(|| input::about(path))?;
            frame.require_same(&weights.frame).context("--weights does not line up")?;
            anyhow::Ok(weights)
        };
        let weights = args.writes.weights.as_ref().map(read_weights).transpose()?;
        let inputs =
            [files, &locator.files(), weights.as_ref().map_or(&[], |weights| &weights.files)].concat();
        let outputs =
            Outputs::new(args.rasters(), frame, &inputs)?.with_tables(args.tables())?.beside(output)?;
        let sizes = match needs_sizes(args, frame) {
            Some(flag) => Some(frame.cell_sizes().context(flag)?),
            None if args.outlet.is_empty() && args.writes.streams.is_none() => None,
            None => frame.cell_sizes().ok(),
        };
        Ok(Self { args, frame, sizes, places: locator.places, points, weights, outputs, progress })
    }

    pub fn places(&self) -> Places {
        self.places
    }

    /// The flow directions of a `dem`, and how many of its cells were raised. Writes `--filled`.
    pub fn derive_directions(&self, dem: Raster) -> Result<(Arrows, usize)> {
        self.progress.stage("filling the depressions");
        let (nodata, heights) = (dem.nodata.unwrap_or(f64::NAN), dem.into_layer());
        if self.args.raster.nodata.is_none() {
            require_no_marker(&heights)?;
        }
        let filled = fill(self.frame.shape(), heights)?;
        self.progress.stage("deriving the directions");
        let (arrows, raised) = (filled.directions(self.sizes_or_squares())?, filled.raised());
        if let Some(out) = &self.args.writes.filled {
            match filled.into_heights() {
                Layer::F32(heights) => {
                    self.save_floats(out, heights.into(), nodata as f32, |all| Values::F32(all))
                }
                Layer::F64(heights) => self.save_floats(out, heights.into(), nodata, |all| Values::F64(all)),
            }?;
        }
        Ok((arrows, raised))
    }

    /// Follows the arrows, and writes every result that comes from them.
    pub fn solve(&mut self, arrows: &Arrows) -> Result<Solved> {
        self.progress.stage("following the directions");
        let mut drainage = escape(arrows);
        let faults = self.args.check.then(|| report::faults(&drainage, self.places));
        let mut outlets = None;
        if !self.args.outlet.is_empty() {
            self.progress.stage("finding the catchments");
            let gauges = drainage.gauges(self.sizes.as_deref())?;
            let gauges = outlets::place(&self.points, gauges, self.args, self.places, self.progress)?;
            let found = outlets.insert(Outlets::new(gauges, &drainage)?);
            drainage = escape(found.catchments.arrows());
            for out in &self.args.points.out {
                self.outputs.save_table(out, found.table(out, &self.points, self.places), self.progress)?;
            }
        }
        self.save_rasters(&drainage, outlets.as_ref())?;
        self.save_streams(&drainage)?;
        Ok(Solved { drainage, outlets, faults })
    }

    /// Writes `raster` with the new pits that it needs, and lists them.
    pub fn break_loops(&self, mut raster: Raster, drainage: &Drainage, out: &Path) -> Result<String> {
        // The encoding that has no pit has no 0 either, and any type holds that.
        let pit = drainage.arrows().encoding().and_then(Encoding::pit);
        let value = pit.map_or_else(|| *raster.nodata.get_or_insert(0.0), f64::from);
        raster.set(drainage.new_pits(), value);
        self.outputs.save(out, raster.values(), raster.nodata, self.progress)?;
        Ok(report::new_pits(drainage, value, raster.nodata, self.places))
    }

    fn save_rasters(&mut self, drainage: &Drainage, outlets: Option<&Outlets>) -> Result<()> {
        let Writes { directions, upstream, area, length, basins, steps, fates, .. } = &self.args.writes;
        let weights = self.weights.take();
        let save = |out, values: Values<'_>, nodata: i16| {
            self.outputs.save(out, values, Some(nodata.into()), self.progress)
        };
        let save_measure = |out, field: Field<f64>, nodata| {
            self.save_floats(out, field.into_values(), nodata, |all| Values::F64(all))
        };
        if let Some(out) = directions {
            let encoding = self.args.encoding.unwrap_or(Encoding::Esri);
            let (numbers, nodata) = (drainage.arrows().encode(encoding), encoding.nodata());
            if nodata < 0 {
                save(out, Values::I16(&numbers), nodata)?;
            } else {
                save(out, Values::U8(&memory::collect(numbers.iter().map(|&number| number as u8))), nodata)?;
            }
        }
        match upstream.as_ref().zip(weights) {
            Some((out, weights)) => save_measure(out, self.accumulate(drainage, weights)?, f64::NAN)?,
            None => upstream.iter().try_for_each(|out| save(out, Values::U32(&drainage.upstream()), 0))?,
        }
        if let Some(out) = area {
            save_measure(out, drainage.areas(self.sizes_or_squares())?, NO_MEASURE)?;
        }
        if let Some(out) = length {
            save_measure(out, drainage.lengths(self.sizes_or_squares())?, NO_MEASURE)?;
        }
        match (basins, outlets) {
            (Some(out), Some(outlets)) => save(out, Values::U32(outlets.catchments.basins()), 0)?,
            (Some(out), None) => save(out, Values::U32(&drainage.basins()), 0)?,
            (None, _) => {}
        }
        if let Some(out) = steps {
            save(out, Values::I32(&drainage.steps()), -1)?;
        }
        if let Some(out) = fates {
            save(out, Values::U8(&memory::collect(drainage.fates().iter().map(|&fate| fate as u8))), 0)?;
        }
        Ok(())
    }

    fn accumulate(&self, drainage: &Drainage, weights: Raster) -> Result<Field<f64>> {
        let (weights, arrows) = (weights.into_layer(), drainage.arrows());
        let blank = (0..weights.count()).filter(|&index| weights.at(index).is_nan());
        let missing = blank.filter(|&index| arrows.get(arrows.shape().cell(index)) != Arrow::Nodata).count();
        if missing > 0 {
            self.progress
                .note(format_args!("--weights is nodata on {}, where 0 is used", counted(missing, "cell")));
        }
        Ok(drainage.accumulate(weights)?)
    }

    fn save_streams(&self, drainage: &Drainage) -> Result<()> {
        let Writes { order, streams: lines, min_area, .. } = &self.args.writes;
        let streams = min_area.map(|area| drainage.streams(area, self.sizes.as_deref())).transpose()?;
        if let Some(out) = order {
            let save = |order: &[u8]| self.outputs.save(out, Values::U8(order), Some(0.0), self.progress);
            streams.as_ref().map_or_else(|| save(&drainage.order()), |streams| save(streams.order()))?;
        }
        let Some((out, streams)) = lines.as_ref().zip(streams) else { return Ok(()) };
        let mut reaches = streams.reaches().peekable();
        if reaches.peek().is_none() {
            self.progress.note(format_args!("{} is empty: no stream drains the --min-area", out.display()));
        }
        let features = reaches.map(|reach| Feature {
            geometry: line(&reach.cells),
            values: vec![json!(reach.order), json!(reach.area_km2)],
        });
        let table = Table { columns: &["order", "area_km2"], features, points: None };
        self.outputs.save_table(out, table, self.progress)
    }

    /// Writes `values` with `nodata` in place of NaN.
    fn save_floats<T: Number>(
        &self,
        out: &Path,
        mut values: Vec<T>,
        nodata: T,
        typed: fn(&[T]) -> Values,
    ) -> Result<()> {
        values.iter_mut().for_each(|value| *value = if value.to_f64().is_nan() { nodata } else { *value });
        self.outputs.save(out, typed(&values), Some(nodata.to_f64()), self.progress)
    }

    /// A DEM with no map coordinates is taken to have square cells.
    fn sizes_or_squares(&self) -> &[CellSize] {
        self.sizes.as_deref().unwrap_or(const { &[CellSize::square(1.0)] })
    }
}

/// Refuses a DEM whose lowest height is a common nodata value that its file does not declare.
fn require_no_marker(heights: &Layer) -> Result<()> {
    let lower =
        |lowest: f64, height: f64| if height < lowest && height.is_finite() { height } else { lowest };
    let lowest = with_layer!(heights, all => all.iter().map(|height| height.to_f64()).fold(0.0, lower));
    let typed = if lowest < -1e30 { format!("{lowest:e}") } else { lowest.to_string() };
    ensure!(
        ![-9999.0, -32767.0, -32768.0, -99999.0].contains(&lowest) && lowest > -1e30,
        "the lowest height is {typed}, which usually means nodata; add --nodata {typed} if it does, or else --nodata nan"
    );
    Ok(())
}

/// A flag that cannot be obeyed without the size of the cells on the ground.
fn needs_sizes(args: &Args, frame: &Frame) -> Option<&'static str> {
    let flags = [
        ("--elevation", args.elevation.is_some() && frame.transform().is_some()),
        ("--area", args.writes.area.is_some()),
        ("--length", args.writes.length.is_some()),
        ("--min-area", matches!(args.writes.min_area, Some(Area::SquareMetres(_)))),
        ("--snap", matches!(args.points.snap, Some(Distance::Metres(_)))),
        ("--area-column", args.area_column.is_some()),
    ];
    flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
}
