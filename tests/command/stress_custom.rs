//! `mazeway stress` on problems that are not built in, and on source files.
#![cfg(unix)]

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::common::{Run, mazeway};
use crate::stress_programs::{compiled, has_run};

/// A problem in `grids.cpp`, its format, and two of its mistakes.
const PROBLEMS: [(&str, &str, [&str; 2]); 6] = [
    ("2178", "n=2..100 m=2..100; grid n m 01", ["down-right", "stack"]),
    ("2206", "n=1..1000 m=1..1000; grid n m 01", ["one-visited", "prefers-whole"]),
    ("7576", "m=2..1000 n=2..1000; table n m -1..1", ["one-at-a-time", "empty-is-unripe"]),
    ("1012", "m=1..50 n=1..50 k=1..2500; repeat k: 0..m-1 0..n-1", ["diagonals", "swapped-sides"]),
    ("1937", "n=1..500; table n n 1..1000000", ["climbs-on-ties", "last-neighbour"]),
    ("21736", "n=1..600 m=1..600; grid n m OXP once I", ["diagonals", "down-right"]),
];

fn json(run: Run) -> Value {
    serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{run:?}"))
}

fn stress(reference: &str, options: &[&str], program: &str) -> Run {
    mazeway(&[&["stress", "--json", "--reference", reference], options, &[program]].concat(), "")
}

#[test]
fn mistakes_in_six_problems_are_found_and_shrunk_and_right_programs_pass() {
    let Some(grids) = compiled("grids") else { return };
    for (problem, format, mistakes) in PROBLEMS {
        let right = format!("'{grids}' {problem}");
        assert_eq!(json(stress(&right, &["--input", format, "--cases", "70"], &right))["verdict"], "AC");
        for mistake in mistakes {
            let report =
                json(stress(&right, &["--input", format, "--cases", "4000"], &format!("{right} {mistake}")));
            let body = report["input"].as_str().unwrap().split_once('\n').unwrap().1;
            let cells = if format.contains("grid") {
                body.replace('\n', "").len()
            } else {
                body.split_whitespace().count()
            };
            assert!(report["verdict"] == "WA" && cells <= 30, "{problem} {mistake}: {report}");
        }
    }
}

#[test]
fn a_generators_case_is_shrunk_by_the_format() {
    let generator = "sh -c 'echo 3; seq $0 $(($0 + 2))'";
    let options = ["--generator", generator, "--input", "n=1..9; repeat n: 1..99"];
    assert_eq!(json(stress("cat", &options, "head -n 2"))["input"], "2\n1\n1\n");
    assert_eq!(json(stress("cat", &options[..2], "head -n 2"))["input"], "3\n1\n2\n3\n");
    let broken = stress("cat", &["--generator", "sh -c 'echo oops >&2; false'"], "cat");
    assert!(broken.code == Some(2) && broken.stderr.contains("oops"), "{broken:?}");
}

#[test]
fn a_checker_gets_the_input_the_output_and_the_answer() {
    let checker = "sh -c 'test $(cat $0)$(cat $1)$(cat $2) = 7ab || { echo no >&2; false; }'";
    let options = ["--input", "7..7", "--cases", "2", "--checker", checker];
    assert_eq!(json(stress("echo b", &options, "echo a"))["verdict"], "AC");
    assert_eq!(json(stress("echo b", &options, "echo b"))["checker"], "no\n");
}

#[test]
fn with_no_known_cause_the_report_starts_with_what_goes_wrong() {
    for (program, symptom) in [
        ("sh -c 'read n; echo -1'", "Your program prints -1; the right answer is 7.\nIt misses a solution"),
        ("sh -c 'read n; echo KeyError: 7 >&2; false'", "Your program stops with KeyError.\n"),
    ] {
        let run =
            mazeway(&["stress", "--reference", "cat", "--input", "7", "--shrink-time", "0", program], "");
        assert!(run.stdout.contains(&format!("The cause is unknown\n{symptom}")), "{run:?}");
    }
}

#[test]
fn a_reference_that_rejects_every_case_is_an_error() {
    let run = stress("sh -c 'echo bad case >&2; false'", &["--input", "1..9", "--cases", "20"], "cat");
    assert!(run.code == Some(2) && run.stderr.contains("bad case"), "{run:?}");
}

#[test]
fn a_case_that_is_too_large_for_the_reference_is_still_run() {
    let slow = "sh -c 'read n; while test $n = 9; do :; done; echo 1'";
    let options =
        ["--generator", "sh -c 'echo $((7 + $0))'", "--cases", "2", "--jobs", "1", "--shrink-time", "0"];
    assert_eq!(json(stress(slow, &options, "echo 1"))["unanswered"], 1);
    let report = json(stress(slow, &options, "sh -c 'read n; echo 1; test $n != 9'"));
    assert!(report["verdict"] == "RTE" && report["expected"].is_null(), "{report}");
}

#[test]
fn sources_are_built_and_run_outside_the_users_folder() {
    let java = "package a.b; // public class No\npublic class Echo { public static void main(String[] a) { System.out.println(7); } }";
    for (compiler, name, source) in [
        ("gcc", "it's $(x).c", "#include <stdio.h>\nint main() { fopen(\"left\", \"w\"); puts(\"7\"); }"),
        ("javac", "boj 1.java", java),
        ("python3", "a;b.py", "open('left', 'w'); print(7)"),
        ("rustc", "1.2 x.rs", "fn main() { println!(\"7\") }"),
    ] {
        if !has_run(compiler, &["--version"]) {
            continue;
        }
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), source).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_mazeway"));
        command
            .args(["stress", "--reference", "cat", "--input", "7", "--cases", "1", name])
            .current_dir(&folder);
        assert!(command.output().unwrap().status.success(), "{:?}", command.output());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "{name}");

        let missing = command.env("PATH", folder.path()).output().unwrap();
        let message = String::from_utf8_lossy(&missing.stderr);
        assert!(
            missing.status.code() == Some(2) && message.contains(&format!("needs {compiler}")),
            "{message}"
        );
    }
}

#[test]
fn a_source_that_does_not_compile_gives_the_compilers_message() {
    let source = tempfile::Builder::new().suffix(".c").tempfile().unwrap();
    fs::write(&source, "int main() { return nonesuch; }").unwrap();
    if has_run("gcc", &["--version"]) {
        let run = mazeway(&["stress", "boj17090", source.path().to_str().unwrap()], "");
        assert!(run.code == Some(2) && run.stderr.contains("nonesuch"), "{run:?}");
    }
}
