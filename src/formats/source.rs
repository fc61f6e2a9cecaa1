//! Telling a file's format from its first bytes, since names are not to be trusted.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Error, Line, Result, Text, Word, is_stdin, open};
use crate::Shape;

/// A header that does not start within this many bytes is not found.
const HEAD: usize = 4 << 10;
const MOST_TITLES: usize = 32;

/// What a file holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A judge's text, a grid of `.` and `#`, or nothing that is known.
    Text,
    /// A Moving AI map.
    MovingAi,
    /// A Moving AI scenario.
    Scenario,
    /// The YAML file of a ROS map.
    Ros,
    /// An ESRI ASCII grid.
    EsriAscii,
    /// A TIFF or BigTIFF file.
    GeoTiff,
    /// A PGM or PNG image.
    Image,
    /// A zip or gzip file.
    Archive,
}

impl Format {
    /// Whether it holds a number a cell.
    pub fn is_raster(self) -> bool {
        matches!(self, Self::EsriAscii | Self::GeoTiff)
    }

    /// What a message calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "a text grid",
            Self::MovingAi => "a Moving AI map",
            Self::Scenario => "a Moving AI scenario",
            Self::Ros => "a ROS map",
            Self::EsriAscii => "an ESRI ASCII grid",
            Self::GeoTiff => "a GeoTIFF",
            Self::Image => "an image",
            Self::Archive => "a compressed archive",
        }
    }

    /// The error for a file of this format where another was `expected`.
    pub(crate) fn in_place_of(self, expected: &str) -> Error {
        let advice = match self {
            Self::Image => "; for a ROS map, give its .yaml file",
            Self::Archive => "; unpack it first",
            _ => "",
        };
        Error::Invalid(format!("expected {expected}, found {}{advice}", self.name()))
    }

    /// The format of a file that starts with `head`, unless that is too little to tell.
    fn of_head(head: &[u8]) -> Option<Self> {
        match head {
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some(Self::GeoTiff),
            [0x89, b'P', b'N', b'G', ..] | [b'P', b'2' | b'5', b'\n' | b'\r', b'#' | b'1'..=b'9', ..] => {
                Some(Self::Image)
            }
            [0x1F, 0x8B, ..] | [b'P', b'K', 3, 4, ..] => Some(Self::Archive),
            _ => {
                let mut text = Text::new(head);
                loop {
                    if let Some(format) = Self::of_line(text.line().ok()??) {
                        return Some(format);
                    }
                }
            }
        }
    }

    /// The format that opens with `line`, or none if it may be a title.
    fn of_line(line: Line) -> Option<Self> {
        let (key, value) = (line.first_word(), line.first_word().following());
        let has_number = matches!(value.bytes, [b'0'..=b'9', ..]);
        let name = key.bytes[..key.bytes.len().min(16)].to_ascii_lowercase();
        match &name[..] {
            b"ncols" | b"nrows" | b"xllcorner" | b"xllcenter" | b"yllcorner" | b"yllcenter" | b"cellsize"
            | b"nodata_value" => Some(Self::EsriAscii),
            b"type" if value.bytes.eq_ignore_ascii_case(b"octile") => Some(Self::MovingAi),
            b"height" | b"width" if has_number => Some(Self::MovingAi),
            b"version" if has_number => Some(Self::Scenario),
            b"image:" | b"resolution:" | b"origin:" | b"free_thresh:" => Some(Self::Ros),
            [b'0'..=b'9' | b'.', ..] => Some(Self::Text),
            _ => None,
        }
    }
}

/// An open file whose format is known. Reading it gives all its bytes, from the first.
pub struct Source {
    path: PathBuf,
    format: Format,
    /// A second handle on the file.
    file: File,
    reader: io::Chain<io::Cursor<Vec<u8>>, Box<dyn Read + Send>>,
}

impl Source {
    /// Opens `path`, where `-` is standard input, and reads no more than it takes to tell the format.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref().to_owned();
        let file = open(&path)?;
        let mut rest: Box<dyn Read + Send> = Box::new(file.try_clone()?);
        let (mut head, mut length) = (vec![0; HEAD], 0);
        let is_yaml = path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml"));
        let mut format = is_yaml.then_some(Format::Ros);
        while format.is_none() {
            match rest.read(&mut head[length..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                // A terminal would wait again if it were asked for more.
                Ok(0) if length < HEAD => (rest, format) = (Box::new(io::empty()), Some(Format::Text)),
                read => {
                    length += read?;
                    format = Format::of_head(&head[..length]).or((length == HEAD).then_some(Format::Text));
                }
            }
        }
        head.truncate(length);
        Ok(Self {
            path,
            file,
            format: format.unwrap_or(Format::Text),
            reader: io::Cursor::new(head).chain(rest),
        })
    }

    /// What the file holds.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The path as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    #[cfg(feature = "cli")]
    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    /// Whether opening the path again would give the same bytes, as a pipe would not.
    pub(crate) fn can_reopen(&self) -> bool {
        !is_stdin(&self.path) && self.file.metadata().is_ok_and(|about| about.is_file())
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer)
    }
}

/// Skips the titles above the header of `format`, or says what was `expected` if none comes.
pub(crate) fn skip_titles(text: &mut Text, format: Format, expected: &str) -> Result<()> {
    let mut first_fault = None;
    for _ in 0..=MOST_TITLES {
        let Some(line) = text.peek()? else { break };
        let found = Format::of_line(line);
        if found == Some(format) {
            return Ok(());
        }
        first_fault.get_or_insert_with(|| line.first_word().unexpected(expected));
        if found.is_some() {
            break;
        }
        text.line()?;
    }
    Err(first_fault.unwrap_or_else(|| text.ended_early(expected)))
}

/// Reads the width (`axis` 0) or height (1) of a header into `size`, and refuses one that makes no
/// [`Shape`]. Returns whether it had been given before.
pub(crate) fn set_side(size: &mut [Option<usize>; 2], axis: usize, value: Word) -> Result<bool> {
    let old = size[axis].replace(count(value, ["the number of columns", "the number of rows"][axis])?);
    Shape::new(size[0].unwrap_or(1), size[1].unwrap_or(1)).map_err(|error| value.error(error))?;
    Ok(old.is_some())
}

pub(super) fn count(word: Word, expected: &str) -> Result<usize> {
    Ok(word.natural(expected)?.try_into().unwrap_or(usize::MAX))
}
