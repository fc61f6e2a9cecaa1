//! The arguments of `mazeway escape`.

use std::path::PathBuf;

use clap::ArgGroup;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::cli::maps::{PointArgs, PointSource, RasterArgs};
use crate::cli::output;
use crate::escape::Encoding;
use crate::geo::Area;

const EXAMPLES: &str = "\
Examples:
  Delineate the watersheds of some gauges, from a DEM:
    mazeway escape --elevation dem.tif --outlet gauges.csv --snap 200m --out watersheds.geojson
  Flow directions, flow accumulation in km², and the stream network:
    mazeway escape --elevation dem.tif --directions d8.tif --area area.tif
    mazeway escape d8.tif --encoding esri --streams streams.geojson --min-area 1km2
  Check a flow raster for a model, and repair it:
    mazeway escape ldd.map --encoding ldd --check --break-loops repaired.tif
  Count the cells that lead out of a judge's grid:
    printf '2 2\\nRD\\nLL\\n' | mazeway escape --explain";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Judge text or D8 flow direction rasters; standard input if there is none, or for `-`
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// Start from elevations: fill the depressions, drain the flats, and derive D8 flow directions
    #[arg(long, value_name = "DEM", conflicts_with_all = ["files", "break_loops"])]
    pub(super) elevation: Option<PathBuf>,
    /// How a raster's numbers stand for directions; needed unless all that fit agree
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = encodings())]
    pub(super) encoding: Option<Encoding>,
    /// List what a model would reject, and exit with 1 if there is any: loops, ESRI's undefined sinks, and
    /// paths of an LDD that end without a pit
    #[arg(long)]
    pub(super) check: bool,
    /// Keep only the catchment (watershed) above P, which is X,Y or a .csv or .geojson file of gauges. It
    /// may be repeated
    #[arg(long, value_name = "P", allow_hyphen_values = true, conflicts_with = "break_loops")]
    pub(super) outlet: Vec<PointSource>,
    /// The column of the gauges' reported areas in km²; --snap then looks for the nearest area
    #[arg(long, value_name = "NAME", requires_all = ["outlet", "snap"])]
    pub(super) area_column: Option<String>,
    #[command(flatten)]
    pub(super) writes: Writes,
    #[command(flatten)]
    pub(super) points: PointArgs,
    #[command(flatten)]
    pub(super) raster: RasterArgs,
    #[command(flatten)]
    pub(super) output: output::Args,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Results to write; a raster is a .tif or an .asc")]
#[command(group = ArgGroup::new("network").args(["order", "streams"]).multiple(true))]
pub(super) struct Writes {
    /// The DEM with its depressions filled
    #[arg(long, value_name = "OUT", requires = "elevation", conflicts_with = "files")]
    pub filled: Option<PathBuf>,
    /// D8 flow directions in --encoding, or else in ESRI's
    #[arg(long, value_name = "OUT")]
    pub directions: Option<PathBuf>,
    /// Flow accumulation: how many cells drain through each cell, itself included
    #[arg(long, value_name = "OUT")]
    pub upstream: Option<PathBuf>,
    /// Make --upstream sum this raster, such as rainfall, instead of counting cells
    #[arg(long, value_name = "RASTER", requires = "upstream")]
    pub weights: Option<PathBuf>,
    /// The upstream area of each cell, in km²
    #[arg(long, value_name = "OUT")]
    pub area: Option<PathBuf>,
    /// Flow length: the metres from each cell to its outlet
    #[arg(long, value_name = "OUT")]
    pub length: Option<PathBuf>,
    /// The Strahler order of each stream cell
    #[arg(long, value_name = "OUT")]
    pub order: Option<PathBuf>,
    /// The stream network, with a line for each reach
    #[arg(long, value_name = "OUT.geojson", requires = "min_area")]
    pub streams: Option<PathBuf>,
    /// The least that a stream drains, such as 10km2, 5ha or 500cells
    #[arg(long, value_name = "A", requires = "network", allow_hyphen_values = true)]
    pub min_area: Option<Area>,
    /// A number from 1 for each outlet or loop, on the cells that reach it first
    #[arg(long, value_name = "OUT")]
    pub basins: Option<PathBuf>,
    /// The steps from each cell to its outlet
    #[arg(long, value_name = "OUT")]
    pub steps: Option<PathBuf>,
    /// Where each cell's path ends: 1 edge, 2 nodata, 3 pit, 4 drains into a loop, 5 on a loop
    #[arg(long, value_name = "OUT")]
    pub fates: Option<PathBuf>,
    /// The input, with a pit on each loop, and wherever an LDD leaves the data
    #[arg(long, value_name = "OUT")]
    pub break_loops: Option<PathBuf>,
}

fn encodings() -> impl TypedValueParser<Value = Encoding> {
    let names = Encoding::ALL.map(|encoding| PossibleValue::new(encoding.name()).help(encoding.tools()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Encoding>())
}

impl Args {
    /// The rasters to write.
    pub(super) fn rasters(&self) -> impl Iterator<Item = &PathBuf> {
        let Writes {
            filled,
            directions,
            upstream,
            area,
            length,
            order,
            basins,
            steps,
            fates,
            break_loops,
            ..
        } = &self.writes;
        [filled, directions, upstream, area, length, order, basins, steps, fates, break_loops]
            .into_iter()
            .flatten()
    }

    /// The vector files to write.
    pub(super) fn tables(&self) -> impl Iterator<Item = &PathBuf> {
        self.points.out.iter().chain(&self.writes.streams)
    }

    pub(super) fn output_count(&self) -> usize {
        self.rasters().chain(self.tables()).count()
    }
}
