//! `--json`, `--explain` and `--picture`, as the command offers them.

use std::fs;

use crate::common::mazeway;

/// Cases whose answers are 1, 2, 3 and so on.
fn cases(count: usize) -> String {
    (1..=count).map(|width| format!("1 {width}\n{}\n", "L".repeat(width))).collect()
}

/// Runs `escape` with a picture, and gives the run and the picture's headlines.
fn draw(options: &[&str], input: &str) -> (crate::common::Run, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("out.HTML");
    let run = mazeway(&[&["escape", "--picture", picture.to_str().unwrap()], options].concat(), input);
    let page = fs::read_to_string(picture).unwrap_or_default();
    (run, page.split("<h1>").skip(1).map(|rest| rest.split(' ').next().unwrap().into()).collect())
}

#[test]
fn a_picture_holds_the_first_cases_in_order_and_says_what_it_leaves_out() {
    let (run, drawn) = draw(&[], &cases(400));
    assert_eq!((run.code, run.stdout.lines().count()), (Some(0), 400));
    assert_eq!(drawn, Vec::from_iter(run.stdout.lines().take(50)));
    assert!(run.stderr.contains("the first 50 of 400 cases"), "{run:?}");
}

#[test]
fn any_one_case_can_be_drawn() {
    assert_eq!(draw(&["--case", "70"], &cases(80)).1, ["70"]);
    let (run, drawn) = draw(&["--case", "4"], &cases(3));
    assert!(run.code == Some(2) && run.stderr.contains("no case 4") && drawn.is_empty(), "{run:?}");
}

#[test]
fn cases_are_counted_across_files_even_of_one_name() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, cases(2)).unwrap();
    let name = file.path().to_str().unwrap();
    assert_eq!(draw(&[name, name, "-"], &cases(1)).1, ["1", "2", "1", "2", "1"]);
}

#[test]
fn the_cases_before_a_bad_one_are_drawn() {
    let (run, drawn) = draw(&[], &(cases(2) + "1 2\nLX\n"));
    assert_eq!((run.code, drawn), (Some(2), vec!["1".into(), "2".into()]));
}

#[test]
fn a_picture_that_cannot_be_saved_is_refused_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("case.png");
    fs::write(&input, cases(1)).unwrap();
    for (picture, reason) in [("out.jpg", ".png or .html"), ("none/out.png", "folder"), ("case.png", "input")]
    {
        let picture = folder.path().join(picture);
        let run = mazeway(&["escape", input.to_str().unwrap(), "--picture", picture.to_str().unwrap()], "");
        assert!(run.code == Some(2) && run.stdout.is_empty() && run.stderr.contains(reason), "{run:?}");
    }
    assert_eq!(fs::read_to_string(input).unwrap(), cases(1));
}

#[cfg(unix)]
#[test]
fn an_explanation_in_a_pipe_has_no_escapes_even_from_a_file_name() {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("\x1b[31m<&>.in");
    fs::write(&input, cases(2)).unwrap();
    let run = mazeway(&["escape", "--explain", input.to_str().unwrap()], "");
    assert!(run.stdout.contains("\\u{1b}[31m<&>.in, case 2\n2 of 2 cells lead out."), "{run:?}");
    assert!(!run.stdout.contains('\x1b'));
}

#[cfg(unix)]
#[test]
fn no_line_of_any_command_has_escapes_from_a_file_name() {
    let folder = tempfile::tempdir().unwrap();
    let named = |end: &str| folder.path().join(format!("\x1b[2J{end}")).to_str().unwrap().to_owned();
    let [letters, raster, out, suite] = ["a.in", "a.asc", "out.asc", "suite"].map(named);
    fs::write(&letters, "3 3\nRLU\nUUU\nUUU\n").unwrap();
    fs::write(named("a.ans"), "0\n").unwrap();
    fs::copy("examples/valley.asc", &raster).unwrap();
    let runs: [&[&str]; 7] = [
        &["escape", "--check", &letters],
        &["escape", "--encoding", "esri", &raster, &raster],
        &["escape", "--encoding", "esri", "--check", "--json", &raster],
        &["route", "examples/rooms.map", "--from", "1,1", "--distances", &out],
        &["gen", "repair", "--suite", &suite],
        &["validate", "escape", &letters],
        &["repair", &letters],
    ];
    for args in runs {
        let run = mazeway(args, "");
        let printed = run.stdout + &run.stderr;
        assert!(printed.contains("\\u{1b}[2J") && !printed.contains('\x1b'), "{args:?}: {printed:?}");
    }
}

#[test]
fn a_large_grid_of_letters_is_explained_with_one_of_its_loops() {
    let mut rows = vec!["U".repeat(600); 600];
    rows[300].replace_range(20..22, "RL");
    let folder = crate::folder::Folder::new();
    folder.write("large.in", format!("600 600\n{}\n", rows.join("\n")));
    let text = folder.answer("escape large.in --explain").replace('\n', " ");
    for phrase in
        ["359,400 of 360,000 cells lead out", "the other 600 cells. One loop, of 2 cells", "↑ [→][←] ↑"]
    {
        assert!(text.contains(phrase), "no {phrase:?} in\n{text}");
    }
    assert_eq!(folder.json("escape large.in")["loops"], 1);
}
