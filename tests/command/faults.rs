//! Files that other programs write in unusual ways. `tests/faults/cases.tsv` has a command for each,
//! with its answer (`ok` is any answer, and `fails` is exit code 1) or words that its refusal must have.

use std::path::Path;
use std::process::{Command, Output};

use crate::common::data;

const MAZEWAY: &str = env!("CARGO_BIN_EXE_mazeway");

fn run(command: &mut Command) -> (Option<i32>, String, String) {
    let Output { status, stdout, stderr } = command.current_dir("tests/faults").output().unwrap();
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

/// What is wrong with the outcome of a row, if anything.
fn fault(row: &str) -> Option<String> {
    let [line, answer, words, _why] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
    let argument = |word: &str| match word.strip_prefix("../data/") {
        Some(name) => std::path::absolute(data(name)?).ok(),
        None => Some(Path::new(word).to_owned()),
    };
    let arguments = line.split(' ').map(argument).collect::<Option<Vec<_>>>()?;
    let (code, stdout, stderr) = run(Command::new(MAZEWAY).args(arguments));
    let is_right = match (code, answer) {
        (Some(2), _) => !words.is_empty() && stderr.contains(words),
        (Some(1), "fails") | (Some(0), "ok") => true,
        (Some(0), _) => !answer.is_empty() && stdout.trim() == answer,
        _ => false,
    };
    (!is_right).then(|| format!("{line}\n  expected {answer:?} or {words:?}, got {code:?}: {stdout}{stderr}"))
}

#[test]
fn every_row_gives_its_result() {
    let table = std::fs::read_to_string("tests/faults/cases.tsv").unwrap();
    let rows: Vec<_> = table.lines().skip(1).collect();
    assert!(rows.len() >= 36);
    let faults: Vec<_> = rows.into_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_raster_that_memory_cannot_hold_is_refused() {
    let script = "ulimit -v 900000; exec \"$0\" escape huge_flow.tif --encoding esri";
    let (code, _, stderr) = run(Command::new("sh").args(["-c", script, MAZEWAY]));
    assert!(code == Some(2) && stderr.contains("memory"), "{code:?}: {stderr}");
}
