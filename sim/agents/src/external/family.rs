//! A child process that does not outlive its owner, and nor do the processes that it starts.

use std::io;
use std::process::{Child, Command};

/// A child and its descendants. Dropping it ends them all.
pub(crate) struct Family {
    pub(crate) child: Child,
    _keeper: Keeper,
}

impl Family {
    pub(crate) fn start(command: &mut Command) -> io::Result<Family> {
        let keeper = Keeper::adopting(command)?;
        Ok(Family { child: command.spawn()?, _keeper: keeper })
    }
}

impl Drop for Family {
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
struct Keeper(Child);

#[cfg(unix)]
impl Keeper {
    fn adopting(command: &mut Command) -> io::Result<Keeper> {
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
        Ok(Keeper(shell))
    }
}

#[cfg(unix)]
impl Drop for Keeper {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.0.wait();
    }
}

/// Without process groups, only the child itself is ended.
#[cfg(not(unix))]
struct Keeper;

#[cfg(not(unix))]
impl Keeper {
    fn adopting(_: &mut Command) -> io::Result<Keeper> {
        Ok(Keeper)
    }
}
