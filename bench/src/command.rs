//! Whole runs of the command on judges' text and scenarios, from start-up to exit.

use std::env;
use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{BufWriter, Write, stdout};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use mazeway::formats::{Text, contest};
use mazeway::judge::{Case, Dice, Letters, Markers, Script, Shower, Terrain};
use mazeway::repair::Maze;
use mazeway::{Shape, escape, evacuate};
use tempfile::TempDir;

use crate::inputs::{Cases, Place};
use crate::library::{ARROWS, MAZES, SHOWERS, reference_edits};
use crate::measure::{Measure, time};
use crate::table::{NO_GOAL, Tables, at_least};

/// Runs programs in a scratch folder that holds their inputs.
pub struct Launcher {
    pub mazeway: PathBuf,
    rival: Option<PathBuf>,
    folder: TempDir,
}

impl Launcher {
    pub fn new(rival: Option<PathBuf>) -> Result<Self> {
        let mazeway = env::current_exe()?.with_file_name(format!("../mazeway{}", env::consts::EXE_SUFFIX));
        ensure!(mazeway.exists(), "{} is missing: run `cargo build --release`", mazeway.display());
        let rival = rival.map(fs::canonicalize).transpose().context("cannot find the rival")?;
        Ok(Self { mazeway, rival, folder: TempDir::new()? })
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    /// `program` with the words of `line` as its arguments.
    pub fn launch(&self, program: impl Into<PathBuf>, line: &str) -> Command {
        let mut command = Command::new(program.into());
        command.args(line.split_whitespace()).current_dir(&self.folder);
        command
    }

    pub fn mazeway(&self, line: &str) -> Command {
        self.launch(&self.mazeway, line)
    }

    /// Writes the cases to a file, and gives the arguments that solve them.
    pub fn write_cases<C: Case>(&self, cases: Cases) -> Result<String> {
        self.write_all(&cases.generate::<C>()?)
    }

    fn write_all<C: Case>(&self, cases: &[C]) -> Result<String> {
        let text: String = cases.iter().map(|case| case.text(Markers::default())).collect();
        fs::write(self.path("cases.in"), text)?;
        Ok(format!("{} cases.in", C::PROBLEM))
    }

    /// Writes a Moving AI map with a scenario, and gives the arguments that run it.
    pub fn write_scenario(&self, place: Place, queries: usize) -> Result<String> {
        let (grid, queries) = place.load(queries)?;
        let (width, height, rows) =
            (grid.shape().width(), grid.shape().height(), grid.to_string().replace('#', "@"));
        fs::write(
            self.path("place.map"),
            format!("type octile\nheight {height}\nwidth {width}\nmap\n{rows}"),
        )?;
        let mut scenario = String::from("version 1\n");
        for (from, to) in queries {
            writeln!(scenario, "0 place.map {width} {height} {} {} {} {} 0", from.x, from.y, to.x, to.y)?;
        }
        fs::write(self.path("place.scen"), scenario)?;
        Ok("route place.map --scenario place.scen".to_owned())
    }

    /// The command beside the rival, both solving `line`.
    fn race(&self, line: &str) -> Result<[Measure; 2]> {
        let mut rival = match &self.rival {
            Some(rival) => self.launch(rival, line),
            None => self.launch(env::current_exe()?, &format!("--reference {line}")),
        };
        Ok([timed(&mut self.mazeway(line))?, timed(&mut rival)?])
    }
}

/// The time of a run that succeeds; its answer is what it prints.
pub fn timed(command: &mut Command) -> Result<Measure> {
    let mut failure = None;
    let measure = time(|| printed(command).map_err(|error| failure = Some(error)));
    failure.map_or(Ok(measure), Err)
}

pub fn printed(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(output.stdout)
}

/// Answers a file of judge's text as the command does, but with the reference solvers.
pub fn be_the_reference(problem: &str, file: &str) -> Result<()> {
    let (text, mut out) = (&mut Text::new(File::open(file)?), BufWriter::new(stdout()));
    let steps = |meteors: Vec<_>| evacuate::reference::meteor_shower(&meteors, |_| ()).map(|way| way.steps());
    while let Some(answer) = match problem {
        "repair" => contest::read_maze(text)?.map(|maze| reference_edits(&maze)),
        "escape" => contest::read_arrows(text)?.map(|arrows| Some(escape::reference::count(&arrows))),
        "evacuate" => contest::read_meteors(text)?.map(steps),
        _ => bail!("no such problem"),
    } {
        writeln!(out, "{}", answer.map_or(-1, |answer| answer as i64))?;
    }
    Ok(out.flush()?)
}

const LARGE_MAZES: &[Cases] = &[
    Cases(2000, "limits", 50),
    Cases(1, "noise", 400),
    Cases(1, "short", 1000),
    Cases(1, "slips", 500),
    Cases(1, "replacement", 1000),
    Cases(1, "maze", 300),
];
const LARGE_ARROWS: &[Cases] =
    &[Cases(1, "random", 8000), Cases(1, "rivers", 8000), Cases(1, "dammed", 8000), Cases(1, "snake", 8000)];
const LARGE_SHOWERS: &[Cases] = &[Cases(50, "limits", 300), Cases(1, "open", 5000), Cases(1, "rubble", 5000)];

/// Writes an input, and gives the arguments that answer it.
type Prepare = fn(&Launcher) -> Result<String>;

/// Inputs that are large enough for threads and vectors to matter.
const HEAVY: [(&str, Prepare); 6] = [
    ("repair, random 50, 5000 cases", |run| run.write_cases::<Maze>(Cases(5000, "random", 50))),
    ("repair, noise 600", |run| run.write_cases::<Maze>(Cases(1, "noise", 600))),
    ("escape, random 50, 10000 cases", |run| run.write_cases::<Letters>(Cases(10_000, "random", 50))),
    ("escape, random 8000", |run| run.write_cases::<Letters>(Cases(1, "random", 8000))),
    ("evacuate, limits 300, 50 cases", |run| run.write_cases::<Shower>(Cases(50, "limits", 300))),
    ("scenario, corridors 500×500", |run| {
        run.write_scenario(Place::Made(Terrain::Corridors, 500, 500), 2000)
    }),
];

pub fn run(tables: &mut Tables, launcher: &Launcher) -> Result<()> {
    let rival = if launcher.rival.is_some() { "Rival" } else { "Reference" };
    tables.begin("Command on judges' text", ["mazeway", rival], at_least(1.0));
    contest::<Maze>(tables, launcher, MAZES)?;
    contest::<Letters>(tables, launcher, ARROWS)?;
    contest::<Shower>(tables, launcher, SHOWERS)?;
    for (width, height, commands) in
        [(1_000_000, 1, 2), (1, 1_000_000, 2), (1_000_000, 1, 50), (1, 1_000_000, 50)]
    {
        tables.row(&format!("repair, open {width}×{height}, {commands} commands"), || {
            let grid = Terrain::Open.grid(Shape::new(width, height)?, &mut Dice::new(1));
            launcher.race(&launcher.write_all(&[Script::Noise(commands).maze(grid, &mut Dice::new(1))])?)
        })?;
    }
    // The reference solvers would take hours on these.
    if launcher.rival.is_some() {
        tables.begin("Command on large text", ["mazeway", rival], at_least(2.0));
        contest::<Maze>(tables, launcher, LARGE_MAZES)?;
        contest::<Letters>(tables, launcher, LARGE_ARROWS)?;
        contest::<Shower>(tables, launcher, LARGE_SHOWERS)?;
    }

    tables.begin("Command on standard input", ["From a file", "From a pipe"], NO_GOAL);
    for (name, prepare) in HEAVY.iter().filter(|(name, _)| !name.starts_with("scenario")) {
        tables.row(name, || {
            let line = prepare(launcher)?;
            let (problem, file) = line.split_once(' ').context("no file")?;
            let input = fs::read(launcher.path(file))?;
            let piped = || {
                let mut child =
                    launcher.mazeway(problem).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
                // The answers are few enough to wait in their pipe.
                child.stdin.take().context("no pipe")?.write_all(&input)?;
                anyhow::Ok(child.wait_with_output()?.stdout)
            };
            Ok([timed(&mut launcher.mazeway(&line))?, time(|| piped().map_err(drop))])
        })?;
    }

    tables.begin("Threads", ["Two", "One"], at_least(1.6));
    for (name, prepare) in HEAVY.iter().filter(|(name, _)| !name.contains("noise")) {
        tables.row(name, || {
            let line = prepare(launcher)?;
            let on = |threads| timed(launcher.mazeway(&line).env("RAYON_NUM_THREADS", threads));
            Ok([on("2")?, on("1")?])
        })?;
    }

    tables.begin("Vector levels", ["The best here", "A lower one"], NO_GOAL);
    for ((name, prepare), level) in
        HEAVY.iter().flat_map(|heavy| ["avx2", "sse2", "scalar"].map(|level| (heavy, level)))
    {
        if is_below_the_best(level) {
            tables.row(&format!("{name}, {level}"), || {
                let line = prepare(launcher)?;
                Ok([
                    timed(&mut launcher.mazeway(&line))?,
                    timed(launcher.mazeway(&line).env("MAZEWAY_SIMD", level))?,
                ])
            })?;
        }
    }
    Ok(())
}

fn contest<C: Case>(tables: &mut Tables, launcher: &Launcher, inputs: &[Cases]) -> Result<()> {
    inputs.iter().try_for_each(|&cases| {
        tables.row(&format!("{}, {cases}", C::PROBLEM), || launcher.race(&launcher.write_cases::<C>(cases)?))
    })
}

fn is_below_the_best(level: &str) -> bool {
    match level {
        #[cfg(target_arch = "x86_64")]
        "avx2" => is_x86_feature_detected!("avx512vbmi2"),
        #[cfg(target_arch = "x86_64")]
        "sse2" => is_x86_feature_detected!("sse4.2"),
        _ => level == "scalar",
    }
}
