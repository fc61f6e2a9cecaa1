//! `mazeway gen` and `mazeway validate`.

use std::fs;

use crate::common::mazeway;

#[test]
fn the_models_know_the_pitfalls() {
    let Some(folder) = crate::common::data("pitfalls") else { return };
    let mut checked = 0;
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap().strip_suffix(".in");
        if let Some((problem @ ("repair" | "evacuate"), mistake)) = name.and_then(|name| name.split_once('-'))
        {
            let run = mazeway(&["validate", problem, path.to_str().unwrap()], "");
            assert!(run.code == Some(0) && !run.stdout.contains(&format!("  {mistake}:")), "{run:?}");
            checked += 1;
        }
    }
    assert_eq!(checked, 10);
}

#[test]
fn a_mistake_in_a_format_is_pointed_at_and_gets_an_example() {
    for (format, place, example) in [
        ("n=1..9; gird n n .#", "1:9: expected grid, table", "grid n m 01"),
        ("n=1..9; grid n m .#", "1:16: expected a number, or a name", "grid n m .# once SG"),
        ("n=1..9\ngrid n n", "2:9: expected the letters", "grid n m .# once SG"),
        ("n=1..9; grid n n 0..12", "1:20: `.` is there twice", "grid n m .# once SG"),
        ("n=9..1", "1:3: expected a range with the lower bound first", "n=1..1000"),
        ("n=1-9", "1:3: expected a range with `..`", "n=1..1000"),
        ("n=1..9 grid n n 01", "1:8: expected a range; another part needs a `;`", "n=1..1000"),
        ("k=1..9; repeat k 0..9", "1:17: expected `:`", "repeat k: 0..n-1"),
        ("1..3; grid 1 1 . once SG", "1:7: no case can have this part", "grid n m .# once SG"),
    ] {
        let run = mazeway(&["gen", "--input", format], "");
        assert!(run.code == Some(2) && run.stderr.contains(place) && run.stderr.contains(example), "{run:?}");
    }
}

#[test]
fn gen_follows_a_format_in_text_or_in_a_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "\u{feff}n=1..50 m=1..n\r\n\r\ngrid n m .# once SG\r\n").unwrap();
    let generate = |format| mazeway(&["gen", "--input", format, "--seed", "3", "--size", "7"], "").stdout;
    let case = generate("n=1..50 m=1..n; grid n m .# once SG");
    assert!(case.starts_with("7 7\n") && case.len() == 60 && case.matches(['S', 'G']).count() == 2, "{case}");
    assert_eq!(generate(file.path().to_str().unwrap()), case);
}

#[test]
fn gen_lists_its_families_and_refuses_what_it_cannot_make() {
    let help = mazeway(&["gen", "--help"], "").stdout;
    assert!(
        ["replacement", "snake-into-loop", "beyond-301"].iter().all(|family| help.contains(family)),
        "{help}"
    );
    for (options, message) in [
        (["--family", "nonesuch"], "snake-into-loop"),
        (["--size", "2"], "from 3 to"),
        (["--size", "99999999"], "to 16384"),
    ] {
        let run = mazeway(&[&["gen", "escape"], &options[..]].concat(), "");
        assert!(run.code == Some(2) && run.stderr.contains(message), "{run:?}");
    }
    let maze = mazeway(&["gen", "repair", "--size", "4", "--markers", "sg"], "").stdout;
    assert!(maze.starts_with("4 4\n") && maze.contains('G') && !maze.contains('E'), "{maze}");
}

#[test]
fn a_suite_is_valid_and_lets_no_known_mistake_through() {
    for problem in ["repair", "escape", "evacuate"] {
        let folder = tempfile::tempdir().unwrap();
        let suite = folder.path().join("new/suite");
        assert_eq!(mazeway(&["gen", problem, "--suite", suite.to_str().unwrap()], "").code, Some(0));
        let run = mazeway(&["validate", problem, suite.to_str().unwrap()], "");
        assert!(run.code == Some(0) && run.stdout.contains("known mistakes are caught"), "{run:?}");
    }
}

#[test]
fn validate_points_at_what_a_judge_would_not_give() {
    for (problem, input, message) in [
        ("evacuate", "1\n0 0 1001\n", "2:5: expected a time from 0 to 1000"),
        ("evacuate", "1\r\n0 0 5\r\n", "1:2: expected a line feed, found a carriage return"),
        ("evacuate", "1\n0 0 5", "2:6: expected a line feed, found the end of the file"),
        ("evacuate", "1\n0  0 5\n", "2:3: expected '0', found a space"),
        ("evacuate", "\u{feff}1\n0 0 5\n", "1:1: expected '1', found a byte order mark"),
        ("evacuate", "1\n0 0 5\n1\n0 0 5\n", "3:1: expected the end of the file"),
        ("evacuate", "2\n0 0 5\n", "3:1: expected"),
        ("evacuate", "", "1:1: expected a case"),
        ("escape", "3 2\nUU\nUU\nUU\n", "1:3: expected a number of columns from 3 to 500"),
        ("escape", "3 3\nUUU\nUuU\nUUU\n", "3:2: expected 'U', found 'u'"),
        ("repair", "1 3\nR#E\nR\n", "2:1: expected an exit that the robot can reach"),
        (
            "repair",
            &format!("1 2\nRE\n{}\n", "L".repeat(51)),
            "3:1: expected a number of commands from 1 to 50",
        ),
    ] {
        let run = mazeway(&["validate", problem], input);
        assert!(
            run.code == Some(1) && run.stderr.contains(&format!("<stdin>:{message}")),
            "{input:?}: {run:?}"
        );
    }
    assert_eq!(mazeway(&["validate", "repair", "no/such.in"], "").code, Some(2));
}

#[test]
fn validate_names_the_mistakes_let_through_and_checks_answers() {
    let run = mazeway(&["validate", "repair"], "1 4\n.S.G\nLR\n");
    assert_eq!(run.code, Some(0), "{run:?}");
    assert!(run.stdout.contains("run-past-exit") && !run.stdout.contains("substitution"), "{run:?}");

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.in"), "1\n3 3 0\n").unwrap();
    fs::write(folder.path().join("a.ans"), "1\n").unwrap();
    let run = mazeway(&["validate", "evacuate", folder.path().to_str().unwrap()], "");
    assert!(run.code == Some(1) && run.stderr.contains("a.ans: expected the answer 0"), "{run:?}");
}
