//! Starting a program on Linux, measuring it through `/proc`, and ending what it leaves behind.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{fs, io};

use rustix::param::clock_ticks_per_second;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};
use wait4::{ResUse, Wait4};

use super::Usage;

/// Once orphans are adopted: the children that this process had before, which it must not end.
static INHERITED: Mutex<Option<Vec<u32>>> = Mutex::new(None);

/// A program and all that it starts, which end when this is dropped.
pub struct Process {
    child: Child,
    is_finished: bool,
}

impl Process {
    pub(super) fn start(mut command: Command, time_limit: Duration) -> io::Result<Self> {
        let child = command.process_group(0).spawn()?;
        // If we are killed outright, the kernel ends a program that spins on. It may have ended already.
        let seconds = Some(2 * time_limit.as_secs() + 10);
        let limit = Rlimit { current: seconds, maximum: seconds };
        let _ = process::prlimit(Some(Pid::from_child(&child)), Resource::Cpu, limit);
        Ok(Self { child, is_finished: false })
    }

    /// How the program ended and what it used, if it has ended.
    pub(super) fn try_finish(&mut self, memory_limit: u64) -> io::Result<Option<(ExitStatus, Usage)>> {
        let look = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        if process::waitid(WaitId::Pid(Pid::from_child(&self.child)), look)?.is_none() {
            return Ok(None);
        }
        let ResUse { status, rusage } = self.finish()?;
        // A child starts out with its parent's peak, so only a higher one is certain to be its own.
        let is_over = rusage.maxrss > memory_limit && rusage.maxrss > peak_memory(std::process::id()) * 9 / 8;
        let memory = if is_over { rusage.maxrss } else { 0 };
        Ok(Some((status, Usage { cpu: rusage.utime + rusage.stime, memory, is_asleep: false })))
    }

    /// What the program and its descendants have used so far.
    pub(super) fn usage(&self, memory_limit: u64) -> Usage {
        let (mut family, mut ticks, mut is_asleep) = (Vec::new(), 0, true);
        let mut unseen = vec![self.child.id()];
        while let Some(id) = unseen.pop() {
            ticks += stat(id).map_or(0, |stat| stat.ticks);
            let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
            for thread in threads.filter_map(|thread| thread.file_name().to_str()?.parse().ok()) {
                is_asleep = is_asleep && stat(thread).is_none_or(|stat| !stat.is_runnable);
                unseen.extend(children(id, thread));
            }
            family.push(id);
        }
        let peaks: Vec<_> = family.iter().map(|&id| peak_memory(id)).collect();
        let mut memory = peaks.iter().copied().max().unwrap_or(0);
        // Processes share pages after a fork. Their proportional sizes count each page once, but
        // are slow to read. They shift while processes come and go, so take the lower of two sums.
        if memory <= memory_limit && peaks.iter().sum::<u64>() > memory_limit {
            let shares = || family.iter().map(|&id| bytes_in(id, "smaps_rollup", "Pss:")).sum::<u64>();
            memory = shares().min(shares());
        }
        Usage { cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()), memory, is_asleep }
    }

    fn finish(&mut self) -> io::Result<ResUse> {
        self.is_finished = true;
        // Either may have ended already. The second is for a leader that left its own group.
        let _ = process::kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.kill();
        let used = self.child.wait4();
        end_orphans();
        used
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.is_finished {
            let _ = self.finish();
        }
    }
}

/// The fields of `/proc/PID/stat` that matter here; see proc_pid_stat(5).
struct Stat {
    /// Whether it is running, or waiting only for a core.
    is_runnable: bool,
    parent: u64,
    group: u64,
    /// Its own CPU time, and that of the children it has waited for.
    ticks: u64,
}

fn stat(id: u32) -> Option<Stat> {
    let bytes = fs::read(format!("/proc/{id}/stat")).ok()?;
    // Field 2 is the name in brackets, which may hold anything.
    let text = String::from_utf8_lossy(bytes.rsplit(|&byte| byte == b')').next()?);
    let field = |number: usize| text.split_whitespace().nth(number - 3)?.parse().ok();
    let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
    Some(Stat { is_runnable: text.starts_with(" R"), parent: field(4)?, group: field(5)?, ticks })
}

/// The word after `key` in a file about a process.
fn value_in(id: u32, file: &str, key: &str) -> Option<String> {
    let bytes = fs::read(format!("/proc/{id}/{file}")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    Some(text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.into())
}

fn bytes_in(id: u32, file: &str, key: &str) -> u64 {
    value_in(id, file, key).and_then(|kilobytes| kilobytes.parse().ok()).unwrap_or(0) << 10
}

fn peak_memory(id: u32) -> u64 {
    bytes_in(id, "status", "VmHWM:")
}

/// Whether this process ignores SIGHUP, as it does under `nohup`.
pub fn survives_hangup() -> bool {
    let ignored = value_in(std::process::id(), "status", "SigIgn:");
    ignored.and_then(|mask| u128::from_str_radix(&mask, 16).ok()).is_some_and(|mask| mask & 1 == 1)
}

fn children(id: u32, thread: u32) -> Vec<u32> {
    let list = fs::read_to_string(format!("/proc/{id}/task/{thread}/children")).unwrap_or_default();
    list.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}

/// Makes this process the parent of each descendant whose own parent ends.
pub fn adopt_orphans() {
    let me = std::process::id();
    if process::set_child_subreaper(Some(process::getpid())).is_ok() {
        *INHERITED.lock().unwrap_or_else(PoisonError::into_inner) = Some(children(me, me));
    }
}

/// Ends what finished programs left behind. The kernel hands orphans to the main thread, and
/// other threads start the programs, so the main thread's children are the ones to look at.
fn end_orphans() {
    let Some(inherited) = &*INHERITED.lock().unwrap_or_else(PoisonError::into_inner) else { return };
    let (me, our_group) = (std::process::id(), process::getpgrp().as_raw_pid() as u64);
    // The children of each orphan are adopted in turn.
    loop {
        let adopted = children(me, me);
        let is_running_program =
            |id| !adopted.contains(&id) && stat(id).is_some_and(|leader| leader.parent == u64::from(me));
        let is_left_behind = |id: &&u32| {
            let is_in_use = |group| group == our_group || is_running_program(group as u32);
            !inherited.contains(id) && stat(**id).is_some_and(|orphan| !is_in_use(orphan.group))
        };
        let orphans = adopted.iter().filter(is_left_behind).filter_map(|&id| Pid::from_raw(id as i32));
        let mut ended: Vec<_> =
            orphans.filter(|&id| process::kill_process(id, Signal::KILL).is_ok()).collect();
        ended.retain(|&id| process::waitpid(Some(id), WaitOptions::empty()).is_ok());
        if ended.is_empty() {
            return;
        }
    }
}
