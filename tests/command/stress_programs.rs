//! `mazeway stress` on programs as contestants write them, right and wrong. Each C++ source in
//! `tests/programs` holds many mistakes, and its argument chooses one.
#![cfg(unix)]

use std::path::Path;
use std::process::Command;
use std::sync::OnceLock;

use crate::common::mazeway;
use mazeway::judge::{Case, Letters, Markers, Shower, validate};
use mazeway::repair::Maze;
use serde_json::Value;

pub const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs");
const BUILT: &str = env!("CARGO_TARGET_TMPDIR");

/// The mistakes that only a large case shows.
const LARGE: &str = "
    49-columns 49-commands infinity-100 infinity-1000 infinity-1400 100-sweeps cost-in-char
    depth-1000 depth-249999 steps-1000 stamps-in-char stamps-in-short 499-columns 499-rows count-in-short
    blast-to-299 blast-to-300 beyond-300 beyond-301 y-to-301 index-wraps steps-in-char at-most-604-steps
    at-most-999-steps queue-50000 queue-90000 5000-meteors 49999-meteors visited-on-pop not-back-to-axis";
/// The mistakes that run out of time.
const SLOW: &str = "
    no-visited snake snake-into-loop remember-start-only remember-traps-only clear-for-each-start
    back-at-start pairs-only squares-only scan-all-meteors all-paths";

/// Runs a tool to its end, or says that it is missing.
pub fn has_run(tool: &str, arguments: &[&str]) -> bool {
    let Ok(output) = Command::new(tool).args(arguments).output() else {
        crate::common::skip(&format!("{tool} is not installed"));
        return false;
    };
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    true
}

/// Builds each program once, and only when a test needs it.
pub fn compiled(name: &str) -> Option<String> {
    static PROGRAMS: [(&str, OnceLock<bool>); 5] = [
        ("repair", OnceLock::new()),
        ("escape", OnceLock::new()),
        ("evacuate", OnceLock::new()),
        ("grids", OnceLock::new()),
        ("memory", OnceLock::new()),
    ];
    let (source, program) = (format!("{SOURCES}/{name}.cpp"), format!("{BUILT}/{name}"));
    let (_, is_built) = PROGRAMS.iter().find(|&&(known, _)| known == name).unwrap();
    // Linked statically where that is usual, a program starts in half the time.
    let link = if cfg!(target_os = "linux") { "-static" } else { "-O1" };
    is_built
        .get_or_init(|| has_run("g++", &["-O1", "-std=c++17", "-w", link, "-o", &program, &source]))
        .then_some(program)
}

fn mistakes(problem: &str) -> Vec<String> {
    let source = std::fs::read_to_string(Path::new(SOURCES).join(format!("{problem}.cpp"))).unwrap();
    let mut names: Vec<_> =
        source.split("HAS(\"").skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()).collect();
    names.sort();
    names.dedup();
    names
}

fn is_in(list: &str, mistake: &str) -> bool {
    list.split_whitespace().any(|name| name == mistake)
}

fn stress(problem: &str, options: &[&str], command: &[&str]) -> Value {
    let run = mazeway(&[&["stress", problem, "--json"], options, &["--"], command].concat(), "");
    let report: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"));
    assert_eq!(run.code, Some(i32::from(report["verdict"] != "AC")), "{run:?}");
    report
}

/// Checks that a mistake is caught on a legal case. Gives the report, and whether the case is tiny
/// or need not be.
fn catch<C: Case>(mistake: &str, options: &[&str]) -> Option<(Value, bool)> {
    let report = stress(C::PROBLEM, options, &[&compiled(C::PROBLEM)?, mistake]);
    assert_ne!(report["verdict"], "AC", "{mistake}");
    let case = validate::<C>(report["input"].as_str()?.as_bytes(), Markers::default()).unwrap();
    assert_eq!(report["expected"], format!("{}\n", case.answer()), "{mistake}");
    Some((report, case.is_tiny() || is_in(LARGE, mistake) || is_in(SLOW, mistake)))
}

fn is_shown_small<C: Case>(mistake: &str, options: &[&str]) -> bool {
    catch::<C>(mistake, options).is_none_or(|(_, small)| small)
}

/// Shrinks only where that is needed, and then with time to spare on a busy machine.
fn catch_all<C: Case>() {
    for mistake in mistakes(C::PROBLEM).iter().filter(|mistake| !is_in(SLOW, mistake)) {
        let within = |seconds| is_shown_small::<C>(mistake, &["--cases", "200", "--shrink-time", seconds]);
        assert!(within("0") || within("100"), "{mistake}");
    }
}

#[test]
fn every_mistake_in_repair_is_caught_and_shrunk() {
    catch_all::<Maze>();
}

#[test]
fn every_mistake_in_escape_is_caught_and_shrunk() {
    catch_all::<Letters>();
}

#[test]
fn every_mistake_in_evacuate_is_caught_and_shrunk() {
    catch_all::<Shower>();
}

#[test]
fn quadratic_work_and_endless_loops_run_out_of_time() {
    for mistake in ["snake", "snake-into-loop", "back-at-start"] {
        let report = catch::<Letters>(mistake, &["--time-limit", "0.2", "--shrink-time", "0"]);
        assert!(report.is_none_or(|(report, _)| report["verdict"] == "TLE"), "{mistake}");
    }
}

#[test]
#[ignore = "takes half an hour"]
fn default_options_catch_every_mistake_on_several_seeds() {
    fn check<C: Case>(seed: &str) {
        for mistake in mistakes(C::PROBLEM) {
            assert!(is_shown_small::<C>(&mistake, &["--seed", seed]), "{mistake}, seed {seed}");
        }
    }
    for seed in ["2", "3", "4"] {
        [check::<Maze>, check::<Letters>, check::<Shower>].iter().for_each(|check| check(seed));
    }
}

#[test]
fn a_known_mistake_is_named_and_a_broken_program_gets_no_name() {
    let names = |report: Value| {
        report["likely_causes"].as_array().unwrap().iter().map(|cause| cause["name"].clone()).collect()
    };
    for (mistake, report) in [
        ("substitution", catch::<Maze>("substitution", &[])),
        ("arrive-at-impact", catch::<Shower>("arrive-at-impact", &[])),
    ] {
        assert!(
            report
                .map(|(report, _)| names(report))
                .is_none_or(|names: Vec<_>| names.contains(&mistake.into())),
            "{mistake}"
        );
    }
    assert_eq!(names(stress("evacuate", &[], &["false"])), [""; 0]);
}

#[test]
fn marking_on_push_is_named_in_any_order_of_moves() {
    let Some(program) = compiled("repair") else { return };
    for order in ["URDL-", "-LDRU", "DL-UR", "LRUD"] {
        let report = stress("buggyrobot", &["--shrink-time", "0"], &[&program, "closed-on-push", order]);
        assert_eq!(report["likely_causes"][0]["name"], "closed-on-push", "{order}: {report}");
    }
}

#[test]
fn a_large_failure_is_shrunk_too() {
    let Some((report, _)) = catch::<Letters>("depth-1000", &["--shrink-time", "2"]) else { return };
    assert!(report["input"].as_str().unwrap().len() < 250_000);
}

#[test]
fn right_programs_pass() {
    for problem in ["repair", "escape", "evacuate"] {
        let Some(program) = compiled(problem) else { return };
        let report = stress(problem, &["--cases", "200"], &[&program]);
        assert_eq!(report, serde_json::json!({ "verdict": "AC", "cases": 200 }));
    }
    let report = stress(
        "repair",
        &["--cases", "50", "--markers", "SG"],
        &[&compiled("repair").unwrap(), "markers-SG"],
    );
    assert_eq!(report["verdict"], "AC");
}

#[test]
fn the_judges_own_data_passes() {
    let (Some(folder), Some(program)) = (crate::common::data("judge/repair"), compiled("repair")) else {
        return;
    };
    let report = stress("repair", &["--tests", folder.to_str().unwrap(), "--markers", "RE"], &[&program]);
    assert_eq!(report, serde_json::json!({ "verdict": "AC", "cases": 47 }));
}

/// Runs a program on one snake through the largest grid.
fn on_the_snake(options: &[&str], command: &[&str]) -> Value {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("snake.in"),
        mazeway(&["gen", "escape", "--family", "snake"], "").stdout,
    )
    .unwrap();
    let tests = ["--tests", folder.path().to_str().unwrap(), "--time-limit", "20", "--shrink-time", "0"];
    stress("escape", &[&tests, options].concat(), command)
}

#[test]
fn the_stack_is_as_large_as_asked() {
    let Some(program) = compiled("escape") else { return };
    assert_eq!(on_the_snake(&[], &[&program])["verdict"], "AC");
    assert_eq!(on_the_snake(&["--stack", "1"], &[&program])["verdict"], "RTE");
}

#[test]
fn python_passes_once_it_raises_its_recursion_limit() {
    let script = format!("{SOURCES}/escape.py");
    if has_run("python3", &["--version"]) {
        assert_eq!(on_the_snake(&[], &["python3", &script])["verdict"], "AC");
        let report = on_the_snake(&[], &["python3", &script, "with its own limit"]);
        assert!(report["hints"].to_string().contains("setrecursionlimit"), "{}", report["hints"]);
    }
}

#[test]
fn java_passes_with_the_stack_that_the_hint_suggests() {
    if has_run("javac", &["-d", BUILT, &format!("{SOURCES}/Escape.java")]) {
        assert_eq!(on_the_snake(&[], &["java", "-Xss256m", "-cp", BUILT, "Escape"])["verdict"], "AC");
        let report = on_the_snake(&[], &["java", "-cp", BUILT, "Escape"]);
        assert!(report["hints"].to_string().contains("-Xss256m"), "{}", report["hints"]);
    }
}
