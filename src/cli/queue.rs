//! Jobs that threads do in any order, and whose text is printed in the order that they came.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, Scope};

use anyhow::{Context, Result};

use super::progress::Progress;
use crate::parallel;

/// No job is taken on while the inputs of those that wait have this many bytes.
const MOST_BYTES: u64 = 128 << 20;
/// The text of small jobs is printed this many bytes at a time.
const PRINT_BYTES: u64 = 8 << 10;

type Job<'job> = Box<dyn FnOnce() + Send + 'job>;
type Jobs<'job> = Arc<Mutex<Receiver<Job<'job>>>>;
/// What a job printed, and how it ended.
type Done = (Vec<u8>, Result<()>);

pub struct Queue<'scope, 'job> {
    scope: &'scope Scope<'scope, 'job>,
    /// The two ends of the line of jobs. The other threads start with the first that is shared.
    line: Option<(Sender<Job<'job>>, Jobs<'job>)>,
    /// With the size of each one's input.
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
        let mut queue = Queue { scope, line: None, waiting: VecDeque::new(), text: Vec::new(), progress };
        let fed = feed(&mut queue);
        queue.flush().and(fed)
    })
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
                let result =
                    crate::stop::catch(|| job(&mut text)).unwrap_or_else(|stopped| Err(stopped.into()));
                // After an error, nobody listens.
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
        let (sender, _) = self.line.get_or_insert_with(|| {
            let (sender, jobs) = mpsc::channel();
            let jobs: Jobs = Arc::new(Mutex::new(jobs));
            for jobs in std::iter::repeat_n(jobs.clone(), parallel::threads() - 1) {
                let next = move || jobs.lock().ok()?.recv().ok();
                self.scope.spawn(|| std::iter::from_fn(next).for_each(|job| job()));
            }
            (sender, jobs)
        });
        sender.send(job).expect("the line has its other end");
    }

    /// Rather than wait for it, this thread does jobs too.
    fn finish_oldest(&mut self) -> Result<()> {
        let (_, outcome) = self.waiting.pop_front().context("no job is waiting")?;
        let spare_job = || self.line.as_ref()?.1.try_lock().ok()?.try_recv().ok();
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
