//! An outside program's command, and the pool of its processes that are kept running between games.

use std::fs::File;
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use brink_kernel::{Failure, Fingerprint};

use super::function::{Function, Responder};
use super::process::{GRACE, Process};

/// The most bytes of a program's source that are hashed.
const MOST_HASHED: u64 = 64 << 20;

/// A command that plays as a policy. It starts nothing until a game needs it, and ends all that it started
/// when it is dropped.
pub struct Program {
    /// The name of its policy.
    pub policy: String,
    /// The command line: the executable, and then its arguments.
    pub words: Vec<String>,
    /// Whether the user has allowed the program to run. If not, every game that it plays fails.
    pub is_allowed: bool,
    /// Whether its policy has a `version`, by which the study vouches that it is the same program.
    pub has_version: bool,
    folder: PathBuf,
    pub(crate) timeout: Duration,
    /// Present if it is a function and not a command. Its only word is then the function's name.
    pub function: Option<OnceLock<Function>>,
    idle: Mutex<Vec<Instance>>,
}

/// One running copy of a [`Program`].
pub(crate) enum Instance {
    Process(Process),
    Function(Responder),
}

impl Instance {
    /// Sends `question` and returns the answer. Only a process can run out of time.
    pub(crate) fn ask(&mut self, question: String, timeout: Duration) -> Result<String, String> {
        match self {
            Instance::Process(process) => process.ask(question, timeout),
            Instance::Function(respond) => respond(&question),
        }
    }
}

impl Program {
    /// A program that runs in `folder`, and has `timeout` for each move. It is not yet allowed, and has no version.
    pub fn new(policy: &str, words: Vec<String>, folder: &Path, timeout: Duration) -> Program {
        let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder }.to_owned();
        let (policy, idle) = (policy.to_owned(), Mutex::default());
        Program {
            policy,
            words,
            folder,
            timeout,
            is_allowed: false,
            has_version: false,
            function: None,
            idle,
        }
    }

    /// A function of this `name`, which the caller must supply before any game is played.
    pub fn for_function(policy: &str, name: &str) -> Program {
        let mut program = Program::new(policy, vec![name.to_owned()], Path::new(""), Duration::MAX);
        program.function = Some(OnceLock::new());
        program
    }

    /// The command line, for display. An argument with spaces or unusual characters is quoted and escaped.
    pub fn command_line(&self) -> String {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_./=:,+".contains(letter);
        let shown = |word: &String| match !word.is_empty() && word.chars().all(is_plain) {
            true => word.clone(),
            false => format!("{word:?}"),
        };
        self.words.iter().map(shown).collect::<Vec<_>>().join(" ")
    }

    /// The first word of the command that names a file inside the program's folder: the executable or its script. Later
    /// words are ignored, since they may name output files.
    pub fn source(&self) -> Option<PathBuf> {
        let home = self.folder.canonicalize().unwrap_or_default();
        let paths = self.words.iter().filter_map(|word| self.folder.join(word).canonicalize().ok());
        { paths }.find(|path| self.function.is_none() && path.starts_with(&home) && path.is_file())
    }

    /// A hash of its [`source`](Self::source).
    pub fn source_digest(&self) -> u64 {
        let (mut hash, mut bytes) = (Fingerprint::default(), Vec::new());
        // Ignore a read error here: an unreadable program fails its games, which report the cause.
        let _ =
            self.source().map(|path| File::open(path)?.take(MOST_HASHED).read_to_end(&mut bytes));
        hash.add_bytes(&bytes);
        hash.finish()
    }

    /// Takes an idle instance for a game, or else starts one.
    pub(crate) fn take(&self) -> Result<Instance, Failure> {
        let idle = self.idle().pop();
        idle.map_or_else(|| self.start(), Ok)
    }

    pub(crate) fn put_back(&self, instance: Instance) {
        self.idle().push(instance);
    }

    /// Ends an instance that has gone wrong, and fails its game.
    pub(crate) fn fail_game(&self, instance: Instance, cause: &str) -> Failure {
        let Instance::Process(process) = instance else { return self.failure(cause.to_owned()) };
        self.failure(match process.kill_and_read_stderr().as_str() {
            "" => cause.to_owned(),
            words => format!("{cause}; its standard error ends: {words}"),
        })
    }

    fn start(&self) -> Result<Instance, Failure> {
        if let Some(function) = &self.function {
            let missing =
                || self.failure("could not start: its function was not supplied".to_owned());
            return Ok(Instance::Function(function.get().ok_or_else(missing)?()));
        }
        let refuse = |cause: &dyn std::fmt::Display| {
            let (line, folder) = (self.command_line(), self.folder.display());
            self.failure(format!("could not start `{line}` in the folder `{folder}`: {cause}"))
        };
        let Some((name, arguments)) = self.words.split_first().filter(|_| self.is_allowed) else {
            return Err(refuse(&"it has not been allowed"));
        };
        // Systems differ on which folder a relative path to the program starts from.
        let name = match name.contains(path::is_separator) {
            true => path::absolute(self.folder.join(name)).map_err(|error| refuse(&error))?,
            false => name.into(),
        };
        Process::start(Command::new(name).args(arguments).current_dir(&self.folder))
            .map(Instance::Process)
            .map_err(|error| refuse(&error))
    }

    fn failure(&self, cause: String) -> Failure {
        Failure::Unanswered { policy: self.policy.clone(), cause }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Instance>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Program {
    /// Closes each process's input and waits briefly before killing it, so that it can finish writing its own files.
    fn drop(&mut self) {
        let process =
            |instance| if let Instance::Process(process) = instance { Some(process) } else { None };
        let (mut idle, deadline) =
            (Vec::from_iter(self.idle().drain(..).filter_map(process)), Instant::now() + GRACE);
        idle.iter_mut().for_each(Process::close_input);
        for mut process in idle {
            process.status_by(deadline);
        }
    }
}
