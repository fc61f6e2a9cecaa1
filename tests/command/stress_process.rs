//! `mazeway stress` on programs that misbehave, and its options. Each process that these tests
//! look at or signal is one that they started.
#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::common::{Run, mazeway};
use serde_json::Value;

const MAZEWAY: &str = env!("CARGO_BIN_EXE_mazeway");

/// Stresses a shell script, in which `$0` is mazeway and `$1` is `argument`.
fn stress(problem: &str, options: &[&str], script: &str, argument: &str) -> Run {
    mazeway(&[&["stress", problem], options, &["--", "sh", "-c", script, MAZEWAY, argument]].concat(), "")
}

fn report(options: &[&str], script: &str, argument: &str) -> Value {
    let quick = ["--json", "--cases", "3", "--shrink-time", "0"];
    let run = stress("repair", &[&quick, options].concat(), script, argument);
    serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"))
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// Asserts that the processes whose ids are in a file are gone.
fn assert_gone(list: &Path) {
    let ids = fs::read_to_string(list).unwrap();
    assert!(ids.lines().count() >= 2, "{ids}");
    for id in ids.lines() {
        assert!(!Path::new("/proc").join(id).exists(), "process {id} is left");
    }
}

#[test]
fn each_way_to_misbehave_gets_its_verdict() {
    for (script, verdict, reason) in [
        ("yes", "WA", "1 MB of output"),
        ("true", "WA", "wrong answer"),
        ("exec <&- >&- 2>&-; sleep 0.1", "WA", "wrong answer"),
        ("printf '\\377\\000'", "WA", "wrong answer"),
        ("echo answer: $(\"$0\" repair)", "WA", "wrong answer"),
        ("kill -SEGV $$", "RTE", "SIGSEGV"),
        ("\"$0\" repair; exit 3", "RTE", "exit status: 3"),
    ] {
        let report = report(&[], script, "");
        assert_eq!(report["verdict"], verdict, "{script}");
        assert!(report["reason"].as_str().unwrap().contains(reason), "{script}: {}", report["reason"]);
    }
}

#[test]
fn time_is_counted_in_children_too() {
    for script in ["while :; do :; done", "(while :; do :; done); true", "yes >&2"] {
        let report = report(&["--time-limit", "0.1"], script, "");
        assert_eq!(report["reason"], "over the time limit of 0.1 s", "{script}");
    }
}

#[test]
fn a_sleeper_meets_the_clock_but_a_nap_is_free() {
    assert_eq!(report(&["--time-limit", "0.05"], "sleep 100", "")["verdict"], "TLE");
    assert_eq!(report(&["--time-limit", "0.3"], "sleep 0.4; \"$0\" repair", "")["verdict"], "AC");
}

#[test]
fn a_timeout_that_does_not_happen_again_is_no_failure() {
    let folder = tempfile::tempdir().unwrap();
    let script = "if mkdir \"$1/once\"; then while :; do :; done; fi; \"$0\" repair";
    let report = report(&["--time-limit", "0.3"], script, text(folder.path()));
    assert_eq!(report, serde_json::json!({ "verdict": "AC", "cases": 3 }));
}

#[test]
fn memory_is_limited() {
    let report = report(&["--memory", "30"], "x=1; while :; do x=$x$x; done", "");
    assert_eq!(report["reason"], "over the memory limit of 30 MB");
}

#[test]
fn white_space_and_error_output_are_ignored() {
    let script = "head -c 5000000 /dev/zero >&2; printf '\\n  %s \\r\\n\\n' $(\"$0\" repair /dev/stdin)";
    assert_eq!(report(&[], script, "")["verdict"], "AC");
}

#[test]
fn children_are_ended_even_outside_the_group() {
    let list = tempfile::NamedTempFile::new().unwrap();
    let script = "sleep 100 & echo $! >>\"$1\"; setsid sleep 100 & echo $! >>\"$1\"; \"$0\" repair";
    assert_eq!(report(&[], script, text(list.path()))["verdict"], "AC");
    assert_gone(list.path());
}

#[test]
fn nothing_is_left_after_an_interrupt() {
    for signal in ["-INT", "-TERM"] {
        let list = tempfile::NamedTempFile::new().unwrap();
        let script = "trap '' INT TERM; setsid sleep 100 & printf '%s\\n' $$ $! >>\"$0\"; wait";
        let mut command = Command::new(MAZEWAY);
        command.args([
            "stress",
            "escape",
            "--time-limit",
            "100",
            "--",
            "sh",
            "-c",
            script,
            text(list.path()),
        ]);
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        while list.path().metadata().unwrap().len() == 0 && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(10));
        }
        Command::new("sh").args(["-c", "kill $0 $1", signal, &child.id().to_string()]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_gone(list.path());
    }
}

#[test]
fn a_command_is_run_with_no_shell_and_must_exist() {
    let run = mazeway(&["stress", "escape", "--json", "--", "echo", "$HOME; *"], "");
    assert!(run.stdout.contains(r#""got":"$HOME; *\n""#), "{run:?}");
    assert!(run.stdout.contains("-- echo '$HOME; *'"), "{run:?}");
    for (command, advice) in
        [("no-such-program", "cannot run"), ("echo 1", "no shell"), ("Cargo.toml", "./Cargo.toml")]
    {
        let run = mazeway(&["stress", "escape", "--", command], "");
        assert!(run.code == Some(2) && run.stderr.contains(advice), "{run:?}");
    }
}

#[test]
fn bad_options_are_refused() {
    for option in [
        "--time-limit=0",
        "--time-limit=nan",
        "--time-limit=1e30",
        "--cases=0",
        "--stack=0",
        "--tests=no/such",
    ] {
        assert_eq!(stress("escape", &[option], "true", "").code, Some(2), "{option}");
    }
}

#[test]
fn the_report_shows_the_failure_and_how_to_repeat_it() {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join("bug");
    let script = "printf 'oops \\033[2J\\n' >&2; echo 0";
    let run = stress("evacuate", &["--seed", "9", "--save", text(&saved)], script, "");
    let input = fs::read_to_string(saved.join("failing.in")).unwrap();
    assert_eq!(mazeway(&["evacuate"], &input).stdout, fs::read_to_string(saved.join("failing.ans")).unwrap());
    for part in [
        "WA: ",
        &input,
        "Got\n0\n",
        "oops \\u{1b}[2J",
        "The right answer, explained",
        "stress evacuate --seed 9 -- sh",
    ] {
        assert!(run.code == Some(1) && run.stdout.contains(part), "{part}: {run:?}");
    }
    let again = stress("evacuate", &["--tests", text(&saved), "--save", text(&saved)], script, "");
    assert!(again.code == Some(2) && again.stderr.contains("never overwritten"), "{again:?}");
}

#[test]
fn files_are_run_one_case_at_a_time_and_keep_their_markers() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("two.in"), "\u{feff}1 2\r\nSG\r\nR\r\n1 5\r\nS...G\r\nLLLUUU\r\n").unwrap();
    let options = ["--json", "--tests", text(folder.path())];
    assert_eq!(stress("repair", &options, "\"$0\" repair", "").stdout, "{\"cases\":2,\"verdict\":\"AC\"}\n");
    let report: Value = serde_json::from_str(&stress("repair", &options, "echo 0", "").stdout).unwrap();
    let input = report["input"].as_str().unwrap();
    assert!(report["cases"] == 2 && input.contains('G') && input.len() <= 10, "{report}");
}

#[test]
fn memory_counts_its_peak_and_each_shared_page_once() {
    if !crate::stress_programs::has_run("g++", &["--version"]) {
        return;
    }
    let program = crate::stress_programs::compiled("memory").unwrap();
    let forks = report(&["--memory", "256", "--jobs", "1"], "\"$1\" fork && \"$0\" repair", &program);
    assert_eq!(forks["verdict"], "AC", "{forks}");
    let spike = report(&["--memory", "8"], "\"$1\" && exec \"$0\" repair", &program);
    assert_eq!((&spike["reason"], &spike["cases"]), (&"over the memory limit of 8 MB".into(), &1.into()));
}

#[test]
fn a_hangup_does_not_stop_a_run_under_nohup() {
    let script = "kill -HUP $PPID; \"$0\" repair";
    let command = [MAZEWAY, "stress", "repair", "--cases", "5", "--", "sh", "-c", script, MAZEWAY];
    assert_eq!(Command::new("nohup").args(command).output().unwrap().status.code(), Some(0));
}
