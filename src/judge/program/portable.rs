//! Starting and ending a program on systems other than Linux: in a process group on Unix, and in a
//! job object on Windows. Time is measured by the clock, and memory not at all.

use std::io;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::Usage;

/// A program and all that it starts, which end when this is dropped.
pub struct Process {
    child: Box<dyn ChildWrapper>,
    started: Instant,
}

impl Process {
    pub(super) fn start(command: Command, _time_limit: Duration) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        Ok(Self { child: command.spawn()?, started: Instant::now() })
    }

    pub(super) fn try_finish(&mut self, memory_limit: u64) -> io::Result<Option<(ExitStatus, Usage)>> {
        Ok(self.child.inner_mut().try_wait()?.map(|status| (status, self.usage(memory_limit))))
    }

    pub(super) fn usage(&self, _memory_limit: u64) -> Usage {
        Usage { cpu: self.started.elapsed(), ..Usage::default() }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The first fails if all have ended. The second is for a leader that left its own group.
        let _ = self.child.start_kill();
        let _ = self.child.inner_mut().kill();
    }
}

/// Only Linux tells whether `nohup` is in force, so elsewhere we must assume that it may be.
pub fn survives_hangup() -> bool {
    true
}
