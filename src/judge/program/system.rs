//! What differs between operating systems. Linux offers everything; other Unix systems a process
//! group and a large stack; Windows a job object.

use std::io;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap};

#[cfg(target_os = "linux")]
use super::linux;
#[cfg(target_os = "linux")]
pub(super) use super::linux::{end_strays, usage};

/// Sets this whole process up to run programs, so call it only in one that does nothing else.
///
/// Programs inherit a `stack` of so many bytes and leave no core files. On Linux, what they leave
/// running is ended even if it has left their process group. Returns the stack that the system
/// granted, or `None` on Windows, where it is set when a program is linked.
pub fn prepare(stack: u64) -> io::Result<Option<u64>> {
    #[cfg(target_os = "linux")]
    linux::adopt_strays();
    set_limits(stack)
}

#[cfg(unix)]
fn set_limits(stack: u64) -> io::Result<Option<u64>> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    let limit = |resource, wanted: u64| {
        let maximum = getrlimit(resource).maximum;
        let granted = wanted.min(maximum.unwrap_or(u64::MAX));
        setrlimit(resource, Rlimit { current: Some(granted), maximum }).map(|()| granted)
    };
    limit(Resource::Core, 0)?;
    Ok(limit(Resource::Stack, stack).ok().or(getrlimit(Resource::Stack).current))
}

#[cfg(not(unix))]
fn set_limits(_: u64) -> io::Result<Option<u64>> {
    Ok(None)
}

/// Starts a program so that all it starts can be killed with it.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
pub(super) fn spawn(mut command: CommandWrap, time: Duration) -> io::Result<Box<dyn ChildWrapper>> {
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    let child = command.spawn()?;
    #[cfg(target_os = "linux")]
    linux::doom(child.id(), time);
    Ok(child)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn usage(_: u32) -> Option<(Duration, u64)> {
    None
}

#[cfg(not(target_os = "linux"))]
pub(super) fn end_strays() {}
