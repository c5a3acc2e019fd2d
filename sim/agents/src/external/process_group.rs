//! A child process that does not outlive its owner, and nor do the processes that it starts.

use std::io;
use std::process::{Child, Command};

/// A child and its descendants. Dropping it ends them all.
pub(crate) struct ProcessGroup {
    pub(crate) child: Child,
    _watchdog: Watchdog,
}

impl ProcessGroup {
    pub(crate) fn start(command: &mut Command) -> io::Result<ProcessGroup> {
        let watchdog = Watchdog::for_command(command)?;
        Ok(ProcessGroup { child: command.spawn()?, _watchdog: watchdog })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Either fails only for a child that has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A shell that leads a new process group, and ends that group when its input closes.
///
/// The system closes the input however Brink ends, so this holds where no destructor or signal handler
/// would run.
#[cfg(unix)]
struct Watchdog(Child);

#[cfg(unix)]
impl Watchdog {
    fn for_command(command: &mut Command) -> io::Result<Watchdog> {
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
        Ok(Watchdog(shell))
    }
}

#[cfg(unix)]
impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.0.wait();
    }
}

/// Without process groups, only the child itself is ended.
#[cfg(not(unix))]
struct Watchdog;

#[cfg(not(unix))]
impl Watchdog {
    fn for_command(_: &mut Command) -> io::Result<Watchdog> {
        Ok(Watchdog)
    }
}
