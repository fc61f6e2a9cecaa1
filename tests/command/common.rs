//! What the tests share.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// Says why a test does nothing. Unlike `eprintln!`, this gets past the test harness.
/// Where `MAZEWAY_NO_SKIP` is set, the test fails instead.
pub fn skip(reason: &str) {
    assert!(std::env::var_os("MAZEWAY_NO_SKIP").is_none(), "this test may not be skipped: {reason}");
    std::io::stderr().write_all(format!("skipped: {reason}\n").as_bytes()).unwrap();
}

/// A file or folder of the outside data, or `None` with a notice if `MAZEWAY_DATA` is not set.
pub fn data(name: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("MAZEWAY_DATA");
    if folder.is_none() {
        skip(&format!("set MAZEWAY_DATA to test with {name}"));
    }
    Some(PathBuf::from(folder?).join(name))
}

/// How a run of the command ended.
#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs the command with `input` on its standard input.
pub fn mazeway(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mazeway"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The command may stop reading early.
        scope.spawn(move || stdin.write_all(input).is_ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}
