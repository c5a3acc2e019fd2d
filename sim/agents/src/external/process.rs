//! One running program: a line in, a line out, and what it last said on standard error.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, unbounded};

use super::watchdog::Watchdog;

/// The most bytes in an answer. No move comes near it.
const MAX_ANSWER: usize = 1024;

/// The bytes of standard error that are kept: enough for the end of a stack trace.
const TAIL: usize = 400;

/// How long a program that should be ending is given to do so.
pub(crate) const GRACE: Duration = Duration::from_secs(1);

/// A running program. Pipes can block for ever, so threads read and write them, and the game waits on channels.
/// Dropping it ends the program and its descendants.
pub(crate) struct Process {
    child: Child,
    _watchdog: Watchdog,
    /// Dropping this sender closes the program's standard input.
    input: Option<Sender<InputLine>>,
    answers: Receiver<Vec<u8>>,
    /// Gives the end of standard error, once that has closed.
    tail: Receiver<Vec<u8>>,
}

/// A line for a program's standard input, with its line end.
struct InputLine {
    text: String,
    takes_answer: bool,
}

impl Process {
    pub(crate) fn start(command: &mut Command) -> io::Result<Process> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (_watchdog, mut child) = Watchdog::spawn(command)?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = pipes.expect("all three were piped");

        let ((input, asked), (answered, answers)) = (unbounded(), unbounded());
        let (closed, tail) = unbounded();
        let process = Process { child, _watchdog, input: Some(input), answers, tail };
        thread::Builder::new().spawn(move || serve_pipes(stdin, stdout, &asked, &answered))?;
        thread::Builder::new().spawn(move || closed.send(read_tail(stderr)))?;
        Ok(process)
    }

    /// Sends `question` and returns the answer. An error is a clause about the program, like "gave no answer".
    pub(crate) fn ask(&mut self, question: String, timeout: Duration) -> Result<String, String> {
        self.send(InputLine { text: question, takes_answer: true });
        match self.answers.recv_timeout(timeout) {
            Ok(line) if line.len() > MAX_ANSWER => {
                Err(format!("answered with a line of more than {MAX_ANSWER} bytes"))
            }
            Ok(line) => Ok(String::from_utf8_lossy(&line).trim().to_owned()),
            Err(RecvTimeoutError::Timeout) => {
                Err(format!("gave no answer within its timeout of {} s", timeout.as_secs_f64()))
            }
            Err(RecvTimeoutError::Disconnected) => {
                Err(match self.status_by(Instant::now() + GRACE) {
                    Some(status) => format!("ended without answering ({status})"),
                    None => "closed its output without answering".to_owned(),
                })
            }
        }
    }

    /// Sends a line that takes no answer.
    pub(crate) fn tell(&self, text: String) {
        self.send(InputLine { text, takes_answer: false });
    }

    fn send(&self, line: InputLine) {
        if let Some(input) = &self.input {
            // If the program has ended, that is found when its next answer is awaited.
            let _ = input.send(line);
        }
    }

    /// Closes the program's input, which asks it to end.
    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    /// How the program ended, if it does so by `deadline`.
    pub(crate) fn status_by(&mut self, deadline: Instant) -> Option<ExitStatus> {
        loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => thread::sleep(Duration::from_millis(2)),
                status => return status.ok().flatten(),
            }
        }
    }

    /// Ends the program, and gives the last of its standard error as one printable line.
    pub(crate) fn kill_and_read_stderr(self) -> String {
        let stderr = self.tail.clone();
        drop(self);
        let tail = stderr.recv_timeout(GRACE).unwrap_or_default();
        let text = String::from_utf8_lossy(&tail);
        let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These calls fail only if the child has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn serve_pipes(
    mut stdin: ChildStdin,
    stdout: ChildStdout,
    input: &Receiver<InputLine>,
    answers: &Sender<Vec<u8>>,
) {
    let mut stdout = BufReader::new(stdout);
    for InputLine { text, takes_answer } in input {
        // Ignore a failed write. If the program has stopped reading, its output alone decides whether it answered.
        let _ = stdin.write_all(text.as_bytes());
        if !takes_answer {
            continue;
        }
        let mut line = Vec::new();
        let read = stdout.by_ref().take(MAX_ANSWER as u64 + 1).read_until(b'\n', &mut line);
        line.pop_if(|last| *last == b'\n');
        if !matches!(read, Ok(1..)) || answers.send(line).is_err() {
            return;
        }
    }
}

/// The last bytes of standard error. It is read all the time, since a program would block on a full pipe.
fn read_tail(mut stderr: ChildStderr) -> Vec<u8> {
    let (mut tail, mut chunk) = (Vec::new(), [0; 4096]);
    while let Ok(count @ 1..) = stderr.read(&mut chunk) {
        tail.extend_from_slice(&chunk[..count]);
        tail.drain(..tail.len().saturating_sub(TAIL));
    }
    tail
}
