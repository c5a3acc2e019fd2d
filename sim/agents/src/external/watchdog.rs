//! Keeps a program, and the processes that it starts, from outliving their owner.

use std::io;
use std::process::Command;

/// A shell that leads a new process group, and ends that group when its input closes.
///
/// The system closes the input however Brink ends, so this holds where no destructor or signal handler
/// would run.
#[cfg(unix)]
pub(crate) struct Watchdog(std::process::Child);

#[cfg(unix)]
impl Watchdog {
    pub(crate) fn for_command(command: &mut Command) -> io::Result<Watchdog> {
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
pub(crate) struct Watchdog;

#[cfg(not(unix))]
impl Watchdog {
    pub(crate) fn for_command(_: &mut Command) -> io::Result<Watchdog> {
        Ok(Watchdog)
    }
}
