//! A scratch folder in which the command runs, and files for it to read.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use mazeway::formats::raster::{Raster, read_raster};
use serde_json::Value;

use crate::common::{Run, data};

pub struct Folder(tempfile::TempDir);

impl Folder {
    /// A folder that holds the project's examples.
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for entry in fs::read_dir("examples").unwrap() {
            folder.copy(&entry.unwrap().path());
        }
        folder
    }

    /// A folder that also holds these files of the outside data, if there is any.
    pub fn with_data(names: &[&str]) -> Option<Self> {
        let folder = Self::new();
        for name in names {
            folder.copy(&data(name)?);
        }
        Some(folder)
    }

    fn copy(&self, file: &Path) {
        if file.is_file() {
            self.write(file.file_name().unwrap().to_str().unwrap(), fs::read(file).unwrap());
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn raster(&self, name: &str) -> Raster {
        read_raster(self.path(name), &Default::default()).unwrap()
    }

    pub fn values(&self, name: &str) -> Vec<f64> {
        self.raster(name).values().to_f64()
    }

    /// Runs a command line, split at its spaces.
    pub fn run(&self, line: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mazeway"));
        let output = command.args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    /// What a run that succeeds prints.
    #[track_caller]
    pub fn answer(&self, line: &str) -> String {
        let run = self.run(line);
        assert_eq!(run.code, Some(0), "{line}: {}", run.stderr);
        run.stdout.trim_end().into()
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.answer(&format!("{line} --json"))).unwrap()
    }

    /// The run must end with code 2, name the `cause`, print no answer and leave every file as it was.
    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        let before = self.contents();
        let run = self.run(line);
        assert_eq!((run.code, &*run.stdout), (Some(2), ""), "{line}: {}", run.stderr);
        assert!(run.stderr.contains(cause), "{line}: expected {cause:?} in {}", run.stderr);
        assert!(before == self.contents(), "{line} changed the folder");
    }

    fn contents(&self) -> Vec<(PathBuf, Option<Vec<u8>>)> {
        let paths = fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path());
        let mut contents: Vec<_> = paths.map(|path| (path.clone(), fs::read(path).ok())).collect();
        contents.sort();
        contents
    }
}

/// An ESRI ASCII grid of these rows, with cells of 10 and −9999 as nodata.
pub fn asc(rows: &str) -> String {
    let (columns, count) = (rows.lines().next().unwrap().split_whitespace().count(), rows.lines().count());
    format!(
        "ncols {columns}\nnrows {count}\nxllcorner 100\nyllcorner 200\ncellsize 10\nNODATA_value -9999\n{rows}\n"
    )
}

/// `text` as people save it.
pub fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = "\u{FEFF}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let texts = [
        text.replace('\n', "\r\n"),
        format!("\u{FEFF}{text}"),
        text.trim_end().into(),
        text.replace('\n', " \n\n"),
        text.replace(' ', "\u{A0}"),
        text.replace(' ', "\t"),
        text.to_lowercase(),
        format!("Sample Input 1\n{text}"),
        format!("```\n{text}\n```\n"),
    ];
    texts.map(String::into_bytes).into_iter().chain([utf16]).collect()
}
