//! Keeps a program, and the processes that it starts, from outliving their owner.
//!
//! The system itself ends them once the [`Watchdog`] is gone, so this holds even if Brink is killed.

use std::io;
use std::process::{Child, Command};

/// A shell that leads a new process group, and ends that group when its input closes.
#[cfg(unix)]
pub(crate) struct Watchdog(Child);

#[cfg(unix)]
impl Watchdog {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Watchdog, Child)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let shell = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        command.process_group(shell.id().cast_signed());
        Ok((Watchdog(shell), command.spawn()?))
    }
}

#[cfg(unix)]
impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.0.wait();
    }
}

/// A job object, whose processes Windows ends when its handle is closed.
#[cfg(windows)]
pub(crate) struct Watchdog {
    _job: win32job::Job,
}

#[cfg(windows)]
impl Watchdog {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Watchdog, Child)> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;

        use win32job::{ExtendedLimitInfo, Job};

        /// Ctrl-C then reaches only Brink, which would otherwise take the program's end for a failed game.
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
            let _ = child.kill();
            return Err(error.into());
        }
        Ok((Watchdog { _job: job }, child))
    }
}
