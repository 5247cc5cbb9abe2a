//! Slow questions, answered on a thread of their own.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use lifelet_lab::{Limits, identify};

use super::Board;

const FATE_PATIENCE: Duration = Duration::from_secs(10);

/// A line for the status bar, or a notice with its title.
type Answer = (Option<&'static str>, String);

/// To drop it is to call it off.
pub struct Errand {
    /// What the status line says meanwhile.
    pub doing: &'static str,
    answer: Receiver<Answer>,
    _wanted: Arc<()>,
}

impl Board {
    /// `work` is given a way to ask whether it is still wanted.
    fn send_on_errand(
        &mut self,
        doing: &'static str,
        work: impl FnOnce(&dyn Fn() -> bool) -> Answer + Send + 'static,
    ) {
        let ((sender, answer), wanted) = (mpsc::channel(), Arc::new(()));
        let weak = Arc::downgrade(&wanted);
        match std::thread::Builder::new()
            .spawn(move || sender.send(work(&|| weak.strong_count() > 0)).is_ok())
        {
            Ok(_) => self.errand = Some(Errand { doing, answer, _wanted: wanted }),
            Err(error) => self.say(error.to_string()),
        }
    }

    pub(super) fn ask_fate(&mut self) {
        self.pause();
        let (space, now, mut limits) = (self.game.space, self.game.now.clone(), Limits::default());
        limits.max_memory = self.options.max_memory / 2;
        self.send_on_errand("Finding out what becomes of it. Esc stops.", move |is_wanted| {
            let start = Instant::now();
            let go_on = |_| is_wanted() && start.elapsed() < FATE_PATIENCE;
            let text = match identify(&now.cells, space.rule, space.grid, limits, go_on) {
                Ok(findings) => findings.describe(space.rule, space.grid, &now.generation),
                Err(error) => error.to_string(),
            };
            (Some("What becomes of it"), text)
        });
    }

    pub(super) fn send(&mut self) {
        let (courier, document) = (self.host.courier(), self.document());
        self.send_on_errand("Sending it to the device.", move |_| match courier(document) {
            Ok(news) => (None, news),
            Err(reason) => (Some("It cannot be sent"), reason),
        });
    }

    /// Shows the answer once nothing else is being asked. It returns when to look again.
    pub(super) fn await_errand(&mut self) -> Option<Duration> {
        match self.errand.as_ref().filter(|_| self.dialog.is_none())?.answer.try_recv() {
            Err(TryRecvError::Empty) => return Some(Duration::from_millis(20)),
            Err(TryRecvError::Disconnected) => {}
            Ok((Some(title), text)) => self.tell(title, &text),
            Ok((None, news)) => self.say(news),
        }
        (self.errand, self.next.redraw) = (None, true);
        None
    }
}
