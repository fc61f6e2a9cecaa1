//! How much more memory this process can use.
//!
//! Linux grants more memory than it has, and kills the process when the pages are first written. So a
//! large allocation is first compared with what is free on the machine and in the process's control
//! groups. Other systems have none of the files that are read here, and are left to refuse by themselves.

use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

/// Reading the files takes about as long as clearing 1 MiB, so smaller allocations than this go unchecked.
const LARGE: usize = 32 << 20;

/// The bytes of the large allocations since the work began. No more than these can be unwritten.
static GRANTED: AtomicUsize = AtomicUsize::new(0);

/// Forgets earlier work, whose memory has been written or given back.
pub(crate) fn begin_work() {
    GRANTED.store(0, Relaxed);
}

/// Whether there is room for `bytes`, on top of what has been granted but not yet written.
#[inline]
pub(super) fn allows(bytes: usize) -> bool {
    bytes < LARGE || allows_large(bytes, &|path| fs::read_to_string(path).ok())
}

/// Gives the text of a file, if there is one.
type Read<'a> = &'a dyn Fn(&Path) -> Option<String>;

fn allows_large(bytes: usize, read: Read) -> bool {
    let needed = bytes.saturating_add(unwritten(read).unwrap_or(0).min(GRANTED.load(Relaxed)));
    let is_allowed = free(read).is_none_or(|free| needed <= free);
    if is_allowed {
        GRANTED.fetch_add(bytes, Relaxed);
    }
    is_allowed
}

/// The process's private memory that has no pages yet.
fn unwritten(read: Read) -> Option<usize> {
    let status = read("/proc/self/status".as_ref())?;
    let written = field(&status, "RssAnon:")? + field(&status, "VmSwap:").unwrap_or(0);
    Some(field(&status, "VmData:")?.saturating_sub(written).saturating_mul(1024))
}

/// The least that is free on the machine and in any control group that holds the process.
fn free(read: Read) -> Option<usize> {
    let machine = read("/proc/meminfo".as_ref())?;
    let mut free = (field(&machine, "MemAvailable:")? + field(&machine, "SwapFree:")?).saturating_mul(1024);
    for line in read("/proc/self/cgroup".as_ref()).unwrap_or_default().lines() {
        // Files that a group has cached do not count, since the kernel drops them to make room.
        let (root, group, limit, used) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", group, "memory.max", "anon"),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes", "total_rss"),
            _ => continue,
        };
        let left_in = |group: &Path| {
            let folder = Path::new(root).join(group);
            let limit: usize =
                read(&folder.join(limit))?.trim().parse().ok().filter(|&limit| limit < 1 << 62)?;
            Some(limit.saturating_sub(field(&read(&folder.join("memory.stat"))?, used)?))
        };
        free =
            Path::new(group.trim_start_matches('/')).ancestors().filter_map(left_in).fold(free, usize::min);
    }
    Some(free)
}

/// The number after `key`, on the line that begins with it.
fn field(text: &str, key: &str) -> Option<usize> {
    let mut words = text
        .lines()
        .map(str::split_whitespace)
        .find_map(|mut words| (words.next()? == key).then_some(words))?;
    words.next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: usize = 1 << 20;
    const MACHINE: (&str, &str) =
        ("/proc/meminfo", "MemTotal: 9 kB\nMemAvailable: 921600 kB\nSwapFree: 102400 kB\n");

    fn files(all: &[(&str, &str)]) -> impl Fn(&Path) -> Option<String> {
        move |path| all.iter().find(|file| path == Path::new(file.0)).map(|file| file.1.into())
    }

    #[test]
    fn the_tightest_limit_counts() {
        assert_eq!(free(&files(&[])), None);
        assert_eq!(free(&files(&[MACHINE])), Some(1000 * MIB));
        let unified = [
            MACHINE,
            ("/proc/self/cgroup", "0::/jobs/one\n"),
            ("/sys/fs/cgroup/jobs/one/memory.max", "max\n"),
            ("/sys/fs/cgroup/jobs/memory.max", "524288000\n"),
            ("/sys/fs/cgroup/jobs/memory.stat", "anon_thp 7\nanon 104857600\nfile 400000000\n"),
        ];
        assert_eq!(free(&files(&unified)), Some(400 * MIB));
        let container = [
            MACHINE,
            ("/proc/self/cgroup", "5:cpu:/\n4:memory:/docker/abc\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "209715200\n"),
            ("/sys/fs/cgroup/memory/memory.stat", "rss 1\ntotal_rss 104857600\n"),
        ];
        assert_eq!(free(&files(&container)), Some(100 * MIB));
    }

    #[test]
    fn memory_that_is_granted_but_unwritten_counts() {
        let all = [MACHINE, ("/proc/self/status", "VmData: 716800 kB\nRssAnon: 102400 kB\nVmSwap: 0 kB\n")];
        assert_eq!(unwritten(&files(&all)), Some(600 * MIB));
        assert!(!allows_large(1001 * MIB, &files(&all)));
    }
}
