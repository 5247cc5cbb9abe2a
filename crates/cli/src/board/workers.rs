//! Threads for the board's slow effects, and the way back for their replies.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use lifelet_board::{Reply, Ticket};
use lifelet_window::Handle;

const PANICKED: &str = "A fault in Lifelet stopped this. The terminal has the details.";

/// One effect's line to the board.
#[derive(Clone)]
pub struct Line {
    ticket: Ticket,
    replies: Sender<(Ticket, Reply)>,
    window: Handle,
    is_stopped: Arc<AtomicBool>,
}

impl Line {
    pub fn reply(&self, reply: Reply) {
        // It fails only once the board has gone.
        self.replies.send((self.ticket, reply)).ok();
        self.window.wake();
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }
}

/// What becomes of a thread that is still at work when the window closes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AtExit {
    Abandon,
    Finish,
}

struct Worker {
    thread: JoinHandle<()>,
    is_stopped: Arc<AtomicBool>,
    at_exit: AtExit,
}

pub struct Workers {
    running: HashMap<Ticket, Worker>,
    sender: Sender<(Ticket, Reply)>,
    replies: Receiver<(Ticket, Reply)>,
    window: Handle,
}

impl Workers {
    pub fn new(window: Handle) -> Self {
        let (sender, replies) = mpsc::channel();
        Self { running: HashMap::new(), sender, replies, window }
    }

    pub fn line(&self, ticket: Ticket) -> Line {
        Line {
            ticket,
            replies: self.sender.clone(),
            window: self.window.clone(),
            is_stopped: Arc::default(),
        }
    }

    /// Does `work` on a thread of its own, and sends the board the reply that it gives.
    pub fn start(
        &mut self,
        ticket: Ticket,
        at_exit: AtExit,
        work: impl FnOnce(&Line) -> Reply + Send + 'static,
    ) {
        self.running.retain(|_, worker| !worker.thread.is_finished());
        let line = self.line(ticket);
        let is_stopped = Arc::clone(&line.is_stopped);
        let work_and_reply = move || {
            // The board waits for a reply, so it must get one even from work that panics.
            let reply = panic::catch_unwind(AssertUnwindSafe(|| work(&line)));
            line.reply(reply.unwrap_or_else(|_| Reply::Failed(PANICKED.into())));
        };
        match thread::Builder::new().spawn(work_and_reply) {
            Ok(thread) => _ = self.running.insert(ticket, Worker { thread, is_stopped, at_exit }),
            Err(error) => self.line(ticket).reply(Reply::failed(&error)),
        }
    }

    pub fn stop(&self, ticket: Ticket) {
        if let Some(worker) = self.running.get(&ticket) {
            worker.is_stopped.store(true, Ordering::Relaxed);
        }
    }

    pub fn take_replies(&self) -> impl Iterator<Item = (Ticket, Reply)> {
        self.replies.try_iter()
    }

    /// Waits for the threads that must finish.
    pub fn finish(&mut self) {
        for (_, worker) in
            self.running.drain().filter(|(_, worker)| worker.at_exit == AtExit::Finish)
        {
            worker.thread.join().ok();
        }
    }
}
