//! Runs that lack memory, or lose their reader.
#![cfg(target_os = "linux")]

use std::process::{Command, Stdio};

use crate::folder::{Folder, asc};

/// The exit code and the messages of `line`, after the shell's `setup`, when nobody reads its output.
fn unread(folder: &Folder, setup: &str, line: &str) -> (Option<i32>, String) {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}; exec \"$0\" {line}"), env!("CARGO_BIN_EXE_mazeway")]);
    let output = shell.current_dir(folder.path("")).stdin(Stdio::null()).stdout(writer).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_run_that_cannot_get_its_memory_says_how_much() {
    let folder = Folder::new();
    folder.write("huge.tif", include_bytes!("huge_flow.tif"));
    for line in [
        "escape huge.tif --encoding esri",
        "evacuate --hazard huge.tif --standoff 0 --step-time 1 --from 0,0",
        "route --costs huge.tif --from 0,0 --to 5,5",
    ] {
        let (code, message) = unread(&folder, "export RAYON_NUM_THREADS=2; ulimit -v 900000", line);
        assert!(
            code == Some(2) && message.contains("out of memory") && message.contains("iB"),
            "{line}: {message}"
        );
    }
}

#[test]
fn verdicts_and_files_survive_a_closed_pipe() {
    let folder = Folder::new();
    folder.write("loop.asc", asc("1 16"));
    folder.write("loops.in", "1 2\nLR\n".repeat(9000) + "1 2\nRL\n");
    assert_eq!(unread(&folder, "true", "escape loop.asc --encoding esri --check").0, Some(1));
    assert_eq!(unread(&folder, "true", "escape loops.in --check").0, Some(1));
    assert_eq!(unread(&folder, "true", "escape loops.in"), (Some(0), String::new()));
    for line in ["escape loops.in --case 9001", "escape loop.asc --encoding esri", "route maze.txt"] {
        assert_eq!(unread(&folder, "true", &format!("{line} --picture out.png")).0, Some(0), "{line}");
        std::fs::remove_file(folder.path("out.png")).expect(line);
    }
}

#[test]
fn a_picture_and_a_raster_cannot_be_one_file() {
    let folder = Folder::new();
    folder.write("out.tif", "old");
    std::os::unix::fs::symlink("out.tif", folder.path("out.png")).unwrap();
    for line in [
        "route maze.txt --distances",
        "escape valley.asc --encoding esri --basins",
        "evacuate --hazard fire.asc --standoff 0 --step-time 1 --from 4,4 --latest",
    ] {
        folder.refuses(&format!("{line} out.tif --picture out.png"), "two outputs");
    }
}

#[test]
fn a_flow_raster_is_refused_before_it_is_decoded() {
    let folder = Folder::new();
    folder.write("huge.tif", include_bytes!("huge_flow.tif"));
    // There is room to read it. Decoding would ask for 1 GiB, and following the arrows for 4.
    let setup = "export RAYON_NUM_THREADS=2; ulimit -v 1900000";
    let (code, message) = unread(&folder, setup, "escape huge.tif --encoding esri");
    assert!(code == Some(2) && message.contains("4.0 GiB"), "{message}");
}
