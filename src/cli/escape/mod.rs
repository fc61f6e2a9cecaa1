//! `mazeway escape`.

mod args;
mod job;
mod outlets;
mod report;

use std::path::Path;
use std::slice;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
pub use args::Args;
use job::{Job, Solved};

use super::input::{self, About, Input};
use super::maps::{Places, PointSource, RasterArgs};
use super::output::Output;
use super::progress::Progress;
use super::{Outcome, cases};
use crate::escape::Arrows;
use crate::formats::raster::{Raster, with_values};
use crate::formats::{Format, Source, Text, contest};
use crate::geo::Frame;
use crate::memory;
use crate::view::Scene;

pub fn run(args: Args) -> Result<Outcome> {
    let paths = input::paths(args.elevation.as_ref().map_or(&args.files, slice::from_ref));
    ensure!(
        paths.len() == 1 || args.output_count() == 0,
        "results can be written for only one FILE at a time"
    );
    ensure!(
        !args.outlet.is_empty() || args.points.out.is_empty() && args.points.snap.is_none(),
        "--out and --snap are for catchments, and need --outlet"
    );
    let lists = args.outlet.iter().filter_map(PointSource::file);
    let inputs: Vec<_> = paths.iter().chain(lists).chain(&args.writes.weights).collect();
    let run = Run { output: args.output.open(&inputs)?, args: &args, found_fault: AtomicBool::new(false) };
    let answered = paths.iter().try_for_each(|path| run.file(path));
    run.output.finish(answered)?;
    Ok(if run.found_fault.into_inner() { Outcome::FoundFault } else { Outcome::Answered })
}

struct Run<'a> {
    args: &'a Args,
    output: Output,
    found_fault: AtomicBool,
}

impl Run<'_> {
    fn file(&self, path: &Path) -> Result<()> {
        let name = input::name(path);
        let source = Source::open(path).context(name.clone())?;
        self.output.begin(&name);
        match source.format() {
            // A scenario's first line may as well be a title.
            Format::Text | Format::Scenario if self.args.elevation.is_none() => self.judge_text(source),
            _ => self.raster(source, &name),
        }
    }

    fn judge_text(&self, source: Source) -> Result<()> {
        let args @ Args { encoding, check, outlet, raster: RasterArgs { world, nodata, band }, .. } =
            self.args;
        let (files, is_empty, input) = ([source.path().to_owned()], source.is_empty(), Input::from(source));
        let not_a_raster =
            "--encoding, --world, --nodata, --band and --break-loops are for rasters, and this is not one";
        ensure!(
            encoding.is_none()
                && !world
                && nodata.is_none()
                && band.is_none()
                && args.writes.break_loops.is_none(),
            "{}: {}",
            input.name,
            if is_empty { "the file is empty" } else { not_a_raster }
        );
        let writes = args.output_count() > 0;
        if !(self.output.is_json() || *check || !outlet.is_empty() || writes) {
            let (draws, read) = (self.output.draws(), contest::read_packed_arrows);
            return cases::answer_all(input, draws, read, |arrows, out| {
                self.output.show_letters(arrows, out)
            });
        }
        let read = |text: &mut Text| {
            let arrows = contest::read_arrows(text)?;
            match if writes { text.peek()? } else { None } {
                Some(line) => {
                    Err(line.error(0, "expected the end of the input, since a raster holds only one case"))
                }
                None => Ok(arrows),
            }
        };
        let (name, answered) = (input.name.clone(), AtomicUsize::new(0));
        cases::answer_all(input, *check || self.output.draws(), read, |arrows, out| {
            let (frame, quiet) = (Frame::new(arrows.shape(), None), Progress::default());
            let mut job = Job::new(args, &frame, &files, &self.output, &quiet)?;
            let solved = job.solve(&arrows)?;
            let number = answered.fetch_add(1, Relaxed) + 1;
            if let Some(faults) = solved.faults.as_ref().filter(|faults| faults.found_any) {
                self.found_fault.store(true, Relaxed);
                quiet.note(format_args!("{name}, case {number}: {}", faults.list.trim_end()));
            }
            self.output.show(scene(&solved, job.places()), out)
        })
    }

    fn raster(&self, source: Source, name: &str) -> Result<()> {
        let (args, path) = (self.args, source.path().to_owned());
        let named = || input::about(&path);
        // An error about the gauges, the weights or an output already names its own file.
        let or_named =
            |error: anyhow::Error| if error.is::<About>() { error } else { error.context(named()) };
        let stages = 3 + usize::from(args.elevation.is_some()) + usize::from(!args.outlet.is_empty());
        let progress = Progress::reading(source.path(), stages + args.output_count());
        let mut raster = Raster::read(source, &args.raster.options()).with_context(named)?;
        let frame = args.points.place(raster.frame.clone()).with_context(named)?;
        ensure!(
            frame.transform().is_none_or(|transform| transform.is_north_up()),
            "{name}: the raster is rotated or south-up, so flow directions could follow either the compass or the \
             rows; make it north-up with gdalwarp, and derive the directions from that"
        );
        let mut job = Job::new(args, &frame, &raster.files, &self.output, &progress).map_err(or_named)?;
        let (arrows, mut text, unrepaired) = if args.elevation.is_some() {
            let (arrows, raised) = job.derive_directions(raster).map_err(or_named)?;
            (arrows, report::filling(raised), None)
        } else {
            progress.stage("decoding the directions");
            require_memory(&raster);
            raster.hidden_to_nodata();
            let (shape, nodata) = (frame.shape(), raster.nodata);
            let arrows =
                with_values!(raster.values(), values => Arrows::decode(shape, values, args.encoding, nodata));
            (
                arrows.with_context(named)?,
                String::new(),
                args.writes.break_loops.as_ref().map(|out| (out, raster)),
            )
        };
        let (solved, places) = (job.solve(&arrows)?, job.places());

        let mut lists = String::new();
        if let Some(faults) = &solved.faults {
            self.found_fault.fetch_or(faults.found_any, Relaxed);
            lists += &faults.list;
        }
        if let Some((out, raster)) = unrepaired {
            lists += &job.break_loops(raster, &solved.drainage, out)?;
        }
        progress.stage("counting the cells");
        if !self.output.is_plain() {
            let mut shown = Vec::new();
            self.output.show(scene(&solved, places), &mut shown)?;
            if !lists.is_empty() {
                progress.note(format_args!("{name}: {}", lists.trim_end()));
            }
            return Ok(progress.print(&shown)?);
        }
        self.output.draw(scene(&solved, places));
        match &solved.outlets {
            Some(outlets) if outlets.gauges.len() > 1 => text = report::catchments(&outlets.gauges, places),
            Some(outlets) => {
                text = report::catchments(&outlets.gauges, places) + &report::fates(&solved.drainage)
            }
            None => text += &report::fates(&solved.drainage),
        }
        let title = if args.files.len() > 1 { format!("{name}:\n") } else { String::new() };
        Ok(progress.print([title, text, lists].concat().as_bytes())?)
    }
}

/// Stops now if the work on a flow `raster` is sure to run out of memory after it has been decoded.
fn require_memory(raster: &Raster) {
    // Each cell needs a byte for its arrow and four for its place in the order. The raster's own are freed.
    let more = 5_usize.saturating_sub(raster.values().kind().size());
    std::hint::black_box(memory::with_capacity::<u8>(more * raster.shape().area()));
}

fn scene(solved: &Solved, places: Places) -> Scene<'_> {
    places.scene(match &solved.outlets {
        Some(outlets) => Scene::catchments(&solved.drainage, &outlets.catchments, &outlets.gauges),
        None => Scene::escape(&solved.drainage),
    })
}
