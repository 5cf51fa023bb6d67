//! An executable as an implementation.

use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::play::Implementation;

/// An executable that reads requests on standard input and replies on standard output.
///
/// One that ends or falls silent fails its case, and is started again for the next.
#[derive(Debug)]
pub struct Process {
    command: Command,
    patience: Duration,
    running: Option<Running>,
}

#[derive(Debug)]
struct Running {
    child: Child,
    requests: Sender<String>,
    replies: Receiver<io::Result<String>>,
}

impl Process {
    /// The command is started at the first request, and has a minute for each reply.
    pub fn new(mut command: Command) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        Self {
            command,
            patience: Duration::from_secs(60),
            running: None,
        }
    }

    /// Waits this long for each reply.
    pub fn patience(mut self, patience: Duration) -> Self {
        self.patience = patience;
        self
    }
}

impl Implementation for Process {
    fn exchange(&mut self, request: &str) -> io::Result<String> {
        let running = match self.running.take() {
            Some(running) => running,
            None => Running::start(&mut self.command)?,
        };
        let ended = || io::Error::new(ErrorKind::UnexpectedEof, "the process ended");
        (running.requests.send(format!("{request}\n"))).map_err(|_| ended())?;
        let reply = match running.replies.recv_timeout(self.patience) {
            Ok(reply) => reply?,
            Err(RecvTimeoutError::Disconnected) => return Err(ended()),
            Err(RecvTimeoutError::Timeout) => {
                let message = format!("the process was silent for {:?}", self.patience);
                return Err(io::Error::new(ErrorKind::TimedOut, message));
            }
        };
        self.running = Some(running);
        Ok(reply)
    }
}

impl Running {
    /// Each pipe has a thread, since a process that hangs can block writing as well as reading.
    fn start(command: &mut Command) -> io::Result<Self> {
        let mut child = command.spawn()?;
        let mut input = child.stdin.take().expect("the input is piped");
        let output = BufReader::new(child.stdout.take().expect("the output is piped"));
        let (requests, unsent) = mpsc::channel::<String>();
        let (received, replies) = mpsc::sync_channel(0);
        thread::spawn(move || (unsent.iter()).try_for_each(|it| input.write_all(it.as_bytes())));
        thread::spawn(move || output.lines().try_for_each(|line| received.send(line)));
        Ok(Self {
            child,
            requests,
            replies,
        })
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Either fails only if the process is gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
