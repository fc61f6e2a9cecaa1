//! The three problems on judge text, through the command.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::common::mazeway;
use serde_json::{Value, json};

const SAMPLES: [(&str, &str, &str); 3] = [
    ("repair", "3 3\nR..\n.#.\n..E\nLRDD\n", "1\n"),
    ("escape", "2 3\nRLU\nURU\n", "3\n"),
    ("evacuate", "4\n0 0 2\n2 1 2\n1 1 2\n0 3 5\n", "5\n"),
];

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(bytes).collect()
}

/// `text` as people paste and save it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let spaced = |space: &str| {
        let spread = |symbol: char| {
            if symbol.is_ascii_digit() { symbol.into() } else { format!("{space}{symbol}{space}") }
        };
        text.chars().map(spread).collect::<String>()
    };
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\n\n \t\n"),
        text.trim_end().into(),
        text.to_lowercase(),
        format!("\u{feff}{text}"),
        format!("{text}\u{1a}"),
        format!("Sample Input 1\n\n{text}"),
        format!("예제 입력 1 복사\n--------\n{text}"),
        format!("```text\n{text}```\n"),
        format!("Sample Input 1\tSample Output 1\n{text}"),
        format!("Input\nCopy\n{text}Output\nCopy\n```\n0\n```"),
        spaced(" "),
        spaced("\t"),
        spaced("\u{a0}"),
    ];
    let wide = [u16::to_le_bytes, u16::to_be_bytes].map(|order| utf16(&text.replace('\n', "\r\n"), order));
    texts.into_iter().map(String::into_bytes).chain(wide).collect()
}

#[test]
fn the_judges_data_gives_its_answers() {
    let Some(judge) = crate::common::data("judge") else { return };
    let folders = ["repair", "escape", "evacuate", "../pitfalls"].map(|name| judge.join(name));
    let paths =
        folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap()).map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.filter(|path| path.extension().is_some_and(|end| end == "in")).collect();
    assert!(inputs.len() > 60);
    for path in inputs {
        let (name, inside) = (path.to_str().unwrap(), path.strip_prefix(&judge).unwrap().to_str().unwrap());
        let (problem, ..) = SAMPLES.into_iter().find(|(problem, ..)| inside.contains(problem)).unwrap();
        let expected: i64 = fs::read_to_string(path.with_extension("ans")).unwrap().trim().parse().unwrap();
        assert_eq!(mazeway(&[problem, name], "").stdout, format!("{expected}\n"), "{name}");
        let object: Value = serde_json::from_str(&mazeway(&[problem, "--json", name], "").stdout).unwrap();
        assert_eq!(object["answer"].as_i64().unwrap_or(-1), expected, "{name}");
    }
}

#[test]
fn text_as_people_save_it_gives_the_clean_answer() {
    for (problem, text, answer) in SAMPLES {
        let json = mazeway(&[problem, "--json"], text).stdout;
        for saved in as_saved(text) {
            let shown = String::from_utf8_lossy(&saved).into_owned();
            assert_eq!(mazeway(&[problem], &saved).stdout, answer, "{shown:?}");
            assert_eq!(mazeway(&[problem, "--json"], &saved).stdout, json, "{shown:?}");
        }
    }
}

#[test]
fn json_holds_the_witness() {
    let answer =
        |problem, text| serde_json::from_str::<Value>(&mazeway(&[problem, "--json"], text).stdout).unwrap();
    let edits = json!([{"op": "delete", "at": 1, "letter": "D"}]);
    assert_eq!(
        answer("repair", "2 4\nS..G\n....\nRDRR"),
        json!({"answer": 1, "commands": "RRR", "edits": edits})
    );
    assert_eq!(answer("repair", "1 3\nR#E\nR"), json!({"answer": null, "commands": null, "edits": null}));
    assert_eq!(answer("escape", SAMPLES[1].1)["trapped"], 3);
    assert_eq!(answer("evacuate", "1\n0 1 2")["path"], json!([[0, 0], [1, 0]]));
}

#[test]
fn bad_input_is_pointed_at() {
    for (problem, text, place, cause) in [
        ("repair", "", "1:1", "expected a case"),
        ("escape", "\n\n", "3:1", "expected a case"),
        ("evacuate", "", "1:1", "expected a case"),
        ("repair", "2 3\nR..\n.E\nRR\n", "3:3", "expected 3 cells in this row, found 2"),
        ("repair", "2 3\nR..\n.E.#\nRR\n", "3:4", "the row to end"),
        ("repair", "2 3\nR..\n...\nRR\n", "3:4", "the exit"),
        ("repair", "2 3\nR.E\n. . s\nRR\n", "3:5", "a second"),
        ("repair", "1 3\nR\u{a0}é E\nRR\n", "2:3", "found 'é'"),
        ("repair", "1 3\nR.E\nRX\n", "3:2", "found 'X'"),
        ("repair", "1 3\nR.E", "2:4", "the commands"),
        ("repair", "1000000000 3\n", "1:1", "limit"),
        ("repair", "40000 40000\nR.E\n", "2:4", "40000 cells"),
        ("repair", "3\n", "1:2", "the number of columns"),
        ("escape", "0 3\n", "1:1", "at least one row"),
        ("escape", "3 99999999999999999999999\n", "1:3", "limit"),
        ("escape", "2 -2\n", "1:3", "the number of columns"),
        ("escape", "2 2 2\n", "1:5", "the end of the line"),
        ("escape", "2 2\nUU\n", "3:1", "row 2 of 2"),
        ("escape", "2 2\nUU\nU\u{1b}\n", "3:2", "an arrow"),
        ("escape", "40000 40000\n", "2:1", "row 1 of 40000"),
        ("escape", "UU\nUU\n", "1:1", "rows and columns"),
        ("escape", "no grid here\n", "1:1", "rows and columns"),
        ("evacuate", "1\n0 0 -1\n", "2:5", "-1"),
        ("evacuate", "1000000000\n0 0 1\n", "3:1", "the end of the input"),
    ] {
        for options in [&[problem][..], &[problem, "--json"]] {
            let run = mazeway(options, text);
            assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""), "{text:?}");
            assert!(
                run.stderr.contains(&format!("<stdin>:{place}: ")) && run.stderr.contains(cause),
                "{run:?}"
            );
            assert!(!run.stderr.contains('\u{1b}'));
        }
    }
}

#[test]
fn answers_come_in_order_and_stop_at_a_bad_case() {
    let case = |width: usize| format!("1 {}\nR{}E\nL\n", width + 2, ".".repeat(width));
    let text: String = (0..2000).map(case).collect();
    let run = mazeway(&["repair"], text + "UU\n");
    assert_eq!(run.stdout, (1..=2000).map(|edits| format!("{edits}\n")).collect::<String>());
    assert!(run.code == Some(2) && run.stderr.contains(":6001:1: "), "{}", run.stderr);
}

#[test]
fn a_title_among_many_cases_changes_nothing() {
    for (problem, text, answer) in SAMPLES {
        let half = text.repeat(20_000);
        let run = mazeway(&[problem], format!("{half}Sample Input 2\n{half}1 -1 x\n"));
        assert!(run.stdout == answer.repeat(40_000), "{problem}");
        assert!(run.stderr.contains(&format!(":{}:3: ", 2 * half.lines().count() + 2)), "{}", run.stderr);
    }
}

#[test]
fn a_file_that_is_cut_into_parts_reads_as_it_would_in_turn() {
    let (mut random, file) = (fastrand::Rng::with_seed(4), tempfile::NamedTempFile::new().unwrap());
    let path = file.path().to_str().unwrap();
    let picture = format!("{path}.png");
    for round in 0..45 {
        let (problem, sample, _) = SAMPLES[round % 3];
        let between = ["", "\n", "Case #7:\n", "  ", "Sample Output\n\n1\n"][round / 3 % 5];
        let mut lines: Vec<_> = format!("{between}{sample}").repeat(1500).lines().map(String::from).collect();
        // Most faults go where the first part ends, and some at the very end.
        let near_the_cut = (8 << 10) * lines.len() / lines.join("\n").len() + random.usize(..12);
        let at = if round % 4 == 0 { lines.len() - 1 } else { near_the_cut };
        match random.u8(..4) {
            0 => drop(lines.remove(at)),
            1 => lines.insert(at, lines[at].clone()),
            2 => lines[at] = "what?".into(),
            _ => {}
        }
        fs::write(path, lines.join(["\n", "\r\n", "\r"][random.usize(..3)])).unwrap();
        // Cases that are drawn are read in turn.
        let in_turn = mazeway(&[problem, path, "--picture", &picture, "--case", "1"], "");
        for run in [mazeway(&[problem, path], ""), mazeway(&[problem], fs::read(path).unwrap())] {
            assert!(run.stdout == in_turn.stdout, "round {round}");
            assert_eq!(
                (run.code, run.stderr.replace("<stdin>", path)),
                (in_turn.code, in_turn.stderr.clone())
            );
        }
    }
    fs::remove_file(picture).unwrap();
}

#[test]
fn a_large_arrow_file_is_read_right_however_it_is_saved() {
    // Each row leads off to the left, but for its last two cells, which are a loop.
    let rows = vec!["L".repeat(1098) + "RL"; 1001];
    let clean = format!("1001 1100\n{}\n", rows.join("\n"));
    let twice = |text: String| (text.repeat(2).into_bytes(), format!("{0}\n{0}\n", 1098 * 1001));
    let once = |bytes: Vec<u8>| (bytes, format!("{}\n", 1098 * 1001));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.in");
    let run = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        mazeway(&["escape", path.to_str().unwrap()], "")
    };
    for (bytes, answers) in [
        twice(clean.clone()),
        twice(format!("\u{feff}{}", clean.replace('\n', "\r\n"))),
        twice(clean.replacen("RL\n", "RL\n\n", 700)),
        twice(clean.replacen("RL\n", "RL\r\n", 1)),
        once(clean.trim_end().into()),
        once(utf16(&clean, u16::to_le_bytes)),
    ] {
        assert_eq!(run(&bytes).stdout, answers);
    }
    assert!(run(format!("{clean}1 1\n?").as_bytes()).stderr.contains("large.in:1004:1: "));
    assert!(
        run(format!("{}?\n", &clean[..clean.len() - 2]).as_bytes()).stderr.contains("large.in:1002:1100: ")
    );
}

#[test]
fn a_typed_case_is_answered_at_once_and_a_closed_pipe_is_quiet() {
    for (problem, text, answer) in SAMPLES {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mazeway"));
        command.arg(problem).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut keyboard, mut line) = (child.stdin.take().unwrap(), String::new());
        keyboard.write_all(text.as_bytes()).unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        assert_eq!(line, answer);
        keyboard.write_all(text.as_bytes()).unwrap();
        drop(keyboard);
        let end = child.wait_with_output().unwrap();
        assert!(end.status.success() && end.stderr.is_empty());
    }
}

#[test]
fn a_large_grid_on_redirected_standard_input_is_read_from_where_that_stands() {
    use std::io::{Seek, SeekFrom, Write};

    let mut file = tempfile::tempfile().unwrap();
    write!(file, "1 1\nL\n1100 1000\n{}", ("L".repeat(1000) + "\n").repeat(1100)).unwrap();
    for (offset, answers) in [(0, "1\n1100000\n"), (6, "1100000\n")] {
        file.seek(SeekFrom::Start(offset)).unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_mazeway"));
        let output = command.arg("escape").stdin(file.try_clone().unwrap()).output().unwrap();
        assert_eq!(output.stdout, answers.as_bytes());
    }
}
