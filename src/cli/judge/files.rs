//! Tests on disk: `NAME.in` with its answer in `NAME.ans`.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cli::input::{self, Input};
use crate::formats::{Target, Text};
use crate::judge::Test;
use crate::judge::format::InputFormat;

/// No test of these problems comes near this size, so a larger file is some other kind.
const LARGEST_FILE: u64 = 256 << 20;

/// The `.in` files in a folder and those below it, by name.
pub fn inputs_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let (mut folders, mut inputs) = (vec![folder.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder).with_context(|| folder.display().to_string())? {
            let entry = entry?;
            if entry.file_type()?.is_dir() {
                folders.push(entry.path());
            } else if entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in")) {
                inputs.push(entry.path());
            }
        }
    }
    // Editors and macOS leave hidden files with the same ending.
    inputs.retain(|path| path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    ensure!(!inputs.is_empty(), "{}: expected files that end in .in, found none", folder.display());
    inputs.sort();
    Ok(inputs)
}

/// What messages call a file, and its bytes.
pub fn read(path: &Path) -> Result<(String, Vec<u8>)> {
    let (Input { name, reader, .. }, mut bytes) = (Input::open(path)?, Vec::new());
    let length = reader.take(LARGEST_FILE).read_to_end(&mut bytes).with_context(|| name.clone())?;
    ensure!((length as u64) < LARGEST_FILE, "{name}: past the limit: a test has less than 256 MB");
    Ok((name, bytes))
}

/// The format that `--input` gives: its text, or a file of it.
pub fn format(given: &str) -> Result<InputFormat> {
    let path = Path::new(given);
    let is_file_name =
        !given.contains([' ', '=', ';', '\n']) && !given.contains("..") && path.extension().is_some();
    let (name, bytes) =
        if path.is_file() || is_file_name { read(path)? } else { ("--input".into(), given.into()) };
    InputFormat::parse(&bytes).context(name)
}

/// What is wrong with the `.ans` file beside an input, if there is one and it is not `expected`.
pub fn wrong_answer_beside(input: &Path, expected: &str) -> Option<String> {
    let path = input.with_extension("ans");
    let mut text = Text::new(fs::File::open(&path).ok()?);
    let line = text.line().ok()?;
    let found =
        line.map(|line| String::from_utf8_lossy(line.bytes).trim().chars().take(20).collect::<String>());
    let found = found.unwrap_or_default();
    (found != expected)
        .then(|| format!("{}: expected the answer {expected}, found {found:?}", input::name(&path)))
}

/// Where one test is to be written.
pub struct Pair([(PathBuf, Target); 2]);

impl Pair {
    /// Makes the folder, and refuses to replace any of the `inputs`.
    pub fn new(folder: &Path, name: &str, inputs: &[PathBuf]) -> Result<Self> {
        ensure!(!folder.is_file(), "{}: expected a folder, found a file", folder.display());
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        let target = |extension| -> Result<_> {
            let path = folder.join(format!("{name}.{extension}"));
            let target = Target::new(&path, inputs).with_context(|| path.display().to_string())?;
            Ok((path, target))
        };
        Ok(Self([target("in")?, target("ans")?]))
    }

    /// Writes both files, and gives the path of the input. An answer that is not known is left empty.
    pub fn save<C>(&self, test: &Test<C>) -> Result<&Path> {
        let answer = test.expected.as_deref().unwrap_or_default();
        for ((path, target), bytes) in self.0.iter().zip([&test.input, answer.as_bytes()]) {
            target.save(|file| Ok(file.write_all(bytes)?)).with_context(|| path.display().to_string())?;
        }
        Ok(&self.0[0].0)
    }
}
