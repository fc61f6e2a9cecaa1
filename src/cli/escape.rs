//! `mazeway escape`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::input::{self, Input};
use super::maps::{Outputs, Places, Point, RasterArgs, flow};
use super::output::{self, Output};
use super::progress::Progress;
use super::{Outcome, cases};
use crate::escape::{Arrows, Drainage, Encoding, escape};
use crate::formats::raster::{Frame, Raster, Values};
use crate::formats::{Format, Source};
use crate::formats::{Text, contest};
use crate::view::Scene;

const EXAMPLES: &str = "\
Examples:
  printf '2 2\\nRD\\nLL\\n' | mazeway escape --explain
  mazeway escape valley.asc --encoding esri --check
  mazeway escape valley.asc --encoding esri --basins basins.tif --upstream upstream.tif
  mazeway escape valley.asc --encoding esri --break-loops mended.asc";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Judge text or D8 rasters (GeoTIFF, ESRI ASCII); standard input if there is none, or for `-`
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How a raster's numbers stand for arrows; needed unless all that fit agree
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = encodings())]
    encoding: Option<Encoding>,
    /// List the loops, and exit with 1 if there is any
    #[arg(long)]
    check: bool,
    /// Make this cell a pit, and keep only the cells that drain to it
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    outlet: Option<Point>,
    #[command(flatten)]
    output: output::Args,
    #[command(flatten)]
    raster: RasterArgs,
    #[command(flatten)]
    writes: Writes,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Rasters to write, as .tif or .asc")]
struct Writes {
    /// 1 edge, 2 nodata, 3 pit, 4 drains into a loop, 5 on a loop
    #[arg(long, value_name = "OUT")]
    fates: Option<PathBuf>,
    /// A number from 1 for each outlet or loop, on the cells that drain to it
    #[arg(long, value_name = "OUT")]
    basins: Option<PathBuf>,
    /// The steps from each cell to its outlet
    #[arg(long, value_name = "OUT")]
    steps: Option<PathBuf>,
    /// How many cells drain through each cell, itself included
    #[arg(long, value_name = "OUT")]
    upstream: Option<PathBuf>,
    /// The input, with the first cell of each loop made a pit
    #[arg(long, value_name = "OUT", conflicts_with = "outlet")]
    break_loops: Option<PathBuf>,
}

fn encodings() -> impl TypedValueParser<Value = Encoding> {
    let names = Encoding::ALL.map(|encoding| PossibleValue::new(encoding.name()).help(encoding.tools()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Encoding>())
}

pub fn run(args: Args) -> Result<Outcome> {
    let paths = input::paths(&args.files);
    ensure!(
        paths.len() == 1 || args.writes.paths().is_empty(),
        "a raster can be written for only one FILE at a time"
    );
    let run = Run { output: args.output.open(&paths)?, args: &args, found_loop: AtomicBool::new(false) };
    let answered = paths.iter().try_for_each(|path| run.file(path));
    run.output.finish(answered)?;
    Ok(if run.found_loop.into_inner() { Outcome::FoundFault } else { Outcome::Answered })
}

struct Run<'a> {
    args: &'a Args,
    output: Output,
    found_loop: AtomicBool,
}

impl Run<'_> {
    fn file(&self, path: &Path) -> Result<()> {
        let name = input::name(path);
        let source = Source::open(path).context(name.clone())?;
        self.output.begin(&name);
        match source.format() {
            Format::Raster(_) => self.raster(source, &name),
            // A scenario's first line may as well be a title.
            Format::Text | Format::Scenario => self.judge_text(source),
            other => Err(other.in_place_of("a grid of arrows or a D8 raster")).context(name),
        }
    }

    fn judge_text(&self, source: Source) -> Result<()> {
        let Args { encoding, check, outlet, raster: RasterArgs { world, nodata, band }, writes, .. } =
            self.args;
        let (inputs, input) = ([source.path().to_owned()], Input::from(source));
        if encoding.is_some() || *world || nodata.is_some() || band.is_some() || writes.break_loops.is_some()
        {
            bail!(
                "{}: --encoding, --world, --nodata, --band and --break-loops are for rasters, and this is neither \
                 a GeoTIFF nor an ESRI ASCII grid",
                input.name
            );
        }
        if !(self.output.is_json() || *check || outlet.is_some() || !writes.paths().is_empty()) {
            return cases::answer_all(
                input,
                self.output.draws(),
                contest::read_packed_arrows,
                |arrows, out| self.output.show_letters(arrows, out),
            );
        }
        let read = |text: &mut Text| {
            let arrows = contest::read_arrows(text)?;
            match if writes.paths().is_empty() { None } else { text.peek()? } {
                Some(line) => {
                    Err(line.error(0, "expected the end of the input, since a raster holds only one case"))
                }
                None => Ok(arrows),
            }
        };
        let (name, answered) = (input.name.clone(), AtomicUsize::new(0));
        cases::answer_all(input, *check || self.output.draws(), read, |arrows, out| {
            let (frame, quiet) = (Frame::new(arrows.shape(), None), Progress::default());
            let (outputs, places) =
                (Outputs::new(writes.paths(), &frame, &inputs)?, Places::new(&frame, false)?);
            let drainage = self.follow(arrows, places, &outputs, &quiet)?;
            let number = answered.fetch_add(1, Relaxed) + 1;
            if *check && drainage.loops().len() > 0 {
                quiet.note(format_args!(
                    "{name}, case {number}: {}",
                    flow::loops(&drainage, places).trim_end()
                ));
            }
            self.output.show(Scene::escape(&drainage), out)
        })
    }

    fn raster(&self, source: Source, name: &str) -> Result<()> {
        let Args { writes, raster: options, .. } = self.args;
        let progress = Progress::reading(source.path(), 2 + writes.paths().len());
        let mut raster = Raster::read(source, &options.options()).context(name.to_owned())?;
        let frame = raster.frame.clone();
        let places = Places::new(&frame, options.world).context(name.to_owned())?;
        let outputs = Outputs::new(writes.paths(), &frame, &raster.files)?;
        progress.stage("decoding the arrows");
        let arrows =
            flow::arrows(&mut raster, self.args.encoding).with_context(|| match self.args.encoding {
                None => format!("{name}, without --encoding"),
                Some(_) => name.to_owned(),
            })?;
        let drainage = self.follow(arrows, places, &outputs, &progress)?;

        let mut lists = if self.args.check { flow::loops(&drainage, places) } else { String::new() };
        if let Some(out) = &writes.break_loops {
            let pit = flow::break_loops(&mut raster, &drainage);
            outputs.save(out, raster.values(), raster.nodata, &progress)?;
            lists += &flow::changes(&drainage, pit, raster.nodata, places);
        }
        let (scene, mut text) = (Scene::escape(&drainage), Vec::new());
        if self.output.is_plain() {
            self.output.draw(scene);
            let title = if self.args.files.len() > 1 { format!("{name}:\n") } else { String::new() };
            text = [title, flow::table(&drainage), lists].concat().into();
        } else {
            self.output.show(scene, &mut text)?;
            if !lists.is_empty() {
                progress.note(format_args!("{name}: {}", lists.trim_end()));
            }
        }
        Ok(progress.print(&text)?)
    }

    /// Follows the arrows, and writes the rasters that hold a value for each.
    fn follow(
        &self,
        arrows: Arrows,
        places: Places,
        outputs: &Outputs,
        progress: &Progress,
    ) -> Result<Drainage> {
        progress.stage("following the arrows");
        let drainage = match self.args.outlet {
            Some(outlet) => escape(&arrows.catchment(places.cell("outlet", outlet)?)?),
            None => escape(&arrows),
        };
        self.found_loop.fetch_or(self.args.check && drainage.loops().len() > 0, Relaxed);
        let Writes { fates, basins, steps, upstream, .. } = &self.args.writes;
        if let Some(out) = fates {
            let fates: Vec<u8> = drainage.fates().iter().map(|&fate| fate as u8).collect();
            outputs.save(out, Values::U8(&fates), Some(0.0), progress)?;
        }
        if let Some(out) = basins {
            outputs.save(out, Values::U32(&drainage.basins()), Some(0.0), progress)?;
        }
        if let Some(out) = steps {
            outputs.save(out, Values::I32(&drainage.steps()), Some(-1.0), progress)?;
        }
        if let Some(out) = upstream {
            outputs.save(out, Values::U32(&drainage.upstream()), Some(0.0), progress)?;
        }
        Ok(drainage)
    }
}

impl Writes {
    fn paths(&self) -> Vec<&PathBuf> {
        [&self.fates, &self.basins, &self.steps, &self.upstream, &self.break_loops]
            .into_iter()
            .flatten()
            .collect()
    }
}
