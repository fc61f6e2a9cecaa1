//! A progress bar that appears only on a terminal, and only once the work has taken a moment.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::input;
use super::words::printable;
use crate::formats::is_stdin;

const MOMENT: Duration = Duration::from_millis(400);
const FRAME: Duration = Duration::from_millis(100);

static OUTLASTS_READER: AtomicBool = AtomicBool::new(false);

/// Sets whether the run goes on when nobody reads its output any more, as after `| head`.
pub fn outlast_reader(outlasts: bool) {
    OUTLASTS_READER.store(outlasts, Relaxed);
}

/// The bar, which is wiped when this is dropped. The default shows nothing and costs nothing.
#[derive(Default)]
pub struct Progress(Option<Shown>);

struct Shown {
    bar: ProgressBar,
    stop: Sender<()>,
    painter: JoinHandle<()>,
}

impl Progress {
    /// For `total` units of work; with none, it is a spinner.
    pub fn new(total: Option<u64>) -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        let ((stop, stopped), painted) = (mpsc::channel(), bar.clone());
        let painter = thread::Builder::new().spawn(move || {
            let goes_on_for = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            let mut pause = MOMENT;
            while goes_on_for(pause) {
                // A bar that has not moved yet may never do so: the input may be one long case.
                let bar = if total.is_some() && painted.position() > 0 { "[{bar:24}] " } else { "" };
                let style =
                    ProgressStyle::with_template(&["{spinner} ", bar, "{elapsed} {wide_msg}"].concat());
                painted.set_style(style.expect("it is well formed").progress_chars("=> "));
                if std::mem::replace(&mut pause, FRAME) == MOMENT {
                    painted.set_draw_target(ProgressDrawTarget::stderr());
                }
                painted.tick();
            }
            painted.finish_and_clear();
        });
        Self(painter.ok().map(|painter| Shown { bar, stop, painter }))
    }

    /// For work that starts by reading a file, and then has `more` stages.
    pub fn reading(path: &Path, more: usize) -> Self {
        if is_stdin(path) && io::stdin().is_terminal() {
            return Self(None);
        }
        let progress = Self::new(Some(1 + more as u64));
        progress.set(0, format_args!("reading {}", input::name(path)));
        progress
    }

    /// Says how much is `done`, and what is going on.
    pub fn set(&self, done: u64, message: impl Display) {
        if let Some(Shown { bar, .. }) = &self.0 {
            bar.set_position(done);
            bar.set_message(printable(&message.to_string()));
        }
    }

    /// Moves on to the next stage.
    pub fn stage(&self, message: impl Display) {
        self.set(self.0.as_ref().map_or(0, |shown| shown.bar.position() + 1), message);
    }

    /// Writes results to standard output at once.
    pub fn print(&self, text: &[u8]) -> io::Result<()> {
        match self.aside(|| io::stdout().write_all(text).and_then(|()| io::stdout().flush())) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && OUTLASTS_READER.load(Relaxed) => {
                Ok(())
            }
            printed => printed,
        }
    }

    /// Says `message` on standard error. That it is closed is no reason to stop.
    pub fn note(&self, message: impl Display) {
        let line = printable(&format!("note: {message}\n"));
        let _ = self.aside(|| io::stderr().write_all(line.as_bytes()));
    }

    /// Takes the bar away while `print` runs.
    fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(shown) => shown.bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Shown { stop, painter, .. }) = self.0.take() {
            drop(stop);
            let _ = painter.join();
        }
    }
}
