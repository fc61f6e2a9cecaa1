//! Measuring a program through `/proc`, and ending what it leaves behind.

use std::fs;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitOptions};

/// Once strays are adopted: the children that this process had before, which are not its to end.
static INHERITED: Mutex<Option<Vec<u32>>> = Mutex::new(None);

/// The fields of `/proc/PID/stat` that matter here; see proc_pid_stat(5).
struct Stat {
    parent: u64,
    group: u64,
    /// Its own CPU time, and that of the children it has waited for.
    ticks: u64,
    pages: u64,
}

fn stat(id: u32) -> Option<Stat> {
    let bytes = fs::read(format!("/proc/{id}/stat")).ok()?;
    // Field 2 is the name in brackets, which may hold anything.
    let text = String::from_utf8_lossy(bytes.rsplit(|&byte| byte == b')').next()?);
    let field = |number: usize| text.split_whitespace().nth(number - 3)?.parse().ok();
    let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
    Some(Stat { parent: field(4)?, group: field(5)?, ticks, pages: field(24)? })
}

fn children(id: u32, thread: u32) -> Vec<u32> {
    let list = fs::read_to_string(format!("/proc/{id}/task/{thread}/children")).unwrap_or_default();
    list.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}

fn pid(id: u32) -> Option<Pid> {
    Pid::from_raw(id.try_into().ok()?)
}

/// The CPU time and the resident bytes of a process and its descendants.
pub fn usage(root: u32) -> Option<(Duration, u64)> {
    let (mut ticks, mut pages, mut family) = (0, 0, vec![(root, stat(root)?)]);
    while let Some((id, own)) = family.pop() {
        (ticks, pages) = (ticks + own.ticks, pages + own.pages);
        let threads = fs::read_dir(format!("/proc/{id}/task")).into_iter().flatten().flatten();
        let threads = threads.filter_map(|thread| thread.file_name().to_str()?.parse().ok());
        family.extend(threads.flat_map(|thread| children(id, thread)).filter_map(|id| Some((id, stat(id)?))));
    }
    Some((Duration::from_millis(ticks * 1000 / clock_ticks_per_second()), pages * page_size() as u64))
}

/// Has the kernel end a program that spins on after this process is killed outright.
pub fn doom(id: u32, time: Duration) {
    let seconds = Some(2 * time.as_secs() + 10);
    if let Some(pid) = pid(id) {
        // It may have ended already.
        let _ = process::prlimit(Some(pid), Resource::Cpu, Rlimit { current: seconds, maximum: seconds });
    }
}

/// Makes this process the parent of each descendant whose own parent ends.
pub fn adopt_strays() {
    let me = std::process::id();
    if process::set_child_subreaper(pid(me)).is_ok() {
        *INHERITED.lock().unwrap_or_else(PoisonError::into_inner) = Some(children(me, me));
    }
}

/// Ends what finished programs left behind. The kernel hands strays to the main thread, and
/// other threads start the programs, so the main thread's children are the ones to look at.
pub fn end_strays() {
    let Some(inherited) = &*INHERITED.lock().unwrap_or_else(PoisonError::into_inner) else { return };
    let me = std::process::id();
    loop {
        let adopted = children(me, me);
        let is_running_program =
            |id| !adopted.contains(&id) && stat(id).is_some_and(|leader| leader.parent == u64::from(me));
        let our_group = process::getpgrp().as_raw_pid() as u64;
        let is_stray = |id: &u32| {
            let in_use = |group| group == our_group || is_running_program(group as u32);
            !inherited.contains(id) && stat(*id).is_some_and(|stray| !in_use(stray.group))
        };
        let strays = adopted.iter().copied().filter(is_stray).filter_map(pid);
        let killed: Vec<_> =
            strays.filter(|&stray| process::kill_process(stray, Signal::KILL).is_ok()).collect();
        // Their children are adopted in turn.
        if killed
            .into_iter()
            .filter(|&stray| process::waitpid(Some(stray), WaitOptions::empty()).is_ok())
            .count()
            == 0
        {
            return;
        }
    }
}
