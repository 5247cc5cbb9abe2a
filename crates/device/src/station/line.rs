//! Carries one serial port's requests to the station, and its answers back.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};
use core::task::Context;

use embassy_futures::yield_now;
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex;
use embassy_sync::mutex::{Mutex, MutexGuard};
use embassy_sync::signal::Signal;
use embassy_sync::waitqueue::AtomicWaker;
use embedded_io_async::{Read, Write};
use lifelet_link::{Decoder, MOST_FRAME_BYTES, Refusal, Reply, Request, Unreadable, encode};

struct LineBuffers {
    decoder: Decoder,
    reply: [u8; MOST_FRAME_BYTES],
    /// The checksum of the last request, if that was answered with [`Reply::Done`].
    done: Option<u32>,
}

/// A serial port that leads to a desktop: USB, a UART, or anything else. It takes 2.4 KiB, so keep
/// it in a static. [`Station`](crate::Station) has an example.
pub struct Line {
    buffers: Mutex<CriticalSectionRawMutex, LineBuffers>,
    /// Whether the decoder holds a request that has not been answered.
    is_waiting: AtomicBool,
    /// Wakes the show's task when a request arrives.
    show: AtomicWaker,
    /// Signalled with the length of the reply, once that is in its buffer.
    answered: Signal<CriticalSectionRawMutex, usize>,
}

impl Line {
    /// A line that has received nothing.
    pub const fn new() -> Self {
        Self {
            buffers: Mutex::new(LineBuffers { decoder: Decoder::new(), reply: [0; _], done: None }),
            is_waiting: AtomicBool::new(false),
            show: AtomicWaker::new(),
            answered: Signal::new(),
        }
    }

    /// Passes requests to the [`Station`](crate::Station) that has this line, and its answers back,
    /// for ever. If the desktop stops reading, only this future is held up, and the show goes on.
    /// While the port is disconnected, `input` should wait and not keep returning errors.
    pub async fn serve(&self, mut input: impl Read, mut output: impl Write) -> ! {
        let mut chunk = [0; 256];
        loop {
            // If a read error loses bytes, the frame's checksum will fail and the frame will be
            // dropped.
            let count = input.read(&mut chunk).await.unwrap_or(0);
            let mut bytes = chunk.iter().take(count);
            while self.receive_request(&mut bytes).await {
                self.is_waiting.store(true, Relaxed);
                self.show.wake();
                let length = self.answered.wait().await;
                output.write_all(&self.buffers.lock().await.reply[..length]).await.ok();
                output.flush().await.ok();
            }
            // Yield, so that a flood of bytes cannot starve the show.
            yield_now().await;
        }
    }

    /// Decodes bytes up to the end of the next request, and returns whether there was one.
    async fn receive_request(&self, bytes: &mut impl Iterator<Item = &u8>) -> bool {
        let decoder = &mut self.buffers.lock().await.decoder;
        bytes.any(|&byte| {
            decoder
                .push(byte)
                .is_some_and(|packet| packet.open::<Request<'_>>() != Err(Unreadable::Echo))
        })
    }

    /// Whether a request is waiting for its answer. If not, the calling task is woken when one is.
    pub(super) fn is_waiting(&self, context: &Context<'_>) -> bool {
        self.show.register(context.waker());
        self.is_waiting.load(Relaxed)
    }

    pub(super) fn pending_request(&self) -> Option<PendingRequest<'_>> {
        let buffers = self.is_waiting.load(Relaxed).then(|| self.buffers.try_lock().ok())??;
        Some(PendingRequest { line: self, buffers })
    }
}

impl Default for Line {
    fn default() -> Self {
        Self::new()
    }
}

/// A request that is waiting for its answer.
pub(super) struct PendingRequest<'a> {
    line: &'a Line,
    buffers: MutexGuard<'a, CriticalSectionRawMutex, LineBuffers>,
}

impl PendingRequest<'_> {
    pub fn request(&self) -> Result<Request<'_>, Refusal> {
        self.buffers.decoder.packet().and_then(|packet| packet.open().ok()).ok_or(Refusal::Unknown)
    }

    /// Whether this request has been carried out already, and was sent again only because its
    /// answer was lost.
    pub fn is_done(&self) -> bool {
        self.buffers
            .decoder
            .packet()
            .is_some_and(|packet| Some(packet.checksum()) == self.buffers.done)
    }

    pub fn answer(&mut self, reply: &Reply<'_>) {
        let LineBuffers { decoder, reply: buffer, done } = &mut *self.buffers;
        *done = decoder
            .packet()
            .filter(|_| matches!(reply, Reply::Done))
            .map(|packet| packet.checksum());
        let frame = decoder.packet().and_then(|packet| encode(packet.id(), reply, buffer));
        self.line.is_waiting.store(false, Relaxed);
        self.line.answered.signal(frame.map_or(0, <[u8]>::len));
    }
}

#[cfg(test)]
mod tests {
    use core::cell::{Cell, RefCell};
    use core::convert::Infallible;
    use core::future::poll_fn;
    use core::pin::pin;
    use core::task::{Poll, Waker};

    use embedded_io_async::ErrorType;

    use super::*;

    /// A desk that may have stopped reading.
    #[derive(Default)]
    struct SlowReader {
        is_reading: Cell<bool>,
        heard: RefCell<Vec<u8>>,
    }

    impl ErrorType for &SlowReader {
        type Error = Infallible;
    }

    impl Write for &SlowReader {
        async fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
            poll_fn(|_| if self.is_reading.get() { Poll::Ready(()) } else { Poll::Pending }).await;
            self.heard.borrow_mut().extend(bytes);
            Ok(bytes.len())
        }

        async fn flush(&mut self) -> Result<(), Infallible> {
            Ok(())
        }
    }

    #[test]
    fn a_desk_that_stops_reading_holds_up_only_its_own_answers() {
        let requests =
            [1, 2].map(|id| encode(id, &Request::Wipe, &mut [0; _]).unwrap().to_vec()).concat();
        let line = Line::new();
        let reader = SlowReader::default();
        let mut serving = pin!(line.serve(&requests[..], &reader));
        let mut answered = || {
            let turns = (0..10).filter_map(|_| {
                _ = serving.as_mut().poll(&mut Context::from_waker(Waker::noop()));
                line.pending_request().map(|mut pending| pending.answer(&Reply::Done))
            });
            turns.count()
        };
        assert_eq!((answered(), answered()), (1, 0));
        reader.is_reading.set(true);
        assert_eq!(answered(), 1);
        let mut decoder = Decoder::new();
        let ids: Vec<_> = reader
            .heard
            .borrow()
            .iter()
            .filter_map(|&byte| Some(decoder.push(byte)?.id()))
            .collect();
        assert_eq!(ids, [1, 2]);
    }
}
