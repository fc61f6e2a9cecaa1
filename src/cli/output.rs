//! How answers are shown: plain, as JSON or explained, and in a picture.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anstream::{AutoStream, ColorChoice};
use anyhow::{Context, Result, bail};

use crate::escape::PackedArrows;
use crate::formats::Target;
use crate::view::{Album, Answer, Format, Scene};

#[derive(clap::Args)]
#[group(id = "output")]
#[command(next_help_heading = "Output")]
pub struct Args {
    /// Print the answer with its witness, as one line of JSON a case
    #[arg(long)]
    json: bool,
    /// Say the answer and its reasons in words, and draw it in the terminal
    #[arg(long, conflicts_with = "json")]
    explain: bool,
    /// Draw the answer in OUT.png, or replay the search in OUT.html
    #[arg(long, value_name = "OUT")]
    picture: Option<PathBuf>,
    /// Put only case N of the input in the picture, counting from 1
    #[arg(long, value_name = "N", requires = "picture")]
    case: Option<NonZeroUsize>,
}

impl Args {
    /// Refuses a picture that could not be saved, or would replace one of the `inputs`.
    pub fn open(&self, inputs: &[impl AsRef<Path>]) -> Result<Output> {
        let open = |path: &PathBuf| {
            Picture::open(path, inputs, self.case).with_context(|| path.display().to_string())
        };
        let picture = self.picture.as_ref().map(open).transpose()?;
        let in_colour = self.explain && AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        Ok(Output {
            json: self.json,
            explain: self.explain,
            in_colour,
            has_picture: picture.is_some(),
            drawing: Mutex::new(Drawing { file: String::new(), number: 0, picture }),
        })
    }
}

/// Shows the answers of one run. Threads may share it, but cases that it [draws](Self::draws) must
/// come in turn.
pub struct Output {
    json: bool,
    explain: bool,
    in_colour: bool,
    has_picture: bool,
    drawing: Mutex<Drawing>,
}

struct Drawing {
    /// The file being read, and how many of its cases have been drawn.
    file: String,
    number: usize,
    picture: Option<Picture>,
}

impl Output {
    /// Whether standard output gets only what a judge expects.
    pub fn is_plain(&self) -> bool {
        !self.json && !self.explain
    }

    /// Whether standard output gets explanations.
    pub fn explains(&self) -> bool {
        self.explain
    }

    /// Whether standard output gets JSON.
    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Whether an explanation or a picture is wanted.
    pub fn draws(&self) -> bool {
        self.explain || self.has_picture
    }

    /// Whether more than the number is wanted.
    pub fn needs_witness(&self) -> bool {
        self.json || self.draws()
    }

    /// The picture's name and its file, if there is one.
    pub fn picture_file(&self) -> Option<(PathBuf, Target)> {
        self.drawing().picture.as_ref().map(|picture| (picture.name.clone().into(), picture.target.clone()))
    }

    /// Says that the cases from now on are those of `file`.
    pub fn begin(&self, file: &str) {
        let mut drawing = self.drawing();
        (drawing.file, drawing.number) = (file.into(), 0);
    }

    /// Appends `scene` to `out` in the form that was asked for, and adds it to the picture.
    pub fn show(&self, scene: Scene, out: &mut Vec<u8>) -> Result<()> {
        self.write(&self.draw(scene), out)
    }

    /// As [`Self::show`], but leaves `scene` out of the picture.
    pub fn write(&self, scene: &Scene, out: &mut Vec<u8>) -> Result<()> {
        if self.json {
            scene.write_json(out);
        } else if self.explain {
            writeln!(out, "{}", scene.explain(self.in_colour))?;
        } else {
            plain(scene.answer(), out)?;
        }
        Ok(())
    }

    /// Shows how many of `letters` lead out, unless JSON is wanted, which needs all that escape finds.
    pub fn show_letters(&self, letters: PackedArrows, out: &mut Vec<u8>) -> Result<()> {
        if !self.draws() {
            return plain(Some(letters.count_escaping()), out);
        }
        Scene::with_letters(letters, self.has_picture, |scene| self.show(scene, out))
    }

    /// Adds `scene` to the picture without printing it. Returns it, with a title if one will be shown.
    pub fn draw<'a>(&self, scene: Scene<'a>) -> Scene<'a> {
        if !self.draws() {
            return scene;
        }
        let Drawing { file, number, picture } = &mut *self.drawing();
        *number += 1;
        let scene = scene.titled(&if *number == 1 { file.clone() } else { format!("{file}, case {number}") });
        picture.iter_mut().for_each(|picture| picture.add(&scene));
        scene
    }

    fn drawing(&self) -> MutexGuard<'_, Drawing> {
        self.drawing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Saves the picture, and passes on how the `work` went. The cases before a bad one are drawn.
    pub fn finish(self, work: Result<()>) -> Result<()> {
        let Some(picture) = self.drawing().picture.take() else { return work };
        let name = picture.name.clone();
        let saved = picture.save().context(name);
        work.and(saved)
    }
}

/// The one picture of a run, which holds all its cases.
struct Picture {
    name: String,
    target: Target,
    album: Album,
    only: Option<NonZeroUsize>,
    /// The cases so far, of all files.
    cases: usize,
}

impl Picture {
    fn open(path: &Path, inputs: &[impl AsRef<Path>], only: Option<NonZeroUsize>) -> Result<Self> {
        let format = Format::of(path).context("the name of a picture must end in .png or .html")?;
        let (name, target) = (path.display().to_string(), Target::new(path, inputs)?);
        Ok(Self { name, target, album: Album::new(format), only, cases: 0 })
    }

    fn add(&mut self, scene: &Scene) {
        self.cases += 1;
        if self.only.is_none_or(|only| only.get() == self.cases) {
            self.album.push(scene);
        }
    }

    fn save(self) -> Result<()> {
        let Self { target, album, only, cases, .. } = self;
        let (drawn, left_out) = (album.drawn(), album.left_out());
        match only {
            Some(only) if drawn == 0 => bail!("there is no case {only} to draw: the input has {cases}"),
            None if drawn == 0 => bail!("there is no answer to draw"),
            _ => target.save(|file| Ok(file.write_all(&album.into_bytes())?))?,
        }
        if left_out > 0 {
            let note =
                format!("the picture holds the first {drawn} of {cases} cases; --case N draws any other");
            let _ = writeln!(io::stderr(), "note: {note}");
        }
        Ok(())
    }
}

/// Appends the line that a judge expects.
pub fn plain(answer: Option<impl Into<Answer>>, out: &mut Vec<u8>) -> Result<()> {
    let answer = answer.map_or(Answer(-1.0), Into::into);
    match answer.whole() {
        Some(whole) => out.extend_from_slice(itoa::Buffer::new().format(whole).as_bytes()),
        None => write!(out, "{answer}")?,
    }
    out.push(b'\n');
    Ok(())
}
