//! Times every feature beside its fastest peer, and prints Markdown. See `docs/performance.md`.

mod command;
mod eight;
mod files;
mod inputs;
mod library;
mod measure;
mod peers;
mod table;

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use clap::Parser;

use command::Launcher;
use table::Tables;

/// Times mazeway beside its fastest peers. Set MAZEWAY_DATA to include real maps and rasters.
#[derive(Parser)]
struct Arguments {
    /// Run only the rows that have all of these words in their heading or name
    words: Vec<String>,
    /// Time `PROGRAM PROBLEM FILE` beside the command, in place of the reference solvers
    #[arg(long, value_name = "PROGRAM")]
    rival: Option<PathBuf>,
    /// The folder that holds mkpath's examples `jps` and `jps_plus`, to time eight-way routes beside them
    #[arg(long, value_name = "FOLDER")]
    mkpath: Option<PathBuf>,
    /// The interpreter that has mazeway and its Python peers installed
    #[arg(long, value_name = "PATH", default_value = "python3")]
    python: PathBuf,
    /// Be the default rival
    #[arg(long, hide = true, num_args = 2)]
    reference: Vec<String>,
}

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn main() -> Result<()> {
    let Arguments { words, rival, mkpath, python, reference } = Arguments::parse();
    if let [problem, file] = &reference[..] {
        return command::be_the_reference(problem, file);
    }
    ensure!(!cfg!(debug_assertions), "a debug build's times mean nothing: add --release");
    // `cargo run` has built the library, but not the command. Naming both packages reuses that build.
    if let Some(cargo) = env::var_os("CARGO") {
        let built = Command::new(cargo)
            .args("build --release --quiet -p mazeway -p mazeway-bench --bin mazeway".split(' '))
            .current_dir(ROOT)
            .status()?;
        ensure!(built.success(), "the command did not build");
    }
    if inputs::data().is_none() {
        eprintln!("skipped: set MAZEWAY_DATA to time real maps and rasters");
    }

    let (tables, launcher) = (&mut Tables::new(words), Launcher::new(rival)?);
    library::run(tables)?;
    match mkpath {
        Some(examples) => eight::run(tables, &launcher, &examples)?,
        None => eprintln!("skipped: give --mkpath to time eight-way routes"),
    }
    command::run(tables, &launcher)?;
    files::run(tables, &launcher)?;
    if let Some(words) = tables.words_besides("python") {
        let imports = Command::new(&python).args(["-I", "-c", "import mazeway"]).output();
        if imports.is_ok_and(|output| output.status.success()) {
            println!("\n### Python\n");
            let run = Command::new(&python).arg(format!("{ROOT}/python/benchmarks")).args(words).status()?;
            ensure!(run.success(), "python/benchmarks failed");
        } else {
            eprintln!("skipped: {} cannot import mazeway; name one that can with --python", python.display());
        }
    }
    Ok(())
}
