//! The causes that `mazeway stress` names. `meteor.py` is right, and each argument adds a habit or a bug.
#![cfg(unix)]

use std::process::Command;
use std::sync::OnceLock;

use serde_json::Value;

use crate::folder::Folder;
use crate::stress_programs::{SOURCES, has_run};

/// The report on `meteor.py`, which runs in the `folder`.
fn meteor(folder: &Folder, options: &str, habits: &str) -> Option<Value> {
    // A version manager's `python3` is a script that takes longer to start than Python does.
    static PYTHON: OnceLock<Option<String>> = OnceLock::new();
    let python = PYTHON.get_or_init(|| {
        let find = ["-c", "import sys; print(sys.executable, end='')"];
        has_run("python3", &find)
            .then(|| Command::new("python3").args(find).output().unwrap().stdout)
            .map(|path| String::from_utf8(path).unwrap())
    });
    folder.write("meteor.py", std::fs::read(format!("{SOURCES}/meteor.py")).unwrap());
    let run =
        folder.run(&format!("stress meteor --json {options} -- {} -S meteor.py {habits}", python.as_ref()?));
    Some(serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}")))
}

fn causes(report: &Value) -> Vec<&str> {
    report["likely_causes"].as_array().unwrap().iter().map(|cause| cause["name"].as_str().unwrap()).collect()
}

#[test]
fn the_cause_is_that_of_the_users_own_file() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("one")).unwrap();
    folder.write("one/far.in", "1\n5 5 9\n");
    let Some(report) = meteor(&folder, "--tests one", "origin start") else { return };
    assert_eq!((causes(&report), &report["expected"]), (vec!["origin-safe"], &"0\n".into()));
}

#[test]
fn a_program_that_opens_files_is_told_what_to_do() {
    let folder = Folder::new();
    folder.write("input.txt", "1\n5 5 9\n");
    for (habit, hint) in
        [("stale", "ignores standard input"), ("files", "--io meteor"), ("debug", "more than the answer")]
    {
        let Some(report) = meteor(&folder, "--shrink-time 0", habit) else { return };
        assert!(report["hints"].to_string().contains(hint) && causes(&report).is_empty(), "{report}");
    }
    assert_eq!(meteor(&folder, "--io meteor --cases 4", "files").unwrap()["verdict"], "AC");
    assert!(!folder.path("meteor.in").exists() && !folder.path("meteor.out").exists());
}

#[test]
fn an_ignored_mistake_gives_way_to_the_next() {
    let folder = Folder::new();
    let Some(report) = meteor(&folder, "--ignore dead-at-time-0 --shrink-time 0", "start clip") else {
        return;
    };
    assert_eq!(causes(&report), ["blast-ends-at-300"]);
    folder.refuses("stress poj3669 --ignore dead -- true", "dead-at-time-0");
}

#[test]
fn an_array_of_301_gets_its_line() {
    let folder = Folder::new();
    let source = std::fs::read_to_string(format!("{SOURCES}/evacuate.cpp"))
        .unwrap()
        .replace("SIDE = 310", "SIDE = 301");
    folder.write("small.cpp", &source);
    if has_run("g++", &["--version"]) {
        let run = folder.run("stress evacuate --shrink-time 0 small.cpp");
        let line = 1 + source.lines().position(|line| line.contains("int cell = hit[a][b];")).unwrap();
        let cause = run.stdout.lines().nth(3).unwrap_or_default();
        assert!(
            cause.contains(&format!("small.cpp:{line}: index 301")) && run.stdout.lines().count() <= 40,
            "{run:?}"
        );
    }
}
