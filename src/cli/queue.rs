//! Threads do jobs in any order, and their text is printed in the order in which they were added.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, Scope};

use anyhow::{Context, Result};

use super::progress::Progress;
use crate::{parallel, stop};

/// Adding a job waits while the inputs of the unfinished ones have this many bytes.
const MOST_BYTES: u64 = 128 << 20;
/// The text of small jobs is printed this many bytes at a time.
const PRINT_BYTES: u64 = 8 << 10;

type Job<'job> = Box<dyn FnOnce() + Send + 'job>;
type Jobs<'job> = Arc<Mutex<Receiver<Job<'job>>>>;
/// What a job printed, and how it ended.
type Done = (Vec<u8>, Result<()>);

pub struct Queue<'scope, 'job> {
    scope: &'scope Scope<'scope, 'job>,
    /// The channel of jobs for the other threads, which start when the first job is shared.
    channel: Option<(Sender<Job<'job>>, Jobs<'job>)>,
    /// The unfinished jobs, each with the size of its input.
    waiting: VecDeque<(u64, Receiver<Done>)>,
    text: Vec<u8>,
    progress: &'job Progress,
}

/// Lets `feed` add jobs, and prints their text up to the first error: a job's, or else its own.
pub fn in_order<'job>(
    progress: &'job Progress,
    feed: impl FnOnce(&mut Queue<'_, 'job>) -> Result<()>,
) -> Result<()> {
    thread::scope(|scope| {
        let mut queue = Queue { scope, channel: None, waiting: VecDeque::new(), text: Vec::new(), progress };
        let fed = caught(|| feed(&mut queue));
        queue.flush().and(fed)
    })
}

/// Turns running out of memory into an error, so that the answers before it are still printed.
fn caught(work: impl FnOnce() -> Result<()>) -> Result<()> {
    stop::catch(work)?
}

impl<'job> Queue<'_, 'job> {
    /// Adds a job whose input has so many `bytes`. Unless it `is_worth_a_thread` or others are
    /// waiting, it is done at once.
    pub fn add(
        &mut self,
        bytes: u64,
        is_worth_a_thread: bool,
        job: impl FnOnce(&mut Vec<u8>) -> Result<()> + Send + 'job,
    ) -> Result<()> {
        if self.waiting.is_empty() && !(is_worth_a_thread && parallel::threads() > 1) {
            job(&mut self.text)?;
        } else {
            let (done, outcome) = mpsc::sync_channel(1);
            self.share(Box::new(move || {
                let mut text = Vec::new();
                let result = caught(|| job(&mut text));
                // After an error, the receiver is gone.
                let _ = done.send((text, result));
            }));
            self.waiting.push_back((bytes, outcome));
            while self.waiting.len() > 4 * parallel::threads()
                || self.waiting.iter().map(|(bytes, _)| bytes).sum::<u64>() > MOST_BYTES
            {
                self.finish_oldest()?;
            }
        }
        if bytes.max(self.text.len() as u64) >= PRINT_BYTES { self.print() } else { Ok(()) }
    }

    /// Waits for every job, and prints all that is left.
    pub fn flush(&mut self) -> Result<()> {
        let finished = (0..self.waiting.len()).try_for_each(|_| self.finish_oldest());
        self.print().and(finished)
    }

    fn share(&mut self, job: Job<'job>) {
        let (sender, _) = self.channel.get_or_insert_with(|| {
            let (sender, jobs) = mpsc::channel();
            let jobs: Jobs = Arc::new(Mutex::new(jobs));
            for jobs in std::iter::repeat_n(jobs.clone(), parallel::threads() - 1) {
                let next = move || jobs.lock().ok()?.recv().ok();
                // If no thread can start, this one does all the jobs.
                let _ = thread::Builder::new()
                    .spawn_scoped(self.scope, || std::iter::from_fn(next).for_each(|job| job()));
            }
            (sender, jobs)
        });
        sender.send(job).expect("the queue holds the receiver");
    }

    /// Waits for the oldest job, and does other jobs meanwhile.
    fn finish_oldest(&mut self) -> Result<()> {
        let (_, outcome) = self.waiting.pop_front().context("no job is waiting")?;
        let spare_job = || self.channel.as_ref()?.1.try_lock().ok()?.try_recv().ok();
        let (text, result) = loop {
            if let Ok(done) = outcome.try_recv() {
                break done;
            }
            let Some(job) = spare_job() else { break outcome.recv()? };
            job();
        };
        self.text.extend(text);
        result.inspect_err(|_| self.waiting.clear())
    }

    fn print(&mut self) -> Result<()> {
        Ok(self.progress.print(self.text.drain(..).as_slice())?)
    }
}
